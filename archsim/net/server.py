"""The web server, on a thread of its own. It serves files and opens lines, and never touches the game."""

import asyncio
import hashlib
import logging
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

from aiohttp import web

from archsim.net.addresses import Address, origin_of
from archsim.net.connections import ConnectionQueue, allow_enough_open_files
from archsim.net.line import CLOSING_S, Line
from archsim.net.page import Served, page_files
from archsim.net.protocol import MOST_BYTES, MOST_SOCKETS, Farewell

# Connections that have not shown the link; and those that have, whose time starts again with each request.
MOST_STRANGERS, STRANGER_S = 256, 10.0
MOST_FETCHING, FETCHING_S = 256, 30.0
TRIMMING_S = 0.1
# A stranger's broken request is no news, and may quote the link.
_QUIET = logging.Logger("archsim.net", logging.CRITICAL)
_GUARDS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-cache",
    "Server": "archsim",
}
Outgoing = tuple[Line, str]


class Server:
    """Every path begins with the link's secret, after the public URL's own path if a proxy has left that on."""

    def __init__(self, address: Address, secret: str, art: Callable[[str], Served | None]) -> None:
        self._address, self._secret, self._art = address, secret, art
        self._files, self._prefix = page_files(f"{address.base_url}{secret}/"), urlsplit(address.base_url).path
        self._headers = _headers(address.base_url)
        self.arrivals: deque[Line] = deque()  # for the game's thread to take
        self._lines: list[Line] = []
        self._strangers = ConnectionQueue(MOST_STRANGERS, STRANGER_S)
        self._fetching = ConnectionQueue(MOST_FETCHING, FETCHING_S)
        self._painter = ThreadPoolExecutor(1)
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # failed connections, which are no news either
        allow_enough_open_files()
        self._closing = asyncio.Event()
        self._thread = Thread(target=self._loop.run_until_complete, args=(self._serve(),), daemon=True)
        self._thread.start()

    def send(self, messages: Sequence[Outgoing]) -> None:
        def send_all() -> None:
            for line, text in messages:
                line.send(text)

        if messages:
            self._loop.call_soon_threadsafe(send_all)

    def hang_up(self, line: Line, reason: Farewell | None) -> None:
        self._loop.call_soon_threadsafe(line.hang_up, reason)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()
            self._loop.close()
            self._painter.shutdown(cancel_futures=True)

    async def _serve(self) -> None:
        self._handlers = web.Server(self._answer, access_log=None, logger=_QUIET, keepalive_timeout=STRANGER_S)
        listeners = [await self._loop.create_server(self._connect, sock=each) for each in self._address.sockets]
        while not self._closing.is_set():
            self._strangers.trim()
            self._fetching.trim()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), TRIMMING_S)
        for listener in listeners:
            listener.close()
        for line in self._lines:
            line.hang_up("closed")
        await asyncio.gather(*(line.ended.wait() for line in self._lines))
        self._handlers.pre_shutdown()
        await self._handlers.shutdown(0.1)

    def _connect(self) -> web.RequestHandler:
        self._strangers.add(handler := self._handlers())
        return handler

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        secret, slash, name = request.rel_url.raw_path.removeprefix(self._prefix).lstrip("/").partition("/")
        if not secrets.compare_digest(secret.encode(errors="replace"), self._secret.encode()):
            return _refusal(404, "There is no table here. Ask the host for the link.")
        self._strangers.discard(request.protocol)
        self._fetching.add(request.protocol)
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, "Only GET is served.")
        if not slash:
            return web.Response(status=302, headers=self._headers | {"Location": f"./{secret}/"})
        if name == "socket":
            return await self._open_line(request)
        if name.startswith("art/"):
            served = await self._loop.run_in_executor(self._painter, self._art, name.removeprefix("art/"))
        else:
            served = self._files.get(name)
        if not served:
            return _refusal(404, "There is no such file.")
        content, content_type = served
        headers = self._headers | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:24]}"'}
        if request.headers.get("If-None-Match", "").removeprefix("W/") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        charset = "utf-8" if content_type.startswith("text/") else None
        return web.Response(body=content, content_type=content_type, charset=charset, headers=headers)

    async def _open_line(self, request: web.BaseRequest) -> web.StreamResponse:
        own_origins = origin_of(self._address.base_url), f"http://{request.headers.get('Host', '').lower()}"
        if request.headers.get("Origin", "").lower() not in own_origins:
            return _refusal(403, "Only this table's own page may connect. Behind a proxy, set --public-url.")
        socket = web.WebSocketResponse(timeout=CLOSING_S, autoping=False, compress=False, max_msg_size=MOST_BYTES + 1)
        if not socket.can_prepare(request) or not request.transport:
            return _refusal(400, "This address takes a WebSocket. A proxy must pass on the Upgrade header.")
        self._lines = [line for line in self._lines if not line.ended.is_set()]
        if len(lines := [line for line in self._lines if line.is_open]) >= MOST_SOCKETS:
            silent = next((line for line in lines if not line.has_spoken), None)
            if not silent:
                return _refusal(503, f"This table has its limit of {MOST_SOCKETS} pages.")
            silent.hang_up(None)
        self._lines.append(line := Line(socket, request.transport))
        try:
            await socket.prepare(request)
            self._fetching.discard(request.protocol)
            self.arrivals.append(line)
            await line.run()
        finally:
            line.ended.set()
        return socket


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text + "\n", headers=_GUARDS)
    response.force_close()
    return response


def _headers(base_url: str) -> dict[str, str]:
    sockets = origin_of(base_url).replace("http", "ws", 1)  # Safari before 15.4 does not count these as 'self'
    sources = f"default-src 'self'; img-src 'self' blob: data:; connect-src 'self' {sockets}"
    return _GUARDS | {
        "Content-Security-Policy": f"{sources}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    }
