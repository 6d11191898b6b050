"""The `forecastdesk` command."""

import gc
import io
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from forecastdesk import VERSION
from forecastdesk.cli import bets, club, entries, files, safety
from forecastdesk.cli.session import Session
from forecastdesk.model.errors import DeskError
from forecastdesk.text import show
from forecastdesk.workflows import error_log


class _Desk(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeskError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Desk, invoke_without_command=True)
@click.option(
    "--journal",
    type=click.Path(path_type=Path),
    help="The journal file. The default is in your data folder.",
)
@click.version_option(VERSION)
@click.pass_context
def desk(context: click.Context, journal: Path | None) -> None:
    """A journal for people who forecast. Without a command, it opens the window."""
    session = context.ensure_object(Session)
    session.chosen_path = journal
    if context.invoked_subcommand is None:
        _open_window(session.path)


@desk.command()
def demo() -> None:
    """Open a throw-away journal of simulated data."""
    from forecastdesk.journal.journal import Journal
    from forecastdesk.workflows.demo import fill

    with tempfile.TemporaryDirectory(prefix="forecastdesk-demo-") as folder:
        path = Path(folder, "Demo.fdesk")
        with Journal(path) as journal:
            fill(journal)
        _open_window(path)


def _open_window(path: Path) -> None:
    from forecastdesk.ui import system

    system.require_libraries()
    gc.disable()  # the window collects for itself, and sweeps would only slow its imports
    from forecastdesk.ui.shell.application import run

    run(path)


for _command in (
    *entries.COMMANDS,
    *bets.COMMANDS,
    *files.COMMANDS,
    *club.COMMANDS,
    *safety.COMMANDS,
):
    desk.add_command(_command)


def main() -> None:
    # The sums here are small: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    show.use_system_locale()
    for stream in (sys.stdout, sys.stderr):  # a code page lacks the minus sign, and most names
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        desk(prog_name="forecastdesk")
    except Exception as error:
        sys.exit(error_log.record(error))
