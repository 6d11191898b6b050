"""Fields for chances. They show what they understood before anything is saved."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QLineEdit, QWidget

from forecastdesk.charts.text import label, shortened
from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.text import describe, show
from forecastdesk.text.belief_fields import Filled, texts_of
from forecastdesk.text.keys import LastKeys, Meaning
from forecastdesk.text.unentered import Standing
from forecastdesk.ui.widgets.controls import note

_MOVED_ON = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.MouseFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)
# Qt's text fields would take these for editing, on some desktops.
_OF_THE_MENUS = ("Ctrl+E", "Ctrl+K")


def letter_of(event: QKeyEvent) -> str:
    """Empty for a command, such as Ctrl+A."""
    commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return "" if event.modifiers() & commands else event.text()


class Field(QLineEdit):
    """A short field that keeps what is being typed when the page around it refreshes."""

    left = Signal()  # by Tab or a click elsewhere, with something unsaved
    reverted = Signal()  # by Escape
    focused = Signal()

    def __init__(self, name: str, characters: int | None = 5) -> None:
        """Without a number of characters, it is for words and takes the room that there is."""
        super().__init__(maxLength=2000)
        self.setAccessibleName(name)
        if characters:
            self.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.fit(characters)
        self.shortcuts: Mapping[str, Callable[[], object]] = {}
        self.on_words: Callable[[str], object] | None = None  # takes a sentence that is begun here
        self.own_letters = ""  # that begin no sentence
        self.last_keys = LastKeys()
        self.keys_move_on = False  # from question to question
        self.waits = False  # for its page to move on, and is not saved by Tab or a click
        self.beside: Sequence[Field] = ()  # that are saved together with it
        self._draft: Draft | None = None
        self._subject: object = None
        self._left_over = ""
        self._saved, self._is_short = "", characters is not None
        self.textEdited.connect(self._forget_the_left_over)

    def hold(self, draft: Draft) -> None:
        """For a field that takes a whole forecast or result."""
        self._draft = draft
        self.textChanged.connect(lambda: draft.note())

    @property
    def typed_at(self) -> datetime | None:
        return self._draft.typed_at if self._draft else None

    def fit(self, characters: int) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * characters) + 22)

    def stands_for(self, subject: object) -> bool:
        return subject == self._subject

    def show_saved(self, subject: object, text: str, placeholder: str = "") -> None:
        """Unsaved typing stays, unless the field now stands for something else."""
        self._saved = text
        if not self.stands_for(subject):
            self.last_keys.forget()
        if not (self.stands_for(subject) and self.isModified()):
            self._subject = subject
            if text != self.text():
                self.setText(text)
                if self.window().focusWidget() is self:
                    self.selectAll()  # so that typing replaces it
            self.setModified(False)
        self.setPlaceholderText(placeholder)

    @property
    def standing(self) -> Standing:
        return Standing(self.text(), self.isModified(), self._left_over, self._saved)

    @property
    def key(self) -> str:
        """By which it is known at the next launch: its name and, behind a tab, what it is about."""
        return f"{self.accessibleName()}\t{self._subject}"

    def take_left_over(self, text: str) -> None:
        self.setText(text)
        self.setModified(True)
        self._left_over = text

    def _forget_the_left_over(self) -> None:
        self._left_over = ""

    def take_over(self, other: "Field") -> None:
        """What stands unsaved in that one, as of when it was typed."""
        typed_at = other.typed_at
        self.take_left_over(other.text())
        self._left_over = other._left_over
        other.setText("")
        if self._draft:
            self._draft.date_from(typed_at)

    def type_in(self, text: str) -> None:
        """As if the user had."""
        self.clear()
        self.insert(text)

    def mark_saved(self, text: str) -> None:
        """Unless more has been typed since `text` was taken."""
        if self.text() == text:
            self.setModified(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, is_in_dialog = letter_of(event), isinstance(self.window(), QDialog)
        is_for_a_key = letter == "\r" and self.last_keys.are_pending and not self.text()
        typed = self.text() if self.isModified() else ""
        meaning = self.last_keys.meaning_of(
            letter, self.shortcuts, self.own_letters, behind=typed, move_on=self.keys_move_on
        )
        if self.on_words and meaning is Meaning.WORD:
            self.on_words(self.last_keys.word_with(letter))
            return
        if letter:
            self.last_keys.forget()
        if event.key() == Qt.Key.Key_Escape and not is_in_dialog:
            self.revert()
        elif is_for_a_key:  # an outcome's key needs no Enter, and must not skip the forecast
            event.accept()
        elif meaning is Meaning.KEY:
            self.last_keys.note(letter)
            self.shortcuts[letter.lower()]()
        else:
            super().keyPressEvent(event)
            if letter == "\r" and not self.text().strip():
                self._show_what_stands()

    def _show_what_stands(self) -> None:
        """Unless the journal has just taken it for a withdrawal, an empty field says nothing."""
        for each in () if QApplication.focusWidget() in self.beside else (self, *self.beside):
            if each._draft and each.standing.is_emptied:
                each.revert()

    def revert(self) -> None:
        self.setText(self._saved)
        self.selectAll()
        self.reverted.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._is_short and not (self.isModified() or self.hasSelectedText()):
            self.selectAll()

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Undo belongs to the journal and not to this field.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if (event.matches(keys.Undo) or event.matches(keys.Redo)) and not self.isModified():
                self.last_keys.forget()
                return False
            if QKeySequence(event.keyCombination()).toString() in _OF_THE_MENUS:
                return False
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()
        # Back in the window, typing replaces a saved number and does not add digits to it.
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.OtherFocusReason:  # as by a shortcut's own doing
            self.last_keys.forget()
        if event.reason() in _MOVED_ON and not self.waits:
            self.leave()

    def leave(self) -> None:
        if self.standing.saves_itself:
            self.left.emit()
        self._show_what_stands()
        if not self.hasFocus():
            self.deselect()


def leave_fields(window: QWidget) -> list[Field]:
    """Saves what stands typed in a window's own fields, as Tab would."""
    fields = [field for field in window.findChildren(Field) if field.window() is window]
    for field in fields:
        field.leave()
    return fields


