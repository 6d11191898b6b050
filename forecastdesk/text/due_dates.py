"""Finds the due date in a sentence: "by Friday", "this weekend", "on 3 March"."""

import re
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, Outlook, checked_day
from forecastdesk.text import show, typed_times
from forecastdesk.text.calendar_days import (
    DASHES,
    DAYS_ON,
    FROM_TODAY,
    UNTIL,
    day_and_month,
    full_year,
    nth_meant,
    require_a_plain_year,
    year_from,
    year_meant,
)

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKEND_ENDS = "sun"
THE = r"(?:at\s+|over\s+)?the\s+"  # before "weekend"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Their days in December. Longer names come first.
_FEASTS = {"christmas eve": 24, "christmas day": 25, "christmas": 25, "new year's eve": 31}
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_LONG_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
ANY_WEEKDAY = rf"{_LONG_WEEKDAY}|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun"
_NAMED_TOO = rf"(?:(?:{ANY_WEEKDAY}),?\s+)?(?:the\s+)?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_STOP = r"(?:(?:(?<=\b\w{3})(?<!may)|(?<=sept))\.)?"  # behind a month that is cut short
_YEAR = (
    r"(?:(?:,?\s+(?:['’](?=\d\d\b(?!['’]| (?-i:[A-Z]))))?|-(?=\d{4}))"
    r"(?:(?P<year>\d{4}|\d\d$|(?<=['’])\d\d)|(?P<next_year>next\s+year)))?"
)
_STOP_AND_YEAR = rf"(?:{_STOP}(?=,? (?:['’]|20[2-9]\d)))?{_YEAR}"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)(?! [a-z])"
_NTH = r"(?P<nth>[012]?\d|3[01])(?:st|nd|rd|th)"
_PERIOD = r"(?P<period>day|week|month|year)s?"
_WHICH = r"(?:(?P<next>next)\s+|(?P<this>this)\s+)"
BY = "by|before|on|until|till|due"
_BY = rf"(?P<by>(?:{BY})\s+)"
_A_TIME = rf"{typed_times.CLOCK}|noon|midnight|(?:the\s+)?end\s+of\s+(?:the\s+)?day"
_BY_THEN = rf"(?:{_BY}(?:(?:{_A_TIME})\s+(?:on\s+)?)?)?"
_UP_TO = re.compile(rf"\s+(?:{UNTIL}|and|or)\s+|\s*[{DASHES}]\s*", re.IGNORECASE)
_MOST_YEARS_AHEAD = 10  # four figures behind a range may also be a count
_NTH_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
# Within a sentence, a long dash more often begins a clause.
_A_LAST_DAY = re.compile(
    rf"(?i)(?:[-–]|(?:{_UP_TO.pattern})(?=\w+(?:,? \d{{4}})?$)){_NTH_DAY}(?:,? (\d{{4}}))?"
    rf"(?![\w%.:/-]|,\d|(?:{typed_times.PLAINLY_OF_A_CLOCK})\b| {_MONTH}\b)"
)
# A date after "by" outranks one after "on" and a bare one. Of equals, the first pattern wins.
_PATTERNS = [
    re.compile(rf"\b{pattern}(?![\w%/])", re.IGNORECASE)
    for pattern in (
        rf"{_BY_THEN}(?P<year>\d{{4}})-(?P<month>\d\d?)-(?P<day>\d\d?)",
        # Without such a word, it is more likely the number of a version or an invoice.
        rf"(?=(?:{BY})\s){_BY_THEN}(?P<year>\d{{4}})[/.](?P<month>\d\d?)[/.](?P<day>\d\d?)",
        rf"{_BY_THEN}(?P<year>\d{{4}})[-/]{_MONTH}[-/](?P<day>\d\d?)",
        rf"{_BY_THEN}{_NAMED_TOO}(?P<day>\d\d?)-{_MONTH}-(?P<year>\d{{4}})",
        rf"{_BY_THEN}{_MONTH}[-/](?P<day>\d\d?)[-/](?P<year>(?:\d\d){{1,2}})",
        rf"{_BY_THEN}{_NAMED_TOO}(?P<first>\d\d?)[./](?P<second>\d\d?)[./](?P<year>(?:\d\d){{1,2}})",
        rf"(?=(?:{BY}|{ANY_WEEKDAY})\b|[\d-]+$)"
        rf"{_BY_THEN}{_NAMED_TOO}(?P<first>\d\d?)-(?P<second>\d\d?)-(?P<year>\d{{4}})",
        rf"{_BY_THEN}{_NAMED_TOO}{_DAY}\s+(?:of\s+)?{_MONTH}{_STOP_AND_YEAR}",
        rf"{_BY}(?P<year>2[01]\d\d)\s+{_MONTH}{_STOP}\s+{_DAY}",
        rf"{_BY_THEN}{_NAMED_TOO}{_MONTH}{_STOP}\s+(?:the\s+(?={_ORDINAL}))?{_DAY}(?!\d){_YEAR}",
        rf"{_BY}{_NAMED_TOO}(?P<first>\d\d?)(?:/|\.(?=\d\d?\.))(?P<second>\d\d?)",
        rf"{_BY_THEN}(?:the\s+)?{_NTH}\s+of\s+(?P<next>next)\s+month",
        rf"{_BY_THEN}(?:{_LONG_WEEKDAY}),?\s+(?:the\s+)?{_NTH}",
        rf"{_BY_THEN}(?P<later>{_LONG_WEEKDAY})\s+week(?!\s+\d)",
        rf"{_BY}(?=the|{ANY_WEEKDAY}){_NAMED_TOO}{_NTH}(?!\s+[a-z])",
        rf"(?P<by>(?:by\s+)?(?:a|one)\s+week\s+(?:from|on)\s+)(?P<later>{ANY_WEEKDAY}|{FROM_TODAY})",
        rf"{_BY_THEN}(?P<near>(?:the\s+)?day\s+after\s+tomorrow|{FROM_TODAY})",
        rf"(?P<by>in|within)\s+(?:the\s+next\s+)?"
        rf"(?P<count>\d{{1,3}}|an?|{'|'.join(_COUNTS)})\s+{_PERIOD}",
        rf"{_BY_THEN}(?P<weekday>{ANY_WEEKDAY}),?\s+(?:of\s+)?(?P<week>next\s+week)",
        rf"{_BY_THEN}(?P<week>next\s+week),?\s+(?:on\s+)?(?P<weekday>{ANY_WEEKDAY})",
        rf"{_BY_THEN}{_WHICH}?(?P<weekday>{_LONG_WEEKDAY})",
        rf"(?={BY}|next|this){_BY_THEN}{_WHICH}?(?P<weekday>{ANY_WEEKDAY})",
        rf"{_BY}?(?:{_WHICH}|{THE})(?P<weekend>weekend)",
        rf"{_BY}?(?:{_WHICH}|(?:the\s+)?end\s+of(?:\s+the)?\s+){_PERIOD}",
        rf"(?P<word>by|before|in|end\s+of)\s+{_MONTH}{_STOP_AND_YEAR}(?!-\d)",
        r"(?P<word>by|before|in|end\s+of)\s+(?P<year>2[01]\d\d)(?![-.]\w)",
        rf"(?:by|before|until|at)\s+(?P<clock>{typed_times.CLOCK})",
        rf"(?:by|before|until|till)\s+(?P<feast>{'|'.join(_FEASTS)})(?:\s+this\s+year)?{_YEAR}",
        r"(?:within|in(?=\s+the))\s+(?:the\s+next\s+)?(?P<hours>\d{1,3})\s*(?:hours?|hrs?|h)",
    )
]


