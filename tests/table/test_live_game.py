import pygame
from window import FEW_PIECES, play_until, seated

from archsim import Game


def test_the_frame_rate_changes_nothing():
    endings = []
    for frame_s in (0.013, 0.1):
        person, _, game = seated(players=("bot:random", "bot:careful"), changes=FEW_PIECES)
        person.wait(lambda game=game: game.state.removal, frame_s, draw_every=200)
        endings.append(next(step.poses for step in game.steps if step.state.removal))
    unwatched = Game(game.toy, game.players, game.seed)
    unwatched.play()
    assert endings[0] == endings[1] == next(step.poses for step in unwatched.steps if step.state.removal)


def test_a_stalled_frame_is_not_caught_up():
    person, _, game = seated(steady=[0])
    play_until(person, game, lambda state: state.need == "place")
    person.press(pygame.K_RETURN)
    person.wait(lambda: not person.scene.live.carry)
    before = game.world.time_s
    person.app.frame(60)
    assert 0 < game.world.time_s - before < 0.12
