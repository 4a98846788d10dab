from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest

from archsim.game.bots.ladder import LADDER
from archsim.render.art.faces import draw_face, face_sprite, initial
from archsim.render.paint.canvas import Canvas
from archsim.table.moment import Mood

PLAYERS = [*(rung.player for rung in LADDER), "bot:mine.py", "Ann"]


def drawn(player, seat=0, **how):
    canvas = Canvas(pygame.Surface((60, 60)), 1)
    draw_face(canvas, 30 + 30j, 18, player, seat, **how)
    return canvas.image().tobytes()


def test_each_character_has_a_silhouette_of_its_own():
    shapes = [pygame.surfarray.array_alpha(face_sprite(player, 0, 18)) > 128 for player in PLAYERS]
    assert min(np.sum(one ^ other) / np.sum(one | other) for one, other in combinations(shapes, 2)) > 0.1


@pytest.mark.parametrize("player", PLAYERS)
def test_a_small_face_shows_its_mood_its_seat_and_where_it_looks(player):
    assert len({drawn(player, mood=mood) for mood in get_args(Mood)}) == len(get_args(Mood))
    assert len({drawn(player, look=look) for look in (0, 1, -1, 300j)}) == 4
    assert drawn(player, 0) != drawn(player, 1)


def test_eyes_blink_briefly():
    shut = [drawn("Ann", clock_s=frame / 30) != drawn("Ann") for frame in range(300)]
    assert 0 < np.mean(shut) < 0.06


def test_an_initial_is_one_letter_in_any_script():
    names = ["ann", "e\u0301lodie", "ßo", "дима", "李明", "सीता", "(bo)", "?"]
    assert [initial(name) for name in names] == ["A", "É", "S", "Д", "李", "सी", "B", "?"]
    assert [initial(name) for name in ("Player 1", "Player 8", "Player One")] == ["1", "8", "P"]
    assert drawn("Ann") != drawn("Ben")
