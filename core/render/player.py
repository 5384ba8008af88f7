"""The one player: its styles, script and words, and the file that carries it with a whole lesson."""

import json
from functools import cache
from html import escape
from pathlib import Path

from ..lessons.frames import Lesson
from ..text import InputError, _, say
from .colours import palette_css
from .player_batches import Budget, packed

ASSETS = Path(__file__).with_name("assets")
PLAYER_SCRIPTS = (
    *(f"player_{part}.js" for part in ("frames", "keys", "fit", "panels", "screen")),
    "player.js",
)
OFFLINE_MEGABYTES = 10
OFFLINE_STEPS = 2000
OFFLINE_SECONDS = 20
NOTEBOOK_HEIGHT = 640


@cache
def styles(*names: str) -> str:
    """The style sheet of blocks, and any others."""
    return palette_css() + _assets("blocks.css", *names)


@cache
def script(*names: str) -> str:
    """The script of blocks, and any others, as one module."""
    return _assets("blocks.js", "tips.js", *names)


def _assets(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def programme(lesson: Lesson, lang: str) -> dict[str, object]:
    """All that the player needs apart from the frames, as plain text.

    In tuples, because Streamlit loads pandas to see whether a dict or a list is a table.
    """
    words = {
        "title": lesson.title,
        "first": _("First"),
        "back": _("Back"),
        "next": _("Next"),
        "section": lesson.next_section,
        "last": _("Last"),
        "play": _("Play"),
        "pause": _("Pause"),
        "present": _("Present"),
        "leave": _("Exit"),
        "scrubber": _("Step"),
        # The script fills in the step.
        "position": _("Step {step} of {steps}", step="{step}", steps=len(lesson)),
        "loading": _("Loading step {step}…", step="{step}"),
        "stalled": _("Step {step} has not arrived. Is the server still running?", step="{step}"),
    }
    return {
        "lang": lang,
        "steps": len(lesson),
        "words": tuple((name, say(text, lang)) for name, text in words.items()),
        "stages": tuple((say(stage.name, lang), say(stage.line, lang)) for stage in lesson.stages),
    }


def offline_html(lesson: Lesson, lang: str) -> str:
    """One file that steps through the lesson with no server and no network."""
    steps = range(len(lesson) if len(lesson) <= OFFLINE_STEPS else 0)
    batch = packed(lesson, lang, steps, Budget(OFFLINE_MEGABYTES * 10**6, OFFLINE_SECONDS))
    if len(batch["frames"]) < len(lesson):
        raise InputError(
            _(
                "This replay is too large for one file, which holds up to {steps} steps and {size} MB. "
                "Limit the depth of the tree, or use a smaller table.",
                steps=OFFLINE_STEPS,
                size=OFFLINE_MEGABYTES,
            )
        )
    whole = {**programme(lesson, lang), "batches": (batch,)}
    data = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    # Only these can end a script element early or keep it from ending.
    data = data.replace("</", "<\\/").replace("<!", "\\u003c!")
    return f"""<!doctype html>
<html lang="{escape(lang)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{escape(say(lesson.title, lang))} · TreeTrace</title>
<style>{styles("player.css", "offline.css")}</style>
<header><h1>{escape(say(lesson.title, lang))}</h1> TreeTrace</header>
<main></main>
<noscript>{escape(_("The replay needs JavaScript.").to(lang))}</noscript>
<script type="application/json" id="lesson">{data}</script>
<script type="module">{script(*PLAYER_SCRIPTS, "offline.js")}</script>
</html>
"""


def notebook_html(lesson: Lesson, lang: str) -> str:
    """The offline file in a frame, which keeps its keys and styles apart from the notebook's."""
    return (
        f'<iframe title="{escape(say(lesson.title, lang))}" srcdoc="{escape(offline_html(lesson, lang))}" '
        f'allow="fullscreen" style="width:100%;height:{NOTEBOOK_HEIGHT}px;border:0"></iframe>'
    )
