"""Series, and all that differs between their three kinds at this level."""

from collections.abc import Hashable
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Any, ClassVar, Self
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model import records
from forecastdesk.model.amounts import Unit, tenths
from forecastdesk.model.club import USUAL_CONFIDENCE, Club
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT, NOON, moment_at, zone_named
from forecastdesk.model.records import OPEN, Entry, Goals, Question, fold, new_id

_END_OF_DAY = time(23, 59, 59)
_MATCH_LENGTH = timedelta(minutes=105)


class Kind(StrEnum):
    RAIN = "rain"
    MATCH = "match"
    GENERAL = "general"


class Which(StrEnum):
    """Which of a forecaster's forecasts on a question is scored."""

    LAST = "last"
    OPENING = "opening"


class Place(Struct, frozen=True):
    name: str
    latitude: float
    longitude: float


class Pool(Struct, frozen=True):
    """Points for an exact-score tip."""

    exact: int = 4
    difference: int = 3
    tendency: int = 2


class Rules(Struct, frozen=True, kw_only=True, tag_field="kind"):
    kind: ClassVar[Kind]
    noun: ClassVar[str]
    private: ClassVar[tuple[str, ...]] = ()
    which: Which = Which.LAST

    @property
    def outcomes(self) -> tuple[str, ...]:
        return records.YES_NO

    def cutoff_on(self, day: date, zone: ZoneInfo) -> datetime:
        return moment_at(day, _END_OF_DAY, zone)

    def due_at(self, question: Question, zone: ZoneInfo) -> datetime:
        """From when the user is asked what happened."""
        return moment_at(question.day, MIDNIGHT, zone)

    def identity(self, question: Question) -> Hashable:
        """What, beside the day, makes two questions the same."""
        return None

    def shared(self) -> Self:
        """The rules that decide scores, without what is private to this journal."""
        return self._with_private(type(self)())

    def following(self, referee: "AnyRules") -> "AnyRules":
        """A club's rules, with what is private to this journal."""
        return referee._with_private(self)

    def _with_private(self, source: "Rules") -> Self:
        return replace(self, **{name: getattr(source, name) for name in self.private})

    def check(self, question: Question) -> None:
        """Raise InputError if the question lacks what its kind needs."""

    def outcome(
        self, stated: int | None, amount: float | None, span: int, goals: Goals | None, count: int
    ) -> int:
        """The outcome's index, OPEN or VOID, from a resolution's facts."""
        return OPEN if stated is None else stated


class RainRules(Rules, frozen=True, kw_only=True, tag="rain"):
    kind: ClassVar[Kind] = Kind.RAIN
    noun: ClassVar[str] = "day"
    private: ClassVar[tuple[str, ...]] = ("place", "unit", "online", "rival")
    place: str = ""
    unit: Unit = Unit.MM
    threshold_mm: float = 0.2
    start: time = MIDNIGHT
    end: time = MIDNIGHT
    cutoff: time = NOON
    monthly: tuple[float, ...] | None = None
    online: Place | None = None  # set only by the user: nothing is fetched without it
    rival: str = ""

    @property
    def outcomes(self) -> tuple[str, ...]:
        return records.RAIN_DRY

    @property
    def whole_day(self) -> bool:
        return self.start == self.end

    def window_on(self, day: date, zone: ZoneInfo) -> tuple[datetime, datetime]:
        last_day = day + DAY if self.end <= self.start else day
        return moment_at(day, self.start, zone), moment_at(last_day, self.end, zone)

    def cutoff_on(self, day: date, zone: ZoneInfo) -> datetime:
        # A window that opens late in the evening may close to forecasts after midnight.
        after_midnight = self.start.hour - self.cutoff.hour >= 18
        return moment_at(day + DAY if after_midnight else day, self.cutoff, zone)

    def due_at(self, question: Question, zone: ZoneInfo) -> datetime:
        return self.window_on(question.day, zone)[1]

    def outcome(
        self, stated: int | None, amount: float | None, span: int, goals: Goals | None, count: int
    ) -> int:
        if amount is not None:
            if tenths(amount) < tenths(self.threshold_mm):
                return 1
            if span == 1:
                return 0
        # A wet total over several days does not say on which of them it fell.
        return OPEN if stated is None else stated

    def logged_in_the_morning(self, by: time = time(10)) -> "RainRules":
        return replace(self, start=by, end=MIDNIGHT, cutoff=by)

    def logged_at_the_gauge(self, at: time = time(9)) -> "RainRules":
        return replace(self, start=at, end=at, cutoff=at.replace(hour=(at.hour + 1) % 24))

    def logged_the_evening_before(self) -> "RainRules":
        return replace(self, start=MIDNIGHT, end=MIDNIGHT, cutoff=MIDNIGHT)


class MatchRules(Rules, frozen=True, kw_only=True, tag="match"):
    kind: ClassVar[Kind] = Kind.MATCH
    noun: ClassVar[str] = "match"
    private: ClassVar[tuple[str, ...]] = ("aliases", "target_tag", "target_strength")
    two_way: bool = False
    aliases: dict[str, str] = field(default_factory=dict)  # folded spelling -> team
    pool: Pool = Pool()
    exact_scores: bool = False
    target_tag: str = ""
    target_strength: float | None = None  # None: as much as the evidence bears

    @property
    def outcomes(self) -> tuple[str, ...]:
        return records.HOME_AWAY if self.two_way else records.HOME_DRAW_AWAY

    def due_at(self, question: Question, zone: ZoneInfo) -> datetime:
        if question.timed:
            return question.cutoff + _MATCH_LENGTH
        return question.cutoff

    def identity(self, question: Question) -> Hashable:
        return fold(question.home), fold(question.away)

    def check(self, question: Question) -> None:
        if not question.home.strip() or not question.away.strip():
            raise InputError("A match needs the names of both sides.")
        if fold(question.home) == fold(question.away):
            raise InputError("A side cannot play itself.")

    def outcome(
        self, stated: int | None, amount: float | None, span: int, goals: Goals | None, count: int
    ) -> int:
        if goals is not None:
            if goals[0] != goals[1]:
                return 0 if goals[0] > goals[1] else count - 1
            if count == 3:
                return 1
        # Level goals do not say who advanced.
        return OPEN if stated is None else stated


class GeneralRules(Rules, frozen=True, kw_only=True, tag="general"):
    kind: ClassVar[Kind] = Kind.GENERAL
    noun: ClassVar[str] = "question"
    which: Which = Which.OPENING

    def identity(self, question: Question) -> Hashable:
        return fold(question.title), frozenset(map(fold, question.outcomes))

    def check(self, question: Question) -> None:
        if not question.title.strip():
            raise InputError("Say what you are predicting.")


AnyRules = RainRules | MatchRules | GeneralRules
DEFAULT_RULES: dict[Kind, AnyRules] = {
    rules.kind: rules for rules in (RainRules(), MatchRules(), GeneralRules())
}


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

    def with_rules(self, **changes: object) -> "Series":
        return replace(self, rules=replace(self.rules, **changes))

    def with_forecaster_renamed(self, old: str, new: str) -> "Series":
        series = self
        if isinstance(self.rules, RainRules) and self.rules.rival == old:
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
        if self.club and self.kind is Kind.MATCH:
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
        return not (
            self.is_refereed(question.link) or (self.has_referee and self.kind is Kind.RAIN)
        )

    def is_refereed(self, link: str) -> bool:
        """Whether another journal, a club secretary's, owns the question so linked."""
        return self.club is not None and self.club.is_shared(link)
