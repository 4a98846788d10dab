"""What the rig is doing at an instant of a film, in words."""

from archsim.lab.stress.wording import amount, ground
from archsim.render.films.footage import Footage


def readouts(footage: Footage, instant: float) -> list[tuple[str, str]]:
    """Each quantity's name and value: the time, and then what the test changes, until the arch is down."""
    still, is_down, toy = footage.still(instant), instant > footage.down, footage.film.toy
    lines = [("time", f"{still.time_s:.2f} s")]
    if footage.tilted:
        lines.append((f"{ground(toy)} tilted", f"{abs(still.slope_deg):.2f}°"))
    if footage.shaken:
        push = f"{still.push_g:+z.3f} g".replace("-", "−")
        lines.append((f"{ground(toy)}'s acceleration", "off" if is_down else push))
    if footage.loaded:
        block = footage.film.stills[-1].load.block
        lines.append((f"weight on block {block}", "off" if is_down else amount(still.load.grams, "g", toy, 4)))
    if footage.spread:
        lines.append(("feet parted", amount(round(still.parted_cm, 3), "cm", toy)))
    return lines
