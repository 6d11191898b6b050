"""Asks where a selection should go, and exports it."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.workflows import exporting


def export_questions(desk: Desk, parent: QWidget, ids: Collection[int]) -> None:

    series = desk.series
    if path := files.to_save(parent, "Export", series.name, files.TABLES):
        run_with_progress(
            desk,
            parent,
            lambda progress: exporting.export_questions(desk.journal, series, ids, path, progress),
            lambda _: desk.announced.emit(f"Exported to {path}."),
        )
