"""The parts of the import's preview that change how a file is read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QTableWidget, QTableWidgetItem, QWidget

from forecastdesk.charts.text import shortened
from forecastdesk.exchange.options import ChanceScale, DateOrder
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import Unit
from forecastdesk.model.errors import InputError
from forecastdesk.text import show, typed
from forecastdesk.ui.widgets.controls import DropDown, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import box, column, row
from forecastdesk.workflows.importing import Preview

_SAMPLE_ROWS = 30
_MOST_COLUMNS = 150
_USES: dict[Use | None, str] = {None: "Not used"} | {use: use.label for use in Use}


class ColumnRoles(QTableWidget):
    """The first rows of the file, under a choice of what each column holds."""

    def __init__(self, change: Callable[..., None]) -> None:
        super().__init__()
        self.setAccessibleName("The file's columns")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self._change = change
        self._shown: object = None
        self.choices: dict[str, DropDown[Use | None]] = {}

    def present(self, found: Preview) -> None:
        sheet, uses = found.sheet, found.uses
        if (shown := (found.request.source, sheet and sheet.name)) != self._shown:
            self._shown, self.choices = shown, {}
            self.clear()
            self.setRowCount(0)
            self.setColumnCount(0)
            if sheet:
                # Columns that are in use come first: a publisher's file can have a hundred others.
                order = sorted(range(len(sheet.headings)), key=lambda at: at not in (uses or {}))
                self._fill(sheet, order[:_MOST_COLUMNS], uses is not None)
        for heading, choice in self.choices.items():
            choice.choose((uses or {}).get(sheet.index(heading)) if sheet else None)

    def _fill(self, sheet: Sheet, order: list[int], adjustable: bool) -> None:
        rows = sheet.rows[:_SAMPLE_ROWS]
        self.setColumnCount(len(order))
        self.setRowCount(1 + len(rows))
        self.setHorizontalHeaderLabels([shortened(sheet.headings[at], 28) for at in order])
        self.setVerticalHeaderLabels(["Holds", *map(str, sheet.lines[:_SAMPLE_ROWS])])
        self.setRowHidden(0, not adjustable)
        for x, at in enumerate(order):
            self.setColumnWidth(x, 10 * self.fontMetrics().height())
            for y, cells in enumerate(rows, 1):
                self.setItem(y, x, QTableWidgetItem(shortened(cells[at], 80)))
            if adjustable:
                heading = sheet.headings[at]
                self.choices[heading] = DropDown(f"What “{heading}” holds", _USES, self._choose)
                self.choices[heading].setFixedWidth(self.columnWidth(x) - 1)
                self.setCellWidget(0, x, self.choices[heading])
        self.resizeRowToContents(0)

    def _choose(self) -> None:
        self._change(map=tuple((choice.value, name) for name, choice in self.choices.items()))


class ReadingOptions(QWidget):
    """Only what bears on this file is shown."""

    def __init__(self, change: Callable[..., None]) -> None:
        super().__init__()
        self._change = change
        dates = {None: "Dates as found", DateOrder.DMY: "Day first", DateOrder.MDY: "Month first"}
        scales = {
            None: "Scale as found",
            ChanceScale.PERCENT: "Percent",
            ChanceScale.FRACTION: "Fractions",
            ChanceScale.ODDS: "Odds",
        }
        units = (
            {None: "Unit as found"}
            | {unit: f"In {unit}" for unit in Unit}
            | {Unit.INCH: "In inches"}
        )
        offered: dict[str, dict[Any, str]] = {
            "sheet": {},
            "dates": dates,
            "scale": scales,
            "unit": units,
            "me": {},
        }
        self.choices = {
            name: DropDown[Any](name.capitalize(), options, partial(self._choose, name))
            for name, options in offered.items()
        }
        self.morning = QCheckBox("Readings are for the day before")
        self.morning.clicked.connect(lambda ticked: change(morning=ticked))
        self.threshold = Field("Threshold in millimetres", 4)
        self.threshold.textEdited.connect(self._read_threshold)
        self._threshold = box(row(note("Wet from"), self.threshold, note("mm")))
        self.forecaster = line_edit("Whose forecasts", placeholder="Mine")
        self.forecaster.textEdited.connect(lambda name: change(forecaster=name))
        self._whose = box(row(note("Forecasts by"), self.forecaster))
        self.setLayout(
            column(
                row(*self.choices.values(), None),
                row(self._whose, self._threshold, self.morning, None),
                spacing=6,
            )
        )

    def reset(self) -> None:
        self.forecaster.clear()
        self.threshold.setModified(False)
        self.choices["me"].offer({})

    def _choose(self, name: str) -> None:
        also: dict[str, Any] = {"map": ()} if name == "sheet" else {}
        self._change(**{name: self.choices[name].value}, **also)

    def _read_threshold(self, text: str) -> None:
        try:
            self._change(threshold=typed.amount(text, Unit.MM).value)
        except InputError:
            self._change(threshold=0.0)  # which the preview then refuses, with the reason

    def present(self, found: Preview) -> None:
        options, used, series = (
            found.request.options,
            set((found.uses or {}).values()),
            found.series,
        )
        sheets = (
            [grid.name for grid in found.request.source.grids if grid.rows] if found.sheet else []
        )
        self.choices["sheet"].offer({name: f"Sheet: {name}" for name in sheets})
        names = {
            f.forecaster
            for entry in (found.batch.entries[:5000] if found.batch else ())
            for f in entry.forecasts
        }
        people = sorted(names - found.batch.roles.keys()) if found.batch else []
        if options.me is None:
            self.choices["me"].offer(
                {None: "Which of them are you?"} | {name: f"I am {name}" for name in people}
            )
        for name, choice in self.choices.items():
            choice.choose(
                found.sheet.name if name == "sheet" and found.sheet else getattr(options, name)
            )
        has_chances = bool(used & {Use.PROBABILITY, Use.P1})
        is_rain = series is not None and series.tie is not None
        self.morning.setChecked(found.is_morning)
        if series and is_rain:
            self.threshold.show_saved(None, show.plain(series.tied.threshold))
        for widget, wanted in (
            (self.choices["sheet"], len(sheets) > 1 and found.uses is not None),
            (self.choices["dates"], found.sheet is not None),
            (self.choices["scale"], has_chances),
            (self.choices["unit"], Use.AMOUNT in used),
            (self.choices["me"], self.choices["me"].count() > 2),
            (self.morning, is_rain and bool(used & {Use.AMOUNT, Use.OUTCOME})),
            (self._threshold, (is_rain or options.threshold is not None) and found.is_new_series),
            (
                self._whose,
                has_chances and Use.FORECASTER not in used and len(people) == len(names) < 2,
            ),
        ):
            widget.setVisible(wanted)
