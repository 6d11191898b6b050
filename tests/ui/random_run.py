"""Presses, types and clicks at random all over the real window, without waiting for its jobs.

python -m tests.ui.random_run [STEPS] [SEED]
"""

import gc
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, QLocale, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QTabBar,
    QWidget,
)

from forecastdesk.charts.plot import Plot
from forecastdesk.journal import health
from forecastdesk.journal.journal import Journal
from forecastdesk.ui import files
from forecastdesk.workflows import demo, machine
from tests.open_meteo_server import Server
from tests.support import Clock
from tests.ui.user import LEFT, User

TEXTS = (
    *(
        "45",
        "0.3",
        "60 25 15",
        "2:1",
        "6-10",
        "30-43",
        "1/4",
        "-3",
        "T",
        "",
        "1e99",
        "<b>x",
        "=1+1",
    ),
    *(
        "It snows by Friday 70% #home",
        "The move takes 6-10 hours",
        "Northby @ 6/4 10",
        "Anna",
        "3 May",
    ),
)
KEYS = (
    *(
        "Return",
        "Tab",
        "Esc",
        "Up",
        "Down",
        "Left",
        "Right",
        "Space",
        "Del",
        "R",
        "D",
        "Y",
        "W",
        "V",
    ),
    *(
        "Ctrl+Z",
        "Ctrl+Y",
        "Ctrl+K",
        "Ctrl+V",
        "Ctrl+Down",
        "Shift+Down",
        *(f"Ctrl+{n}" for n in range(1, 8)),
    ),
)
PASTED = (
    "date\tchance\train (mm)\n2026-01-13\t40\t2\n2026-01-14\t20\t0",
    "09/03/2026, 18:00 - Anna: Northby 2:1\n13/03/2026, 18:00 - Ben: 1 X 2",
    "1\t2\n3\t4",
)
# These leave the window.
AVOIDED = ("Quit", "Open the demo", "Stay in the tray")
TARGETS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTabBar, Plot)


def _trigger(rng, menus):
    offered = [
        action
        for menu in menus
        for action in menu.actions()
        if action.isEnabled() and action.isVisible() and action.text() and not action.menu()
        if not action.text().replace("&", "").startswith(AVOIDED)
    ]
    if offered:
        rng.choice(offered).trigger()


def _use(rng, widget):
    if isinstance(widget, QPushButton) and widget.menu():
        _trigger(rng, [widget.menu()])
    elif isinstance(widget, QComboBox):
        QTest.keyClick(widget, rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Up]))
    elif isinstance(widget, QLineEdit):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, rng.choice(TEXTS))
    elif not (isinstance(widget, QAbstractButton) and widget.text().startswith(AVOIDED)):
        surface = widget.viewport() if hasattr(widget, "viewport") else widget
        spot = QPoint(rng.randrange(surface.width() or 1), rng.randrange(surface.height() or 1))
        QTest.mouseClick(surface, LEFT, pos=spot)


def _step(rng, user):
    front, luck = user.front, rng.random()
    if luck < 0.5:
        widgets = [w for w in user.visible(QWidget) if isinstance(w, TARGETS) and w.isEnabled()]
        if widgets:
            _use(rng, rng.choice(widgets))
    elif luck < 0.88:
        key = QKeySequence(rng.choice(KEYS))[0]
        QTest.keyClick(QApplication.focusWidget() or front, key.key(), key.keyboardModifiers())
    elif luck < 0.95 and front is user.window:
        _trigger(rng, user.window.menuBar().findChildren(QMenu))
    elif luck < 0.97:
        QApplication.clipboard().setText(rng.choice(PASTED))
        user.window.resize(rng.randrange(900, 1400), rng.randrange(620, 900))
    elif luck < 0.98:
        user.clock.advance(hours=rng.choice([1, 5, 20]))
        user.window.desk.tick()


def run(user, steps, seed):
    """Returns how many steps were taken on each page and in each dialog."""
    rng, visits = random.Random(seed), Counter()
    for number in range(steps):
        if popup := QApplication.activePopupWidget():
            popup.close()
        if QApplication.activeWindow() is not user.front:
            user.front.activateWindow()
        is_on_a_page = user.front is user.window
        visits[user.window.page_name if is_on_a_page else type(user.front).__name__] += 1
        _step(rng, user)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if number % 200 == 0:
            gc.collect(1)
    QApplication.clipboard().clear()
    return visits


def main(folder, steps=50_000, seed=0):
    machine.settings_file, machine.local_zone = lambda: folder / "window.ini", lambda: "UTC"
    machine.log_file = lambda: folder / "errors.log"
    files.to_open = files.to_save = files.folder = lambda *_, **__: None
    files.several_to_open = lambda *_: []
    _application, errors, visits = QApplication([]), [], Counter()
    QLocale.setDefault(QLocale("en_GB"))
    gc.disable()
    sys.excepthook = lambda *error: (errors.append(error[1]), sys.__excepthook__(*error))
    # A fresh demo now and then, since the run also deletes series.
    for first in range(0, steps, 1000):
        path, clock = folder / f"{first}.fdesk", Clock()
        with Journal(path, clock) as journal:
            demo.fill(journal)
        server = Server(clock)
        user = User(None, path, clock, server.service)
        visits += run(user, min(1000, steps - first), seed + first)
        user.quit()
        server.stop()
        assert health.problems(path) == []
        print(visits.total(), "steps,", len(errors), "errors", flush=True)
    print(dict(visits.most_common()))
    return bool(errors)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), *map(int, sys.argv[1:])))
