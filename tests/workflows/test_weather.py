import json
from dataclasses import replace
from datetime import date

import pytest

from forecastdesk.journal import setting_up
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import DAY
from forecastdesk.model.stations import Place
from forecastdesk.workflows import weather
from tests.support import (
    AT_THE_GAUGE,
    TODAY,
    bring_in,
    due,
    dump,
    facts,
    rain_series,
    say,
    settle,
    utc,
)


def online_series(journal):
    series = rain_series(journal, rules=AT_THE_GAUGE).with_station(
        online=Place("Exampleton", 52.52, 13.41)
    )
    setting_up.save_series(journal, series)
    return series


def amounts(journal, series):
    return {e.question.day: e.reading.amount.value for e in journal.entries(series) if e.reading}


def test_from_a_place_name_to_history_and_yesterday_across_the_clock_change(
    journal, clock, open_meteo
):
    clock.set("2026-03-28 08:30")
    series = rain_series(journal, "Europe/Berlin", AT_THE_GAUGE)
    say(journal, series, date(2026, 3, 28), 0.7)
    clock.set("2026-03-29 07:30")  # 09:30, summer time since the night
    # The 28th runs from 08:00 GMT to 07:00 GMT, and a stamp ends its hour.
    open_meteo.rain = {
        "2026-03-28T08:00": 1,
        "2026-03-28T09:00": 2,
        "2026-03-29T07:00": 4,
        "2026-03-29T08:00": 8,
    }
    [found] = open_meteo.service.search("Exampleton")
    series = series.with_station(online=found.place)
    setting_up.save_series(journal, series)
    weather.fetch_history(journal, series, 3, open_meteo.service)
    held = amounts(journal, series)
    assert (held[date(2026, 3, 27)], held[date(2026, 3, 28)]) == (1, 6)
    assert (min(held), max(held), len(held)) == (date(2023, 1, 2), date(2026, 3, 28), 1182)
    assert due(journal, clock()) == []
    sent = {key for _, query in open_meteo.requests for key in query}
    assert sent == {
        "name",
        "count",
        "latitude",
        "longitude",
        "start_date",
        "end_date",
        "past_days",
        "forecast_days",
        "hourly",
        "timezone",
    }


def test_an_unknown_place_is_no_error(open_meteo):
    assert open_meteo.service.search("Nowhere") == []


def test_a_null_hour_leaves_its_day_open_and_what_was_typed_stays(journal, open_meteo):
    series = online_series(journal)
    settle(journal, series, date(2026, 3, 7), amount_mm=3.0)
    open_meteo.rain = {"2026-03-06T12:00": None}
    weather.fetch_recent(journal, series, open_meteo.service)
    held = amounts(journal, series)
    assert [held.get(date(2026, 3, day)) for day in (5, 6, 7, 8, 9)] == [0, None, 3, 0, None]


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (
            (400, '{"error": true, "reason": "Latitude must be in range"}'),
            "refused the request: Latitude must",
        ),
        ((429, "{}"), "limit on free use"),
        ((503, "busy"), "overloaded"),
        ((200, "<html>Log in to this network</html>"), "not be understood"),
        ("cut", "cut off"),
        ("hang", "too long"),
    ],
)
def test_a_failure_gets_a_plain_message_and_changes_nothing(journal, open_meteo, reply, why):
    series = online_series(journal)
    before, open_meteo.script = dump(journal), [reply]
    service = replace(open_meteo.service, timeout=0.2) if reply == "hang" else open_meteo.service
    with pytest.raises(DeskError, match=why):
        weather.fetch_history(journal, series, 1, service)
    assert dump(journal) == before


def test_offline(journal, open_meteo):
    open_meteo.stop()
    with pytest.raises(DeskError, match="cannot be reached"):
        weather.fetch_recent(journal, online_series(journal), open_meteo.service)


def test_an_interrupted_history_keeps_what_came_and_resumes(journal, open_meteo):
    series = online_series(journal)
    open_meteo.script = [None, (429, "{}")]
    with pytest.raises(DeskError, match="Saved so far: 730 days"):
        weather.fetch_history(journal, series, 3, open_meteo.service)
    weather.fetch_history(journal, series, 3, open_meteo.service)
    assert open_meteo.requests[2] == open_meteo.requests[1]
    assert len(amounts(journal, series)) == (TODAY - date(2023, 1, 2)).days - 1


def test_nothing_is_fetched_for_a_series_that_has_it_off(journal, open_meteo, connections):
    with pytest.raises(DeskError, match="is off"):
        weather.fetch_history(journal, rain_series(journal), 1, open_meteo.service)
    assert connections == open_meteo.requests == []


def test_the_recorded_replies(shared, open_meteo):
    recorded = (shared / "openmeteo/archive_hourly_adelaide.json").read_text("utf-8")
    open_meteo.script = [
        (200, recorded),
        (200, (shared / "openmeteo/forecast_daily_melbourne.json").read_text("utf-8")),
    ]
    place = Place("Exampleton", 52.52, 13.41)
    [rain] = open_meteo.service.history(place, [Element.RAIN], TODAY, TODAY)[Element.RAIN]
    # Midnight at GMT+9:30 is 14:30 GMT.
    assert rain.seconds[0] == utc("2025-01-09 14:30").timestamp()
    assert rain.values.tolist() == json.loads(recorded)["hourly"]["precipitation"]
    with pytest.raises(DeskError, match="not be understood"):
        open_meteo.service.recent(place, [Element.RAIN], 1)


def test_undo_after_a_fetch_takes_back_the_users_entry_and_not_the_weather(journal, open_meteo):
    series = online_series(journal)
    settle(journal, series, TODAY - 2 * DAY, outcome=0)
    say(journal, series, TODAY, 0.4)
    weather.fetch_recent(journal, series, open_meteo.service)
    assert (journal.undo(), journal.undo()) == ("forecast", "outcome")
    assert facts(journal, "Rain")[-1] == ("2026-03-08", "", [], "dry")


@pytest.mark.parametrize("content", ["date,rain_mm\n2026-03-07,0", "date,outcome\n2026-03-07,dry"])
def test_the_model_does_not_overturn_a_file_that_it_once_agreed_with(journal, open_meteo, content):
    series = online_series(journal)
    weather.fetch_recent(journal, series, open_meteo.service)
    bring_in(journal, content, "Rain")
    open_meteo.rain = {"2026-03-07T15:00": 1.2}
    weather.fetch_recent(journal, series, open_meteo.service)
    assert ("2026-03-07", "", [], "dry") in facts(journal, "Rain")
