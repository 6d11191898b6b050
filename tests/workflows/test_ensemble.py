"""Open-Meteo for a whole station, against a local server."""

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.open_meteo import Service
from forecastdesk.journal import outcomes, setting_up
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.elements import AMERICAN, Element
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Role
from forecastdesk.model.stations import Place
from forecastdesk.workflows import ensemble, weather
from forecastdesk.workflows.daily_fetch import DailyFetch
from tests.open_meteo_server import Server
from tests.stations import forecast, garden, values
from tests.support import TODAY

ONLINE = {"online": Place("Exampleton", 52.52, 13.41), "ensemble": "ecmwf_ifs025_ensemble"}


def said(journal, name, day):
    return [
        each.belief
        for each in journal.entry_on(journal.series_named(name), day).by("ECMWF ensemble")
    ]


def test_members_give_shares_and_quantiles_and_missing_values_have_no_say(journal, open_meteo):
    def value(name, member, stamp):
        if (
            member == 9
            or (member == 8 and stamp == "2026-03-12T15:00")
            or stamp > "2026-03-14T05:00"
        ):
            return None
        if name == "precipitation":
            return float(member) if stamp.endswith("T00:00") else 0.0
        return member - 2.0 + 10 * stamp.endswith("T14:00")

    open_meteo.value = value
    high = garden(journal, **ONLINE)["High"]
    ensemble.fetch(journal, high, open_meteo.service)
    day = TODAY + DAY
    assert said(journal, "High", day) == [Estimate(12, (8.8, 15.2))]
    assert said(journal, "High", day + DAY) == [Estimate(11.5, (8.7, 14.3))]
    chances = [
        said(journal, name, day)[0].probabilities[0] for name in ("Rain", "Heavy rain", "Frost")
    ]
    assert chances == pytest.approx([8 / 9, 4 / 9, 2 / 9])
    assert [len(said(journal, "Low", TODAY + at * DAY)) for at in range(-1, 5)] == [
        0,
        0,
        1,
        1,
        1,
        0,
    ]
    assert (ensemble.fetch(journal, high, open_meteo.service), len(open_meteo.requests)) == (0, 1)
    assert journal.undo_label.startswith("setting up")


def test_history_covers_the_stations_elements_and_asks_for_no_others(journal, open_meteo):
    open_meteo.value = lambda name, member, stamp: (
        -1.0 if stamp.endswith("T05:00") and "temp" in name else 0.0
    )
    weather.fetch_history(journal, garden(journal, **ONLINE)["Frost"], 1, open_meteo.service)
    assert [values(journal, name)[9] for name in ("Rain", "High", "Low", "Frost")] == [
        "dry",
        0,
        -1,
        "yes",
    ]
    assert {query["hourly"] for _, query in open_meteo.requests} == {"precipitation,temperature_2m"}


@pytest.mark.parametrize(
    ("reply", "words", "minutes"),
    [
        ((429, '{"reason": "Minutely API request limit exceeded."}'), "in a minute", 1),
        ((429, '{"reason": "Hourly API request limit exceeded."}'), "in an hour", 60),
        ((429, '{"reason": "Daily API request limit exceeded."}'), "tomorrow", 360),
        ((400, '{"reason": "Cannot initialize from invalid String value"}'), "refused", 360),
        ((503, ""), "overloaded", 10),
        ("cut", "cut off", 10),
    ],
)
def test_a_failed_fetch_is_told_once_and_tried_again_in_its_time(
    journal, clock, open_meteo, reply, words, minutes
):
    high, fetch = garden(journal, **ONLINE)["High"], DailyFetch(journal, open_meteo.service)
    open_meteo.script = [None, reply, reply]
    assert words in fetch.run(high)[-1]
    clock.advance(minutes=minutes, seconds=-5)
    assert not fetch.is_due(high)
    clock.advance(seconds=10)
    assert (fetch.is_due(high), fetch.run(high)) == (True, [])
    clock.advance(minutes=minutes)
    fetch.run(high)
    assert (len(said(journal, "High", TODAY + DAY)), fetch.is_due(high)) == (1, False)


def test_a_day_offline_costs_that_days_rival_and_no_reading(journal, clock, open_meteo):
    high = garden(journal, **ONLINE)["High"]
    closed = Server(clock)
    closed.stop()
    assert "cannot be reached" in DailyFetch(journal, closed.service).run(high)[0]
    clock.advance(days=1)
    DailyFetch(journal, open_meteo.service).run(high)
    assert (said(journal, "High", TODAY), values(journal, "High")[10]) == ([], 5)


def test_nothing_is_sent_before_it_is_turned_on(journal, open_meteo, connections):
    high = garden(journal)["High"]
    assert not DailyFetch(journal, open_meteo.service).is_due(high)
    assert connections == []
    DailyFetch(journal, open_meteo.service).run(high.with_station(online=ONLINE["online"]))
    assert [path for path, _ in open_meteo.requests] == ["/v1/forecast"]


def test_it_waits_as_long_as_the_limits_need():
    assert Service().pause_after([Element.RAIN], 365) == pytest.approx(0.26, abs=0.005)
    assert Service().pause_after([Element.HIGH, Element.LOW], 7) == 0.1


def test_a_stale_certificate_file_or_a_strange_proxy_is_no_bug(open_meteo, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert open_meteo.service.search("Nowhere") == []
    for name in ("NO_PROXY", "no_proxy", "HTTP_PROXY", "http_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
    closed = Server(None)
    closed.stop()
    for scheme in ("socks5", "socks4"):
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{closed.server_port}")
        with pytest.raises(DeskError, match=r"reached|proxy"):
            open_meteo.service.search("Nowhere")


def test_undoing_a_change_of_unit_converts_what_the_model_has_said_since(
    journal, clock, open_meteo
):
    open_meteo.value = lambda name, member, stamp: 5.0
    high = garden(journal, **ONLINE)["High"]
    forecast(journal, high, TODAY + DAY, "10")
    setting_up.save_station(journal, replace(high.station, units=AMERICAN))
    ensemble.fetch(journal, journal.series(high.id), open_meteo.service)

    def held():
        entries = journal.entries(journal.series(high.id))
        return {(*e.question.outcomes, each.belief.middle) for e in entries for each in e.forecasts}

    journal.undo()
    assert held() == {("°C", 5), ("°C", 10)}
    clock.advance(days=1)
    ensemble.fetch(journal, journal.series(high.id), open_meteo.service)
    journal.redo()
    assert held() == {("°F", 41), ("°F", 50)}


def test_a_renamed_model_stays_one_forecaster(journal, clock, open_meteo):
    high = garden(journal, **ONLINE)["High"]
    ensemble.fetch(journal, high, open_meteo.service)
    setting_up.edit_forecaster(journal, "ECMWF ensemble", "Euro", Role.SOURCE)
    clock.advance(days=1)
    assert ensemble.fetch(journal, high, open_meteo.service)
    assert journal.names_in(high) == ["Euro"]


def test_a_models_reading_that_was_removed_is_not_fetched_again(journal, open_meteo):
    open_meteo.value = lambda name, member, stamp: 5.0
    high = garden(journal, ["High"], **ONLINE)["High"]
    weather.fetch_recent(journal, high, open_meteo.service)
    outcomes.remove_readings(journal, [(high, high.question_on(TODAY - DAY))])
    weather.fetch_recent(journal, high, open_meteo.service)
    held = [journal.entry_on(high, TODAY - back * DAY) for back in (2, 1)]
    assert list(map(high.value_of, held)) == [5, None]
