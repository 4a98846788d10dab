"""Opening a party game's window."""

from archsim.party.menu import PartyMenu
from archsim.party.settings import Settings
from archsim.screen.ui.app import App


def play(settings: Settings) -> None:
    """Returns when the window has been closed and the game saved. Raises `NoDisplay`."""
    app = App()
    menu = PartyMenu(app, settings)
    app.show(menu)
    try:
        app.run()
    finally:
        menu.close()
