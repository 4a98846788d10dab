"""Playing a round robin of bots, in a folder that a later run can carry on in."""

import time
import warnings
from collections.abc import Mapping
from contextlib import nullcontext

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError
from archsim.base.seeds import checked_seed
from archsim.files.writing import as_folder
from archsim.game.bare_game import referee_for
from archsim.game.bots.loading import copy_of
from archsim.game.players import Players
from archsim.lab.bench.filling import RowFiller, checked_games, checked_keep_rows, checked_timeout
from archsim.lab.bench.folder import RunFolder
from archsim.lab.bench.games_file import GamesFile
from archsim.lab.bench.plan import GAME_TIMEOUT_S
from archsim.lab.bench.playing import user_code_of
from archsim.lab.bench.report import DoubtfulResults
from archsim.lab.bench.top_heavy import set_aside_top_heavy
from archsim.lab.tournament.folder import TOURNAMENT_FILE, TOURNAMENT_FOLDER, TournamentSettings, read_tournament
from archsim.lab.tournament.plan import TournamentPlan, entrants
from archsim.lab.tournament.report import TournamentReport
from archsim.lab.tournament.standings import StandingsTally
from archsim.lab.variants import Toys, variants_of
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.progress import Progress, checked_progress
from archsim.physics.accuracy import solver_for


def tournament(
    games: int,
    toy: Toys = None,
    *,
    players: Players,
    changes: Mapping[str, object] | None = None,
    seed: int = 0,
    accuracy: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
    game_timeout_s: float = GAME_TIMEOUT_S,
    keep_rows: bool = True,
) -> TournamentReport:
    """Let each pair of players play this many games, and rate them.

    Each seed from `seed` on is played twice, with the seats swapped, so an odd number of games is raised by one.
    """
    started = time.perf_counter()
    seeds, workers, tell = (checked_games(games) + 1) // 2, worker_count(jobs), checked_progress(progress)
    solver = solver_for("fast" if accuracy is None else accuracy)
    timeout_s, keep_rows = checked_timeout(game_timeout_s), checked_keep_rows(keep_rows)
    variants = variants_of(toy, changes, None)
    if len(variants) > 1:
        raise InputError("A tournament is played on one toy. `bench` compares several.")
    referee_for(variants[0].toy, 2)
    playable, _ = set_aside_top_heavy(variants)
    plan = TournamentPlan(playable, copy_of(entrants(players)), checked_seed(seed), 0, solver, timeout_s)
    checked_seed(plan.seed + seeds - 1)
    folder = None if out is None else as_folder(out)
    settings = TournamentSettings.of(plan, stored=bool(folder))
    store = RunFolder(folder, TOURNAMENT_FOLDER, TOURNAMENT_FILE, settings) if folder else None
    if store:
        store.check_same_run()  # before any wait for a cluster

    with open_pool(workers, scheduler, user_code_of(plan)) as pool, store.claimed() if store else nullcontext():
        tally = StandingsTally(plan)
        filler = RowFiller(plan, folder, 2 * seeds, len(plan.pairs), tally.add)
        kept = filler.play_the_rest(pool, keep_rows, lambda done: tell(done, filler.total))
        played, wall_s = filler.total - filler.found, time.perf_counter() - started
        report = TournamentReport(plan, settings, tally.standings(), played, wall_s, kept)
        if folder:
            report.write_summary(folder)
    if report.warning:
        warnings.warn(report.warning, DoubtfulResults, stacklevel=2)
    return report


def load_tournament(folder: PathLike) -> TournamentReport:
    """Add up a stored tournament, finished or not, without playing anything."""
    path = as_folder(folder)
    plan, settings = read_tournament(path)
    tally = StandingsTally(plan)
    for row in GamesFile(path, plan).rows():
        tally.add(row)
    return TournamentReport(plan, settings, tally.standings(), played=0, wall_s=0.0, kept=path.absolute())
