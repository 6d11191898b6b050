"""One question: what happened, every forecast and revision, and what can be done to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label
from forecastdesk.journal import forecasting
from forecastdesk.model.choice import ForecastStatus, may_vouch, may_withdraw
from forecastdesk.model.records import Entry, Forecast, Round
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.review.figures import aids
from forecastdesk.review.listing import Listing
from forecastdesk.review.subjects import subject_of
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.evidence import EvidenceDialog
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.pages.result_bar import ResultDialog
from forecastdesk.ui.widgets.controls import Card, button
from forecastdesk.ui.widgets.layout import box, clear, column, row, scrolled

_MOST_FORECASTS = 60


class Detail(Card):
    def __init__(self, desk: Desk, delete: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self._entry: Entry | None = None
        self._ids: list[int] = []
        self._series_id: int | None = None  # the entry's; another may be in hand by now
        self.setFixedWidth(19 * self.fontMetrics().height())
        self.facts, self._note, self._forecasts = label(look="muted"), label(), column(spacing=6)
        self.forecast = button("Forecast…  (F)", partial(self._open, ForecastDialog))
        self.result = button("Result…  (R)", self._ask_result)
        self.edit = button("Edit…", lambda: self._open(view_of(desk.series).question))
        self.delete = button("Delete", delete, "link")
        self.update_on = button("Update on evidence…  (U)", partial(self._open, EvidenceDialog))
        self.model = button("Ask the scoreline model", self._ask_model)
        self.history = Panel(plot_height=100)
        grid = QGridLayout()
        for at, action in enumerate((self.forecast, self.result, self.edit, self.delete)):
            grid.addWidget(action, *divmod(at, 2))
        grid.addWidget(self.update_on, 2, 0, 1, 2)
        grid.addWidget(self.model, 3, 0, 1, 2)
        self.body.addWidget(self.facts)
        self.body.addLayout(grid)
        self.body.addWidget(scrolled(column(self._note, self.history, self._forecasts, None)), 1)

    def present(self, listed: Listing, entry: Entry | None, ids: list[int]) -> None:
        """`ids` are those of all that are selected, and `entry` is for one alone."""
        self._entry, self._ids, series = entry, ids, listed.data.series
        self._series_id = series.id
        clear(self._forecasts)
        for action in (self.forecast, self.edit):
            action.setEnabled(entry is not None)
        self.result.setEnabled(bool(ids))
        self.delete.setEnabled(bool(ids))
        is_open = entry is not None and series.outcome_of(entry) == OPEN
        can_update = bool(entry and aids.prior_of(series, entry, listed.data.owner))

        self.update_on.setEnabled(can_update)
        self.update_on.setVisible(can_update)
        self.model.setVisible(is_open and subject_of(series).has_scoreline_model)
        is_on_show = entry is not None and not listed.hides(entry, listed.name)
        revisions = aids.history(series, entry, listed.name) if entry and is_on_show else None
        self.history.setVisible(revisions is not None)
        self._note.setVisible(bool(entry and entry.question.note))
        if entry is None:
            self.title.setText(f"{show.count(len(ids), series.noun)} selected")
            self.facts.setText("Select one to see its forecasts and notes.")
            return
        question = entry.question
        self.title.setText(describe.title(question) or show.long_day(question.day))
        self._note.setText(question.note)
        round_ = Round("", "", question.round).title.replace(" ", "\N{NO-BREAK SPACE}")
        lines = (
            describe.result(series, entry),
            f"Cut-off: {show.moment(question.cutoff, series.zone)}",
            ", ".join(filter(None, (question.competition, question.season, round_))),
            " · ".join(describe.choices(question))
            if len(question.outcomes) > 2 and not (question.home or entry.forecasts)
            else "",
            " ".join(f"#{tag}" for tag in question.tags),
        )
        self.facts.setText("\n".join(filter(None, lines)))
        if revisions:
            self.history.present(revisions)
        for forecast in listed.forecasts_on(entry)[:_MOST_FORECASTS]:
            self._forecasts.addWidget(self._forecast_row(series, entry, forecast, listed.status))

    def _forecast_row(
        self, series: Series, entry: Entry, forecast: Forecast, status: ForecastStatus
    ) -> QWidget:
        def act(verb: Callable[..., None]) -> None:
            self._desk.do(lambda: verb(self._desk.journal, series, entry.question, forecast))

        counts = status.counts(forecast)
        marks: tuple[str, ...] = (
            describe.timing(series, forecast),
            status.mark(forecast),
            "counts" if counts else "",
        )
        if forecast.vouched:
            marks += (f"entered {show.moment(forecast.entered_at, series.zone)}",)
        said = label(describe.labelled(forecast.belief, entry.question), "" if counts else "muted")
        header = row((label(forecast.forecaster, "title" if counts else ""), 1), spacing=2)
        if status.is_late(forecast) and may_vouch(series, entry.question):
            header.addWidget(button("It was in time", partial(act, forecasting.vouch), "link"))
        if may_withdraw(series, entry.question):
            header.addWidget(button("Remove", partial(act, forecasting.delete_forecast), "link"))
        about = "\n".join(filter(None, (" · ".join(filter(None, marks)), forecast.reasoning)))
        return box(column(header, said, label(about, "muted", 0.9), spacing=0))

    def _open(self, dialog: Callable[[Desk, QWidget, Series, Entry], Form]) -> None:
        if self._entry and self._series_id == self._desk.series.id:
            dialog(self._desk, self, self._desk.series, self._entry).open()

    def _ask_result(self) -> None:
        desk, series = self._desk, self._desk.series

        def ask(held: list[Entry]) -> None:
            if held:
                ResultDialog(desk, self, series, *held).open()

        if self._series_id != series.id:
            return
        if self._entry:  # at once, since its outcome's key may follow
            ask([self._entry])
        else:
            desk.jobs.view(self, partial(desk.journal.entries_with_ids, series, self._ids), ask)

    def _ask_model(self) -> None:
        if self._entry:
            self._desk.page_wanted.emit("Scores", self._entry.question)
