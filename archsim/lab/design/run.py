"""Designing a toy to order."""

from collections import Counter
from collections.abc import Mapping

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError
from archsim.base.seeds import checked_seed
from archsim.lab.design.advice import Influence, conflicts, influences
from archsim.lab.design.budget import SearchBudget
from archsim.lab.design.order import Order, Ranges, read_order
from archsim.lab.design.report import DESIGN_FOLDER, DesignReport
from archsim.lab.design.search import Search
from archsim.lab.design.trials import TrialGames
from archsim.lab.workers.opening import open_pool, worker_count
from archsim.lab.workers.pool import Pool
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
    with open_pool(workers, scheduler) as pool:
        report = fill_order(order, pool, BUDGET, show)
    if folder:
        report.write(folder)
    return report


def fill_order(order: Order, pool: Pool, budget: SearchBudget, show: Progress) -> DesignReport:
    """Search within the budget, and report on the best toy."""
    trials = TrialGames(
        order.scatter, pool, lambda work: show(min(int(PERCENT * work / budget.work), PERCENT - 1), PERCENT)
    )
    search, interrupted = Search(order, trials, budget), False
    ranked: tuple[Influence, ...] = ()
    try:
        show(0, PERCENT)
        search.run()
        if best := search.best():
            search.finish(best)
            ranked = () if best.built.fault else influences(search, best)
        show(PERCENT, PERCENT)
    except KeyboardInterrupt:
        if not search.best():
            raise
        interrupted = True
    best = search.best()
    if not best:
        ((fault, _),) = Counter(candidate.built.fault for candidate in search.tried).most_common(1)
        raise InputError(f"No toy within those ranges can be built. For example, {fault}")
    met = search.meets(best)
    obstacles = () if met or interrupted else conflicts(search)
    return DesignReport(order, best, met, interrupted, ranked, obstacles, len(search.tried), len(search.stepped))
