"""Just after a change of language, a browser may report a choice by its old label."""

import pytest
import streamlit as st

from pages.widgets.address import guarded


@pytest.mark.parametrize(("reported", "heard"), [("cart gini", 1), ("CART · Gini index", 0)])
def test_a_callback_hears_of_real_options_only(monkeypatch, reported, heard):
    monkeypatch.setattr(st, "session_state", {"method": reported})
    calls = []
    guarded({"key": "method", "on_change": lambda: calls.append(1)}, {"cart gini"}.__contains__)[
        "on_change"
    ]()
    assert len(calls) == heard
