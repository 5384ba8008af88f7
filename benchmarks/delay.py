"""A slow network on loopback. Unlike a browser's throttling, it is sure to hold websockets back too."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from core.cli.relay import CHUNK, LOOPBACK


async def _pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter, seconds: float) -> None:
    later = asyncio.get_running_loop().call_later
    with suppress(OSError):
        while chunk := await source.read(CHUNK):
            later(seconds, lambda chunk=chunk: sink.is_closing() or sink.write(chunk))
    later(seconds, sink.close)


@contextmanager
def delayed(port: int, round_trip: float) -> Iterator[int]:
    """Yields a port that leads to `port`, with half of the seconds added each way."""
    door, over = socket.create_server((LOOPBACK, 0)), threading.Event()

    async def connect(asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            answered, ask = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(
                _pass_on(asked, ask, round_trip / 2), _pass_on(answered, answer, round_trip / 2)
            )

    async def serve() -> None:
        server = await asyncio.start_server(connect, sock=door)
        await asyncio.to_thread(over.wait)
        server.close()

    (thread := threading.Thread(target=lambda: asyncio.run(serve()))).start()
    try:
        yield door.getsockname()[1]
    finally:
        over.set()
        thread.join()
