"""A reading or a mark means the same, typed or imported, under any of a station's series."""

from datetime import date, timedelta

import pytest

from forecastdesk.exchange import headings, totals
from forecastdesk.exchange.options import Ambiguous
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import outcomes, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.amounts import Amount, total_of
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, on_station
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import (
    Entry,
    Origin,
    Reading,
    Role,
)
from forecastdesk.model.results import OPEN
from forecastdesk.model.units import Unit
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review import listing, threshold
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.routine import remark_on
from forecastdesk.text import typed
from forecastdesk.workflows import import_summary
from tests import stations
from tests.stations import garden, read
from tests.support import (
    AT_THE_GAUGE,
    TODAY,
    answer,
    bring_in,
    facts,
    measure,
    preview,
    rain_series,
    say,
    settle,
    store,
)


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


def test_a_day_with_only_a_tag_and_a_result_is_found_by_its_tag(journal):
    table = "date,outcome,tags\n2026-03-01,rain,storm\n2026-03-02,rain,\n"
    data = journal.arrays(bring_in(journal, table, kind=Kind.RAIN).series.id)
    assert list(listing.wanted(data, listing.Query("#storm"))) == [True, False]


def test_a_models_amount_contradicts_no_mark(journal):
    series, day = rain_series(journal), TODAY - timedelta(2)
    modelled = Reading(day, day, Amount(1.0), Origin.MODEL)
    store(journal, series, [Entry(series.question_on(day), reading=modelled)])
    settle(journal, series, day, 0)
    assert "contradict" not in threshold.effect_of(
        journal.arrays(series.id), journal.readings(series), 2
    )


def test_a_total_over_two_days_ends_no_mark_whichever_way_it_comes(journal):
    bring_in(journal, "date,outcome\n2026-03-01,rain\n2026-03-02,rain", kind=Kind.RAIN)
    bring_in(journal, "date,amount (mm),span\n2026-03-02,0,2")
    assert [outcome for *_, outcome in facts(journal)] == ["rain", "rain"]


def test_an_amount_ends_the_mark_under_whichever_series_it_is_typed(journal):
    station, day = stations.garden(journal, ("Rain", "Rain amount")), TODAY - timedelta(2)
    settle(journal, station["Rain"], day, 1)
    stations.read(journal, station["Rain amount"], day, "5")
    assert stations.values(journal, "Rain") == {day.day: "rain"}


def test_a_files_reading_meets_the_marks_of_all_the_stations_series(journal):
    station, day = stations.garden(journal), TODAY - timedelta(2)
    settle(journal, station["Heavy rain"], day, 1)
    table = f"date,rain (mm)\n{day},7"
    [clash] = import_summary.clashes(preview(journal, table, "Rain").plan)
    assert "Heavy rain: the journal has No, the file Yes, 7 mm" in clash
    bring_in(journal, table, "Rain", Decisions(overwrite=True))
    assert stations.values(journal, "Heavy rain") == {day.day: "yes"}


def test_a_station_asks_for_an_event_once(journal):
    station = stations.garden(journal)["Frost"].station
    again = on_station(station, "Ice", Element.LOW, 0.0, is_below=True)
    with pytest.raises(InputError, match="“Frost” asks that already"):
        setting_up.save_station(journal, station, [again])


def test_a_rival_is_renamed_in_any_spelling_and_is_never_the_owner(journal):
    series = stations.garden(journal, rivals=("met office",))["Rain"]
    say(journal, series, TODAY, 0.4, forecaster="Met Office")
    setting_up.edit_forecaster(journal, "Met Office", "UKMO", Role.SOURCE)
    assert journal.series(series.id).rivals == ("UKMO",)
    with pytest.raises(InputError, match="your own rival"):
        setting_up.save_series(journal, series.with_station(rivals=("me",)))


def test_one_figure_is_not_the_result_of_several_questions(journal):
    high = stations.garden(journal)["High"]
    days = [(high, high.question_on(TODAY - timedelta(back))) for back in (2, 3)]
    with pytest.raises(InputError, match="cannot be the result here"):
        outcomes.record_figure(journal, days, "12")


