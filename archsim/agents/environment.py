"""Arch Rival behind PettingZoo's AEC interface."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from archsim.agents.setting import EnvironmentSettings
from archsim.agents.static_game import StaticGame
from archsim.base import arguments
from archsim.base.errors import ArchsimError, IllegalAction, InputError, brief
from archsim.base.seeds import FRESH_SEEDS, checked_seed
from archsim.game.bots.view import View
from archsim.game.game import Game
from archsim.game.policies.encoding import Encoding, Observation
from archsim.physics.world import World
from archsim.rules.actions import Roll
from archsim.rules.state import Outcome

MOST_SKIPPED = 100  # games in a row that end before any agent has decided
DUMMY_OPTION = "options"  # PettingZoo's api_test passes this key to reset, and fails an environment that refuses it.


class Environment(AECEnv):  # type: ignore[misc]
    """One step is one decision. The dice are rolled, and the bots play, between steps."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "archsim_v0",  # raise it when an observation or an action changes its meaning
        "render_modes": ["rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, setting: EnvironmentSettings, render_mode: str | None) -> None:
        super().__init__()
        self._setting, self.render_mode = setting, render_mode
        self.encoding = Encoding(setting.toy)
        self.possible_agents = list(setting.agent_seats)
        self.observation_spaces = {agent: _observation_space(self.encoding) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(self.encoding.options)) for agent in self.possible_agents}
        self._begin(checked_seed(None))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the next game follows from the last one's. There are no options, so any is refused."""
        if options is not None and not (isinstance(options, Mapping) and set(options) <= {DUMMY_OPTION}):
            raise InputError(
                f"reset takes no options, but got {brief(options)}. "
                "Give the seed as reset(seed=...), and every other setting to archsim.env(...)."
            )
        self._begin(_seed_after(self.game.seed) if seed is None else checked_seed(seed))

    def observe(self, agent: str) -> Observation:
        return self.encoding.observe(self._view(), self._setting.agent_seats[self._known(agent)])

    def step(self, action: object) -> None:
        if not self.agents:
            raise IllegalAction("The game is over, and every agent has left. Call reset().")
        if self.game.outcome:
            leave = len(self.encoding.options) - 1
            if action is not None and not arguments.is_whole(action, leave, leave):
                raise IllegalAction(f"The game is over, so the action must be None or {leave}, not {brief(action)}.")
            self._was_dead_step(None)
            return
        self.game.act(self.encoding.action(self._view(), action))
        _play_to_an_agent(self.game)
        if self.game.outcome:
            self._end(self.game.outcome)
            _check_bots(self.game)
        else:
            self.agent_selection = self._deciding_agent()

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            logger.warn("Nothing is drawn unless the environment is made with render_mode='rgb_array'.")
            return None
        from archsim.render.picture import picture

        world = self.game.world
        if not isinstance(world, World):
            world = World.from_poses(world.toy, world.poses(), world.contents.owners)
        return picture(world)

    def close(self) -> None:
        """There is no window or file to release."""

    def _begin(self, seed: int) -> None:
        self.game, skipped = self._game_with_a_decision(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {"skipped": skipped} for agent in self.agents}
        self.agent_selection = self._deciding_agent()
        self._skip_agent_selection = None

    def _game_with_a_decision(self, seed: int) -> tuple[Game | StaticGame, int]:
        """PettingZoo allows no episode that is over as it starts."""
        for skipped in range(MOST_SKIPPED):
            game = self._setting.game(seed)
            _play_to_an_agent(game)
            _check_bots(game)
            if not game.outcome:
                return game, skipped
            seed = _seed_after(seed)
        raise InputError(f"The bots ended {MOST_SKIPPED} games in a row before any agent could act. Let one go first.")

    def _end(self, outcome: Outcome) -> None:
        winners = len(self._setting.players) - 1
        ended = self.truncations if outcome.status == "error" else self.terminations
        for agent, seat in self._setting.agent_seats.items():
            if outcome.loser is not None:
                self.rewards[agent] = -1.0 if seat == outcome.loser else 1 / winners
            ended[agent] = True
            self.infos[agent] = self.infos[agent] | outcome._asdict()
        self._accumulate_rewards()

    def _deciding_agent(self) -> str:
        return self.game.players[self.game.state.deciding_seat]

    def _view(self) -> View:
        """It is made here because `Game.view` would copy the world at every step."""
        return View(self.game.referee, self.game.state, self.game.world)

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self._setting.agent_seats:
            raise InputError(f"{brief(agent)} is no agent. They are {', '.join(self.possible_agents)}.")
        return agent


def _observation_space(encoding: Encoding) -> spaces.Dict:
    position = spaces.Box(encoding.low, np.ones_like(encoding.low), dtype=np.float32)
    return spaces.Dict(observation=position, action_mask=spaces.Box(0, 1, (len(encoding.options),), np.int8))


def _play_to_an_agent(game: Game | StaticGame) -> None:
    while not game.play() and game.state.need == "roll":
        game.act(Roll())


def _check_bots(game: Game | StaticGame) -> None:
    """Nobody should train against a broken opponent unawares."""
    if game.outcome and game.outcome.status == "error":
        raise ArchsimError(game.outcome.reason)


def _seed_after(seed: int) -> int:
    """A scrambled seed. With the next number, environments seeded 0, 1 and 2 would play each other's games."""
    return random.Random(f"{seed}/episode").randrange(FRESH_SEEDS)
