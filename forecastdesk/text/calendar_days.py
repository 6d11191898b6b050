"""Which day some figures mean, whether they stand in a field, a sentence or a cell."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import count

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, Outlook
from forecastdesk.text import show

DAYS_ON = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
# Patterns of those words.
FROM_TODAY = "|".join(word for word, on in DAYS_ON.items() if on >= 0)
UP_TO_TODAY = "|".join(word for word, on in DAYS_ON.items() if on <= 0)
DASHES = "-−–—"  # these and the words below stand between the first and the last of some days
UNTIL = "to|till|until|through|thru|bis"
# A day without a year that lies this near, on the side that is not expected, is meant as that.
_NEAR = timedelta(days=31)
_NEARLY_A_YEAR = timedelta(days=365) - _NEAR
# Two-digit years from here on lie in the last century.
_PIVOT, _PIVOT_FAR_AHEAD = 40, 80
_NEAR_YEARS = 2


def full_year(digits: str, outlook: Outlook) -> int:
    year, pivot = int(digits), _PIVOT_FAR_AHEAD if outlook is Outlook.FAR_AHEAD else _PIVOT
    return year if len(digits) > 2 else year + (1900 if year >= pivot else 2000)


def require_a_plain_year(digits: str, today: date, outlook: Outlook) -> None:
    """Beside a month's name, two figures that are no year nearby may be another day."""
    away = (full_year(digits, outlook) - today.year) * (-1 if outlook is Outlook.BACK else 1)
    if not (digits[2:] or 0 <= away <= _NEAR_YEARS):
        raise InputError(f"If “{digits}” is a year, write it in full. If not, move it.")


def day_and_month(first: str, second: str, is_day_first: bool | None = None) -> tuple[str, str]:
    """Of two figures. Unless their order is given, it is the one that is written here."""
    is_day_first = show.day_comes_first() if is_day_first is None else is_day_first
    return (first, second) if is_day_first else (second, first)


def day_of(
    figures: Sequence[str], month: int | None, outlook: Outlook, is_day_first: bool | None = None
) -> date:
    """Of three figures, or of two beside a `month` that is named. A year in full may come first."""
    is_year_first = len(figures[0]) == 4
    if month:
        day, year = reversed(figures) if is_year_first else figures
    elif is_year_first:
        year, month, day = figures[0], int(figures[1]), figures[2]
    else:
        day, digits = day_and_month(figures[0], figures[1], is_day_first)
        month, year = int(digits), figures[2]
    return date(full_year(year, outlook), month, int(day))


def nth_meant(nth: int, today: date, outlook: Outlook) -> date:
    """Of a day without a month: the next such or, looking back, the last."""
    if not 1 <= nth <= 31:
        raise ValueError(nth)
    step = -DAY if outlook is Outlook.BACK else DAY
    return next(day for day in (today + steps * step for steps in count()) if day.day == nth)


def year_from(earliest: date, month: int, day: int) -> int:
    return earliest.year + ((month, day) < (earliest.month, earliest.day))


def year_meant(month: int, day: int, today: date, outlook: Outlook) -> int:
    """Of a day without one: at most a month past or, looking back, a month ahead."""
    return year_from(today - (_NEARLY_A_YEAR if outlook is Outlook.BACK else _NEAR), month, day)
