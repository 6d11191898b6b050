"""People's own tables, as they really save them."""

import io
import zipfile
from datetime import date, time

import pytest

from forecastdesk.exchange import source
from forecastdesk.exchange.options import Ambiguous, BadRows, ChanceScale, DateOrder
from forecastdesk.exchange.uses import Use
from forecastdesk.model.kinds import Kind
from forecastdesk.model.units import Unit
from tests.support import bring_in, facts, preview, workbook

DIARY = "Date,Chance of rain,Rain (mm)\n2026-01-12,80,4.2\n2026-01-13,5,0\n2026-01-14,35,0.1\n"
EXPECTED = [
    ("2026-01-12", "", [("Me", 0.8)], "rain"),
    ("2026-01-13", "", [("Me", 0.05)], "dry"),
    ("2026-01-14", "", [("Me", 0.35)], "dry"),
]
HEADER, *ROWS = DIARY.splitlines()


def ods(rows):
    cells = "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
            for cell in row
        )
        + "</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f'<office:spreadsheet><table:table table:name="Rain">{cells}</table:table></office:spreadsheet>'
        archive.writestr(
            "content.xml",
            "<office:document-content "
            f"{spaces}><office:body>{body}</office:body></office:document-content>",
        )
    return data.getvalue()


def with_dates(*days):
    return "\n".join([HEADER, *(f'"{day}"{row[10:]}' for day, row in zip(days, ROWS, strict=True))])


SAME_DIARY = {
    "semicolons and decimal commas": DIARY.replace(",", ";").replace(".", ","),
    "tabs, padding and capitals": DIARY.upper().replace(",", " \t ").replace("\n", "\r\n"),
    "utf-16": DIARY.encode("utf-16"),
    "windows-1252 under a title": ("Café Müller, Regen 2026\n\n" + DIARY).encode("cp1252"),
    "reversed, with blank and repeated rows": "\n".join(
        [HEADER, ROWS[2], ",,", HEADER, ROWS[1], "", ROWS[0], ROWS[0]]
    ),
    "a total and a remark below": DIARY + "Total,,4.3\nGauge moved in spring\n",
    "a row of units": "Date,Forecast,Rain\n,%,mm\n" + "\n".join(ROWS),
    "percent signs and a trace": DIARY.replace(",80,", ",80 %,").replace(",5,0", ",5%,T"),
    "fractions": "day,PoP,rain_mm\n2026-01-12,0.8,4.2\n2026-01-13,.05,0\n2026-01-14,3.5e-1,0.1",
    "inches": "Date,PoP (%),Precip (in)\n2026-01-12,80,0.17\n2026-01-13,5,0\n2026-01-14,35,0.004",
    "day first": with_dates("12/1/26", "13/1/26", "14/1/26"),
    "month first": with_dates("1/12/2026", "1/13/2026", "1/14/2026"),
    "month names": with_dates("Mon 12 Jan 2026", "January 13, 2026", "14. Januar 2026"),
    "midnight added": with_dates("2026-01-12 00:00:00", "2026-01-13T00:00", "14.01.2026 0:00"),
    "serial dates": with_dates(46034, 46035, 46036),
    "year, month and day": "Year,Month,Day,Chance,Rain mm\n" + "\n".join(ROWS).replace("-", ","),
    "ods": ods([line.split(",") for line in DIARY.splitlines()]),
    "xlsx behind a cover sheet": workbook(
        {
            "About": [["My rain diary"]],
            "Log": [
                [],
                ["2026"],
                ["Date", "Chance", "Rain (mm)"],
                [date(2026, 1, 12), 0.8, 4.2],
                [date(2026, 1, 13), 0.05, 0],
                [date(2026, 1, 14), 0.35, 0.1],
            ],
        }
    ),
}


@pytest.mark.parametrize("form", SAME_DIARY)
def test_every_form_of_a_diary_gives_the_same(journal, form):
    bring_in(journal, SAME_DIARY[form])
    assert facts(journal) == EXPECTED


