"""Tables of text, and lists to tick."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QListWidget, QListWidgetItem, QTableView

from forecastdesk.charts import theme
from forecastdesk.charts.text import tooltip
from forecastdesk.text.tones import Tone, Toned

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
_Role = Qt.ItemDataRole
_PADDING = 32  # a cell's, which Qt's size hint leaves out, and room for a scroll bar
_LEAST_LETTERS = 20  # of a wide column


class LazyRows(Sequence[Sequence[str]]):
    """Rows that are put into words only as they scroll into view."""

    def __init__(self, items: Sequence[Any], texts: Callable[[Any], Sequence[str]]) -> None:
        self._length = len(items)
        self._row = lru_cache(maxsize=256)(lambda at: texts(items[at]))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, at: Any) -> Any:
        return self._row(at)


class TextModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[str]] = ()
        self.numeric: Collection[int] = ()
        self.quiet_rows: Collection[int] = ()
        self.explanations: Mapping[str, str] = {}
        self.ticks: Callable[[int], bool | None] = lambda _: None  # of the first column
        self.on_tick: Callable[[int, bool], object] = lambda *_: None

    def flags(self, index: Index) -> Qt.ItemFlag:
        has_tick = index.isValid() and index.column() == 0 and self.ticks(index.row()) is not None
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsUserCheckable if has_tick else Qt.ItemFlag.NoItemFlags
        )

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role == _Role.CheckStateRole:
            self.on_tick(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
            self.dataChanged.emit(index, index)
        return role == _Role.CheckStateRole

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if column in self.numeric else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = str(self.rows[index.row()][index.column()])
            return text if role == _Role.DisplayRole else tooltip(text if len(text) > 20 else "")
        if role == _Role.CheckStateRole and self.flags(index) & Qt.ItemFlag.ItemIsUserCheckable:
            return Qt.CheckState.Checked if self.ticks(index.row()) else Qt.CheckState.Unchecked
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _Role.ForegroundRole and (colour := self._colour(index)):
            return QColor(colour)
        return None

    def _colour(self, index: Index) -> str | None:
        colours = theme.current()
        if index.row() in self.quiet_rows:
            return colours.muted
        text = self.rows[index.row()][index.column()]
        tones = {
            Tone.HAPPENED: colours.own,
            Tone.UNDECIDED: colours.neutral,
            Tone.GAIN: colours.gain,
            Tone.LOSS: colours.error,
        }
        return tones[text.tone] if isinstance(text, Toned) and text.tone else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.headings):
            return None
        if role == _Role.ToolTipRole:
            return tooltip(self.explanations.get(self.headings[section], ""))
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self.headings[section] if role == _Role.DisplayRole else None


class TextTable(QTableView):
    def __init__(self, name: str, when_empty: str = "", *, several: bool = False) -> None:
        self._wide: Collection[int] = ()
        super().__init__(showGrid=False, wordWrap=False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.when_empty = when_empty
        self.texts = TextModel()
        self.texts.setParent(self)
        self.setModel(self.texts)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if several else modes.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setHighlightSections(False)
        # To paint itself, it would ask every selected row whether its whole column is selected.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.texts, self))
        self.horizontalHeader().setResizeContentsPrecision(40)

    def present(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        *,
        wide: Collection[int] = (),
        numeric: Collection[int] = (),
    ) -> None:
        """The `wide` columns share the room that the others leave."""
        self._wide = ()
        self.texts.beginResetModel()
        self.texts.headings, self.texts.rows, self.texts.numeric = headings, rows, numeric
        self.texts.endResetModel()
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for at in range(len(headings)):
            header.setSectionResizeMode(at, modes.Stretch if at in wide else modes.Interactive)
            if at not in wide:
                needed = max(self.sizeHintForColumn(at), header.sectionSizeHint(at))
                header.resizeSection(at, min(needed + 2, max(self.width() // 4, 190)))
        self._wide = wide
        self._keep_readable()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._keep_readable()

    def _keep_readable(self) -> None:
        """Where the others leave too little, the table scrolls sideways instead."""
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        wide = [at for at in self._wide if not self.isColumnHidden(at)]
        others = sum(map(self.columnWidth, set(range(header.count())) - set(wide)))
        least = _LEAST_LETTERS * self.fontMetrics().averageCharWidth()
        has_room = self.viewport().width() - others >= least * len(wide)
        mode = modes.Stretch if has_room else modes.Interactive
        for at in wide:
            if header.sectionResizeMode(at) is not mode:
                header.setSectionResizeMode(at, mode)
                if not has_room:
                    header.resizeSection(at, least)

    def wrap_rows(self) -> None:
        """From now on, the rows in view are as tall as their text needs."""
        if not self.wordWrap():
            self.setWordWrap(True)
            self.setTextElideMode(Qt.TextElideMode.ElideNone)
            self.verticalScrollBar().valueChanged.connect(self._fit_rows)
            self.horizontalHeader().sectionResized.connect(self._fit_rows)
        self._fit_rows()

    def _fit_rows(self) -> None:
        top, least = max(self.rowAt(0), 0), self.verticalHeader().defaultSectionSize()
        for at in range(top, min(top + self.height() // least + 2, len(self.texts.rows))):
            heights = (
                self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()
                for column, text in enumerate(self.texts.rows[at])
                if column in self._wide
                for room in [QRect(0, 0, self.columnWidth(column) - _PADDING, 0)]
            )
            self.setRowHeight(at, max(max(heights, default=0) + 6, least))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.texts.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.current().muted))
                flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(
                    self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.when_empty
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not self.selectionModel().hasSelection():
            self.select(0)  # Qt would pass over the first row
        else:
            super().keyPressEvent(event)

    def selected_rows(self) -> list[int]:
        ranges = self.selectionModel().selection()
        spans = (ranges.at(at) for at in range(ranges.count()))
        return sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})

    def select(self, position: int) -> None:
        if self.texts.rows:
            # selectRow would obey a Shift that is still held.
            index = self.model().index(max(0, min(position, len(self.texts.rows) - 1)), 0)
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)


class TickList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._values: list[Any] = []

    def offer(self, options: Mapping[Any, str], ticked: Iterable[Any]) -> None:
        ticked, position = set(ticked), self.currentRow()
        self.blockSignals(True)
        self.clear()
        self._values = list(options)
        for value, text in options.items():
            item = QListWidgetItem(text, self)
            item.setToolTip(tooltip(text))
            item.setCheckState(
                Qt.CheckState.Checked if value in ticked else Qt.CheckState.Unchecked
            )
        self.setCurrentRow(min(position, self.count() - 1))
        self.blockSignals(False)

    @property
    def ticked(self) -> list[Any]:
        states = (self.item(at).checkState() for at in range(self.count()))
        return [
            v
            for v, state in zip(self._values, states, strict=True)
            if state == Qt.CheckState.Checked
        ]
