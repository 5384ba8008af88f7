"""Serving a class. Nothing here listens on, or sends to, anything but loopback."""

import asyncio
import socket
import subprocess
import sys
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
import segno

from core.cli import main, serve
from core.cli.network import CLASSROOM
from core.cli.relay import LOOPBACK, relay
from core.render.qr import qr_text
from pages.widgets.serving import OwnPagesOnly
from tests.awaiting import awaited


@pytest.fixture
def laptop(monkeypatch):
    """Its interfaces, by name. The server is not started, and any socket is an error."""
    interfaces = {"lo": "127.0.0.1"}

    def addresses():
        kinds = (socket.AF_INET6, "fe80::1"), (socket.AF_INET, None)
        return {
            name: [SimpleNamespace(family=f, address=a or own) for f, a in kinds]
            for name, own in interfaces.items()
        }

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in interfaces}
    )
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(serve, "_usable", lambda _wish, _host: 8501)
    monkeypatch.setattr(serve, "is_up", lambda *_where: True)
    monkeypatch.setattr(serve.signal, "signal", Mock())
    monkeypatch.setattr(
        subprocess, "Popen", Mock(return_value=Mock(poll=Mock(side_effect=[None, None, 0, 0])))
    )
    return interfaces


def test_classroom_lists_every_network_with_the_likeliest_first(laptop, capsys):
    laptop.update(docker0="172.17.0.1", eth0="169.254.3.3", unplugged="10.0.0.2", wlan0="192.168.0.7")
    assert main(["--classroom", "--no-browser", "--copies=1"]) == 0
    urls = ["http://192.168.0.7:8501", "http://169.254.3.3:8501", "http://172.17.0.1:8501"]
    (command,), options = subprocess.Popen.call_args
    assert "--server.address=0.0.0.0" in command
    assert options["env"][CLASSROOM].split() == urls
    printed = capsys.readouterr().out
    assert f"{qr_text(urls[0])}\n\nThe class opens {urls[0]}\n" in printed
    assert f"{urls[2]}  (docker0)" in printed
    assert "10.0.0.2" not in printed


@pytest.mark.parametrize(
    ("words", "said"),
    [("--classroom", "on no network"), ("--sub-path=a b", "letters, digits"), ("--copies=0", "from 1 to")],
)
def test_what_cannot_be_served_is_refused(laptop, capsys, words, said):
    assert main([words]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_relay_deals_visitors_out_keeps_each_with_a_copy_and_loses_no_byte():
    upload = bytes(range(256)) * 8000

    async def copy(name, reader, writer):
        writer.write(name + await reader.readexactly(len(upload)))
        writer.close()

    async def answered_by(door, seat):
        reader, writer = await asyncio.open_connection(*door, local_addr=(f"127.0.0.{seat}", 0))
        writer.write(upload)
        answer = await reader.read()  # to the end, so the copy's closing must come through too
        writer.close()
        assert answer[1:] == upload
        return answer[:1]

    async def run():
        copies = [await asyncio.start_server(partial(copy, name), LOOPBACK, 0) for name in (b"a", b"b")]
        door = socket.create_server((LOOPBACK, 0))
        task = asyncio.create_task(relay(door, [one.sockets[0].getsockname()[1] for one in copies]))
        names = await asyncio.gather(*(answered_by(door.getsockname(), seat) for seat in (2, 3, 4, 5, 2, 3)))
        task.cancel()
        for one in copies:
            one.close()
        return b"".join(names)

    assert awaited(run()) == b"ababab"


def test_the_terminal_code_is_dark_on_light_in_any_theme():
    lines = [
        line.removeprefix("\x1b[97;40m").removesuffix("\x1b[0m") for line in qr_text("http://a").split("\n")
    ]
    dark = [[sign not in inked for sign in line] for line in lines for inked in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr("http://a").matrix_iter(border=2)]
    assert dark[: len(expected)] == expected


@pytest.mark.parametrize(
    ("origin", "passes"), [("http://10.0.0.7:8501", True), ("http://other.example", False)]
)
def test_a_websocket_from_another_site_never_reaches_streamlit(origin, passes):
    seen = []

    async def note(message, *_channels):
        seen.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"origin", origin.encode()), (b"host", b"10.0.0.7:8501")]}
    awaited(OwnPagesOnly(note)(scope, None, note))
    assert seen == ["websocket" if passes else "websocket.close"]
