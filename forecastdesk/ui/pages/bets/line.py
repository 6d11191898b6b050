"""The line on which a bet is typed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from forecastdesk.journal import betting
from forecastdesk.model.bets import Bet
from forecastdesk.model.errors import InputError
from forecastdesk.model.series import Series
from forecastdesk.reconcile.bets import Matches, begun
from forecastdesk.text import bets
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.bet import BetDialog
from forecastdesk.ui.widgets.controls import Hint, button
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row


class BetEntry(QWidget):
    def __init__(self, desk: Desk, series: Series, bettor: Callable[[], str]) -> None:
        super().__init__()
        self._desk, self._series, self._bettor = desk, series, bettor
        self._matches, self._names_the_bettor = Matches(series), False
        self.line, self.hint = Field("A bet, its odds and its stake", None), Hint()
        self.line.setPlaceholderText(
            "Log a bet: Northby @ 6/4 10, or Northby over 2.5 @ 1.9 £5 at Bookmaker A"
        )
        for signal in (self.line.textEdited, self.line.reverted):
            signal.connect(self._understand)
        self.line.returnPressed.connect(self._save)
        self.setLayout(
            column(row((self.line, 1), button("Form…", self._open_form)), self.hint, spacing=4)
        )
        self.setFocusProxy(self.line)

    def present(self, series: Series, matches: Matches, *, names_the_bettor: bool) -> None:
        self._series, self._matches, self._names_the_bettor = series, matches, names_the_bettor
        if self.line.text():
            self._understand()

    def _read(self, text: str) -> tuple[Bet, str]:
        return betting.understood(
            self._series, self._matches, text, self._bettor(), self._desk.journal
        )

    def _in_words(self, bet: Bet, currency: str) -> str:
        whose = f", for {bet.bettor}" if self._names_the_bettor else ""
        return f"{bets.in_words(bet, currency)}{whose}"

    def _understand(self) -> None:
        try:
            bet, currency = self._read(self.line.text())
            how = bets.how_it_settles(bet, by_its_match=self._matches.will_settle(bet))
            self.hint.say(f"{self._in_words(bet, currency)}. {how} Enter saves.")
        except InputError as error:
            self.hint.say(str(error) if self.line.text() else "")

    def _save(self) -> None:
        def save(text: str) -> None:
            if self.line.text().startswith(text):  # or an earlier Enter has saved it
                bet, currency = self._read(text)
                betting.save(self._desk.journal, self._series, bet, currency)
                self.line.setText(self.line.text().removeprefix(text))
                self.hint.say(f"Saved {self._in_words(bet, currency)}.")

        if self.line.text().strip():
            self._desk.do(partial(save, self.line.text()), self.hint)

    def _open_form(self) -> None:
        now = self._desk.journal.now().astimezone(self._series.zone)
        bettor = self._desk.journal.name_for(self._series, self._bettor())
        bet = begun(self.line.text(), bettor, now)
        currency = self._series.aids.currency
        with suppress(InputError):
            bet, currency = self._read(self.line.text())
        dialog = BetDialog(self._desk, self, self._series, bet)
        dialog.edits["currency"].setText(currency)
        dialog.accepted.connect(self.line.clear)
        dialog.accepted.connect(self._understand)
        dialog.open()
