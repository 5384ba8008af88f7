"""The replay of this visitor's tree, and the controls that shape it."""

from dataclasses import fields

from core.api import learn
from core.data import Dataset
from core.data.links import YES_OR_NO, OneOf
from core.lessons.evaluation_regions import axes_needed, numeric_attributes
from core.lessons.growth import is_wide
from core.lessons.growth.classroom import ClassroomLesson
from core.lessons.growth.lesson import MEASURE, SCORE
from core.lessons.replay import Replay, replay_of
from core.maths.notation import Notation
from core.text import _
from core.trees.settings import Settings, settings_for
from core.trees.trace import Trace

from . import address, method
from .jump import Jump
from .memory import remembered


def current_replay(data: Dataset, ask: bool) -> Replay:
    axes = _axes(data) if _shows_regions(data) else None
    trace = (
        remembered(_on_axes, data, method.current_settings(data), axes)
        if axes
        else method.current_trace(data)
    )
    return remembered(_replay, data, trace, method.current_notation(), _brief(data), ask, axes is not None)


def visited_replay(jump: Jump) -> tuple[Replay, int]:
    """And the step to open it at."""
    display = {field.name for field in fields(Notation)}
    notation = Notation(**{name: value for name, value in jump.choices.items() if name in display})
    settings = settings_for(
        jump.data, **{name: value for name, value in jump.choices.items() if name not in display}
    )
    replay = remembered(_plain_replay, jump.data, settings, notation)
    node = min(jump.node, len(replay.trace.grown) - 1)
    return replay, replay.step_of(node, MEASURE if jump.attribute is None else SCORE, jump.attribute)


def options_menu(data: Dataset) -> None:
    """With the replay's own options, which are read first so that the menu's badge counts a link's."""
    brief, axes = _brief(data), _axes(data) if _shows_regions(data) else ()

    def display_controls() -> None:
        method.choice("brief", _("Steps"), brief, {False: _("Every attribute"), True: _("One for each node")})
        _axis_controls(data, axes)

    method.options_menu(data, display_controls)


def regions_switch(data: Dataset) -> None:
    """Only where there are numbers to draw."""
    if _can_have_regions(data):
        method.switch("regions", _("Regions"), _shows_regions(data))


def _can_have_regions(data: Dataset) -> bool:
    return sum(column.numeric for column in data.attributes) >= axes_needed(data)


def _shows_regions(data: Dataset) -> bool:
    return _can_have_regions(data) and address.in_force("regions", YES_OR_NO, False, shared=True)


def _axes(data: Dataset) -> tuple[int, ...]:
    """The attributes that the visitor chose, or else those that matter most to the full tree."""
    ranked = numeric_attributes(method.current_trace(data).grown)
    names = {data.attributes[attribute].name: attribute for attribute in ranked}
    chosen = [address.in_force(axis, OneOf(names), "", shared=True) for axis in ("across", "up")]
    axes = [names.pop(name) if name in names else None for name in chosen[: axes_needed(data)]]
    spare = sorted(list(names.values())[: axes.count(None)], reverse=True)
    return tuple(spare.pop() if axis is None else axis for axis in axes)


def _axis_controls(data: Dataset, axes: tuple[int, ...]) -> None:
    names = {column.name: column.name for column in data.attributes if column.numeric}
    labels = {"across": _("Attribute across"), "up": _("Attribute up")}
    for (axis, label), attribute in zip(labels.items(), axes, strict=False):
        method.choice(axis, label, data.attributes[attribute].name, names)


def _brief(data: Dataset) -> bool:
    return address.in_force("brief", YES_OR_NO, is_wide(data), shared=True)


def _on_axes(data: Dataset, settings: Settings, axes: tuple[int, ...]) -> Trace:
    return learn(data.select(axes), settings)


def _replay(
    _data: Dataset, trace: Trace, notation: Notation, brief: bool, ask: bool, regions: bool
) -> Replay:
    return Replay(ClassroomLesson(trace, notation, brief, ask, regions))


def _plain_replay(data: Dataset, settings: Settings, notation: Notation) -> Replay:
    return replay_of(learn(data, settings), notation, brief=False)
