"""Sets a batch against what a series holds: what is new, known, clashing or left out."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from forecastdesk.model import choice, timing
from forecastdesk.model.batch import Batch
from forecastdesk.model.deadlines import deadline_of, has_closed, would_be_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import OPEN_AFTERWARDS
from forecastdesk.model.moments import (
    NO_DATE,
)
from forecastdesk.model.progress import Progress, silent, tracked
from forecastdesk.model.records import Entry, Forecast, Origin, Question, Resolution
from forecastdesk.model.results import Stated, is_decided
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Window, check_reading
from forecastdesk.reconcile import pairing, rounds
from forecastdesk.reconcile.plan import Clash, Decisions, Holdings, Plan
from forecastdesk.reconcile.results import ResultMerger
from forecastdesk.reconcile.tips import Arrival, receive
from forecastdesk.text import describe, show

_STILL_TIPPED_ON = "results for questions that the club can still tip on"


def make_plan(
    series: Series,
    batch: Batch,
    held: Holdings,
    now: datetime,
    decisions: Decisions | None = None,
    progress: Progress = silent,
    owner: str = "",
) -> Plan:
    decisions = decisions or Decisions()
    taught = series
    for theirs_name, our_name in decisions.same_teams.items():
        taught = taught.with_nickname(theirs_name, our_name, pairing.teams_in(held.entries))
    plan = Plan(taught, batch.roles)
    plan.left_out, plan.is_own_export = batch.left_out.copy(), batch.is_own_export
    plan.look_alikes = pairing.look_alikes(renamed(batch.entries, series), held.entries)
    incoming = renamed(batch.entries, taught)
    if series.schedule.has_sides:
        matches = (entry.question for entry in held.entries)
        known = rounds.Spellings((each.competition, each.season, each.round) for each in matches)
        incoming = [replace(e, question=known.applied_to(e.question)) for e in incoming]

    pairs = pairing.pair_up(series, incoming, held.entries)
    moved = set()
    for at, entry in pairing.maybe_postponed(series, incoming, held.entries, pairs).items():
        ours, theirs = entry.question, incoming[at].question
        has_result = incoming[at].resolution is not None
        if theirs.day < ours.day and has_closed(theirs, now) and not has_result:
            pairs[at] = entry  # no postponement, but the date that the match had before
            continue
        if has_result and entry.forecasts:
            plan.played_elsewhen.append((ours, theirs))
        elif has_result and theirs.day < ours.day != NO_DATE:
            continue  # an earlier meeting, as far as anyone's score is concerned

        only_gains_its_date = ours.day == NO_DATE and not entry.forecasts
        if not only_gains_its_date:
            plan.postponed.append((ours, theirs))
        if only_gains_its_date or ours.id in decisions.postponed:
            pairs[at] = entry
            moved.add(at)

    merger = _Merger(plan, held, now, decisions.overwrite, owner)
    outdated = pairing.at_former_dates(series, incoming, pairs)
    unclear = pairing.for_either_meeting(series, incoming, held.entries)
    for at, entry in enumerate(tracked(incoming, "Comparing with the journal", progress)):
        if at in outdated:
            plan.left_out["matches at the date from which they were moved"] += 1
        elif at in unclear:
            plan.left_out["matches without a kick-off whose sides meet twice that day"] += 1
        else:
            merger.take(entry, pairs.get(at), at in moved)
    if batch.infer_rounds:
        plan.questions |= {each.id: rounds.with_season(each) for each in merger.added}
    return plan


def plan_with_other_elements(
    series: Series,
    batch: Batch,
    holdings: Callable[[Series], Holdings],
    now: datetime,
    decisions: Decisions | None = None,
    progress: Progress = silent,
    owner: str = "",
) -> Plan:
    own, *others = (
        make_plan(each, part, holdings(each), now, decisions, progress, owner)
        for each, part in [(series, batch), *batch.beside]
    )
    own.beside = others
    return own


def renamed(entries: list[Entry], series: Series) -> list[Entry]:
    if not series.aids.aliases:
        return entries
    return [replace(each, question=series.with_known_sides(each.question)) for each in entries]


class _Merger:
    def __init__(
        self, plan: Plan, held: Holdings, now: datetime, overwrite: bool, owner: str
    ) -> None:
        self.plan, self.series, self.now, self.overwrite = plan, plan.series, now, overwrite
        self.owner, self.today = owner, plan.series.day_of(now)
        self.results = ResultMerger(plan, held, now, overwrite)
        self.added: list[Question] = []
        self._beside = held.beside

    def take(self, entry: Entry, held: Entry | None, moved: bool) -> None:
        entry = self._as_far_as_measured(self._without_the_impossible(entry))
        if reason := self._against_the_result(entry, None if moved else held):
            self.plan.left_out[reason] += 1
            entry = replace(entry, resolution=None, reading=None)
            if self._adds_nothing(entry):
                return
        if entry.reading and self._ends_another_undecided(entry):
            self.plan.left_out["amounts for days that are not over yet"] += 1
            mark = Resolution(Stated(self.series.outcome_of(entry)), entry.reading.origin)
            entry = replace(entry, resolution=entry.resolution or mark, reading=None)
        is_new = held is None
        if held is None:
            held = Entry(entry.question)
            self._add_question(entry)
        else:
            self.plan.known["question"] += 1
            entry = self._in_outcomes_of(held.question, self._without_a_mere_winner(entry, held))
            held = replace(held, question=self._with_details(entry.question, held, moved))
            if timed := {
                f.id: f for f in choice.timed_for_a_move(self.series, entry, held.question)
            }:
                entry = replace(entry, forecasts=tuple(timed.get(f.id, f) for f in entry.forecasts))
        entry = self._with_late_days_timed(entry, held)
        for forecast in self._without_members_tips(entry, held):
            if is_new:
                self.plan.add_forecast(held.question, forecast)
            else:
                self._take_forecast(forecast, held)
        self.results.take(entry, held)

    def _without_the_impossible(self, entry: Entry) -> Entry:
        """A counter's step or a day's sum can be so, though no cell of the file is."""
        try:
            if entry.reading:
                check_reading(entry.reading)
        except InputError:
            self.plan.left_out["days with more than can fall"] += 1
            return replace(entry, reading=None)
        return entry

    def _as_far_as_measured(self, entry: Entry) -> Entry:
        """A day that is not over has at least its reading, which decides other series too."""
        reading = entry.reading
        if (
            reading is None
            or Window.has_surely_ended(reading.last, self.today)
            or self.series.is_over(entry.question, self.now)
        ):
            return entry
        so_far = replace(reading.amount, is_lower_limit=True)
        return replace(entry, reading=replace(reading, amount=so_far))

    def _with_late_days_timed(self, entry: Entry, held: Entry) -> Entry:
        """A lead names a day. If even its start is too late, the forecast counts from then."""
        if self.plan.is_own_export or all(each.lead is None for each in entry.forecasts):
            return entry
        decided = held if held.known_at else replace(entry, question=held.question)
        deadline = deadline_of(decided)
        safe_beyond = (entry.question.day - deadline.date()).days + 1  # spares most the sum

        def timed(forecast: Forecast) -> Forecast:
            if forecast.lead is None or forecast.made_at or forecast.lead > safe_beyond:
                return forecast
            at_its_start = choice.with_a_time(self.series, entry.question, forecast, deadline)
            needs_a_time = would_be_late(decided, at_its_start.made_at) or forecast.lead < 0
            return at_its_start if needs_a_time else forecast

        return replace(entry, forecasts=tuple(map(timed, entry.forecasts)))

    def _adds_nothing(self, entry: Entry) -> bool:
        """Whether its question is there without being stored, and nothing is said about it."""
        return self.series.is_daily and not entry.is_worth_storing

    def _add_question(self, entry: Entry) -> None:
        self.plan.new["question"] += 1
        if not self._adds_nothing(entry):
            self.added.append(entry.question)
            self.plan.questions[entry.question.id] = entry.question

    def _against_the_result(self, entry: Entry, held: Entry | None) -> str:
        question = entry.question
        is_told = entry.reading or (entry.resolution and entry.resolution.says_how_it_went)
        is_long_past = (
            Window.has_surely_ended(question.day, self.today)
            and question.day + OPEN_AFTERWARDS < self.today
        )
        if not is_told or (is_long_past and not (held and self.series.club)):
            return ""
        # What a model gives for a day that is still running is partly its forecast.
        is_a_models = entry.reading and not entry.reading.origin.is_first_hand
        is_foretold = is_a_models and not self.series.is_over(question, self.now)
        outcome = self.series.outcome_of(entry)
        if is_foretold or not self.series.is_knowable(question, outcome, self.now):
            return "results for days that are not over yet"
        has_started = question.timed and has_closed(question, self.now)
        if held and has_started and self._reschedules(question, held.question):
            return ""
        decided = [(self.series, held)] if held or self.series.is_daily else []
        decided += [(each, days.get(question.day)) for each, days in self._beside if entry.reading]
        is_open = any(
            each.awaits_its_cutoff(
                day.question if day else each.question_on(question.day), self.now
            )
            for each, day in decided
        )
        return _STILL_TIPPED_ON if is_open else ""

    def _ends_another_undecided(self, entry: Entry) -> bool:
        """A reading ends the forecasting in every series of its element, and a mark only in one."""
        day, reading = entry.question.day, entry.reading
        if Window.has_surely_ended(day, self.today):
            return False
        for series, days in self._beside:
            question = days[day].question if day in days else series.question_on(day)
            outcome = series.outcome_of(Entry(question, reading=reading))
            is_open = series.schedule.asks_on(day) and not has_closed(question, self.now)
            if is_open and not series.is_knowable(question, outcome, self.now):
                return True
        return False

    def _without_members_tips(self, entry: Entry, held: Entry) -> Sequence[Forecast]:
        """In a club, a member's tip is received like any other, whatever its file says."""
        if not self.series.secretary:
            return entry.forecasts
        others: list[Forecast] = []
        tips: list[Forecast] = []
        for forecast in entry.forecasts:
            name = forecast.forecaster
            role = self.plan.roles.get(name)
            is_members = self.series.receives(held.question, Origin.FILE, name, self.owner, role)
            (tips if is_members else others).append(forecast)
        tips = choice.as_made(self.series, held.question, tips)
        arrivals = [Arrival(held, tip.forecaster, tip.belief, tip.reasoning) for tip in tips]
        received = receive(self.series, arrivals, Origin.FILE, self.now)
        for question, tip in received.tips:
            self.plan.add_forecast(question, tip)
        self.plan.known["forecast"] += received.repeated
        self.plan.late_tips += received.late
        return others

    def _without_a_mere_winner(self, entry: Entry, held: Entry) -> Entry:
        """Who went through may have done so on penalties, and then the match was drawn."""
        ours, theirs, result = held.question, entry.question, entry.result
        if not (ours.home and ours.has_a_draw and theirs.is_two_way):
            return entry
        if not (isinstance(result, Stated) and is_decided(result.outcome)):
            return entry
        standing = self.series.outcome_of(held)
        if is_decided(standing) and ours.outcomes[standing] != theirs.outcomes[1 - result.outcome]:
            self.plan.known["result"] += 1
            return replace(entry, resolution=None)
        self.plan.clashes_in_words.append(
            f"{describe.dated_title(ours)}: the journal asks for home, draw or away. The file says "
            f"only that {describe.choices(theirs)[result.outcome]} won, perhaps on penalties."
        )
        return entry if self.overwrite else replace(entry, resolution=None)

    def _in_outcomes_of(self, question: Question, entry: Entry) -> Entry:
        fitting = pairing.in_outcomes_of(question, entry)
        if lost := len(entry.forecasts) - len(fitting.forecasts):
            reason = "forecasts over other outcomes than the journal's question has"
            self.plan.left_out[reason] += lost
        return fitting

    def _with_details(self, offered: Question, held: Entry, moved: bool) -> Question:
        ours = held.question
        merged = ours.filled_from(offered)
        if ours.round_is_inferred and offered.round and not self.plan.is_own_export:
            merged = replace(merged, round=offered.round, round_is_inferred=False)
        if offered.link in pairing.links_to(ours):
            merged = replace(merged, link=ours.link)
        is_open = not self.series.can_reopen(held)
        if is_open and not moved and self._is_against_the_user(offered, ours):
            own, theirs = (show.moment(each.cutoff, self.series.zone) for each in (ours, offered))
            self.plan.clashes_in_words.append(
                f"{describe.title(ours)}: the journal has it at {own}, the file at {theirs}."
            )
        if moved or (is_open and self._reschedules(offered, ours)):
            merged = merged.rearranged(offered)
            timed = choice.timed_for_a_move(self.series, held, merged)
            self.plan.timed_forecasts += [(ours.id, each) for each in timed]
        if merged != ours:
            self.plan.questions[ours.id] = merged
            self.plan.updated["question"] += 1
        return merged

    def _reschedules(self, offered: Question, ours: Question) -> bool:
        is_overruled = self._is_against_the_user(offered, ours) and not self.overwrite
        return self._offers_a_time(offered, ours) and not is_overruled

    def _is_against_the_user(self, offered: Question, ours: Question) -> bool:
        differs = ours.is_retimed_by_hand and offered.cutoff != ours.cutoff
        return differs and self._offers_a_time(offered, ours)

    def _offers_a_time(self, offered: Question, ours: Question) -> bool:
        """A file may give a kick-off. It never reopens a closed match, or undoes a postponement."""
        if offered.link and offered.link == ours.link and self.series.club is None:
            if ours.day == NO_DATE:  # unless that is only the date that it had
                return offered.day not in self.series.dates_of(ours)
            is_brought_forward = offered.timed and ours.cutoff > offered.cutoff > self.now
            return offered.day >= ours.day or is_brought_forward
        # A date without a kick-off may be from another time zone, and so a day out.
        slack = (0,) if ours.timed else self.series.schedule.date_slack
        is_same_date = (offered.day - ours.day).days in slack
        stays_closed = not has_closed(ours, self.now) or offered.cutoff < ours.cutoff
        return offered.timed and stays_closed and is_same_date

    def _take_forecast(self, offered: Forecast, held: Entry) -> None:
        rivals = [
            f
            for f in held.forecasts
            if choice.same_occasion(self.series, held.question, f, offered)
        ]
        can_revise = offered.made_at is None and not self.series.can_reopen(held)
        if self._is_known(offered, rivals, held):
            self.plan.known["forecast"] += 1
            return
        is_revision = can_revise and all(f.origin is not Origin.TYPED for f in rivals)
        if rivals and not (is_revision or offered.vouched):
            last = choice.as_made(self.series, held.question, rivals)[-1]
            self.plan.clashes.append(Clash(held.question, last, offered))
            if not self.overwrite:
                return
            self.plan.replaced_forecasts += [f.id for f in rivals]
        if offered.entered_at == self.now:
            offered = timing.after_all_in(held, offered)
        self.plan.add_forecast(held.question, offered)

    def _is_known(self, offered: Forecast, rivals: list[Forecast], held: Entry) -> bool:
        if offered.made_at is None:
            since = [f for f in rivals if f.entered_at >= offered.entered_at]
            rivals = choice.not_news(self.series, held, rivals, offered.origin) + since
        return any(
            offered.belief.says_the_same(f.belief) and (f.vouched or not offered.vouched)
            for f in rivals
        )
