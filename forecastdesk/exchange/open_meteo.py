"""The Open-Meteo service: places by name, hourly weather, and ensembles of it."""

import re
import ssl
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from forecastdesk.exchange.totals import Timed
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import DeskError, InputError
from forecastdesk.model.stations import Place
from forecastdesk.text.unit_words import unit_named

T = TypeVar("T")

CREDIT = "Weather data by Open-Meteo.com"
CREDIT_LINK = "https://open-meteo.com/"
FIRST_YEAR = 1940
MOST_RECENT_DAYS = 92

_MAX_REPLY_BYTES = 20 * 10**6
ENSEMBLES = {
    "ecmwf_ifs025_ensemble": "ECMWF ensemble",
    "dwd_icon_seamless_eps": "DWD ICON ensemble",
    "ncep_gefs_seamless": "NOAA GEFS ensemble",
}
VARIABLES = {
    Element.RAIN: "precipitation",
    Element.HIGH: "temperature_2m",
    Element.LOW: "temperature_2m",
    Element.GUST: "wind_gusts_10m",
    Element.SNOW: "snowfall",
}
_ENSEMBLE_DAYS = 9
USUAL_WAIT = timedelta(minutes=10)
_LIMITS = {
    "minutely": (timedelta(minutes=1), "in a minute"),
    "hourly": (timedelta(hours=1), "in an hour"),
    "daily": (timedelta(hours=6), "tomorrow"),
}

# For each element, the hours of each member. What has happened has one member.
Hourly = dict[Element, list[Timed]]


class ServiceError(DeskError):
    """Open-Meteo gave no usable answer."""

    def __init__(self, sentence: str, wait: timedelta = USUAL_WAIT) -> None:
        super().__init__(sentence)
        self.wait = wait  # before it is worth trying again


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


class _Weather(Struct):
    utc_offset_seconds: Annotated[int, Meta(ge=-86400, le=86400)]
    hourly_units: dict[str, str]
    hourly: dict[str, list[str | float | None]]

    def members(self, element: Element) -> list[Timed]:
        name = VARIABLES[element]
        # Hours in GMT, since the service's own days ignore daylight saving and a station's window.
        local = np.array(self.hourly["time"], "datetime64[s]").astype(float)
        found = []
        for key in filter(re.compile(rf"{name}(_member\d+)?").fullmatch, self.hourly):
            values = np.array(self.hourly[key], float).reshape(local.shape)
            if np.isnan(values).all():
                continue  # such a member has no unit either
            unit = unit_named(self.hourly_units[key])
            if unit is None or unit not in element.units:
                raise _unreadable()
            found.append(
                Timed.plausible(
                    element,
                    local - self.utc_offset_seconds,
                    unit.convert(values, element.stored_in),
                )
            )
        return found


class _Refusal(Struct):
    reason: str


@dataclass(frozen=True)
class Service:
    places_url: str = "https://geocoding-api.open-meteo.com/v1/search"
    archive_url: str = "https://archive-api.open-meteo.com/v1/archive"
    recent_url: str = "https://api.open-meteo.com/v1/forecast"
    ensemble_url: str = "https://ensemble-api.open-meteo.com/v1/ensemble"
    timeout: float = 30.0
    seconds_per_call: float = 0.1  # free use allows 600 a minute

    def search(self, name: str) -> list[FoundPlace]:
        if len(name) < 2:
            raise InputError("Type at least two letters of the place's name.")
        return self._get(self.places_url, {"name": name, "count": 10}, _Places).results

    def pause_after(self, elements: Collection[Element], days: int) -> float:
        """A request counts as a call for every ten variables and fortnight."""
        tens = len({VARIABLES[each] for each in elements}) / 10
        return self.seconds_per_call * max(1, tens, tens * days / 14)

    def history(
        self, place: Place, elements: Collection[Element], first: date, last: date
    ) -> Hourly:
        return self._hours(
            self.archive_url, place, elements, start_date=str(first), end_date=str(last)
        )

    def recent(self, place: Place, elements: Collection[Element], days: int) -> Hourly:
        return self._hours(self.recent_url, place, elements, past_days=days, forecast_days=1)

    def ensemble(self, place: Place, elements: Collection[Element], model: str) -> Hourly:
        """From yesterday, since east of Greenwich today began then."""
        return self._hours(
            self.ensemble_url,
            place,
            elements,
            models=model,
            past_days=1,
            forecast_days=_ENSEMBLE_DAYS,
        )

    def _hours(
        self, url: str, place: Place, elements: Collection[Element], **more: str | float
    ) -> Hourly:
        hourly = ",".join(sorted({VARIABLES[each] for each in elements}))
        where: dict[str, str | float] = {"latitude": place.latitude, "longitude": place.longitude}
        reply = self._get(url, where | more | {"hourly": hourly, "timezone": "GMT"}, _Weather)
        try:
            return {element: reply.members(element) for element in elements}
        except (KeyError, ValueError):
            raise _unreadable() from None

    def _get(self, url: str, parameters: dict[str, str | float], shape: type[T]) -> T:
        import httpx
        import socksio
        import truststore

        body = bytearray()
        try:
            # The system's certificates, which an office's proxy relies on.
            client = httpx.Client(
                verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), timeout=self.timeout
            )
        except (ValueError, httpx.InvalidURL):
            raise ServiceError(
                "This computer's proxy setting cannot be used. Check ALL_PROXY and HTTPS_PROXY."
            ) from None
        try:
            with client, client.stream("GET", url, params=parameters) as reply:
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > _MAX_REPLY_BYTES:
                        raise _unreadable()
        except httpx.TimeoutException:
            raise ServiceError("Open-Meteo took too long to answer. Try again later.") from None
        except (httpx.ProxyError, socksio.SOCKSError):
            raise ServiceError("This computer's proxy did not let the request through.") from None
        except httpx.ConnectError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise ServiceError(
                    "Open-Meteo's certificate is not trusted. Check the clock and SSL_CERT_FILE."
                ) from None
            raise ServiceError("Open-Meteo cannot be reached. Are you online?") from None
        except httpx.HTTPError:
            raise ServiceError("Open-Meteo's answer was cut off. Try again.") from None
        if reply.status_code == 429:
            named = (each for word, each in _LIMITS.items() if word.encode() in body.lower())
            wait, when = next(named, (USUAL_WAIT, "later"))
            raise ServiceError(
                f"Open-Meteo's limit on free use is reached. Try again {when}.", wait
            )
        if reply.status_code >= 500:
            raise ServiceError("Open-Meteo is overloaded or down. Try again later.")
        try:
            if reply.status_code != 200:
                reason = msgspec.json.decode(body, type=_Refusal).reason
                raise ServiceError(
                    f"Open-Meteo refused the request: {reason[:300].rstrip('.')}.",
                    timedelta(hours=6),
                )
            return msgspec.json.decode(body, type=shape)
        except msgspec.DecodeError:
            raise _unreadable() from None


def _unreadable() -> ServiceError:
    return ServiceError("Open-Meteo's answer could not be understood. Try again later.")
