"""Fills a station from Open-Meteo, once the user has turned that on for it."""

import time
from collections.abc import Iterator
from datetime import date, datetime, timedelta

import numpy as np

from forecastdesk.exchange import open_meteo, totals
from forecastdesk.exchange.open_meteo import Hourly, Service, ServiceError
from forecastdesk.journal import setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.changes import Author
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import Cancelled, DeskError, InputError
from forecastdesk.model.moments import DAY, day_number, from_day_number
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import Origin
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Place
from forecastdesk.reconcile.merge import make_plan
from forecastdesk.text import show

USUAL_YEARS = 20  # of history
_YEARS_A_REQUEST = 2
_RECENT_DAYS = 14
_ARCHIVE_LAG = timedelta(days=6)


def place_of(series: Series) -> Place:
    if not (series.fetches_weather and series.station.online):
        raise InputError(
            "The club's secretary keeps the results of this series."
            if series.has_referee
            else f"Online weather is off for “{series.name}”."
        )

    return series.station.online


def set_place(journal: Journal, series_id: int, place: Place | None, model: str) -> None:
    """Without a place it is off, and no model is a rival."""
    setting_up.change_series(
        journal,
        series_id,
        lambda held: held.with_station(online=place, ensemble=model if place else ""),
    )


def elements_of(journal: Journal, series: Series) -> list[Element]:
    return list(dict.fromkeys(each.tied.element for each in journal.beside(series)))


def _keep(
    journal: Journal,
    series: Series,
    hourly: Hourly,
    first: date,
    last: date,
    *,
    again: bool = False,
) -> int:
    """Store the whole days among the readings, and say how many were new.

    `again` is for the days that every fetch asks for.
    """
    now, new_days = journal.now(), set()
    with journal.action("weather from Open-Meteo", Author.JOB) as writer:
        beside = writer.beside(series)
        for element, members in hourly.items():
            own = next((each for each in beside if each.tied.element is element), None)
            if own is None or not members:
                continue
            amounts = totals.by_day(own, members[0]).items()
            wanted = {day: amount for day, amount in amounts if first <= day <= last}
            held = writer.holdings(own, first, last)
            batch = totals.as_batch(own, wanted, Origin.MODEL)
            if again:
                writer.keep_to_news(own, place_of(series).name, batch, now)
            plan = make_plan(own, batch, held, now)
            writer.carry_out(plan)
            known = {entry.question.day for entry in held.entries if entry.known_at}
            new_days |= {reading.last for reading in plan.readings} - known
    return len(new_days)


def _unknown_days(journal: Journal, series: Series, first: date, last: date) -> list[int]:
    """Those on which any of the station's series lacks its result."""
    wanted, unknown = np.arange(day_number(first), day_number(last) + 1), set()
    for each in journal.beside(series):
        questions = journal.arrays(each.id).questions
        unknown |= set(np.setdiff1d(wanted, questions.day[questions.outcome != OPEN]).tolist())
    return sorted(unknown)


def fetch_recent(journal: Journal, series: Series, service: Service) -> int:
    """The last fortnight, or back to the oldest unknown day that the service still has."""
    place, today = place_of(series), series.day_of(journal.now())
    unknown = _unknown_days(
        journal, series, today - timedelta(open_meteo.MOST_RECENT_DAYS - 2), today
    )
    days = max(_RECENT_DAYS, day_number(today) - min(unknown, default=day_number(today)) + 2)
    hourly = service.recent(place, elements_of(journal, series), days)
    return _keep(journal, series, hourly, today - timedelta(days), today, again=True)


def _stretches(unknown: list[int]) -> Iterator[tuple[date, date]]:
    """Newest first, each of a few years at most."""
    while unknown:
        stretch = [day for day in unknown if unknown[-1] - day < 365 * _YEARS_A_REQUEST]
        yield from_day_number(stretch[0]), from_day_number(stretch[-1])
        unknown = unknown[: -len(stretch)]


def most_years(series: Series, now: datetime) -> int:
    """Of history that the service has."""
    return series.day_of(now).year - open_meteo.FIRST_YEAR


def remark_on_zone(series: Series, zone_name: str) -> str:
    """Of a place that is found, if its days are not the series'."""
    if zone_name in ("", series.zone_name):
        return ""
    return (
        f"This place is in {zone_name}, but the series' days run in {series.zone_name}. "
        "Its settings can change that."
    )


def fetch_history(
    journal: Journal, series: Series, years: int, service: Service, progress: Progress = silent
) -> int:
    """Each request is saved as it arrives and only unknown days are asked for, so it resumes."""
    place, today = place_of(series), series.day_of(journal.now())
    first = date(today.year - min(years, most_years(series, journal.now())), 1, 2)
    stretches = list(_stretches(_unknown_days(journal, series, first, today - _ARCHIVE_LAG)))
    kept, elements = 0, elements_of(journal, series)
    try:
        for done, (start, end) in enumerate(stretches):
            resume_at = time.monotonic() + service.pause_after(elements, (end - start).days + 4)
            stage = f"Fetching {start.year} to {end.year}", done / len(stretches)
            progress(*stage)
            kept += _keep(
                journal,
                series,
                service.history(place, elements, start - DAY, end + 2 * DAY),
                start,
                end,
            )
            while done + 1 < len(stretches) and time.monotonic() < resume_at:
                progress(*stage)
                time.sleep(0.1)
        return kept + fetch_recent(journal, series, service)
    except (ServiceError, Cancelled) as error:
        reason = "Stopped." if isinstance(error, Cancelled) else str(error)
        if kept:
            reason += (
                f" Saved so far: {show.count(kept, 'day')}. Fetching again goes on from there."
            )
        raise DeskError(reason) from None
