"""A bet's form, for a new one or one to change."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from forecastdesk.journal import betting
from forecastdesk.model.bets import CENTS, Bet, Settlement
from forecastdesk.model.series import Series
from forecastdesk.text import bets, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form, ask
from forecastdesk.ui.widgets.controls import DropDown, line_edit, name_box, note
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.when import DayEdit


def _figure(value: float | None, unit: float = 1) -> str:
    return show.plain(value / unit, 6) if value else ""


def _retyped(field: QLineEdit, held: float | None, read: Callable[[str], float]) -> float | None:
    """An untouched value has more digits than its field shows."""
    if not field.isModified():
        return held
    return read(field.text()) if field.text().strip() else None


class BetDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series, bet: Bet) -> None:
        super().__init__(desk, parent, "A bet", "Save")
        self._series, self._bet, self._relabels = series, bet, False
        people = desk.journal.people()
        self.bettor, self.day = (
            name_box("Bettor", people, bet.bettor),
            DayEdit("Day of the event", bet.day, series.day_of(desk.journal.now())),
        )
        self.about = line_edit("Event", bet.event, "Northby - Eastwick")
        self.market = line_edit("Market", bet.market, "1X2, Over/Under, Accumulator…")
        self.selection = line_edit("Selection", bet.selection, "Northby, Draw, Over 2.5…")
        self.odds = line_edit("Odds", _figure(bet.odds), "2.5, 6/4 or +150")
        self.closing = line_edit("Closing odds", _figure(bet.closing), "if you know them")
        self.stake = line_edit("Stake", _figure(bet.stake, CENTS))
        self.currency = line_edit("The series' currency", series.aids.currency, "£, € or CHF")
        self.bookmaker = line_edit("Bookmaker", bet.bookmaker)
        self.chance = line_edit(
            "Own chance", (bet.chance and show.chance(bet.chance)) or "", "optional"
        )
        self.tags = line_edit("Tags", ", ".join(bet.tags))
        names = {each: each.capitalize() for each in Settlement} | {
            Settlement.OPEN: "Open, or by the score"
        }
        self.stated = DropDown("Result", names, self._offer_payout)
        self.stated.choose(bet.stated)
        self.payout = line_edit("Payout", "0" if bet.payout == 0 else _figure(bet.payout, CENTS))
        fields: dict[str, QWidget | QLayout] = {
            "Event": self.about,
            "Market": self.market,
            "Selection": self.selection,
            "Odds": row(self.odds, note("closing"), self.closing),
            "Stake": row(self.stake, note("in"), self.currency),
            "Bookmaker": self.bookmaker,
            "Bettor": row((self.bettor, 1), note("event on"), self.day),
            "Own chance": row(self.chance, note("tags"), self.tags),
            "Result": row(self.stated, note("payout"), self.payout),
        }
        for name, field in fields.items():
            self.add(name, field)
        self.lay_out(self.fields)
        self._offer_payout()
        (self.payout if self.payout.isEnabled() else self.about).setFocus()

    def _offer_payout(self) -> None:
        self.payout.setEnabled(self.stated.value.has_a_payout)

    def save(self) -> None:
        held, (stake, currency) = self._bet, bets.stake(self.stake.text())
        currency = bets.one_currency(bets.currency_named(self.currency.text()), currency)
        odds = _retyped(self.odds, held.odds, bets.odds) or bets.odds(self.odds.text())
        bet = replace(
            held,
            bettor=self.bettor.currentText(),
            day=self.day.day,
            event=self.about.text().strip(),
            market=self.market.text().strip(),
            selection=self.selection.text().strip(),
            odds=odds,
            stake=stake,
            bookmaker=self.bookmaker.text().strip(),
            closing=_retyped(self.closing, held.closing, bets.odds),
            chance=_retyped(self.chance, held.chance, typed.chance),
            tags=typed.tags(self.tags.text()),
            stated=self.stated.value,
            payout=bets.payout(self.payout.text(), currency) if self.payout.isEnabled() else None,
        )
        try:
            betting.save(self.desk.journal, self._series, bet, currency, relabel=self._relabels)
        except betting.RelabelsBets as warning:
            ask(self, str(warning), {warning.reply: self._consent})
            raise

    def _consent(self) -> None:
        self._relabels = True
        self.confirm()
