"""Today: every series' fields on the left, and the panels of the one in hand beside them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.charts.text import shortened
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.kinds import Kind
from forecastdesk.model.series import Series
from forecastdesk.review import habit
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import live
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.today.anything import AnythingCard
from forecastdesk.ui.pages.today.matches import MatchCard
from forecastdesk.ui.pages.today.rain import ChanceCard
from forecastdesk.ui.pages.today.yesterday import YesterdayCard
from forecastdesk.ui.widgets.controls import Hint, PageTitle, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row, scrolled, tab_in_layout_order
from forecastdesk.ui.widgets.panels import DeskPanel

SeriesCard = YesterdayCard | ChanceCard | MatchCard

_LOOK_BACK_DAYS = 5


class TodayPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._fields: Iterable[Field] = ()
        self.cards: dict[int, list[SeriesCard]] = {}
        self.date, self.streak, self.look_back = PageTitle(), note(), Hint()
        self.anything, self._list = AnythingCard(desk), column()
        self._scroller = scrolled(column(self._list, self.anything, self.look_back, None))
        self.calibration, self.determination = DeskPanel(desk), DeskPanel(desk)
        entries = column(row((self.date, 1), self.streak), (self._scroller, 1), spacing=6)
        panels = column((self.calibration, 1), (self.determination, 1))
        self.lay_out(row((entries, 6), (panels, 5), spacing=12))
        desk.day_began.connect(self._get_ready)
        desk.minute_passed.connect(self._refresh_cards)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def refresh(self) -> None:
        self._refresh_cards()
        # The fields are ready first; the sums start once they have been painted.
        QTimer.singleShot(0, self, self._refresh_panels)

    def _refresh_cards(self) -> None:
        if not (self.isVisible() and self.desk.has_pages):
            return
        self.date.setText(show.long_day(self.desk.series.day_of(self.desk.journal.now())))
        for gone in self.cards.keys() - {series.id for series in self.desk.all_series}:
            for card in self.cards.pop(gone):
                card.hide()
                card.deleteLater()
        for series in self.desk.all_series:
            if series.id not in self.cards:
                self.cards[series.id] = self._new_cards(series)
            for card in self.cards[series.id]:
                card.present(series)
        self.anything.present()
        if self._fields != (fields := self.findChildren(Field)):
            self._fields = fields
            tab_in_layout_order(self._scroller.widget() or self)

    def _new_cards(self, series: Series) -> list[SeriesCard]:
        cards: list[SeriesCard] = []
        if series.kind is Kind.RAIN:
            yesterday, today = YesterdayCard(self.desk, series), ChanceCard(self.desk, series)
            keys = {"r": partial(yesterday.press, 0), "d": partial(yesterday.press, 1)}
            today.chance.shortcuts = keys | {"g": yesterday.amount.setFocus}
            yesterday.read.connect(partial(today.chance.setFocus, Qt.FocusReason.TabFocusReason))
            today.done.connect(partial(self._next_rain_series, series.id))
            cards = [yesterday, today]
        elif series.kind is Kind.MATCH:
            cards = [MatchCard(self.desk, series)]
        for card in cards:
            self._list.addWidget(card)
        return cards

    def _refresh_panels(self) -> None:
        if not self.desk.has_pages:
            return
        extras, today = self.desk.extra_baselines, self.desk.series.day_of(self.desk.journal.now())

        of_series = f": {shortened(self.desk.series.name, 20)}" * (len(self.desk.all_series) > 1)

        def work(data: SeriesArrays) -> tuple[Figure, Figure, int, str]:
            card = Scorecard.by_default(data, extras)
            run = habit.streak(habit.logged_days(data), today)
            last_month = habit.look_back(data, today) if today.day <= _LOOK_BACK_DAYS else ""
            panels = live.calibration(card), live.determination(card)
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
        for card in self.cards.get(series_id, ()):
            if isinstance(card, ChanceCard):
                return card.chance
            if isinstance(card, MatchCard):
                untipped = [r for r in card.rows.values() if r.chances.is_blank]
                return next(iter([*untipped, *card.rows.values()]), card.add)
        return self.anything.line

    def arrive(self, subject: object) -> None:
        self._first_field(self.desk.series.id).setFocus(Qt.FocusReason.TabFocusReason)

    def _get_ready(self) -> None:
        """In the morning, the routine's keys work wherever yesterday's cursor was left."""
        is_typing = any(field.isModified() for field in self.findChildren(Field))
        if self.isVisible() and self.desk.all_series and not is_typing:
            self.desk.choose(next(iter(self._daily_series()), self.desk.series.id))
            self.arrive(None)

    def _daily_series(self) -> list[int]:
        return [series.id for series in self.desk.all_series if series.rules.is_daily]

    def _next_rain_series(self, after: int) -> None:
        rain = self._daily_series()
        for series_id in rain[rain.index(after) + 1 :][:1]:
            self._first_field(series_id).setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """The series in hand is the one whose field is being typed in."""
        if not isinstance(new, Field) or not self.isAncestorOf(new):
            return
        self._scroller.ensureWidgetVisible(new, 0, 60)
        if old is None or not self.isAncestorOf(old):
            return
        held = (key for key, cards in self.cards.items() if any(c.isAncestorOf(new) for c in cards))
        series_id = next(held, None) or self.anything.series().id
        if any(series.id == series_id for series in self.desk.all_series):
            self.desk.choose(series_id)
