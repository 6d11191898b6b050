"""Numbers and dates: worked values, honest forecasters, and the way through files."""

import io
import json
import zipfile
from datetime import date, datetime, time

import numpy as np
import pytest

from forecastdesk.estimators import usual_numbers
from forecastdesk.journal import health
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import DAY, day_number
from forecastdesk.model.results import Stated, Value
from forecastdesk.review import numbers
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.scoring import intervals
from forecastdesk.text import bets, estimates, show
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows.club import secretary
from tests.support import TODAY, Cli, answer, bring_in, preview

NOW = datetime.combine(TODAY, time(8))


def march(day):
    return day_number(date(2026, 3, day))


def test_the_worked_values():
    said = np.array([[12, 14, 16], [12, 14, 16], [14, 14, 14]], float)
    errors = intervals.error(said, np.array([15.2, 19, 19]))
    assert errors == pytest.approx([0.6667, 3.9333, 5], abs=5e-5)


def test_gains_stay_within_one():
    pick = np.random.default_rng(0)
    own, rival = np.sort(pick.normal(0, 5, (2, 500, 3)))
    scaled = intervals.scaled_gains(own, rival, pick.normal(0, 50, 500), np.zeros(500, bool))
    assert 0.9 < np.abs(scaled).max() <= 1


def test_few_honest_forecasters_are_told_of_a_fault_in_a_year_of_daily_looks():
    values = np.random.default_rng(1).normal(size=(2000, 365))
    honest, ranged = np.tile([-1.28155, 0, 1.28155], (365, 1)), np.ones(365, bool)
    # No fault is named within 2.5 standard deviations, so only the other days need a look.
    told = 0
    for each in values:
        drifts = np.cumsum([(each < -1.28155) - 0.1, (each > 1.28155) - 0.1, (each > 0) - 0.5], 1)
        is_far = (np.abs(drifts) > 2.5 * np.sqrt([[0.09], [0.09], [0.25]] * np.arange(1, 366))).any(
            0
        )
        looks = np.flatnonzero(is_far) + 1
        told += any(intervals.faults(honest[:n], each[:n], ranged[:n]) for n in looks)
    assert told <= 100


def test_a_value_on_a_limit_counts_in_the_forecasters_favour():
    said, ranged = np.tile([1.0, 2, 3], (300, 1)), np.ones(300, bool)
    assert intervals.faults(said, np.tile([1.0, 2, 3], 100), ranged) == set()
    assert intervals.Fault.TOO_OFTEN_ABOVE in intervals.faults(
        said, np.tile([1, 2, 3.1], 100), ranged
    )


def test_the_usual_rests_on_ten_earlier_days_near_that_time_of_year():
    days = np.arange(400)
    found = usual_numbers.by_time_of_year(
        days, days * 1.0, np.array([9, 10, 365]), intervals.LEVELS
    )
    assert np.isnan(found[0]).all()
    assert found[1] == pytest.approx([0.9, 4.5, 8.1])
    assert found[2] == pytest.approx(np.quantile([*range(16), *range(351, 365)], intervals.LEVELS))


@pytest.mark.parametrize(
    ("text", "title", "said", "unit", "due"),
    [
        ("The move takes 6-10 hours", "The move takes", (8, (6, 10)), "hours", None),
        ("It takes 6 to 10 h by Friday", "It takes by Friday", (8, (6, 10)), "h", 13),
        ("High tomorrow 12 ±2", "High tomorrow", (12, (10, 14)), "number", 11),
        ("Low tomorrow: -5 to -2 °C", "Low tomorrow", (-3.5, (-5, -2)), "°C", 11),
        ("Steps today 8,000 (6,000-12,000)", "Steps today", (8000, (6000, 12000)), "number", 10),
        ("The bill is about 40 €", "The bill is", (40, None), "€", None),
        (
            "Kitchen done: 10 to 24 March",
            "Kitchen done",
            (march(17), (march(10), march(24))),
            "date",
            24,
        ),
        ("It takes between 6 and 10 hours", "It takes", (8, (6, 10)), "hours", None),
        ("It costs £40-60", "It costs", (50, (40, 60)), "£", None),
        ("Done March 12-14", "Done", (march(13), (march(12), march(14))), "date", 14),
        ("Done 12-14 March", "Done", (march(13), (march(12), march(14))), "date", 14),
        ("Done from 11 March to 21 March", "Done", (march(16), (march(11), march(21))), "date", 21),
    ],
)
def test_a_line_can_end_in_an_estimate(text, title, said, unit, due):
    line = read_line(text, NOW)
    assert (line.title, (line.belief.middle, line.belief.limits)) == (title, said)
    assert (line.outcomes, line.due) == ((unit,), due and date(2026, 3, due))


@pytest.mark.parametrize("text", ["Leeds lose 1-2", "Champions in 2026-27", "Steps over 80"])
def test_a_score_or_a_season_is_no_estimate(text):
    assert read_line(text, NOW).belief is None


