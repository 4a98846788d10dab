"""What a full table costs: the bytes that a guest needs, and whether the host keeps real time on one core.

python benchmarks/hosting.py --seconds 60

A real `archsim host` is held to one core, which needs Linux. Its 8 players and 24 watchers run on the others.
"""

import argparse
import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections import Counter

import aiohttp
import numpy as np
import psutil

from archsim.net.addresses import origin_of
from archsim.net.page import page_version

PLAYERS, WATCHERS, REST_S = 8, 24, 10
FRAME_S, EASING_CM_S, LONGEST_HOLD_S = 1 / 60, 3.0, 3.0
HEADER_BYTES = 6  # of a WebSocket's frame, at most


class Page:
    """Counts what it gets and sends, and plays its seat without a pause."""

    def __init__(self, socket):
        self.socket, self.view, self.changed = socket, {}, asyncio.Event()
        self.got, self.sent, self.frames = Counter(), Counter(), []  # the first two in bytes, by the second
        self.interruptions = self.holds = self.most_pieces = 0

    async def send(self, kind, **fields):
        text = json.dumps({"type": kind, **fields}, separators=(",", ":"))
        self.sent[int(time.monotonic())] += len(text) + HEADER_BYTES
        await self.socket.send_str(text)

    async def listen(self):
        async for message in self.socket:
            self.got[int(time.monotonic())] += len(message.data.encode()) + HEADER_BYTES
            said = message.json()
            if said["type"] == "beat":
                await self.send("beat")
            elif said["type"] == "view":
                self.view |= said["view"]
                self.frames.append((time.monotonic(), said["t"] / 1000))
                self.most_pieces = max(self.most_pieces, self.view.get("turn", {}).get("placed", 0))
                self.changed.set()

    async def play(self):
        while True:
            task, move = self.view["task"], self.view["move"]
            self.changed.clear()
            if task in ("take", "lift", "hold"):
                await self.hold()
            elif task == "cup":
                await self.send("choose", cup=secrets.choice(move["cups"]))
            elif task == "colour":
                await self.send("name_colour", colour=move["colour"])
            elif task != "wait" or "go_on" in self.view["may"]:
                await self.send({"roll": "roll", "aim": "place", "wait": "go_on"}[task])
            await self.changed.wait()

    async def hold(self):
        """Down until the ring says to stop."""
        grip, began = self.view["grip"], time.monotonic()
        await self.send("take", grip=grip)
        self.holds, last = self.holds + 1, began
        while self.view["grip"] == grip:
            await asyncio.sleep(FRAME_S)
            seconds, last = min(time.monotonic() - last, 0.25), time.monotonic()
            await self.send("hand", grip=grip, ms=round(1000 * seconds, 1), up=round(-EASING_CM_S * seconds, 4))
            hand = self.view["sceneHand"]
            if self.view["turn"]["removal"] or (hand and hand[6] > 0.3) or last - began > LONGEST_HOLD_S:
                await self.send("put_back" if self.view["turn"]["removal"] else "let_go", grip=grip)
        self.interruptions += self.view["task"] == "hold"


async def measure(url, host, seconds):
    async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as group:
        pages = [
            Page(await session.ws_connect(url + "socket", origin=origin_of(url))) for _ in range(PLAYERS + WATCHERS)
        ]
        tasks = [group.create_task(page.listen()) for page in pages]
        for number, page in enumerate(pages):
            await page.send("hello", version=page_version(), secret=secrets.token_hex(16), tab=secrets.token_hex(16))
            if number < PLAYERS:
                await page.send("sit", name=f"Player {number + 1}")
        await asyncio.sleep(3)
        rest = await timed(host, REST_S)
        tasks += [group.create_task(page.play()) for page in pages[:PLAYERS]]
        play = await timed(host, seconds)
        for task in tasks:
            task.cancel()
    return pages, rest, play


async def timed(host, seconds):
    """The whole seconds that passed, and the share of a core that the host used in them."""
    began, used = time.monotonic(), sum(host.cpu_times()[:2])
    await asyncio.sleep(seconds)
    return range(int(began) + 1, int(time.monotonic())), (sum(host.cpu_times()[:2]) - used) / (time.monotonic() - began)


def report(pages, rest, play):
    print("| Table | To a page, mean | Its busiest second | From one, busiest | Host's core |\n|---|---|---|---|---|")
    for name, (seconds, core) in (("At rest", rest), ("In play", play)):
        got, sent = (np.array([[getattr(page, way)[s] for s in seconds] for page in pages]) for way in ("got", "sent"))
        print(f"| {name} | {got.mean():,.0f} B/s | {got.max():,} B | {sent.max():,} B | {core:.0%} |")
    arrived, host_s = np.array([frame for frame in pages[-1].frames if frame[0] > play[0].start]).T
    print(f"\nThe host's time ran at {np.ptp(host_s) / np.ptp(arrived):.4f} of real time.")
    holds, interrupted = sum(page.holds for page in pages), sum(page.interruptions for page in pages)
    print(f"{interrupted} of {holds} holds were interrupted. Up to {pages[0].most_pieces} pieces were on the arch.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    options, for_host = parser.parse_known_args()  # such as --toy
    host_core, *others = sorted(os.sched_getaffinity(0))
    command = [sys.executable, "-m", "archsim", "host", "--players", ",".join(["guest"] * PLAYERS), *for_host]
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        os.sched_setaffinity(0, {host_core})
        process = subprocess.Popen(
            [*command, "--listen", "127.0.0.1", "--port", "0", "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        os.sched_setaffinity(0, others or {host_core})
        try:
            url = json.loads(process.stdout.readline())["url"]
            report(*asyncio.run(measure(url, psutil.Process(process.pid), options.seconds)))
        finally:
            process.terminate()
            process.wait()


if __name__ == "__main__":
    main()
