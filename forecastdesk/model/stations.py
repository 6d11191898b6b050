"""A station is a place's readings. Series that are tied to it take their results from them."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from msgspec import Struct, field

from forecastdesk.model.amounts import Amount, tenths
from forecastdesk.model.elements import METRIC, Element, Measure, Units
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT, moment_at, zone_named
from forecastdesk.model.records import Reading, new_id
from forecastdesk.model.results import OPEN
from forecastdesk.model.units import Unit

LONGEST_READING_DAYS = 31


def checked_span(days: int) -> int:
    if not 1 <= days <= LONGEST_READING_DAYS:
        raise InputError(f"A reading covers 1 to {LONGEST_READING_DAYS} days.")
    return days


class Place(Struct, frozen=True):
    name: str
    latitude: float
    longitude: float


class Window(Struct, frozen=True):
    """From when to when a day is observed."""

    start: time = MIDNIGHT
    end: time = MIDNIGHT

    @property
    def is_whole_day(self) -> bool:
        return self.start == self.end

    @staticmethod
    def has_surely_ended(day: date, today: date) -> bool:
        """Whatever its hours. This spares working them out."""
        return day + DAY < today

    def on(self, day: date, zone: ZoneInfo) -> tuple[datetime, datetime]:
        last_day = day + DAY if self.end <= self.start else day
        return moment_at(day, self.start, zone), moment_at(last_day, self.end, zone)

    def last_ended(self, now: datetime, zone: ZoneInfo) -> date:
        day = now.astimezone(zone).date()
        while self.on(day, zone)[1] > now:
            day -= DAY
        return day


class FollowedFile(Struct, frozen=True):
    """A file that is read again when it changes, in the way in which it was first imported."""

    path: str
    element: Element  # of the series that it was imported into
    answers: str
    ends_its_lines: bool  # so that a last line without its end is half-written


class Station(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    zone_name: str
    window: Window = Window()
    units: Units = METRIC
    place: str = ""
    rivals: tuple[str, ...] = ()  # whose forecasts the user logs beside their own
    uses_week: bool = False
    followed: FollowedFile | None = None
    # Set only by the user: nothing is fetched without them.
    online: Place | None = None
    ensemble: str = ""

    def window_for(self, element: Element) -> Window:
        """Only rain can have a short day. The low has the calendar's, which holds its dawn."""
        is_the_stations = element.sets_the_window or (
            self.window.is_whole_day and not element.is_seen_at_dawn
        )
        return self.window if is_the_stations else Window()

    def last_ended_days(self, now: datetime) -> set[date]:
        """It changes whenever a day ends for any element."""
        zone = zone_named(self.zone_name)
        return {self.window_for(element).last_ended(now, zone) for element in Element}


class Tie(Struct, frozen=True):
    """A series asks for a station's element itself, or whether it passes a threshold."""

    station: Station
    element: Element
    threshold: float | None = None
    is_below: bool = False  # and otherwise, at least

    @property
    def measure(self) -> Measure:
        return self.station.units.measure(self.element)

    @property
    def reported_in(self) -> Unit:
        """To programs, whichever unit the station shows."""
        return self.element.stored_in

    def check(self) -> None:
        if self.threshold is None:
            return
        low, high = self.element.limits
        least = low if self.element.can_be_negative else 0.1
        if not (low - 1 < self.threshold <= high and tenths(self.threshold) >= tenths(least)):
            unit = self.element.stored_in.symbol
            raise InputError(f"The threshold must lie between {least:g} and {high:g} {unit}.")

    @property
    def lasting_outcome(self) -> int:
        """The one that the rest of a day cannot undo."""
        return int(self.is_below != self.element.only_falls)

    @property
    def early_outcome(self) -> int | None:
        """The one that a day with a gap can give."""
        can_tell = self.element.counts_in_part and self.threshold is not None
        return self.lasting_outcome if can_tell else None

    def outcome(self, reading: Reading) -> int:
        """0 for a number that is known, or for the event."""
        outcome = self._if_whole(reading)
        return OPEN if reading.amount.is_lower_limit and outcome != self.early_outcome else outcome

    def _if_whole(self, reading: Reading) -> int:
        amount, is_one_day = reading.amount, reading.first == reading.last
        if self.threshold is None:
            return 0 if is_one_day or amount == Amount(0.0) else OPEN
        if amount.is_trace or tenths(amount.value) < tenths(self.threshold):
            return int(not self.is_below)
        # A total over several days does not say on which of them it fell.
        return int(self.is_below) if is_one_day else OPEN

    def value(self, reading: Reading | None) -> float | None:
        """In the unit that the station shows."""
        is_known = reading and self.threshold is None and self.outcome(reading) != OPEN
        return self.measure.shown(reading.amount.value) if reading and is_known else None

    def asks_the_same(self, other: "Tie") -> bool:
        is_alike = (self.element, self.is_below) == (other.element, other.is_below)
        return is_alike and self.has_threshold(other.threshold)

    def has_threshold(self, threshold: float | None) -> bool:
        """Readings are compared in tenths, so thresholds are too."""
        if self.threshold is None or threshold is None:
            return self.threshold == threshold
        return tenths(self.threshold) == tenths(threshold)

    def implies(self, other: "Tie") -> bool:
        """Whether the other's event happens on every day that this one's does."""
        if self.threshold is None or other.threshold is None:
            return False
        ours, theirs = tenths(self.threshold), tenths(other.threshold)
        is_harder = ours < theirs if self.is_below else ours > theirs
        return (self.element, self.is_below) == (other.element, other.is_below) and is_harder


def check_reading(reading: Reading) -> None:
    checked_span(reading.span)
    Measure.as_stored(reading.element).checked(reading.amount.value)


def kept_for_its_period(one: Reading, other: Reading) -> Reading:
    """A period stores one reading. Of a whole one and one with a gap that is the whole, unless a
    model has less than was measured. `best_by_day` then chooses among the periods."""
    partial, whole = (one, other) if one.amount.is_lower_limit else (other, one)
    is_refuted = not whole.origin.is_first_hand and whole.amount.value < partial.amount.value
    return partial if is_refuted else whole


def only_read(best: Mapping[date, Reading], stored: Iterable[date]) -> set[date]:
    """Days that have a reading and nothing else. They are questions, though none is stored."""
    return best.keys() - stored


def best_by_day(readings: Iterable[Reading], tie: Tie | None = None) -> dict[date, Reading]:
    """For each day, the reading that says most: measured before modelled, then the shortest.

    A day's part that decides nothing for the `tie` gives way to a total.
    """

    def worth(reading: Reading) -> tuple[bool, bool, int, int, date]:
        is_mute = tie and reading.amount.is_lower_limit and tie.outcome(reading) == OPEN
        is_measured = reading.origin.is_first_hand
        return is_measured, not is_mute, -reading.span, reading.origin.rank, reading.last

    best: dict[date, Reading] = {}
    for reading in readings:
        for day in (reading.last,) if reading.first == reading.last else reading.days:
            if day not in best or worth(reading) > worth(best[day]):
                best[day] = reading
    return best
