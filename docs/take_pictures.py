"""Take the manual's pictures of the window, by following first-game.md in it, and the stills of a stress test's fall.

python docs/take_pictures.py
"""

import cmath
import math
from pathlib import Path

from scripted_player import Player, new_player

from archsim.cli import run
from archsim.screen.scenes.ending import Ending
from archsim.table.modes import guide_positions as positions

SIZE, FOLDER = (960, 540), Path(__file__).with_name("pictures")


def snap(player: Player, name: str) -> None:
    player.picture().save(FOLDER / f"first-game-{name}.png", optimize=True)


def finish_step(player: Player) -> None:
    player.let_go()
    player.wait_until(lambda: player.flow.table.mode.paused)
    player.click_button("Next")
    player.wait_for_turn()
    player.wait(1)


def roll_and_ease(player: Player) -> None:
    player.click_button("Roll")
    player.wait(2)
    snap(player, "roll")
    player.click_cup(positions.FIRST_CUP)
    player.wait_for_turn()
    player.pick("cube")
    player.take()
    player.carry_in()
    player.ease()
    snap(player, "ease")
    finish_step(player)


def stand_the_bar(player: Player) -> None:
    player.pick("bar")
    player.turn_wheel(12)
    player.take()
    player.carry_in()
    player.ease()
    finish_step(player)


def hang_the_hook(player: Player) -> None:
    def way_to_outline() -> complex:
        moment = player.play.moment
        return complex(*moment.card.outline[:2]) - complex(*moment.poses.pieces[moment.poses.grip.piece, :2])

    snap(player, "choose")
    player.click_cup(positions.HIGH_CUP)
    player.wait_for_turn()
    player.pick("hook")
    player.wait(1)
    player.take()
    outwards = cmath.rect(1.5, math.radians(player.play.moment.card.outline[2] + 90))  # clear of the rim
    player.steer(lambda: 2 * (way_to_outline() + outwards), lambda: abs(way_to_outline() + outwards) < 0.1)
    player.steer(lambda: 2 * way_to_outline(), lambda: abs(way_to_outline()) < 0.15)
    player.ease()
    finish_step(player)


def be_the_rival(player: Player) -> None:
    player.click_cup(positions.LOW_CUP)
    player.wait_until(lambda: isinstance(player.app.scene, Ending) and player.app.scene.slow_at is None)
    player.wait(2)
    snap(player, "end")


def main() -> None:
    with new_player(SIZE, ("Player 1", "bot:beginner")) as player:
        player.flow.menu()
        player.wait(0.5)
        snap(player, "menu")
        player.click_button("Play")
        for step in (roll_and_ease, stand_the_bar, hang_the_hook, be_the_rival):
            step(player)
    raise SystemExit(run(["stress", "tilt", "--toy", "seven-blocks", "--export", str(FOLDER / "arch-fall.png")]))


if __name__ == "__main__":
    main()
