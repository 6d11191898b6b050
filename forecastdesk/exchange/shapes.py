"""What a column's values look like."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from forecastdesk.exchange import cells, stamps, words
from forecastdesk.exchange.sheet import Sheet, is_summary
from forecastdesk.model.schedules import sides_in
from forecastdesk.text import currencies, estimates, prices, tips, typed, typed_scores
from forecastdesk.text.outcome_words import UNDECIDED, VOIDED, is_void, word_in

_SAMPLE = 200
_NUMBER = re.compile(typed.SIGN + r"(?:[\d.,]*\d[.,]?)(?:[eE][+-]?\d+)?\s*%?")

_MEASURE = re.compile(r"[.,]\d*[1-9]|^[3-9]|^[1-9]\d")


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or typed.grouping_in(cell))


def _is_amount(cell: str) -> bool:
    is_number = _is_number(cell) and not cell.endswith("%")
    return is_number or cells.is_amount_in_words(cell)


_TESTS: dict[str, Callable[[str], object]] = {
    "date": stamps.is_date,
    "day": stamps.is_plainly_a_date,
    # One that cannot be read, as with a zone's name behind it, is to be refused and not ignored.
    "time": lambda cell: stamps.is_time(cell) or re.match(r"\d\d?[:.h]\d", cell),
    "number": _is_number,
    "percent": lambda cell: cell.endswith("%"),
    "odds": prices.is_marked,
    "amount": _is_amount,
    "money": currencies.sign_in,
    "range": estimates.is_a_range,
    "pick": tips.can_only_be_a_tip,
    "score": lambda cell: typed_scores.begins_with_a_score(cell) or stamps.is_day_and_month(cell),
    "sides": sides_in,
    "venue": words.venue_in,
    "words": lambda cell: re.search(r"[^\W\d_]", cell) and not prices.is_marked(cell),
}
_FLAGS = (words.YES | words.NO | VOIDED | UNDECIDED) - {"t"}


class Values:
    def __init__(self, sheet: Sheet, at: int) -> None:
        self._sheet, self._at = sheet, at

    @cached_property
    def sample(self) -> Sequence[str]:
        """From all through the file, since a season's last rows are not like its first."""
        filled = [cell for cell in self._sheet.column(self._at) if cell]
        spread = filled[:: len(filled) // _SAMPLE + 1]
        given = (c for c in spread if not words.is_not_known(c))
        return [cell for cell in given if not is_summary([cell])]

    def look_like(self, shapes: str) -> bool:
        """Any of "a|b". An empty column may yet be filled with numbers, dates or scores."""
        wanted = shapes.split("|")
        tests = [_TESTS[shape] for shape in wanted if shape in _TESTS]
        if not shapes or any(map(self._look_like, wanted)):
            return True
        fitting = (any(test(cell) for test in tests) for cell in self.sample)
        return len(tests) > 1 and sum(fitting) > len(self.sample) / 2

    def _look_like(self, shape: str) -> bool:
        if shape == "flag":
            return bool(self.sample) and all(word_in(cell) in _FLAGS for cell in self.sample)
        if shape == "counted":  # such as 8 hours, perhaps among plain numbers and money
            others = [c for c in self.sample if not estimates.unit_behind(c)]
            are_figures = all(_is_number(c) or currencies.sign_in(c) or is_void(c) for c in others)
            return len(others) < len(self.sample) and are_figures
        if shape == "measure":  # an amount, and plainly no code for an outcome
            return self._look_like("amount") and any(map(_MEASURE.search, self.sample))
        if not self.sample:
            return shape in ("number", "amount", "date", "score", "time")
        return sum(bool(_TESTS[shape](cell)) for cell in self.sample) > len(self.sample) / 2
