"""Keeping plain HTTP connections few and short, whatever their other ends do."""

import asyncio
import sys
import time
from contextlib import suppress

from aiohttp import web

OPEN_FILES = 4096  # well above all the connections that are allowed, so that the game can always be saved


class ConnectionQueue:
    """Past its limits the oldest is cut off, so connections that only sit there cannot keep a newcomer out."""

    def __init__(self, most: int, longest_s: float) -> None:
        self._most, self._longest_s = most, longest_s
        self._since: dict[web.RequestHandler, float] = {}  # the oldest first
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}  # A handler forgets its own on closing.

    def add(self, handler: web.RequestHandler) -> None:
        self.discard(handler)
        self._since[handler] = time.monotonic()
        if handler.transport:
            self._transports[handler] = handler.transport

    def discard(self, handler: web.RequestHandler) -> None:
        self._since.pop(handler, None)
        self._transports.pop(handler, None)

    def trim(self) -> None:
        now, kept = time.monotonic(), 0
        for handler, since in reversed(list(self._since.items())):
            transport = self._transports.get(handler, handler.transport)
            if transport and not (transport.is_closing() and not transport.get_write_buffer_size()):
                kept += 1
                if kept > self._most or now - since > self._longest_s:
                    self.discard(handler)
                    transport.abort()
            elif now - since > 1:  # One that has only just come has no transport yet.
                self.discard(handler)


def allow_enough_open_files() -> None:
    """macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, OPEN_FILES) if hard >= 0 else OPEN_FILES, hard))
