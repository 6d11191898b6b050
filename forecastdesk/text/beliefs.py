"""Reads what is typed for a question: chances, odds or an estimate, and its result in figures."""

import re
from collections.abc import Container, Sequence
from datetime import date
from string import ascii_lowercase

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.odds import Numbers, bare_numbers, from_odds
from forecastdesk.model.records import Question, is_a_number, match_outcomes
from forecastdesk.model.results import Result, has_a_draw, is_two_way
from forecastdesk.model.series import Series
from forecastdesk.text import estimates, prices, typed, typed_scores
from forecastdesk.text.outcome_words import outcome_named
from forecastdesk.text.unit_words import unit_named

_GOES_ON = re.compile(rf"(?:{typed.JOINING}|out)$|{estimates.PLUS_MINUS}|[(%°]")
_WANTS_MORE = re.compile(rf"(?:(?<!\S)(?:{typed.JOINING})|{estimates.PLUS_MINUS}|\(|^~|^about)$")


def belief_for(
    series: Series, question: Question, texts: Sequence[str], today: date | None = None
) -> Belief:
    """As that series would save it."""
    said = belief_over(question, texts, today, has_thousands=series.has_thousands)
    return series.checked_belief(said, question)


def belief_over(
    question: Question,
    texts: Sequence[str],
    today: date | None = None,
    *,
    has_thousands: bool = True,
) -> Belief:
    """From what is typed for each outcome, in their order. The last chance may be left out.

    `today` gives the year of a date that names none.
    """
    if question.is_number:
        return estimates.read(" ".join(texts), question, today, has_thousands=has_thousands)
    size = len(question.outcomes)
    if len(texts) > size:
        raise InputError(f"There are {size} outcomes, but {len(texts)} numbers.")
    texts = with_a_pair_parted(question, texts)
    # In a match, 1/4 is odds and never a chance.
    marked = [text for text in texts if "@" in text or (question.home and prices.is_marked(text))]
    given = [text for text in texts if text.strip()]
    if marked and len(given) < size:
        raise InputError(
            f"“{marked[0].strip()}” is odds. Give the odds of all {size} outcomes, "
            "or put spaces between chances."
        )
    if question.home and 1 < len(given) < size and _bare(given) is Numbers.ODDS:
        raise InputError(
            f"These look like odds. Give those of all {size} outcomes, or chances with a %."
        )
    if is_two_way(size) and len(texts) == 1:
        if (
            question.home
            and ":" not in texts[0]
            and typed_scores.is_a_likely_score(texts[0].strip())
        ):
            raise InputError(f"“{texts[0].strip()}” looks like a score. Give the chance with a %.")
        return typed.yes_no_belief(texts[0])
    kind = Numbers.ODDS if marked else _bare(texts) if len(texts) == size else Numbers.CHANCES
    if kind is Numbers.EITHER:
        raise InputError("These can be odds or chances. Start odds with @, or give chances a %.")
    if kind is Numbers.ODDS:
        return from_odds(prices.read(texts))
    return Chances(typed.chance_set([*texts, *[""] * (size - len(texts))]))


def with_a_pair_parted(question: Question, texts: Sequence[str]) -> Sequence[str]:
    """50/30 may be two chances. Any other lone slash makes a fraction, or odds."""
    if len(texts) != 1 or question.takes_one_chance:
        return texts
    pair = typed.pair_of_chances(
        texts[0].strip(), has_a_third=not question.is_two_way, may_be_odds=bool(question.home)
    )
    return pair or texts


def _bare(texts: Sequence[str]) -> Numbers:
    try:
        return bare_numbers(prices.read(texts))
    except InputError:
        return Numbers.CHANCES


def result_in(text: str, question: Question, today: date) -> Result:
    """What a number came to, or a match's score."""
    if question.is_number:
        return estimates.read_value(text, question, today)
    return typed_scores.final_score(text, question)


def each_in(line: str) -> list[str]:
    """Forecasts in a row: parted by tabs or semicolons, or else by spaces outside of one."""
    if re.search(r"[\t;]", line):
        return [cell.strip() for cell in re.split(r"[\t;]", line)]
    cells: list[str] = []
    for word in line.split():
        goes_on = cells and (
            _GOES_ON.match(word) or unit_named(word.rstrip(",")) or _WANTS_MORE.search(cells[-1])
        )
        cells.append(f"{cells.pop()} {word}" if goes_on else word)
    return [cell.rstrip(",") for cell in cells]


def with_outcomes(question: Question, named: tuple[str, ...]) -> Question:
    """A prediction takes any names, or one for a unit. For a match they say if it has a draw."""
    if named and question.home:
        return replace(question, outcomes=match_outcomes(has_draws=has_a_draw(len(named))))
    return replace(question, outcomes=named) if named else question


def require_its_outcomes(question: Question, named: tuple[str, ...]) -> Question:
    """If any are named, they must be its own and in its order."""
    if question.is_number or is_a_number(len(named)):
        if named and not estimates.unit_fits(named, question.outcomes):
            raise InputError(f"The question is not in {', '.join(named)}.")
    elif named:
        places = [outcome_named(fold(name), question) for name in named]
        if places != list(range(len(question.outcomes))):
            raise InputError(f"Its outcomes are in the order {', '.join(question.outcomes)}.")
    return question


def first_keys_of_a_result(series: Series, question: Question, taken: Container[str] = ()) -> str:
    """Those that one in figures can begin with: a date can be "today", and an amount a trace.

    A key that is `taken` keeps its meaning.
    """
    letters = typed.first_letters(series.tie.element) if series.tie else ""
    letters = ascii_lowercase if question.is_a_date else letters
    return "".join(key for key in typed.FIRST_OF_A_NUMBER + letters if key not in taken)