def test_a_day_that_is_open_for_a_gap_is_not_explained_as_a_total(journal):
    series, day = rain_series(journal), TODAY - timedelta(1)
    reading = Reading(day, day, Amount(0.1, is_lower_limit=True))
    assert "gap" in remark_on(series, [Entry(series.question_on(day), reading=reading)])


def test_a_threshold_is_not_edited_into_another_series_event(journal):
    with pytest.raises(InputError, match="“Rain” asks that already"):
        setting_up.save_series(journal, stations.garden(journal)["Heavy rain"].with_threshold(0.2))


def test_a_total_can_be_corrected_in_the_amounts_row(journal):
    station = stations.garden(journal, ("Rain", "Rain amount"))
    measure(journal, station["Rain"], TODAY - timedelta(3), TODAY - timedelta(1), 12)
    assert 3 in Agenda(journal, journal.now()).routine(station["Rain amount"]).spans


def test_a_forecast_of_three_days_ago_is_not_todays_for_being_imported_today(journal):
    series = bring_in(
        journal, f"date,chance of rain,lead\n{TODAY},40,3", kind=Kind.RAIN, zone="UTC"
    ).series
    assert not Agenda(journal, journal.now()).routine(series).has_fresh(TODAY, "Me")


def test_taking_a_rivals_name_ends_the_rivalry(journal):
    series = stations.garden(journal, rivals=("Anna",))["Rain"]
    setting_up.edit_forecaster(journal, "Me", "Anna", Role.PERSON)
    assert journal.series(series.id).rivals == ()


def test_marking_rain_does_not_make_a_forecast_of_heavy_rain_late(journal, clock):
    station = stations.garden(journal)
    settle(journal, station["Rain"], TODAY, 0)
    clock.advance(hours=1)
    say(journal, station["Heavy rain"], TODAY, 0.6)
    clock.advance(days=1)
    stations.read(journal, station["Rain"], TODAY, "7")
    heavy = journal.entry_on(station["Heavy rain"], TODAY)
    assert not is_late(heavy, heavy.forecasts[0])


@pytest.mark.parametrize("by_file", [False, True])
@pytest.mark.parametrize("under", ["Rain", "Heavy rain"])
def test_a_forecast_after_a_mark_stays_late_when_a_reading_ends_it(journal, clock, under, by_file):
    station = stations.garden(journal)
    settle(journal, station["Rain"], TODAY, 0)
    say(journal, station["Rain"], TODAY, 0.99)
    clock.advance(days=1)
    if by_file:
        bring_in(journal, f"date,rain (mm)\n{TODAY},0", under, Decisions(overwrite=True))
    else:
        stations.read(journal, station[under], TODAY, "7")
    rain = journal.entry_on(station["Rain"], TODAY)
    assert rain.resolution is None
    assert is_late(rain, rain.forecasts[0])


def test_add_goes_by_the_unit_in_any_spelling(cli, journal):
    asked = "--series", "P", "--question", "The job", "--date", "2026-04-01"
    cli("add", "6-10", *asked, "--kind", "general", "--unit", "hours")
    cli("add", "6-12", *asked, "--unit", "h")
    assert len(journal.entries(journal.series_named("P"))) == 1
    stations.garden(journal)
    assert "not in F" in cli("add", "50", "--series", "High", "--unit", "F", ok=False).output


@pytest.mark.parametrize("overnight", ["yes", "no"])
def test_a_morning_without_an_amount_leaves_the_evenings(journal, overnight):
    rows = f"2026-03-01,18:00,4,yes\n2026-03-02,08:00,,{overnight}\n2026-03-03,08:00,0,no"
    series = bring_in(journal, f"Date,Time,Rain (mm),Rained\n{rows}\n2026-03-04,08:00,1,yes").series
    entry = journal.entry_on(series, date(2026, 3, 1))
    assert (entry.reading.amount.value, series.outcome_of(entry)) == (4, 0)


