"""The one import path: recognise, read, preview, apply."""

from dataclasses import dataclass, field, replace

from forecastdesk.exchange.format import Format, Table
from forecastdesk.exchange.formats import recognise
from forecastdesk.exchange.formats.other_journal import NOBODY
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Ambiguous, BadRows, Context, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.tables.readers import kind_from
from forecastdesk.exchange.uses import Uses
from forecastdesk.journal import actions
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.amounts import tenths
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import Hours
from forecastdesk.model.kinds import Kind, free_name, kind_of, new_series
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import fold
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Window
from forecastdesk.reconcile import pairing
from forecastdesk.reconcile.merge import make_plan
from forecastdesk.reconcile.plan import Decisions, Plan
from forecastdesk.text import describe, show
from forecastdesk.workflows import machine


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
        if options.window and series.tie and series.hours.closes_deep_inside:
            batch.notes.append(
                f"{describe.deep_cutoff(series.hours)} Its settings can move the cut-off."
            )
        holdings = journal.holdings(series)
        found.plan = make_plan(
            series, batch, holdings, context.now, request.decisions, progress, context.owner
        )
    except InputError as problem:
        found.problem = problem
    return found


def preview_where_it_fits(
    journal: Journal, request: Request, in_hand: Series, progress: Progress = silent
) -> Preview:
    """While the user has chosen no series: the one named like the file, the one in hand, or a
    new one. A club's gets new questions only when it is chosen for them."""
    found = preview(journal, request, progress)
    if found.is_new_series and _belongs_in(journal, in_hand, found):
        options = replace(request.options, kind=None)
        there = replace(request, series_name=in_hand.name, options=options)
        in_there = preview(journal, there, progress)
        return found if _adds_to_a_club(in_there) else in_there
    if _adds_to_a_club(found):
        name = free_name(request.series_name, journal.all_series())
        return preview(journal, replace(request, series_name=name), progress)
    return found


def _adds_to_a_club(found: Preview) -> bool:
    return bool(found.plan and found.plan.series.club and found.plan.new["question"])


def _belongs_in(journal: Journal, series: Series, found: Preview) -> bool:
    if series.has_referee or found.request.options.threshold is not None:
        return False
    if found.series is None:
        # A table of bare dates and chances is most likely about rain.
        asks_kind = isinstance(found.problem, Ambiguous) and found.problem.option == "kind"
        return asks_kind and series.tie is not None
    if kind_of(found.series) is not kind_of(series):
        return False
    # Another league's file more likely starts a series than joins this one.
    teams = set(map(fold, journal.teams(series))) - {""}
    return not (teams and found.batch and teams.isdisjoint(pairing.teams_in(found.batch.entries)))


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
    stated = kind_of(carried) if carried else found.format and found.format.kind
    kind = options.kind or (
        kind_of(held) if held else stated or kind_from(found.uses or {}, options)
    )
    if held and kind_of(held) is not kind:
        raise InputError(f"“{held.name}” is a {kind_of(held)} series, not a {kind} one.")
    if stated and stated is not kind:
        raise InputError(f"This file is for a {stated} series, not a {kind} one.")
    if held is None:
        return _new_series(kind, found.request, carried).checked()
    _check_unchanged(held, options)
    if held.has_referee:
        raise InputError("The club's secretary keeps this series. Import into another one.")
    return (
        held.with_station(window=Window(*options.window)) if options.window and held.tie else held
    )


def _new_series(kind: Kind, request: Request, carried: Series | None) -> Series:
    options, series = request.options, new_series(kind, request.series_name, machine.local_zone())
    if carried:
        series = series.following(carried)
    if options.zone:
        series = series.with_zone(options.zone)
    if series.tie is None:
        return series
    if options.threshold is not None:
        series = series.with_threshold(options.threshold)
    if options.window:
        window, schedule = Window(*options.window), series.hours.schedule
        if window.start != series.window.start:
            schedule = Hours.at_the_gauge(window.start).schedule
        series = series.with_hours(Hours(window, schedule))
    return series.with_station(unit=show.usual_unit())


def _check_unchanged(held: Series, options: Options) -> None:
    """An import must not quietly rescore what a series already holds."""
    if options.zone and options.zone != held.zone_name:
        raise InputError(f"“{held.name}” keeps its days in {held.zone_name}, not {options.zone}.")
    if options.threshold is not None and tenths(options.threshold) != tenths(held.tied.threshold):
        raise InputError(
            f"“{held.name}” has a threshold of {show.plain(held.tied.threshold)} mm. "
            "Change it in the series' settings, or import into a new series."
        )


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
