"""1R by hand: each attribute's errors, the attribute to keep, and its accuracy."""

from ...data.dataset import Dataset
from ...lessons.frames import Note
from ...lessons.methods.baselines_rules import rules_table
from ...lessons.rows import rows_table
from ...maths.expression import Equation, Fraction, Number, Sum, Symbol, difference
from ...methods.one_rule import Rules, one_r
from ...text import _, listing
from ...trees.cases import Cases
from ..drawing import Draw, Kind
from ..model import Conventions, Exercise, Mistake, Option, Task
from ..sheet import Sheet, Slip


def draw_one_rule(draw: Draw) -> Task | None:
    """An accuracy is a simple fraction, so a long series needs more sizes of table, and more classes."""
    sample = draw.sample((9, 14), 3, classes=4) if draw.many > 12 else draw.sample((10, 14), 3)
    if sample is None or len(sample.attributes) < 2:
        return None
    wrong = sorted(
        sum(sum(counts) - max(counts) for counts in sample.branches(a).values()) for a in sample.attributes
    )
    clear = 0 < wrong[0] < wrong[1] and 2 * wrong[-1] != len(sample)
    return draw.task(sample, gist=wrong[0] / len(sample)) if clear or not draw.picky else None


def pose_one_rule(task: Task, conventions: Conventions) -> Exercise:
    data, sheet = task.data, Sheet(conventions)
    assert data is not None
    model, errors = one_r(data), {}
    for rules in model.candidates:
        name = data.attributes[rules.attribute].name
        errors[name] = _errors(data, rules)
        hints = (
            _("For each value of {name}, find the most frequent class.", name=name),
            _("The rows of any other class are that rule’s errors. Add them up."),
        )
        slips, before = [_right_rows(data, rules)], (rules_table(data, rules),)
        sheet.number(errors[name], "errors", name, slips=slips, hints=hints, before=before, tolerance=0)

    best, n = [data.attributes[rules.attribute].name for rules in model.best], Number(len(data))
    worst = max(errors, key=lambda name: errors[name].value)
    why = _("1R keeps the attribute with the fewest errors.")
    sheet.choice(
        _("The attribute that 1R keeps"),
        "attribute",
        [Option(name, name, sheet.score(difference(n, line))) for name, line in errors.items()],
        best,
        mistakes=[Mistake("most-errors", worst, _("That has the most errors."), why)],
        hints=[why],
        working=[Note(_("Fewest errors: {names}.", names=listing(best)), "key")],
    )
    fewest, zero = errors[best[0]], Number(float(model.best[0].counts.sum(axis=0).max()))
    share = _("Accuracy is the share of all rows that the kept rules get right.")
    sheet.number(
        Equation(Symbol(_("accuracy")), Fraction(difference(n, fewest), n), conventions.decimals),
        "accuracy",
        slips=(
            Slip("error-as-accuracy", Fraction(fewest, n), _("That is the error rate."), share),
            Slip("zero-rule", Fraction(zero, n), _("That is the accuracy of 0-R."), share),
        ),
        hints=(share,),
        final=True,
    )
    stated = (
        _("The target is {target}.", target=data.target.name),
        _("In a tie, any of the best will do."),
        _("Give {n} decimals.", n=conventions.decimals),
    )
    prompt = _("Count the rows that each attribute’s rules get wrong, and find the 1R model.")
    return Exercise(
        "one-rule",
        task,
        conventions,
        prompt,
        (rows_table(data, Cases.at_root(data.weights)),),
        stated,
        sheet.parts,
    )


def _errors(data: Dataset, rules: Rules) -> Equation:
    each = Sum(tuple(Number(errors) for errors in rules.errors[rules.counts.any(axis=1)].tolist()))
    return Equation(Symbol(_("errors"), (data.attributes[rules.attribute].name,)), each)


def _right_rows(data: Dataset, rules: Rules) -> Slip:
    why = _("Count the rows whose class is not the most frequent one for their value.")
    right = Number(len(data) - float(rules.errors.sum()))
    return Slip("counted-right-rows", right, _("That counts the rows that are right."), why)


# Buckets of numbers are too much work by hand.
ONE_RULE = Kind("one-rule", _("The rules of 1R"), draw_one_rule, pose_one_rule, attributes=2, categories=2)