def test_a_mark_that_a_total_bears_out_still_keeps_a_forecast_late(journal, clock):
    series = rain_series(journal)
    settle(journal, series, TODAY, 1)
    clock.advance(hours=1)
    say(journal, series, TODAY, 0.01)
    clock.advance(days=2)
    measure(journal, series, TODAY, TODAY + DAY, 0)
    settle(journal, series, TODAY, 1)
    entry = journal.entry_on(series, TODAY)
    assert is_late(entry, entry.forecasts[0])


def test_rain_that_has_fallen_already_decides_staying_below_too(journal, clock):
    clock.set("2026-03-10 14:00")
    sheet = "Date,Rain (mm)\n2026-03-09,0\n2026-03-10,3"
    series = bring_in(journal, sheet, element=Element.RAIN, below=1.0).series
    assert series.outcome_of(journal.entry_on(series, TODAY)) == 1


def test_a_vouch_counts_though_the_clock_has_gone_back(journal, clock):
    series = rain_series(journal)
    settle(journal, series, TODAY, 0)
    clock.advance(minutes=-1)
    entry = say(journal, series, TODAY, 0.7, vouched=True)
    assert not is_late(entry, entry.forecasts[0])


def test_a_models_file_does_not_decide_a_day_that_is_still_running(journal):
    place = "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation"
    days = "time,precipitation_sum (mm)\n2026-03-09,2\n2026-03-10,3"
    series = bring_in(journal, f"{place}\n52.5,13.4,38,0,GMT,GMT\n\n{days}").series
    assert [entry.question.day.day for entry in journal.entries(series)] == [9]


@pytest.mark.parametrize(("origin", "days"), [(Origin.FILE, 1), (Origin.MODEL, 0)])
def test_only_a_measured_part_of_a_day_can_make_it_wet(journal, origin, days):
    part = {TODAY - DAY: Amount(5.7, is_lower_limit=True)}
    assert len(totals.as_batch(rain_series(journal), part, origin).entries) == days


def test_a_column_of_ids_does_not_make_daily_totals_fit_a_short_day(journal):
    rain_series(journal)
    with pytest.raises(Ambiguous, match="daily totals"):
        bring_in(journal, "Date,Rain (mm),Ref\n2026-03-02,1.5,a", "Rain", map=((Use.ID, "Ref"),))


def test_a_total_in_its_row_leaves_a_days_outcome_as_it_is(journal):
    bring_in(journal, "Date,Rain (mm),Days,Rained\n2026-03-03,0,3,yes", map=((Use.SPAN, "Days"),))
    assert [each[3] for each in facts(journal)] == ["dry", "dry", "rain"]


@pytest.mark.parametrize("stamp", ["2026-03-0{} 09:00", "2026030{}"])
def test_a_stray_quotation_mark_is_seen_with_any_form_of_date(journal, stamp):
    notes = "", '"heavy', "", '2" of snow', ""
    rows = (f"{stamp.format(day)},50,1.0,{note}" for day, note in enumerate(notes, 1))
    with pytest.raises(InputError, match="stray quotation mark"):
        bring_in(journal, "\n".join(["Date,Chance of rain,Rain mm,Note", *rows]))


def test_a_result_is_for_the_day_that_its_heading_names(journal):
    rained = "Rained day after tomorrow"
    table = f"Date,Chance of rain day after tomorrow,{rained}\n2026-03-01,70,yes"
    bring_in(journal, table, kind=Kind.RAIN, map=((Use.OUTCOME, rained),))
    assert facts(journal) == [("2026-03-03", "", [("Me", 0.7)], "rain")]


@pytest.fixture
def exported(cli, tmp_path):
    """A chance of rain, from a gauge in New York."""
    table, export = tmp_path / "rain.csv", tmp_path / "export.csv"
    table.write_text("Date,Chance of rain,Rain mm\n2026-03-01,90,1.0")
    cli("import", table, "--series", "R", "--zone", "America/New_York")
    cli("import", table, "--series", "Heavy", "--threshold", "5", "--station", "Garden")
    cli("export", export, "--series", "R")
    return export


