"""The backups of a journal: what each holds, restoring one, and a second folder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import label
from forecastdesk.journal import health, setting_up
from forecastdesk.journal.backup_names import Backup, Occasion
from forecastdesk.journal.backups import Restored
from forecastdesk.model.moments import zone_named
from forecastdesk.text import show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import button
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.tables import TextTable
from forecastdesk.workflows import machine

_OCCASIONS = {
    Occasion.DAILY: "Daily",
    Occasion.MANUAL: "By hand",
    Occasion.LARGE_CHANGE: "Before a large change",
    Occasion.UPGRADE: "Before an upgrade",
    Occasion.RESTORE: "Before restoring",
    Occasion.LOSS: "Has entries that a change from outside removed",
}


class BackupList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._backups: list[Backup] = []
        self.table, self.holds = TextTable("Backups"), label()
        self.table.selectionModel().selectionChanged.connect(self._look_inside)
        self.setLayout(column((self.table, 1), self.holds))
        self.setFocusProxy(self.table)

    def present(self, backups: list[Backup]) -> None:
        self._backups, zone = backups, zone_named(machine.local_zone())
        rows = [(show.moment(each.taken, zone), _OCCASIONS[each.occasion]) for each in backups]
        self.table.present(("Taken", "Why"), rows, wide=[1])
        self.table.select(0)
        self._look_inside()

    @property
    def chosen(self) -> Path | None:
        return next((self._backups[at].path for at in self.table.selected_rows()), None)

    def _look_inside(self) -> None:
        self.holds.setText(
            f"It holds {health.in_words(self.chosen)}."
            if self.chosen
            else ""
            if self._backups
            else "There are no backups yet."
        )


class BackupsDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Backups", None)
        self.backups, self._folders = BackupList(), label(look="muted")
        self.restore = button("Restore this one", lambda: self._restore(self.backups.chosen))
        self.take = button("Back up now", self._take)
        self.check = button("Check the journal", self._check)
        other = button(
            "Restore from a file…",
            lambda: self._restore(files.to_open(self, "Restore a backup", files.ANY_JOURNAL)),
        )
        self.second = button("Choose a second folder…", self._choose_folder)
        self._drop = button("Stop copying there", lambda: self._set_folder(""))
        self.lay_out(
            (self.backups, 1),
            row(self.restore, other, None, self.take, self.check),
            self._folders,
            row(self.second, self._drop, None),
        )
        self.restore.setEnabled(False)
        self.backups.table.selectionModel().selectionChanged.connect(
            lambda: self.restore.setEnabled(self.backups.chosen is not None)
        )
        self.resize(720, 500)
        self._refresh()

    def _refresh(self) -> None:
        backups, second = self.desk.journal.backups, self.desk.settings.backup_folder
        self.backups.present(backups.all())
        elsewhere = (
            f"and copied to {second}."
            if second
            else (
                "on the journal's own disk. A second folder on "
                "another disk guards against losing it."
            )
        )
        self._folders.setText(
            f"Each day's backup follows every change, in {backups.folder}, {elsewhere}"
        )
        self._drop.setVisible(bool(second))

    def _finish(self, text: str) -> None:
        self.desk.tick()
        self._refresh()
        self.backups.table.clearSelection()  # a second click must not undo the first
        self.hint.say(text)

    def _take(self) -> None:
        journal = self.desk.journal
        run_with_progress(
            self.desk,
            self,
            lambda _: journal.back_up(Occasion.MANUAL),
            lambda _: self._finish("Backed up."),
            self.hint.fail,
        )

    def _check(self) -> None:
        def tell(problems: list[str]) -> None:
            self.hint.say("The journal is sound.")
            if problems:
                self.hint.fail(
                    f"The journal is damaged: {show.listed(problems)}. Restore a backup."
                )

        path = self.desk.journal.path
        run_with_progress(self.desk, self, lambda _: health.problems(path), tell, self.hint.fail)

    def _restore(self, backup: Path | None) -> None:
        def tell(restored: Restored) -> None:
            self._finish(" ".join(["Restored.", *restored.remarks]))

        if backup:
            restore = self.desk.journal.restore
            run_with_progress(self.desk, self, lambda _: restore(backup), tell, self.hint.fail)

    def _choose_folder(self) -> None:
        if folder := files.folder(self, "A second folder for backups"):
            self._set_folder(str(folder))

    def _set_folder(self, folder: str) -> None:
        choose = partial(setting_up.choose_backup_folder, self.desk.journal, folder)
        then = self._take if folder else self._refresh
        run_with_progress(self.desk, self, lambda _: choose(), lambda _: then(), self.hint.fail)
