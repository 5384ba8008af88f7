"""One address in front of several copies of the app, since one Python process can use only one core.

It passes bytes on unread. A visitor's IP address chooses the copy, so uploads reach their session.
"""

import asyncio
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address

LOOPBACK = "127.0.0.1"
CHUNK = 2**18  # bytes


def run_relay(door: socket.socket, ports: Sequence[int]) -> None:
    """On the quickest event loop that the system has."""
    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run
    run(relay(door, ports))


async def relay(door: socket.socket, ports: Sequence[int]) -> None:
    """Until it is cancelled. `door` is listening, and the copies are at `ports` on loopback."""
    server = await asyncio.start_server(partial(_connect, ports), sock=door, backlog=socket.SOMAXCONN)
    await server.serve_forever()


async def _connect(ports: Sequence[int], asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        # A network hands its addresses out in turn, so this deals a class out evenly.
        port = ports[int(IPv4Address(answer.get_extra_info("socket").getpeername()[0])) % len(ports)]
        answered, ask = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(_pass_on(asked, ask), _pass_on(answered, answer))
    answer.close()


async def _pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while chunk := await source.read(CHUNK):
            sink.write(chunk)
            await sink.drain()
    sink.close()
