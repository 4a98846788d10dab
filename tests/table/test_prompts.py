import re
from dataclasses import replace

import pytest

from archsim import Collapse, Game, JointFailure
from archsim.game.story import EarlierSlip, FallStory
from archsim.table import prompts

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
        ({}, "Ann put a hook in the left purple cup. The right yellow cup slid out."),
        ({"seat": 1, "for_seat": 0, "cup": 6}, "Ben put a hook in the keystone, at Ann's risk."),
        ({"move": "pressed"}, "Ann pressed a hook on the left purple"),
        ({"move": "bumped", "piece": None, "cup": None}, "Ann bumped the table. The right yellow cup slid out."),
        ({"rocked": True}, "The base rocked to the right, and the right yellow cup slid out."),
        ({"slip": EarlierSlip(13, 0.24)}, "The right yellow cup, already loose, slid out."),
        ({"slip": EarlierSlip(2, 0.4)}, ". The right yellow cup slid out."),
        ({"collapse": Collapse("hinge", 0, 1, (JointFailure(0, "hinge"),))}, "The left red cup tipped off its foot."),
        (
            {"collapse": Collapse("tip", 7, 15.8, (JointFailure(7, "hinge"),))},
            "The base hit the table, and the arch folded at the keystone.",
        ),
    ],
)
def test_each_part_of_a_story_is_put_in_words(monkeypatch, changes, words):
    monkeypatch.setattr(prompts, "story_of", lambda _: replace(PLACED, **changes))
    assert words in prompts.explanation(Game(players="Ann,Ben", seed=0).record())
