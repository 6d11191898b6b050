"""The daily series on Today: a row for each, with yesterday and today under one set of keys."""

from functools import partial

from PySide6.QtCore import Qt

from forecastdesk.charts.text import label, shortened, tooltip
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.changes import Changes
from forecastdesk.model.series import Series
from forecastdesk.review import hindsight
from forecastdesk.review.answers import LookingBack
from forecastdesk.review.routine import Routine
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text.beliefs import first_keys_of_a_result
from forecastdesk.text.keys import FIGURE_KEY
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.cards.base import AgendaCard, Row, Stop
from forecastdesk.ui.pages.cards.chance import ChanceEntry
from forecastdesk.ui.pages.cards.yesterday import YesterdayEntry
from forecastdesk.ui.widgets.controls import Hint, note, restyle
from forecastdesk.ui.widgets.layout import box, column, row

_GAP = 8


class DailyRow(Row):
    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__(series)
        self._desk, self.routine = desk, desk.agenda.routine(series)
        self.yesterday = YesterdayEntry(desk, self.routine)
        self.today = ChanceEntry(desk, self.routine)
        chance, gauge = self.today.chance, self.yesterday.amount
        chance.shortcuts = {
            key: partial(self.yesterday.press, at) for at, key in enumerate(self.yesterday.keys)
        } | ({FIGURE_KEY: gauge.setFocus} if series.tie else {})
        gauge.own_letters = first_keys_of_a_result(series, self.routine.yesterday.question)
        gauge.last_keys = chance.last_keys
        chance.on_words = gauge.on_words = self.words_begun.emit
        self.yesterday.read.connect(partial(chance.setFocus, Qt.FocusReason.TabFocusReason))
        self._gain = label(scale=0.9, wrap=False)
        self.yesterday.summed_up.connect(self._sum_up)
        links = row(self.yesterday.links, (self.today.links, 1))
        self._details = box(column(self.yesterday.hint, self.today.details, links, spacing=4))
        self.under_the_name.addWidget(self._gain)
        fields = row((self.words, 1), self.yesterday, self.today, spacing=_GAP)
        self.setLayout(column(fields, self._details, spacing=4))
        self._show_routine()

    def _sum_up(self, found: LookingBack) -> None:
        day = self.routine.other_day_than_yesterday
        self.about.setText(f"{day}: {found.said}" if day and found.said else day or found.said)

        self._gain.setVisible(bool(found.gain.text))
        self._gain.setText(found.gain.text)
        self._gain.setToolTip(tooltip(found.earned))
        restyle(self._gain, {1: "gain", -1: "error", 0: "muted"}[found.gain.direction])

    def present(self, series: Series) -> None:
        self.routine = self._desk.agenda.routine(series, self.today.typing_for)
        self._show_routine()

    def _show_routine(self) -> None:
        self.name.setText(shortened(self.routine.series.name, 60))
        self.yesterday.present(self.routine)
        self.today.present(self.routine)

    def open_if(self, is_in_hand: bool) -> None:
        self._details.setVisible(is_in_hand or self.today.hint.failed or self.yesterday.hint.failed)

    @property
    def stop(self) -> Stop:
        routine = self.routine
        field = self.yesterday.amount if routine.begins_with_the_result else self.today.chance
        return Stop(routine.series.id, self, field, routine.to_do(self._desk.settings.owner) > 0)


class DailyCard(AgendaCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Every day")
        self._desk = desk
        self.rows: dict[int, DailyRow] = {}

        self._list, self.feedback = column(spacing=0), Hint()
        self.aside.setText("Yesterday")
        self._forecasts = note("Your forecast")
        self.header.addWidget(self._forecasts)
        self.header.setSpacing(_GAP)
        self.body.addLayout(self._list)
        self.body.addWidget(self.feedback)
        self.feedback.hide()
        for signal in (desk.day_began, desk.taken_back):
            signal.connect(self.feedback.hide)

    def present(self, changes: Changes) -> None:
        daily = self._desk.daily_series
        for key in self.rows.keys() - {series.id for series in daily}:
            self.rows.pop(key).drop()
        for series in daily:
            if series.id not in self.rows:
                self.rows[series.id] = added = DailyRow(self._desk, series)
                added.today.done.connect(partial(self.done.emit, added))
                added.today.saved.connect(partial(self._look_back, series.id))
                added.words_begun.connect(self.words_begun)
                self._list.addWidget(added)
            elif changes.affects(series.id):
                self.rows[series.id].present(series)
            self.rows[series.id].open_if(len(daily) == 1 or series.id == self._desk.series.id)
        self._align_columns()
        self.setVisible(bool(daily))

    def _align_columns(self) -> None:

        for entries in (
            [self.aside, *(each.yesterday for each in self.rows.values())],
            [self._forecasts, *(each.today for each in self.rows.values())],
        ):
            widest = max(entry.sizeHint().width() for entry in entries)
            for entry in entries:
                entry.setMinimumWidth(widest)

    def _look_back(self, series_id: int, belief: Belief) -> None:
        def work(data: SeriesArrays) -> str:
            before = hindsight.track_record(Scorecard(data, data.owner), belief)
            return before and f"{data.series.name}: {before}"

        def present(text: str) -> None:
            self.feedback.say(text)
            self.feedback.setVisible(bool(text))

        self._desk.view(self.feedback, work, present, self._desk.journal.series(series_id))

    @property
    def routines(self) -> list[Routine]:
        return [each.routine for each in self.rows.values()]

    def stops(self) -> list[Stop]:
        return [each.stop for each in self.rows.values()]
