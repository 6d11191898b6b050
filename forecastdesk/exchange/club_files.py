"""The club file and the tips file, as docs/club-files.md describes them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict
from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

from forecastdesk.exchange.portable import Rules
from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import Chances, Goals
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.club import MAX_NAME, Confidence, Receipt
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, checked_day
from forecastdesk.model.records import Entry, Mark, Origin, Question, Reading, Resolution, Role
from forecastdesk.model.results import OPEN, FinalScore, Stated, result_of
from forecastdesk.model.series import Series
from forecastdesk.model.together import still_fits

VERSION = 1
CLUB_SUFFIX, TIPS_SUFFIX = ".fdclub", ".fdtips"
MAX_BYTES = {CLUB_SUFFIX: 100 * 10**6, TIPS_SUFFIX: 5 * 10**6}

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Moment = Annotated[datetime, Meta(tz=True)]


class Envelope(Struct):
    format: Literal["forecastdesk-club", "forecastdesk-tips"]
    version: int
    club: Key  # the secretary's public key
    sender: Key
    payload: bytes


class Tip(Chances, frozen=True, kw_only=True):
    link: str
    day: date
    order: tuple[str, ...] = ()  # of the sides or outcomes, as the member had them

    def is_for(self, question: Question) -> bool:
        return still_fits(self.probabilities, self.order, question)


class Tips(Struct):
    name: Name
    written: Moment
    tips: list[Tip]
    bet_record: BetRecord | None = None


class ClosedTip(Chances, frozen=True, kw_only=True):
    name: str
    received: Moment | None = None
    lead: int | None = None
    accepted_late: bool = False
    mark: Mark = Mark.NONE


class PublishedResult(Struct, kw_only=True):
    """A result's fields, and beside them the reading that decides the day, if one does."""

    outcome: int | None = None
    goals: Goals | None = None
    after_extra_time: bool = False
    amount_mm: Annotated[float, Meta(ge=0)] | None = None
    is_trace: bool = False
    span_days: int = 1
    origin: Origin = Origin.CLUB
    known_at: Moment

    @classmethod
    def of(cls, series: Series, entry: Entry) -> "PublishedResult | None":
        if entry.known_at is None or entry.result == Stated(OPEN):
            return None
        fact, reading = entry.deciding_fact, entry.reading
        if isinstance(fact, Resolution):
            result = fact.result
            if isinstance(result, FinalScore):
                result = result.as_it_counts(len(entry.question.outcomes))
            return cls(known_at=entry.known_at, **asdict(result))
        if reading is None or reading.amount.is_lower_limit:
            outcome = series.outcome_of(entry)
            return None if outcome == OPEN else cls(outcome=outcome, known_at=entry.known_at)
        return cls(
            amount_mm=reading.amount.value,
            is_trace=reading.amount.is_trace,
            span_days=reading.span,
            known_at=entry.known_at,
        )

    def entry(self, series: Series, question: Question) -> Entry:
        """As a member holds it. Of a total over several days, they get only what it decides."""
        entry = Entry(question)
        if self.amount_mm is not None and series.tie:
            first = question.day if self.span_days == 1 else question.day - DAY
            amount = Amount(self.amount_mm, self.is_trace)
            entry = Entry(
                question, reading=Reading(first, question.day, amount, Origin.CLUB, self.known_at)
            )
            if self.span_days == 1:
                return entry
        measured = series.outcome_of(entry)
        result = result_of(
            self.outcome if measured == OPEN else measured, self.goals, self.after_extra_time
        )
        if result is None:
            return Entry(question)
        series.answer.check_result(result, question)
        return Entry(question, resolution=Resolution(result, Origin.CLUB, self.known_at))


class Fixture(Struct):
    question: Question
    result: PublishedResult | None
    tips: list[ClosedTip]


class PublishedSeat(Struct):
    name: str
    key: Key
    receipts: bytes  # a list of receipts, which only this member can open


class ClubFile(Struct):
    name: str
    written: Moment
    zone: str
    rules: Rules
    pick_confidence: Confidence
    roles: dict[str, Role]
    seats: list[PublishedSeat]
    fixtures: list[Fixture]
    bet_records: tuple[BetRecord, ...] = ()


def new_secret() -> bytes:
    return bytes(SigningKey.generate())


def public_key(secret: bytes) -> bytes:
    return bytes(SigningKey(secret).verify_key)


def fingerprint(key: bytes) -> str:
    """Short enough to read out, so that a secretary can check who is asking to join."""
    digits = hashlib.sha256(key).hexdigest().upper()
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}"


@lru_cache(maxsize=512)
def between(secret: bytes, other: bytes) -> Box:
    own = SigningKey(secret).to_curve25519_private_key()
    return Box(own, VerifyKey(other).to_curve25519_public_key())


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError:
        raise InputError("It is half-written or damaged.") from None
    except CryptoError:
        raise InputError(
            "It was altered, or not written by the one it claims to be from."
        ) from None


def is_club_data(data: bytes) -> bool:
    return data.startswith(b'{"format":"forecastdesk-')


def envelope(data: bytes) -> Envelope:
    with _opening():
        found = msgspec.json.decode(data, type=Envelope)
    if found.version != VERSION:
        raise InputError("It is from another version of ForecastDesk. Both sides should update.")
    return found


class FromTheFuture(InputError):
    def __init__(self) -> None:
        super().__init__("It is dated in the future. One of the two computers' clocks is wrong.")


def check_date(written: datetime, now: datetime) -> None:
    """One file from a wrong clock would make every later one look stale."""
    if written > now + DAY:
        raise FromTheFuture


def as_last_read(written: datetime, received: datetime) -> datetime:
    """One that was written under a fast clock does not outdate those that follow it."""
    return min(written, received)


def is_stale(written: datetime, last_read: datetime | None, now: datetime) -> bool:
    """A file that was read under a fast clock does not outdate those that follow it."""
    return last_read is not None and written < last_read <= now


def write_club(secret: bytes, content: ClubFile) -> bytes:
    key, signed = public_key(secret), SigningKey(secret).sign(msgspec.json.encode(content))
    return msgspec.json.encode(Envelope("forecastdesk-club", VERSION, key, key, bytes(signed)))


def read_club(sealed: Envelope) -> ClubFile:
    with _opening():
        return msgspec.json.decode(VerifyKey(sealed.club).verify(sealed.payload), type=ClubFile)


def write_tips(secret: bytes, secretary: bytes, content: Tips) -> bytes:
    payload = bytes(between(secret, secretary).encrypt(msgspec.json.encode(content)))
    sealed = Envelope("forecastdesk-tips", VERSION, secretary, public_key(secret), payload)
    return msgspec.json.encode(sealed)


def read_tips(secret: bytes, sealed: Envelope) -> Tips:
    with _opening():
        tips = msgspec.json.decode(
            between(secret, sealed.sender).decrypt(sealed.payload), type=Tips
        )
    for tip in tips.tips:
        checked_day(tip.day)
    return tips


def seal_receipts(secret: bytes, member: bytes, receipts: list[Receipt]) -> bytes:
    return bytes(between(secret, member).encrypt(msgspec.json.encode(receipts)))


def open_receipts(secret: bytes, secretary: bytes, sealed: bytes) -> tuple[Receipt, ...]:
    with _opening():
        return msgspec.json.decode(
            between(secret, secretary).decrypt(sealed), type=tuple[Receipt, ...]
        )
