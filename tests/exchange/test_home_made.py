"""Sheets as people keep them for themselves."""

import pytest

from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind
from forecastdesk.model.units import Unit
from tests.support import answer, bring_in, facts, preview

HIGH = {"kind": Kind.NUMBER, "element": Element.HIGH, "unit": (Unit.CELSIUS,)}


def said(journal):
    return [chances for _, _, chances, _ in facts(journal)]


def estimates(journal):
    entries = journal.entries(journal.series_named("S"))
    return [(each.forecaster, each.belief.middle) for each in entries[0].forecasts]


def test_a_services_chances_do_not_pass_for_those_of_the_column_beside_them(journal):
    answer(journal, "Date,Sarah,Met Office,Rain (mm)\n2026-03-01,80%,50%,3", "Yes")
    assert said(journal) == [[("Met Office", 0.5), ("Sarah", 0.8)]]


def test_a_lone_column_with_a_name_says_whose_it_is_taken_for(journal):
    found = preview(journal, "Date,App chance,Rain (mm)\n2026-03-01,80,3")
    assert "“App chance” is read as your own forecasts" in " ".join(found.batch.notes)


def test_a_tipp_is_an_estimate_in_a_series_of_numbers(journal):
    answer(journal, "Datum;Tipp Max;App Max;Max\n13.01.2026;15;14;16", "Each is", **HIGH)
    assert estimates(journal) == [("Me", 15), ("App", 14)]


@pytest.mark.parametrize(
    ("headings", "reply"),
    [
        ("My answer,Confidence", None),
        ("My pick,How sure", None),
        ("Hunch,Confidence", "Yes"),
        ("My pick,Gut", "Yes"),
    ],
)
def test_no_and_90_percent_sure_is_10_percent(journal, headings, reply):
    rows = "2026-03-01,Snow at Easter?,No,90%,No\n2026-03-02,Tom marries?,Yes,70%,Yes"
    table = f"Date,Question,{headings},Outcome\n{rows}"
    answer(journal, table, reply) if reply else bring_in(journal, table)
    assert said(journal) == [[("Me", 0.1)], [("Me", 0.7)]]


@pytest.mark.parametrize(("reply", "second"), [("=no", "no"), ("=open", "open")])
def test_a_habit_with_ticks_alone_is_asked_about(journal, cli, tmp_path, reply, second):
    path = tmp_path / "runs.csv"
    path.write_text("Date,Chance,Done\n2026-03-01,80,1\n2026-03-02,60,\n2026-03-03,50,1")
    command = "import", path, "--series", "S", "--kind", "daily"
    assert f"--means {reply}" in cli(*command, ok=False).stderr
    cli(*command, "--means", reply)
    assert [outcome for *_, outcome in facts(journal)] == ["yes", second, "yes"]


@pytest.mark.parametrize("heading", ["Confidence (out of 10)", "Wie sicher (1-10)"])
def test_eight_out_of_ten_is_80_percent(journal, heading):
    bring_in(journal, f"Date,{heading},Done\n2026-03-01,8,yes\n2026-03-02,3,no", kind=Kind.DAILY)
    assert said(journal) == [[("Me", 0.8)], [("Me", 0.3)]]


def test_months_side_by_side_are_read_one_after_another(journal):
    block = "Date,Forecast,Rain (mm)"
    bring_in(
        journal, f"{block},,{block}\n2026-01-01,80%,4.5,,2026-02-01,30%,0\n2026-01-02,10%,0,,,,"
    )
    assert facts(journal) == [
        ("2026-01-01", "", [("Me", 0.8)], "rain"),
        ("2026-01-02", "", [("Me", 0.1)], "dry"),
        ("2026-02-01", "", [("Me", 0.3)], "dry"),
    ]


@pytest.mark.parametrize(("reply", "days"), [("row above", [1, 1, 1, 2, 2]), ("leave", [1, 2])])
def test_a_date_that_stands_only_on_its_first_row(journal, reply, days):
    dates = "2026-03-01", "", "", "2026-03-02", ""
    rows = (f"{day},A{at} - B{at},Draw,3,10" for at, day in enumerate(dates))
    answer(journal, "\n".join(["Date,Event,Selection,Odds,Stake", *rows]), reply)
    assert [bet.day.day for bet in journal.bets(journal.series_named("S"))] == days


@pytest.mark.parametrize("sign", ["°", " °C"])
def test_an_estimate_may_bear_its_degree_sign(journal, sign):
    bring_in(journal, f"Date,Forecast high,Actual high\n2026-03-01,15{sign},16{sign}", **HIGH)
    assert estimates(journal) == [("Me", 15)]


