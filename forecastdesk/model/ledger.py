"""A series' bets as columns, settled as stated or by their matches' results."""

from collections.abc import Callable, Hashable, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from forecastdesk.model import choice
from forecastdesk.model.arrays import (
    ArrayTable,
    Bools,
    Floats,
    Ints,
    Objects,
    SeriesArrays,
    objects,
)
from forecastdesk.model.bets import CENTS, CLOSING, Bet, Settlement, Wager, has_passed, profit_of
from forecastdesk.model.deadlines import closed_by
from forecastdesk.model.moments import day_number, from_day_number
from forecastdesk.model.names import fold, owner_first
from forecastdesk.model.records import Role
from forecastdesk.model.results import VOID, is_decided
from forecastdesk.model.setup import Which

_BY_QUARTERS_AHEAD = {
    -1: Settlement.HALF_LOST,
    0: Settlement.VOID,
    1: Settlement.HALF_WON,
}


@dataclass(frozen=True)
class Ledger(ArrayTable):
    """In the order of their events. Money is in whole units of the currency."""

    bets: Objects  # each on the day that its match has now
    bettor: Objects
    day: Ints
    settlement: Objects
    odds: Floats
    stake: Floats
    profit: Floats
    closing: Floats  # NaN where unknown, like the next
    fair_chance: Floats  # by the closing market, less its margin
    event: Ints  # the same for bets on one match
    backed: Ints  # the same for those on one thing in it
    is_due: Bools
    is_by_goals: Bools  # whether its match settles it, or will

    @cached_property
    def is_open(self) -> Bools:
        return np.asarray(self.settlement == Settlement.OPEN.value)

    @cached_property
    def is_by_the_score(self) -> Bools:
        """Settled, and not on anyone's word."""
        yields = np.array([bet.yields_to_the_score for bet in self.bets], bool)
        return np.asarray((self.is_by_goals | yields) & ~self.is_open)

    @cached_property
    def counted(self) -> "Ledger":
        return self.take(~self.is_open & (self.settlement != Settlement.VOID.value))

    def bettors(self, owner: str) -> list[str]:
        return owner_first(set(self.bettor), owner)

    def to_show(self, wanted: str, owner: str) -> str:
        """Whose bets: the wanted one's, or else the owner's, or anyone's if those are none."""
        bettors = self.bettors(owner)
        return wanted if wanted in (*bettors, owner) else next(iter(bettors), owner)

    def of(self, bettor: str) -> "Ledger":
        return self.take(
            np.isin(self.bettor, [n for n in set(self.bettor) if fold(n) == fold(bettor)])
        )


class _Match(NamedTuple):
    day: int
    outcomes: tuple[str, ...]
    outcome: int
    goals: list[float]
    for_bets: int
    had_extra_time: bool


def _by_score(bet: Bet, match: _Match) -> Settlement:
    home, away = match.goals
    if match.outcome == VOID:
        return Settlement.VOID
    if bet.wager in match.outcomes and is_decided(match.outcome):
        is_won = match.outcomes[match.for_bets] == bet.wager
    elif not bet.needs_the_goals or np.isnan(home):
        return Settlement.OPEN
    elif bet.wager in (Wager.BOTH_SCORE, Wager.NOT_BOTH):
        is_won = bool(home and away) == (bet.wager is Wager.BOTH_SCORE)
    else:
        ahead = round(4 * (home + away - bet.line)) * (1 if bet.wager is Wager.OVER else -1)
        if ahead in _BY_QUARTERS_AHEAD:
            return _BY_QUARTERS_AHEAD[ahead]
        is_won = ahead > 0
    return Settlement.WON if is_won else Settlement.LOST


def bookmakers_in(data: SeriesArrays) -> list[str]:
    """Those whose odds are the market's, and closing ones most of all."""
    names = (each.name for each in data.forecasters if data.role_of(each.name) is Role.BOOKMAKER)
    return sorted(names, key=lambda name: (CLOSING not in fold(name), fold(name)))


