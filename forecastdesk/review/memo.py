"""Remembers what has been worked out from one state of a series, for as long as that lives."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from forecastdesk.model.arrays import SeriesArrays

P = ParamSpec("P")
R = TypeVar("R")


def per_series(
    work: Callable[Concatenate[SeriesArrays, P], R],
) -> Callable[Concatenate[SeriesArrays, P], R]:
    """The result must not refer to the series' arrays object, or neither would ever be freed."""
    results: WeakKeyDictionary[SeriesArrays, dict[Hashable, R]] = WeakKeyDictionary()

    @wraps(work)
    def remembered(data: SeriesArrays, /, *args: P.args, **kwargs: P.kwargs) -> R:
        known, key = results.setdefault(data, {}), (args, tuple(kwargs.items()))
        if key not in known:
            known[key] = work(data, *args, **kwargs)
        return known[key]

    return remembered
