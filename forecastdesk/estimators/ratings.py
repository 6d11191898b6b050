"""Elo ratings from earlier days' results."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from forecastdesk.model.arrays import Floats, Questions
from forecastdesk.model.names import fold

HOME_ADVANTAGE = 60.0
_K = 10
_NEWCOMER_QUANTILE = 0.2


@dataclass(frozen=True)
class Ratings:
    gaps: Floats  # home less away before each match, with the home advantage
    latest: dict[str, float]  # by folded name
    rated: set[str]  # those with a score

    def is_newcomer(self, side: str) -> bool:
        return fold(side) not in self.rated

    def gap(self, home: str, away: str, neutral: bool) -> float:
        return _gap(self.latest.copy(), fold(home), fold(away), neutral)


def _gap(ratings: dict[str, float], home: str, away: str, neutral: bool) -> float:
    for team in (home, away):
        if team not in ratings:
            field = sorted(ratings.values()) or [1500.0]
            ratings[team] = field[int(len(field) * _NEWCOMER_QUANTILE)]
    return ratings[home] - ratings[away] + (0 if neutral else HOME_ADVANTAGE)


def rate(matches: Questions, goals: Floats) -> Ratings:
    """K = 10 (1 + goal margin). A day's results count from the next day."""
    folded = {name: fold(name) for name in {*matches.home, *matches.away}}
    homes, aways = ([folded[name] for name in side] for side in (matches.home, matches.away))
    margins = (goals[:, 0] - goals[:, 1]).tolist()
    neutral, days = matches.neutral.tolist(), matches.day.tolist()
    ratings: dict[str, float] = {}
    gaps: list[float] = []
    rated: set[str] = set()
    for _, same_day in groupby(range(len(matches)), key=days.__getitem__):
        rows = list(same_day)
        gaps += [_gap(ratings, homes[at], aways[at], neutral[at]) for at in rows]
        for at in rows:
            margin = margins[at]
            if abs(margin) >= 0:  # not NaN
                won = 0.5 if margin == 0 else float(margin > 0)
                change = _K * (1 + abs(margin)) * (won - 1 / (1 + 10 ** (-gaps[at] / 400)))
                ratings[homes[at]] += change
                ratings[aways[at]] -= change
                rated.update((homes[at], aways[at]))
    return Ratings(np.array(gaps), ratings, rated)
