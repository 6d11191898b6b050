"""Commands that back up, restore and check a journal."""

from pathlib import Path

import click

from forecastdesk.cli.session import FILE, Session, with_session
from forecastdesk.model.errors import DeskError
from forecastdesk.text import show


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the backups and what each holds.")
@click.option(
    "--second-folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="From now on, copy every backup there too.",
)
@with_session
def backup(session: Session, listing: bool, second_folder: Path | None) -> None:
    """Back the journal up now."""
    from forecastdesk.journal import health, setting_up
    from forecastdesk.journal.backup_names import Occasion
    from forecastdesk.journal.backups import Backups

    if listing:
        found = Backups(session.path, session.clock).all()
        lines = [f"{each.path}\n  {health.in_words(each.path)}" for each in found]
        click.echo("\n".join(lines) or "There are no backups yet.")
        return
    with session.journal() as journal:
        if second_folder:
            setting_up.choose_backup_folder(journal, str(second_folder.resolve()))
        click.echo(f"Wrote {journal.back_up(Occasion.MANUAL)}.")


@click.command()
@click.argument("backup_file", metavar="BACKUP", type=FILE)
@with_session
def restore(session: Session, backup_file: Path) -> None:
    """Put a backup in the journal's place, keeping the present state too."""
    from forecastdesk.journal import health
    from forecastdesk.journal.backups import Backups

    restored = Backups(session.path, session.clock).restore(backup_file)
    click.echo(f"Restored {health.in_words(session.path)}.")
    for remark in restored.remarks:
        click.echo(remark)


@click.command()
@with_session
def check(session: Session) -> None:
    """Verify the journal, without changing it."""
    from forecastdesk.journal import health

    if problems := health.problems(session.path):
        found = show.listed(problems)
        raise DeskError(f"The journal is damaged: {found}. See `backup --list` and `restore`.")
    click.echo(f"The journal is sound: {health.in_words(session.path)}.")


@click.command()
@with_session
def redate(session: Session) -> None:
    """Date now the entries that a fast clock dated in the future."""
    from forecastdesk.journal import setting_up

    with session.journal() as journal:
        count = setting_up.redate_future_entries(journal)
    click.echo(f"Dated {show.count(count, 'entry')} now." if count else "No entry lies ahead.")


COMMANDS = (backup, restore, check, redate)
