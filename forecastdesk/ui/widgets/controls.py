"""Small parts that every page is built from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from forecastdesk.charts import theme
from forecastdesk.charts.text import caption, label, shortened
from forecastdesk.ui.widgets.layout import Part, column, row

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class PageTitle(QLabel):
    """A page's title: one line, cut short where the controls beside it need the room."""

    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.font(1.55, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(150)
        self.in_short = ""  # stands in where the text does not fit

    @property
    def shown(self) -> str:
        metrics = self.fontMetrics()
        fits = metrics.horizontalAdvance(self.text()) <= self.width()
        text = self.text() if fits else self.in_short or self.text()
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.shown)


def note(text: str = "") -> QLabel:
    """A short, quiet word beside a field."""
    return label(text, "muted", 0.95, wrap=False)


def button(text: str, action: Callable[[], object], look: str = "") -> QPushButton:
    widget = QPushButton(caption(text, 60))
    widget.setProperty("look", look)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    if look == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def menu_button(
    text: str, actions: Mapping[str, Callable[[], object]], name: str = ""
) -> QPushButton:
    """With a `name`, the text is a symbol that stands for it."""
    widget = QPushButton(text)
    widget.setProperty("look", "link" if name else "menu")
    widget.setAccessibleName(name or text)
    widget.setToolTip(name)
    widget.setAutoDefault(False)
    menu = QMenu(widget)
    for title, action in actions.items():
        menu.addAction(title, action)
    widget.setMenu(menu)
    return widget


def add_tick(menu: QMenu, text: str, ticked: bool, switch: Callable[[], object]) -> QAction:
    item = menu.addAction(caption(text), switch)
    item.setCheckable(True)
    item.setChecked(ticked)
    return item


def named(name: str, widget: W) -> W:
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, ticked: bool) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setChecked(ticked)
    return widget


def name_box(name: str, known: Sequence[str], text: str, *, completes: bool = False) -> QComboBox:
    """A choice among known names, or a new one typed. Completing would turn Ann into Anna."""
    widget = named(name, QComboBox(editable=True, minimumContentsLength=18))
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    if not completes:
        widget.setCompleter(None)  # type: ignore[arg-type]
    widget.addItems(known)
    widget.setCurrentText(text)
    return widget


def line_edit(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    return named(name, QLineEdit(text, placeholderText=placeholder))


def spin_box(name: str, low: int, high: int, value: int, suffix: str = "") -> QSpinBox:
    return named(name, QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix))


def restyle(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().polish(widget)


class Hint(QLabel):
    """The line beside a field that says what was understood, or what is wrong."""

    said = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setSizePolicy(label().sizePolicy())
        self.setFont(theme.font(0.95))
        self.say(text)

    def say(self, text: str, look: str = "muted") -> None:
        self.setText(text)
        restyle(self, look)
        self.said.emit()

    def fail(self, error: object) -> None:
        self.say(str(error), "error")

    @property
    def failed(self) -> bool:
        return bool(self.property("look") == "error")


class Remark(Hint):
    """A hint that takes no room while it has nothing to say."""

    def say(self, text: str, look: str = "muted") -> None:
        super().say(text, look)
        if self.parentWidget() or not text:
            self.setVisible(bool(text))


class Card(QFrame):
    def __init__(self, title: str = "", *parts: Part) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.aside = label(title, "title", 1.1), note()
        self.header = row((self.title, 1), self.aside)
        self.body = column(self.header, *parts, spacing=6)
        self.body.setContentsMargins(14, 10, 14, 12)
        self.setLayout(self.body)


class DropDown(QComboBox, Generic[T]):
    """A drop-down of values. Only the user's own choices reach `on_choice`."""

    def __init__(
        self,
        name: str,
        options: Mapping[T, str] | None = None,
        on_choice: Callable[[], object] | None = None,
        longest: int = 32,
    ) -> None:
        super().__init__(maxVisibleItems=20)
        self._longest = longest
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: dict[T, str] = {}
        self.offer(options or {})
        if on_choice:
            self.activated.connect(lambda: on_choice())

    def keep_narrow(self) -> None:
        """For long names in a crowded row: only the open list shows them in full."""
        self.setMaximumWidth(7 * self.fontMetrics().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def offer(self, options: Mapping[T, str]) -> None:
        """Replace the options, keeping the choice if it is still among them."""
        if list(options.items()) != list(self._options.items()):
            kept = [self.value] if self._options else []
            self._options = dict(options)
            self.clear()
            self.addItems([shortened(text, self._longest) for text in options.values()])
            for value in kept:
                self.choose(value)

    def choose(self, value: T) -> None:
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))

    @property
    def value(self) -> T:
        return list(self._options)[self.currentIndex()]
