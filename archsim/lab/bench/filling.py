"""Getting all the rows of a benchmark or a tournament: those that its folder holds, and then the rest."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path

from archsim.base.arguments import is_whole, plain, real
from archsim.base.errors import InputError, brief
from archsim.game.bots.loading import BOTS
from archsim.lab.bench.games_file import GamesFile, KeptRows
from archsim.lab.bench.plan import BenchPlan, GameRow
from archsim.lab.bench.playing import play_rows
from archsim.lab.bench.rows import RowPacker
from archsim.lab.workers.pool import Pool

MAX_GAMES = 100_000_000
MAX_TIMEOUT_S = 1_000_000
# The games that are played again before a run is carried on.
REPLAYED_STEPPED, REPLAYED_STATIC, REPLAYED_WITH_OWN_BOTS = 4, 32, 8


def checked_games(games: int) -> int:
    if not is_whole(games, 1, MAX_GAMES):
        raise InputError(f"{brief(plain(games))} games is not possible. Allowed: 1 to {MAX_GAMES:,}.")
    return int(games)


def checked_timeout(game_timeout_s: float) -> float:
    return real(game_timeout_s, "The game timeout, in seconds", 0.001, MAX_TIMEOUT_S)


def checked_keep_rows(keep_rows: bool) -> bool:
    if not isinstance(plain(keep_rows), bool):
        raise InputError(f"keep_rows must be True or False, not {brief(keep_rows)}.")
    return bool(keep_rows)


class RowFiller:
    """Gives every row to `count`, in order. Those of the folder are given at once."""

    def __init__(
        self, plan: BenchPlan, folder: Path | None, games: int, groups: int, count: Callable[[GameRow], None]
    ) -> None:
        """Each of the `groups`, which are designs or pairs of players, plays so many games."""
        self._plan, self._folder, self._count = plan, folder, count
        self._file = GamesFile(folder, plan) if folder else None
        self._to_replay: dict[int, GameRow] = {}
        self.found, self.total = 0, games * groups
        replayed = REPLAYED_STEPPED if plan.solver else REPLAYED_STATIC
        for row in self._file.rows(to_carry_on=True) if self._file else ():
            has_own_bot = not plan.built_in and not BOTS.keys() >= set(row.heading.players)
            wanted = len(self._to_replay) < (replayed if plan.built_in else REPLAYED_WITH_OWN_BOTS)
            if wanted and (plan.built_in or has_own_bot) and row.result.status != "error":
                self._to_replay[self.found] = row
            count(row)
            self.found += 1
        if self.found > self.total:
            done = -(-self.found // groups)
            raise InputError(
                f"{folder} already holds {done:,} games. Ask for at least that many, or choose another folder."
            )

    def play_the_rest(self, pool: Pool, keep_rows: bool, progress: Callable[[int], None]) -> KeptRows:
        packer = RowPacker() if keep_rows and not self._folder else None
        done = self.found
        progress(done)
        if done < self.total:
            self._check_same_games(pool)
        for rows in play_rows(pool, self._plan, range(done, self.total)):
            if self._file:
                self._file.append(rows)
            if packer:
                packer.add(rows)
            for row in rows:
                self._count(row)
            done += len(rows)
            progress(done)
        return packer.finish() if packer else self._folder and self._folder.absolute()

    def _check_same_games(self, pool: Pool) -> None:
        """Catches a change that no version or fingerprint tells of, such as one to a file that a bot reads."""

        def replayed() -> list[GameRow]:
            return list(chain.from_iterable(play_rows(pool, self._plan, list(self._to_replay))))

        rows = replayed()
        pairs = zip(rows, self._to_replay.values(), strict=True)
        changed = [row for row, stored in pairs if row.result.status != "error" and not row.ends_as(stored)]
        # A user's bot need not play the same way twice, so it is held to its rows only if it shows that it does.
        if changed and (self._plan.built_in or (2 * len(changed) > len(rows) and rows == replayed())):
            raise InputError(
                f"Game {changed[0].heading.game} in {self._folder} now ends differently: its row was edited, or "
                "another version of the model or of a bot played it. Choose another folder."
            )
