"""Changing a station's settings and its old days in the window, and bringing its exports back."""

from datetime import time

import pytest
from msgspec.structs import replace

from forecastdesk.journal import setting_up
from forecastdesk.model.amounts import Amount
from forecastdesk.model.elements import AMERICAN
from forecastdesk.model.hours import Hours
from forecastdesk.model.kinds import usual_series
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Origin, Reading
from forecastdesk.model.schedules import Daily
from forecastdesk.model.stations import Window
from forecastdesk.text import describe
from forecastdesk.ui.dialogs.station_series import StationSeriesDialog
from tests.stations import forecast, garden, read, values
from tests.support import TODAY, Cli, measure, rain_series, store, utc


def test_a_number_that_stands_typed_is_saved_before_its_unit_changes(journal, launch):
    garden(journal, ("Low", "Frost"))
    user = launch()
    user.fill("What came: Low", "3")
    user.press("Ctrl+,")
    user.choose("Unit", "°F")
    user.click("OK")
    user.page("Journal")
    assert (values(journal, "Low"), values(journal, "Frost")) == ({9: 37.4}, {9: "no"})


def test_an_emptied_field_shows_the_forecast_that_still_stands(journal, launch):
    garden(journal, ("High",))
    user = launch()
    user.press("Ctrl+6")
    cell = "Me: High on Thursday"
    user.fill(cell, "21\n")
    for way_out in ("Return", "Tab"):
        user.fill(cell, "")
        user.press("Del", way_out)
        assert user.named(cell).text() == "21"


def test_an_old_reading_that_two_series_share_can_be_removed(journal, launch):
    low = garden(journal, ("Low", "Frost"))["Low"]
    forecast(journal, low, TODAY - 5 * DAY, "1")
    read(journal, low, TODAY - 5 * DAY, "-2")
    user = launch()
    user.page("Journal")
    user.press("Del")
    assert "A reading stays" in user.text
    user.click("Also those without")
    user.click("Result")
    user.click("Remove the reading")
    assert values(journal, "Low") == values(journal, "Frost") == {}


def test_a_stations_cut_offs_move_with_its_day(journal):
    held = garden(journal)
    early = held["High"].with_hours(Hours.the_evening_before())
    setting_up.save_series(journal, early)
    setting_up.save_series(journal, held["Rain"].with_hours(Hours.at_the_gauge(time(6))))
    assert {each.name: each.schedule.cutoff.hour for each in journal.all_series()} == {
        "Rain": 7,
        "Heavy rain": 7,
        "High": 0,
        "Low": 0,
        "Frost": 0,
    }


def test_a_stations_exports_come_back_as_one_station(journal, launch, tmp_path, clock):
    held = garden(journal, ("High", "Low", "Frost"), units=AMERICAN, rivals=("Office",))
    for name, series in held.items():
        forecast(journal, series, TODAY + DAY, "30")
        Cli(journal.path, clock)("export", "--series", name, tmp_path / f"{name}.csv")
    user = launch(tmp_path / "other.fdesk")
    for name in held:
        user.bring_in(tmp_path / f"{name}.csv")
        user.click("Import")
    assert {each.name: each.station for each in user.journal.all_series()} == dict.fromkeys(
        held, held["Low"].station
    )
    Cli(journal.path, clock)("import", tmp_path / "Low.csv", "--series", "Again")
    assert journal.series_named("Again").station.id != held["Low"].station.id


@pytest.mark.parametrize("origin", [Origin.FILE, Origin.MODEL])
def test_a_weekends_total_is_typed_over_what_an_outage_or_a_model_has_left(journal, launch, origin):
    heavy = garden(journal, ["Heavy rain"])["Heavy rain"]
    amount = Amount(2, is_lower_limit=True) if origin is Origin.FILE else Amount(9)
    days = [TODAY - back * DAY for back in (3, 1)]
    left = [
        Entry(heavy.question_on(day), reading=Reading(day, day, amount, origin)) for day in days
    ]
    store(journal, heavy, left)
    user = launch()
    user.choose("Days that the reading covers", "Over 3 days")
    user.later(minutes=2)
    assert all(each.span == 1 for each in journal.holdings(heavy).readings)
    user.fill("What came: Heavy rain", "4.5\n")
    assert values(journal, "Heavy rain") == {7: "no", 8: "no", 9: "no"}


def test_an_export_does_not_decide_days_by_the_threshold_that_it_had(journal, cli, tmp_path):
    heavy = garden(journal, ["Heavy rain"])["Heavy rain"]
    measure(journal, heavy, TODAY - 3 * DAY, TODAY - DAY, 3)
    cli("export", "--series", "Heavy rain", tmp_path / "heavy.csv")
    setting_up.save_series(journal, heavy.with_threshold(2))
    cli("import", tmp_path / "heavy.csv", "--series", "Heavy rain")
    assert values(journal, "Heavy rain") == {}


