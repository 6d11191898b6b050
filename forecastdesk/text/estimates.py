"""Numbers and dates as they are typed and shown: 14, 12-16, 14 ±2, or 10 to 24 March."""

import re
from collections.abc import Container
from datetime import date, datetime, time, timedelta
from functools import partial

from forecastdesk.model.beliefs import Estimate, checked_size, is_centred
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Outlook, day_number, from_day_number
from forecastdesk.model.names import fold
from forecastdesk.model.records import A_DATE, PLAIN_NUMBER, Question, can_relabel, unit_in
from forecastdesk.model.results import Value
from forecastdesk.text import days, due_dates, show, typed, typed_times
from forecastdesk.text.calendar_days import DASHES, UNTIL, UP_TO_TODAY, require_a_plain_year
from forecastdesk.text.currencies import SIGNS_OF_MONEY, as_a_sign, counts_in, sign_in
from forecastdesk.text.unit_words import unit_named

_N = typed.SIGN + r"(?:\d+(?:[.,]\d+)*|[.,]\d+)"
_BEFORE_A_FIGURE = re.compile(r"(?<![\d.,])(?<!\d['’\xa0\u202f])(?=\d)")  # not at its thousands
_TO = rf"\s*(?:{typed.TO})\s*"
PLUS_MINUS = r"±|\+/?-"
_FORMS = (
    rf"(?P<middle>{_N})\s*\(\s*(?P<low>{_N}){_TO}(?P<high>{_N})\s*\)",
    rf"(?P<middle>{_N})\s*(?:{PLUS_MINUS})\s*(?P<reach>{_N})",
    rf"(?P<low>{_N}){_TO}(?P<high>{_N})",
    rf"(?:~\s*|about\s+)(?P<middle>{_N})",
)
UNIT = rf"[^\W\d][\w/]*|° ?[CF]?|[{SIGNS_OF_MONEY}]"
_UNIT = rf"\s*(?P<unit>{UNIT})?"
_AT_THE_END = [re.compile(rf"(?<!\S)(?:between\s+|from\s+)?{form}{_UNIT}$") for form in _FORMS]
_WHOLE = [re.compile(form + _UNIT) for form in (*_FORMS, rf"(?P<middle>{_N})")]
_WITH_A_UNIT = re.compile(rf"(.*?[\d)])\s*(?![eE]\d|to\d)({UNIT}|%|[^\W\d][^\d\s]*)")
_DATES = re.compile(
    r"(?:(?P<middle>[^()]+?)\s*\()?(?P<low>[^()]+?)"
    rf"(?:\s+(?:{UNTIL})\s+|\s*(?!-)[{DASHES}]\s*|\s-\s|(?<=^\d)-|(?<=^\d\d)-)"
    r"(?P<high>[^()]+?)\)?"
)
_PLAINLY_A_DAY = re.compile(
    r"(?i)\d(?:st|nd|rd|th)\b|\d/\d|\d\.\d+\.|\d-\d+-\d|"
    rf"\b(?:{UP_TO_TODAY}|weekend|{due_dates.ANY_WEEKDAY})\b"
)
_HOURS_AND_MINUTES = re.compile(r"\b(\d+)[:h]([0-5]\d)\b")
# 2k kcal are two thousand, 800m no miles and 5 mi no minutes. Each is short only for these.
_LIKE_A_MAGNITUDE = {
    "mi": r"mi\b|mile",
    "k": r"k\b|km|kg|kilo(?:met|gram)",
    "m": r"m\b|min|met|month|mn|mio|mil\b|million",
}
_HALF_A_YEAR = timedelta(days=183)
_MOST_DATE_WORDS = 9


def with_plain_thousands(text: str, marks: Container[str]) -> str:
    """A file's range, so that it reads the same on every computer."""

    def plain(found: re.Match[str]) -> str:
        digits = typed.ungrouped(found[0], marks)
        return f"{digits}0" if typed.is_unclear(digits) else digits

    return re.sub(r"\d+(?:[.,]\d+)+", plain, text)


