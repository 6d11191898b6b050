"""The secretary's buttons for the group chat: texts out, and tips in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from forecastdesk.journal.journal import Journal
from forecastdesk.model.series import Series
from forecastdesk.review.club import round_result
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.chat import ChatDialog
from forecastdesk.ui.widgets.controls import button, note
from forecastdesk.ui.widgets.layout import row
from forecastdesk.workflows.club.announcements import NextRound


class ChatBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        texts: dict[str, Callable[[Journal, Series], str]] = {
            "Ballot": lambda journal, series: NextRound(journal, series).ballot(),
            "Reminder": lambda journal, series: NextRound(journal, series).reminder(),
            "Receipt": lambda journal, series: NextRound(journal, series).receipt(),
            "Result": lambda journal, series: round_result.as_text(journal.arrays(series.id)),
        }
        copies = (button(name, partial(self._copy, name, write)) for name, write in texts.items())
        read = button("Read a chat…", lambda: ChatDialog(desk, self, desk.series).open())
        self.setLayout(row(note("Copy for the chat:"), *copies, None, read))

    def _copy(self, name: str, write: Callable[[Journal, Series], str]) -> None:
        desk, series = self._desk, self._desk.series

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            desk.announced.emit(f"The {name.lower()} is on the clipboard: {text.splitlines()[0]}")

        desk.jobs.task(self, lambda _: write(desk.journal, series), copy)
