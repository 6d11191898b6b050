"""Commands that bring files in and take them out."""

from collections.abc import Callable
from datetime import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from forecastdesk.cli.session import (
    DAY,
    FILE,
    F,
    Session,
    selection_options,
    series_option,
    with_session,
)
from forecastdesk.exchange.options import (
    Ambiguous,
    BadRows,
    ChanceScale,
    DateOrder,
    Options,
    Reply,
    UnclearColumns,
    WhichDay,
)
from forecastdesk.exchange.uses import NO_USE, USE_FOR, Use
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, require_kind
from forecastdesk.model.units import Unit
from forecastdesk.text import describe, show, typed_times
from forecastdesk.text.unit_words import unit_named

if TYPE_CHECKING:
    from forecastdesk.exchange.source import Source
    from forecastdesk.journal.journal import Journal

_CHOICES: dict[str, Any] = {
    "kind": Kind,
    "element": Element,
    "dates": DateOrder,
    "scale": ChanceScale,
}


def _choice(name: str, text: str) -> Callable[[F], F]:
    values = [member.value for member in _CHOICES[name]]
    return click.option(f"--{name}", type=click.Choice(values, case_sensitive=False), help=text)


def _pair(text: str, separator: str, example: str, *, at_the_last: bool = False) -> tuple[str, str]:
    left, found, right = text.rpartition(separator) if at_the_last else text.partition(separator)
    if not found:
        raise InputError(f"“{text}” should look like {example}.")
    return left.strip(), right.strip()


def _mapped(text: str) -> tuple[Use | None, str]:
    role, heading = _pair(text, "=", "amount=Rainfall")
    if role.lower() == NO_USE:
        return None, heading
    if role.lower() in set(Element):
        return USE_FOR[Element(role.lower())], heading
    if role.lower() not in set(Use):
        raise InputError(f"“{role}” is no role. The roles are {', '.join(Use)} and {NO_USE}.")
    return Use(role.lower()), heading


def _unit(text: str) -> Unit | Measure:
    name, _, spelling = text.lower().rpartition("=")
    if name and name not in set(Element):
        raise InputError(f"“{name}” is no element. They are {', '.join(Element)}.")
    possible = Element(name).units if name else tuple(Unit)
    unit = unit_named(spelling)
    if unit is None or unit not in possible:
        raise click.BadParameter(f"Choose from {', '.join(possible)}.", param_hint="--unit")
    return Measure(Element(name), unit) if name else unit


def _window(text: str) -> tuple[time, time]:
    start, end = _pair(text, "-", "09:00-09:00")
    return typed_times.wall_time(start), typed_times.end_time(end)


def _options(given: dict[str, Any]) -> Options:
    readers: dict[str, Callable[[Any], object]] = {
        **_CHOICES,
        "unit": lambda texts: tuple(map(_unit, texts)),
        "window": _window,
        "map": lambda texts: tuple(map(_mapped, texts)),
        "means": lambda texts: tuple(
            _pair(text, "=", "W=home", at_the_last=True) for text in texts
        ),
        "only": lambda text: _pair(text, "=", "Div=D1"),
    }
    read: dict[str, Any] = {
        name: readers[name](value) for name, value in given.items() if value and name in readers
    }
    return Options(**(given | read))


def _as_option(option: str, reply: Reply) -> str:
    words = reply.spelling if reply.spelling.startswith("--") else f"--{option} {reply.spelling}"
    return f"  {words}" if reply.label in words else f"  {words}    ({reply.label})"


def _way_on(problem: InputError) -> str:
    if isinstance(problem, WhichDay):
        return f"Give it with --{problem.option}, or name its column with --map ROLE=COLUMN."
    if isinstance(problem, Ambiguous):
        ways = [_as_option(problem.option, reply) for reply in problem.replies[:30]]
        return "\n".join(["Say so with one of:", *ways])
    if isinstance(problem, UnclearColumns):
        return "Name the column with --map ROLE=COLUMN."
    if isinstance(problem, BadRows):
        way = ", or add --skip-bad-rows" if problem.can_skip else ""
        return f"Nothing was imported. Mend the file{way}."
    return ""


