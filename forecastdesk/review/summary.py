"""A series' report, as data for JSON and as text."""

from collections import Counter
from typing import Any

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.review import sentences
from forecastdesk.review.baselines import BASELINES, climatology_basis
from forecastdesk.review.record import Comparison, mean
from forecastdesk.review.scorecard import Scorecard, usual_opponent
from forecastdesk.review.selection import Selection
from forecastdesk.text import show


def _cards(data: SeriesArrays, selection: Selection) -> list[Scorecard]:
    return [Scorecard(data, name, selection, (), usual_opponent(data, name)) for name in data.names]


def happened(data: SeriesArrays, selection: Selection) -> dict[str, int]:
    known = data.questions.take(selection.covers(data.questions) & (data.questions.outcome >= 0))
    counts = Counter(names[at] for names, at in zip(known.outcomes, known.outcome, strict=True))
    return dict.fromkeys(data.series.rules.outcomes, 0) | counts


def as_data(data: SeriesArrays, selection: Selection) -> dict[str, Any]:
    return {
        "series": data.series.name,
        "kind": data.series.kind.value,
        "happened": happened(data, selection),
        "forecasters": {card.name: _figures(card) for card in _cards(data, selection)},
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)


def _figures(card: Scorecard) -> dict[str, Any]:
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


def as_text(data: SeriesArrays, selection: Selection) -> str:
    counts = ", ".join(f"{name} {show.number(n)}" for name, n in happened(data, selection).items())
    lines = [f"{data.series.name}. Outcomes: {counts}.", climatology_basis(data)]
    for card in _cards(data, selection):
        lines += ["", card.name, f"  {sentences.verdict(card)}"]
        if len(card.record):
            lines += [f"  {h.title}: {h.value} ({h.detail})" for h in sentences.headlines(card)]
            lines += [f"  {say(card)}" for say in (sentences.calibration, sentences.determination)]
    return "\n".join(lines)
