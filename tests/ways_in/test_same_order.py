"""What came first, and what stands where, does not depend on the way in."""

from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, forecasting, outcomes, setting_up
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import day_number
from forecastdesk.model.records import A_DATE, Role
from forecastdesk.model.results import VOID, Stated
from forecastdesk.model.setup import Which
from forecastdesk.review.listing import FORECAST, Listing, Query
from forecastdesk.text import tips
from forecastdesk.text.beliefs import belief_over
from forecastdesk.workflows.club import announcements, chat, secretary
from tests import chats
from tests.support import (
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    rain_series,
    say,
    settle,
)

SATURDAY = date(2026, 3, 14)


@pytest.fixture
def club(journal):
    secretary.start_club(journal, match_series(journal), "Pub", "Sam")
    return journal.series_named("League")


def add_match(journal, series, home, away, hour, day=SATURDAY):
    match = series.question_on(day, time(hour), home=home, away=away)
    actions.save_questions(journal, series, [match])
    return journal.entry(series, match).question


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("days_later", [0, 2])
def test_a_revision_is_one_whichever_way_the_earlier_rows_ran(journal, clock, step, days_later):
    rain = rain_series(journal)
    rows = ["2026-03-14,40,2026-03-10 06:00", "2026-03-14,70,2026-03-10 07:00"][::step]
    bring_in(journal, "\n".join(["date,probability,made", *rows]), "Rain")
    clock.advance(days=days_later)
    for _ in range(2):
        bring_in(journal, "date,probability\n2026-03-14,40", "Rain")
    entry = journal.entry_on(rain, SATURDAY)
    assert len(entry.forecasts) == 3
    if days_later:
        assert choice.scored_on(rain, entry, "Me").belief.probabilities[0] == 0.4


@pytest.mark.parametrize(("made", "late"), [("2026-03-05", True), ("2026-03-04", False)])
def test_a_low_that_is_forecast_on_its_own_day_is_late(journal, made, late):
    table = f"date,estimate (C),made,value (C)\n2026-03-05,8,{made},8"
    bring_in(journal, table, element=Element.LOW)
    [entry] = journal.entries(journal.series_named("S"))
    assert is_late(entry, entry.forecasts[0]) == late


def test_rows_of_one_file_may_list_the_outcomes_in_other_orders(journal):
    rows = (
        "2026-04-01,Who wins,Ann,red|blue|green,50|30|20",
        "2026-04-01,Who wins,Bo,blue|red|green,10|70|20",
    )
    bring_in(journal, "\n".join(["Date,Question,Name,Outcomes,Chances", *rows]))
    assert facts(journal)[0][2] == [("Ann", 0.5, 0.3), ("Bo", 0.7, 0.1)]


def test_an_imported_forecast_is_on_the_prediction_that_was_asked_anew(journal):
    series = general_series(journal)
    void, anew = (series.question_on(SATURDAY, title="Parcel arrives") for _ in range(2))
    say(journal, series, void, 0.7)
    settle(journal, series, void, VOID)
    say(journal, series, anew, 0.6)
    bring_in(journal, "Date,Question,Name,Chance\n2026-03-14,Parcel arrives,Ann,40%", "Personal")
    assert len(journal.entry(series, anew).forecasts) == 2


def test_a_pasted_list_follows_the_ballot_that_went_out(journal, club):
    first = add_match(journal, club, "Northby", "Eastwick", 15)
    add_match(journal, club, "Southmere", "Westholm", 17)
    announcements.NextRound(journal, club).ballot()
    actions.save_questions(journal, club, [club.edited_to(first, SATURDAY, time(18))])
    pasted = Source("Pasted text", b"Anna: 3:0 0:2")
    chat.apply(journal, chat.preview(journal, chat.ChatRequest([pasted], club.id)))
    assert journal.entry(club, first).forecasts[0].belief.exact_score == (3, 0)


def test_a_match_that_is_called_off_is_nobodys_next(journal, clock, club):
    off = add_match(journal, club, "Northby", "Eastwick", 15)
    then = add_match(journal, club, "Northby", "Westholm", 15, date(2026, 3, 21))
    outcomes.resolve(journal, [(club, off)], Stated(VOID))
    clock.advance(hours=3)
    [row] = chats.read(journal, chats.telegram(("03-10 10:00", "Ann", "Northby to win"))).rows
    assert row.tip.entry.question.id == then.id
    assert "Northby - Westholm" in announcements.NextRound(journal, club).ballot()


def test_the_owner_stays_a_person(journal):
    with pytest.raises(InputError, match="stays a person"):
        setting_up.edit_forecaster(journal, "Me", "Me", Role.SOURCE)


def test_undo_gives_no_club_a_rule_that_it_cannot_have(journal):
    series = general_series(journal)
    setting_up.save_series(journal, replace(series, which=Which.LAST))
    secretary.start_club(journal, series, "Pub", "Sam")
    journal.undo()
    assert journal.series(series.id).which is Which.LAST


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("1/2 1/4", (0.5, 0.25, 0.25)),
        ("50/30", (0.5, 0.3, 0.2)),
        ("70/5", (0.7, 0.05, 0.25)),
        ("1/4", None),
        ("5/2", None),
    ],
)
def test_a_slash_means_the_same_in_a_tip_and_in_the_fields(journal, text, chances):
    asked = general_series(journal).question_on(SATURDAY, title="Who", outcomes=("a", "b", "c"))
    for read in (lambda: tips.read_tip(text, asked, 0.5), lambda: belief_over(asked, text.split())):
        if chances is None:
            with pytest.raises(InputError):
                read()
        else:
            assert read().probabilities == pytest.approx(chances)


