"""The user's actions on bets."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from forecastdesk.journal import schema
from forecastdesk.journal.journal import Journal
from forecastdesk.model.bets import Bet, Settlement
from forecastdesk.model.errors import NeedsConsent
from forecastdesk.model.series import Series
from forecastdesk.reconcile.bets import Matches
from forecastdesk.text import bets


def understood(
    series: Series,
    matches: Matches,
    text: str,
    bettor: str,
    journal: Journal,
    day: date | None = None,
) -> tuple[Bet, str]:
    """A line's bet, and the currency that the series then has."""
    line, bettor = bets.read_line(text), journal.name_to_enter_under(series, bettor)
    bet = matches.typed(line, bettor, journal.now().astimezone(series.zone), day)
    return bet, bets.one_currency(series.aids.currency, line.currency)


class RelabelsBets(NeedsConsent):
    reply = "Change it for all"

    def __init__(self, held: str, currency: str) -> None:
        super().__init__(
            f"This series keeps its bets in {held}. All of them would show in "
            f"{currency or 'no currency'}, with their sums as they are."
        )


def save(
    journal: Journal, series: Series, bet: Bet, currency: str, *, relabel: bool = False
) -> Bet:
    """A new bet, or one that is edited."""
    series.require_bets()
    with journal.action("bet") as writer:
        held = writer.series(series.id).aids.currency
        if bets.would_relabel(held, currency) and not relabel:
            raise RelabelsBets(held, currency)
        series = writer.series(series.id).with_aids(currency=currency)
        bettor = writer.name_to_enter_under(series, bet.bettor)
        bet = replace(bets.plain(bet).checked(), bettor=bettor)
        if (before := writer.bet_with_id(bet.id)) and before.stated is not bet.stated:
            bet = bet.settled_by_hand(bet.stated, bet.payout)
        bet = writer.matches_for_bets(series, bet.day).linked(bet)
        writer.put_series(series)
        writer.put_bets(series, [bet])
        return bet


def settle(
    journal: Journal,
    series: Series,
    chosen: Sequence[Bet],
    settlement: Settlement,
    payout: int | None = None,
) -> None:
    """Open gives a bet back to its match's score."""
    stated = [bet.settled_by_hand(settlement, payout) for bet in chosen]

    with journal.action("settling a bet") as writer:
        writer.put_bets(series, stated)


def delete(journal: Journal, chosen: Sequence[Bet]) -> None:
    with journal.action("deleting bets") as writer:
        writer.remove(schema.bets, [bet.id for bet in chosen])


def share_records(journal: Journal, series_id: int, is_shared: bool) -> None:
    with journal.action("sharing bet records") as writer:
        writer.put_series(writer.series(series_id).with_aids(shares_bets=is_shared))
