"""The scripts that the server keeps for everyone."""

import asyncio

from starlette.routing import Router

from pages.widgets.assets import PLOTLY_ADDRESS, PLOTLY_FILE
from pages.widgets.serving import KeptScripts, root, routes
from tests.awaiting import awaited


def test_a_download_that_is_broken_off_is_not_kept_for_the_next_visitor():
    app, headers = KeptScripts(Router(routes())), [(b"accept-encoding", b"gzip")]

    async def download(leaves):
        parts = []

        async def receive():
            if not leaves:
                await asyncio.Event().wait()
            return {"type": "http.disconnect"}

        async def send(message):
            parts.append(message.get("body", b""))

        scope = {"type": "http", "method": "GET", "path": root() + PLOTLY_ADDRESS, "headers": headers}
        await app(scope, receive, send)
        return b"".join(parts)

    awaited(download(leaves=True))
    assert len(awaited(download(leaves=False))) == PLOTLY_FILE.stat().st_size
