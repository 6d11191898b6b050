"""Reads bets from a table whose columns have their roles."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from forecastdesk.exchange import cells, stamps, thousands
from forecastdesk.exchange.doubts import ask_about_columns
from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    Conflict,
    Context,
    Options,
    Reply,
    UnclearColumns,
    UnknownOutcome,
    WhichDay,
    mapping,
)
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.tables.columns import ColumnReader
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.exchange.words import YES, is_missing
from forecastdesk.model.batch import Batch
from forecastdesk.model.bets import CENTS, Bet, Settlement, checked_stake, is_about, profit_of
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Outlook
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.model.progress import tracked
from forecastdesk.text import bets, currencies, prices, show, typed_names
from forecastdesk.text.outcome_words import word_in

_LOST = Settlement.LOST.value
# The first that fits counts: at odds of 1.01, half a win is within the rounding of a whole one.
_FOLLOWING_FROM_A_PROFIT = (
    *(Settlement.WON, Settlement.LOST, Settlement.HALF_WON, Settlement.HALF_LOST),
    Settlement.VOID,
)


def odds_reader(column: list[str], options: Options) -> Callable[[str], float | None]:
    """A log's odds are all of one kind."""
    are_american = prices.are_american(column) if options.american is None else options.american
    if are_american is None:
        replies = [
            Reply("American: 150 is +150", "--american", True),
            Reply("Decimal: they are long shots", "--no-american", False),
        ]
        raise Ambiguous("All the odds are 100 or more. Which kind are they?", "american", replies)

    def read(text: str) -> float | None:
        if is_missing(text):
            return None
        is_a_days_number = re.fullmatch(r"4\d(?!00[01])\d{3}", text) and not are_american
        if is_a_days_number or stamps.is_date(text) or stamps.is_day_and_month(text):
            raise InputError("A spreadsheet has turned these odds into a date.")
        if options.fractions and (plain := re.fullmatch(r"\d+(?:\.\d+)?", text)):
            return bets.odds(f"{plain[0]}/1")
        return bets.odds(prices.with_its_plus(text) if are_american else text)

    return read


def thousands_in(sheet: Sheet, columns: Mapping[Use, int], options: Options) -> frozenset[str]:
    """The marks that part them in a log's sums of money."""

    def texts(*uses: Use) -> list[str]:
        return [text for use in uses if use in columns for text in sheet.column(columns[use])]

    money = texts(Use.STAKE, Use.PAYOUT, Use.PROFIT)
    return thousands.marks_in(money, options.thousands, texts(Use.ODDS))