class JustPassed(InputError):
    """What is due lies ahead, so a day that a field would read as past is asked about."""


def _all_in(text: str) -> list[re.Match[str]]:
    """Without those that are only the end of another, as "next year" is of "June next year"."""
    found = [each for pattern in _PATTERNS for each in pattern.finditer(text) if _is_a_date(each)]
    return [
        each
        for each in found
        if not any(other.start() < each.start() and other.end() == each.end() for other in found)
    ]


def _leads_to(first: re.Match[str], last: re.Match[str]) -> bool:
    """As in "Monday to Thursday" and "Saturday or Sunday", of which the later day decides."""
    joint = _UP_TO.fullmatch(first.string, first.end(), last.start())
    if joint and joint[0].strip() in tuple(DASHES):  # which may also part two clauses
        are_alike = ("period" in first.groupdict()) == ("period" in last.groupdict())
        is_set_off = "—" in joint[0] or (joint[0] != joint[0].strip() and _says_by(first))
        is_a_clause = is_set_off and last.end() < len(last.string)
        return are_alike and not (is_a_clause or _says_by(last))
    is_a_new_clause = last.groupdict().get("period") and "between" not in first.string.lower()
    return joint is not None and not (joint[0].strip() == "and" and is_a_new_clause)


def find(text: str) -> re.Match[str] | None:
    """None too where Christmas or 48 hours stand beside a date that may as well be meant."""
    found = _all_in(text)
    ends = (each for each in found if not any(_leads_to(each, other) for other in found))
    best = min(ends, key=_rank, default=None)
    rivals = [each for each in found if each is not best and _may_be_a_deadline(each)]
    if best is None or not rivals:
        return best
    return best if _says_by(best) and not any(map(_says_by, rivals)) else None


