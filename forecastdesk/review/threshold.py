"""What a change of threshold would do."""

import math
from collections.abc import Iterable

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.elements import Measure
from forecastdesk.model.kinds import in_units
from forecastdesk.model.moments import FIRST_DAY, from_day_number
from forecastdesk.model.records import Entry, Reading, Resolution
from forecastdesk.model.results import OPEN, Stated, is_decided
from forecastdesk.model.series import Series
from forecastdesk.model.stations import best_by_day
from forecastdesk.text import show, typed


def threshold_in(
    series: Series, measure: Measure, text: str | None, *, is_new: bool
) -> float | None:
    """Typed `text` is meant in that unit. Without any, a new series takes the unit's usual one."""
    if text is not None:
        return typed.threshold(text, measure)
    if is_new:
        series = in_units(series, series.station.units.with_measure(measure))
    return series.tied.threshold


def effect_of(data: SeriesArrays, readings: Iterable[Reading], threshold: float) -> str:
    after, questions = data.series.with_threshold(threshold), data.questions
    any_day, stated = after.question_on(FIRST_DAY), questions.results["outcome"][:, 0].tolist()
    changed = against = unmeasured = 0
    best = best_by_day(readings, after.tie)
    for day, marked, now in zip(questions.day, stated, questions.outcome, strict=True):
        mark = None if math.isnan(marked) else Resolution(Stated(int(marked)))
        entry = Entry(any_day, (), mark, best.get(from_day_number(day)))
        changed += after.outcome_of(entry) != now
        if is_decided(marked):
            unmeasured += after.measured_outcome(entry) == OPEN
            against += after.is_contradicted(entry)

    sentences = [
        f"This threshold changes the outcome of {show.count(changed, 'day')}, history included. "
        "Earlier forecasts are scored against it too."
    ]
    if against:
        sentences.append(
            f"On {show.count(against, 'day')} the reading will contradict what you marked. "
            "Your mark counts, and the Journal page shows both."
        )
    if unmeasured:
        sentences.append(
            f"With no amount to go by, {show.count(unmeasured, 'day')} will stay as marked."
        )
    return " ".join(sentences)
