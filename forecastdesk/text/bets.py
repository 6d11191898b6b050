"""Bets in words: money, results, markets, and a whole bet on one line."""

import re
from collections.abc import Container, Hashable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from forecastdesk.model.bets import CENTS, Bet, Settlement, Wager, checked_odds, checked_stake
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.text import prices, show, typed, typed_names
from forecastdesk.text.currencies import CURRENCY, MONEY, SIGNS_OF_MONEY, currency_named
from forecastdesk.text.estimates import with_unit
from forecastdesk.text.outcome_words import (
    LOST,
    NO_WORDS,
    TO_WIN,
    UNDECIDED,
    VOIDED,
    WON,
    YES_WORDS,
    word_in,
)

_RESULTS = {
    Settlement.WON: "winner|gewinn|g",
    Settlement.LOST: "loser|verlust",
    Settlement.HALF_WON: "half won|half win|hw|won half|½ won|½ win|halb gewonnen|halber gewinn",
    Settlement.HALF_LOST: "half lost|half loss|half lose|hl|lost half|½ lost"
    "|halb verloren|halber verlust",
    Settlement.VOID: "pushed|refund|refunded|returned|non runner|storno|erstattet|einsatz zurück",
    Settlement.CASHED_OUT: "cashed out|cash out|cashout|cashed|ausgezahlt|ausbezahlt",
    Settlement.OPEN: "unsettled|running|offen|ausstehend||?",
}
_AS_ELSEWHERE = {
    Settlement.WON: WON | YES_WORDS,
    Settlement.LOST: LOST | NO_WORDS,
    Settlement.VOID: VOIDED,
    Settlement.OPEN: UNDECIDED,
}
_SETTLEMENTS = {
    word: each
    for each, words in _RESULTS.items()
    for word in (*words.split("|"), *_AS_ELSEWHERE.get(each, ()))
}
WHOLE_MATCH = "match|game|full ?time|ft"
_NINETY_MINUTES = (
    rf"1 ?x ?2|(?:(?:{WHOLE_MATCH}) )?result|match odds|"
    r"3 ?way|3 ?weg|(?:end)?ergebnis|tendenz"
)
# As a market. Beside a side's name, a "winner" may be that of the season.
_WINNER = rf"{TO_WIN}|(?:match )?winner|sieg(?:er|wette)|single|einzel(?:wette)?"
_TOTALS = (
    r"(?:(?:total )?goals? )?(?:over ?/? ?under|o/u|ou|totals?|goals|über ?/? ?unter|tore)"
    r"(?: goals| tore)?"
)
_BOTH = r"both teams to score|both to score|btts|gg/ng|beide (?:teams )?treffen"
_LINE = r"(\d(?:[.,](?:0|00|25|5|50|75))?)"
_MOST_GOALS = 6.5  # a higher line is more likely of corners or points
_ONE_LINE = re.compile(
    rf"(?P<what>.+?) ?@ ?(?P<odds>\S+) (?:for |x ?)?"
    rf"(?P<stake>[{typed.MINUS}]?(?:{CURRENCY})?[{typed.MINUS}]?[\d.,]+"
    rf"(?: ?(?:{CURRENCY})(?!\w))??)(?: (?P<rest>(?!(?:{CURRENCY})(?!\S))[^@]+))?"
)
_STAKE_FIRST = re.compile(r"^(\S*\d\S*) on (.+?) (?:at|@) ?(\S+)")
_NO_PLAIN_BETS = {
    r"lay": "Log a lay as a bet of its liability, at odds of o / (o − 1), against the selection.",
    r"e/w|ew|each[ -]?way": "Log an each-way bet as two: one on the win, and one on the place.",
    r"free ?bet|gratiswette|freiwette": "A free bet risks no stake, so it has no place in a yield.",
}
_CHANCE = re.compile(r"(?<!\S)\d+(?:[.,]\d+)? ?%")


