"""Reads odds in every usual form, as decimal odds: 2.5, 6/4, evens, +150 or -180."""

import re
from collections.abc import Sequence

from forecastdesk.model.errors import InputError
from forecastdesk.text import typed

_FRACTION = re.compile(rf"({typed.NUMBER}) ?/ ?({typed.NUMBER})(?:f|fav)?", re.IGNORECASE)
_AMERICAN = re.compile(rf"({typed.SIGNED})(\d{{3,6}})(?:[.,]0+)?")
_EVENS = ("evens", "even", "evs", "ev")
_LEAST_AMERICAN = 100


def is_marked(text: str) -> bool:
    """Whether it is written as only odds are."""
    text = text.strip()
    if text.startswith("@"):
        rest = text.lstrip("@ ")  # a longer number is a phone's, in a chat's mention
        return bool(re.fullmatch(r"\d{1,4}(?:[.,]\d+)?", rest)) or is_marked(rest)
    return bool(_FRACTION.fullmatch(text) or _AMERICAN.fullmatch(text)) or text.casefold() in _EVENS


def are_american(texts: Sequence[str]) -> bool | None:
    """A spreadsheet drops the plus of +150. None where only their size suggests that."""
    if any(map(_AMERICAN.fullmatch, texts)):
        return True
    plain = [typed.number(text) for text in texts if re.fullmatch(typed.NUMBER, text)]
    return None if min(plain, default=0) >= _LEAST_AMERICAN else False


def with_its_plus(text: str) -> str:
    return f"+{text}" if _AMERICAN.fullmatch(f"+{text}") else text


def is_american_book(texts: Sequence[str]) -> bool:
    """The outcomes of one match cannot all be long shots."""
    return len(texts) > 1 and are_american(texts) is not False


def read(texts: Sequence[str]) -> tuple[float, ...]:
    """The odds of one match."""
    texts = [text.replace("@", "").strip() for text in texts]
    return tuple(map(_price, map(with_its_plus, texts) if is_american_book(texts) else texts))


def _price(text: str) -> float:
    if text.casefold() in _EVENS:
        return 2.0
    if (fraction := _FRACTION.fullmatch(text)) and (stake := typed.number(fraction[2])):
        return 1 + typed.number(fraction[1]) / stake
    if (american := _AMERICAN.fullmatch(text)) and (size := int(american[2])) >= _LEAST_AMERICAN:
        return 1 + (size / 100 if american[1] == "+" else 100 / size)
    if re.fullmatch(typed.NUMBER, text):
        return typed.number(text)
    raise InputError(f"“{text}” is not odds. Try 2.5, 6/4 or +150.")