def at_the_end(text: str) -> re.Match[str] | None:
    return min((each for each in _all_in(text) if each.end() == len(text)), key=_rank, default=None)


def _may_be_a_deadline(found: re.Match[str]) -> bool:
    """A few hours beside a day are how long it takes."""
    parts = found.groupdict()
    return "feast" in parts or int(parts.get("hours", 0)) >= 24


def _says_by(found: re.Match[str]) -> bool:
    is_its_own_clause = found.string[: found.start()].endswith(", ") and found[0][:4] == "due "
    return is_its_own_clause or bool(re.match(r"(?i)(?:by|before)\b", found[0]))


def _is_a_date(found: re.Match[str]) -> bool:
    """In "the top 10 may change", may is a verb."""
    parts, goes_on = found.groupdict(), re.match(r"\s+[a-z]", found.string[found.end() :])
    if parts.get("first") and len(parts.get("year") or "") == 2 and not parts["by"]:
        return False  # such as a version, 3.11.12
    before, behind = found.string[: found.start()], found.string[found.end() :]
    figure = re.match(r"[.,–-]\d+( ?%)?", behind) if parts.get("day") else None
    if figure and (figure[1] or re.search(r"(?i)\b(?:in|end of)\s+$", before)):
        return False  # a quantity, as in "in May 20-30 km"
    if (
        parts.get("day")
        and parts.get("month")
        and found.string.startswith(". ", found.end("month"))
    ):
        is_month_first = found.start("month") < found.start("day")
        stands_alone = not (goes_on or re.search(r"(?i)(?:\d|\bin) $", before))
        if is_month_first and not (parts["by"] or stands_alone):
            return False  # such as "the Jan. 6 report", or the end of a sentence
    is_verb = parts.get("month") in ("may", "march") and goes_on
    return not is_verb or bool(parts.get("by") or parts.get("word"))


def _rank(found: re.Match[str]) -> tuple[bool, bool, bool]:
    parts = found.groupdict()
    is_possessive = found.string[found.end() :].startswith(("'s", "’s"))
    is_bare = not (parts.get("by") or parts.get("word") in ("by", "before"))
    is_on = (parts.get("by") or "").strip().lower() == "on"
    is_a_time = parts.get("period") == "day"  # on Friday, by the end of the day
    return is_possessive, is_bare, is_on or is_a_time


def _parts_of(found: re.Match[str]) -> dict[str, str]:
    return {name: text.lower() for name, text in found.groupdict().items() if text}


def day_meant(found: re.Match[str], now: datetime) -> date:
    today = now.date()
    parts = _parts_meant(found, today)
    if "clock" in parts:
        return today if typed_times.time_of_day(parts["clock"]) > now.time() else today + DAY
    if "hours" in parts:
        return (now + timedelta(hours=int(parts["hours"]))).date()
    if "feast" in parts:
        parts |= {"month": "dec", "day": str(_FEASTS[parts["feast"]])}
    try:
        return checked_day(_relative(parts, today) or _on_calendar(parts, today))
    except ValueError:
        raise InputError(f"“{found[0]}” is not a day of the calendar.") from None


def is_on_its_weekday(day: date, words: str) -> bool:
    """Where the words name one beside a date, the two must agree."""
    named = re.search(rf"(?i)\b({ANY_WEEKDAY})\b", words)
    return named is None or _WEEKDAYS.index(named[1][:3].lower()) == day.weekday()


def on_its_weekday(day: date, words: str) -> date:
    if not is_on_its_weekday(day, words):
        raise InputError(f"{show.day(day)} is a {show.weekday(day)}. Which is meant?")
    return day


def may_be_today(found: re.Match[str], today: date) -> bool:
    """ "By Friday", said on a Friday. Alone, it is taken for the next."""
    parts = _parts_of(found)
    return (
        "weekday" in parts
        and "next" not in parts
        and _relative(parts | {"this": "this"}, today) == today
    )


