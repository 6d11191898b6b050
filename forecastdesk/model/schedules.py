"""A schedule says which questions exist, when they close and fall due, and what a lead is.

All that differs between schedules in the model is here. The rest calls these, and never asks
which one it has.
"""

import hashlib
import re
from collections.abc import Hashable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, END_OF_DAY, MIDNIGHT, NO_DATE, NOON, Outlook, moment_at
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.model.stations import Window

_A_WHILE = 7 * DAY
EVERY_DAY = tuple(range(7))
Weekdays = tuple[Annotated[int, Meta(ge=0, le=6)], ...]
_EVER = datetime.min.replace(tzinfo=UTC)
_MATCH_LENGTH = timedelta(minutes=105)
_NOTICE = timedelta(minutes=30)
_BEDTIME = time(22)
# Someone who has set an early cut-off is up for it, though a result can wait.
_UP_FOR_A_CUTOFF, _UP_FOR_A_RESULT = time(5), time(8)
_DAY_BITS = 20  # enough for the ordinal of any day that a journal takes
AGAINST = r"vs?\.?|gegen"  # as a word between two sides
AT = "@|(?i:at)"  # after the away side
BETWEEN_SIDES = rf"{AGAINST}|[-–—:]"
_VERSUS = re.compile(rf"\s+(?:{BETWEEN_SIDES})\s+", re.IGNORECASE)
_AT = re.compile(rf"\s+(?:{AT})\s+")


class Setting(NamedTuple):
    """What a schedule needs to know of its series."""

    zone: ZoneInfo
    window: Window
    in_club: bool


class Reminder(NamedTuple):
    what: str
    moment: datetime
    weekdays: tuple[int, ...] = ()  # on which it comes again


def _night_of(local: datetime, rises: time) -> date | None:
    """The day on whose evening it began, if this is in the night."""
    if local.time() < rises:
        return local.date() - DAY
    return local.date() if local.time() > _BEDTIME else None


def when_awake(moment: datetime, zone: ZoneInfo) -> datetime:
    """That moment or, if it falls in the night, the morning after."""
    day = _night_of(moment.astimezone(zone), _UP_FOR_A_RESULT)
    return moment if day is None else moment_at(day + DAY, _UP_FOR_A_RESULT, zone)


class Schedule(Struct, frozen=True):
    noun: ClassVar[str]
    can_postpone: ClassVar[bool] = True
    can_go_undated: ClassVar[bool] = False
    has_sides: ClassVar[bool] = False
    outlook: ClassVar[Outlook] = Outlook.AHEAD
    usually_ahead: ClassVar[timedelta] = timedelta(0)  # a question that is added without a date
    # Forecasts made days ahead overlap, so that two compare fairly only at equal lead.
    leads_overlap: ClassVar[bool] = False
    # "Will it happen by June?" is decided before June only as a yes.
    resolves_early: ClassVar[bool] = False
    # By how many days sources may differ on a question's date, and how far it may be put off.
    date_slack: ClassVar[tuple[int, ...]] = (0,)
    longest_postponement: ClassVar[timedelta | None] = None

    def cutoff_on(self, day: date, setting: Setting) -> datetime:
        return moment_at(day, END_OF_DAY, setting.zone)

    def due_at(self, question: Question, setting: Setting) -> datetime:
        """From when the user is asked what happened."""
        return moment_at(question.day, MIDNIGHT, setting.zone)

    def knowable_from(self, question: Question, is_early: bool, setting: Setting) -> datetime:
        """Before this, a source that gives the outcome cannot know it."""
        return _EVER

    def identity(self, question: Question) -> Hashable:
        """What, beside the day, makes two questions the same."""
        return None

    def check_settings(self) -> None:
        """Raise InputError if it would ask nothing."""

    def check(self, question: Question) -> None:
        """Raise InputError if the question lacks what it needs."""

    def asks_on(self, day: date) -> bool:
        return True

    def usually_put_off_to(self, day: date, today: date) -> date:
        return today if day == NO_DATE else max(day, today) + _A_WHILE

    def standing_id(self, series_id: int, day: date) -> int | None:
        """The id of the question that a day has, stored or not. None where questions are added."""
        return None

    def standing_day(self, series_id: int, question_id: int) -> date | None:
        """The reverse of `standing_id`."""
        return None

    def details_from(self, words: str) -> dict[str, Any]:
        """A new question's fields, from the words that name it."""
        return {"title": words.strip()}

    def reminder_for(self, due: datetime, setting: Setting) -> Reminder | None:
        return None

    def daily_reminder(self, open_day: date, setting: Setting) -> Reminder | None:
        return None


