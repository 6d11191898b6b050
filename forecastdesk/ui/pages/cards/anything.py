"""The line at the top of Today, which takes any prediction."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent

from forecastdesk.journal import forecasting, rearranging
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.review import hindsight, sentences
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.twins import (
    Twins,
    destination,
    for_a_form,
    habit_name,
    may_save_unconfirmed,
    new_question,
    offered_as_due,
    places_for,
    when_it_falls_due,
)
from forecastdesk.text import describe, show, typed_names
from forecastdesk.text.one_line import NEEDS_A_CHANCE, Prediction, as_far_as_read, read_line
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.question import PredictionDialog
from forecastdesk.ui.widgets.controls import Card, Hint, button, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import box, row
from forecastdesk.ui.widgets.series_choice import SeriesChoice


class _Line(Field):
    def __init__(self) -> None:
        super().__init__("A prediction, its chance and its due date", None)
        self.tags: list[str] = []

    @property
    def completion(self) -> str:
        return typed_names.tag_completion(self.text(), self.tags)[1]

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if not (forwards and (tag := self.completion)):
            return super().focusNextPrevChild(forwards)
        self.setText(typed_names.tag_completion(self.text(), self.tags)[0])
        self.insert(f"{tag} ")
        return True


class AnythingCard(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._twins: list[Twins] | None = None
        self._has_chosen = False
        self._habit: tuple[Series, str, list[Question]] | None = None
        self.line = _Line()
        self.line.setPlaceholderText("Predict anything: The parcel arrives by Friday 70% #home")
        self.line.setToolTip("Ctrl+K comes here from anywhere.")
        self.line.reverted.connect(self._end_the_line)

        self.line.returnPressed.connect(self._save)

        desk.closing.connect(self._save_at_closing)
        desk.taken_back.connect(self._forget_what_was_saved)
        self.hint, self.into = Hint(), SeriesChoice(desk)
        self.into.keep_narrow()
        self.into.activated.connect(self._choose_series)
        self.due = line_edit("Due date", placeholder="Friday, 15 April or in 2 weeks")
        self._draft = Draft(self._as_typed, desk.journal.now)
        self.line.hold(self._draft)
        self.due.textEdited.connect(lambda: self._draft.note())
        self.line.textEdited.connect(self._end_if_empty)
        self.line.textEdited.connect(lambda: self._understand())
        self.due.returnPressed.connect(self._save)
        self._asking = box(row(note("Due on"), self.due, button("Add it", self._save), None))
        self.recur = button("Ask me this every day", self._make_recurring, "link")
        more = button("Several outcomes…", self._open_dialog, "link")
        self._remarks = box(row((self.hint, 1), self.recur, more))
        self.body.addLayout(row((self.line, 1), self.into))
        self.body.addWidget(self._asking)
        self.body.addWidget(self._remarks)
        self.body.setContentsMargins(14, 10, 14, 10)
        for part in (self.title, self.aside, self._asking, self.recur, self._remarks):
            part.hide()

    def present(self) -> None:
        if self._is_begun:
            self.into.refresh()
        else:
            self.into.reset()
        self.into.setVisible(self.into.count() > 1)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as when the window is minimised
            self._end_if_empty()
        super().hideEvent(event)

    @property
    def _is_begun(self) -> bool:
        return self._has_chosen or bool(self.line.text())

    def _end_if_empty(self) -> None:
        if not self.line.text():
            self._has_chosen = False
            self.into.setCurrentIndex(0)

    def _forget_what_was_saved(self) -> None:
        if not self.line.text():
            self._remarks.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self._asking.isHidden():
            self.begin()
            self._understand()
        else:
            super().keyPressEvent(event)

    def series(self) -> Series:
        return self.into.series

    def begin_anew(self) -> None:
        """A prediction that only waits for its date takes the one that is offered."""
        if not self._asking.isHidden():
            self._save_unconfirmed()
        self.begin()

    def begin(self, letters: str = "") -> None:
        self.line.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.line.end(False)  # what was begun earlier stays
        if letters:
            self.line.insert(letters)
        self._remarks.show()

    def _as_typed(self) -> tuple[Question, Belief | None] | None:
        then = self._draft.as_last_noted.astimezone(self.series().zone)
        line = read_line(self.line.text(), then)
        asked = new_question(self.series(), line, self._due, then, can_ask=False)
        return (asked, line.belief) if asked and line.title else None

    @property
    def _due(self) -> str | None:
        return None if self._asking.isHidden() else self.due.text()

    def _now(self) -> datetime:
        return self._draft.as_of.astimezone(self.series().zone)

    @property
    def _places(self) -> list[Series]:
        return places_for(self.series(), self._desk.series_for_predictions(), self._desk.all_series)

    def _end_the_line(self) -> None:
        """A series is chosen for one prediction, however that ends."""
        self.into.reset()
        self._twins, self._has_chosen = None, False
        self._understand()

    def _choose_series(self) -> None:
        self._twins, self._has_chosen = None, True
        self._understand()

    def _recall(self) -> None:
        """Tags and twins, as each line is begun."""
        journal, series, now = self._desk.journal, self.series(), self._now()
        places = self._places
        is_stored = series.id in (each.id for each in self._desk.all_series)

        def work() -> tuple[list[Twins], list[str]]:
            tags = journal.arrays(series.id).questions.all_tags() if is_stored else []
            return [Twins.of(journal, each, now) for each in places], tags

        def keep(found: tuple[list[Twins], list[str]]) -> None:
            if self._twins is None:
                return  # its line has been saved meanwhile
            self._twins, self.line.tags = found
            if self.line.text() and self._asking.isHidden() and not self.hint.failed:
                self._understand()

        self._twins = []
        self._desk.jobs.view(self, work, keep)

    def _understand(self) -> None:
        text = self.line.text()
        self._remarks.show()
        self.recur.hide()
        self._asking.hide()
        if not text.strip():
            self._twins = None
            self.hint.say("")
            return
        if self._twins is None:
            self._recall()
        try:
            self.hint.say(self._reading_of(read_line(text, self._now())))
        except InputError as error:
            self.hint.say(str(error))

    def _reading_of(self, line: Prediction) -> str:
        if tag := self.line.completion:
            return f"Tab completes #{tag}."
        asked = self.series().question_on(self._now().date(), outcomes=line.outcomes)
        chance = sentences.understood(line.belief, asked) if line.belief else NEEDS_A_CHANCE
        due = when_it_falls_due(self._desk.journal, self.series(), line, self._now())
        series, twin = destination(self.series(), self._twins or (), line)
        place = f"Into {series.name}."
        if twin:
            due, named = "", describe.dated_title(twin)
            place = f"This revises “{named}”." if twin.title else f"Into {series.name}, {named}."
        parts = f"“{line.title}”:", chance, due, place, describe.who_sees(self.series())
        return " ".join(filter(None, parts))

    def _save(self) -> None:
        self._save_line(can_ask=True)

    def _save_unconfirmed(self) -> None:
        if may_save_unconfirmed(self.series()):
            self._save_line(can_ask=False)

    def _save_line(self, *, can_ask: bool) -> None:
        journal, text = self._desk.journal, self.line.text()
        chosen, places = self.series(), self._places

        def save() -> None:
            if not self.line.text().startswith(text):
                return  # saved by an earlier Enter, while both waited their turn
            now, line = self._now(), read_line(text, self._now())
            belief = line.required_belief()
            series, twin = destination(chosen, [Twins.of(journal, s, now) for s in places], line)
            question = twin or new_question(series, line, self._due, now, can_ask=can_ask)
            if question is None:
                self._ask_for_the_date()
                return
            entry = forecasting.record_prediction(
                journal, series, question, belief, line.tags, self.line.typed_at
            )
            self.line.setFocus()
            self.line.setText(self.line.text().removeprefix(text))
            self._tell(series, entry.question, line, belief)
            self._desk.tell_if_amiss(series, entry)

        if text.strip():
            self._remarks.show()
            self._desk.do(save, self.hint)

    def _save_at_closing(self) -> None:
        if self.line.standing.saves_itself:
            self._save_unconfirmed()

    def _ask_for_the_date(self) -> None:
        self._asking.show()
        self.due.setText(offered_as_due(self.series(), self._now()))
        self.due.setFocus()
        self.due.selectAll()
        self.hint.say("By when will you know? Type a day, or Enter takes this one.")

    def _tell(self, series: Series, question: Question, line: Prediction, belief: Belief) -> None:
        journal, now = self._desk.journal, self._now()
        said = describe.belief(belief, question)
        saved = f"Saved in {series.name}: {said}, due {show.long_day(question.day)}."

        self._end_the_line()
        self.hint.say(saved)

        def work(data: SeriesArrays) -> tuple[str, list[Question]]:
            before = hindsight.track_record(Scorecard(data, data.owner), belief, line.tags)
            return before, Twins.of(journal, series, now).habit_in(line)

        def present(found: tuple[str, list[Question]]) -> None:
            if not self.line.text():
                self.hint.say(f"{saved} {found[0]}".strip())
                self._habit = series, habit_name(line), found[1]
                self.recur.setVisible(bool(found[1]))

        self._desk.view(self.hint, work, present, series)

    def _make_recurring(self) -> None:
        if self._habit:
            source, words, questions = self._habit
            self.line.setFocus()
            self.recur.hide()
            self._desk.do(
                partial(rearranging.make_recurring, self._desk.journal, source, questions, words),
                self.hint,
                lambda habit: self.hint.say(f"“{habit.name}” now has its row under Every day."),
            )

    def _open_dialog(self) -> None:
        line = as_far_as_read(self.line.text(), self._now())
        home, twin = for_a_form(self.series(), self._twins or (), line)
        dialog = PredictionDialog(self._desk, self, home)
        dialog.start_from(line)
        with suppress(InputError):
            asked = twin or new_question(self.series(), line, self._due, self._now(), can_ask=True)
            if asked:
                dialog.make_due(asked.day)
        dialog.accepted.connect(self.line.clear)
        dialog.accepted.connect(self._end_the_line)
        dialog.open()
