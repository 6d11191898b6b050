"""Sets a batch against what a series holds: what is new, known, clashing or left out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest

from msgspec.structs import replace

from forecastdesk.model import timing
from forecastdesk.model.batch import Batch
from forecastdesk.model.kinds import MatchRules
from forecastdesk.model.moments import DAY
from forecastdesk.model.progress import Progress, silent, tracked
from forecastdesk.model.records import (
    OPEN,
    Entry,
    Forecast,
    Origin,
    Question,
    Resolution,
    Role,
    fold,
)
from forecastdesk.model.series import Series
from forecastdesk.reconcile import pairing, rounds

_SAME_CHANCE = 1e-6


@dataclass(frozen=True)
class Decisions:
    """The user's answers to what a plan offers."""

    overwrite: bool = False
    postponed: frozenset[int] = frozenset()  # ids of held matches to move to their new date
    same_teams: Mapping[str, str] = field(default_factory=dict)  # file's name -> journal's


@dataclass(frozen=True)
class Clash:
    question: Question
    held: Forecast | Resolution
    offered: Forecast | Resolution


@dataclass
class Plan:
    series: Series
    roles: dict[str, Role] = field(default_factory=dict)
    new_questions: list[Question] = field(default_factory=list)
    changed_questions: list[Question] = field(default_factory=list)
    forecasts: list[tuple[int, Forecast]] = field(default_factory=list)
    replaced_forecasts: list[int] = field(default_factory=list)
    resolutions: list[tuple[int, Resolution]] = field(default_factory=list)
    replaced_results: int = 0
    overturned: list[Clash] = field(default_factory=list)  # replaced by another outcome
    late_tips: int = 0
    reopened: list[int] = field(default_factory=list)
    known: Counter[str] = field(default_factory=Counter)  # "question", "forecast" or "result"
    clashes: list[Clash] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    postponed: list[tuple[Question, Question]] = field(default_factory=list)  # held, in the batch
    look_alikes: dict[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        questions = len(self.new_questions) + len(self.changed_questions)
        return questions + len(self.forecasts) + len(self.resolutions)


def make_plan(
    series: Series,
    batch: Batch,
    held: Sequence[Entry],
    now: datetime,
    decisions: Decisions | None = None,
    progress: Progress = silent,
    owner: str = "",
) -> Plan:
    decisions = decisions or Decisions()
    plan = Plan(series, batch.roles, left_out=batch.left_out.copy())
    incoming = batch.entries
    if isinstance(series.rules, MatchRules):
        known_names = _renamed(incoming, series.rules.aliases)
        plan.look_alikes = pairing.look_alikes(known_names, held)
        confirmed = {fold(theirs): ours for theirs, ours in decisions.same_teams.items()}
        plan.series = series.with_rules(aliases=series.rules.aliases | confirmed)
        incoming = _renamed(known_names, confirmed)

    pairs = pairing.pair_up(series, incoming, held)
    moved = set()
    for at, entry in pairing.maybe_postponed(series, incoming, held, pairs).items():
        ours, theirs = entry.question, incoming[at].question
        if theirs.day < ours.day and theirs.cutoff < now:
            # No postponement: the date that the match had before, or else an earlier meeting.
            pairs |= {} if incoming[at].resolution else {at: entry}
            continue
        plan.postponed.append((ours, theirs))
        if ours.id in decisions.postponed:
            pairs[at] = entry
            moved.add(at)

    merger = _Merger(plan, now, decisions.overwrite, owner)
    for at, entry in enumerate(tracked(incoming, "Comparing with the journal", progress)):
        merger.take(entry, pairs.get(at), at in moved)
    if series.rules.has_sides and batch.infer_rounds:
        plan.new_questions = rounds.inferred(plan.new_questions, [e.question for e in held])
    return plan


def _renamed(entries: list[Entry], aliases: Mapping[str, str]) -> list[Entry]:
    if not aliases:
        return entries

    def renamed(question: Question) -> Question:
        home, away = (aliases.get(fold(side), side) for side in (question.home, question.away))
        return replace(question, home=home, away=away)

    return [replace(entry, question=renamed(entry.question)) for entry in entries]


def same_forecast(one: Forecast, other: Forecast) -> bool:
    gaps = (
        abs(p - q) for p, q in zip_longest(one.probabilities, other.probabilities, fillvalue=-1.0)
    )
    return max(gaps) < _SAME_CHANCE and one.exact_score == other.exact_score


class _Merger:
    def __init__(self, plan: Plan, now: datetime, overwrite: bool, owner: str) -> None:
        self.plan, self.series, self.now, self.overwrite = plan, plan.series, now, overwrite
        self.owner = owner
        self.today = self.series.day_of(now)

    def take(self, entry: Entry, held: Entry | None, moved: bool) -> None:
        if entry.resolution and self._lies_ahead(entry):
            self.plan.left_out["results for days that are not over yet"] += 1
            entry = replace(entry, resolution=None)
            if self.series.rules.is_daily and not entry.forecasts:
                return
        if self._would_show_open_tips(entry, held):
            self.plan.left_out["results for questions that the club can still tip on"] += 1
            entry = replace(entry, resolution=None)
        if self.series.club and self.series.club.is_bound((held or entry).question):
            entry = self._as_received_now(entry, held)
        if held is None:
            self.plan.new_questions.append(entry.question)
            self.plan.forecasts += [(entry.question.id, f) for f in entry.forecasts]
            if entry.resolution:
                self._resolve(Entry(entry.question), entry.resolution)
            return
        self.plan.known["question"] += 1
        entry = self._in_outcomes_of(held.question, entry)
        self._take_details(entry.question, held, moved)
        for forecast in entry.forecasts:
            self._take_forecast(forecast, held)
        if entry.resolution:
            self._take_resolution(entry, entry.resolution, held)

    def _as_received_now(self, entry: Entry, held: Entry | None) -> Entry:
        """In a club, a member's tip counts from when it arrives, whatever their file says."""
        forecasts = []
        for tip in entry.forecasts:
            earlier = held.by(tip.forecaster) if held else []
            if tip.forecaster == self.owner or tip.forecaster in self.plan.roles:
                forecasts.append(tip)
            elif any(same_forecast(tip, other) for other in earlier):
                self.plan.known["forecast"] += 1
            else:
                forecasts.append(replace(tip, made_at=self.now, lead=None, vouched=False))
                self.plan.late_tips += (held or entry).question.cutoff < self.now
        return replace(entry, forecasts=tuple(forecasts))

    def _would_show_open_tips(self, entry: Entry, held: Entry | None) -> bool:
        if held is None or self.series.outcome_of(entry) < 0:
            return False
        has_started = entry.question.timed and entry.question.cutoff < self.now
        closes = has_started and self._reschedules(entry.question, held.question)
        return self.series.is_open_to_tips(held.question, self.now) and not closes

    def _lies_ahead(self, entry: Entry) -> bool:
        if entry.question.day < self.today - DAY:
            return False
        outcome, series = self.series.outcome_of(entry), self.series
        return outcome >= 0 and self.now < series.rules.knowable_from(
            entry.question, outcome, series.zone
        )

    def _in_outcomes_of(self, question: Question, entry: Entry) -> Entry:
        """The entry with its outcomes in the order in which the journal holds them."""
        if question.outcomes == entry.question.outcomes:
            return entry
        ours, theirs = (list(map(fold, q.outcomes)) for q in (question, entry.question))
        forecasts: tuple[Forecast, ...] = ()
        if set(ours) == set(theirs):
            order = [theirs.index(name) for name in ours]
            forecasts = tuple(
                replace(f, probabilities=tuple(f.probabilities[i] for i in order))
                for f in entry.forecasts
            )
        elif entry.forecasts:
            reason = "forecasts over other outcomes than the journal's question has"
            self.plan.left_out[reason] += len(entry.forecasts)
        result = entry.resolution
        if result and result.outcome is not None and result.outcome >= 0:
            name = theirs[result.outcome]
            result = replace(result, outcome=ours.index(name)) if name in ours else None
        return Entry(replace(entry.question, outcomes=question.outcomes), forecasts, result)

    def _take_details(self, offered: Question, held: Entry, moved: bool) -> None:
        ours = held.question
        gaps = ("competition", "season", "round", "note", "link", "neutral")
        filled = {name: getattr(ours, name) or getattr(offered, name) for name in gaps}
        if offered.link in pairing.links_to(ours):
            filled["link"] = ours.link
        merged = replace(ours, tags=tuple(dict.fromkeys(ours.tags + offered.tags)), **filled)
        if offered.note and fold(offered.note) not in fold(merged.note):
            self.plan.left_out["notes on questions that have another note already"] += 1
        if moved or (self.series.outcome_of(held) == OPEN and self._reschedules(offered, ours)):
            merged = replace(merged, day=offered.day, cutoff=offered.cutoff, timed=offered.timed)
            merged = self.series.rescheduled(held, merged, self.now)
        if merged != ours:
            self.plan.changed_questions.append(merged)

    def _reschedules(self, offered: Question, ours: Question) -> bool:
        """A file may give a kick-off. It never reopens a closed match, or undoes a postponement."""
        if offered.link and offered.link == ours.link and self.series.club is None:
            return True
        days_apart = abs((offered.day - ours.day).days)
        stays_closed = ours.cutoff > self.now or offered.cutoff < ours.cutoff
        return offered.timed and stays_closed and days_apart <= (not ours.timed)

    def _take_forecast(self, offered: Forecast, held: Entry) -> None:
        rivals = [f for f in held.forecasts if self._same_occasion(f, offered, held.question)]
        if any(same_forecast(f, offered) and f.vouched >= offered.vouched for f in rivals):
            self.plan.known["forecast"] += 1
            return
        is_revision = (
            offered.made_at is None
            and self.series.outcome_of(held) == OPEN
            and all(f.origin is not Origin.TYPED for f in rivals)
        )
        if rivals and not (is_revision or offered.vouched):
            self.plan.clashes.append(Clash(held.question, rivals[-1], offered))
            if not self.overwrite:
                return
            self.plan.replaced_forecasts += [f.id for f in rivals]
        if offered.entered_at == self.now:
            offered = timing.after_all_in(held, offered)
        self.plan.forecasts.append((held.question.id, offered))

    def _same_occasion(self, held: Forecast, offered: Forecast, question: Question) -> bool:
        if fold(held.forecaster) != fold(offered.forecaster):
            return False
        if offered.made_at is not None:
            return held.made_at == offered.made_at
        if offered.lead is None:
            return True
        if held.made_at is None:
            return held.lead == offered.lead
        return (question.day - self.series.day_of(held.made_at)).days == offered.lead

    def _take_resolution(self, entry: Entry, offered: Resolution, held: Entry) -> None:
        ours = held.resolution
        if ours is None:
            self._resolve(held, offered)
            return
        our_outcome = self.series.outcome_of(held)
        outranks = offered.origin.rank >= ours.origin.rank
        differs = any(
            theirs is not None and theirs != mine and (outranks or mine is not None)
            for mine, theirs in (
                (ours.amount_mm and round(ours.amount_mm, 6), offered.amount_mm),
                (ours.goals, offered.goals),
            )
        )
        if not differs and self.series.outcome_of(entry) in (our_outcome, OPEN):
            self.plan.known["result"] += 1
            return
        if not outranks and (our_outcome != OPEN or offered.origin is Origin.MODEL):
            if offered.origin is Origin.MODEL:
                self.plan.left_out["results that the journal has from a better source"] += 1
                return
            self.plan.clashes.append(Clash(held.question, ours, offered))
            if not self.overwrite:
                return
        self.plan.replaced_results += 1
        if outranks and our_outcome not in (OPEN, self.series.outcome_of(entry)):
            self.plan.overturned.append(Clash(held.question, ours, offered))
        self._resolve(held, replace(offered, known_at=offered.known_at or ours.known_at))

    def _resolve(self, held: Entry, resolution: Resolution) -> None:
        known = resolution.known_at or timing.known_from(held, self.now)
        self.plan.resolutions.append((held.question.id, replace(resolution, known_at=known)))
