import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import load_toy
from archsim.render.art.dice import NUMBER_DIE, die_sprite, draw_dice
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.toy.spec.colours import COMPARTMENT_COLOURS

TOY, BOX = load_toy(), Box(60, 110, 130, 75)


def drawn(dice, tumble_s=0.0, removal=False, toy=TOY):
    canvas = Canvas(pygame.Surface((250, 220)), 1)
    draw_dice(canvas, toy, BOX, dice, removal, tumble_s)
    return np.asarray(canvas.image()).astype(int)


@pytest.mark.parametrize("number", range(1, 7))
def test_the_only_dark_pips_are_those_rolled(number):
    sprite = die_sprite(TOY, NUMBER_DIE, number, 26)
    dark = pygame.mask.from_threshold(sprite, theme.DARK, (60, 60, 60, 255))
    patches = dark.connected_components(20)
    assert len(patches) == number + 1  # and the shadow


@pytest.mark.parametrize("colour", COMPARTMENT_COLOURS)
def test_the_colour_rolled_is_the_one_seen(colour):
    pixels = drawn(Dice(None, colour), removal=True)
    areas = {name: (abs(pixels - paint).max(axis=2) < 24).sum() for name, paint in theme.PAINTS.items()}
    assert max(areas, key=areas.get) == colour


@settings(max_examples=25, deadline=None)
@given(st.lists(st.integers(1, 20), min_size=1, max_size=8), st.permutations(TOY.dice.colours), st.floats(0.16, 0.8))
def test_any_dice_keep_their_secret_until_the_last_turn_and_rest_in_their_box(numbers, colours, tumble_s):
    toy = load_toy(changes={"dice.numbers": numbers, "dice.colours": colours})
    dice = Dice(numbers[-1], colours[-1])
    assert (drawn(dice, tumble_s, toy=toy) == drawn(None, tumble_s, toy=toy)).all()
    rows, columns = np.nonzero(drawn(dice, toy=toy).max(axis=2) > 40)
    assert BOX.holds(complex(columns.min(), rows.min())) and BOX.holds(complex(columns.max(), rows.max()))
