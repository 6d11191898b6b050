"""What is due, what closes next and what is open: a function of the journal and the time."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from forecastdesk.journal.reader import Reader
from forecastdesk.model.bets import Bet
from forecastdesk.model.choice import day_made
from forecastdesk.model.delivery import has_tipped
from forecastdesk.model.moments import (
    DAY,
    MIDNIGHT,
    NO_DATE,
    Clock,
    from_micros,
    has_come,
    moment_at,
)
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.review.routine import LOOK_BACK, Routine
from forecastdesk.review.week import DAYS, Week
from forecastdesk.text import show
from forecastdesk.text.bets import waits_for

_THE_WEEK_AHEAD = timedelta(days=6)
_LONG_UNTOUCHED = timedelta(weeks=4)
_NEXT_LOOK = timedelta(hours=36)
_MOST_SOON, _MOST_AHEAD = 12, 60
_LOOK_AHEAD = (DAYS + 14) * DAY  # a week from the open day, however far off that is


@dataclass(frozen=True)
class Upcoming:
    """A series' questions that can still be forecast, in the order in which they close."""

    soon: list[Entry]
    ahead: list[Entry]  # those, and later ones


class DueBet(NamedTuple):
    series: Series
    bet: Bet
    waits_for: str  # of its match, if that can settle it


class DayProgress(NamedTuple):
    """How far the user is through the day's entries."""

    done: int
    to_do: int
    to_catch_up: int

    @property
    def total(self) -> int:
        return self.done + self.to_do

    @property
    def is_worth_a_bar(self) -> bool:
        """One series' morning is not."""
        return self.total > 2

    def in_words(self) -> str:
        state = f"{show.number(self.to_do)} to do" if self.to_do else "✓ Done for today"
        earlier = self.to_catch_up
        return f"{state} · {show.number(earlier)} to catch up" if earlier else state


class PutOff:
    """Due questions that the user has left for later. Each is asked again on its next day."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: dict[object, datetime] = {}  # by the question's id

    def add(self, series: Series, question: Question) -> None:
        tomorrow = series.day_of(self._clock()) + DAY
        self._until[question.id] = moment_at(tomorrow, MIDNIGHT, series.zone)

    def take_back(self, question: Question) -> None:
        self._until.pop(question.id, None)

    def __contains__(self, question_id: object) -> bool:
        return question_id in self._until and self._clock() < self._until[question_id]


@dataclass(frozen=True)
class Outstanding:
    """What waits beside the daily routines."""

    due: Sequence[tuple[Series, Entry]] = ()
    bets: Sequence[DueBet] = ()
    still_open: Sequence[tuple[Series, Entry]] = ()
    tips_wanted: int = 0
    done: int = 0  # results typed today, and tips on what closes next

    def waiting(self, put_off: Container[int]) -> list[tuple[Series, Entry]]:
        return [pair for pair in self.due if pair[1].question.id not in put_off]

    def progress(
        self, routines: Sequence[Routine], owner: str, put_off: Container[int]
    ) -> DayProgress:
        to_do = len(self.waiting(put_off)) + len(self.bets) + self.tips_wanted
        return DayProgress(
            done=self.done + sum(each.done(owner) for each in routines),
            to_do=to_do + sum(each.to_do(owner) for each in routines),
            to_catch_up=sum(len(each.earlier_open) for each in routines),
        )


def _asks_for_tips(series: Series) -> bool:
    """The user's own predictions need none."""
    return not (series.schedule.resolves_early and series.is_private)


def is_reminded_of(series: Series, entry: Entry, owner: str) -> bool:
    """Of its result: where the user has forecast it, or their club waits for it."""
    return bool(entry.by(owner)) or series.secretary is not None


