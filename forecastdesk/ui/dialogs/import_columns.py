"""The table in the import's preview: the file's first rows, under what each column holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from forecastdesk.charts.text import shortened
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import Use, to_map
from forecastdesk.ui.widgets.controls import DropDown
from forecastdesk.workflows import importing
from forecastdesk.workflows.importing import Preview

_SAMPLE_ROWS = 30
_MOST_COLUMNS = 150
_LONGEST_HEADING = 60
Offered = dict[int, list[Use]]


def _columns_shown(found: Preview) -> list[int]:
    """Those in use come first: a publisher's file can have a hundred others."""
    columns = range(len(found.sheet.headings) if found.sheet else 0)
    return sorted(columns, key=lambda at: at not in (found.uses or {}))[:_MOST_COLUMNS]


def roles_on_offer(found: Preview) -> Offered:
    """Reads whole columns, so it is for a job."""
    return importing.roles_on_offer(found, _columns_shown(found))


class ColumnRoles(QTableWidget):
    def __init__(self, answer: Callable[[str, object], None]) -> None:
        super().__init__()
        self.setAccessibleName("The file's columns")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self._answer = answer
        self._shown: object = None
        self._order: list[int] = []
        self.choices: dict[str, DropDown[Use | None]] = {}

    def present(self, found: Preview, offered: Offered) -> None:
        sheet, uses = found.sheet, found.uses or {}
        shown = (found.request.source, sheet and sheet.name, found.encoding)
        if shown != self._shown:
            self._shown, self._order, self.choices = shown, _columns_shown(found), {}
            self.clear()
            self.setRowCount(0)
            self.setColumnCount(0)
            if sheet:
                self._lay_out(sheet, is_adjustable=found.uses is not None)
        if sheet is None:
            return
        for x, at in enumerate(self._order):
            for y, cells in enumerate(sheet.rows[:_SAMPLE_ROWS], 1):
                self.setItem(y, x, QTableWidgetItem(shortened(cells[at], 80)))
            if choice := self.choices.get(sheet.headings[at]):
                labels = {use: use.label for use in offered.get(at, ())}
                if at in found.guessed:
                    labels[uses[at]] += " (a guess)"
                choice.offer({None: "Not used"} | labels)
                choice.choose(uses.get(at))
            self._fit(x, choice)

    def _lay_out(self, sheet: Sheet, *, is_adjustable: bool) -> None:
        headings = [sheet.headings[at] for at in self._order]
        self.setColumnCount(len(headings))
        self.setRowCount(1 + min(len(sheet.rows), _SAMPLE_ROWS))
        self.setHorizontalHeaderLabels([shortened(each, _LONGEST_HEADING) for each in headings])
        self.setVerticalHeaderLabels(["Holds", *map(str, sheet.lines[:_SAMPLE_ROWS])])
        self.setRowHidden(0, not is_adjustable)
        for x, heading in enumerate(headings if is_adjustable else ()):
            self.choices[heading] = DropDown(
                f"What “{heading}” holds", {None: ""}, partial(self._choose, heading), longest=40
            )
            self.setCellWidget(0, x, self.choices[heading])
        self.resizeRowToContents(0)

    def _fit(self, x: int, choice: DropDown[Use | None] | None) -> None:
        metrics = self.fontMetrics()
        role = metrics.horizontalAdvance(choice.currentText() if choice else "")
        # Qt's own hint would make room for the longest role on offer.
        items = filter(None, (self.item(y, x) for y in range(self.rowCount())))
        longest = max((metrics.horizontalAdvance(item.text()) for item in items), default=0)
        cells = min(longest + 2 * metrics.height(), 20 * metrics.height())
        width = max(self.horizontalHeader().sectionSizeHint(x), role + 3 * metrics.height(), cells)
        self.setColumnWidth(x, width)
        if choice:
            choice.setFixedWidth(width - 1)

    def _choose(self, heading: str) -> None:
        shown = {name: choice.value for name, choice in self.choices.items()}
        self._answer("map", to_map(heading, shown))
