"""Fitting on earlier days only, at a cost that stays linear in the history."""

from collections.abc import Callable, Iterator

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, Ints

ENOUGH_TO_FIT = 20


def refit_spans(days: Ints, known: Bools, first_after: int = ENOUGH_TO_FIT) -> Iterator[slice]:
    """Runs of rows that share one fit, to be made on the rows before the run.

    A run starts with a new day, once 20 more outcomes or 5% more are known, whichever is more.
    """
    day_starts = np.flatnonzero(np.diff(days, prepend=days[:1] - 1))
    known_before: Ints = (np.cumsum(known) - known)[day_starts]
    starts, needed = [], float(first_after)
    while (at := np.searchsorted(known_before, needed)) < len(day_starts):
        starts.append(int(day_starts[at]))
        needed = max(known_before[at] + 20, known_before[at] * 1.05)
    yield from map(slice, starts, [*starts[1:], len(days)])


def newton(slopes: Callable[[Floats], tuple[Floats, Floats]], start: Floats) -> Floats:
    """The minimum of a convex loss, given its gradient and Hessian.

    From the previous fit this takes two or three steps, where a general optimiser takes dozens.
    """
    point = start
    for _ in range(100):
        gradient, hessian = slopes(point)
        step = np.linalg.solve(hessian, gradient)
        size = float(np.abs(step).max())
        point = point - step / max(1.0, 2 * size)
        if size < 1e-5:
            break
    return point
