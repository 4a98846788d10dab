from contextlib import ExitStack

import pytest
from browsers import LiveHost, chromium

from archsim.net.art import ToyArt

# Few pixels and no motion that is only for show, since a browser without a graphics card draws slowly.
FRUGAL = {"device_scale_factor": 0.25, "reduced_motion": "reduce"}
_ART = {}


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def hosting(browser, monkeypatch):
    """Opens a `LiveHost`. A toy's art is made only once."""
    monkeypatch.setattr("archsim.net.host.ToyArt", lambda toy: _ART.setdefault(repr(toy), ToyArt(toy)))
    with ExitStack() as stack:

        def host(*arguments, **options):
            opened = LiveHost(*arguments, **options)
            stack.callback(opened.close)
            return opened

        yield host


@pytest.fixture
def visit(browser, hosting):
    """Opens a page. Every test also shows that its pages logged no error and asked for nothing from elsewhere."""
    guests = []

    def opened(kind, url, **options):
        guests.append(kind(browser, url, **(FRUGAL | options)))
        return guests[-1]

    yield opened
    problems = [problem for guest in guests for problem in guest.problems]
    for guest in guests:
        guest.context.close()
    assert not problems
