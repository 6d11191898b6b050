"""Tables whose rows, or some of them, estimate a number or a date."""

import re
import shlex
from collections.abc import Iterator
from datetime import date
from functools import cached_property, partial
from itertools import permutations
from typing import Any, ClassVar

from forecastdesk.exchange import cells, headings, thousands
from forecastdesk.exchange.options import Ambiguous, Conflict, Reply, UnclearColumns
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES, TableReader
from forecastdesk.exchange.uses import CHANCE_USES, NUMBER_USES, Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import A_DATE, Entry, Forecast, Question, Resolution, unit_in
from forecastdesk.model.results import VOID, Stated, Value
from forecastdesk.text import currencies, estimates, show, typed
from forecastdesk.text.outcome_words import is_void
from forecastdesk.text.unit_words import unit_named

_ESTIMATING = (Use.ESTIMATE, Use.LOWER, Use.UPPER)


class NumberTable(TableReader):
    title = "A daily number"
    needs = "the estimate or the number that came"
    uses = (COMMON_USES - CHANCE_USES - {Use.CONFIDENCE}) | NUMBER_USES
    exported = "date forecaster lower estimate upper value outcome"
    tip_columns: ClassVar[tuple[str, ...]] = ()

    def is_complete(self) -> bool:
        return bool(NUMBER_USES & self.at.keys())

    def entries_in(self, row: Row) -> Iterator[Entry]:
        entry = self.estimated(row, self.day_in(row))
        if not entry.is_blank:
            yield entry
        else:
            self.batch.left_out["days without an estimate or a number"] += 1

    def read(self) -> Batch:
        # One column may hold both a yes and a number.
        for use, other in permutations((Use.VALUE, Use.OUTCOME)):
            if other in self.at and NUMBER_USES & self.at.keys():
                self.at.setdefault(use, self.at[other])
        self._check_units()
        texts = (text for at in self.number_columns for text in self.sheet.column(at))
        has_thousands = self.series.has_thousands and not self.layout.is_own_export
        self._thousands = thousands.marks_in(
            (figure for text in texts for figure in estimates.figures_in(text)),
            self.context.options.thousands if has_thousands else False,
        )
        return super().read()

    def _check_units(self) -> None:
        units = [unit for at in self.number_columns if (unit := self._unit_over(at))]
        if not all(estimates.is_the_unit(units[0], other) for other in units):
            listed = show.listed(sorted(set(units)))
            raise UnclearColumns(f"The numbers are in {listed}. Use one unit.")
        if units:
            self._ask_about_the_unit(units[0])

    @cached_property
    def headed_unit(self) -> str:
        return next(filter(None, map(self._unit_over, self.number_columns)), "")

    def _unit_over(self, at: int) -> str:
        """Among several forecasters, a word in brackets is more likely a name."""
        if unit := self.heading(at).unit:
            return unit.symbol
        if money := currencies.in_a_heading(self.sheet.headings[at]):
            return money
        found = re.search(r"[(\[](\D+)[)\]]$", self.sheet.headings[at])
        return fold(found[1]) if found and not self.columns[Use.ESTIMATE][1:] else ""

    def _ask_about_the_unit(self, word: str) -> None:
        """Only a station's units can be converted."""
        held = self.series.answer.outcomes
        # A date's own cells show whether they are dates.
        if self.series.tie or not self.series.asks_for_numbers or held == A_DATE:
            return
        if not (fold(word) in self._meanings or estimates.unit_fits((word,), held)):
            ours = unit_in(held)
            reply = Reply(f"They are in {ours}", shlex.quote(f"{word}={ours}"), ((word, ours),))
            question = f"The heading says “{word}”, but “{self.series.name}” is in {ours}."
            raise Ambiguous(f"{question} Is that the same?", "means", [reply])

    @cached_property
    def number_columns(self) -> list[int]:
        found = [at for use in _ESTIMATING for at in self.columns[use]]
        return found + ([self.at[Use.VALUE]] if Use.VALUE in self.at else [])

    def _figure(self, question: Question, text: str) -> float | None:
        if not question.is_a_date:
            text = typed.ungrouped(estimates.in_plain_figures(text, question), self._thousands)
        value = cells.figure(text, question, self.stamp_in)
        unit = unit_named(self.headed_unit or question.outcomes[0])
        is_a_code = cells.is_a_code(value, unit) and not question.is_a_date
        return None if is_a_code and not self.layout.is_own_export else value

    def _range(self, question: Question, text: str) -> Estimate:
        return estimates.read(estimates.with_plain_thousands(text, self._thousands), question)

    def _figure_at(self, row: Row, question: Question, at: int | None) -> float | None:
        if cells.decides_nothing(row.text(at)):
            return None
        return row.read(at, partial(self._figure, question))

    def estimated(self, row: Row, day: date, **details: Any) -> Entry:
        question = self.question(row, day, **details)
        if not question.is_number:
            reason = "A row with an estimate needs a unit here, such as hours, and no outcomes."
            raise row.fault(self.at.get(Use.OUTCOMES), Conflict(reason))
        results = (row.text(self.at.get(use)) for use in (Use.VALUE, Use.OUTCOME))
        is_voided = any(map(is_void, results))
        value = self._figure_at(row, question, self.at.get(Use.VALUE))
        if value is not None:
            today = self.series.day_of(self.context.now)
            row.read(self.at[Use.VALUE], lambda _: estimates.as_it_came(value, question, today))

        result = Stated(VOID) if is_voided else None if value is None else Value(value)
        resolution = Resolution(result, self.layout.origin, self.known_at(row)) if result else None
        return Entry(question, self.estimates_in(row, question), resolution)

    @cached_property
    def _with_the_range(self) -> int:
        """The estimate whose name the range bears, or else the unnamed one, or the first."""
        columns, lower = self.columns[Use.ESTIMATE], self.at.get(Use.LOWER)
        whose = set() if lower is None else set(headings.words_of(self.sheet.headings[lower]))
        names = {at: headings.name_in(self.sheet.headings[at]) for at in columns}
        fitting = [at for at in columns if names[at] <= whose]
        return max(fitting, key=lambda at: len(names[at]), default=columns[0] if columns else -1)

    @cached_property
    def _estimators(self) -> list[tuple[int, str, int | None]]:
        return self.authors_of(self.columns[Use.ESTIMATE]) or [(-1, "", None)]

    def estimates_in(self, row: Row, question: Question) -> tuple[Forecast, ...]:
        """Several columns of estimates are several forecasters, of whom one has the range."""
        low, high = (
            self._figure_at(row, question, self.at.get(use)) for use in (Use.LOWER, Use.UPPER)
        )
        columns, forecasts = self.columns[Use.ESTIMATE], []
        for at, author, lead in self._estimators:
            is_a_range = columns and estimates.is_a_range(row.text(at), question.outcomes[0])
            if is_a_range and not question.is_a_date:
                said = row.need(at, partial(self._range, question))
                forecasts.append(self.forecast(row, at, question, said, author, lead))
                continue
            middle = self._figure_at(row, question, at) if columns else None
            parts = (low, middle, high) if at == self._with_the_range else (None, middle, None)

            if parts != (None, None, None):
                try:
                    said = Estimate.of(*parts)
                except InputError as error:
                    raise row.fault(self.at.get(Use.LOWER), Conflict(str(error))) from None
                forecasts.append(self.forecast(row, at, question, said, author, lead))
        return tuple(forecasts)
