"""The facts that a journal stores about a question."""

import itertools
import secrets
import unicodedata
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct, field

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import checked_day

RAIN_DRY = ("rain", "dry")
HOME_DRAW_AWAY = ("home", "draw", "away")
HOME_AWAY = ("home", "away")
YES_NO = ("yes", "no")
MAX_OUTCOMES = 12
DEFAULT_OWNER = "Me"

# Codes that stand where an outcome's index would.
OPEN = -1
VOID = -2

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")

Goals = tuple[int, int]

# A random start keeps ids unique across journals; counting on keeps inserts in order and quick.
_ids = itertools.count(secrets.randbits(62))


def new_id() -> int:
    return next(_ids)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name as it is compared: without case, padding or differences of encoding."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_TYPOGRAPHY).casefold().split())


def checked_name(name: str, what: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise InputError(f"Give the {what} a name.")
    return name


class Origin(StrEnum):
    TYPED = "typed"
    FILE = "file"
    MODEL = "model"
    CLUB = "club"

    @property
    def rank(self) -> int:
        """Which of two resolutions stands: the higher rank, or at equal rank the newer."""
        return (Origin.MODEL, Origin.FILE, Origin.TYPED, Origin.CLUB).index(self)


class Role(StrEnum):
    PERSON = "person"
    SOURCE = "source"
    BOOKMAKER = "bookmaker"


class Forecaster(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    role: Role = Role.PERSON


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

    def checked(self) -> "Question":
        checked_day(self.day)
        if not 2 <= len(self.outcomes) <= MAX_OUTCOMES:
            raise InputError(f"A question needs 2 to {MAX_OUTCOMES} outcomes.")
        if len({fold(name) for name in self.outcomes} - {""}) < len(self.outcomes):
            raise InputError("Each outcome needs a name of its own.")
        return self


class Forecast(Struct, frozen=True, kw_only=True, gc=False):
    id: int = field(default_factory=new_id)
    forecaster: str
    probabilities: tuple[float, ...]
    entered_at: datetime
    origin: Origin = Origin.TYPED
    made_at: datetime | None = None
    lead: int | None = None  # as a file stated it; otherwise it follows from made_at
    vouched: bool = False
    odds: tuple[float, ...] | None = None
    range: tuple[float, float] | None = None
    exact_score: Goals | None = None
    reasoning: str = ""


class Belief(Struct, frozen=True):
    """What a forecaster says, before it has an author and a time."""

    probabilities: tuple[float, ...]
    odds: tuple[float, ...] | None = None
    range: tuple[float, float] | None = None
    exact_score: Goals | None = None
    reasoning: str = ""


class Resolution(Struct, frozen=True, kw_only=True, gc=False):
    outcome: int | None = None  # an index or VOID, where no amount or goals decide it
    amount_mm: float | None = None
    span_days: int = 1  # how many days the amount was collected over
    goals: Goals | None = None
    origin: Origin = Origin.TYPED
    known_at: datetime | None = None  # None until a journal takes it in


class Entry(Struct, frozen=True, gc=False):
    """A question with all that was said about it and what happened."""

    question: Question
    forecasts: tuple[Forecast, ...] = ()
    resolution: Resolution | None = None

    def by(self, forecaster: str) -> list[Forecast]:
        return [f for f in self.forecasts if fold(f.forecaster) == fold(forecaster)]