def number(text: str, *, has_thousands: bool = True) -> float:
    """8,000 is eight thousand where that is how thousands are written, and 0,5 always a half."""
    marks = show.thousands_separator() if has_thousands else ""
    try:
        return checked_size(typed.value_of(typed.ungrouped(text, marks)))
    except ValueError:
        raise InputError(f"“{text}” is not a number.") from None


def _estimate(found: re.Match[str], *, has_thousands: bool = True) -> Estimate:
    value = partial(number, has_thousands=has_thousands)
    parts = {key: value(text) for key, text in found.groupdict().items() if text and key != "unit"}
    if "reach" in parts:
        middle, reach = parts["middle"], parts["reach"]
        return Estimate.of(round(middle - reach, 9), middle, round(middle + reach, 9))
    return Estimate.of(parts.get("low"), parts.get("middle"), parts.get("high"))


def _day(text: str, start: date, *, is_due: bool = False) -> float:
    """The first day from `start` on that the whole text names."""
    if day := days.in_full(text):
        return day_number(day)
    words, now = f"on {text.strip()}", datetime.combine(start, time())
    found = due_dates.find(words)
    has_a_clock = re.search(typed_times.CLOCK, text, re.IGNORECASE)
    if found is None or has_a_clock or found.start() or words[found.end() :] not in ("", "."):
        raise InputError(f"“{text.strip()}” is not a date. Try 17 March.")
    day = (is_due and due_dates.due_in(words, now)) or due_dates.day_meant(found, now)
    return day_number(due_dates.on_its_weekday(day, text))


def _dates(text: str, start: date) -> Estimate:
    found = _DATES.fullmatch(text.strip())
    if found is None or re.fullmatch(r"\d+-\d+-\d+", found[0]):
        return Estimate(_day(text, start, is_due=True))
    high = _day(found["high"], start)
    if found["low"].strip().isdigit() and found["high"][0].isdigit():
        low = high - from_day_number(int(high)).day + int(found["low"])  # 10 to 24 March
    else:
        low = _day(found["low"], start)
    names_a_later_day = re.search(r"\d{4}", text) and low >= day_number(start)
    if not names_a_later_day:  # asked only now that the whole is a range of days
        _day(found["high"], start, is_due=True)
    if low > high and re.search(r"\d", found["low"]):  # it has begun already
        low = _day(found["low"], start - _HALF_A_YEAR)
    start = min(start, from_day_number(low))
    return Estimate.of(low, _day(found["middle"], start) if found["middle"] else None, high)


def _earliest(due: date, today: date | None) -> date:
    """From when a date without a year counts: today, unless its question is of the past."""
    return today if today and today <= due else due - _HALF_A_YEAR


def read(
    text: str,
    question: Question,
    today: date | None = None,
    unread: str = "is no estimate. Try 8, 6-10 or 8 ±2.",
    *,
    has_thousands: bool = True,
) -> Estimate:
    if question.is_a_date:
        if not re.search(r"\d", text):
            raise InputError("Give a day of the calendar, such as 17 March.")
        text = due_dates.with_its_month_last(_as_plain_range(days.with_english_months(text)))
        return _dates(text, _earliest(question.day, today))
    figures = in_plain_figures(_as_plain_range(text), question)
    found = next(filter(None, (form.fullmatch(figures) for form in _WHOLE)), None)
    if found is None or found["unit"]:
        raise InputError(f"“{text.strip()}” {unread}")
    return _estimate(found, has_thousands=has_thousands)


def _is_a_day_or_time(found: re.Match[str]) -> bool:
    """And so what follows its figures is no unit."""
    word = found["unit"] or ""
    return (
        bool(re.fullmatch(typed_times.PLAINLY_OF_A_CLOCK, word.lower()))
        or days.month_named(word) is not None
    )


def unit_behind(text: str) -> str:
    """The unit of "8 hours", "6-10h" or "£40-60". A month is none, nor the end of 1st or 3pm."""
    found = next(filter(None, (form.fullmatch(_as_plain_range(text)) for form in _WHOLE)), None)
    if not (found and found["unit"]) or _is_a_day_or_time(found):
        return ""
    is_one_word = found.re is _WHOLE[-1] and len(text.split()) == 1
    return "" if is_one_word else found["unit"]


