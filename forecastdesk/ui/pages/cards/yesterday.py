"""A daily series on Today: what happened yesterday."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from forecastdesk.journal import actions, outcomes
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.records import Reading
from forecastdesk.model.results import OPEN, Stated
from forecastdesk.model.together import subject_of, takes_a_figure
from forecastdesk.review import answers
from forecastdesk.review.answers import LookingBack
from forecastdesk.review.routine import Routine, result_and_remark
from forecastdesk.text import describe, show
from forecastdesk.text.keys import FIGURE_KEY, usual_keys
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import with_consent
from forecastdesk.ui.dialogs.weather import credit_link
from forecastdesk.ui.widgets.controls import DropDown, Remark, button
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.result_field import About, ResultField


def _subject_of(routine: Routine) -> Hashable:
    return subject_of(routine.series, routine.yesterday.question)


class YesterdayEntry(QWidget):
    """The outcome's buttons, and a gauge's field. `hint` and `links` go under the row."""

    read = Signal()
    summed_up = Signal(object)

    def __init__(self, desk: Desk, routine: Routine) -> None:
        super().__init__()
        self._desk, self._routine = desk, routine
        self._shown: Reading | None = None
        question = routine.yesterday.question
        self.keys = usual_keys(question)
        self.outcomes = [
            button(f"{name} ({key.upper()})", partial(self.resolve, at), "key")
            for at, (name, key) in enumerate(
                zip(describe.choices(question), self.keys, strict=False)
            )
        ]
        for each in self.outcomes:
            each.setCheckable(True)
        name, width = f"What came: {routine.series.name}", 5
        if routine.series.is_rain:
            name, width = "Yesterday's amount", 4
        self.amount = ResultField(desk, name, width, self._about)
        self.amount.returnPressed.connect(self._take_reading)
        self.amount.left.connect(partial(self._take_reading, is_entered=False))
        self.amount.textEdited.connect(self._name_period)
        self.amount.focused.connect(self._explain_the_field)
        self.since = DropDown[int]("Days that the reading covers", on_choice=self._change_period)
        self.hint, self._credit = Remark(), credit_link()
        self.catch_up = button("", self._catch_up, "link")
        self.setLayout(row(*self.outcomes, self.amount, None, spacing=4))
        self.links = row(self.since, self.catch_up, self._credit)
        self.amount.setVisible(takes_a_figure(routine.read_over(1)))

    def present(self, routine: Routine) -> None:
        if is_new_day := not self.amount.stands_for(_subject_of(routine)):
            self.amount.move_on_to([])
        is_news = routine.reading != self._shown
        self._routine, self._shown, series = routine, routine.reading, routine.series
        self._show_outcome()
        self.catch_up.setText(f"Catch up on {show.count(len(routine.earlier_open), 'day')}")
        self.catch_up.setVisible(bool(routine.earlier_open))
        self._credit.setVisible(bool(series.tie and series.station.online))
        self.since.setVisible(len(routine.spans) > 1)
        self.setEnabled(not series.is_refereed(routine.yesterday.question))
        if series.tie:
            self._present_gauge(is_new_day or (is_news and not self.amount.isModified()))
        elif series.asks_for_numbers:
            self._present_number()
        else:
            self.hint.say("")
        self._desk.view(
            self,
            partial(answers.looking_back, routine.yesterday),
            self._show_standing,
            series,
            can_wait=True,
        )

    def _present_number(self) -> None:
        entry = self._routine.yesterday
        value = self._routine.series.value_of(entry)
        saved = "" if value is None else describe.as_typed(Estimate(value), entry.question)
        self.amount.show_saved(_subject_of(self._routine), saved, "it was")
        if not self.amount.isModified():
            self._name_period()

    def _present_gauge(self, follows_the_reading: bool) -> None:
        routine, reading, measure = (
            self._routine,
            self._routine.reading,
            self._routine.series.measure,
        )
        self.since.offer({days: f"Over {show.count(days, 'day')}" for days in routine.spans})
        if follows_the_reading:
            self.since.choose(reading.span if reading else 1)
        measured = show.amount_digits(reading.amount, measure) if reading else ""
        self.amount.show_saved(_subject_of(routine), measured, measure.unit.symbol)
        self.amount.setToolTip(
            f"The {measure.element.noun} in {measure.unit.symbol} ({FIGURE_KEY.upper()})"
        )
        if not self.amount.isModified():
            self._name_period()

    def _about(self) -> About:
        routine = self._routine
        chosen = routine.read_over(self.since.value if routine.series.tie else 1)
        return About(chosen, routine.yesterday, routine.own_reading)

    def _catch_up(self) -> None:
        self._desk.page_wanted.emit("Resolve", self._routine.earlier_open[0].question.id)

    def _show_outcome(self) -> None:
        outcome = self._routine.series.outcome_of(self._routine.yesterday)
        for at, each in enumerate(self.outcomes):
            each.setChecked(at == outcome)

    def _change_period(self) -> None:
        self._name_period()
        if self.amount.standing.is_unsaved:
            self._take_reading()
        elif (reading := self._routine.own_reading) and not self.amount.isModified():
            said = self._desk.journal, self._about().chosen, reading
            self._desk.do(
                partial(outcomes.change_period, *said), self.hint, lambda _: self.read.emit()
            )

    def _explain_the_field(self) -> None:
        if not self.hint.text():
            self._name_period()

    def _name_period(self) -> None:
        series = self._routine.series
        if series.tie and (
            self.amount.hasFocus() or self.amount.isModified() or self.since.value > 1
        ):
            self.hint.say(describe.reading_period(series, *self._routine.period(self.since.value)))
        else:
            self.hint.say("")

    def _show_standing(self, found: LookingBack) -> None:
        series, entry = self._routine.series, self._routine.yesterday
        self.summed_up.emit(found)
        says_more = entry.reading or found.earned  # than the button that is down
        if entry.known_at and says_more and not self.amount.isModified():
            self.hint.say(f"{result_and_remark(series, entry)} {found.earned}".strip())

    def press(self, outcome: int) -> None:
        """By a key, which may be a slip: it never changes an outcome that the user has given."""
        series, entry = self._routine.series, self._routine.yesterday
        if self.isEnabled() and not self._routine.is_settled:
            way_back = outcomes.taking_back(self._desk.journal)
            self.amount.last_keys.undo_with(partial(self._desk.do, way_back))
            self.outcomes[outcome].click()
        elif not self.isEnabled():
            self._desk.attempt(partial(actions.require_own, series, entry.question), self.hint)
        elif series.outcome_of(entry) != outcome:
            self.hint.say(f"{describe.result(series, entry)}. To change that, use the buttons.")

    def resolve(self, outcome: int) -> None:
        series, before = self._routine.series, self._routine.yesterday

        def tell(_: object) -> None:
            if series.outcome_of(before) not in (OPEN, outcome):
                was = describe.result(series, before)
                self._desk.announced.emit(f"Yesterday was “{was}” until now. Undo takes this back.")

        said = self._desk.journal, [(series, before.question)], Stated(outcome)
        run = partial(self._desk.do, hint=self.hint)
        with_consent(self.hint, lambda close: outcomes.resolve(*said, close=close), run, tell)
        self._show_outcome()

    def _take_reading(self, *, is_entered: bool = True) -> None:
        if not self.amount.standing.is_changed:
            self.read.emit()
            return
        text = self.amount.text()
        record = self.amount.entering() if is_entered else self.amount.leaving()

        def save(**consent: bool) -> None:
            record(**consent)
            self.amount.mark_saved(text)

        run = partial(self._desk.do, hint=self.hint)
        if is_entered:
            with_consent(
                self.hint, lambda close: save(close=close), run, lambda _: self.read.emit()
            )
        else:  # what is only left behind opens no dialog
            run(save, then=lambda _: self.read.emit())
