from dataclasses import replace

import pytest

from archsim import Collapse, Game, JointFailure
from archsim.game.story import EarlierSlip, FallStory
from archsim.table import prompts

FOOT_SLIDES = Collapse("slide", 13, -9.6, (JointFailure(13, "slide"),))
PLACED = FallStory("placed", 0, None, 49, 4, None, False, FOOT_SLIDES)


def test_a_real_fall_is_told_by_player_piece_and_joint(record):
    last, said = record.steps[-1], prompts.explanation(record)
    assert said.startswith(prompts.shown_names(record.players)[last.seat])
    assert record.toy.all_pieces[last.action.piece].shape in said
    assert {0: "left foot", 13: "right foot"}.get(last.collapse.joint, "joint") in said
    assert said.count(".") == 2


def test_a_game_without_a_fall_says_how_it_stands():
    assert prompts.explanation(Game(seed=0).record()) == "It can be resumed."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Ann put a hook in the left purple compartment. The right foot slid."),
        ({"seat": 1, "for_seat": 0, "cup": 6}, "Ben put a hook in the keystone, at Ann's risk."),
        ({"move": "pressed"}, "Ann pressed a hook on the left purple"),
        ({"move": "bumped", "piece": None, "cup": None}, "Ann bumped the table. The right foot slid."),
        ({"rocked": True}, "The base rocked to 10° and the right foot slid."),
        ({"slip": EarlierSlip(13, 0.24)}, "The right foot, which had slipped 2 mm, slid apart."),
        ({"slip": EarlierSlip(2, 0.4)}, "The left yellow-green joint had slipped 4 mm; now the right foot slid."),
        (
            {"collapse": Collapse("tip", 7, 15.8, (JointFailure(7, "hinge"),))},
            "The base struck its left end and the keystone's right joint hinged open.",
        ),
    ],
)
def test_each_part_of_a_story_is_put_in_words(monkeypatch, changes, words):
    monkeypatch.setattr(prompts, "story_of", lambda _: replace(PLACED, **changes))
    assert words in prompts.explanation(Game(players="Ann,Ben", seed=0).record())
