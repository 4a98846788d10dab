"""Thousands of turns at once, against the same turns forecast one by one."""

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.bulk_forecast import BulkForecast
from archsim.statics.forecast import Forecast
from archsim.toy.contents import Contents
from archsim.toy.geometry import geometry_of

WEDGES, CUBES = [7, 8, 9], [21, 22, 23]


def setting(changes):
    geometry = geometry_of(load_toy(changes=changes))
    added_g = np.cumsum([[geometry.piece_masses[piece] for piece in kind] for kind in (WEDGES, CUBES)], axis=1)
    return BulkForecast(geometry), Forecast(Contents(geometry), 0.0).placing(0, 9), added_g


# Rolling resistance stops the rocker short of balance, which only a turn's first piece allows for.
@pytest.mark.parametrize(
    ("changes", "pieces"), [({}, 1), ({"base.rolling_resistance_cm": 0}, 3), ({"base.fixed": True}, 3)], ids=str
)
def test_each_cup_mass_and_number_has_about_the_margin_of_its_own_forecast(changes, pieces):
    bulk, start, added_g = setting(changes)
    margins, _ = bulk.turns(bulk.position(start), added_g[:, :pieces])
    assert margins.shape == (13, 2, pieces)
    for (cup, mass, number), margin in np.ndenumerate(margins):
        one = Forecast(start.contents, start.tilt).placing_all((WEDGES, CUBES)[mass][: number + 1], cup)
        assert margin == approx(one.margin, abs=0.005 * bulk.arch_weight)
    assert np.ptp(margins) > 0.01 * bulk.arch_weight


def test_a_second_turn_adds_its_axes_after_those_of_the_first():
    bulk, start, added_g = setting({})
    _, first = bulk.turns(bulk.position(start), added_g)
    margins, _ = bulk.turns(first, added_g)
    one = first._replace(reserves=first.reserves[9, 1, 2], moment=first.moment[9, 1, 2], tilt=first.tilt[9, 1, 2])
    assert margins.shape == (13, 2, 3, 13, 2, 3)
    assert margins[9, 1, 2] == approx(bulk.turns(one, added_g)[0], abs=1e-4)
