from tables import FEW_PIECES, table_for, wait

from archsim import Game


def test_the_frame_rate_changes_nothing():
    endings = []
    for frame_s in (0.013, 0.1):
        table = table_for(("bot:random", "bot:careful"), FEW_PIECES)
        game = table.game
        wait(table, lambda game=game: game.state.removal, frame_s)
        endings.append(next(step.poses for step in game.steps if step.state.removal))
    unwatched = Game(game.toy, game.players, game.seed)
    unwatched.play()
    assert endings[0] == endings[1] == next(step.poses for step in unwatched.steps if step.state.removal)


def test_quicker_bots_make_the_same_moves_in_fewer_frames():
    runs = []
    for speed in (1, 4):
        table, shown_s = table_for(("bot:random", "bot:random")), 0.0
        table.mode.memory.remember(bot_speed=speed)
        while len(table.game.steps) < 5:
            shown_s += 0.02 * table.live.busy
            table.advance(0.02)
        runs.append((shown_s, table.game.steps[:5]))
    assert runs[0][1] == runs[1][1]
    assert runs[0][0] > 3 * runs[1][0]
