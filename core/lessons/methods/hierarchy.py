"""The lessons of hierarchical clustering: merging from the bottom, or splitting from the top; then a cut."""

from ...data.dataset import Dataset
from ...methods.clusters import sample_of, with_numeric_target
from ...methods.distances import Scale
from ...methods.hierarchy import Method, hierarchical
from .hierarchy_ends import HierarchyLesson
from .hierarchy_merging import Merging
from .hierarchy_splitting import Splitting


def hierarchy_lesson(
    data: Dataset,
    method: Method = "average",
    clusters: int = 3,
    p: float = 2,
    scale: Scale = "none",
    numbers_only: bool = False,
    with_target: bool | None = None,
    sample: int = 0,
) -> HierarchyLesson:
    """With `with_target`, classes that are numbers count too."""
    data = with_numeric_target(data) if with_target else data
    rows = sample_of(data, sample) if sample else data
    run = hierarchical(
        rows, method=method, p=p, scale=scale, numbers_only=numbers_only, with_target=with_target is not False
    )
    clusters = min(clusters, len(rows))
    return Splitting(run, clusters) if method == "divisive" else Merging(run, clusters, method)
