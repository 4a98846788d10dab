"""Opening a party game's menu, in a window of its own or in one that is open."""

from collections.abc import Callable

from archsim.party.menu import PartyMenu
from archsim.party.settings import PartySettings
from archsim.screen.ui.app import App


def open_quiz(kind: str, app: App, leave: Callable[[], None]) -> None:
    """Show the menu of "arrogance" or "trivia". Its Back button finishes saving, and calls `leave`."""
    app.show(PartyMenu(app, PartySettings.checked(kind, None, None, None), leave))


def play(settings: PartySettings) -> None:
    """Returns when the window has been closed and the game saved. Raises `NoDisplay`."""
    app = App()
    menu = PartyMenu(app, settings)
    app.show(menu)
    try:
        app.run()
    finally:
        menu.close()
