"""What a sum of money looks like, in a bet or an estimate."""

import re

from babel.numbers import is_currency

from forecastdesk.text import typed
from forecastdesk.text.unit_words import MAGNITUDE

SIGNS_OF_MONEY = "€$£¥₹₺"
MONEY_BY_NAME = {"EUR": "€", "EURO": "€", "GBP": "£", "USD": "$"}
_SIGNS = MONEY_BY_NAME | dict.fromkeys(("U", "UNIT", "UNITS", "PTS"), "")
CURRENCY = rf"[{SIGNS_OF_MONEY}]|[A-Z]{{3}}|(?i:{'|'.join(_SIGNS)}|chf|kr|zł)"
MONEY = re.compile(
    rf"(?P<sign>[{typed.MINUS}+(]?) ?(?P<before>{CURRENCY})? ?(?P<inner>{typed.SIGN})"
    rf"(?P<digits>[\d{typed.GROUPING}]*\d)"
    rf"(?:[.,]-)? ?(?P<after>{CURRENCY})?\)?"
)
HEADINGS_UNIT = re.compile(rf"\s*[(\[](.*)[)\]]|(?<=[\w)\]])(?: in)?(?: |(?=\W))({CURRENCY})$")
_SCALED = re.compile(rf"(?i)[ ('’]*(?:{MAGNITUDE}|[mb]|mm|000s?|cents?|pence)\b")


def currency_named(text: str) -> str:
    return _SIGNS.get(
        text.strip().upper(), text.strip().upper() if len(text) == 3 else text.strip()
    )


def as_a_sign(unit: str) -> str:
    """Any other unit stays as it is."""
    return MONEY_BY_NAME.get(unit.upper(), unit)


def counts_in(unit: str, sign: str) -> bool:
    """As € and €/l do. A sum with that sign is no figure in €k."""
    unit = as_a_sign(unit)
    return unit.startswith(sign) and not _SCALED.match(unit, len(sign))


def is_one(word: str) -> bool:
    """CHF is a currency, and BBC none."""
    is_other = re.fullmatch("[A-Z]{3}", word) and not is_currency(word)
    return bool(re.fullmatch(CURRENCY, word) and currency_named(word) and not is_other)


def in_a_heading(heading: str) -> str:
    """The currency that it names."""
    for found in HEADINGS_UNIT.finditer(heading):
        named = (found[1] or found[2] or "").strip()
        if _SCALED.match(named):  # (millions) €
            break
        if is_one(named):
            return named
    return ""


def sign_in(text: str) -> str:
    """That of its currency, if it is a sum of money that bears one."""
    found = MONEY.fullmatch(text)
    currency = (found["before"] or found["after"]) if found else ""
    return currency if currency in tuple(SIGNS_OF_MONEY) else ""
