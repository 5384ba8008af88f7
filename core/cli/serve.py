"""Starting the app, and opening it in the browser."""

import argparse
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from ..text import InputError, _
from .console import write
from .network import CLASSROOM, own_addresses
from .relay import LOOPBACK as LOOPBACK
from .relay import run_relay

APP = Path(__file__).parents[2] / "app.py"  # Streamlit reads the .streamlit/config.toml beside it
EVERY_NETWORK = "0.0.0.0"
USUAL_PORTS = range(8501, 8601)
CLASSROOM_COPIES, MOST_COPIES = 2, 16
OPEN_FILES = 10_240  # macOS allows a program 256 unless it asks, which is fewer than a class has connections


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument(
        "--classroom", action="store_true", help="serve the local network, and show the address"
    )
    parser.add_argument(
        "--copies", type=int, metavar="N", help="processes, each using a core (default: 1; 2 for a classroom)"
    )
    parser.add_argument("--sub-path", default="", metavar="NAME", help="serve under /NAME/, as behind nginx")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")


def run(arguments: argparse.Namespace) -> int:
    usual = CLASSROOM_COPIES if arguments.classroom else 1
    return serve(
        arguments.port,
        classroom=arguments.classroom,
        copies=usual if arguments.copies is None else arguments.copies,
        sub_path=arguments.sub_path,
        browser=not arguments.no_browser,
        lang=arguments.lang,
    )


def serve(
    port: int | None,
    *,
    classroom: bool = False,
    copies: int = 1,
    sub_path: str = "",
    browser: bool = True,
    lang: str = "en",
) -> int:
    """Run the app until it is stopped, on the first free port if none is given. Returns the exit code."""
    if not 1 <= copies <= MOST_COPIES:
        raise InputError(_("Give a number of copies from 1 to {n}.", n=MOST_COPIES))
    path, host = _checked_path(sub_path), EVERY_NETWORK if classroom else LOOPBACK
    networks = own_addresses() if classroom else []
    if classroom and not networks:
        raise InputError(
            _("This computer is on no network. Join the class’s Wi-Fi or start a hotspot, then try again.")
        )
    port = _usable(port, host)
    urls = {address(port, path, own): interface for own, interface in networks}
    _allow_many_connections()
    ports = [port] if copies == 1 else _spare_ports(copies)
    options = [
        f"--server.address={host if copies == 1 else LOOPBACK}",
        f"--server.baseUrlPath={path}",
        "--logger.hideWelcomeMessage=true",
    ]
    # Each run is a new thread, and on Linux threads spread over memory pools that seldom shrink.
    environment = {"MALLOC_ARENA_MAX": "2", **os.environ, CLASSROOM: " ".join(urls)}
    servers = [subprocess.Popen([*command(one), *options], env=environment) for one in ports]
    signal.signal(signal.SIGTERM, lambda *_signal: servers[0].terminate())

    def running() -> bool:
        return all(server.poll() is None for server in servers)

    try:
        while running() and not all(is_up(one, path) for one in ports):
            time.sleep(0.02)
        if running():
            if copies > 1:
                _in_background(run_relay, socket.create_server((host, port)), ports)
            write(welcome(address(port, path), urls, lang).encode("utf-8"), None)
            if browser:  # some browsers keep their caller waiting until they are closed
                _in_background(webbrowser.open, address(port, path))
        while running():
            time.sleep(0.1)
        return max(0, *(server.poll() or 0 for server in servers))  # a negative code is a signal to stop
    except KeyboardInterrupt:
        return 0
    finally:
        _stop(servers)


def command(port: int, app: Path = APP) -> list[str]:
    # -P: a student's own random.py in the working folder must not stand in for Python's.
    streamlit = [sys.executable, "-P", "-m", "streamlit", "run", str(app)]
    return [*streamlit, f"--server.port={port}", "--server.headless=true"]


def address(port: int, path: str = "", host: str = LOOPBACK) -> str:
    return f"http://{host}:{port}{path}"


def welcome(here: str, urls: dict[str, str], lang: str) -> str:
    """`urls` are the addresses for the class, each with the name of its network interface."""
    lines = [_("TreeTrace is at {url} on this computer. Ctrl+C stops it.", url=here).to(lang)]
    if urls:
        from ..render.qr import qr_text  # not before the server has been started

        first, *others = urls
        lines += ["", qr_text(first), "", _("The class opens {url}", url=first).to(lang)]
        if others:
            lines.append(
                _(
                    "That is on the network {name}. If the class is on another, use its address:",
                    name=urls[first],
                ).to(lang)
            )
            lines += [f"  {url}  ({urls[url]})" for url in others]
        lines.append(_("Anyone on these networks can open it. If a firewall asks, allow Python.").to(lang))
    return "\n".join(lines) + "\n"


def is_up(port: int, path: str = "") -> bool:
    connection = HTTPConnection(LOOPBACK, port, timeout=5)  # unlike urllib, it never goes through a proxy
    try:
        connection.request("GET", f"{path}/_stcore/health")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _in_background(work: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _stop(servers: list[subprocess.Popen[bytes]]) -> None:
    for server in servers:
        server.terminate()
    with suppress(KeyboardInterrupt):
        for server in servers:
            server.wait()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(OPEN_FILES, most) if most > 0 else OPEN_FILES, most)
            )


def _spare_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _copy in range(count)
        ]


def _checked_path(sub_path: str) -> str:
    """Empty, or with a slash at the start only."""
    names = sub_path.strip("/")
    if names and not re.fullmatch(r"[\w-]+(/[\w-]+)*", names, re.ASCII):
        raise InputError(
            _("A sub-path has letters, digits, - and _, with / between its parts: ml/trees, say.")
        )
    return names and f"/{names}"


def _usable(wish: int | None, host: str) -> int:
    if wish is not None and not 0 < wish < 2**16:
        raise InputError(_("There is no port {port}. Give a number from 1 to 65535.", port=wish))
    ports = USUAL_PORTS if wish is None else [wish]
    for port in ports:
        # Outside Windows, create_server also takes a port that a stopped server has only just left.
        with suppress(OSError), socket.create_server((host, port)):
            return port
    raise InputError(_("Port {port} is in use or not allowed. Choose another with --port.", port=ports[0]))
