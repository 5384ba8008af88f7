"""A tree as SVG: in pieces for the player, or as a file of its own."""

from itertools import accumulate

from ..lessons.diagram import Box, TreeView
from ..text import _, say
from .colours import LIGHT, Theme, fill
from .svg import cut, document, literal
from .tree_layout import (
    BOX_HEIGHT,
    BRANCH_SIZE,
    DETAIL_SIZE,
    LABEL_HEIGHT,
    MARGIN,
    MOST_EMS,
    PADDING,
    TITLE_SIZE,
    Layout,
    Spot,
    layout,
)


def tree_svg(view: TreeView, lang: str) -> str:
    plan = layout(view.outline, lang)
    pieces = tree_pieces(view, lang, LIGHT)
    return document(pieces, plan.width, shown_height(view, lang), _("Decision tree").to(lang), view.legend)


def shown_height(view: TreeView, lang: str) -> int:
    """Down to the lowest box that is drawn so far."""
    spots = layout(view.outline, lang).spots
    return max((spots[box.node].top for box in view.boxes), default=0) + BOX_HEIGHT + MARGIN


def tree_pieces(view: TreeView, lang: str, theme: Theme, clickable: bool = False) -> list[str]:
    plan = layout(view.outline, lang)
    drawn = {box.node for box in view.boxes}
    children = [box for box in view.boxes if plan.spots[box.node].parent in drawn]
    children.sort(
        key=lambda box: box.on_path
    )  # siblings share a stretch of line, and the lit one goes on top
    return [
        '<g text-anchor="middle"><g aria-hidden="true">',
        *(_edge(box, plan, theme) for box in children),
        "</g>",
        *(_box(box, plan.spots[box.node], lang, theme, clickable) for box in view.boxes),
        "</g>",
    ]


def box_text(box: Box, spot: Spot, lang: str) -> str:
    """All that a box and its edge say, uncut: for the tooltip and for screen readers."""
    text = say(box.title, lang)
    if detail := say(box.detail, lang):
        text += f" ({detail})"
    if box.state == "cut":
        text = _("{node}, pruned", node=text).to(lang)
    return f"{spot.branch} → {text}" if spot.branch else text


def _route(child: Spot, plan: Layout) -> str:
    """Down from the parent, across, and down to the child's label. Straight, where that would be unclear."""
    assert child.parent is not None
    parent = plan.spots[child.parent]
    start, end = parent.top + BOX_HEIGHT, child.top - LABEL_HEIGHT * bool(child.branch)
    if child.level in plan.crowded:
        return f"M{parent.x} {start}L{child.x} {child.top - LABEL_HEIGHT}V{end}"
    across = start + (plan.gap - LABEL_HEIGHT) // 2
    bend = min(abs(child.x - parent.x), end - across, 6)
    turn = bend if child.x > parent.x else -bend
    return f"M{parent.x} {start}V{across}H{child.x - turn}q{turn} 0 {turn} {bend}V{end}"


def _edge(box: Box, plan: Layout, theme: Theme) -> str:
    child = plan.spots[box.node]
    colour, width, weight = (theme.focus, 2.5, 700) if box.on_path else (theme.line, 1.2, 400)
    ghost = box.state == "cut"
    dashes = ' stroke-dasharray="2 3"' if ghost else ""
    return (
        f'<path d="{_route(child, plan)}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'
        f'<text x="{child.x}" y="{child.top - 4}" font-size="{BRANCH_SIZE}" font-weight="{weight}" '
        f'fill="{theme.quiet if ghost else theme.ink}">{literal(cut(child.branch, MOST_EMS))}</text>'
    )


def _box(box: Box, spot: Spot, lang: str, theme: Theme, clickable: bool) -> str:
    title, detail = (literal(cut(say(words, lang), MOST_EMS)) for words in (box.title, box.detail))
    ghost = box.state == "cut"
    ink = theme.quiet if ghost else theme.ink
    struck = ' text-decoration="line-through"' if ghost else ""
    role = f' data-step="{box.step}" role="button" tabindex="0"' if clickable and box.step is not None else ""
    title_y = 26 if not (detail or box.shares) else 15.5 if box.shares else 18
    return (
        f'<g class="box {box.state}{" current" * box.current}" '
        f'transform="translate({spot.x} {spot.top})"{role}>'
        f"<title>{literal(box_text(box, spot, lang))}</title>{_outline(box, spot.width, theme)}"
        f'<text y="{title_y}" font-size="{TITLE_SIZE}" font-weight="600" fill="{ink}"{struck}>{title}</text>'
        f"{_bar(box, spot.width - 2 * PADDING - 2)}"
        f'<text y="{37.5 if box.shares else 34}" font-size="{DETAIL_SIZE}" fill="{ink}">{detail}</text></g>'
    )


def _outline(box: Box, width: int, theme: Theme) -> str:
    """A leaf is round and tinted, a box that waits is dashed, and a folded one is a stack."""
    radius = 14 if box.state == "leaf" else 5
    rect = f'<rect x="{-width // 2}" width="{width}" height="{BOX_HEIGHT}" rx="{radius}"'
    paper, stroke, tint = theme.paper, theme.line, ""
    if box.state == "leaf" and box.colour is not None:
        stroke = fill(box.colour)
        tint = f'{rect} fill="{stroke}" fill-opacity=".14"/>'
    style = {"waiting": ' stroke-dasharray="4 3"', "cut": ' stroke-dasharray="2 3"'}.get(box.state, "")
    if box.current:
        paper, stroke, style = paper if tint else theme.glow, theme.focus, ' stroke-width="2.5"'
    under = f'{rect} transform="translate(3 3)" fill="{theme.rule}" stroke="{theme.line}"/>'
    return f'{under * (box.state == "folded")}{rect} fill="{paper}" stroke="{stroke}"{style}/>{tint}'


def _bar(box: Box, width: int) -> str:
    total = sum(box.shares)
    if not total:
        return ""
    lengths = [share / total * width for share in box.shares]
    starts = accumulate(lengths, initial=-width / 2)
    faint = ' opacity=".35"' if box.state == "cut" else ""
    return "".join(
        f'<rect x="{start:.1f}" y="20" width="{length:.1f}" height="5" fill="{fill(colour)}"{faint}/>'
        for colour, (length, start) in enumerate(zip(lengths, starts, strict=False))
        if length
    )
