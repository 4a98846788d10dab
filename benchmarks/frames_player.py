"""Plays the scenes that frames.py names on its input, with the `Bench` of any checkout, and prints their times."""

import importlib.util
import json
import sys
import tempfile
import time
from itertools import islice
from types import SimpleNamespace

import pygame

from archsim import Game

THINKING_FRAMES, LOWERING_FRAMES, EXPERTS_FRAMES, OPENING_MOVES = 45, 45, 600, 8


def opening(bench, game):
    """By keys, which every checkout takes alike. Each move is thought over, and each piece lowered a little."""
    play = bench.open(game, game.players)
    game, live = play.game, getattr(play, "table", play).live

    def keep_down(key, frames):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, mod=0))
        yield from islice(bench.frames(lambda: True), frames)
        pygame.event.post(pygame.event.Event(pygame.KEYUP, key=key, mod=0))

    for _ in range(OPENING_MOVES):
        if game.state.need == "place":
            yield from keep_down(pygame.K_RETURN, 1)
            yield from keep_down(pygame.K_DOWN, LOWERING_FRAMES)
        yield from keep_down(pygame.K_RETURN, 1)
        yield from bench.frames(lambda: live.busy)
        yield from islice(bench.frames(lambda: True), THINKING_FRAMES)


def main(path, toy):
    spec = importlib.util.spec_from_file_location("frames", path)
    frames = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(frames)
    frames.time = SimpleNamespace(perf_counter=time.thread_time, sleep=time.sleep)
    nearly_full, full = frames.last_piece(toy)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        bench = frames.Bench(folder, full.toy)
        scenes = {
            "opening": lambda turn: opening(bench, Game(full.toy, frames.PEOPLE, turn)),
            "by_hand": lambda turn: bench.by_hand(nearly_full, turn),
            "bumped": lambda turn: [spent for way in (1, -1) for spent in bench.bumped(full, way)],
            "experts": lambda turn: islice(bench.experts(full), EXPERTS_FRAMES),
        }
        for line in sys.stdin:
            scene, turn = line.split()
            print(json.dumps(list(scenes[scene](int(turn)))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
