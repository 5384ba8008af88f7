"""Links of version 1, opened on a freshly started server. Add to them, but never change or remove one."""

import json
import re
from urllib.parse import urlsplit

import pytest

from benchmarks.classroom_visitor import Visitor
from tests.awaiting import awaited
from tests.browser.driving import serving

# Five rows of Soil, Light and Grows, with Light as the target. By hand, Soil gains 0.971 - 0.951.
GARDEN = (
    "eNplTkEKwzAM-4vOeUE-sMtuO5YcwmLSQhsXJ6GU0r_PpmUwdpGwLCQdKHEheOQoiQocRoqJBH7Ai6dZheeUx6b8EN4qgsOb576UqpYBG9nrwiT7F00"
    "JbkDtlllHzTT-u8yzU9Wr8A-YGLSs0holNtZFqt7zEnyTTg68toltyoEWJWupv_ee5wdBpkS-"
)
# Each with words that its page shows at that step.
GOLDEN = {
    "/?step=4": "Temperature would gain 0.029",
    "/?v=1&algorithm=c45&lang=ko&step=3": "이득비는 0.156",
    "/?v=1&table=iris&algorithm=cart&max-depth=2&decimals=2&step=5": "the Gini index by 0.33.",
    "/?v=1&criterion=gini&categories=subsets&mode=ask&step=3": "Rainy} would lower the Gini index by 0.102",
    "/?v=1&min-leaf=2&zero-gain=no&min-split=15&min-gain=0.01&names=Info": "fewer than 15",
    "/?v=1&log-base=e&brief=yes": "0.171",
    "/?v=1&table=golf_hours&min-cv=0.2&sample-sd=yes&step=2": "9.673",
    "/?v=1&table=iris&regions=yes&across=sepal_length&up=sepal_width&step=3": "≤ 5.55 would gain 0.557",
    "/?v=1&table=contact_lenses&pruning=reduced-error": "the root’s 16 rows",
    "/?v=1&mode=build": "Your move",
    "/data?v=1&table=xor": "4 rows",
    "/impurity?v=1&rows=20": "6 Yes and 14 No",
    "/impurity?v=1&part=sandbox&b=%5B10,20%5D%5B30,20%5D&shown=B&criterion=gini": "Working for split B",
    "/criteria?v=1&table=label_trap&categories=subsets&error=no&working=gini": "only the criterion differs",
    "/prune?v=1&table=iris&prune=cost-complexity&alpha=0.1&step=2": "α = 0.1",
    "/prune?v=1&table=contact_lenses&confidence=0.1&raising=no&step=2": "1.898",
    "/prune?v=1&table=penguins&part=overfitting&noise=10&seed=3": "Ways to a smaller tree",
    "/evaluate?v=1&row=Rainy,Hot,High,TRUE": "PlayTennis = No",
    "/evaluate?v=1&part=scores&test-on=cv&folds=14&seed=2": "0.786 on the 14 test rows of 14 folds",
    "/practice?v=1&mode=homework&table=xor&quantity=gini&attribute=B&steps=guided": "for B among",
    "/exams?v=1&task=mark": "pack",
    "/learn?v=1&lesson=glossary": "dotted line",
    "/confusions?v=1&about=gini&attribute=Humidity": "0.367",
    "/baselines?v=1&bucket=3&step=4": "sepal_width get 59",
    "/forest?v=1&table=tennis&method=bagging&trees=5&member=2&max-depth=2&seed=1": "root’s 14 rows",
    "/boosting?v=1&rounds=2&alpha=whole&step=4": "α = 0.847",
    "/knn?v=1&table=iris&k=5&p=1&scale=z&vote=inverse&pair=sepal_length,petal_width": "(5.8, 1.3)? Its 5",
    "/bayes?v=1&row=Rainy,Hot,High,TRUE&smoothing=1": "Rainy",
    "/kmeans?v=1&start=typed&typed=1,4": "rows #1 and #4",
    "/hierarchy?v=1&method=complete&clusters=2&step=3": "the larger of its two",
    "/compare?v=1&table=tennis&test-on=train&members=3": "training",
}
DAMAGED = {
    "/?v=2&table=iris&step=3": "later TreeTrace",
    "/?v=one&table=iris": "damaged",
    "/?table=irish&step=3": "table=irish",
    "/?algorithm=c4&step=3": "algorithm=c4",
    "/?criterion=sdr&step=3": "criterion=sdr",
    "/?max-depth=-1&step=3": "max-depth=-1",
    "/?min-gain=nan": "min-gain=nan",
    "/?algorithm=cart&algorithm=c45": "algorithm=cart",
    "/?algoritm=c45": "does not use algoritm",
    "/?step=900": "step=900",
    "/?lang=xx": "lang=xx",
    f"/?algorithm=c45&step=3&data={GARDEN[:-20]}": "cut short",
    "/?data=": "cut short",
}


@pytest.fixture(scope="module")
def opened():
    """Gives a link's words, its warnings, and the parameters that the page puts in the address."""

    async def visit(link):
        visitor = Visitor(urlsplit(server).port, link)
        await visitor.join()
        await visitor.leave()
        words, query = [element.html.body + element.markdown.body for element in visitor.elements], None
        for data in (json.loads(component.json) for component in visitor.widgets("bidi_component", "")):
            query = data.get("query", query)
            words.append(data.get("html", ""))
            for batch in data.get("batches", ()):
                frame = batch["frames"][str(data["start"])]
                pieces = (piece for panel in frame["right"] for piece in batch["panels"][panel])
                words += [frame["headline"], *(batch["pieces"][piece] for piece in pieces)]
        warnings = " ".join(element.alert.body for element in visitor.elements if element.HasField("alert"))
        text = re.sub("(?s)<style>.*?</style>|<[^>]*>", "", " ".join(words))
        return " ".join(text.split()), warnings, query

    with serving() as server:
        yield lambda link: awaited(visit(link))


@pytest.mark.parametrize("link", GOLDEN)
def test_a_link_opens_its_place_and_the_address_says_the_same(opened, link):
    words, warnings, query = opened(link)
    assert GOLDEN[link] in words
    assert "link" not in warnings
    asked = {part for part in urlsplit(link).query.split("&") if not part.startswith("step=")}
    assert set(filter(None, query.split("&"))) == asked


def test_a_link_with_a_table_in_it(opened):
    words, warnings, query = opened(f"/?v=1&step=3&data={GARDEN}")
    assert "5 rows, splitting on Soil would gain 0.020" in words
    assert not warnings
    assert re.fullmatch("v=1&table=own-[0-9a-f]{8}", query)


@pytest.mark.parametrize("link", DAMAGED)
def test_a_damaged_link_says_what_is_wrong_and_gives_the_defaults(opened, link):
    words, warnings, query = opened(link)
    assert DAMAGED[link] in warnings
    assert (words, query) == (opened("/")[0], "")
