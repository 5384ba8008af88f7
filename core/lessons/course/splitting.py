"""The first five topics: what a tree is, and how it chooses its questions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...data import Column, Dataset, built_in, new_rows
from ...maths import numbers
from ...maths.measures import Group
from ...maths.working import from_counts, impurity
from ...text import Text, _, listing
from ...trees.cases import Cases
from ...trees.grow import grow
from ...trees.looks import every_cut
from ...trees.settings import settings_for
from .. import phrases
from ..chain import Chain
from ..classify import RowLesson, route_of
from ..frames import Frame, Panel
from ..growth.lesson import CHOOSE, MEASURE, SCORE, SPLIT, GrowthLesson
from ..impurity import Mixture
from ..rows import rows_table
from ..tree_view import Picture
from .excerpt import Excerpt
from .model import Check, Choice, Onward, Topic, equal_to, highest

WALKED_DAY = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Windy": "TRUE"}
ASKED_DAY = {"Outlook": "Rainy", "Temperature": "Hot", "Humidity": "Normal", "Windy": "TRUE"}
MIXTURES = ((10, 0), (9, 5), (2, 2), (20, 4))  # Yes, No
BRANCHES = ((2, 0), (2, 4))
LABELLED_ROWS = 8
AGES = {20: "No", 24: "No", 30: "Yes", 38: "No", 42: "Yes", 50: "Yes", 58: "Yes"}


def growth(data: Dataset, criterion: str = "gain") -> GrowthLesson:
    return GrowthLesson(grow(data, settings_for(data, criterion=criterion)))


class _BesideTheTable(Excerpt):
    """On paper, each step shows the way through the tree, and not the table again."""

    def solution(self) -> Iterator[Panel]:
        return (Panel(frame.headline, frame.left[0].blocks) for frame in self)


def what_a_tree_is() -> Topic:
    data = built_in("tennis").dataset
    tree = growth(data).trace.tree
    days = new_rows(data, [WALKED_DAY, ASKED_DAY])
    walked, asked = (route_of(Picture(tree), days, day) for day in range(len(days)))
    table = Panel(_("The days that it was learned from"), (rows_table(data, Cases.at_root(data.weights)),))

    def beside_the_table(frame: Frame) -> Frame:
        return replace(frame, left=(*frame.left, frame.right[0]), right=(table,))

    [leaf] = asked.ends
    way = listing(phrases.last_condition(tree, node) for node in tree.path(leaf)[1:])
    followed = _("The day follows {way}, to the leaf {leaf}.", way=way, leaf=asked.prediction)
    astray = _(
        "Start at the top, with {name}, and take only the branches that match this day. Where do you end?",
        name=Picture(tree).box(0).title,
    )
    unseen = _("It need not be there. The tree asks its questions of any day: that is what it is for.")
    choices = (
        *(
            Choice(c, followed if c == asked.prediction else astray, c == asked.prediction)
            for c in data.classes
        ),
        Choice(_("Nothing: this day is not in the table"), unseen, False),
    )
    lesson = RowLesson(walked)
    return Topic(
        _("A tree is a chain of questions"),
        (
            _(
                "Each row of the table is a day, with its attributes and its class: did we play tennis? "
                "A decision tree asks about one attribute at each node, from the root at the top "
                "down to a leaf, which gives the answer."
            ),
            _("Press Next to walk a new day down the tree: {day}.", day=_described(WALKED_DAY)),
        ),
        _BesideTheTable(lesson, range(len(lesson)), beside_the_table),
        Check(_("What does the tree say for {day}?", day=_described(ASKED_DAY)), choices),
        Onward(_("Watch this tree grow"), "replay", "tennis"),
    )


def how_mixed() -> Topic:
    def option(yes: int, no: int) -> tuple[Text, Text, float]:
        entropy = impurity(Group("S", (yes, no)))
        if 0 in (yes, no):
            reply = _("One class only: this node is pure, and its entropy is {h}.", h=entropy.digits)
        elif yes == no:
            reply = _("An even mix has entropy {h}, however few its rows.", h=entropy.digits)
        else:
            reply = _(
                "Here p is {p} and the entropy is {h}. Only the shares count, not the number of rows.",
                p=numbers.short(yes / (yes + no)),
                h=entropy.digits,
            )
        return _counts((yes, no)), reply, entropy.value

    data = built_in("tennis").dataset
    return Topic(
        _("Impurity says how mixed a node is"),
        (
            _(
                "A good leaf holds rows of one class. Impurity measures how far a node is from that: "
                "nothing for one class, and most for an even mix."
            ),
            _("Entropy and the Gini index are the usual measures. Drag the slider to change the mix."),
        ),
        Mixture(int((data.labels == data.classes.index("Yes")).sum()), len(data)),
        highest(_("Which node has the highest entropy?"), [option(*counts) for counts in MIXTURES]),
        Onward(_("Explore impurity"), "impurity"),
    )


def gain() -> Topic:
    lesson = growth(built_in("tennis").dataset)
    root = Excerpt(lesson, range(lesson.step_of(0, MEASURE), lesson.step_of(0, SPLIT) + 1))
    root.next_section, root.sections = _("The winner"), [root.steps.index(lesson.step_of(0, CHOOSE))]
    split = from_counts(BRANCHES)
    before, after = split.impurity, split.remainder
    unweighted = before.value - float(np.mean([branch.value for branch in split.branch_impurities]))
    weights = listing(f"{sum(branch)}/{split.rows.n:g}" for branch in BRANCHES)
    replies = {
        after.value: _(
            "That is H(S,A), what is left after the split. The gain is how far it fell from H(S)."
        ),
        unweighted: _(
            "That averages the branches equally. Weight them by their rows: {weights}.", weights=weights
        ),
        split.gain.value: _(
            "H(S) is {before} and H(S,A) is {after}. The gain is the difference.",
            before=before.digits,
            after=after.digits,
        ),
    }
    question = _(
        "A split has the branches ({first}), of entropy {h1}, and ({second}), of entropy {h2}. "
        "H(S) is {before}. What is the gain?",
        first=_counts(BRANCHES[0]),
        second=_counts(BRANCHES[1]),
        h1=split.branch_impurities[0].digits,
        h2=split.branch_impurities[1].digits,
        before=before.digits,
    )
    return Topic(
        _("Gain picks the question"),
        (
            _(
                "A split leaves some entropy in each branch. Their average, weighted by rows, is H(S,A). "
                "The information gain is the fall from H(S) to that, and the highest gain wins."
            ),
            _("Step through the root’s choice. Point at a count to see its rows."),
        ),
        root,
        _numerical(split.gain.value, question, replies),
        Onward(_("Replay the whole tree"), "replay", "tennis"),
    )


def many_values() -> Topic:
    data = built_in("label_trap").dataset
    by_gain, by_ratio, label = growth(data), growth(data, "gain-ratio"), data.index("ID")
    parts = (
        Excerpt(by_gain, [by_gain.step_of(0, SCORE, label), by_gain.step_of(0, CHOOSE), -1]),
        Excerpt(by_ratio, [by_ratio.step_of(0, SCORE, label), by_ratio.step_of(0, CHOOSE), -1]),
    )
    lesson = Chain(*parts)
    lesson.next_section, lesson.sections = _("Next tree"), lesson.starts[:-1]
    split = from_counts([(1, 0), (0, 1)] * (LABELLED_ROWS // 2))
    values = {"gain": split.gain.digits, "iv": split.split_info.digits}
    replies = {
        split.remainder.value: _("That is H(S,A): every branch is pure. Work out IG, then divide it by IV."),
        split.gain_ratio.value: _(
            "The gain is {gain} and IV is {iv}, the entropy of so many equal branches.", **values
        ),
        split.gain.value: _("That is the gain. Now divide it by IV, the entropy of the branch sizes."),
        split.split_info.value: _("That is IV. It goes under the bar, with the gain above it."),
    }
    question = _(
        "An ID gives each of {n} rows, half of them Yes and half No, its own branch. What is its gain ratio?",
        n=LABELLED_ROWS,
    )
    return Topic(
        _("Many values can fool the gain"),
        (
            _(
                "An ID puts every row in a pure branch of its own. No split gains more, "
                "yet the tree can say nothing about a new row."
            ),
            _(
                "Gain ratio divides the gain by the split information, which grows "
                "with the number of branches. Here that is enough to beat the ID; it is not always."
            ),
        ),
        lesson,
        _numerical(split.gain_ratio.value, question, replies),
        Onward(_("Compare the criteria"), "criteria", "label_trap"),
    )


def thresholds() -> Topic:
    loans = built_in("loan_default").dataset
    lesson = growth(loans.select([loans.index("AnnualIncome")]))
    inner = np.flatnonzero(~lesson.trace.grown.is_leaf).tolist()
    steps = [lesson.step_of(node, stage) for node in inner for stage in (SCORE, SPLIT)]

    classes = tuple(dict.fromkeys(AGES.values()))
    target = Column("", np.array([classes.index(name) for name in AGES.values()], float), classes)
    ages = Dataset(
        (Column("", np.array(list(AGES), float)),), target, np.ones(len(AGES)), np.arange(len(AGES))
    )
    cuts = every_cut(ages, Cases.at_root(ages.weights), 0, settings_for(ages))

    def option(at: int) -> tuple[str, Text, float]:
        sides = np.split(ages.labels, [at + 1])
        low, high = (phrases.class_counts(ages, np.bincount(side, minlength=len(classes))) for side in sides)
        reply = _(
            "That leaves ({low}) below and ({high}) above, for a gain of {gain}.",
            low=low,
            high=high,
            gain=numbers.short(cuts.gains[at]),
        )
        return f"≤ {numbers.plain(cuts.thresholds[at])}", reply, float(cuts.gains[at])

    rows = ", ".join(f"{age}:{name}" for age, name in AGES.items())
    return Topic(
        _("A number is cut at a threshold"),
        (
            _(
                "For a numeric attribute, sort the rows and try a threshold midway between each pair of "
                "neighbouring values. The one with the highest gain is the attribute’s split."
            ),
            _("A number is never used up: this tree asks about income again lower down."),
        ),
        Excerpt(lesson, [*steps, -1]),
        highest(
            _("Sorted by age, the rows are {rows}. Which threshold gains most?", rows=rows),
            [option(at) for at in np.flatnonzero(np.diff(ages.labels)).tolist()],
        ),
        Onward(_("Replay numbers against categories"), "replay", "weather_numeric"),
    )


def _numerical(answer: float, question: Text, replies: dict[float, Text]) -> Check:
    return equal_to(answer, question, [(numbers.short(v), replies[v], v) for v in sorted(replies)])


def _described(day: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in day.items())


def _counts(counts: tuple[int, int]) -> Text:
    return _("{yes} Yes, {no} No", yes=counts[0], no=counts[1])
