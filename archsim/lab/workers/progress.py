"""How a long run tells its caller how far it has come."""

import inspect
from collections.abc import Callable

from archsim.base.errors import InputError, brief

Progress = Callable[[int, int], None]  # done, of how many


def checked_progress(progress: Progress | None) -> Progress:
    if progress is None:
        return lambda done, total: None
    if isinstance(progress, type) or not _takes_two(progress):
        raise InputError(f"progress must be a function of (done, total), not {brief(progress)}.")
    return progress


def _takes_two(function: Progress) -> bool:
    try:
        inspect.signature(function).bind(0, 0)
    except TypeError:
        return False
    except ValueError:
        pass  # a built-in function that does not tell what it takes
    return True
