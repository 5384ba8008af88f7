"""The one palette: a class has the same colour and shape in every tree, table, fraction and chart.

The fills are Okabe and Ito's colour-blind-safe set. Several are too pale to read as text on white,
or too dark on black, so each has a variant for text in either theme (contrast of at least 4.5).
"""

from dataclasses import dataclass, fields

# Blue, vermillion, bluish green, reddish purple, orange, sky blue, yellow, and grey in place of black.
FILLS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#f0e442", "#808080")
TEXT_ON_LIGHT = ("#00669f", "#ad4700", "#007052", "#9e3f74", "#855c00", "#176a99", "#6b6400", "#5f5f5f")
TEXT_ON_DARK = ("#6cbcf0", "#ff9a57", "#3fd0a6", "#e8a5c9", "#f2b840", "#a5dbfa", "#f0e442", "#bdbdbd")
# Plotly's names. Seven shapes against eight colours, so that 56 classes all differ.
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")


@dataclass(frozen=True)
class Theme:
    """The colours that stand for no class."""

    paper: str
    ink: str
    quiet: str  # text of less weight
    line: str  # edges, axes and outlines
    rule: str  # grid lines and borders
    accent: str  # what was chosen
    focus: str  # the outline of what is in hand
    glow: str  # and its background
    texts: tuple[str, ...]


LIGHT = Theme(
    "#ffffff", "#1c2333", "#586377", "#8590a2", "#dde1e8", "#1a7a58", "#c98a00", "#fff3d4", TEXT_ON_LIGHT
)
DARK = Theme(
    "#171b24", "#e9ecf2", "#a9b2c3", "#7d889b", "#333a48", "#4cc79a", "#f0b429", "#3b3118", TEXT_ON_DARK
)

# In the player each is a CSS variable, so that one rendering serves both themes.
ROLES = tuple(field.name for field in fields(Theme) if field.name != "texts")
ON_SCREEN = Theme(**{role: f"var(--{role})" for role in ROLES}, texts=())


def fill(colour: int) -> str:
    return FILLS[colour % len(FILLS)]


def shape(colour: int) -> str:
    return SHAPES[colour % len(SHAPES)]


def palette_css() -> str:
    """The variables of ON_SCREEN and the classes c0, c1…, following the page's `color-scheme`."""
    roles = "".join(f"--{role}:light-dark({getattr(LIGHT, role)},{getattr(DARK, role)});" for role in ROLES)
    texts = zip(LIGHT.texts, DARK.texts, strict=True)
    classes = (
        f".treetrace .c{k}{{color:light-dark({light},{dark})}}" for k, (light, dark) in enumerate(texts)
    )
    return "\n".join([f".treetrace{{{roles}}}", *classes, ""])
