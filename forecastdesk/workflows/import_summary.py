"""A plan in words, for the window's preview and the command line alike."""

from collections import Counter
from itertools import islice

from msgspec.structs import replace

from forecastdesk.model.records import Entry, Forecast
from forecastdesk.model.series import Series
from forecastdesk.reconcile.plan import Clash, Plan
from forecastdesk.text import bets, describe, show
from forecastdesk.workflows.importing import Preview

_LISTED = 8


def _amounts(series: Series, counts: Counter[str]) -> str:
    nouns = {"question": series.noun, "forecast": "forecast", "result": "result", "bet": "bet"}
    named = [show.count(counts[key], noun) for key, noun in nouns.items() if counts[key]]
    return show.listed(named) or "nothing"


def counts(plan: Plan) -> list[str]:
    series, known = plan.series, plan.known
    lines = [f"New: {_amounts(series, plan.new)}."]

    authors = Counter(forecast.forecaster for _, forecast in plan.forecasts)
    if authors:
        shares = [f"{name} ({show.number(n)})" for name, n in authors.most_common()]
        lines.append(f"Forecasts by {show.first_few(shares, _LISTED)}.")
    if plan.updated:
        lines.append(f"Brought up to date: {_amounts(series, plan.updated)}.")

    if plan.overturned:
        lines.append(
            f"This changes the outcome of {show.count(len(plan.overturned), series.noun)}:"
        )
        lines += [_clash(series, change) for change in plan.overturned[:_LISTED]]
    beside = [
        f"{part.series.tied.element.noun} ({show.count(len(part.readings), 'day')})"
        for part in plan.beside
        if part.readings
    ]
    if beside:
        lines.append(f"Also for the station: {show.listed(beside)}.")
    if by_score := plan.bets_left_to_scores:
        lines.append(f"Left to their matches' scores: {show.count(by_score, 'bet')}.")
    if plan.late_tips:
        lines.append(
            f"Late, unless the secretary accepts them: {show.count(plan.late_tips, 'tip')}."
        )
    if known.total():
        lines.append(f"Already there: {_amounts(series, known)}.")
    lines += [f"Left out: {reason} ({show.number(n)})." for reason, n in (+plan.left_out).items()]
    return lines


def remarks(found: Preview) -> list[str]:
    """How one entry was understood, what the source asks the user to know, and skipped rows."""
    if found.batch is None or found.series is None:
        return []
    if found.batch.bets:
        bet = found.batch.bets[0]
        said = bets.in_words(bet, found.batch.currency)
        read = f"{bet.bettor}, {show.day(bet.day)}, {said}, {bet.stated}"
        return [
            f"Read, for example: {read}.",
            *found.batch.notes,
            *map(str, found.batch.bad_rows[:_LISTED]),
        ]
    if not found.batch.entries:
        return found.batch.notes
    entry = max(
        found.batch.entries[:50], key=lambda e: (bool(e.forecasts), bool(e.resolution or e.reading))
    )
    parts = [
        f"{describe.belief(f.belief, entry.question)} by {f.forecaster}"
        for f in entry.forecasts[:2]
    ]
    example = "; ".join(
        [describe.dated_title(entry.question), *parts, describe.result(found.series, entry)]
    )
    return [
        f"Read, for example: {example}.",
        *found.batch.notes,
        *map(str, found.batch.bad_rows[:_LISTED]),
    ]


def clashes(plan: Plan) -> list[str]:
    """The first few, each with both values."""
    every = ((part.series, clash) for part in plan.parts for clash in part.clashes)
    lines = [_clash(*each) for each in islice(every, _LISTED)] + plan.clashes_in_words[:_LISTED]
    if plan.clash_count > _LISTED:
        lines.append(f"…and {plan.clash_count - _LISTED} more.")
    return lines


def _clash(series: Series, clash: Clash) -> str:
    series = clash.series or series

    def value(fact: Forecast | Entry) -> str:
        if isinstance(fact, Forecast):
            return f"{describe.belief(fact.belief, clash.question)} by {fact.forecaster}"
        return describe.result(series, replace(fact, question=clash.question))

    about = describe.dated_title(clash.question)
    if clash.series:
        about += f", {series.name}"
    elif series.tie and series.asks_for_numbers:
        about += f", {series.tie.element.noun}"
    return f"{about}: the journal has {value(clash.held)}, the file {value(clash.offered)}."
