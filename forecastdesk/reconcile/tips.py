"""Receiving tips: the one rule, whether they came by tips file, table, chat or grid."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from forecastdesk.model import choice, timing
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Mark, Origin, Question
from forecastdesk.model.series import Series


@dataclass(frozen=True)
class Arrival:
    entry: Entry  # the question, as the journal holds it
    sender: str
    belief: Belief
    reasoning: str = ""
    stamped: datetime | None = None  # by a chat, where the sender cannot choose the time
    mark: Mark = Mark.NONE


@dataclass
class Received:
    tips: list[tuple[Question, Forecast]] = field(default_factory=list)
    repeated: int = 0
    late: int = 0


def receive(
    series: Series,
    arrivals: Iterable[Arrival],
    origin: Origin,
    now: datetime,
    earlier: datetime | None = None,
    *,
    is_witnessed: bool = False,
) -> Received:
    """Each sender's last word on each question counts from its receipt, whatever date it bears.

    That is now, unless they came `earlier`: on the secretary's word, or `is_witnessed` by the
    journal itself. One that a chat has stamped counts from its stamp.
    """
    if earlier and earlier > now and not is_witnessed:
        raise InputError("The tips cannot have been received in the future.")
    received = Received()
    last_words = {
        (each.entry.question.id, fold(each.sender), each.stamped): each for each in arrivals
    }
    for arrival in last_words.values():
        entry, tip = arrival.entry, _as_a_tip(series, arrival, origin, now, earlier)
        if _is_repeated(series, entry, tip):
            received.repeated += 1
            continue
        # One that is dated back once the result is known counts, but the table says so.
        is_afterwards = earlier and not is_witnessed and series.result_is_out(entry, now)
        if is_afterwards and not is_late(entry, tip):
            tip = replace(tip, vouched=True)
        received.tips.append((entry.question, tip))
        received.late += is_late(entry, tip)
    return received


def counts_from(entry: Entry, stated: datetime | None, now: datetime) -> datetime:
    return stated or timing.made_at(entry, "", now)


def replaces(
    series: Series, arrival: Arrival, origin: Origin, now: datetime, pending: Belief | None
) -> bool:
    """Whether it would count in the place of another: one that is `pending`, or the held one."""
    entry, held = arrival.entry, choice.scored_on(series, arrival.entry, arrival.sender)
    earlier = pending or (held.belief if held else None)
    if earlier is None or earlier.says_the_same(arrival.belief):
        return False
    tip = _as_a_tip(series, arrival, origin, now)
    with_it = replace(entry, forecasts=(*entry.forecasts, tip))
    is_news = pending is not None or not _is_repeated(series, entry, tip)
    return is_news and choice.scored_on(series, with_it, arrival.sender) is tip


def _as_a_tip(
    series: Series, arrival: Arrival, origin: Origin, now: datetime, earlier: datetime | None = None
) -> Forecast:
    tip = Forecast(
        forecaster=arrival.sender,
        belief=series.checked_belief(arrival.belief, arrival.entry.question),
        entered_at=now,
        made_at=counts_from(arrival.entry, arrival.stamped or earlier, now),
        mark=arrival.mark,
        origin=origin,
        reasoning=arrival.reasoning,
    )
    return timing.after_all_in(arrival.entry, tip)


def _is_repeated(series: Series, entry: Entry, tip: Forecast) -> bool:
    held = choice.as_made(series, entry.question, entry.by(tip.forecaster))
    if not is_late(entry, tip):
        held = [each for each in held if not is_late(entry, each)]
    standing = choice.not_news(series, entry, held, tip.origin)
    if tip.origin is Origin.CHAT and tip.made_at != tip.entered_at and not is_late(entry, tip):
        # It may precede others.
        standing = [each for each in held if each.made_at == tip.made_at][-1:]
    is_known = any(tip.belief.says_the_same(each.belief) for each in standing)
    return is_known or choice.repeats_what_counts(series, entry, tip)
