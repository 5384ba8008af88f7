"""The controls of naive Bayes and of clustering, without a browser."""

import re

import pytest

from tests.visitor import Visitor, lighten, send_frames


@pytest.fixture(autouse=True)
def first_and_last_frames(monkeypatch):
    lighten(monkeypatch)
    send_frames(monkeypatch, lambda lesson: [len(lesson) - 1])


def headlines(visitor):
    """Of the first step and of the last."""
    (player,) = (seen for seen in visitor.screen() if isinstance(seen, dict) and "batches" in seen)
    frames = player["batches"][0]["frames"]
    return [re.sub("<[^>]*>", "", frames[step]["headline"]) for step in sorted(frames, key=int)]


def test_naive_bayes_opens_on_the_books_day_and_can_be_smoothed():
    visitor = Visitor("bayes")
    assert "No, with a posterior of 0.795" in headlines(visitor)[-1]
    visitor.selectbox("Smoothing").set_value("Laplace smoothing (add 1)").run()
    assert "No, with a posterior of 0.720" in headlines(visitor)[-1]


def test_k_means_offers_the_way_past_categories_and_takes_a_typed_start():
    visitor = Visitor("kmeans?table=penguins")
    assert "cannot use the categories in island and sex" in str(visitor.screen())
    visitor.press("Use only the numeric columns")
    visitor.selectbox("Start").set_value("Start on rows or points").run()
    (field,) = visitor.elements("text_input")
    field.set_value("5, 200").run()
    assert headlines(visitor)[0] == "The 2 centres start on rows #5 and #200."


def test_a_divisive_hierarchy_is_cut():
    visitor = Visitor("hierarchy")
    visitor.selectbox("Method").set_value("Divide from the top").run()
    assert headlines(visitor)[-1] == "A cut between 4.123 and 9.434 leaves 3 clusters."
