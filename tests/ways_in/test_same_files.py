"""A file means what the same facts mean when they come another way."""

from datetime import date, time

import pytest

from forecastdesk.exchange.source import Source
from forecastdesk.journal import setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.records import A_DATE, HOME_AWAY
from forecastdesk.reconcile.fit import misfit
from forecastdesk.workflows.club import chat, secretary, tip_sheet
from tests import chats
from tests.support import (
    AT_THE_GAUGE,
    add_series,
    bring_in,
    facts,
    general_series,
    match_series,
    measure,
    preview,
    rain_series,
    say,
    settle,
    utc,
)

SATURDAY = date(2026, 3, 14)
MATCH = "2026-03-14,Anna,Northby,Eastwick"


def on_a_sheet(journal, series, questions, *rows):
    return tip_sheet.read(journal, series, questions, Source("sheet", "\n".join(rows).encode()))


def meeting(series, hour=15, **details):
    return series.question_on(SATURDAY, time(hour), home="Northby", away="Eastwick", **details)


def test_a_tip_sheet_may_list_the_outcomes_in_another_order(journal):
    series = general_series(journal)
    asked = series.question_on(SATURDAY, title="Who", outcomes=("red", "blue", "green"))
    rows = "Date,Name,Question,Outcomes,Chances", "2026-03-14,Anna,Who,blue|red|green,10|70|20"
    assert on_a_sheet(journal, series, [asked], *rows).tips == {("Anna", 0): "70% 10% 20%"}


def test_a_tip_without_a_draw_is_not_for_a_match_with_one(journal):
    series = match_series(journal)
    rows = "Date,Name,Home,Away,Outcomes,Tip", f"{MATCH},home|away,60 40"
    found = on_a_sheet(journal, series, [meeting(series)], *rows)
    assert not found.tips
    assert "other outcomes" in found.unread[0]


def test_the_later_of_two_tips_on_a_sheet_counts_wherever_it_stands(journal):
    series = match_series(journal)
    rows = f"{MATCH},2,2026-03-09 12:00", f"{MATCH},1,2026-03-08 12:00"
    found = on_a_sheet(journal, series, [meeting(series)], "Date,Name,Home,Away,Tip,Made", *rows)
    assert found.tips == {("Anna", 0): "2"}


def test_a_tip_for_sides_that_meet_twice_needs_its_kickoff(journal):
    series = match_series(journal)
    both = [meeting(series, hour, outcomes=HOME_AWAY) for hour in (13, 19)]
    rows = "Date,Name,Home,Away,Outcomes,Tip", f"{MATCH},home|away,60 40"
    found = on_a_sheet(journal, series, both, *rows)
    assert not found.tips
    assert "kick-off" in found.unread[0]


def test_a_pasted_tip_without_a_name_is_unsure(journal):
    secretary.start_club(journal, match_series(journal), "Pub", "Sam")
    bring_in(journal, "Date,Time,Home,Away\n2026-03-14,15:00,Northby,Eastwick", "League")
    pasted = Source("Pasted text", b"Northby - Eastwick 2:1")
    [row] = chat.preview(
        journal, chat.ChatRequest([pasted], journal.series_named("League").id)
    ).rows
    assert "Whose" in row.tip.doubt


@pytest.fixture
def exported(cli, tmp_path):
    def exported(name):
        cli("export", tmp_path / "out.csv", "--series", name)
        return (tmp_path / "out.csv").read_bytes()

    return exported


def test_an_export_does_not_go_into_a_series_with_other_hours(cli, journal, exported):
    cli("add", "60", "--series", "Mine", "--kind", "rain")
    add_series(journal, AT_THE_GAUGE, "Gauge")
    with pytest.raises(InputError, match="days run"):
        bring_in(journal, exported("Mine"), "Gauge")


def test_an_export_makes_no_forecast_late_by_another_days_mark(cli, journal, clock, exported):
    days = date(2026, 3, 10), date(2026, 3, 11)
    with Journal(cli.path, clock) as mine:
        rain = rain_series(mine, rules=AT_THE_GAUGE)
        say(mine, rain, days[0], 0.6)
        clock.advance(hours=5)
        settle(mine, rain, days[0], 0)
        clock.advance(hours=5)
        say(mine, rain, days[1], 0.3)
        clock.advance(days=2)
        measure(mine, rain, *days, 0)
    bring_in(journal, exported("Rain"), "Copy")
    entry = journal.entry_on(journal.series_named("Copy"), days[1])
    assert not is_late(entry, entry.forecasts[0])


