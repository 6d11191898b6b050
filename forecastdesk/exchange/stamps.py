"""Dates and times in cells. The order of day and month is decided once for a file."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple

from forecastdesk.exchange.options import Ambiguous, DateOrder
from forecastdesk.exchange.words import is_missing, is_not_known
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, END_OF_DAY, FIRST_DAY, Outlook, checked_day
from forecastdesk.model.timing import TICK
from forecastdesk.text import typed, typed_times
from forecastdesk.text.calendar_days import day_of
from forecastdesk.text.days import is_a_range, month_named

_TIME = re.compile(
    rf"(?:T|,?\s+(?:at\s+)?)(\d\d?:\d\d?|{typed_times.WHOLE_HOUR})(?::(\d\d?)([.,]\d+)?)?"
    rf"\s*({typed_times.AFTER_A_CLOCK})?"
    r"\s*(Z|(?:UTC|GMT)(?:[+-]\d\d?(?::\d\d)?)?|[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(
    r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?|(\d{4})(\d\d)(\d\d)(?:[.,]0+)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
_WEEKDAY = re.compile(r"^[^\W\d]+\.?,?\s+(?=\d+[-/.]\d)|(?<=[-/.]\d{4}),?\s+\(?[^\W\d]+\)?$")
_ASIDE = re.compile(r" ?\([^\W\d][^()]{0,12}\) ?")  # such as (Tue) or (W8)
_SERIAL = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")
_UNIX = re.compile(r"(1\d{9}|[5-9]\d{8}|2[01]\d{8})(\d{3})?(?:[.,]\d+)?")
_COMPACT = re.compile(r"(1[89]\d\d|2[01]\d\d)(0[1-9]|1[0-2])([0-3]\d)([0-2]\d):?([0-5]\d)?")
_MONTH_ONLY = re.compile(r"\d{4}-\d\d|\d\d?[-/.]\d{4}|[^\W\d]{3,9}[- ](?:\d\d|\d{4})")
_DAY_AND_MONTH = re.compile(r"\d\d?[-. ]+([^\W\d]+)\.?(?:-\d\d)?|([^\W\d]+)[- ]\d\d?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


class Stamp(NamedTuple):
    day: date
    clock: time | None = None
    zone: tzinfo | None = None
    is_among_times: bool = False

    @property
    def is_timed(self) -> bool:
        """Spreadsheets add midnight to a column of dates, but never a zone."""
        is_a_time = self.zone is not None or self.is_among_times
        return self.clock is not None and (is_a_time or self.clock != time(0))

    @property
    def is_a_programs_date(self) -> bool:
        return self.is_timed and self.may_be_a_date

    def among(self, has_times: Callable[[], bool]) -> "Stamp":
        """In its column, which is looked at only for a bare midnight."""
        is_unclear = self.clock is not None and not self.is_timed
        return self._replace(is_among_times=has_times()) if is_unclear else self

    @property
    def may_be_a_date(self) -> bool:
        """For which day a row is. Programs write a date as its midnight, even with a zone."""
        return self.clock in (None, time(0))

    def at(self, written: str) -> "Stamp":
        """With the time, and any zone, from a column of its own."""
        if is_not_known(written):
            return self
        found = _TIME.search(f" {written}")
        clock = _clock(found) if found else typed_times.time_of_day(written)
        return Stamp(self.day, clock, (_zone(found) if found else None) or self.zone)

    def as_a_start(self) -> "Stamp":
        """What begins at 24:00 is of the next day."""
        return Stamp(self.day + DAY, time(0), self.zone) if self.clock == time.max else self

    def local_to(self, zone: tzinfo) -> "Stamp":
        """A time in UTC on that zone's clock. Its midnight is more often just a date."""
        if self.zone is None or self.zone.utcoffset(None) or self.may_be_a_date:
            return self
        local = self._within_its_day(UTC).astimezone(zone)
        return Stamp(local.date(), local.time(), timezone(local.utcoffset() or timedelta(0)))

    def usual_zone(self, of_times: tzinfo, of_days: tzinfo) -> tzinfo:
        """A file's times may be in UTC, but a mere date is the series' own day."""
        return of_times if self.is_timed else of_days

    def day_in(self, zone: tzinfo, usual_zone: tzinfo) -> date:
        """The day that it names there. The midnight that is added to a mere date moves nothing."""
        if self.may_be_a_date:
            return self.day
        return self._within_its_day(usual_zone).astimezone(zone).date()

    def as_made(self, day: date, usual_zone: tzinfo) -> tuple[datetime | None, int | None]:
        """Of a forecast for that day: its moment, or its lead.

        A lead counts from the start of its day, and so serves a bare midnight whatever that means.
        """
        if self.may_be_a_date and self.zone is None:
            return None, (day - self.day).days
        return self.moment(usual_zone), None

    def end(self, of_times: tzinfo, of_days: tzinfo) -> datetime:
        """For a date without a time, the last moment that it can mean."""
        last = self if self.is_timed else Stamp(self.day, END_OF_DAY)
        return last.moment(self.usual_zone(of_times, of_days))

    def known_by(self, of_times: tzinfo, of_days: tzinfo, now: datetime) -> datetime:
        """Of a result that a file dates."""
        return min(self.end(of_times, of_days), now)

    def moment(self, usual_zone: tzinfo) -> datetime:
        """24:00 is held as its day's last instant, and means the midnight after."""
        held = self._within_its_day(usual_zone)
        return held + TICK if held.microsecond == time.max.microsecond else held

    def _within_its_day(self, usual_zone: tzinfo) -> datetime:
        return datetime.combine(
            self.day, self.clock or time(0), self.zone or usual_zone
        ).astimezone(UTC)


