"""The habit: days logged, days missed, and a look back at last month."""

from datetime import date

import numpy as np

from forecastdesk.model.arrays import Ints, SeriesArrays
from forecastdesk.model.moments import DAY, day_number, from_day_number
from forecastdesk.review import sentences
from forecastdesk.review.figure import Cells, Figure, Ink, Spots
from forecastdesk.review.figures.seasons import calendar_grid
from forecastdesk.review.record import mean
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.review.subjects import subject_of
from forecastdesk.text import show

_SHOWN_DAYS = 26 * 7
_LOOK_BACK_DAYS = 5  # at the start of a month


def forecast_days(data: SeriesArrays) -> Ints:
    return subject_of(data.series).forecast_days(data)


def is_time_to_look_back(today: date) -> bool:
    return today.day <= _LOOK_BACK_DAYS


def look_back(data: SeriesArrays, today: date) -> str:
    last = today.replace(day=1) - DAY
    card = Scorecard(data, data.owner, Selection(last.replace(day=1), last))
    if not len(card.record):
        return ""
    usual = card.climatology
    return (
        f"{data.series.name}: in {show.month(last.month - 1)} you were scored on "
        f"{card.counted(len(card.record))}, "
        f"with a Brier score of {show.score(mean(card.record.brier))} against {usual.rival.name}'s "
        f"{show.score(mean(usual.rival.brier))}: {sentences.evidence_so_far(usual)}."
    )


def logged_calendar(data: SeriesArrays, today: date) -> Figure:
    logged, end = forecast_days(data), day_number(today)
    days, week, weekday, x, y = calendar_grid(end - _SHOWN_DAYS - today.weekday(), end)
    done = np.isin(days, logged)
    sentence = (
        f"You forecast in time on {show.count(int(done.sum()), 'day')} of the last half year."
    )

    def text(at: int) -> str:
        return (
            f"{show.day(from_day_number(days[at]))}: {'forecast' if done[at] else 'not forecast'}"
        )

    return Figure(
        "Your habit",
        f"{sentence} {look_back(data, today)}".strip(),
        x,
        y,
        [
            Cells(week[where], weekday[where], np.full(where.sum(), strength), ink, label)
            for where, strength, ink, label in (
                (done, 0.85, Ink.OWN, "forecast"),
                (~done, 0.15, Ink.NEUTRAL, "not forecast"),
            )
        ],
        Spots(week, weekday, text),
    )
