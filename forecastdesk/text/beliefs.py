"""Reads a belief from one typed number for each outcome: chances, or odds."""

from collections.abc import Sequence

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.odds import shin
from forecastdesk.text import typed


def belief_over(outcomes: Sequence[str], texts: Sequence[str]) -> Belief:
    """From the numbers given in outcome order. The last may be left out."""
    if len(outcomes) == 2 and len(texts) == 1:
        return typed.yes_no_belief(texts[0])
    if len(texts) > len(outcomes):
        raise InputError(f"There are {len(outcomes)} outcomes, but {len(texts)} numbers.")
    return _from_each([*texts, *[""] * (len(outcomes) - len(texts))])


def _from_each(texts: Sequence[str]) -> Belief:
    """One typed number per outcome: chances, or odds if they make a book or one starts with @."""
    if not any("@" in text for text in texts):
        try:
            return Chances(typed.chance_set(texts))
        except InputError:
            if not _look_like_odds(texts):
                raise
    odds = tuple(typed.number(text.replace("@", "")) for text in texts)
    return Chances(shin(odds), odds=odds)


def _look_like_odds(texts: Sequence[str]) -> bool:
    try:
        odds = [typed.number(text) for text in texts]
    except InputError:
        return False
    # Unmarked numbers must make a likely book, or a slip such as 1.5, 5, 5.5 would pass for one.
    return min(odds) > 1 and 0.98 <= sum(1 / price for price in odds) <= 1.25


def with_score(belief: Belief, text: str) -> Belief:
    """With the exact-score tip that is typed beside it, if any."""
    return replace(belief, exact_score=typed.goals(text) if text.strip() else None)
