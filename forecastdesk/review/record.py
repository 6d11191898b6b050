"""A record: one forecaster's scored forecasts. A comparison: two on the same questions."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from forecastdesk.model import choice
from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays
from forecastdesk.model.beliefs import NO_FAVOURITE, favourites
from forecastdesk.model.choice import Scored, in_force
from forecastdesk.model.names import fold
from forecastdesk.model.records import Role
from forecastdesk.model.setup import Which
from forecastdesk.review.memo import per_series
from forecastdesk.scoring import evidence, scores
from forecastdesk.scoring.change import LEAST_QUESTIONS

scored_rows = per_series(choice.scored)


def decided_rows(data: SeriesArrays, name: str, which: Scored | None, questions: Bools) -> Ints:
    """One forecaster's scored forecasts, on those of the questions that have their result."""
    picked = scored_rows(data, which)
    picked = picked[data.forecasts.forecaster[picked] == data.index_of(name)]
    is_decided: Bools = questions & data.questions.has_outcome
    return np.asarray(picked[is_decided[data.forecasts.question[picked]]])


@dataclass(frozen=True)
class Record:
    data: SeriesArrays
    name: str
    rows: Ints  # in the series' questions, ascending
    probabilities: Floats
    forecasts: Ints  # rows in the series' forecasts; a baseline has those of any rival, or none

    @classmethod
    def of(cls, data: SeriesArrays, name: str, which: Scored | None = None) -> "Record":
        """On every question with outcomes, of which one is known to have come."""
        return cls.from_rows(data, name, decided_rows(data, name, which, ~data.questions.is_number))

    @classmethod
    def from_rows(cls, data: SeriesArrays, name: str, picked: Ints) -> "Record":
        rows = data.forecasts.question[picked]
        return cls(data, name, rows, data.forecasts.probabilities[picked], picked)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def favourite(self) -> Ints:
        return favourites(self.probabilities)

    @cached_property
    def leading(self) -> Ints:
        """The outcome that a claim is about: a yes, or else any favourite."""
        return np.where(self.is_two_way, 0, self.favourite)

    @property
    def leading_chance(self) -> Floats:
        return np.asarray(self.probabilities[np.arange(len(self)), self.leading])

    @property
    def commonest_sort(self) -> "Record":
        """Of those with a leading outcome: the yes/no ones or the others, whichever are more."""
        is_yes_no = self.is_two_way
        return self.where(
            (is_yes_no == (2 * is_yes_no.sum() >= len(self))) & (self.leading != NO_FAVOURITE)
        )

    @property
    def is_right(self) -> Bools:
        """Whether the favourite came."""
        return np.asarray(self.favourite == self.outcome)

    def where(self, keep: Bools) -> "Record":
        forecasts = self.forecasts[keep] if len(self.forecasts) else self.forecasts
        return Record(self.data, self.name, self.rows[keep], self.probabilities[keep], forecasts)

    def within(self, questions: Bools) -> "Record":
        return self.where(questions[self.rows])

    @cached_property
    def judged(self) -> "Record":
        """What verdicts and named faults rest on."""
        return self.within(self.data.is_judged)

    def by_commonest_tags(self, most: int) -> dict[str, Bools]:
        """For each of them, which of the record's questions bear it."""
        questions = self.data.questions
        counts = Counter(fold(tag) for tags in questions.tags[self.rows] for tag in tags)
        used = (tag for tag in questions.all_tags() if counts[fold(tag)])
        commonest = sorted(used, key=lambda tag: -counts[fold(tag)])[:most]
        return {tag: questions.tagged(tag)[self.rows] for tag in commonest}

    def as_said_by(self, name: str, every_question: Floats) -> "Record":
        return replace(self, name=name, probabilities=every_question[self.rows])

    @cached_property
    def ids(self) -> Ints:
        return self.data.questions.id[self.rows]

    @cached_property
    def days(self) -> Ints:
        return self.data.questions.day[self.rows]

    @cached_property
    def outcome(self) -> Ints:
        return self.data.questions.outcome[self.rows]

    @cached_property
    def sizes(self) -> Ints:
        return self.data.questions.size[self.rows]

    @cached_property
    def is_two_way(self) -> Bools:
        return self.data.questions.is_two_way[self.rows]

    @cached_property
    def leads(self) -> Floats:
        return self.data.leads[self.forecasts]

    @cached_property
    def is_yes_no(self) -> bool:
        return bool(self.is_two_way.all())

    @cached_property
    def expected(self) -> Floats:
        return scores.expected_determination(self.probabilities)

    @cached_property
    def realised(self) -> Floats:
        return scores.realised_determination(self.probabilities, self.outcome)

    def reach_of_chance(self, lead: int) -> Floats:
        """After each question: how far the sum that is realised may stray from the expected."""
        variance = np.cumsum(scores.determination_variance(self.probabilities))
        return evidence.chance_bound(variance, lead=lead)

    @cached_property
    def brier(self) -> Floats:
        return scores.brier(self.probabilities, self.outcome)

    @cached_property
    def rps(self) -> Floats:
        return scores.rps(self.probabilities, self.outcome, self.sizes)

    @cached_property
    def points(self) -> Floats:
        return scores.points(self.probabilities, self.outcome, self.sizes)


