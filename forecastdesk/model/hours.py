"""When a daily series' day runs, and when it closes to forecasts."""

from datetime import UTC, date, datetime, time, timedelta

from msgspec import Struct

from forecastdesk.model.moments import MIDNIGHT, NOON, zone_named
from forecastdesk.model.schedules import Daily, Setting
from forecastdesk.model.stations import Window

CUTOFF_DAYS = (-2, -1, 0, 1)
OPEN_AFTERWARDS = timedelta(days=max(CUTOFF_DAYS))  # at most
USUALLY_LOGGED_BY, USUALLY_READ_AT = time(10), time(9)
# Later than this into its day, a forecaster has seen much of what they are asked.
_DEEP = timedelta(hours=3)
_ANY_DAY = date(2000, 1, 1)


class Hours(Struct, frozen=True):
    window: Window
    schedule: Daily

    @classmethod
    def in_the_morning(cls, by: time = USUALLY_LOGGED_BY) -> "Hours":
        return cls(Window(by, MIDNIGHT), Daily(by))

    @classmethod
    def at_the_gauge(cls, at: time = USUALLY_READ_AT) -> "Hours":
        closes = datetime.combine(_ANY_DAY, at, UTC) + timedelta(hours=1)
        return cls(Window(at, at), Daily(closes.time(), (closes.date() - _ANY_DAY).days))

    @classmethod
    def the_evening_before(cls) -> "Hours":
        return cls(Window(), Daily(MIDNIGHT))

    @property
    def depth(self) -> timedelta:
        """How far into its day the cut-off lies."""
        setting = Setting(zone_named("UTC"), self.window, in_club=False)
        opens, _ = self.window.on(_ANY_DAY, setting.zone)
        return self.schedule.cutoff_on(_ANY_DAY, setting) - opens

    @property
    def closes_deep_inside(self) -> bool:
        return self.depth > _DEEP

    def are_questioned(self, *kept: "Hours") -> bool:
        """When they are set. Those that were kept once are not questioned again."""
        return self not in kept and self.closes_deep_inside

    @property
    def earlier_cutoff_day(self) -> int | None:
        """What to offer instead of a cut-off that lies deep inside."""
        day = self.schedule.cutoff_day - 1
        return day if day in CUTOFF_DAYS else None


# What a form offers first: a rain series is logged in the morning, and a station read at its gauge.
FOR_RAIN_ALONE, FOR_A_STATION = Hours.in_the_morning(), Hours.at_the_gauge()


def is_for_the_day_before(clock: time, window: Window) -> bool:
    """Of a daily reading: one before noon, or as a later day ends. Midnight ends its own day."""
    ends_it = window.is_whole_day and clock.hour <= window.end.hour + 1
    return clock != MIDNIGHT and (clock < NOON or ends_it)
