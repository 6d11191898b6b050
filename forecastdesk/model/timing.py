"""Entries on one question keep the order in which they came, whatever the clock says."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from forecastdesk.model.deadlines import came_after, has_closed
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Clock
from forecastdesk.model.records import Entry, Forecast, Question

TICK = timedelta(microseconds=1)
# Two computers' clocks differ by this much without either being wrong.
CLOCK_SLACK = timedelta(minutes=2)


def lies_ahead(stamp: datetime, now: datetime) -> bool:
    return stamp > now + CLOCK_SLACK


def _made_in_time(held: Entry, forecasts: list[Forecast]) -> list[datetime]:
    """One that is late already may come from a fast clock, and must not drag others with it."""
    return [f.made_at for f in forecasts if f.made_at and not has_closed(held.question, f.made_at)]


def _made_after_all_in(held: Entry, forecaster: str, moment: datetime) -> datetime:
    earlier = _made_in_time(held, held.by(forecaster))
    if held.known_at:
        earlier.append(held.known_at)
    return max([moment, *(each + TICK for each in earlier)])


def after_all_in(held: Entry, forecast: Forecast) -> Forecast:
    """A new forecast, dated no earlier than what it revises or the result that it follows."""
    entered = max([forecast.entered_at, *(f.entered_at + TICK for f in held.forecasts)])
    if forecast.made_at != forecast.entered_at:  # its time was stated, not read off the clock
        return replace(forecast, entered_at=entered)
    made = _made_after_all_in(held, forecast.forecaster, forecast.entered_at)
    return replace(forecast, entered_at=entered, made_at=made)


def known_from(held: Entry, now: datetime) -> datetime:
    """When a result that comes in now became known: not before the forecasts that it follows.

    A correction does not change that.
    """
    return held.known_at or max([now, *_made_in_time(held, list(held.forecasts))])


@dataclass(frozen=True)
class EntriesAhead:
    count: int
    newest: datetime


def _received_at(entry: Entry, now: datetime) -> datetime:
    """Once tips have been shown it is after the cut-off, even if the clock has been put back."""
    return max(now, entry.question.cutoff + TICK) if entry.is_shown else now


def made_at(held: Entry, forecaster: str, moment: datetime) -> datetime:
    """From when a forecast counts that comes in at this moment, by the clock."""
    return _made_after_all_in(held, forecaster, _received_at(held, moment))


def hindsight_from(held: Entry) -> datetime | None:
    """When its outcome was stated, if a forecast has followed that."""
    stated = held.resolution.known_at if held.resolution else None
    is_followed = stated and any(came_after(stated, each) for each in held.forecasts)
    return stated if is_followed else None


def reading_known_from(
    covered: Iterable[Entry], beside: Collection[Entry], now: datetime
) -> datetime:
    """It decides other series too, so it takes a mark's time only to keep a forecast late.

    A total is known no sooner than the last of its days.
    """

    def for_the_day(held: Entry) -> datetime:
        others = (each for each in beside if each.question.day == held.question.day)
        marks = filter(None, map(hindsight_from, (held, *others)))
        return min([known_from(replace(held, resolution=None), now), *marks])

    return max(map(for_the_day, covered))


def told_at(typed_at: datetime | None, now: datetime, zone: ZoneInfo) -> datetime:
    """A result that has stood in its field overnight counts from when it was typed."""
    is_older = typed_at and typed_at.astimezone(zone).date() < now.astimezone(zone).date()
    return typed_at if typed_at and is_older else now


class Draft:
    """A forecast that is still being typed counts from when it last came to say something else."""

    def __init__(self, read: Callable[[], tuple[Question, object] | None], clock: Clock) -> None:
        """`read` gives its question, and the belief or the figure that it has for that."""
        self._read, self._clock = read, clock
        self._said: object = None
        self._since: datetime | None = None

    def _as_it_stands(self) -> object:
        """Tags, notes and the way that it is written say nothing else."""
        with suppress(InputError):
            if typed := self._read():
                question, said = typed
                return question.naming, question.day, question.outcomes, said
        return None

    def note(self) -> None:
        if self._as_it_stands() != self._said:
            self._since = self._clock()
            self._said = self._as_it_stands()  # "today" may be another day by now

    def date_from(self, typed_at: datetime | None) -> None:
        """What it says now was typed then, somewhere else."""
        self._said, self._since = self._as_it_stands(), typed_at

    @property
    def typed_at(self) -> datetime | None:
        """A change that nobody has noted counts from now."""
        self.note()
        return self._since

    @property
    def as_last_noted(self) -> datetime:
        """When `read` takes its words from, so that midnight alone changes nothing."""
        return self._since if self._since and self._said is not None else self._clock()

    @property
    def as_of(self) -> datetime:
        """When its words are read from: left overnight, "tomorrow" stays the day that it showed."""
        self.note()
        return self.as_last_noted
