"""How well forecasts tell events from non-events, from a calibration's pooled counts."""

from dataclasses import dataclass

import numpy as np

from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.scoring.calibration import as_said


def roc(counts: Ints, hits: Floats) -> tuple[Floats, Floats, float]:
    """False-alarm rates and hit rates, from the highest threshold down, and the area under them."""
    false_alarms, caught = (np.r_[0, np.cumsum(n[::-1])] / n.sum() for n in (counts - hits, hits))
    return false_alarms, caught, float(np.trapezoid(caught, false_alarms))


def murphy(said: Floats, counts: Ints, hits: Floats, thresholds: Floats) -> Floats:
    """The mean elementary score at each threshold θ (Ehm, Gneiting, Jordan and Krüger 2016).

    2θ for p > θ and no event, 2(1 − θ) for p < θ and an event, 2θ(1 − θ) for p = θ.
    """
    below, through = (
        np.searchsorted(said, as_said(thresholds), side) for side in ("left", "right")
    )
    events, cases = np.r_[0, np.cumsum(hits)], np.r_[0, np.cumsum(counts)]
    alarms = (cases - events)[-1] - (cases - events)[through]
    ties = cases[through] - cases[below]
    losses = thresholds * alarms + (1 - thresholds) * (events[below] + thresholds * ties)
    return np.asarray(2 * losses / cases[-1])


def cell_at(threshold: float, chance: Floats, hit: Floats) -> Ints:
    """Hit, false alarm, miss or correct negative (0 to 3), taking `threshold` or more as a yes."""
    return np.asarray(2 * (as_said(chance) < as_said(np.array(threshold))) + (hit == 0))


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Contingency:
    hits: int
    false_alarms: int
    misses: int
    correct_negatives: int

    @classmethod
    def at(cls, threshold: float, chance: Floats, hit: Floats) -> "Contingency":
        return cls(*np.bincount(cell_at(threshold, chance, hit), minlength=4).tolist())

    @property
    def detection(self) -> float | None:
        return _share(self.hits, self.hits + self.misses)

    @property
    def false_alarm_ratio(self) -> float | None:
        return _share(self.false_alarms, self.hits + self.false_alarms)

    @property
    def critical_success(self) -> float | None:
        return _share(self.hits, self.hits + self.misses + self.false_alarms)

    @property
    def frequency_bias(self) -> float | None:
        """Alarms for each event."""
        return _share(self.hits + self.false_alarms, self.hits + self.misses)

    @property
    def _hits_by_chance(self) -> float:
        cases = self.hits + self.false_alarms + self.misses + self.correct_negatives
        return (self.hits + self.false_alarms) * (self.hits + self.misses) / max(cases, 1)

    @property
    def equitable_threat(self) -> float | None:
        """The critical success index, less the hits that chance would bring."""
        beyond = self.hits - self._hits_by_chance
        return _share(beyond, beyond + self.misses + self.false_alarms)

    @property
    def heidke(self) -> float | None:
        """The share of chance's wrong calls that is avoided."""
        beyond = 2 * (self.hits - self._hits_by_chance)
        return _share(beyond, beyond + self.misses + self.false_alarms)
