"""The Open-Meteo service: places by name, and hourly precipitation."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from forecastdesk.model.amounts import Amount, Unit, to_mm
from forecastdesk.model.errors import DeskError
from forecastdesk.model.stations import Place

T = TypeVar("T")

CREDIT = "Weather data by Open-Meteo.com"
CREDIT_LINK = "https://open-meteo.com/"
FIRST_YEAR = 1940
MOST_RECENT_DAYS = 92

_MAX_REPLY_BYTES = 20 * 10**6
_UNITS = {"mm": Unit.MM, "inch": Unit.INCH}

# By the end of the hour in which it fell.
HourlyRain = dict[datetime, Amount | None]


class ServiceError(DeskError):
    """Open-Meteo gave no usable answer."""


class FoundPlace(Struct):
    name: str
    latitude: float
    longitude: float
    timezone: str = ""
    country: str = ""
    admin1: str = ""

    @property
    def place(self) -> Place:
        name = ", ".join(dict.fromkeys(filter(None, (self.name, self.admin1, self.country))))
        # Two decimals are finer than the model's grid, and say no more than it needs.
        return Place(name, round(self.latitude, 2), round(self.longitude, 2))


class _Places(Struct):
    results: list[FoundPlace] = []


class _Hours(Struct):
    time: list[str]
    precipitation: list[Annotated[float, Meta(ge=0, le=500)] | None]


class _Weather(Struct):
    utc_offset_seconds: Annotated[int, Meta(ge=-86400, le=86400)]
    hourly_units: dict[str, str]
    hourly: _Hours


class _Refusal(Struct):
    reason: str


@dataclass(frozen=True)
class Service:
    places_url: str = "https://geocoding-api.open-meteo.com/v1/search"
    archive_url: str = "https://archive-api.open-meteo.com/v1/archive"
    recent_url: str = "https://api.open-meteo.com/v1/forecast"
    timeout: float = 30.0
    # A year of hours counts as some 26 calls, and free use allows 600 a minute.
    pause_per_year: float = 3.0

    def search(self, name: str) -> list[FoundPlace]:
        return self._get(self.places_url, {"name": name, "count": 10}, _Places).results

    def history(self, place: Place, first: date, last: date) -> HourlyRain:
        return self._hours(
            self.archive_url, place, {"start_date": str(first), "end_date": str(last)}
        )

    def recent(self, place: Place, days: int) -> HourlyRain:
        return self._hours(self.recent_url, place, {"past_days": days, "forecast_days": 1})

    def _hours(self, url: str, place: Place, span: dict[str, str | float]) -> HourlyRain:
        # Hours in GMT, since the service's own days ignore daylight saving and the series' window.
        where: dict[str, str | float] = {"latitude": place.latitude, "longitude": place.longitude}
        reply = self._get(
            url, where | span | {"hourly": "precipitation", "timezone": "GMT"}, _Weather
        )
        back = timedelta(seconds=reply.utc_offset_seconds)
        try:
            unit = _UNITS[reply.hourly_units["precipitation"]]
            return {
                datetime.fromisoformat(stamp).replace(tzinfo=UTC) - back: (
                    None if value is None else Amount(to_mm(value, unit))
                )
                for stamp, value in zip(reply.hourly.time, reply.hourly.precipitation, strict=True)
            }
        except (KeyError, ValueError):
            raise _unreadable() from None

    def _get(self, url: str, parameters: dict[str, str | float], shape: type[T]) -> T:
        import httpx

        body = bytearray()
        try:
            with httpx.stream("GET", url, params=parameters, timeout=self.timeout) as reply:
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > _MAX_REPLY_BYTES:
                        raise _unreadable()
        except httpx.TimeoutException:
            raise ServiceError("Open-Meteo took too long to answer. Try again later.") from None
        except (httpx.ConnectError, httpx.ProxyError):
            raise ServiceError("Open-Meteo cannot be reached. Are you online?") from None
        except httpx.HTTPError:
            raise ServiceError("Open-Meteo's answer was cut off. Try again.") from None
        if reply.status_code == 429:
            raise ServiceError("Open-Meteo's limit on free use is reached. Try again in an hour.")
        if reply.status_code >= 500:
            raise ServiceError("Open-Meteo is overloaded or down. Try again later.")
        try:
            if reply.status_code != 200:
                reason = msgspec.json.decode(body, type=_Refusal).reason
                raise ServiceError(f"Open-Meteo refused the request: {reason[:300].rstrip('.')}.")
            return msgspec.json.decode(body, type=shape)
        except msgspec.DecodeError:
            raise _unreadable() from None


def _unreadable() -> ServiceError:
    return ServiceError("Open-Meteo's answer could not be understood. Try again later.")
