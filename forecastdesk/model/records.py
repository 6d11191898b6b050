"""The facts that a journal stores about a question."""

import itertools
import secrets
from collections.abc import Sequence, Sized
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import MAX_OUTCOMES, Belief
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import checked_day, days_from
from forecastdesk.model.names import (
    each_once,
    fold,
    single_spaced,
    wording,
)
from forecastdesk.model.results import OPEN, VOID, Result, Stated, has_a_draw, is_two_way

RAIN_DRY = ("rain", "dry")
HOME_DRAW_AWAY = ("home", "draw", "away")
HOME_AWAY = ("home", "away")
YES_NO = ("yes", "no")
# A question that asks for a number has its unit in the place of outcomes.
PLAIN_NUMBER, A_DATE = ("number",), ("date",)
REMARKS = ("title", "note", "tags")  # the fields of a question in which someone has a say
TIMING = ("day", "cutoff", "timed", "planned", "is_retimed_by_hand")  # and those that move it
_NAMES = ("title", "home", "away", "competition", "season", "round")
DEFAULT_OWNER = "Me"
_REMARKABLE_MM = 300.0  # of rain: possible, but more often a typo
_BETWEEN_TWO_MATCHES = timedelta(hours=3)
_Stated = TypeVar("_Stated")
_Moment = TypeVar("_Moment", datetime, int)


# A random start keeps ids unique across journals; counting on keeps inserts in order and quick.
_ids = itertools.count(secrets.randbits(62))


def new_id() -> int:
    return next(_ids)


def match_outcomes(*, has_draws: bool) -> tuple[str, ...]:
    return HOME_DRAW_AWAY if has_draws else HOME_AWAY


def is_a_number(outcome_count: Any) -> Any:
    """One outcome stands for a unit. It serves a question and an array of them alike."""
    return outcome_count == 1


def can_be_tipped(outcomes: tuple[str, ...]) -> bool:
    """A tip is chances, and never a number."""
    return not is_a_number(len(outcomes))


