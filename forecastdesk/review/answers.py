"""All that differs between answers when a series is reviewed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from forecastdesk.model import choice
from forecastdesk.model.answers import ByChances, ByNumber
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.choice import scored_on
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.review import number_sentences, numbers, score_table, sentences
from forecastdesk.review.baselines import BASELINES
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import estimates, live
from forecastdesk.review.record import Comparison, mean, rounded
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.scoring import scores
from forecastdesk.text import describe, show

_WORTH_A_REMARK = 30  # forecasts at one lead


@dataclass(frozen=True)
class AnswerReview:
    live_panels: Callable[[Scorecard], tuple[Figure, Figure]]
    verdict: Callable[[Scorecard], str]
    report_data: Callable[[Scorecard], dict[str, Any]]
    report_lines: Callable[[Scorecard], list[str]]
    headlines: Callable[[Scorecard], list[sentences.Headline]]
    forecasters: Callable[[Scorecard], score_table.ScoreTable]
    at_a_lead: Callable[[Scorecard], str]


def _report_data(card: Scorecard) -> dict[str, Any]:
    record = card.record
    parts = card.events.calibration if len(record) and record.is_yes_no else None
    figures = {
        "brier": mean(record.brier),
        "rps": mean(record.rps),
        "points": float(record.points.sum()),
        "expected_determination": mean(record.expected),
        "realised_determination": mean(record.realised),
        "mcb": parts.mcb if parts else None,
        "dsc": parts.dsc if parts else None,
        "unc": parts.unc if parts else None,
    }
    return {
        "n": len(record),
        **{name: rounded(value) for name, value in figures.items()},
        "baselines": {key: _baseline(card.against(key)) for key in BASELINES},
    } | ({"numbers": number_sentences.as_data(card)} if has_numbers(card) else {})


def _baseline(comparison: Comparison | None) -> dict[str, Any] | None:
    if comparison is None:
        return None
    return {
        "brier": rounded(mean(comparison.rival.brier)),
        "rps": rounded(mean(comparison.rival.rps)),
        "verdict": comparison.verdict.value,
    }


def has_numbers(card: Scorecard) -> bool:
    return card.data.series.asks_for_numbers or bool(card.data.questions.is_number.any())


def is_all_numbers(card: Scorecard) -> bool:
    return has_numbers(card) and not len(card.record) and len(numbers.estimates_of(card)) > 0


def _number_verdict(card: Scorecard) -> str:
    own = numbers.estimates_of(card)
    return number_sentences.verdict(card, own) if len(own) else sentences.nothing_yet(card)


def _verdict(card: Scorecard) -> str:
    return _number_verdict(card) if is_all_numbers(card) else sentences.verdict(card)


def _report_lines(card: Scorecard) -> list[str]:
    lines = []
    if len(card.record):
        lines += [sentences.verdict(card)]
        lines += [f"{h.title}: {h.value} ({h.detail})" for h in sentences.headlines(card)]
        lines += [sentences.calibration(card), sentences.determination(card)]
    return lines + number_sentences.lines(card) or [sentences.nothing_yet(card)]


def _live_panels(card: Scorecard) -> tuple[Figure, Figure]:
    if is_all_numbers(card):
        return estimates.ranges(card), estimates.ratios(card)
    return live.calibration(card), live.determination(card)


def _skill_so_far(card: Scorecard) -> str:
    if len(card.record) < _WORTH_A_REMARK:
        return ""
    return f"At that lead you are {sentences.with_caution(card.climatology)}."


def _miss_so_far(card: Scorecard) -> str:
    own = numbers.estimates_of(card)
    miss = number_sentences.sized(card, own.average_miss)
    return (
        f"At that lead you have been {miss} off on average, over {card.counted(len(own))}."
        if len(own)
        else ""
    )


_REVIEWS = {
    ByChances: AnswerReview(
        _live_panels,
        _verdict,
        _report_data,
        _report_lines,
        sentences.headlines,
        score_table.of_chances,
        _skill_so_far,
    ),
    ByNumber: AnswerReview(
        live_panels=lambda card: (estimates.recent(card), estimates.gained(card)),
        verdict=_number_verdict,
        report_data=lambda card: {"numbers": number_sentences.as_data(card)},
        report_lines=_report_lines,
        headlines=number_sentences.headlines,
        forecasters=score_table.of_numbers,
        at_a_lead=_miss_so_far,
    ),
}


def review_of(series: Series) -> AnswerReview:
    return _REVIEWS[type(series.answer)]


def earned(data: SeriesArrays, question: Question) -> str:
    """What a result brought the owner, as a sentence; empty if it is not scored."""
    return _earned(Scorecard(data, data.owner), question)


def _earned(card: Scorecard, question: Question) -> str:
    data = card.data
    unscored = choice.revisions(data) if data.series.which is Which.OPENING else np.empty(0, int)
    own = data.forecasts.forecaster[unscored] == data.index_of(data.owner)
    is_revised = question.id in data.questions.id[data.forecasts.question[unscored][own]]
    if question.is_number:
        return number_sentences.how_it_came(card, question.id, is_revised=is_revised)
    points = sentences.earned(card, question.id)
    who = "Your opening forecast" if is_revised else "You"
    return f"{who} {points}." if points else ""


class Gain(NamedTuple):
    """What a result brought, at a glance."""

    text: str = ""
    direction: int = 0


def _gain(card: Scorecard, question: Question) -> Gain:
    if question.is_number:
        own = numbers.estimates_of(card)
        for at in np.flatnonzero((own.ids == question.id) & own.has_range):
            return Gain(own.place_of(at), 1 if own.place_of(at) == "inside" else -1)
        return Gain()
    for gain in card.uniform.gains[card.record.ids == question.id]:
        direction = int(scores.direction(gain))
        arrow = {1: "▲", 0: "=", -1: "▼"}[direction]
        return Gain(f"{arrow} {show.number(abs(gain), 2)}", direction)
    return Gain()


class LookingBack(NamedTuple):
    said: str
    earned: str = ""
    gain: Gain = Gain()


def looking_back(entry: Entry, data: SeriesArrays) -> LookingBack:
    """What the owner said on a question, and what that has earned."""
    own, question, card = entry.by(data.owner), entry.question, Scorecard(data, data.owner)
    if scored := scored_on(data.series, entry, data.owner):
        said = describe.belief(scored.belief, question)
        if question.is_number:
            said = describe.in_a_cell(scored.belief, question, is_exact=False)
        return LookingBack(f"said {said}", _earned(card, question), _gain(card, question))
    if own:
        return LookingBack("said too late")
    return LookingBack(describe.threshold(data.series.tie) if data.series.tie else "")


def saved_at_a_lead(data: SeriesArrays, forecaster: str, day: date, lead: int) -> str:
    """With the user's own record at that lead."""
    series, card = data.series, Scorecard(data, forecaster, Selection(choice=lead))
    record = review_of(series).at_a_lead(card) if card.voice.is_owner else ""
    what = series.name if card.voice.is_owner else f"{card.voice.your} {series.name}"
    return f"Saved {what} for {show.weekday(day)}, {show.lead(lead).lower()}. {record}".strip()
