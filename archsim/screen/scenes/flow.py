"""Which scene follows which, and saving the game that is on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from archsim.game.game import Game
from archsim.game.record import Record
from archsim.game.record_file import record_text
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.mode import Mode
from archsim.screen.scenes.modes.carrying_on import mode_of_save
from archsim.screen.scenes.modes.match import usual_mode
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.sitting import TableSettings
from archsim.screen.scenes.undo import Undo
from archsim.screen.scenes.viewer import Viewer
from archsim.screen.ui.app import App
from archsim.screen.ui.autosaves import SaveFile

# The quizzes lie above this layer. It takes a kind, the window, and the way back.
OpenQuiz = Callable[[str, App, Callable[[], None]], None]


class Flow:
    """The `Routes` of the real game."""

    def __init__(self, app: App, sitting: TableSettings, open_quiz: OpenQuiz | None = None) -> None:
        self.app, self.sitting, self._open_quiz = app, sitting, open_quiz
        self.save_file = sitting.autosaves.new_file()  # of the game that is on
        self.mode = usual_mode(sitting, self)
        self._undo = Undo()
        self._put_aside: TableSettings | None = None  # the menu's settings, while a saved game has its own

    def run(self) -> None:
        try:
            self.app.run()
        finally:
            self.sitting.autosaves.flush()

    def menu(self) -> None:
        self.app.scene.close()
        if self._put_aside:
            self.sitting.go_back_to(self._put_aside)
            self._put_aside = None
        self.app.show(Menu(self.app, self.sitting, self))

    def build(self, mode: Mode | None = None) -> None:
        """Without a mode, the one that is on goes on; so too in `play`."""
        self._change_to(mode)
        self.app.show(Building(self.app, self.sitting, self))

    def play(self, game: Game, mode: Mode | None = None) -> None:
        self._change_to(mode)
        self.app.memory.keep_standing(self.save_file.path.name, None)  # the match has moved on to this game
        self.mode.begin(game)
        self._begin(game, self.sitting.autosaves.new_file())
        self._save(game)

    def carry_on(self, game: Game, file: SaveFile) -> None:
        """After a finished game, its match goes on with the next."""
        self._put_aside = self._put_aside or replace(self.sitting)
        self.mode = mode_of_save(game, self.app.memory.now.unfinished.get(file.path.name), self.sitting, self)
        if game.outcome:
            self.save_file = file
            self.mode.verdict(game).onward.go()
        else:
            self._begin(game, file)

    def undo(self, game: Game) -> None:
        if earlier := self._undo.before_last_move(game):
            self._show(earlier)
            self._after_action(earlier)

    def keep_standing(self, game: Game) -> None:
        standing = self.mode.standing() if self.mode.goes_on(game) else None
        self.app.memory.keep_standing(self.save_file.path.name, standing)

    def rematch(self) -> None:
        self.sitting.first = (self.sitting.first + 1) % len(self.sitting.players)
        self.build()

    def watch(self, record: Record) -> None:
        back = self.app.scene
        self.app.show(Viewer(self.app, record, lambda: self.app.show(back)))

    def quiz(self, kind: str) -> None:
        if self._open_quiz:
            self._open_quiz(kind, self.app, self.menu)

    def _change_to(self, mode: Mode | None) -> None:
        if mode and mode is not self.mode:
            self.mode, self.save_file = mode, self.sitting.autosaves.new_file()

    def _begin(self, game: Game, file: SaveFile) -> None:
        self.save_file, self._undo = file, Undo()
        if self.mode.may_undo:
            self._undo.note(game)
        self._show(game)

    def _show(self, game: Game) -> None:
        self.app.show(PlayScene(self.app, self.sitting, self, self.mode, game, self._after_action, self._end))

    def _after_action(self, game: Game) -> None:
        if self.mode.may_undo:
            self._undo.note(game)
        self.mode.note(game)
        self._save(game)

    def _save(self, game: Game) -> None:
        if self.mode.saved:
            self.sitting.autosaves.save(self.save_file, partial(record_text, game.record()))
            self.keep_standing(game)

    def _end(self, play: PlayScene) -> None:
        self.app.show(Ending(self.app, self.sitting, self, self.mode, play.live, play.painter))
