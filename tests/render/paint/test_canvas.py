import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim.render.paint import lettering
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas


def canvas_of(width, height, text_size=1.0):
    return Canvas.of_window(pygame.Surface((width, height), depth=8), text_size)


@given(st.integers(100, 4000), st.integers(100, 2200), st.sampled_from([1, 1.15, 1.3, 1.5]))
def test_a_stage_fills_its_window_and_is_never_too_small_for_a_layout(width, height, text_size):
    canvas = canvas_of(width, height, text_size)
    assert canvas.pixel(canvas.box.at(1, 1)) == (width, height)
    short, long = sorted((canvas.box.width, canvas.box.height))
    assert short > 449.9 and long > 799.9


@pytest.mark.parametrize("size", [(640, 360), (960, 540), (1280, 720), (3840, 2160), (540, 960)])
def test_larger_text_is_larger_in_any_window(size):
    assert canvas_of(*size, 1.15).scale == pytest.approx(1.15 * canvas_of(*size).scale)


def test_cuts_and_grids_share_a_box_out_with_their_gaps():
    box = Box(10, 20, 100, 60)
    assert box.cut_top(10, 5) == (Box(10, 20, 100, 10), Box(10, 35, 100, 45))
    assert box.cut_right(30, 5) == (Box(80, 20, 30, 60), Box(10, 20, 65, 60))
    assert box.grid(2, 2, 10)[1:3] == [Box(65, 20, 45, 25), Box(10, 55, 45, 25)]


@pytest.mark.parametrize("name", ["李小龙", "שרה", "민수", "😀"])
def test_a_name_in_another_script_leaves_the_words_round_it_in_the_bundled_font(name):
    def width(text):
        return lettering.width_of(text, 30, True)

    assert width(f"{name} rolls") == pytest.approx(width(name) + width(" rolls"), abs=1)
    assert lettering.rendered(f"{name} rolls", 30, (255, 255, 255), True).get_width() == width(f"{name} rolls")
