"""A station is a place's readings. Series that are tied to it take their results from them."""

from collections.abc import Iterable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from msgspec import Struct, field

from forecastdesk.model.amounts import Unit, tenths
from forecastdesk.model.moments import DAY, MIDNIGHT, moment_at
from forecastdesk.model.records import Element, Origin, Reading, new_id
from forecastdesk.model.results import OPEN

LONGEST_READING_DAYS = 31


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

    def on(self, day: date, zone: ZoneInfo) -> tuple[datetime, datetime]:
        last_day = day + DAY if self.end <= self.start else day
        return moment_at(day, self.start, zone), moment_at(last_day, self.end, zone)


class Station(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    zone_name: str
    window: Window = Window()
    unit: Unit = Unit.MM  # in which rain is shown and typed
    place: str = ""
    online: Place | None = None  # set only by the user: nothing is fetched without it


class Tie(Struct, frozen=True):
    """Makes a series' event that a station's element reaches a threshold."""

    station: Station
    element: Element
    threshold: float

    def outcome(self, reading: Reading) -> int:
        if reading.amount.is_trace or tenths(reading.amount.value) < tenths(self.threshold):
            return OPEN if reading.amount.is_lower_limit else 1
        # A wet total over several days does not say on which of them it fell.
        return 0 if reading.first == reading.last else OPEN


def best_by_day(readings: Iterable[Reading]) -> dict[date, Reading]:
    """For each day, the reading that says most: measured before modelled, then the shortest."""

    def worth(reading: Reading) -> tuple[bool, int, int, date]:
        return reading.origin is not Origin.MODEL, -reading.span, reading.origin.rank, reading.last

    best: dict[date, Reading] = {}
    for reading in readings:
        for day in (reading.last,) if reading.first == reading.last else reading.days:
            if day not in best or worth(reading) > worth(best[day]):
                best[day] = reading
    return best
