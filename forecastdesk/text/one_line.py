"""Reads a whole prediction from one line: "The parcel arrives by Friday 70% #home"."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from msgspec import Struct

from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, checked_day
from forecastdesk.text import show, typed
from forecastdesk.text.typed import NUMBER

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:,?\s+(?P<year>\d{4}))?"
_PERIOD = r"(?P<period>day|week|month|year)s?"
# The first pattern that is found wins, so the most explicit come first.
_DUE_DATES = [
    re.compile(rf"\b{pattern}(?!\w)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
        r"(?P<first>\d\d?)[./](?P<second>\d\d?)[./](?P<year>\d{4})",
        rf"{_DAY}\s+(?:of\s+)?{_MONTH}{_YEAR}",
        rf"{_MONTH}\s+{_DAY}(?!\d){_YEAR}",
        r"(?P<near>today|tonight|tomorrow)",
        rf"(?:in|within)\s+(?P<count>\d{{1,3}}|an?|one)\s+{_PERIOD}",
        rf"(?P<next>next\s+)?(?P<weekday>{'|'.join(_WEEKDAYS)})",
        rf"(?:(?P<next>next)|this|end\s+of(?:\s+the)?)\s+{_PERIOD}",
        rf"(?P<word>by|before|in|end\s+of)\s+{_MONTH}{_YEAR}",
        r"(?P<word>by|before|in|end\s+of)\s+(?P<year>2[01]\d\d)",
    )
]
_MARKED_CHANCE = re.compile(
    rf"(?<!\S)(?:(?:{NUMBER}\s*(?:-|–|to)\s*)?{NUMBER}\s*%|\d+\s+in\s+\d+$)"
)
_LAST_NUMBER = re.compile(rf"(?<!\S)(?:{NUMBER}[-–])?{NUMBER}$")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w-]*)")


class Prediction(Struct, frozen=True):
    title: str
    belief: Belief | None
    due: date | None
    tags: tuple[str, ...]


def read_line(text: str, today: date) -> Prediction:
    tags = tuple(dict.fromkeys(_TAG.findall(text)))
    text = _TAG.sub("", text).strip()
    # A percentage inside the sentence, as in "above 3% by March", belongs to the sentence.
    marked = [m for m in _MARKED_CHANCE.finditer(text) if m.start() == 0 or m.end() == len(text)]
    said = next(reversed(marked), None)
    if said is None and (said := _LAST_NUMBER.search(text)):
        # "by March 5" ends in a number that is no chance.
        due = _find_due(text)
        said = None if due and due.end() > said.start() else said
    belief = typed.yes_no_belief(said[0]) if said else None
    title = " ".join((text[: said.start()] + text[said.end() :] if said else text).split())
    due = _find_due(title)
    return Prediction(title.strip(" ,:;"), belief, _due_date(due, today) if due else None, tags)


def _find_due(text: str) -> re.Match[str] | None:
    return next((found for pattern in _DUE_DATES if (found := pattern.search(text))), None)


def _due_date(found: re.Match[str], today: date) -> date:
    parts = {name: text.lower() for name, text in found.groupdict().items() if text}
    try:
        return checked_day(_relative(parts, today) or _on_calendar(parts, today))
    except ValueError:
        raise InputError(f"“{found[0]}” is not a day of the calendar.") from None


def _relative(parts: dict[str, str], today: date) -> date | None:
    if "near" in parts:
        return today + DAY if parts["near"] == "tomorrow" else today
    if "weekday" in parts:
        ahead = (_WEEKDAYS.index(parts["weekday"]) - today.weekday()) % 7
        return today + timedelta(7 if ahead == 0 and "next" in parts else ahead)
    if "period" not in parts:
        return None
    step, end = {
        "day": (relativedelta(days=1), relativedelta()),
        "week": (relativedelta(weeks=1), relativedelta(weekday=6)),
        "month": (relativedelta(months=1), relativedelta(day=31)),
        "year": (relativedelta(years=1), relativedelta(month=12, day=31)),
    }[parts["period"]]
    if "count" in parts:
        return today + step * (int(parts["count"]) if parts["count"].isdigit() else 1)
    return (today + step if "next" in parts else today) + end


def _on_calendar(parts: dict[str, str], today: date) -> date:
    if "first" in parts:
        order = ("day", "month") if show.day_comes_first() else ("month", "day")
        parts |= dict(zip(order, (parts["first"], parts["second"]), strict=True))
    name = parts.get("month", "")
    month = int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1 if name else None

    def in_year(year: int) -> date:
        if "day" in parts:
            return date(year, month or 1, int(parts["day"]))
        if parts["word"] in ("by", "before"):
            return date(year, month or 1, 1) - timedelta(1)
        return date(year, month or 12, 1) + relativedelta(day=31)

    if "year" in parts:
        return in_year(int(parts["year"]))
    return day if (day := in_year(today.year)) >= today else in_year(today.year + 1)
