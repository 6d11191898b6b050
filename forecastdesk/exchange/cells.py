"""Values in cells, as people and spreadsheets write them. A missing value is None."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from forecastdesk.exchange import stamps
from forecastdesk.exchange.options import Ambiguous, ChanceScale, UnknownOutcome
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.words import (
    A_TRACE,
    FLAGS,
    NO,
    NOTHING_FELL,
    YES,
    is_missing,
    is_not_known,
)
from forecastdesk.model import odds
from forecastdesk.model.amounts import TRACE, Amount
from forecastdesk.model.beliefs import Goals, checked_chance, checked_size
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import day_number
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.model.records import Question
from forecastdesk.model.results import VOID, Result, Stated
from forecastdesk.model.schedules import AGAINST
from forecastdesk.model.units import Unit
from forecastdesk.text import prices, tips, typed, typed_scores
from forecastdesk.text.outcome_words import (
    is_anothers_initial,
    is_void,
    outcome_named,
    word_in,
)

_NUMBER = re.compile(rf"({typed.SIGN}{typed.NUMBER}(?:[eE][+-]?\d{{1,3}})?)\s*(%?)")
_CERTAIN = {ChanceScale.PERCENT: 100, ChanceScale.TENTHS: 10, ChanceScale.FRACTION: 1}
_MOST_FOR_A_TRACE = 0.3
_IN_WORDS = dict.fromkeys(A_TRACE, TRACE) | dict.fromkeys(NOTHING_FELL, Amount(0.0))
_CODES_FOR_MISSING = (-999, -999.9, -9999)
_NO_TEMPERATURE = (-99.9, -99.99)


def decides_nothing(text: str) -> bool:
    """Where a result would stand."""
    return is_not_known(text) or is_void(text)


def _split_number(text: str) -> tuple[float, bool] | None:
    """A number, and whether it bears a percent sign."""
    match = _NUMBER.fullmatch(text)
    return (typed.value_of(match[1]), bool(match[2])) if match else None


def number(text: str) -> float | None:
    if found := _split_number(text):
        return found[0]
    if is_missing(text):
        return None
    raise InputError("This is not a number.")


def whole(text: str) -> int | None:
    value = number(text)
    if value is not None and not (value.is_integer() and 0 <= value < 10**6):
        raise InputError("This must be a whole number, 0 or more.")
    return None if value is None else int(value)


def chance(text: str, scale: ChanceScale) -> float | None:
    value = number(text)
    if value is None:
        return None
    if scale is ChanceScale.ODDS:
        raise InputError("Odds need a column for each outcome.")
    whole = _CERTAIN[ChanceScale.PERCENT if text.endswith("%") else scale]
    return round(checked_chance(value / whole), 15)


def as_typed(text: str, scale: ChanceScale | None) -> str:
    """A bare figure on a scale that the user has stated, with the sign that says so."""
    if scale is None or not re.fullmatch(typed.NUMBER, text):
        return text
    return f"@{text}" if scale is ChanceScale.ODDS else f"{100 * (chance(text, scale) or 0):.13f}%"


def scale_of_singles(texts: Iterable[str], headed_percent: bool) -> ChanceScale:
    """The one scale of a file's yes/no chances. Cells with a percent sign speak for themselves."""
    found = [pair for pair in map(_split_number, texts) if pair]
    bare = [value for value, marked in found if not marked]
    fractions = [value for value in bare if 0 < value < 1]
    large = [value for value in bare if value > 1]
    if fractions and large and not (headed_percent and len(large) > len(fractions)):
        raise _which_scale(f"The chances mix values like {fractions[0]:g} and {large[0]:g}.")
    if typed.are_fractions(bare, one_is_certain=False):
        if headed_percent:
            raise _which_scale(
                f"The heading says percent, but no chance is above 1, as with {fractions[0]:g}."
            )
        return ChanceScale.FRACTION
    if not large and 1 in bare and len(bare) == len(found):
        raise _which_scale("The chances are all 0 or 1.")
    return ChanceScale.PERCENT


def scale_of_sets(sets: Iterable[Sequence[str]]) -> ChanceScale:
    """The one scale of a file's 1-X-2 cells, from what a typical row adds up to."""
    filled = [given for texts in sets if len(given := [t for t in texts if not is_missing(t)]) > 1]
    if sum(any(map(prices.is_marked, texts)) for texts in filled) > len(filled) / 2:
        return ChanceScale.ODDS
    rows = [[pair for pair in map(_split_number, texts) if pair] for texts in filled]
    bare = [[v for v, _ in row] for row in rows if len(row) > 1 and not any(m for _, m in row)]
    if not bare:
        return ChanceScale.PERCENT
    if sum(map(typed.are_fractions_of_a_set, bare)) > len(bare) / 2:
        return ChanceScale.FRACTION
    is_american = sum(map(prices.is_american_book, filled)) > len(filled) / 2
    kinds = Counter(odds.bare_numbers(row, are_in_a_table=True) for row in bare)
    either = kinds.pop(odds.Numbers.EITHER, 0)
    if either and not kinds:
        labels = {ChanceScale.PERCENT: "Chances in percent", ChanceScale.ODDS: "Decimal odds"}
        raise Ambiguous.between("The numbers can be chances or odds. Which?", "scale", labels)
    is_decimal = kinds[odds.Numbers.ODDS] > kinds.total() / 2
    return ChanceScale.ODDS if is_american or is_decimal else ChanceScale.PERCENT


