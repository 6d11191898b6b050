"""Today: the day's agenda across all series, and the panels of the one in hand beside it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QBoxLayout, QProgressBar, QWidget

from forecastdesk.charts.text import shortened
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.changes import EVERYTHING_CHANGED, Changes
from forecastdesk.model.moments import zone_named
from forecastdesk.model.series import Series
from forecastdesk.review import habit
from forecastdesk.review.agenda import Outstanding
from forecastdesk.review.answers import review_of
from forecastdesk.review.figure import Figure
from forecastdesk.review.wishes import Wishes
from forecastdesk.text import show
from forecastdesk.ui.desk import THE_LINE, WHAT_IS_NEXT, Desk
from forecastdesk.ui.pages.cards.anything import AnythingCard
from forecastdesk.ui.pages.cards.base import AgendaCard, Stop
from forecastdesk.ui.pages.cards.bets import BetsCard
from forecastdesk.ui.pages.cards.daily import DailyCard
from forecastdesk.ui.pages.cards.due import DueCard
from forecastdesk.ui.pages.cards.matches import MatchCard
from forecastdesk.ui.pages.cards.still_open import OpenCard
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.widgets.controls import Hint, PageTitle, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import box, column, row, scrolled, tab_in_layout_order
from forecastdesk.ui.widgets.panels import DeskPanel
from forecastdesk.workflows import machine

_LIST_LINES, _WIDE_LINES = 34, 56  # widths, in heights of a line
_BY_KEY = Qt.FocusReason.TabFocusReason


class TodayPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._areas: Iterable[QWidget] = ()
        self._outstanding = Outstanding()
        self._others: list[Series] = []  # than the daily ones
        self.date, self.progress, self.streak, self.look_back = PageTitle(), note(), note(), Hint()
        self.anything, self.daily = AnythingCard(desk), DailyCard(desk)
        self.due, self.still_open = DueCard(desk), OpenCard(desk)
        self.bets = BetsCard(desk)
        self.matches: dict[int, MatchCard] = {}
        self._match_list = column(spacing=8)
        cards = self.anything, self.daily, self.due, self.bets, self._match_list, self.still_open
        self._under_the_list = column()
        self._scroller = scrolled(
            column(*cards, self.look_back, self._under_the_list, None, spacing=8)
        )
        self._scroller.setMinimumWidth(_LIST_LINES * self.fontMetrics().height())
        self.calibration, self.determination = (DeskPanel(desk, plot_height=110) for _ in range(2))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setObjectName("day")
        self.bar.setAccessibleName("Today's entries")
        self.bar.setFixedWidth(5 * self.fontMetrics().height())
        self.bar.hide()
        header = row((self.date, 1), self.bar, self.progress, self.streak, spacing=14)
        self._panels = column((self.calibration, 1), (self.determination, 1))
        entries = column(header, (self._scroller, 1), spacing=6)
        self._panel_box, self._has_named_unfinished = box(self._panels), False
        self._halves = row((entries, 3), (self._panel_box, 2), spacing=12)
        self.lay_out(self._halves)

        for card in (self.daily, self.due, self.bets, self.still_open):
            self._listen_to(card)

        self.anything.line.textEdited.connect(self._mend_first_word)
        desk.day_began.connect(self._get_ready)
        desk.taken_back.connect(self._return_to)
        desk.minute_passed.connect(lambda: self._refresh_cards(EVERYTHING_CHANGED))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the panels go under the list."""
        is_narrow = self.width() < _WIDE_LINES * self.fontMetrics().height()
        place, ways = self._under_the_list if is_narrow else self._halves, QBoxLayout.Direction
        if place.indexOf(self._panel_box) < 0:
            self._panels.setDirection(ways.LeftToRight if is_narrow else ways.TopToBottom)
            place.addWidget(self._panel_box, 2)
            self._panel_box.show()

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(42 * line, 36 * line)

    def _listen_to(self, card: AgendaCard) -> None:
        card.done.connect(self._go_on_from)
        card.words_begun.connect(self.anything.begin)
        card.changed.connect(self._take_stock)

    @property
    def _stops(self) -> list[Stop]:
        cards = self.daily, self.due, self.bets, *self.matches.values(), self.still_open
        return [stop for card in cards for stop in card.stops()]

    def refresh(self) -> None:
        self._show(EVERYTHING_CHANGED)

    def take_note(self, changes: Changes) -> None:
        if self.isVisible() and self.desk.has_pages:
            self._show(changes)
        else:
            self.outdate()

    def follow_series(self) -> None:
        """The list stays as it is: another row opens, and the panels are that row's."""
        self.take_note(Changes(days={self.desk.series.id: frozenset()}))

    def _show(self, changes: Changes) -> None:
        if changes.affects(self.desk.series.id):
            self._refresh_panels()  # first, since the worker takes its jobs in order
        self._refresh_cards(changes)

    def _refresh_cards(self, changes: Changes) -> None:
        if not (self.isVisible() and self.desk.has_pages):
            return
        desk, agenda = self.desk, self.desk.agenda
        today = desk.series.day_of(agenda.now)
        self.date.in_short = show.near_day(today)
        self.date.setText(show.long_day(today))
        self.daily.present(changes)
        self._refresh_matches(changes)
        self.anything.present()
        others = agenda.without_a_routine(desk.all_series)
        if (
            changes.everything
            or others != self._others
            or any(changes.affects(s.id) for s in others)
        ):
            self._others = others
            desk.jobs.view(self.due, agenda.outstanding, self._present_outstanding)
        streak = partial(agenda.streak, zone_named(machine.local_zone()))
        desk.jobs.aside(self.streak, streak, self._present_streak)
        self._take_stock()

    def _present_outstanding(self, found: Outstanding) -> None:
        self._outstanding = found
        self.due.present(found)
        self.bets.present(found.bets)
        self.still_open.present(found.still_open)
        self._name_unfinished()

    def _refresh_matches(self, changes: Changes) -> None:
        held = {series.id for series in self.desk.all_series}
        for gone in [self.matches.pop(key) for key in self.matches.keys() - held]:
            gone.hide()
            gone.deleteLater()
        for series in self.desk.all_series:
            make = view_of(series).own_card
            if make and series.id not in self.matches:
                self.matches[series.id] = card = make(self.desk, series)
                self._listen_to(card)
                self._match_list.addWidget(card)
                card.present(series)
            elif make and changes.affects(series.id):
                self.matches[series.id].present(series)

    def _present_streak(self, days: int) -> None:
        self.streak.setText(f"{show.number(days)} days in a row" if days > 1 else "")

    def _name_unfinished(self) -> None:
        """Once: what no field here has taken, as when its day has closed."""
        named = ((key.partition("\t")[0], text) for key, text in self.desk.unfinished.items())
        left = [f"“{text}” ({name})" for name, text in named]
        if left and not self._has_named_unfinished:
            self.desk.announced.emit(f"Left unfinished, and not saved: {show.listed(left)}.")
        self._has_named_unfinished = True

    def _take_stock(self) -> None:
        self.restore_unfinished()
        routines, owner = self.daily.routines, self.desk.settings.owner
        progress = self._outstanding.progress(routines, owner, self.due.put_off)
        self.progress.setText(progress.in_words())
        self.bar.setMaximum(max(progress.total, 1))
        self.bar.setValue(progress.done)
        self.bar.setVisible(progress.is_worth_a_bar)
        if self._areas != (areas := [stop.area for stop in self._stops]):
            self._areas = areas
            tab_in_layout_order(self._scroller.widget() or self)

    def _refresh_panels(self) -> None:
        extras = self.desk.extra_baselines
        of_series = f": {shortened(self.desk.series.name, 20)}" if self.desk.all_series[1:] else ""

        def work(data: SeriesArrays) -> list[Figure]:
            panels = review_of(data.series).live_panels(
                Wishes(extra_baselines=extras).scorecard(data)
            )
            return [replace(figure, title=figure.title + of_series) for figure in panels]

        def present(figures: list[Figure]) -> None:
            self.calibration.present(figures[0])
            self.determination.present(figures[1])

        self.desk.view(self, work, present)
        self._look_back()

    def _look_back(self) -> None:
        """At the start of a month, on the one before."""
        today = self.desk.series.day_of(self.desk.journal.now())
        if habit.is_time_to_look_back(today):
            self.desk.view(
                self.look_back,
                lambda data: habit.look_back(data, today),
                self.look_back.say,
                can_wait=True,
            )
        else:
            self.look_back.say("")

    def _return_to(self, changes: Changes) -> None:
        """After an undo, what is typed next is for the row that it emptied."""
        rows = [stop for stop in self.daily.stops() if changes.affects(stop.series_id)]
        if self.isVisible() and len(rows) == 1:
            self.desk.choose(rows[0].series_id)
            rows[0].field.setFocus(_BY_KEY)

    def arrive(self, subject: object) -> None:
        if subject == WHAT_IS_NEXT and (waiting := [s for s in self.daily.stops() if s.is_waiting]):
            self.desk.choose(waiting[0].series_id)
        own = [
            stop
            for card in (self.daily, *self.matches.values())
            for stop in card.stops()
            if stop.series_id == self.desk.series.id
        ]
        if subject == THE_LINE:
            self.anything.begin_anew()
        elif not own:
            self.anything.begin()
        else:
            blank = (stop for stop in own if stop.is_blank)
            next(blank, own[0]).field.setFocus(_BY_KEY)

    def _mend_first_word(self, text: str) -> None:
        if len(text) == 1 and (word := self.due.word_from(text)) != text:
            self.anything.line.setText(word)
            self.anything.line.setModified(True)

    def _get_ready(self) -> None:
        """In the morning, the routine's keys work wherever yesterday's cursor was left."""
        is_typing = any(field.standing.saves_itself for field in self.findChildren(Field))
        if self.isVisible() and self.desk.has_pages and not is_typing:
            self.desk.choose(next(iter(self.desk.daily_series), self.desk.series).id)
            self.arrive(None)

    def _go_on_from(self, area: QWidget | None) -> None:
        """To the next thing to do. After the last, a question's place passes to the line."""
        stops = self._stops
        after = next((at + 1 for at, stop in enumerate(stops) if stop.area is area), None)
        ahead = stops[len(self.daily.rows) :] if after is None else stops[after:]
        if stop := next((each for each in ahead if each.is_waiting), None):
            stop.field.setFocus(_BY_KEY)
        elif after is None:
            self.anything.line.setFocus(_BY_KEY)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """The series in hand is the one whose row is being worked in."""
        if new is None or not self._scroller.isAncestorOf(new):
            return
        self._scroller.ensureWidgetVisible(new, 0, 60)
        # A button's row must not open or close between the press and the release.
        if old is None or not self.isAncestorOf(old) or isinstance(new, QAbstractButton):
            return
        held = (stop.series_id for stop in self._stops if stop.area.isAncestorOf(new))
        series_id = self.anything.series().id if new is self.anything.line else next(held, None)
        if series_id and series_id in (series.id for series in self.desk.all_series):
            self.desk.choose(series_id)
