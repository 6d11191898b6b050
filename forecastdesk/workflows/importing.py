"""The one import path: recognise, read, preview, apply."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from forecastdesk.exchange.format import Format, Table
from forecastdesk.exchange.formats import recognise
from forecastdesk.exchange.formats.other_journal import NOBODY
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Ambiguous, BadRows, Context, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.journal import actions
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.amounts import tenths
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import DEFAULT_RULES, Kind, RainRules
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import fold
from forecastdesk.model.series import Series
from forecastdesk.reconcile.plan import Decisions, Plan, make_plan
from forecastdesk.text import show
from forecastdesk.workflows import machine

_KIND_NAMES = {Kind.RAIN: "Rain", Kind.MATCH: "Matches", Kind.GENERAL: "General predictions"}


@dataclass(frozen=True)
class Request:
    source: Source
    series_name: str
    options: Options = field(default_factory=Options)
    decisions: Decisions = field(default_factory=Decisions)


@dataclass
class Preview:
    """As far as the file could be understood. Without a plan, `problem` says what is in the way."""

    request: Request
    revision: int
    format: Format | None = None
    sheet: Sheet | None = None
    uses: Uses | None = None
    series: Series | None = None
    is_new_series: bool = False
    batch: Batch | None = None
    plan: Plan | None = None
    problem: InputError | None = None

    @property
    def is_morning(self) -> bool:
        layout = self.format.layout if isinstance(self.format, Table) else Layout()
        return layout.is_morning(self.request.options)

    def checked_plan(self) -> Plan:
        if self.plan is None:
            raise self.problem or InputError("There is nothing to import.")
        return self.plan


def preview(journal: Journal, request: Request, progress: Progress = silent) -> Preview:
    journal.look_for_outside_changes()
    found = Preview(request, journal.revision)
    options = request.options
    try:
        progress("Opening the file", 0)
        found.format, found.sheet = recognise(request.source, options)
        found.uses = found.format.uses(found.sheet, options)
        held = journal.find_series(request.series_name)
        found.is_new_series = held is None
        found.series = series = _target(found, held, found.format.series_in(found.sheet))
        context = Context(series, options, journal.settings().owner, journal.now(), progress)
        found.batch = batch = found.format.read(request.source, found.sheet, context)
        _check_batch(batch, context)
        _name_unread_sheets(request.source, found.sheet, found.uses, batch)
        entries = journal.entries(series)
        found.plan = make_plan(
            series, batch, entries, context.now, request.decisions, progress, context.owner
        )
    except InputError as problem:
        found.problem = problem
    return found


def apply(
    journal: Journal, found: Preview, progress: Progress = silent, *, back_up: bool = False
) -> None:
    """One transaction and one undo step. A caller without undo asks for a backup first."""
    plan = found.checked_plan()
    if plan.size >= (1 if back_up else actions.LARGE_CHANGE) and journal.all_series():
        journal.back_up(Occasion.LARGE_CHANGE)
    actions.apply_plan(
        journal, plan, f"import of {found.request.source.name}", found.revision, progress
    )


def _target(found: Preview, held: Series | None, carried: Series | None) -> Series:
    options = found.request.options
    stated = (carried.kind if carried else None) or (found.format.kind if found.format else None)
    kind = options.kind or (held.kind if held else stated or _kind_from(found.uses or {}, options))
    if held and held.kind is not kind:
        raise InputError(f"“{held.name}” is a {held.kind} series, not a {kind} one.")
    if stated and stated is not kind:
        raise InputError(f"This file is for a {stated} series, not a {kind} one.")
    if held:
        _check_unchanged(held, options)
        if held.has_referee:
            raise InputError("The club's secretary keeps this series. Import into another one.")
    series = held or Series(
        name=found.request.series_name,
        zone_name=options.zone or (carried.zone_name if carried else machine.local_zone()),
        rules=carried.rules if carried else DEFAULT_RULES[kind],
    )
    if isinstance(series.rules, RainRules):
        changes: dict[str, object] = {} if held else {"unit": show.usual_unit()}
        if options.threshold is not None and not held:
            changes["threshold_mm"] = options.threshold
        if options.window:
            start, end = options.window
            changes |= {"start": start, "end": end}
            if not held and start != series.rules.start:
                changes["cutoff"] = series.rules.logged_at_the_gauge(start).cutoff
        series = replace(series, rules=replace(series.rules, **changes))
    return series.checked()


def _check_unchanged(held: Series, options: Options) -> None:
    """An import must not quietly rescore what a series already holds."""
    if options.zone and options.zone != held.zone_name:
        raise InputError(f"“{held.name}” keeps its days in {held.zone_name}, not {options.zone}.")
    if options.threshold is not None and tenths(options.threshold) != tenths(
        held.rain.threshold_mm
    ):
        raise InputError(
            f"“{held.name}” has a threshold of {show.plain(held.rain.threshold_mm)} mm. "
            "Change it in the series' settings, or import into a new series."
        )


def _kind_from(uses: Uses, options: Options) -> Kind:
    present = set(uses.values())
    if Use.AMOUNT in present or options.threshold is not None:
        return Kind.RAIN
    if present & {Use.HOME, Use.AWAY, Use.MATCH}:
        return Kind.MATCH
    if Use.TITLE in present:
        return Kind.GENERAL
    raise Ambiguous.between("What kind of forecasts are these?", "kind", _KIND_NAMES)


def _check_batch(batch: Batch, context: Context) -> None:
    if batch.bad_rows and not (context.options.skip_bad_rows and batch.entries):
        raise BadRows(batch.bad_rows)
    if not batch.entries:
        raise InputError("The file has a header, but no rows to import.")
    batch.left_out["rows that cannot be right"] += len(batch.bad_rows)
    me = context.options.me
    names = {forecast.forecaster for entry in batch.entries for forecast in entry.forecasts}
    if me and me != NOBODY and fold(context.owner) not in map(fold, names):
        held = show.listed(sorted(names)[:12]) or "no forecasts"
        raise InputError(f"Nobody in the file is called “{me}”. It has {held}.")


def _name_unread_sheets(source: Source, sheet: Sheet, uses: Uses | None, batch: Batch) -> None:
    others = [f"“{grid.name}”" for grid in source.grids if grid.rows and grid.name != sheet.name]
    if others and uses is not None:
        batch.notes.append(f"Only the sheet “{sheet.name}” is read, not {show.listed(others[:8])}.")
