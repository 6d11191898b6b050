"""Asks where a selection should go, and exports it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from forecastdesk.model.arrays import Ints, Questions
from forecastdesk.model.progress import Progress
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.workflows import exporting


def export_questions(desk: Desk, parent: QWidget, chosen: Callable[[Questions], Ints]) -> None:
    """`chosen` picks the ids from the series in hand, off the window's thread."""
    journal, series = desk.journal, desk.series
    if path := files.to_save(parent, "Export", series.name, exporting.TABLES):

        def export(progress: Progress) -> None:
            ids = chosen(journal.arrays(series.id).questions).tolist()
            exporting.export_questions(journal, series, ids, path, progress)

        run_with_progress(
            desk, parent, export, lambda _: desk.announced.emit(f"Exported to {path}.")
        )