class BeliefFields(QWidget):
    """One field for yes/no; otherwise one for each outcome, of which the last fills itself in."""

    edited = Signal()
    entered = Signal()
    left = Signal()

    def __init__(
        self,
        series: Series,
        question: Question,
        today: date | None = None,
        *,
        labelled: bool = True,
    ) -> None:
        super().__init__()
        self.series, self._question, self._today = series, question, today
        self.subject: object = None  # for fields that are known again at the next launch
        self._saved: Belief | None = None
        names = describe.choices(question)
        names = names[:1] if question.takes_one_chance else names
        width = 4 if len(names) > 1 else 14 if question.is_number else 10
        self.fields = [Field(f"Chance: {name}", width) for name in names]
        if question.is_number:
            names = (f"such as {describe.example(question)}",)
            self.fields[0].setAccessibleName("Estimate")
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(6)
        for at, (name, field) in enumerate(zip(names, self.fields, strict=True)):
            if labelled:
                layout.addWidget(field, at, 0)
                layout.addWidget(note(describe.unit(question)), at, 1)
                layout.addWidget(label(shortened(name, 60)), at, 2)
                layout.setColumnStretch(2, 1)
            else:
                layout.addWidget(field, 0, 2 if at == len(names) - 1 else at)
            field.textEdited.connect(self._edited)
            field.returnPressed.connect(self.entered)
            field.left.connect(self._maybe_left)
            field.reverted.connect(self.edited)
        self.setFocusProxy(self.fields[0])
        self._grid = layout

    def leave_room_for_a_draw(self, wanted: bool) -> None:
        """Among three-way matches, a two-way one keeps its chances under 1 and 2."""
        gap = self.fields[0].width() + self._grid.spacing()
        self._grid.setColumnMinimumWidth(1, gap if wanted and len(self.fields) == 2 else 0)

    @property
    def is_blank(self) -> bool:
        return not any(field.text().strip() for field in self.fields)

    def fall_due(self, day: date) -> None:
        """A date that is typed without its year takes it from there."""
        self._question = replace(self._question, day=day)

    @property
    def is_modified(self) -> bool:
        return any(field.isModified() for field in self.fields)

    @property
    def _filled(self) -> Filled:
        texts = [field.text().strip() for field in self.fields]
        are_retyped = [field.isModified() for field in self.fields]
        return Filled(self.series, self._question, texts, are_retyped, self._saved, self._today)

    @property
    def still_to_fill(self) -> Field | None:
        at = self._filled.still_to_fill
        return None if at is None else self.fields[at]

    def belief(self) -> Belief:
        return self._filled.belief()

    def with_tip(self, field: Field, earlier: Belief | None) -> tuple[Belief, bool]:
        """With a match's field for a score or a pick."""
        return self._filled.with_tip(field.text(), earlier, is_retyped=field.isModified())

    def understood(self) -> Belief | None:
        try:
            return self.belief()
        except InputError:
            return None

    def show_saved(self, belief: Belief | None, *, force: bool = False) -> None:
        if force:
            for field in self.fields:
                field.setModified(False)
        if self.is_modified:
            return
        texts = texts_of(belief, self._question, len(self.fields))
        self._saved = belief
        for field, text in zip(self.fields, texts, strict=True):
            field.show_saved(self.subject, text)

    def type_in(self, probabilities: tuple[float, ...]) -> None:
        for field, probability in zip(self.fields, probabilities, strict=False):
            field.type_in(show.chance_digits(probability))

    def _edited(self) -> None:
        freed = self._filled.takes_the_rest
        if freed is not None:
            self.fields[freed].setText("")
        belief = self.understood()
        for at, field in enumerate(self.fields):
            rest = (
                show.chance_digits(belief.probabilities[at]) if isinstance(belief, Chances) else ""
            )
            field.setPlaceholderText(rest)
        self.edited.emit()

    def _maybe_left(self) -> None:
        if QApplication.focusWidget() not in self.fields:
            self.left.emit()
