"""Whether the separator in a file's 1,200 or 3.125 marks thousands or decimals."""

import re
from collections.abc import Iterable

from forecastdesk.exchange.options import Ambiguous, Reply
from forecastdesk.text import typed

_FIGURE = re.compile(r"\d[\d.,]*\d")
_MARKS = frozenset(".,")


def marks_in(texts: Iterable[str], said: bool | None, beside: Iterable[str] = ()) -> frozenset[str]:
    """Those that mark thousands. Figures `beside` these can show that decimals have the other."""
    if said is not None:
        return _MARKS if said else frozenset()
    figures = _figures_in(texts)
    decimal = _decimal_marks(figures)
    shown = decimal | _decimal_marks(_figures_in(beside))
    marks = set()
    for figure in figures:
        mark = typed.grouping_in(figure)
        if typed.is_unclear(figure) and mark not in decimal:
            if not shown - {mark}:
                raise _question(figure)
            marks.add(mark)
    return frozenset(marks)


def _figures_in(texts: Iterable[str]) -> list[str]:
    return [figure for text in dict.fromkeys(texts) for figure in _FIGURE.findall(text)]


def _decimal_marks(figures: list[str]) -> set[str]:
    marks: set[str] = set()
    for figure in figures:
        if not (mark := typed.grouping_in(figure)):
            marks.update(re.findall(r"^\d+([.,])\d+$", figure))
        elif not typed.is_unclear(figure):
            marks |= _MARKS - {mark}
    return marks


def _question(figure: str) -> Ambiguous:
    replies = [
        Reply("It marks thousands", "--thousands", True),
        Reply("It marks decimals", "--no-thousands", False),
    ]
    return Ambiguous(f"What is the separator in “{figure}”?", "thousands", replies)
