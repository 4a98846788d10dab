"""The command that opens the two quiz games."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def party(
    game: Annotated[str, Argument(metavar="arrogance|trivia")],
    deck: Annotated[Path | None, Option(metavar="FILE", help="Your own cards, as CSV or .xlsx.")] = None,
    players: Annotated[str | None, Option(metavar="LIST", help="Names, such as Ann,Ben,Cy.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Fixes the shuffle and the spinner.")] = None,
) -> None:
    """Play a quiz game with people around one screen."""
    from archsim.party import launch
    from archsim.party.settings import PartySettings

    launch.play(PartySettings.checked(game, deck, players, seed))
