"""The one-line box for any other prediction."""

from datetime import date

from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.model.schedules import USUALLY_DUE_IN
from forecastdesk.model.series import Series
from forecastdesk.review import sentences
from forecastdesk.text import describe, show
from forecastdesk.text.one_line import read_line
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.question import PredictionDialog
from forecastdesk.ui.widgets.controls import Card, DayEdit, Hint, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import box, row
from forecastdesk.ui.widgets.series_choice import SeriesChoice


class AnythingCard(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Anything else")
        self._desk = desk
        self.line = Field("A prediction, its chance and its due date", None)
        self.line.setPlaceholderText("The parcel arrives by Friday  70%  #home")
        self.line.textEdited.connect(self._understand)
        self.line.returnPressed.connect(self._save)
        self.hint, self.into = Hint(), SeriesChoice(desk)
        self.into.activated.connect(self._understand)
        self.due = DayEdit("Due date", self._today() + USUALLY_DUE_IN)
        self.due.lineEdit().returnPressed.connect(self._save)
        self._asking = box(row(note("Due on"), self.due, button("Add it", self._save), None))
        self._asking.hide()
        more = button("Several outcomes…", self._open_dialog, "link")
        self.body.addLayout(row((self.line, 1), self.into))
        self.body.addWidget(self._asking)
        self.body.addLayout(row((self.hint, 1), more))

    def present(self) -> None:
        if self.line.text() or self.into.series.club:
            self.into.refresh()
        else:
            self.into.reset()
        self.into.setVisible(self.into.count() > 1)

    def series(self) -> Series:
        return self.into.series

    def _today(self) -> date:
        return self.series().day_of(self._desk.journal.now())

    def _understand(self) -> None:
        try:
            line = read_line(self.line.text(), self._today())
        except InputError as error:
            self.hint.say(str(error))
            return
        chance = (
            sentences.understood(line.belief)
            if line.belief
            else "End it with a chance, such as 70%."
        )
        due = f"Due {show.long_day(line.due)}." if line.due else "No due date yet."
        understood = f"“{line.title}”: {chance} {due}" if line.title else ""
        self.hint.say(f"{understood} {describe.who_sees(self.series())}".strip())
        if line.due:
            self._asking.hide()

    def _save(self) -> None:
        series, text = self.series(), self.line.text()

        def save() -> None:
            if not self.line.text().startswith(text):
                return  # saved by an earlier Enter, while both waited their turn
            line = read_line(text, self._today())
            if line.belief is None:
                raise InputError("End it with a chance, such as 70%.")
            if line.due is None and self._asking.isHidden():
                self._asking.show()
                self.due.set_day(self._today() + USUALLY_DUE_IN)
                self.due.setFocus()
                self.hint.say("By when will you know? Choose the date, then Enter.")
                return
            due = line.due or self.due.day
            if due < self._today():
                raise InputError(f"{show.day(due)} has passed. Backfill it on the Journal page.")
            question = series.question_on(due, title=line.title, tags=line.tags)
            actions.record_forecast(self._desk.journal, series, question, line.belief)
            self.line.setFocus()
            self.line.setText(self.line.text().removeprefix(text))
            self.into.reset()
            self._asking.hide()
            chance = show.chances(line.belief.probabilities)
            self.hint.say(f"Saved in {series.name}: {chance}, due {show.long_day(due)}.")

        if self.line.text().strip():
            self._desk.do(save, self.hint)

    def _open_dialog(self) -> None:
        PredictionDialog(self._desk, self, self.series()).open()