def is_a_range(text: str, unit: str = PLAIN_NUMBER[0]) -> bool:
    """Or any other estimate that is more than a bare number, such as ~8."""
    figures = _without_minutes(_as_plain_range(text), unit)
    figures = re.sub(rf"[{SIGNS_OF_MONEY}]", "", figures).strip()
    return any(form.fullmatch(figures) for form in _WHOLE[:-1])


def figures_in(text: str) -> list[str]:
    """Those of a range or a sum of money. Any other text is one."""
    return re.findall(r"[\d.,]+", text) if is_a_range(text) or sign_in(text) else [text]


def _without_minutes(text: str, unit: str) -> str:
    if not is_the_unit(unit, "hours"):
        return text
    return _HOURS_AND_MINUTES.sub(lambda t: f"{int(t[1]) + int(t[2]) / 60:.4f}", text)


def in_plain_figures(text: str, question: Question) -> str:
    """Without its question's unit, and with 1:30 hours as 1.5. A plain number may have any sign."""
    name, unit = question.outcomes[0], unit_in(question.outcomes)
    text = _without_minutes(text, name)
    signs = [sign for sign in f"{SIGNS_OF_MONEY}%" if not unit or counts_in(unit, sign)]
    text = "".join(letter for letter in text if letter not in signs).strip()
    marked = _WITH_A_UNIT.fullmatch(text)
    if marked and not is_the_unit(marked[2], name):
        raise InputError(f"Give it without “{marked[2]}”{in_unit(question)}.")
    return marked[1] if marked else text


def is_the_unit(one: str, other: str) -> bool:
    """One that is no unit of weather may be cut short, as "h" for hours."""
    one, other = as_a_sign(one), as_a_sign(other)
    short, long = sorted((re.sub(r"^hrs?$", "hour", fold(each)) for each in (one, other)), key=len)
    if short != "°" and (unit_named(one) or unit_named(other)):
        return unit_named(one) is unit_named(other)
    return bool(re.match(_LIKE_A_MAGNITUDE.get(short, re.escape(short)), long))


def are_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Of two questions' outcomes, or their units."""
    are_units = len(one) == len(other) == 1 and can_relabel(one, other)
    return list(map(fold, one)) == list(map(fold, other)) or (
        are_units and is_the_unit(one[0], other[0])
    )


def unit_fits(given: tuple[str, ...], held: tuple[str, ...]) -> bool:
    """Whether figures in one can go where the other is asked for. A plain number is in any."""
    is_either_plain = PLAIN_NUMBER in (given, held) and len(given) == len(held)
    return can_relabel(given, held) and (is_either_plain or are_alike(given, held))


def in_unit(question: Question) -> str:
    return (unit := unit_in(question.outcomes)) and f", in {unit}"


def read_value(text: str, question: Question, today: date) -> Value:
    if not question.is_a_date:
        if text.strip()[:1].isalpha():
            raise InputError(f"“{text.strip()}” is not a number.")
        said = read(text, question, unread="is not a number.")
        if said.limits:
            raise InputError("What happened is one number, and no range.")
        return Value(said.middle)
    # Unlike a date field, this shows nothing before it saves, and so 3-5 and 1.5 h are no dates.
    names_a_month = any(map(days.month_named, re.split(r"[\W\d]+", text)))
    if not (names_a_month or _PLAINLY_A_DAY.search(text)):
        raise InputError(f"“{text.strip()}” is not a date. Try 17 March.")
    if names_a_month and (figures := re.findall(r"\d+", text))[1:]:
        if days.is_a_range(text):
            raise InputError("What happened is one day, and no range.")
        require_a_plain_year(max(reversed(figures), key=len), today, Outlook.BACK)
    day = days.read(text, None, today, Outlook.BACK)
    return as_it_came(day_number(day), question, today)


