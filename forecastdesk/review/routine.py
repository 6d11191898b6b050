"""A daily series' morning: which day is asked about, and which days a reading is for."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.choice import is_from_today
from forecastdesk.model.deadlines import has_closed, is_late
from forecastdesk.model.delivery import has_tipped
from forecastdesk.model.hours import OPEN_AFTERWARDS
from forecastdesk.model.moments import DAY, MIDNIGHT, days_from, moment_at
from forecastdesk.model.records import Entry, Forecast, Origin, Question, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.model.together import subject_of
from forecastdesk.text import advice, describe, show
from forecastdesk.text.beliefs import belief_for

DAYS_AHEAD = 3
LOOK_BACK = timedelta(days=15)
# A number that is being typed as the cut-off passes still belongs to its day, for so long.
_GRACE = timedelta(minutes=5)
_OVERSLEPT = timedelta(hours=4)
_DAYS_TO_LEARN = 3


@dataclass(frozen=True)
class DayCell:
    text: str = ""  # what was said today
    earlier: str = ""  # what stands from an earlier day
    is_closed: bool = False
    is_hidden: bool = False  # a rival's, until the user has given their own


class Slot(NamedTuple):
    """What one of Today's fields takes."""

    forecaster: str
    days_ahead: int  # of the open day


@dataclass(frozen=True)
class Routine:
    series: Series
    now: datetime
    entries: Mapping[date, Entry]
    typing_for: date | None = None

    def on(self, day: date) -> Entry:
        return self.entries.get(day) or Entry(self.series.question_on(day))

    def latest(self, day: date, forecaster: str) -> Forecast | None:
        return choice.latest(self.series, self.on(day), forecaster)

    @cached_property
    def today(self) -> date:
        return self.series.day_of(self.now)

    # The forecast

    @cached_property
    def open_day(self) -> date:
        """The day that the main field is for."""
        if self.typing_for and self.now < self.on(self.typing_for).question.cutoff + _GRACE:
            return self.typing_for
        # A day may have its outcome, or keep a cut-off from before the series' was moved.
        asked = filter(
            self.series.schedule.asks_on,
            (self.today + n * DAY for n in count(-OPEN_AFTERWARDS.days)),
        )
        return next(day for day in asked if not self.series.is_closed(self.on(day), self.now))

    @property
    def most_days_ahead(self) -> int:
        """Only the weather is forecast for further days."""
        return DAYS_AHEAD if self.series.has_a_threshold else 0

    @property
    def days_ahead(self) -> int:
        """How many of those Today offers. A station's Week page has them all."""
        return 0 if self.series.has_a_week_page else self.most_days_ahead

    @property
    def rival(self) -> str:
        """The one whose forecast Today takes beside the user's."""
        return (
            next(iter(self.series.rivals), "")
            if self.series.tie and not self.series.has_a_week_page
            else ""
        )

    @property
    def closed_today(self) -> Entry | None:
        """Today, if it closed today: someone who overslept may still want to enter it."""
        entry = self.on(self.today)
        began = moment_at(self.today, MIDNIGHT, self.series.zone)
        is_closed = self.open_day > self.today and self.series.schedule.asks_on(self.today)
        return entry if is_closed and entry.question.cutoff > began else None

    def why_today_is_closed(self) -> str:
        question = self.on(self.today).question
        closes = show.clock(question.cutoff.astimezone(self.series.zone).time())
        is_over = has_closed(question, self.now)
        return f"Today closed at {closes}." if is_over else "Today has its outcome."

    def on_closed_today(self, owner: str) -> str:
        """Why it has closed, and what stands or can still be done."""
        entry = self.on(self.today)
        if said := describe.what_was_said(self.series, entry, owner):
            state = f"You {said[0]}"
        else:
            is_tipped = has_tipped(self.series, entry, owner)
            state = "The secretary has your tip" if is_tipped else "Enter it anyway"
        return f"{self.why_today_is_closed()} {state}…"

    def day_of(self, slot: Slot) -> date:
        return self.open_day + slot.days_ahead * DAY

    def is_in_doubt(self, slot: Slot, owner: str) -> bool:
        """For someone who has overslept, the usual keys would save another day's forecast."""
        had_its_turn = (self._has_had_its_turn(day, owner) for day in (self.today, self.open_day))
        return self.closed_today is not None and not slot.days_ahead and not any(had_its_turn)

    def _has_had_its_turn(self, day: date, owner: str) -> bool:
        """Also on the evening before, but not by a forecast from further ahead."""
        latest, before = self.latest(day, owner), self.on(self.series.day_asked_before(day))
        made = latest and choice.moment_made(self.series, self.on(day).question, latest)
        return bool(made and made >= before.question.cutoff) or self._is_in(day, owner)

    def unconfirmed_day(self, slot: Slot, owner: str) -> date:
        """For a number typed now and never entered: today's, late, if that has just closed."""
        closed = self.closed_today
        is_overslept = closed is not None and self.now - closed.question.cutoff < _OVERSLEPT
        return self.today if is_overslept and self.is_in_doubt(slot, owner) else self.day_of(slot)

    def outlasts_the_doubt(self, before: "Routine", slot: Slot, owner: str) -> bool:
        """Then a number that was left in its field can no longer be asked about."""
        return before.today != self.today and before.is_in_doubt(slot, owner)

    def on_revising(self, owner: str) -> str:
        return advice.of_a_revision(self.series, self.on(self.open_day), owner)

    def is_new_to(self, owner: str) -> bool:
        """Then it is still worth saying how a forecast is typed."""
        return sum(bool(entry.by(owner)) for entry in self.entries.values()) < _DAYS_TO_LEARN

    def has_fresh(self, day: date, forecaster: str) -> bool:
        latest = self.latest(day, forecaster)
        return bool(latest and is_from_today(self.series, self.on(day).question, latest, self.now))

    def hides(self, day: date, forecaster: str, owner: str) -> bool:
        """A rival's forecast would anchor the user, until they have given today's own."""
        is_closed = self.series.is_closed(self.on(day), self.now)
        would_anchor = forecaster != owner and not is_closed and not self.has_fresh(day, owner)
        return would_anchor or self.series.keeps_from(owner, forecaster, self.on(day), self.now)

    def cell(self, day: date, forecaster: str, owner: str, *, is_exact: bool = True) -> DayCell:
        entry, said = self.on(day), self.latest(day, forecaster)
        is_closed = self.series.is_closed(entry, self.now)
        if said is None:
            return DayCell(is_closed=is_closed)
        if is_late(entry, said):  # a cell has no room to say so
            said = choice.scored_on(self.series, entry, forecaster) or said
        if self.hides(day, forecaster, owner):
            return DayCell(is_hidden=True)
        text = describe.in_a_cell(said.belief, entry.question, is_exact=is_exact)
        is_fresh = self.has_fresh(day, forecaster)
        return DayCell(text, "", is_closed) if is_fresh else DayCell("", text, is_closed)

    def subject_of(self, slot: Slot) -> tuple[object, ...]:
        """What a forecast that is typed there is about."""
        return slot.forecaster, self.subject_on(self.day_of(slot))

    def subject_on(self, day: date) -> Hashable:
        return subject_of(self.series, self.series.question_on(day))

    def read(self, day: date, text: str) -> Belief:
        return belief_for(self.series, self.on(day).question, [text], self.today)

    def day_name(self) -> str:
        near = {self.today: "today", self.today + DAY: "tomorrow"}
        return near.get(self.open_day) or show.weekday(self.open_day)

    def closing(self, here: ZoneInfo) -> str:
        cutoff = self.on(self.open_day).question.cutoff.astimezone(self.series.zone)
        if cutoff.date() == self.today:
            day = "" if self.open_day == self.today else "today "
            text = f"closes {day}{show.clock(cutoff.time())}"
        elif (cutoff.date(), cutoff.time()) == (self.today + DAY, MIDNIGHT):
            text = "closes tonight"
        else:
            text = f"closes {show.weekday(cutoff.date(), short=True)} {show.clock(cutoff.time())}"
        if cutoff.astimezone(here).utcoffset() != cutoff.utcoffset():
            text += f" there, {show.clock(cutoff.astimezone(here).time())} here"
        return text

    # The result

    @cached_property
    def yesterday(self) -> Entry:
        """The last day that was asked about."""
        return self.on(self.series.day_asked_before(self.today))

    @property
    def other_day_than_yesterday(self) -> str:
        """The weekday that is asked about, where the series skips days."""
        day = self.yesterday.question.day
        return "" if day == self.today - DAY else show.weekday(day)

    @property
    def wants_result(self) -> bool:
        return self.series.awaits_result(self.yesterday, self.now)

    def wants_forecast(self, owner: str) -> bool:
        """Whether the open day closes before tomorrow's routine, and has no fresh forecast."""
        asked = self.series.schedule.daily_reminder(self.open_day, self.series.setting)
        is_for_today = asked is not None and asked.moment.date() <= self.today
        return is_for_today and not self._is_in(self.open_day, owner)

    def _is_in(self, day: date, owner: str) -> bool:
        """Today's forecast for that day, or a tip that reached the secretary by another way."""
        entry = self.on(day)
        is_in_by_another_way = has_tipped(self.series, entry, owner) and not entry.by(owner)
        return is_in_by_another_way or self.has_fresh(day, owner)

    def to_do(self, owner: str) -> int:
        return self.wants_result + self.wants_forecast(owner)

    def done(self, owner: str) -> int:
        is_dealt_with = self.series.can_reopen(self.yesterday)
        has_forecast = any(self._is_in(day, owner) for day in (self.today, self.open_day))
        return (self.yesterday.is_asked_about and is_dealt_with) + has_forecast

    @property
    def begins_with_the_result(self) -> bool:
        """After a skipped day the estimate comes first, and must not pass for a value."""
        return self.series.asks_for_numbers and self.wants_result

    @property
    def reading(self) -> Reading | None:
        """The one that ends yesterday, which the gauge's field shows."""
        reading = self.yesterday.reading
        return reading if reading and reading.last == self.yesterday.question.day else None

    @property
    def own_reading(self) -> Reading | None:
        """That one if it was typed, so that typing again corrects it."""
        return self.reading if self.reading and self.reading.origin is Origin.TYPED else None

    @property
    def is_settled(self) -> bool:
        """Whether yesterday has an outcome that is more than the weather model's."""
        return self.series.outcome_of(self.yesterday) != OPEN and _is_first_hand(self.yesterday)

    @property
    def spans(self) -> range:
        """Over how many days a reading can be: back over those that nobody has observed."""
        if not self.series.takes_totals:
            return range(1, 2)
        last = self.yesterday.question.day
        first = self.reading.first if self.reading else last
        while self.entries and first > min(self.entries) and not _is_observed(self.on(first - DAY)):
            first -= DAY
        return range(1, (last - first).days + 2)

    def period(self, span: int) -> tuple[date, date]:
        last = self.yesterday.question.day
        return last - (span - 1) * DAY, last

    def read_over(self, span: int) -> list[tuple[Series, Question]]:
        return [(self.series, self.on(day).question) for day in days_from(*self.period(span))]

    @property
    def earlier_open(self) -> list[Entry]:
        """Forecast days before yesterday that still lack their outcome."""
        return [
            entry
            for day, entry in self.entries.items()
            if day != self.yesterday.question.day and self.series.awaits_result(entry, self.now)
        ]


def _is_first_hand(entry: Entry) -> bool:
    return entry.deciding_fact is not None and entry.deciding_fact.origin.is_first_hand


def _is_observed(entry: Entry) -> bool:
    """By someone or their station, and for the whole day."""
    fact = entry.deciding_fact
    return _is_first_hand(entry) and not (isinstance(fact, Reading) and fact.amount.is_lower_limit)


def result_and_remark(series: Series, entry: Entry) -> str:
    return f"{describe.result(series, entry)}. {remark_on(series, [entry])}".strip()


def result_taken(series: Series, entry: Entry) -> str:
    return f"{describe.dated_title(entry.question)}: {result_and_remark(series, entry)}"


def remark_on(series: Series, entries: Sequence[Entry]) -> str:
    """What to know of a reading that was just taken."""
    if any(entry.reading and entry.reading.is_remarkable for entry in entries):
        return "That is a flood: is the decimal point right?"
    unclear = [e.reading for e in entries if not e.resolution and series.outcome_of(e) == OPEN]
    if any(reading and reading.span > 1 for reading in unclear):
        return "A total does not say how much fell on each day, so they stay open."
    return "The readings have a gap, so it stays open until you mark it." if any(unclear) else ""
