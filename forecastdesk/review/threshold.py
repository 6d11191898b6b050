"""What a change of threshold would do."""

import numpy as np

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.results import OPEN
from forecastdesk.text import show


def effect_of(data: SeriesArrays, threshold: float) -> str:
    before, after = data.series.tied, data.series.with_threshold(threshold).tied
    questions, changed, against, unmeasured = data.questions, 0, 0, 0
    stated = questions.results["outcome"][:, 0]
    for reading, marked in zip(questions.reading, stated.tolist(), strict=True):
        measured = after.outcome(reading) if reading else OPEN
        if np.isnan(marked):
            changed += reading is not None and measured != before.outcome(reading)
        elif marked >= 0:
            unmeasured += measured == OPEN
            against += measured not in (OPEN, marked)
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
