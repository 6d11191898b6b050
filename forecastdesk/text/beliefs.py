"""Reads what is typed for a question: chances, odds or an estimate, and its result in figures."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.odds import from_odds, is_book
from forecastdesk.model.records import Question
from forecastdesk.model.results import Result
from forecastdesk.text import estimates, prices, typed


def belief_over(question: Question, texts: Sequence[str]) -> Belief:
    """From what is typed for each outcome, in their order. The last chance may be left out."""
    if question.is_number:
        return estimates.read(" ".join(texts), question)
    size = len(question.outcomes)
    if len(texts) > size:
        raise InputError(f"There are {size} outcomes, but {len(texts)} numbers.")
    # In a match, 1/4 is odds and never a chance.
    marked = [text for text in texts if "@" in text or (question.home and prices.is_marked(text))]
    if marked and len([text for text in texts if text.strip()]) < size:
        raise InputError(f"“{marked[0].strip()}” is odds. Give the odds of all {size} outcomes.")
    if size == 2 and len(texts) == 1:
        return typed.yes_no_belief(texts[0])
    if not marked:
        try:
            return Chances(typed.chance_set([*texts, *[""] * (size - len(texts))]))
        except InputError:
            if len(texts) < size or not _look_like_odds(texts):
                raise
    return from_odds(prices.read(texts))


def _look_like_odds(texts: Sequence[str]) -> bool:
    try:
        return is_book(prices.read(texts), is_known_as_odds=False)
    except InputError:
        return False


def with_score(belief: Belief, text: str) -> Belief:
    """With the exact-score tip that is typed beside it, if any."""
    return replace(belief, exact_score=typed.goals(text)) if text.strip() else belief


def result_in(text: str, question: Question, today: date) -> Result:
    """What a number came to, or a match's score."""
    if question.is_number:
        return estimates.read_value(text, question, today)
    return typed.final_score(text, question)


def takes_the_rest(saved: Belief | None, are_retyped: Sequence[bool]) -> int | None:
    """Of saved chances, the only one that is not retyped. Odds have no rest."""
    kept = [at for at, is_retyped in enumerate(are_retyped) if not is_retyped]
    are_odds = isinstance(saved, Chances) and saved.odds is not None
    return kept[0] if len(kept) == 1 < len(are_retyped) and not are_odds else None
