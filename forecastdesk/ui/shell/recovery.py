"""When a journal will not open: what is wrong, and the ways on."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QMessageBox

from forecastdesk.charts.text import label
from forecastdesk.journal import faults
from forecastdesk.journal.backups import Backups
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import system_clock
from forecastdesk.ui import files
from forecastdesk.ui.dialogs.backups import BackupList
from forecastdesk.ui.dialogs.form import message
from forecastdesk.ui.widgets.controls import Hint, button
from forecastdesk.ui.widgets.layout import column, row


class RecoveryDialog(QDialog):
    def __init__(self, path: Path, problem: DeskError) -> None:
        super().__init__()
        self.setWindowTitle("ForecastDesk")
        self.remarks = ""
        self.path = path
        self._store, self.backups, self.hint = Backups(path, system_clock), BackupList(), Hint()
        self.problem = label(str(problem), scale=1.1)
        self.restore = button(
            "Restore this backup", lambda: self._restore(self.backups.chosen), "primary"
        )
        self.retry = button("Try again", self.accept)
        from_file = button(
            "Restore from a file…",
            lambda: self._restore(files.to_open(self, "Restore a backup", files.ANY_JOURNAL)),
        )
        actions = row(
            self.restore,
            from_file,
            None,
            self.retry,
            button("Open another…", self._choose),
            button("Quit", self.reject),
        )
        layout = column(self.problem, self.backups, self.hint, actions)
        layout.setContentsMargins(18, 16, 18, 14)
        self.setLayout(layout)
        self.setMinimumWidth(620)
        needs_a_backup = isinstance(problem, faults.JournalError) and problem.needs_a_backup
        from_file.setVisible(needs_a_backup)
        found = self._store.all() if needs_a_backup else []
        self.backups.present(found)
        sound = self._store.newest_sound() if found else None
        self.backups.table.select(found.index(sound) if sound in found else 0)
        for widget in (self.backups, self.restore):
            widget.setVisible(bool(found))
        (self.restore if found else self.retry).setDefault(True)

    def _restore(self, backup: Path | None) -> None:
        try:
            if backup:
                self.remarks = " ".join(self._store.restore(backup).remarks)
                self.accept()
        except DeskError as error:
            self.hint.fail(error)

    def _choose(self) -> None:
        if path := files.to_open(self, "Open a journal"):
            self.path = path
            self.accept()


def open_or_recover(path: Path) -> Journal | Path | None:
    """The journal; or else the path to try next; or None if the user gives up."""
    try:
        return Journal(path)
    except DeskError as problem:
        dialog = RecoveryDialog(path, problem)
        if not dialog.exec():
            return None
        if dialog.remarks:
            message(None, f"Restored. {dialog.remarks}", QMessageBox.Icon.Information).exec()
        return dialog.path