def amount(text: str, marks: Container[str]) -> tuple[Decimal, str]:
    """In hundredths, and its currency if it bears one. `marks` may part its thousands."""
    found = MONEY.fullmatch(single_spaced(text))
    digits = typed.ungrouped(found["digits"].strip(), marks) if found else ""
    if not (found and re.fullmatch(r"\d{0,15}[.,]?\d{1,20}", digits)):
        raise InputError(f"“{text.strip()}” is no amount of money.")
    sign = -1 if (found["sign"] + found["inner"]).strip("+") else 1
    return sign * Decimal(digits.replace(",", ".")) * CENTS, currency_named(
        found["before"] or found["after"] or ""
    )


def is_nothing(text: str) -> bool:
    """Of a sum of money: zero, or left out."""
    return not re.search("[1-9]", text)


def can_be_payouts(sums: Iterable[str]) -> bool:
    """A lost bet pays nothing, so a figure for every bet is something else."""
    return any(map(is_nothing, sums))


def is_negative(text: str) -> bool:
    try:
        return amount(text, ".,")[0] < 0
    except InputError:
        return False


def money(text: str) -> tuple[int, str]:
    cents, currency = amount(text, show.thousands_separator())
    if abs(cents - round(cents)) > Decimal("1e-6"):
        raise InputError(f"“{text.strip()}” has more than two decimals.")
    return round(cents), currency


def stake(text: str) -> tuple[int, str]:
    cents, currency = money(text)
    return checked_stake(cents), currency


def payout(text: str, currency: str) -> int:
    cents, named = money(text)
    one_currency(currency, named)
    return cents


def odds(text: str) -> float:
    return checked_odds(prices.read([text])[0])


def would_relabel(held: str, currency: str) -> bool:
    """A series keeps all its bets in one currency, from the first that names one."""
    return fold(held) not in ("", fold(currency))


def one_currency(held: str, given: str) -> str:
    if given and would_relabel(held, given):
        raise InputError(f"This series keeps its bets in {held}, not {given}.")
    return held or given


def require_plain(words: str, tags: Sequence[str] = ()) -> None:
    """These earn by other sums."""
    for pattern, advice in _NO_PLAIN_BETS.items():
        is_tagged = any(re.fullmatch(pattern, tag, re.IGNORECASE) for tag in tags)
        if is_tagged or re.search(rf"(?i)(?<![\w/])(?:{pattern})(?![\w/])", words):
            raise InputError(advice)


def plain(bet: Bet) -> Bet:
    """Without a selection, the event says what is bet on."""
    require_plain(f"{bet.market} {bet.selection or bet.event}", bet.tags)
    return bet


def settlement(text: str) -> Settlement | None:
    word = word_in(text)
    return _SETTLEMENTS.get(word) or _SETTLEMENTS.get(fold(re.sub(r"[-_]", " ", word)))


def in_money(value: float, currency: str, *, signed: bool = False) -> str:
    return with_unit(show.number(value, 2, signed=signed), (currency,))


def event_of(home: str, away: str) -> str:
    return " - ".join(filter(None, (home, away)))


@lru_cache(maxsize=4096)
def _pick_in(market: str, selection: str) -> str:
    """Without a market that goes without saying."""
    is_plain = re.fullmatch(f"{_NINETY_MINUTES}|{_WINNER}|{_TOTALS}", fold(market))
    return " ".join(filter(None, ("" if is_plain and selection else market, selection)))


def title(bet: Bet) -> str:
    return ": ".join(filter(None, (bet.event, _pick_in(bet.market, bet.selection))))


def thing_backed(bet: Bet) -> Hashable:
    """The same for two bets on one event that win and lose together, however they are worded."""
    if bet.wager:
        return bet.wager, bet.line
    return fold(_pick_in(bet.market, bet.selection) if bet.match_id else title(bet))


def in_words(bet: Bet, currency: str) -> str:
    price = f"{in_money(bet.stake / CENTS, currency)} at {show.number(bet.odds, 2)}"
    return f"{title(bet)}, {price}" + (f" with {bet.bookmaker}" if bet.bookmaker else "")


def waits_for(bet: Bet) -> str:
    """What of its match would settle it."""
    return "score" if bet.needs_the_goals else "result"


def how_it_settles(bet: Bet, *, by_its_match: bool) -> str:
    if bet.day == NO_DATE:
        return "It waits for its match, which has no date yet."
    if by_its_match:
        return f"The {waits_for(bet)} of {show.long_day(bet.day)} settles it."
    return f"It falls due after {show.long_day(bet.day)}."


