"""Starting a server, and waiting for a page."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from core.cli.serve import APP, LOOPBACK, address, command, is_up

ROOT = Path(__file__).parents[2]
# The headless shell is Chromium without its windows and menus, and takes far less processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")

# Streamlit's page looks idle from asking for a run until a busy server begins it, so this script listens in.
# The numbers are those of fields in Streamlit's BackMsg.proto and ForwardMsg.proto.
FOLLOW_RUNS = """{
  const [HASH, METADATA, NEW_SESSION, SCRIPT_FINISHED, RERUN_SCRIPT, FOR_A_RERUN] = [1, 2, 4, 6, 11, 2];
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener('close', () => { window.run = null; });
      this.addEventListener('message', ({data}) => {
        let bytes = new Uint8Array(data);
        while ([HASH, METADATA].includes(bytes[0] >> 3)) bytes = bytes.subarray(2 + bytes[1]);
        const field = bytes[0] >> 3;
        if (field === NEW_SESSION) window.run = 'begun';
        if (field === SCRIPT_FINISHED && bytes[1] !== FOR_A_RERUN && run === 'begun') window.run = null;
      });
    }
    send(bytes) {
      super.send(bytes);
      if (bytes[0] >> 3 !== RERUN_SCRIPT) return;
      const asked = window.run = {};
      // The server gives no answer for a fragment that has just left the page.
      setTimeout(() => { if (window.run === asked) window.run = null; }, 10_000);
    }
  };
  window.run = null;
  // The player's frames are on their way until their body has been read.
  const { fetch } = window;
  window.fetching = 0;
  window.fetch = async (...given) => {
    if (!String(given[0]).startsWith('frames/')) return fetch(...given);
    window.fetching++;
    try {
      const response = await fetch(...given);
      await response.clone().blob();
      return response;
    } finally {
      window.fetching--;
    }
  };
}"""
# Quiet for a few frames in a row, since an action takes a moment to ask for a run, and a run may lead on.
_IDLE = """() => {
  const busy = window.run || window.fetching
    || !document.querySelector('.stApp[data-test-script-state="notRunning"] .st-key-top-bar')
    || document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
  window.quietFrames = busy ? 0 : window.quietFrames + 1;
  return window.quietFrames > 8;
}"""


def idle(page):
    """Wait until the server has answered the last action and the page is drawn."""
    page.evaluate("window.quietFrames = 0")
    page.wait_for_function(_IDLE)


def browser_program():
    return os.environ.get("TREETRACE_BROWSER") or next(filter(None, map(shutil.which, PROGRAMS)), None)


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


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    idle(page)


def write(field, text):
    field.fill(text)
    field.press("Enter")
    idle(field.page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    press(page, option, "option")
