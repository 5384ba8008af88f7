"""A method's page: its table, its few controls, its lesson in the player, and the downloads.

    page = LessonPage("boosting", table="adaboost_10")      # draws the toolbar and the table picker
    rounds = page.number("rounds", _("Rounds"), 3, 1, 200)  # each control returns the value in force
    with page.options():                                    # rare controls, behind one button
        alpha = page.choice("alpha", _("Alpha"), {"half": ..., "whole": ...})
    page.play(boosting_lesson, rounds, alpha)               # boosting_lesson(page.data, rounds, alpha)

The function given to `play` comes from a module, and its arguments are hashable. If it raises InputError,
the page gives the reason and the ways on. With `progress=True` it is also given `progress=`, a function to
call with the work done and the work in all.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from weakref import ref

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data import Dataset, built_in
from core.data.catalogue import TABLES
from core.data.links import Number, OneOf
from core.lessons.frames import Lesson
from core.text import InputError, Text, Words, _

from . import address
from . import table as shared
from .downloads import lesson_downloads
from .layout import push_right, toolbar
from .memory import remembered
from .player import player
from .shell import FOLDER
from .words import md, meaning, plain

T = TypeVar("T")
WaysOn = Mapping[Text, Mapping[str, object]]  # a button's label, and the values that it gives to controls

BAR_EVERY = 0.25  # seconds. Shorter work shows no bar.


class LessonPage:
    """It opens on `table`, until the visitor picks another here or brings one. Other pages keep theirs."""

    def __init__(self, name: str, table: str) -> None:
        self.name, self._usual = name, table
        self._chosen = address.chosen()
        self._in_toolbar = True
        self._place = self.bar = toolbar()
        self.data = self._table_picker()

    def choice(
        self,
        name: str,
        label: Text,
        options: Mapping[T, Words],
        default: T | None = None,
        width: int = 200,
        spellings: Mapping[T, str] | None = None,
    ) -> T:
        """By default the first option. In the toolbar only the options are seen, so they must say it all.

        The address holds `name` and the option itself, or its entry in `spellings`.
        """
        values = list(options)
        usual = next((option for option in values if option == default), values[0])
        value = address.in_force(name, OneOf(values, spellings), usual)
        labels = [plain(words) for words in options.values()]
        bound = self._bound(name, values.index(value), values.__getitem__)
        self._place.selectbox(
            md(label),
            range(len(values)),  # places, since a choice of False or None would not outlast a language switch
            format_func=labels.__getitem__,
            filter_mode=None,
            label_visibility="collapsed" if self._in_toolbar else "visible",
            help=None if self._in_toolbar else meaning(label),
            width=width if self._in_toolbar else "stretch",
            **address.guarded(bound, range(len(values)).__contains__),
        )
        return value

    def number(self, name: str, label: Text, default: int, low: int, high: int) -> int:
        """A whole number. One that another table does not allow is brought within its limits."""
        value: int = address.in_force(name, Number(low, high), max(low, min(default, high)))
        if self._in_toolbar:
            self._place.markdown(md(label), width="content")
        self._place.number_input(
            md(label),
            low,
            high,
            label_visibility="collapsed" if self._in_toolbar else "visible",
            help=None if self._in_toolbar else meaning(label),
            width=130 if self._in_toolbar else "stretch",
            **self._bound(name, value, int),
        )
        return value

    @contextmanager
    def options(self) -> Iterator[None]:
        menu = self.bar.popover(md(_("Options")), key=f"{self.name}-options")
        with self.within(menu.container(width=300, gap="xsmall"), labelled=True):
            yield

    @contextmanager
    def within(self, place: DeltaGenerator, labelled: bool = False) -> Iterator[None]:
        """Controls made here stand in `place`, and not in the toolbar."""
        self._place, self._in_toolbar = place, not labelled
        with place:
            yield
        self._place, self._in_toolbar = self.bar, True

    def result(
        self, make: Callable[..., T], *args: Hashable, progress: bool = False, ways_on: WaysOn | None = None
    ) -> T:
        """`make(data, *args)`, cached. If it refuses the table, the page ends here, with the reason."""
        slot = st.empty()
        st.session_state["progress"] = {"slot": slot, "drawn": monotonic()}
        try:
            made = remembered(make, self.data, *args, **({"progress": _progress} if progress else {}))
        except InputError as refusal:
            with slot.container():
                self._explain(refusal.text, ways_on or {})
            address.end_page()
        slot.empty()
        return made

    def play(
        self,
        make: Callable[..., Lesson],
        *args: Hashable,
        progress: bool = False,
        ways_on: WaysOn | None = None,
    ) -> None:
        lesson = self.result(make, *args, progress=progress, ways_on=ways_on)
        with self.bar:
            push_right()
            lesson_downloads(lesson, self.data.name, self.name)
        player(lesson, key=self.name)

    def offer(self, reason: Text, ways: WaysOn) -> None:
        """One line above the lesson, about something that the visitor may want otherwise."""
        with toolbar("offer"):
            st.markdown(f":orange-background[{md(reason)}]", width="content")
            for label, values in ways.items():
                st.button(md(label), key=f"offer-{label}", on_click=partial(self._chosen.update, values))

    def _table_picker(self) -> Dataset:
        key = address.chosen(shared=True).get("table", "")
        latest = shared.own_tables().get(key)
        brought = ref(latest.reading.dataset) if latest and latest.reading else None
        if brought and brought != self._chosen.get("brought"):  # new since this page was last open
            self._chosen.update(table=key, brought=brought)
        own = shared.own_tables()
        titles = {key: table.title for key, table in own.items()}
        titles |= {key: entry.title for key, entry in TABLES.items()}
        key = self._table = self.choice("table", _("Table"), titles, self._usual, 210, shared.spellings())
        reading = own[key].reading if key in own else built_in(key)
        assert reading is not None  # a draft is never adopted
        return reading.dataset

    def _bound(self, name: str, shown: int, meaning: Callable[[int], object]) -> dict[str, Any]:
        """Widget arguments that show the value in force, and keep a change for as long as the session."""
        key = f"{self.name}-{name}"
        st.session_state[key] = shown
        return {"key": key, "on_change": lambda: self._chosen.update({name: meaning(st.session_state[key])})}

    def _explain(self, reason: Text, ways_on: WaysOn) -> None:
        st.info(md(reason))
        ways = dict(ways_on)
        if self._table != self._usual:
            ways[_("Use the table “{title}”", title=TABLES[self._usual].title)] = {"table": self._usual}
        with toolbar("ways-on"):
            for place, (label, values) in enumerate(ways.items()):
                st.button(
                    md(label),
                    type="secondary" if place else "primary",
                    on_click=partial(self._chosen.update, values),
                )
            if st.button(md(_("Change this table on the Data page"))):
                shared.use_table(self._table)
                st.switch_page(FOLDER / "data.py")


def _progress(done: int, total: int) -> None:
    """One function for all runs, because it is part of the key that a result is cached under."""
    bar = st.session_state["progress"]
    if monotonic() - bar["drawn"] > BAR_EVERY:
        bar["slot"].progress(done / total, md(_("{done} of {total} done", done=done, total=total)))
        bar["drawn"] = monotonic()
