"""Cost-complexity pruning: the alpha of each link, and the path from the grown tree to a single leaf."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...arrays import Floats, Ints
from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Product, Symbol, difference
from ...text import Text, Words, _
from ...trees.prune.cost_complexity import costs, impurities
from ...trees.prune.decisions import AlphaPath, Pruning, Tuning, Verdict
from ...trees.trace import Trace
from .. import phrases
from ..charts import Axis, Chart, Dot, Label, Line, Mark
from ..frames import Block, Cell, Note, Panel, Row, Table, Working
from .ledger import Ledger, Said, decimals_for
from .scene import Scene

MOST_LINKS = 3
MOST_POINTS = 120


def cost_complexity_introduction(trace: Trace, pruning: Pruning) -> tuple[Block, ...]:
    assert pruning.path is not None and pruning.alpha is not None
    alpha = numbers.significant(pruning.alpha)
    rule = _(
        "A tree costs R + α × leaves. R is the {measure} of its leaves, each weighted by its share of the "
        "rows. The link that saves the least R for each extra leaf is cut first, until all save more than α.",
        measure=trace.settings.measure.noun,
    )
    if pruning.tuning is None:
        return Note(rule), Note(f"α = {alpha}", "key"), path_chart(pruning.path, pruning.alpha, 0, aspect=2.4)
    chosen = _(
        "α = {alpha} did best in {folds}-fold cross-validation on the training rows (seed {seed}).",
        alpha=alpha,
        folds=pruning.tuning.folds,
        seed=trace.settings.seed,
    )
    return (
        Note(rule),
        Note(chosen, "key"),
        _tuning_chart(pruning.tuning, pruning.alpha, trace.data.regression),
    )


def cost_complexity_step(scene: Scene, pruning: Pruning, step_of: Callable[[int], int | None]) -> Said:
    assert pruning.path is not None and pruning.alpha is not None
    held, weakest = scene.tree.contents, float(pruning.path.alphas[scene.index + 1])
    three_digits = 2 - math.floor(math.log10(weakest)) if weakest > 1e-10 else 0
    decimals = decimals_for(max(scene.notation.decimals, three_digits), weakest, pruning.alpha)
    impurity = impurities(scene.tree)
    heading = scene.notation.heading("impurity", scene.trace.settings.measure)

    def figures(node: int) -> tuple[str, str]:
        return numbers.count(float(held.n[node])), numbers.short(float(impurity[node]), decimals)

    def worked(node: int) -> Equation:
        share = Fraction(Number(float(held.n[node])), Number(float(held.n[0])))
        name = Symbol("R", (phrases.last_condition(scene.tree, node) or _("root"),))
        return Equation(name, Product((share, Number(float(impurity[node]), figures(node)[1]))), decimals)

    ledger = Ledger(
        scene, (_("Rows"), Symbol(heading.name), "R"), figures, costs(scene.tree), worked, decimals
    )
    as_tree = replace(ledger.as_tree, name=Symbol("R", (_("subtree"),)), named=False)
    as_leaf = replace(worked(scene.node), name=Symbol("R", (_("leaf"),)))
    extra = difference(Number(len(scene.leaves_below(scene.node))), Number(1))
    alpha = Equation(
        Symbol("α", subscript=_("link")), Fraction(difference(as_leaf, as_tree), extra), decimals, key=True
    )

    said = {
        "test": scene.name(scene.node),
        "link": alpha.digits,
        "alpha": numbers.count(pruning.alpha, decimals),
        "leaf": phrases.prediction(scene.tree, scene.node),
    }
    chart = path_chart(pruning.path, pruning.alpha, scene.index + 1)
    return Said(
        _headline(scene, pruning.alpha, said),
        (Panel(_("Cost with and without the subtree"), (ledger.table(),)),),
        (
            Panel(_("The weakest links"), (_links(scene, ledger, step_of),)),
            Panel(_("The alpha path"), (chart,)),
        ),
        (Working((as_leaf, as_tree, alpha)), ledger.each_leaf()),
    )


def path_chart(path: AlphaPath, alpha: float, current: int, aspect: float = 4.5) -> Chart:
    """The leaves that each alpha leaves standing. `current` is a tree of the path."""
    shown = np.union1d(_thinned(len(path.alphas)), [current])
    x, y = np.sqrt(path.alphas[shown]).tolist(), path.leaves[shown].tolist()
    across, top = _alpha_axis(max(float(path.alphas[-1]), alpha)), float(path.leaves[0])
    corners = [
        (at, leaves)
        for start, end, leaves in zip(x, [*x[1:], across.high], y, strict=True)
        for at in (start, end)
    ]
    marks: list[Mark] = [Line(tuple(corners)), *_alpha_mark(alpha, top)]
    for place, at, leaves in zip(shown.tolist(), x, y, strict=True):
        tip = _(
            "α ≥ {alpha}: {leaves}, R = {cost}",
            alpha=numbers.significant(path.alphas[place]),
            leaves=phrases.leaves_count(leaves),
            cost=numbers.significant(path.costs[place]),
        )
        marks.append(Dot(at, leaves, size=0.6, tone="current" if place == current else "plain", tip=tip))
    up = Axis(
        _("Leaves"), 0, top * 1.1, tuple((n, str(n)) for n in sorted({1, round(top / 2) or 1, int(top)}))
    )
    return Chart(_("The number of leaves falls as α rises"), across, up, tuple(marks), aspect=aspect)


def _tuning_chart(tuning: Tuning, alpha: float, regression: bool) -> Chart:
    shown = np.union1d(_thinned(len(tuning.alphas)), np.flatnonzero(tuning.alphas == alpha))
    top = float(tuning.errors.max()) or 1.0
    tried = list(zip(tuning.alphas[shown].tolist(), tuning.errors[shown].tolist(), strict=True))
    marks: list[Mark] = [Line(tuple((math.sqrt(a), error) for a, error in tried)), *_alpha_mark(alpha, top)]
    for a, error in tried:
        tip = f"α = {numbers.significant(a)}: {numbers.significant(error)}"
        marks.append(Dot(math.sqrt(a), error, size=0.7, tone="chosen" if a == alpha else "plain", tip=tip))
    title = _("Cross-validated squared error") if regression else _("Cross-validated error rate")
    return Chart(
        title, _alpha_axis(float(tuning.alphas[-1])), Axis(title, 0, top * 1.1), tuple(marks), aspect=2.4
    )


def _alpha_axis(highest: float) -> Axis:
    """Most links are weak, and would crowd at the left of an even scale."""
    end = math.sqrt(highest or 1) * 1.08
    values = [float(numbers.significant((end * share) ** 2, 1)) for share in (0, 0.2, 0.4, 0.6, 0.8)]
    return Axis(_("α (square-root scale)"), 0, end, tuple((math.sqrt(v), numbers.plain(v)) for v in values))


def _alpha_mark(alpha: float, top: float) -> list[Mark]:
    at = math.sqrt(alpha)
    line = Line(((at, 0), (at, top)), tone="chosen", dashed=True)
    return [line, Label(at, top, f"α = {numbers.significant(alpha)}", "chosen")]


def _thinned(count: int) -> Ints:
    """Closer together at the end, where the trees are small and differ most."""
    if count <= MOST_POINTS:
        return np.arange(count)
    return count - np.geomspace(1, count, MOST_POINTS).round().astype(np.intp)


def _links(scene: Scene, ledger: Ledger, step_of: Callable[[int], int | None]) -> Table:
    nodes = np.flatnonzero(scene.present & ~scene.is_leaf)
    saved: Floats = ledger.costs[nodes] - scene.leaf_sums(ledger.costs)[nodes]
    extra = scene.leaf_sums(np.ones(len(scene.tree)))[nodes] - 1
    rows = []
    for at in np.lexsort((saved / extra, nodes != scene.node))[:MOST_LINKS].tolist():
        node = int(nodes[at])
        words = (
            scene.name(node),
            ledger.shown(saved[at]),
            numbers.count(extra[at]),
            ledger.shown(saved[at] / extra[at]),
        )
        rows.append(
            Row(tuple(map(Cell, words)), "current" if node == scene.node else "plain", step=step_of(node))
        )
    header: tuple[Words | Symbol, ...] = (
        _("Link"),
        _("R saved"),
        _("Extra leaves"),
        Symbol("α", subscript=_("link")),
    )
    return Table(header, tuple(rows), numeric=frozenset({1, 2, 3}))


def _headline(scene: Scene, alpha: float, said: dict[str, str]) -> Text:
    if scene.verdict == Verdict.PRUNE:
        return _(
            "The weakest link, “{test}”, saves {link} per leaf, within α = {alpha}: prune it to {leaf}.",
            **said,
        )
    if alpha == 0:
        return _("With α = 0 leaves cost nothing, so even the weakest link, “{test}”, stays.", **said)
    return _(
        "The weakest link, “{test}”, saves {link} per leaf, more than α = {alpha}: pruning stops.", **said
    )
