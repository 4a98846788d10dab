"""Finding a bot by its name: a built-in one, or a user's own."""

import copy
import importlib.util
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, TypeVar

from archsim.base.errors import InputError, brief
from archsim.game.bots.beginner import BeginnerBot
from archsim.game.bots.careful import CarefulBot
from archsim.game.bots.casual import CasualBot
from archsim.game.bots.expert import ExpertBot
from archsim.game.bots.simple import Bot, RandomBot
from archsim.game.policies.bot import PolicyBot, is_policy

T = TypeVar("T")
BOTS: dict[str, Callable[[], Bot]] = {
    "bot:beginner": BeginnerBot,
    "bot:random": RandomBot,
    "bot:casual": CasualBot,
    "bot:careful": CarefulBot,
    "bot:expert": ExpertBot,
}
# Raise a bot's number whenever it would decide otherwise, so that no benchmark mixes its old games with its new.
BOT_VERSIONS = {"bot:beginner": 1, "bot:random": 1, "bot:casual": 1, "bot:careful": 3, "bot:expert": 4}
OWN_BOT = re.compile(r"(?i:bot):(\w[\w.]{0,200}):(\w{1,100})")


def bot_class(player: str) -> Callable[[], Bot]:
    """A user's own bot or policy is imported from the current folder, or from wherever Python looks."""
    own = OWN_BOT.fullmatch(player)
    if not own:
        return BOTS[player]
    _look_in_current_folder()
    try:
        with nullcontext() if own[1] in sys.modules else _printing_to_stderr():
            found: Any = getattr(importlib.import_module(own[1]), own[2])
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {player}: {type(error).__name__}: {error}") from None
    if is_policy(found):
        return lambda: PolicyBot(copy_of(found))  # one that keeps notes starts each game afresh
    if not isinstance(found, type) or not callable(getattr(found, "act", None)):
        raise InputError(
            f"{player} is not a bot: it must be a class with a method act(self, view), or a policy(observation)."
        )
    return found


def single_file_of(module: str) -> str | None:
    """Found without running it. None for a package or a part of one, for Python's own, and for the running script."""
    if module == "__main__" or "." in module or module in sys.stdlib_module_names:
        return None
    with suppress(ValueError):  # a module that was made in memory
        spec = importlib.util.find_spec(module) or PathFinder.find_spec(module, [str(Path.cwd())])
        if spec and spec.has_location and spec.submodule_search_locations is None:
            return spec.origin
    return None


def _look_in_current_folder() -> None:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Also for what goes round `sys.stdout`, such as a library's banner or another program's output."""
    with ExitStack() as undo:
        with suppress(OSError, AttributeError, ValueError):  # a program may have no streams, or closed ones
            sys.stdout.flush()
            stdout = os.dup(1)
            undo.callback(os.close, stdout)
            undo.callback(os.dup2, stdout, 1)
            undo.callback(sys.stdout.flush)
            os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield


def own_bot_modules(players: Iterable[str]) -> list[str]:
    return [own[1] for player in players if (own := OWN_BOT.fullmatch(player))]


def is_bot_object(player: object) -> bool:
    return callable(getattr(player, "act", None)) or is_policy(player)


def bot_from(player: Any) -> Bot:
    """A bot that was given as an object, as its class, or as a policy."""
    if is_policy(player):
        return PolicyBot(player)
    if not is_bot_object(player):
        raise InputError(
            f"{brief(player)} is no player: give a name, a policy, or a bot with a method act(self, view)."
        )
    try:
        bot: Bot = player() if isinstance(player, type) else player
    except Exception as error:
        raise InputError(f"Cannot make a {player.__name__}: {error}. Give one that is already made.") from None
    return bot


def name_of(bot: Bot) -> str:
    player: Any = bot.policy if isinstance(bot, PolicyBot) else bot
    kind = player if inspect.isroutine(player) else type(player)
    module, name = (re.sub(r"[^\w.]", "_", word) for word in (kind.__module__, kind.__name__))
    return next((built_in for built_in, known in BOTS.items() if kind is known), f"bot:{module}:{name}")


def copy_of(bots: T, memo: dict[int, Any] | None = None) -> T:
    """Of a bot, or of anything that holds some."""
    try:
        return copy.deepcopy(bots, memo)
    except (TypeError, copy.Error) as error:
        raise InputError(f"A bot that was given cannot be copied ({error}). Give it a __deepcopy__.") from None
