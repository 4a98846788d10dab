"""The mode in which a saved game goes on."""

from archsim.game.bots.ladder import LADDER
from archsim.game.game import Game
from archsim.screen.scenes.mode import Mode
from archsim.screen.scenes.modes.ladder import LadderMatch
from archsim.screen.scenes.modes.match import Match, usual_mode
from archsim.screen.scenes.modes.solo import Solo
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.ui.memory import ModeProgress


def mode_of_save(game: Game, standing: ModeProgress | None, sitting: TableSettings, routes: Routes) -> Mode:
    """The one that it was left in; if that is not known, a new match or practice. The sitting is made to fit."""
    sitting.seat_alone(routes.app.memory.now.steady_hand)
    person, *others = game.players
    if standing and standing.mode == "solo" and not others:
        sitting.toy = sitting.toy if standing.day else game.toy
        return Solo(sitting, routes, person, standing.day)
    rung = next((rung for rung, bot in enumerate(LADDER) if others == [bot.player]), None)
    if standing and standing.mode == "ladder" and rung is not None:
        sitting.toy = game.toy
        mode: Mode = LadderMatch(sitting, routes, rung, person)
    else:
        sitting.take_settings(game)
        sitting.steady = set(routes.app.memory.now.steady_seats)
        mode = usual_mode(sitting, routes)
    if standing and isinstance(mode, Match):
        mode.take_up(standing, len(game.players))
    return mode
