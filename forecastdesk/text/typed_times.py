"""Reads a time of day."""

import re
from datetime import time

from forecastdesk.model.errors import InputError

_HOUR, _HALF_OF_THE_DAY = r"(?:[01]?\d|2[0-3])", r" ?[ap]\.?m\.?"
PLAINLY_OF_A_CLOCK = rf"{_HALF_OF_THE_DAY}|uhr"
AFTER_A_CLOCK = r"[ap]\.?m?\.?|uhr"
# Where a time has to be found among other words and figures.
WHOLE_HOUR = rf"\d\d?(?={_HALF_OF_THE_DAY})"
CLOCK = rf"\d\d?(?::\d\d)?{_HALF_OF_THE_DAY}|\d\d?:\d\d"
_ZONE = r" ?\(?(?:[CMP]T|[A-Z]{1,2}[SD]T|[CEW]ET|GMT|UTC|Uhr)\)?"
# ET is also extra time, so its figures must be no likely score.
_SURE_KICKOFF = re.compile(
    rf"(?i){_HOUR}:[0-5]\d(?:{_HALF_OF_THE_DAY}|(?:{_HALF_OF_THE_DAY})?{_ZONE})"
    rf"|(?:{_HOUR}:(?:0\d|15|30|45|[0-5]\d{_HALF_OF_THE_DAY})|\d:[0-5]\d) ?\(?ET\)?"
)
_KICKOFF = re.compile(rf"{_HOUR}:[0-5][05](?: ?\(?ET\)?)?|\d:0\d")


def looks_like_a_kickoff(text: str) -> bool:
    """Such as 3:00, 18:30 or 7:30 pm ET, where a score is expected."""
    return bool(_KICKOFF.fullmatch(text)) or is_surely_a_kickoff(text)


def is_surely_a_kickoff(text: str) -> bool:
    """By its zone, or its half of the day."""
    return bool(_SURE_KICKOFF.fullmatch(text))


def time_of_day(text: str) -> time:
    """15:30, 15.30, 3:30 pm or 3pm. 24:00 belongs to the day that it ends, as its last instant."""
    match = re.fullmatch(
        rf"(\d\d?)(?:[:.h]?(\d\d)(?::(\d\d))?)?\s*({AFTER_A_CLOCK})?",
        text.strip(),
        re.IGNORECASE,
    )
    if match:
        hour, minute, second = (int(part or 0) for part in match.groups()[:3])
        if (half := (match[4] or "")[:1].lower()) in ("a", "p") and 1 <= hour <= 12:
            hour = hour % 12 + 12 * (half == "p")
        if (hour < 24 or (hour, minute, second) == (24, 0, 0)) and minute < 60 and second < 60:
            return time.max if hour == 24 else time(hour, minute, second)
    raise InputError(f"“{text.strip()}” is not a time. Try 15:30.")


def exact_time(text: str) -> time:
    """Where it cannot move its day."""
    clock = time_of_day(text)
    if clock == time.max:
        raise InputError("Give midnight as 23:59, or as 00:00 of the next day.")
    return clock


def wall_time(text: str) -> time:
    """Of a kick-off or a setting, which are kept to the minute."""
    return exact_time(text).replace(second=0)


def end_time(text: str) -> time:
    """Of a window, which at midnight ends on the next day in any case."""
    return time.min if time_of_day(text) == time.max else wall_time(text)


def kickoff(text: str) -> time | None:
    """Empty for one that is not known."""
    return wall_time(text) if text.strip() else None
