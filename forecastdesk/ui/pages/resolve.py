"""The Resolve page: everything that is due, oldest first."""

from forecastdesk.charts.text import label, shortened
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.records import Entry, Forecast
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.result_bar import ResultBar
from forecastdesk.ui.widgets.controls import Card, Hint, PageTitle
from forecastdesk.ui.widgets.layout import column
from forecastdesk.ui.widgets.tables import TextTable

_HEADINGS = ("Date", "Series", "Question", "You said", "So far")


class ResolvePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._due: list[tuple[Series, Entry]] = []
        self.summary, self.last = label(), Hint()
        self.table = TextTable("Questions that are due", several=True)
        self.bar = ResultBar(desk, self.last.say)
        self.card = Card("", self.bar)
        self.lay_out(
            column(
                PageTitle("Resolve"), self.summary, self.card, self.last, (self.table, 1000), None
            )
        )
        self.setFocusProxy(self.table)
        self.bar.take_keys_from(self.table)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.bar.resolved.connect(self.table.setFocus)
        desk.minute_passed.connect(self.outdate)

    def refresh(self) -> None:
        due = self.desk.journal.due(self.desk.journal.now())
        if due != self._due:
            position = min(self.table.selected_rows(), default=0)
            self._due = due
            self.table.present(_HEADINGS, [self._texts(*pair) for pair in due], wide=[2])
            self.table.select(position)
            self._show_chosen()
        self.summary.setText(
            f"{show.count(len(due), 'question')} to resolve, oldest first. "
            "Select several with Shift to resolve them at once."
            if due
            else (
                "Nothing is due. A forecast shows up here once its day, match or due date has come."
            )
        )
        self.card.setVisible(bool(due))
        self.table.setVisible(bool(due))

    def arrive(self, subject: object) -> None:
        self.setFocus()
        for at, (_, entry) in enumerate(self._due):
            if entry.question.id == subject:
                self.table.select(at)

    def _texts(self, series: Series, entry: Entry) -> list[str]:
        question, own = entry.question, entry.by(self.desk.settings.owner)
        return [
            show.day(question.day),
            series.name,
            describe.title(question) or show.weekday(question.day),
            describe.belief(own[-1]) + " (late)" * self._is_late(series, entry, own[-1])
            if own
            else show.MISSING,
            describe.result(series, entry),
        ]

    def _is_late(self, series: Series, entry: Entry, forecast: Forecast) -> bool:
        # Most forecasts were entered before their cut-off, and need no look at the whole series.
        if forecast.entered_at <= entry.question.cutoff or forecast.made_at is None:
            return False
        return ForecastStatus(self.desk.journal.arrays(series.id)).is_late(forecast)

    def _show_chosen(self) -> None:
        chosen = [self._due[at] for at in self.table.selected_rows()]
        self.bar.present(chosen)
        self.bar.setEnabled(bool(chosen))
        if len(chosen) == 1:
            series, entry = chosen[0]
            self.card.title.setText(
                describe.title(entry.question) or show.long_day(entry.question.day)
            )
            self.card.aside.setText(shortened(series.name, 30))
        else:
            self.card.title.setText(f"{show.count(len(chosen), 'question')} selected")
            self.card.aside.setText("")