@dataclass(frozen=True)
class Agenda:
    journal: Reader
    now: datetime

    def due(self, within: Sequence[Series] | None = None) -> list[tuple[Series, Entry]]:
        """What awaits its outcome, oldest first."""
        found = [
            (series, entry)
            for series in (self.journal.all_series() if within is None else within)
            for entry, since in self.journal.open_questions(
                series, until=series.day_of(self.now) + DAY
            )
            if has_come(since, self.now)
        ]
        return sorted(found, key=lambda pair: (pair[1].question.day, pair[1].question.cutoff))

    @staticmethod
    def with_a_routine(all_series: Sequence[Series]) -> list[Series]:
        return [each for each in all_series if each.is_daily]

    @classmethod
    def without_a_routine(cls, all_series: Sequence[Series]) -> list[Series]:
        """A daily series' yesterday is asked for with its forecast, and not among what is due."""
        daily = {each.id for each in cls.with_a_routine(all_series)}
        return [each for each in all_series if each.id not in daily]

    def outstanding(self) -> Outstanding:
        others = self.without_a_routine(self.journal.all_series())
        owner = self.journal.settings().owner
        lacking = [
            self.wants_a_tip(series, entry, owner)
            for series in filter(_asks_for_tips, others)
            for entry in self.upcoming(series).soon
            if self._is_urgent(entry)
        ]
        settled = sum(
            self.journal.results_typed(each, moment_at(each.day_of(self.now), MIDNIGHT, each.zone))
            for each in others
        )
        wanted, done = sum(lacking), lacking.count(False) + settled
        return Outstanding(self.due(others), self.due_bets(), self.still_open(), wanted, done)

    def untipped(self, series: Series) -> list[Entry]:
        """What closes soon without the owner's forecast."""
        owner, soon = self.journal.settings().owner, self.upcoming(series).soon
        return [entry for entry in soon if self._lacks_a_tip(series, entry, owner)]

    def _lacks_a_tip(self, series: Series, entry: Entry, owner: str) -> bool:
        is_past = has_tipped(series, entry, owner) or series.is_closed(entry, self.now)
        return _asks_for_tips(series) and not is_past

    def due_bets(self) -> list[DueBet]:
        """The owner's, whose event is over and which no score has settled."""
        owner, with_bets = self.journal.settings().owner, self.journal.series_with_bets()
        return [
            DueBet(series, bet, waits_for(bet) if is_by_goals else "")
            for series in self.journal.all_series()
            if series.id in with_bets
            for ledger in [self.journal.ledger(series.id, self.now).of(owner)]
            for due in [ledger.take(ledger.is_due)]
            for bet, is_by_goals in zip(due.bets, due.is_by_goals, strict=True)
        ]

    def awaited(self) -> list[tuple[Series, Question, datetime]]:
        """Open questions to be reminded of, from today on, and when each is due."""
        owner = self.journal.settings().owner
        return [
            (series, entry.question, since)
            for series in self.journal.all_series()
            for entry, since in self.journal.open_questions(series, since=series.day_of(self.now))
            if since and is_reminded_of(series, entry, owner) and entry.question.day != NO_DATE
        ]

    def still_open(self) -> list[tuple[Series, Entry]]:
        """The owner's predictions that are not due: today's, those due soon, the long untouched."""
        owner = self.journal.settings().owner
        found = [
            (series, entry)
            for series in self.journal.all_series()
            if series.schedule.resolves_early
            for entry, _ in self.journal.open_questions(series, since=series.day_of(self.now))
            if (entry.by(owner) or _asks_for_tips(series)) and not series.is_due(entry, self.now)
        ]

        def urgency(pair: tuple[Series, Entry]) -> tuple[object, ...]:
            series, entry = pair
            today, began = series.day_of(self.now), entry.first_entered
            if began and series.day_of(began) == today:
                return 0, self.now - began
            if entry.question.day - today <= _THE_WEEK_AHEAD:
                return 1, entry.question.day
            return 2 if self.untouched_for(series, entry) else 3, entry.question.day

        return sorted(found, key=urgency)

    def untouched_for(self, series: Series, entry: Entry) -> timedelta | None:
        """None unless it is long."""
        today = series.day_of(self.now)
        last = max((day_made(series, entry.question, f) for f in entry.forecasts), default=today)
        return today - last if today - last >= _LONG_UNTOUCHED else None

    def streak(self, zone: ZoneInfo) -> int:
        """Days in a row on which something was logged. Today does not break it while it lasts."""
        times = self.journal.logging_times()
        logged = {from_micros(each).astimezone(zone).date() for each in times}
        today = self.now.astimezone(zone).date()
        end = day = today if today in logged else today - DAY
        while day in logged:
            day -= DAY
        return (end - day).days

    def upcoming(self, series: Series) -> Upcoming:
        closing = self.journal.next_to_close(series, self.now, _MOST_AHEAD)
        ahead = [entry for entry in closing if not series.is_closed(entry, self.now)]
        soon = [e for e in ahead if e.question.day - ahead[0].question.day <= _THE_WEEK_AHEAD]
        urgent = [e for e in soon[_MOST_SOON:] if self._is_urgent(e)]
        return Upcoming([*soon[:_MOST_SOON], *urgent], ahead)

    def _is_urgent(self, entry: Entry) -> bool:
        """Whether it may close before the user next looks."""
        return entry.question.cutoff - self.now < _NEXT_LOOK

    def wants_a_tip(self, series: Series, entry: Entry, owner: str) -> bool:
        return self._lacks_a_tip(series, entry, owner) and self._is_urgent(entry)

    def routine(self, series: Series, typing_for: date | None = None) -> Routine:
        """A daily series' yesterday and today. `typing_for` is the day of a number begun."""
        today = series.day_of(self.now)
        entries = self.journal.entries(series, today - LOOK_BACK, today + _LOOK_AHEAD)
        return Routine(series, self.now, {e.question.day: e for e in entries}, typing_for)

    def open_days(self) -> list[tuple[Series, date]]:
        """Each daily series, with the next day that can be forecast."""
        daily = self.with_a_routine(self.journal.all_series())
        return [(series, self.routine(series).open_day) for series in daily]

    def week(self, series: Series) -> Week:
        routines = {each.id: self.routine(each) for each in self.journal.beside(series)}
        return Week(routines, self.journal.settings().owner)


def no_longer_due(
    all_series: Sequence[Series], entries: Sequence[Entry], now: datetime
) -> list[int]:
    """The ids of those that have just been dealt with, each of its own series."""
    pairs = zip(all_series, entries, strict=True)
    return [entry.question.id for series, entry in pairs if not series.awaits_result(entry, now)]
