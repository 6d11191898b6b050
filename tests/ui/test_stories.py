"""The three kinds of user, from an empty journal, by keys and clicks."""

import io
import xml.etree.ElementTree as ET
import zipfile
from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel
from python_calamine import CalamineWorkbook

from forecastdesk.exchange.source import Source
from forecastdesk.journal.journal import Journal
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import post
from tests.support import facts, say, workbook


def test_the_daily_logger(launch, clock, monkeypatch):
    clock.set("2026-03-01 08:00")
    user = launch()
    user.type("\n\n")  # rain, logged in the morning
    user.type("80\n")
    for day in range(2, 32):  # a pessimist: it rains on every fifth day
        user.later(days=1)
        user.type(("r" if day % 5 == 0 else "d") + "80\n")
    assert "31 days in a row" in user.text

    user.later("2026-04-01 10:30")  # oversleeps
    assert "For tomorrow" in user.text
    user.type("d")
    assert "Rain: in March you were scored on 31 days" in user.text
    user.click("Today closed at 10:00")
    user.type("20\n")
    user.later("2026-04-02 08:00")
    user.type("r7\n")  # meant 70
    user.later("2026-04-02 12:00")
    user.press("Ctrl+3", "F")
    user.type("70")
    user.click("I wrote it down in time")
    user.press("Return")
    assert [row[2] for row in user.rows()[:2]] == ["70% (backdated)", "20% (late)"]
    user.quit()

    clock.set("2026-04-10 07:00")  # a week later, and an ocean away
    monkeypatch.setattr(machine, "local_zone", lambda: "America/Los_Angeles")
    user = launch()
    assert "closes 10:00 there, 03:00 here" in user.text
    user.type("d30\n")
    user.click("Catch up on 1 day")
    user.type("r")
    assert "You gained 0.16 points on 50-50" in user.text
    user.press("Ctrl+1")
    user.fill(
        "A prediction, its chance and its due date",
        "My suitcase arrives tomorrow 60% #travel\nI sleep tonight 30%\n",
    )
    assert [row[0] for row in facts(user.journal, "Personal")] == ["2026-04-10", "2026-04-11"]

    user.press("Ctrl+Down" if user.window.desk.series.name != "Rain" else "Ctrl+1", "Ctrl+4")
    user.tab("What to work on")
    assert "After 32 days" in user.text
    assert "It rains less often than you say: 26 wet days expected, 7 came." in user.text
    user.click("Show them")
    assert len(user.rows()) == 32


def test_the_amateur_meteorologist(launch, clock, tmp_path):
    clock.set("2026-03-05 09:10")  # a Thursday
    user = launch()
    user.click("Forecast rain")
    user.click("when I read my gauge")
    user.click("Start")
    days = [date(2026, 2, 28) - timedelta(back) for back in range(730)]
    station = [
        "STATIONS_ID;MESS_DATUM;RSK;eor",
        *(f"1;{day:%Y%m%d};{3.0 * (day.day % 4 == 0)};eor" for day in days),
    ]
    old_log = workbook(
        {
            "Log": [
                ["Garden"],
                ["Date", "PoP", "Rain (in)"],
                [date(2026, 3, 1), 0.6, 0.02],
                [date(2026, 3, 2), 0.1, "T"],
            ]
        }
    )
    for name, content, expected in (
        ("produkt.txt", "\n".join(station), "730 days and 730 results"),
        ("old.xlsx", old_log, "2 days, 2 forecasts"),
    ):
        user.bring_in(tmp_path / name, content)
        assert expected in user.text
        user.click("Import")
    assert "Climatology rests on 732 days of history." in user.text

    user.press("Ctrl+,")
    user.choose("Unit", "in")
    user.fill("Rival", "Official\n")
    user.press("Ctrl+1")
    user.type("70\t20\t10\t10\t50\t40\t40\t40\n")
    user.later(days=1)
    user.type("g0.25\n")
    assert "Rain, 0.25 in" in user.text
    user.later(days=3)  # a weekend away
    user.type("gT")
    user.choose("Days that the reading covers", "Over 3 days")
    assert [row[3] for row in facts(user.journal, "Rain")[-4:]] == ["rain", "dry", "dry", "dry"]

    user.press("Ctrl+,")
    user.fill("Threshold", "0.04")
    assert "changes the outcome of 1 day" in user.text
    user.press("Return", "Ctrl+4")
    assert "1 wet, 5 dry" in user.text
    assert "On the same 4 days at equal lead: ahead of Official" in user.text
    user.choose("Which forecast", "3 days ahead")
    assert "0.010" in user.text.splitlines()
    user.tab("Expert views")
    user.picks = tmp_path / "lead.svg"
    user.menu("Save as", user.panel("Skill by lead").menu)
    assert "at least 0.04 in" in " ".join(
        " ".join(ET.parse(user.picks).getroot().itertext()).split()
    )


