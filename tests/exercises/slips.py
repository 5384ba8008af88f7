"""What each named mistake gives, worked out afresh from the sheet."""

import math

from tests.exercises.student import best, majority


def wrong_numbers(student, part):
    """By name, for every mistake that could be listed for the part."""
    right = student.answer(part)
    if part.quantity in ("impurity", "known_impurity"):
        name = student.exercise.parts[-1].attribute if part.quantity == "known_impurity" else student.y
        return _any(right) | _of_a_node(student, student.labels(r for r in student.rows if r[name] != "?"))
    if part.quantity.startswith("errors"):
        held = student.labels(student.held_back())
        return {
            "training-errors": student.pruning(on_training=True)[part.quantity == "errors_as_leaf"],
            "right-rows-counted": len(held) - right,
            "validation-majority": len(held) - held.count(majority(held)),
        }
    if part.quantity == "leaves":
        splits = 1 + sum(p.answer in student.names for p in student.exercise.parts[:-1])
        return {"nodes-counted": right + splits}
    return _any(right) | _of_a_split(student, part)


def wrong_choices(student, part):
    """By name, the options that the mistake may pick. Only for choices by a score."""
    if part.quantity == "threshold":
        gains = {
            o.key: student.split(student.rows, part.attribute, float(o.key))["gain"] for o in part.options
        }
    else:
        gains = {o.key: student.split(student.rows, o.key)["gain"] for o in part.options}
    return {
        "highest-remainder": best({key: -gain for key, gain in gains.items()}),
        "gain-winner": best(gains),
    }


def _any(right):
    return {"log10": right * math.log10(2), "ln": right * math.log(2), "sign-lost": -right}


def _of_a_node(student, labels):
    if student.exercise.kind == "sdr":
        return {"sample-sd": student.sd(labels, True), "variance-for-sd": student.sd(labels) ** 2}
    shares = student.shares(labels)
    most, least, gini = max(shares), min(shares), "gini" in student.exercise.kind
    return {
        "one-class-only": 1 - most**2 if gini else -most * math.log2(most),
        "smallest-class-only": -least * math.log2(least),
        "logs-not-weighted": -sum(map(math.log2, shares)),
        "base-is-classes": -sum(p * math.log(p, len(shares)) for p in shares),
        "gini-for-entropy": student.gini(labels),
        "entropy-for-gini": student.entropy(labels),
        "one-minus-left-out": sum(p * p for p in shares),
        "half-of-gini": most * (1 - most),
    }


def _of_a_split(student, part):
    rows, name, measure = student.rows, part.attribute, student.measure
    groups, right = student.branches(rows, name, part.threshold), student.split(rows, name, part.threshold)
    whole, left, gain, info, _ratio = right.values()
    if part.quantity == "split_info":
        even = math.log2(len(groups))
        return {
            "remainder-as-split-info": left,
            "impurity-as-split-info": whole,
            "branches-taken-as-equal": even,
        }
    if part.quantity == "gain_ratio":
        return {
            "divided-by-remainder": gain / (left or math.nan),
            "divided-by-impurity": gain / whole,
            "divided-by-branches": gain / len(groups),
            "inverted": info / gain,
            "not-divided": gain,
            "remainder-on-top": left / info,
            "mixed-log-bases": gain / (info * math.log10(2)),
        }
    n, each = sum(map(len, groups)), [(len(group), measure(group)) for group in groups]
    remainders = {
        "pure-not-zero": sum(size * (value or 1) for size, value in each) / n,
        "branches-not-weighted": sum(value for _size, value in each),
        "branches-averaged": sum(value for _size, value in each) / len(each),
        "counts-as-weights": sum(size * value for size, value in each),
        "root-count-reused": sum(size * value for size, value in each) / len(student.table),
        "root-of-weighted-variance": math.sqrt(sum(size * value**2 for size, value in each) / n),
    }
    both = {"attribute-impurity": measure([place for place, group in enumerate(groups) for _row in group])}
    if student.exercise.kind == "sdr":
        others = {
            "sample-sd": lambda ys: student.sd(ys, True),
            "variance-for-sd": lambda ys: student.sd(ys) ** 2,
        }
        both = {
            slip: student.split(rows, name, measure=other)[part.quantity] for slip, other in others.items()
        }
    if part.quantity == "remainder":
        return remainders | both | {"gain-as-remainder": gain, "one-minus-left-out": 1 - left}
    share, everything = n / len(rows), measure(student.labels(rows))
    gaps = [row[student.y] for row in rows if row[name] == "?"] or student.labels(rows[:1])
    return {
        **{slip: share * (whole - value) for slip, value in remainders.items()},
        **both,
        "remainder-as-gain": left,
        "subtracted-backwards": -gain,
        "added": share * (whole + left),
        "impurity-as-one": share * (1 - left),
        "root-impurity-reused": measure(student.labels(student.table)) - left,
        "not-scaled": whole - left,
        "all-rows-impurity": share * (everything - left),
        "missing-as-a-value": everything - (n * left + len(gaps) * measure(gaps)) / len(rows),
    }