class BetTable(ColumnReader):
    def __init__(self, sheet: Sheet, uses: Uses, context: Context) -> None:
        super().__init__(sheet, uses, OWN_LAYOUT, context)
        self.batch.currency = context.series.aids.currency
        if not self.has_dates and Use.MADE in self.at:
            self.at[Use.DATE] = self.at[Use.MADE]
        self._check_columns()
        self._ask_about_payouts()
        self._ask_about_losers()
        self._odds = odds_reader(self._column(Use.ODDS), context.options)
        self.thousands = thousands_in(self.sheet, self.at, context.options)

    def _column(self, use: Use) -> list[str]:
        return self.sheet.column(self.at[use]) if use in self.at else []

    def _check_columns(self) -> None:
        self.context.series.require_bets()
        if not self.has_dates and self.context.options.date is None:
            raise WhichDay("The bets have no dates. Which day are they of?", Outlook.BACK)
        for needed in ([Use.ODDS], [Use.MATCH, Use.HOME, Use.SELECTION]):
            if self.at.keys().isdisjoint(needed):
                raise UnclearColumns(f"A bet log needs a column for the {needed[-1]}.")
        if Use.STAKE not in self.at:
            self.batch.notes.append("No column holds the stakes, so each bet counts as 1.")
        elif named := currencies.in_a_heading(self.sheet.headings[self.at[Use.STAKE]]):
            self._note_currency(currencies.currency_named(named))

    def _ask_about_payouts(self) -> None:
        payouts, chosen = self._column(Use.PAYOUT), dict(self.context.options.map)
        if payouts and not {Use.OUTCOME, Use.PROFIT} & self.at.keys() and Use.PAYOUT not in chosen:
            name = self.sheet.headings[self.at[Use.PAYOUT]]
            if not bets.can_be_payouts(payouts):
                replies = [
                    mapping("What was paid", (Use.PAYOUT, name)),
                    mapping("What a win would pay", (None, name)),
                ]
                raise Ambiguous(f"Every bet has a “{name}”. What is it?", "map", replies)

    def _ask_about_losers(self) -> None:
        """A log that has only its winnings would leave every lost bet open."""
        use = Use.PROFIT if Use.PROFIT in self.at else Use.PAYOUT
        money = self._column(use)
        empty = [text for text in money if bets.is_nothing(text)]
        shows_a_loss = (
            any(map(bets.is_negative, money))
            or _LOST in money
            or (use is Use.PAYOUT and any("0" in text for text in empty))
        )
        if empty and len(empty) < len(money) and not (shows_a_loss or Use.OUTCOME in self.at):
            cell = self.blank_in(self.at[use], bets.is_nothing)
            if cell is not None:
                finding = f"“{self.sheet.headings[self.at[use]]}” shows no loss."
                self.ask_about_blanks(finding, "The bet was lost", _LOST, cell)

    def _require_plain(self, row: Row) -> None:
        """A lay, say, may be marked in any column."""
        naming = Use.MATCH, Use.HOME, Use.AWAY, Use.FORECASTER, Use.BOOKMAKER, Use.TAGS
        names = set(map(self.at.get, naming))
        for at, (heading, text) in enumerate(zip(self.sheet.headings, row.cells, strict=False)):
            is_flag = word_in(text) in YES | {"x"}
            is_word = at not in names and (len(text) < 12 or at in self.at.values())
            try:
                bets.require_plain(heading if is_flag else text if is_word else "")
            except InputError as error:
                raise row.fault(at, Conflict(str(error))) from None

    def _selection(self, row: Row) -> str:
        qualifier = self._text(row, Use.HANDICAP)
        is_plain = re.fullmatch(bets.WHOLE_MATCH, fold(qualifier))
        return f"{self._text(row, Use.SELECTION)} {'' if is_plain else qualifier}".strip()

    def _note_currency(self, currency: str) -> None:
        try:
            self.batch.currency = bets.one_currency(self.batch.currency, currency)
        except InputError as error:
            raise Conflict(str(error)) from None

    def _text(self, row: Row, use: Use) -> str:
        return single_spaced(self.words_in(row, self.at.get(use)))

    def _stake(self, text: str) -> int:
        cents, currency = bets.amount(text, self.thousands)
        self._note_currency(currency)
        return checked_stake(round(cents))  # as a sheet shows one that it has worked out

    def _settlement(self, text: str) -> Settlement:
        found = bets.settlement(text)
        if found is None and not is_missing(text):
            outcomes = ("won", "lost", "half won", "half lost", "cashed out")
            raise UnknownOutcome(outcomes, "This is no result of a bet.")
        return found or Settlement.OPEN

    def _bet(self, row: Row) -> Bet:
        at, text, when = self.at.get, partial(self._text, row), self.when(row)
        self.check_width(row)
        self._require_plain(row)
        row.read(
            at(Use.CURRENCY), lambda name: self._note_currency(currencies.currency_named(name))
        )
        placed = self.stamp(row, Use.MADE) or when
        bet = Bet(
            bettor=self.context.whose(text(Use.FORECASTER)),
            placed=placed.moment(placed.usual_zone(self.zone, self.series.zone)),
            day=self.match_day(when),
            event=text(Use.MATCH) or bets.event_of(text(Use.HOME), text(Use.AWAY)),
            market=text(Use.MARKET),
            selection=self._selection(row),
            odds=row.need(at(Use.ODDS), self._odds),
            stake=row.need(at(Use.STAKE), self._stake) if Use.STAKE in self.at else CENTS,
            bookmaker=text(Use.BOOKMAKER),
            closing=row.read(at(Use.CLOSING), self._odds),
            chance=row.read(at(Use.PROBABILITY), self.single_chance),
            tags=typed_names.tags(text(Use.TAGS)),
            stated=row.read(at(Use.OUTCOME), self._settlement) or Settlement.OPEN,
            yields_to_the_score=bool(row.read(at(Use.MARKED), cells.flag)),
        )
        for use, less in ((Use.PAYOUT, bet.stake), (Use.PROFIT, 0)):
            if not is_missing(text(use)):
                bet = row.need(at(use), partial(self._with_money, bet, less))
        return bets.plain(bet).checked()

    def _with_money(self, bet: Bet, less: int, text: str) -> Bet:
        """A profit, or a payout `less` the stake, must agree with the result, or else gives it."""
        cents, currency = (
            (less - bet.stake, "") if text == _LOST else bets.amount(text, self.thousands)
        )
        self._note_currency(currency)
        given = float(cents)
        profit, is_unsaid = given - less, Use.OUTCOME not in self.at

        def fits(settlement: Settlement) -> bool:
            return is_about(profit, profit_of(bet, settlement), bet.stake)

        if bet.stated is Settlement.CASHED_OUT and bet.payout is None:
            return replace(bet, payout=round(bet.stake + profit))
        if bet.stated is Settlement.OPEN:
            # For an open bet, a sheet's formula shows nothing, the stake, or what it may win.
            if not is_unsaid or not (given or less):
                return bet
            self.batch.has_inferred_results = True
            found = next(filter(fits, _FOLLOWING_FROM_A_PROFIT), None)
            payout = None if found else round(bet.stake + profit)
            return replace(
                bet,
                stated=found or Settlement.CASHED_OUT,
                payout=payout,
                yields_to_the_score=bool(found),
            )
        if not fits(bet.stated):
            due = show.number((profit_of(bet, bet.stated) + less) / CENTS, 2)
            raise Conflict(f"This contradicts the result: {bet.stated}, it comes to {due}.")
        return bet

    def read(self) -> Batch:
        rows = [
            row
            for row in self.sheet
            if any(self._text(row, use) for use in (Use.ODDS, Use.MATCH, Use.SELECTION))
        ]
        for row in tracked(rows, "Reading bets", self.context.progress):
            try:
                self.batch.bets.append(self._bet(row))
            except Ambiguous:
                raise
            except InputError as error:
                is_named = isinstance(error, BadCell)
                self.batch.bad_rows.append(error if is_named else BadCell(row.line, "", "", error))
        ask_about_columns(rows, self.batch.bad_rows)
        unused = [
            f"“{name}”" for at, name in enumerate(self.sheet.headings) if at not in self.at.values()
        ]
        self.batch.notes += [f"Not used: {show.first_few(unused, 8)}."] * bool(unused)
        return self.batch
