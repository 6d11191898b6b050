"""What a sum of money looks like, in a bet or an estimate."""

import re

from forecastdesk.text import typed

SIGNS_OF_MONEY = "€$£¥₹₺"
MONEY_BY_NAME = {"EUR": "€", "EURO": "€", "GBP": "£", "USD": "$"}
_SIGNS = MONEY_BY_NAME | dict.fromkeys(("U", "UNIT", "UNITS", "PTS"), "")
CURRENCY = rf"[{SIGNS_OF_MONEY}]|[A-Z]{{3}}|(?i:{'|'.join(_SIGNS)}|chf|kr|zł)"
MONEY = re.compile(
    rf"(?P<sign>[{typed.MINUS}+(]?) ?(?P<before>{CURRENCY})? ?(?P<inner>[{typed.MINUS}]?)"
    rf"(?P<digits>[\d{typed.GROUPING}]*\d)"
    rf"(?:[.,]-)? ?(?P<after>{CURRENCY})?\)?"
)


def currency_named(text: str) -> str:
    return _SIGNS.get(
        text.strip().upper(), text.strip().upper() if len(text) == 3 else text.strip()
    )


def as_a_sign(unit: str) -> str:
    """Any other unit stays as it is."""
    return MONEY_BY_NAME.get(unit.upper(), unit)


def sign_in(text: str) -> str:
    """That of its currency, if it is a sum of money that bears one."""
    found = MONEY.fullmatch(text)
    currency = (found["before"] or found["after"]) if found else ""
    return currency if currency in tuple(SIGNS_OF_MONEY) else ""
