"""What the commands share. Each imports its own work, so that the window starts fast."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import Clock, checked_day, system_clock, zone_named
from forecastdesk.text import describe
from forecastdesk.workflows import machine

if TYPE_CHECKING:
    from forecastdesk.journal.journal import Journal

F = TypeVar("F", bound=Callable[..., Any])


@dataclass
class Session:
    clock: Clock = system_clock
    chosen_path: Path | None = None

    @property
    def path(self) -> Path:
        return self.chosen_path or machine.default_journal()

    @contextmanager
    def journal(self, *, create: bool = False) -> Iterator["Journal"]:
        from forecastdesk.journal.journal import Journal

        is_new = not self.path.exists()
        with Journal(self.path, self.clock, create=create) as journal:
            try:
                yield journal
            finally:
                # A failed import, or a dry run, leaves no empty journal behind.
                unused = is_new and not journal.revision
                if unused:
                    journal.close()
                    self.path.unlink()
            if journal.revision:
                for remark in _after_saving(journal):
                    click.echo(remark, err=True)


def _after_saving(journal: "Journal") -> Iterator[str]:
    try:
        if loss := journal.back_up_if_changed():
            yield loss
    except DeskError as error:
        yield f"Saved, but the backup failed. {error}"
    if ahead := journal.entries_ahead(journal.now()):
        sentence = describe.clock_behind(ahead, journal.now(), zone_named(machine.local_zone()))
        yield f"{sentence} If it is right, `redate` dates such entries now."


class _Day(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return checked_day(date.fromisoformat(value))
        except ValueError:
            self.fail(f"“{value}” is not a date like 2026-03-04.", param, ctx)


DAY = _Day()
FILE = click.Path(dir_okay=False, path_type=Path)

with_session = click.make_pass_decorator(Session)
series_option = click.option(
    "--series", "series_name", metavar="NAME", required=True, help="The series."
)


def selection_options(command: F) -> F:
    """Their values are the fields of a Selection."""
    for option in (
        click.option("--tag", default="", help="Only questions with this tag."),
        click.option("--until", type=DAY, help="The last day, included."),
        click.option("--since", type=DAY, help="The first day, included."),
    ):
        command = option(command)
    return command
