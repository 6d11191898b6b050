"""Says what happened, to one question or several: a key per outcome, an amount or a score."""

from collections import deque
from collections.abc import Callable, Container, Sequence
from functools import partial

import shiboken6
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QMessageBox, QWidget

from forecastdesk.charts.text import captions, label, tooltip
from forecastdesk.journal import outcomes
from forecastdesk.model.changes import Changes
from forecastdesk.model.records import (
    Entry,
    Question,
)
from forecastdesk.model.results import VOID, Result, Stated
from forecastdesk.model.series import Series
from forecastdesk.model.together import period_of, share_outcomes, takes_a_figure
from forecastdesk.review import answers
from forecastdesk.review.agenda import no_longer_due
from forecastdesk.review.routine import remark_on, result_taken
from forecastdesk.text import describe, show
from forecastdesk.text.beliefs import first_keys_of_a_result
from forecastdesk.text.keys import (
    FIGURE_KEY,
    POSTPONE_KEY,
    REOPEN_KEY,
    SCORE_KEY,
    VOID_KEY,
    GoalKeys,
    may_begin_a_score,
    result_keys,
)
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form, with_consent
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.dialogs.question import PostponeDialog
from forecastdesk.ui.pages.score_watch import ScoreWatch
from forecastdesk.ui.widgets.controls import Hint, button, note
from forecastdesk.ui.widgets.fields import letter_of
from forecastdesk.ui.widgets.layout import clear, column, row, tab_in_layout_order
from forecastdesk.ui.widgets.result_field import About, ResultField

_MOST_AT_ONCE = 200  # more would hold the window
_RETRY_MS = 5


def announce_result(desk: Desk, series: Series, entry: Entry, say: Callable[[str], object]) -> None:
    """What an outcome earned, as soon as that is worked out."""
    opening = result_taken(series, entry)
    say(opening)
    desk.view(
        desk,
        lambda data: answers.earned(data, entry.question),
        lambda earned: earned and say(f"{opening} {earned}"),
        series,
    )


def watch_for_a_score(
    desk: Desk,
    widget: QWidget,
    match: tuple[Series, Entry],
    key: str,
    keys: Container[str],
    next_keys: Callable[[], Container[str]],
) -> bool:
    """Before a key acts. If a dash follows it, it is taken back and begins a score instead."""
    if not may_begin_a_score(key, match[1].question):
        return False
    window = widget.window().parentWidget() or widget.window()

    def go_on(pressed: GoalKeys, dash: str) -> None:
        begun = pressed.as_a_score(dash, next_keys())
        desk.taken_back.emit(Changes())
        for waiting in window.findChildren(QDialog):  # for consent to what the first key said
            if isinstance(waiting, QMessageBox | ResultDialog) and waiting.isVisible():
                waiting.reject()
        dialog = ResultDialog(desk, window, *match)
        dialog.open()
        dialog.bar.begin_figure(begun)
        if not begun:
            dialog.bar.hint.say(
                "Those figures may be a score, and are taken back. Type this match's."
            )

    watch = ScoreWatch.going_on_in(window) or ScoreWatch(window, go_on)
    watch.note(key, partial(desk.do, outcomes.taking_back(desk.journal)), acts=key in keys)
    return True


def _questions_of(chosen: Sequence[tuple[Series, Entry]]) -> list[tuple[Series, Question]]:
    return [(series, entry.question) for series, entry in chosen]


