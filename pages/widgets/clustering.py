"""Which columns the pages of k-means and the hierarchy cluster on."""

from core.methods.clusters import target_as_coordinate, target_as_numbers
from core.text import Text, _

from .lesson_page import LessonPage


def columns_to_cluster(page: LessonPage) -> tuple[bool, bool]:
    """Whether to use only the numeric columns, and whether a target of numbers is among them."""
    data, numbers_only, with_target = page.data, False, False
    if has_both_kinds(page):
        kinds: dict[bool, Text] = {False: _("All columns"), True: _("Numeric columns only")}
        numbers_only = page.choice("numbers_only", _("Columns"), kinds)
    if target_as_numbers(data):
        name = data.target.name
        uses = {True: _("Cluster on {name} too", name=name), False: _("Leave out {name}", name=name)}
        with_target = page.choice("with_target", _("Target"), uses, bool(target_as_coordinate(data)))
    return numbers_only, with_target


def offer_target(page: LessonPage, with_target: bool) -> None:
    """A last column of a few whole numbers may well be a measurement, so it is not left out in silence."""
    if target_as_numbers(page.data) and not (with_target or target_as_coordinate(page.data)):
        name = page.data.target.name
        reason = _("The numbers in {name} are read as classes, so the clustering leaves them out.", name=name)
        page.offer(reason, {_("Cluster on {name} too", name=name): {"with_target": True}})


def has_both_kinds(page: LessonPage) -> bool:
    numeric = [column.numeric for column in page.data.attributes]
    return not all(numeric) and (any(numeric) or bool(target_as_numbers(page.data)))
