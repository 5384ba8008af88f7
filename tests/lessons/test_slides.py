"""No slide is spent on one sentence, and none of the sentences is lost."""

import pytest

from core import induce
from core.lessons.replay import replay_of
from core.render.paper import solution_latex
from core.render.paper.tex import escaped
from core.text import say


@pytest.mark.parametrize(("name", "lang"), [("tennis", "en"), ("golf_hours", "ko")])
def test_a_sentence_shares_its_neighbours_slide(name, lang):
    lesson = replay_of(induce(name))
    latex = solution_latex(lesson, lang)
    assert all(r"\medskip" in slide for slide in latex.split(r"\begin{frame}")[1:])
    for panel in lesson.solution():
        _before, found, latex = latex.partition(escaped(say(panel.title, lang)))
        assert found
