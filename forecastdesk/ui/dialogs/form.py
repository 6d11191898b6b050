"""A dialog that saves on OK, and stays open with a message if that fails."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QMessageBox,
    QWidget,
)

from forecastdesk.charts.text import caption
from forecastdesk.model.errors import NeedsConsent
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.controls import Hint
from forecastdesk.ui.widgets.layout import Part, column, row, tab_in_layout_order
from forecastdesk.ui.widgets.when import WhenEdit

T = TypeVar("T")


class Form(QDialog):
    def __init__(self, desk: Desk, parent: QWidget, title: str, verb: str | None = "OK") -> None:
        """Without a `verb` there is nothing to save, and the dialog only closes."""
        super().__init__(parent.window())
        self.desk = desk
        self.has_consent = False  # for the save under way, to the warning that the last one raised
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(34 * self.fontMetrics().height())
        self.hint, self.fields = Hint(), QFormLayout()
        self.hint.said.connect(self.make_room, Qt.ConnectionType.QueuedConnection)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields.setSpacing(8)
        self.buttons = QDialogButtonBox()
        roles = QDialogButtonBox.ButtonRole
        self.cancel = self.buttons.addButton("Cancel" if verb else "Close", roles.RejectRole)
        self.ok = self.buttons.addButton(verb or "OK", roles.AcceptRole)
        self.ok.setProperty("look", "primary")

        self.cancel.setAutoDefault(False)
        if verb is None:
            self.ok.setEnabled(False)
            self.ok.hide()
        self.buttons.accepted.connect(self._confirm_if_readable)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: Part, beside_buttons: Part = None) -> None:
        layout = column(*parts, self.hint, row(beside_buttons, self.buttons))
        layout.setContentsMargins(18, 16, 18, 14)
        self.setLayout(layout)
        self.ok.setDefault(True)  # only within its dialog does it stay so after a click
        tab_in_layout_order(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Without an OK, Qt would let Enter cancel the question that it has just opened."""
        if not (self.ok.isHidden() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def make_room(self) -> None:
        """Qt does not grow a window for longer text, and would squeeze the fields instead."""
        if (layout := self.layout()) and self.isVisible():
            layout.activate()
            width = max(self.width(), layout.totalMinimumSize().width())
            self.resize(width, max(self.height(), layout.totalMinimumHeightForWidth(width)))

    def add(self, name: str, field: QWidget | QLayout) -> None:
        self.fields.addRow(name, field)

    def save(self) -> None:
        """Raise a DeskError to stay open."""

    def _confirm_if_readable(self) -> None:
        for field in self.findChildren(WhenEdit):
            if (
                field.isVisible()
                and field.isEnabled()
                and not self.desk.attempt(field.check, self.hint)
            ):
                field.setFocus()
                field.selectAll()
                return
        self.confirm()

    def confirm(self) -> None:
        def save(has_consent: bool) -> None:
            self.has_consent = has_consent
            if not self.result():
                self.save()

        with_consent(self.hint, save, partial(self.desk.do, hint=self.hint), self.close_as_saved)

    def close_as_saved(self, _: object) -> None:
        if not self.result():  # a second Enter may have come while the first waited its turn
            self.accept()
            self.saved()

    def saved(self) -> None:
        """What follows, once the dialog has closed."""


def message(
    parent: QWidget | None, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    box = QMessageBox(icon, "ForecastDesk", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def ask(
    parent: QWidget,
    text: str,
    replies: Mapping[str, Callable[[], object]],
    cancelled: Callable[[], object] = lambda: None,
) -> None:
    """Before a step that is hard to take back. Enter cancels, so that a slip cannot take it."""
    box = message(parent.window(), text, QMessageBox.Icon.Question)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    steps: dict[QAbstractButton, Callable[[], object]] = {
        box.addButton(caption(words, 60), QMessageBox.ButtonRole.DestructiveRole): step
        for words, step in replies.items()
    }
    box.finished.connect(lambda: steps.get(box.clickedButton(), cancelled)())
    box.open()


def with_consent(
    hint: Hint,
    write: Callable[[bool], T],
    run: Callable[..., object],
    then: Callable[[T], object],
) -> None:
    """`run` takes a write and its `then`. A warning is asked about, and waived for one more try."""

    def attempt() -> T | NeedsConsent:
        try:
            return write(False)
        except NeedsConsent as warning:
            return warning

    def finish(found: T | NeedsConsent) -> None:
        if isinstance(found, NeedsConsent):
            again = partial(run, partial(write, True), then=then)
            ask(hint, str(found), {found.reply: again}, cancelled=partial(hint.fail, found))
        else:
            then(found)

    run(attempt, then=finish)


def tell(
    parent: QWidget | None, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> None:
    box = message(parent, text, icon)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
