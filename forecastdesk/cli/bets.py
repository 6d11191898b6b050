"""Commands that log and settle bets."""

from datetime import date

import click

from forecastdesk.cli.session import DAY, Session, series_option, with_session
from forecastdesk.model.bets import Settlement
from forecastdesk.model.errors import InputError
from forecastdesk.text import bets

_bettor_option = click.option("--bettor", metavar="NAME", default="", help="The default is you.")


@click.command()
@click.argument("line")
@series_option
@click.option("--date", "day", type=DAY, help="The day of its event.")
@_bettor_option
@with_session
def bet(session: Session, /, line: str, series_name: str, day: date | None, bettor: str) -> None:
    """Log a bet, such as "Northby @ 6/4 10"."""
    from forecastdesk.journal import betting

    with session.journal() as journal:
        series = journal.series_named(series_name)
        matches = journal.matches_for_bets(series, day or series.day_of(journal.now()))
        saved, currency = betting.understood(series, matches, line, bettor, journal, day)
        saved = betting.save(journal, series, saved, currency)
    how = bets.how_it_settles(saved, by_its_match=matches.will_settle(saved))
    click.echo(f"Saved {bets.in_words(saved, currency)}. {how}")


@click.command()
@click.argument("result")
@series_option
@click.option("--bet", "words", default="", help="Enough of its words to tell it apart.")
@click.option("--date", "day", type=DAY, help="The day of its event.")
@click.option("--payout", metavar="MONEY", help="What a cash-out paid.")
@_bettor_option
@with_session
def settle(
    session: Session,
    /,
    result: str,
    series_name: str,
    words: str,
    day: date | None,
    payout: str | None,
    bettor: str,
) -> None:
    """Say how a bet ended: won, lost, half-won, half-lost, void, cashed-out or open."""
    from forecastdesk.journal import betting
    from forecastdesk.review import lookup

    settlement = bets.settlement(result)
    if settlement is None:
        raise InputError(f"“{result}” is none of {', '.join(Settlement)}.")
    with session.journal() as journal:
        series = journal.series_named(series_name)
        meant = lookup.bet_to_settle(journal, series, lookup.Wanted(words, day), bettor, settlement)
        currency = series.aids.currency
        paid = bets.payout(payout, currency) if payout else None
        betting.settle(journal, series, [meant], settlement, paid)
    click.echo(f"{bets.in_words(meant, currency)}: {settlement}.")


COMMANDS = (bet, settle)
