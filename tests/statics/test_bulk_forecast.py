"""Thousands of turns at once, against the same turns forecast one by one."""

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.bulk_forecast import LANDING_FULLNESS, BulkForecast
from archsim.statics.forecast import Forecast
from archsim.statics.piles import resting_place
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents

WEDGES, CUBES = [7, 8, 9], [21, 22, 23]


def setting(changes):
    geometry = geometry_of(load_toy(changes=changes))
    added_g = np.cumsum([[geometry.piece_masses[piece] for piece in kind] for kind in (WEDGES, CUBES)], axis=1)
    return BulkForecast(geometry), Forecast(Contents(geometry), 0.0).placing(0, 9), added_g


def excess_g(changes, pieces):
    """By cup, mass and number: how much more margin the bulk forecast gives a turn than its own forecast does."""
    bulk, start, added_g = setting(changes)
    margins = bulk.margins(bulk.position(start), added_g[:, :pieces])
    assert margins.shape == (13, 2, pieces)
    assert np.ptp(margins) > 2
    for cup, mass, number in np.ndindex(margins.shape):
        turn = start.afresh().placing_all((WEDGES, CUBES)[mass][: number + 1], cup)
        margins[cup, mass, number] -= turn.margin_g
    return margins


def test_a_first_piece_has_its_own_forecasts_margin_within_half_a_gram():
    assert abs(excess_g({}, pieces=1)).max() < 0.5


@pytest.mark.parametrize("changes", [{"base.rolling_resistance_cm": 0}, {"base.fixed": True}], ids=str)
def test_where_its_assumptions_hold_it_is_mostly_exact_and_a_missing_mechanism_only_adds_margin(monkeypatch, changes):
    def landing(contents, cup, *_):
        return resting_place(contents, cup, 0, 0.0, LANDING_FULLNESS)

    monkeypatch.setattr("archsim.statics.forecast.resting_place", landing)
    excess = excess_g(changes, pieces=3)
    assert excess.min() > -1e-3
    assert np.median(excess) < 1e-3


def test_a_second_turn_adds_its_axes_after_those_of_the_first():
    bulk, start, added_g = setting({})
    first = bulk.after(bulk.position(start), added_g)
    margins = bulk.margins(first, added_g)
    one = first._replace(reserves=first.reserves[9, 1, 2], moment=first.moment[9, 1, 2], tilt=first.tilt[9, 1, 2])
    assert margins.shape == (13, 2, 3, 13, 2, 3)
    assert margins[9, 1, 2] == approx(bulk.margins(one, added_g), abs=1e-4)


def test_a_piece_that_is_eased_on_leaves_the_margin_of_the_arch_in_balance():
    bulk, start, added_g = setting({"base.rolling_resistance_cm": 0})
    swung, eased = (bulk.margins(bulk.position(start), added_g, eased)[11, 1, 0] for eased in (False, True))
    assert eased == approx(start.placing(CUBES[0], 11).afresh().unchanged().margin_g, abs=0.5)
    assert eased > swung + 1
