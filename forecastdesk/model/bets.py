"""A bet as its bettor logs it. Money is in hundredths of the series' currency."""

from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.records import new_id

CENTS = 100
_MOST_MONEY, _LONGEST_ODDS = 10**9 * CENTS, 10**6


CLOSING = "closing"  # in a bookmaker's name, it marks the odds at the start


class Settlement(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    HALF_WON = "half won"
    HALF_LOST = "half lost"
    VOID = "void"
    CASHED_OUT = "cashed out"

    @property
    def has_a_payout(self) -> bool:
        return self is Settlement.CASHED_OUT


class Wager(StrEnum):
    """What a match's result can settle. The first three are named like its outcomes."""

    HOME = "home"
    DRAW = "draw"
    AWAY = "away"
    OVER = "over"
    UNDER = "under"
    BOTH_SCORE = "both score"
    NOT_BOTH = "not both"


class Bet(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    id: int = field(default_factory=new_id)
    bettor: str = ""
    placed: datetime
    day: date  # of its event
    event: str
    market: str = ""
    selection: str = ""
    odds: float
    stake: int
    bookmaker: str = ""
    closing: float | None = None
    chance: float | None = None  # the bettor's own
    tags: tuple[str, ...] = ()
    stated: Settlement = Settlement.OPEN
    payout: int | None = None  # of one that was cashed out
    # What is stated only follows from a profit, or from another journal's score.
    yields_to_the_score: bool = False
    link: str = ""  # its identity in the file that it came from
    match_id: int | None = None
    wager: Wager | None = None
    line: float = 0  # of goals, for over and under

    @property
    def follows_the_score(self) -> bool:
        """Nobody has said how it ended, so that its match's result can."""
        return self.stated is Settlement.OPEN or self.yields_to_the_score

    @property
    def needs_the_goals(self) -> bool:
        """As against who won."""
        return self.wager not in (None, Wager.HOME, Wager.DRAW, Wager.AWAY)

    def can_be_settled(self, had_extra_time: bool) -> bool:
        """By its match. After extra time, the goals of the ninety minutes are not known."""
        return not (had_extra_time and self.needs_the_goals)

    def is_left_to_its_match(self, had_extra_time: bool, *, is_void: bool) -> bool:
        """A void match voids any bet on it."""
        is_decided_by_it = bool(self.wager) and self.can_be_settled(had_extra_time)
        return self.follows_the_score and (is_void or is_decided_by_it)

    def has_an_early_result(self, is_match_over: bool | None, today: date) -> bool:
        """Until its event is over, one that follows from a profit is only a sheet's formula.

        Without a match, that goes by its day. A cash-out does come early.
        """
        is_over = has_passed(self.day, today) if is_match_over is None else is_match_over
        return self.yields_to_the_score and not is_over

    def on_the_day_of_its_match(self, day: date) -> "Bet":
        """While that has no date, it keeps its own."""
        return self if day == NO_DATE else replace(self, day=day)

    def settled_by_hand(self, settlement: Settlement, payout: int | None) -> "Bet":
        """What the user states overrules the score."""
        return replace(self, stated=settlement, payout=payout, yields_to_the_score=False).checked()

    def checked(self) -> "Bet":
        if not (self.event or self.selection):
            raise InputError("Say what the bet is on.")
        if self.stated.has_a_payout != (self.payout is not None):
            raise InputError("A bet that was cashed out needs its payout, and no other has one.")
        checked_odds(self.odds)
        checked_stake(self.stake)
        profit, most = (self.payout or 0) - self.stake, winnings(self.stake, self.odds)
        if profit < -self.stake or not (profit <= most or is_about(profit, most, self.stake)):
            raise InputError("A payout lies between nothing and what a win would have paid.")
        return self


def has_passed(day: date, today: date) -> bool:
    """Of a bet's event, which may take until the end of its day."""
    return day < today


def checked_odds(odds: float) -> float:
    if not 1 < odds <= _LONGEST_ODDS:
        raise InputError(f"Odds of {odds:g} cannot be right: decimal odds are above 1.")
    return odds


def checked_stake(stake: int) -> int:
    if not 0 < stake <= _MOST_MONEY:
        raise InputError("A stake is more than nothing, and at most a billion.")
    return stake


# What each earns: a share of the winnings, and a share of the stake.
EARNINGS = {
    Settlement.WON: (1, 0),
    Settlement.HALF_WON: (0.5, 0),
    Settlement.HALF_LOST: (0, -0.5),
    Settlement.LOST: (0, -1),
    Settlement.VOID: (0, 0),
    Settlement.OPEN: (0, 0),
    Settlement.CASHED_OUT: (0, -1),  # and its payout
}
_ODDS_ROUNDING = 0.0051  # a log writes 13/8 as 2.63 or 2.62


def winnings(stake: float, odds: float) -> float:
    return stake * (odds - 1)


def are_the_same_odds(one: float, other: float) -> bool:
    return abs(one - other) <= _ODDS_ROUNDING


def is_about(profit: float, due: float, stake: float) -> bool:
    """To the cent or, of winnings, as far as odds such as 1.33 are rounded."""
    return abs(due - profit) <= 1 + _ODDS_ROUNDING * stake * (profit > 0)


def profit_of(bet: Bet, settlement: Settlement) -> float:
    of_winnings, of_stake = EARNINGS[settlement]
    return of_winnings * winnings(bet.stake, bet.odds) + of_stake * bet.stake + (bet.payout or 0)


class BetRecord(Struct, frozen=True):
    """All that a club may learn of someone's bets: no stake, and no single bet."""

    name: str
    count: int
    yield_: float = field(name="yield")
    level_profit: float  # at one unit on each
    closing_value: float | None
    is_beyond_luck: bool
