"""Estimates of numbers in plain words, and as data for JSON."""

from typing import Any

import numpy as np

from forecastdesk.estimators.usual_numbers import LEAST_DAYS
from forecastdesk.review import numbers, sentences
from forecastdesk.review.numbers import Contest, Estimates
from forecastdesk.review.record import mean, rounded
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.sentences import Headline
from forecastdesk.review.words import capital
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.scoring.intervals import Fault
from forecastdesk.scoring.scores import direction, summed
from forecastdesk.text import estimates, show

_OF_RANGES = {
    frozenset({Fault.TOO_OFTEN_BELOW, Fault.TOO_OFTEN_ABOVE}): "They are too narrow.",
    frozenset({Fault.TOO_SELDOM_BELOW, Fault.TOO_SELDOM_ABOVE}): "They are wider than needed.",
    frozenset({Fault.TOO_OFTEN_ABOVE}): "Too many values come out above them.",
    frozenset({Fault.TOO_OFTEN_BELOW}): "Too many values come out below them.",
    frozenset({Fault.TOO_SELDOM_ABOVE}): "Their upper ends are higher than needed.",
    frozenset({Fault.TOO_SELDOM_BELOW}): "Their lower ends are lower than needed.",
}


def on_ranges(found: set[Fault]) -> str:
    """Empty while they hold as often as promised, within chance."""
    return next((text for faults, text in _OF_RANGES.items() if faults <= found), "")


def in_figures(card: Scorecard, value: float) -> str:
    return show.plain(value, numbers.decimals_for(card.data))


def sized(card: Scorecard, value: float | None) -> str:
    unit = card.data.series.answer.outcomes
    return show.MISSING if value is None else estimates.with_unit(in_figures(card, value), unit)


def ranges(card: Scorecard, own: Estimates) -> str:
    count, below, above = (int(cases.sum()) for cases in (own.has_range, own.below, own.above))
    if not count:
        return (
            f"Give a range that should hold {show.RANGE_TIMES}, such as 6-10, "
            "and this shows if it did."
        )
    return (
        f"{capital(card.voice.your)} ranges held {show.number(own.inside.sum())} of "
        f"{show.count(count, 'time')}, where {show.RANGE_TIMES} is right: "
        f"{show.number(below)} came below and "
        f"{show.number(above)} above. {on_ranges(own.faults) or 'No fault is beyond chance yet.'}"
    )


def lean(card: Scorecard, own: Estimates) -> str:
    if not own.leans:
        return "Whether the guesses run high or low is within chance so far."
    side, ratio = own.leans, own.judged.ratio
    opening = f"{capital(card.voice.your)} guesses run {side}"
    if card.data.series.asks_for_numbers:
        return f"{opening}, typically by {sized(card, abs(float(np.median(own.misses))))}."
    times = (
        f": things come to {show.plain(ratio, 1)} times {card.voice.your} guess" if ratio else ""
    )
    return f"{opening}{times}."


def standing_word(contest: Contest) -> str:
    return sentences.standing_word(
        contest.verdict, numbers.in_hundredths(contest.own.data, summed(contest.gains))
    )


def standings(contests: list[Contest]) -> str:
    by_sureness: dict[str, list[str]] = {
        "beyond chance so far": [],
        "but it is too early to be sure": [],
    }
    sure, unsure = by_sureness.values()
    for each in contests:
        words = sentences.standing_towards(standing_word(each), each.rival.name)
        (unsure if each.verdict is Verdict.UNDECIDED else sure).append(words)
    return " ".join(
        f"{capital(show.listed(found))}, {sureness}."
        for sureness, found in by_sureness.items()
        if found
    )


def _sureness(card: Scorecard, contest: Contest | None) -> str:
    if contest is None:
        return f"it needs {LEAST_DAYS} earlier days of the season"
    side = "within" if contest.verdict is Verdict.UNDECIDED else "beyond"
    return f"{side} chance after {card.counted(len(contest.own))}"


