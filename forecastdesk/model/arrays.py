"""A whole series as columns: the form in which it is scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from functools import cache, cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from msgspec import Struct, inspect, structs
from numpy.typing import NDArray

from forecastdesk.model.deadlines import are_shown
from forecastdesk.model.moments import MIDNIGHT, day_number, from_day_number, from_micros, moment_at
from forecastdesk.model.names import fold, owner_first, roll_of
from forecastdesk.model.records import Forecaster, Origin, Role, Round, is_a_number, title_of
from forecastdesk.model.results import has_a_draw, is_decided, is_two_way
from forecastdesk.model.series import DUE_WITHIN, Series

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]

_QUARTER_HOUR = 15 * 60 * 10**6


def objects(values: Sequence[object]) -> Objects:
    """A flat array, even of tuples."""
    return np.fromiter(values, object, len(values))


def with_tag(tag_lists: Objects, tag: str) -> Bools:
    holding = {tags for tags in set(tag_lists) if fold(tag) in map(fold, tags)}
    return np.fromiter((tags in holding for tags in tag_lists), bool, len(tag_lists))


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


def days_made(
    series: Series, days: Ints, made: Floats, stated: Floats, entered: Floats | None = None
) -> Floats:
    """By their times, or else their stated leads, or else when they are known to have existed."""
    found = np.where(np.isnan(made), days - stated, local_days(made, series))
    if entered is not None:
        found[np.isnan(found)] = local_days(entered[np.isnan(found)], series)
    return found


def leads_of(
    series: Series, days: Ints, made: Floats, stated: Floats, entered: Floats | None = None
) -> Floats:
    """Days between each forecast and its question's day, or NaN where nothing says."""
    return _ahead(days, days_made(series, days, made, stated, entered))


def _ahead(days: Ints, made_on: Floats) -> Floats:
    return np.maximum(days - made_on, 0)


def last_known_day(series: Series, days: Ints, leads: Floats) -> Ints:
    """For forecasts of these days: the last one that was asked about before they were made."""
    days = days - np.nan_to_num(leads).astype(np.int64)
    week = [from_day_number(each) for each in range(7)]
    back = np.array([(day - series.day_asked_before(day)).days for day in week])
    return np.asarray(days - back[days % 7])


def numbers_in(
    records: Sequence[Struct | None], types: Sequence[type[Struct]], width: int
) -> dict[str, Floats]:
    """A matrix for each field of these types, with a row of NaN where a record lacks it.

    A list with one value for each outcome is padded with zeros to `width`.
    """
    matrices, present = {}, set(map(type, records))
    for name, fixed_width in _widths(tuple(types)).items():
        if not any(hasattr(kind, name) for kind in present):
            matrices[name] = np.full((len(records), fixed_width or width), np.nan)
            continue
        values = [getattr(record, name, None) for record in records]
        given = [value for value in values if value is not None]
        filled = np.zeros((len(given), fixed_width or width))
        if fixed_width:
            filled[:] = np.reshape(given, filled.shape)
        else:
            lengths = np.fromiter(map(len, given), np.int64, len(given))
            filled[np.arange(width) < lengths[:, None]] = list(chain.from_iterable(given))
        matrices[name] = np.full((len(values), filled.shape[1]), np.nan)
        matrices[name][[value is not None for value in values]] = filled
    return matrices


@cache
def _widths(types: tuple[type[Struct], ...]) -> dict[str, int | None]:
    def width_of(shape: inspect.Type) -> int | None:
        if isinstance(shape, inspect.UnionType):
            return width_of(shape.types[0])
        if isinstance(shape, inspect.TupleType):
            return len(shape.item_types)
        return None if isinstance(shape, inspect.VarTupleType) else 1

    return {
        each.name: width_of(inspect.type_info(each.type))
        for kind in types
        for each in structs.fields(kind)
    }


@dataclass(frozen=True)
class ArrayTable:
    """Its fields are arrays of one length, or dictionaries of such arrays."""

    def _mapped(self, combine: Callable[..., Any], *others: Self) -> Self:
        def combined(first: Any, *rest: Any) -> Any:
            if isinstance(first, dict):
                return {key: combine(first[key], *(each[key] for each in rest)) for key in first}
            return combine(first, *rest)

        tables, names = (self, *others), [each.name for each in fields(self)]
        return replace(self, **{n: combined(*(getattr(t, n) for t in tables)) for n in names})

    def take(self, rows: Any) -> Self:
        at = np.arange(len(self))[rows]
        return self._mapped(lambda column: column.take(at, axis=0))

    def sorted(self, order: Ints) -> Self:
        """The newest day is mostly the last, and then nothing need be copied."""
        return self if (np.diff(order) > 0).all() else self.take(order)

    def followed_by(self, other: Self) -> Self:
        return self._mapped(lambda *columns: np.concatenate(columns), other)

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))


