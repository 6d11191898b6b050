"""Reads the numbers that people type: chances, amounts and scores."""

import csv
import re
from collections.abc import Container, Iterable, Sequence
from datetime import time
from functools import lru_cache

from forecastdesk.model.amounts import TRACE, Amount
from forecastdesk.model.beliefs import (
    MAX_GOALS,
    Chances,
    Goals,
    checked_chance,
    checked_goals,
    checked_range,
    completed,
    middle_of,
)
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import each_once, fold, single_spaced
from forecastdesk.model.records import Question, outcomes_among
from forecastdesk.model.results import FinalScore, Result, Stated
from forecastdesk.text.unit_words import unit_named

_TAG = re.compile(r"(?<!\S)#([^\W\d][\w-]*)")
NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
FIGURES = r"\.?\d[\d.,]*"  # what may be one, or several with commas between
MINUS = "-−–"  # as it is typed, set and autocorrected
SIGNED = f"[{MINUS}+]"
SIGN = f"{SIGNED}?"
GROUPING = r".,'’\s"  # what may part thousands
_GROUPED = re.compile(
    rf"{SIGN}[1-9]\d{{0,2}}([{GROUPING}])" + r"\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?"
)
_OUT_OF, TO = "in|of|out of", "-|–|to"
# What can stand between the figures of one chance.
JOINING = rf"{_OUT_OF}|{TO}"
_PLAIN = re.compile(rf"({NUMBER})\s*(%?)")
_ONE_IN = re.compile(rf"({NUMBER})\s*(?:{_OUT_OF}|/)\s*({NUMBER})", re.IGNORECASE)
_RANGE = re.compile(
    rf"(?:({NUMBER}\s*%?)(?:\s+|\s*\())?({NUMBER}\s*%?)\s*(?:{TO})\s*({NUMBER}\s*%?)\)?"
)
_LIKE_ODDS = re.compile(r"(\d+) ?: ?(\d+)|(\d|\d+(?= ?to ?\d$)) ?to ?(\d+)")
_AMOUNT = re.compile(rf"({SIGN})({NUMBER})\s*(?:°|([^\d\s.,].*))?")

FIRST_OF_A_NUMBER = f"0123456789.,{MINUS}+"
_AS_PYTHON_READS = str.maketrans(f",{MINUS}", "." + "-" * len(MINUS))
_TRACE = ("t", "tr", "trace")
ROUND_WORDS = ("round", "matchday", "matchweek", "gameweek", "gw", "wk", "spieltag", "runde")
# Before a number, where a few more words are clear.
ROUND = "|".join((*ROUND_WORDS, "(?:match |game )?week", "match day", "md"))
ROUND_BEHIND = r"\. ?spieltag"  # after its number
_MOST_GOALS = 19
BETWEEN_GOALS = "[-–—:]"
_SIDE = rf"\d{{1,{len(str(MAX_GOALS))}}}"  # the goals of one
SCORE = rf"{_SIDE} ?{BETWEEN_GOALS} ?{_SIDE}"
_GOALS = re.compile(rf"({_SIDE})\s*(?:{BETWEEN_GOALS}|\s)\s*({_SIDE})")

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

_LEVEL = rf"(?P<home>{_SIDE}) ?{BETWEEN_GOALS} ?(?P<away>{_SIDE})"
_PENALTIES = rf"(?P<home_pens>{_SIDE}) ?{BETWEEN_GOALS} ?(?P<away_pens>{_SIDE})"
_PENS = r"(?:on |after )?(?:p|pens?|pso|penalties|so|[in]\. ?e|tab)\.?"
_EXTRA_TIME = r"(?:a\.?e\.?t|et|ot|n\. ?v|a\.p)\.?"
_SHOOT_OUTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_LEVEL}(?: \(?{_EXTRA_TIME}\)?)?[, ]+\(?{_PENALTIES} ?{_PENS}\)?",
        rf"{_LEVEL}(?: \(?{_EXTRA_TIME}\)?)?[, ]+\(?{_PENS}:? ?{_PENALTIES}\)?",
        rf"\((?P<home_pens>{_SIDE})\) ?{_LEVEL} ?\((?P<away_pens>{_SIDE})\)",
        rf"(?P<home>{_SIDE}) ?\((?P<home_pens>{_SIDE})\) ?{BETWEEN_GOALS} ?"
        rf"(?P<away>{_SIDE}) ?\((?P<away_pens>{_SIDE})\)",
    )
]
_WITH_PENALTIES = re.compile(rf"({SCORE}) ?\(?{_PENS}\)?(?: \(.*\))?", re.IGNORECASE)
# Extra time, the half-time score, and a footnote's star.
_AFTERTHOUGHTS = re.compile(
    rf" ?\(?{_EXTRA_TIME}\)?| ?\({SCORE}(?:, ?{SCORE})*\)| ?\(?\*\)?$", re.IGNORECASE
)


