"""What stands between the network and Streamlit, and how Python is tuned to serve a class."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.text import LANGUAGES, catalogue

from . import showings, turns
from .assets import PLOTLY_ADDRESS, PLOTLY_FILE
from .streamlit_savings import make_savings

# Streamlit asks Pillow about the page's icon.
NEEDED_FIRST = ("pages.widgets.replaying", "pages.widgets.downloads", "pygraphviz", "PIL.Image")

_warming = Lock()


def root() -> str:
    """The path of the home page, with a slash at its end."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"


async def _plotly(_request: Request) -> FileResponse:
    kept = {"Cache-Control": "public, max-age=31536000, immutable"}  # its version is in its address
    return FileResponse(PLOTLY_FILE, media_type="text/javascript; charset=utf-8", headers=kept)


def routes() -> list[Route]:
    return [Route(root() + PLOTLY_ADDRESS, _plotly), Route(root() + showings.ROUTE, showings.frames)]


class OwnPagesOnly:
    """Refuses a websocket from another site's page.

    Streamlit would refuse it too, but only after asking an outside service for this computer's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = scope["type"] == "websocket" and not _is_own(Headers(scope=scope))
        await (WebSocketClose(1008) if refused else self.app)(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    origin = headers.get("origin")
    named = st.get_option("server.corsAllowedOrigins")  # for a proxy that does not pass the host on
    return origin is None or urlsplit(origin).netloc == headers.get("host") or origin in named


class KeptScripts:
    """The scripts and fonts are read and compressed once, and not for each student who joins."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        folder = Path(st.__file__).with_name("static")
        names = (file.relative_to(folder).as_posix() for file in folder.glob("static/*/*"))
        self.paths = {root() + name for name in (*names, PLOTLY_ADDRESS)}
        self.kept: dict[str, list[Message]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if not self._is_script(scope):
            await self.app(scope, receive, send)
            return
        if (messages := self.kept.get(path)) is None:
            messages = await self._answer(scope, receive)
            if len(messages) > 1 and messages[0]["status"] == 200 and not messages[-1].get("more_body"):
                self.kept[path] = messages
        for message in messages:
            await send(message)

    def _is_script(self, scope: Scope) -> bool:
        if scope["type"] != "http" or scope["method"] != "GET" or scope["path"] not in self.paths:
            return False
        return "gzip" in Headers(scope=scope).get("accept-encoding", "")

    async def _answer(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.app(scope, receive, keep)
        return messages


@asynccontextmanager
async def tuned(_app: object) -> AsyncIterator[None]:
    gc.set_threshold(20_000, 5, 5)  # each full garbage collection stops every visitor, so it comes seldom
    sys.setswitchinterval(turns.AMONG_OTHERS)
    make_savings()
    Thread(target=_warm_up, daemon=True).start()
    yield


def _warm_up() -> None:
    """The server has little to do while the first browser starts, so it loads what the first page needs."""
    with _warming:
        for module in NEEDED_FIRST:
            import_module(module)
        for language, _name in LANGUAGES.items():
            catalogue(language)
        gc.freeze()  # the libraries are left out of garbage collection


def wait_until_warm() -> None:
    """Two threads that import the same package can each be given half of it."""
    with _warming:
        pass


MIDDLEWARE = [Middleware(OwnPagesOnly), Middleware(KeptScripts), Middleware(GZipMiddleware, compresslevel=4)]
