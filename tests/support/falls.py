"""Stress runs whose falls several tests look at. Each is run once."""

from functools import cache

from stress_runs import SEVEN

from archsim import stress
from archsim.lab.stress.output.falls import falls_of


@cache
def felled(test):
    options = {"block": 2} if test == "load" else {}
    return stress(test, SEVEN, jobs=1, **options)


@cache
def footage_of(test):
    return falls_of(felled(test).designs)[0].footage
