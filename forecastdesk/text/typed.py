"""Reads the numbers that people type: chances and amounts."""

import re
from collections.abc import Container, Sequence

from forecastdesk.model.amounts import TRACE, Amount
from forecastdesk.model.beliefs import (
    Chances,
    checked_chance,
    checked_range,
    completed,
    middle_of,
)
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.text.unit_words import unit_named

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
