"""Finds the rows that a journal would not have taken, by reading each as the journal does."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from sqlalchemy import Connection, Table, select

from forecastdesk.journal import rows, schema
from forecastdesk.journal.series_reader import read_series
from forecastdesk.model.answers import ByChances
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.results import OPEN, Stated
from forecastdesk.model.stations import check_reading

_ANSWER = ByChances()  # any checks alike, since the question decides


class _Check:
    def __init__(self, connection: Connection, by_the_rules: bool) -> None:
        self._connection, self._by_the_rules = connection, by_the_rules
        self._questions: dict[int, Question] = {}
        self.found = Counter[str]()

    def _rows(self, table: Table) -> Iterator[rows.TableRow]:
        return iter(self._connection.execute(select(table)))

    @contextmanager
    def _counted_as(self, fault: str, *, is_vital: bool = False) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, OverflowError, msgspec.DecodeError):
            self.found[fault] += 1
        except InputError:
            self.found[fault] += self._by_the_rules or is_vital

    def series(self) -> None:
        with self._counted_as("series whose settings cannot be read", is_vital=True):
            for series in read_series(self._connection):
                series.checked()

    def questions(self) -> None:
        for row in self._rows(schema.questions):
            with self._counted_as("questions without a valid day or outcomes"):
                self._questions[row[0]] = question = rows.question_from(row)
                question.checked()

    def what_is_said_of_them(self) -> None:
        for row in self._rows(schema.forecasts):
            with self._counted_as("forecasts whose chances do not fit their question"):
                if question := self._questions.get(row[1]):
                    _ANSWER.checked_belief(rows.forecast_from(row, "").belief, question)
        for row in self._rows(schema.resolutions):
            with self._counted_as("results that their question does not allow"):
                result = rows.resolution_from(row).result
                if (question := self._questions.get(row[0])) and result != Stated(OPEN):
                    _ANSWER.check_result(result, question)

    def bets(self) -> None:
        for id_, _, _, text in self._rows(schema.bets):
            with self._counted_as("bets that cannot be right"):
                rows.bet_from(id_, "", text).checked()

    def readings(self) -> None:
        for row in self._rows(schema.readings):
            with self._counted_as("readings without valid days or a valid amount"):
                check_reading(rows.reading_from(row))


def damage_in(connection: Connection, *, by_the_rules: bool) -> Counter[str]:
    """How many rows have each fault. Unless `by_the_rules`, only those that cannot be read."""
    check = _Check(connection, by_the_rules)
    for step in (
        check.series,
        check.questions,
        check.what_is_said_of_them,
        check.bets,
        check.readings,
    ):
        step()
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").all()
    return check.found + Counter({"rows that belong to nothing": len(orphans)})