def test_a_period_that_starts_at_24_is_of_the_next_day(journal):
    bring_in(journal, "Start,Rain (mm)\n2026-03-04 24:00,5")
    assert [(row[0], row[3]) for row in facts(journal)] == [("2026-03-05", "rain")]


def test_a_models_runs_at_midnight_and_at_noon_are_two_forecasts(journal):
    rows = (
        "2026-03-04T00:00:00Z,40,2026-03-03T00:00:00Z",
        "2026-03-04T00:00:00Z,70,2026-03-03T12:00:00Z",
    )
    bring_in(journal, "\n".join(["Date,Chance of rain,Made", *rows]), threshold=0.2)
    [entry] = journal.entries(journal.series_named("S"))
    assert [each.made_at.hour for each in entry.forecasts] == [0, 12]


@pytest.mark.parametrize("legend", ["1|X|2", "Northby|Draw|Eastwick", "H"])
def test_a_legend_beside_a_match_does_not_rename_its_outcomes(journal, legend):
    bring_in(
        journal, f"Date,Match,Options,P1,PX,P2\n2026-03-14,Northby v Eastwick,{legend},50,30,20"
    )
    [entry] = journal.entries(journal.series_named("S"))
    assert entry.question.outcomes == ("home", "draw", "away")


def test_a_pick_on_a_sheet_needs_no_outcomes_for_a_match_without_a_draw(journal):
    series = match_series(journal)
    rows = "2026-03-14,Ben,Northby,Eastwick,home|away,2", f"{MATCH},,2:1"
    cup = meeting(series, outcomes=HOME_AWAY)
    found = on_a_sheet(journal, series, [cup], "Date,Name,Home,Away,Outcomes,Tip", *rows)
    assert found.tips == {("Anna", 0): "2:1", ("Ben", 0): "2"}


@pytest.mark.parametrize("said", [{"zone": "Europe/London"}, {"window": (time(9), time(9))}])
def test_an_export_whose_days_were_corrected_can_come_again(cli, journal, exported, said):
    cli("add", "60", "--series", "Mine", "--kind", "rain")
    rain_series(journal, said.get("zone", "UTC"), AT_THE_GAUGE if "window" in said else None)
    hours = {"window": (time(10), time(10))} | said
    bring_in(journal, exported("Mine"), "Rain", **hours)
    assert facts(journal, "Rain")[0][2] == [("Me", 0.6)]


def test_an_export_comes_back_after_its_zone_was_corrected(cli, clock, exported):
    cli("add", "60", "--series", "Mine", "--kind", "rain")
    before = exported("Mine")
    with Journal(cli.path, clock) as mine:
        setting_up.save_series(mine, mine.series_named("Mine").with_zone("Europe/Lisbon"))
        assert bring_in(mine, before, "Mine").known["forecast"] == 1


def test_a_question_that_reads_like_a_match_keeps_its_outcomes(journal):
    bring_in(journal, "Date,Question,Outcomes,Chances\n2026-03-21,Ann vs Bo,Ann|Bo,40|60")
    [entry] = journal.entries(journal.series_named("S"))
    assert entry.question.outcomes == ("Ann", "Bo")


@pytest.mark.parametrize("listed", ["1|2", "H|A", "Northby|Eastwick"])
def test_two_outcomes_under_any_names_make_a_match_without_a_draw(journal, listed):
    bring_in(journal, f"Date,Name,Home,Away,Outcomes,Tip\n{MATCH},{listed},60 40")
    [entry] = journal.entries(journal.series_named("S"))
    assert entry.question.outcomes == HOME_AWAY
    assert entry.forecasts[0].belief.probabilities == (0.6, 0.4)


@pytest.mark.parametrize("listed", ["Eastwick|Northby", "draw|away", "home|home"])
def test_a_match_with_other_outcomes_is_refused(journal, listed):
    with pytest.raises(InputError, match="in the order home, away"):
        bring_in(journal, f"Date,Name,Home,Away,Outcomes,Tip\n{MATCH},{listed},60 40")


