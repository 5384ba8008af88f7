"""Starting a server, and waiting for a page."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from core.cli.serve import APP, LOOPBACK, address, command, is_up

ROOT = Path(__file__).parents[2]

# Quiet for a few frames in a row, since a click takes a moment to start a run and a run may start another.
_IDLE = """() => {
  const busy = !document.querySelector('.stApp[data-test-script-state="notRunning"] .st-key-top-bar')
    || document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
  window.quietFrames = busy ? 0 : window.quietFrames + 1;
  return window.quietFrames > 8;
}"""


def idle(page):
    """Wait until the server has answered the last action and the page is drawn."""
    page.evaluate("window.quietFrames = 0")
    page.wait_for_function(_IDLE)


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(arguments, port, path="", **options):
    """A command that serves on the port. Yields its process once it answers."""
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, **options)
    try:
        deadline = time.monotonic() + 120
        while not is_up(port, path):
            assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def serving(script=APP):
    """The app, or another script that imports its parts, on a free loopback port. Yields the address."""
    port = free_port()
    with running(command(port, script), port, cwd=ROOT, env={**os.environ, "PYTHONPATH": str(ROOT)}):
        yield address(port)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    idle(page)
