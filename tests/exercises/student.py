"""A student with a calculator, who reads only the sheet and shares no code with the product.

`r` is applied to every intermediate result: it rounds, or leaves the number alone.
"""

import itertools
import math
from collections import Counter, defaultdict

from core.lessons.diagram import TreeView

MEASURES = {"node-gini": "gini", "gini": "gini", "sdr": "sd"}


class Student:
    def __init__(self, exercise, r=float):
        self.exercise, self.r, self.base = exercise, r, exercise.conventions.log_base
        self.measure = getattr(self, MEASURES.get(exercise.kind, "entropy"))
        self.table = self.rows = [dict(zip(exercise.columns, row, strict=True)) for row in exercise.rows]
        self.y, self.names = exercise.target, exercise.columns[:-1]
        if exercise.kind == "next-split":
            self.rows = self.where(self.table, exercise.prompt.values["condition"])

    def where(self, rows, condition):
        for sign in ("=", "≤", ">"):
            name, found, value = condition.partition(f" {sign} ")
            if found:
                return [row for row in rows if passes(row[name], value if sign == "=" else f"{sign} {value}")]
        raise AssertionError(condition)

    def labels(self, rows):
        return [row[self.y] for row in rows]

    def shares(self, values):
        return [self.r(values.count(value) / len(values)) for value in dict.fromkeys(values)]

    def entropy(self, values):
        return self.r(-sum(self.r(p * self.r(math.log(p, self.base))) for p in self.shares(values)))

    def gini(self, values):
        return self.r(1 - sum(self.r(p * p) for p in self.shares(values)))

    def sd(self, values, sample=None):
        sample = self.exercise.conventions.sample_sd if sample is None else sample
        mean = self.r(sum(map(float, values)) / len(values))
        squares = sum(self.r(self.r(float(value) - mean) ** 2) for value in values)
        return self.r(math.sqrt(self.r(squares / max(len(values) - sample, 1))))

    def branches(self, rows, name, threshold=None):
        known = [row for row in rows if row[name] != "?"]
        if threshold is None and self.exercise.task.data.attributes[self.names.index(name)].numeric:
            threshold = self.best_thresholds(rows, name)[0]
        groups = defaultdict(list)
        for row in known:
            groups[row[name] if threshold is None else float(row[name]) <= threshold].append(row[self.y])
        return list(groups.values())

    def split(self, rows, name, threshold=None, measure=None):
        r, measure, groups = self.r, measure or self.measure, self.branches(rows, name, threshold)
        known = [label for group in groups for label in group]
        whole = measure(known)
        left = r(sum(r(r(len(group) / len(known)) * measure(group)) for group in groups))
        gain = r(r(len(known) / len(rows)) * r(whole - left))
        info = self.entropy([place for place, group in enumerate(groups) for _label in group])
        ratio = r(gain / info) if info else 0
        return {"whole": whole, "remainder": left, "gain": gain, "split_info": info, "gain_ratio": ratio}

    def best_thresholds(self, rows, name):
        values = sorted({float(row[name]) for row in rows if row[name] != "?"})
        exact = Student(self.exercise)
        middles = [round((low + high) / 2, 9) for low, high in itertools.pairwise(values)]
        return best({middle: exact.split(rows, name, middle)["gain"] for middle in middles})

    def winners(self, rows, quantity="gain"):
        varied = [name for name in self.names if len({row[name] for row in rows}) > 1]
        return best({name: self.split(rows, name)[quantity] for name in varied})

    def answer(self, part):
        """A number, or the list of right options."""
        if part.quantity in ("remainder", "gain", "split_info", "gain_ratio"):
            return self.split(self.rows, part.attribute, part.threshold)[part.quantity]
        return getattr(self, f"find_{part.quantity}")(part)

    def find_impurity(self, part):
        return self.measure(self.labels(self.rows))

    def find_known_impurity(self, part):
        return self.split(self.rows, self.exercise.parts[-1].attribute)["whole"]

    def find_attribute(self, part):
        return self.winners(self.rows, "gain_ratio" if "ratio" in str(part.prompt) else "gain")

    def find_threshold(self, part):
        return [f"{middle:g}" for middle in self.best_thresholds(self.rows, part.attribute)]

    def find_node(self, part):
        rows = self.where(self.table, part.prompt)
        return self.winners(rows) if len(set(self.labels(rows))) > 1 else self.labels(rows)[:1]

    def find_leaves(self, part, rows=None):
        rows = self.table if rows is None else rows
        if len(set(self.labels(rows))) < 2:
            return 1
        name = self.winners(rows)[0]
        values = {row[name] for row in self.table}
        return sum(self.find_leaves(part, [row for row in rows if row[name] == value]) for value in values)

    def find_prediction(self, part):
        """By following the picture."""
        table, view = self.exercise.given
        cells = table.rows[part.prompt.values["number"] - 1].cells
        return [leaf_for(view, {name: cell.words for name, cell in zip(table.header, cells, strict=True)})]

    def held_back(self):
        """The rows that are printed. Those before them are shown only as the tree's counts."""
        return self.table[-len(self.exercise.given[0].rows) :]

    def pruning(self, on_training=False):
        """The errors with the split and with one leaf."""
        kept = self.table[: -len(self.held_back())]
        held = kept if on_training else self.held_back()
        name, labels = self.names[0], self.labels
        split = sum(
            row[self.y] != majority(labels(self.where(kept, f"{name} = {row[name]}"))) for row in held
        )
        return split, sum(row[self.y] != majority(labels(kept)) for row in held)

    def find_errors_as_tree(self, part):
        return self.pruning()[0]

    def find_errors_as_leaf(self, part):
        return self.pruning()[1]

    def find_verdict(self, part):
        split, leaf = self.pruning()
        return ["prune" if leaf <= split else "keep"]


def best(scores):
    return [key for key, score in scores.items() if score > max(scores.values()) - 1e-9]


def majority(labels):
    return Counter(labels).most_common(1)[0][0]


def passes(value, branch):
    if branch[:2] in ("≤ ", "> "):
        return (float(value) <= float(branch[2:])) == (branch[0] == "≤")
    return value == branch


def leaf_for(view: TreeView, row):
    boxes, node = {box.node: box for box in view.boxes}, 0
    while boxes[node].state != "leaf":
        below = (place for place in view.outline.places if place.parent == node)
        (node,) = [place.node for place in below if passes(row[boxes[node].title], place.branch)]
    return boxes[node].title