class Backed(NamedTuple):
    """What a market and a selection say. Without a wager, the selection may name a side."""

    wager: Wager | None
    line: float = 0
    side: str = ""
    needs_a_draw: bool = True  # a match without one may have gone to extra time, or be in sets


@lru_cache(maxsize=4096)
def backed(market: str, selection: str) -> Backed | None:
    """None unless the words are certainly about the whole match's result or goals."""
    market, selection = fold(market), fold(selection)
    if both := re.fullmatch(
        rf"(?:{_BOTH})(?: ?[:–-]? ?(?:{_BOTH})?)?(?: (\S+))?",
        f"{market} {selection}".strip(),
    ):
        wagers = dict.fromkeys((None, *YES_WORDS), Wager.BOTH_SCORE) | dict.fromkeys(
            NO_WORDS, Wager.NOT_BOTH
        )
        return Backed(wagers[both[1]]) if both[1] in wagers else None
    of_totals = re.fullmatch(rf"(?:{_TOTALS})?(?: ?{_LINE})?(?: goals| tore)?", market)
    total = re.fullmatch(
        rf"(over|o|über|under|u|unter) ?{_LINE}?(?: goals| tore)?", selection or market
    )
    if total and (of_totals or not selection):
        line = float((total[2] or (of_totals and of_totals[1]) or "inf").replace(",", "."))
        wager = Wager.OVER if total[1] in ("over", "o", "über") else Wager.UNDER
        return Backed(wager, line) if line <= _MOST_GOALS else None
    if not re.fullmatch(f"{_NINETY_MINUTES}|{_WINNER}|", market):
        return None
    needs_a_draw = bool(re.fullmatch(_NINETY_MINUTES, market))
    return Backed(None, side=selection, needs_a_draw=needs_a_draw) if selection else None


def market_of(wager: Wager | None) -> str:
    if wager in (Wager.OVER, Wager.UNDER):
        return "Over/Under"
    if wager in (Wager.BOTH_SCORE, Wager.NOT_BOTH):
        return "Both teams to score"
    return "1X2" if wager else ""


class BetLine(NamedTuple):
    what: str
    odds: float
    stake: int
    currency: str
    bookmaker: str
    chance: float | None
    tags: tuple[str, ...]


def _with_the_stake_last(text: str) -> str:
    text = re.sub(r"(@ ?\S+), ", r"\1 ", _STAKE_FIRST.sub(r"\2 @ \3 \1", text))
    money = rf"[{SIGNS_OF_MONEY}][\d.,]+"
    text = re.sub(rf"^({money}) (.+@ ?\S+)$", r"\2 \1", text)
    return re.sub(
        rf"^(.+)(?<!\bover)(?<!\bunder)(?<!\babove)(?<!\bbelow) ({money}) (@ ?\S+)$",
        r"\1 \3 \2",
        text,
    )


def read_line(text: str) -> BetLine:
    """Such as "Northby @ 6/4 10 at Bookmaker A 45% #tag"."""
    text, tags = typed_names.split_tags(text)
    require_plain(text, tags)
    what, _, terms = _with_the_stake_last(text.strip()).rpartition("@")
    if re.search(r"(?i)commission|provision", terms):
        raise InputError("Commission is not kept. Give the odds that are left after it.")
    chance = _CHANCE.search(terms)
    found = _ONE_LINE.fullmatch(single_spaced(f"{what}@{_CHANCE.sub('', terms, 1)}"))
    if found is None:
        raise InputError("Say what it is on, then @, the odds and the stake: Northby @ 6/4 10.")
    word, _, bookmaker = (found["rest"] or "at").partition(" ")
    if word.casefold() not in ("at", "with", "bei"):
        raise InputError(
            f"What is “{found['rest']}”? Put “at” before a bookmaker, and the rest of the bet "
            "before the @. The form takes results."
        )

    return BetLine(
        *(found["what"], odds(found["odds"]), *stake(found["stake"])),
        *(bookmaker, typed.chance(chance[0]) if chance else None, tags),
    )