def test_thousands_are_read_as_the_country_writes_them():
    assert [estimates.number(text) for text in ("8,000", "8.000", "0,500", "1,5")] == [
        8000,
        8,
        0.5,
        1.5,
    ]
    show.use_locale("de_DE")
    assert [estimates.number(text) for text in ("8,000", "8.000")] == [8, 8000]


def told(journal):
    """Each question's first forecast in figures, and its result."""
    return [
        (getattr(entry.forecasts[0].belief, "middle", None), entry.result)
        for entry in journal.entries(journal.series_named("S"))
    ]


@pytest.mark.parametrize(
    ("content", "words", "truth"),
    [
        ('Date,From,To,Actual\n2026-01-01,900,"1,200",-999', "thousands", [(1050, None)]),
        ("Due,Question,Estimate,Actual\n2026-01-25,Guests,40,", "Estimates", [(40, None)]),
        ("Due,Question,Estimate,Actual\n2026-01-25,Goals,2,1", "Estimates", [(2, Value(1))]),
        (
            "Due,Question,Estimate,Actual\n2026-01-25,Roof,03/02/2026,03/05/2026",
            "Month first",
            [(march(2), Value(march(5)))],
        ),
        (
            "Date,From,To,Forecast high,Forecast low,Actual\n2026-01-05,1,9,5,2,6",
            "Forecast high",
            [(5, Value(6))],
        ),
        ("Date,Question,P10,P50,P90,Actual\n2026-01-06,Beans,60,65,200,70", "", [(65, Value(70))]),
        (
            "Due,Question,Probability,Estimate,Actual\n2026-01-05,Parcel,70,,yes\n2026-01-06,Goals,,2,1",
            "",
            [(None, Stated(0)), (2, Value(1))],
        ),
    ],
)
def test_a_table_of_estimates_is_read_rightly_or_asked_about(journal, content, words, truth):
    answer(journal, content, words) if words else bring_in(journal, content)
    assert told(journal) == truth


def test_two_units_in_one_table_are_refused(journal):
    content = "Date,Estimate (kg),Actual (lb)\n2026-01-01,80,177"
    assert "kg and lb" in str(preview(journal, content, kind=Kind.NUMBER).problem)


def fill(cli):
    task, kitchen = (
        ("--series", "P", "--question", "The move"),
        ("--series", "P", "--question", "Kitchen"),
    )
    cli("add", "6-10", *task, "--kind", "general", "--unit", "hours", "--date", "2026-03-11")
    cli("add", "12 to 21 March", *kitchen, "--unit", "date", "--date", "2026-03-21")
    cli("add", "70", "--series", "P", "--question", "It comes by Friday")
    for value in ("-3", "1", "4"):
        cli("add", "-2 to 2", "--series", "Low", "--kind", "number", "--unit", "°C")
        cli("add", "80", "--series", "I run", "--kind", "daily")
        cli.clock.advance(days=1)
        cli("resolve", value, "--series", "Low")
        cli("resolve", "yes", "--series", "I run")
    cli.clock.advance(days=12)
    assert "above your range" in cli("resolve", "12", *task).output
    cli("resolve", "23 March", *kitchen)
    cli("resolve", "yes", "--series", "P", "--question", "It comes")


def test_numbers_on_the_command_line(cli):
    fill(cli)
    low, personal = cli.report("Low"), cli.report("P")["forecasters"]["Me"]
    assert low["readings"] == {"n": 3, "mean": pytest.approx(2 / 3)}
    assert low["forecasters"]["Me"]["numbers"] == {
        "n": 3,
        "error": pytest.approx((1.9333 + 0.6 + 2.9333) / 3, abs=1e-4),
        "mae": pytest.approx(8 / 3),
        "bias": pytest.approx(-2 / 3),
        "ranges": 3,
        "below": 1,
        "above": 1,
        "ratio": None,
        "baselines": {"climatology": None, "persistence": {"error": 3.5, "verdict": "undecided"}},
    }
    # 12 hours for 8, and 13 days for 6.5.
    assert (personal["n"], personal["numbers"]["n"], personal["numbers"]["ratio"]) == (1, 2, 1.75)
    assert health.problems(cli.path) == []
    assert "no estimate" in cli("add", "soon", "--series", "Low", ok=False).stderr


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_numbers_and_habits_survive_export_and_import(cli, tmp_path, suffix):
    fill(cli)
    other = Cli(tmp_path / "other.fdesk", cli.clock)
    for name in ("P", "Low", "I run"):
        cli("export", file := tmp_path / f"{name}.{suffix}", "--series", name)
        other("import", file, "--series", name)
        assert other.report(name) == cli.report(name)
        assert other("report", "--series", name).output == cli("report", "--series", name).output
        assert "New: nothing." in cli("import", file, "--series", name).output


def test_a_newer_file_corrects_a_value(journal):
    for value in (5, 0):
        bring_in(journal, f"Date,From,To,Actual\n2026-01-01,1,3,{value}")
    assert journal.entries(journal.series_named("S"))[0].result.value == 0


