"""A bettor's record in plain words, in slices, and as data for JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from forecastdesk.model.arrays import Objects, objects
from forecastdesk.model.beliefs import BAND_HOLDS
from forecastdesk.model.bets import Bet, BetRecord, Settlement
from forecastdesk.model.ledger import Ledger
from forecastdesk.model.messages import as_a_notice
from forecastdesk.model.moments import from_day_number
from forecastdesk.model.names import fold, roll_of
from forecastdesk.review.record import rounded
from forecastdesk.review.selection import Selection
from forecastdesk.review.sentences import Headline
from forecastdesk.review.words import capital, place_in
from forecastdesk.scoring.bets import Account
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.text import bets, show
from forecastdesk.text.tones import Tone, Toned, as_gain

_BANDS = {
    1.5: "below 1.50",
    2: "1.50 to 1.99",
    3: "2.00 to 2.99",
    5: "3.00 to 4.99",
    math.inf: "5.00 and up",
}
_HOW_LONG = "A true edge of 10% takes about 820 bets to show, and one of 5% about 3,500."
_TONES = {
    **dict.fromkeys((Settlement.OPEN, Settlement.VOID), Tone.UNDECIDED),
    **dict.fromkeys((Settlement.WON, Settlement.HALF_WON), Tone.GAIN),
    **dict.fromkeys((Settlement.LOST, Settlement.HALF_LOST), Tone.LOSS),
}
LIST_HEADINGS = ("Date", "Bet", "Odds", "Stake", "Closing", "Result", "Profit")
SLICE_HEADINGS = ("By", "Slice", "Bets", "Staked", "Profit", "Yield", "Luck alone", "Verdict")
RECORD_HEADINGS = ("Name", "Bets", "Yield", "Level stakes", "Against closing", "Verdict")
SELF_REPORTED = "Self-reported: a log can leave out its losers."


def within(ledger: Ledger, selection: Selection) -> Ledger:
    return ledger.take(selection.includes(ledger.day, objects([b.tags for b in ledger.bets])))


def _share(value: float | None) -> str:
    return show.percent(value, 1, signed=True)


def verdict(account: Account, currency: str) -> str:
    if not account.count:
        return "No bet is settled yet."
    reach, profit = account.reach_of_luck, account.profit
    place = place_in(profit, -reach, reach)
    made, luck = bets.in_money(profit, currency, signed=True), bets.in_money(reach, currency)
    opening = (
        f"{made} after {show.count(account.count, 'bet')} is {place} the ±{luck} "
        f"that luck gives {show.BAND_TIMES} at fair prices."
    )
    if account.is_beyond_luck:
        return f"{opening} At level stakes, the bets beat their prices by more than luck explains."

    if place == "above":
        lucky = f"One in {round(2 / (1 - BAND_HOLDS))} gets there by luck"
        return f"{opening} {lucky}, so it shows no edge yet. {_HOW_LONG}"
    return f"{opening} It shows no edge. {_HOW_LONG}"


def headlines(account: Account, currency: str) -> list[Headline]:
    closed, waiting = (
        int((~np.isnan(account.closing_values)).sum()),
        int(account.ledger.is_open.sum()),
    )
    return [
        Headline(
            "Profit",
            bets.in_money(account.profit, currency, signed=True),
            f"{show.number(account.count)} settled, {show.number(waiting)} open",
            "Open and void bets are left out.",
        ),
        Headline(
            "Yield",
            _share(account.yield_),
            f"of {bets.in_money(account.staked, currency)} staked",
            "The profit as a share of all stakes.",
        ),
        Headline(
            "Deepest loss",
            bets.in_money(account.deepest_loss, currency),
            "from a peak",
            "The furthest that the running profit has fallen below its best until then.",
        ),
        Headline(
            "Against closing odds",
            _share(account.closing_value),
            f"on {show.count(closed, 'bet')}",
            "Closing-line value: how much longer the odds taken were than those at the start.",
        ),
    ]


def _spelt_alike(names: Sequence[str], missing: str) -> Objects:
    roll = {fold(name): name or missing for name in roll_of(set(names))}
    spelt = {name: roll[fold(name)] for name in set(names)}
    return objects([spelt[name] for name in names])


def slices(ledger: Ledger) -> list[tuple[str, str, Account]]:
    """By size and never by profit, so that the luckiest does not stand first."""
    counted, found = ledger.counted, []
    for way, names in (
        ("Market", _spelt_alike([bet.market for bet in counted.bets], "Not given")),
        ("Bookmaker", _spelt_alike([bet.bookmaker for bet in counted.bets], "Not given")),
        (
            "Odds",
            objects(list(_BANDS.values()))[np.searchsorted(list(_BANDS), counted.odds, "right")],
        ),
    ):
        rows: dict[str, list[int]] = {}
        for at, name in enumerate(names):
            rows.setdefault(name, []).append(at)
        by_size = sorted(rows, key=lambda name: -len(rows[name]))
        order = [band for band in _BANDS.values() if band in rows] if way == "Odds" else by_size
        found += [(way, name, counted.take(rows[name])) for name in order]
    return [(way, name, Account(part, len(found))) for way, name, part in found]


def _standing(is_beyond_luck: bool) -> str:
    return "beyond luck" if is_beyond_luck else "no edge shown"


def slice_cells(ledger: Ledger, currency: str) -> list[list[str]]:
    return [
        [
            *(way, name, show.number(part.count), bets.in_money(part.staked, currency)),
            as_gain(bets.in_money(part.profit, currency, signed=True)),
            as_gain(_share(part.yield_)),
            *(f"±{bets.in_money(part.reach_of_luck, currency)}", _standing(part.is_beyond_luck)),
        ]
        for way, name, part in slices(ledger)
    ]


def list_cells(ledger: Ledger, currency: str, at: int) -> list[str]:
    bet: Bet = ledger.bets[at]
    settlement, day = ledger.settlement[at], from_day_number(ledger.day[at])
    result = "Due" if ledger.is_due[at] else settlement.capitalize()
    is_open = settlement is Settlement.OPEN
    tone = None if ledger.is_due[at] else _TONES.get(settlement)
    is_scored = ledger.is_by_the_score[at] and settlement is not bet.stated
    return [
        capital(show.day(day)),
        " · ".join(
            filter(None, (bets.title(bet), bet.bookmaker, *(f"#{tag}" for tag in bet.tags)))
        ),
        show.number(bet.odds, 2),
        bets.in_money(ledger.stake[at], currency),
        show.number(ledger.closing[at], 2),
        Toned(f"{result}, by the score" if is_scored else result, tone),
        "" if is_open else as_gain(bets.in_money(ledger.profit[at], currency, signed=True)),
    ]


def record_cells(record: BetRecord) -> list[str]:
    return [
        *(record.name, show.number(record.count), as_gain(_share(record.yield_))),
        *(as_gain(show.number(record.level_profit, 1, signed=True)), _share(record.closing_value)),
        _standing(record.is_beyond_luck),
    ]


def records_as_text(records: Sequence[BetRecord]) -> str:
    lines = (
        f"{name}: {yield_} yield, {level} at level stakes, {count} bets, {standing}"
        for name, count, yield_, level, _, standing in map(record_cells, records)
    )
    return "\n".join([f"Bets. {SELF_REPORTED}", *lines])


def records_for_a_chat(records: Sequence[BetRecord]) -> str:
    return as_a_notice(records_as_text(records))


def report_lines(ledger: Ledger, owner: str, currency: str) -> Iterator[str]:
    for name in ledger.bettors(owner):
        account = Account(ledger.of(name))
        yield from (name, f"  {verdict(account, currency)}")
        yield from (f"  {h.title}: {h.value} ({h.detail})" for h in headlines(account, currency))
        for way, part, count, _, profit, yield_, _, standing in slice_cells(
            account.ledger, currency
        ):
            yield f"  {way}, {part} ({count}): {profit}, {yield_}, {standing}"


def as_data(ledger: Ledger, owner: str) -> dict[str, Any]:
    def figures(account: Account) -> dict[str, Any]:
        return {
            "n": account.count,
            "open": int(account.ledger.is_open.sum()),
            "staked": account.staked,
            "profit": account.profit,
            "yield": rounded(account.yield_),
            "clv": rounded(account.closing_value),
            "verdict": Verdict.BETTER if account.is_beyond_luck else Verdict.UNDECIDED,
        }

    return {name: figures(Account(ledger.of(name))) for name in ledger.bettors(owner)}