class ResultBar(QWidget):
    resolved = Signal(object)  # the ids of the questions that are no longer due
    postponed = Signal(object)

    def __init__(self, desk: Desk, say: Callable[[str], object]) -> None:
        super().__init__()
        self._desk, self._say = desk, say
        self._chosen: Sequence[tuple[Series, Entry]] = ()
        self.keys: dict[str, Callable[[], object]] = {}
        self._pressed: deque[str] = deque()
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._take_keys)
        self._buttons = QGridLayout()
        self.measure = ResultField(
            desk, "Amount or score", 8, lambda: About(self._questions, self._chosen[0][1])
        )
        self.measure.waits = True  # or a click on a button would be for the question after
        self.measure.returnPressed.connect(self._take_measure)
        self.measure.left.connect(self._save_left_over)
        self._measure_name, self._unit = note(), note()
        self._void = button(f"Void  ({VOID_KEY.upper()})", partial(self._resolve, Stated(VOID)))
        self._void.setToolTip(tooltip("It cannot be decided, and is in no score."))
        self._postpone = button(f"Postpone…  ({POSTPONE_KEY.upper()})", self._ask_new_date)
        self._reopen = button(f"Open again  ({REOPEN_KEY.upper()})", self._open_again)
        self._remove = button("Remove the reading", self._remove_readings, "link")
        self._remove.setToolTip(tooltip("From every day and series that it decides."))
        self.hint = Hint()
        others = (
            self._measure_name,
            self.measure,
            self._unit,
            None,
            self._void,
            self._postpone,
            self._reopen,
        )
        self.setLayout(
            column(row(self._buttons, None, self._remove), row(*others), self.hint, spacing=8)
        )

    def take_keys_from(self, widget: QWidget) -> None:
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = letter_of(event).lower() if isinstance(event, QKeyEvent) else ""
        if event.type() != QEvent.Type.KeyPress:
            return False
        is_for_this = len(self._chosen) == 1 and not self._pressed
        may_be_goals = is_for_this and watch_for_a_score(
            self._desk,
            self,
            self._chosen[0],
            pressed,
            self.keys,
            lambda: self.keys if shiboken6.isValid(self) else (),
        )
        if pressed in self.keys:
            self._pressed.append(pressed)
            self._take_keys()
            return True
        return may_be_goals

    def showEvent(self, event: QShowEvent) -> None:
        self.setEnabled(bool(self._chosen))  # its page may be shown before its list has come

    def _take_keys(self) -> None:
        """A key that comes while the last one waits its turn is for the question after that."""
        while self._pressed and not self._desk.has_queued_writes:
            self.keys.get(self._pressed.popleft(), lambda: None)()
        if self._pressed:
            self._retry.start()

    def present(self, chosen: Sequence[tuple[Series, Entry]]) -> None:
        self.measure.move_on_to(_questions_of(chosen))
        unchanged, self._chosen = chosen == self._chosen, chosen
        self.setEnabled(bool(chosen))
        if unchanged or not chosen:
            self.keys = self.keys if chosen else {}
            return
        series, first = chosen[0]
        alike = share_outcomes(self._questions)
        for widget, offered in (
            (self._postpone, all(s.schedule.can_postpone for s, _ in chosen)),
            (self._reopen, any(each.can_reopen(entry) for each, entry in chosen)),
            (self._remove, any(entry.reading for _, entry in chosen)),
        ):
            widget.setVisible(offered)
            widget.setEnabled(offered)
        others = {VOID_KEY: self._void, POSTPONE_KEY: self._postpone, REOPEN_KEY: self._reopen}
        self.keys = {key: each.click for key, each in others.items() if not each.isHidden()}
        clear(self._buttons)
        names = describe.events(first.question)
        if len(chosen) > 1 and first.question.home:
            names = describe.events(replace(first.question, home="Home side", away="Away side"))
        keys = result_keys(first.question)
        shown = captions(names, 24) if alike else ()
        for at, (name, key) in enumerate(zip(shown, keys, strict=False)):
            choice = button("", partial(self._resolve, Stated(at)))
            choice.setText(f"{name}  ({key.upper()})")
            self._buttons.addWidget(choice, *divmod(at, 3))
            self.keys[key] = choice.click
        self._offer_measure(series)
        if not alike:
            self.hint.say("These have different outcomes. Select ones of a kind to resolve them.")
        tab_in_layout_order(self)

    def _offer_measure(self, series: Series) -> None:
        question = self._chosen[0][1].question
        period, offered = period_of(self._questions), takes_a_figure(self._questions)
        is_reading = period is not None
        if question.is_number and offered and not is_reading:
            self._offer_value(question)
            return
        name, key = (
            (describe.instrument(series), FIGURE_KEY) if is_reading else ("score", SCORE_KEY)
        )
        self._measure_name.setText(f"or {name}  ({key.upper()})")
        self._unit.setText(series.measure.unit.symbol if is_reading else "")
        self.measure.show_saved(None, "", "" if is_reading else "2-1")
        for widget in (self._measure_name, self.measure, self._unit):
            widget.setVisible(offered)
        self.hint.say(describe.reading_period(series, *period) if period else "")
        if offered:
            self.keys[key] = self.measure.setFocus
        if is_reading:
            self._take_first_keys()

    def _take_first_keys(self) -> None:
        first = first_keys_of_a_result(*self._questions[0], taken=self.keys)
        self.keys |= {key: partial(self.begin_figure, key) for key in first}

    def _offer_value(self, question: Question) -> None:
        self._measure_name.setText(f"It came to  ({FIGURE_KEY.upper()})")
        self._unit.setText(describe.unit(question))
        self.measure.show_saved(None, "", "17 March" if question.is_a_date else "")
        for widget in (self._measure_name, self.measure, self._unit):
            widget.show()
        self.hint.say("Enter saves it.")
        self._take_first_keys()
        self.keys[FIGURE_KEY] = self.measure.setFocus

    def begin_figure(self, text: str) -> None:
        self.measure.setFocus()
        self.measure.insert(text)

    @property
    def _questions(self) -> list[tuple[Series, Question]]:
        return _questions_of(self._chosen)

    def _save_left_over(self) -> None:
        self._desk.do(self.measure.leaving(), self.hint, lambda _: self.measure.revert())

    def _take_measure(self) -> None:
        record = self.measure.entering()
        self._carry_out(lambda close: record(close=close))

    def _resolve(self, result: Result) -> None:
        journal, questions = self._desk.journal, self._questions
        self._carry_out(lambda close: outcomes.resolve(journal, questions, result, close=close))

    def _open_again(self) -> None:
        journal, questions = self._desk.journal, self._questions
        self._carry_out(lambda close: outcomes.reopen(journal, questions))

    def _remove_readings(self) -> None:
        journal, questions = self._desk.journal, self._questions
        self._carry_out(lambda close: outcomes.remove_readings(journal, questions))

    def _carry_out(self, save: Callable[[bool], list[Entry]]) -> None:
        chosen = self._chosen

        def run(write: Callable[[], object], then: Callable[[object], object]) -> None:
            if len(chosen) > _MOST_AT_ONCE:
                run_with_progress(self._desk, self, lambda _: write(), then, self.hint.fail)
            else:
                self._desk.do(write, self.hint, then)

        if chosen:
            with_consent(self.hint, save, run, partial(self._tell, chosen))

    def _tell(self, chosen: Sequence[tuple[Series, Entry]], saved: list[Entry]) -> None:
        series, now = chosen[0][0], self._desk.journal.now()
        self.measure.clear()
        self.measure.setModified(False)
        if len(saved) == 1:
            announce_result(self._desk, series, saved[0], self._say)
        else:
            self._say(
                remark_on(series, saved) or f"Saved for {show.count(len(saved), 'question')}."
            )
        self.resolved.emit(no_longer_due([own for own, _ in chosen], saved, now))

    def _ask_new_date(self) -> None:
        dialog = PostponeDialog(self._desk, self, self._questions)
        all_series, clock = [series for series, _ in self._chosen], self._desk.journal.now
        dialog.accepted.connect(
            lambda: self.postponed.emit(no_longer_due(all_series, dialog.moved, clock()))
        )
        dialog.open()


class ResultDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series, *entries: Entry) -> None:
        super().__init__(desk, parent, "What happened", None)
        self.bar = ResultBar(desk, desk.announced.emit)
        self.bar.present([(series, entry) for entry in entries])
        for ended in (self.bar.resolved, self.bar.postponed):
            ended.connect(lambda: self.accept())
        self.bar.take_keys_from(self)
        first = entries[0]
        title, so_far = describe.dated_title(first.question), describe.result(series, first)
        if entries[1:]:
            known = sum(map(series.has_its_result, entries))
            title, so_far = show.count(len(entries), series.noun), show.count(known, "result")
        self.lay_out(label(title, "title", 1.1), label(f"So far: {so_far}", "muted"), self.bar)
        (self.bar.measure if first.question.is_number and not entries[1:] else self).setFocus()
