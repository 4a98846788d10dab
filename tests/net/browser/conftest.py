from contextlib import ExitStack, contextmanager

import pytest
from browser_guests import FRUGAL, Phone
from browsers import LiveHost, chromium
from tables import FEW_PIECES

from archsim.net.art import ToyArt

_ART = {}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Meanwhile a toy's art is made only once, and a host that outlasts a test has a data folder too."""
    folder = tmp_path_factory.mktemp("data")
    with chromium() as opened, pytest.MonkeyPatch.context() as patch:
        patch.setattr("archsim.net.host.ToyArt", lambda toy: _ART.setdefault(repr(toy), ToyArt(toy)))
        patch.setattr("archsim.files.data_folder.user_data_path", lambda *_, **__: folder)
        yield opened


@contextmanager
def visits(browser):
    """At the end, no page may have logged an error, or asked for anything from elsewhere."""
    guests = []

    def visit(kind, url, **options):
        guests.append(kind(browser, url, **(FRUGAL | options)))
        return guests[-1]

    yield visit
    problems = [problem for guest in guests for problem in guest.problems]
    for guest in guests:
        guest.context.close()
    assert not problems


@pytest.fixture
def hosting(browser):
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(LiveHost(*arguments, **options))


@pytest.fixture
def visit(browser, hosting):
    with visits(browser) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_table(browser):
    """A page is slow to load, so tests share this one. Each sets up a position of its own."""
    with LiveHost(changes=FEW_PIECES) as host, visits(browser) as visit:
        phone = visit(Phone, host.url).sit("Ann")
        host.seat_absentee("Ben")
        yield host, phone


@pytest.fixture
def seated(shared_table):
    """A host, and an upright phone in its first seat. The game waits whenever it is the other's move."""
    host, phone = shared_table
    if phone.finger:
        phone.touch("Cancel")
    phone.page.set_viewport_size(Phone.device["viewport"])
    host.gathering.mode.steady = frozenset()
    host.set_up(lambda state: state.decider == 1, first=1)
    phone.until("table.view.stopped_for === 1")
    return host, phone