def test_a_side_to_win_is_a_pick_in_a_table_too(journal):
    bring_in(journal, "Date,Home,Away,Tip\n2026-03-14,Northby,Eastwick,Eastwick to win")
    [entry] = journal.entries(journal.series_named("S"))
    assert entry.forecasts[0].belief.favourite == 2


def test_a_threshold_is_typed_alike_under_each_of_its_names(cli, tmp_path):
    table = tmp_path / "lows.csv"
    table.write_text("Date,Low (C)\n2026-03-01,-3\n2026-03-02,-1")
    cli("import", table, "--series", "Cold", "--element", "low", "--below", "-1,5")
    cli("import", table, "--series", "Cold", "--below", "29.3F")
    assert "threshold" in cli("import", table, "--series", "Cold", "--below", "-2", ok=False).stderr


def test_a_file_can_go_back_to_a_value_that_a_timed_row_had_revised(journal, clock):
    rain = rain_series(journal)
    for row in ("40,", "70,2026-03-11 07:00", "40,"):
        bring_in(journal, f"date,probability,made\n2026-03-14,{row}", "Rain")
        clock.advance(days=1)
    counted = choice.scored_on(rain, journal.entry_on(rain, SATURDAY), "Me")
    assert counted.belief.probabilities[0] == 0.4


@pytest.mark.parametrize("stamp", ["2026-03-04,24:00", "2026-03-04,2400", "2026-03-04 24:00,"])
def test_a_reading_at_24_is_of_the_day_that_it_ends(journal, stamp):
    bring_in(journal, f"Date,Time,Rain (mm)\n{stamp},5")
    assert [(row[0], row[3]) for row in facts(journal)] == [("2026-03-04", "rain")]


@pytest.mark.parametrize(
    ("due", "made"),
    [("2026-03-04 24:00", "2026-03-05 18:00"), ("2026-03-04T00:00:00Z", "2026-03-05T00:00:00Z")],
)
def test_a_prediction_of_the_day_after_is_late_however_days_are_written(journal, due, made):
    table = f"Question,Due,Chance,Outcome,Created\nParcel,{due},99,yes,{made}"
    bring_in(journal, table, zone="America/New_York")
    [entry] = journal.entries(journal.series_named("S"))
    assert (entry.question.day, is_late(entry, entry.forecasts[0])) == (date(2026, 3, 4), True)


def test_a_later_estimate_moves_no_question_onto_its_twin(journal):
    series, later = general_series(journal), date(2026, 3, 20)
    asked = [series.question_on(day, title="Done", outcomes=A_DATE) for day in (SATURDAY, later)]
    actions.save_questions(journal, series, asked)
    forecasting.record_forecast(journal, series, asked[0], Estimate(day_number(later)))
    assert [entry.question.day for entry in journal.entries(series)] == [SATURDAY, later]


@pytest.mark.parametrize(
    "tip", ["60 25 15", "60, 25, 15", "60%, 25%, 15%", ".6 .25 .15", "60,25,15"]
)
def test_chances_are_turned_round_however_they_are_parted(journal, tip):
    table = f'Date,Match,Tip\n2026-03-14,Eastwick @ Northby,"{tip}"'
    answer(journal, table, "The away side's")
    assert facts(journal)[0][2] == [("Me", 0.15, 0.25)]


@pytest.mark.parametrize(
    ("line", "tip"),
    [
        ("Mainz - Schalke 04 home 1:2", "2:1"),
        ("Mainz - Schalke 04 1:2", "2:1"),
        ("Mainz @ Schalke 04 Schalke 04", "1"),
    ],
)
def test_a_chat_turns_a_tip_as_a_table_does(journal, club, clock, line, tip):
    bring_in(journal, chats.LEAGUE, "League")
    clock.set("2026-03-13 19:00")
    found = chats.read(journal, chats.whatsapp(("03-13 18:00", "Ann", line)))
    [row] = found.rows
    assert chats.as_typed(row.tip.belief, row.tip.entry) == tip


def test_the_journal_lists_revisions_as_they_were_made(journal):
    for row in ("80%,1", "20%,3"):
        plan = bring_in(journal, f"date,chance,lead\n2026-03-09,{row}", kind=Kind.RAIN)
    listing = Listing(journal.arrays(plan.series.id), Query(), journal.now())
    [entry] = journal.entries(plan.series)
    assert [each.lead for each in listing.forecasts_on(entry)] == [1, 3]


def test_the_journal_sorts_by_the_forecast_that_it_shows(journal):
    rain = rain_series(journal)
    for day, chance in ((14, 0.5), (15, 0.2), (1, 0.9)):  # the last is late
        say(journal, rain, date(2026, 3, day), chance)
    listing = Listing(journal.arrays(rain.id), Query(sort_by=FORECAST), journal.now())
    assert listing.ids.tolist() == [rain.id_for(date(2026, 3, day)) for day in (1, 14, 15)]