def paired_rows(
    data: SeriesArrays, own: Ints, name: str, which: Scored | None
) -> tuple[Ints, Ints]:
    """Some scored forecasts and another forecaster's, on the questions where both have one.

    Days of weather pair only at equal lead: the shortest that both have or, of opening forecasts,
    the longest. Where either lead is unknown, nothing says that they differ.
    """
    questions, leads = data.forecasts.question, data.leads
    every = np.ones(len(data.questions), bool)

    def by_question(*rows: Ints) -> Ints:
        found = np.full((len(rows), len(every)), -1)
        for each, places in zip(rows, found, strict=True):
            places[questions[each]] = each
        return found

    pairs = by_question(own, decided_rows(data, name, which, every))
    if data.series.schedule.leads_overlap and len(own):
        differ = (pairs >= 0).all(axis=0) & (np.abs(leads[pairs[0]] - leads[pairs[1]]) > 0)
        pairs[:, differ] = -1
        names = data.forecasters[data.forecasts.forecaster[own[0]]].name, name
        held = np.unique(leads[differ[questions] & ~np.isnan(leads)]).astype(int).tolist()
        for lead in held if in_force(data.series, which) is Which.OPENING else held[::-1]:
            at_lead = by_question(*(decided_rows(data, each, lead, differ) for each in names))
            pairs = np.where((at_lead >= 0).all(axis=0), at_lead, pairs)
    ours, theirs = pairs[:, (pairs >= 0).all(axis=0)]
    return ours, theirs


def overlap(data: SeriesArrays, own: Ints, which: Scored | None = None) -> int:
    """How far ahead some forecasts usually were. Only days of weather overlap for that."""
    if not (data.series.schedule.leads_overlap and len(own)):
        return 0
    if isinstance(which, int):
        return which
    return int(np.ceil(np.median(np.nan_to_num(data.leads[own]))))


def rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)


def mean(values: Floats) -> float | None:
    return float(values.mean()) if len(values) else None


@per_series
def members_of(data: SeriesArrays, which: Scored | None, *, of_numbers: bool = False) -> list[str]:
    """People with a tip that counts, since members' journals know of no others."""
    asked = data.questions.is_number == of_numbers
    people = (name for name in data.names if data.role_of(name) is Role.PERSON)
    return [name for name in people if len(decided_rows(data, name, which, asked))]


def threshold_between(
    data: SeriesArrays, names: Collection[str], which: Scored | None, *, of_numbers: bool = False
) -> float:
    """Any two of the series' people might have been compared. A source is like a baseline."""
    if any(data.role_of(name) is not Role.PERSON for name in names):
        return evidence.THRESHOLD
    return evidence.club_threshold(len({*members_of(data, which, of_numbers=of_numbers), *names}))


@dataclass(frozen=True)
class Comparison:
    own: Record
    rival: Record
    lead: int = 0  # how far ahead the forecasts were made, where that makes them overlap
    threshold: float = evidence.THRESHOLD

    @classmethod
    def between(cls, own: Record, opponent: str, which: Scored | None) -> "Comparison":
        """On the questions that both forecast; for weather, only at equal lead."""
        ours, theirs = paired_rows(own.data, own.forecasts, opponent, which)
        own = Record.from_rows(own.data, own.name, ours)
        rival = Record.from_rows(own.data, opponent, theirs)
        threshold = threshold_between(own.data, (own.name, opponent), which)
        return cls(own, rival, overlap(own.data, own.forecasts, which), threshold)

    @cached_property
    def gains(self) -> Floats:
        return self.own.points - self.rival.points

    @cached_property
    def judged(self) -> "Comparison":
        return replace(self, own=self.own.judged, rival=self.rival.judged)

    @property
    def _evidence(self) -> tuple[Floats, Ints]:
        return self.judged.gains, self.judged.own.days

    @cached_property
    def verdict(self) -> evidence.Verdict:
        return evidence.verdict(*self._evidence, self.lead, self.threshold)

    @property
    def total(self) -> float:
        return scores.summed(self.gains)

    @property
    def skill(self) -> float | None:
        return self.skill_on(slice(None))

    def skill_on(self, group: Bools | slice) -> float | None:
        """None for so few questions that it would run wild."""
        own, rival = self.own.brier[group], self.rival.brier[group]
        return scores.skill(own.sum(), rival.sum()) if len(own) >= LEAST_QUESTIONS else None

    @property
    def progress(self) -> float:
        """How far, from 0 to 1, the evidence for whoever leads has come towards a verdict."""
        gains, days = self._evidence
        log_e = evidence.log_e_value(gains * np.sign(self.judged.total), days, self.lead)
        return float(np.clip(log_e / np.log(self.threshold), 0, 1))

    @cached_property
    def interval(self) -> tuple[float, float]:
        return evidence.mean_interval(*self._evidence, self.lead, self.threshold)