def _relative(parts: dict[str, str], today: date) -> date | None:
    if later := parts.get("later"):
        first = _relative({"near" if later in DAYS_ON else "weekday": later}, today)
        return first and first + 7 * DAY
    if "near" in parts:
        return today + DAY * (DAYS_ON[parts["near"].split()[-1]] + ("after" in parts["near"]))
    if "nth" in parts:
        if "next" in parts:
            return today + relativedelta(months=1, day=int(parts["nth"]))  # at most its last
        return nth_meant(int(parts["nth"]), today, Outlook.FAR_AHEAD)
    if "weekend" in parts:
        return today + relativedelta(weekday=_WEEKDAYS.index(WEEKEND_ENDS), weeks="next" in parts)
    if "weekday" in parts:
        ahead = _WEEKDAYS.index(parts["weekday"][:3]) - today.weekday()
        if "week" in parts:
            return today + timedelta(ahead + 7)
        ahead %= 7
        return today + timedelta(7 if ahead == 0 and "this" not in parts else ahead)
    if "period" not in parts:
        return None
    step, end = {
        "day": (relativedelta(days=1), relativedelta()),
        "week": (relativedelta(weeks=1), relativedelta(weekday=6)),
        "month": (relativedelta(months=1), relativedelta(day=31)),
        "year": (relativedelta(years=1), relativedelta(month=12, day=31)),
    }[parts["period"]]
    if "count" in parts:
        named = _COUNTS.index(parts["count"]) + 1 if parts["count"] in _COUNTS else 1
        return today + step * (int(parts["count"]) if parts["count"].isdigit() else named)
    return (today + step if "next" in parts else today) + end


def _on_calendar(parts: dict[str, str], today: date) -> date:
    if "first" in parts:
        parts["day"], parts["month"] = day_and_month(parts["first"], parts["second"])
    name = parts.get("month", "")
    month = int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1 if name else None

    def in_year(year: int) -> date:
        if "ends_a_range" in parts:  # June 25-31 ends with its month
            return date(year, month or 1, 1) + relativedelta(day=int(parts["day"]))
        if "day" in parts:
            return date(year, month or 1, int(parts["day"]))
        is_this_month = (year, month) == (today.year, today.month)
        if parts["word"] == "before" or (parts["word"] == "by" and not is_this_month):
            return date(year, month or 1, 1) - timedelta(1)
        return date(year, month or 12, 1) + relativedelta(day=31)

    if "year" in parts:
        if "first" not in parts:
            require_a_plain_year(parts["year"], today, Outlook.FAR_AHEAD)
        return in_year(full_year(parts["year"], Outlook.FAR_AHEAD))
    if "next_year" in parts:
        return in_year(today.year + 1)
    if "day" in parts:
        return in_year(year_from(today, month or 1, int(parts["day"])))
    return day if (day := in_year(today.year)) >= today else in_year(today.year + 1)


def due_in(title: str, now: datetime) -> date | None:
    found = find(title)
    if found is None:
        return None
    day, parts = day_meant(found, now), _parts_meant(found, now.date())
    for first in _all_in(title) if parts.get("weekday") else ():
        if _leads_to(first, found) and (start := day_meant(first, now)) > day:
            day = day_meant(found, datetime.combine(start, now.time()))
    names_its_year = parts.get("year") or parts.get("next_year")
    is_bare = (parts.get("day") or parts.get("first")) and not names_its_year
    if is_bare and day.year > year_meant(day.month, day.day, now.date(), Outlook.FAR_AHEAD):
        words = found[0].removeprefix("on ")
        raise JustPassed(f"“{words}” has just passed. If you mean {day.year}, add the year.")
    # Without a word such as "by", the SAT is an exam and the sun no Sunday.
    if parts.get("by") or not re.match(r"(?:SAT|sat|sun|wed)\b", found[0]):
        first_day = day + relativedelta(day=int(found["day"])) if "day" in parts else day
        on_its_weekday(first_day, found[0])
    return day


def _parts_meant(found: re.Match[str], today: date) -> dict[str, str]:
    """Of "April 10-24" those of the last day, though `found` has only the first."""
    parts, last = _parts_of(found), _A_LAST_DAY.match(found.string, found.end())
    if not (last and "year" not in parts and int(parts.get("day", 31)) < int(last[1]) <= 31):
        return parts
    if found.start("day") < found.start("month") and last[0][-1].isdigit():
        return parts  # 10 Apr-26 has a year, and "on 10 April to 25" a quantity
    is_near = last[2] and 0 <= int(last[2]) - today.year <= _MOST_YEARS_AHEAD
    is_a_year = last[2] and (is_near or last.end() == len(last.string))
    year = {"year": last[2]} if is_a_year else {}
    return parts | {"day": last[1], "ends_a_range": last[0]} | year


def with_its_month_last(text: str) -> str:
    """A range that ends the text: "April 10-24, 2026" as "10 to 24 April 2026"."""
    for first in re.finditer(rf"(?i)(?<!\d )\b{_MONTH}{_STOP} {_NTH_DAY}\b(?! (?:and|or) )", text):
        if last := _A_LAST_DAY.fullmatch(text, first.end()):
            days = f"{first[2]} to {last[1]} {first['month']} {last[2] or ''}"
            return text[: first.start()] + days.rstrip()
    return text
