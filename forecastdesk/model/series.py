"""A series: its rules, its time zone and its club."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model import records
from forecastdesk.model.club import USUAL_CONFIDENCE, Club
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import AnyRules, Kind, MatchRules, RainRules
from forecastdesk.model.moments import DAY, NOON, moment_at, zone_named
from forecastdesk.model.records import OPEN, Entry, Question, new_id

_RESULT_WITHIN = 7 * DAY


class Series(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    zone_name: str
    rules: AnyRules
    club: Club | None = None

    @property
    def kind(self) -> Kind:
        return self.rules.kind

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.zone_name)

    @property
    def rain(self) -> RainRules:
        if not isinstance(self.rules, RainRules):
            raise InputError(f"“{self.name}” is not a rain series.")
        return self.rules

    @property
    def match(self) -> MatchRules:
        if not isinstance(self.rules, MatchRules):
            raise InputError(f"“{self.name}” is not a match series.")
        return self.rules

    @property
    def in_club(self) -> Club:
        if self.club is None:
            raise InputError(f"“{self.name}” is in no club.")
        return self.club

    @property
    def has_referee(self) -> bool:
        """Whether another journal, a club secretary's, keeps the rules and results."""
        return self.club is not None and not self.club.is_secretary

    @property
    def pick_confidence(self) -> float:
        return self.club.pick_confidence if self.club else USUAL_CONFIDENCE

    @property
    def rival(self) -> str:
        return self.rules.rival if isinstance(self.rules, RainRules) else ""

    @property
    def fetches_weather(self) -> bool:
        return (
            isinstance(self.rules, RainRules) and bool(self.rules.online) and not self.has_referee
        )

    @property
    def takes_exact_scores(self) -> bool:
        return isinstance(self.rules, MatchRules) and self.rules.exact_scores

    def with_rules(self, **changes: object) -> "Series":
        return replace(self, rules=replace(self.rules, **changes))

    def with_forecaster_renamed(self, old: str, new: str) -> "Series":
        series = self
        if self.rival == old:
            series = self.with_rules(rival=new)
        if self.club:
            members = [replace(m, name=new) if m.name == old else m for m in self.club.members]
            series = replace(series, club=replace(self.club, members=tuple(members)))
        return series

    def checked(self) -> "Series":
        zone_named(self.zone_name)
        if isinstance(self.rules, RainRules):
            if not 0.05 <= self.rules.threshold_mm <= 1000:
                raise InputError("The threshold must lie between 0.1 and 1000 mm.")
            monthly = self.rules.monthly
            if monthly is not None and (
                len(monthly) != 12 or not all(0 <= p <= 1 for p in monthly)
            ):
                raise InputError("Climatology needs a chance for each of the twelve months.")
        return replace(self, name=records.checked_name(self.name, "series"))

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def cutoff_on(self, day: date) -> datetime:
        if self.club and self.rules.has_sides:
            # With no kick-off known, members must not be able to tip on a finished match.
            return moment_at(day, NOON, self.zone)
        return self.rules.cutoff_on(day, self.zone)

    def next_open_day(self, now: datetime) -> date:
        """Today, or tomorrow once today's cut-off has passed."""
        day = self.day_of(now) - DAY
        while self.cutoff_on(day) < now:
            day += DAY
        return day

    def last_ended_day(self, now: datetime) -> date:
        day = self.day_of(now)
        while self.rain.window_on(day, self.zone)[1] > now:
            day -= DAY
        return day

    def question_on(self, day: date, kickoff: time | None = None, **details: Any) -> Question:
        cutoff = self.cutoff_on(day) if kickoff is None else moment_at(day, kickoff, self.zone)
        usual: dict[str, Any] = {
            "cutoff": cutoff,
            "timed": kickoff is not None,
            "outcomes": self.rules.outcomes,
        }
        return Question(day=day, **(usual | details))

    def moved(self, question: Question, day: date, kickoff: time | None) -> Question:
        there = self.question_on(day, kickoff)
        return replace(question, day=day, cutoff=there.cutoff, timed=there.timed)

    def is_open_to_tips(self, question: Question, now: datetime) -> bool:
        return self.club is not None and now < question.cutoff

    def shows_tips(self, entry: Entry, now: datetime) -> bool:
        """Whether the club may see the tips on a question."""
        cutoff, result = entry.question.cutoff, entry.resolution
        if result is None or self.outcome_of(entry) == OPEN:
            # Long closed and still without a result, it is more likely the clock that is wrong.
            return cutoff < now < cutoff + _RESULT_WITHIN
        # One that was decided early, before there was a club, has nothing left to hide.
        is_known = self.outcome_of(entry) >= 0 and (result.known_at or now) <= now
        return cutoff < now or (is_known and not self.rules.has_sides)

    def has_shown_tips(self, entry: Entry, now: datetime) -> bool:
        return self.club is not None and bool(entry.forecasts) and entry.question.cutoff < now

    def rescheduled(self, held: Entry, question: Question, now: datetime) -> Question:
        """Tips that the club has seen stay closed, or a new date would let members copy them."""
        if self.has_shown_tips(held, now) and question.cutoff > held.question.cutoff:
            return replace(question, cutoff=held.question.cutoff, timed=False)
        return question

    def checked_question(self, question: Question) -> Question:
        self.rules.check(question)
        return question.checked()

    def outcome_of(self, entry: Entry) -> int:
        known = entry.resolution
        if known is None:
            return OPEN
        return self.rules.outcome(
            known.outcome,
            known.amount_mm,
            known.span_days,
            known.goals,
            len(entry.question.outcomes),
        )

    def is_due(self, entry: Entry, now: datetime) -> bool:
        return (
            self.outcome_of(entry) == OPEN
            and self.rules.due_at(entry.question, self.zone) <= now
            and self.decides(entry.question)
        )

    def decides(self, question: Question) -> bool:
        """Whether this journal says what happened. In a rain club, every day is the secretary's."""
        return not (self.is_refereed(question.link) or (self.has_referee and self.rules.is_daily))

    def is_refereed(self, link: str) -> bool:
        """Whether another journal, a club secretary's, owns the question so linked."""
        return self.club is not None and self.club.is_shared(link)