def have_times(texts: Iterable[str], order: DateOrder) -> bool:
    """Whether any is at another time than midnight."""
    for text in texts:
        with suppress(InputError):  # its row is named when it is read
            if (found := stamp(text, order)) and not found.may_be_a_date:
                return True
    return False


def _without_time(text: str) -> tuple[str, re.Match[str] | None]:
    clock = _TIME.search(text) if ":" in text or "m" in text.lower() else None
    day = text[: clock.start()] if clock else text
    return _WEEKDAY.sub("", _ASIDE.sub("", day) if "(" in day else day), clock


def day_text(text: str) -> str:
    return _without_time(text)[0]


def order_of(
    texts: Iterable[str], chosen: DateOrder | None, usual: DateOrder | None = None
) -> DateOrder:
    """The user's choice, or the order that the dates show, or the source's usual one, or ask."""
    if chosen:
        return chosen
    days = set(map(day_text, set(texts)))
    pairs = {(int(m[1]), int(m[2])): m[0] for m in map(_YEAR_LAST.fullmatch, sorted(days)) if m}
    day_first = sum(first > 12 >= second for first, second in pairs)
    month_first = sum(second > 12 >= first for first, second in pairs)
    converted = [m for m in map(_YEAR_FIRST.fullmatch, days) if m and m[3]]
    if min(len(converted), len(pairs)) > 2 and day_first + month_first == len(pairs):
        _refuse_if_swapped(converted)
    short = [m for m in map(_YEAR_LAST.fullmatch, days) if m and len(m[3]) == 2]
    if len(short) > 2 and len({m[3] for m in short}) > 2 * len({m[1] for m in short}):
        raise InputError(f"Dates like {short[0][0]} seem to start with the year. Write it in full.")
    if day_first or month_first:
        return DateOrder.DMY if day_first >= month_first else DateOrder.MDY
    either = next((text for (first, second), text in pairs.items() if first != second), None)
    if usual or either is None:
        return usual or DateOrder.DMY
    labels = {DateOrder.DMY: "Day first", DateOrder.MDY: "Month first"}
    question = f"Dates like {either} could have the day or the month first. Which is it?"
    raise Ambiguous.between(question, "dates", labels)


def _refuse_if_swapped(converted: list[re.Match[str]]) -> None:
    if all(int(match[3]) <= 12 for match in converted):
        raise InputError(
            "A spreadsheet seems to have swapped day and month in the dates up to the 12th, and "
            "left the later ones as text. Import the original file instead."
        )


