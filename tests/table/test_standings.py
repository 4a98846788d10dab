import pytest
from tables import settings_for, table_for

from archsim.table.memory import Memory
from archsim.table.modes.ladder import LadderMatch
from archsim.table.standings import Tally, standings_of
from archsim.table.table import Table


@pytest.mark.parametrize(
    ("losers", "falls", "won"), [([1], (0, 1), False), ([0, 1, 0], (2, 1), False), ([1, 1], (0, 2), True)]
)
def test_only_a_won_rung_brings_a_trophy(losers, falls, won):
    table = Table(LadderMatch(settings_for(), Memory(), 0, "Ann"))
    table.mode.losers = losers
    assert standings_of(table) == Tally(falls, deciding=2, person_won=won, trophy=won)


def test_a_match_among_friends_brings_no_trophy_and_practice_has_no_score():
    table = table_for(best_of=3)
    table.mode.losers = [0, 0]
    assert standings_of(table) == Tally((2, 0), 2, person_won=True)
    assert standings_of(table_for(["Ann"])) == Tally()
