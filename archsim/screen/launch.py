"""Opening the window: on a game to play, or on a record or the falls of a stress test to watch."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from archsim.base.arguments import PathLike
from archsim.base.errors import ArchsimError, InputError
from archsim.base.names import is_bot
from archsim.game.bots.ladder import LADDER
from archsim.game.bots.loading import own_bot_modules
from archsim.game.challenges import catalogue
from archsim.game.game import Game
from archsim.game.players import DEFAULT_PLAYERS, bots_only, parse_players
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.game.replay import resume
from archsim.render.films.filmed_fall import FilmedFall
from archsim.screen.scenes.fall_viewer import FallViewer
from archsim.screen.scenes.flow import Flow, OpenQuiz
from archsim.screen.scenes.viewer import Viewer
from archsim.screen.ui.app import App
from archsim.screen.ui.drivers import NoDisplay
from archsim.table.hosting.doorway import OpenDoorway
from archsim.table.hosting.saves import HOSTED, find_hosted, host_again
from archsim.table.memory import Memory
from archsim.table.modes.carrying_on import is_waiting, reopen
from archsim.table.modes.challenge import own_folder
from archsim.table.modes.match import plain_mode
from archsim.table.remembered import Remembered
from archsim.table.settings import TableSettings, as_asked
from archsim.table.toys import BLURBS, PARTY_TOY, playable
from archsim.toy.spec.bundled import bundled_toys
from archsim.toy.spec.model import Toy

WINDOW_PLAYERS = ("Player 1", LADDER[0].player)


@dataclass(frozen=True)
class PlayRequest:
    """How play starts. All that can be wrong with it has been found before a window opens."""

    game: Game  # the one to carry on, or one with the settings asked for
    scene: Literal["menu", "building", "play"]
    seed: int | None  # None if none was asked for
    stand_ins: tuple[str, ...]  # who plays if there is no display
    toy_chosen: bool  # if not, the window has its own toy, and the terminal the classic one
    resumed: Path | None = None  # the record that `game` came from, unless other players have taken it over

    @classmethod
    def checked(
        cls,
        *,
        toy: Toy | None,
        players: str | None,
        seed: int | None,
        first: int | None,
        accuracy: str | None,
        saved: PathLike | None,
    ) -> Self:
        """None stands for a setting that was not given."""
        if saved is not None:
            if any(given is not None for given in (toy, seed, first, accuracy)):
                raise InputError(
                    "A resumed game keeps its own toy, seed, first seat and accuracy; leave those options out."
                )
            record = load_record(saved)
            game = resume(record, players)
            resumed = Path(saved) if game.players == record.players else None
            return cls(game, "play", None, _as_bots(game.players), toy_chosen=True, resumed=resumed)
        # By its path, so that a file that happens to have the same name is not taken for it.
        shown = bundled_toys()[PARTY_TOY] if toy is None else toy
        game = Game(shown, WINDOW_PLAYERS if players is None else players, seed, first or 0, accuracy or "standard")
        if players is None:
            return cls(game, "menu", seed, DEFAULT_PLAYERS, toy_chosen=toy is not None)
        return cls(game, "building", seed, _as_bots(game.players), toy_chosen=toy is not None)


def play(opening: PlayRequest, open_quiz: OpenQuiz | None = None, open_doorway: OpenDoorway | None = None) -> None:
    """Returns when the window has been closed and the game saved. Raises `NoDisplay`."""
    app, game = App(), opening.game
    settings = TableSettings(game.toy, game.players, game.first, opening.seed, as_asked(game))
    if opening.scene == "menu":
        _recall(settings, app.memory.now, opening.toy_chosen)
    elif app.memory.now.steady_hand:
        settings.steady = set(range(len(game.players)))
    flow = Flow(app, settings, open_quiz, open_doorway)
    match opening.scene:
        case "menu":
            flow.menu()
        case "building":
            flow.build(plain_mode(settings, app.memory))
        case "play" if opening.resumed and is_waiting(opening.resumed, settings, app.memory):
            flow.carry_on(reopen(opening.resumed, settings, app.memory))
        case "play":
            flow.play(plain_mode(settings, app.memory), game)
    flow.run()


def play_one_challenge(
    wanted: str,
    other_options: Iterable[object] = (),
    open_quiz: OpenQuiz | None = None,
    open_doorway: OpenDoorway | None = None,
) -> None:
    """By its file or name. A faulty one is refused before a window opens. Raises `NoDisplay`."""
    if any(option not in (None, [], ()) for option in other_options):
        raise InputError("A challenge has its own toy, players and position; leave the other options out.")
    entry = catalogue.find(wanted, own_folder())
    entry.attempt()
    flow = _usual_flow(App(), open_quiz, open_doorway)
    flow.challenges(entry)
    flow.run()


def is_hosted(saved: Path) -> bool:
    with suppress(OSError):  # the reader of records says what is wrong
        return saved.is_file() and HOSTED.kind.recognises(saved)
    return False


def play_hosted(
    saved: Path, players: str | None, other_options: Iterable[object], open_quiz: OpenQuiz, open_doorway: OpenDoorway
) -> None:
    """Host a saved match again. A faulty one is refused before a window opens."""
    if any(option not in (None, [], ()) for option in other_options):
        raise InputError("A resumed match keeps its own toy, seeds, first seat and accuracy; leave those options out.")
    gathering = host_again(find_hosted(saved), Memory(), players, screen=True)
    try:
        flow = _usual_flow(App(memory=gathering.memory), open_quiz, open_doorway)
    except NoDisplay as error:
        raise ArchsimError(f"{error} `archsim host --resume {saved}` needs none.") from None
    flow.menu()  # to which a lobby goes back
    try:
        flow.host(gathering)
    except ArchsimError as error:
        flow.menu(str(error))
    flow.run()


def _usual_flow(app: App, open_quiz: OpenQuiz | None, open_doorway: OpenDoorway | None) -> Flow:
    settings = TableSettings(playable(PARTY_TOY), WINDOW_PLAYERS)
    _recall(settings, app.memory.now, toy_chosen=False)
    return Flow(app, settings, open_quiz, open_doorway)


def _recall(settings: TableSettings, remembered: Remembered, toy_chosen: bool) -> None:
    """The last line-up and toy, where they can still be used."""
    if not toy_chosen and remembered.toy in BLURBS:
        settings.toy = playable(remembered.toy)
    with suppress(InputError):
        players = parse_players(remembered.players)
        if not own_bot_modules(players) and settings.first < len(players):
            settings.players = players


def play_unseen(opening: PlayRequest) -> Record:
    """Bots take the people's seats, and play to the end without a window."""
    game = opening.game
    if not opening.toy_chosen:
        game = Game(None, game.players, game.seed, game.first, game.world.solver.accuracy)
    game.players = opening.stand_ins
    game.play()
    return game.record()


def watch(record: Record) -> None:
    """Returns when the window has been closed. Raises `NoDisplay`."""
    app = App()
    app.show(Viewer(app, record, app.quit))
    app.run()


def watch_falls(falls: Sequence[FilmedFall]) -> None:
    """Returns when the window has been closed. Raises `NoDisplay`."""
    app = App()
    app.show(FallViewer(app, falls, app.quit))
    app.run()


def _as_bots(players: Iterable[str]) -> tuple[str, ...]:
    """This also loads a user's own bots, so that a broken one is refused at once."""
    return parse_players(bots_only([player if is_bot(player) else DEFAULT_PLAYERS[0] for player in players]))
