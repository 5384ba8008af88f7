"""The lessons that visitors have open. A player fetches its frames here, with no run of its page."""

from dataclasses import dataclass, field
from secrets import token_hex
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from core.lessons.frames import Lesson
from core.render.player_batches import batch_at

from . import crowd, turns

ROUTE = "frames/{secret}/{step:int}"  # beside the pages
PRIVATE = {"Cache-Control": "no-store"}  # frames hold a visitor's table


@dataclass(frozen=True, eq=False)
class Showing:
    """One visitor's showing of a lesson. The browser keeps its step for as long as the id stays."""

    lesson: Lesson
    lang: str
    start: int
    opens_at: int
    steps: object
    id: str = field(default_factory=token_hex)
    secret: str = field(default_factory=token_hex, init=False)  # a copy made by `replace` gets its own

    def __post_init__(self) -> None:
        _open[self.secret] = self

    @property
    def address(self) -> str:
        """Only this visitor is told it, and it lasts only as long as their session keeps the showing."""
        return f"frames/{self.secret}/"


_open: WeakValueDictionary[str, Showing] = WeakValueDictionary()


def frames(request: Request) -> Response:
    showing, step = _open.get(request.path_params["secret"]), request.path_params["step"]
    if showing is None or step >= len(showing.lesson):
        return Response(status_code=404, headers=PRIVATE)
    sparing = crowd.is_present()  # most viewers never reach most frames
    backwards, hurried, early = (name in request.query_params for name in ("backwards", "hurried", "early"))
    if early:
        turns.wait_for_a_gap()
    with turns.in_turn():
        batch = batch_at(showing.lesson, showing.lang, step, backwards, hurried or sparing)
        return JSONResponse({"batch": batch, "sparing": sparing}, headers=PRIVATE)
