"""The grid of a station's series by seven days."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial

import shiboken6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy, QWidget

from forecastdesk.charts.text import label, shortened, tooltip
from forecastdesk.journal import forecasting
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.timing import Draft
from forecastdesk.review import sentences
from forecastdesk.review.week import DAYS, Week, WeekRow
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets import icons
from forecastdesk.ui.widgets.controls import Hint, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.unentered import save_unentered

_ROW_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HIDDEN = "hidden"


class Cell(Field):
    pasted = Signal(str)
    stepped = Signal(int)  # up or down
    repeated = Signal()

    def __init__(self, line: WeekRow, place: int) -> None:
        super().__init__("")
        self.line, self.place = line, place

        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMinimumWidth(3 * self.fontMetrics().height())
        self.setMaximumWidth(12 * self.fontMetrics().height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.shortcuts = {"=": self.repeated.emit}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit(QGuiApplication.clipboard().text())
        elif step := _ROW_STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class WeekGrid(QWidget):
    saved = Signal(object, object)  # the row and the day of what was saved last

    def __init__(self, desk: Desk, week: Week, hint: Hint) -> None:
        super().__init__()
        self._desk, self.week, self._hint = desk, week, hint
        self.rows = week.rows
        self.cells: dict[tuple[WeekRow, int], Cell] = {}
        self._fetched: dict[tuple[WeekRow, int], QLabel] = {}
        self._days = [label(look="title", wrap=False) for _ in range(DAYS)]
        self._names = {
            line: label(look="" if line.forecaster == week.owner else "muted", wrap=False)
            for line in self.rows
        }
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        for place, heading in enumerate(self._days):
            heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._grid.addWidget(heading, 0, place + 1)
            self._grid.setColumnStretch(place + 1, 1)
        for line in self.rows:
            self._add(line)

    def _add(self, line: WeekRow) -> None:
        is_own = line.forecaster == self.week.owner
        if is_own:
            rule = QFrame()
            rule.setObjectName("row")
            rule.setFixedHeight(4)
            self._grid.addWidget(rule, self._grid.rowCount(), 0, 1, DAYS + 1)
        at = self._grid.rowCount()
        self._names[line].setIndent(0 if is_own else self.fontMetrics().height() + 9)
        icon = [icons.label_for(self.week.routines[line.series_id].series)] if is_own else []
        self._grid.addLayout(row(*icon, self._names[line], spacing=6), at, 0)
        for place in range(DAYS):
            self._grid.addWidget(
                self._cell(line, place) if line.is_typed else self._value(line, place),
                at,
                place + 1,
            )

    def _value(self, line: WeekRow, place: int) -> QLabel:
        self._fetched[line, place] = value = note()
        value.setAlignment(Qt.AlignmentFlag.AlignCenter)
        value.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return value

    def _cell(self, line: WeekRow, place: int) -> Cell:
        self.cells[line, place] = cell = Cell(line, place)
        cell.setProperty("look", "" if line.forecaster == self.week.owner else "quiet")
        cell.hold(Draft(partial(self._as_typed, cell), self._desk.journal.now))
        cell.textEdited.connect(partial(self._understand, cell))
        cell.returnPressed.connect(partial(self._enter, cell))
        cell.left.connect(partial(self._save, cell))
        cell.stepped.connect(partial(self._step, cell))
        cell.repeated.connect(partial(self._repeat, cell))
        cell.pasted.connect(partial(self._paste, cell))
        return cell

    def _as_typed(self, cell: Cell) -> tuple[Question, Belief]:
        _, question, belief, _ = self.week.read(cell.line, self.day_of(cell), cell.text())
        return question, belief

    def day_of(self, cell: Cell) -> date:
        return self.week.days[cell.place]

    def present(self, week: Week) -> None:
        self.save_unsaved(
            cell for key, cell in self.cells.items() if not cell.stands_for(week.subject_of(*key))
        )
        self.week = week
        for place, (heading, day) in enumerate(zip(self._days, week.days, strict=True)):
            heading.setText(f"{show.weekday(day, short=True)} {day.day}" if place else "Today")
        for line, name in self._names.items():
            series = week.routines[line.series_id].series
            own = f"{shortened(series.name, 20)}  {describe.asked_in(series)}"
            name.setText(own if line.forecaster == week.owner else shortened(line.forecaster, 24))
            for place, day in enumerate(week.days):
                self._present_cell(
                    line, place, f"{line.forecaster}: {series.name} on {show.weekday(day)}"
                )

    def _present_cell(self, line: WeekRow, place: int, name: str) -> None:
        day = self.week.days[place]
        shown = self.week.cell(line, day)
        grey = _HIDDEN if shown.is_hidden else shown.earlier
        if not line.is_typed:
            value = self._fetched[line, place]
            value.setAccessibleName(name)
            value.setText(shown.text or grey)
            value.setToolTip(tooltip(value.text()))
            return
        cell, is_own = self.cells[line, place], line.forecaster == self.week.owner
        cell.setAccessibleName(name)
        grey = grey or ("closed" if shown.is_closed and is_own else "")
        cell.show_saved(self.week.subject_of(line, place), shown.text, grey)
        cell.setEnabled(self.week.takes(line, day, is_begun=cell.standing.is_being_edited))
        cell.setToolTip(
            "Its cut-off has passed, or its outcome is known." if shown.is_closed else ""
        )

    def save_unsaved(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            save_unentered(self._desk, [cell], partial(self._writing, cell))

    def open_cells(self, forecaster: str) -> list[Cell]:
        return [c for c in self.cells.values() if c.isEnabled() and c.line.forecaster == forecaster]

    def _understand(self, cell: Cell, text: str) -> None:

        try:
            _, question, belief, _ = self.week.read(cell.line, self.day_of(cell), text)
            understood = sentences.understood(belief, question)
            self._hint.say(f"{show.weekday(question.day)}: {understood} Enter saves.")
        except InputError as error:
            self._hint.say(str(error) if text.strip() else "")

    def _writing(self, cell: Cell) -> Callable[[], None]:
        week, day, text, typed_at = self.week, self.day_of(cell), cell.text(), cell.typed_at

        def save() -> None:
            self._desk.record_typed(*week.read(cell.line, day, text), typed_at)

            if shiboken6.isValid(cell):
                cell.mark_saved(text)
                self.saved.emit(cell.line, day)

        return save

    def _save(self, cell: Cell, then: Callable[[], object] = lambda: None) -> None:
        """It is read first, so that the keyboard moves on at once, but not past a slip."""
        if not cell.standing.is_unsaved:
            then()
        elif self._desk.attempt(
            lambda: self.week.read(cell.line, self.day_of(cell), cell.text()), self._hint
        ):
            self._desk.do(self._writing(cell), self._hint)
            then()

    def _enter(self, cell: Cell) -> None:
        """Along the row, and on to the same forecaster's next."""
        order = list(self.cells.values())
        later = [
            each
            for each in self.open_cells(cell.line.forecaster)
            if order.index(each) > order.index(cell)
        ]
        self._save(cell, partial(_go_to, next(iter(later), cell)))

    def _step(self, cell: Cell, step: int) -> None:
        same_day = [c for c in self.cells.values() if c.place == cell.place and c.isEnabled()]
        at = min(max(same_day.index(cell) + step, 0), len(same_day) - 1)
        self._save(cell, partial(_go_to, same_day[at]))

    def _repeat(self, cell: Cell) -> None:
        if earlier := self.week.cell(cell.line, self.day_of(cell)).earlier:
            cell.type_in(earlier)
        self._enter(cell)

    def _paste(self, cell: Cell, text: str) -> None:
        line, day = cell.line, self.day_of(cell)

        def save() -> None:
            said, closed = self.week.pasted(line, day, text)
            saved = forecasting.record_forecasts(self._desk.journal, said)
            cell.setModified(False)
            left_out = f" Left out, as their days have closed: {closed}." if closed else ""
            amiss = next(filter(None, (self._desk.amiss(*each) for each in saved)), "")
            told = f"Saved {show.count(len(said), 'forecast')}.{left_out} {amiss}"
            self._desk.announced.emit(told.strip())

        self._desk.do(save, self._hint, lambda _: self.saved.emit(line, day))


def _go_to(cell: Cell) -> None:
    # Not as by Tab, which would have the cell that is left saved a second time.
    cell.setFocus(Qt.FocusReason.OtherFocusReason)
    cell.selectAll()
