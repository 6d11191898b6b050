"""All that differs between answers when a series is reviewed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from forecastdesk.model.answers import ByChances
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.review import sentences
from forecastdesk.review.baselines import BASELINES
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import live
from forecastdesk.review.record import Comparison, mean
from forecastdesk.review.scorecard import Scorecard


@dataclass(frozen=True)
class AnswerReview:
    live_panels: Callable[[Scorecard], tuple[Figure, Figure]]
    earned: Callable[[Scorecard, int], str]  # by one question; empty if it is not scored
    report_data: Callable[[Scorecard], dict[str, Any]]
    report_lines: Callable[[Scorecard], list[str]]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)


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
        **{name: _rounded(value) for name, value in figures.items()},
        "baselines": {key: _baseline(card.against(key)) for key in BASELINES},
    }


def _baseline(comparison: Comparison | None) -> dict[str, Any] | None:
    if comparison is None:
        return None
    return {
        "brier": _rounded(mean(comparison.rival.brier)),
        "rps": _rounded(mean(comparison.rival.rps)),
        "verdict": comparison.verdict.value,
    }


def _report_lines(card: Scorecard) -> list[str]:
    lines = [sentences.verdict(card)]
    if len(card.record):
        lines += [f"{h.title}: {h.value} ({h.detail})" for h in sentences.headlines(card)]
        lines += [sentences.calibration(card), sentences.determination(card)]
    return lines


_REVIEWS = {
    ByChances: AnswerReview(
        live_panels=lambda card: (live.calibration(card), live.determination(card)),
        earned=sentences.earned,
        report_data=_report_data,
        report_lines=_report_lines,
    )
}


def review_of(series: Series) -> AnswerReview:
    return _REVIEWS[type(series.answer)]


def earned(data: SeriesArrays, question: Question) -> str:
    """What a result brought the owner, as a sentence; empty if it is not scored."""
    points = review_of(data.series).earned(Scorecard(data, data.owner), question.id)
    return f"You earned {points}." if points else ""
