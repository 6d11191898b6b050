"""What a field shows and takes is what the journal then does."""

import random
from datetime import date, time, timedelta

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTableWidget

from forecastdesk.exchange.portable import RainRules
from forecastdesk.exchange.source import Source
from forecastdesk.journal import forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.schedules import Daily
from forecastdesk.text import tips
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.dialogs.question import DayDialog, PredictionDialog
from forecastdesk.ui.dialogs.station_series import StationSeriesDialog
from forecastdesk.ui.widgets.controls import PageTitle
from forecastdesk.ui.widgets.when import MomentEdit
from forecastdesk.workflows import demo
from forecastdesk.workflows.club import post, secretary
from tests import stations
from tests.support import (
    LINE,
    TODAY,
    add_series,
    bring_in,
    facts,
    general_series,
    match_series,
    rain_series,
    say,
    settle,
)


@pytest.fixture
def rain(cli):
    cli("add", "60", "--series", "R", "--kind", "rain")
    return cli.path


@pytest.mark.parametrize("text", [".5", ",5", "+0.5"])
def test_an_amount_on_resolve_keeps_its_first_sign(rain, launch, clock, text):
    clock.advance(days=1)
    user = launch(rain)
    user.page("Resolve")
    user.type(f"{text}\n")
    assert user.journal.entry_on(user.journal.series_named("R"), TODAY).reading.amount.value == 0.5


def test_a_forecast_that_was_typed_in_time_is_not_called_late(rain, launch, clock):
    clock.set("2026-03-10 11:59")
    user = launch(rain)
    series = user.journal.series_named("R")
    ForecastDialog(
        user.window.desk, user.window, series, user.journal.entry_on(series, TODAY)
    ).open()
    user.wait()
    user.type("70")
    user.later(minutes=2)
    user.type("%")
    assert "It has closed" not in user.text
    user.press("Return")
    entry = user.journal.entry_on(series, TODAY)
    assert [is_late(entry, each) for each in entry.forecasts] == [False, False]


def test_typing_the_last_day_leaves_the_first_alone(rain, launch):
    user = launch(rain)
    user.page("Scores")
    user.choose("Dates", "Choose dates…")
    user.fill("From", "01/06/2025")
    user.fill("To", "31/12/2025")
    assert user.named("From").day == date(2025, 6, 1)


def test_a_tick_in_the_grid_is_a_yes(cli, launch, clock):
    asked = "--question", "Snow", "--date", "2026-03-12"
    cli("add", "70", "--series", "P", "--kind", "general", *asked)
    with Journal(cli.path, clock) as journal:
        secretary.start_club(journal, journal.series_named("P"), "Pub", "Sam")
    user = launch(cli.path)
    user.page("Club")
    user.click("Enter tips")
    user.fill("New member", "Anna")
    user.click("Add member")
    user.visible(QTableWidget)[0].currentItem().setText("✓")  # which QTest cannot type
    user.click("Save tips")
    entry = user.journal.entries(user.journal.series_named("P"))[0]
    assert entry.by("Anna")[0].belief.probabilities[0] == pytest.approx(0.55)


def test_a_new_bet_says_whose_it_is_beside_anothers_list(cli, launch):
    match = "--question", "Aa - Bb", "--date", "2026-03-12"
    cli("add", "50", "30", "20", "--series", "M", "--kind", "match", *match)
    cli("bet", "Aa @ 2.5 10", "--series", "M", "--bettor", "Anna")
    user = launch(cli.path)
    user.page("Bets")
    user.type("Bb @ 3 5\n")
    assert ", for Me." in user.text


def test_an_import_waits_for_a_threshold_that_can_be_read(rain, launch, tmp_path):
    user = launch(tmp_path / "other.fdesk")
    (tmp_path / "r.csv").write_text("Date,Rain (mm)\n2026-03-01,2")
    user.drop(tmp_path / "r.csv")
    user.fill("Threshold in millimetres", "lots")
    assert (user.front.ok.isEnabled(), "“lots” is no" in user.text) == (False, True)
    user.fill("Threshold in millimetres", "1")
    assert user.front.ok.isEnabled()


def test_a_word_whose_first_key_was_refused_takes_no_other_result_back(journal, launch, clock):
    rain = add_series(journal, RainRules(cutoff=time(10)), "Rain")
    schedule = replace(rain.schedule, cutoff_day=1)
    setting_up.save_series(journal, replace(rain, schedule=schedule))
    secretary.start_club(journal, journal.series(rain.id), "Pub", "Sam")
    personal = general_series(journal)
    parcel = say(journal, personal, personal.question_on(TODAY, title="Parcel"), 0.5).question
    user = launch(journal.path)
    settle(user.journal, personal, parcel, 0)
    user.wait()
    user.type("rain")
    assert personal.outcome_of(user.journal.entry(personal, parcel)) == 0


