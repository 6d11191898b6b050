"""Tables of matches: fixtures, tips, odds and results."""

from collections.abc import Iterator
from datetime import time
from functools import cached_property
from typing import Any

from forecastdesk.exchange import cells, headings
from forecastdesk.exchange.options import ChanceScale, UnclearColumns
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.uses import Use
from forecastdesk.model import odds
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import MAX_GOALS, Belief, Chances, Goals, normalised
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import HOME_AWAY, Entry, Forecast, Question
from forecastdesk.text import show

_DETAILS = (Use.COMPETITION, Use.SEASON, Use.ROUND)


class MatchTable(TableReader):
    title = "Matches"
    needs = "the home and the away side"
    telling = frozenset({Use.HOME, Use.AWAY, Use.MATCH})
    exported = (
        "date time home away forecaster p1 px p2 outcome home_goals away_goals "
        "competition season round neutral outcomes odds exact_score range"
    )
    tip_guide = "Under Tip, give chances (60 25 15), a pick (1, X or 2) or a score (2:1)."
    tip_columns = ("Kick-off", "Home", "Away", "Outcomes")

    def is_complete(self) -> bool:
        return {Use.HOME, Use.AWAY} <= self.at.keys() or Use.MATCH in self.at

    @cached_property
    def _tipsters(self) -> list[tuple[str, tuple[int, ...]]]:
        """Each set of 1, X and 2 columns with its author, empty for the row's own."""
        sides = [self.columns[use] for use in (Use.P1, Use.PX, Use.P2) if self.columns[use]]
        lacks_a_side = not (self.columns[Use.P1] and self.columns[Use.P2])
        if sides and (lacks_a_side or len(set(map(len, sides))) > 1):
            raise UnclearColumns("Each forecaster needs one column each for 1, X and 2.")
        published = {
            tuple(self.sheet.find(heading) for heading in titles): name
            for name, titles in self.layout.tipsters.items()
        }
        self.batch.roles |= dict.fromkeys(published.values(), self.layout.tipster_role)
        known = [
            (name, found) for found, name in published.items() if found[0] in self.columns[Use.P1]
        ]
        if known:
            return [(name, tuple(at for at in found if at is not None)) for name, found in known]
        sets = list(zip(*sides, strict=True))
        return [
            (headings.author_in(self.sheet.headings[found[0]]) if len(sets) > 1 else "", found)
            for found in sets
        ]

    @cached_property
    def _scale(self) -> ChanceScale:
        texts = (
            [row[at] for at in found] for row in self.sheet.rows for _, found in self._tipsters
        )
        return self.context.options.scale or self.layout.scale or cells.scale_of_sets(texts)

    @cached_property
    def _outcomes(self) -> tuple[str, ...]:
        if Use.PX in self.at:
            return ("home", "draw", "away")
        forecast = Use.P1 in self.at or (Use.PROBABILITY in self.at and Use.TIP not in self.at)
        return HOME_AWAY if forecast else self.series.answer.outcomes

    def entries_in(self, row: Row) -> Iterator[Entry]:
        question = self._match(row)
        forecasts = (*self._sets(row, question), *self.single_forecasts(row, question))
        yield Entry(question, forecasts, self.resolution(row, question, self._goals(row)))

    def _match(self, row: Row) -> Question:
        details: dict[str, Any] = {use.value: row.text(self.at.get(use)) for use in _DETAILS}
        if Use.HOME in self.at and Use.AWAY in self.at:
            sides = [row.need(self.at[use], str) for use in (Use.HOME, Use.AWAY)]
        else:
            sides = list(row.need(self.at[Use.MATCH], self.series.schedule.details_from).values())

        details["home"], details["away"] = (" ".join(side.split()) for side in sides)
        details["neutral"] = bool(row.read(self.at.get(Use.NEUTRAL), cells.flag))
        when = self.when(row)
        day = when.day
        # Spreadsheets add midnight to dates that had no time.
        if when.clock is not None and (when.clock != time(0) or Use.TIME in self.at):
            details |= {"cutoff": when.moment(self.zone), "timed": True}
            day = day if Use.CUTOFF in self.at else self.series.day_of(details["cutoff"])
        return self.question(row, day, outcomes=self._outcomes, **details)

    def _goals(self, row: Row) -> Goals | None:
        home, away = (
            row.read(self.at.get(u), cells.whole) for u in (Use.HOME_GOALS, Use.AWAY_GOALS)
        )
        if home is None and away is None:
            return row.read(self.at.get(Use.SCORE), cells.goals)
        if home is None or away is None or max(home, away) > MAX_GOALS:
            at = self.at.get(Use.HOME_GOALS, self.at.get(Use.AWAY_GOALS))
            raise row.fault(at, "A score needs the goals of both sides.")
        return home, away

    def _sets(self, row: Row, question: Question) -> Iterator[Forecast]:
        for author, found in self._tipsters:
            columns = (found[0], found[-1]) if len(question.outcomes) == 2 else found
            belief = (
                self._odds(row, columns)
                if self._scale is ChanceScale.ODDS
                else self._set(row, columns)
            )
            if belief:
                yield self.forecast(row, columns[0], question, belief, author)

    def _odds(self, row: Row, columns: tuple[int, ...]) -> Belief | None:
        prices = tuple(price for at in columns if (price := row.read(at, cells.number)))
        if not prices:
            return None
        if len(prices) == len(columns) and odds.is_book(prices):
            return Chances(odds.shin(prices), odds=prices)
        if not self.layout.tipsters:
            raise row.fault(columns[0], "These are not the decimal odds of one match.")
        self.batch.left_out["incomplete or impossible odds"] += 1
        return None

    def _set(self, row: Row, columns: tuple[int, ...]) -> Belief | None:
        chances = [row.read(at, lambda text: cells.chance(text, self._scale)) for at in columns]
        given = [chance for chance in chances if chance is not None]
        if not given:
            return None
        try:
            if len(given) < len(chances) - 1:
                raise InputError("Two of the three chances are missing.")
            rest = max(0.0, 1 - sum(given))
            return Chances(normalised([rest if p is None else p for p in chances]))
        except InputError as error:
            raise row.fault(columns[0], error) from None

    def read(self) -> Batch:
        batch = super().read()
        if self.contradictions:
            rows = show.count(self.contradictions, "row")
            batch.notes.append(f"In {rows} the result contradicts the goals. The goals count.")
        return batch
