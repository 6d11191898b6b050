"""Days are dates and moments are UTC; these are the only bridges between them."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from forecastdesk.model.errors import InputError

Clock = Callable[[], datetime]

DAY = timedelta(days=1)
MIDNIGHT = time(0)
NOON = time(12)
END_OF_DAY = time(23, 59, 59)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FIRST_DAY = date(1700, 1, 1)
LAST_DAY = date(2200, 12, 31)
NO_DATE = LAST_DAY  # of a match that is postponed without a date
_MICROSECOND = timedelta(microseconds=1)
_EPOCH_ORDINAL = EPOCH.toordinal()


class Outlook(Enum):
    """Where the days lie that are written without their year, or with two of its figures."""

    BACK = auto()
    AHEAD = auto()
    FAR_AHEAD = auto()  # even decades


def system_clock() -> datetime:
    return datetime.now(UTC)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"“{name}” is no time zone. Use a name like Europe/Berlin.") from None


def moment_at(day: date, wall_time: time, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, wall_time, zone).astimezone(UTC)


def checked_day(day: date) -> date:
    if not FIRST_DAY <= day <= LAST_DAY:
        raise InputError(f"The year must lie between {FIRST_DAY.year} and {LAST_DAY.year}.")
    return day


def to_micros(moment: datetime) -> int:
    return (moment - EPOCH) // _MICROSECOND


def from_micros(micros: int) -> datetime:
    return EPOCH + micros * _MICROSECOND


def day_number(day: date) -> int:
    """Days since 1970: how arrays hold a day."""
    return day.toordinal() - _EPOCH_ORDINAL


def from_day_number(number: float) -> date:
    return date.fromordinal(int(number) + _EPOCH_ORDINAL)


def days_from(first: date, last: date) -> list[date]:
    return [first + count * DAY for count in range((last - first).days + 1)]


def has_come(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now
