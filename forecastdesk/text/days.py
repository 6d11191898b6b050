"""Reads a day as it is typed into a field: 14/4/2026, 2026-04-14, 14 April, or just 14."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import checked_day
from forecastdesk.text import due_dates, show

# Two-digit years from here on lie in the last century.
_PIVOT = 40


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= _PIVOT else 2000)


def read(text: str, near: date) -> date:
    """What is left out is as `near` to that day as it can be."""
    with suppress(ValueError, OverflowError):
        if found := _possible(text.strip(), near):
            return checked_day(min(found, key=lambda day: abs(day - near)))
    raise InputError(f"“{text.strip()}” is no date. Try {show.day_in_figures(near)}.")


def _possible(text: str, near: date) -> list[date]:
    parts = re.findall(r"[0-9]+", re.sub(r"^(\d\d)(\d\d)(\d{4})$", r"\1/\2/\3", text))
    named = [
        month for word in re.findall(r"[^\W\d]+", text) if (month := due_dates.month_named(word))
    ]
    if named:
        parts.insert(show.day_comes_first(), str(named[0]))
    elif len(parts) < 3 and re.search(r"[^\W\d]", text):
        return []
    if len(parts) == 1:
        return [near.replace(day=int(parts[0]))]
    if len(parts) == 3 and len(parts[0]) == 4:
        return [date(*map(int, parts))]
    if len(parts) not in (2, 3):
        return []
    day, month = map(int, parts[:2] if show.day_comes_first() else parts[1::-1])
    years = [full_year(parts[2])] if parts[2:] else range(near.year - 1, near.year + 2)
    return [date(year, month, day) for year in years if day <= monthrange(year, month)[1]]