def _which_scale(finding: str) -> Ambiguous:
    labels = {
        ChanceScale.PERCENT: "Percent: 45 is 45%",
        ChanceScale.FRACTION: "Fractions: 0.45 is 45%",
    }
    return Ambiguous.between(f"{finding} Which scale are they on?", "scale", labels)


def is_a_code(value: float | None, unit: Unit | None) -> bool:
    """One that stands for a missing value."""
    return value in _CODES_FOR_MISSING or (value in _NO_TEMPERATURE and unit in Element.LOW.units)


def is_measured(text: str, element: Element) -> bool:
    """Whether it is no blank, and no code that stands for one."""
    found = _split_number(text)
    if found and found[0] < 0:
        return element.can_be_negative and not is_a_code(found[0], element.stored_in)
    return not is_missing(text)


def needs_unit(text: str, element: Element) -> bool:
    found = _split_number(text)
    return (
        found is not None
        and is_measured(text, element)
        and (element.can_be_negative or found[0] > 0)
    )


def amount(text: str, measure: Measure) -> Amount | None:
    if not is_measured(text, measure.element):
        return None
    if found := _split_number(text):
        if found[1]:
            raise InputError(f"This is a percentage, and no {measure.element.noun}.")
        return Amount(measure.checked(found[0]))
    if not measure.element.adds_up:
        return typed.amount(text, measure)
    sign, rest = _limit_and_rest(text)
    if rest.casefold() in _IN_WORDS and not sign:
        return _IN_WORDS[rest.casefold()]
    said = typed.amount(rest, measure)
    if sign == "<" and said.value > _MOST_FOR_A_TRACE:
        raise InputError(f"“{text}” is no {measure.element.noun}, and more than a trace.")
    return TRACE if sign == "<" else replace(said, is_lower_limit=bool(sign))


def _limit_and_rest(text: str) -> tuple[str, str]:
    sign = next((each for each in ("≥", ">=", "<") if text.startswith(each)), "")
    return sign, text.removeprefix(sign)


def is_amount_in_words(text: str) -> bool:
    return typed.is_amount(_limit_and_rest(text)[1]) or text.casefold() in _IN_WORDS


def figure(text: str, question: Question, read_day: Callable[[str], Stamp | None]) -> float | None:
    """Of a question that asks for a number or a date."""
    if question.is_a_date:
        found = read_day(text)
        return found and day_number(found.day)
    value = number(text)
    return value and checked_size(value)


def flag(text: str) -> bool | None:
    word = word_in(text)
    if word in YES or word in NO:
        return word in YES
    if is_missing(text):
        return None
    raise InputError("This must be yes or no.")


def outcome(text: str, question: Question) -> int | None:
    word = word_in(text)
    for each in (fold(text), word):
        if (found := outcome_named(each, question)) is not None:
            return found
    flagged = outcome_named(FLAGS[word], question) if word in FLAGS else None
    if flagged is not None and not is_anothers_initial(word, question, flagged):
        return flagged
    if is_void(text):
        return VOID
    if is_not_known(text):
        return None
    raise UnknownOutcome(question.outcomes)


def goals(text: str) -> Goals | None:
    """An exact-score tip."""
    return None if _is_no_score(text) else tips.exact_score(text)


def final_score(text: str, question: Question) -> Result | None:
    if is_void(text):
        return Stated(VOID)
    return None if _is_no_score(text) else typed_scores.final_score(text, question)


def is_no_tip(text: str, *, of_a_match: bool) -> bool:
    """Elsewhere, "open" or "postponed" may be one of the outcomes."""
    if not of_a_match:
        return is_missing(text)
    return is_not_known(text) or re.fullmatch(f"(?i)-:-|{AGAINST}", text) is not None


def _is_no_score(text: str) -> bool:
    if re.search(r"\d{4}", text) or stamps.is_day_and_month(text):
        raise InputError("A spreadsheet has turned this score into a date. Write scores as 2:1.")
    return is_no_tip(text, of_a_match=True)


def joined(parts: Iterable[object]) -> str:
    """Several values in one cell."""
    cell = io.StringIO()
    csv.writer(cell, delimiter="|", lineterminator="").writerow(parts)
    return cell.getvalue()


def parts(text: str) -> list[str]:
    return [part.strip() for part in next(csv.reader([single_spaced(text)], delimiter="|"))]


def numbers(text: str) -> tuple[float, ...]:
    return tuple(number(part) or 0.0 for part in parts(text))


def equals(text: str, value: float) -> bool:
    found = _split_number(text)
    return found is not None and found[0] == value