def test_a_date_goes_with_the_words_that_gave_it(cli, launch):
    cli("add", "70", "--series", "P", "--kind", "general", "--question", "It comes by June")
    user = launch(cli.path)
    user.press("Ctrl+N")
    user.fill("Title", "Done by Friday")
    assert user.named("Date").day == date(2026, 3, 13)
    user.fill("Title", "Something else")
    assert user.named("Date").day == date(2026, 3, 17)


def test_after_a_missed_cut_off_a_rivals_field_asks_as_the_users_does(rain, launch, clock):
    with Journal(rain, clock) as journal:
        setting_up.save_series(journal, journal.series_named("R").with_station(rivals=("Met",)))
    clock.set("2026-03-12 12:30")
    user = launch(rain)
    user.fill("Met: chance of rain on Friday", "30")
    user.press("Return")
    assert "Today has closed" in user.text
    user.fill("Me: chance of rain on Friday", "40")
    user.press("Return")
    user.quit()
    with Journal(rain, clock) as journal:
        entry = journal.entry_on(journal.series_named("R"), date(2026, 3, 12))
    assert {each.forecaster for each in entry.forecasts} == {"Me", "Met"}


def test_an_outcome_with_a_comma_stays_whole_when_another_is_renamed(cli, launch):
    about = "--question", "Host", "--date", "2026-03-20", "--kind", "general"
    cli("add", "20", "70", "--series", "P", *about, "--outcomes", '"Paris, France", Rome, Other')
    user = launch(cli.path)
    series = user.journal.series_named("P")
    PredictionDialog(user.window.desk, user.window, series, *user.journal.entries(series)).open()
    user.wait()
    user.named("Outcomes").setFocus()
    user.press("End")
    user.type("s\n")
    assert user.journal.entries(series)[0].question.outcomes == ("Paris, France", "Rome", "Others")


def test_a_typed_threshold_is_in_the_unit_that_is_chosen_after_it(rain, launch):
    user = launch(rain)
    StationSeriesDialog(user.window.desk, user.window, user.journal.series_named("R")).open()
    user.wait()
    user.fill("Threshold", "0.1")
    user.choose("Unit", "in")
    user.front.confirm()
    user.wait()
    assert user.journal.series_named("R").threshold == pytest.approx(2.54)


def test_a_time_keeps_its_seconds(qtbot):
    qtbot.addWidget(field := MomentEdit("Time received", time(12)))
    field.selectAll()
    qtbot.keyClicks(field, "15:30:40")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert field.clock == time(15, 30, 40)


def test_a_picture_from_week_names_the_series_that_it_shows(rain, launch, clock):
    with Journal(rain, clock) as journal:
        setting_up.save_series(journal, journal.series_named("R").with_station(uses_week=True))
        other = general_series(journal)
    user = launch(rain)
    user.page("Week")
    user.window.desk.choose(other.id)
    user.wait()
    user.picks = rain.with_suffix(".svg")
    user.panel("Calibration").save()
    assert "Personal" not in user.picks.read_text()
    assert "0.2 mm" in user.picks.read_text()


def test_a_number_in_doubt_is_the_missed_days_when_the_day_turns(rain, launch, clock):
    clock.set("2026-03-12 12:30")
    user = launch(rain)
    user.type("40")
    user.later("2026-03-13 00:05")
    entry = user.journal.entry_on(user.journal.series_named("R"), date(2026, 3, 12))
    assert [is_late(entry, each) for each in entry.forecasts] == [True]


@pytest.mark.parametrize("tip", ["X", "2:1", "1 1:1"])
def test_the_dialog_shows_a_tip_as_it_would_be_typed(journal, launch, tip):
    series = match_series(journal, exact_scores=True)
    match = series.question_on(date(2026, 3, 11), home="Aston", away="Burn")
    forecasting.record_forecast(journal, series, match, tips.read_tip(tip, match, 0.55))
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, user.journal.entries(series)[0]).open()
    user.wait()
    assert user.named("Exact-score tip").text() == tip


def test_the_day_offered_for_a_weekday_habit_is_one_that_it_asks_about(journal, launch, clock):
    series = replace(new_series(Kind.DAILY, "Gym", "UTC"), schedule=Daily(weekdays=(0, 1, 2, 3, 4)))
    setting_up.save_series(journal, series)
    clock.set("2026-03-16 08:00")  # a Monday
    user = launch()
    DayDialog(user.window.desk, user.window, series).open()
    user.wait()
    user.click("Add")
    assert [each.question.day for each in user.journal.entries(series)] == [date(2026, 3, 13)]


def test_a_base_rate_is_typed_from_left_to_right(journal, launch):
    series = general_series(journal)
    entry = say(journal, series, series.question_on(date(2026, 3, 20), title="It comes"), 0.5)
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, entry).open()
    user.wait()
    user.click("Start from a base rate")
    user.fill("Times it happened", "30")
    user.click("Use it")
    assert "more often than it was tried" in user.text
    user.fill("Similar cases", "100")
    user.click("Use it")
    user.click("Add forecast")
    said = user.journal.entries(series)[0].forecasts[-1].belief
    assert said.probabilities[0] == pytest.approx(31 / 102, abs=1e-3)


