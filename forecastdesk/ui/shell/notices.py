"""What the window says when its file, or the clock, is not as it should be."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from forecastdesk.charts.text import label
from forecastdesk.journal import setting_up
from forecastdesk.model.changes import Author, Changes
from forecastdesk.model.moments import zone_named
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.backups import BackupsDialog
from forecastdesk.ui.dialogs.form import ask
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import button
from forecastdesk.ui.widgets.layout import box, column, row
from forecastdesk.workflows import machine


def trouble_in_words(desk: Desk) -> str:
    if desk.journal.is_backed_up:
        return f"{desk.trouble}\n\nThe newest backup holds everything that you saved."
    return str(desk.trouble)


class TroublePage(QWidget):
    """Stands in for the pages until the file is back. They keep what was being typed."""

    def __init__(self, desk: Desk, save_copy: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._reason = desk, label(scale=1.1)
        restore = button("Restore a backup…", lambda: BackupsDialog(desk, self).open(), "primary")
        self._copy = button("Save a copy elsewhere…", save_copy)
        title = label("The journal cannot be read", "title", 1.55)
        content = box(column(title, self._reason, row(restore, self._copy, None), spacing=16))
        content.setMaximumWidth(40 * self.fontMetrics().height())
        self.setLayout(column(None, row(None, (content, 100), None), None, None))

    def refresh(self) -> None:
        self._reason.setText(trouble_in_words(self._desk))
        self._copy.setVisible(self._desk.journal.is_backed_up)


class ClockNotice(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._count = desk, 0
        self._sentence = label()
        self.setObjectName("notice")
        layout = row((self._sentence, 1), button("The clock is right…", self._ask))
        layout.setContentsMargins(18, 8, 18, 8)
        self.setLayout(layout)
        self.hide()
        desk.minute_passed.connect(self.look)
        desk.changed.connect(self._take_note)

    def _take_note(self, changes: Changes) -> None:
        if self._count or Author.OUTSIDE in changes.authors:
            self.look()

    def look(self) -> None:
        journal = self._desk.journal
        self._desk.jobs.task(self, lambda _: journal.entries_ahead(journal.now()), self._present)

    def _present(self, ahead: EntriesAhead | None) -> None:
        self.setVisible(ahead is not None)
        if ahead:
            now, zone = self._desk.journal.now(), zone_named(machine.local_zone())
            self._sentence.setText(describe.clock_behind(ahead, now, zone))
            self._count = ahead.count

    def _ask(self) -> None:
        text = (
            f"Then it ran ahead for {show.count(self._count, 'entry')}. They can be dated now, "
            "in their order. Each stays with the day or question that it was entered for."
        )
        ask(self, text, {"Date them now": self._redate})

    def _redate(self) -> None:
        desk = self._desk
        run_with_progress(
            desk,
            self,
            lambda _: setting_up.redate_future_entries(desk.journal),
            lambda count: desk.announced.emit(f"Dated {show.count(count, 'entry')} now."),
        )


class FileNotice(QLabel):
    """Names a followed file for as long as it cannot be read."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._desk = desk
        self.setProperty("look", "banner")
        self.hide()
        desk.file_problems_changed.connect(self._present)
        desk.changed.connect(self._present)

    def _present(self) -> None:
        stations = {series.station.id for series in self._desk.all_series if series.tie}
        problems = [
            text for key, text in self._desk.file_problems.items() if text and key in stations
        ]
        self.setText("\n".join(problems))
        self.setVisible(bool(problems))
