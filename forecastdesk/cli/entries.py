"""Commands that add forecasts, resolve questions and report on them."""

import json
from datetime import date
from typing import Any

import click

from forecastdesk.cli.session import DAY, Session, selection_options, series_option, with_session
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, require_kind
from forecastdesk.model.records import is_a_number, outcomes_for
from forecastdesk.model.setup import Which
from forecastdesk.text import advice, bets, describe, typed_names, typed_times
from forecastdesk.workflows.starting import started_here


@click.command(context_settings={"ignore_unknown_options": True})  # -180 is odds
@click.argument("chances", nargs=-1, required=True)
@series_option
@click.option("--question", default="", help="A statement, or a match as “Home - Away”.")
@click.option("--date", "day", type=DAY, help="The day, match day or due date.")
@click.option("--time", "kickoff", metavar="HH:MM", help="A new match's kick-off.")
@click.option("--outcomes", metavar="A,B,C", default="", help="A new question's named outcomes.")
@click.option("--unit", metavar="UNIT", help="It is a number in this unit, or a `date`.")
@click.option("--tag", "tags", multiple=True, help="A tag for its question.")
@click.option("--forecaster", metavar="NAME", help="Whose forecast it is. The default is yours.")
@click.option("--vouch", is_flag=True, help="It was written down in time, or mends a typo.")
@click.option("--kind", type=click.Choice([k.value for k in Kind]), help="Start a new series.")
@with_session
def add(
    session: Session,
    /,
    chances: tuple[str, ...],
    series_name: str,
    question: str,
    day: date | None,
    kickoff: str | None,
    outcomes: str,
    unit: str | None,
    tags: tuple[str, ...],
    forecaster: str | None,
    vouch: bool,
    kind: str | None,
) -> None:
    """Add or revise a forecast: one chance, one for each outcome, or an estimate such as 6-10."""
    from forecastdesk.journal import forecasting
    from forecastdesk.review import coherence, lookup
    from forecastdesk.text import tips

    if unknown := [text for text in chances if text.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    if unit and outcomes:
        raise InputError("A question has outcomes or a unit. Give --outcomes or --unit.")
    named = outcomes_for(unit) if unit else typed_names.outcomes(outcomes)
    with session.journal(create=kind is not None) as journal:
        if kind and not journal.find_series(series_name):
            series = started_here(Kind(kind), series_name)
            series = series.counted_in(named[0]) if is_a_number(len(named)) else series
        else:
            series = journal.series_named(series_name)
        require_kind(series, kind)

        meant = lookup.Wanted(question, day, typed_times.kickoff(kickoff or ""))
        asked = lookup.to_forecast(journal, series, meant, named=named)
        today = series.day_of(journal.now())
        belief = tips.belief_in_a_row(series, asked, chances, today)
        lookup.require_a_clear_order(meant, asked, belief)
        entry = forecasting.record_forecast(
            journal,
            series,
            asked,
            belief,
            forecaster,
            tags=typed_names.tags(",".join(tags)),
            vouched=vouch,
            keep_score=True,
        )
        saved = entry.forecasts[-1]
        is_kept = series.keeps_from(
            journal.settings().owner, saved.forecaster, entry, journal.now()
        )
        said = describe.with_its_outcome(belief if is_kept else saved.belief, entry.question)
        click.echo(f"Saved {said} for {describe.dated_title(entry.question)}.")
        way_on = "If it was made in time, add --vouch."
        amiss = coherence.after_saving(journal, series, entry, journal.now(), way_on)
        if remark := amiss or advice.certainty_remark(saved.belief):
            click.echo(remark)


@click.command(context_settings={"ignore_unknown_options": True})  # -3 is a number
@click.argument("result", required=False)
@click.option("--series", "series_name", metavar="NAME", help="The series.")
@click.option("--question", default="", help="Enough of the statement or match to tell it apart.")
@click.option("--date", "day", type=DAY, help="Its day. For rain, the default is yesterday.")
@click.option("--time", "kickoff", metavar="HH:MM", help="Where two sides meet twice that day.")
@click.option("--close", is_flag=True, help="In a club: end the tipping before the cut-off.")
@with_session
def resolve(
    session: Session,
    /,
    result: str | None,
    series_name: str | None,
    question: str,
    day: date | None,
    kickoff: str | None,
    close: bool,
) -> None:
    """Say what happened: an outcome, an amount, a score, a number, void or open.

    Without RESULT, list what is due.
    """
    from forecastdesk.journal.actions import StillOpen
    from forecastdesk.review import answers, lookup
    from forecastdesk.review.agenda import Agenda
    from forecastdesk.review.routine import result_taken
    from forecastdesk.workflows import results

    if result and result.startswith("--"):
        raise click.NoSuchOption(result)
    with session.journal() as journal:
        if result is None:
            wanted = journal.series_named(series_name) if series_name else None
            due = [(s, e) for s, e in Agenda(journal, journal.now()).due() if wanted in (None, s)]
            lines = [f"{s.name}: {describe.dated_title(e.question)}" for s, e in due]
            lines += [
                f"{s.name}: the bet on {bets.in_words(bet, s.aids.currency)}"
                for s, bet, _ in Agenda(journal, journal.now()).due_bets()
                if wanted in (None, s)
            ]
            click.echo("\n".join(lines) or "Nothing is due.")
            return
        if series_name is None:
            raise InputError("Name the series with --series.")
        series = journal.series_named(series_name)
        meant = lookup.Wanted(question, day, typed_times.kickoff(kickoff or ""))
        asked = lookup.to_resolve(journal, series, meant, result)
        lookup.require_a_clear_order(meant, asked, result)
        try:
            entry = results.record(journal, series, asked, result, close)
        except StillOpen as error:
            raise InputError(f"{error} If that is meant, add --close.") from None
        click.echo(result_taken(series, entry))
        if earned := answers.earned(journal.arrays(series.id), entry.question):
            click.echo(earned)


@click.command()
@series_option
@selection_options
@click.option(
    "--lead", type=click.IntRange(0), help="Score forecasts made exactly so many days ahead."
)
@click.option("--which", type=click.Choice([w.value for w in Which]), help="Score this forecast.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--bets", "of_bets", is_flag=True, help="Print the bettors' records instead.")
@with_session
def report(
    session: Session,
    /,
    series_name: str,
    lead: int | None,
    which: str | None,
    as_json: bool,
    of_bets: bool,
    **filters: Any,
) -> None:
    """Print a series' scores and verdicts."""
    from forecastdesk.review import summary
    from forecastdesk.review.bets import words
    from forecastdesk.review.selection import Selection

    if which and lead is not None:
        raise InputError("Choose either --lead or --which.")
    with session.journal() as journal:
        data = journal.arrays(journal.series_named(series_name).id)
        has_bets = (as_json or of_bets) and data.series.id in journal.series_with_bets()
        ledger = journal.ledger(data.series.id, journal.now()) if has_bets else None
    selection = Selection(choice=Which(which) if which else lead, **filters).checked()
    ledger = ledger and words.within(ledger, selection)
    if as_json:
        records = {"bets": words.as_data(ledger, data.owner)} if ledger else {}
        click.echo(
            json.dumps(summary.as_data(data, selection) | records, indent=2, allow_nan=False)
        )
    elif of_bets:
        lines = words.report_lines(ledger, data.owner, data.series.aids.currency) if ledger else ()
        click.echo("\n".join(lines) or "There are no bets.")
    else:
        click.echo(summary.as_text(data, selection))


COMMANDS = (add, resolve, report)
