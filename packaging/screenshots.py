"""Redraws the pictures in docs/images/ from the demo, without a screen or the user's settings."""

import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from forecastdesk.journal.journal import Journal
from forecastdesk.ui import style
from forecastdesk.ui.shell.window import MainWindow
from forecastdesk.workflows import demo, machine

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
MORNING = datetime(2026, 10, 15, 8, 20, tzinfo=UTC)
# File, theme, series and page.
PICTURES = (
    ("today", "Light", "Garden rain", "Today"),
    ("scores", "Dark", "Garden rain", "Scores"),
    ("week", "Light", "High", "Week"),
    ("bets", "Light", "Example League", "Bets"),
    ("club", "Light", "Example League", "Club"),
)


def main(scratch: Path) -> None:
    machine.settings_file = lambda: scratch / "window.ini"
    machine.local_zone = lambda: "UTC"
    application = QApplication(["screenshots", "-platform", "offscreen"])
    application.setFont(QFont(["Inter", "Noto Sans", "sans-serif"], 10))
    QLocale.setDefault(QLocale("en_GB"))
    IMAGES.mkdir(exist_ok=True)
    with Journal(scratch / "Demo.fdesk", lambda: MORNING) as journal:
        demo.fill(journal)
        window = MainWindow(journal)
        window.resize(1280, 820)
        window.start()
        for name, theme, series, page in PICTURES:
            style.choose(theme)
            window.desk.choose(journal.series_named(series).id)
            window.go_to(page)
            for _ in range(5):
                application.processEvents()
                while not window.desk.jobs.idle:
                    time.sleep(0.01)
                    application.processEvents()
            window.grab().save(str(IMAGES / f"{name}.png"))
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
