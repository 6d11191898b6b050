"""Observers' registers, winnings-only bet logs and lists of estimates."""

import pytest

from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind
from forecastdesk.model.units import Unit
from tests.support import answer, bring_in, facts, preview


def outcomes(journal):
    return [outcome for *_, outcome in facts(journal)]


def ledger(journal):
    return journal.ledger(journal.series_named("S").id, journal.now())


def test_a_no_that_was_correct_did_not_happen(journal):
    bring_in(journal, "Question,My pick,Confidence,Due,Correct?\nSam moves,No,80%,2025-06-30,Yes")
    assert facts(journal)[0][2:] == ([("Me", 0.2)], "no")


def test_a_rating_beside_a_chance_is_no_forecaster(journal):
    bring_in(journal, "Date,Chance of rain,How sure,Rain (mm)\n2026-03-01,80,4,3")
    assert facts(journal)[0][2] == [("Me", 0.8)]


def test_a_picks_rating_out_of_ten_is_asked_about(journal):
    table = (
        "Date,Home,Away,Pick,Confidence (1-10)\n2026-01-18,Ulm,Kiel,1,10\n2026-01-18,Aue,Hof,1,3"
    )
    assert "may only rank" in str(preview(journal, table).problem)


def test_only_rows_that_name_the_away_side_first_are_turned(journal):
    rows = "2026-01-18,Cowboys @ Bears,17-24\n2026-01-19,Lions vs Jets,30-10"
    answer(journal, f"Date,Game,Score\n{rows}", "The away side's")
    assert outcomes(journal) == ["home", "home"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Gewinn", "5 0 10"), ("Profit", "5 0 10"), ("Return", "15 - 15"), ("Return", "15 _ 15")],
)
def test_a_log_with_only_its_winnings(journal, heading, cells):
    bets = (
        "2025-01-13,Ulm,1.5,10",
        "2025-01-14,Kiel,3,5",
        "2025-01-15,Aue,3,5",
        "2025-01-16,Hof,9,1",
    )
    money = [*cells.split(), "_"]
    rows = (f"{bet},{cell.strip('_')}" for bet, cell in zip(bets, money, strict=True))
    answer(journal, "\n".join([f"Date,Selection,Odds,Stake,{heading}", *rows]), "lost")
    assert list(ledger(journal).settlement) == ["won", "lost", "won", "open"]


@pytest.mark.parametrize(("heading", "cells"), [("Remarks", ("3 day total", "")), ("Days", (3, 1))])
def test_a_total_after_a_holiday(journal, heading, cells):
    rows = "2025-08-14,90,,\n2025-08-15,90,,\n2025-08-16,10,12.4,{}\n2025-08-17,10,0,{}"
    bring_in(journal, f"Date,Chance of rain,Rain (mm),{heading}\n{rows.format(*cells)}")
    assert outcomes(journal) == ["open", "open", "open", "dry"]


def test_a_register_that_leaves_dry_days_empty(journal):
    rows = (f"2025-08-1{at},{mm}" for at, mm in enumerate((2, "", "", "", 12.4)))
    answer(journal, "\n".join(["Date,Rain (mm)", *rows]), "It was dry")
    assert outcomes(journal) == ["rain", "dry", "dry", "dry", "rain"]


def test_a_year_with_its_months_across(journal):
    rows = [f"{day},0,{'Spur' if day < 29 else ''},{day % 2 * 5}" for day in range(1, 32)]
    sheet = "\n".join(["Rainfall 2025 (mm),,,", "Day,Jan,Feb,Mar", *rows, "Total,0,0,49.6"])
    bring_in(journal, sheet)
    assert outcomes(journal) == ["dry"] * (31 + 28) + ["rain", "dry"] * 15 + ["rain"]
    assert "a line above" in str(preview(journal, sheet.replace(" 2025", "")).problem)


def test_year_and_month_written_once_and_a_months_total(journal):
    bring_in(journal, "Year,Month,Day,Rain (mm)\n2025,1,30,0\n,,31,4\nJanuary total,,,4\n,2,1,0")
    assert [day for day, *_ in facts(journal)] == ["2025-01-30", "2025-01-31", "2025-02-01"]


def test_a_chance_of_frost_starts_a_series_on_frost(journal):
    answer(journal, "Date,Chance of frost,Low (°C)\n2025-01-13,80%,-2", "frost")
    assert facts(journal)[0][2:] == ([("Me", 0.8)], "yes")