def can_relabel(before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    """Of outcomes or units that have forecasts: a date is no number by another name."""
    return (before == A_DATE) == (after == A_DATE)


def outcomes_for(unit: str) -> tuple[str, ...]:
    """Of a number, by its unit as it is typed."""
    if fold(unit) == A_DATE[0]:
        return A_DATE
    return (single_spaced(unit),) if unit.strip() else PLAIN_NUMBER


def outcomes_among(names: Sequence[str]) -> tuple[str, ...]:
    """A single one is a number's unit."""
    return outcomes_for(names[0]) if is_a_number(len(names)) else tuple(names)


def unit_in(outcomes: tuple[str, ...]) -> str:
    """Of a number. A date has none."""
    return "" if outcomes in (PLAIN_NUMBER, A_DATE) else outcomes[0]


class Origin(StrEnum):
    TYPED = "typed"
    FILE = "file"
    MODEL = "model"
    CLUB = "club"
    CHAT = "chat"

    @property
    def is_first_hand(self) -> bool:
        """Of a result or a reading. What a model says, nobody has observed."""
        return self is not Origin.MODEL

    @property
    def rank(self) -> int:
        return (Origin.MODEL, Origin.FILE, Origin.TYPED, Origin.CLUB).index(self)

    def outranks(self, other: "Origin") -> bool:
        """Then its result or reading stands. Of equals, the newer does."""
        return self.rank > other.rank


class Mark(StrEnum):
    """What a club's secretary or table says of a tip."""

    NONE = ""
    REFUSED = "refused"  # it was late, and stays so
    AFTER_RESULT = "after result"  # read only then, from where a deleted one leaves no trace


class Role(StrEnum):
    PERSON = "person"
    SOURCE = "source"
    BOOKMAKER = "bookmaker"


class Forecaster(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    role: Role = Role.PERSON


def title_of(title: str, home: str, away: str) -> str:
    return f"{home} – {away}" if home else title


class Round(NamedTuple):
    competition: str
    season: str
    name: str

    @classmethod
    def if_named(cls, competition: str, season: str, name: str) -> "Round | None":
        return cls(competition, season, name) if name else None

    @property
    def title(self) -> str:
        name = f"Round {self.name}" if self.name.isdecimal() else self.name
        return f"{name} {self.competition}".strip()


def first_cutoff(planned: _Moment | None, cutoff: _Moment) -> _Moment:
    """A rearranged match remembers where it first stood."""
    return cutoff if planned is None else planned


class Question(Struct, frozen=True, kw_only=True, gc=False):
    id: int = field(default_factory=new_id)
    day: date
    cutoff: datetime
    outcomes: tuple[str, ...]
    title: str = ""
    home: str = ""
    away: str = ""
    timed: bool = False  # the cut-off is a known kick-off, not the series' default
    neutral: bool = False
    competition: str = ""
    season: str = ""
    round: str = ""
    tags: tuple[str, ...] = ()
    note: str = ""
    link: str = ""  # its identity in the source it came from
    round_is_inferred: bool = False  # and so worked out anew when fixtures change
    planned: datetime | None = None  # a rearranged match's first cut-off
    is_retimed_by_hand: bool = False  # and so no file moves it unasked

    @property
    def first_cutoff(self) -> datetime:
        return first_cutoff(self.planned, self.cutoff)

    @property
    def naming(self) -> tuple[str, str]:
        """Its words or its sides, as they are compared."""
        return (fold(self.home), fold(self.away)) if self.home else (wording(self.title), "")

    @property
    def sides(self) -> frozenset[str]:
        """Of a match, as they are compared, whichever is at home."""
        return frozenset(self.naming)

    @property
    def cutoffs(self) -> tuple[datetime, ...]:
        """A rearranged match is spoken of at both its dates."""
        return (self.cutoff, self.planned) if self.planned else (self.cutoff,)

    def rearranged(self, to: "Question") -> "Question":
        """At the other's time. A match that changes its day remembers where it first stood."""
        is_first_move = bool(self.home) and self.planned is None and to.day != self.day
        planned = self.cutoff if is_first_move else self.planned
        return replace(self, day=to.day, cutoff=to.cutoff, timed=to.timed, planned=planned)

    def closed_at(self, moment: datetime) -> "Question":
        """Early, as in a club. That moment is no kick-off."""
        return replace(self, cutoff=moment, timed=False)

    def starts_apart_from(self, other: "Question") -> bool:
        return self.timed and other.timed and self.cutoff != other.cutoff

    def is_another_meeting(self, other: "Question", *, is_typed: bool) -> bool:
        """Of the same sides on one day: at another kick-off, or in another competition.

        In a file it takes both, since either alone may be a new time or a league spelt otherwise.
        """
        is_elsewhere = len({fold(self.competition), fold(other.competition)} - {""}) > 1
        if is_typed:
            return is_elsewhere or self.starts_apart_from(other)
        are_hours_apart = abs(self.cutoff - other.cutoff) >= _BETWEEN_TWO_MATCHES
        return is_elsewhere and self.starts_apart_from(other) and are_hours_apart

    def as_corrected(self, before: "Question") -> "Question":
        """By the user, who may have given a match another kick-off."""
        is_retimed = before.is_retimed_by_hand or self.cutoff != before.cutoff
        return replace(self, is_retimed_by_hand=self.timed and is_retimed)

    def with_remarks(self, tags: tuple[str, ...] = (), note: str = "") -> "Question":
        """Added to those that it has."""
        is_news = not set(map(fold, note.splitlines())) <= set(map(fold, self.note.splitlines()))
        notes = filter(None, (self.note, note if is_news else ""))
        return replace(self, tags=each_once(self.tags + tags), note="\n".join(notes))

    def filled_from(self, other: "Question") -> "Question":
        """With what it lacks and another statement of it has, but for its time."""
        gaps = ("competition", "season", "round", "link", "neutral")
        filled = {name: getattr(self, name) or getattr(other, name) for name in gaps}
        return replace(self.with_remarks(other.tags, other.note), **filled)

    def with_private_of(self, other: "Question | None") -> "Question":
        """What each journal keeps to itself in a club: the other's, or nothing."""
        return replace(self, note=other.note if other else "", tags=other.tags if other else ())

    def fits(self, chances: Sized) -> bool:
        return len(chances) == len(self.outcomes)

    def require_a_fit(self, chances_or_odds: Sequence[float]) -> None:
        if not self.fits(chances_or_odds):
            raise InputError(f"This question needs {len(self.outcomes)} chances.")

    @property
    def is_number(self) -> bool:
        return bool(is_a_number(len(self.outcomes)))

    @property
    def is_a_date(self) -> bool:
        return self.outcomes == A_DATE

    @property
    def is_yes_no(self) -> bool:
        return self.outcomes == YES_NO

    @property
    def names_its_outcomes(self) -> bool:
        """In words of its own."""
        return not (self.home or self.is_number) and self.outcomes not in (YES_NO, RAIN_DRY)

    @property
    def is_two_way(self) -> bool:
        return bool(is_two_way(len(self.outcomes)))

    @property
    def has_a_draw(self) -> bool:
        return bool(has_a_draw(len(self.outcomes)))

    @property
    def takes_one_chance(self) -> bool:
        """A match has one for each side."""
        return self.is_two_way and not self.home

    @property
    def can_be_tipped(self) -> bool:
        return can_be_tipped(self.outcomes)

    @property
    def has_a_score(self) -> bool:
        return bool(self.home)

    @property
    def in_round(self) -> Round | None:
        return Round.if_named(self.competition, self.season, self.round)

    def checked(self) -> "Question":
        checked_day(self.day)
        if not 1 <= len(self.outcomes) <= MAX_OUTCOMES:
            raise InputError(f"A question needs 2 to {MAX_OUTCOMES} outcomes.")
        if len({fold(name) for name in self.outcomes} - {""}) < len(self.outcomes):
            raise InputError("Each outcome needs a name of its own.")
        is_yes_no = tuple(map(fold, self.outcomes)) == YES_NO
        tidied = {name: single_spaced(words) for name in _NAMES if (words := getattr(self, name))}
        return replace(self, outcomes=YES_NO if is_yes_no else self.outcomes, **tidied)


class Forecast(Struct, frozen=True, kw_only=True, gc=False):
    id: int = field(default_factory=new_id)
    forecaster: str
    belief: Belief
    entered_at: datetime
    origin: Origin = Origin.TYPED
    made_at: datetime | None = None
    lead: int | None = None  # as a file stated it; otherwise it follows from made_at
    vouched: bool = False
    reasoning: str = ""
    mark: Mark = Mark.NONE


class Resolution(Struct, frozen=True, gc=False):
    result: Result
    origin: Origin = Origin.TYPED
    known_at: datetime | None = None  # None until a journal takes it in

    @property
    def says_how_it_went(self) -> bool:
        """A level score does, though it decides nothing where someone must go through."""
        return self.result not in (Stated(VOID), Stated(OPEN))


class Reading(Struct, frozen=True, gc=False):
    """What a station measured over one day or several."""

    first: date
    last: date
    amount: Amount
    origin: Origin = Origin.TYPED
    known_at: datetime | None = None  # None until a journal takes it in
    element: Element = Element.RAIN

    @property
    def period(self) -> tuple[date, date]:
        return self.first, self.last

    @property
    def span(self) -> int:
        return (self.last - self.first).days + 1

    def says_the_same(self, other: "Reading") -> bool:
        return self.period == other.period and self.amount.says_the_same(other.amount)

    def can_overrule(self, stated: int, measured: int) -> bool:
        """A total, or a reading that decides nothing, ends only a mark that keeps its day open."""
        return stated == OPEN or (self.span == 1 and measured != OPEN)

    @property
    def is_remarkable(self) -> bool:
        return self.element is Element.RAIN and self.amount.value > _REMARKABLE_MM

    @property
    def days(self) -> list[date]:
        return days_from(self.first, self.last)


def deciding(stated: _Stated | None, reading: Reading | None) -> _Stated | Reading | None:
    """What is stated counts before what was measured."""
    return reading if stated is None else stated


def first_word(result_known: _Moment | None, reading_known: _Moment | None) -> _Moment | None:
    """From when the journal has had word of what happened."""
    if result_known is None or reading_known is None:
        return result_known or reading_known
    return min(result_known, reading_known)


class Entry(Struct, frozen=True, gc=False):
    """A question with all that was said about it and what happened."""

    question: Question
    forecasts: tuple[Forecast, ...] = ()
    resolution: Resolution | None = None
    reading: Reading | None = None  # the station's best for the question's day
    is_shown: bool = False  # whether its tips have gone out to the club

    @property
    def result(self) -> Result | None:
        return self.resolution.result if self.resolution else None

    @property
    def deciding_fact(self) -> Resolution | Reading | None:
        return deciding(self.resolution, self.reading)

    @property
    def telling_reading(self) -> Reading | None:
        """A model's amount is no match for what someone saw."""
        is_overruled = self.resolution and self.reading and not self.reading.origin.is_first_hand
        return None if is_overruled else self.reading

    @property
    def known_at(self) -> datetime | None:
        return first_word(
            self.resolution.known_at if self.resolution else None,
            self.reading.known_at if self.reading else None,
        )

    @property
    def is_worth_storing(self) -> bool:
        """Whether it holds anything that a station's readings would not bring back."""
        remarks = (getattr(self.question, name) for name in REMARKS)
        return bool(self.forecasts or any(remarks) or self.question.link)

    @property
    def is_asked_about(self) -> bool:
        """Days and matches that nobody forecast can wait for their results."""
        return bool(self.forecasts or self.question.title)

    @property
    def is_blank(self) -> bool:
        return not (self.is_worth_storing or self.resolution or self.reading)

    @property
    def first_entered(self) -> datetime | None:
        return min((forecast.entered_at for forecast in self.forecasts), default=None)

    def by_each(self) -> dict[str, "Entry"]:
        """By folded name, with that forecaster's forecasts alone."""
        said: dict[str, list[Forecast]] = {}
        for each in self.forecasts:
            said.setdefault(fold(each.forecaster), []).append(each)
        return {name: replace(self, forecasts=tuple(own)) for name, own in said.items()}

    def by(self, forecaster: str) -> list[Forecast]:
        return [f for f in self.forecasts if fold(f.forecaster) == fold(forecaster)]
