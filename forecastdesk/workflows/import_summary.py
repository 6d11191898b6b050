"""A plan in words, for the window's preview and the command line alike."""

from collections import Counter

from forecastdesk.model.records import Entry, Forecast, Resolution
from forecastdesk.model.series import Series
from forecastdesk.reconcile.plan import Clash, Plan
from forecastdesk.text import describe, show
from forecastdesk.workflows.importing import Preview

_LISTED = 8


def _amounts(series: Series, questions: int, forecasts: int, results: int) -> str:
    counts = {series.rules.noun: questions, "forecast": forecasts, "result": results}
    return show.listed([show.count(n, noun) for noun, n in counts.items() if n]) or "nothing"


def counts(plan: Plan) -> list[str]:
    series, known = plan.series, plan.known
    fresh_results = len(plan.resolutions) - plan.replaced_results
    lines = [
        f"New: {_amounts(series, len(plan.new_questions), len(plan.forecasts), fresh_results)}."
    ]
    authors = Counter(forecast.forecaster for _, forecast in plan.forecasts)
    if authors:
        shares = [f"{name} ({show.number(n)})" for name, n in authors.most_common(_LISTED)]
        more = [f"{len(authors) - _LISTED} more"] * (len(authors) > _LISTED)
        lines.append(f"Forecasts by {show.listed(shares + more)}.")
    if plan.changed_questions or plan.replaced_results:
        updated = _amounts(series, len(plan.changed_questions), 0, plan.replaced_results)
        lines.append(f"Brought up to date: {updated}.")
    if plan.overturned:
        lines.append(
            f"This changes the outcome of {show.count(len(plan.overturned), series.rules.noun)}:"
        )
        lines += [_clash(series, change) for change in plan.overturned[:_LISTED]]
    if plan.late_tips:
        lines.append(
            f"Late, unless the secretary accepts them: {show.count(plan.late_tips, 'tip')}."
        )
    if known:
        held = _amounts(series, known["question"], known["forecast"], known["result"])
        lines.append(f"Already there: {held}.")
    lines += [f"Left out: {reason} ({show.number(n)})." for reason, n in (+plan.left_out).items()]
    return lines


def remarks(found: Preview) -> list[str]:
    """How one entry was understood, what the source asks the user to know, and skipped rows."""
    if found.batch is None or found.series is None:
        return []
    entry = max(found.batch.entries[:50], key=lambda e: (bool(e.forecasts), bool(e.resolution)))
    parts = [f"{f.forecaster} said {describe.belief(f)}" for f in entry.forecasts[:2]]
    example = "; ".join(
        [describe.dated_title(entry.question), *parts, describe.result(found.series, entry)]
    )
    return [f"Read, for example: {example}.", *found.batch.notes, *found.batch.bad_rows[:_LISTED]]


def clashes(plan: Plan) -> list[str]:
    """The first few, each with both values."""
    lines = [_clash(plan.series, clash) for clash in plan.clashes[:_LISTED]]
    return lines + [f"…and {len(plan.clashes) - _LISTED} more."] * (len(plan.clashes) > _LISTED)


def _clash(series: Series, clash: Clash) -> str:
    def value(fact: Forecast | Resolution) -> str:
        if isinstance(fact, Forecast):
            return f"{show.chances(fact.probabilities)} by {fact.forecaster}"
        return describe.result(series, Entry(clash.question, (), fact))

    about = describe.dated_title(clash.question)
    return f"{about}: the journal has {value(clash.held)}, the file {value(clash.offered)}."
