"""Tables of general questions."""

import re
from collections.abc import Iterator
from functools import cached_property

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.options import Conflict
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES
from forecastdesk.exchange.tables.numbers import NumberTable
from forecastdesk.exchange.uses import CHANCE_USES, NUMBER_USES, Use
from forecastdesk.exchange.words import is_missing, is_not_known
from forecastdesk.model.names import fold
from forecastdesk.model.records import A_DATE, Entry, is_a_number, outcomes_for
from forecastdesk.text import currencies, estimates
from forecastdesk.text.unit_words import MAGNITUDE, unit_named

_DURATIONS = ("seconds", "min", "minutes", "h", "hrs", "hours", "days", "weeks", "months", "years")


class GeneralTable(NumberTable):
    title = "Predictions"
    needs = "the question"
    uses = COMMON_USES | {Use.TITLE, Use.OUTCOMES, Use.CHANCES} | NUMBER_USES
    exported = (
        "date title forecaster probability outcome outcomes chances range "
        "lower estimate upper value"
    )
    tip_columns = ("Question", "Outcomes")

    def is_complete(self) -> bool:
        return Use.TITLE in self.at

    def entries_in(self, row: Row) -> Iterator[Entry]:
        title = row.need(self.at[Use.TITLE], str)
        if unit := self._unit_in(row):
            self.batch.left_out["chances beside an estimate"] += self._has_chances(row)
            yield self.estimated(row, self.day_in(row), title=title, outcomes=unit)
            return
        question = self.question(row, self.day_in(row), title=title)
        forecasts = tuple(self.single_forecasts(row, question))
        yield Entry(question, forecasts, self.resolution(row, question))

    @cached_property
    def _unit_of_the_headings(self) -> tuple[str, ...]:
        """No series says what to expect, so a word in brackets must be known: "median" is none."""
        word = self.headed_unit.removeprefix("in ")
        is_money = currencies.is_one(word)
        return outcomes_for(word if is_money or unit_named(word) or word in _DURATIONS else "")

    def _unit_in(self, row: Row) -> tuple[str, ...] | None:
        """None for a row of chances."""
        named = self.outcomes_in(row)
        texts = [text for at in self.number_columns if not is_not_known(text := row.text(at))]
        came = row.text(self.at.get(Use.VALUE))
        has_chances = self._has_chances(row)
        if is_a_number(len(named)):
            if not texts or (texts == [came] and not re.search(r"\d", came)):
                self._require_no_chances(row)
            return named
        if not texts or (texts == [came] and (named or has_chances or not re.search(r"\d", came))):
            return None
        if sign := currencies.sign_in(texts[0]):
            return (sign,)
        estimated = [text for text in texts if text != came] or texts
        unit = next(filter(None, map(estimates.unit_behind, estimated)), "")
        # A plain number beside "2 million" may or may not be in millions. 5 m is a length.
        may_multiply = re.fullmatch(f"(?i){MAGNITUDE}", unit) or re.search(r"\dm$", estimated[0])
        if unit and (not may_multiply or all(fold(unit) in fold(each) for each in texts)):
            return (unit,)
        return A_DATE if stamps.is_plainly_a_date(texts[0]) else self._unit_of_the_headings

    def _has_chances(self, row: Row) -> bool:
        chances = (at for use in CHANCE_USES - NUMBER_USES for at in self.columns[use])
        return not all(is_missing(row.text(at)) for at in chances)

    def _require_no_chances(self, row: Row) -> None:
        """Beside what is taken for a unit, they and their outcome would be lost."""
        outcome = "" if Use.VALUE in self.at else row.text(self.at.get(Use.OUTCOME))
        if self._has_chances(row) or not cells.decides_nothing(outcome):
            reason = "Put | between outcomes, as in yes|no. One name alone is a number's unit."
            raise row.fault(self.at[Use.OUTCOMES], Conflict(reason))
