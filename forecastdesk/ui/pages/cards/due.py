"""What is due, on Today: each question is resolved in its row."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import shiboken6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.charts.text import captions, shortened
from forecastdesk.journal import outcomes
from forecastdesk.model.records import Entry
from forecastdesk.model.results import VOID, Stated
from forecastdesk.model.series import Series
from forecastdesk.model.together import Chosen, keeps_its_figure
from forecastdesk.review.agenda import Outstanding, PutOff, no_longer_due
from forecastdesk.review.words import capital
from forecastdesk.text import describe, show
from forecastdesk.text.beliefs import first_keys_of_a_result
from forecastdesk.text.keys import VOID_KEY, LastKeys, Meaning, later_key, usual_keys
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.cards.base import AgendaCard, Row, Stop
from forecastdesk.ui.pages.result_bar import announce_result, watch_for_a_score
from forecastdesk.ui.widgets.controls import Hint, button, menu_button
from forecastdesk.ui.widgets.fields import letter_of
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.lesson import LessonField
from forecastdesk.ui.widgets.result_field import About, ResultField

_MOST_ROWS = 3


def _first_keys_in_focus() -> str:
    field = QApplication.focusWidget()
    return field.first_keys if isinstance(field, ResultField) else ""


class DueRow(Row):
    answered = Signal(object)  # with the write that says what happened
    put_off = Signal()

    def __init__(self, desk: Desk, series: Series, entry: Entry, last_keys: LastKeys) -> None:
        super().__init__(series)
        self._desk, self._last_keys = desk, last_keys
        self.value: ResultField | None = None
        self.series, self.entry, question = series, entry, entry.question
        title = describe.title(question)
        self.setAccessibleName(f"What happened: {title}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        keys, names = usual_keys(question), describe.choices(question)
        choose = [partial(self._choose, at) for at in range(len(names))]
        later = later_key(series, question)
        others: dict[str, Callable[[], object]] = {
            f"Later ({later})": self.put_off.emit,
            f"Void ({VOID_KEY.upper()})": partial(self._choose, VOID),
            "More, on Resolve": partial(desk.page_wanted.emit, "Resolve", question.id),
        }
        self._keys: dict[str, Callable[[], object]] = dict(zip(keys, choose, strict=False))
        self._keys |= dict(zip((later.lower(), VOID_KEY), others.values(), strict=False))
        texts = (
            f"{capital(name)} ({key.upper()})"
            for name, key in zip(question.outcomes, keys, strict=False)
        )
        controls: list[QWidget] = [
            button(text, action, "key") for text, action in zip(texts, choose, strict=False)
        ]
        if question.is_number:
            self.value = value = ResultField(
                desk, f"What came: {title}", 9, lambda: About(self._chosen, self.entry)
            )
            value.setPlaceholderText(describe.unit(question) or question.outcomes[0])
            value.returnPressed.connect(lambda: self._take(value))
            value.left.connect(lambda: self.answered.emit(value.leaving()))
            value.on_words, value.last_keys = self.words_begun.emit, last_keys
            value.shortcuts, value.keys_move_on = self._keys, True
            value.own_letters = first_keys_of_a_result(series, question, taken=self._keys)
            self.setFocusProxy(value)
            controls = [value]
        elif not keys:
            controls = [outcome := menu_button("Outcome", {})]
            for text, action in zip(captions(names), choose, strict=True):
                outcome.menu().addAction(text, action)
        more = menu_button("•••", others, "Other ways")
        self.setLayout(row((self.words, 1), *controls, more, spacing=4))

    def can_show(self, series: Series, entry: Entry) -> bool:
        """A field stays while its figure does. Buttons bear their question's words."""
        if self.value is None:
            return entry.question == self.entry.question
        return keeps_its_figure(self._chosen, [(series, entry.question)])

    def present(self, series: Series, entry: Entry) -> None:
        self.series, self.entry = series, entry
        self.name.setText(shortened(describe.title(entry.question), 120))
        said = describe.what_was_said(self.series, entry, self._desk.settings.owner)
        self.about.setText(shortened(" · ".join([show.near_day(entry.question.day), *said]), 160))

    def save_unsaved(self) -> None:
        if self.value:
            self.value.move_on_to([])

    @property
    def _chosen(self) -> Chosen:
        return [(self.series, self.entry.question)]

    def _choose(self, outcome: int) -> None:
        self.answered.emit(
            partial(outcomes.resolve, self._desk.journal, self._chosen, Stated(outcome))
        )

    def _take(self, value: ResultField) -> None:
        if value.text().strip():
            self.answered.emit(value.entering())
        else:
            self.put_off.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = letter_of(event)
        meaning = self._last_keys.meaning_of(letter, self._keys, move_on=True)
        may_be_goals = watch_for_a_score(
            self._desk, self, (self.series, self.entry), letter, self._keys, _first_keys_in_focus
        )
        if meaning is Meaning.KEY:
            self._last_keys.note(letter)
            self._keys[letter]()
        elif meaning is Meaning.WORD:
            self.words_begun.emit(letter)
        elif not may_be_goals:
            super().keyPressEvent(event)


