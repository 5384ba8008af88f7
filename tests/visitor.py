"""A visitor to the whole app without a browser, on Streamlit's AppTest."""

import json
import math
from functools import cache
from unittest.mock import patch
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest, app_test, local_script_runner
from streamlit.testing.v1.element_tree import Block, Widget

from core.render.player_batches import Budget, packed
from pages.widgets import memory, player, shell

OPTIONS = "options"  # the key of the menu
RESULTS = ("treetrace_player", "treetrace_blocks")
UNSEEN = ("id", "address")  # they tell one showing of a lesson from the next


def lighten(monkeypatch):
    """AppTest sets much up again for every run."""
    scripts, components = app_test.ScriptCache(), app_test.BidiComponentManager()
    monkeypatch.setattr(components, "discover_and_register_components", lambda **_options: None)
    monkeypatch.setattr(app_test, "BidiComponentManager", lambda: components)
    monkeypatch.setattr(app_test, "MagicMock", cache(app_test.MagicMock))
    for module in (app_test, local_script_runner):
        monkeypatch.setattr(module, "ScriptCache", lambda: scripts)
    monkeypatch.setattr(local_script_runner, "require_widgets_deltas", lambda runner, _timeout: runner.join())


def send_frames(monkeypatch, more=lambda lesson: ()):
    """The player gets a lesson's opening frame, and only the steps that `more` names besides."""

    def batch_at(lesson, lang, step, **_how):
        return packed(lesson, lang, {step, *more(lesson)}, Budget(10**9, math.inf))

    monkeypatch.setattr(player, "batch_at", batch_at)


class Visitor:
    def __init__(self, link, options=False):
        """A link is a page's name and its query: `prune?table=iris`. `options` opens that menu."""
        self.page, _, query = link.partition("?")
        self.options = options
        self.app = AppTest.from_string("from app import main; main()")
        self.app.query_params.update(parse_qsl(query))
        self.app.session_state[OPTIONS] = options
        self.app.switch_page(str(shell.FOLDER / f"{self.page}.py")).run()

    def newcomer(self):
        """Opens this visitor's address, and is given nothing that the server has kept."""
        with patch.object(memory, "_shared", memory._shared.__wrapped__):
            return Visitor(self.link(), self.options)

    def link(self):
        share = next(element for element in self.app.get("bidi_component") if element.key == "share")
        return f"{self.page}?{json.loads(share.proto.json)['query']}"

    def elements(self, *kinds):
        """Of the page, without the top bar."""
        parts = [part for part in self.app.main.children.values() if getattr(part, "key", None) != "top-bar"]
        found = [element for part in parts for element in part if not isinstance(element, Block)]
        return [element for element in found if element.type in kinds or not kinds]

    def selectbox(self, label):
        return next((box for box in self.elements("selectbox") if box.label == label), None)

    def press(self, label):
        next(button for button in self.elements("button") if button.label == label).click().run()

    def screen(self):
        return [_seen(element) for element in self.elements()]

    def has_result(self):
        return any(one.proto.component_name in RESULTS for one in self.elements("bidi_component"))

    def faults(self):
        pieces = [html.proto.body for html in self.elements("html")]
        return [*(html for html in pieces if 'class="tt-apology"' in html), *self.app.exception]


def _seen(element):
    if element.type == "bidi_component":
        data = json.loads(element.proto.json or "{}")
        return {name: value for name, value in data.items() if name not in UNSEEN}
    if isinstance(element, Widget):
        return element.proto.label, getattr(element, "options", None), element.value
    return element.proto and [value for field, value in element.proto.ListFields() if field.name != "id"]
