"""A process of its own for games, so that no bot can hang a run, end it or write in its output."""

import faulthandler
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing, contextmanager
from pickle import PicklingError

from archsim.base.errors import ArchsimError, InputError
from archsim.game.bots.loading import BOTS
from archsim.game.players import bots_only
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.workers.processes import OwnedWorker

DEATHS_ALLOWED = 2  # a game that kills this many workers when played alone is marked as an error
DIED = "its worker died each time that it was played"
GRACE_S = 30  # after this much overtime a worker ends itself, as its parent must be gone

_plan: BenchPlan  # in a worker: the one whose games it is asked for


class Guard:
    """Has one worker, and replaces it when it dies or overstays. One thread plays; any may close it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: OwnedWorker | None = None
        self._loaded: BenchPlan | None = None
        self._closed = False

    def play(self, plan: BenchPlan, indices: Sequence[int]) -> list[GameRow]:
        if plan.built_in:  # these watch the clock themselves, so they can go many at a time
            try:
                rows: list[GameRow] = self.ready(plan).submit(_play, indices).result()
                return rows
            except BrokenExecutor:
                self._kill()
        return [self._alone(plan, index) for index in indices]

    def close(self) -> None:
        self._closed = True
        self._kill()

    def _alone(self, plan: BenchPlan, index: int) -> GameRow:
        for _ in range(DEATHS_ALLOWED):
            try:
                row: GameRow = self.ready(plan).submit(_play_one, index).result(plan.game_timeout_s)
                return row
            except TimeoutError:
                self._kill()
                return plan.timed_out(index)
            except BrokenExecutor:
                self._kill()
        return plan.failed(index, DIED)

    def ready(self, plan: BenchPlan) -> OwnedWorker:
        """A worker that holds this plan. The time that it takes to start is no game's, and no bot's."""
        for _ in range(DEATHS_ALLOWED):
            with self._lock:
                if self._closed:
                    raise CancelledError
                worker = self._worker = self._worker or OwnedWorker()
                if self._loaded is plan:
                    return worker
                starting = worker.submit(_hold, plan)
            death = ArchsimError("A worker dies as it starts, or as it unpickles the bots.")
            try:
                starting.result()
                if not plan.built_in:
                    death = _cannot_load(plan, "the import ends its process")
                    worker.submit(_import_bots).result(plan.game_timeout_s)
            except PicklingError:
                raise InputError("A bot that was given cannot be pickled, so no worker can play it.") from None
            except TimeoutError:
                self._kill()
                raise _cannot_load(plan, f"the import outlasts the game timeout of {plan.game_timeout_s:g} s") from None
            except BrokenExecutor:
                self._kill()
            else:
                self._loaded = plan
                return worker
        raise death

    def _kill(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.kill()
            self._worker = self._loaded = None


class Guards:
    """A guard for each thread that asks."""

    def __init__(self) -> None:
        self._by_thread: dict[int, Guard] = {}
        self._closed = False

    def play(self, plan: BenchPlan, indices: Sequence[int]) -> list[GameRow]:
        guard = self._by_thread.setdefault(threading.get_ident(), Guard())
        if self._closed:
            raise CancelledError
        return guard.play(plan, indices)

    def close(self) -> None:
        self._closed = True
        for guard in list(self._by_thread.values()):
            guard.close()


def check_bots(plan: BenchPlan) -> None:
    """Refuse a user's bot that cannot be loaded, without running any of it in this process."""
    if not plan.built_in:
        with closing(Guard()) as guard:
            guard.ready(plan)


def _cannot_load(plan: BenchPlan, why: str) -> InputError:
    own = dict.fromkeys(player for player in plan.players if player not in BOTS)
    return InputError(f"Cannot load {' or '.join(own)}: {why}.")


def _hold(plan: BenchPlan) -> None:
    global _plan
    _plan = plan


def _import_bots() -> None:
    with _ending_if_overdue():
        try:
            bots_only(_plan.seats)
        except InputError:
            raise
        except BaseException as error:
            raise _cannot_load(_plan, f"the import raises {type(error).__name__}") from None


def _play(indices: Sequence[int]) -> list[GameRow]:
    return _plan.play(indices)


def _play_one(index: int) -> GameRow:
    with _ending_if_overdue():
        try:
            return _plan.play([index])[0]
        except BaseException as error:  # a bot's own KeyboardInterrupt, say: a worker ignores the user's
            return _plan.failed(index, f"a bot raised {type(error).__name__}")


@contextmanager
def _ending_if_overdue() -> Iterator[None]:
    """This timer needs no interpreter lock, which a bot may hold for ever."""
    faulthandler.dump_traceback_later(_plan.game_timeout_s + GRACE_S, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
