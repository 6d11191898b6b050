"""Today: every series' fields on the left, and the panels of the one in hand beside them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.charts.text import shortened
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.changes import EVERYTHING_CHANGED, Changes
from forecastdesk.review import habit
from forecastdesk.review.answers import review_of
from forecastdesk.review.figure import Figure
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.cards.anything import AnythingCard
from forecastdesk.ui.pages.cards.base import SeriesCards
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.widgets.controls import Hint, PageTitle, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row, scrolled, tab_in_layout_order
from forecastdesk.ui.widgets.panels import DeskPanel

_LOOK_BACK_DAYS = 5


class TodayPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._fields: Iterable[Field] = ()
        self.cards: dict[int, SeriesCards] = {}
        self.date, self.streak, self.look_back = PageTitle(), note(), Hint()
        self.anything, self._list = AnythingCard(desk), column()
        self._scroller = scrolled(column(self._list, self.anything, self.look_back, None))
        self.calibration, self.determination = DeskPanel(desk), DeskPanel(desk)
        entries = column(row((self.date, 1), self.streak), (self._scroller, 1), spacing=6)
        panels = column((self.calibration, 1), (self.determination, 1))
        self.lay_out(row((entries, 6), (panels, 5), spacing=12))
        desk.day_began.connect(self._get_ready)
        desk.minute_passed.connect(lambda: self._refresh_cards(EVERYTHING_CHANGED))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def refresh(self) -> None:
        self._show(EVERYTHING_CHANGED)

    def take_note(self, changes: Changes) -> None:
        if self.isVisible() and self.desk.has_pages:
            self._show(changes)
        else:
            self.outdate()

    def _show(self, changes: Changes) -> None:
        self._refresh_cards(changes)
        if changes.affects(self.desk.series.id):
            # The fields are ready first; the sums start once they have been painted.
            QTimer.singleShot(0, self, self._refresh_panels)

    def _refresh_cards(self, changes: Changes) -> None:
        if not (self.isVisible() and self.desk.has_pages):
            return
        self.date.setText(show.long_day(self.desk.series.day_of(self.desk.journal.now())))
        for gone in self.cards.keys() - {series.id for series in self.desk.all_series}:
            self.cards[gone].hide()
            self.cards.pop(gone).deleteLater()
        for series in self.desk.all_series:
            make = view_of(series).on_today
            if make and series.id not in self.cards:
                self.cards[series.id] = cards = make(self.desk, series)
                cards.done.connect(partial(self._go_on_from, series.id))
                self._list.addWidget(cards)
                cards.present(series)
            elif make and changes.affects(series.id):
                self.cards[series.id].present(series)

        self.anything.present()
        if self._fields != (fields := self.findChildren(Field)):
            self._fields = fields
            tab_in_layout_order(self._scroller.widget() or self)

    def _refresh_panels(self) -> None:
        if not self.desk.has_pages:
            return
        extras, today = self.desk.extra_baselines, self.desk.series.day_of(self.desk.journal.now())

        of_series = f": {shortened(self.desk.series.name, 20)}" if self.desk.all_series[1:] else ""

        def work(data: SeriesArrays) -> tuple[Figure, Figure, int, str]:
            card = Scorecard.by_default(data, extras)
            run = habit.streak(habit.logged_days(data), today)
            last_month = habit.look_back(data, today) if today.day <= _LOOK_BACK_DAYS else ""
            panels = review_of(data.series).live_panels(card)
            calibration, determination = (replace(f, title=f.title + of_series) for f in panels)
            return calibration, determination, run, last_month

        def present(results: tuple[Figure, Figure, int, str]) -> None:
            calibration, determination, run, last_month = results
            self.calibration.present(calibration)
            self.determination.present(determination)
            self.streak.setText(f"{show.number(run)} days in a row" if run > 1 else "")
            self.look_back.say(last_month)

        self.desk.view(self, work, present)

    def _first_field(self, series_id: int) -> QWidget:
        return (
            self.cards[series_id].first_field() if series_id in self.cards else self.anything.line
        )

    def arrive(self, subject: object) -> None:
        self._first_field(self.desk.series.id).setFocus(Qt.FocusReason.TabFocusReason)

    def _get_ready(self) -> None:
        """In the morning, the routine's keys work wherever yesterday's cursor was left."""
        is_typing = any(field.isModified() for field in self.findChildren(Field))
        if self.isVisible() and self.desk.has_pages and not is_typing:
            self.desk.choose(next(iter(self.desk.daily_series), self.desk.series).id)
            self.arrive(None)

    def _go_on_from(self, after: int) -> None:
        daily = [series.id for series in self.desk.daily_series]
        for series_id in daily[daily.index(after) + 1 :][:1]:
            self._first_field(series_id).setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """The series in hand is the one whose field is being typed in."""
        if not isinstance(new, Field) or not self.isAncestorOf(new):
            return
        self._scroller.ensureWidgetVisible(new, 0, 60)
        if old is None or not self.isAncestorOf(old):
            return
        held = (key for key, cards in self.cards.items() if cards.isAncestorOf(new))
        series_id = next(held, None) or self.anything.series().id
        if any(series.id == series_id for series in self.desk.all_series):
            self.desk.choose(series_id)
