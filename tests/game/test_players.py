"""Bots that are given as objects, and what any bot may know."""

import pytest
from own_bots import First

from archsim import Game, InputError, bench, resume
from archsim.game.bots.careful import CarefulBot


class Gambles:
    def __init__(self, seen):
        self.seen = seen

    def act(self, view):
        self.seen.append((view, view.rng.getstate()))
        return view.rng.choice(view.legal_actions())


@pytest.mark.parametrize("bot", [First(), First], ids=["object", "class"])
def test_a_bot_object_plays_as_its_name_would(bot):
    by_object, by_name = (
        Game(players=[bot, CarefulBot()], seed=2),
        Game(players="bot:own_bots:First,bot:careful", seed=2),
    )
    assert by_object.play() == by_name.play()
    assert by_object.record() == by_name.record()


def test_a_resumed_game_takes_the_bot_objects_that_it_is_given():
    record, seen = Game(players=[Gambles([]), "bot:random"], seed=2).record(), []
    with pytest.raises(InputError, match="If you trust it"):
        resume(record)
    assert resume(record, [Gambles(seen), "bot:random"]).play().status == "collapse"
    assert seen


def test_a_bots_random_numbers_tell_nothing_of_the_seed():
    # Two seeds with the same first roll: until the second, nothing may tell them apart.
    by_roll = {}
    for seed in range(200):
        seen = []
        game = Game(players=[Gambles(seen), Gambles(seen)], seed=seed)
        while game.state.need != "roll" or not game.state.turns:
            game.play_one()
        streams = [stream for _, stream in seen] + [game.view().rng.getstate()]
        if (roll := game.steps[1].dice) in by_roll:
            assert streams == by_roll[roll]
            assert len(set(streams)) == len(streams)
            return
        by_roll[roll] = streams
    raise AssertionError("no two seeds began alike")


def test_a_fresh_seed_is_one_of_too_many_to_try():
    assert max(Game().seed for _ in range(3)) > 10**12


def test_a_view_stays_as_it_was_when_the_game_goes_on():
    game = Game(seed=3)
    while game.state.need != "place":
        game.play_one()
    view, poses, action = game.view(), game.world.poses(), game.bot_action()
    game.act(action)
    assert view.poses == poses
    assert view.try_action(action).poses == game.world.poses()


def test_a_benchmark_gives_each_game_its_own_copy_of_a_bot_object(tmp_path):
    class Tires:  # local, so that it cannot be imported by name
        def __init__(self, stamina):
            self.stamina = stamina

        def act(self, view):
            self.stamina -= 1
            return view.legal_actions()[0 if self.stamina > 0 else -1]

    bot = Tires(5)
    for jobs in (1, 2):
        report = bench(4, players=[bot, "bot:random"], engine="static", jobs=jobs, out=tmp_path / str(jobs))
    assert (tmp_path / "1/games.csv").read_bytes() == (tmp_path / "2/games.csv").read_bytes()
    assert (report.summary()["errors"], bot.stamina) == (0, 5)


def test_a_file_alone_never_runs_a_users_bot():
    players = "bot:own_bots:First,bot:random"
    record = Game(players=players, seed=1).record()
    with pytest.raises(InputError, match="If you trust it"):
        resume(record)
    assert resume(record, players).play().status == "collapse"
