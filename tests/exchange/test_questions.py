"""A file that can be read in two ways gets a question, and the answer is remembered."""

from datetime import date

import pytest

from forecastdesk.exchange.options import BadRows, UnclearColumns
from forecastdesk.exchange.uses import Use
from forecastdesk.model import choice
from tests.support import answer, bring_in, facts, general_series, offered, preview, say, settle


def said_and_came(journal):
    return [row[2:] for row in facts(journal)]


@pytest.mark.parametrize(
    "heading", ["Chance of dry", "Dry %", "Clear sky probability", "P(no rain)"]
)
def test_a_chance_of_dry_is_asked_about_and_turned_round(journal, heading):
    answer(journal, f"Date,{heading},Rain (mm)\n2026-01-13,70,0", "no rain")
    assert said_and_came(journal) == [([("Me", 0.3)], "dry")]


@pytest.mark.parametrize(
    "headings", ["Precip (mm),Obs Precip (mm)", "Rain mm,Measured mm", "Regen (mm),Gemessen (mm)"]
)
def test_of_two_amounts_the_user_picks(journal, headings):
    content = f"Date,PoP,{headings}\n2026-01-13,70,4,0"
    answer(journal, content, headings.split(",")[1])
    assert said_and_came(journal) == [([("Me", 0.7)], "dry")]


def test_an_amount_that_is_called_a_forecast_is_never_the_result(journal):
    bring_in(journal, "Date,PoP,Forecast rain (mm),Rain (mm)\n2026-01-13,70,4,0")
    assert said_and_came(journal) == [([("Me", 0.7)], "dry")]


def test_of_two_thresholds_the_chosen_one_decides_column_and_outcome(journal):
    answer(journal, "Date,P(>=0.2 mm),P(>=5 mm),Rain (mm)\n2026-01-13,80,10,3", "5 mm")
    assert said_and_came(journal) == [([("Me", 0.1)], "dry")]


def test_a_chance_for_another_threshold_does_not_enter_a_series(journal):
    bring_in(journal, "Date,PoP,Rain (mm)\n2026-01-12,80,3")
    found = preview(journal, "Date,Chance of 5 mm,Rain (mm)\n2026-01-13,10,3")
    assert isinstance(found.problem, UnclearColumns)


@pytest.mark.parametrize("heading", ["Station", "NUM_POSTE", "ville"])
def test_of_several_places_the_user_picks(journal, heading):
    rows = [f"2026-01-1{day},{place},{mm}" for day in "345" for place, mm in (("A", 0), ("B", 4))]
    answer(journal, "\n".join([f"Date,{heading},Rain (mm)", *rows]), "B")
    assert [row[3] for row in facts(journal)] == ["rain"] * 3


def test_an_amount_of_money_does_not_make_a_rain_series(journal):
    content = "Date,Team,Bet Amount,Chance\n2026-01-13,Ajax,100,60"
    assert preview(journal, content).problem.option == "kind"


@pytest.mark.parametrize(
    "headings", ["HomeOdds,DrawOdds,AwayOdds", "h_odd,d_odd,a_odd", "odds_home,odds_draw,odds_away"]
)
def test_joined_words_are_split(journal, headings):
    content = f"Round Number,MatchDate,HomeTeam,AwayTeam,{headings}\n3,2026-01-13,A,B,2,4,4"
    plan = bring_in(journal, content)
    assert facts(journal)[0][2] == [("Me", 0.5, 0.25)]
    assert [question.round for question in plan.questions.values()] == ["3"]


def test_a_guess_is_marked_and_what_is_unused_is_said(journal):
    found = preview(journal, "Date,Wind,Me,Rain (mm)\n2026-01-13,NW,30,0")
    assert found.guessed == {2}
    assert "A guess: “Me” is read as “Chance”." in found.batch.notes
    notes = preview(journal, "Date,Home,Away,Odds\n2026-01-13,A,B,1.5").batch.notes
    assert "No chances were read, though “Odds” may hold them." in notes


def matches(*results, heading="Result"):
    rows = [f"2026-01-{day:02},H{day},A{day},{result}" for day, result in enumerate(results, 1)]
    return "\n".join([f"Date,Home,Away,{heading}", *rows])


def test_an_unknown_result_is_asked_about_and_never_skipped(journal):
    content = matches("H", "U", "A", "U")
    assert preview(journal, content, skip_bad_rows=True).problem.option == "means"
    answer(journal, content, "Draw")
    assert [row[3] for row in facts(journal)] == ["home", "draw", "away", "draw"]


def test_a_column_that_mostly_fails_is_no_bad_row(journal):
    rows = [f"2026-01-1{day},{chance},0" for day, chance in enumerate([30, 140, 250, 60, 310])]
    content = "\n".join(["Date,Chance,Rain (mm)", *rows])
    assert "What does “Chance” hold?" in str(preview(journal, content, skip_bad_rows=True).problem)