def test_estimates_of_money(journal):
    bring_in(journal, 'Date,Item,Estimate,Actual\n2025-01-13,Kitchen,£800,"£9,500"', thousands=True)
    series = journal.series_named("S")
    [entry] = journal.entries(series)
    assert (entry.question.outcomes, entry.forecasts[0].belief) == (("£",), Estimate(800))
    assert series.value_of(entry) == 9500


def test_a_range_in_one_cell(journal):
    low = {"kind": Kind.NUMBER, "element": Element.LOW, "unit": (Unit.CELSIUS,)}
    bring_in(journal, "Date,Forecast low,Low\n2025-01-13,-3 to -1,0", **low)
    assert journal.entries(journal.series_named("S"))[0].forecasts[0].belief == Estimate(
        -2, (-3, -1)
    )


def test_german_predictions(journal):
    headings = "Erstellt am;Vorhersage;Wahrscheinlichkeit;Stichtag;Eingetreten?"
    bring_in(journal, f"{headings}\n13.01.2025;Es schneit;70%;28.02.2025;ja")
    assert facts(journal) == [("2025-02-28", "Es schneit", [("Me", 0.7)], "yes")]


def test_a_cell_among_several_months_is_not_mended_in_the_wrong_one(journal):
    block = "Date,Forecast,Rain (mm)"
    sheet = f"{block},{block}\n2026-01-02,10%,0,2026-02-02,400%,0"
    assert "in the file" in str(preview(journal, sheet, mends=((2, "Forecast", "40%"),)).problem)


def test_a_correct_answer_is_what_happened(journal):
    bring_in(
        journal, "Question,My pick,Confidence,Due,Correct answer\nSam moves,No,80%,2025-06-30,No"
    )
    assert outcomes(journal) == ["no"]


def test_a_confidence_beside_someone_elses_chance_is_ones_own(journal):
    bring_in(journal, "Question,Due,Confidence,Market probability\nSam moves,2025-06-30,80%,60%")
    assert facts(journal)[0][2] == [("Market", 0.6), ("Me", 0.8)]


def test_a_remark_on_the_weeks_total_leaves_the_day_alone(journal):
    bring_in(journal, "Date,Rain (mm),Remarks\n2025-08-15,0,\n2025-08-16,5,7-day total 31 mm")
    assert outcomes(journal) == ["dry", "rain"]


@pytest.mark.parametrize(
    ("title", "months", "problem"),
    [
        ("Rainfall in 2025", "Jan,Feb,Mar", "which unit"),
        ("Rainfall 2024/25 (mm)", "Nov,Dec,Jan", "one year"),
        ("Sunshine hours 2025", "Jan,Feb,Mar", "only for a station"),
    ],
)
def test_months_across_are_not_guessed_at(journal, title, months, problem):
    sheet = f"{title},,,\nDay,{months}\n1,5,0,2\n2,0,1,0"
    assert problem in str(preview(journal, sheet).problem)


def test_a_results_meaning_leaves_the_amounts_alone(journal):
    table = "Date,Rain (mm),Rained\n2025-08-15,1,1\n2025-08-16,,\n2025-08-17,0,0"
    bring_in(journal, table, means=(("1", "rain"), ("", "dry")))
    assert outcomes(journal) == ["rain", "dry", "dry"]


def test_columns_of_ones_and_noughts_are_no_goals(journal):
    table = "Date,Home,Away,Tip home,Tip away\n2026-01-17,Ulm,Aue,1,0\n2026-01-17,Hof,Kiel,0,1"
    assert "Tip away" in preview(journal, table).sheet.headings


@pytest.mark.parametrize("heading", ["Correct (Y/N)", "Got it right?", "Right or wrong"])
def test_a_verdict_is_on_the_pick(journal, heading):
    bring_in(journal, f"Question,My pick,Confidence,Due,{heading}\nSam moves,No,80%,2025-06-30,Yes")
    assert outcomes(journal) == ["no"]


