"""Recognises people's own tables of bets, and what their columns are for."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass

from forecastdesk.exchange import cells, roles
from forecastdesk.exchange.format import Table
from forecastdesk.exchange.headings import parse
from forecastdesk.exchange.options import (
    Ambiguous,
    ChanceScale,
    Context,
    Options,
    Reply,
)
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import HEADER_WITHIN, Sheet, key
from forecastdesk.exchange.source import Grid, Source
from forecastdesk.exchange.tables.bets import BetTable, odds_reader, thousands_in
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.exchange.vocabulary import vocabulary
from forecastdesk.model.batch import Batch
from forecastdesk.model.bets import is_about, winnings
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.text import bets, typed_scores
from forecastdesk.text.currencies import HEADINGS_UNIT
from forecastdesk.text.outcome_words import OUTCOME_WORDS, word_in

_USES = {
    key(heading): (use, rank)
    for use, headings in vocabulary().bets.items()
    for rank, heading in enumerate(headings.split(", "))
}
_OF_A_MATCH = OUTCOME_WORDS.keys() - {"0", "1"}  # those two may be lost and won
# Fewer than a table of forecasts takes: in a log, a Team is the pick and Confidence a rating.
_AS_IN_ANY_TABLE = {
    "name": Use.FORECASTER,
    "home": Use.HOME,
    "away": Use.AWAY,
    "one team": Use.HOME,
    "team two": Use.AWAY,
    "date match": Use.DATE,
    "date time": Use.DATE,
    "time": Use.TIME,
    "chance": Use.PROBABILITY,
    "date": Use.DATE,
    "match": Use.MATCH,
    "odds": Use.ODDS,
    "outcome": Use.OUTCOME,
}


def _use_of(heading: str) -> tuple[Use, int] | None:
    """With its rank. What a log has in common with any table goes by the same words, and last."""
    if own := _USES.get(key(heading)) or _USES.get(key(HEADINGS_UNIT.sub("", heading))):
        return own
    parsed = parse(HEADINGS_UNIT.sub("", heading))
    says_nothing = {"me", "percent", "team"} if parsed.has("home", "away") else {"me", "percent"}
    use = _AS_IN_ANY_TABLE.get(" ".join(sorted(parsed.concepts - says_nothing)))
    return (use, len(_USES)) if use and heading[1:] and not parsed.has_unknown_words else None


def _uses_in(headings: list[str]) -> Uses:
    known = [(_use_of(each), at) for at, each in enumerate(headings)]
    ranked = sorted(((found[1], at, found[0]) for found, at in known if found), reverse=True)
    return {at: use for use, at in {use: at for _, at, use in ranked}.items()}


def _is_net(sheet: Sheet, uses: Uses, at: int, options: Options) -> bool:
    """Whether most winnings are what the odds give without the stake."""
    columns, fits = {use: place for place, use in uses.items()}, []
    try:
        read_odds = odds_reader(sheet.column(columns[Use.ODDS]), options)
        stakes, marks = columns[Use.STAKE], thousands_in(sheet, columns, options)
    except (KeyError, Ambiguous):  # named or asked when the log is read
        return False
    for row in sheet.rows:
        with suppress(InputError):
            won, stake = (float(bets.amount(row[each], marks)[0]) for each in (at, stakes))
            if won and (odds := read_odds(row[columns[Use.ODDS]])):
                fits.append(is_about(won, winnings(stake, odds), stake))
    return sum(fits) > len(fits) / 2


def _are_prices(columns: list[list[str]]) -> bool:
    try:
        return cells.scale_of_sets(zip(*columns, strict=True)) is ChanceScale.ODDS
    except InputError:
        return False


def _holds_forecasts(sheet: Sheet, uses: Uses) -> bool:
    """Chances for each side, or what happened in the match where nothing settles the bets."""
    as_any = roles.recognised(sheet, as_numbers=False, element=None)
    unused = {found.use: sheet.column(at) for at, found in as_any.items() if at not in uses}
    unused = {use: column for use, column in unused.items() if any(column)}
    sides = [unused[use] for use in (Use.P1, Use.PX, Use.P2) if use in unused]
    if len(sides) > 1 and not _are_prices(sides):
        return True
    results = [text for at in uses if uses[at] is Use.OUTCOME for text in sheet.column(at) if text]
    if {Use.PROFIT, Use.PAYOUT} & set(uses.values()) or any(map(bets.settlement, results)):
        return False
    return bool(unused.keys() & {Use.SCORE, Use.HOME_GOALS}) or any(
        word_in(text) in _OF_A_MATCH or typed_scores.begins_with_a_score(text) for text in results
    )


def _formats_fractions(source: Source) -> bool:
    """The cells' values do not tell."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as book, book.open("xl/styles.xml") as styles:
            return bool(re.search(rb'<xf numFmtId="1[23]"|\?/[?\d]', styles.read(10**6)))
    except (zipfile.BadZipFile, KeyError):
        return False


@dataclass(frozen=True, kw_only=True)
class BetLog(Table):
    def find(self, grid: Grid, options: Options) -> Sheet | None:
        """Unless the user says that it is one, it needs odds and a stake."""
        if options.bets is False:
            return None
        found = [set(_uses_in(row).values()) for row in grid.rows[:HEADER_WITHIN]]
        if options.bets:
            return Sheet.under(grid, found.index(max(found, key=len)))
        header = next((at for at, uses in enumerate(found) if uses >= {Use.ODDS, Use.STAKE}), None)
        return None if header is None else Sheet.under(grid, header)

    def usual_uses(self, sheet: Sheet, options: Options) -> Uses:
        """A German "Gewinn" is the payout where a lost bet has none."""
        uses = _uses_in(sheet.headings)
        for at in [at for at in uses if uses[at] is Use.TIME and Use.DATE not in uses.values()]:
            uses[at] = Use.DATE if Values(sheet, at).look_like("date") else Use.TIME  # a kick-off
        for at in (at for at in uses if key(HEADINGS_UNIT.sub("", sheet.headings[at])) == "gewinn"):
            values = sheet.column(at)
            has_losses = any(map(bets.is_negative, values)) or _is_net(sheet, uses, at, options)
            if not has_losses and bets.can_be_payouts(values):
                uses[at] = Use.PROFIT if Use.PAYOUT in uses.values() else Use.PAYOUT
        return uses

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        if context.options.bets is None and _holds_forecasts(
            sheet, self.uses(sheet, context.options)
        ):
            replies = [
                Reply("The forecasts and results", "--no-bets", False),
                Reply("The bets", "--bets", True),
            ]
            question = "The table has bets, and also forecasts or results. Which shall be read?"
            raise Ambiguous(question, "bets", replies)
        if context.options.fractions is None and _formats_fractions(source):
            replies = [
                Reply("Fractions", "--fractions", True),
                Reply("As they stand", "--no-fractions", False),
            ]
            question = "The workbook shows some numbers as fractions. Are odds of 2.75 in it 11/4?"
            raise Ambiguous(question, "fractions", replies)
        return super().read(source, sheet, context)

    def read_as(self, sheet: Sheet, uses: Uses, context: Context) -> Batch:
        return BetTable(self._chosen_rows(sheet, context.options.only), uses, context).read()


FORMAT = BetLog(
    name="A bet log",
    kind=Kind.MATCH,
    own_uses=frozenset({*vocabulary().bets, *_AS_IN_ANY_TABLE.values()}),
)
