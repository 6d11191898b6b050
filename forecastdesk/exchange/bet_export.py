"""A series' bets as a table."""

from collections.abc import Iterator

from forecastdesk.exchange.spreadsheet import Cell
from forecastdesk.model.bets import CENTS, Settlement
from forecastdesk.model.ledger import Ledger
from forecastdesk.model.series import Series


def as_table(series: Series, ledger: Ledger) -> Iterator[list[Cell]]:
    """It imports again to the same record."""
    yield [
        *("date", "placed", "bettor", "event", "market", "selection", "odds", "stake", "currency"),
        *(
            "bookmaker",
            "closing odds",
            "chance",
            "tags",
            "result",
            "profit",
            "settled by the score",
        ),
    ]
    columns = ledger.bets, ledger.settlement, ledger.profit, ledger.is_by_the_score
    for bet, settlement, profit, is_by_score in zip(*columns, strict=True):
        row = [
            *(bet.day, bet.placed.astimezone(series.zone).isoformat(), bet.bettor, bet.event),
            *(bet.market, bet.selection, bet.odds, bet.stake / CENTS, series.aids.currency),
            *(
                bet.bookmaker,
                bet.closing,
                None if bet.chance is None else f"{100 * bet.chance:.10g}%",
            ),
            *(", ".join(bet.tags), settlement.value),
            None if settlement is Settlement.OPEN else round(float(profit), 2),
            "yes" if is_by_score else None,
        ]
        yield [None if cell == "" else cell for cell in row]
