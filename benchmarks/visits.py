"""How each kind of feature is reached on a page. Only the last action is measured."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from benchmarks.browser import STEP, Tab
from benchmarks.inputs import Inputs
from core.render.trace_files import FORMATS
from core.text import say

NO_LIMIT = 10_000  # levels

Prepare = Callable[[Tab, Inputs], object]


@dataclass(frozen=True)
class Visit:
    prepare: Prepare  # if it is that of the visit before, the tab is ready as it is
    act: Callable[[Tab, Inputs], float]  # returns the seconds


def _bring(tab: Tab, files: Inputs, link: str, file: str = "table.csv") -> None:
    """A link begins a visit, so it comes first. Its choices are still in force after the upload."""
    tab.open(link)
    tab.go("data")
    tab.upload(files / file)


def _back(tab: Tab, link: str, shows: str = STEP) -> float:
    took = tab.go(urlsplit(link).path[1:])
    tab.expect_own_table()
    tab.page.locator(shows).first.wait_for()
    return took


def reading(file: str) -> Visit:
    return Visit(
        lambda tab, _files: tab.open("/data?max-depth=0"), lambda tab, files: tab.upload(files / file)
    )


def opening(link: str, file: str = "table.csv", shows: str = STEP) -> Visit:
    return Visit(
        lambda tab, files: _bring(tab, files, link, file), lambda tab, _files: _back(tab, link, shows)
    )


def _menu_of_replay(link: str, menu: str) -> Prepare:
    def prepare(tab: Tab, files: Inputs) -> None:
        _bring(tab, files, link)
        _back(tab, link)
        tab.press(menu)

    return prepare


def growing(algorithm: str) -> Visit:
    """The Data page grows the tree too, so a limit holds it back until it is to be measured."""
    prepare = _menu_of_replay(f"/?algorithm={algorithm}&max-depth=0", "options")
    return Visit(prepare, lambda tab, _files: tab.type("choice-max_depth", NO_LIMIT))


def predicting() -> Visit:
    link = "/evaluate?algorithm=cart&part=file"

    def prepare(tab: Tab, files: Inputs) -> None:
        _bring(tab, files, link)
        _back(tab, link, ".st-key-new_rows_file")

    return Visit(prepare, lambda tab, files: tab.give(files / "new.csv", "new_rows_file", STEP))


@cache
def _downloads(depth: int | None) -> Prepare:
    return _menu_of_replay(f"/?algorithm=cart&max-depth={depth or NO_LIMIT}", "downloads")


def trace_export(name: str, depth: int | None) -> Visit:
    label = say(FORMATS[name].label, "en")
    return Visit(
        _downloads(depth),
        lambda tab, _files: tab.download(tab.page.get_by_role("button", name=label, exact=True)),
    )


def _open_pack(tab: Tab, files: Inputs, pack: str = "pack.json") -> None:
    tab.open("/exams?task=mark")
    tab.give(files / pack, "exam-pack", ".st-key-exam-download-template")


def _write(tab: Tab, files: Inputs, pack: str) -> None:
    _open_pack(tab, files, pack)
    tab.next_segment("exams-task")


def generating() -> Visit:
    return Visit(
        lambda tab, files: _write(tab, files, "draft.json"),
        lambda tab, files: tab.type("exam-variants", files.variants),
    )


def marking() -> Visit:
    shows = ".st-key-exam-totals"
    return Visit(_open_pack, lambda tab, files: tab.give(files / "answers.csv", "exam-answers", shows))


def _exam_downloads(tab: Tab, files: Inputs) -> None:
    _write(tab, files, "pack.json")
    tab.press("exam-downloads")


def exam_export(names: tuple[str, ...]) -> Visit:
    def act(tab: Tab, _files: Inputs) -> float:
        return sum(tab.download(tab.keyed(f"exam-download-{name}").get_by_role("button")) for name in names)

    return Visit(_exam_downloads, act)
