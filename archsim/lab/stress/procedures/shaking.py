"""What sine waves, traces and pulses share: a shaken rig, the steady push to compare it with, and the words."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from archsim.base.quantities import rounded_down
from archsim.lab.stress.explain import AGREEMENT, methods_differ, sentences
from archsim.lab.stress.procedures.tilt import static_tilt
from archsim.lab.stress.results import UNLISTED, Case, Details, Limit, Method, Runs, Unit, size_of
from archsim.lab.stress.search.bisection import stepped
from archsim.lab.stress.search.rocking import RockedArch, RockingSearch, Wave
from archsim.lab.stress.search.scan import stood_above
from archsim.lab.stress.specimen import SIDES, Specimen
from archsim.lab.stress.wording import HEADLINE_DIGITS
from archsim.physics.rig import Rig
from archsim.rocking.four_link import SLIDES, DoesNotRock, FourLink, four_link
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

TIMES_G = Unit("× g", "amplitude_g", steady_push=True)
LEAST_G, MOST_G = 0.005, 4.0  # the peaks that are searched
# Shares of the steady push at which stepping starts. On a fixed base nothing moves below that push, but where a joint
# slides, statics is less sure. A rocker or a piece may swing in time with the table.
RIGID_START, SWINGING_START = 0.8, 0.125
HINGING_ONSET = 0.95  # share of the steady push under which no stepped hinge opens, for all the give of its contacts
MOST_NAMED = 4


@dataclass(frozen=True)
class ShakingDetails(Details):
    """What every shaken case says of the four-link."""

    only_stepping: str | None  # why the four-link did not run
    rocking_onset_g: float | None  # the steady push that opens its hinges
    restitution: float | None  # the share of its speed that it keeps in an impact; the greater, if its two ways differ
    rocking_runs: Runs = field(metadata=UNLISTED)


class ShakenArch:
    """One arch, ready to be shaken by either model."""

    def __init__(self, specimen: Specimen) -> None:
        self.specimen, self.steady = specimen, least_steady_push(specimen)
        self.model: FourLink | None = None
        self._only_stepping: str | None = None
        try:
            self.model = self._four_link()
        except DoesNotRock as reason:
            self._only_stepping = str(reason)
        self._is_rigid = specimen.toy.base.fixed and not (specimen.position and specimen.position.owners)
        share = HINGING_ONSET if self.model else RIGID_START
        # The least push that could move it from rest.
        self.onset_g = min(size_of(self.steady), 1.0) * share if self._is_rigid else 0.0

    def start_g(self, steady: Limit) -> float:
        """A peak from which to search upwards, well below this steady push."""
        return max(min(size_of(steady), 1.0) * (RIGID_START if self._is_rigid else SWINGING_START), LEAST_G)

    def shaken(self, accelerations: Floats) -> Rig:
        rig = self.specimen.rig()
        rig.shake(accelerations, GRAVITY * self.onset_g)
        return rig

    def fall_under(self, wave: Floats, times: float) -> Limit | None:
        """By stepping. None if the arch stands so many times this wave."""
        rig = self.shaken(times * wave)
        return stepped(times, rig) if rig.collapse else None

    def rocked(self, wave: Wave, length_s: float, ceiling_g: float) -> RockingSearch | None:
        """Under a pulse or a sine with a peak of 1 g. None if the four-link does not apply."""
        return RockedArch(self.specimen, self.model, wave, length_s).search(1.0, ceiling_g) if self.model else None

    def rocking_details(self, search: RockingSearch | None) -> dict[str, Any]:
        """The fields of `ShakingDetails`."""
        return {
            "only_stepping": self._only_stepping,
            "rocking_onset_g": self.model and self.model.onset_g,
            "restitution": self.model and max(way.restitution for way in self.model.mechanisms),
            "rocking_runs": search.runs if search else (),
        }

    def _four_link(self) -> FourLink:
        statics, _ = self.specimen.statics()
        model = four_link(statics, self.specimen.contents().burdens(range(len(statics.places))))
        if any(failure.mode == "slide" for failure in self.steady.joints):  # flat, which the four-link's statics misses
            raise DoesNotRock(SLIDES)
        return model


def limits_of(static: Limit, stepped_limit: Limit, rocking: RockingSearch | None) -> dict[Method, Limit]:
    limits: dict[Method, Limit] = {"static": static, "stepped": stepped_limit}
    return limits | {"rocking": rocking.limit} if rocking else limits


def fall_at_rest(specimen: Specimen) -> Limit | None:
    rig = specimen.rig()
    return stepped(0.0, rig) if rig.collapse else None


def steady_push(specimen: Specimen, side: str) -> Limit:
    """In g. A table that speeds away from a side at tan(tilt) g acts as if that side were so far down."""
    limit = static_tilt(specimen, side)
    return replace(limit, value=None if limit.value is None else math.tan(math.radians(limit.value)))


def least_steady_push(specimen: Specimen) -> Limit:
    return min((steady_push(specimen, side) for side in SIDES), key=size_of)


def times_gravity(case: Case[Details]) -> str:
    """Its safe limit, in words that cannot be taken for grams."""
    return f"{rounded_down(size_of(case.safe), HEADLINE_DIGITS)} times gravity"


def about_the_models(case: Case[Details], most_g: float = MOST_G, lowered_by: float = 0.0) -> str:
    """Which ran, and why the methods differ. A gap that comes of lowering the stepped limit needs no other reason."""
    only_stepping = case.details.only_stepping if isinstance(case.details, ShakingDetails) else None
    models = f"Only stepping ran: {only_stepping}." if only_stepping else ""
    if size_of(case.rocking) < (1 - AGREEMENT) * size_of(case.stepped):
        models = "The four-link loses less speed when its joints slam shut, and falls sooner; the lower limit counts."
    elif case.rocking and size_of(case.stepped) + lowered_by < (1 - AGREEMENT) * size_of(case.rocking):
        models = "Stepped blocks can slide and open any joint, which the four-link cannot; the lower limit counts."
    if size_of(case.dynamic) < size_of(case.static) <= size_of(case.dynamic) + lowered_by:
        return models
    return sentences(models, _why_statics_differs(case, most_g))


def _why_statics_differs(case: Case[Details], most_g: float) -> str:
    if size_of(case.dynamic) == math.inf:
        found = "finds no steady push that does" if size_of(case.static) == math.inf else "gives the steady push"
        return f"No peak that was tried, up to {most_g:g} g, fells it; statics {found}."
    if size_of(case.static) == math.inf:
        return "Statics finds no steady push that fells it, and knows nothing of swings and knocks."
    if not methods_differ(case):
        return ""
    if size_of(case.dynamic) == 0:
        return "It falls before the shaking begins, though statics finds a thrust line."
    if size_of(case.dynamic) < size_of(case.static):
        return "Shaking builds up a swing; statics gives the steady push."
    return "A push that reverses quickly is over before the arch can fall; statics gives the steady push."


def stands_again(runs: Runs, unit: Unit) -> str:
    """Empty unless some run stood above the least that fell."""
    values = [f"{value:.4g}" for value in stood_above(runs)]
    if len(values) > MOST_NAMED:
        return (
            f"Harder is not always worse: it stood {len(values)} runs from {values[0]} to {values[-1]} {unit.symbol}."
        )
    return f"Harder is not always worse: it stood at {', '.join(values)} {unit.symbol}." if values else ""