def test_choosing_a_target_group_again_keeps_its_strength(journal, launch):
    pick, first = random.Random(1), date(2024, 1, 1)
    rows = (
        f"{first + timedelta(at)},Team {home},Team {away},{pick.randrange(4)}:{pick.randrange(3)},"
        + "cup" * (at % 2)
        for at in range(500)
        for home, away in [pick.sample("ABCDEFGH", 2)]
    )
    series = bring_in(journal, "\n".join(["Date,Home,Away,Score,Tags", *rows])).series
    user = launch()
    user.page("Scores")
    user.tab("Scoreline model")
    user.choose("Target group", "cup")
    user.click("As the evidence")
    user.fill("Strength of the calibration", "60\n")
    for group in ("No target", "cup"):
        user.choose("Target group", group)
    assert user.journal.series(series.id).aids.target_strength == 0.6


def test_the_dialog_shows_an_estimate_as_it_will_be_saved(journal, launch):
    series = stations.garden(journal, ("Rain amount",))["Rain amount"]
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, journal.entry_on(series, TODAY)).open()
    user.wait()
    user.type("1 +-2")
    assert "1 (0 to 3) mm" in user.text


@pytest.mark.parametrize(
    ("names", "key", "outcome"),
    [
        ("0|1|2|3+", "1", "1"),
        ("3|2|1", "1", "1"),
        ("1|X|2", "x", "X"),
        ("1|2|more", "3", "more"),
        ("0|1|plenty", "c", "plenty"),
        ("10|1|100", "a", "10"),
        ("2 goals|1 goal", "1", "2 goals"),
    ],
)
def test_the_key_of_a_figure_is_never_that_of_another_outcome(journal, launch, names, key, outcome):
    series, names = general_series(journal), tuple(names.split("|"))
    question = series.question_on(date(2026, 3, 9), title="Goals", outcomes=names)
    say(journal, series, question, *[1 / len(names)] * len(names))
    user = launch()
    user.page("Resolve")
    user.type(key)
    assert facts(journal, series.name)[0][3] == outcome


def test_a_member_is_offered_no_weather_that_would_never_come(player, journal, launch):
    sam = player("sam")
    rain = rain_series(sam.journal)
    secretary.start_club(sam.journal, rain, "Rain club", "Sam")
    file = Source("file", post.own_file(sam.journal, rain.id)[0])
    post.take_file(journal, file, "Club rain", "Anna")
    actions = launch().window.findChildren(QAction)
    assert [each.isEnabled() for each in actions if "Online &weather" in each.text()] == [False]


def test_a_narrow_window_clips_neither_the_date_nor_the_filters(journal, launch):
    demo.fill(journal)
    user = launch()
    user.window.resize(1000, 680)
    user.wait()
    assert "…" not in user.visible(PageTitle)[0].shown
    user.page("Scores")
    which = user.named("Which forecast")
    assert which.width() >= which.sizeHint().width()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("The roof is done 1-20 April by Friday", "Due Monday, 20 April 2026"),
        ("It came on 2026-03-01 70%", "has passed"),
    ],
)
def test_the_line_shows_the_due_date_that_it_would_save(journal, launch, line, said):
    general_series(journal)
    user = launch()
    user.fill(LINE, line)
    assert said in user.text


def test_matches_without_a_draw_have_no_third_chance(journal, launch):
    series = match_series(journal, two_way=True)
    bring_in(journal, "Date,Home,Away\n2026-03-11,A,B", series.name)
    assert "One chance fills in the other." in launch().text


def test_one_chance_on_two_named_outcomes_says_whose_it_is(cli, launch):
    about = "--series", "P", "--kind", "general", "--question", "Who wins", "--date", "2026-03-14"
    assert "Anna 60%" in cli("add", "60", *about, "--outcomes", "Anna,Ben").stdout
    assert "chance of Anna" in launch(cli.path).text


def test_today_follows_a_change_of_the_ranking(journal, launch):
    series = bring_in(journal, "Date,Home,Away\n2026-03-11,A,B").series
    user = launch()
    user.page("Scores")
    by_pool = replace(series, answer=replace(series.answer, ranks_by_pool=True))
    user.window.desk.do(lambda: setting_up.save_series(user.journal, by_pool))
    user.page("Today")
    user.type("2:1\n")
    assert journal.entries(series)[0].forecasts[0].belief.exact_score == (2, 1)


def test_a_pick_on_today_counts_at_the_confidence_that_the_club_has_now(journal, launch):
    series = bring_in(journal, "Date,Home,Away\n2026-03-11,A,B").series
    secretary.start_club(journal, series, "Club", "Sam")
    user = launch()
    user.window.desk.do(lambda: post.change_settings(user.journal, series.id, pick_confidence=0.7))
    user.wait()
    user.fill("A score or a pick", "1\n")
    assert journal.entries(series)[0].forecasts[0].belief.probabilities[0] == pytest.approx(0.7)