@pytest.mark.parametrize(
    ("content", "option", "answer", "first"),
    [
        (
            "date,chance,rain_mm\n01/02/2026,30,1",
            "dates",
            DateOrder.MDY,
            ("2026-01-02", "", [("Me", 0.3)], "rain"),
        ),
        (
            "date,chance,rain_mm\n2026-01-01,0.3,1\n2026-01-02,45,0",
            "scale",
            ChanceScale.PERCENT,
            ("2026-01-01", "", [("Me", 0.003)], "rain"),
        ),
        (
            "date,chance,rain\n2026-01-01,30,0.01",
            "unit",
            (Unit.INCH,),
            ("2026-01-01", "", [("Me", 0.3)], "rain"),
        ),
        (
            "date,chance,Did it rain?\n2026-01-01,30,no",
            "kind",
            Kind.RAIN,
            ("2026-01-01", "", [("Me", 0.3)], "dry"),
        ),
    ],
)
def test_what_a_file_leaves_open_is_asked(journal, content, option, answer, first):
    problem = preview(journal, content).problem
    assert isinstance(problem, Ambiguous)
    assert problem.option == option
    bring_in(journal, content, **{option: answer})
    assert facts(journal)[0] == first


@pytest.mark.parametrize(
    ("row", "names"),
    [
        ("2026-01-15,450,0", "Line 5, column “Chance of rain”, value “450”"),
        ("2026-02-31,40,0", "Line 5, column “Date”, value “2026-02-31”"),
        ("2026-01-15,40,9999", "value “9999”"),
        ("2026-01-15,40,0,5", "more cells than the header"),
        ("2026-01-12,70,4.2", "Line 2 has another forecast"),
    ],
)
def test_a_row_that_cannot_be_right_stops_the_import_unless_skipped(journal, row, names):
    problem = preview(journal, DIARY + row).problem
    assert isinstance(problem, BadRows)
    assert names in str(problem)
    bring_in(journal, DIARY + row, skip_bad_rows=True)
    assert facts(journal) == EXPECTED


def test_a_workbook_names_the_row_as_the_spreadsheet_numbers_it(journal):
    book = workbook({"Log": [[], [], ["Date", "Chance", "Rain (mm)"], [date(2026, 1, 12), 450, 1]]})
    assert str(preview(journal, book).problem).startswith("Line 4")


def test_dates_that_a_spreadsheet_half_converted_are_refused(journal):
    days = [
        date(2026, 10, 1),
        date(2026, 11, 1),
        date(2026, 12, 1),
        "13/01/2026",
        "14/01/2026",
        "15/01/2026",
    ]
    book = workbook({"Log": [HEADER.split(","), *([day, 30, 0] for day in days)]})
    assert "swapped day and month" in str(preview(journal, book).problem)


@pytest.mark.parametrize(
    ("cells", "remark"), [(("25", "0"), "635 mm of rain"), (("0.2", ""), "if they mean dry")]
)
def test_likely_slips_are_pointed_out(journal, cells, remark):
    content = "date,chance,rain (in)\n2026-01-01,30,{}\n2026-01-02,30,{}".format(*cells)
    assert remark in preview(journal, content).batch.notes[0]


def test_missing_is_not_dry(journal):
    bring_in(journal, "date,chance,rain_mm\n2026-01-01,30,NA\n2026-01-02,,-999\n2026-01-03,NaN,0")
    assert [row[2:] for row in facts(journal)] == [([("Me", 0.3)], "open"), ([], "dry")]


def test_results_for_days_to_come_are_left_out(journal):
    assert (
        bring_in(journal, DIARY + "2026-03-11,30,0").left_out[
            "results for days that are not over yet"
        ]
        == 1
    )
    assert facts(journal)[-1][3] == "open"


def test_several_columns_are_forecasters_or_leads(journal):
    bring_in(journal, "date,My forecast,Met Office chance,rain_mm\n2026-01-01,30,40,0")
    assert facts(journal)[0][2] == [("Me", 0.3), ("Met Office", 0.4)]
    plan = bring_in(journal, "date,0_days_out,12 days ahead,rain_mm\n2026-01-01,30,40,0", "T")
    assert [(f.forecaster, f.lead) for _, f in plan.forecasts] == [("Me", 0), ("Me", 12)]