def test_the_command_line_offers_no_skipping_for_a_column(cli, tmp_path):
    (tmp_path / "m.csv").write_text(matches("H", "U", "A", "U"))
    command = ("import", tmp_path / "m.csv", "--series", "S")
    refusal = cli(*command, ok=False)
    assert "skip" not in refusal.stderr
    cli(*command, *offered(refusal, "Draw"))
    assert cli.report("S")["happened"] == {"home": 1, "draw": 2, "away": 1}


def test_one_slip_among_many_is_a_bad_row_and_can_be_mended(journal):
    content = matches(*"HDA" * 8, "Q")
    assert isinstance(preview(journal, content).problem, BadRows)
    bring_in(journal, content, mends=((26, "Result", "A"),))
    assert facts(journal)[-1][3] == "away"


def test_a_word_in_place_of_dates_can_mean_that_none_is_known(journal):
    content = matches("H", "A") + "".join(f"\nlater,X{n},Y{n}," for n in range(3))
    assert answer(journal, content, "Nothing").left_out.total() == 3
    assert len(facts(journal)) == 2


def test_a_list_without_dates_is_asked_for_one(journal):
    content = "Prediction,Probability,Outcome\nIt comes,70,yes"
    assert preview(journal, content).problem.option == "date"
    bring_in(journal, content, date=date(2025, 12, 31))
    assert facts(journal) == [("2025-12-31", "It comes", [("Me", 0.7)], "yes")]


def test_next_weeks_file_needs_no_answers_but_another_header_does(journal):
    answer(journal, "Date,Chance of dry,Rain (mm)\n2026-01-13,70,0", "no rain")
    bring_in(journal, "Date,Chance of dry,Rain (mm)\n2026-01-20,10,5")
    assert said_and_came(journal)[1] == ([("Me", 0.9)], "rain")
    assert preview(journal, "Date,Dry %,Rain (mm)\n2026-01-21,10,5").problem.option == "map"


def test_a_remembered_order_of_dates_yields_to_what_a_file_shows(journal):
    header = "Date,PoP,Rain (mm)\n"
    answer(journal, header + "01/02/2026,70,0", "Day first")
    bring_in(journal, header + "03/02/2026,70,0")
    bring_in(journal, header + "02/04/2026,70,0\n02/14/2026,70,0")
    assert [row[0][5:] for row in facts(journal)] == ["02-01", "02-03", "02-04", "02-14"]


def test_what_is_said_now_outranks_what_is_remembered(journal):
    header = "Date,Chance of dry,Rain (mm)\n"
    answer(journal, header + "2026-01-13,70,0", "no rain")
    bring_in(journal, header + "2026-01-14,70,0", map=((Use.PROBABILITY, "Chance of dry"),))
    assert [row[2] for row in facts(journal)] == [[("Me", 0.3)], [("Me", 0.7)]]


@pytest.mark.parametrize(
    ("encoding", "home", "away"),
    [
        ("cp1250", "Śląsk Wrocław", "Górnik Łęczna"),
        ("cp1251", "Спартак Москва", "Динамо Киев"),
        ("cp1254", "Beşiktaş", "Başakşehir"),
    ],
)
def test_another_code_page_is_asked_about_with_its_names(journal, encoding, home, away):
    content = f"Date,Home,Away,Result\n2026-01-13,{home},{away},H".encode(encoding)
    answer(journal, content, home.split()[0])
    assert facts(journal)[0][1] == f"{home} v {away}"


def test_western_text_is_read_unasked_and_its_encoding_named(journal):
    content = "Date,Home,Away\n2026-01-13,1. FC Köln,Atlético Málaga".encode("cp1252")
    assert preview(journal, content).encoding == "cp1252"
    bring_in(journal, content)
    assert facts(journal)[0][1] == "1. FC Köln v Atlético Málaga"


def test_a_total_row_does_not_decide_the_scale(journal):
    bring_in(journal, "date,chance,rain mm\n2026-01-01,0.9,3\n2026-01-02,0.4,0\nTotal,1.3,3")
    assert [row[2] for row in facts(journal)] == [[("Me", 0.9)], [("Me", 0.4)]]


@pytest.mark.parametrize("made", ["2026-03-10", "2026-03-10 07:00"])
def test_a_forecast_dated_after_the_journals_result_is_late(journal, clock, made):
    clock.set("2026-03-01 08:00")
    series = general_series(journal)
    question = series.question_on(date(2026, 6, 1), title="It comes")
    say(journal, series, question, 0.5)
    settle(journal, series, question, 0)
    clock.set("2026-03-10 08:00")
    bring_in(
        journal, f"question,due,name,chance,made\nIt comes,2026-06-01,Ann,99,{made}", "Personal"
    )
    assert choice.late(journal.arrays(series.id)).tolist() == [False, True]


@pytest.mark.parametrize("known", ["2026-03-01", "2026-03-01 00:00:00"])
def test_a_spreadsheets_midnight_makes_no_forecast_late(journal, known):
    row = f"It comes,2026-03-05,80,2026-03-01 08:00,yes,{known}"
    plan = bring_in(journal, f"question,due,chance,made,outcome,resolved on\n{row}", zone="UTC")
    assert choice.late(journal.arrays(plan.series.id)).tolist() == [False]
