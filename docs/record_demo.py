"""Record the README's GIF in the real window: a roll, a gentle placement, a clumsy one, the fall and the result.

python docs/record_demo.py
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from scripted_player import FRAME_S, FRAMES_A_DRAWING, Player, new_player

from archsim import Game
from archsim.render.films.gif import gif_of
from archsim.screen.scenes.ending import Ending
from archsim.table.modes.match import plain_mode

SIZE, PLAYERS = (640, 360), ("Ann", "bot:expert")
SEED, PIECES_ON, CUP = 16, 18, 3  # the arch then leans, and the next roll is two pieces for this cup's colour
UNSEEN = 12  # of 255: a change that nobody sees while the camera moves


def late_game() -> Game:
    """Bots play up to the position, and `PLAYERS` repeat their moves."""
    played, game = Game("neon", "bot:careful,bot:random", SEED), Game("neon", PLAYERS, SEED)
    while played.state.pieces_placed < PIECES_ON or played.state.need != "roll":
        played.play_one()
        game.act(played.steps[-1].action)
    return game


def play_last_turn(player: Player) -> None:
    player.wait(0.4)
    player.click_button("Roll")
    player.wait_for_turn()
    player.wait(0.6)
    player.click_cup(CUP)
    player.wait_for_turn()

    player.pick("gem")
    player.wait(0.9)
    player.take()
    player.carry_in()
    player.ease()
    player.wait(0.6)
    player.let_go()
    player.wait_for_turn()

    player.pick("cube")
    player.wait(0.3)
    player.take()
    player.carry_in(speed_cm_s=12)
    player.steer(lambda: -30j, lambda: not player.play.moment.holding)
    player.wait_until(lambda: isinstance(player.app.scene, Ending) and player.app.scene.slow_at is None)
    player.wait(1)


def steadied(film: list[Image.Image]) -> Iterator[Image.Image]:
    """A GIF pays for every pixel that changes, so small changes wait until the camera stops."""
    shown = before = np.asarray(film[0], np.int16)
    for picture in film:
        pixels = np.asarray(picture, np.int16)
        camera_still = (pixels == before).mean() > 0.6
        changed = abs(pixels - shown).max(axis=2, keepdims=True) > (0 if camera_still else UNSEEN)
        shown, before = np.where(changed, pixels, shown), pixels
        yield Image.fromarray(shown.astype(np.uint8))


def main() -> None:
    with new_player(SIZE, PLAYERS) as player:
        player.flow.play(plain_mode(player.flow.settings, player.app.memory), late_game())
        player.film = []
        play_last_turn(player)
    gif = gif_of(list(steadied(player.film)), int(round(1000 * FRAMES_A_DRAWING * FRAME_S, -1)))
    Path(__file__).with_name("demo.gif").write_bytes(gif)


if __name__ == "__main__":
    main()
