"""What every reader of someone's table does with its columns, whatever its rows stand for."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial

from forecastdesk.exchange import cells, headings, stamps
from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import (
    BadCell,
    ChanceScale,
    Context,
)
from forecastdesk.exchange.sheet import Row, Sheet, is_summary
from forecastdesk.exchange.uses import CHANCE_USES, RESULT_USES, SINGLE_CHANCE_USES, Use, Uses
from forecastdesk.model.batch import Batch
from forecastdesk.model.moments import zone_named
from forecastdesk.model.records import (
    fold,
)

_NAME_THE_QUESTION = {Use.DATE, Use.MATCH, Use.HOME, Use.AWAY}
_NUMBERS = {Use.CLOSING, Use.PAYOUT, Use.PROFIT}
_NUMBERS |= {Use.PX, Use.P2, Use.AWAY_GOALS, Use.TIME, Use.SPAN, Use.LEAD, Use.MADE, Use.KNOWN}


def _is_among(values: set[str], at: int, row: list[str]) -> bool:
    return fold(row[at]) in values


def _unless_among(values: set[str], at: int, row: list[str]) -> str:
    return "" if _is_among(values, at, row) else row[at]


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
        self.contradictions = 0
        self._meanings = context.options.meanings
        stamped = [self.at[use] for use in (Use.DATE, Use.TIME, Use.HOUR) if use in self.at]
        if any(self.heading(at).is_utc for at in stamped):
            self.zone = zone_named("UTC")
        self._rewrite_cells()

    def heading(self, at: int) -> ParsedHeading:
        return headings.parse(self.sheet.headings[at])

    def _rewrite_cells(self) -> None:
        if Use.DATE in self.at and (
            spell := stamps.spelled_out(self.sheet.column(self.at[Use.DATE]))
        ):
            self.sheet = self.sheet.rewritten(
                self.at[Use.DATE], lambda row: spell(row[self.at[Use.DATE]])
            )
        # Under the outcome, any value can be given a meaning. Elsewhere a word can mean "nothing".
        nothing = {value for value, meaning in self._meanings.items() if fold(meaning) == "open"}
        for use, columns in self.columns.items() if nothing else ():
            for at in columns:
                if use in _NAME_THE_QUESTION:
                    self._leave_out(partial(_is_among, nothing, at))
                elif use in CHANCE_USES | RESULT_USES | _NUMBERS:
                    self.sheet = self.sheet.rewritten(at, partial(_unless_among, nothing, at))

    def _leave_out(self, is_unknown: Callable[[list[str]], bool]) -> None:
        kept = self.sheet.where(lambda row: not is_unknown(row))
        count = len(self.sheet.rows) - len(kept.rows)
        self.batch.left_out["rows whose day or sides are not known"] += count
        self.sheet = kept

    def check_width(self, row: Row) -> None:
        surplus = next(filter(None, row.cells[len(self.sheet.headings) :]), "")
        if surplus:
            reason = "The row has more cells than the header. Is a decimal comma unquoted?"
            raise BadCell(row.line, f"after {self.sheet.headings[-1]}", surplus, reason)

    @cached_property
    def single_scale(self) -> ChanceScale:
        columns = [at for use in SINGLE_CHANCE_USES for at in self.columns[use]]
        return (
            self.context.options.scale
            or self.layout.scale
            or cells.scale_of_singles(
                (row[at] for row in self.sheet.rows if not is_summary(row) for at in columns),
                all(self.heading(at).has("percent") for at in columns),
            )
        )

    def single_chance(self, text: str) -> float | None:
        return cells.chance(text, self.single_scale)

    def words_in(self, row: Row, at: int | None) -> str:
        """Empty for a sign that nothing is known. "Nan" and "M" can be names."""
        text = row.text(at)
        is_blank = text in ("NA", "NaN") or (cells.is_missing(text) and not text.isalpha())
        return "" if is_blank and not self.layout.is_own_export else text
