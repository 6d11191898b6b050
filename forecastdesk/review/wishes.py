"""The filters of a scorecard as the user has set them, and those that a series offers."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np

from forecastdesk.model.arrays import SeriesArrays, calendar
from forecastdesk.model.moments import DAY, NO_DATE, day_number
from forecastdesk.review.figures.seasons import leads_used
from forecastdesk.review.scorecard import Scorecard, usual_opponents
from forecastdesk.review.selection import Selection


@dataclass(frozen=True)
class Wishes:
    """The filters as set. Any that the series cannot meet falls back to the usual."""

    name: str = ""
    opponents: tuple[str, ...] | None = None
    selection: Selection = field(default_factory=Selection)
    extra_baselines: tuple[str, ...] = ()

    def scorecard(self, data: SeriesArrays) -> Scorecard:
        name = self.name if self.name in data.names else data.usual_name
        opponents = usual_opponents(data) if self.opponents is None else self.opponents
        return Scorecard(data, name, self.selection, self.extra_baselines, opponents)


@dataclass(frozen=True)
class Offers:
    card: Scorecard
    tags: list[str]
    leads: list[int]
    years: list[int]

    @classmethod
    def of(cls, card: Scorecard) -> "Offers":
        data = card.data
        days = data.questions.day[data.forecasts.question]
        years = np.unique(calendar(days[days != day_number(NO_DATE)], "Y")) + 1970
        return cls(card, data.questions.all_tags(), leads_used(data, card.name), years.tolist())

    @property
    def periods(self) -> dict[str, tuple[date | None, date | None]]:
        """Their first and last days, by name."""
        today = self.card.data.today
        return {
            "All time": (None, None),
            **{f"Last {days} days": (today - (days - 1) * DAY, today) for days in (30, 90, 365)},
            **{str(y): (date(y, 1, 1), date(y, 12, 31)) for y in reversed(self.years)},
        }


def chosen_period(one: date, other: date) -> tuple[date, date]:
    """While one end is being typed it may pass the other, which is no mistake yet."""
    return min(one, other), max(one, other)
