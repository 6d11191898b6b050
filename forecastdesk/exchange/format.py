"""A format recognises its files and reads them into a batch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from forecastdesk.exchange import column_units, passed_over, roles
from forecastdesk.exchange.doubts import (
    EVERYTHING,
    ask_about_elements,
    ask_about_estimates,
    ask_about_opposites,
    for_threshold,
    refuse_opposite_outcomes,
    which_rows,
)
from forecastdesk.exchange.findings import Finding
from forecastdesk.exchange.layout import OWN_LAYOUT, Layout
from forecastdesk.exchange.options import Context, Options
from forecastdesk.exchange.reshaping import (
    with_blocks_stacked,
    with_months_unfolded,
    with_tips_joined,
)
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Grid, Source
from forecastdesk.exchange.tables.readers import is_for_numbers, reader_for
from forecastdesk.exchange.uses import CHANCE_USES, REPEATABLE, RESULT_USES, USE_FOR, Use, Uses
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.names import fold
from forecastdesk.model.series import Series
from forecastdesk.text import show


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    name: str
    kind: Kind | None = None
    is_a_stations: bool = False  # its readings serve any series on a station
    own_uses: frozenset[Use] = frozenset()  # for its columns, where they are not its series'
    needs: tuple[str, ...] = ()  # the headings that give it away; "a|b" takes either

    def sheets(self, source: Source, options: Options) -> list[Sheet]:
        """Its tables in the file; none if the file is not of this format."""
        grids = [grid for grid in source.grids if grid.rows]
        if options.sheet:
            names = show.listed([f"“{grid.name}”" for grid in grids])
            grids = [grid for grid in grids if fold(grid.name) == fold(options.sheet)]
            if not grids:
                raise InputError(f"There is no sheet “{options.sheet}”. The file has {names}.")
        return [sheet for grid in grids if (sheet := self.find(grid, options))]

    def guessed(self, sheet: Sheet, options: Options) -> set[int]:
        """The columns whose use is not certain."""
        return set()

    def find(self, grid: Grid, options: Options) -> Sheet | None:
        return Sheet.with_headings(grid, *self.needs)

    def uses(self, sheet: Sheet, options: Options) -> Uses | None:
        """What each column is for, or None where the user has no say in that."""
        return None

    def series_in(self, sheet: Sheet, name: str) -> Series | None:
        """The settings of the series that the file came from, if it carries them."""
        return None

    @abstractmethod
    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch: ...


@dataclass(frozen=True, kw_only=True)
class Table(Format):
    """A publisher's table, described by its columns and its layout."""

    columns: Mapping[str, Use] = field(default_factory=dict)
    layout: Layout = OWN_LAYOUT

    def usual_uses(self, sheet: Sheet, options: Options) -> Uses:
        wanted = dict(self.columns)
        for titles in self.layout.tipsters.values():
            if all(sheet.find(title) is not None for title in titles):
                sides = (Use.P1, Use.PX, Use.P2) if len(titles) == 3 else (Use.P1, Use.P2)
                wanted |= zip(titles, sides, strict=True)
        return {at: use for title, use in wanted.items() if (at := sheet.find(title)) is not None}

    def uses(self, sheet: Sheet, options: Options) -> Uses:
        last = dict(options.map)  # a role for one column only goes to the one that was named last
        chosen = {
            sheet.index(heading): use if use in REPEATABLE or last[use] == heading else None
            for use, heading in options.map
        }
        usual = self.usual_uses(sheet, options).items()
        taken = set(chosen.values())
        if options.element and USE_FOR[options.element] in taken:
            taken.add(Use.VALUE)  # for a series on that element, the two are one role
        kept = {at: use for at, use in usual if at not in chosen and use not in taken}
        return kept | {at: use for at, use in chosen.items() if use}

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        return self.read_as(sheet, self.uses(sheet, context.options), context)

    def read_as(self, sheet: Sheet, uses: Uses, context: Context) -> Batch:
        reader = reader_for(context.series)
        reader.check_fit(sheet, uses, context)
        chosen = self._chosen_rows(sheet, context.options.only)
        batch = reader(chosen, uses, self.layout, context).read()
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
        if mixed is not None:
            which_rows(sheet, mixed, can_take_all=self.layout.can_take_all)
        return sheet


