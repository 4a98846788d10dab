"""`Hold` as an action like any other."""

import json
import random

import pytest

from archsim import (
    Choose,
    Empty,
    Game,
    Hold,
    IllegalAction,
    InputError,
    Place,
    Roll,
    bench,
    check_record,
    load_record,
    load_toy,
    resume,
    save_record,
)
from archsim.game.narration import narrate
from archsim.rules.state import POOL, REMOVED
from archsim.toy.position.paths import HandPath

CUBE = 21
FEW_PIECES = {f"pieces.{kind}.count": 1 for kind in range(7)}


class Eases:
    def act(self, view):
        action = view.rng.choice(view.legal_actions())
        by_hand = isinstance(action, Place) and view.at_own_risk
        return view.by_hand(action, speed_cm_s=2) if by_hand else action


def placing():
    """Ann must put three pieces in compartment 3."""
    game = Game(players="Ann,Ben", seed=5)
    game.act(Roll())
    game.act(Choose(3))
    return game


def lifting(game, piece, by=7):
    """Out along its cup's axis."""
    poses = game.world.poses()
    x, y, angle = poses.pieces[piece]
    away = complex(*poses.blocks[game.state.where[piece], :2]) - game.world.geometry.centre
    end = complex(x, y) + by * away / abs(away)
    return Hold(piece, [(0, x, y, angle), (2, end.real, end.imag, angle)])


def test_a_game_by_hand_is_saved_checked_and_resumed(tmp_path):
    game = Game(players=[Eases(), "bot:random"], seed=3)
    assert game.play().status == "collapse"
    record, path = game.record(), tmp_path / "game.json"
    assert sum(isinstance(step.action, Hold) for step in record.steps) > 3
    save_record(record, path)
    assert json.loads(path.read_text())["version"] == 2
    assert load_record(path) == record
    assert check_record(path) is None
    again = resume(load_record(path).up_to(12), [Eases(), "bot:random"])
    again.play()
    assert again.record() == record


@pytest.mark.parametrize("accuracy", ["fast", "standard", "fine"])
def test_a_hand_that_is_steered_as_it_goes_replays_bit_for_bit(accuracy):
    game, rng = Game(players="Ann,Ben", seed=3, accuracy=accuracy), random.Random(1)
    game.act(Roll())
    game.world.watched = True
    path = HandPath((0, 0.3, 30, 0))
    motion = game.acting(Hold(CUBE, path))
    for sample in range(1, 120):
        path.append((sample / 60, 0.3, max(30 - sample * 0.06, 24.9), min(sample, 40)))
        for _ in range(rng.randrange(5)):  # frames come early and late
            next(motion)
    path.close()
    list(motion)
    assert game.state.pieces_placed == 1
    assert len(game.steps[-1].action.path) < len(path)
    assert check_record(game.record()) is None


def test_a_piece_that_is_carried_off_goes_back_to_the_pool_and_is_no_miss(tmp_path):
    game = placing()
    before = game.state
    game.act(Hold(CUBE, [(0, -17, 27, 0), (0.5, -25, 36, 0)]))
    assert game.state == before._replace(idle_holds=1)
    assert "puts it back" in list(narrate(game.record()))[-1]
    save_record(game.record(), tmp_path / "game.json")
    assert load_record(tmp_path / "game.json") == game.record()


def test_a_piece_that_is_let_go_into_the_next_compartment_is_a_miss():
    game = placing()
    x, y, _ = game.world.poses().blocks[4]
    game.act(Hold(CUBE, [(0, x - 1, y + 2, 0)]))
    assert (game.state.misses, game.state.where[CUBE], game.world.owners) == (1, POOL, {})


def test_whoever_holds_the_piece_when_the_arch_falls_loses(tmp_path):
    game = Game(load_toy(changes={"arch.block_mass_g": 2}), "Ann,Ben", 5)
    game.act(Roll())
    game.act(Choose(3))
    game.act(game.view().by_hand(Place(0), speed_cm_s=2, beyond_cm=30))
    assert game.outcome[:2] == ("collapse", 0)
    save_record(game.record(), tmp_path / "game.json")
    assert check_record(tmp_path / "game.json") is None


def test_in_removal_pieces_are_lifted_out_one_at_a_time():
    game = Game(load_toy(changes=FEW_PIECES), "bot:careful,bot:careful", 1)
    while not (
        cups := [cup for cup in game.referee.compartments(game.state) if len(game.state.pieces_in(cup)) > 1]
    ) or (not game.state.removal):
        assert game.play_one()
    cup, mover = cups[0], game.state.mover
    top, *others = sorted(
        game.state.pieces_in(cup), key=lambda piece: -game.world.contents.spots[cup][piece].position.imag
    )
    game.act(lifting(game, top, by=0.2))
    assert (game.state.where[top], game.state.idle_holds) == (cup, 1)
    game.act(lifting(game, top))
    assert (game.state.where[top], game.state.mover, game.legal_actions()) == (REMOVED, mover, [Empty(cup)])
    game.act(Empty(cup))
    assert {game.state.where[piece] for piece in others} == {REMOVED}
    assert game.state.mover != mover
    assert check_record(game.record()) is None


def test_a_hold_can_be_tried_first():
    game = placing()
    hold = game.view().by_hand(Place(CUBE))
    trial = game.view().try_action(hold)
    game.act(hold)
    assert (trial.state, trial.poses) == (game.state, game.world.poses())


def test_a_refused_hold_changes_nothing():
    game = placing()
    before = game.record()
    for hold in (Hold(CUBE, [(0, 0, 3, 0)]), Hold(CUBE, None), Hold(99, [(0, 0, 40, 0)])):
        with pytest.raises(IllegalAction):
            game.act(hold)
    assert game.record() == before


def test_a_damaged_path_is_refused_with_its_step(tmp_path):
    game = placing()
    game.act(game.view().by_hand(Place(CUBE)))
    save_record(game.record(), tmp_path / "game.json")
    data = json.loads((tmp_path / "game.json").read_text())
    data["steps"][-1]["action"]["path"].reverse()
    (tmp_path / "game.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=r"step 3: .*times must rise"):
        load_record(tmp_path / "game.json")


def test_the_static_engine_says_that_it_cannot_judge_a_hand():
    with pytest.warns(match="cannot judge a held piece"):
        assert bench(1, players=[Eases(), Eases()], engine="static", jobs=1).summary()["errors"] == 1
