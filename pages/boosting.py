"""AdaBoost: stumps, errors, alphas, weights and the vote."""

from core.data.links import from_one
from core.methods.boosting import Convention
from core.text import Words, _
from pages.widgets.ensembles import boosting_of, boosting_replay
from pages.widgets.lesson_page import LessonPage
from pages.widgets.method import current_notation

ALPHAS: dict[Convention, Words] = {"half": "α = ½ ln((1 − e) / e)", "whole": "α = ln((1 − e) / e)"}
CRITERIA = {"error": _("Stumps by least error"), "gini": _("Stumps by Gini index")}

page = LessonPage("boosting", table="adaboost_10")
rounds = page.number("rounds", _("Rounds"), 3, 1, 200)
alpha = page.choice("alpha", _("Alpha"), ALPHAS) if len(page.data.classes) <= 2 else "half"
place = page.bar.container(width="content")  # for a choice among rounds that are yet to be made
with page.options():
    criterion = page.choice("criterion", _("Split by"), CRITERIA)

model = page.result(boosting_of, rounds, alpha, criterion, progress=True)
shown: dict[int | None, Words] = {None: _("All the rounds")}
shown |= {k: _("Stump {k}", k=k + 1) for k in range(len(model.rounds))}
with page.within(place):
    member = page.choice("member", _("Show"), shown, width=160, spellings=from_one(len(model.rounds)))
page.play(boosting_replay, model, member, current_notation())
