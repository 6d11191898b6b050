"""What a change of threshold would do."""

import math

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.records import Entry, Resolution
from forecastdesk.model.results import OPEN, Stated, is_decided
from forecastdesk.text import show


def effect_of(data: SeriesArrays, threshold: float) -> str:
    after, questions = data.series.with_threshold(threshold), data.questions
    any_day, stated = after.question_on(FIRST_DAY), questions.results["outcome"][:, 0].tolist()
    changed = against = unmeasured = 0
    for reading, marked, now in zip(questions.reading, stated, questions.outcome, strict=True):
        mark = None if math.isnan(marked) else Resolution(Stated(int(marked)))
        entry = Entry(any_day, (), mark, reading)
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
