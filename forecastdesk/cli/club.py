"""Commands for a club: its table, its report, and its folder."""

from pathlib import Path
from typing import Any

import click

from forecastdesk.cli.session import FILE, Session, selection_options, series_option, with_session
from forecastdesk.workflows import machine


@click.command()
@series_option
@selection_options
@click.option("--competition", "competitions", multiple=True, help="Only these competitions.")
@click.option("--season", default="", help="Only this season, such as 2023/24.")
@click.option("--round", default="", help="Only this round.")
@click.option("--html", type=FILE, help="Write a report with the table, charts and closed tips.")
@with_session
def table(
    session: Session,
    /,
    series_name: str,
    competitions: tuple[str, ...],
    html: Path | None,
    **filters: Any,
) -> None:
    """Print the club's table, or write its report."""
    from forecastdesk.review.club.table import ClubTable, Scope
    from forecastdesk.review.selection import Selection
    from forecastdesk.workflows.club import bet_records

    selection = Selection(competitions=frozenset(competitions), **filters).checked()
    with session.journal() as journal:
        series = journal.series_named(series_name)
        club_table = ClubTable(journal.arrays(series.id), Scope(selection))
        records = bet_records.for_others(journal, series)
    if html is None:
        click.echo(club_table.as_text())
        return
    from forecastdesk.ui import system

    system.require_libraries(window=False)
    from forecastdesk.charts import report

    report.start_without_a_screen()
    machine.write_file(html, report.club_report(club_table, records).encode())
    click.echo(f"Wrote {html}.")


@click.command()
@series_option
@with_session
def sync(session: Session, /, series_name: str) -> None:
    """Read the club's folder once, and leave this journal's file in it."""
    from forecastdesk.workflows.club.post import Folder

    with session.journal() as journal:
        result = Folder(journal, journal.series_named(series_name).id).sync()
    click.echo("\n".join(result.news + result.problems) or "Nothing new.")


@click.command()
@click.argument("what", type=click.Choice(["ballot", "reminder", "receipt", "result", "sealed"]))
@series_option
@with_session
def text(session: Session, /, what: str, series_name: str) -> None:
    """Print a text for the group chat: one of the secretary's, or a member's sealed line."""
    from forecastdesk.review.club import round_result
    from forecastdesk.workflows.club import announcements, member

    with session.journal() as journal:
        series = journal.series_named(series_name)
        if what == "result":
            click.echo(round_result.as_text(journal.arrays(series.id)))
        elif what == "sealed":
            click.echo(member.sealed_line(journal, series.id))
        else:
            click.echo(getattr(announcements.NextRound(journal, series), what)())


COMMANDS = (table, sync, text)
