"""The owner's bets that are due, on Today."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton

from forecastdesk.charts.text import shortened
from forecastdesk.journal import betting
from forecastdesk.model.bets import Bet, Settlement
from forecastdesk.model.series import Series
from forecastdesk.review.agenda import DueBet
from forecastdesk.text import bets, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.bet import BetDialog
from forecastdesk.ui.pages.cards.base import AgendaCard, Row, Stop
from forecastdesk.ui.widgets.controls import button
from forecastdesk.ui.widgets.layout import clear, column, row

_MOST_ROWS = 3


class BetsCard(AgendaCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Bets to settle")
        self._desk, self._list = desk, column(spacing=0)
        self._due: Sequence[DueBet] = ()
        self._stops: list[Stop] = []
        self.more = button("", lambda: desk.start_bets(self._due[_MOST_ROWS].series.id), "link")
        self.body.addLayout(self._list)
        self.body.addWidget(self.more)
        self.hide()

    def present(self, due: Sequence[DueBet]) -> None:
        if due == self._due:
            return
        had_focus, self._due, self._stops = self.isAncestorOf(self.window().focusWidget()), due, []
        clear(self._list)
        for each in due[:_MOST_ROWS]:
            self._add(*each)
        if beyond := due[_MOST_ROWS:]:
            self._stops.append(Stop(beyond[0].series.id, self.more, self.more, is_waiting=True))
        self.more.setText(f"{show.number(len(beyond))} more on Bets")
        self.more.setVisible(bool(beyond))
        self.setVisible(bool(due))
        self.changed.emit()
        if had_focus:
            self.done.emit(None)

    def _add(self, series: Series, bet: Bet, what: str) -> None:
        def settling(settlement: Settlement) -> QPushButton:
            settle = partial(betting.settle, self._desk.journal, series, [bet], settlement)
            return button(settlement.capitalize(), partial(self._desk.do, settle))

        added, won = Row(series), settling(Settlement.WON)
        added.name.setText(shortened(bets.in_words(bet, series.aids.currency), 140))
        day = show.near_day(bet.day)
        added.about.setText(f"{day} · its match's {what} would settle it" if what else day)
        other = button("Other…", lambda: BetDialog(self._desk, self, series, bet).open())
        added.setLayout(row((added.words, 1), won, settling(Settlement.LOST), other, spacing=4))
        self._list.addWidget(added)
        self._stops.append(Stop(series.id, added, won, is_waiting=True))

    def stops(self) -> list[Stop]:
        return self._stops
