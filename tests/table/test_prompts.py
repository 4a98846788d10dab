import re
from dataclasses import replace

import pytest

from archsim import Collapse, Game, JointFailure, load_toy
from archsim.game.story import EarlierSlip, FallStory
from archsim.table import prompts
from archsim.table.toys import BLURBS

FOOT_SLIDES = Collapse("slide", 13, -9.6, (JointFailure(13, "slide"),))
PLACED = FallStory("placed", 0, None, 49, 4, None, False, FOOT_SLIDES)


def test_a_real_fall_is_told_by_player_piece_and_cup_with_no_figures(record):
    last, said = record.steps[-1], prompts.explanation(record)
    name = prompts.shown_names(record.players)[last.seat]
    assert said.startswith(name) and record.toy.all_pieces[last.action.piece].shape in said
    assert said.count(".") == 2 and not re.search(r"\d|joint|compartment", said.removeprefix(name))


def test_a_game_without_a_fall_says_how_it_stands():
    assert prompts.explanation(Game(seed=0).record()) == "It can be resumed."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Ann put a hook in the left purple cup. The lower right yellow cup slid out."),
        ({"seat": 1, "for_seat": 0, "cup": 6}, "Ben put a hook in the keystone, at Ann's risk."),
        ({"move": "pressed"}, "Ann pressed a hook on the left purple"),
        ({"move": "bumped", "piece": None, "cup": None}, "Ann bumped the table. The lower right yellow cup slid out."),
        ({"rocked": True}, "The base rocked to the right, and the lower right yellow cup slid out."),
        ({"slip": EarlierSlip(13, 0.24)}, "The lower right yellow cup, already loose, slid out."),
        ({"slip": EarlierSlip(2, 0.4)}, ". The lower right yellow cup slid out."),
        (
            {"collapse": Collapse("hinge", 0, 1, (JointFailure(0, "hinge"),))},
            "The lower left red cup tipped off its foot.",
        ),
        (
            {"collapse": Collapse("tip", 7, 15.8, (JointFailure(7, "hinge"),))},
            "The base hit the table, and the arch folded at the keystone.",
        ),
    ],
)
def test_each_part_of_a_story_is_put_in_words(monkeypatch, changes, words):
    monkeypatch.setattr(prompts, "story_of", lambda _: replace(PLACED, **changes))
    assert words in prompts.explanation(Game(players="Ann,Ben", seed=0).record())


@pytest.mark.parametrize("name", BLURBS)
def test_no_two_cups_are_called_the_same(name):
    toy = load_toy(name)
    assert len({prompts._cup(toy, cup) for cup in range(toy.arch.blocks)}) == toy.arch.blocks
