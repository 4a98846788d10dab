"""A record of acceleration, and the account of how it was read."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from archsim.base.errors import InputError, brief, printable
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

_EVEN = 0.001  # steps that differ by less than this share count as equal
_GAP_STEPS = 10


@dataclass(frozen=True, eq=False)
class Trace:
    """Samples of the table's acceleration, where they came from, and what had to be assumed to read them."""

    times: Floats  # seconds from its start
    accelerations: Floats  # cm/s², rightwards; straight lines join the samples
    assumption: str = ""
    name: str = "trace"
    format: str = "table"
    column: str | None = None  # its heading or number, in a file that has columns
    unit: str = "cm/s²"  # of the numbers in the file
    seconds: tuple[float, float] | None = None  # the part of the file's record that this is
    doubts: tuple[str, ...] = ()  # what would have refused it, had it not been taken as it is

    @property
    def duration_s(self) -> float:
        return float(self.times[-1])

    @property
    def peak_g(self) -> float:
        return float(abs(self.accelerations).max()) / GRAVITY

    @property
    def peak_at_s(self) -> float:
        return float(self.times[abs(self.accelerations).argmax()])

    @property
    def step_s(self) -> float:
        """The median time between samples."""
        return float(f"{np.median(np.diff(self.times)):.9g}")

    @property
    def even_steps(self) -> bool:
        return bool(np.ptp(np.diff(self.times)) <= _EVEN * self.step_s)

    @property
    def warnings(self) -> tuple[str, ...]:
        found = list(self.doubts)
        if not self.peak_g:
            found.append("Every sample is zero.")
        steps = np.diff(self.times)
        if steps.max() > _GAP_STEPS * self.step_s:
            found.append(
                f"It has no sample for {steps.max():.3g} s after {self.times[steps.argmax()]:.4g} s; "
                "a straight line bridges the gap."
            )
        return tuple(found)

    def part(self, from_s: float, to_s: float) -> "Trace":
        """A part may end with the record, before `to_s`. Its own time starts at zero."""
        to_s = min(to_s, round(self.duration_s, 9))
        if from_s > to_s - 1e-9:
            raise InputError(
                f"--seconds holds none of it: counted from its first sample, it lasts {self.duration_s:g} s."
            )
        times = np.concatenate(
            [[from_s], self.times[(self.times > from_s + 1e-9) & (self.times < to_s - 1e-9)], [to_s]]
        )
        accelerations = np.interp(times, self.times, self.accelerations)
        return replace(self, times=times - from_s, accelerations=accelerations, seconds=(from_s, to_s))

    def per_step(self, steps_per_s: float) -> Floats:
        """The mean over each step, so that a spike keeps its impulse and nothing aliases."""
        count = max(1, math.ceil(self.duration_s * steps_per_s))
        ends = np.arange(count + 1) / steps_per_s
        times = np.union1d(self.times, ends.clip(max=self.duration_s))
        values = np.interp(times, self.times, self.accelerations)
        speed = np.concatenate([[0], np.cumsum(np.diff(times) * (values[1:] + values[:-1]) / 2)])
        means: Floats = np.diff(np.interp(ends, times, speed)) * steps_per_s
        return means

    def describe(self) -> str:
        """What was read, and anything assumed or doubtful."""
        source = self.format
        if self.column:
            source += f", column {self.column if self.column.isdigit() else brief(self.column)}"
        if self.seconds:
            source += f", seconds {self.seconds[0]:g} to {self.seconds[1]:g}"
        step = f"{self.step_s:.4g} s" if self.even_steps else f"about {self.step_s:.2g} s"
        facts = (
            f"Read {self.name} ({source}) in {self.unit}: {len(self.times):,} samples {step} apart, "
            f"lasting {self.duration_s:.4g} s, with a peak of {self.peak_g:.4g} g at {self.peak_at_s:.4g} s."
        )
        return printable(" ".join(" ".join((facts, self.assumption, *self.warnings)).split()))

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "format": self.format,
            "column": self.column,
            "unit": self.unit,
            "seconds": list(self.seconds) if self.seconds else None,
            "samples": len(self.times),
            "step_s": self.step_s,
            "even_steps": self.even_steps,
            "duration_s": self.duration_s,
            "peak_g": self.peak_g,
            "peak_at_s": self.peak_at_s,
            "assumption": self.assumption,
            "warnings": list(self.warnings),
        }
