"""Who sits where in each round of games, so that no player gains by its neighbours."""

from functools import cache, lru_cache
from itertools import permutations

Order = tuple[int, ...]  # for each seat, its player's place in the list of players
STRIDE = 1931  # a prime above 7, so that steps of this size visit every order of up to 7 players


@lru_cache(maxsize=64)
def balanced_order(players: int, round_number: int) -> Order:
    """The seating of one round, in which each seat starts once. Round 0 has the players as they are listed.

    Every 2 · (players − 1) rounds, each player has had each other as its left neighbour twice. The first player keeps
    its seat while the others are laid in a zigzag across a ring, which is turned and mirrored (Walecki's method).
    Each such set of rounds gives the places on that ring to other players, so all seatings come equally often.
    """
    others = players - 1
    if others < 2:
        return tuple(range(players))
    full_sets, within_set = divmod(round_number, 2 * others)
    turn, mirrored = divmod(within_set, 2)
    zigzag = [((step + 1) // 2 if step % 2 else -step // 2) % others for step in range(others)]
    orders = _orders(others)
    ring = dict(zip(zigzag, orders[full_sets * STRIDE % len(orders)], strict=True))
    seated = [ring[(place + turn) % others] for place in zigzag]
    return (0, *(reversed(seated) if mirrored else seated))


@cache
def _orders(others: int) -> list[Order]:
    return list(permutations(range(1, others + 1)))
