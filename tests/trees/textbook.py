"""A slow, recursive tree learner in plain Python, which shares no code with the engine."""

import math
from collections import defaultdict
from itertools import combinations, pairwise


def weight(cases):
    return sum(w for _row, w in cases)


def impurity(data, cases, criterion):
    n, y = weight(cases), data.target.values
    if criterion in ("sdr", "variance"):
        mean = sum(w * y[row] for row, w in cases) / n
        variance = sum(w * (y[row] - mean) ** 2 for row, w in cases) / n
        return variance if criterion == "variance" else math.sqrt(variance)
    counts = defaultdict(float)
    for row, w in cases:
        counts[y[row]] += w
    shares = [count / n for count in counts.values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    if criterion == "error":
        return 1 - max(shares)
    assert criterion in ("gain", "gain-ratio"), f"add the textbook's formula for {criterion} here"
    return -sum(p * math.log2(p) for p in shares)


def divisions(column, known, subsets):
    """Every way in which this column can divide the cases."""
    x = column.values
    values = sorted({x[row] for row, _w in known})
    if column.numeric:
        lefts = [{v for v in values if v <= low} for low, _high in pairwise(values)]
    elif subsets:
        lefts = [{values[0], *rest} for k in range(len(values) - 1) for rest in combinations(values[1:], k)]
    else:
        return [[[case for case in known if x[case[0]] == v] for v in values]] if len(values) > 1 else []
    return [
        [[case for case in known if (x[case[0]] in left) == side] for side in (True, False)] for left in lefts
    ]


def scores(data, cases, column, settings):
    """(gain, split information, branches) of each division that leaves enough rows in every branch."""
    known = [(row, w) for row, w in cases if not math.isnan(column.values[row])]
    n, found = weight(cases), []
    for branches in divisions(column, known, settings.categories == "subsets"):
        if settings.min_leaf > 1 and min(map(weight, branches)) < settings.min_leaf - 1e-9:
            continue
        after = sum(weight(branch) * impurity(data, branch, settings.criterion) for branch in branches)
        gain = (weight(known) * impurity(data, known, settings.criterion) - after) / n
        sizes = [*map(weight, branches), n - weight(known)]
        found.append((gain, -sum(s / n * math.log2(s / n) for s in sizes if s > 1e-13), branches))
    return found
