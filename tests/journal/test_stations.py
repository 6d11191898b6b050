"""Several series on one station."""

from datetime import time

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, outcomes, setting_up
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.elements import AMERICAN, METRIC
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.results import VOID
from forecastdesk.model.stations import Window
from forecastdesk.review import coherence, summary
from forecastdesk.review.selection import Selection
from forecastdesk.workflows.club import secretary
from tests.stations import forecast, garden, read, values
from tests.support import TODAY, Cli, measure, open_day, settle, utc

YESTERDAY = TODAY - DAY


@pytest.mark.parametrize(
    ("typed", "low", "frost"),
    [("-0.4", -0.4, "yes"), ("−0,04", -0.04, "no"), ("0", 0, "no"), ("23F", -5, "yes")],
)
@pytest.mark.parametrize("into", ["Low", "Frost"])
def test_one_reading_resolves_every_series_on_it(journal, into, typed, low, frost):
    read(journal, garden(journal)[into], YESTERDAY, typed)
    assert [values(journal, name) for name in ("Low", "Frost", "High")] == [
        {9: low},
        {9: frost},
        {},
    ]


@pytest.mark.parametrize(
    ("typed", "rain", "heavy", "amount"),
    [("4.95", "rain", "yes", 4.95), ("4.94", "rain", "no", 4.94), ("T", "dry", "no", 0)],
)
def test_thresholds_on_one_gauge(journal, typed, rain, heavy, amount):
    names = "Rain", "Heavy rain", "Rain amount"
    read(journal, garden(journal, names)["Rain"], YESTERDAY, typed)
    assert [values(journal, name)[9] for name in names] == [rain, heavy, amount]


def test_a_total_over_days_decides_only_what_it_can(journal):
    names = "Rain", "Heavy rain", "Rain amount"
    measure(journal, garden(journal, names)["Rain"], TODAY - 2 * DAY, YESTERDAY, 3)
    assert [values(journal, name) for name in names] == [{}, {8: "no", 9: "no"}, {}]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("High", "72"), ("High", "T"), ("High", "3mm"), ("Rain", "-1"), ("Rain", "3C")],
)
def test_what_cannot_be_such_a_reading_is_refused(journal, name, typed):
    with pytest.raises(InputError):
        read(journal, garden(journal)[name], YESTERDAY, typed)


def test_deleting_or_reopening_a_day_keeps_the_reading_that_others_need(journal):
    held = garden(journal)
    frost = held["Frost"]
    for day in (YESTERDAY, YESTERDAY - DAY):
        read(journal, frost, day, "-2")
    outcomes.reopen(journal, [(frost, frost.question_on(YESTERDAY))])
    actions.delete_questions(journal, frost, [frost.id_for(YESTERDAY - DAY)])
    assert (values(journal, "Low"), values(journal, "Frost")) == ({8: -2, 9: -2}, {8: "yes"})


def test_a_change_of_unit_changes_no_score(journal, clock):
    high = garden(journal)["High"]
    forecast(journal, high, TODAY, "20 ±5")
    clock.advance(days=1)
    read(journal, high, TODAY, "25")
    before = summary.as_data(journal.arrays(high.id), Selection())
    setting_up.save_station(journal, replace(high.station, units=AMERICAN))
    [entry] = journal.entries(journal.series(high.id))
    assert (entry.forecasts[0].belief, values(journal, "High")) == (
        Estimate(68, (59, 77)),
        {10: 77},
    )
    assert summary.as_data(journal.arrays(high.id), Selection()) == before
    assert before["forecasters"]["Me"]["numbers"]["above"] == 0
    journal.undo()
    assert journal.series(high.id).station.units == METRIC
    assert journal.entries(high)[0].forecasts[0].belief == Estimate(20, (15, 25))


def test_the_low_closes_as_its_day_begins_and_a_new_zone_moves_every_series(journal):
    held = garden(journal)
    assert [open_day(journal, held[name]) for name in ("High", "Frost")] == [
        TODAY,
        TODAY + DAY,
    ]
    forecast(journal, held["Low"], TODAY + 2 * DAY, "3")
    setting_up.save_series(journal, held["High"].with_zone("Europe/Berlin"))
    assert journal.entries(held["Low"])[0].question.cutoff == utc("2026-03-11 23:00")


@pytest.mark.parametrize(("start", "end", "of_the_high"), [(10, 0, 0), (9, 9, 9)])
def test_highs_and_lows_always_cover_a_whole_day(journal, start, end, of_the_high):
    held = garden(journal, window=Window(time(start), time(end)))
    assert held["High"].window == Window(time(of_the_high), time(of_the_high))
    assert held["Low"].window == Window()


def test_a_higher_chance_for_more_rain_gets_a_remark(journal, cli):
    held = garden(journal)
    forecast(journal, held["Rain"], TODAY, "30")
    assert "includes" not in cli("add", "30", "--series", "Heavy rain").output
    assert (
        "40% for at least 5 mm is more than the 30%"
        in cli("add", "40", "--series", "Heavy rain").output
    )
    assert "includes" in coherence.remark(journal, held["Rain"], TODAY, "Me", journal.now())


def test_a_number_series_is_no_club(journal):
    with pytest.raises(InputError, match="number series"):
        secretary.start_club(journal, garden(journal)["High"], "Club", "Sam")


def test_a_reading_for_another_series_does_not_end_a_clubs_tipping_unasked(journal):
    held = garden(journal)
    secretary.start_club(journal, held["Rain"], "Club", "Sam")
    with pytest.raises(actions.StillOpen):
        read(journal, held["Heavy rain"], TODAY, "7")


@pytest.mark.parametrize("name", ["High", "Frost", "Heavy rain"])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_brings_the_same_scores_to_a_journal_in_other_units(
    journal, cli, clock, tmp_path, name, suffix
):
    series = garden(journal, units=AMERICAN)[name]
    for at in (1, 2, 3):
        forecast(journal, series, TODAY + at * DAY, f"{30 + at} ±2" if name == "High" else "30")
    clock.advance(days=5)
    for at in (1, 2):
        read(journal, series, TODAY + at * DAY, "0.3" if name == "Heavy rain" else "29")
    settle(journal, series, TODAY + 3 * DAY, outcome=VOID)
    cli("export", path := tmp_path / f"out.{suffix}", "--series", name)
    assert "New: nothing" in cli("import", path, "--series", name).output
    other = Cli(tmp_path / "other.fdesk", clock)
    other("import", path, "--series", name)
    assert other.report(name) == cli.report(name)
