"""What a club's secretary has of a member's tip, by the newest club file."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from forecastdesk.model import choice
from forecastdesk.model.club import Member, Receipt
from forecastdesk.model.records import Entry, Forecast, Origin, Question
from forecastdesk.model.series import Series


class Delivery(StrEnum):
    NO_TIP = ""
    RECEIVED = "Received"
    LATE = "Late: it counts only if accepted"
    OUTDATED = "The secretary has an earlier tip"
    MISSING = "Not with the secretary yet"
    KEPT = "The secretary has a tip of yours, which counts"
    NOT_THE_CLUBS = "Not in the club"

    @property
    def is_pending(self) -> bool:
        return self in (Delivery.OUTDATED, Delivery.MISSING)

    @property
    def is_amiss(self) -> bool:
        return self not in (Delivery.NO_TIP, Delivery.RECEIVED)


def is_own_tip(series: Series, question: Question, name: str, origin: Origin, owner: str) -> bool:
    """A member's, for the secretary, as against what the club file mirrors."""
    return series.is_refereed(question) and name == owner and origin is not Origin.CLUB


def own_word(series: Series, entry: Entry, owner: str) -> Forecast | None:
    """The last of those."""
    own = tuple(
        tip
        for tip in entry.forecasts
        if is_own_tip(series, entry.question, tip.forecaster, tip.origin, owner)
    )
    return choice.latest(series, replace(entry, forecasts=own), owner)


def receipt_for(series: Series, entry: Entry) -> Receipt | None:
    receipts = series.club.receipts if isinstance(series.club, Member) else ()
    return next((each for each in receipts if each.link == entry.question.link), None)


def has_tipped(series: Series, entry: Entry, owner: str) -> bool:
    """Here, or by any way that has reached the secretary."""
    return bool(entry.by(owner) or receipt_for(series, entry))


def delivery_of(series: Series, entry: Entry, owner: str) -> Delivery:
    if not series.is_refereed(entry.question):
        return Delivery.NOT_THE_CLUBS if series.has_referee else Delivery.NO_TIP
    tip, receipt = own_word(series, entry, owner), receipt_for(series, entry)
    if tip is None:
        return Delivery.KEPT if receipt else Delivery.NO_TIP
    counted = [each.belief for each in entry.by(owner) if each.origin is Origin.CLUB]
    if receipt and receipt.says_the_same(tip.belief):
        return Delivery.LATE if receipt.late else Delivery.RECEIVED
    if any(map(tip.belief.says_the_same, counted)):
        return Delivery.RECEIVED
    return Delivery.OUTDATED if receipt or counted else Delivery.MISSING


def without_the_clubs_copies(own: Sequence[Forecast]) -> list[Forecast]:
    """A member's tip comes back to them in the club's file."""
    sent = [each.belief for each in own if each.origin is not Origin.CLUB]
    return [
        f for f in own if f.origin is not Origin.CLUB or not any(map(f.belief.says_the_same, sent))
    ]
