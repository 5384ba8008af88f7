"""A visitor with no browser: Streamlit's protocol over a websocket, and uploads over HTTP, on loopback."""

import asyncio
import gzip
import json
import re
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from ipaddress import IPv4Address
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from core.cli.serve import LOOPBACK

FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
LOOK_AHEAD, SPARING_LOOK_AHEAD = 12, 2  # as in player_frames.js
BOUNDARY = "treetrace-upload"


class Failure(Exception):
    """The server did not do what a student would expect."""


class Visitor:
    def __init__(self, port: int, link: str = "/", seat: int = 0) -> None:
        """Each seat has a loopback address of its own, as each student has an address on the network."""
        self.port, self.source = port, (str(IPv4Address(LOOPBACK) + seat), 0)
        self.first_page, _mark, self.query = link[1:].partition("?")
        self.page = self.session = self.token = ""
        self.pages: dict[str, str] = {}  # address -> Streamlit's hash
        self.menus: dict[str, str] = {}  # key -> Streamlit's id
        self.drawn: dict[
            tuple[int, ...], tuple[Any, str]
        ] = {}  # place -> an element, and its fragment if any
        self.cached: dict[str, Any] = {}  # large elements, which a browser is sent only once
        self.lesson: dict[str, Any] = {}  # what the player has been told, with its latest batch
        self.received = 0  # bytes

    @property
    def elements(self) -> list[Any]:
        return [element for element, _fragment in self.drawn.values()]

    async def load_files(self) -> None:
        """The page and the scripts that it names, as on a first visit."""
        await asyncio.to_thread(self._load_files)

    async def join(self) -> None:
        self.socket = await connect(
            f"ws://{LOOPBACK}:{self.port}/_stcore/stream",
            subprotocols=["streamlit"],
            max_size=None,
            proxy=None,
            local_addr=self.source,
            ping_interval=None,
            open_timeout=None,
        )
        await self._run()

    async def leave(self) -> None:
        if hasattr(self, "socket"):
            await self.socket.close()

    async def go(self, page: str) -> None:
        self.page, self.first_page, self.query = self.pages[page], "", ""
        await self._run()

    def widgets(self, kind: str, key: str) -> list[Any]:
        """Those whose key starts so."""
        found = (getattr(element, kind) for element in self.elements if element.WhichOneof("type") == kind)
        return [widget for widget in found if widget.id.split("-", 2)[-1].startswith(key)]

    def widget(self, kind: str, key: str) -> Any:
        if not (found := self.widgets(kind, key)):
            raise Failure(f"no {kind} {key}")
        return found[0]

    def expect(self, words: str) -> None:
        if not any(words in element.html.body for element in self.elements):
            raise Failure(f"the page does not say {words}")

    async def choose(self, key: str, option: str) -> None:
        await self._run(WidgetState(id=self.widget("selectbox", key).id, string_value=option))
        if self.widget("selectbox", key).raw_value != option:
            raise Failure(f"{key} did not take the choice")

    async def set_number(self, key: str, number: int) -> None:
        await self._run(WidgetState(id=self.widget("number_input", key).id, double_value=number))

    async def press(self, label: str, typed: dict[str, str] | None = None) -> None:
        """`typed` is what stands in the fields of the button's form, by their ids."""
        buttons = [button for button in self.widgets("button", "") if button.label.startswith(label)]
        if not buttons:
            raise Failure(f"no button {label}")
        fields = [WidgetState(id=field, string_value=text) for field, text in (typed or {}).items()]
        fragment = next(part for one, part in self.drawn.values() if one.button.id == buttons[0].id)
        await self._run(*fields, WidgetState(id=buttons[0].id, trigger_value=True), fragment=fragment)

    async def upload(self, name: str, content: bytes) -> None:
        state, ask = WidgetState(id=self.widget("file_uploader", "upload").id), BackMsg()
        ask.file_urls_request.request_id, ask.file_urls_request.session_id = name, self.session
        ask.file_urls_request.file_names.append(name)
        await self.socket.send(ask.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self._run(state)

    async def open_menu(self, key: str) -> None:
        await self._run(WidgetState(id=self.menus[key], bool_value=True))

    async def download(self, key: str) -> None:
        button, ask = self.widget("download_button", key), BackMsg()
        ask.backend_operation_request.session_id = self.session
        ask.backend_operation_request.deferred_file.file_id = button.deferred_file_id
        await self.socket.send(ask.SerializeToString())
        while not (answer := await self._receive()).HasField("backend_operation_response"):
            pass
        if not (url := answer.backend_operation_response.deferred_file.url):
            raise Failure("the file was not made")
        await asyncio.to_thread(self._get, url)

    def missing_frame(self, steps: int) -> int | None:
        """The next that the player would ask for, on the way through so many steps. It looks ahead."""
        if not self.lesson:
            return None
        wanted = max(map(int, self.lesson["batch"]["frames"])) + 1
        ahead = SPARING_LOOK_AHEAD if self.lesson["sparing"] else LOOK_AHEAD
        return wanted if wanted <= steps + ahead and wanted < self.lesson["steps"] else None

    async def fetch_frame(self, step: int) -> None:
        """Ahead of a student who is still reading."""
        answer = await asyncio.to_thread(self._get, f"/{self.lesson['address']}{step}?early")
        self.lesson |= json.loads(gzip.decompress(answer))
        if str(step) not in self.lesson["batch"]["frames"]:
            raise Failure("the frame did not come")

    async def _run(self, *changes: WidgetState, fragment: str = "") -> None:
        ask = BackMsg()
        ask.rerun_script.fragment_id, ask.rerun_script.page_name = fragment, self.first_page
        ask.rerun_script.page_script_hash, ask.rerun_script.query_string = self.page, self.query
        ask.rerun_script.widget_states.widgets.extend(changes)
        ask.rerun_script.cached_message_hashes.extend(self.cached)
        ask.rerun_script.context_info.locale = "en-US"
        await self.socket.send(ask.SerializeToString())
        used: dict[str, Any] = {}
        while not self._take(await self._receive(), used, fragment):
            pass
        self.cached = dict(list((self.cached | used).items())[-8:]) | used
        if any(e.HasField("exception") or 'class="tt-apology"' in e.html.body for e in self.elements):
            raise Failure("the page apologised")
        self.lesson = {}
        for player in self.widgets("bidi_component", "replay"):
            self.lesson = json.loads(player.json)
            self.lesson["batch"] = self.lesson["batches"][0]

    def _take(self, message: ForwardMsg, used: dict[str, Any], fragment: str) -> bool:
        """Whether the run has ended."""
        match message.WhichOneof("type"):
            case "new_session":
                self.session = message.new_session.initialize.session_id or self.session
                self.drawn = {at: one for at, one in self.drawn.items() if fragment not in ("", one[1])}
            case "navigation":
                self.pages = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
                self.page = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "ref_hash":
                used[message.ref_hash] = self.cached[message.ref_hash]
                self.drawn[tuple(message.metadata.delta_path)] = used[message.ref_hash]
            case "delta" if message.delta.HasField("new_element"):
                drawn = message.delta.new_element, message.delta.fragment_id
                self.drawn[tuple(message.metadata.delta_path)] = drawn
                if message.metadata.cacheable:
                    used[message.hash] = drawn
            case "delta" if menu := message.delta.add_block.popover.id:
                self.menus[menu.split("-", 2)[-1]] = menu
            case "script_finished":
                return message.script_finished in FINISHED
        return False

    async def _receive(self) -> ForwardMsg:
        content = await self.socket.recv(decode=False)
        self.received += len(content)
        return ForwardMsg.FromString(content)

    def _connection(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection(LOOPBACK, self.port, timeout=120, source_address=self.source))

    def _get(self, path: str) -> bytes:
        with self._connection() as connection:
            return _ask(connection, "GET", path, headers={"Accept-Encoding": "gzip"})[0]

    def _load_files(self) -> None:
        with self._connection() as connection:
            page, _cookie = _ask(connection, "GET", "/")
            for path in re.findall(r'(?:src|href)="\.(/static/[^"]+)"', page.decode()):
                _ask(connection, "GET", path, headers={"Accept-Encoding": "gzip"})
            self.token = _ask(connection, "GET", "/_stcore/health")[1]["_streamlit_xsrf"].value

    def _put(self, path: str, name: str, content: bytes) -> None:
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
            "Cookie": f"_streamlit_xsrf={self.token}",
            "X-Xsrftoken": self.token,
        }
        with self._connection() as connection:
            body = head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()
            _ask(connection, "PUT", path, body=body, headers=headers)


def _ask(connection: HTTPConnection, method: str, path: str, **parts: Any) -> tuple[bytes, SimpleCookie]:
    connection.request(method, path, **parts)
    response = connection.getresponse()
    if response.status >= 300:
        raise Failure(f"HTTP {response.status}")
    return response.read(), SimpleCookie(response.getheader("Set-Cookie", ""))
