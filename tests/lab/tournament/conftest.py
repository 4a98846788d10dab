import pytest

from archsim.lab.tournament.report import TournamentReport


@pytest.fixture
def figures():
    """Drawing takes longer than the few games that a test plays, so a test that looks at the figures asks for this."""


@pytest.fixture(autouse=True)
def only_what_is_looked_at(request, monkeypatch):
    if "figures" not in request.fixturenames:
        monkeypatch.setattr(TournamentReport, "_pictures", lambda _: [])
