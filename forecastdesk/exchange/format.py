"""A format recognises its files and reads them into a batch."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from forecastdesk.exchange import headings
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Ambiguous, Context, Options, Reply
from forecastdesk.exchange.sheet import Sheet, is_summary
from forecastdesk.exchange.source import Grid, Source
from forecastdesk.exchange.tables.readers import reader_for
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.records import fold
from forecastdesk.model.series import Series
from forecastdesk.text import show

EVERYTHING = "*"


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    name: str
    kind: Kind | None = None
    needs: tuple[str, ...] = ()  # the headings that give it away; "a|b" takes either

    def find(self, grid: Grid, options: Options) -> Sheet | None:
        return Sheet.with_headings(grid, *self.needs)

    def uses(self, sheet: Sheet, options: Options) -> Uses | None:
        """What each column is for, or None where the user has no say in that."""
        return None

    def series_in(self, sheet: Sheet) -> Series | None:
        """The settings of the series that the file came from, if it carries them."""
        return None

    @abstractmethod
    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch: ...


@dataclass(frozen=True, kw_only=True)
class Table(Format):
    """A publisher's table, described by its columns and its layout."""

    columns: Mapping[str, Use] = field(default_factory=dict)
    layout: Layout = field(default_factory=Layout)

    def usual_uses(self, sheet: Sheet) -> Uses:
        wanted = dict(self.columns)
        for titles in self.layout.tipsters.values():
            if all(sheet.find(title) is not None for title in titles):
                wanted |= zip(titles, (Use.P1, Use.PX, Use.P2), strict=True)
        return {at: use for title, use in wanted.items() if (at := sheet.find(title)) is not None}

    def uses(self, sheet: Sheet, options: Options) -> Uses:
        chosen = {sheet.index(heading): use for use, heading in options.map}
        usual = self.usual_uses(sheet).items()
        kept = {at: use for at, use in usual if at not in chosen and use not in chosen.values()}
        return kept | {at: use for at, use in chosen.items() if use}

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        uses = self.uses(sheet, context.options)
        chosen = self._chosen_rows(sheet, context.options.only)
        batch = reader_for(context.series)(chosen, uses, self.layout, context).read()
        batch.left_out["rows that were not chosen"] += len(sheet.rows) - len(chosen.rows)
        return batch

    def _chosen_rows(self, sheet: Sheet, only: tuple[str, str] | None) -> Sheet:
        if only:
            at, wanted = sheet.index(only[0]), fold(only[1])
            chosen = sheet.where(lambda row: wanted in (EVERYTHING, fold(row[at])))
            if not chosen.rows:
                raise InputError(f"No row has “{only[1]}” under “{only[0]}”.")
            return chosen
        mixed = sheet.find(self.layout.pick_one) if self.layout.pick_one else None
        if mixed is None:
            return sheet
        filled = (
            row[mixed] for row in sheet.rows if sum(map(bool, row)) > 2 and not is_summary(row)
        )
        values = sorted({fold(value): value for value in filled if value}.values())
        if len(values) < 2:
            return sheet
        heading = sheet.headings[mixed]
        answers = [Reply(value, f"{heading}={value}", (heading, value)) for value in values]
        if self.layout.can_take_all:
            answers.append(Reply("All of them", f"{heading}={EVERYTHING}", (heading, EVERYTHING)))
        question = f"The file mixes {len(values)} values of “{heading}”. Which do you want?"
        raise Ambiguous(question, "only", answers)


@dataclass(frozen=True, kw_only=True)
class OwnTable(Table):
    """Any table: its columns are guessed from their headings and cells."""

    def find(self, grid: Grid, options: Options) -> Sheet | None:
        mapped = [heading for _, heading in options.map]
        return headings.find_table(grid, mapped)

    def usual_uses(self, sheet: Sheet) -> Uses:
        return headings.guess(sheet)

    def uses(self, sheet: Sheet, options: Options) -> Uses:
        uses = super().uses(sheet, options)
        if options.unit and not options.map and Use.AMOUNT not in uses.values():
            # With a unit given, a column of 0 and 1 holds amounts and not yes and no.
            return {at: Use.AMOUNT if use is Use.OUTCOME else use for at, use in uses.items()}
        return uses

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        batch, uses = super().read(source, sheet, context), self.uses(sheet, context.options)
        unused = [
            f"“{name}”"
            for at, name in enumerate(sheet.headings)
            if at not in uses and any(sheet.column(at))
        ]
        if unused:
            batch.notes.append(f"Not used: {show.first_few(unused, 8)}.")
        return batch
