"""A fragility curve: the share of several records that fell the arch, against the peak that they are scaled to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archsim.files.versioned import Json
from archsim.lab.reports.page import TextTable
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.procedures.lognormal import CONFIDENCE, FEWEST, Lognormal, fit_lognormal
from archsim.lab.stress.procedures.shaking import MOST_G
from archsim.lab.stress.procedures.trace import TraceDetails, peak_text

ENOUGH = 10  # records that fell it; with fewer the fit is called rough
CURVE_POINTS = 41


@dataclass(frozen=True)
class Fragility:
    """The least felling peak of each record, and the curve through them."""

    felled: tuple[tuple[float, str], ...]  # the peak in g and the record's name, rising
    censored: int  # records that did not fell it at any peak up to MOST_G
    repeats: int  # records whose samples are those of another
    fit: Lognormal | None

    @property
    def records(self) -> int:
        return len(self.felled) + self.censored

    def share_felled(self, peak_g: float) -> float:
        return sum(least_g <= peak_g for least_g, _ in self.felled) / self.records

    def peaks_g(self) -> list[float]:
        """Where the curve is given: at each step, and evenly in the logarithm across its rise."""
        steps = [peak_g for peak_g, _ in self.felled]
        if not self.fit:
            return sorted(set(steps))
        spread = np.exp(self.fit.dispersion * np.linspace(-4, 4, CURVE_POINTS))
        return sorted({*steps, *(self.fit.median * spread).clip(max=MOST_G).tolist()})


def fragility_of(shakings: Sequence[TraceDetails]) -> Fragility:
    felled = sorted((each.dynamic_peak_g, each.trace.name) for each in shakings if each.dynamic_peak_g is not None)
    censored = len(shakings) - len(felled)
    different = {(each.trace.times.tobytes(), each.trace.accelerations.tobytes()) for each in shakings}
    fit = fit_lognormal([peak_g for peak_g, _ in felled], [MOST_G] * censored)
    return Fragility(tuple(felled), censored, len(shakings) - len(different), fit)


def note(fragility: Fragility) -> str:
    count, doubt = len(fragility.felled), ""
    if count and fragility.felled[0][0] == 0:
        doubt = "The arch cannot stand, so there is no curve to fit."
    elif not fragility.fit:
        doubt = f"Too few records to fit a curve: at least {FEWEST} must fell it, at different peaks."
    elif count < ENOUGH:
        doubt = f"Too few records for more than a rough curve: {count} felled it, and {ENOUGH} or more are needed."
    of_all = f"of the {fragility.records} records"
    censored = f"{fragility.censored} {of_all} never felled it; a fit counts that as needing over {MOST_G:g} g."
    repeated = f"{fragility.repeats} {of_all} repeated another's samples, which makes the curve look surer than it is."
    return sentences(doubt, censored if fragility.censored else "", repeated if fragility.repeats else "")


def curve(fragility: Fragility) -> list[Json]:
    return [_point(fragility, peak_g) for peak_g in fragility.peaks_g()]


def _point(fragility: Fragility, peak_g: float) -> Json:
    fit = fragility.fit
    fitted, low, high = (fit.share_below(peak_g), *fit.share_interval(peak_g)) if fit else (None, None, None)
    return {"peak_g": peak_g, "share": fragility.share_felled(peak_g), "fitted": fitted, "low": low, "high": high}


def as_json(fragility: Fragility) -> Json:
    fit = fragility.fit
    return {
        "records": fragility.records,
        "felled": len(fragility.felled),
        "censored": fragility.censored,
        "censored_at_g": MOST_G,
        "too_few": not fit or len(fragility.felled) < ENOUGH,
        "median_g": fit.median if fit else None,
        "median_interval_g": list(fit.median_interval) if fit else None,
        "dispersion": fit.dispersion if fit else None,
        "dispersion_interval": list(fit.dispersion_interval) if fit else None,
        "confidence": CONFIDENCE,
        "note": note(fragility),
        "curve": curve(fragility),
    }


def table(fragility: Fragility) -> TextTable:
    """A row for each step of the share that was found."""
    rows = []
    for peak_g, name in fragility.felled:
        point = _point(fragility, peak_g)
        fitted = ["–", "–"]
        if fragility.fit:
            fitted = [f"{point['fitted']:.0%}", f"{point['low']:.0%} to {point['high']:.0%}"]
        rows.append([name, peak_text(peak_g), f"{point['share']:.0%}", *fitted])
    headings = ["Record", "Least peak that fells it", "Share of records", "Fitted share", f"{CONFIDENCE:.0%} interval"]
    notes = [text for text in (describe_fit(fragility.fit) if fragility.fit else "", note(fragility)) if text]
    return TextTable(f"Fragility, from {fragility.records} records", headings, rows, notes)


def describe_fit(fit: Lognormal) -> str:
    (low_g, high_g), (low, high) = fit.median_interval, fit.dispersion_interval
    return (
        f"Lognormal fit: median {fit.median:.3g} g ({CONFIDENCE:.0%} interval {low_g:.3g} to {high_g:.3g} g), "
        f"dispersion {fit.dispersion:.2g} ({low:.2g} to {high:.2g})."
    )
