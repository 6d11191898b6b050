"""What grows with the journal: many series, many questions due, many members, many tips."""

import gc
import io
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count, pairwise
from pathlib import Path

import xlsxwriter
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from benchmarks import data
from benchmarks.measure import duration, peak_megabytes, ratio, report, seconds
from benchmarks.window import opened, settle
from forecastdesk import COMMAND
from forecastdesk.exchange import export
from forecastdesk.journal import forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.ui.dialogs.tips import open_tips
from forecastdesk.ui.shell.window import MainWindow
from forecastdesk.workflows import exporting


def _in_a_window(path: Path, measure: Callable[[MainWindow], float]) -> float:
    with Journal(path) as journal:
        window = opened(journal)
        result = measure(window)
        window.close()
    gc.enable()
    return result


def _press(window: MainWindow, text: str, *keys: Qt.Key) -> None:
    QTest.keyClicks(window.focusWidget(), text)
    for key in keys:
        QTest.keyClick(window.focusWidget(), key)
    settle(window)


def many_series(folder: Path) -> None:
    def saving(window: MainWindow) -> float:
        field, chances = (
            next(iter(window.page("Today").daily.rows.values())).today.chance,
            count(10),
        )

        def save() -> None:
            field.setFocus()
            field.selectAll()
            _press(window, str(next(chances)), Qt.Key.Key_Return)
            assert not field.isModified(), "it was not saved"

        return seconds(save, 15)

    times = []
    for number in (100, 1):
        path = data.journal_of(folder / f"series{number}.fdesk", data.diary(365))
        with Journal(path) as journal:
            # Otherwise, after the cut-off, Enter would only ask which day is meant.
            [rain] = journal.all_series()
            today = rain.question_on(rain.day_of(journal.now()))
            forecasting.record_forecast(journal, rain, today, Chances((0.5, 0.5)))
            for at in range(1, number):
                kind = Kind.DAILY if at % 5 == 0 else Kind.GENERAL
                setting_up.save_series(journal, new_series(kind, f"Series {at}", "UTC"))
        times.append(_in_a_window(path, saving))
    report("Save a forecast with 100 series, against one", ratio(*times), "1.5×")


def _due(folder: Path, number: int) -> Path:
    rows = (line.rsplit(",", 2)[0] for line in data.predictions(number).splitlines())
    return data.journal_of(folder / f"due{number}-{time.time_ns()}.fdesk", "\n".join(rows))


def _on_resolve(window: MainWindow) -> QTableView:
    window.go_to("Resolve")
    settle(window)
    return window.page("Resolve").findChild(QTableView)


def many_due(folder: Path) -> None:
    def resolving(window: MainWindow) -> float:
        _on_resolve(window)
        return seconds(lambda: _press(window, "y"), 15)

    def longest_hold(window: MainWindow) -> float:
        table, beats, heart = _on_resolve(window), [time.perf_counter()], QTimer(interval=5)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        table.selectAll()
        _press(window, "v")
        assert not table.model().rowCount()
        return max(later - earlier for earlier, later in pairwise([*beats, time.perf_counter()]))

    times = (_in_a_window(_due(folder, number), resolving) for number in (5000, 50))
    report("Resolve one of 5,000 due, against one of 50", ratio(*times), "2×")
    hold = _in_a_window(_due(folder, 5000), longest_hold)
    report("The window's longest pause while 5,000 are voided", duration(hold), "100 ms")


def many_members(folder: Path) -> None:
    def opening(window: MainWindow) -> float:
        def open_grid() -> None:
            open_tips(window.desk, window, window.desk.series)
            settle(window)
            QApplication.activeModalWidget().reject()

        return seconds(open_grid, 3)

    paths = (data.journal_of(folder / f"grid{n}.fdesk", data.matches(90, n)) for n in (200, 20))
    times = (_in_a_window(path, opening) for path in paths)
    report("The tips grid with 200 members, against 20", ratio(*times), "10×")


def _run(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def commands(folder: Path) -> None:
    path = data.journal_of(folder / "commands.fdesk", data.diary(3650))
    bare = seconds(lambda: _run("-c", "import numpy, sqlalchemy"), 7)
    for command in (("add", 45), ("report",)):
        arguments = ("-m", "forecastdesk", "--journal", path, *command, "--series", "S")
        spent = seconds(lambda arguments=arguments: _run(*arguments), 7)
        report(
            f"`{command[0]}` on ten years, against importing numpy and SQLAlchemy",
            ratio(spent, bare),
            "2×",
        )


def many_tips(folder: Path) -> None:
    with Journal(data.journal_of(folder / "tips.fdesk", data.matches(3800, 20))) as journal:
        series, path = journal.series_named("S"), folder / "tips.xlsx"
        entries, roles = journal.entries(series), {f.name: f.role for f in journal.forecasters()}
        cells, ids = list(export.as_table(series, entries, roles)), [e.question.id for e in entries]

        def alone() -> None:
            with xlsxwriter.Workbook(io.BytesIO(), {"constant_memory": True}) as book:
                sheet = book.add_worksheet()
                for at, row in enumerate(cells):
                    sheet.write_row(at, 0, row)

        ours = seconds(lambda: exporting.export_questions(journal, series, ids, path), 1)
        memory = peak_megabytes(
            *COMMAND, "--journal", journal.path, "export", path, "--series", "S"
        )
        result = f"{ratio(ours, seconds(alone, 1))}; {memory:.0f} MB"
        report("76,000 tips to xlsx, against XlsxWriter alone", result, "1.5×; 200 MB")
