import copy
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_policies import Counting, by_checksum, masked_out
from paths import ROOT
from pettingzoo.test import api_test, seed_test

import archsim
from archsim import ArchsimError, Game, IllegalAction, InputError, Roll, bench, check_record, load_toy

FEW_PIECES = {f"pieces.{kind}.count": 1 for kind in range(7)}
STEADY = load_toy(changes=FEW_PIECES | {"base.fixed": True, "arch.friction": 1})  # so that games reach a draw
TOYS = [path.stem for path in sorted((ROOT / "assets/toys").glob("*.toml")) if path.stem != "default"]
PLAYABLE = [toy for toy in map(load_toy, TOYS) if not toy.arch.solid]
ENGINES = ["static", "dynamic"]


def played(env, policy=by_checksum):
    """All that the agents were shown, to the end of the game."""
    shown = []
    for agent in env.agent_iter():
        observation, reward, *_ = env.last()
        assert env.observation_space(agent).contains(observation)
        shown.append((agent, observation["observation"].tobytes(), reward))
        env.step(policy(observation))
    return shown


def part(env, agent, name):
    return env.observe(agent)["observation"][env.encoding.parts[name]].tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{}, {"seats": 1}, {"seats": 8, "engine": "static"}, {"toy": "twitchy", "seats": 3, "bots": {0: "bot:random"}}],
)
def test_pettingzoos_own_tests_pass_without_a_warning(options):
    api_test(archsim.env(**options), num_cycles=200)
    seed_test(lambda: archsim.env(**options), num_cycles=200)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sampled_from([*PLAYABLE, STEADY]), st.integers(1, 8), st.sampled_from(ENGINES), st.integers(0, 999))
def test_any_game_stays_in_bounds_and_pays_by_the_rules(toy, seats, engine, seed):
    env = archsim.env(toy, seats, engine=engine)
    env.reset(seed=seed)
    rewards = {agent: reward for agent, _, reward in played(env)}
    loser = env.game.outcome.loser
    assert rewards == {
        f"player_{seat}": 0 if loser is None else -1 if seat == loser else 1 / (seats - 1) for seat in range(seats)
    }


def test_the_mask_is_just_what_the_rules_allow_up_to_a_draw():
    env, needs = archsim.env(STEADY, engine="static"), set()
    for seed in range(3):
        env.reset(seed=seed)
        while not env.game.outcome:
            view, observation = env.game.view(), env.last()[0]
            needs.add(view.state.need)
            actions = [env.encoding.action(view, number) for number in np.flatnonzero(observation["action_mask"])]
            plain = {archsim.Place(a.piece) if isinstance(a, archsim.Place) else a for a in actions}
            assert plain == set(env.game.legal_actions())
            env.step(by_checksum(observation))
        assert (env.last()[1:4], env.last()[4]["status"]) == ((0, True, False), "draw")
    assert needs == {"choose", "place", "name_colour", "empty"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_masked_out_or_odd_action_changes_nothing(engine):
    env = archsim.env(engine=engine)
    env.reset(seed=2)
    twin = copy.deepcopy(env)
    for action in [*np.flatnonzero(env.last()[0]["action_mask"] == 0), None, -1, 116, 1.0, True, "0", np.zeros(2)]:
        with pytest.raises(IllegalAction, match=r"masked out|no action"):
            env.step(action)
    assert played(env) == played(twin)
    with pytest.raises(IllegalAction, match="reset"):
        env.step(None)


def test_arch_rival_goes_to_the_neighbour_and_each_seat_has_its_own_view():
    env = archsim.env(load_toy(), seats=3, engine="static", first=2)
    for seed in range(99):
        env.reset(seed=seed)
        if env.game.state.colour == "arch rival":
            break
    assert env.agent_selection == "player_0"
    assert [part(env, agent, "mover").index(1) for agent in env.agents] == [2, 1, 0]
    assert [part(env, agent, "deciding") for agent in env.agents] == [[1], [0], [0]]
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [12, 0, 0]
    env.step(3)
    assert (env.agent_selection, part(env, "player_2", "cup").index(1)) == ("player_2", 3)


def test_an_observation_tells_the_position_and_not_the_dice_to_come():
    env = archsim.env()
    env.reset(seed=2)
    while not env.game.state.pieces_placed:
        env.step(by_checksum(env.last()[0]))
    ((piece, cup),) = env.game.world.owners.items()
    load = env.game.toy.all_pieces[piece].mass_g / env.game.toy.arch.masses_g[cup]
    assert part(env, "player_0", "load") == pytest.approx(np.eye(13)[cup] * load / (1 + load))
    assert np.flatnonzero(np.reshape(part(env, "player_0", "pieces"), (50, 5))[:, 0]).tolist() == [piece]
    assert 0 < np.abs(part(env, "player_0", "slip")).max() < 0.2
    assert sorted(part(env, "player_0", "pool"))[1:] == [1] * 6
    other_dice = env.encoding.observe(env.game.copy(seed=77).view())
    assert np.array_equal(other_dice["observation"], env.last()[0]["observation"])


def test_seeds_repeat_and_move_on_without_meeting():
    def three_games(seed):
        env = archsim.env(engine="static")
        return [env.reset(seed=given) or tuple(played(env)) for given in (seed, None, None)]

    assert three_games(0) == three_games(0)
    assert len({*three_games(0), *three_games(1)}) == 6


def test_the_dice_are_the_games_and_its_record_replays():
    env, game = archsim.env(), Game(players="Ann,Ben", seed=4)
    env.reset(seed=4)
    game.act(Roll())
    assert env.game.state == game.state
    played(env)
    assert check_record(env.game.record()) is None


@pytest.mark.parametrize("engine", ENGINES)
def test_copies_go_on_alike(engine):
    env = archsim.env(seats=3, engine=engine, bots={1: Counting()})
    env.reset(seed=3)
    for _ in range(8):
        env.step(by_checksum(env.last()[0]))
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    rest = played(env)
    assert len(rest) > 4
    assert [played(twin) for twin in twins] == [rest, rest]


@pytest.mark.parametrize(
    ("physics", "jobs"), [({"engine": "static"}, 2), ({"accuracy": "fast"}, 1), ({"accuracy": "standard"}, 1)]
)
def test_a_policy_plays_the_same_games_in_bench_as_in_the_environment(physics, jobs):
    env = archsim.env(bots={1: "bot:random"}, **physics)
    report = bench(3, players="bot:own_policies:by_checksum,bot:random", jobs=jobs, **physics)
    for seed, row in enumerate(report.rows()):
        env.reset(seed=seed)
        played(env)
        keys = ("status", "loser", "turns", "pieces_placed", "spills")
        assert [env.game.summary()[key] for key in keys] == [row[key] for key in keys]


def test_a_game_that_bots_end_first_is_skipped_and_counted():
    env = archsim.env("twitchy", 8, engine="static", first=0, bots=dict.fromkeys(range(4), "bot:random"))
    skipped = [env.reset(seed=seed) or env.last()[4]["skipped"] for seed in range(30)]
    assert min(skipped) == 0 < max(skipped)


def test_a_broken_bot_is_an_error_and_truncates():
    policies = [by_checksum]
    env = archsim.env(engine="static", bots={1: lambda observation: policies[-1](observation)})
    env.reset(seed=0)
    policies.append(masked_out)
    with pytest.raises(ArchsimError, match="seat 1 played illegally"):
        played(env)
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"toy": load_toy(changes={"arch.friction": 0.01})}, "fell during set-up"),
        ({"toy": "rampant"}, "no cups"),
        ({"seats": 9}, "seats"),
        ({"first": 2}, "cannot start"),
        ({"render_mode": "human"}, "rgb_array"),
        ({"engine": "static", "accuracy": "fine"}, "no accuracy"),
        ({"bots": "bot:random"}, "each seat"),
        ({"bots": {2: "bot:random"}}, "A seat in bots"),
        ({"bots": {1: "Ann"}}, "is a person"),
        ({"seats": 1, "bots": {0: "bot:random"}}, "every seat"),
        ({"rules": None}, "Rules"),
    ],
)
def test_a_wrong_setting_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        archsim.env(**options)


