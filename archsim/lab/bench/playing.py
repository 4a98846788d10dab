"""Playing a plan's games on a pool."""

from collections.abc import Iterator, Sequence
from functools import partial

from archsim.game.bots.loading import BOTS, own_bot_modules, single_file_of
from archsim.game.bots.simple import Bot
from archsim.game.players import bots_only
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.workers.pool import Lost, Pool
from archsim.lab.workers.user_code import UserCode

# Games in a batch: about a fifth of a second's worth, so that dispatch costs little and an interrupt loses little.
LARGEST_BATCH = {"estimate": 100, "fast": 10}


def user_code_of(plan: BenchPlan) -> UserCode | None:
    """What the pool must guard. Built-in bots need no guard, as they watch the clock themselves."""
    if plan.built_in:
        return None
    name = " or ".join(dict.fromkeys(player for player in plan.players if player not in BOTS))
    modules = {module: single_file_of(module) for module in own_bot_modules(plan.players)}
    return UserCode(name, _load, plan.seats, modules, plan.game_timeout_s)


def _load(seats: Sequence[str | Bot]) -> None:
    """One at a time, since a tournament may have more players than a table has seats."""
    for seat in seats:
        bots_only([seat])


def play_rows(pool: Pool, plan: BenchPlan, indices: Sequence[int]) -> Iterator[list[GameRow]]:
    """In order, a batch at a time."""
    play = plan.row if plan.built_in else partial(_row_with_own_bots, plan)
    return pool.stream(play, indices, LARGEST_BATCH.get(plan.accuracy, 1), partial(_lost_row, plan))


def _row_with_own_bots(plan: BenchPlan, index: int) -> GameRow:
    try:
        return plan.row(index)
    except BaseException as error:  # from a bot's code outside its moves, such as its __deepcopy__
        return plan.failed(index, f"a bot raised {type(error).__name__}")


def _lost_row(plan: BenchPlan, index: int, why: Lost) -> GameRow:
    if why.timed_out:
        return plan.timed_out(index, why.last_word)
    return plan.failed(index, "its worker died each time that it was played")
