"""What the record has to teach: the worst misses, and what came of such a chance before."""

from dataclasses import dataclass

import numpy as np

from forecastdesk.journal.reader import Reader
from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.review import number_sentences, numbers, usual
from forecastdesk.review.record import Record
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.scoring.scores import direction
from forecastdesk.text import describe, show

_MOST_MISSES = 5
_NEAR = 0.05
_LEAST_CASES = 3


@dataclass(frozen=True)
class Miss:
    question_id: int
    title: str
    story: str  # what was said and came, the reasoning given then, and the note


def worst_misses(journal: Reader, card: Scorecard) -> list[Miss]:
    """Those that did worse than equal chances, the worst first."""
    record, series = card.record, card.data.series
    has_lost = direction(record.points) < 0
    worst = [at for at in np.argsort(record.points)[:_MOST_MISSES] if has_lost[at]]
    entries = journal.entries_with_ids(series, record.ids[worst].tolist())
    by_id = {forecast.id: (entry, forecast) for entry in entries for forecast in entry.forecasts}
    misses = []
    for forecast_id in card.data.forecasts.id[record.forecasts[worst]].tolist():
        if forecast_id in by_id:  # unless it was deleted just now
            entry, said = by_id[forecast_id]
            belief = describe.labelled(said.belief, entry.question)
            facts = f"Said {belief}. {describe.result(series, entry)}."
            story = (facts, describe.reasoning(said), entry.question.note)
            title = describe.dated_title(entry.question)
            misses.append(Miss(entry.question.id, title, " ".join(filter(None, story))))
    return misses


def track_record(card: Scorecard, belief: Belief, tags: tuple[str, ...] = ()) -> str:
    """For after a forecast has been saved, since before it would anchor."""
    if not isinstance(belief, Chances):
        own = numbers.estimates_of(card)
        return number_sentences.ranges(card, own) if own.has_range.sum() >= _LEAST_CASES else ""
    record, chance = card.record.judged, belief.probabilities[0]
    near = np.abs(record.probabilities[:, 0] - chance) <= _NEAR + 1e-9
    # Of Ann and Bob, neither is what "happened".
    kinds = [
        rows
        for names, rows in usual.alike(card.data).items()
        if len(names) == len(belief.probabilities)
    ]
    is_alike = np.isin(record.rows, np.concatenate([np.zeros(0, np.int64), *kinds]))
    alike = record.where(near & is_alike & record.is_two_way)
    if len(alike) < _LEAST_CASES:
        return ""

    def came(cases: Record) -> str:
        return f"{show.number((cases.outcome == 0).sum())} of {card.counted(len(cases))}"

    low, high = show.chance_digits(max(chance - _NEAR, 0)), show.chance(min(chance + _NEAR, 1))
    text = f"When you have said {low} to {high}, {card.wording.happened.lower()} on {came(alike)}."
    for tag in tags[:1]:
        if len(tagged := alike.within(card.data.questions.tagged(tag))):
            text += f" Under #{tag}: {came(tagged)}."
    return text