def _take_chat(
    journal: "Journal", source: "Source", series_name: str, options: Options, dry_run: bool
) -> str:
    """New senders become forecasters, and unsure lines are listed and left out."""
    from forecastdesk.workflows.club import chat
    from forecastdesk.workflows.import_target import check_zone

    series = journal.series_named(series_name)
    check_zone(series, options)
    try:
        found = chat.preview(
            journal, chat.ChatRequest([source], series.id, options.dates, me=options.me or "")
        )
    except Ambiguous as question:
        raise InputError(f"{question}\n{_way_on(question)}") from None
    if dry_run:
        new = len(chat.would_receive(found, journal.now()).tips)
        lines = [f"Dry run of {source.name}: {show.count(new, 'new tip')}."]
    else:
        lines = [chat.in_words(chat.apply(journal, found, has_undo=False))]
    if found.new_senders:
        lines.append(f"New: {show.listed([name for _, name in found.new_senders.values()])}.")
    left_out = found.in_doubt
    if left_out:
        lines.append("Unsure, and left out. The window lets you tick them:")
    lines += ["  " + " · ".join(filter(None, chat.cells_of(row, series))) for row in left_out]
    return "\n".join(lines + found.remarks)


@click.command("import")
@click.argument("file", type=FILE)
@series_option
@_choice("kind", "The kind of series, where the file does not show it.")
@click.option("--forecaster", metavar="NAME", help="Whose the unnamed forecasts are.")
@click.option("--me", metavar="NAME", help="Which name in the file is you.")
@click.option("--threshold", metavar="MM", help="From how much a day is wet, in a new series.")
@click.option("--window", metavar="HH:MM-HH:MM", help="From when to when a day runs.")
@click.option("--zone", metavar="TZ", help="A new series' time zone.")
@_choice("element", "What a new series is for, among a station's readings.")
@click.option("--at-least", metavar="X", help="Its event, in mm, °C, km/h or cm.")
@click.option("--below", metavar="X", help="Its event, if that is to stay below X.")
@click.option("--station", metavar="NAME", help="A new series' station, made if need be.")
@click.option("--bets/--no-bets", default=None, help="Whether the file is a bet log.")
@click.option("--corrected/--no-corrected", default=None, help="Changed rows replace their bets.")
@click.option("--fractions/--no-fractions", default=None, help="A workbook's odds are fractions.")
@click.option("--american/--no-american", default=None, help="A bet log's odds of 150 are +150.")
@click.option("--follow", is_flag=True, help="The window reads the file again when it changes.")
@click.option("--unit", multiple=True, help="Of the readings: mm, F, snow=cm… It may be repeated.")
@click.option("--morning/--no-morning", default=None, help="Readings are dated the morning after.")
@_choice("dates", "Whether the day or the month comes first.")
@_choice("scale", "The scale of the chances.")
@click.option("--map", multiple=True, metavar="ROLE=COLUMN", help="What a column is for.")
@click.option("--means", multiple=True, metavar="VALUE=OUTCOME", help="What a result's word means.")
@click.option("--date", type=DAY, help="The day of every question, in a file without dates.")
@click.option("--encoding", metavar="NAME", help="The text's encoding, such as cp1250.")
@click.option("--counter/--no-counter", default=None, help="The amounts are a running total.")
@click.option("--thousands/--no-thousands", default=None, help="1,200 or 1.200 is 1200.")
@click.option("--fill-dates/--no-fill-dates", default=None, help="An empty date is the one above.")
@click.option("--away-first/--home-first", default=None, help="Whose goals a score gives first.")
@click.option("--take-gaps", is_flag=True, help="Take days with a gap in their readings as whole.")
@click.option("--only", metavar="COLUMN=VALUE", help="Import only these rows.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--same-team", multiple=True, metavar="FILE=JOURNAL", help="Two names of one team.")
@click.option(
    "--postponed/--no-postponed", default=None, help="Results on other dates are the open matches'."
)
@click.option("--overwrite", is_flag=True, help="In a clash, take the file's value.")
@click.option("--skip-bad-rows", is_flag=True, help="Leave out rows that cannot be right.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@with_session
def import_(
    session: Session,
    /,
    file: Path,
    series_name: str,
    same_team: tuple[str, ...],
    overwrite: bool,
    dry_run: bool,
    **given: Any,
) -> None:
    """Import a file, creating the journal and the series if need be."""
    from forecastdesk.exchange.source import Source
    from forecastdesk.reconcile.plan import Decisions
    from forecastdesk.workflows import import_summary, importing
    from forecastdesk.workflows.club import post
    from forecastdesk.workflows.ways_in import Way, way_in

    teams = dict(_pair(text, "=", "Bayern=Bayern Munich") for text in same_team)
    source, options = Source.from_path(file), _options(given)
    with session.journal(create=True) as journal:
        require_kind(journal.find_series(series_name), options.kind)
        way = way_in(source, options)
        if way is Way.CLUB_FILE:
            if dry_run:
                raise InputError("A club's files have no dry run.")
            click.echo(post.take_file(journal, source, series_name, options.me))
            return
        if way is Way.CHAT:
            click.echo(
                _take_chat(
                    journal, source.in_encoding(options.encoding), series_name, options, dry_run
                )
            )
            return
        request = importing.Request(
            source, series_name, options, Decisions(overwrite, same_teams=teams)
        )
        found = importing.preview(journal, request)
        if found.problem:
            raise InputError(f"{found.problem}\n{_way_on(found.problem)}".strip())
        plan = found.checked_plan()
        if not dry_run:
            importing.apply(journal, found, has_undo=False)
    lines = [f"{'Dry run of' if dry_run else 'Imported'} {file.name} into “{plan.series.name}”."]
    lines += import_summary.counts(plan) + import_summary.remarks(found)
    if plan.clash_count:
        kept = (
            "the file's value is taken"
            if overwrite
            else "the journal's value stays; see --overwrite"
        )
        lines += [
            f"{show.count(plan.clash_count, 'clash')} ({kept}):",
            *import_summary.clashes(plan),
        ]
    lines += [
        f"{describe.dated_title(new)} is added as a new match, though the journal has it open on "
        f"{show.day(old.day)}."
        for old, new in plan.not_moved
    ]
    lines += [
        f'“{theirs}” looks like “{ours}”. If they are one team: --same-team "{theirs}={ours}"'
        for theirs, ours in plan.look_alikes.items()
        if plan.series.team_for(theirs) == theirs
    ]
    click.echo("\n".join(lines))


@click.command()
@click.argument("file", type=FILE)
@click.option("--series", "series_name", metavar="NAME", help="The series, for CSV and xlsx.")
@click.option("--bets", is_flag=True, help="Its bets, and not its forecasts.")
@selection_options
@with_session
def export(
    session: Session, /, file: Path, series_name: str | None, bets: bool, **filters: Any
) -> None:
    """Write a series as .csv or .xlsx, the whole journal as .fdesk, or reminders as .ics."""
    from forecastdesk.journal.copies import SUFFIX
    from forecastdesk.review.agenda import Agenda
    from forecastdesk.review.bets.words import within
    from forecastdesk.review.selection import Selection
    from forecastdesk.workflows import exporting

    suffix = file.suffix.lower()
    if suffix in (SUFFIX, ".ics") and (series_name or bets or any(filters.values())):
        raise InputError(f"A {file.suffix} file covers the whole journal and takes no filter.")
    with session.journal() as journal:
        if suffix == SUFFIX:
            journal.save_copy(file)
        elif suffix == ".ics":
            agenda = Agenda(journal, journal.now())
            exporting.export_reminders(agenda.open_days(), agenda.awaited(), agenda.now, file)

        elif series_name is None:
            raise InputError("Name the series with --series.")
        elif bets:
            series = journal.series_named(series_name)
            ledger = within(
                journal.ledger(series.id, journal.now()), Selection(**filters).checked()
            )
            exporting.export_bets(series, ledger, file)
        else:
            series = journal.series_named(series_name)
            questions = journal.arrays(series.id).questions
            ids = questions.id[Selection(**filters).checked().covers(questions)].tolist()
            exporting.export_questions(journal, series, ids, file)
    click.echo(f"Wrote {file}.")


COMMANDS = (import_, export)
