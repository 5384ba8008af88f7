"""The tables that are measured. In each the target is the last column, `y`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits, make_classification, make_friedman1

TINY_ROWS = 16


@dataclass(frozen=True)
class Options:
    seed: int = 0
    tiny: bool = False

    def rows(self, usual: int) -> int:
        return min(usual, TINY_ROWS) if self.tiny else usual

    def repeats(self, usual: int) -> int:
        return min(usual, 2) if self.tiny else usual


def _labelled(x: np.ndarray, codes: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(x).add_prefix("x").assign(y=pd.Categorical(codes).rename_categories("c{}".format))


def numbers(rows: int, seed: int, columns: int = 20, classes: int = 2, noise: float = 0.01) -> pd.DataFrame:
    return _labelled(
        *make_classification(
            rows, columns, n_informative=10, n_classes=classes, flip_y=noise, random_state=seed
        )
    )


def few_values(rows: int, seed: int) -> pd.DataFrame:
    table = numbers(rows, seed)
    return table.drop(columns="y").round().clip(-2, 2).assign(y=table["y"])


def categories(rows: int, seed: int) -> pd.DataFrame:
    """The letters are in no order, so the codes of a column do not give its numbers away."""
    table, random = few_values(rows, seed), np.random.default_rng(seed)
    for name in table.columns[:-1]:
        table[name] = pd.Categorical(random.permutation(list("pqrst"))[table[name].astype(int) + 2])
    return table


def with_gaps(rows: int, seed: int) -> pd.DataFrame:
    table = numbers(rows, seed)
    x = table.drop(columns="y")
    return x.mask(np.random.default_rng(seed).random(x.shape) < 0.02).assign(y=table["y"])


def stripes(rows: int, seed: int) -> pd.DataFrame:
    """All columns rise together and the class changes every 25 rows, so a split only peels off an end."""
    random = np.random.default_rng(seed)
    x, order = random.uniform(0.5, 1.5, (rows, 20)).cumsum(axis=0), random.permutation(rows)
    return _labelled(x[order], order // 25 % 2)


def regression(rows: int, seed: int) -> pd.DataFrame:
    x, y = make_friedman1(rows, 20, noise=1, random_state=seed)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def digits(rows: int, _seed: int) -> pd.DataFrame:
    x, y = load_digits(return_X_y=True)
    return _labelled(x[:rows], y[:rows])


def mixed(rows: int, seed: int) -> pd.DataFrame:
    """15 columns: eight of numbers, six of categories, and two classes with some noise."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(rows, 8)).round(2)).add_prefix("x")
    for column in range(6):
        table[f"c{column}"] = random.choice(list("pqrst"), rows)
    signal = table.x0 + table.x1 * table.x2 + (table.c0 == "p") + random.normal(0, 0.5, rows)
    return table.assign(y=np.where(signal > 0, "yes", "no"))


def arrays(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """For scikit-learn: categories are one-hot, and classes are codes."""
    x, y = pd.get_dummies(table.drop(columns="y")).to_numpy(float), table["y"]
    return x, y.to_numpy() if y.dtype == float else pd.factorize(y)[0]