def verdict(card: Scorecard, own: Estimates) -> str:
    if not card.data.series.asks_for_numbers:
        return f"Scored: {show.count(len(own), 'estimate')}. {lean(card, own)}"
    miss = sized(card, own.average_miss)
    opening = f"After {card.counted(len(own))}, the middle misses by {miss} on average."
    return f"{opening} {standings(numbers.contests(card, own))}".strip()


def lines(card: Scorecard) -> list[str]:
    own = numbers.estimates_of(card)
    if not len(own):
        return []
    held = [ranges(card, own)] if own.has_range.any() else []
    leaning = [lean(card, own)] if card.data.series.asks_for_numbers else []
    return [verdict(card, own), *held, *leaning]


def headlines(card: Scorecard) -> list[Headline]:
    own = numbers.estimates_of(card)
    contests, usual = numbers.contests(card, own), numbers.baselines(card, own).get("climatology")
    bias = mean(own.misses)
    side = {1: "high", 0: "", -1: "low"}[
        int(direction(numbers.in_hundredths(card.data, bias or 0)))
    ]
    # A few large misses can pull the average against the side on which most guesses lie.
    beyond = "beyond chance so far" if own.leans == side else f"though most guesses run {own.leans}"
    rivals = [
        f"{each.rival.name} {in_figures(card, each.rival.average_miss or 0)}" for each in contests
    ]
    return [
        Headline(
            "Average miss",
            sized(card, own.average_miss),
            " · ".join(rivals[::-1][:2]),
            "How far the middle of the forecast lies from what came: the mean absolute error. Each "
            "rival's is on the days that it shares.",
        ),
        Headline(
            "Lean",
            sized(card, bias and abs(bias)) + (side and f" too {side}"),
            "" if bias is None else beyond if own.leans else "within chance so far",
            "The bias: the middle of the forecast less what came, on average.",
        ),
        Headline(
            "Ranges held",
            show.percent(own.share_held),
            f"{show.number(own.inside.sum())} of {show.number(own.has_range.sum())}; "
            f"{show.RANGE_PERCENT} is right",
            f"How often what came lay inside the range that should hold {show.RANGE_TIMES}.",
        ),
        Headline(
            f"Against {card.subject.usual_name}",
            capital(standing_word(usual)) if usual else show.MISSING,
            _sureness(card, usual) if len(own) else "nothing is scored",
            "By the interval score or, where either gave no range, by the miss.",
        ),
    ]


def how_it_came(card: Scorecard, question_id: int, *, is_revised: bool) -> str:
    your, you = ("your opening", "Your opening guess") if is_revised else ("your", "You")
    own = numbers.estimates_of(card)
    for at in np.flatnonzero(own.ids == question_id):
        if own.has_range[at]:
            return f"That is {own.place_of(at)} {your} range."
        return f"{you} missed by {show.plain(abs(own.misses[at]), numbers.decimals_for(own.data))}."
    return ""


def as_data(card: Scorecard) -> dict[str, Any]:
    own, has_one_unit = numbers.estimates_of(card), card.data.series.asks_for_numbers
    tie = card.data.series.tie
    step = tie.measure.unit.step_in(tie.reported_in) if tie else 1
    means = {
        "error": step * own.errors,
        "mae": step * np.abs(own.misses),
        "bias": step * own.misses,
    }
    return {
        "n": len(own),
        **{key: rounded(mean(values)) if has_one_unit else None for key, values in means.items()},
        "ranges": int(own.has_range.sum()),
        "below": int(own.below.sum()),
        "above": int(own.above.sum()),
        "ratio": None if has_one_unit else rounded(own.ratio),
        "baselines": {
            key: found
            and {"error": rounded(mean(step * found.rival_errors)), "verdict": found.verdict}
            for key, found in numbers.baselines(card, own).items()
        },
    }
