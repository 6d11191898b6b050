"""What the exports of other forecasting apps share: rows that group into general questions."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Any

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.doubts import ask_about_columns
from forecastdesk.exchange.format import Format
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    ChanceScale,
    Context,
    DateOrder,
    UnclearColumns,
)
from forecastdesk.exchange.sheet import Row, Sheet, is_a_record
from forecastdesk.exchange.source import Source
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import (
    MAX_OUTCOMES,
    Belief,
    Chances,
    add_up,
    in_proportion,
)
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.progress import tracked
from forecastdesk.model.records import Entry, Forecast, Origin, Question, Resolution
from forecastdesk.model.results import VOID, Stated

NOBODY = "(none of them)"


@dataclass(frozen=True)
class ExportFile:
    """One file being read."""

    context: Context
    order: DateOrder
    batch: Batch

    def stamp_in(self, text: str) -> stamps.Stamp | None:
        return stamps.stamp(text, self.order, self.context.series.schedule.outlook)

    def moment(self, row: Row, heading: str) -> datetime | None:
        found = row.read(heading, self.stamp_in) and self.stamp(row, heading)
        return found and found.known_by(UTC, self.context.series.zone, self.context.now)

    def stamp(self, row: Row, heading: str) -> stamps.Stamp:
        found = row.need(heading, self.stamp_in)
        return found.among(lambda: row.sheet.has_times(row.sheet.index(heading), self.order))

    def day(self, row: Row, heading: str) -> date:
        return self.stamp(row, heading).day_in(self.context.series.zone, UTC)

    def instant(self, stamp: stamps.Stamp) -> datetime:
        return stamp.moment(stamp.usual_zone(UTC, self.context.series.zone))

    def cutoff(self, row: Row, heading: str) -> datetime:
        found = self.stamp(row, heading)
        return found.end(UTC, self.context.series.zone)

    @staticmethod
    def chance(row: Row, heading: str, scale: ChanceScale = ChanceScale.FRACTION) -> float | None:
        return row.read(heading, lambda text: cells.chance(text, scale))

    def question(self, due: date, title: str, **details: Any) -> Question:
        series = self.context.series
        return series.checked_question(series.question_on(due, title=title, **details))

    def forecast(
        self, question: Question, name: str, chances: Sequence[float], made: stamps.Stamp
    ) -> Forecast:
        return self.said(question, name, Chances(in_proportion(chances)), made)

    def said(self, question: Question, name: str, belief: Belief, made: stamps.Stamp) -> Forecast:
        made_at, lead = made.as_made(question.day, UTC)
        return Forecast(
            forecaster=self.context.whose(name),
            belief=belief,
            made_at=made_at,
            lead=lead,
            entered_at=self.context.now,
            origin=Origin.FILE,
        )

    @staticmethod
    def resolution(outcome: int | None, known_at: datetime | None) -> Resolution | None:
        if outcome is None:
            return None
        return Resolution(Stated(outcome), Origin.FILE, known_at)


def are_one_question(chances: Sequence[float], verdicts: Sequence[int | None]) -> bool:
    """Whether options, each with its own chance and yes or no, exclude each other."""
    return 2 <= len(verdicts) <= MAX_OUTCOMES and add_up(chances) and verdicts.count(0) <= 1


def winner_of(verdicts: Sequence[int | None]) -> int | None:
    """None while it is open."""
    if 0 in verdicts:
        return verdicts.index(0)
    return None if None in verdicts else VOID


@dataclass(frozen=True, kw_only=True)
class OtherJournal(Format):
    kind: Kind | None = Kind.GENERAL
    times: tuple[str, ...]  # the headings of columns with times
    notes: tuple[str, ...] = ()

    @abstractmethod
    def people(self, source: Source, sheet: Sheet) -> Iterable[str]: ...

    @abstractmethod
    def question_key(self, row: Row) -> str:
        """The same for all rows of one question."""

    @abstractmethod
    def entries(self, rows: list[Row], export: ExportFile) -> Iterator[Entry]: ...

    def rows(self, source: Source, sheet: Sheet) -> Iterable[Row]:
        return sheet

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        rows = list(self.rows(source, sheet))
        written = (row.text(heading) for row in rows for heading in self.times)
        order = stamps.order_of(written, context.options.dates)
        context = self._with_user(context, sorted(set(self.people(source, sheet)) - {""}))
        export = ExportFile(context, order, Batch(notes=list(self.notes)))
        groups = defaultdict(list)
        for row in rows:
            if is_a_record(row.cells):
                groups[self.question_key(row)].append(row)
        for group in tracked(list(groups.values()), "Reading questions", context.progress):
            try:
                export.batch.entries += list(self.entries(group, export))
            except BadCell as error:
                export.batch.bad_rows.append(error)
            except InputError as error:
                export.batch.bad_rows.append(BadCell(group[0].line, "", "", error))
        try:
            ask_about_columns(rows, export.batch.bad_rows)
        except Ambiguous:  # its columns and words are fixed, so no answer would help
            raise UnclearColumns(
                f"The file seems misunderstood. {export.batch.bad_rows[0]}"
            ) from None
        return export.batch

    @staticmethod
    def _with_user(context: Context, people: list[str]) -> Context:
        if context.options.me is not None or not people:
            return context
        if len(people) > 1:
            labels = {name: name for name in (*people, NOBODY)}
            raise Ambiguous.between("Which of these forecasters are you?", "me", labels)
        return replace(context, options=replace(context.options, me=people[0]))