@pytest.mark.parametrize(
    ("rows", "span"),
    [
        ("2025-08-13,0,\n2025-08-16,12,3 day total", 3),
        ("2025-08-14,-,\n2025-08-15,n/a,\n2025-08-16,12,3 day total", 3),
        ("2025-08-17,1,\n2025-08-16,12,3 day total\n2025-08-15,,", 3),
        ("2025-08-16,12,3 day total\n2025-08-15,4,", 1),
        ("2025-08-16,12,3 day total: 12.0mm", 3),
        ("2025-08-16,12,3 day total 14-16 Aug", 3),
        ("2025-08-16,12,90 day total 9000 mm", 1),
        ("2025-08-16,12,7-day total 31 mm", 1),
        ("2025-08-16,12,7-day total 31 so far", 1),
        ("2025-08-16,12,7-day total 3.1 cm", 1),
        ("2025-08-16,12,3 day total 1.2 cm", 3),
        ("2025-08-16,12,3 day total 16 Aug", 3),
        ("2025-08-16,12,3 day total 72 hours", 3),
        ("2025-08-16,12,3 day total 14.8. - 16.8.", 3),
        ("2025-08-16,12,7-day total 31 to 9am", 1),
        ("2025-08-16,12,7-day total 15", 1),
        ("2025-08-16,9,3 day total 13 to 16 August", 3),
        ("2025-08-16,2,3 day total 13 Aug to 16 Aug", 3),
        ("2025-08-16,2,3 day total 13.08.2025", 3),
        ("2025-08-16,2,3 day total 9 to 9", 3),
        ("2025-08-16,2,3 day total 14 - 16", 3),
        ("2025-08-16,2,3 day total 14 - 16.8.", 3),
        ("2025-08-16,2,7-day total 10 - today 2", 1),
        ("2025-08-16,2,7-day total 10 and sunny", 1),
        ("2025-08-16,2,7-day total 10 and 12mm last week", 1),
        ("2025-08-16,2,3 day total 14 to 16th", 3),
        ("2025-08-16,2,3 day total 14 until today", 3),
        ("2025-08-16,2,3 day total 14 of August", 3),
        ("2025-08-16,2,3 day total 14 Thu to 16 Sat", 3),
        ("2025-08-16,2,7-day total 10 - 2 today", 1),
        ("2025-08-16,2,7-day total 12 of which 2 today", 1),
        ("2025-08-16,2,7-day total 12.4 (new record)", 1),
        ("2025-08-16,2,7-day total 15 so far", 1),
        ("2025-08-16,12,3 day total 9.30am", 3),
        ("2025-08-16,12,3 day total 14 to 16", 3),
        ("2025-08-16,12,7-day total 31.5.", 1),
        ("2025-08-16,12,3 day total 15 and 16 Aug", 3),
        ("2025-08-16,12,3 day total 0900 reading", 3),
        ("2025-08-16,12,7-day total 31 and rising", 1),
        ("2025-08-16,12,3 day total 12 in gauge", 3),
        ("2025-08-16,12,7-day total 31...", 1),
    ],
)
def test_a_remark_makes_a_total_of_days_without_amounts(journal, rows, span):
    series = bring_in(journal, f"Date,Rain (mm),Remarks\n{rows}").series
    readings = [entry.reading for entry in journal.entries(series) if entry.reading]
    assert {each.span for each in readings if each.last.day == 16} == {span}


def test_a_registers_title_may_name_its_hour(journal):
    bring_in(journal, "Rainfall 2025 (mm) at 0900 hours,,,\nDay,Jan,Feb,Mar\n1,5,0,2\n2,0,1,0")
    assert outcomes(journal)[:2] == ["rain", "dry"]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [("1,X,2,Score", "50,30,20,2-0"), ("Tip,Score", "1,2-0"), ("Tip,Result", "1,H")],
)
def test_forecasts_beside_stakes_are_not_passed_over(journal, headings, cells):
    table = f"Date,Home,Away,Odds,Stake,{headings}\n2026-01-05,Ulm,Aue,2.1,£10,{cells}"
    assert preview(journal, table).problem.option == "bets"
    new = bring_in(journal, table, bets=False).new
    assert (new["forecast"], new["bet"], outcomes(journal)) == (1, 0, ["home"])


@pytest.mark.parametrize(("headings", "cells"), [("Score,Result", ","), ("1,X,2", "2.1,3.3,3.5")])
def test_a_bet_log_with_prices_or_an_empty_score_is_one(journal, headings, cells):
    table = f"Date,Match,Selection,Odds,Stake,{headings}\n2026-01-05,Ulm - Aue,Ulm,2.1,10,{cells}"
    assert bring_in(journal, table).new["bet"] == 1


def test_the_preview_can_show_every_role_that_a_bet_log_takes(journal):
    found = preview(journal, "Date,Home,Away,Selection,Odds,Stake\n2026-01-05,Ulm,Aue,Ulm,2.1,10")
    assert len(found.uses) == 6
    assert set(found.uses.values()) <= found.format.own_uses
