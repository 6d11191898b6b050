"""What a station fetches unasked once that is on: recent weather, and the day's ensemble."""

from datetime import datetime

from forecastdesk.exchange.open_meteo import USUAL_WAIT, Service, ServiceError
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from forecastdesk.model.series import Series
from forecastdesk.text import show
from forecastdesk.workflows import ensemble, weather


class DailyFetch:
    """Each once a day. One that fails is tried again when the service says, or soon."""

    def __init__(self, journal: Journal, service: Service) -> None:
        self._journal, self._service = journal, service
        self._done: dict[str, object] = {}
        self._not_before: datetime | None = None
        self._last_failure = ""

    def _wanted(self, series: Series) -> dict[str, object]:
        now, station = self._journal.now(), series.station
        stages: dict[str, object] = {"recent": (station.online, station.last_ended_days(now))}
        if station.ensemble:
            stages["ensemble"] = station.online, station.ensemble, series.day_of(now)
        return {name: stage for name, stage in stages.items() if self._done.get(name) != stage}

    def is_due(self, series: Series) -> bool:
        is_resting = self._not_before is not None and self._journal.now() < self._not_before
        return series.fetches_weather and not is_resting and bool(self._wanted(series))

    def run(self, series: Series) -> list[str]:
        """What there is to tell. A failure that repeats is told once."""
        news, name, failure = [], series.station.name, ""
        for stage, state in self._wanted(series).items():
            try:
                if stage == "ensemble":
                    ensemble.fetch(self._journal, series, self._service)
                elif days := weather.fetch_recent(self._journal, series, self._service):
                    news.append(f"{name}: {show.count(days, 'day')} filled in from Open-Meteo.")
                self._done[stage] = state
            except DeskError as error:
                wait = error.wait if isinstance(error, ServiceError) else USUAL_WAIT
                self._not_before, failure = self._journal.now() + wait, f"{name}: {error}"
        if failure and failure != self._last_failure:
            news.append(failure)
        self._last_failure = failure
        return news
