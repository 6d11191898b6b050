"""One forecaster's standing in one series, worked out as far as it is asked for."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays
from forecastdesk.model.names import each_once, fold
from forecastdesk.model.records import Origin
from forecastdesk.review.baselines import (
    BASELINES,
    CLIMATOLOGY,
    UNIFORM,
    history_length,
    uniform_name,
)
from forecastdesk.review.record import Comparison, Record, overlap
from forecastdesk.review.selection import Selection
from forecastdesk.review.subjects import Subject, subject_of
from forecastdesk.review.words import OF_NAMED_PAIRS, Voice, Wording, wording_of
from forecastdesk.scoring import calibration, scores
from forecastdesk.text import show

LEAST_HISTORY = 30


@dataclass(frozen=True)
class Events:
    """Forecasts as chances of single events. A yes/no question is one event; others, one each."""

    chance: Floats
    hit: Floats
    ids: Ints

    @classmethod
    def of(cls, record: Record, outcome: int | None = None) -> "Events":
        column, is_two_way = np.arange(record.probabilities.shape[1]), record.is_two_way[:, None]
        if outcome is None:
            wanted = column < np.where(is_two_way, 1, record.sizes[:, None])
        else:
            wanted = (column == outcome) & ~is_two_way
        hit = scores.happened(record.probabilities, record.outcome)
        return cls(record.probabilities[wanted], hit[wanted], record.ids[np.nonzero(wanted)[0]])

    @cached_property
    def calibration(self) -> calibration.Calibration:
        return calibration.calibrate(self.chance, self.hit)


@dataclass(frozen=True)
class Scorecard:
    data: SeriesArrays
    name: str
    selection: Selection = field(default_factory=Selection)
    extra_baselines: tuple[str, ...] = ()
    opponents: tuple[str, ...] = ()  # other forecasters to be set against

    @cached_property
    def covered(self) -> Bools:
        return self.selection.covers(self.data.questions)

    @cached_property
    def record(self) -> Record:
        return Record.of(self.data, self.name, self.selection.choice).within(self.covered)

    @cached_property
    def events(self) -> Events:
        return Events.of(self.record)

    @property
    def voice(self) -> Voice:
        return Voice(self.name, self.name == self.data.owner)

    @property
    def subject(self) -> Subject:
        return subject_of(self.data.series)

    @cached_property
    def wording(self) -> Wording:
        series, questions = self.data.series, self.data.questions
        pairs = set(questions.outcomes[self.record.rows[self.record.is_two_way]])
        has_named_pairs = not series.schedule.has_sides and pairs - {series.answer.outcomes}
        return OF_NAMED_PAIRS if has_named_pairs else wording_of(series)

    @property
    def noun(self) -> str:
        return self.data.series.noun

    def counted(self, how_many: float) -> str:
        return show.count(how_many, self.noun)

    @cached_property
    def lead(self) -> int:
        return overlap(self.data, self.record.forecasts, self.selection.choice)

    def against(self, key: str) -> Comparison | None:
        """None where that baseline does not apply."""
        baseline = BASELINES[key]
        chances = baseline.chances(self.data, self.name, self.selection.choice)
        if chances is None:
            return None
        names = {CLIMATOLOGY: self.subject.usual_name, UNIFORM: uniform_name(self.record.sizes)}
        name = names.get(key, baseline.name)
        return Comparison(self.record, self.record.as_said_by(name, chances), self.lead)

    def _required(self, key: str) -> Comparison:
        comparison = self.against(key)
        assert comparison is not None
        return comparison

    @cached_property
    def uniform(self) -> Comparison:
        return self._required(UNIFORM)

    @cached_property
    def climatology(self) -> Comparison:
        return self._required(CLIMATOLOGY)

    @property
    def others(self) -> list[str]:
        return [name for name in self.opponents if name != self.name]

    def beside(self, name: str) -> Comparison | None:
        """On shared questions; for weather, only at equal lead."""
        shared = Comparison.between(self.record, name, self.selection.choice)
        return shared if len(shared.own) else None

    @cached_property
    def head_to_heads(self) -> list[Comparison]:
        return [found for found in map(self.beside, self.others) if found]

    @property
    def extra_keys(self) -> list[str]:
        """Those of the chosen baselines that this series offers."""
        return [key for key in self.extra_baselines if key in self.subject.rivals]

    @cached_property
    def extras(self) -> list[Comparison]:
        """The further rivals that the user has switched on."""
        return [*self.head_to_heads, *filter(None, map(self.against, self.extra_keys))]

    @cached_property
    def has_a_month(self) -> bool:
        """Of history. With less, what is usual is so little known that skill over it runs wild."""
        known = history_length(self.data, self.record.rows)
        return known >= LEAST_HISTORY or self.data.series.typed_climatology is not None


def usual_opponents(data: SeriesArrays) -> tuple[str, ...]:
    """The rivals that a station's user logs, and the models."""
    fetched = data.forecasts.forecaster[data.forecasts.origin == Origin.MODEL.value]
    models = (data.forecasters[at].name for at in np.unique(fetched))
    spelt = {fold(name): name for name in data.names}
    return each_once((*(spelt.get(fold(name), name) for name in data.series.rivals), *models))
