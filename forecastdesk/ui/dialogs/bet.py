"""A bet's form, for a new one or one to change."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from forecastdesk.journal import betting
from forecastdesk.model.bets import Bet, Settlement
from forecastdesk.model.series import Series
from forecastdesk.text import bet_fields
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.controls import DropDown, line_edit, name_box, note
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.when import DayEdit

# Each field's name, and what it shows while it is empty.
_FIELDS = {
    "event": ("Event", "Northby - Eastwick"),
    "market": ("Market", "1X2, Over/Under, Accumulator…"),
    "selection": ("Selection", "Northby, Draw, Over 2.5…"),
    "odds": ("Odds", "2.5, 6/4 or +150"),
    "closing": ("Closing odds", "if you know them"),
    "stake": ("Stake", ""),
    "currency": ("The series' currency", "£, € or CHF"),
    "bookmaker": ("Bookmaker", ""),
    "chance": ("Own chance", "optional"),
    "tags": ("Tags", ""),
    "payout": ("Payout", ""),
}


class BetDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series, bet: Bet) -> None:
        super().__init__(desk, parent, "A bet", "Save")
        self._series, self._bet = series, bet
        people = desk.journal.people()
        self.bettor, self.day = (
            name_box("Bettor", people, bet.bettor),
            DayEdit(
                "Day of the event", bet.day, lambda: desk.today_in(series), series.schedule.outlook
            ),
        )
        texts = bet_fields.texts_of(bet, series.aids.currency)
        self.edits = edits = {
            key: line_edit(name, texts[key], hint) for key, (name, hint) in _FIELDS.items()
        }
        names = {each: each.capitalize() for each in Settlement} | {
            Settlement.OPEN: "Open, or by the score"
        }
        self.stated = DropDown("Result", names, self._offer_payout)
        self.stated.choose(bet.stated)
        fields: dict[str, QWidget | QLayout] = {
            "Event": edits["event"],
            "Market": edits["market"],
            "Selection": edits["selection"],
            "Odds": row(edits["odds"], note("closing"), edits["closing"]),
            "Stake": row(edits["stake"], note("in"), edits["currency"]),
            "Bookmaker": edits["bookmaker"],
            "Bettor": row((self.bettor, 1), note("event on"), self.day),
            "Own chance": row(edits["chance"], note("tags"), edits["tags"]),
            "Result": row(self.stated, note("payout"), edits["payout"]),
        }
        for name, field in fields.items():
            self.add(name, field)
        self.lay_out(self.fields)
        self._offer_payout()
        edits["payout" if bet.stated.has_a_payout else "event"].setFocus()

    def _offer_payout(self) -> None:
        self.edits["payout"].setEnabled(self.stated.value.has_a_payout)

    def save(self) -> None:
        chosen = replace(
            self._bet, bettor=self.bettor.currentText(), day=self.day.day, stated=self.stated.value
        )
        bet, currency = bet_fields.read(chosen, {k: edit.text() for k, edit in self.edits.items()})
        betting.save(self.desk.journal, self._series, bet, currency, relabel=self.has_consent)
