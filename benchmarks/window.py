"""How quickly the window starts, repaints and searches."""

import gc
import statistics
import subprocess
import sys
import time
from functools import partial
from itertools import cycle
from pathlib import Path

import pyqtgraph
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import data
from benchmarks.measure import duration, ratio, report, seconds
from forecastdesk.charts import items, theme
from forecastdesk.charts.panel import Panel
from forecastdesk.journal.journal import Journal
from forecastdesk.ui.shell.window import MainWindow


def launch(folder: Path) -> None:
    journal = data.six_daily_series(folder / "launch.fdesk", 3650)

    def once(*arguments: Path) -> tuple[float, float]:
        start = time.time()
        printed = subprocess.check_output(
            [sys.executable, Path(__file__).with_name("launch.py"), *arguments],
            stderr=subprocess.DEVNULL,
        )
        ready, megabytes = map(float, printed.split())
        return ready - start, megabytes

    once(journal)  # compiles the modules, as installing does
    pairs = [(once(journal), once()) for _ in range(9)]
    ours, bare = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    memory = max(pair[0][1] for pair in pairs)
    report(
        "Launch, ten years of six daily series, against a bare window",
        f"{ratio(ours, bare)}; {memory:.0f} MB",
        "1.3×; 300 MB",
    )


def settle(window: MainWindow) -> None:
    for _ in range(3):
        QApplication.processEvents()
        while not window.desk.is_idle:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def opened(journal: Journal) -> MainWindow:
    if QApplication.instance() is None:
        QApplication([])
    gc.disable()  # as in the application
    window = MainWindow(journal)
    window.resize(1280, 820)
    window.start()
    settle(window)
    return window


class _LastPainted(QObject):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel, self.figure = panel, panel.figure
        panel.plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self.figure = self._panel.figure
        return False


def repaint(folder: Path) -> None:
    with Journal(data.journal_of(folder / "repaint.fdesk", data.diary(3650))) as journal:
        window = opened(journal)
        today = window.page("Today")
        [rain] = today.daily.rows.values()
        buttons = cycle(rain.yesterday.outcomes)
        panels, bare = (today.calibration, today.determination), []
        for panel in panels:
            bare.append(plot := pyqtgraph.PlotWidget())
            for layer in panel.figure.layers:
                for item in items.items_for(layer, theme.LIGHT):
                    plot.addItem(item)
            plot.resize(panel.plot.size())
            plot.show()
        settle(window)
        window.activateWindow()

        painted = _LastPainted(today.determination)

        def enter_an_outcome() -> None:
            before, outcome = today.determination.figure, next(buttons)
            outcome.click()
            while painted.figure is before:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

        ours = seconds(enter_an_outcome, 41, between=partial(settle, window))

        theirs = seconds(lambda: [plot.viewport().repaint() for plot in bare], 41)
        report(
            "An outcome until both panels have repainted, against a bare repaint",
            ratio(ours, theirs),
            "4×",
        )
        for widget in (window, *bare):
            widget.close()
    gc.enable()


def long_journal(folder: Path) -> None:
    with Journal(data.journal_of(folder / "long.fdesk", data.predictions(100_000))) as journal:
        window, beats = opened(journal), []
        heart = QTimer(interval=5)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        window.go_to("Journal")
        page = window.page("Journal")
        settle(window)
        heart.start()
        for letter in "number 9999":
            QTest.keyClicks(page.search, letter)
            settle(window)
        page.search.clear()
        settle(window)
        heart.stop()
        places = iter(range(0, 100_000, 4000))

        def jump() -> None:
            page.table.verticalScrollBar().setValue(next(places))
            page.table.viewport().repaint()

        stall = max(later - earlier for earlier, later in zip(beats, beats[1:], strict=False))  # noqa: RUF007
        result = (
            f"{duration(seconds(jump, 21))} a jump; longest pause in a search {duration(stall)}"
        )
        report("Scrolling and searching 100,000 questions", result, "no stall")
        window.close()
    gc.enable()


def many_bets(folder: Path) -> None:
    with Journal(data.journal_of(folder / "bets.fdesk", data.bet_log(20_000))) as journal:
        window = opened(journal)

        def open_page() -> None:
            window.go_to("Bets")
            settle(window)

        report("Open the Bets page with 20,000 bets", duration(seconds(open_page, 1)), "300 ms")
        window.close()
    gc.enable()
