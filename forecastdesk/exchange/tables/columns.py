"""What every reader of someone's table does with its columns, whatever its rows stand for."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from functools import cached_property, partial

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.doubts import is_many
from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.layout import OWN_LAYOUT, Layout
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    ChanceScale,
    Context,
    DateOrder,
    Reply,
    UnclearColumns,
)
from forecastdesk.exchange.sheet import (
    Row,
    Sheet,
    filled_down,
    is_a_remark,
)
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.uses import (
    CHANCE_USES,
    NUMBER_USES,
    READING_USES,
    RESULT_USES,
    SINGLE_CHANCE_USES,
    Use,
    Uses,
)
from forecastdesk.exchange.words import is_missing
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import checked_day, zone_named
from forecastdesk.model.names import fold
from forecastdesk.text import show
from forecastdesk.text.calendar_days import full_year
from forecastdesk.text.days import month_named
from forecastdesk.text.outcome_words import OPEN_WORD

_DATED = (Use.DATE, Use.MADE, Use.CUTOFF, Use.KNOWN, Use.ENTERED, Use.UNTIL)
_STAMPED = (*_DATED, *NUMBER_USES)
_NAME_THE_QUESTION = {Use.DATE, Use.MATCH, Use.HOME, Use.AWAY}
_MAKE_A_RECORD = {Use.MATCH, Use.HOME, Use.SELECTION, Use.TITLE, *CHANCE_USES, *READING_USES}
_WITH_WORDS = {Use.OUTCOME, Use.SCORE, Use.VALUE}
_AMOUNTS = {Use.PAYOUT, Use.PROFIT, Use.AMOUNT}
_NUMBERS = {Use.CLOSING, Use.PAYOUT, Use.PROFIT}
_NUMBERS |= {Use.PX, Use.P2, Use.AWAY_GOALS, Use.TIME, Use.SPAN, Use.LEAD, Use.MADE, Use.KNOWN}


def _is_among(values: set[str], at: int, row: list[str]) -> bool:
    return fold(row[at]) in values


def _as_meant(meanings: dict[str, str], column: list[str]) -> list[str]:
    """Oldest first. Empty cells after the last filled one are still waiting."""
    last = max((at for at, text in enumerate(column) if text), default=-1)
    return [
        meanings.get(fold(text), text) if at <= last else text for at, text in enumerate(column)
    ]


def has_gaps(column: list[str]) -> bool:
    """Empty cells at its ends may just be waiting."""
    return " " in "".join("x" if text else " " for text in column).strip()


def _in_utc(stamp: Stamp) -> Stamp:
    return stamp._replace(zone=stamp.zone or UTC) if stamp.is_timed else stamp


class ColumnReader:
    def __init__(self, sheet: Sheet, uses: Uses, layout: Layout, context: Context) -> None:
        self.batch = Batch(
            notes=list(layout.notes),
            infer_rounds=layout.infer_rounds,
            is_own_export=layout.is_own_export,
        )
        self.sheet = layout.prepare(sheet, self.batch)
        self.layout, self.context, self.series = layout, context, context.series
        self.zone = zone_named(layout.zone) if layout.zone else self.series.zone
        self.columns: dict[Use, list[int]] = defaultdict(list)
        for at, use in sorted(uses.items()):
            self.columns[use].append(at)
        self.at = {use: found[0] for use, found in self.columns.items()}
        # The columns that the user has mapped.
        self.chosen = {self.sheet.find(name): use for use, name in context.options.map}
        self.contradictions = 0
        self._meanings = context.options.meanings
        stamped = [self.at[use] for use in (Use.DATE, Use.TIME, Use.HOUR) if use in self.at]
        self._is_headed_utc = any(self.heading(at).is_utc for at in stamped)
        if self._is_headed_utc:
            self.zone = zone_named("UTC")
        self._drop_remarks()
        self._fill_dates()
        self._as_written = self.sheet
        self._rewrite_cells()

    def heading(self, at: int) -> ParsedHeading:
        return self.sheet.parsed[at]

    def _fill_dates(self) -> None:
        """People write a date only on its first row, and a merged cell reads the same."""
        for part in (self.at[use] for use in (Use.YEAR, Use.MONTH) if use in self.at):
            if not all(column := self.sheet.column(part)):
                self.sheet = self.sheet.with_column(part, filled_down(column))
        at, fills = self.at.get(Use.DATE), self.context.options.fill_dates
        dates = [] if at is None else self.sheet.column(at)
        if at is None or not (dates and dates[0]) or all(dates):
            return
        saying = [each for use in _MAKE_A_RECORD for each in self.columns[use]]
        undated = sum(not row[at] and any(row[each] for each in saying) for row in self.sheet.rows)
        if fills is None and is_many(undated, len(dates)):
            replies = [
                Reply("That of the row above", "--fill-dates", True),
                Reply("None: leave those rows out", "--no-fill-dates", False),
            ]
            question = f"{show.count(undated, 'row')} have no date. Which day are they of?"
            raise Ambiguous(question, "fill_dates", replies)
        if fills:
            self.sheet = self.sheet.with_column(at, filled_down(dates))
        elif fills is False:
            self._leave_out(lambda row: not row[at])

    def _rewrite_cells(self) -> None:
        for at in (self.at[use] for use in _DATED if use in self.at):
            if spell := stamps.spelled_out(self.sheet.column(at)):
                self.sheet = self.sheet.with_column(at, map(spell, self.sheet.column(at)))
        nothing = {
            value: "" for value, meaning in self._meanings.items() if fold(meaning) == OPEN_WORD
        }
        step = -1 if "" in self._meanings and self._has_the_newest_first() else 1
        for use, columns in self.columns.items() if self._meanings else ():
            for at in columns:
                if use in _NAME_THE_QUESTION:
                    self._leave_out(partial(_is_among, nothing.keys() - {""}, at))
                elif use in CHANCE_USES | RESULT_USES | _NUMBERS:
                    # Where it says what happened, a word can have any meaning.
                    is_a_result = use in _WITH_WORDS or (
                        use in _AMOUNTS and Use.OUTCOME not in self.at
                    )
                    meant = self._meanings | nothing if is_a_result else nothing
                    texts = _as_meant(meant, self.sheet.column(at)[::step])[::step]
                    self.sheet = self.sheet.with_column(at, texts)

    def _has_the_newest_first(self) -> bool:
        rows = list(self.sheet) if self.has_dates else []
        try:
            return bool(rows) and self.when(rows[0]).day > self.when(rows[-1]).day
        except InputError:  # named or asked when the rows are read
            return False

    def _leave_out(self, is_unknown: Callable[[list[str]], bool]) -> None:
        kept = self.sheet.where(lambda row: not is_unknown(row))
        count = len(self.sheet.rows) - len(kept.rows)
        self.batch.left_out["rows whose day or sides are not known"] += count
        self.sheet = kept

    def blank_in(self, at: int, says_nothing: Callable[[str], bool] = is_missing) -> str | None:
        """What a column mostly has instead of a result, unless the user has explained it."""
        column = self._as_written.column(at)
        is_gapped = has_gaps(column)
        blanks = Counter(text for text in column if (says_nothing(text) if text else is_gapped))
        return next((t for t, _ in blanks.most_common() if fold(t) not in self._meanings), None)

    def ask_about_blanks(self, finding: str, label: str, meaning: str, cell: str = "") -> None:
        """Where only what came off is written down, the rest would drop out of the score."""
        if fold(cell) not in self._meanings and self.layout == OWN_LAYOUT:
            replies = [
                Reply(text, shlex.quote(f"{cell}={meant}"), ((cell, meant),))
                for text, meant in ((label, meaning), ("Nothing is known", OPEN_WORD))
            ]
            what = f"“{cell}”" if cell else "an empty cell"
            raise Ambiguous(f"{finding} What does {what} mean?", "means", replies)

    def check_width(self, row: Row) -> None:
        surplus = next(filter(None, row.cells[len(self.sheet.headings) :]), "")
        if surplus:
            reason = "The row has more cells than the header. Is a decimal comma unquoted?"
            raise BadCell(row.line, f"after {self.sheet.headings[-1]}", surplus, reason)

    def stated_scale(self, columns: Sequence[int]) -> ChanceScale | None:
        """By the user, the publisher or the headings. Otherwise the values must show it."""
        is_out_of_ten = columns and all(self.heading(at).is_out_of_ten for at in columns)
        if not (is_out_of_ten or self.context.options.scale):
            for at in (at for at in columns if self.heading(at).is_out_of_ten):
                raise UnclearColumns(
                    f"“{self.sheet.headings[at]}” is on another scale than the rest."
                )
        by_heading = ChanceScale.TENTHS if is_out_of_ten else None
        return self.context.options.scale or self.layout.scale or by_heading

    @cached_property
    def single_scale(self) -> ChanceScale:
        columns = [at for use in SINGLE_CHANCE_USES for at in self.columns[use]]
        return self.stated_scale(columns) or cells.scale_of_singles(
            (row[at] for row in self.sheet.rows for at in columns),
            all(self.heading(at).has("percent") for at in columns),
        )

    def single_chance(self, text: str) -> float | None:
        return cells.chance(text, self.single_scale)

    def words_in(self, row: Row, at: int | None) -> str:
        """Empty for a sign that nothing is known. "Nan" and "M" can be names."""
        text = row.text(at)
        is_blank = text in ("NA", "NaN") or (is_missing(text) and not text.isalpha())
        return "" if is_blank and not self.layout.is_own_export else text

    @property
    def has_dates(self) -> bool:
        return Use.DATE in self.at or {Use.YEAR, Use.MONTH, Use.DAY} <= self.at.keys()

    def _drop_remarks(self) -> None:
        """Before anything is inferred from the columns."""
        kept = self.sheet.where(lambda cells: not self._is_remark(Row(self.sheet, cells, 0)))
        remarks = len(self.sheet.rows) - len(kept.rows)
        self.batch.left_out["lines that hold only a remark or a total"] += remarks
        self.sheet = kept if remarks else self.sheet

    def _is_remark(self, row: Row) -> bool:
        uses = (Use.DATE,) if Use.DATE in self.at else (Use.YEAR, Use.MONTH, Use.DAY)
        day = "-".join(row.text(self.at.get(use)) for use in uses)
        return is_a_remark(row.cells, [day], fewest_cells=2 if self.has_dates else 0)

    @cached_property
    def order(self) -> DateOrder:
        texts = (row[at] for use in _STAMPED for at in self.columns[use] for row in self.sheet.rows)
        return stamps.order_of(texts, self.context.options.dates, self.layout.dates)

    def stamp_in(self, text: str) -> Stamp | None:
        return stamps.stamp(text, self.order, self.series.schedule.outlook)

    def stamp(self, row: Row, use: Use) -> Stamp | None:
        at = self.at.get(use)
        found = row.read(at, self.stamp_in)
        if found and found.is_a_programs_date and self._writes_dates_as_midnights:
            return Stamp(found.day)
        found = found and found.among(lambda: self._has_times(use))
        return _in_utc(found) if found and at is not None and self.heading(at).is_utc else found

    @cached_property
    def _writes_dates_as_midnights(self) -> bool:
        """If its days are written so, and nothing has another time. A match's may be a kick-off."""
        if Use.DATE not in self.at or self.series.schedule.has_sides:
            return False
        columns = (self.at[use] for use in _DATED if use in self.at)
        texts = {text for at in columns for text in self.sheet.column(at)}
        found = map(self.stamp_in, filter(stamps.is_date, texts))
        try:
            return all(each is None or each.is_a_programs_date for each in found)
        except InputError:  # its row is named when it is read
            return False

    def when(self, row: Row) -> Stamp:
        """The row's day, and its time if one is given."""
        if Use.DATE in self.at:
            found = row.need(self.at[Use.DATE], self.stamp_in)
        elif self.has_dates or self.context.options.date is None:
            found = Stamp(self._day_from_parts(row))
        else:
            found = Stamp(self.context.options.date)
        found = row.read(self.at.get(Use.TIME, self.at.get(Use.HOUR)), found.at) or found
        return (_in_utc(found) if self._is_headed_utc else found).local_to(self.series.zone)

    def start_of(self, when: Stamp) -> datetime | None:
        """Of a match."""
        when = when.among(lambda: Use.TIME in self.at or self._has_times(Use.DATE))
        return when.moment(self.zone) if when.is_timed else None

    def _has_times(self, use: Use) -> bool:
        return use in self.at and self.sheet.has_times(self.at[use], self.order)

    def match_day(self, when: Stamp) -> date:
        start = self.start_of(when)
        return self.series.day_of(start) if start else when.day

    def day_in(self, row: Row) -> date:
        return self.when(row).day_in(self.series.zone, self.zone)

    def _day_from_parts(self, row: Row) -> date:
        year, day = (row.need(self.at[use], cells.whole) for use in (Use.YEAR, Use.DAY))
        month = row.need(
            self.at[Use.MONTH],
            lambda text: month_named(text) or cells.whole(text),
        )
        try:
            year = full_year(str(year), self.series.schedule.outlook)
            return checked_day(date(year, month, day))
        except (ValueError, InputError):
            raise row.fault(self.at[Use.DAY], f"There is no day {year}-{month}-{day}.") from None
