"""An ensemble of weather models as a rival for every series of a station."""

import hashlib
from collections import defaultdict
from datetime import date, datetime

import numpy as np

from forecastdesk.exchange import totals
from forecastdesk.exchange.open_meteo import ENSEMBLES, Service, ServiceError
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.reader import Reader
from forecastdesk.model import timing
from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import Belief, Chances, Estimate
from forecastdesk.model.changes import Author
from forecastdesk.model.choice import is_from_today
from forecastdesk.model.names import fold
from forecastdesk.model.records import Forecast, Forecaster, Origin, Reading, Role
from forecastdesk.model.series import Series
from forecastdesk.scoring import intervals
from forecastdesk.text import typed
from forecastdesk.workflows import weather

# With fewer members, a share or a range says little.
_LEAST_MEMBERS = 5


def _belief(series: Series, day: date, amounts: list[Amount]) -> Belief:
    """The share of members past the threshold, or their quantiles."""
    tie = series.tied
    if series.asks_for_numbers:
        values = [tie.measure.shown(amount.value) for amount in amounts]
        return Estimate.of(*np.quantile(values, intervals.LEVELS).round(2).tolist())
    events = sum(tie.outcome(Reading(day, day, amount)) == 0 for amount in amounts)
    return Chances(typed.both_sides(events / len(amounts)))


def _beliefs(series: Series, members: list[totals.Timed]) -> dict[date, Belief]:
    by_day = defaultdict(list)
    for member in members:
        batch = totals.as_batch(series, totals.by_day(series, member), Origin.MODEL)
        for reading in filter(None, (entry.reading for entry in batch.entries)):
            by_day[reading.last].append(reading.amount)
    return {
        day: _belief(series, day, amounts)
        for day, amounts in by_day.items()
        if len(amounts) >= _LEAST_MEMBERS
    }


def _has_todays(journal: Reader, series: Series, name: str, now: datetime) -> bool:
    entries = journal.entries(series, series.day_of(now))
    return any(
        is_from_today(series, entry.question, each, now)
        for entry in entries
        for each in entry.by(name)
    )


def _forecaster(journal: Reader, model: str) -> Forecaster:
    """Its id follows from the model, so that it is still found after being renamed."""
    own_id, name = int.from_bytes(hashlib.sha256(model.encode()).digest()[:7]), ENSEMBLES[model]
    held = sorted(journal.forecasters(), key=lambda each: each.id != own_id)
    found = (each for each in held if each.id == own_id or fold(each.name) == fold(name))
    return next(found, Forecaster(id=own_id, name=name, role=Role.SOURCE))


def fetch(journal: Journal, series: Series, service: Service) -> int:
    """Once a day. Its forecasts are made when they are fetched. Says how many there were."""
    place, model = weather.place_of(series), series.station.ensemble
    if model not in ENSEMBLES:
        return 0
    name = _forecaster(journal, model).name
    if any(_has_todays(journal, each, name, journal.now()) for each in journal.beside(series)):
        return 0
    hourly = service.ensemble(place, weather.elements_of(journal, series), model)
    beliefs = {
        each.id: _beliefs(each, hourly.get(each.tied.element, []))
        for each in journal.beside(series)
    }
    if not any(beliefs.values()):
        raise ServiceError(f"The {name} came without values.")
    count = 0
    with journal.action(f"the {name}", Author.JOB) as writer:
        now, forecaster = journal.now(), _forecaster(writer, model)
        writer.put_forecaster(forecaster)
        for each in filter(lambda held: held.station == series.station, writer.beside(series)):
            for day, belief in beliefs.get(each.id, {}).items():
                entry = writer.entry_on(each, day)
                if not each.is_closed(entry, now):
                    said = Forecast(
                        forecaster=forecaster.name,
                        belief=belief,
                        entered_at=now,
                        made_at=now,
                        origin=Origin.MODEL,
                    )
                    writer.put_tips(each, [(entry.question, timing.after_all_in(entry, said))])
                    count += 1
    return count
