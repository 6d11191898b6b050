"""Estimates of numbers in plain words, and as data for JSON."""

from typing import Any

import numpy as np

from forecastdesk.review import numbers
from forecastdesk.review.numbers import Contest, Estimates
from forecastdesk.review.record import mean, rounded
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import capital
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.scoring.intervals import Fault
from forecastdesk.text import estimates, show

_OF_RANGES = {
    frozenset({Fault.TOO_OFTEN_BELOW, Fault.TOO_OFTEN_ABOVE}): "They are too narrow.",
    frozenset({Fault.TOO_SELDOM_BELOW, Fault.TOO_SELDOM_ABOVE}): "They are wider than needed.",
    frozenset({Fault.TOO_OFTEN_ABOVE}): "Too many values come out above them.",
    frozenset({Fault.TOO_OFTEN_BELOW}): "Too many values come out below them.",
    frozenset({Fault.TOO_SELDOM_ABOVE}): "Their upper ends are higher than needed.",
    frozenset({Fault.TOO_SELDOM_BELOW}): "Their lower ends are lower than needed.",
}


def _sized(card: Scorecard, value: float | None) -> str:
    unit = card.data.series.answer.outcomes
    return show.MISSING if value is None else estimates.with_unit(show.plain(value), unit)


def ranges(card: Scorecard, own: Estimates) -> str:
    count, below, above = (int(cases.sum()) for cases in (own.has_range, own.below, own.above))
    if not count:
        return (
            "Give a range that should hold 8 times in 10, such as 6-10, and this shows if it did."
        )
    named = (text for faults, text in _OF_RANGES.items() if faults <= own.faults)
    return (
        f"{capital(card.voice.your)} ranges held {show.number(count - below - above)} of "
        f"{show.count(count, 'time')}, where 8 in 10 is right: {show.number(below)} came below and "
        f"{show.number(above)} above. {next(named, 'No fault stands out from chance.')}"
    )


def lean(card: Scorecard, own: Estimates) -> str:
    if own.faults.isdisjoint({Fault.GUESSES_LOW, Fault.GUESSES_HIGH}):
        return "Whether the guesses run high or low is within chance so far."
    side, ratio = "low" if Fault.GUESSES_LOW in own.faults else "high", own.judged.ratio
    opening = f"{capital(card.voice.your)} guesses run {side}"
    if card.data.series.asks_for_numbers:
        return f"{opening}, typically by {_sized(card, abs(float(np.median(own.misses))))}."
    times = (
        f": things come to {show.plain(ratio, 1)} times {card.voice.your} guess" if ratio else ""
    )
    return f"{opening}{times}."


def _standing(contest: Contest) -> str:
    rival, total = contest.rival.name, contest.gains.sum()
    if contest.verdict is not Verdict.UNDECIDED:
        return f"{capital(contest.verdict)} than {rival}, beyond chance so far."
    if abs(total) < 1e-9:
        return f"Level with {rival}."
    return f"{'Ahead of' if total > 0 else 'Behind'} {rival}, but it is too early to be sure."


def verdict(card: Scorecard, own: Estimates) -> str:
    if not card.data.series.asks_for_numbers:
        return f"Scored: {show.count(len(own), 'estimate')}. {lean(card, own)}"
    miss = _sized(card, mean(np.abs(own.misses)))
    opening = f"After {card.counted(len(own))}, the middle misses by {miss} on average."
    return " ".join([opening, *map(_standing, numbers.contests(card, own))])


def lines(card: Scorecard) -> list[str]:
    own = numbers.estimates_of(card)
    if not len(own):
        return []
    held = [ranges(card, own)] if own.has_range.any() else []
    leaning = [lean(card, own)] if card.data.series.asks_for_numbers else []
    return [verdict(card, own), *held, *leaning]


def how_it_came(card: Scorecard, question_id: int) -> str:
    own = numbers.estimates_of(card)
    for at in np.flatnonzero(own.ids == question_id):
        if own.has_range[at]:
            place = "below" if own.below[at] else "above" if own.above[at] else "inside"
            return f"That is {place} your range."
        return f"You missed by {show.plain(abs(own.misses[at]))}."
    return ""


def as_data(card: Scorecard) -> dict[str, Any]:
    own, has_one_unit = numbers.estimates_of(card), card.data.series.asks_for_numbers
    means = {"error": own.errors, "mae": np.abs(own.misses), "bias": own.misses}
    return {
        "n": len(own),
        **{key: rounded(mean(values)) if has_one_unit else None for key, values in means.items()},
        "ranges": int(own.has_range.sum()),
        "below": int(own.below.sum()),
        "above": int(own.above.sum()),
        "ratio": None if has_one_unit else rounded(own.ratio),
        "baselines": {
            key: found and {"error": rounded(mean(found.rival_errors)), "verdict": found.verdict}
            for key, found in numbers.baselines(card, own).items()
        },
    }
