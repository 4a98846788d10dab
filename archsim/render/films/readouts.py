"""What the rig is doing at an instant of a film, in words."""

from archsim.base.quantities import length_text, mass_text
from archsim.render.films.footage import Footage


def readouts(footage: Footage, instant: float) -> list[tuple[str, str]]:
    """Each quantity's name and value: the time, and then what the test changes, until the arch is down."""
    still, is_down = footage.still(instant), instant > footage.down
    lines = [("time", f"{still.time_s:.2f} s")]
    if footage.tilted:
        lines.append(("table tilted", f"{abs(still.slope_deg):.2f}°"))
    if footage.shaken:
        push = f"{still.push_g:+z.3f} g".replace("-", "−")
        lines.append(("table's acceleration", "off" if is_down else push))
    if footage.loaded:
        block = footage.film.stills[-1].load.block
        lines.append((f"weight on block {block}", "off" if is_down else mass_text(still.load.grams, 4)))
    if footage.spread:
        lines.append(("feet parted", length_text(still.parted_cm)))
    return lines
