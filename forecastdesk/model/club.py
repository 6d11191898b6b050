"""What a journal knows of a club that one of its series plays in."""

import re
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct, field

from forecastdesk.model.beliefs import Chances
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import checked_name, fold
from forecastdesk.model.records import DEFAULT_OWNER, Role, new_id

LINK_PREFIX = "club:"
MAX_NAME = 60
# How far from today a member can tip on a day that nobody has stored yet.
TIPPED_WITHIN = timedelta(days=31)
USUAL_CONFIDENCE = 0.55  # at which a bare pick or score counts


CONFIDENCE_LIMITS = 0.51, 0.99  # so that a pick is the favourite, and never certain
Confidence = Annotated[float, Meta(ge=CONFIDENCE_LIMITS[0], le=CONFIDENCE_LIMITS[1])]


def link_to(question_id: int) -> str:
    """How members' journals know a question of the secretary's."""
    return f"{LINK_PREFIX}{question_id}"


def is_published(link: str) -> bool:
    """Whether a member's question came in the club file."""
    return link.startswith(LINK_PREFIX)


def linked_id(link: str, prefix: str = LINK_PREFIX) -> int | None:
    """The reverse of `link_to`."""
    found = re.fullmatch(rf"{prefix}([0-9]{{1,19}})", link)
    return int(found[1]) if found and int(found[1]) < 2**63 else None


def usual_member_name(owner: str) -> str:
    """Empty for one that tells the others nothing."""
    return "" if fold(owner) == fold(DEFAULT_OWNER) else owner


def checked_member_name(name: str) -> str:
    name = checked_name(name, "member")
    if not usual_member_name(name) or len(name) > MAX_NAME:
        raise InputError(f"Choose a name that the others know, of at most {MAX_NAME} characters.")
    return name


class Seat(Struct, frozen=True, kw_only=True):
    """What the secretary knows of someone who has sent a tips file."""

    id: int = field(default_factory=new_id)
    name: str
    key: bytes
    admitted: bool = False
    refused: bool = False
    waiting: tuple[tuple[datetime, bytes], ...] = ()  # files that came before admission, and when
    bet_record: BetRecord | None = None
    last_written: datetime | None = None  # of the newest tips file read, to spot a stale one

    @property
    def asks_to_join(self) -> bool:
        return not (self.admitted or self.refused)


class Receipt(Chances, frozen=True, kw_only=True, omit_defaults=False):
    """One of a member's tips, as the secretary holds it."""

    link: str
    late: bool


class _Side(Struct, frozen=True, kw_only=True, tag_field="role"):
    name: str
    my_name: str
    secret: bytes
    secretary_key: bytes
    folder: str = ""
    pick_confidence: Confidence = USUAL_CONFIDENCE


class Secretary(_Side, frozen=True, kw_only=True, tag="secretary"):
    """This journal is the club's referee."""

    founded: datetime | None = None
    seats: tuple[Seat, ...] = ()
    roles: dict[str, Role] = field(default_factory=dict)  # of the journal's forecasters, folded


class Member(_Side, frozen=True, kw_only=True, tag="member"):
    """This journal mirrors the secretary's. The fields come from the newest club file."""

    admitted: bool = False
    last_written: datetime | None = None
    receipts: tuple[Receipt, ...] = ()
    bet_records: tuple[BetRecord, ...] = ()


Club = Secretary | Member