@pytest.mark.parametrize("engine", ENGINES)
def test_rendering_shows_the_game_and_leaves_it_alone(engine):
    env = archsim.env(render_mode="rgb_array", engine=engine)
    env.reset(seed=2)
    twin, empty = copy.deepcopy(env), env.render()
    assert played(env, lambda seen: (env.game.state.turns == 2 and env.render(), by_checksum(seen))[1]) == played(twin)
    assert (empty.shape, empty.dtype) == ((600, 960, 3), np.uint8)
    assert (env.render() != empty).any()


def test_without_the_extra_a_policy_plays_and_env_names_the_extra():
    code = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None)
from archsim import *
print(Game("twitchy", [lambda seen: seen["action_mask"].argmax(), "bot:random"], 1).play().status)
try:
    env()
except ImportError as error:
    print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "collapse" in output
    assert 'pip install ".[agents]"' in output


def test_making_an_environment_leaves_the_audio_driver_as_it_was(monkeypatch):
    monkeypatch.delenv("SDL_AUDIODRIVER", raising=False)
    code = "import archsim, os; archsim.env(); print(os.environ.get('SDL_AUDIODRIVER'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "None\n"


def test_the_manual_runs_and_its_table_is_the_layout(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/agents.md").read_text("utf-8")
    sizes = [(name, str(where.stop - where.start)) for name, where in archsim.Encoding().parts.items()]
    assert re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.M) == sizes
    loop, learner = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(loop, {})
    assert capsys.readouterr().out.count("player_") == 2
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["learner.py", "20"])
    exec(learner, names := {"__name__": "__main__"})
    assert names["learned"]().any()
    assert Game(players=[names["policy"], "bot:random"], seed=1).play().status == "collapse"


@pytest.mark.parametrize(("keyword", "advice"), [("seat", "Did you mean seats?"), ("unknown", "Choose from toy")])
def test_an_unknown_keyword_is_refused_with_the_right_ones(keyword, advice):
    with pytest.raises(InputError, match=re.escape(f"no argument '{keyword}'. {advice}")):
        archsim.env(**{keyword: 3})


@pytest.mark.parametrize("options", [{"first": 1}, {"options": 1, "seed": 2}, ["options"], 0, np.zeros(2)])
def test_reset_refuses_options_and_keeps_the_game(options):
    env = archsim.env(engine="static")
    env.reset(seed=5, options={})
    with pytest.raises(InputError, match="reset takes no options"):
        env.reset(seed=6, options=options)
    assert env.game.seed == 5