def test_a_tips_goals_in_two_columns(journal):
    bring_in(
        journal, "Datum;Heim;Gast;Tipp Heim;Tipp Gast;Tore Heim;Tore Gast\n13.02.2026;A;B;2;0;0;1"
    )
    [entry] = journal.entries(journal.series_named("S"))
    assert (entry.forecasts[0].belief.exact_score, entry.result.goals) == ((2, 0), (0, 1))


def test_right_or_wrong_is_not_taken_for_rain_or_dry(journal):
    table = "Date,Rain chance,Right?\n2026-03-01,80%,yes\n2026-03-02,20%,yes"
    assert "whether a tip was right" in str(preview(journal, table, kind=Kind.RAIN).problem)


def test_a_forecast_high_and_low_are_two_series(journal):
    table = "Date,Forecast high,Forecast low,High,Low\n2026-03-01,15,4,16,3"
    answer(journal, table, "The low", kind=Kind.NUMBER, unit=(Unit.CELSIUS,))
    assert estimates(journal) == [("Me", 4)]


@pytest.mark.parametrize("sides", [("Away,Home", "Cowboys,Bears"), ("Game", "Cowboys @ Bears")])
def test_a_score_behind_the_away_side_is_asked_about(journal, sides):
    answer(journal, "Date,{},Score\n2026-01-18,{},17-24".format(*sides), "The away side's")
    assert facts(journal) == [("2026-01-18", "Bears v Cowboys", [], "home")]


def test_sets_that_are_written_for_the_winner_do_not_overrule_them(journal):
    rows = (f"2026-01-1{at},A{at},B{at},B{at},2-1" for at in range(3))
    answer(journal, "\n".join(["Date,Player 1,Player 2,Winner,Score", *rows]), "Winner")
    assert {outcome for *_, outcome in facts(journal)} == {"away"}


def test_confidence_points_are_no_percentages(journal):
    table = "Date,Home,Away,Pick,Confidence\n2026-01-18,Bears,Lions,Bears,16\n2026-01-18,C,D,C,2"
    answer(journal, table, "Points")
    assert said(journal)[0] == [("Me", 0.55, 0.225)]


def test_a_picks_stated_chance_is_asked_about(journal):
    answer(journal, "Date,Home,Away,Pick,Win prob\n2026-01-18,Bears,Lions,Bears,90%", "Yes")
    assert said(journal) == [[("Me", 0.9, 0.05)]]


def test_a_habit_is_not_scored_against_the_rain_beside_it(journal):
    table = "Date,Chance,Cycled?,Rain?\n2026-01-20,80%,yes,no\n2026-01-21,20%,no,yes"
    answer(journal, table, "Yes", kind=Kind.DAILY)
    assert [outcome for *_, outcome in facts(journal)] == ["yes", "no"]


@pytest.mark.parametrize("heading", ["Chance day after tomorrow", "Kans overmorgen"])
def test_the_day_after_tomorrow(journal, heading):
    bring_in(journal, f"Date,{heading},Rain (mm)\n2026-01-20,90,0")
    assert facts(journal)[1] == ("2026-01-22", "", [("Me", 0.9)], "open")


def test_a_log_with_returns_only_for_its_winners_is_asked_about(journal):
    rows = (f"2026-01-1{at},Side {at},2.5,10,{paid}" for at, paid in enumerate((25, "", 25)))
    answer(journal, "\n".join(["Date,Bet,Odds,Stake,Return", *rows]), "lost")
    assert journal.ledger(journal.series_named("S").id, journal.now()).profit.sum() == 20


@pytest.mark.parametrize("tips", ["2-0,1-1", "H,D", "Leeds,Draw"])
def test_a_pool_with_a_column_for_each_member(journal, tips):
    answer(journal, f"Date,Home,Away,Result,Dave,Max\n2026-01-17,Leeds,Spurs,2-1,{tips}", "Yes")
    assert said(journal) == [[("Dave", 0.55, 0.225), ("Max", 0.225, 0.55)]]


def test_days_before_are_leads(journal):
    bring_in(journal, "Date,3 days before,Day before,Rain (mm)\n2026-01-17,30%,60%,2")
    [entry] = journal.entries(journal.series_named("S"))
    assert [(each.forecaster, each.lead) for each in entry.forecasts] == [("Me", 3), ("Me", 1)]


def test_a_call_in_percent_is_a_chance_beside_the_services(journal):
    bring_in(journal, "Date,My call,NWS,Precip (in)\n2026-01-20,80%,60%,0.3")
    assert said(journal) == [[("Me", 0.8), ("NWS", 0.6)]]


def test_predicted_and_actual_goals(journal):
    headings = "Date,Home,Away,Predicted home,Predicted away,Actual home,Actual away"
    bring_in(journal, f"{headings}\n2026-01-17,A,B,2,0,1,3")
    [entry] = journal.entries(journal.series_named("S"))
    assert (entry.forecasts[0].belief.exact_score, entry.result.goals) == ((2, 0), (1, 3))


