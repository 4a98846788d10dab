"""Which scene follows which, and saving the game that is on."""

from pathlib import Path

from archsim.game.game import Game
from archsim.game.record import Record
from archsim.game.record_file import save_record
from archsim.game.replay import resume, without_last_move
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.ending import Ending
from archsim.screen.scenes.menu import Menu
from archsim.screen.scenes.play.scene import Play
from archsim.screen.scenes.sitting import Sitting
from archsim.screen.scenes.viewer import Viewer
from archsim.screen.ui.app import App


class Flow:
    """The `Routes` of the real game."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        self.app, self.sitting = app, sitting
        self.path: Path | None = None

    def run(self) -> None:
        try:
            self.app.run()
        finally:
            self.sitting.autosaves.flush()

    def menu(self) -> None:
        self.app.scene.close()
        self.app.show(Menu(self.app, self.sitting, self))

    def build(self) -> None:
        self.app.show(Building(self.app, self.sitting, self))

    def play(self, game: Game, path: Path | None = None) -> None:
        sitting = self.sitting
        sitting.toy, sitting.players, sitting.first, sitting.accuracy = (
            game.toy,
            game.players,
            game.first,
            game.world.solver,
        )
        self.path = path or sitting.autosaves.new_path()
        self._save(game)
        self.app.show(Play(self.app, sitting, self, game, self._save, self._end))

    def undo(self, game: Game) -> None:
        if shorter := without_last_move(game.record()):
            self.play(resume(shorter, game.players), self.path)

    def rematch(self) -> None:
        self.sitting.first = (self.sitting.first + 1) % len(self.sitting.players)
        self.build()

    def watch(self, record: Record) -> None:
        back = self.app.scene
        self.app.show(Viewer(self.app, record, lambda: self.app.show(back)))

    def _save(self, game: Game) -> None:
        record, path = game.record(), self.path
        if path:
            self.sitting.autosaves.save(lambda: save_record(record, path))

    def _end(self, play: Play) -> None:
        self.sitting.count(play.game)
        self.app.show(Ending(self.app, self.sitting, self, play.live, play.painter))
