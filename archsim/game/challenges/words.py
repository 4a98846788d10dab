"""A challenge's goal, progress and stars in words."""

from archsim.base.errors import counted
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import Challenge, Star

_UNITS = {"misses": "", "moves": "", "added_g": " g", "tilt_deg": "°", "swing_deg": "°", "rock_deg": "°"}


def goal(challenge: Challenge) -> str:
    target, pool, cups = challenge.goal.target, sum(challenge.pool.values()), len(set(challenge.empty))
    bots = " and ".join(_pieces(count, shape) for shape, count in challenge.goal.bot_pool.items())
    emptying = "the cup" if cups == 1 else f"{cups} cups"
    return {
        "place": f"Get {counted(pool, 'piece')} on",
        "level": f"Bring it within {target:g}° of level",
        "lean": f"Make it lean {target:g}° and stand",
        "load": f"Add {target:g} g",
        "stack": f"Build {target:g} cm above the rim",
        "hang": f"Hang {_pieces(int(target), 'hook' if set(challenge.pool) == {'hook'} else 'piece')} from a rim",
        "empty": f"Add {counted(pool, 'piece')}, then empty {emptying}" if pool else f"Empty {emptying}",
        "trap": f"Add {counted(pool, 'piece')} so that the bot falls with its {bots}",
    }[challenge.goal.kind]


def progress(attempt: Attempt) -> str:
    kind, (figure, target) = attempt.challenge.goal.kind, attempt.progress()
    unit = {"level": "°", "lean": "°", "load": " g", "stack": " cm"}.get(kind)
    if unit:
        return f"now {figure:.1f}{unit}"
    return f"{figure:g} of {target:g}{' emptied' if kind == 'empty' else ''}"


def criterion(star: Star) -> str:
    limit = f"{star.at_most:g}"
    return {
        "misses": f"Misses: {limit} at most" if star.at_most else "No misses",
        "moves": "In one move" if star.at_most == 1 else f"In {limit} moves",
        "added_g": f"Add {limit} g at most",
        "tilt_deg": f"End within {limit}°",
        "swing_deg": f"Never swing past {limit}°",
        "rock_deg": f"Ease: rock {limit}° at most",
    }[star.measure]


def figure(attempt: Attempt, star: Star) -> str:
    value = attempt.measure(star.measure)
    if star.measure == "tilt_deg":
        return f"now {value:.1f}°"
    return f"{value:g}{_UNITS[star.measure]} so far" if value else ""


def _pieces(count: int, shape: str) -> str:
    return f"{count} crosses" if shape == "cross" and count > 1 else counted(count, shape)
