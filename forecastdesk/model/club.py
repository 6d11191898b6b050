"""What a journal knows of a club that one of its series plays in."""

from datetime import datetime

from msgspec import Struct

from forecastdesk.model.errors import InputError
from forecastdesk.model.records import DEFAULT_OWNER, Goals, Question, checked_name, fold

LINK_PREFIX = "club:"
MAX_NAME = 60
USUAL_CONFIDENCE = 0.55  # at which a bare pick or score counts


def link_to(question_id: int) -> str:
    """How members' journals know a question of the secretary's."""
    return f"{LINK_PREFIX}{question_id}"


def checked_member_name(name: str) -> str:
    name = checked_name(name, "member")
    if fold(name) == fold(DEFAULT_OWNER) or len(name) > MAX_NAME:
        raise InputError(f"Choose a name that the others know, of at most {MAX_NAME} characters.")
    return name


class Member(Struct, frozen=True, kw_only=True):
    name: str
    key: bytes
    admitted: bool = False
    refused: bool = False
    waiting: tuple[tuple[datetime, bytes], ...] = ()  # files that came before admission, and when
    last_written: datetime | None = None  # of the newest tips file read, to spot a stale one


class Receipt(Struct, frozen=True):
    """One of a member's tips, as the secretary holds it."""

    link: str
    probabilities: tuple[float, ...]
    exact_score: Goals | None
    late: bool


class Club(Struct, frozen=True, kw_only=True):
    name: str
    my_name: str
    secret: bytes
    secretary_key: bytes
    is_secretary: bool
    founded: datetime | None = None
    folder: str = ""
    pick_confidence: float = USUAL_CONFIDENCE
    members: tuple[Member, ...] = ()  # the secretary's list of those with the app
    # What a member has learnt from the newest club file:
    admitted: bool = False
    last_written: datetime | None = None
    receipts: tuple[Receipt, ...] = ()

    def is_bound(self, question: Question) -> bool:
        """Whether tips on it count from their receipt. What closed before the club is history."""
        return self.is_secretary and (self.founded is None or question.cutoff > self.founded)

    def is_shared(self, link: str) -> bool:
        return not self.is_secretary and link.startswith(LINK_PREFIX)
