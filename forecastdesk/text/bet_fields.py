"""What stands in the fields of a bet's form, and what that says."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from forecastdesk.model.bets import CENTS, Bet
from forecastdesk.text import bets, currencies, show, typed, typed_names

_WORDS = ("event", "market", "selection", "bookmaker")


def _figure(value: float | None, unit: float = 1) -> str:
    return show.plain(value / unit, 6) if value else ""


def texts_of(bet: Bet, currency: str) -> dict[str, str]:
    return {name: getattr(bet, name) for name in _WORDS} | {
        "odds": _figure(bet.odds),
        "closing": _figure(bet.closing),
        "stake": _figure(bet.stake, CENTS),
        "currency": currency,
        "chance": show.chance(bet.chance) if bet.chance else "",
        "tags": ", ".join(bet.tags),
        "payout": "0" if bet.payout == 0 else _figure(bet.payout, CENTS),
    }


def read(held: Bet, texts: Mapping[str, str]) -> tuple[Bet, str]:
    """The bet as its fields have it now, and the series' currency."""
    shown = texts_of(held, "")

    def figure(name: str, before: float | None, parse: Callable[[str], float]) -> float | None:
        if texts[name] == shown[name]:  # it has more digits than its field shows
            return before
        return parse(texts[name]) if texts[name].strip() else None

    stake, sign = bets.stake(texts["stake"])
    currency = bets.one_currency(currencies.currency_named(texts["currency"]), sign)
    bet = replace(
        held,
        **{name: texts[name].strip() for name in _WORDS},
        odds=figure("odds", held.odds, bets.odds) or bets.odds(texts["odds"]),
        stake=stake,
        closing=figure("closing", held.closing, bets.odds),
        chance=figure("chance", held.chance, typed.chance),
        tags=typed_names.tags(texts["tags"]),
        payout=bets.payout(texts["payout"], currency) if held.stated.has_a_payout else None,
    )
    return bet, currency