class Daily(Schedule, frozen=True, tag="daily"):
    noun: ClassVar[str] = "day"
    can_postpone: ClassVar[bool] = False
    outlook: ClassVar[Outlook] = Outlook.BACK
    usually_ahead: ClassVar[timedelta] = -DAY  # today has its own field
    leads_overlap: ClassVar[bool] = True

    cutoff: time = NOON
    cutoff_day: int = 0  # -1 is the day before the question's, and 1 the day after
    weekdays: Weekdays = EVERY_DAY  # on which Today asks; 0 is Monday

    def check_settings(self) -> None:
        if not self.weekdays:
            raise InputError("Tick at least one day of the week.")

    def asks_on(self, day: date) -> bool:
        return day.weekday() in self.weekdays

    def cutoff_on(self, day: date, setting: Setting) -> datetime:
        return moment_at(day + self.cutoff_day * DAY, self.cutoff, setting.zone)

    def due_at(self, question: Question, setting: Setting) -> datetime:
        return setting.window.on(question.day, setting.zone)[1]

    def knowable_from(self, question: Question, is_early: bool, setting: Setting) -> datetime:
        """Not while the day before still runs: a gauge's morning reading belongs to that one."""
        if is_early:
            _, previous_ends = setting.window.on(question.day - DAY, setting.zone)
            return max(previous_ends, moment_at(question.day, MIDNIGHT, setting.zone))
        return self.due_at(question, setting)

    def standing_id(self, series_id: int, day: date) -> int:
        return _first_id(series_id) + day.toordinal()

    def standing_day(self, series_id: int, question_id: int) -> date | None:
        ordinal = question_id - _first_id(series_id)
        return date.fromordinal(ordinal) if 0 < ordinal < 2**_DAY_BITS else None

    def daily_reminder(self, open_day: date, setting: Setting) -> Reminder:
        """Half an hour before the cut-off, or the evening before where that falls in the night."""
        moment = self.cutoff_on(open_day, setting).astimezone(setting.zone) - _NOTICE
        if evening := _night_of(moment, _UP_FOR_A_CUTOFF):
            moment = datetime.combine(evening, time(20), setting.zone)
        shift = (moment.date() - open_day).days
        return Reminder("Forecast", moment, tuple((each + shift) % 7 for each in self.weekdays))


@cache
def _first_id(series_id: int) -> int:
    """Where a series' days are numbered from: far from any other id, and the same each time."""
    digest = hashlib.sha256(str(series_id).encode()).digest()
    return int.from_bytes(digest[:5]) << _DAY_BITS


def sides_in(words: str) -> tuple[str, str] | None:
    """Home and away, of "Home - Away", "Home v Away" or "Away @ Home"."""
    is_turned = names_the_away_side_first(words)
    sides = (_AT if is_turned else _VERSUS).split(words.strip())
    if len(sides) != 2:
        return None
    first, second = sides
    return (second, first) if is_turned else (first, second)


def names_the_away_side_first(words: str) -> bool:
    return len(_AT.split(words.strip())) == 2 and len(_VERSUS.split(words.strip())) != 2


class Matches(Schedule, frozen=True, tag="matches"):
    noun: ClassVar[str] = "match"
    can_go_undated: ClassVar[bool] = True
    has_sides: ClassVar[bool] = True
    date_slack: ClassVar[tuple[int, ...]] = (0, -1, 1)  # sources in other time zones
    # Further apart than this, the same teams are meeting again.
    longest_postponement: ClassVar[timedelta | None] = timedelta(days=180)

    def cutoff_on(self, day: date, setting: Setting) -> datetime:
        # With no kick-off known, a club's members must not be able to tip on a finished match.
        return moment_at(day, NOON if setting.in_club else END_OF_DAY, setting.zone)

    def due_at(self, question: Question, setting: Setting) -> datetime:
        if question.timed:
            return question.cutoff + _MATCH_LENGTH
        return max(question.cutoff, moment_at(question.day, END_OF_DAY, setting.zone))

    def knowable_from(self, question: Question, is_early: bool, setting: Setting) -> datetime:
        # It may be dated in a zone that is already a day on.
        return moment_at(question.day - DAY, MIDNIGHT, setting.zone)

    def identity(self, question: Question) -> Hashable:
        return question.naming

    def check(self, question: Question) -> None:
        if not question.home.strip() or not question.away.strip():
            raise InputError("A match needs the names of both sides.")
        if fold(question.home) == fold(question.away):
            raise InputError("A side cannot play itself.")

    def details_from(self, words: str) -> dict[str, Any]:
        sides = sides_in(words)
        if sides is None:
            raise InputError("Write a match as “Home - Away”.")
        return {"home": sides[0], "away": sides[1]}

    def reminder_for(self, due: datetime, setting: Setting) -> Reminder:
        return Reminder("Result due", when_awake(due, setting.zone))


class OneOff(Schedule, frozen=True, tag="one-off"):
    noun: ClassVar[str] = "question"
    outlook: ClassVar[Outlook] = Outlook.FAR_AHEAD
    resolves_early: ClassVar[bool] = True
    usually_ahead: ClassVar[timedelta] = _A_WHILE

    def identity(self, question: Question) -> Hashable:
        return question.naming, frozenset(map(fold, question.outcomes))

    def check(self, question: Question) -> None:
        if not question.title.strip():
            raise InputError("Say what you are predicting.")

    def reminder_for(self, due: datetime, setting: Setting) -> Reminder:
        """At nine on the first morning on which it is due."""
        morning = datetime.combine(due.astimezone(setting.zone).date(), time(9), setting.zone)
        return Reminder("Due", morning if morning >= due else morning + DAY)


AnySchedule = Daily | Matches | OneOff
