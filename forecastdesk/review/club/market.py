"""A member against the bookmaker, on paper only."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.ledger import bookmakers_in
from forecastdesk.review.club import race
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.figure import Axis, Band, Figure, Ink
from forecastdesk.review.figures.running import DAYS, Running, one_decimal
from forecastdesk.review.record import Comparison
from forecastdesk.review.words import place_in
from forecastdesk.scoring import scores
from forecastdesk.scoring.bets import reach_of_luck
from forecastdesk.text import show


def challengers(table: ClubTable) -> list[str]:
    return [name for name in table.names_in_order if name in table.members]


def with_odds(table: ClubTable) -> list[str]:
    """The bookmakers whose forecasts carry odds."""
    odds = table.data.forecasts.beliefs["odds"]
    priced = {name for name, record in table.records.items() if (odds[record.forecasts] > 0).any()}
    return [name for name in bookmakers_in(table.data) if name in priced]


@dataclass(frozen=True)
class Market:
    table: ClubTable
    member: str
    bookmaker: str

    @cached_property
    def _shared(self) -> Comparison:
        shared = self.table.comparison(self.member, self.bookmaker)
        priced = self.table.data.forecasts.beliefs["odds"][shared.rival.forecasts, 0] > 0
        return Comparison(shared.own.where(priced), shared.rival.where(priced))

    @cached_property
    def _stakes(self) -> Floats:
        """One unit on a pick, and otherwise on each outcome that is rated above its price."""
        beliefs, own = self.table.data.forecasts.beliefs, self._shared.own
        picked = scores.happened(own.probabilities, own.favourite)
        is_value = own.probabilities * beliefs["odds"][self._shared.rival.forecasts] > 1 + 1e-9
        return np.where(beliefs["is_pick"][own.forecasts] == 1, picked, is_value).astype(float)

    @cached_property
    def _payoffs(self) -> Floats:
        """The profit on each match under each outcome."""
        odds = self.table.data.forecasts.beliefs["odds"][self._shared.rival.forecasts]
        return np.asarray(self._stakes * odds - self._stakes.sum(axis=1, keepdims=True))

    @cached_property
    def profit(self) -> Floats:
        came = self.table.data.questions.outcome_for_bets[self._shared.own.rows]
        return np.asarray(self._payoffs[np.arange(len(came)), came])

    def figure(self) -> Figure:
        own, title = self._shared.own, "Paper profit"
        if not self._stakes.any():
            return Figure(title, f"{own.name} rated no outcome above {self.bookmaker}’s price.")
        # Luck alone: the outcomes fall as the bookmaker's own chances say.
        chances = self._shared.rival.probabilities
        expected = (chances * self._payoffs).sum(axis=1)
        variance = np.maximum((chances * self._payoffs**2).sum(axis=1) - expected**2, 0)
        running = Running(own)
        centre, reach = running.of(expected), reach_of_luck(running.of(variance))
        line = running.line(self.profit, Ink.OWN, own.name, bold=True)
        low, high, total = centre[-1] - reach[-1], centre[-1] + reach[-1], line.y[-1]
        place = place_in(total, low, high)
        total_text, low_text, high_text = (
            show.number(v, 1, signed=True) for v in (total, low, high)
        )
        return Figure(
            title,
            f"One unit on each of the {show.count(self._stakes.sum(), 'outcome')} that {own.name} "
            f"picked, or rated above {self.bookmaker}’s price, makes {total_text} units. That is "
            f"{place} the {low_text} to {high_text} that luck alone gives {show.BAND_TIMES}.",
            DAYS,
            Axis("Units"),
            [Band(running.x, centre - reach, centre + reach, Ink.NEUTRAL, "luck alone"), line],
            running.spots([line], one_decimal),
            "On paper only. The bookmaker's margin is why luck alone drifts down.",
        )

    def disagreements(self) -> list[list[str]]:
        apart = np.abs(self._shared.own.probabilities - self._shared.rival.probabilities).max(
            axis=1
        )
        return race.side_by_side(self.table, self._shared, apart, self.profit)
