"""The route that brings a player its frames, and what a session lets go of."""

import gc
import json
import weakref
from dataclasses import replace
from types import SimpleNamespace

from core.data import File, Options
from pages.widgets.showings import Showing, frames
from pages.widgets.table import BROUGHT, Table
from pages.widgets.table_draft import Draft
from tests.render.samples import Sampler
from tests.visitor import Visitor


def ask(secret, step, *how):
    return frames(SimpleNamespace(path_params={"secret": secret, "step": step}, query_params=how))


def steps_in(response):
    return sorted(map(int, json.loads(response.body)["batch"]["frames"]))


def test_frames_go_only_to_one_who_has_the_secret_of_an_open_showing():
    showing = Showing(Sampler(12), "en", 0, 0, None)
    secret, answer = showing.secret, ask(showing.secret, 5)
    assert steps_in(answer) == list(range(12))
    assert answer.headers["Cache-Control"] == "no-store"
    assert [ask(*wrong).status_code for wrong in [(showing.id, 5), (secret[:-1], 5), (secret, 12)]] == [
        404
    ] * 3
    showing = replace(showing, lang="ko")
    assert ask(secret, 5).status_code == 404
    assert "트리" in ask(showing.secret, 5).body.decode()


def test_frames_come_in_the_direction_of_travel():
    showing = Showing(Sampler(50_000), "en", 0, 0, None)
    assert steps_in(ask(showing.secret, 20_000))[0] == 20_000
    assert steps_in(ask(showing.secret, 10_000, "backwards"))[-1] == 10_000


def test_a_session_does_not_keep_the_tables_that_it_has_replaced():
    visitor, tables = Visitor("data"), []
    for number in range(5):
        file = File("own.csv", f"Sky{number},Go\nsun,yes\nrain,no\nsun,yes\n".encode())
        visitor.app.session_state["table_draft"] = Draft(Table(BROUGHT, "own", Options(), file=file))
        visitor.app.run()
        tables.append(weakref.ref(visitor.app.session_state["own_tables"][BROUGHT]))
    gc.collect()
    assert [table() is not None for table in tables[:3]] == [False] * 3
    assert tables[-1]() is not None and not visitor.faults()