def test_forecasts_of_one_event_are_not_scored_on_another(cli, exported):
    assert "asks about" in cli("import", exported, "--series", "Heavy", ok=False).output


def test_an_export_joins_no_station_with_other_days(cli, exported):
    refused = cli("import", exported, "--series", "New", "--station", "Garden", ok=False)
    assert "America/New_York" in refused.output


def test_a_result_that_was_taken_back_is_no_obstacle_to_a_left_over_figure(journal):
    series = rain_series(journal)
    stood = settle(journal, series, date(2026, 3, 9), 1)
    journal.undo()
    chosen = [(series, stood.question)]
    [saved] = outcomes.record_left_over(journal, chosen, "7", stood=stood, typed_at=None)
    assert saved.reading.amount.value == 7


def test_a_dry_night_does_not_undo_a_wet_evening_where_dry_is_the_event(journal):
    rows = "2026-03-01,18:00,0,\n2026-03-02,18:00,,no\n2026-03-03,08:00,,yes\n2026-03-04,18:00,0,"
    event = {"kind": Kind.DAILY, "element": Element.RAIN, "below": 1, "counter": False}
    bring_in(journal, f"Date,Time,Rain mm,Outcome\n{rows}", **event)
    assert ("2026-03-02", "", [], "no") in facts(journal)


def test_an_export_of_readings_alone_serves_any_threshold(cli, tmp_path):
    table, export = tmp_path / "rain.csv", tmp_path / "export.csv"
    table.write_text("Date,Rain mm\n2026-03-01,1.0")
    cli("import", table, "--series", "R")
    cli("export", export, "--series", "R")
    cli("import", table, "--series", "Heavy", "--threshold", "5")
    cli("import", export, "--series", "Heavy")
    with Journal(cli.path, cli.clock) as journal:
        assert facts(journal, "Heavy") == [("2026-03-01", "", [], "dry")]


def test_a_trace_with_a_gap_is_still_a_trace():
    assert total_of([Amount(0.0, True, True), Amount(0.0)]) == Amount(0.0, True, True)


def _type_a_total(journal, series, first, last, millimetres):
    measure(journal, series, first, last, millimetres)


def _import_a_total(journal, series, first, last, millimetres):
    table = f"date,rain_mm,span\n{last},{millimetres},{(last - first).days + 1}\n"
    bring_in(journal, table, series.name, Decisions(overwrite=True))


@pytest.mark.parametrize("give", [_type_a_total, _import_a_total])
def test_a_total_ends_the_mark_that_kept_any_of_its_days_open(journal, give):
    garden = stations.garden(journal, ("Rain", "Heavy rain"))
    first, middle, last = (date(2026, 3, day) for day in (4, 5, 6))
    give(journal, garden["Rain"], first, middle, 0)
    for series in garden.values():
        outcomes.reopen(journal, [(series, series.question_on(middle))])
        assert series.outcome_of(journal.entry_on(series, middle)) == OPEN
    give(journal, garden["Rain"], middle, last, 0)
    for series in garden.values():
        assert series.outcome_of(journal.entry_on(series, middle)) == 1


@pytest.mark.parametrize("give", [_type_a_total, _import_a_total])
def test_a_total_is_not_dated_back_to_a_mark_on_its_last_day(journal, clock, give):
    series = stations.garden(journal, ("Rain",))["Rain"]
    settle(journal, series, TODAY, outcome=0)
    say(journal, series, TODAY, 0.9)
    clock.set("2026-03-12 08:00")
    give(journal, series, TODAY - DAY, TODAY, 4)
    held = journal.entry_on(series, TODAY)
    assert held.reading.known_at.date() == date(2026, 3, 12)
    assert is_late(held, held.forecasts[0])


@pytest.mark.parametrize("days", ["7", "7.0"])
def test_a_gauge_that_is_never_read_daily_is_asked_about_its_days(journal, days):
    answer(journal, f"Date,Rain (mm),Days\n2026-02-07,12,{days}\n2026-02-14,0,{days}", "Yes")
    readings = journal.holdings(journal.series_named("S")).readings
    assert [(each.first.day, each.last.day) for each in readings] == [(1, 7), (8, 14)]


