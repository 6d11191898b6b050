"""What a change of threshold would do."""

import numpy as np

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.results import OPEN, Stated
from forecastdesk.text import show


def effect_of(data: SeriesArrays, threshold: float) -> str:
    after = data.series.with_threshold(threshold).tied
    questions, changed, against, unmeasured = data.questions, 0, 0, 0
    stated, answer = questions.results["outcome"][:, 0], data.series.answer
    for reading, marked, now in zip(
        questions.reading, stated.tolist(), questions.outcome, strict=True
    ):
        result = None if np.isnan(marked) else Stated(int(marked))
        changed += answer.outcome(result, reading, after, 2) != now
        if marked >= 0:
            measured = answer.outcome(None, reading, after, 2)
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
