"""The rules of the three kinds of series: all that differs between them at this level."""

from collections.abc import Hashable
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model import records
from forecastdesk.model.amounts import Unit, tenths
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT, NOON, moment_at
from forecastdesk.model.records import OPEN, Goals, Question, fold

_END_OF_DAY = time(23, 59, 59)
_EVER = datetime.min.replace(tzinfo=UTC)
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
    # Each day is one question, there whether stored or not, and its forecasts have leads.
    is_daily: ClassVar[bool] = False
    # Questions are between two sides: they have goals and rounds, and sources differ on the date.
    has_sides: ClassVar[bool] = False
    which: Which = Which.LAST

    @property
    def outcomes(self) -> tuple[str, ...]:
        return records.YES_NO

    def cutoff_on(self, day: date, zone: ZoneInfo) -> datetime:
        return moment_at(day, _END_OF_DAY, zone)

    def due_at(self, question: Question, zone: ZoneInfo) -> datetime:
        """From when the user is asked what happened."""
        return moment_at(question.day, MIDNIGHT, zone)

    def knowable_from(self, question: Question, outcome: int, zone: ZoneInfo) -> datetime:
        """Before this, a source that gives the outcome cannot know it."""
        return _EVER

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
    is_daily: ClassVar[bool] = True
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

    def knowable_from(self, question: Question, outcome: int, zone: ZoneInfo) -> datetime:
        # A day is wet as soon as it has rained, but dry only once it is over.
        return (
            moment_at(question.day, MIDNIGHT, zone) if outcome == 0 else self.due_at(question, zone)
        )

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
    has_sides: ClassVar[bool] = True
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
        is_put_off = question.cutoff < moment_at(question.day, MIDNIGHT, zone)
        return self.cutoff_on(question.day, zone) if is_put_off else question.cutoff

    def knowable_from(self, question: Question, outcome: int, zone: ZoneInfo) -> datetime:
        # It may be dated in a zone that is already a day on.
        return moment_at(question.day - DAY, MIDNIGHT, zone)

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