@dataclass(frozen=True, kw_only=True)
class OwnTable(Table):
    """Any table: its columns are guessed from their headings and cells."""

    def find(self, grid: Grid, options: Options) -> Sheet | None:
        mapped = [heading for _, heading in options.map]
        sheet = roles.find_table(grid, mapped)
        return sheet and with_tips_joined(with_blocks_stacked(with_months_unfolded(sheet)))

    def usual_uses(self, sheet: Sheet, options: Options) -> Uses:
        return {at: finding.use for at, finding in _recognised(sheet, options).items()}

    def guessed(self, sheet: Sheet, options: Options) -> set[int]:
        chosen, uses = (
            {sheet.index(heading) for _, heading in options.map},
            self.uses(sheet, options),
        )
        found = _recognised(sheet, options)
        return {at for at in uses if at not in chosen and found[at].is_guess}

    def uses(self, sheet: Sheet, options: Options) -> Uses:
        uses = super().uses(sheet, options)
        is_of_rain = options.element in (None, Element.RAIN) and bool(
            column_units.given(Element.RAIN, options)
        )
        if is_of_rain and not options.map and Use.AMOUNT not in uses.values():
            # With a unit given, a column of 0 and 1 holds amounts and not yes and no.
            return {at: Use.AMOUNT if use is Use.OUTCOME else use for at, use in uses.items()}
        return uses

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        options, table = context.options, reader_for(context.series)
        chosen = {sheet.index(heading) for _, heading in options.map}
        every_use = self.uses(sheet, options)
        uses = {at: use for at, use in every_use.items() if use in table.uses or at in chosen}
        found = {use: [at for at in uses if uses[at] is use and at not in chosen] for use in Use}
        guessed = self.guessed(sheet, options)
        ask_about_opposites(sheet, found[Use.AGAINST], context.series)
        if not context.event_is_open:
            refuse_opposite_outcomes(sheet, found[Use.OUTCOME], context.series)
        if Use.ESTIMATE in table.uses:
            ask_about_elements(sheet, found[Use.ESTIMATE], context)
            chances = sorted(guessed.intersection(found[Use.PROBABILITY]))
            ask_about_estimates(sheet, uses, found[Use.ESTIMATE], chances)
        known = {at: use for at, use in every_use.items() if at in uses or at not in guessed}
        unused = [at for at in _unused(sheet, known) if at not in chosen]
        passed_over.ask_about(sheet, uses, unused, context)
        for at in set(found[Use.PROBABILITY]) - set(
            for_threshold(sheet, found[Use.PROBABILITY], context)
        ):
            del uses[at]
        batch = self.read_as(sheet, uses, context)
        batch.notes += _remarks(sheet, uses, guessed, chosen)
        return batch


def _recognised(sheet: Sheet, options: Options) -> dict[int, Finding]:
    """Once for a sheet, though a preview asks several times."""
    key = is_for_numbers(options), options.element
    if key not in sheet.worked_out:
        sheet.worked_out[key] = roles.recognised(sheet, as_numbers=key[0], element=key[1])
    found: dict[int, Finding] = sheet.worked_out[key]
    return found


def _unused(sheet: Sheet, uses: Uses) -> list[int]:
    return [at for at in range(len(sheet.headings)) if at not in uses and any(sheet.column(at))]


def _remarks(sheet: Sheet, uses: Uses, guessed: set[int], chosen: set[int]) -> list[str]:
    def named(columns: Iterable[int]) -> str:
        return show.first_few([f"“{sheet.headings[at]}”" for at in columns], 8)

    remarks = [
        f"A guess: “{sheet.headings[at]}” is read as “{uses[at].label}”."
        for at in sorted(guessed & uses.keys())
    ]
    parsed = sheet.parsed
    unused = _unused(sheet, uses)
    for what, needed, concepts in (
        (
            "chances",
            CHANCE_USES,
            ("chance", "pop", "odds", "percent", "confidence", "tip", "prediction"),
        ),
        ("results", RESULT_USES, ("outcome", "observed", "score", "rain", "winner", "win")),
    ):
        likely = [
            at
            for at in unused
            if at not in chosen
            and parsed[at].has(*concepts)
            and not parsed[at].has("other", "wind", "temperature")
        ]
        if needed.isdisjoint(uses.values()) and likely:
            remarks.append(f"No {what} were read, though {named(likely)} may hold them.")
    for element, words in ((Element.SNOW, "new snow"), (Element.GUST, "the highest gust")):
        likely = [at for at in unused if parsed[at].element is element and at not in chosen]
        if likely and Use(element.value) not in uses.values():
            remarks.append(
                f"If {named(likely[:1])} is {words}, give it the role “{element.value}”."
            )
    if unused:
        remarks.append(f"Not used: {named(unused)}.")
    return remarks