def test_pasted_cells_without_a_header_can_be_mapped(journal):
    cells = "\n".join(ROWS).replace(",", "\t")
    bring_in(
        journal,
        cells,
        map=((Use.PROBABILITY, "Column 2"), (Use.AMOUNT, "Column 3")),
        unit=(Unit.MM,),
    )
    assert facts(journal) == EXPECTED


def test_timed_readings_are_summed_over_the_window(journal):
    hours = [
        f"2026-01-0{day} {hour:02}:00,{0.3 * (day == 2 and hour in (0, 4, 9))}"
        for day in (1, 2, 3)
        for hour in range(24)
    ]
    plan = bring_in(journal, "\n".join(["time,rain (mm)", *hours]), window=(time(9), time(9)))
    assert [reading.amount.value for reading in plan.readings] == [0.9, 0]
    assert plan.left_out["days with gaps in their readings"] == 2


TIP = [("2026-01-17", "Köln v M'gladbach", [("Anna", 0.5, 0.3)], "draw")]


@pytest.mark.parametrize(
    "content",
    [
        "date,home,away,forecaster,1,X,2,result\n2026-01-17,Köln,M'gladbach,Anna,50,30,20,1-1",
        "Datum;Heim;Gast;Name;1;X;2;Ergebnis\n17.01.2026;Köln;M'gladbach;Anna;0,5;0,3;0,2;01:01:00",
        "Date,Match,Who,Home,Draw,Away,Result\n2026-01-17,Köln v M'gladbach,Anna,50%,30%,,D",
    ],
)
def test_every_form_of_a_tips_table_gives_the_same(journal, content):
    bring_in(journal, content)
    assert facts(journal) == TIP


def test_members_side_by_side_and_odds(journal):
    bring_in(
        journal,
        "date,home,away,Anna 1,Anna X,Anna 2,Ben 1,Ben X,Ben 2\n2026-01-17,A,B,50,30,20,10,20,70",
    )
    assert facts(journal)[0][2] == [("Anna", 0.5, 0.3), ("Ben", 0.1, 0.2)]
    bring_in(journal, "date,home,away,1,X,2\n2026-01-17,A,B,2.6,2.4,4.3", "T")
    assert facts(journal, "T")[0][2] == [("Me", 0.372994, 0.404779)]


@pytest.mark.parametrize(
    ("cells", "why"), [("60,40,30,", "130%"), ("50,30,20,02-Jan", "into a date")]
)
def test_bad_tips_are_named(journal, cells, why):
    assert why in str(
        preview(journal, f"date,home,away,1,X,2,score\n2026-01-17,A,B,{cells}").problem
    )


def test_general_questions_with_their_revisions(journal):
    plan = bring_in(
        journal,
        "Question,Date,Due,Probability,Outcome,Tags\nIt comes,2026-01-01,2026-02-01,60,yes,home\n"
        "It comes,2026-01-20,2026-02-01,90,yes,post\nIt sells,2026-01-01,2026-02-02,20,void,",
    )
    assert [row[1:] for row in facts(journal)] == [
        ("It comes", [("Me", 0.6), ("Me", 0.9)], "yes"),
        ("It sells", [("Me", 0.2)], "void"),
    ]
    assert [f.lead for _, f in plan.forecasts] == [31, 12, 32]
    assert next(iter(plan.questions.values())).tags == ("home", "post")


def zipped(size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.csv", bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: "x\n" * 1_000_001, "number of rows"),
        (lambda: DIARY + "2026-01-15,40," + "9" * 120_000, "100,000 characters"),
        (lambda: DIARY + '2026-01-15,40,"' + "9" * 200_000, "100,000 characters"),
        (lambda: zipped(2_000_000), "unpacked file"),
        (
            lambda: workbook({"Log": [["Date"], *[[]] * 9000, [None] * 9000 + [1]]}),
            "far outside",
        ),
        (lambda: workbook({"Log": [["Date"]]})[:900], "cut off"),
        (lambda: bytes(range(256)) * 20, "not a table"),
        (lambda: DIARY * 9 + "2026-01-15,4\0,1", "NUL"),
        (lambda: "", "empty"),
        (lambda: HEADER, "no rows"),
        (lambda: "Dear diary,\nit rained.", "No table"),
    ],
)
def test_files_past_a_limit_or_without_a_table_are_refused(journal, monkeypatch, content, why):
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 1_000_000)
    assert why in str(preview(journal, content()).problem)


