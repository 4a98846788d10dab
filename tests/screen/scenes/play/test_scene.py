from itertools import pairwise

import numpy as np
import pygame
import pytest
from tables import FEW_PIECES
from window import Person, never, play_until, seated

from archsim import Bump, Place, Roll, load_toy
from archsim.render.art.pieces import heft
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.still_picture import StillPicture
from archsim.table.memory import Memory


@pytest.mark.parametrize("move", [Person.move_by_mouse, Person.move_by_keyboard])
@pytest.mark.parametrize(("steady", "way"), [((0, 1), "Empty"), ((), "Hold")], ids=["steady hands", "real hands"])
def test_the_removal_phase_is_played_to_a_draw(move, steady, way):
    person, _, game = seated(players=("Ann", "Ben"), seed=1, changes=FEW_PIECES, steady=steady)
    play_until(person, game, never, move)
    assert game.outcome.status == "draw"
    assert {"Roll", "NameColour", way} == {
        type(now.action).__name__ for was, now in pairwise(game.steps) if was.state.removal
    }
    assert isinstance(person.scene, Ending)


def test_an_illegal_move_says_why_and_changes_nothing():
    person, _, game = seated(steady=[0])
    play_until(person, game, lambda state: state.need == "choose")
    play, steps = person.scene, len(game.steps)
    person.click(person.in_cup(6))
    assert "must be" in play.moment.notice or "keystone" in play.moment.notice
    assert len(game.steps) == steps
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_x)
    person.click(person.in_cup(game.state.compartment, 0.1))
    assert "no room" in play.moment.notice
    assert not play.table.live.busy


def test_the_table_is_bumped_once_a_turn():
    person, _, game = seated()
    for label in ("Menu", "Bump", "Gentle", "Bump left"):
        person.click_button(label)
    person.wait_for_turn()
    assert game.steps[-1].action == Bump(0, -0.3)
    person.click_button("Menu")
    assert "Forces" in person.labels() and "Bump" not in person.labels()


def test_bots_wait_while_the_menu_is_open_and_nobody_bumps_on_their_turn():
    person, _, game = seated(players=("bot:random", "Ann"))
    person.press(pygame.K_ESCAPE)
    person.pass_frames(40, 0.1)
    assert len(game.steps) == 1 and "Bump" not in person.labels()
    person.press(pygame.K_ESCAPE)
    person.wait(lambda: len(game.steps) > 1)


def test_the_table_has_one_menu_and_the_dice_roll_when_clicked():
    person, flow, game = seated()
    assert set(person.labels()) == {"Dice", "Roll", "Menu"}
    person.press(pygame.K_f, pygame.K_m)
    assert flow.forces_shown and person.app.sounds.muted
    person.click(person.scene.layout.dice.centre)
    assert game.steps[-1].action == Roll()


def test_help_comes_back_to_the_same_game():
    person, _, _ = seated()
    play = person.scene
    person.press(pygame.K_F1)
    assert person.scene is not play
    person.press(pygame.K_ESCAPE)
    assert person.scene is play


def test_the_steady_hand_aims_by_the_arrows_after_enter_and_escape_goes_back_to_the_tray():
    person, _, game = placing(steady=[0])
    play, start = person.scene, person.scene.moment.ready.aim.position
    person.press(pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_ESCAPE, pygame.K_RIGHT)
    assert play.moment.ready.aim.position == pytest.approx(start + 0.2)
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    person.wait_for_turn()
    assert game.state.where[7] == 6


def test_the_steady_hand_places_nothing_by_a_click_while_the_camera_glides():
    person, _, _ = placing(steady=[0])
    person.pass_frames(3)
    person.click(person.scene.painter.cup_point(person.scene.moment.poses, 6, 0.8))
    assert not person.scene.moment.busy


@pytest.mark.parametrize("seats", [1, 8])
def test_every_seat_is_named_and_no_grams_are_shown(seats, monkeypatch):
    person, _, _ = seated(players=tuple("ABCDEFGH"[:seats]))
    words = words_shown(person, monkeypatch)
    assert {*person.scene.moment.names, person.scene.moment.title} <= set(words)
    assert not [word for word in words if word.endswith(" g")]


def test_a_heavier_piece_never_has_fewer_weights():
    toy = load_toy("neon")
    hefts = [heft(toy, kind) for kind in sorted(range(len(toy.pieces)), key=lambda kind: toy.pieces[kind].mass_g)]
    assert hefts == sorted(hefts) and (hefts[0], hefts[-1]) == (1, 3)


def test_arch_rival_is_called_out_once_the_dice_have_landed(monkeypatch):
    person, _, _ = seated(players=("Ann", "Ben"), seed=0)
    person.press(pygame.K_RETURN)
    assert "ARCH RIVAL!" not in words_shown(person, monkeypatch)
    person.wait(lambda: not person.scene.moment.busy)
    assert "ARCH RIVAL!" in words_shown(person, monkeypatch)
    person.pass_frames(20, 0.1)
    assert "ARCH RIVAL!" not in words_shown(person, monkeypatch)


def test_the_hint_and_undo_buttons_reach_the_table():
    person, _, game = seated(players=("Ann",), steady=[0])
    play_until(person, game, lambda state: state.need == "place")
    before = game.steps[-1]
    person.press(pygame.K_f, pygame.K_h)
    person.wait(lambda: "Hint" in person.scene.moment.notice)
    person.press(pygame.K_RETURN)
    person.wait(lambda: game.state.pieces_placed == 1)
    person.click_button("Undo")
    assert person.scene.game.state == before.state
    assert person.scene.game.world.poses() == before.poses


