"""A series: which questions it has, when they close and fall due, and how they came out."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from forecastdesk.model import timing
from forecastdesk.model.beliefs import Belief, Estimate
from forecastdesk.model.club_rules import ClubRules
from forecastdesk.model.deadlines import are_shown, has_closed, would_be_late
from forecastdesk.model.elements import Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import (
    DAY,
    MIDNIGHT,
    NO_DATE,
    has_come,
    moment_at,
    to_micros,
)
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Origin, Question, Reading, new_id
from forecastdesk.model.results import OPEN, VOID, is_decided
from forecastdesk.model.stations import best_by_day
from forecastdesk.model.units import BY_SYMBOL

DUE_WITHIN = DAY  # of its day's start, a prediction has fallen due


class Series(ClubRules, frozen=True, kw_only=True):
    # Days and questions

    def cutoff_on(self, day: date) -> datetime:
        return self.schedule.cutoff_on(day, self.setting)

    def day_asked_before(self, day: date) -> date:
        return next(filter(self.schedule.asks_on, (day - back * DAY for back in range(1, 8))))

    def last_ended_day(self, now: datetime) -> date:
        return self.window.last_ended(now, self.zone)

    def id_for(self, day: date) -> int:
        return self.schedule.standing_id(self.id, day) or new_id()

    def question_on(self, day: date, kickoff: time | None = None, **details: Any) -> Question:
        cutoff = self.cutoff_on(day) if kickoff is None else moment_at(day, kickoff, self.zone)
        usual: dict[str, Any] = {
            "cutoff": cutoff,
            "timed": kickoff is not None,
            "outcomes": self.answer.outcomes,
        }
        return Question(id=self.id_for(day), day=day, **(usual | details))

    def with_known_sides(self, question: Question) -> Question:
        """Under the names that their other spellings stand for."""
        if not self.aids.aliases:
            return question
        known = replace(
            question, home=self.team_for(question.home), away=self.team_for(question.away)
        )
        try:
            self.schedule.check(known)
        except InputError as error:
            both = f"“{question.home}” and “{question.away}” stand for one team."
            raise InputError(f"{both} {error}") from None
        return known

    def team_for(self, spelling: str) -> str:
        return self.aids.aliases.get(fold(spelling), spelling)

    def moved(self, question: Question, day: date, kickoff: time | None) -> Question:
        return question.rearranged(self.question_on(day, None if day == NO_DATE else kickoff))

    def kickoff_of(self, question: Question) -> time | None:
        return (
            question.cutoff.astimezone(self.zone).time().replace(second=0, microsecond=0)
            if question.timed
            else None
        )

    def edited_to(self, question: Question, day: date, kickoff: time | None) -> Question:
        """Unless it moves, it keeps its cut-off, which may be one of its own."""
        stays = (day, kickoff) == (question.day, self.kickoff_of(question))
        return question if stays else self.moved(question, day, kickoff)

    def put_off(self, question: Question, day: date) -> Question:
        """At the time of day that it has."""
        return self.edited_to(question, day, self.kickoff_of(question))

    def dates_of(self, question: Question) -> set[date]:
        return {question.day, *map(self.day_of, question.cutoffs[1:])}

    def usual_day(self, now: datetime) -> date:
        return self.day_asked_before(self.day_of(now) + self.schedule.usually_ahead + DAY)

    def due_after(self, question: Question, belief: Belief | None) -> Question:
        """A date is not due before the end of the range that is given for it."""
        if self.schedule.can_postpone and question.is_a_date and isinstance(belief, Estimate):
            last = belief.last_day
            return self.moved(question, last, None) if last > question.day else question
        return question

    def taken_at(self, question: Question, typed_at: datetime | None, now: datetime) -> datetime:
        """Outside a club, what stood in its field as the cut-off passed counts from its typing."""
        if typed_at is None or self.club:
            return now
        return typed_at if has_closed(question, now) and not has_closed(question, typed_at) else now

    def comes_late(self, held: Entry, typed_at: datetime | None, now: datetime) -> bool:
        """Anyone's would, or nobody's."""
        taken = self.taken_at(held.question, typed_at, now)
        return would_be_late(held, timing.made_at(held, "", taken))

    def is_closed(self, held: Entry, now: datetime) -> bool:
        """To a forecast that is only begun now."""
        return self.comes_late(held, None, now)

    def has_passed(self, question: Question, now: datetime) -> bool:
        """Then it is no longer predicted, but only backfilled."""
        return question.day < self.day_of(now) and has_closed(question, now)

    def can_answer(self, question: Question) -> bool:
        if self.secretary and not question.can_be_tipped:
            return False
        return not (question.is_number and (question.home or self.has_a_threshold))

    def checked_question(self, question: Question) -> Question:
        self.schedule.check(question)
        if not self.can_answer(question):
            raise InputError(f"“{self.name}” takes chances, and no numbers.")
        return question.checked()

    @property
    def has_a_week_page(self) -> bool:
        return self.tie is not None and self.station.uses_week

    @property
    def takes_bets(self) -> bool:
        return self.schedule.has_sides

    def require_bets(self) -> None:
        if not self.takes_bets:
            raise InputError(f"Bets belong to a series of matches, and “{self.name}” is none.")

    def in_own_unit(self, entry: Entry) -> Entry:
        """With estimates that came in another of the element's units."""
        if (
            not (self.tie and self.asks_for_numbers)
            or entry.question.outcomes == self.answer.outcomes
        ):
            return entry
        converted = self.conversion_from(entry.question.outcomes)
        return replace(
            entry,
            question=replace(entry.question, outcomes=self.answer.outcomes),
            forecasts=tuple(
                replace(each, belief=each.belief.mapped(converted))
                for each in entry.forecasts
                if isinstance(each.belief, Estimate)
            ),
        )

    def conversion_from(self, unit: tuple[str, ...]) -> Callable[[float], float]:
        if unit == self.answer.outcomes:
            return float
        theirs = BY_SYMBOL.get(unit[0])
        if theirs is None or theirs not in self.tied.element.units:
            raise InputError(f"“{unit[0]}” is no unit for “{self.name}”.")
        return partial(self.measure.converted, source=Measure(self.tied.element, theirs))

    def checked_belief(self, belief: Belief, question: Question) -> Belief:
        if self.tie and isinstance(belief, Estimate) and question.is_number:
            self.measure.checked(belief.middle)
            if not self.tie.element.can_be_negative:  # 1 ±2 mm cannot reach below nothing
                belief = belief.mapped(lambda value: max(value, 0))
        return self.answer.checked_belief(belief, question)

    # Outcomes

    def outcome_of(self, entry: Entry) -> int:
        count = len(entry.question.outcomes)
        return self.answer.outcome(entry.result, entry.reading, self.tie, count)

    def measured_outcome(self, entry: Entry) -> int:
        """What the reading alone says."""
        return self.answer.outcome(None, entry.reading, self.tie, len(entry.question.outcomes))

    def value_of(self, entry: Entry) -> float | None:
        return self.answer.value(entry.result, entry.reading, self.tie)

    def is_contradicted(self, entry: Entry) -> bool:
        """Whether the outcome that counts was stated against the day's reading."""
        outcome, measured = self.outcome_of(entry), self.measured_outcome(entry)
        are_decided = is_decided(outcome) and is_decided(measured)
        return bool(entry.telling_reading) and are_decided and outcome != measured

    def counting(self, reading: Reading, held: Entry) -> Reading:
        """For the day, once this one has been stored in the place of any for the same period."""
        others = [held.reading] if held.reading and held.reading.period != reading.period else []
        return best_by_day([reading, *others], self.tie)[held.question.day]

    def ends_the_mark(self, reading: Reading, held: Entry, *, given_under: "Series") -> bool:
        """Only if it counts for that day. Given under another series, it leaves a void day void."""
        if not (held.resolution and self.counting(reading, held).says_the_same(reading)):
            return False
        outcome = self.outcome_of(held)
        is_spared = self.is_refereed(held.question) or (
            outcome == VOID and given_under.id != self.id
        )
        measured = self.measured_outcome(replace(held, reading=reading))
        return not is_spared and reading.can_overrule(outcome, measured)

    def needs_no_mark(self, held: Entry, outcome: int) -> bool:
        """Whether a typed reading says as much. A mark that keeps a forecast late must stay."""
        is_typed = held.reading is not None and held.reading.origin is Origin.TYPED
        return (
            is_typed and self.measured_outcome(held) == outcome and not timing.hindsight_from(held)
        )

    def is_knowable(self, question: Question, outcome: int, now: datetime) -> bool:
        """A yes can be known as soon as it has happened. A no or a number cannot."""
        first = self.tie.early_outcome if self.tie else 0
        is_early = outcome == first and not question.is_number
        return self.schedule.knowable_from(question, is_early, self.setting) <= now

    def has_begun(self, question: Question, now: datetime) -> bool:
        return self.schedule.knowable_from(question, True, self.setting) <= now

    @property
    def has_thousands(self) -> bool:
        """Whether 1,200 may be so many. No day's weather has."""
        return self.tie is None

    def is_second_choice(self, question: Question) -> bool:
        """Of a match that is held with a draw and without, words mean the series' usual one."""
        return bool(question.home) and question.outcomes != self.answer.outcomes

    def has_its_result(self, entry: Entry) -> bool:
        """Also a level score that waits for its winner, though that decides nothing yet."""
        is_told = entry.resolution is not None and entry.resolution.says_how_it_went
        return is_told or is_decided(self.outcome_of(entry))

    def can_reopen(self, entry: Entry) -> bool:
        return self.has_its_result(entry) or self.outcome_of(entry) == VOID

    def is_over(self, question: Question, now: datetime) -> bool:
        return self.schedule.due_at(question, self.setting) <= now

    def due_at(self, question: Question, first_entered: datetime | None) -> datetime:
        """A prediction that is typed on its due date has the rest of that day to happen."""
        due = self.schedule.due_at(question, self.setting)
        if self.club:  # a result would end the tipping
            due = max(due, question.cutoff)
        is_of_its_day = first_entered is not None and self.day_of(first_entered) == question.day
        if is_of_its_day and self.schedule.resolves_early:
            return max(due, moment_at(question.day + DUE_WITHIN, MIDNIGHT, self.zone))
        return due

    def due_from(self, entry: Entry) -> datetime | None:
        if self.outcome_of(entry) != OPEN or self.is_refereed(entry.question):
            return None
        return self.due_at(entry.question, entry.first_entered)

    def awaited_from(self, entry: Entry) -> datetime | None:
        """When its result is asked for."""
        return self.due_from(entry) if entry.is_asked_about else None

    def is_due(self, entry: Entry, now: datetime) -> bool:
        return has_come(self.due_from(entry), now)

    def result_is_out(self, entry: Entry, now: datetime) -> bool:
        """Whether someone could know it, though the journal may not."""
        return entry.known_at is not None or self.is_due(entry, now)

    def awaits_result(self, entry: Entry, now: datetime) -> bool:
        return has_come(self.awaited_from(entry), now)

    # What a club may see

    def keeps_from(self, owner: str, forecaster: str, entry: Entry, now: datetime) -> bool:
        return bool(self.kept_from(owner, forecaster, self.shows_tips(entry, now)))

    def kept_from(self, owner: str, forecaster: str, shown: ArrayLike) -> NDArray[np.bool_]:
        """A secretary tips too, and sees another's open tip only by asking for it."""
        return np.asarray(np.logical_not(shown) & self.receives_from(forecaster, owner))

    def shows_tips(self, entry: Entry, now: datetime) -> bool:
        known = to_micros(entry.known_at or now)
        return bool(are_shown(to_micros(entry.question.cutoff), self.outcome_of(entry), known, now))


