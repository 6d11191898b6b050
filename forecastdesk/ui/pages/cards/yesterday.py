"""A daily series on Today: what happened yesterday."""

from functools import partial

from PySide6.QtCore import Signal

from forecastdesk.journal import outcomes
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.records import RAIN_DRY, Entry
from forecastdesk.model.results import OPEN, Stated
from forecastdesk.review import answers
from forecastdesk.review.routine import Routine, remark_on
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.weather import credit_link
from forecastdesk.ui.pages.result_bar import KEYS
from forecastdesk.ui.widgets.controls import Card, DropDown, Hint, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import row


class YesterdayCard(Card):
    read = Signal()

    def __init__(self, desk: Desk, routine: Routine) -> None:
        super().__init__()
        self._desk, self._routine = desk, routine
        names = describe.events(routine.yesterday.question)
        self.outcomes = [
            button(f"{name}  ({key})", partial(self.resolve, at))
            for at, (name, key) in enumerate(zip(names, KEYS[RAIN_DRY].upper(), strict=True))
        ]
        for each in self.outcomes:
            each.setCheckable(True)
        self.amount, self._unit = Field("Yesterday's amount", 4), note()
        self.amount.returnPressed.connect(self._take_reading)
        self.amount.left.connect(self._take_reading)
        self.amount.textEdited.connect(self._name_period)
        self.since = DropDown[int]("Days that the reading covers", on_choice=self._change_period)
        self.hint, self._credit = Hint(), credit_link()
        self.catch_up = button("", self._catch_up, "link")
        self.body.addLayout(row(*self.outcomes, note("or gauge"), self.amount, self._unit, None))
        self.body.addLayout(row((self.hint, 1), self.since))
        self.body.addLayout(row(self.catch_up, self._credit, None))

    def present(self, routine: Routine) -> None:
        is_new_day, self._routine = routine.today != self._routine.today, routine
        series, reading = routine.series, routine.reading
        self.title.setText(f"{series.name}: yesterday")
        self.aside.setText("")
        self._show_outcome()
        measured = show.amount_digits(reading.amount, series.station.unit) if reading else ""
        self.amount.show_saved(routine.today, measured)
        self._unit.setText(series.station.unit)
        self.since.offer({days: f"Over {show.count(days, 'day')}" for days in routine.spans})
        self.since.setVisible(len(routine.spans) > 1)
        if is_new_day or (reading and not self.amount.isModified()):
            self.since.choose(reading.span if reading else 1)
        self.catch_up.setText(f"Catch up on {show.count(len(routine.earlier_open), 'earlier day')}")
        self.catch_up.setVisible(bool(routine.earlier_open))
        self._credit.setVisible(series.station.online is not None)
        self.setEnabled(not series.has_referee)
        if not self.amount.isModified():
            self._name_period()
        self._desk.view(
            self, partial(_looking_back, routine.yesterday), self._show_standing, series
        )

    def _catch_up(self) -> None:
        self._desk.page_wanted.emit("Resolve", self._routine.earlier_open[0].question.id)

    def _show_outcome(self) -> None:
        outcome = self._routine.series.outcome_of(self._routine.yesterday)
        for at, each in enumerate(self.outcomes):
            each.setChecked(at == outcome)

    def _change_period(self) -> None:
        self._name_period()
        if self.amount.text().strip():
            self.amount.setModified(True)
            self._take_reading()

    def _name_period(self) -> None:
        period = self._routine.period(self.since.value)
        self.hint.say(describe.reading_period(self._routine.series, *period))

    def _show_standing(self, texts: tuple[str, str]) -> None:
        said, earned = texts
        series, entry = self._routine.series, self._routine.yesterday
        self.aside.setText(said)
        if entry.known_at and not self.amount.isModified():
            sentences = f"{describe.result(series, entry)}.", remark_on(series, [entry]), earned
            self.hint.say(" ".join(filter(None, sentences)))

    def press(self, outcome: int) -> None:
        """By a key, which may be a slip: it never overrules a reading."""
        if self._routine.is_measured:
            result = describe.result(self._routine.series, self._routine.yesterday)
            self.hint.say(f"{result}. Use the buttons to overrule the gauge.")
        else:
            self.outcomes[outcome].click()

    def resolve(self, outcome: int) -> None:
        series, before = self._routine.series, self._routine.yesterday

        def tell(_: object) -> None:
            if series.outcome_of(before) not in (OPEN, outcome):
                was = describe.result(series, before)
                self._desk.announced.emit(f"Yesterday was “{was}” until now. Undo takes this back.")

        chosen = [(series, before.question)]
        self._desk.do(
            partial(outcomes.resolve, self._desk.journal, chosen, Stated(outcome)), self.hint, tell
        )
        self._show_outcome()

    def _take_reading(self) -> None:
        routine, text = self._routine, self.amount.text()
        series, period = routine.series, routine.period(self.since.value)

        def save() -> None:
            amount = typed.amount(text, series.station.unit)
            outcomes.record_reading(
                self._desk.journal, series, *period, amount, correcting=routine.own_reading
            )
            self.amount.mark_saved(text)

        if self.amount.isModified():
            self._desk.do(save, self.hint, lambda _: self.read.emit())
        else:
            self.read.emit()


def _looking_back(entry: Entry, data: SeriesArrays) -> tuple[str, str]:
    own = entry.by(data.owner)
    if scored := next(filter(ForecastStatus(data).counts, own), None):
        return f"you said {describe.belief(scored.belief)}", answers.earned(data, entry.question)
    return "late" if own else "no forecast", ""
