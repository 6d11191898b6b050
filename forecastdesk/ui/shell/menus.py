"""The menu bar, and the commands that only it offers."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QWidget

from forecastdesk import COMMAND, VERSION
from forecastdesk.charts.text import caption
from forecastdesk.journal import setting_up
from forecastdesk.model.moments import zone_named
from forecastdesk.model.series import Series, by_station
from forecastdesk.ui import files, style
from forecastdesk.ui.desk import THE_LINE, Desk
from forecastdesk.ui.dialogs.backups import BackupsDialog
from forecastdesk.ui.dialogs.forecasters import ForecastersDialog
from forecastdesk.ui.dialogs.form import Form, tell
from forecastdesk.ui.dialogs.help import HelpDialog
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.dialogs.station import StationDialog
from forecastdesk.ui.dialogs.weather import WeatherDialog
from forecastdesk.ui.pages.kinds import KIND_VIEWS, view_of
from forecastdesk.ui.shell.tray import Tray
from forecastdesk.ui.widgets.controls import add_tick
from forecastdesk.workflows import machine

_Key = QKeySequence.StandardKey


def _add(menu: QMenu, text: str, action: Callable[[], object], *keys: _Key | str) -> QAction:
    item = menu.addAction(text)
    item.triggered.connect(lambda: action())
    sequences = [
        QKeySequence.keyBindings(key) if isinstance(key, _Key) else [QKeySequence(key)]
        for key in keys
    ]
    item.setShortcuts(
        list({each.toString(): each for found in sequences for each in found}.values())
    )
    return item


class Menus:
    def __init__(
        self,
        desk: Desk,
        window: QMainWindow,
        page_names: Sequence[str],
        tray: Tray,
        leave: Callable[[], None],
    ) -> None:
        self._tray, self._leave = tray, leave
        self._desk, self._window, self._page_names = desk, window, page_names
        self.new_series: dict[str, Callable[[], None]] = {
            view.menu_text: partial(view.start, desk, window) for view in KIND_VIEWS
        }
        self.new_series["Weather station…"] = lambda: StationDialog(desk, window).open()
        self._need_series: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._series(bar.addMenu("&Series"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        for signal in (self._desk.changed, self._desk.series_chosen, self._desk.trouble_changed):
            signal.connect(self._update)
        self._update()

    def _file(self, menu: QMenu) -> None:
        window, desk = self._window, self._desk
        _add(menu, "&New journal…", self._new_journal)
        _add(menu, "&Open journal…", self._open_journal, _Key.Open)
        _add(menu, "Open the &demo", self.open_demo)
        menu.addSeparator()
        _add(menu, "&Import…", self.import_dialog, "Ctrl+I")
        self._need_series += [
            _add(menu, "&Export this series…", self._export_series, "Ctrl+E"),
            _add(menu, "Export &reminders for a calendar…", self._export_reminders),
        ]
        _add(menu, "Save a &copy of the journal…", self.save_copy)
        _add(menu, "&Backups…", lambda: BackupsDialog(desk, window).open())
        menu.addSeparator()
        _add(menu, "&Quit", self._leave, _Key.Quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        window, desk = self._window, self._desk
        self.undo = _add(menu, "", lambda: self._reverse(undoing=True), _Key.Undo)
        self.redo = _add(
            menu, "", lambda: self._reverse(undoing=False), _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"
        )
        menu.addSeparator()
        add = _add(
            menu,
            "&Add a question…",
            self._add_question,
            _Key.New,
        )
        predict = partial(desk.page_wanted.emit, "Today", THE_LINE)
        self._need_series += [add, _add(menu, "&Predict anything", predict, "Ctrl+K")]
        _add(menu, "&Forecasters…", lambda: ForecastersDialog(desk, window).open())

    def _series(self, menu: QMenu) -> None:
        window, desk = self._window, self._desk
        new = menu.addMenu("&New series")
        for text, action in self.new_series.items():
            _add(new, f"&{text}", action)
        settings = _add(
            menu, "&Settings…", lambda: self._set_up(view_of(desk.series).settings), "Ctrl+,"
        )
        self._station = _add(menu, "S&tation…", partial(self._set_up, StationDialog))
        self._weather = _add(
            menu, "Online &weather…", lambda: WeatherDialog(desk, window, desk.series).open()
        )
        menu.addSeparator()
        self._need_series += [
            settings,
            _add(menu, "Ne&xt series", partial(self._turn, 1), "Ctrl+Down"),
            _add(menu, "&Previous series", partial(self._turn, -1), "Ctrl+Up"),
        ]
        menu.addSeparator()
        self._need_series.append(_add(menu, "&Delete this series", self._delete_series))

    def _set_up(self, dialog: Callable[[Desk, QWidget, Series], Form]) -> None:
        dialog(self._desk, self._window, self._desk.series).open()

    def _view(self, menu: QMenu) -> None:
        self._pages = {
            name: _add(
                menu, f"&{name}", partial(self._desk.page_wanted.emit, name, None), f"Ctrl+{number}"
            )
            for number, name in enumerate(self._page_names, 1)
        }
        self._need_series += self._pages.values()

        menu.addSeparator()
        tray = self._tray
        stay = add_tick(
            menu, "Stay in the tray and remind me", tray.is_on, lambda: tray.switch(not tray.is_on)
        )
        stay.setEnabled(tray.can_be_on)
        menu.addSeparator()
        themes = QActionGroup(menu)
        for choice in style.CHOICES:
            is_chosen = choice == style.chosen()
            themes.addAction(
                add_tick(menu, f"{choice} theme", is_chosen, partial(style.choose, choice))
            )

    def _help(self, menu: QMenu) -> None:
        window, desk = self._window, self._desk
        _add(menu, "&Manual", lambda: HelpDialog(desk, window).open(), _Key.HelpContents, "F1")
        _add(
            menu,
            "&Keyboard shortcuts",
            lambda: HelpDialog(desk, window, "Keyboard shortcuts").open(),
            "Ctrl+/",
        )
        _add(menu, "&About ForecastDesk", self._about).setMenuRole(QAction.MenuRole.AboutRole)

    def _update(self) -> None:
        journal, any_series = self._desk.journal, self._desk.has_pages
        for item, verb, what in (
            (self.undo, "&Undo", journal.undo_label),
            (self.redo, "&Redo", journal.redo_label),
        ):
            item.setText(f"{verb} {caption(what or '')}".strip())
            item.setEnabled(what is not None)
        for item in self._need_series:
            item.setEnabled(any_series)
        self._station.setEnabled(any_series and self._desk.series.tie is not None)
        self._weather.setEnabled(any_series and self._desk.series.can_fetch_weather)
        for name, item in self._pages.items():
            item.setVisible(self._desk.offers(name))

    def _add_question(self) -> None:
        series = self._desk.series_for_a_question()
        view_of(series).question(self._desk, self._window, series).open()

    def _reverse(self, *, undoing: bool) -> None:
        journal = self._desk.journal
        step, before = journal.undo if undoing else journal.redo, journal.revision

        def tell(label: str | None) -> None:
            if label:
                self._desk.taken_back.emit(journal.changes_since(before))
                self._desk.announced.emit(f"Undone: {label}." if undoing else f"Redone: {label}.")

        if journal.is_large_step(undoing=undoing):
            run_with_progress(self._desk, self._window, lambda _: step(), tell)
        else:
            self._desk.do(step, then=tell)

    def _turn(self, step: int) -> None:
        all_series = list(chain.from_iterable(by_station(self._desk.all_series).values()))
        self._desk.choose(
            all_series[(all_series.index(self._desk.series) + step) % len(all_series)].id
        )
        self._desk.page_wanted.emit("", None)

    def _delete_series(self) -> None:
        desk, series = self._desk, self._desk.series
        run_with_progress(
            desk,
            self._window,
            lambda _: setting_up.delete_series(desk.journal, series),
            lambda _: desk.announced.emit(
                f"Deleted {series.name}. Undo brings it back, and a backup was made."
            ),
        )

    def _export_series(self) -> None:
        from forecastdesk.ui.dialogs.exporting import export_questions

        export_questions(self._desk, self._window, lambda questions: questions.id)

    def _export_reminders(self) -> None:
        from forecastdesk.workflows import exporting

        kinds = {".ics": "Calendar file"}
        path = files.to_save(self._window, "Save the reminders", "ForecastDesk reminders", kinds)
        agenda = self._desk.agenda
        self._write(
            path,
            lambda target: exporting.export_reminders(
                agenda.open_days(), agenda.awaited(), agenda.now, target
            ),
        )

    def save_copy(self) -> None:
        today = self._desk.journal.now().astimezone(zone_named(machine.local_zone())).date()
        name = f"{self._desk.journal.path.stem} {today}"
        path = files.to_save(self._window, "Save a copy", name, files.JOURNALS, may_replace=False)
        self._write(path, self._desk.journal.save_copy)

    def _write(self, path: Path | None, write: Callable[[Path], object]) -> None:
        if path:
            run_with_progress(
                self._desk,
                self._window,
                lambda _: write(path),
                lambda _: self._desk.announced.emit(f"Saved {path}."),
            )

    def _new_journal(self) -> None:
        self._open(
            files.to_save(self._window, "New journal", "Journal", files.JOURNALS, may_replace=False)
        )

    def _open_journal(self) -> None:
        self._open(
            files.to_open(self._window, "Open a journal", f"{files.ANY_JOURNAL};;All files (*)")
        )

    def _open(self, path: Path | None) -> None:
        if path:
            self._launch("--journal", str(path))

    def open_demo(self) -> None:
        self._launch("demo")

    def _launch(self, *arguments: str) -> None:
        """Another journal gets a window and a process of its own."""
        QProcess.startDetached(COMMAND[0], [*COMMAND[1:], *arguments])
        self._desk.announced.emit("Opening another window…")

    def import_dialog(self, *paths: Path) -> None:
        from forecastdesk.ui.dialogs.importing import ImportDialog

        dialog = ImportDialog(self._desk, self._window)
        dialog.open()
        if paths:
            dialog.load(*paths)

    def _about(self) -> None:
        text = f"ForecastDesk {VERSION}\n\nYour journal is {self._desk.journal.path}"
        tell(self._window, text, QMessageBox.Icon.Information)