def test_a_members_tip_for_the_next_day_does_not_replace_that_for_the_round(journal):
    series = match_series(journal)
    rows = "Date,Name,Home,Away,Tip", f"{MATCH},1", "2026-03-15,Anna,Northby,Eastwick,2"
    found = on_a_sheet(journal, series, [meeting(series)], *rows)
    assert found.tips == {("Anna", 0): "1"}
    assert found.unread == ["A tip for 15 Mar 2026 is not for this round."]


def test_hours_beside_yes_and_no_are_no_chances(journal):
    bring_in(journal, "Date,Question,Estimate (hours),Outcome\n2026-03-01,Report done,6,yes")
    assert facts(journal) == [("2026-03-01", "Report done", [], "yes")]


def test_each_members_rows_are_paired_on_their_own(journal):
    series = match_series(journal)
    first = meeting(series, outcomes=HOME_AWAY)
    second = series.moved(meeting(series, outcomes=HOME_AWAY), date(2026, 3, 15), time(15))
    rows = f"{MATCH},home|away,1", "2026-03-14,Ben,Northby,Eastwick,,2"
    found = on_a_sheet(journal, series, [first, second], "Date,Name,Home,Away,Outcomes,Tip", *rows)
    assert found.tips == {("Anna", 0): "1", ("Ben", 0): "2"}


def test_a_void_question_does_not_hide_the_estimates(journal):
    table = "Date,Question,Estimate (hours),Outcome\n2026-03-21,Report,6,\n2026-03-02,Run,4,void"
    assert "Estimate (hours)" in str(preview(journal, table).problem)


def test_an_export_of_steps_is_not_for_a_series_of_dates():
    steps, dates = (
        new_series(Kind.NUMBER, "S", "UTC").counted_in(unit) for unit in ("steps", *A_DATE)
    )
    assert "is in steps" in misfit(steps, dates, with_forecasts=True)


@pytest.mark.parametrize("sides", ["Home,Away", "Team 1,Team 2"])
def test_a_table_of_matches_with_times_of_sending_is_no_form(cli, tmp_path, sides):
    path = tmp_path / "tips.csv"
    row = "2026-03-14,15:30,Anna,Northby,Eastwick,2:1,2026-03-09 10:00"
    path.write_text(f"Date,Time,Name,{sides},Tip,Submitted\n{row}")
    cli("import", path, "--series", "S", "--zone", "UTC")
    with Journal(cli.path, cli.clock) as journal:
        [tip] = journal.entries(journal.series_named("S"))[0].forecasts
    assert (tip.forecaster, tip.made_at) == ("Anna", utc("2026-03-09 10:00"))


def test_a_dry_run_of_a_chat_counts_what_would_be_taken_in(cli, tmp_path):
    about = "--series", "League", "--question", "Northby - Eastwick", "--date", "2026-03-10"
    cli(
        "add",
        "60",
        "25",
        "15",
        *about,
        "--time",
        "12:00",
        "--forecaster",
        "Anna",
        "--kind",
        "match",
    )
    cli.clock.advance(days=1)
    path = tmp_path / "chat.txt"
    path.write_text(chats.whatsapp(("03-10 20:00", "Anna", "Northby - Eastwick 60 25 15")))
    chat = "import", path, "--series", "League", "--dates", "dmy"
    assert "0 new tips" in cli(*chat, "--dry-run").output
    assert "Took in 0 tips" in cli(*chat).output


def test_a_form_may_ask_about_teams_too(journal):
    match_series(journal)
    bring_in(journal, chats.LEAGUE, "League")
    form = "Timestamp,Name,Schalke 04 v Mainz,Biggest winner,Biggest loser\n"
    found = chats.read(journal, form + "2026-03-09 18:00:00,Anna,2:1,Bayern Munich,Bochum")
    assert [row.member for row in found.rows] == ["Anna"]


def test_a_year_has_two_figures_in_a_column_of_its_own_too(journal):
    bring_in(journal, "Year,Month,Day,Rain (mm)\n24,3,25,2")
    assert facts(journal)[0][0] == "2024-03-25"


def test_a_heading_with_at_in_it_makes_no_form(cli, tmp_path):
    path = tmp_path / "tips.csv"
    head = "Time,Name,Home,Away,Tip,Score at half time"
    path.write_text(f"{head}\n2026-03-14 15:30,Ann,Northby,Eastwick,2:1,")
    assert "1 match" in cli("import", path, "--series", "S").output
