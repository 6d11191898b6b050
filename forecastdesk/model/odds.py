"""From a bookmaker's decimal odds to probabilities."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from forecastdesk.model.beliefs import Chances, add_up, in_proportion
from forecastdesk.model.errors import InputError

# What 1/odds adds up to in a real book: below 1 only for best prices across bookmakers.
_PLAUSIBLE_BOOK = (0.8, 1.6)
# Bare numbers that are typed need more, or a slip such as 1.5, 5, 5.5 would pass for odds.
_LIKELY_BOOK = (0.98, 1.25)


def is_book(odds: Sequence[float], *, is_known_as_odds: bool = True) -> bool:
    low, high = _PLAUSIBLE_BOOK if is_known_as_odds else _LIKELY_BOOK
    return min(odds) > 1 and low <= sum(1 / price for price in odds) <= high


def shin(odds: Sequence[float]) -> tuple[float, ...]:
    """Remove the margin by Shin's method (1993), which takes more of it from long shots."""
    from scipy.optimize import brentq

    if not is_book(odds):
        raise InputError("These are not the odds of one match, such as 2.6, 3.4 and 2.8.")
    inverse = [1 / price for price in odds]
    book = sum(inverse)
    if book <= 1 + 1e-9:
        return in_proportion(inverse)

    def chances(z: float) -> list[float]:
        return [
            (math.sqrt(z * z + 4 * (1 - z) * r * r / book) - z) / (2 * (1 - z)) for r in inverse
        ]

    return in_proportion(chances(brentq(lambda z: sum(chances(z)) - 1, 0, 0.99)))


def from_odds(odds: tuple[float, ...]) -> Chances:
    return Chances(shin(odds), odds=odds)


class Numbers(Enum):
    CHANCES = auto()
    ODDS = auto()
    EITHER = auto()


def bare_numbers(values: Sequence[float], *, are_in_a_table: bool = False) -> Numbers:
    """What a whole row of numbers without signs is. One that is neither fails as chances."""
    if add_up(value / 100 for value in values):
        return Numbers.EITHER if is_book(values, is_known_as_odds=False) else Numbers.CHANCES
    return Numbers.ODDS if is_book(values, is_known_as_odds=are_in_a_table) else Numbers.CHANCES
