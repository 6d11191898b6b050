"""Brings a station's readings up to date, unasked."""

from typing import TYPE_CHECKING

from forecastdesk.model.series import Series
from forecastdesk.text import show

if TYPE_CHECKING:
    from forecastdesk.workflows.daily_fetch import DailyFetch
    from forecastdesk.workflows.following import Follower


def tend(series: Series, follower: "Follower | None", fetch: "DailyFetch | None") -> list[str]:
    """Its own file comes first, so that the model fills only what that leaves. Returns the news."""
    taken = follower.look(series.station) if follower else 0
    news = (
        [f"{series.station.name}: {show.count(taken, 'reading')} from its file."] if taken else []
    )
    return news + (fetch.run(series) if fetch else [])
