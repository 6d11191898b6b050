"""Reads a day as it is typed into a field: 14/4/2026, 2026-04-14, 14 April, Friday or just 14."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cache

from babel.dates import get_month_names

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT, NO_DATE, Outlook, checked_day
from forecastdesk.model.names import fold
from forecastdesk.text import due_dates, show, typed
from forecastdesk.text.calendar_days import (
    DASHES,
    DAYS_ON,
    UNTIL,
    day_and_month,
    day_of,
    nth_meant,
    year_meant,
)

_LANGUAGES = ("pt", "it", "es", "nl", "fr", "de", "en_GB", "en_US")
_FILLER = re.compile(rf"st|nd|rd|th|of|the|\w|{due_dates.BY}|{due_dates.ANY_WEEKDAY}")
_AN_OFFSET = re.compile(rf"^{typed.SIGNED}|\d ?[dwmy](?![\w'’])")  # such as +3 or 2w
_RANGE = re.compile(
    rf"(?i)\d.*\b(?:{UNTIL}|and|or)\b.*\d|"
    r"(?<![\d/-])\d\d?(?:st|nd|rd|th|\.)?(?: [^\W\d]+)?"
    rf"\s*(?:[{DASHES}&/]|(?<![^\W\d])to)\s*(?:(?<= )[^\W\d]+ )?\d\d?(?![\d:])"
)


@cache
def _month_numbers() -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }


def month_named(word: str) -> int | None:
    return _month_numbers().get(word.strip().casefold().rstrip("."))


def is_a_range(text: str) -> bool:
    """Of days beside a month's name, such as 10-24 April. Apr-10-24 is one day."""
    return _RANGE.search(text) is not None


def with_english_months(text: str) -> str:
    """For a field that holds nothing but dates. In a sentence, "out" is no October."""
    names = get_month_names("wide", locale="en")
    beside_a_figure = r"(?:(?<=\d )|(?<=\d\. )|(?<=\d\w\w ))[^\W\d]+|[^\W\d]+(?= \d)"
    return re.sub(beside_a_figure, lambda word: names.get(month_named(word[0]) or 0, word[0]), text)


def in_full(text: str) -> date | None:
    """If the text is a day with its month and all four figures of its year."""
    if re.fullmatch(r"\d\d?\W+\w+\W+\d{4}|\d{4}\W\d\d?\W\d\d?", text.strip()):
        with suppress(ValueError, OverflowError):
            found = _by_its_parts(text.casefold(), NO_DATE, NO_DATE, Outlook.BACK)
            return found and checked_day(found)
    return None


def starting_from(shown: date, today: date) -> date:
    """For a change to a date. One that has none yet starts from today."""
    return today if shown == NO_DATE else shown


def read(text: str, shown: date | None, today: date, outlook: Outlook) -> date:
    """Where a date that was `shown` is being edited, a bare day is in its month."""
    if shown == NO_DATE and fold(text) == show.day_in_figures(NO_DATE):
        return NO_DATE
    shown = shown and starting_from(shown, today)
    text, now = text.strip(), datetime.combine(today, MIDNIGHT)
    if fold(text) in DAYS_ON:
        return today + DAY * DAYS_ON[fold(text)]
    looks_back = outlook is Outlook.BACK
    if looks_back and (found := _behind(text, today)):
        return found
    in_words = None if looks_back else _as_in_a_line(text)
    if in_words and re.match(rf"(?i)(?:{due_dates.BY})\b", text):
        return due_dates.due_in(in_words.string, now) or today
    with suppress(ValueError, OverflowError):
        if found := _by_its_parts(text.casefold(), shown, today, outlook):
            if (
                in_words
                and in_words.groupdict().get("nth")
                and not due_dates.is_on_its_weekday(found, text)
            ):
                found = due_dates.day_meant(in_words, now)  # in another month than is shown
            return due_dates.on_its_weekday(checked_day(found), text)
    if in_words and not re.search(r"\d[:/.]", text):
        return due_dates.on_its_weekday(due_dates.day_meant(in_words, now), text)
    raise InputError(f"“{text}” is no date. Try {show.day_in_figures(shown or today)}.")


def _behind(text: str, today: date) -> date | None:
    """A weekday of the last seven days."""
    words = re.sub(rf"(?:{due_dates.THE})?weekend$", due_dates.WEEKEND_ENDS, fold(text))
    named = re.fullmatch(rf"(on |this |last )?({due_dates.ANY_WEEKDAY})", words)
    if not (named and (found := _as_in_a_line(named[2]))):
        return None
    week_ago = today - DAY * (8 if named[1] == "last " else 7)
    return due_dates.day_meant(found, datetime.combine(week_ago, MIDNIGHT))


def _as_in_a_line(text: str) -> re.Match[str] | None:
    found = (due_dates.find(words) for words in (text, f"end of {text}", f"by {text}"))
    return next((each for each in found if each and each[0] == each.string), None)


def _by_its_parts(text: str, shown: date | None, today: date, outlook: Outlook) -> date | None:
    parts = re.findall(r"[0-9]+", re.sub(r"^(\d\d)(\d\d)(\d{4})$", r"\1/\2/\3", text))
    words = [word for word in re.findall(r"[^\W\d]+", text) if not _FILLER.fullmatch(word)]
    if words[1:] or not all(map(month_named, words)) or not parts:
        return None
    month = month_named(words[0]) if words else None
    if (month and is_a_range(text)) or _AN_OFFSET.search(text):
        return None
    count = len(parts) + bool(month)
    if count == 1:
        nth = int(parts[0])
        return shown.replace(day=nth) if shown else nth_meant(nth, today, outlook)
    if count == 2:
        day, month = map(int, (parts[0], month) if month else day_and_month(parts[0], parts[1]))
        return date(year_meant(month, day, today, outlook), month, day)
    has_a_year = count == 3 and (len(parts[0]) == 4 or len(parts[-1]) > 1)
    return day_of(parts, month, outlook) if has_a_year else None
