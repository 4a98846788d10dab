"""Seeds, which fix a game's dice and its bots."""

import secrets

from archsim.base.arguments import whole

MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly
FRESH_SEEDS = 10**15  # too many for a bot to try them all against the rolls that it has seen


def checked_seed(seed: int | None) -> int:
    """None draws a fresh one."""
    return secrets.randbelow(FRESH_SEEDS) if seed is None else whole(seed, "seed", 0, MAX_SEED)


def next_seed(seed: int | None) -> int | None:
    """A seed that was given runs on by one, so that rematches can be repeated too."""
    return None if seed is None else (seed + 1) % (MAX_SEED + 1)
