"""Batches of frames, and the offline file."""

import gc
import json
import weakref
from html.parser import HTMLParser

import pytest

from core.render import player, player_batches
from core.render.html import panel_pieces
from core.render.player import notebook_html, offline_html
from core.render.player_batches import BATCHES_KEPT, Budget, batch_at, packed
from core.text import InputError
from tests.render.samples import AWKWARD, Sampler


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def joined(batch, panel):
    return "".join(batch["pieces"][piece] for piece in batch["panels"][panel])


def test_a_small_lesson_goes_whole_and_unpacks_to_its_frames():
    lesson = Sampler()
    batch = batch_at(lesson, "en", 7)
    assert sorted(batch["frames"]) == list(range(12))
    whole = 0
    for step, frame in enumerate(lesson):
        sent = batch["frames"][step]
        panels = ["".join(panel_pieces(panel, "en")) for panel in frame.left + frame.right]
        assert [joined(batch, panel) for panel in sent["left"] + sent["right"]] == panels
        whole += sum(map(len, panels))
    assert len(json.dumps(batch)) < whole / 4
    assert [batch["frames"][step]["section"] for step in (0, 4, 5, 10)] == [5, 5, 10, None]


def test_visitors_share_one_rendering_which_ends_with_the_lesson():
    lesson = Sampler(3)
    assert batch_at(lesson, "en", 0) is batch_at(lesson, "en", 2) is not batch_at(lesson, "ko", 2)
    assert len(lesson.made) == 6
    gone = weakref.ref(lesson)
    del lesson
    gc.collect()
    assert gone() is None


def test_a_page_opens_with_a_sliver_even_when_the_whole_is_made(monkeypatch):
    monkeypatch.setattr(player_batches, "SLIVER", Budget(0, 0))
    lesson = Sampler()
    opening = batch_at(lesson, "en", 7, hurried=True)
    assert opening["sliver"] and lesson.made == [7]
    whole = batch_at(lesson, "en", 7)
    assert not whole["sliver"] and len(whole["frames"]) == 12
    assert batch_at(lesson, "en", 7, hurried=True) is opening


def test_a_long_lesson_goes_in_the_direction_of_travel():
    lesson = Sampler(50_000)
    assert min(batch_at(lesson, "en", 20_000)["frames"]) == 20_000
    assert max(batch_at(lesson, "en", 10_000, backwards=True)["frames"]) == 10_000
    assert len(lesson.made) < 2000


def test_a_batch_is_bounded_by_bytes_and_by_time():
    lesson = Sampler(200, places=200)
    assert 50_000 < len(json.dumps(packed(lesson, "en", range(200), Budget(80_000, 60)))) < 95_000
    assert list(packed(lesson, "en", range(200), Budget(10**9, -1))["frames"]) == [0]


def test_old_batches_are_dropped(monkeypatch):
    monkeypatch.setattr(player_batches, "PART", Budget(0, 0))
    lesson = Sampler(500)
    for step in [*range(BATCHES_KEPT + 1), 1, 0]:
        batch_at(lesson, "en", step)
    assert lesson.made == [*range(BATCHES_KEPT + 1), 0]


def test_text_never_becomes_markup():
    lesson = Sampler(3, AWKWARD)
    batch = batch_at(lesson, "en", 0)
    page = offline_html(lesson, "en")
    tags = [tag for tag, _attributes in Tags(page + "".join(batch["pieces"])).found]
    assert "img" not in tags and tags.count("script") == 2
    ((tag, attributes),) = Tags(notebook_html(lesson, "en")).found
    assert tag == "iframe" and attributes["srcdoc"] == page


def test_too_long_a_lesson_is_refused_before_any_work():
    lesson = Sampler(player.OFFLINE_STEPS + 1)
    with pytest.raises(InputError, match="up to 2000 steps and 10 MB"):
        offline_html(lesson, "en")
    assert lesson.made == []


def test_too_heavy_a_lesson_is_refused(monkeypatch):
    monkeypatch.setattr(player, "OFFLINE_MEGABYTES", 0)
    with pytest.raises(InputError, match="too large"):
        offline_html(Sampler(), "en")