def test_the_club_secretary(launch, clock, tmp_path):
    odd_name, folder = "<b>=1+1</b>", tmp_path / "synced"
    folder.mkdir()
    user = launch()
    user.bring_in(
        tmp_path / "League.csv",
        "date,time,home,away\n2026-03-14,15:30,Bayern,Bochum\n2026-03-14,15:30,Freiburg,Mainz",
    )
    user.click("Import")
    user.press("Ctrl+5")
    user.click("Start a club")
    user.type("Sam\n")
    user.picks = folder
    user.click("Members")
    user.click("Choose a synced folder")
    user.window.chores.look()
    user.wait()

    with Journal(tmp_path / "eve.fdesk", clock) as eve:  # has the app
        post.take_file(eve, Source.from_path(next(folder.glob("*.fdclub"))), "League", "Eve")
        series = eve.series_named("League")
        say(eve, series, eve.entries(series)[0].question, 0.9, 0.05, 0.05)
        (folder / "eve.fdtips").write_bytes(post.own_file(eve, series.id)[0])
    user.window.chores.look()
    user.wait()
    user.click("Admit")
    user.press("Esc")

    user.click("Enter tips")
    user.fill("New member", "Anna\n")
    user.type("60 25 15\n30 30\n")  # typed
    user.paste(f"Ben: Bayern 2:0\nFreiburg x\n{odd_name}: Bochum")  # from the chat
    user.fill("New member", "Dora\n")
    user.picks = tmp_path / "sheet.xlsx"  # by spreadsheet
    user.menu("Save one", user.button("Tip sheet"))
    sheet = (
        CalamineWorkbook.from_filelike(io.BytesIO(user.picks.read_bytes()))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert odd_name in [row[1] for row in sheet]
    with zipfile.ZipFile(user.picks) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    user.picks.write_bytes(
        workbook(
            {"Tips": [*sheet[:2], *([*row[:-1], "40 30 30"] for row in sheet if row[1] == "Dora")]}
        )
    )
    user.menu("Load a filled", user.button("Tip sheet"))
    assert "Read: Dora (2)." in user.text
    user.press("Esc")
    assert "7 tips not saved yet" in user.text
    user.click("Save tips")

    user.later("2026-03-14 18:00")
    user.press("Ctrl+2", "Down", "P", "Return")  # Freiburg is put off by a week
    user.later("2026-03-22 09:00")
    user.bring_in(
        tmp_path / "results.csv",
        "date;home;away;score\n14.03.2026;Bayern;Bochum;2:0\n21.03.2026;Freiburg;Mainz;1:1",
    )
    user.click("Import")
    user.press("Ctrl+5")
    assert [row[2:4] for row in user.rows() if row[0]] == [
        ["Ben", "0.36"],
        ["Eve", "0.33"],
        ["Anna", "0.17"],
        ["Dora", "0.03"],
        [odd_name, "−0.14"],
    ]

    user.menu("Copy the table as text", user.button("Share"))
    assert f"5. {odd_name}: −0.14 points, 1 tip" in QApplication.clipboard().text()
    user.menu("Copy the table as a picture", user.button("Share"))
    assert not QApplication.clipboard().image().isNull()
    QApplication.clipboard().clear()
    user.picks = tmp_path / "report.html"
    user.menu("Save the report", user.button("Share"))
    report = user.picks.read_text("utf-8")
    assert "&lt;b&gt;=1+1&lt;/b&gt;" in report
    assert odd_name not in report
    assert report.count('src="data:image/svg+xml') == 3
    user.tab("Head to head")
    user.choose("Opponent", odd_name)
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText
        for label in user.visible(QLabel)
        if odd_name in label.text()
    )
    assert f"Ben against {odd_name}" in user.text
