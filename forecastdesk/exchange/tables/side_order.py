"""Scores and tips in rows that name the away side first."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import Ambiguous, Reply, mapping
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.uses import Use
from forecastdesk.model import results
from forecastdesk.model.beliefs import Belief, as_chances
from forecastdesk.model.records import Question
from forecastdesk.model.results import Result
from forecastdesk.model.schedules import names_the_away_side_first
from forecastdesk.text import tips

_IN_AN_ORDER = Use.SCORE, Use.TIP, Use.EXACT_SCORE


class SideOrder:
    """Each of its readers takes what the cell `at` gave, and puts the home side first."""

    def __init__(self, table: TableReader, plays_away: Callable[[Row], bool]) -> None:
        """A row whose first side `plays_away`, by its venue, is turned whole once it is read."""
        self._table, self._plays_away = table, plays_away

    def ask_if_unclear(self) -> None:
        self._ask_about_the_order()
        self._ask_whose_chance()

    def _ask_about_the_order(self) -> None:
        table = self._table
        has_fixed_columns = table.layout != OWN_LAYOUT and Use.MATCH not in table.at
        if table.context.options.away_first is not None or has_fixed_columns or not self._columns:
            return
        if any(self._names_the_away_side_first(row, self._columns) for row in table.sheet.rows):
            replies = [
                Reply("The away side's, as they are named", "--away-first", True),
                Reply("The home side's", "--home-first", False),
            ]
            question = "The rows name the away side first. Whose goals or chances come first?"
            raise Ambiguous(question, "away_first", replies)

    def _ask_whose_chance(self) -> None:
        """Beside scores, whose order says nothing of it."""
        table = self._table
        unsaid = [at for at in self._unsaid_chances if at not in table.chosen]
        if not unsaid or self._lone_chances or table.columns[Use.TIP]:
            return
        if any(self._names_the_away_side_first(row, unsaid) for row in table.sheet.rows):
            names = [table.sheet.headings[at] for at in unsaid]
            replies = [
                mapping("The away side's", *((Use.AGAINST, name) for name in names)),
                mapping("The home side's", *((Use.PROBABILITY, name) for name in names)),
            ]
            question = f"The rows name the away side first. Whose chance is “{names[0]}”?"
            raise Ambiguous(question, "map", replies)

    def result(self, row: Row, at: int | None, result: Result, question: Question) -> Result:
        is_turned = self._is_turned(row, at)
        return results.turned_round(result, len(question.outcomes)) if is_turned else result

    def tip(self, row: Row, at: int | None, belief: Belief) -> Belief:
        if not self._is_turned(row, at):
            return belief
        return tips.home_first(row.text(at), as_chances(belief))

    def exact_score(self, row: Row, at: int | None, belief: Belief) -> Belief:
        if not self._is_turned(row, at):
            return belief
        return replace(belief, exact_score=as_chances(belief).turned_round().exact_score)

    @cached_property
    def _columns(self) -> list[int]:
        """Those whose cells each speak of both sides."""
        table = self._table
        columns = [at for use in _IN_AN_ORDER for at in table.columns[use]] + self._lone_chances
        return [
            at
            for at in columns
            if any(self._is_in_an_order(at, text) for text in table.sheet.column(at))
        ]

    @cached_property
    def _lone_chances(self) -> list[int]:
        """Where nothing else has an order. An answer about scores says nothing of these."""
        table = self._table
        if any(table.columns[use] for use in (*_IN_AN_ORDER, Use.VENUE)):
            return []
        return self._unsaid_chances

    @cached_property
    def _unsaid_chances(self) -> list[int]:
        """Whose headings do not say that they are the home side's."""
        columns = self._table.columns[Use.PROBABILITY]
        return [at for at in columns if not self._table.heading(at).has("home", "one")]

    def _is_in_an_order(self, at: int | None, text: str) -> bool:
        return bool(text) if at in self._lone_chances else tips.is_in_an_order(text)

    def _names_the_away_side_first(self, row: list[str], columns: list[int]) -> bool:
        at = self._table.at
        if {Use.HOME, Use.AWAY} <= at.keys():
            return at[Use.AWAY] < at[Use.HOME] < max(columns)
        return Use.MATCH in at and names_the_away_side_first(row[at[Use.MATCH]])

    def _is_turned(self, row: Row, at: int | None) -> bool:
        stated = self._table.context.options.away_first
        if stated is None or at not in self._columns or not self._is_in_an_order(at, row.text(at)):
            return False
        if self._names_the_away_side_first(row.cells, self._columns):
            return stated
        return not stated if self._plays_away(row) else stated and Use.HOME in self._table.at
