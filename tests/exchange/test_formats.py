"""Publishers' layouts, with invented rows."""

import csv
import io
import re
import zipfile

import pytest

from forecastdesk.exchange.options import Ambiguous
from forecastdesk.model.records import Origin, Role
from forecastdesk.model.units import Unit
from tests.support import bring_in, facts, preview, rain_series, utc

SEASON = (
    "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,B365H,B365D,B365A,PSH,PSD,PSA\n"
    "D1,01/08/25,19:30,Northby,Eastwick,2,0,A,2.6,2.4,4.3,,,\n"
    "D1,08/08/25,14:30,Eastwick,Northby,,,,1.2,7\n"
)


@pytest.mark.parametrize(
    "content",
    [
        SEASON,
        SEASON.replace(",", ";").replace(".", ",").replace("/", "."),
        SEASON + "Total,,,,,2,0,,3.8\n",
    ],
)
def test_a_football_data_season(journal, content):
    found = preview(journal, content)
    plan = bring_in(journal, content)
    assert facts(journal) == [
        ("2025-08-01", "Northby v Eastwick", [("Bet365", 0.372994, 0.404779)], "home"),
        ("2025-08-08", "Eastwick v Northby", [], "open"),
    ]
    first, second = (entry.question for entry in journal.entries(plan.series))
    assert (first.cutoff, first.competition, first.season, second.round) == (
        utc("2025-08-01 18:30"),
        "Bundesliga",
        "2025/26",
        "2",
    )
    assert plan.forecasts[0][1].belief.odds == (2.6, 2.4, 4.3)
    assert journal.arrays(plan.series.id).role_of("Bet365") is Role.BOOKMAKER
    assert "contradicts the goals" in found.batch.notes[0]


def test_of_several_leagues_the_user_picks(journal):
    mixed = SEASON.replace("D1,08", "E0,08")
    assert [a.spelling for a in preview(journal, mixed).problem.replies] == [
        "Div=D1",
        "Div=E0",
        "'Div=*'",
    ]
    assert len(bring_in(journal, mixed, only=("Div", "E0")).questions.values()) == 1


def test_fivethirtyeight_puts_the_tie_last_and_knockouts_are_left_out(journal):
    plan = bring_in(
        journal,
        "date,league,team1,team2,prob1,prob2,probtie,score1,score2\n"
        "2022-11-20,Cup,A,B,0.2,0.5,0.3,0,2\n2022-12-03,Cup,B,C,0.6,0.4,0.0,1,1",
    )
    assert facts(journal) == [("2022-11-20", "A v B", [("FiveThirtyEight", 0.2, 0.3)], "away")]
    assert plan.left_out.total() == 1


def test_internationals_on_consecutive_days_are_two_matches(journal):
    content = (
        "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n"
        "2020-01-01,A,B,1,0,Friendly,X,Y,TRUE\n2020-01-02,A,B,0,0,Friendly,X,Y,FALSE"
    )
    assert [(q.tags, q.neutral) for q in bring_in(journal, content).questions.values()] == [
        (("Friendly",), True),
        (("Friendly",), False),
    ]
    assert bring_in(journal, content).size == 0


def dly(*slots):
    return "XXX00000001202501PRCP" + "".join(slots) + "-9999   " * (31 - len(slots))


GAUGES = {
    "GHCN-Daily": dly("   25  X", "    0T X", "    0P X", "  999 GX"),
    "NOAA NCEI": 'STATION,DATE,PRCP,PRCP_ATTRIBUTES\nX,2025-01-01,2.5,",,N"\nX,2025-01-02,0,"T,,N"\nX,2025-01-03,0,"P,,N"\nX,2025-01-04,-9999,',
    "Deutscher Wetterdienst": (
        "STATIONS_ID;MESS_DATUM; RSK;eor\n 1;20250101; 2.5;eor\n "
        "1;20250102; 0.0;eor\n 1;20250103;-999;eor"
    ),
    "KNMI weather station": (
        "SOURCE: KNMI, a text; with marks\n\n# STN,YYYYMMDD, RH\n "
        "1,20250101, 25\n 1,20250102, -1\n 1,20250103, "
    ),
    "KNMI rain station": "STN,YYYYMMDD, RD, SX,\n1,20250102, 25, ,\n1,20250103, 0, ,",
    "Environment Canada": (
        "Date/Time,Total Rain (mm),Total Precip (mm),Total Precip "
        "Flag\n2025-01-01,0,2.5,\n2025-01-02,0,0,T\n2025-01-03,0,0,C"
    ),
    "CoCoRaHS": (
        "ObservationDate,StationNumber,TotalPrecipAmt\n2025-01-03, "
        "X, T\n2025-01-02, X, 0.10\n2025-01-04, X, NA"
    ),
    "Open-Meteo": (
        "latitude,utc_offset_seconds\n52.5,0\n\ntime,precipitation_sum "
        "(mm)\n2025-01-01,2.5\n2025-01-02,0.0\n2025-01-03,NaN"
    ),
}