def words_shown(person, monkeypatch):
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr("archsim.render.paint.canvas.Canvas.text", lambda _, text, *a, **k: shown.append(text) or 0)
        person.app.frame(0)
    return shown


def placing(**options):
    """Ann must put one piece in the keystone."""
    person, flow, game = seated(players=("Ann", "Ben"), **options)
    play_until(person, game, lambda state: state.need == "place")
    return person, flow, game


def test_the_miss_count_stays_for_the_whole_turn(monkeypatch):
    person, _, game = placing(steady=[0])
    person.scene.seat.send(Place(43, across_cm=3.0))
    person.wait_for_turn()
    person.scene.update(600)
    assert game.state.misses == 1
    assert "Misses" in words_shown(person, monkeypatch)


@pytest.mark.parametrize("point", [700 + 300j, 400 + 500j, 100 + 460j])
def test_a_click_while_things_settle_is_answered(point):
    person, _, _ = placing(steady=[0])
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    person.click(point)
    assert "Wait until everything is at rest" in person.scene.moment.notice
    person.wait_for_turn()
    assert person.scene.moment.notice == ""


def test_leaving_during_a_losing_swing_counts_the_loss_once():
    person, flow, game = placing(steady=[0], changes={"pieces.0.mass_g": 900})
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    person.leave_table()
    assert isinstance(person.scene, Menu)
    assert flow.table.mode.score_of(game, 1) == "1 win"


def test_hovering_over_a_cup_or_a_piece_previews_the_tilt():
    person, _, game = seated(players=("Ann", "Ben"), seed=5)
    person.scene.seat.send(Roll())
    person.wait_for_turn()
    play, tilts = person.scene, []
    for cup in game.referee.compartments(game.state):
        person.point(play.painter.cup_point(play.table.live.poses, cup, 0.5))
        tilts.append(play.moment.ready.outlook.rest_deg)
    assert tilts[0] > 1 > -1 > tilts[1]
    person.press(pygame.K_RETURN)
    person.wait_for_turn()
    for key in (pygame.K_2, pygame.K_4):  # a light wedge and a heavy cube
        person.point(next(button for button in person.app.buttons if button.key == key).box.centre, frames=2)
        tilts.append(play.moment.ready.outlook.rest_deg)
    assert tilts[3] < 1.5 * tilts[2] < 0


def test_a_piece_that_would_fell_the_arch_is_warned_of(monkeypatch):
    person, _, _ = placing(changes={"pieces.0.mass_g": 900})
    assert any(text.startswith("Careful!") for text in words_shown(person, monkeypatch))
    person.press(pygame.K_2)
    assert not any(text.startswith("Careful!") for text in words_shown(person, monkeypatch))


def test_a_bots_piece_is_seen_to_travel_from_the_pool_and_be_set_down():
    person, _, game = seated(players=("bot:careful", "Ben"))
    live, camera, seen = person.scene.table.live, person.scene.painter.camera, []
    person.wait(lambda: live.carry, frame_s=0.02)
    piece = live.carry.piece
    while live.carry:
        seen.append(complex(*live.poses.pieces[piece, :2]))
        person.scene.update(1 / 60)
    assert person.scene.layout.tray.grown(20).holds(camera.on_stage(seen[0]))
    assert seen[-1] == pytest.approx(complex(*game.world.poses().pieces[piece, :2]), abs=0.02)
    assert len(seen) > 50
    assert max(abs(after - before) for before, after in pairwise(seen[-30:])) < 0.3


def test_a_stalled_frame_is_not_caught_up():
    person, _, game = placing(steady=[0])
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    person.wait(lambda: not person.scene.table.live.carry)
    before = game.world.time_s
    person.app.frame(60)
    assert 0 < game.world.time_s - before < 0.12


@pytest.mark.parametrize("hints", [0, 1])
def test_the_hint_button_counts_down_and_is_absent_where_hints_are_off(hints, monkeypatch):
    Memory().remember(hints=hints)
    person, _, _ = placing()
    labels = [label for label in person.labels() if "Hint" in label]
    person.press(pygame.K_h)
    labels += [label for label in words_shown(person, monkeypatch) if label.startswith("Hint ×")]
    assert labels == ["Hint ×1", "Hint ×0"] * hints


def test_the_clock_is_shown_and_its_end_closes_the_bump_dialogue(monkeypatch):
    Memory().remember(clock_s=8)
    person, _, game = seated()
    person.press(pygame.K_b)
    assert "8" in words_shown(person, monkeypatch) and "Cancel" in person.labels()
    person.wait(lambda: len(game.steps) > 1)
    assert "Cancel" not in person.labels()


def test_the_still_picture_is_what_would_be_drawn_afresh_and_follows_every_change(monkeypatch):
    Memory().remember(reduced_motion=True)
    person, _, _ = seated(players=("Ann", "Ben"), seed=5)

    def picture(frames):
        for _ in range(frames):
            person.app.frame(0)
        return np.asarray(person.app.canvas.image(), int)

    for key in (pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RETURN, pygame.K_RETURN, pygame.K_RETURN):
        person.press(key)
        if not person.scene.moment.holding:
            person.wait_for_turn()
        with monkeypatch.context() as patch:
            picture(12)
            patch.setattr(person.scene.painter, "draw", None)
            kept = picture(1)
        with monkeypatch.context() as patch:
            patch.setattr(StillPicture, "draw", lambda self, canvas, poses, marks, draw: draw())
            assert np.count_nonzero(abs(picture(1) - kept) > 60) < 30
