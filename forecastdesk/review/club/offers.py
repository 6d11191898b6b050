"""The periods and competitions that a club's table can be narrowed to."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from dateutil.relativedelta import relativedelta

from forecastdesk.model.arrays import calendar
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.selection import Selection
from forecastdesk.text import show


@dataclass(frozen=True)
class TableOffers:
    table: ClubTable
    periods: dict[Selection, str]
    competitions: list[str]

    @classmethod
    def of(cls, table: ClubTable) -> "TableOffers":
        tipped = table.data.questions.take(table.ever_tipped[::-1])
        periods = {Selection(): "All time"}
        periods |= {
            Selection(season=season): season for season in dict.fromkeys(tipped.season) if season
        }
        for each in list(dict.fromkeys(filter(None, tipped.rounds)))[:80]:
            only = frozenset({each.competition})
            periods[Selection(competitions=only, season=each.season, round=each.name)] = (
                f"{each.title}, {each.season}"
            )

        for month in np.unique(calendar(tipped.day, "M"))[::-1][:36].tolist():
            first = date(1970 + month // 12, month % 12 + 1, 1)
            periods[Selection(first, first + relativedelta(day=31))] = show.month_and_year(first)
        return cls(table, periods, sorted(set(tipped.competition) - {""}))
