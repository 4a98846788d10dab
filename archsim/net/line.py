"""One page's WebSocket. The server's thread moves its messages, and the game's thread reads and writes them."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from archsim.net.protocol import MESSAGES_A_SECOND, MESSAGES_AT_ONCE, Farewell, farewell

MOST_UNSENT = 200  # messages; a page that lets so many pile up is cut off
# Closing on a page that is still sending would reset the connection, and lose the reason on its way.
PARTING_S, CLOSING_S = 0.2, 1.0


class Line:
    """`inbox` and `is_open` may be read from any thread. All else runs in the server's."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket, self._transport = socket, transport
        self.inbox: deque[str | bytes] = deque()
        self.is_open = True
        self.has_spoken = False
        self.ended = asyncio.Event()  # set by whoever runs it
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()  # None closes it
        self._allowance, self._allowed_at = float(MESSAGES_AT_ONCE), time.monotonic()

    async def run(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            async for message in self._socket:
                if not self._within_rate():
                    self.inbox.clear()
                    self.hang_up("too_fast")
                elif message.type == WSMsgType.PING:
                    await self._socket.pong(message.data)
                elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY) and self.is_open:
                    self.has_spoken = True
                    self.inbox.append(message.data)
        except ConnectionError:
            pass
        finally:
            self.is_open = False
            writer.cancel()
            asyncio.get_running_loop().call_later(CLOSING_S, self._transport.abort)  # if what is unsent holds it open

    def send(self, text: str) -> None:
        if self._unsent.qsize() >= MOST_UNSENT:
            self.hang_up(None)
        elif self.is_open:
            self._unsent.put_nowait(text)

    def hang_up(self, reason: Farewell | None) -> None:
        """Without a reason, the page simply connects again."""
        if self.is_open:
            self.is_open = False
            if reason:
                self._unsent.put_nowait(farewell(reason))
            self._unsent.put_nowait(None)
            asyncio.get_running_loop().call_later(CLOSING_S, self._transport.abort)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned, self._allowed_at = (now - self._allowed_at) * MESSAGES_A_SECOND, now
        self._allowance = min(self._allowance + earned, MESSAGES_AT_ONCE) - 1
        return self._allowance >= 0 and len(self.inbox) < MESSAGES_AT_ONCE

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (text := await self._unsent.get()) is not None:
                await self._socket.send_str(text)
            await asyncio.sleep(PARTING_S)
            await self._socket.close()
