"""A bettor's charts: profit against luck, closing-line value, and wins against prices."""

import numpy as np

from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.model.bets import Settlement, are_the_same_odds
from forecastdesk.model.moments import NO_DATE, day_number, from_day_number
from forecastdesk.review.figure import (
    Axis,
    AxisScale,
    Band,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    chance_axis,
)
from forecastdesk.review.figures.running import DAYS
from forecastdesk.scoring.bets import Account, luck
from forecastdesk.scoring.calibration import nearest_step
from forecastdesk.text import bets, show

_SHARE_WON = {Settlement.WON: 1, Settlement.LOST: 0}


def _day_ends(days: Ints) -> Ints:
    """A match without a date has no place on an axis of days."""
    ends = np.flatnonzero(np.diff(days, append=days[-1:] + 1))
    return np.asarray(ends[days[ends] != day_number(NO_DATE)])


def profit(account: Account, currency: str) -> Figure:
    counted, title = account.ledger.counted, "Profit against luck"
    ends = _day_ends(counted.day)
    if not len(ends):
        return Figure(title, "It begins with the first bet that is settled.")
    x = np.r_[counted.day[0] - 1, counted.day[ends]].astype(float)
    total = np.r_[0, np.cumsum(counted.profit)[ends]]
    reach = np.r_[0, luck(counted)[ends]]

    def text(at: int) -> str:
        return (
            f"{show.day(from_day_number(x[at]))}: {bets.in_money(total[at], currency, signed=True)}"
        )

    return Figure(
        title,
        f"At fair prices, a record lies inside the shade {show.BAND_TIMES}.",
        DAYS,
        Axis(f"Profit ({currency})" if currency else "Profit"),
        [
            Band(x, -reach, reach, Ink.NEUTRAL, "luck alone"),
            Line(x, total, Ink.OWN, "profit", bold=True),
        ],
        Spots(x, None, text),
    )


def closing_value(account: Account) -> Figure:
    values, title = account.closing_values, "Closing-line value"
    days, values = account.ledger.day[~np.isnan(values)], values[~np.isnan(values)]
    ends = _day_ends(days)
    if not len(ends):
        return Figure(title, "This needs closing odds: a bet's own, or a bookmaker's on its match.")
    x, average = days[ends].astype(float), np.cumsum(values)[ends] / (ends + 1)
    prices = zip(account.ledger.odds.tolist(), account.ledger.closing.tolist(), strict=True)
    beaten = sum(own > closing and not are_the_same_odds(own, closing) for own, closing in prices)
    sentence = (
        f"The odds taken beat the closing odds on {show.number(beaten)} of "
        f"{show.count(len(values), 'bet')}. Closing odds include the bookmaker's margin"
    )

    def text(at: int) -> str:
        return f"{show.day(from_day_number(x[at]))}: {show.percent(average[at], 1, signed=True)}"

    if account.fair_value is not None:
        sentence += f"; without it, the value is {show.percent(account.fair_value, 1, signed=True)}"
    return Figure(
        title,
        f"{sentence}.",
        DAYS,
        Axis("Average so far", AxisScale.PERCENT),
        [
            Line(x[[0, -1]] + [-1, 0], np.zeros(2), Ink.NEUTRAL, "the closing odds", dashed=True),
            Line(x, average, Ink.OWN, "the odds taken", bold=True)
            if len(x) > 1
            else Dots(x, average, Ink.OWN),
        ],
        Spots(
            x,
            None,
            text,
        ),
    )


def _by_tenths(chances: Floats, won: Floats, ink: Ink, name: str) -> Dots:
    tenth = nearest_step(chances, 10)
    counts = np.bincount(tenth)
    said, came = (
        np.bincount(tenth, each)[counts > 0] / counts[counts > 0] for each in (chances, won)
    )
    return Dots(said, came, ink, name, counts[counts > 0].astype(float))


def wins(account: Account) -> Figure:
    counted, title = account.ledger.counted, "Wins against prices"
    won = np.array([_SHARE_WON.get(each, np.nan) for each in counted.settlement], float)
    plain, won = counted.take(~np.isnan(won)), won[~np.isnan(won)]
    if not len(won):
        return Figure(title, "It begins with the first bet that is won or lost.")
    priced = _by_tenths(1 / plain.odds, won, Ink.OWN, "by the price")
    layers: list[Layer] = [
        Line(np.arange(2.0), np.arange(2.0), Ink.NEUTRAL, "break-even", dashed=True),
        priced,
    ]

    def text(at: int) -> str:
        return f"Priced at {show.percent(priced.x[at])}, {show.percent(priced.y[at])} won"

    own = np.array([bet.chance for bet in plain.bets], float)
    if (is_given := ~np.isnan(own)).any():
        layers.append(_by_tenths(own[is_given], won[is_given], Ink.GREEN, "by one's own chance"))
    return Figure(
        title,
        f"{show.number(won.sum())} of {show.count(len(won), 'bet')} won, where the prices implied "
        f"{show.number((1 / plain.odds).sum(), 1)}. Larger dots hold more bets.",
        chance_axis("The chance beforehand"),
        chance_axis("Won"),
        layers,
        Spots(
            priced.x,
            priced.y,
            text,
        ),
        "Half results and cash-outs are left out.",
    )
