import pygame
import pytest
from sofa import is_listening, playing

from archsim import load_record
from archsim.game.replay import check_record
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import PlayScene


def hold(sofa, guest):
    sofa.play_until(lambda: guest.task == "take")
    guest.grip("take")
    sofa.until(lambda: guest.task == "hold", 0.04)


def to_the_result(sofa):
    sofa.play_until(lambda: isinstance(sofa.scene, Ending))
    sofa.person.press(pygame.K_ESCAPE)  # skips the slow motion


def listen_to(sofa):
    heard = []
    sofa.app.sounds.play_event = lambda event: heard.append(event)
    return heard


@pytest.mark.parametrize("way", [[], ["Menu"], ["Menu", "How to play"], ["Menu", "Guests and link"]])
def test_time_passes_once_a_frame_behind_any_scene_and_holds_nobody_up(way):
    with playing("guest", "bot:random") as sofa:
        sofa.click(*way)
        ticks, tick = [], sofa.host.tick
        sofa.host.tick = lambda seconds: ticks.append(seconds) or tick(seconds)
        sofa.run(0.3)
        assert ticks == [0.1] * 3
        sofa.play_until(lambda: sofa.game.steps[-1].seat == 1)


def test_the_window_acts_for_no_guest_and_keeps_its_notices_and_their_hints_apart():
    with playing("guest", "Ann") as sofa:
        (ben,) = sofa.guests
        sofa.play_until(lambda: ben.task == "take")
        ben.send("hint")
        sofa.until(lambda: sofa.table.moment(0).notice, 0.01)
        hint, steps = sofa.table.moment(0).notice, len(sofa.game.steps)
        assert not sofa.scene.moment.notice and not sofa.scene.moment.ready
        sofa.person.press(pygame.K_RETURN, pygame.K_h)
        sofa.tick()
        assert "Wait until Ben has moved." in sofa.words()
        assert ben.view["prompt"]["remark"] == hint
        assert len(sofa.game.steps) == steps and not sofa.table.live.busy


def test_a_hold_outlasts_other_scenes_and_is_left_out_when_the_table_closes():
    with playing("guest", "Ann") as sofa:
        (ben,) = sofa.guests
        hold(sofa, ben)
        steps, steering = len(sofa.game.steps), sofa.table.live.steering
        assert sofa.scene.moment.poses.grip and not sofa.scene.captures_pointer
        sofa.person.press(pygame.K_i, pygame.K_ESCAPE, pygame.K_F1, pygame.K_ESCAPE, pygame.K_BACKSPACE)
        sofa.click("Menu", "Leave the table", "Stay")
        assert sofa.table.live.steering is steering and not steering.withdrawing and is_listening(sofa.host.url)
        sofa.click("Menu", "Leave the table", "Close it")
        assert isinstance(sofa.scene, Menu) and not is_listening(sofa.host.url)
        assert len(load_record(sofa.table.save_file.path).steps) == steps
        sofa.until(lambda: ben.bye == "closed")


def test_it_shows_who_is_away_and_lets_a_bot_stand_in():
    with playing("guest", "guest") as sofa:
        sofa.guests[0].close()
        sofa.until(lambda: sofa.gathering.stopped_for == 0)
        assert "away Ben" in sofa.words() and "Time stands still until Ben is back." in sofa.words()
        assert "Let a bot play" not in sofa.person.labels()
        sofa.gathering.chairs[0].missed_s = 60
        sofa.tick()
        sofa.click("Let a bot play")
        sofa.until(lambda: sofa.game.steps[-1].seat == 0)
        assert "a bot plays" in sofa.words()


def test_a_late_comer_takes_a_freed_seat():
    with playing("guest", "Ann") as sofa:
        sofa.click("Menu", "Guests and link", "Free seat", "Free it", "Back", "Back to the game")
        assert "until someone takes Ben’s seat" in sofa.words()
        sofa.join("Dee")
        assert "Dee" in sofa.words() and "Ben" not in sofa.words()


def test_it_shows_reactions_watchers_and_trouble(monkeypatch):
    with playing("Ann", "guest") as sofa:
        ben, watcher = sofa.guests[0], sofa.join()
        ben.send("react", reaction="Careful!")
        watcher.send("react", reaction="Ooh!")
        monkeypatch.setattr(type(sofa.host), "trouble", "Not saved.")
        sofa.tick()
        assert all(part in sofa.words() for part in ("Careful!", "Watcher: Ooh!", "1 watching", "Not saved."))
        sofa.run(3)
        assert "Careful!" not in sofa.words()


def test_a_whole_game_is_a_record_and_a_guest_starts_the_next_from_the_replay():
    with playing("Ann", "guest", best_of=3) as sofa:
        (ben,), heard = sofa.guests, listen_to(sofa)
        sofa.play_until(lambda: sofa.game.collapse)
        sofa.run(1)
        assert sofa.table.live.busy and isinstance(sofa.scene, PlayScene)  # a fall of its own would be cut short
        to_the_result(sofa)
        sofa.run(1)
        assert {event.seat for event in heard if event.kind == "turn"} == {0} and heard[-1].kind == "win"
        assert check_record(sofa.game.record()) is None
        sofa.person.press(pygame.K_ESCAPE, pygame.K_ESCAPE)  # asks, and stays
        sofa.click("Guests and link", "Back", "Replay")
        sofa.until(lambda: "go_on" in ben.view["may"])
        ben.send("go_on")
        sofa.tick()
        assert isinstance(sofa.scene, PlayScene) and sofa.scene.moment.title == "Match · game 2 of 3"


def test_with_nobody_at_the_screen_it_still_starts_the_next_game():
    with playing("guest", "guest") as sofa:
        to_the_result(sofa)
        first = sofa.game
        sofa.click("Rematch")
        assert sofa.scene.game is sofa.game is not first
        sofa.until(lambda: sofa.guests[1].task == "roll")


@pytest.mark.parametrize("way", [[], ["Earlier games"]])
def test_the_menu_hosts_it_again_only_when_asked(way):
    with playing("Ann", "guest") as sofa:
        (ben,), url = sofa.guests, sofa.host.url
        sofa.play_until(lambda: ben.task == "roll")
        state = sofa.game.state
        sofa.click("Menu", "Leave the table", "Close it", *way)
        sofa.run(0.2)
        assert len(sofa.hosts) == 1 and not {"Play", "Carry on"} & set(sofa.person.labels())
        sofa.click("Host again")
        assert sofa.scene.game.state == state and sofa.scene.moment.notice == sofa.host.listening
        assert sofa.host.url.split("/")[3] == url.split("/")[3] and sofa.join(secret=ben.secret).seat == 1


def test_a_match_that_is_over_is_not_offered():
    with playing("guest", "guest") as sofa:
        to_the_result(sofa)
        sofa.click("Menu", "Close it")
        assert "Play" in sofa.person.labels() and not is_listening(sofa.host.url)
