from window import Person

from archsim import check_record, load_toy
from archsim.screen.visit import Visit
from archsim.screen.window import start


def test_a_person_plays_a_whole_game_with_the_mouse():
    person = Person()
    start(person.app, Visit(load_toy(), ("Ann", "bot:random"), seed=3))
    game = person.scene.game
    while person.wait_for_turn():
        before = len(game.steps)
        person.move_by_mouse(game.legal_actions()[0])
        assert person.scene.session.busy or len(game.steps) > before
    assert game.outcome.status == "collapse"
    assert check_record(game.record()) is None
