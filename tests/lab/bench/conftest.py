"""Drawing figures, and stepping games to check an estimate, take longer than the few games that a test plays.

So each is done only for a test that looks at it, and that asks for its fixture.
"""

import pytest

from archsim.lab.bench import run
from archsim.lab.bench.report import BenchReport


@pytest.fixture
def figures():
    pass


@pytest.fixture
def stepped_check():
    pass


@pytest.fixture(autouse=True)
def only_what_is_looked_at(request, monkeypatch):
    if "figures" not in request.fixturenames:
        monkeypatch.setattr(BenchReport, "_pictures", lambda _: [])
    if "stepped_check" not in request.fixturenames:
        monkeypatch.setattr(run, "check_by_stepping", lambda *_: None)