class DueCard(AgendaCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__("What happened?")
        self._desk = desk
        self._found = Outstanding()
        self.put_off = PutOff(desk.journal.now)
        self._last_keys = LastKeys()
        self.rows: dict[int, DueRow] = {}
        self._list, self.hint, self.lesson = column(spacing=0), Hint(), LessonField(desk)
        self.more = button("", partial(desk.page_wanted.emit, "Resolve", None), "link")
        self.body.addLayout(self._list)
        for part in (self.hint, self.lesson, self.more):
            self.body.addWidget(part)
        self._start_the_day()
        desk.day_began.connect(self._start_the_day)
        desk.taken_back.connect(self._forget_the_last_result)

    def _forget_the_last_result(self) -> None:
        self.hint.hide()
        self.lesson.setVisible(self.lesson.isModified())

    def _start_the_day(self) -> None:
        self._forget_the_last_result()
        self._arrange()

    def present(self, found: Outstanding) -> None:
        self._found = found
        self._arrange()

    def _arrange(self) -> None:
        due, waiting = self._found.due, self._found.waiting(self.put_off)
        shown = {pair[1].question.id: pair for pair in waiting[:_MOST_ROWS]}
        for key, each in list(self.rows.items()):
            if not (key in shown and each.can_show(*shown[key])):
                self.rows.pop(key).drop()
        for at, (key, (series, entry)) in enumerate(shown.items()):
            if key not in self.rows:
                self.rows[key] = added = DueRow(self._desk, series, entry, self._last_keys)
                added.answered.connect(partial(self._resolve, added))

                added.words_begun.connect(lambda new: self.words_begun.emit(self.word_from(new)))
                added.put_off.connect(partial(self._pass_over, added))
            self._list.insertWidget(at, self.rows[key])
            self.rows[key].present(series, entry)
            self.rows[key].show()
        self.rows = {key: self.rows[key] for key in shown}
        self.more.setText(f"{show.number(len(due) - len(shown))} more on Resolve")
        self.more.setVisible(len(due) > len(shown))
        self.setVisible(bool(due) or not self.hint.isHidden())
        self.changed.emit()

    def word_from(self, letter: str) -> str:
        word = self._last_keys.word_with(letter)
        if len(word) > 1:
            self.hint.hide()
            self.lesson.hide()
            self._arrange()
        return word

    def _pass_over(self, each: DueRow) -> None:
        self.put_off.add(each.series, each.entry.question)
        self._last_keys.undo_with(partial(self.put_off.take_back, each.entry.question))
        self._go_on()

    def _resolve(self, each: DueRow, resolve: Callable[[], list[Entry]]) -> None:
        journal, series, question = self._desk.journal, each.series, each.entry.question
        had_the_keys = each.hasFocus()
        self._last_keys.undo_with(partial(self._desk.do, outcomes.taking_back(journal)))

        def tell(saved: list[Entry]) -> None:
            if each.value and shiboken6.isValid(each.value):
                each.value.setModified(False)
            announce_result(self._desk, series, saved[0], self.hint.say)
            self.lesson.offer(series, question)
            self._found = replace(
                self._found, due=self._found.waiting(no_longer_due([series], saved, journal.now()))
            )
            if had_the_keys or self.isAncestorOf(QApplication.focusWidget() or self):
                self._go_on()
            else:
                self._arrange()

        self.hint.show()
        if had_the_keys and not each.value:
            self.setFocus()  # a second key must not overturn the first while that waits

        self._desk.do(resolve, self.hint, tell)

    def _go_on(self) -> None:
        self.setFocus()  # or Qt would pass the keyboard to whatever comes next
        self._arrange()
        self.done.emit(self)

    def stops(self) -> list[Stop]:
        found = [Stop(each.series.id, each, each, is_waiting=True) for each in self.rows.values()]
        if 0 < len(found) < len(self._found.waiting(self.put_off)):
            found.append(Stop(found[-1].series_id, self.more, self.more, is_waiting=True))
        return found