def test_a_file_that_is_too_large(cli, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    assert "100 MB" in cli("import", tmp_path / "huge.csv", "--series", "S", ok=False).stderr


def test_ones_own_column_is_not_passed_over_for_the_official_one(journal):
    content = "Date\tMe\tNWS PoP\tHumidity %\tRain (in)\n1/13/2026\t40%\t30%\t80%\t0.12"
    assert "Not used: “Humidity %”." in preview(journal, content).batch.notes
    bring_in(journal, content)
    assert facts(journal)[0][2:] == ([("Me", 0.4), ("NWS", 0.3)], "rain")


@pytest.mark.parametrize(
    ("content", "said", "outcome"),
    [
        ("Date,Forecast,Confidence,Rain (mm)\n2026-01-13,dry,90,0", [("Me", 0.1)], "dry"),
        ("Date,Forecast,Chance of rain,Rain (mm)\n2026-01-13,dry,10,0", [("Me", 0.1)], "dry"),
        (
            "Date,Question,Prediction,Confidence,Outcome\n13.1.2026.,X,No,90,✅",
            [("Me", 0.1)],
            "yes",
        ),
        (
            "Date,Home,Away,Pick,Confidence,Result\n2026-01-13,A,B,2,80,0:1 (0:0)",
            [("Me", 0.1, 0.1)],
            "away",
        ),
        (
            "Date,Home,Away,Prediction,Result\n2026年1月13日,A,B,2-1,1-1",
            [("Me", 0.55, 0.225)],
            "draw",
        ),
        ("Date,Home,Away,H%,D%,A%\n13/01/2026 Tue,A,B,50,30,20", [("Me", 0.5, 0.3)], "open"),
        (
            ",,,Anna,,,Ben,,\nDate,Home,Away,1,X,2,1,X,2\n2026-01-13,A,B,50,30,20,10,20,70",
            [("Anna", 0.5, 0.3), ("Ben", 0.1, 0.2)],
            "open",
        ),
        ("Datum,Kans,Neerslag (mm),Luchtvochtigheid (%)\n2026-01-13,30,0,85", [("Me", 0.3)], "dry"),
        ("Date,Chance of snow,Rain (1/10 mm)\n2026-01-13,5,1", [], "dry"),
        ("Date,Chance (0-10),Rain (mm)\n2026-01-13,3,1", [("Me", 0.3)], "rain"),
        ("Date,Chance (1-5),Rain (mm)\n2026-01-13,3,1", [], "rain"),
    ],
)
def test_a_percentage_is_taken_for_what_its_heading_says(journal, content, said, outcome):
    bring_in(journal, content)
    assert [(row[0], *row[2:]) for row in facts(journal)] == [("2026-01-13", said, outcome)]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (
            f'{HEADER},Notes\n{ROWS[0]},"drizzle\n{ROWS[1]},\n{ROWS[2]},',
            "Line 2 has a stray quotation mark",
        ),
        (
            f'{HEADER},Notes\n{ROWS[0]},"\n{ROWS[1]},"\n{ROWS[2]},',
            "Line 2 has a stray quotation mark",
        ),
        (
            "Date,Question,Prediction,Probability\n2026-01-13,X,No,90",
            "or that “Prediction” is right",
        ),
        ("Date,Home,Away,Score,Actual\n2026-01-13,A,B,2-1,0-1", "could each be the score"),
        (with_dates("25-03-13", "25-03-14", "25-03-15"), "start with the year"),
        (DIARY + "Date,Rain (mm),Chance of rain\n2026-01-15,0,30", "in another order"),
        (DIARY + "2026-01-15,30,<5", "“<5” is no amount of rain"),
    ],
)
def test_what_would_be_misread_is_refused(journal, content, why):
    assert why in str(preview(journal, content).problem)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_that_looks_like_noise_keeps_its_encoding(journal, encoding):
    title = "é=1+1 <b>雨☔</b>|'@x'|" * 20
    bring_in(journal, f"question,due,chance\n{title},2026-01-13,30".encode(encoding))
    assert facts(journal)[0][1] == title
