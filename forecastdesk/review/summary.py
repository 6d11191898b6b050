"""A series' report, as data for JSON and as text."""

from collections import Counter
from typing import Any

import numpy as np

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.kinds import kind_of
from forecastdesk.review.answers import review_of
from forecastdesk.review.baselines import climatology_basis
from forecastdesk.review.record import mean, rounded
from forecastdesk.review.scorecard import Scorecard, usual_opponents
from forecastdesk.review.selection import Selection
from forecastdesk.text import show


def _cards(data: SeriesArrays, selection: Selection) -> list[Scorecard]:
    return [Scorecard(data, name, selection, (), usual_opponents(data)) for name in data.names]


def happened(data: SeriesArrays, selection: Selection) -> dict[str, int]:
    if data.series.asks_for_numbers:
        return {}
    questions = data.questions
    known = questions.take(
        selection.covers(questions) & questions.has_outcome & ~questions.is_number
    )
    counts = Counter(names[at] for names, at in zip(known.outcomes, known.outcome, strict=True))
    return dict.fromkeys(data.series.answer.outcomes, 0) | counts


def _readings(data: SeriesArrays, selection: Selection) -> dict[str, Any]:
    values = data.questions.results["value"][selection.covers(data.questions), 0]
    known, tie = values[~np.isnan(values)], data.series.tie
    if tie:
        known = tie.measure.unit.convert(known, tie.reported_in)
    return {"n": len(known), "mean": rounded(mean(known))}


def as_data(data: SeriesArrays, selection: Selection) -> dict[str, Any]:
    return {
        "series": data.series.name,
        "kind": kind_of(data.series).value,
        "happened": happened(data, selection),
        **({"readings": _readings(data, selection)} if data.series.asks_for_numbers else {}),
        "forecasters": {
            card.name: review_of(data.series).report_data(card) for card in _cards(data, selection)
        },
    }


def as_text(data: SeriesArrays, selection: Selection) -> str:
    counts = ", ".join(f"{name} {show.number(n)}" for name, n in happened(data, selection).items())
    lines = [f"{data.series.name}. Outcomes: {counts}.", climatology_basis(data)]
    if data.series.asks_for_numbers:
        lines = [f"{data.series.name}. Values: {show.number(_readings(data, selection)['n'])}."]
    for card in _cards(data, selection):
        lines += [
            "",
            card.name,
            *(f"  {line}" for line in review_of(data.series).report_lines(card)),
        ]
    return "\n".join(lines)
