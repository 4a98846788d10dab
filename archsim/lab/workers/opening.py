"""Choosing the pool for a run."""

from contextlib import AbstractContextManager, nullcontext

from joblib import cpu_count  # which heeds a container's share of the cores

from archsim.base.arguments import is_whole, plain
from archsim.base.errors import InputError, brief
from archsim.lab.workers.cluster import cluster_pool
from archsim.lab.workers.local import local_pool
from archsim.lab.workers.pool import Pool, ThisProcess
from archsim.lab.workers.user_code import UserCode

MAX_JOBS = 1024


def open_pool(
    jobs: int | None, scheduler: str | None = None, user_code: UserCode | None = None
) -> AbstractContextManager[Pool]:
    """The workers of a Dask scheduler, or else `jobs` on this machine. Leaving the pool stops all its work.

    A run that calls `user_code` is refused on entering, unless the workers can load it.
    """
    workers = worker_count(jobs)
    code = user_code.packed() if user_code else None
    if scheduler is not None:
        return cluster_pool(scheduler, code)
    return local_pool(workers, code) if code or workers > 1 else nullcontext(ThisProcess())


def worker_count(jobs: int | None) -> int:
    if jobs is None or is_whole(jobs, -1, -1):
        return int(cpu_count())
    if not is_whole(jobs, 1, MAX_JOBS):
        raise InputError(
            f"{brief(plain(jobs))} workers is not possible. Allowed: 1 to {MAX_JOBS}, or -1 for every core."
        )
    return int(jobs)
