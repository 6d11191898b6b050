"""A station with the usual series, and a WeeWX database to go with it."""

import sqlite3
from contextlib import closing
from datetime import time, timedelta

from forecastdesk.journal import forecasting, outcomes, setting_up
from forecastdesk.model.kinds import usual_series
from forecastdesk.model.schedules import Daily
from forecastdesk.model.stations import Station
from forecastdesk.text.beliefs import belief_over
from tests.support import utc


def garden(journal, names=("Rain", "Heavy rain", "High", "Low", "Frost"), **settings):
    """Its days are the calendar's, and close at 10:00."""
    station = Station(**{"name": "Garden", "zone_name": "UTC", "uses_week": True} | settings)
    usual = usual_series(station, Daily(time(10)))
    setting_up.save_station(journal, station, [each for each in usual if each.name in names])
    return {each.name: each for each in journal.all_series()}


def forecast(journal, series, day, text, who=None):
    question = series.question_on(day)
    return forecasting.record_forecast(
        journal, series, question, belief_over(question, [text]), who
    )


def read(journal, series, day, text):
    return outcomes.record_figure(journal, [(series, series.question_on(day))], text)


def values(journal, name):
    """By day of the month: the number, or else the outcome."""
    series = journal.series_named(name)
    words = dict(enumerate(series.answer.outcomes))
    return {
        entry.question.day.day: series.value_of(entry)
        if series.asks_for_numbers
        else words[series.outcome_of(entry)]
        for entry in journal.entries(series)
        if series.outcome_of(entry) >= 0
    }


def write_weewx(path, first, last, record=lambda moment: (5.0, 0.0, 10.0), units=17, minutes=30):
    """Records after `first`, up to `last`. `record` gives the temperature, rain and gust."""
    start, step = utc(first), timedelta(minutes=minutes)
    moments = [start + step * (1 + at) for at in range((utc(last) - start) // step)]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS archive (dateTime INTEGER PRIMARY KEY, usUnits, interval, outTemp, rain, windGust)"
        )
        rows = [(int(each.timestamp()), units, minutes, *record(each)) for each in moments]
        database.executemany("INSERT INTO archive VALUES (?,?,?,?,?,?)", rows)
    return path
