"""A plan: all that a batch would change in a series, and what it leaves alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from forecastdesk.model.bets import Bet
from forecastdesk.model.records import Entry, Forecast, Question, Reading, Resolution, Role
from forecastdesk.model.series import Series


@dataclass(frozen=True)
class Holdings:
    """What a series holds."""

    entries: Sequence[Entry] = ()
    readings: Sequence[Reading] = ()
    # The other series that its readings decide, with their stored days.
    beside: Sequence[tuple[Series, Mapping[date, Entry]]] = ()


@dataclass(frozen=True)
class Decisions:
    """The user's answers to what a plan offers."""

    overwrite: bool = False
    postponed: frozenset[int] = frozenset()  # ids of held matches to move to their new date
    same_teams: Mapping[str, str] = field(default_factory=dict)  # file's name -> journal's


@dataclass(frozen=True)
class Clash:
    question: Question
    held: Forecast | Entry  # an entry stands for its result
    offered: Forecast | Entry
    series: Series | None = None  # where it is not the plan's


@dataclass
class Plan:
    series: Series
    roles: dict[str, Role] = field(default_factory=dict)

    # What is written
    questions: dict[int, Question] = field(default_factory=dict)
    withdrawn_questions: list[int] = field(default_factory=list)
    forecasts: list[tuple[int, Forecast]] = field(default_factory=list)
    timed_forecasts: list[tuple[int, Forecast]] = field(default_factory=list)  # held ones
    replaced_forecasts: list[int] = field(default_factory=list)
    resolutions: list[tuple[int, Resolution]] = field(default_factory=list)
    reopened: list[int] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    withdrawn_readings: list[Reading] = field(default_factory=list)

    bets: list[Bet] = field(default_factory=list)
    # What the user is told. The counters' keys are "question", "forecast", "result" and "bet".
    new: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    known: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)  # by reason
    late_tips: int = 0
    bets_left_to_scores: int = 0
    is_own_export: bool = False
    overturned: list[Clash] = field(default_factory=list)  # replaced by another outcome
    clashes: list[Clash] = field(default_factory=list)
    corrected_bets: list[Bet] = field(default_factory=list)  # held, and perhaps changed in the file
    clashes_in_words: list[str] = field(default_factory=list)
    postponed: list[tuple[Question, Question]] = field(default_factory=list)  # held, in the batch
    # Those of them with a result, on which the journal has forecasts.
    played_elsewhen: list[tuple[Question, Question]] = field(default_factory=list)
    look_alikes: dict[str, str] = field(default_factory=dict)

    beside: list["Plan"] = field(default_factory=list)  # for the station's other elements

    @property
    def parts(self) -> list["Plan"]:
        return [self, *self.beside]

    @property
    def not_moved(self) -> list[tuple[Question, Question]]:
        """Matches that may have been postponed, and are added beside the journal's."""
        return [(ours, theirs) for ours, theirs in self.postponed if theirs.id in self.questions]

    @property
    def size(self) -> int:
        return sum(part.new.total() + part.updated.total() for part in self.parts)

    @property
    def clash_count(self) -> int:
        return sum(len(part.clashes) for part in self.parts) + len(self.clashes_in_words)

    def add_forecast(self, question: Question, forecast: Forecast) -> None:
        self.questions.setdefault(question.id, question)  # a day may not be stored yet
        self.forecasts.append((question.id, forecast))
        self.new["forecast"] += 1

    def add_resolution(self, question: Question, resolution: Resolution) -> None:
        self.questions.setdefault(question.id, question)
        self.resolutions.append((question.id, resolution))