def test_a_lean_is_named_once_it_is_beyond_chance(cli, tmp_path):
    rows = [f"Task {n},{date(2025, 1, 1) + n * DAY},3,4,7,6" for n in range(40)]
    for count, sentence in ((8, "within chance"), (40, "things come to 1.5 times your guess")):
        (tmp_path / "t.csv").write_text(
            "\n".join(["Question,Due,From,Estimate,To,Actual", *rows[:count]])
        )
        cli("import", tmp_path / "t.csv", "--series", "S")
        assert sentence in cli("report", "--series", "S").output


def test_metaculus_curves_become_ranges(journal):
    data, curve = io.BytesIO(), json.dumps(np.linspace(0, 1, 11).round(1).tolist())
    days = [str(date(2025, 1, 1) + n * 10 * DAY) for n in range(11)]
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "question_data.csv",
            "Question ID,Question Title,Question Type,Continuous Range,Scheduled Close Time,Resolution\n"
            f'1,How many,numeric,"{[2**n for n in range(11)]}",2025-02-01 00:00:00+00:00,40.0\n'
            f'2,When,date,"{days}",2025-02-02 00:00:00+00:00,2025-03-01T12:00:00Z',
        )
        archive.writestr(
            "forecast_data.csv",
            "Question ID,Forecaster ID,Forecaster Username,Start Time,Continuous CDF\n"
            + "".join(f'{n},9,ann,2025-01-01 07:00:00+00:00,"{curve}"\n' for n in (1, 2)),
        )
    bring_in(journal, data.getvalue())
    first = day_number(date(2025, 1, 1))
    assert [
        (entry.forecasts[0].belief.middle, entry.forecasts[0].belief.limits, entry.result.value)
        for entry in journal.entries(journal.series_named("S"))
    ] == [(32, (2, 512), 40), (first + 50, (first + 10, first + 90), first + 59)]


def test_a_club_takes_no_numbers(cli, journal):

    fill(cli)
    for name in ("P", "Low", "I run"):
        with pytest.raises(InputError, match="A club plays on"):
            secretary.start_club(journal, journal.series_named(name), "Club", "Sam")


def contest(cli, tmp_path, rows):
    """The figures against the day before, of rows of From, Forecast, To and Actual."""
    lines = [f"{date(2025, 1, 1) + n * DAY},{row}" for n, row in enumerate(rows)]
    (tmp_path / "n.csv").write_text("\n".join(["Date,From,Forecast,To,Actual", *lines]))
    cli("import", tmp_path / "n.csv", "--series", "S")
    return cli.report("S")["forecasters"]["Me"]["numbers"]["baselines"]["persistence"]


def test_a_range_gains_nothing_over_a_bare_number_that_knows_as_much(cli, tmp_path):
    rows = ["0,10,20,0", "-10,0,10,10"] * 100  # each middle is the day before's value
    assert contest(cli, tmp_path, rows) == {"error": 10, "verdict": "undecided"}


def test_no_verdict_goes_against_the_total(cli, tmp_path):
    rows = ["-1,0,1,0", "0,1,2,1"] * 100 + ["0,9000,9001,0"]
    assert contest(cli, tmp_path, rows)["verdict"] == "undecided"


def test_honest_ranges_five_days_ahead_are_seldom_faulted():
    random, ranged, told = np.random.default_rng(5), np.ones(365, bool), 0
    honest = np.tile([-1.2816, 0, 1.2816], (365, 1))
    for _ in range(200):
        misses = np.convolve(random.normal(size=370), np.ones(6) / 6**0.5, "valid")
        looks = range(14, 365, 14)
        told += any(intervals.faults(honest[:n], misses[:n], ranged[:n], lead=5) for n in looks)
    assert told <= 10


@pytest.mark.parametrize(("others", "verdict"), [("A", "better"), ("ABC", "undecided")])
def test_among_more_people_a_verdict_on_numbers_takes_more_evidence(journal, others, verdict):
    said = {"Me": 10} | dict.fromkeys(others, 20)
    rows = [f"2026-01-0{day},{name},{said[name]},10" for day in range(1, 8) for name in said]
    table = "\n".join(["Date,Name,Estimate,Actual", *rows])
    card = Scorecard(journal.arrays(bring_in(journal, table, kind=Kind.NUMBER).series.id), "Me")
    # Seven full gains give E of about 56: over 40, and under the 240 of four people.
    assert numbers.against(card, numbers.estimates_of(card), "A").verdict == verdict


@pytest.mark.parametrize("sign", "€£₹¥")
def test_money_is_read_and_shown_as_in_a_bet(sign):
    assert estimates.with_unit("400 to 600", (sign,)) == f"{sign}400 to {sign}600"
    assert bets.in_money(-4, sign).endswith(f"{sign}4.00")
    assert read_line(f"The repair costs {sign}400-600 by Friday", NOW).outcomes == (sign,)


@pytest.mark.parametrize("locale", ["fr_FR", "sv_SE", "de_CH"])
def test_money_has_one_sign_however_its_thousands_are_parted(locale):
    show.use_locale(locale)
    assert bets.in_money(1234567, "€").count("€") == 1


def test_a_column_headed_value_is_what_came(journal):
    bring_in(journal, "date,estimate,value\n2026-03-01,12,14", kind=Kind.NUMBER)
    assert told(journal) == [(12, Value(14))]