@pytest.mark.parametrize(
    "files",
    [
        ["date,outcome,rain (mm)\n2026-03-05,rain,0.5"],
        ["date,outcome\n2026-03-05,rain", "date,rain (mm)\n2026-03-05,0.5"],
    ],
)
def test_a_reading_takes_the_place_of_a_mark_that_it_bears_out(journal, files):
    series = stations.garden(journal, ("Rain",))["Rain"]
    for table in files:
        bring_in(journal, table, "Rain")
    setting_up.save_series(journal, journal.series(series.id).with_threshold(1.0))
    assert facts(journal, "Rain")[0][3] == "dry"


@pytest.mark.parametrize("into", ["Rain", "Heavy rain"])
def test_a_mornings_drizzle_does_not_make_a_forecast_of_heavy_rain_late(journal, clock, into):
    heavy = garden(journal, ("Rain", "Heavy rain"))["Heavy rain"]
    bring_in(journal, f"date,rain (mm)\n{TODAY - DAY},2\n{TODAY},1", into)
    clock.advance(hours=1)
    entry = say(journal, heavy, TODAY, 0.3)
    assert not is_late(entry, entry.forecasts[-1])


def test_a_mild_night_undoes_the_ice_day_that_the_evening_marked(journal):
    station = garden(journal, ("High",))["High"].station
    setting_up.save_series(journal, on_station(station, "Ice", Element.HIGH, 0.0, is_below=True))
    rows = "2026-03-01 18:00,,yes\n2026-03-02 07:00,,no\n2026-03-03 07:00,4,\n2026-03-04 07:00,5,"
    bring_in(journal, f"date,high (°C),outcome\n{rows}", "Ice")
    assert facts(journal, "Ice")[0][3] == "no"


def test_a_thresholds_effect_counts_a_part_of_a_day_that_would_then_decide(journal):
    rain = garden(journal, ("Rain",))["Rain"].with_threshold(2.0)
    setting_up.save_series(journal, rain)
    bring_in(journal, "date,rain (mm)\n2026-03-05,0\n2026-03-07,≥1", "Rain")
    measure(journal, rain, date(2026, 3, 6), date(2026, 3, 8), 3.0)
    effect = threshold.effect_of(journal.arrays(rain.id), journal.readings(rain), 0.5)
    assert "outcome of 1 day," in effect


def test_a_rain_table_with_only_ticks_is_asked_about(journal):
    table = "Date,Chance,Outcome\n2026-03-01,40%,yes\n2026-03-02,20%,\n2026-03-03,70%,yes"
    answer(journal, table, "did not happen", kind=Kind.RAIN)
    assert [outcome for *_, outcome in facts(journal)] == ["rain", "dry", "rain"]


def test_a_gauges_day_has_no_result_while_the_day_before_still_runs(journal):
    rain = rain_series(journal, rules=AT_THE_GAUGE)
    with pytest.raises(InputError, match="too early"):
        read(journal, rain, TODAY, "4.2")


def test_a_counters_jump_is_left_out_and_not_stored_as_damage(journal, cli):
    rows = (f"2026-03-0{day},{mm}" for day, mm in enumerate((210, 212, 2315, 2316), 1))
    bring_in(journal, "\n".join(["date,rain (mm)", *rows]), kind=Kind.RAIN, counter=True)
    assert [each.amount.value for each in journal.readings(journal.series_named("S"))] == [2, 1]


def test_a_chance_of_rain_is_none_of_staying_below_it(journal):
    station = garden(journal, ("High",))["High"].station
    setting_up.save_series(journal, on_station(station, "Dry", Element.RAIN, 1.0, is_below=True))
    with pytest.raises(InputError, match="is not the chance of"):
        bring_in(journal, "Date,Chance of rain >= 1 mm,Rain (mm)\n2026-02-14,90,8", "Dry")