def number(text: str) -> float:
    if not re.fullmatch(NUMBER, text.strip()):
        raise InputError(f"“{text.strip()}” is not a number.")
    return value_of(text)


def value_of(figures: str) -> float:
    """Of a number without thousands, with either decimal mark and any minus."""
    return float(figures.translate(_AS_PYTHON_READS))


def grouping_in(digits: str) -> str:
    """The separator that may mark thousands in 1,200 or 1.234,50, if there is one."""
    found = _GROUPED.fullmatch(digits)
    return found[1] if found else ""


def is_unclear(digits: str) -> bool:
    """Whether its one separator may mark thousands or decimals."""
    return bool(grouping_in(digits)) and re.sub(rf"{SIGNED}|\d", "", digits) in (".", ",")


def ungrouped(digits: str, marks: Container[str]) -> str:
    """Without the separator of its thousands. An unclear one must be among the `marks`."""
    mark = grouping_in(digits)
    return digits if is_unclear(digits) and mark not in marks else digits.replace(mark, "")


def chance(text: str) -> float:
    """45, 45%, 0.45, 0,45 or 1 in 4. A bare 1 is 1%."""
    return chances([text])[0]


def are_fractions(values: Sequence[float], *, one_is_certain: bool) -> bool:
    """Of bare chances on one scale. Zeros and ones alone may as well be percentages."""
    has_a_part = any(0 < value < 1 for value in values)
    return bool(values) and max(values) <= 1 and (has_a_part or one_is_certain)


def are_fractions_of_a_set(values: Sequence[float]) -> bool:
    """Of one question's outcomes, of which some may be left out. Beside a 0, a 1 is certain."""
    return are_fractions(values, one_is_certain=len(values) > 1 and sum(values) == 1)


def threshold(text: str, measure: Measure) -> float:
    return amount(text, measure).value


def monthly(texts: Sequence[str]) -> tuple[float, ...] | None:
    """The usual chance in each month. With all left blank, it is learnt from history."""
    return tuple(chances([text for text in texts if text.strip()])) or None


def chances(texts: Sequence[str], *, are_a_set: bool = False) -> list[float]:
    """Several chances on one scale, so that 99, 0.5, 0.5 are all percentages."""
    plain = [match for text in texts if (match := _PLAIN.fullmatch(text.strip()))]
    values, has_a_point = [number(m[1]) for m in plain], not all(m[1].isdigit() for m in plain)
    fractions = not any(match[2] for match in plain) and (
        are_fractions(values, one_is_certain=has_a_point)
        or (are_a_set and len(plain) == len(texts) and are_fractions_of_a_set(values))
    )
    return [_on_scale(text.strip(), 1 if fractions else 100) for text in texts]


def read_otherwise_alone(row: Sequence[str]) -> set[str]:
    """Those on whose scale the others cast doubt: 1 is 1%, but certainty among 0.2 and 0.9."""
    bare = [text for text in row if re.fullmatch(NUMBER, text) and number(text) <= 100]
    return {
        text for text, read in zip(bare, chances(bare), strict=True) if [read] != chances([text])
    }


def pair_of_chances(
    text: str, *, has_a_third: bool = False, may_be_odds: bool = True
) -> tuple[str, str] | None:
    """Of 30/70, or of 50/30 among three outcomes. Any other pair is a fraction or odds."""
    found = re.fullmatch(r"(\d\d)/(\d\d)" if may_be_odds else r"(\d\d)/(\d\d?)", text)
    totals = range(50, 100 if may_be_odds else 101) if has_a_third else [100]
    return (found[1], found[2]) if found and int(found[1]) + int(found[2]) in totals else None


