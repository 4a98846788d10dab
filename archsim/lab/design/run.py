"""Designing a toy to order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError
from archsim.base.seeds import checked_seed
from archsim.lab.design.advice import conflicts, influences
from archsim.lab.design.budget import SearchBudget
from archsim.lab.design.candidates import Candidate, meets
from archsim.lab.design.fit import best_fit, fit, fits, spans
from archsim.lab.design.order import Order, Ranges, read_order
from archsim.lab.design.report import DESIGN_FOLDER, DesignReport
from archsim.lab.design.room import rooms
from archsim.lab.design.search import Search
from archsim.lab.design.trials import TrialGames
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.pool import Pool, ThisProcess
from archsim.lab.workers.progress import Progress, checked_progress
from archsim.toy.spec.reading import ToyLike, load_toy
from archsim.toy.spec.scatter import read_scatter

PERCENT = 100
BUDGET = SearchBudget()


def design(
    toy: ToyLike = None,
    *,
    want: Ranges,
    free: Ranges,
    changes: Mapping[str, object] | None = None,
    scatter: Mapping[str, object] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    progress: Progress | None = None,
) -> DesignReport:
    """Find values of the `free` keys that bring each measure of `want` into its range, each given as (low, high).

    Ctrl-C ends the search, and the report then holds the best toy so far.
    """
    workers, show = worker_count(jobs), checked_progress(progress)
    order = read_order(load_toy(toy, changes), want, free, read_scatter(scatter), checked_seed(seed))
    folder = None if out is None else DESIGN_FOLDER.checked(out)
    # Readings are worked out here sooner than a worker could start.
    with open_pool(workers, scheduler) if order.needs_games else nullcontext(ThisProcess()) as pool:
        report = fill_order(order, pool, BUDGET, show)
    if folder:
        report.write(folder)
    return report


def fill_order(order: Order, pool: Pool, budget: SearchBudget, show: Progress) -> DesignReport:
    """Search within the budget, and report on the best toy. After Ctrl-C the report has all that was known by then."""
    trials = TrialGames(
        order.scatter, pool, lambda work: show(min(int(PERCENT * work / budget.work), PERCENT - 1), PERCENT)
    )
    search = Search(order, trials, budget)
    reports: list[DesignReport] = []  # an interrupt leaves those that were already yielded
    try:
        show(0, PERCENT)
        reports.extend(_searching(search) if order.needs_games else _fitting(search))
        show(PERCENT, PERCENT)
    except KeyboardInterrupt:
        if not _best(search):
            raise
        return replace(reports[-1] if reports else _unjudged(search), interrupted=True)
    return reports[-1]


def _searching(search: Search) -> Iterator[DesignReport]:
    """The report, as it grows."""
    search.run()
    yield (report := _unjudged(search))
    order, best = search.order, report.best
    if best.built.fault:
        return
    fresh = search.fresh_games(best)
    yield (report := replace(report, fresh=fresh, met=meets(order, best, fresh)))
    yield (report := replace(report, influences=influences(search, best)))
    if report.met:
        yield replace(report, rooms=rooms(order, best, fresh.measures, search.trials, search.budget))
    else:
        yield replace(report, conflicts=conflicts(search))


def _fitting(search: Search) -> Iterator[DesignReport]:
    """As `_searching`, for an order that needs no games."""
    fit(search.tried)
    yield (report := _unjudged(search))
    order, best = search.order, report.best
    if fits(order, best):
        yield (report := replace(report, met=True, spans=spans(search.tried, best)))
        yield replace(report, rooms=rooms(order, best, {}, search.trials, search.budget))


def _best(search: Search) -> Candidate | None:
    return search.best() if search.order.needs_games else best_fit(search.tried)


def _unjudged(search: Search) -> DesignReport:
    best = _best(search)
    if not best:
        ((fault, _),) = Counter(candidate.built.fault for candidate in search.tried).most_common(1)
        raise InputError(f"No toy within those ranges can be built. For example, {fault}")
    return DesignReport(search.order, best, len(search.tried), len(search.stepped))