@dataclass(frozen=True)
class Questions(ArrayTable):
    """In order of day and cut-off. Moments are microseconds, and NaN is unknown."""

    id: Ints
    day: Ints
    cutoff: Floats
    first_cutoff: Floats
    known: Floats
    outcome: Ints
    outcomes: Objects
    size: Ints
    results: dict[str, Floats]  # by the name of a result's field
    reading: Objects
    timed: Bools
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

    @property
    def goals(self) -> Floats:
        return self.results["goals"]

    @property
    def is_number(self) -> Bools:
        return np.asarray(is_a_number(self.size))

    @property
    def is_two_way(self) -> Bools:
        return np.asarray(is_two_way(self.size))

    @property
    def has_outcome(self) -> Bools:
        """Neither open nor void."""
        return np.asarray(is_decided(self.outcome))

    @property
    def after_extra_time(self) -> Bools:
        return np.asarray(self.results["after_extra_time"][:, 0] == 1)

    @property
    def outcome_for_bets(self) -> Ints:
        """Bets are on the ninety minutes, which before extra time were drawn."""
        was_drawn = self.after_extra_time & has_a_draw(self.size)
        return np.where(was_drawn, 1, self.outcome)

    @property
    def winner(self) -> Floats:
        """Of a decided match: 1 for the home side, 0 for a draw and −1 for the away side."""
        return np.where(self.is_two_way, 1.0 - 2 * self.outcome, 1.0 - self.outcome)

    @property
    def rounds(self) -> list[Round | None]:
        return list(map(Round.if_named, self.competition, self.season, self.round))

    def shown_by(self, now: datetime) -> Bools:
        return are_shown(self.cutoff, self.outcome, self.known, now)

    def tagged(self, tag: str) -> Bools:
        return with_tag(self.tags, tag)

    def label(self, row: int) -> str:
        return title_of(self.title[row], self.home[row], self.away[row])

    def all_tags(self) -> list[str]:
        return sorted(roll_of(tag for tags in set(self.tags) for tag in tags), key=fold)


@dataclass(frozen=True)
class Forecasts(ArrayTable):
    """In the order entered."""

    id: Ints
    question: Ints  # row in Questions
    forecaster: Ints  # index in SeriesArrays.forecasters
    beliefs: dict[str, Floats]  # by the name of a belief's field
    made: Floats
    entered: Floats
    stated_lead: Floats
    vouched: Bools
    origin: Objects
    mark: Objects

    @property
    def probabilities(self) -> Floats:
        return self.beliefs["probabilities"]


@dataclass(frozen=True, eq=False)
class SeriesArrays:
    series: Series
    owner: str
    forecasters: tuple[Forecaster, ...]
    questions: Questions
    forecasts: Forecasts
    today: date = date.max
    is_simulated: bool = False

    def in_order(self) -> "SeriesArrays":
        questions, forecasts = self.questions, self.forecasts
        order = np.lexsort((questions.id, questions.cutoff, questions.day))
        forecasts = replace(forecasts, question=np.argsort(order)[forecasts.question])
        forecasts = forecasts.sorted(np.lexsort((forecasts.id, forecasts.question)))
        return replace(self, questions=questions.sorted(order), forecasts=forecasts)

    def only(self, questions: Bools, forecasts: Bools | bool = True) -> "SeriesArrays":
        kept = self.forecasts.take(questions[self.forecasts.question] & forecasts)
        kept = replace(kept, question=(np.cumsum(questions) - 1)[kept.question])
        return replace(self, questions=self.questions.take(questions), forecasts=kept)

    def updated(self, days: Ints, fresh: "SeriesArrays") -> "SeriesArrays | None":
        """With these days as `fresh` has them; None if the two do not fit together."""
        width = self.forecasts.probabilities.shape[1]
        if fresh.forecasters != self.forecasters or fresh.forecasts.probabilities.shape[1] != width:
            return None
        rest = self.only(~np.isin(self.questions.day, days))

        added = replace(fresh.forecasts, question=fresh.forecasts.question + len(rest.questions))
        questions = rest.questions.followed_by(fresh.questions)
        return replace(
            fresh, questions=questions, forecasts=rest.forecasts.followed_by(added)
        ).in_order()

    @cached_property
    def days_made(self) -> Floats:
        """For each forecast, or NaN where nothing says."""
        forecasts, days = self.forecasts, self.questions.day[self.forecasts.question]
        return days_made(self.series, days, forecasts.made, forecasts.stated_lead)

    @cached_property
    def leads(self) -> Floats:
        return _ahead(self.questions.day[self.forecasts.question], self.days_made)

    @cached_property
    def is_judged(self) -> Bools:
        """Verdicts and faults wait for a question to fall due, or early yeses would bias them."""
        series, days, today = self.series, self.questions.day, day_number(self.today)
        if not series.schedule.resolves_early:
            return np.ones(len(days), bool)
        is_judged, first = days + DUE_WITHIN.days <= today, np.full(len(days), np.nan)
        np.fmin.at(first, self.forecasts.question, self.forecasts.entered)
        for row in np.flatnonzero(~is_judged & (days <= today)):
            cutoff = from_micros(int(self.questions.cutoff[row]))
            asked = series.question_on(from_day_number(days[row]), cutoff=cutoff)
            due = series.due_at(
                asked, None if np.isnan(first[row]) else from_micros(int(first[row]))
            )
            is_judged[row] = due <= moment_at(self.today, MIDNIGHT, series.zone)
        return is_judged

    @cached_property
    def names(self) -> list[str]:
        """Everyone with a forecast here: the owner, then the rest by name."""
        present = [self.forecasters[i].name for i in np.unique(self.forecasts.forecaster)]
        return owner_first(present, self.owner)

    @property
    def usual_name(self) -> str:
        """The owner, or whoever else has forecasts where the owner has none."""
        return next(iter(self.names), self.owner)

    def index_of(self, name: str) -> int:
        return next((i for i, f in enumerate(self.forecasters) if fold(f.name) == fold(name)), -1)

    def role_of(self, name: str) -> Role:
        index = self.index_of(name)
        return self.series.role_of(name, self.forecasters[index].role if index >= 0 else None)

    @cached_property
    def as_refereed(self) -> "SeriesArrays":
        """Only what the club's secretary has published, so that every journal shows one table."""
        if not self.series.has_referee:
            return self
        shared = np.array([self.series.is_mirrored(link) for link in self.questions.link], bool)

        return self.only(shared, self.forecasts.origin == Origin.CLUB.value)
