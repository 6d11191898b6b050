"""A rain series on Today: what happened yesterday."""

from datetime import date
from functools import partial

from PySide6.QtCore import Signal

from forecastdesk.journal import actions
from forecastdesk.model.amounts import REMARKABLE_MM
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import OPEN, Entry, Origin, Resolution
from forecastdesk.model.series import Series
from forecastdesk.review import sentences
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.weather import credit_link
from forecastdesk.ui.widgets.controls import Card, DropDown, Hint, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import row

_LOOK_BACK = 14


class YesterdayCard(Card):
    read = Signal()

    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__()
        self._desk, self._series, self._day = desk, series, date.min
        self.outcomes = [
            button(text, partial(self.resolve, at))
            for at, text in enumerate(("It rained  (R)", "It stayed dry  (D)"))
        ]
        for choice in self.outcomes:
            choice.setCheckable(True)
        self.amount, self._unit = Field("Yesterday's amount", 4), note()
        self.amount.returnPressed.connect(self._take_reading)
        self.amount.left.connect(self._take_reading)
        self.amount.textEdited.connect(self._name_period)
        self.since = DropDown[int]("Days that the reading covers", on_choice=self._change_period)
        self.hint, self._credit = Hint(), credit_link()
        self.catch_up = button(
            "", lambda: desk.page_wanted.emit("Resolve", self._oldest_open), "link"
        )
        self.body.addLayout(row(*self.outcomes, note("or gauge"), self.amount, self._unit, None))
        self.body.addLayout(row((self.hint, 1), self.since))
        self.body.addLayout(row(self.catch_up, self._credit, None))

    def present(self, series: Series) -> None:
        journal, owner = self._desk.journal, self._desk.settings.owner
        shown_day = self._day
        self._series, self._day = series, series.day_of(journal.now()) - DAY
        recent = {
            e.question.day: e
            for e in journal.entries(series, self._day - _LOOK_BACK * DAY, self._day)
        }
        self._entry = entry = recent.get(self._day) or Entry(series.question_on(self._day))
        self.title.setText(f"{series.name}: yesterday")
        self.aside.setText("")
        outcome, result = series.outcome_of(entry), entry.resolution
        for at, choice in enumerate(self.outcomes):
            choice.setChecked(at == outcome)
        measured = result.amount_mm if result else None
        self.amount.show_saved(
            self._day, "" if measured is None else show.amount_digits(measured, series.rain.unit)
        )
        self._unit.setText(series.rain.unit)
        span = result.span_days if result else 1
        self._offer_periods(recent, span)
        if self._day != shown_day or (measured is not None and not self.amount.isModified()):
            self.since.choose(span)
        earlier = [
            e
            for e in recent.values()
            if e is not entry and e.forecasts and series.outcome_of(e) == OPEN
        ]
        self.catch_up.setText(f"Catch up on {show.count(len(earlier), 'earlier day')}")
        self._oldest_open = earlier[0].question.id if earlier else None
        self.catch_up.setVisible(bool(earlier))
        self._credit.setVisible(series.rain.online is not None)
        self.setEnabled(not series.has_referee)
        if not self.amount.isModified():
            self._name_period()
        self._desk.view(self, partial(_looking_back, entry, owner), self._show_standing, series)

    def _offer_periods(self, recent: dict[date, Entry], span: int) -> None:
        """A reading can reach back over the days that nothing is known about."""
        first = self._day - (span - 1) * DAY
        while (
            recent
            and first > min(recent)
            and not (first - DAY in recent and recent[first - DAY].resolution)
        ):
            first -= DAY
        spans = range(1, (self._day - first).days + 2)
        self.since.offer({days: f"Over {show.count(days, 'day')}" for days in spans})
        self.since.setVisible(len(spans) > 1 and self._series.rain.whole_day)

    @property
    def _first_day(self) -> date:
        return self._day - (self.since.value - 1) * DAY

    def _change_period(self) -> None:
        self._name_period()
        if self.amount.text().strip():
            self.amount.setModified(True)
            self._take_reading()

    def press(self, outcome: int) -> None:
        """By a key, which may be a slip: it never throws a reading away."""
        result = self._entry.resolution
        if (
            result
            and result.origin is Origin.TYPED
            and result.amount_mm is not None
            and result.span_days == 1
        ):
            self.hint.say(
                f"{describe.result(self._series, self._entry)}. "
                "Use the buttons to overrule the gauge."
            )
        else:
            self.outcomes[outcome].click()

    def _name_period(self) -> None:
        self.hint.say(describe.reading_period(self._series, self._first_day, self._day))

    def _show_standing(self, texts: tuple[str, str]) -> None:
        said, earned = texts
        self.aside.setText(said)
        if self._entry.resolution and not self.amount.isModified():
            result = f"{describe.result(self._series, self._entry)}."
            if (self._entry.resolution.amount_mm or 0) > REMARKABLE_MM:
                result += " That is a flood: is the decimal point right?"
            if self._series.outcome_of(self._entry) == OPEN:
                result += " Saved, but a total does not say which days were wet: mark each."
            self.hint.say(f"{result} You earned {earned}." if earned else result)

    def resolve(self, outcome: int) -> None:
        # Pressing the outcome that a reading already gives must not throw the reading away.
        results = [(self._series, self._entry.question, Resolution(outcome=outcome))]
        if self._series.outcome_of(self._entry) != outcome:
            before = self._entry.resolution and describe.result(self._series, self._entry)
            if (
                self._desk.do(lambda: actions.resolve(self._desk.journal, results), self.hint)
                and before
            ):
                self._desk.announced.emit(
                    f"Yesterday was “{before}” until now. Undo takes this back."
                )
        for at, choice in enumerate(self.outcomes):
            choice.setChecked(at == self._series.outcome_of(self._entry))

    def _take_reading(self) -> None:
        def save() -> None:
            amount = typed.amount(self.amount.text(), self._series.rain.unit)
            actions.record_reading(
                self._desk.journal, self._series, self._first_day, self._day, amount
            )
            self.amount.setModified(False)

        if not self.amount.isModified() or self._desk.do(save, self.hint):
            self.read.emit()


def _looking_back(entry: Entry, owner: str, data: SeriesArrays) -> tuple[str, str]:
    own = entry.by(owner)
    scored = next(filter(ForecastStatus(data).counts, own), None)
    said = f"you said {describe.belief(scored)}" if scored else "late" if own else "no forecast"
    return said, sentences.earned(Scorecard(data, owner), entry.question.id)
