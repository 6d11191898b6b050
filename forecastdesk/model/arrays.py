"""A whole series as columns: the form in which it is scored."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from forecastdesk.model.moments import day_number, from_micros
from forecastdesk.model.records import Forecaster, Origin, Role, fold
from forecastdesk.model.series import Series
from forecastdesk.text import describe

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]

_QUARTER_HOUR = 15 * 60 * 10**6


def objects(values: Sequence[object]) -> Objects:
    """A flat array, even of tuples."""
    return np.fromiter(values, object, len(values))


def positions(ids: Ints, wanted: Ints) -> Ints:
    """Where in `ids` each of the wanted ones stands."""
    order = np.argsort(ids)
    return order[np.searchsorted(ids, wanted, sorter=order)]


def calendar(days: Ints, unit: str) -> Ints:
    """Whole years ("Y") or months ("M") since 1970."""
    return days.astype("datetime64[D]").astype(f"datetime64[{unit}]").astype(np.int64)


def month_of(days: Ints) -> Ints:
    """0 for January."""
    return calendar(days, "M") % 12


def local_days(micros: Floats, series: Series) -> Floats:
    """The day number, in the series' zone, of each moment; NaN stays NaN."""
    days = np.full(len(micros), np.nan)
    timed = ~np.isnan(micros)
    # Every zone's midnight falls on a quarter hour, so one look-up serves each.
    quarters, where = np.unique(micros[timed] // _QUARTER_HOUR, return_inverse=True)
    zone = series.zone
    found = [
        day_number(from_micros(int(q) * _QUARTER_HOUR).astimezone(zone).date()) for q in quarters
    ]
    days[timed] = np.array(found, float)[where]
    return days


@dataclass(frozen=True)
class ArrayTable:
    def take(self, rows: Any) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[rows] for f in fields(self)})

    def followed_by(self, other: Self) -> Self:
        names = [f.name for f in fields(self)]
        return replace(
            self, **{n: np.concatenate([getattr(self, n), getattr(other, n)]) for n in names}
        )

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))


@dataclass(frozen=True)
class Questions(ArrayTable):
    """In order of day and cut-off. Moments are microseconds, and NaN is unknown."""

    id: Ints
    day: Ints
    cutoff: Floats
    known: Floats
    outcome: Ints
    outcomes: Objects
    size: Ints
    amount_mm: Floats
    home_goals: Floats
    away_goals: Floats
    neutral: Bools
    title: Objects
    home: Objects
    away: Objects
    competition: Objects
    season: Objects
    round: Objects
    tags: Objects
    note: Objects
    link: Objects

    def tagged(self, tag: str) -> Bools:
        wanted = fold(tag)
        holding = {tags for tags in set(self.tags) if wanted in map(fold, tags)}
        return np.fromiter((tags in holding for tags in self.tags), bool, len(self))

    def label(self, row: int) -> str:
        return describe.sides(self.home[row], self.away[row]) if self.home[row] else self.title[row]

    def all_tags(self) -> list[str]:
        spellings = {fold(tag): tag for tags in sorted(set(self.tags)) for tag in tags}
        return [spellings[key] for key in sorted(spellings)]


@dataclass(frozen=True)
class Forecasts(ArrayTable):
    """In the order entered. Probabilities and odds are padded with zeros to one width."""

    id: Ints
    question: Ints  # row in Questions
    forecaster: Ints  # index in SeriesArrays.forecasters
    probabilities: Floats
    made: Floats
    entered: Floats
    stated_lead: Floats
    vouched: Bools
    origin: Objects
    odds: Floats
    range: Floats
    exact_score: Floats


@dataclass(frozen=True, eq=False)
class SeriesArrays:
    series: Series
    owner: str
    forecasters: tuple[Forecaster, ...]
    questions: Questions
    forecasts: Forecasts

    def in_order(self) -> "SeriesArrays":
        questions, forecasts = self.questions, self.forecasts
        order = np.lexsort((questions.id, questions.cutoff, questions.day))
        forecasts = replace(forecasts, question=np.argsort(order)[forecasts.question])
        entered = np.lexsort((forecasts.id, forecasts.entered))
        return replace(self, questions=questions.take(order), forecasts=forecasts.take(entered))

    def only(self, questions: Bools, forecasts: Bools | bool = True) -> "SeriesArrays":
        kept = self.forecasts.take(questions[self.forecasts.question] & forecasts)
        kept = replace(kept, question=(np.cumsum(questions) - 1)[kept.question])
        return replace(self, questions=self.questions.take(questions), forecasts=kept)

    def updated(self, fresh: "SeriesArrays") -> "SeriesArrays | None":
        """With the questions of `fresh` in place of their old selves; None if they do not fit."""
        width = self.forecasts.odds.shape[1]
        if not len(fresh.questions):
            return self
        if fresh.forecasters != self.forecasters or fresh.forecasts.odds.shape[1] != width:
            return None
        rest = self.only(~np.isin(self.questions.id, fresh.questions.id))
        added = replace(fresh.forecasts, question=fresh.forecasts.question + len(rest.questions))
        questions = rest.questions.followed_by(fresh.questions)
        return replace(
            self, questions=questions, forecasts=rest.forecasts.followed_by(added)
        ).in_order()

    @cached_property
    def leads(self) -> Floats:
        """Days between each forecast and its question's day, or NaN where nothing says."""
        forecasts = self.forecasts
        timed = self.questions.day[forecasts.question] - local_days(forecasts.made, self.series)
        return np.where(np.isnan(forecasts.made), forecasts.stated_lead, np.maximum(timed, 0))

    @cached_property
    def names(self) -> list[str]:
        """Everyone with a forecast here: the owner, then the rest by name."""
        present = [self.forecasters[i].name for i in np.unique(self.forecasts.forecaster)]
        return sorted(present, key=lambda name: (name != self.owner, fold(name)))

    @property
    def usual_name(self) -> str:
        """The owner, or whoever else has forecasts where the owner has none."""
        return next(iter(self.names), self.owner)

    def index_of(self, name: str) -> int:
        return next((i for i, f in enumerate(self.forecasters) if fold(f.name) == fold(name)), -1)

    def role_of(self, name: str) -> Role:
        index = self.index_of(name)
        return self.forecasters[index].role if index >= 0 else Role.PERSON

    @cached_property
    def as_refereed(self) -> "SeriesArrays":
        """Only what the club's secretary has published, so that every journal shows one table."""
        club = self.series.club
        if club is None or club.is_secretary:
            return self
        shared = np.fromiter(map(club.is_shared, self.questions.link), bool, len(self.questions))
        return self.only(shared, self.forecasts.origin == Origin.CLUB.value)
