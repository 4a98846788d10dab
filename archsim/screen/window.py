"""Which screen follows which, and saving the game that is on."""

from pathlib import Path

from archsim.game.game import Game
from archsim.game.record import Record
from archsim.game.record_file import save_record
from archsim.game.replay import resume, without_last_move
from archsim.screen.app import App
from archsim.screen.building import Building
from archsim.screen.ending import Ending
from archsim.screen.menu import Menu
from archsim.screen.play import Play
from archsim.screen.viewer import Viewer
from archsim.screen.visit import Visit


class Window:
    def __init__(self, app: App, visit: Visit) -> None:
        self.app, self.visit = app, visit
        self.path: Path | None = None

    def run(self) -> None:
        try:
            self.app.run()
        finally:
            self.visit.shelf.flush()

    def menu(self) -> None:
        self.app.scene.close()
        self.app.show(Menu(self.app, self.visit, self))

    def build(self) -> None:
        self.app.show(Building(self.app, self.visit, self))

    def play(self, game: Game, path: Path | None = None) -> None:
        visit = self.visit
        visit.toy, visit.players, visit.first, visit.accuracy = game.toy, game.players, game.first, game.world.solver
        self.path = path or visit.shelf.new_path()
        self._save(game)
        self.app.show(Play(self.app, visit, self, game, self._save, self._end))

    def undo(self, game: Game) -> None:
        if shorter := without_last_move(game.record()):
            self.play(resume(shorter, game.players), self.path)

    def rematch(self) -> None:
        self.visit.first = (self.visit.first + 1) % len(self.visit.players)
        self.build()

    def watch(self, record: Record) -> None:
        back = self.app.scene
        self.app.show(Viewer(self.app, record, lambda: self.app.show(back)))

    def _save(self, game: Game) -> None:
        record, path = game.record(), self.path
        if path:
            self.visit.shelf.save(lambda: save_record(record, path))

    def _end(self, play: Play) -> None:
        self.visit.count(play.game)
        self.app.show(Ending(self.app, self.visit, self, play.session, play.painter))
