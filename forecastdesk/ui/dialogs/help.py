"""The manual, offline: the pages of docs/ in a window."""

from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from forecastdesk import DOCS
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.layout import row

PAGES = {
    "Daily use": "daily-use.md",
    "Keyboard shortcuts": "shortcuts.md",
    "The weather desk": "weather.md",
    "The club": "club.md",
    "Bets": "bets.md",
    "Forecasting aids": "aids.md",
    "Import and export": "files.md",
    "Methods": "methods.md",
    "Data safety": "data-safety.md",
    "Command line": "command-line.md",
}


class _Manual(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Screenshots are shown at half size, to fit the page."""
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return found
        picture = QImage.fromData(found)
        picture.setDevicePixelRatio(2)
        return picture


class HelpDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, page: str = "Daily use") -> None:
        super().__init__(desk, parent, "ForecastDesk manual", None)
        self.contents, self.page = QListWidget(), _Manual(openExternalLinks=True)
        self.contents.setAccessibleName("Contents")
        self.contents.setSpacing(3)
        self.contents.addItems(list(PAGES))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.contents.currentTextChanged.connect(self._open)
        self.page.setAccessibleName("Manual")
        self.page.document().setDocumentMargin(16)
        self.lay_out((row(self.contents, (self.page, 1)), 1))
        self.contents.setCurrentRow(list(PAGES).index(page))
        self.resize(980, 640)

    def _open(self, title: str) -> None:
        self.page.setSource(QUrl.fromLocalFile(DOCS / PAGES[title]))