def is_date(text: str) -> bool:
    for order in DateOrder:
        try:
            return bool(_COMPACT.fullmatch(text)) or (
                not _SERIAL.fullmatch(text) and stamp(text, order) is not None
            )
        except InputError:
            continue
    return False


def is_plainly_a_date(text: str) -> bool:
    """And not a number such as 20260314, which could be one."""
    return is_date(text) and not re.fullmatch(typed.SIGN + typed.NUMBER, text)


def is_time(text: str) -> bool:
    """A bare 15 is more likely some other number."""
    try:
        Stamp(FIRST_DAY).at(text)
    except InputError:
        return False
    return not (text.isdecimal() and len(text) < 3)


def spelled_out(texts: Sequence[str]) -> Callable[[str], str] | None:
    """For a column of stamps such as 2023051406, which one by one could be Unix times."""
    known = [text for text in dict.fromkeys(texts) if not is_missing(text)]
    if not (known and all(map(_COMPACT.fullmatch, known))):
        return None
    return lambda text: _COMPACT.sub(lambda m: f"{m[1]}-{m[2]}-{m[3]} {m[4]}:{m[5] or '00'}", text)


def is_day_and_month(text: str) -> bool:
    """As a spreadsheet shows a score or a fraction that it has taken for a date."""
    found = _DAY_AND_MONTH.fullmatch(text)
    return found is not None and month_named(found[1] or found[2]) is not None


def is_month(text: str) -> bool:
    return bool(_MONTH_ONLY.fullmatch(text))


@lru_cache(maxsize=32_768)  # a station's file is gone through once for each element
def stamp(
    text: str, order: DateOrder = DateOrder.DMY, outlook: Outlook = Outlook.BACK
) -> Stamp | None:
    if is_missing(text):
        return None
    written, clock = _without_time(text)
    try:
        if unix := _UNIX.fullmatch(written):
            when = datetime.fromtimestamp(int(unix[1]), UTC)
            return Stamp(when.date(), when.time(), UTC)
        if _SERIAL.fullmatch(written):
            seconds = round(float(written.replace(",", ".")) * 86400)
            when = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
            return Stamp(when.date(), when.time() if seconds % 86400 else None)
        day = checked_day(_day_in(written, order, outlook))
        if clock is None:
            return Stamp(day)
        return Stamp(day, _clock(clock), _zone(clock))
    except ValueError:
        raise InputError("There is no such day or time.") from None


def _day_in(text: str, order: DateOrder, outlook: Outlook) -> date:
    if match := _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text):
        return day_of(list(filter(None, match.groups())), None, outlook, order is DateOrder.DMY)
    months = list(filter(None, map(month_named, re.findall(r"[^\W\d]+", text))))
    figures = re.findall(r"\d{1,4}", text)
    if months and is_a_range(text):
        raise InputError("This may be several days. Give one, with its year in full.")
    if months and len(figures) == 2:
        # The last month name counts: "mar" is also Tuesday in several languages.
        return day_of(figures, months[-1], outlook)
    raise InputError("This is not a date with a day, a month and a year.")


def _clock(match: re.Match[str]) -> time:
    hour, _, minute = match[1].partition(":")
    wall = typed_times.time_of_day(f"{hour}:{minute:0>2}:{match[2] or 0:0>2} {match[4] or ''}")
    return wall.replace(microsecond=wall.microsecond or int((match[3] or ".")[1:7].ljust(6, "0")))


def _zone(match: re.Match[str]) -> tzinfo | None:
    # Forms write GMT+2.
    offset = re.sub(
        r"(?i)^(?:UTC|GMT)([+-])(\d\d?)", lambda m: f"{m[1]}{m[2]:0>2}", match[5] or ""
    ).replace(":", "")
    if not offset:
        return None
    if offset.isalpha():
        return UTC
    ahead = timedelta(hours=int(offset[1:3]), minutes=int(offset[3:] or 0))
    return timezone(-ahead if offset[0] == "-" else ahead)
