"""`archsim.env`, which can be imported without PettingZoo."""

import inspect
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

from archsim.agents.setting import EnvironmentSettings, seated, solver_of
from archsim.base import arguments
from archsim.base.errors import ArchsimError, InputError, brief, suggestion
from archsim.physics.accuracy import Solver
from archsim.rules.rulings import TODAY, Rules
from archsim.toy.spec.reading import ToyLike, as_toy


class MissingExtra(ArchsimError, ImportError):
    """An optional dependency is not installed."""


def env(
    toy: ToyLike = None,
    seats: int = 2,
    render_mode: str | None = None,
    *,
    bots: Mapping[int, Any] | None = None,
    engine: str = "dynamic",
    accuracy: str | Solver | None = None,
    first: int | None = None,
    rules: Rules = TODAY,
    **unknown: NoReturn,
) -> Any:
    """A PettingZoo AEC environment. Each seat that is not in `bots` is the agent `player_<seat>`."""
    if unknown:
        keyword, known = next(iter(unknown)), list(inspect.signature(env).parameters)[:-1]
        raise InputError(f"env has no argument {brief(keyword)}. {suggestion(keyword, known)}")
    try:
        with _keeping_the_audio_driver():
            from archsim.agents.environment import Environment
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
            raise
        raise MissingExtra(
            'archsim.env needs PettingZoo, in the extra "agents". Install it from the clone: pip install ".[agents]"'
        ) from None
    if render_mode is not None:
        render_mode = arguments.word(render_mode, "a render mode", Environment.metadata["render_modes"])
    setting = EnvironmentSettings(as_toy(toy), *seated(seats, bots), first, solver_of(engine, accuracy), rules)
    if outcome := setting.game(0).outcome:  # set-up is the same for every seed
        raise InputError(f"No agent could ever act with this toy: {outcome.reason}")
    return Environment(setting, render_mode)


@contextmanager
def _keeping_the_audio_driver() -> Iterator[None]:
    """Importing PettingZoo forces one that would silence any later window."""
    driver = os.environ.get("SDL_AUDIODRIVER")
    try:
        yield
    finally:
        os.environ.pop("SDL_AUDIODRIVER", None)
        if driver is not None:
            os.environ["SDL_AUDIODRIVER"] = driver