def as_it_came(value: float, question: Question, today: date) -> Value:
    if question.is_a_date and value > day_number(today):
        raise InputError(f"{show.day(from_day_number(value))} has not come yet.")
    return Value(value)


def _as_plain_range(text: str) -> str:
    """Turns "between 6 and 10", "£40-60" and "March 20-24" into the forms that are read."""
    text = text.strip()
    text = re.sub(
        rf"(?i)\bbetween ([{SIGNS_OF_MONEY}]?{_N}) and ([{SIGNS_OF_MONEY}]?{_N})", r"\1 to \2", text
    )
    text = re.sub(
        rf"([{SIGNS_OF_MONEY}])({_N}){_TO}[{SIGNS_OF_MONEY}]?({_N})$", r"\2 to \3 \1", text
    )
    text = re.sub(rf"(~ ?|about )([{SIGNS_OF_MONEY}])({_N})$", r"\1\3 \2", text)
    # As in "Days of rain in April 5 to 12". With a year, it may say when something is.
    is_no_estimate = re.search(r"(?i)\bin \w+ \d+ to \d+$|(?<![?:]) \w+ \d+\D+\d+\D+\d{4}$", text)
    return text if is_no_estimate else due_dates.with_its_month_last(text)


def _ends_in_its_day(words: str) -> bool:
    """As "due April 30" does. "In April 2" is a date without its last figure too."""
    without_it = words.rstrip().rpartition(" ")[0]
    return bool(due_dates.at_the_end(words.rstrip()) and not due_dates.at_the_end(without_it))


def ending(text: str, today: date) -> tuple[str, Estimate, tuple[str, ...]] | None:
    """The words before an estimate that ends a sentence, the estimate, and its unit."""
    text = _as_plain_range(text)
    starts = [word.start() for word in re.finditer(r"(?<!\S)\S", text)]
    for start in starts[1:][-_MOST_DATE_WORDS:]:
        if _DATES.fullmatch(text[start:]):
            try:
                return text[:start].removesuffix("from "), _dates(text[start:], today), A_DATE
            except due_dates.JustPassed:
                raise
            except InputError:
                continue
    figures = _without_minutes(text, text[starts[-1] :]) if starts else text
    for found in filter(None, (form.search(figures) for form in _AT_THE_END)):
        before = text[: starts[len(figures[: found.start()].split())]]
        # Without a unit or a colon, 1-2 may be a score, and 2025-26 a season.
        is_bare = re.fullmatch(r"\d+[-–]\d+", found[0]) and not before.rstrip().endswith(":")
        if before.strip() and not (is_bare or _is_a_day_or_time(found)):
            may_be_grouped = re.search(r"(?<!\S)\d{1,3}\s$", before) and re.match(
                r"\d{3}(?!\d)", found[0]
            )
            if may_be_grouped and not _ends_in_its_day(before):
                raise InputError(
                    "Write thousands without a space, or put a colon before the estimate."
                )
            return before, _estimate(found), (found["unit"],) if found["unit"] else PLAIN_NUMBER
    return None


def shown(value: float, unit: tuple[str, ...], *, as_typed: bool = False) -> str:
    if unit != A_DATE:
        return show.plain(value, 6 if as_typed or abs(value) < 1 else 2)
    day = from_day_number(round(value))
    return day.isoformat() if as_typed else show.day(day)


def in_words(said: Estimate, unit: tuple[str, ...], *, as_typed: bool = False) -> str:
    digits = partial(shown, unit=unit, as_typed=as_typed)
    text = digits(said.middle)
    if said.limits:
        spread = " to ".join(map(digits, said.limits))
        text = spread if is_centred(said.middle, said.limits) else f"{text} ({spread})"
    return text if as_typed else with_unit(text, unit)


def with_unit(text: str, unit: tuple[str, ...]) -> str:
    if unit[0] in tuple(SIGNS_OF_MONEY):
        return _BEFORE_A_FIGURE.sub(unit[0], text)
    return f"{text} {unit_in(unit)}".strip()
