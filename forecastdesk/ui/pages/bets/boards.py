"""The tabs of the Bets page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from forecastdesk.charts.text import label
from forecastdesk.journal import betting
from forecastdesk.model.bets import Bet, Settlement
from forecastdesk.model.series import Series
from forecastdesk.review.bets import figures, words
from forecastdesk.scoring.bets import Account
from forecastdesk.text import show
from forecastdesk.text.keys import BET_KEYS
from forecastdesk.ui.dialogs.bet import BetDialog
from forecastdesk.ui.widgets.controls import button, menu_button
from forecastdesk.ui.widgets.layout import column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View
from forecastdesk.ui.widgets.tables import LazyRows, TextTable


@dataclass(frozen=True)
class Book:
    series: Series
    account: Account

    @property
    def currency(self) -> str:
        return self.series.aids.currency


class BetList(Board[Book]):
    def build(self) -> None:
        self._book: Book | None = None
        self.table = TextTable(
            "Bets", "No bet yet. Type one above, or import a bet log (Ctrl+I).", several=True
        )
        self.table.activated.connect(lambda: self._edit())
        self.table.selectionModel().selectionChanged.connect(self._offer)
        keys = {key.upper(): each for key, each in BET_KEYS.items()}
        steps = {key: partial(self._settle, each) for key, each in keys.items()} | {
            "Del": self._delete
        }
        for key, step in steps.items():
            shortcut = QShortcut(
                QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut
            )
            shortcut.activated.connect(step)
        others = {
            "Half won": partial(self._settle, Settlement.HALF_WON),
            "Half lost": partial(self._settle, Settlement.HALF_LOST),
            "Cashed out…": partial(self._settle, Settlement.CASHED_OUT),
            "Open, or by the score": partial(self._settle, Settlement.OPEN),
        }
        self._controls = [
            *(button(f"{each.capitalize()} ({key})", steps[key]) for key, each in keys.items()),
            menu_button("Other result", others),
            button("Edit…", self._edit),
            button("Delete", self._delete, "link"),
        ]
        self.setLayout(column((self.table, 1), row(*self._controls, None), spacing=6))

    def views(self) -> Sequence[View[Book]]:
        return [(lambda book: book, self._present)]

    def _present(self, book: Book) -> None:
        """The newest first."""
        chosen, ledger = {bet.id for bet in self._chosen[:1]}, book.account.ledger
        self._book, cells = book, partial(words.list_cells, ledger, book.currency)
        rows = LazyRows(range(len(ledger) - 1, -1, -1), cells)
        self.table.present(words.LIST_HEADINGS, rows, wide=[1], numeric={2, 3, 4, 6})
        self.table.wrap_rows()
        if chosen:
            self.table.select(
                next((at for at, bet in enumerate(ledger.bets[::-1]) if bet.id in chosen), 0)
            )
        self._offer()

    @property
    def _chosen(self) -> list[Bet]:
        book = self._book
        return [book.account.ledger.bets[-1 - at] for at in self.table.selected_rows() if book]

    def _offer(self) -> None:
        for control in self._controls:
            control.setEnabled(self.table.selectionModel().hasSelection())

    def _settle(self, settlement: Settlement) -> None:
        if settlement.has_a_payout:
            self._edit(settlement)
        elif self._book and (chosen := self._chosen):
            self.desk.do(
                partial(betting.settle, self.desk.journal, self._book.series, chosen, settlement)
            )

    def _edit(self, settlement: Settlement | None = None) -> None:
        if self._book and (chosen := self._chosen):
            bet = replace(chosen[0], stated=settlement or chosen[0].stated)
            BetDialog(self.desk, self, self._book.series, bet).open()

    def _delete(self) -> None:
        if chosen := self._chosen:
            news = f"Deleted {show.count(len(chosen), 'bet')}. Undo brings them back."
            delete = partial(betting.delete, self.desk.journal, chosen)
            self.desk.do(delete, then=lambda _: self.desk.announced.emit(news))


class Charts(Board[Book]):
    def build(self) -> None:
        self.panels = [
            DeskPanel(self.desk, plot_height=150, of=lambda: self.desk.bets_series)
            for _ in range(3)
        ]
        profit, closing, wins = self.panels
        charts = column((profit, 1), (row((closing, 1), (wins, 1), spacing=10), 1))
        self.setLayout(column(scrolled(charts)))

    def views(self) -> Sequence[View[Book]]:
        profit, closing, wins = self.panels
        return [
            (lambda book: figures.profit(book.account, book.currency), profit.present),
            (lambda book: figures.closing_value(book.account), closing.present),
            (lambda book: figures.wins(book.account), wins.present),
        ]


class Slices(Board[Book]):
    def build(self) -> None:
        self.table = TextTable("By market, bookmaker and odds", "It fills in as bets are settled.")
        caution = "Some slices look good by luck alone, so each needs more evidence than the whole."
        self.setLayout(column((self.table, 1), label(caution, "muted", 0.95), spacing=6))

    def views(self) -> Sequence[View[Book]]:
        present = partial(self.table.present, words.SLICE_HEADINGS, wide=[1], numeric=range(2, 7))
        return [(lambda book: words.slice_cells(book.account.ledger, book.currency), present)]