@pytest.mark.parametrize("name", GAUGES)
def test_a_station_file(journal, name):
    options = {"unit": Unit.MM} if name == "NOAA NCEI" else {}
    assert preview(journal, GAUGES[name], **options).format.name == name
    plan = bring_in(journal, GAUGES[name], **options)
    readings = sorted(
        (e.question.day.isoformat(), round(e.reading.amount.value, 1))
        for e in journal.entries(plan.series)
    )
    assert readings == [("2025-01-01", 2.5), ("2025-01-02", 0)]
    assert plan.readings[0].origin is (Origin.MODEL if name == "Open-Meteo" else Origin.FILE)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (" ".join(GAUGES["GHCN-Daily"].split()), "fixed spacing"),
        ("STATION,DATE,PRCP\nX,2025-01,70\nX,2025-02,50", "one value a month"),
        ("STATION,DATE,PRCP\nX,Jan-25,70\nX,Feb-25,50", "one value a month"),
        (
            "STATION,DATE,PRCP\nX,2025-01-01,70\nX,2025-02-01,50\nX,2025-03-01,9",
            "one value a month",
        ),
        ("STATIONS_ID;MESS_DATUM;RSK\n1;20250101;-999", "no usable reading"),
    ],
)
def test_station_files_that_would_mislead_are_refused(journal, content, why):
    assert why in str(preview(journal, content, unit=(Unit.MM,)).problem)


def test_daily_totals_need_a_whole_day(journal):
    rain_series(journal)
    problem = preview(journal, GAUGES["Deutscher Wetterdienst"], "Rain").problem
    assert isinstance(problem, Ambiguous)
    assert bring_in(
        journal, GAUGES["Deutscher Wetterdienst"], "Rain", window=problem.replies[0].value
    ).series.window.is_whole_day


def fatebook(*rows):
    head = (
        "Question title,Multiple choice option,Forecast created "
        "by,Forecast (scale = 0-1),Forecast created at,"
        "Resolution,Question created by,Question created at,Question resolve by"
    )
    return "\n".join([head, *(f"{row},Ann,2025-01-01 09:00:3,2025-02-01 23:00:0" for row in rows)])


def test_fatebook_carries_options_forward_and_splits_those_that_do_not_add_up(journal):
    content = fatebook(
        *("Who wins,A,Ann,0.6,2025-01-01 09:00:3,NO", "Who wins,B,Ann,0.4,2025-01-01 09:00:3,YES"),
        "Who wins,B,Ann,0.9,2025-01-05 09:00:0,YES",
        *(
            "Who comes,A,Ann,0.9,2025-01-01 09:00:3,YES",
            "Who comes,B,Ben,0.8,2025-01-01 09:00:3,AMBIGUOUS",
        ),
    )
    assert preview(journal, content).problem.option == "me"
    bring_in(journal, content, me="Ann")
    assert [row[1:] for row in facts(journal)] == [
        ("Who wins", [("Me", 0.4), ("Me", 0.6)], "B"),
        ("Who comes – A", [("Me", 0.9)], "yes"),
        ("Who comes – B", [("Ben", 0.8)], "void"),
    ]
    assert (
        bring_in(journal, content.replace("2025-02-01", "2025-03-01"), me="Ann").new["question"]
        == 0
    )


def test_fatebook_keeps_comments_and_a_nameless_forecast_is_not_the_users(journal):
    content = fatebook(
        "It comes,,Ann,0.9,2025-01-01 09:00:3,YES", "It comes,,,0.2,2025-01-02 09:00:3,YES"
    )
    head, *rows = content.splitlines()
    content = "\n".join([head + ",Question comments", *(row + ",Ben: I doubt it" for row in rows)])
    (question,) = bring_in(journal, content, me="Ann").questions.values()
    assert facts(journal)[0][2] == [("Me", 0.9), ("Someone without a name", 0.2)]
    assert question.note == "Ben: I doubt it"


