"""The files that a finished tree can become. PNG and PDF are made from the SVG, so all three look alike."""

import math
from functools import partial
from typing import Literal
from xml.etree import ElementTree

from ..lessons.diagram import TreeView
from ..lessons.rules import rules, sentence, titled_view
from ..text import Text, _
from ..trees.tree import Tree
from .formats import Format
from .terminal import harmless

MOST_DRAWN = 3000  # nodes in a picture
PNG_SCALE = 3  # pixels to each of the SVG's: sharp on a slide
MOST_PIXELS = 24_000_000
LONGEST_SIDE = 14_000  # in points or pixels. PDF readers stop at 14,400, and many image viewers at 16,384

_PAGE = """
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#block(width: float(sys.inputs.width) * 1pt, {
  image(bytes(sys.inputs.svg), format: "svg", width: 100%)
  if sys.inputs.note != "" { block(inset: 8pt, above: 0pt, text(10pt, sys.inputs.note)) }
})
"""


def tree_file(view: TreeView, format: str, lang: str) -> bytes:
    """`format` is dot, svg, png or pdf."""
    from .dot import tree_dot  # Graphviz takes a while to import, and text does without it
    from .tree_svg import tree_svg

    match format:
        case "dot":
            return tree_dot(view, lang).encode()
        case "svg":
            return tree_svg(view, lang).encode()
        case "png" | "pdf":
            return _printed(tree_svg(view, lang), "png" if format == "png" else "pdf", lang)
    raise ValueError(f"no such format: {format}")


def _printed(svg: str, format: Literal["png", "pdf"], lang: str) -> bytes:
    from .typeset import POINTS_PER_INCH, can_draw, typeset  # the other formats need not wait for Typst

    picture = ElementTree.fromstring(svg)
    width, height = map(float, picture.attrib["viewBox"].split()[2:])
    scale = LONGEST_SIDE / max(width, height)
    shrink = min(1, scale)
    pixels = min(PNG_SCALE, scale, math.sqrt(MOST_PIXELS / (width * height)))
    note = _("Boxes stand for characters that no font here has. The SVG file keeps them all.")
    inputs = {"svg": svg, "width": str(width * shrink), "note": "" if can_draw(svg) else note.to(lang)}
    return typeset(_PAGE, inputs, format, ppi=POINTS_PER_INCH * pixels / shrink)


def _drawn(format: str, tree: Tree, lang: str) -> bytes:
    return tree_file(titled_view(tree), format, lang)


def _too_large(tree: Tree) -> Text | None:
    words = _(
        "A picture holds up to {n} nodes. Limit the depth of the tree, or take the DOT file.", n=MOST_DRAWN
    )
    return words if len(tree) > MOST_DRAWN else None


def _rules(tree: Tree, lang: str) -> bytes:
    return "".join(harmless(sentence(tree, rule).to(lang)) + "\n" for rule in rules(tree)).encode()


TREE_FORMATS: dict[str, Format[Tree]] = {
    "svg": Format("SVG", "tree.svg", "image/svg+xml", partial(_drawn, "svg"), _too_large),
    "png": Format("PNG", "tree.png", "image/png", partial(_drawn, "png"), _too_large),
    "tree-pdf": Format("PDF", "tree.pdf", "application/pdf", partial(_drawn, "pdf"), _too_large),
    "dot": Format("DOT", "tree.dot", "text/vnd.graphviz", partial(_drawn, "dot")),
    "rules": Format(_("Rules"), "rules.txt", "text/plain", _rules),
}
