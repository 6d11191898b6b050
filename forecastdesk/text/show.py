"""The one formatter: numbers, dates and units in the user's locale, without Qt."""

import math
import re
import sys
from collections.abc import Sequence
from datetime import date, datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError, dates, default_locale, lists, numbers

from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import BAND_HOLDS, RANGE_HOLDS
from forecastdesk.model.elements import AMERICAN, BRITISH, METRIC, Measure, Units
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.results import is_two_way
from forecastdesk.model.stations import Window
from forecastdesk.model.units import Unit

MISSING = "–"
_NO_DATE_YET = "no date yet"
_NEUTRAL = "en_GB"
_locale_name = _NEUTRAL
_territory: str | None = None


def use_locale(name: str | None) -> None:
    """Set once at start-up. "C" and unknown names get day-first dates and millimetres."""
    global _locale_name, _territory
    is_neutral = name in (None, "C", "en_US_POSIX")
    _locale_name = _NEUTRAL if is_neutral else str(name)
    _territory = None if is_neutral else _locale().territory


def use_system_locale() -> None:
    if sys.platform == "win32":  # where no variable names it
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        use_locale(name.value.replace("-", "_") or None)
    else:
        use_locale(default_locale("LC_TIME"))


@lru_cache
def _parsed(name: str) -> Locale:
    try:
        return Locale.parse(name)
    except (UnknownLocaleError, ValueError):
        return Locale.parse(_NEUTRAL)


def _locale() -> Locale:
    return _parsed(_locale_name)


def day_in_figures(value: date) -> str:
    """As it is typed, with its whole year."""
    if value == NO_DATE:
        return _NO_DATE_YET
    pattern = dates.get_date_format("short", _locale()).pattern
    return dates.format_date(value, re.sub("y+", "yyyy", pattern), locale=_locale())


def day_comes_first() -> bool:
    pattern = dates.get_date_format("short", _locale()).pattern
    return pattern.index("d") < pattern.index("M")


def thousands_separator() -> str:
    return numbers.get_group_symbol(_locale())


def usual_units() -> Units:
    """Where no country is known, they are metric."""
    return {"US": AMERICAN, "GB": BRITISH}.get(_territory or "", METRIC)


def number(value: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    if value is None or math.isnan(value):
        return MISSING
    if math.isinf(value):
        return "∞"
    value = round(round(float(value), 9), decimals)  # so that a sum's last bits decide nothing
    sign = "−" if value < 0 else "+" if signed and value > 0 else ""
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    return sign + numbers.format_decimal(abs(value), pattern, _locale())


def plain(value: float, decimals: int = 2) -> str:
    """As it would be typed: no grouping and no trailing zeros."""
    return numbers.format_decimal(round(value, decimals) or 0, "0." + "#" * decimals, _locale())


def score(value: float | None) -> str:
    return number(value, 3)


def percent(share: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    if share is None or math.isnan(share):
        return MISSING
    return number(share * 100, decimals, signed=signed) + "%"


def chance_digits(probability: float) -> str:
    """A percentage for a field. Below 1 it keeps its sign, or it would read as a fraction."""
    return plain(probability * 100, 2) + ("%" if 0 < probability < 0.01 else "")


def chance(probability: float) -> str:
    near_certain = min(probability, abs(1 - probability)) < 0.001
    return plain(probability * 100, 3 if near_certain else 1) + "%"


def chances(probabilities: Sequence[float]) -> str:
    """One number for two outcomes, and all of them otherwise."""
    if is_two_way(len(probabilities)):
        return chance(probabilities[0])
    return " · ".join(
        plain(p * 100, 1) if round(p * 200, 6) % 1 == 0 else number(p * 100) for p in probabilities
    )


def amount_digits(measured: Amount, measure: Measure) -> str:
    if measured.is_trace:
        return "T"
    decimals = 3 if measure.unit is Unit.INCH else 2 if measure.element.adds_up else 1
    return plain(measure.shown(measured.value), decimals)


def amount(measured: Amount, measure: Measure) -> str:
    if measured.is_trace:
        return "a trace"
    text = f"{amount_digits(measured, measure)} {measure.unit.symbol}"
    return f"at least {text}" if measured.is_lower_limit else text


def goals(pair: Sequence[float]) -> str:
    return f"{pair[0]:.0f}–{pair[1]:.0f}"


def plural(noun: str) -> str:
    if noun.endswith("ry"):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "sh")) else "s")


def count(how_many: float, noun: str) -> str:
    return f"{number(how_many)} {noun if round(how_many) == 1 else plural(noun)}"


def listed(names: Sequence[str]) -> str:
    """In English, like the sentence round it."""
    return lists.format_list(names, locale=_NEUTRAL)


def first_few(names: Sequence[str], most: int) -> str:
    if len(names) <= most:
        return listed(names)
    return listed([*names[:most], f"{number(len(names) - most)} more"])


def _by_skeleton(skeleton: str, value: date) -> str:
    return dates.format_skeleton(skeleton, datetime.combine(value, time()), locale=_locale())


def day(value: date) -> str:
    return _NO_DATE_YET if value == NO_DATE else dates.format_date(value, "medium", _locale())


def near_day(value: date) -> str:
    return _NO_DATE_YET if value == NO_DATE else _by_skeleton("MMMEd", value)


def long_day(value: date) -> str:
    return _NO_DATE_YET if value == NO_DATE else dates.format_date(value, "full", _locale())


def day_of_year(value: date) -> str:
    return _by_skeleton("MMMd", value)


def weekday(value: date, *, short: bool = False) -> str:
    return dates.format_date(value, "EEE" if short else "EEEE", _locale())


def month(index: int, *, short: bool = False) -> str:
    """0 is January."""
    width = "abbreviated" if short else "wide"
    return str(_locale().months["stand-alone"][width][index + 1])


def month_and_year(value: date) -> str:
    return f"{month(value.month - 1)} {value.year}"


def clock(value: time) -> str:
    return "midnight" if value == time(0) else dates.format_time(value, "short", locale=_locale())


def moment(value: datetime, zone: ZoneInfo) -> str:
    local = value.astimezone(zone)
    return f"{day(local.date())}, {clock(local.time())}"


def lead(days: int) -> str:
    return "Same day" if days == 0 else f"{count(days, 'day')} ahead"


def window(hours: Window) -> str:
    if hours.is_whole_day and hours.start != time(0):
        return f"24 hours from {clock(hours.start)}"
    return f"{clock(hours.start)} to {clock(hours.end)}"


def _how_often(share: float) -> tuple[str, str]:
    return f"{share:.0%}", f"{10 * share:.0f} times in 10"


RANGE_PERCENT, RANGE_TIMES = _how_often(RANGE_HOLDS)
BAND_PERCENT, BAND_TIMES = _how_often(BAND_HOLDS)