def test_the_geometric_mean_of_metaculus_lists_no_first_and_need_not_add_up(journal):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "question_data.csv",
            "Question ID,Question Title,Question Type,Scheduled Close Time,Resolution\n"
            "1,It comes,binary,2025-02-01 00:00:00+00:00,yes",
        )
        archive.writestr(
            "forecast_data.csv",
            "Question ID,Forecaster ID,Forecaster Username,Start Time,Probability Yes,"
            'Probability Yes Per Category\n1,,geometric_mean,2025-01-01 07:00:00+00:00,,"[0.18, 0.72]"',
        )
    bring_in(journal, data.getvalue())
    assert facts(journal)[0][2][0][1] == 0.8


def test_metaculus(journal):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "question_data.csv",
            "Question ID,Question Title,Question Type,MC Options "
            "(All),Scheduled Close Time,Resolution\n"
            "1,Which,multiple_choice,\"['A', 'B', 'C']\",2025-02-01 "
            "00:00:00+00:00,B\n2,How many,notebook,,2025-02-01 00:00:00+00:00,7",
        )
        archive.writestr(
            "forecast_data.csv",
            "Question ID,Forecaster ID,Forecaster Username,Start "
            "Time,Probability Yes,Probability Yes Per Category\n"
            '1,9,ann,2025-01-01 07:00:00.1+00:00,,"[0.25, 0.75, None]"\n1,,recency_weighted,2025-01-01 07:00:00+00:00,,"[0.2, 0.2, 0.6]"',
        )
    assert bring_in(journal, data.getvalue()).left_out.total() == 1
    assert facts(journal) == [
        ("2025-02-01", "Which", [("Me", 0.25, 0.75), ("Metaculus community", 0.2, 0.2)], "B")
    ]


def test_metaculus_ids_that_a_spreadsheet_gave_a_decimal_point(journal, shared):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(shared / "journals/metaculus_data.zip") as old,
        zipfile.ZipFile(data, "w") as new,
    ):
        new.writestr("question_data.csv", old.read("question_data.csv"))
        new.writestr(
            "forecast_data.csv", re.sub(rb"(?m)^(\d+),", rb"\1.0,", old.read("forecast_data.csv"))
        )
    assert bring_in(journal, data.getvalue()).new["forecast"] > 0


def test_predictionbook(journal):
    rows = (
        "1,[Final] A,A,70,true,5,",
        "2,[Final] B,B,30,false,5,",
        "3,It snows,It snows,20,,,2023-03-01 10:00:00 UTC",
    )
    head = "id,description_with_group,description,mean_confidence,outcome,prediction_group_id,last_judgement_at,created_at,deadline,creator_label"
    bring_in(
        journal,
        "\n".join(
            [head, *(f"{row},2023-01-01 09:00:00 UTC,2023-02-01 12:00:00 UTC,Ann" for row in rows)]
        ),
    )
    assert [row[1:] for row in facts(journal)] == [
        ("Final", [("Me", 0.7)], "A"),
        ("It snows", [("Me", 0.2)], "open"),
    ]


def test_every_real_football_file_gives_the_counts_in_the_file_itself(journal, shared, clock):
    clock.set("2026-12-31")
    for path in sorted((shared / "football").glob("*.csv")):
        rows = [
            r
            for r in csv.DictReader(io.StringIO(path.read_text("utf-8-sig", "replace")))
            if r.get("Date") or r.get("date")
        ]
        rows = [row for row in rows if float(row.get("probtie", 1))]
        everything = {"only": ("Div", "*")} if "fixtures" in path.name else {}
        plan = preview(journal, path.read_bytes(), **everything).plan
        with_goals = sum(
            any(row.get(h) for h in ("FTHG", "HG", "score1", "home_score")) for row in rows
        )
        matches = len({(r["date"], r["home"]) for r in rows}) if "tips" in path.name else len(rows)
        assert (len(plan.questions.values()), len(plan.resolutions)) == (matches, with_goals), (
            path.name
        )


@pytest.mark.parametrize(
    ("name", "me", "counts"),
    [
        ("fatebook-forecasts.csv", "Sample Alpha", (6, 9, 5)),
        ("metaculus_data.zip", None, (4, 6, 3)),
        ("predictionbook-my_predictions.csv", None, (5, 5, 3)),
    ],
)
def test_the_sample_journals(journal, shared, name, me, counts):
    plan = bring_in(journal, (shared / "journals" / name).read_bytes(), me=me)
    assert (len(plan.questions.values()), len(plan.forecasts), len(plan.resolutions)) == counts


def test_a_no_break_space_does_not_split_a_fatebook_question(journal):
    rows = "It comes,,Ann,0.9,2025-01-01 09:00:3,YES", "It\xa0comes,,Ann,0.7,2025-01-02 09:00:3,YES"
    bring_in(journal, fatebook(*rows))
    assert [row[1:3] for row in facts(journal)] == [("It comes", [("Me", 0.7), ("Me", 0.9)])]
