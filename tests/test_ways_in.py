"""The same thing means the same, whichever way it comes in."""

from datetime import timedelta

import pytest

from forecastdesk.exchange import cells, headings
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import forecasting
from forecastdesk.model.bets import Wager
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.units import Unit
from forecastdesk.text import bets, chat_lines, tips, typed
from tests.support import TODAY, bring_in, facts, match_series, preview, rain_series


@pytest.mark.parametrize(
    ("kind", "header", "row"),
    [
        (Kind.RAIN, "chance,outcome", "40,rain"),
        (Kind.DAILY, "chance,outcome", "40,yes"),
        (Kind.NUMBER, "estimate,actual", "4,5"),
    ],
)
def test_a_day_that_has_only_a_tag_keeps_it(journal, kind, header, row):
    bring_in(journal, f"date,{header},tags\n2026-03-01,{row},\n2026-03-02,,,away\n", kind=kind)
    entries = journal.entries(journal.series_named("S"))
    assert [entry.question.tags for entry in entries] == [(), ("away",)]


def test_adding_a_day_again_keeps_its_note_and_its_tags(journal):
    series = rain_series(journal)
    for tag, note in (("Home", "Fog at dawn"), ("home", "Gauge frozen"), ("cold", "fog at dawn")):
        day = series.question_on(TODAY, tags=(tag,), note=note)
        forecasting.add_question(journal, series, day, None)
    held = journal.entry_on(series, TODAY).question
    assert (held.tags, held.note) == (("Home", "cold"), "Fog at dawn\nGauge frozen")


def test_a_files_note_stands_under_the_one_that_is_there_and_only_once(journal):
    for note in ("Fog", "Fog lifted", "Fog lifted"):
        bring_in(journal, f"date,chance of rain,note\n2026-03-01,40,{note}\n", kind=Kind.RAIN)
    assert journal.entries(journal.series_named("S"))[0].question.note == "Fog\nFog lifted"


@pytest.mark.parametrize(
    ("element", "spelling", "stored"),
    [
        (Element.GUST, "knots", 18.52),
        (Element.GUST, "kph", 10),
        (Element.RAIN, "millimetres", 10),
        (Element.RAIN, "l/m2", 10),
        (Element.HIGH, "deg F", -12.222222),
    ],
)
def test_a_unit_is_spelt_alike_in_a_heading_and_after_a_number(element, spelling, stored):
    unit = headings.parse(f"{element} ({spelling})").unit
    assert Measure(element, unit).stored(10) == stored
    assert typed.amount(f"10 {spelling}", Measure.as_stored(element)).value == stored


def test_an_unknown_unit_is_no_amount():
    assert not typed.is_amount("10 buckets")
    with pytest.raises(InputError, match="is no amount of rain"):
        typed.amount("10 buckets", Measure(Element.RAIN, Unit.MM))


@pytest.mark.parametrize("score", ["2:1", "2-1", "2–1", "2—1", "2 : 1"])
def test_a_score_is_one_in_a_tip_a_cell_and_a_chat(journal, score):
    match = match_series(journal).question_on(TODAY, home="Northby", away="Eastwick")
    assert tips.read_tip(score, match, 0.55).exact_score == cells.goals(score) == (2, 1)
    assert chat_lines.is_bare(score)
    [listed] = chat_lines.bare_list([score], are_matches=True)
    assert typed.goals(listed) == (2, 1)


@pytest.mark.parametrize("mangled", ["2-Jan", "02. Feb", "Jan-02", "2 März"])
def test_a_score_that_a_spreadsheet_took_for_a_date_is_named(mangled):
    with pytest.raises(InputError, match="into a date"):
        cells.goals(mangled)


def test_right_says_nothing_of_a_tip_without_a_favourite(journal):
    rows = "date,question,tip,correct\n2026-03-01,It snows,50,right\n"
    as_a_tip = {"map": ((Use.TIP, "tip"), (Use.OUTCOME, "correct"))}
    assert "does not say what happened" in str(preview(journal, rows, **as_a_tip).problem)
    bring_in(journal, rows.replace("50", "30"), **as_a_tip)
    assert facts(journal) == [("2026-03-01", "It snows", [("Me", 0.3)], "no")]


@pytest.mark.parametrize(
    ("word", "wager"), [("", Wager.BOTH_SCORE), ("Y", Wager.BOTH_SCORE), ("N", Wager.NOT_BOTH)]
)
def test_both_to_score_takes_any_yes_or_no(word, wager):
    assert bets.backed("BTTS", word).wager is wager
    assert bets.backed("BTTS", "1H") is None


def test_a_day_three_weeks_off_can_be_tipped_in_the_grid_as_by_file(journal):
    tippable = journal.tippable(rain_series(journal), TODAY, TODAY)
    assert TODAY + timedelta(21) in [entry.question.day for entry in tippable]


def test_the_commands_outcomes_are_parted_by_commas_alone(cli, journal):
    asked = "--question", "Who wins", "--date", "2026-04-01", "--outcomes", "#1,Tom; Jerry"
    cli("add", "60", "40", "--series", "P", "--kind", "general", *asked)
    [entry] = journal.entries(journal.series_named("P"))
    assert entry.question.outcomes == ("#1", "Tom; Jerry")
