"""The plan that makes a member's series mirror the club file. The member's own words stay."""

from collections.abc import Sequence

from msgspec.structs import replace

from forecastdesk.model.batch import Batch
from forecastdesk.model.records import Entry, Forecast, Origin, fold
from forecastdesk.model.series import Series
from forecastdesk.reconcile import pairing
from forecastdesk.reconcile.plan import Plan, same_forecast


def mirror_plan(series: Series, published: Batch, held: Sequence[Entry]) -> Plan:
    plan, pairs = Plan(series, published.roles), pairing.pair_up(series, published.entries, held)
    for at, entry in enumerate(published.entries):
        if at not in pairs:
            plan.new_questions.append(entry.question)
        _follow(plan, pairs.get(at) or Entry(entry.question), entry)
    kept = {entry.question.id for entry in pairs.values()}
    for entry in held:
        if entry.question.id not in kept and series.is_refereed(entry.question.link):
            # The secretary has deleted it; it stays as a question of the member's own.
            _follow(plan, entry, Entry(replace(entry.question, link=""), (), entry.resolution))
    return plan


def _follow(plan: Plan, ours: Entry, theirs: Entry) -> None:
    own = ours.question
    question = replace(theirs.question, id=own.id, note=own.note, tags=own.tags)
    if question != own:
        plan.changed_questions.append(question)
    mirrored = [tip for tip in ours.forecasts if tip.origin is Origin.CLUB]
    plan.replaced_forecasts += [tip.id for tip in mirrored if not _among(tip, theirs.forecasts)]
    plan.forecasts += [(own.id, tip) for tip in theirs.forecasts if not _among(tip, mirrored)]
    if theirs.resolution and theirs.resolution != ours.resolution:
        plan.resolutions.append((own.id, theirs.resolution))
    elif ours.resolution and not theirs.resolution:
        plan.reopened.append(own.id)


def _among(tip: Forecast, others: Sequence[Forecast]) -> bool:
    def occasion(forecast: Forecast) -> object:
        return fold(forecast.forecaster), forecast.made_at, forecast.lead, forecast.vouched

    return any(occasion(tip) == occasion(other) and same_forecast(tip, other) for other in others)