def asking_the_same(series: Series, beside: Sequence[Series]) -> Series | None:
    """A station needs one series for each event."""
    return next((each for each in beside if each.tied.asks_the_same(series.tied)), None)


def require_a_new_event(series: Series, beside: Sequence[Series]) -> None:
    if twin := asking_the_same(series, beside):
        raise InputError(f"“{twin.name}” asks that already.")


def shares_a_clubs_station(series: Series, beside: Sequence[Series]) -> bool:
    """A member's series needs its station to itself, since the secretary keeps the readings."""
    return any(series.has_referee or each.has_referee for each in beside if each.id != series.id)


def require_an_open_station(series: Series, beside: Sequence[Series]) -> None:
    if shares_a_clubs_station(series, beside):
        raise InputError("The club's secretary keeps that station. Start one of your own.")


def require_a_place_beside(series: Series, beside: Sequence[Series]) -> None:
    """For one that is to join their station."""
    require_an_open_station(series, beside)
    require_a_new_event(series, beside)


def by_station(all_series: Sequence[Series]) -> dict[str, list[Series]]:
    """Under its name, those of each station that has several. The rest come last, under ""."""
    counts = Counter(each.station.id for each in all_series if each.tie)
    groups: dict[str, list[Series]] = {}
    for each in all_series:
        name = each.station.name if each.tie and counts[each.station.id] > 1 else ""
        groups.setdefault(name, []).append(each)
    return dict(sorted(groups.items(), key=lambda group: not group[0]))