def test_a_cut_off_that_would_sink_into_the_day_follows_it(journal):
    held = garden(journal, window=Window(time(9), time(9)))
    setting_up.save_series(journal, replace(held["High"], schedule=Daily(time(11))))
    setting_up.save_series(journal, held["Rain"].with_hours(Hours.at_the_gauge(time(6))))
    assert journal.series_named("High").schedule.cutoff == time(7)


def test_an_export_does_not_join_a_station_whose_day_has_moved(journal, cli, tmp_path):
    held = garden(journal)
    forecast(journal, held["High"], TODAY + DAY, "12")
    cli("export", "--series", "High", tmp_path / "high.csv")
    setting_up.delete_series(journal, held["High"])
    setting_up.save_series(journal, held["Rain"].with_hours(Hours.at_the_gauge(time(6))))
    cli("import", tmp_path / "high.csv", "--series", "High")
    assert not journal.series_named("High").shares_a_station(held["Rain"])


@pytest.mark.parametrize(("typed", "threshold"), [(None, 0.254), ("0.1", 2.54)])
def test_a_new_rain_series_has_the_usual_threshold_of_its_unit(journal, launch, typed, threshold):
    user = launch()
    user.click("Forecast rain")
    if typed:
        user.fill("Threshold", typed)
    user.choose("Unit", "in")
    assert f"at least {typed or '0.01'} in" in user.text
    user.press("Return")
    assert journal.series_named("Rain").tied.threshold == pytest.approx(threshold)


def test_a_station_holds_its_usual_series_in_either_unit(journal):
    garden(journal, ("Rain", "Heavy rain"))
    held = journal.all_series()
    station = replace(held[0].station, units=AMERICAN)
    offered = usual_series(station, Daily(), held)[:2]
    assert [each.id for each in offered] == [each.id for each in held]
    assert [describe.threshold(each.tied) for each in offered] == [
        "at least 0.008 in",
        "at least 0.197 in",
    ]


def test_a_flood_is_questioned_wherever_it_is_typed(journal, cli):
    garden(journal, ("Rain",))
    said = cli("resolve", "450", "--series", "Rain", "--date", "2026-03-06").output
    assert "is the decimal point right?" in said


@pytest.mark.parametrize(
    ("reply", "closes"),
    [("Close the day before", "2026-03-09 18:00"), ("Keep this cut-off", "2026-03-10 18:00")],
)
def test_a_new_high_that_would_close_after_the_afternoon_is_questioned(
    journal, launch, reply, closes
):
    rain_series(journal)
    user = launch()
    user.menu("Weather station")
    user.type("Roof")
    user.fill("Time zone", "UTC")
    user.fill("Logged by", "18:00\n")
    assert "Forecasts of High would close 18 hours into the day" in user.text
    assert len(journal.all_series()) == 1
    user.click(reply)
    closing = {each.name: each.cutoff_on(TODAY) for each in user.journal.all_series()}
    assert (closing["High"], closing["Heavy rain"]) == (utc(closes), utc("2026-03-10 18:00"))


@pytest.mark.parametrize(
    ("reply", "closes"),
    [("Close the day before", "2026-03-10 14:00"), ("Keep this cut-off", "2026-03-11 14:00")],
)
def test_a_high_that_rains_hours_take_into_the_afternoon_is_questioned(
    journal, launch, reply, closes
):
    rain = garden(journal, ("Rain", "High"), window=Window(time(9), time(9)))["Rain"]
    user = launch()
    StationSeriesDialog(user.window.desk, user.window, rain).open()
    user.wait()
    for name, text in (("Start", "14:00"), ("End", "24:00"), ("Cut-off", "14:00\n")):
        user.fill(name, text)
    assert "Forecasts of High would close 14 hours into the day" in user.text
    user.click(reply)
    closing = {each.name: each.cutoff_on(TODAY + DAY) for each in user.journal.all_series()}
    assert closing == {"Rain": utc("2026-03-11 14:00"), "High": utc(closes)}


def test_series_that_close_on_different_days_each_close_a_day_earlier(journal, launch):
    held = garden(journal, ("Rain", "Heavy rain"), window=Window(time(9), time(9)))
    setting_up.save_series(journal, replace(held["Heavy rain"], schedule=Daily(time(15))))
    user = launch()
    StationSeriesDialog(user.window.desk, user.window, held["Rain"]).open()
    user.wait()
    user.choose("Day of the cut-off", "the day after")
    for name, text in (("Start", "10:00"), ("End", "10:00"), ("Cut-off", "02:00\n")):
        user.fill(name, text)
    assert "Rain and Heavy rain would close up to 16 hours" in user.text
    user.click("Close a day earlier")
    closing = [each.cutoff_on(TODAY + 2 * DAY) for each in user.journal.all_series()]
    assert closing == [utc("2026-03-12 02:00"), utc("2026-03-11 15:00")]


def test_a_late_cut_off_that_was_kept_for_the_high_is_questioned_for_the_low(journal, launch):
    low = garden(journal, ("High", "Low"))["Low"]
    user = launch()
    StationSeriesDialog(user.window.desk, user.window, low).open()
    user.wait()
    user.fill("Cut-off", "10:00\n")
    assert "Forecasts of Low would close 10 hours" in user.text