def _on_scale(text: str, whole: int) -> float:
    if plain := _PLAIN.fullmatch(text):
        value = number(plain[1]) / whole
    elif pair := pair_of_chances(text):
        value = number(pair[0]) / 100
    elif (ratio := _ONE_IN.fullmatch(text)) and number(ratio[2]) > 0:
        value = number(ratio[1]) / number(ratio[2])
    else:
        raise InputError(f"“{text}” is not a chance. Try 45, 0.45 or 1 in 4.")
    return round(checked_chance(value), 12)


def both_sides(probability: float) -> tuple[float, float]:
    return probability, round(1 - probability, 12)


def is_one_chance(text: str) -> bool:
    """Or its range, and not one for each of two outcomes."""
    return any(form.fullmatch(text.strip()) for form in (_PLAIN, _ONE_IN, _RANGE, _LIKE_ODDS))


def yes_no_belief(text: str) -> Chances:
    """A chance, a range such as 30-43 (its midpoint is scored), or both: 35 (30-43)."""
    if odds := _LIKE_ODDS.fullmatch(text.strip()):
        first, second = int(odds[1] or odds[3]), int(odds[2] or odds[4])
        raise InputError(
            f"“{odds[0]}” can be odds for, odds against or a range. "
            f"Type {first} in {first + second}, {second} in {first + second} or a percentage."
        )
    ranged = _RANGE.fullmatch(text.strip())
    if not ranged:
        return Chances(both_sides(chance(text)))
    *point, low, high = chances([part for part in ranged.groups() if part])
    middle = point[0] if point else middle_of((low, high))
    return Chances(both_sides(middle), range=checked_range(middle, low, high))


def chance_set(texts: Sequence[str]) -> tuple[float, ...]:
    given = [text for text in texts if text.strip()]
    values = iter(chances(given, are_a_set=True))
    return completed([next(values) if text.strip() else None for text in texts])


def is_amount(text: str) -> bool:
    match = _AMOUNT.fullmatch(text.strip())
    return text.strip().casefold() in _TRACE or bool(
        match and (not match[3] or unit_named(match[3]))
    )


def first_letters(element: Element) -> str:
    """Those that an amount can begin with."""
    return "".join({word[0] for word in _TRACE}) if element.adds_up else ""


def amount(text: str, measure: Measure) -> Amount:
    """From a number in this unit or with its own, or T for a trace. No day has thousands."""
    element, match = measure.element, _AMOUNT.fullmatch(text.strip())
    if element.adds_up and text.strip().casefold() in _TRACE:
        return TRACE
    unit = unit_named(match[3]) if match and match[3] else measure.unit
    if match is None or unit is None or unit not in element.units:
        example = "2.4, or T for a trace" if element.adds_up else f"12.5, in {measure.unit.symbol}"
        raise InputError(f"“{text.strip()}” is no {element.noun}. Try {example}.")
    return Amount(Measure(element, unit).checked(value_of(match[1] + match[2])))


def without_seconds(text: str) -> str:
    """A spreadsheet takes 2:1 for a time."""
    return re.sub(r"^(\d+:\d+):00$", r"\1", text.strip())


def looks_like_a_kickoff(text: str) -> bool:
    """Such as 3:00, 18:30 or 7:30 pm ET, where a score is expected."""
    return bool(_KICKOFF.fullmatch(text)) or is_surely_a_kickoff(text)


def is_surely_a_kickoff(text: str) -> bool:
    """By its zone, or its half of the day."""
    return bool(_SURE_KICKOFF.fullmatch(text))


def is_a_likely_score(text: str) -> bool:
    """And so no chances, as 60-25 may be."""
    return bool(re.fullmatch(SCORE, text)) and max(goals(text)) <= _MOST_GOALS


def begins_with_a_score(text: str) -> bool:
    """What `final_score` either reads or should name as a mistake."""
    pens = r"(?: ?\(\d+\) ?)?"
    shape = rf"{pens}{_SIDE}{pens}\s*{BETWEEN_GOALS}\s*{_SIDE}(?:\W*[(a-zA-Z].*|\*)?"
    return bool(re.fullmatch(shape, without_seconds(text)))


