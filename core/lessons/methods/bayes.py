"""The lesson of naive Bayes: the priors, each attribute's likelihoods, their product, the posterior."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.expression import evaluate
from ...maths.measures import TIE
from ...methods.bayes import Bell, Counted, Spread, naive_bayes
from ...text import Text, Words, _, listing
from ...trees.cases import Cases
from ...trees.questions import Question
from ..charts import Axis, Chart, Dot, Line, Mark
from ..frames import Block, Cell, Folded, Frame, Note, Panel, Row, Stage, Table, Working
from ..rows import EXCERPT, MOST_ROWS, rows_table
from .bayes_working import Reckoning, chance_digits
from .distances import MOST_TERMS, figure, quiet
from .queries import Typed, in_brief, query_of
from .row_views import more_row, spread_rows
from .script import ScriptedLesson

PRIORS, LIKELIHOODS, MULTIPLY, NORMALISE = range(4)
MOST_CLASSES = 4  # the likeliest are shown
MOST_LINES = 6  # of the attributes in the ledger, and of the categories in a table


def bayes_lesson(
    data: Dataset, typed: Typed, smoothing: float = 0, spread: Spread = "sample"
) -> "BayesLesson":
    model = naive_bayes(data, smoothing=smoothing, spread=spread)
    return BayesLesson(Reckoning(model, model.evidence(query_of(data, typed)), typed))


class BayesLesson(ScriptedLesson):
    title = _("Naive Bayes")
    next_section = _("Next stage")
    stages = (
        Stage(_("Priors"), _("Find each class’s share of the rows.")),
        Stage(_("Likelihoods"), _("For each attribute, find how likely the new value is within each class.")),
        Stage(_("Multiply"), _("Multiply them, as if the attributes were independent within a class.")),
        Stage(_("Normalise"), _("Divide each score by the sum of the scores. The largest wins.")),
    )

    def __init__(self, work: Reckoning) -> None:
        self.work, self.data, self.evidence = work, work.data, work.evidence
        likeliest = np.argsort(-self.evidence.posterior.round(12), kind="stable")[:MOST_CLASSES]
        self.classes: list[int] = sorted(likeliest.tolist())
        logs = self.evidence.log_likelihoods
        self.zeros = [(a, c) for a in work.used for c in self.classes if logs[a, c] == -math.inf]
        self.scored = 2 + len(self.data.attributes)
        super().__init__(
            [self._opening],
            [self._priors],
            [partial(self._likelihoods, a) for a in range(len(self.data.attributes))],
            [self._multiplying],
            [self._normalising],
            [self._smoothing] * bool(self.zeros),
        )

    def frame(self, step: int) -> Frame:
        frame = super().frame(step)
        work = self._smoothed() if step > self.scored + 1 else self.work
        return replace(frame, right=(self._ledger(work, step), *frame.right))

    def _opening(self) -> Frame:
        row, model = in_brief(self.work.typed), self.work.model
        headline = _("What is {target} for the new row x = ({row})?", target=self.data.target.name, row=row)
        sample = model.spread == "sample"
        rules = (
            _("Categories are counted. A numeric attribute gets a normal curve for each class."),
            _("The SD divides by n − 1.") if sample else _("The SD divides by n."),
            _("A missing value is not counted. In the new row, a missing or new value is skipped."),
            _("A row of weight 2 counts as 2 rows. The priors are never smoothed."),
        )
        idea = Note(_("Each class gets a score: its prior, times the likelihood of each of the new values."))
        return Frame(headline, (self._rows(),), (Panel(_("The rules"), (idea, *quiet(rules))),))

    def _priors(self) -> Frame:
        lines = tuple(map(self.work.prior, self.classes))
        c = int(self.work.model.priors.argmax())
        headline = _(
            "Before looking at any attribute, {name} has a chance of {p}.",
            name=self.data.classes[c],
            p=self.work.prior(c).digits,
        )
        return Frame(headline, (self._rows(),), (_working(Working(lines)),), PRIORS)

    def _likelihoods(self, a: int) -> Frame:
        work, table = self.work, self.work.model.tables[a]
        left = [self._rows(a)]
        if isinstance(table, Counted):
            left.append(Panel(_("The likelihood table"), (self._counts(a, table),)))
        elif table.sd.all():
            left.append(Panel(_("A normal curve for each class"), (self._curves(a, table),)))
        if a not in work.used:
            same = Note(_("A skipped attribute changes no class’s score."))
            return Frame(self._why_skipped(a), tuple(left), (_working(same),), LIKELIHOODS)
        blocks: list[Block] = [Working(tuple(work.likelihood(a, c) for c in self.classes))]
        blocks += self._count_notes(table) if isinstance(table, Counted) else self._bell_notes(a, table)
        logs = self.evidence.log_likelihoods[a]
        best = [self.data.classes[c] for c in np.flatnonzero(logs >= logs.max() - TIE)]
        if zeros := [self.data.classes[c] for at, c in self.zeros if at == a]:
            headline = _(
                "No row of {names} has {value}: a zero count.", names=listing(zeros), value=work.symbol(a)
            )
        elif len(best) == len(logs):
            headline = _("{value} is equally likely in every class.", value=work.symbol(a))
        else:
            headline = _("{value} is most typical of {names}.", value=work.symbol(a), names=listing(best))
        return Frame(headline, tuple(left), (_working(*blocks),), LIKELIHOODS)

    def _why_skipped(self, a: int) -> Text:
        column = self.data.attributes[a]
        if np.isnan(self.evidence.query[a]):
            return _("The new row has no value for {name}, so it is skipped.", name=column.name)
        if column.numeric:
            return _("{name} never varies, so it is skipped.", name=column.name)
        return _("No row at all has {value}, so it is skipped.", value=self.work.symbol(a))

    def _count_notes(self, table: Counted) -> list[Block]:
        notes = []
        if table.smoothing:
            added, kinds = numbers.plain(table.smoothing), int(table.seen.sum())
            notes.append(
                _("Smoothing adds {added} to the count of each of the {n} values.", added=added, n=kinds)
            )
        if not np.allclose(table.counts.sum(axis=0), self.work.model.class_counts):
            notes.append(
                _("Rows with no value are not counted. For a class with none, all values are equal.")
            )
        return list(quiet(notes))

    def _bell_notes(self, a: int, bell: Bell) -> list[Block]:
        blocks: list[Block] = [
            Note(_("2.507 is √(2π). A density f is a curve’s height, so it can exceed 1."), "quiet")
        ]
        for c in self.classes:
            name = self.data.classes[c]
            told = _(
                "{name}: mean {mean}, SD {sd}",
                name=name,
                mean=figure(bell.mean[c]).digits,
                sd=chance_digits(bell.sd[c]),
            )
            if not bell.n[c]:
                blocks.append(
                    Note(_("{name} has no values, so it takes the whole column’s curve.", name=name))
                )
                continue
            blocks.append(Folded(told, (Working(self.work.spread(a, c)),)))
            if bell.borrowed[c]:
                blocks.append(
                    Note(_("{name} has no spread, so it takes a tenth of the column’s SD.", name=name))
                )
        return blocks

    def _multiplying(self) -> Frame:
        work = self.work
        shown = [c for c in self.classes if c in work.possible or not work.in_logs]
        blocks: list[Block] = [Working(tuple(map(work.score, shown)))] if shown else []
        headline = _("Each class’s score is its prior times its likelihoods.")
        if work.in_logs:
            headline = _("Such a product can be too small to hold, so its logarithm L is added up instead.")
            if len(work.used) >= MOST_TERMS:
                blocks += quiet([_("The last term stands for all the remaining attributes.")])
        if self.zeros:
            blocks.append(
                Note(_("One zero makes the whole product 0, whatever the other attributes say."), "key")
            )
        return Frame(headline, (self._rows(),), (_working(*blocks),), MULTIPLY)

    def _normalising(self) -> Frame:
        work = self.work
        if not work.possible:
            note = Note(_("Every score is 0, and 0/0 has no value, so the priors decide."), "key")
            return Frame(self._verdict(work), (self._rows(),), (_working(note),), NORMALISE)
        lines = tuple(replace(work.posterior(c), key=c == _winners(work)[0]) for c in self.classes)
        notes = [
            _("The largest L is first taken from each, which leaves the shares as they are.")
        ] * work.in_logs
        return Frame(
            self._verdict(work), (self._rows(),), (_working(Working(lines), *quiet(notes)),), NORMALISE
        )

    def _smoothing(self) -> Frame:
        work, (a, c) = self._smoothed(), self.zeros[0]
        table = work.model.tables[a]
        assert isinstance(table, Counted)
        lines = Working((work.likelihood(a, c), work.score(c), work.posterior(c)))
        headline = _("Laplace smoothing adds 1 to every count. {verdict}", verdict=self._verdict(work))
        left = self._rows(a), Panel(_("The likelihood table"), (self._counts(a, table, work),))
        return Frame(headline, left, (_working(lines),))

    def _smoothed(self) -> Reckoning:
        model = naive_bayes(self.data, smoothing=1, spread=self.work.model.spread)
        return Reckoning(model, model.evidence(self.evidence.query), self.work.typed)

    def _verdict(self, work: Reckoning) -> Text:
        first, *others = _winners(work)
        answer, p = self.data.classes[first], chance_digits(float(work.evidence.posterior[first]))
        if others:
            tied = listing(self.data.classes[c] for c in (first, *others))
            return _(
                "{classes} tie at {p}. {answer} wins by coming first in the table.",
                classes=tied,
                p=p,
                answer=answer,
            )
        return _(
            "{target} is {answer}, with a posterior of {p}.", target=self.data.target.name, answer=answer, p=p
        )

    def _rows(self, a: int | None = None) -> Panel:
        data = self.data
        question = None if a is None or data.attributes[a].numeric else Question(a)
        if a is not None and question is None:  # the column in hand must be among those that are shown
            first = max(0, a - MOST_LINES + 1)
            data, a = data.select(range(first, len(data.attributes))), a - first
        some = data
        if question is None and len(data) > MOST_ROWS:  # the first rows may all be of one class
            some = data.take(spread_rows(np.arange(len(data)), EXCERPT))
        table = rows_table(some, Cases.at_root(some.weights), question)
        table = replace(table, rows=(*table.rows, *more_row(len(data) - len(some), len(table.header))))
        return Panel(_("All rows"), (table if a is None or question else replace(table, focus=1 + a),))

    def _ledger(self, work: Reckoning, step: int) -> Panel:
        """A line for each step, filled in as far as this one."""
        evidence, width = work.evidence, len(self.data.attributes)

        def line(at: int, words: Words, logs: Floats, used: bool = True) -> Row:
            shown = [
                numbers.fixed(log) if work.in_logs else chance_digits(math.exp(log))
                for log in logs[self.classes].tolist()
            ]
            cells = (Cell("·" if at > step else digits if used else "–") for digits in shown)
            return Row(
                (Cell(words), *cells), "current" if at == step else "plain", at == self.scored, step=at
            )

        first = max(0, min(step - 2 - MOST_LINES // 2, width - MOST_LINES))
        rows = [line(1, _("Prior"), work.model.log_priors)]
        for a in range(first, min(first + MOST_LINES, width)):
            rows.append(line(2 + a, work.symbol(a), evidence.log_likelihoods[a], evidence.used[a]))
        rows += more_row(width - MOST_LINES, 1 + len(self.classes))
        rows.append(line(self.scored, "L" if work.in_logs else _("Class score"), evidence.log_scores))
        done = step > self.scored
        cells = [Cell(chance_digits(evidence.posterior[c]), c) if done else Cell("·") for c in self.classes]
        rows.append(Row((Cell(_("Posterior")), *cells), "current" if done else "plain", step=self.scored + 1))
        header = ("", *(self.data.classes[c] for c in self.classes))
        title = _("The factors, as natural logarithms") if work.in_logs else _("The factors")
        if len(self.classes) < len(self.data.classes):
            title = _("{title}, for the {n} likeliest classes", title=title, n=len(self.classes))
        return Panel(title, (Table(header, tuple(rows)),))

    def _counts(self, a: int, table: Counted, work: Reckoning | None = None) -> Table:
        work, column = work or self.work, self.data.attributes[a]
        seen: list[int] = np.flatnonzero(table.seen).tolist()
        asked = int(self.evidence.query[a]) if self.evidence.used[a] else None
        codes = sorted(sorted(seen, key=lambda code: code != asked)[:MOST_LINES])
        rows = []
        for code in codes:
            shares = [work.share(a, c, code) for c in self.classes]
            cells = [
                Cell(f"{numbers.count(evaluate(s.top))}/{numbers.count(evaluate(s.bottom))}") for s in shares
            ]
            rows.append(Row((Cell(column.label(code)), *cells), "current" if code == asked else "plain"))
        header = (column.name, *(self.data.classes[c] for c in self.classes))
        rows += more_row(len(seen) - len(codes), len(header))
        return Table(header, tuple(rows))

    def _curves(self, a: int, bell: Bell) -> Chart:
        name, asked = (
            self.data.attributes[a].name,
            self.evidence.query[a : a + 1][self.evidence.used[a : a + 1]],
        )
        xs = (bell.mean[:, None] + bell.sd[:, None] * np.linspace(-3.5, 3.5, 57))[self.classes]
        top = 1.1 / (float(bell.sd[self.classes].min()) * math.sqrt(2 * math.pi))
        marks: list[Mark] = [
            Line(tuple(zip(x.tolist(), np.exp(bell.logs(x)[:, c]).tolist(), strict=True)), c)
            for c, x in zip(self.classes, xs, strict=True)
        ]
        for x in asked.tolist():
            marks.append(Line(((x, 0), (x, top)), tone="current", dashed=True))
            marks += [Dot(x, float(self.evidence.likelihoods[a, c]), c, 1.5) for c in self.classes]
        across = Axis(name, float(min(xs.min(), *asked, math.inf)), float(max(xs.max(), *asked, -math.inf)))
        words = _("The normal curve of {name} in each class", name=name)
        return Chart(words, across, Axis(_("Density"), 0, top), tuple(marks), self.data.classes, 3)


def _winners(work: Reckoning) -> list[int]:
    posterior = work.evidence.posterior
    classes: list[int] = np.flatnonzero(posterior >= posterior.max() - TIE).tolist()
    return classes


def _working(*blocks: Block) -> Panel:
    return Panel(_("Working"), blocks)