def test_a_german_gauge(journal):
    bring_in(journal, "Datum;Wahrscheinlichkeit;Regenmesser (l/m²)\n13.01.2026;80;2,5")
    assert facts(journal)[0][3] == "rain"


FROST = {"element": Element.LOW, "below": "0"}


@pytest.mark.parametrize(
    ("heading", "reading", "options"),
    [
        ("Frost-free chance", "Low (°C)", FROST),
        ("Chance frost free", "Low (°C)", FROST),
        ("Frostfrei %", "Low (°C)", FROST),
        ("Rain-free chance", "Rain (mm)", {}),
        ("Chance without rain", "Rain (mm)", {}),
        ("Chance without precipitation", "Rain (mm)", {}),
        ("Wahrscheinlichkeit ohne Niederschlag", "Rain (mm)", {}),
        ("Niederschlagsfrei %", "Rain (mm)", {}),
    ],
)
def test_the_chance_of_a_day_free_of_it_is_not_its_chance(journal, heading, reading, options):
    answer(journal, f"Date,{heading},{reading}\n2026-03-01,90,5", "does not happen", **options)
    assert said(journal) == [[("Me", 0.1)]]


@pytest.mark.parametrize(
    ("heading", "outcome"),
    [("Frost", "yes"), ("Frost (yes or no)", "yes"), ("No frost", "open"), ("Frost-free", "open")],
)
def test_a_yes_to_no_frost_is_no_frost(journal, heading, outcome):
    bring_in(journal, f"Date,Chance,{heading}\n2026-03-01,90,yes", **FROST)
    assert facts(journal)[0][3] == outcome


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Home,Away,Anna 1,Anna X,Anna 2,{0} 1,{0} X,{0} 2", "A,B,50,30,20,10,20,70"),
        ("Home,Away,Anna Tip Home,Anna Tip Away,{0} Tip Home,{0} Tip Away", "A,B,2,0,1,3"),
        ("Question,Anna chance,{0} chance", "It comes,70,40"),
        ("Anna chance,{0} chance,Rain (mm)", "70,40,2"),
    ],
)
def test_max_is_read_as_ben_is(journal, headings, row):
    for name in ("Ben", "Max"):
        bring_in(journal, f"Date,{headings.format(name)}\n2026-03-01,{row}", name)
    [anna, ben], [same, other] = (facts(journal, name)[0][2] for name in ("Ben", "Max"))
    assert (same, other) == (anna, ("Max", *ben[1:]))
    assert (anna[0], ben[0]) == ("Anna", "Ben")


def test_beside_a_diarys_events_max_is_the_high(journal):
    bring_in(journal, "Date,Event,Max\n2026-03-01,Storm,12", **HIGH)
    series = journal.series_named("S")
    assert series.value_of(journal.entries(series)[0]) == 12


def test_a_year_of_temperatures_is_no_rain(journal):
    year = "{} 2025\nDay,Jan,Feb,Mar\n1,3,4,5\n2,6,7,8"
    refusal = preview(journal, year.format("Temperature"), unit=(Unit.MM,)).problem
    assert "highs, lows or gusts" in str(refusal)
    bring_in(journal, year.format("Highs"), **HIGH)
    series = journal.series_named("S")
    assert [series.value_of(each) for each in journal.entries(series)] == [3, 6, 4, 7, 5, 8]


@pytest.mark.parametrize("blank", ["-:-", "tbd", "vs.", "gegen"])
@pytest.mark.parametrize("heading", ["Tip", "Exact score"])
def test_a_tip_that_is_yet_to_come_is_none(journal, heading, blank):
    bring_in(journal, f"Date,Home,Away,{heading}\n2026-03-14,A,B,2:1\n2026-03-21,B,A,{blank}")
    assert list(map(len, said(journal))) == [1, 0]


@pytest.mark.parametrize(
    ("headings", "row", "names"),
    [
        ("Anna tip,Max tip,Goal min", "2:0,1:3,12", ["Anna", "Max"]),
        ("Tip,Max tip,Min odds", "2:0,1:3,1.5", ["Max", "Me"]),
        ("Max home,Max draw,Max away,Tip", "2.1,3.4,3.6,1", ["Me"]),
        ("Home %,Draw %,Away %,Max prob", "50,30,20,50", ["Me"]),
    ],
)
def test_max_tips_but_the_best_odds_are_nobodys(journal, headings, row, names):
    bring_in(journal, f"Date,Home,Away,{headings}\n2026-03-01,A,B,{row}")
    assert [each[0] for each in said(journal)[0]] == names


def test_chances_without_a_model_are_not_against_the_event(journal):
    bring_in(journal, "Date,Question,Chance with model,Chance without model\n2026-03-01,It,70,40")
    assert sorted(chance for _, chance in said(journal)[0]) == [0.4, 0.7]
