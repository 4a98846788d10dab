"""Opening the window on a game."""

from archsim.game.game import Game
from archsim.physics.world import finish
from archsim.screen import prompts
from archsim.screen.app import App, Scene
from archsim.screen.canvas import MIDDLE, Box, Canvas
from archsim.screen.painter import TABLE_Y
from archsim.screen.play import Play
from archsim.screen.visit import Visit


class Over(Scene):
    def __init__(self, play: Play) -> None:
        super().__init__(play.app)
        self._play = play

    def draw(self, canvas: Canvas) -> None:
        play = self._play
        canvas.backdrop(TABLE_Y)
        play.painter.draw(canvas, play.session.poses)
        canvas.text(prompts.headline(play.names, play.game.state), MIDDLE + 120j, 36, bold=True)
        canvas.text(prompts.explanation(play.game.toy, play.game.record().steps[-1]), MIDDLE + 170j, 20)
        self.app.button(Box(490, 630, 300, 70), "Play again", lambda: start(self.app, play.visit), primary=True)


def start(app: App, visit: Visit, game: Game | None = None) -> None:
    if game is None:
        game = visit.new_game()
        finish(game.setting_up())
    app.show(Play(app, visit, game, lambda play: app.show(Over(play))))