def says_how_it_ended(words: str) -> bool:
    """Whether they are about extra time or a shoot-out, and hold nothing else."""
    how = rf"(?<![a-z])(?:{_EXTRA_TIME}|{_PENS})(?![a-z])"
    rest, count = re.subn(how, "", re.sub(SCORE, "", words), flags=re.IGNORECASE)
    return count > 0 and not rest.strip(" ,:")


def goals(text: str) -> Goals:
    match = _GOALS.fullmatch(without_seconds(text))
    if not match:
        raise InputError(f"“{text.strip()}” is not a score. Try 2-1.")
    return checked_goals(int(match[1]), int(match[2]))


def final_score(text: str, question: Question) -> Result:
    """2-1, 2-1 aet, 1-1 (4-2 pens) or (3) 0–0 (5). A shoot-out is a draw, where there are draws."""
    text, last = single_spaced(text), len(question.outcomes) - 1
    went_on = bool(re.search(rf"(?i)(?<![a-z]){_EXTRA_TIME}(?![a-z])", text))
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _SHOOT_OUTS)), None):
        level = int(found["home"]), int(found["away"])
        ahead = int(found["home_pens"]) - int(found["away_pens"])
        if level[0] == level[1] and ahead:
            return FinalScore(level, 0 if ahead > 0 else last, went_on)
        raise InputError(f"In “{text}”, the goals must be level and the penalties not.")
    if found := _WITH_PENALTIES.fullmatch(text):
        home, away = goals(found[1])
        if home == away:
            return FinalScore((home, away))
        # The goals include the penalties, so all that is sure is how it ended.
        return Stated(FinalScore((0, 0), 0 if home > away else last).outcome_among(last + 1))
    return FinalScore(goals(_AFTERTHOUGHTS.sub("", text)), None, went_on)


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


@lru_cache(maxsize=1024)
def round_name(text: str) -> str:
    """Of a numbered one, its bare number."""
    return re.sub(rf"(?i)^(?:{ROUND})? ?(\d+)(?:\.0|{ROUND_BEHIND})?$", r"\1", text)


def round_key(text: str) -> str:
    """Alike for "Round 1" and "1"."""
    return fold(round_name(text))


def listed(text: str, between: str = ",") -> tuple[str, ...]:
    return tuple(name for part in re.split(between, text) if (name := single_spaced(part)))


def outcomes(text: str) -> tuple[str, ...]:
    """Between commas. A name that has one itself stands in quotation marks."""
    if text.count('"') < 2:  # a lone one belongs to its name
        return outcomes_among(listed(text))
    [parts] = csv.reader([single_spaced(text)], skipinitialspace=True)
    return tuple(filter(None, map(str.strip, parts)))


def outcomes_as_typed(named: Iterable[str]) -> str:
    quoted = (
        '"{}"'.format(each.replace('"', '""')) if re.search('^"|,', each) else each
        for each in named
    )
    return ", ".join(quoted)


def names_as_typed(named: Iterable[str]) -> str:
    return ", ".join(named)


def names(text: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    """While it lists those that are `held` they stay whole, though one may have a comma."""
    return held if text == names_as_typed(held) else each_once(listed(text))


def tags(text: str) -> tuple[str, ...]:
    return each_once(listed(text, r"[,;]|(?:^|\s)#"))


def split_tags(line: str) -> tuple[str, tuple[str, ...]]:
    """The line without its #tags, and those. "#7" is a number."""
    return _TAG.sub("", line).strip(), each_once(_TAG.findall(line))


def tag_completion(line: str, known: Iterable[str]) -> tuple[str, str]:
    """The line up to the # of a tag that is begun at its end, and a known tag that completes it."""
    begun = re.search(r"(?<!\S)#(\S*)$", line)
    longer = (
        tag
        for tag in known
        if begun and len(tag) > len(begun[1]) and fold(tag).startswith(fold(begun[1]))
        if _TAG.fullmatch(f"#{tag}")
    )
    return line[: begun.start(1)] if begun else line, next(longer, "")
