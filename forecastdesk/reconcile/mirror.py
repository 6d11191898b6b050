"""The plan that makes a member's series mirror the club file. The member's own words stay."""

from collections.abc import Container, Hashable
from datetime import datetime

from msgspec.structs import replace

from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import as_chances
from forecastdesk.model.club import is_published
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Origin, Resolution
from forecastdesk.model.results import VOID, Stated
from forecastdesk.model.series import Series
from forecastdesk.model.together import order_of, still_fits
from forecastdesk.reconcile import pairing
from forecastdesk.reconcile.plan import Holdings, Plan


def mirror_plan(
    series: Series,
    published: Batch,
    held: Holdings,
    with_bets: Container[int | None],
    now: datetime,
) -> Plan:
    plan = Plan(series, published.roles)
    pairs = pairing.pair_up(series, published.entries, held.entries)
    pairs = {at: ours for at, ours in pairs.items() if _still_fits(ours, published.entries[at])}
    for at, entry in enumerate(published.entries):
        if at not in pairs:
            plan.questions[entry.question.id] = entry.question
        _follow(plan, pairs.get(at) or Entry(entry.question), entry)
    kept = {entry.question.id for entry in pairs.values()}
    for entry in held.entries:
        if entry.question.id not in kept and is_published(entry.question.link):
            _let_go(plan, entry, entry.question.id in with_bets, now)
    readings = {entry.reading for entry in published.entries if entry.reading}
    plan.readings += readings.difference(held.readings)
    plan.withdrawn_readings += set(held.readings) - readings
    return plan


def _let_go(plan: Plan, entry: Entry, has_bets: bool, now: datetime) -> None:
    """The secretary has deleted or recast it. What the member said or staked on it stays theirs."""
    unlinked = replace(entry.question, link="")
    has_words = unlinked != unlinked.with_private_of(None) or any(
        tip.origin is not Origin.CLUB for tip in entry.forecasts
    )
    if plan.series.is_refereed(unlinked):  # a day is there in any case
        _follow(plan, entry, Entry(unlinked))
    elif has_words or has_bets:
        void = None if has_bets else Resolution(Stated(VOID), Origin.CLUB, now)
        _follow(plan, entry, Entry(unlinked, (), entry.resolution or void))
    else:
        plan.withdrawn_questions.append(unlinked.id)


def _still_fits(ours: Entry, theirs: Entry) -> bool:
    """A tip on three outcomes is none on two, nor on the same in another order."""
    tips = (as_chances(each.belief).probabilities for each in ours.forecasts)
    return all(still_fits(tip, order_of(ours.question), theirs.question) for tip in tips)


def _follow(plan: Plan, ours: Entry, theirs: Entry) -> None:
    own = ours.question
    question = replace(theirs.question.with_private_of(own), id=own.id)
    if question != own:
        plan.questions[own.id] = question
    mirrored = [tip for tip in ours.forecasts if tip.origin is Origin.CLUB]
    ours_said, theirs_said = (set(map(_substance, tips)) for tips in (mirrored, theirs.forecasts))
    plan.replaced_forecasts += [tip.id for tip in mirrored if _substance(tip) not in theirs_said]
    for tip in theirs.forecasts:
        if _substance(tip) not in ours_said:
            plan.add_forecast(question, tip)
    if theirs.resolution and theirs.resolution != ours.resolution:
        plan.add_resolution(question, theirs.resolution)
    elif ours.resolution and not theirs.resolution:
        plan.reopened.append(own.id)


def _substance(tip: Forecast) -> Hashable:
    return fold(tip.forecaster), tip.made_at, tip.lead, tip.vouched, tip.mark, tip.belief
