"""A base that strikes the table leaves no margin, however sound the arch is at that tilt."""

import numpy as np
import pytest
from pytest import approx

from archsim import load_toy
from archsim.statics.bulk_forecast import BulkForecast
from archsim.statics.forecast import Forecast
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents

CUBE, KEYSTONE = 21, 6
STURDY = {"arch.friction": 1.0, "arch.thickness_cm": 6, "base.mass_g": 600, "pieces.3.mass_g": 19}
GEOMETRY = geometry_of(load_toy(changes=STURDY))
EMPTY = Forecast(Contents(GEOMETRY), 0.0)


@pytest.mark.parametrize(("cup", "side"), [(2, 1), (10, -1)])
def test_a_forecast_gives_a_sound_arch_no_margin_if_its_base_tips(cup, side):
    [change] = EMPTY.placing(CUBE, cup).changes
    assert change.swing.tips
    assert EMPTY.statics.margin(change.loads.as_loads(), side * GEOMETRY.stop_angle) > 1
    assert change.margin_g() == 0


def test_an_arch_that_would_fall_anyway_keeps_its_shortfall():
    geometry = geometry_of(load_toy(changes={"arch.friction": 0.1, "pieces.3.mass_g": 60}))
    forecast = Forecast(Contents(geometry), 0.0).placing(CUBE, 2)
    [change] = forecast.changes
    assert change.swing.tips
    assert forecast.margin_g == approx(forecast.statics.margin(change.loads.as_loads(), geometry.stop_angle))
    assert forecast.margin_g < -1


def test_the_bulk_forecast_gives_no_margin_where_the_base_tips_and_only_there():
    bulk = BulkForecast(GEOMETRY)
    turns = bulk.position(EMPTY), np.array([[19.0], [30.0]])
    margins, after = bulk.margins(*turns), bulk.after(*turns)
    assert margins[[2, 10], 0, 0].tolist() == [0, 0]
    assert after.tilt[[2, 10], 1, 0] == approx([GEOMETRY.stop_angle, -GEOMETRY.stop_angle])
    assert margins[KEYSTONE, 0, 0] > 1
    assert bulk.margins(after, np.array([[1.0]]))[2, 1, 0, 2, 0, 0] == 0  # It already lies on its end.
    assert bulk.arch_g == approx(12 * 18 + 1.3 * 18)