def _closing_markets(data: SeriesArrays) -> dict[int, int]:
    """For each match's row, that of a bookmaker's last odds: closing ones, if there are any."""
    forecasts, rows = data.forecasts, choice.scored(data, Which.LAST)
    rows = rows[forecasts.beliefs["odds"][rows, 0] > 0]
    places = {each.name: at for at, each in enumerate(data.forecasters)}
    markets: dict[int, int] = {}
    for name in reversed(bookmakers_in(data)):
        own = rows[forecasts.forecaster[rows] == places[name]]
        markets.update(zip(forecasts.question[own].tolist(), own.tolist(), strict=True))
    return markets


def ledger_of(
    bets: Sequence[Bet],
    data: SeriesArrays,
    now: datetime,
    not_over: Set[int],
    thing_backed: Callable[[Bet], Hashable],
) -> Ledger:
    """`not_over` has the ids of the matches that are being played, or are still to come."""
    questions, markets = data.questions, _closing_markets(data)
    columns = (
        questions.day,
        questions.outcomes,
        questions.outcome,
        questions.goals,
        questions.outcome_for_bets,
        questions.after_extra_time,
    )
    matches = list(map(_Match, *(column.tolist() for column in columns)))
    row_of = {id_: row for row, id_ in enumerate(questions.id.tolist())}
    odds, chances = data.forecasts.beliefs["odds"], data.forecasts.probabilities
    today, has_closed = data.series.day_of(now), closed_by(questions.cutoff, now)
    events: dict[object, int] = {}
    things: dict[object, int] = {}
    current, settlements, figures, backed = [], [], [], []
    for bet in bets:
        closing, fair, row = bet.closing, None, row_of.get(bet.match_id)
        day, is_over = day_number(bet.day), bet.match_id not in not_over
        # Its event may have been put off since the log was read.
        is_early = bet.has_an_early_result(None if row is None else is_over, today)
        settlement = Settlement.OPEN if is_early else bet.stated
        key: object = fold(bet.event) or bet.id, day
        is_by_goals = False
        if row is not None:
            match, key = matches[row], row
            if day != match.day:
                bet = bet.on_the_day_of_its_match(from_day_number(match.day))
            day, is_void = match.day, match.outcome == VOID
            is_by_goals = bet.is_left_to_its_match(match.had_extra_time, is_void=is_void)
            if is_by_goals and (scored := _by_score(bet, match)) is not Settlement.OPEN:
                settlement = scored
            if row in markets and bet.wager in match.outcomes and has_closed[row]:
                place = markets[row], match.outcomes.index(bet.wager)
                closing, fair = closing or odds[place], chances[place]
        if settlement is not Settlement.OPEN:  # though its match may have lost its date since
            day = day_number(bet.day)
        current.append(bet)
        backed.append(things.setdefault((key, thing_backed(bet)), len(things)))
        settlements.append(settlement)
        figures.append(
            (
                *(day, bet.odds, bet.stake, profit_of(bet, settlement), closing, fair),
                *(
                    events.setdefault(key, len(events)),
                    has_passed(bet.day, today) and is_over and settlement is Settlement.OPEN,
                    is_by_goals,
                ),
            )
        )
    days, prices, stake, profit, closings, fairs, event, is_due, by_goals = (
        np.array(figures, float).reshape(-1, 9).T
    )
    ledger = Ledger(
        bets=objects(current),
        bettor=objects([bet.bettor for bet in bets]),
        day=days.astype(np.int64),
        settlement=objects(settlements),
        odds=prices,
        stake=stake / CENTS,
        profit=(profit / CENTS).round(8),
        closing=closings,
        fair_chance=fairs,
        event=event.astype(np.int64),
        backed=np.array(backed, np.int64),
        is_due=is_due.astype(bool),
        is_by_goals=by_goals.astype(bool),
    )

    return ledger.take(np.argsort(days, kind="stable"))
