"""What tables of every kind share: how dates, forecasts and results are read from a row."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Any, ClassVar

from msgspec.structs import replace

from forecastdesk.exchange import cells, headings, stamps
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import ChanceScale, Context, UnclearColumns
from forecastdesk.exchange.sheet import BadCell, Row, Sheet, is_summary
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.uses import REPEATABLE, Use, Uses
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Belief, Chances, Goals
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import checked_day, zone_named
from forecastdesk.model.progress import tracked
from forecastdesk.model.records import Entry, Forecast, Question, Reading, Resolution, Role, fold
from forecastdesk.model.results import OPEN, VOID, result_of
from forecastdesk.text import show, tips, typed

_STAMPED = (Use.DATE, Use.MADE, Use.CUTOFF, Use.KNOWN, Use.ENTERED, Use.UNTIL)


class TableReader(ABC):
    title: ClassVar[str]
    needs: ClassVar[str]  # the columns without which there is nothing to import, in words
    telling: ClassVar[frozenset[Use]]  # columns that show a table to be of this kind
    exported: ClassVar[str]  # the uses of an export's first columns
    # A sheet for members to fill in: its first line, and the columns that name each question.
    tip_guide: ClassVar[str]
    tip_columns: ClassVar[tuple[str, ...]]

    def __init__(self, sheet: Sheet, uses: Uses, layout: Layout, context: Context) -> None:
        self.batch = Batch(notes=list(layout.notes), infer_rounds=layout.infer_rounds)
        self.sheet = layout.prepare(sheet, self.batch)
        self.layout, self.context, self.series = layout, context, context.series
        self.zone = zone_named(layout.zone) if layout.zone else self.series.zone
        self.columns: dict[Use, list[int]] = defaultdict(list)
        for at, use in sorted(uses.items()):
            self.columns[use].append(at)
        self.at = {use: found[0] for use, found in self.columns.items()}
        self.contradictions = 0

    @abstractmethod
    def is_complete(self) -> bool:
        """Whether the columns say enough for this kind of series."""

    @abstractmethod
    def entries_in(self, row: Row) -> Iterator[Entry]: ...

    def read(self) -> Batch:
        self._check_columns()
        self.order = self.context.options.dates or stamps.order_of(
            (row[self.at[use]] for use in _STAMPED if use in self.at for row in self.sheet.rows),
            self.layout.dates,
        )
        rows = list(self.sheet)
        collector = QuestionCollector(
            self.series, self.at.get(Use.DATE, self.at.get(Use.DAY)), Use.ENTERED in self.at
        )
        for row in tracked(rows, "Reading rows", self.context.progress):
            if self._is_remark(row):
                self.batch.left_out["lines that hold only a remark or a total"] += 1
                continue
            try:
                self._check_width(row)
                for entry in list(self.entries_in(row)):
                    collector.add(entry, row)
            except BadCell as error:
                self.batch.bad_rows.append(str(error))
        self.batch.entries = collector.entries()
        return self.batch

    def _check_columns(self) -> None:
        for use, found in self.columns.items():
            if len(found) > 1 and use not in REPEATABLE:
                names = show.listed([f"“{self.sheet.headings[at]}”" for at in found])
                raise UnclearColumns(f"{names} could each be the {use.label.lower()}. Choose one.")
        if not (Use.DATE in self.at or {Use.YEAR, Use.MONTH, Use.DAY} <= self.at.keys()):
            raise UnclearColumns("No column was recognised as the date.")
        if not self.is_complete():
            raise UnclearColumns(f"No column was recognised as {self.needs}.")

    def _is_remark(self, row: Row) -> bool:
        first = next(filter(None, row.cells), "")
        if first.startswith("#") and not stamps.is_date(row.text(self.at.get(Use.DATE))):
            return True
        if row.text(self.at.get(Use.DATE, self.at.get(Use.YEAR)))[:1].isdigit():
            return False
        alone = sum(map(bool, row.cells)) == 1 and not stamps.is_date(first)
        return alone or is_summary(row.cells)

    def _check_width(self, row: Row) -> None:
        surplus = next(filter(None, row.cells[len(self.sheet.headings) :]), "")
        if surplus:
            reason = "The row has more cells than the header. Is a decimal comma unquoted?"
            raise BadCell(row.line, f"after {self.sheet.headings[-1]}", surplus, reason)

    def stamp(self, row: Row, use: Use) -> Stamp | None:
        at = self.at.get(use)
        return None if at is None else row.read(at, lambda text: stamps.stamp(text, self.order))

    def when(self, row: Row) -> Stamp:
        """The row's day, and its time if one is given."""
        if Use.DATE in self.at:
            found = row.need(self.at[Use.DATE], lambda text: stamps.stamp(text, self.order))
        else:
            found = Stamp(self._day_from_parts(row))
        clock = row.read(self.at.get(Use.TIME), stamps.time_of_day)
        return found if clock is None else found._replace(clock=clock)

    def _day_from_parts(self, row: Row) -> date:
        year, day = (row.need(self.at[use], cells.whole) for use in (Use.YEAR, Use.DAY))
        month = row.need(
            self.at[Use.MONTH],
            lambda text: stamps.month_numbers().get(fold(text)) or cells.whole(text),
        )
        try:
            return checked_day(date(year, month, day))
        except (ValueError, InputError):
            raise row.fault(self.at[Use.DAY], f"There is no day {year}-{month}-{day}.") from None

    def question(self, row: Row, day: date, **details: Any) -> Question:
        if cutoff := self.stamp(row, Use.CUTOFF):
            details["cutoff"] = self._end_of(cutoff)
        if Use.TAGS in self.at:
            details["tags"] = typed.tags(",".join(self._texts(row, Use.TAGS)))
        if Use.NOTE in self.at:
            details["note"] = "\n".join(self._texts(row, Use.NOTE))
        if names := row.read(self.at.get(Use.OUTCOMES), cells.parts):
            details["outcomes"] = tuple(names)
        question = self.series.question_on(day, link=row.text(self.at.get(Use.ID)), **details)
        try:
            return self.series.checked_question(question)
        except InputError as error:
            named = next((u for u in (Use.OUTCOMES, Use.HOME, Use.TITLE) if u in self.at), Use.DATE)
            raise row.fault(self.at.get(named), error) from None

    def _texts(self, row: Row, use: Use) -> list[str]:
        texts = (row.text(at) for at in self.columns[use])
        return [text for text in texts if text and text not in ("NA", "NaN")]

    def _end_of(self, stamp: Stamp) -> datetime:
        return stamp._replace(clock=stamp.clock or time(23, 59, 59)).moment(self.zone)

    def known_at(self, row: Row) -> datetime | None:
        known = self.stamp(row, Use.KNOWN)
        return known and min(self._end_of(known), self.context.now)

    def resolution(
        self,
        row: Row,
        question: Question,
        goals: Goals | None = None,
        reading: Reading | None = None,
    ) -> Resolution | None:
        """What the row says happened. What it has measured outranks that, unless it is void."""
        stated = row.read(self.at.get(Use.OUTCOME), lambda text: cells.outcome(text, question))
        if row.read(self.at.get(Use.MARKED), cells.flag):
            stated = OPEN if stated is None else stated
        elif stated is not None and stated != VOID:
            count = len(question.outcomes)
            measured = self.series.answer.outcome(
                result_of(None, goals), reading, self.series.tie, count
            )
            if measured != OPEN:
                self.contradictions += measured != stated
                stated = None
        result = result_of(stated, goals)
        return Resolution(result, self.layout.origin, self.known_at(row)) if result else None

    @cached_property
    def _single_scale(self) -> ChanceScale:
        columns = self.columns[Use.PROBABILITY]
        return (
            self.context.options.scale
            or self.layout.scale
            or cells.scale_of_singles(
                (row[at] for row in self.sheet.rows for at in columns),
                all(headings.parse(self.sheet.headings[at]).percent for at in columns),
            )
        )

    @cached_property
    def _single_authors(self) -> list[tuple[int, str, int | None]]:
        """Each probability column with its author, empty for the row's own, and its lead."""
        titles = {at: self.sheet.headings[at] for at in self.columns[Use.PROBABILITY]}
        authors = {at: headings.author_in(title) for at, title in titles.items()}
        leads = {at: headings.parse(title).lead for at, title in titles.items()}
        several = len(set(authors.values())) > 1 or len(set(leads.values())) < len(titles)
        if several and len({(authors[at], leads[at]) for at in titles}) < len(titles):
            authors = titles
        return [(at, authors[at] if several else "", leads[at]) for at in titles]

    def single_forecasts(self, row: Row, question: Question) -> Iterator[Forecast]:
        """From the columns that hold the chance of the first of two outcomes, or all chances."""
        yield from self._tips(row, question)
        for at, author, lead in () if self.columns[Use.TIP] else self._single_authors:
            chance = row.read(at, partial(cells.chance, scale=self._single_scale))
            if chance is not None:
                yield self.forecast(
                    row, at, question, Chances(typed.both_sides(chance)), author, lead
                )
        at_all = self.at.get(Use.CHANCES)
        if chances := row.read(at_all, lambda text: typed.chance_set(cells.parts(text))):
            yield self.forecast(row, at_all, question, Chances(chances))

    @cached_property
    def _confidence_at(self) -> int | None:
        """Beside a pick, a percentage may be how sure the pick is, and not the chance of a yes."""
        chances = self.columns[Use.PROBABILITY]
        if len(chances) == 1 and "confidence" in self.sheet.headings[chances[0]].casefold():
            return chances[0]
        if chances:
            pick, chance = (self.sheet.headings[self.at[use]] for use in (Use.TIP, Use.PROBABILITY))
            raise UnclearColumns(
                f"“{chance}” may be the chance that it happens, or that “{pick}” is right. "
                f"For the first, do not use “{pick}”; for the second, head it “Confidence”."
            )
        return None

    def _tips(self, row: Row, question: Question) -> Iterator[Forecast]:
        for at in self.columns[Use.TIP]:
            sure = None
            if self._confidence_at is not None:
                sure = row.read(
                    self._confidence_at, partial(cells.chance, scale=self._single_scale)
                )
            read = partial(
                tips.read_tip, question=question, confidence=sure or self.series.pick_confidence
            )
            if not cells.is_missing(row.text(at)):
                is_one_of_several = len(self.columns[Use.TIP]) > 1
                author = headings.author_in(self.sheet.headings[at]) if is_one_of_several else ""
                yield self.forecast(row, at, question, row.need(at, read), author)

    def forecast(
        self,
        row: Row,
        at: int | None,
        question: Question,
        belief: Belief,
        author: str = "",
        lead: int | None = None,
    ) -> Forecast:
        if len(belief.probabilities) != len(question.outcomes):
            raise row.fault(at, f"There must be {len(question.outcomes)} chances.")
        column = self.at.get
        name = self.context.whose(author or row.text(column(Use.FORECASTER)))
        if row.text(column(Use.ROLE)) in (Role.SOURCE, Role.BOOKMAKER):
            self.batch.roles[name] = Role(row.text(column(Use.ROLE)))
        made_at, lead = self._timing(row, question, lead)
        entered = self.stamp(row, Use.ENTERED)
        extras: dict[str, Any] = {
            "odds": self._numbers(row, Use.ODDS, len(question.outcomes)),
            "range": self._numbers(row, Use.RANGE, 2),
            "exact_score": row.read(column(Use.EXACT_SCORE), cells.goals),
        }
        return Forecast(
            forecaster=name,
            entered_at=entered.moment(self.zone) if entered else self.context.now,
            origin=self.layout.origin,
            made_at=made_at,
            lead=lead,
            vouched=bool(row.read(column(Use.VOUCHED), cells.flag)),
            belief=replace(belief, **{key: value for key, value in extras.items() if value}),
            reasoning=row.text(column(Use.REASONING)),
        )

    def _numbers(self, row: Row, use: Use, count: int) -> Sequence[float] | None:
        values = row.read(self.at.get(use), cells.numbers)
        if values and len(values) != count:
            raise row.fault(self.at[use], f"There must be {count} numbers.")
        return values

    def _timing(
        self, row: Row, question: Question, lead: int | None
    ) -> tuple[datetime | None, int | None]:
        if lead is not None:
            return None, lead
        made = self.stamp(row, Use.MADE)
        if made is None:
            return None, row.read(self.at.get(Use.LEAD), cells.whole)
        # A date alone gives a lead and no time, unless even its start is too late.
        has_time = made.clock is not None and (made.zone or made.clock != time(0))
        known = self.stamp(row, Use.KNOWN)
        deadline = min(question.cutoff, self._end_of(known)) if known else question.cutoff
        if has_time or made.moment(self.zone) > deadline:
            return made.moment(self.zone), None
        return None, (question.day - made.day).days
