import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from forecastdesk.journal import forecasting, setting_up
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import DeskError
from forecastdesk.model.kinds import on_station
from forecastdesk.model.moments import DAY
from forecastdesk.ui import system
from forecastdesk.workflows import error_log, machine
from tests.support import ROOT, TODAY, general_series, match_series, rain_series


def test_a_day_from_forecast_to_report(cli):
    assert (
        cli("add", "45", "--series", "Rain", "--kind", "rain").output
        == "Saved 45% for 10 Mar 2026.\n"
    )
    cli.clock.advance(days=1)
    assert cli("resolve").output == "Rain: 10 Mar 2026\n"
    assert "You gained 0.05 points on 50-50" in cli("resolve", "T", "--series", "rain").output
    report = cli.report("Rain")
    assert (report["happened"], report["forecasters"]["Me"]["brier"]) == (
        {"rain": 0, "dry": 1},
        0.2025,
    )
    assert cli.report("Rain", "--since", "2026-03-11")["forecasters"]["Me"]["brier"] is None


def test_a_match_and_a_question_with_named_outcomes(cli):
    cli(
        "add",
        "60",
        "25",
        "--series",
        "L",
        "--kind",
        "match",
        "--question",
        "A - B",
        "--date",
        "2026-03-10",
    )
    cli("resolve", "1-1", "--series", "L", "--question", "A v B")
    me = cli.report("L")["forecasters"]["Me"]
    assert (me["brier"], me["mcb"], me["baselines"]["defensive"]) == (0.4725, None, None)
    cli(
        "add",
        "20",
        "30",
        "--series",
        "G",
        "--kind",
        "general",
        "--question",
        "Who wins tomorrow",
        "--outcomes",
        "Ann,Ben,Cy",
    )
    cli("resolve", "cy", "--series", "G", "--question", "who wins")
    assert cli.report("G")["forecasters"]["Me"]["realised_determination"] == 0.5


def test_a_late_forecast_says_so(cli):
    assert (
        "It is late"
        in cli("add", "45", "--series", "R", "--kind", "rain", "--date", "2026-03-09").output
    )


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("add 450 --series R --kind rain", "cannot be 450%"),
        (
            "add 60 40 30 --series L --kind match --question 'A - B' --date 2026-03-11",
            "add up to 130%",
        ),
        ("add 45 --series R", "no journal"),
        ("import missing.csv --series R", "cannot be read"),
        ("report --series R --since soon", "not a date"),
    ],
)
def test_bad_input_is_named_and_leaves_no_journal_behind(cli, command, why):
    assert why in cli(*shlex.split(command), ok=False).stderr
    assert not cli.path.exists()


def test_an_import_names_the_option_that_settles_a_question(cli, tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("date,chance,rain_mm\n01/02/2026,30,0", "utf-8")
    assert "--dates dmy    (Day first)" in cli("import", path, "--series", "R", ok=False).stderr
    assert (
        "New: 1 day" in cli("import", path, "--series", "R", "--dates", "dmy", "--dry-run").output
    )
    assert not cli.path.exists()
    cli("import", path, "--series", "R", "--dates", "dmy")
    cli("import", path, "--series", "R", "--dates", "mdy")
    assert "before-change" in cli("backup", "--list").output


def run(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )


def test_a_file_that_is_no_journal_gives_no_traceback(tmp_path):
    (tmp_path / "notes").write_text("not a journal " * 20)
    result = run("-m", "forecastdesk", "--journal", tmp_path / "notes", "report", "--series", "R")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "is not a ForecastDesk journal" in result.stderr


def test_a_report_loads_neither_qt_nor_alembic(cli):
    cli("add", "45", "--series", "R", "--kind", "rain")
    result = run(
        "-X",
        "importtime",
        "-m",
        "forecastdesk",
        "--journal",
        cli.path,
        "report",
        "--series",
        "R",
        "--json",
    )
    assert json.loads(result.stdout)["series"] == "R"
    assert not re.search("PySide6|alembic|httpx", result.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_a_missing_library_gives_the_package_line(monkeypatch):
    monkeypatch.setitem(system.FOR_DRAWING, "libnot-here.so.0", "libnot-here0")
    monkeypatch.setattr(system.shutil, "which", lambda name: name == "apt-get")
    with pytest.raises(DeskError, match=r"sudo apt-get install libnot-here0$"):
        system.require_libraries()


def test_the_error_log_holds_no_values():
    secret = "Anna gets the job"
    try:
        float(secret)
    except ValueError as error:
        message = error_log.record(error)
    log = machine.log_file().read_text("utf-8")
    assert "ValueError" in log
    assert secret not in log + message


def test_the_manuals_examples_run_as_written(tmp_path):
    examples = re.search(
        r"```sh\n(.*?)```", (ROOT / "docs/command-line.md").read_text("utf-8"), re.DOTALL
    )[1]
    for line in examples.splitlines():
        program, *arguments = shlex.split(line)
        result = run("-m", program, "--journal", "manual.fdesk", *arguments, cwd=tmp_path)
        assert (result.returncode, result.stderr) == (0, ""), line
    assert "<table>" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *(ROOT / "docs").glob("*.md")], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_somewhere(page):
    links = re.findall(r"\]\((?!https://)([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_a_revision_keeps_what_it_does_not_speak_of(cli, journal):
    series = match_series(journal, exact_scores=True)
    match = series.question_on(TODAY + DAY, home="A", away="B")
    forecasting.record_forecast(
        journal, series, match, Chances((0.5, 0.3, 0.2), exact_score=(2, 1))
    )
    cli("add", "60", "20", "--series", "League", "--question", "A - B")
    assert journal.entry(series, match).forecasts[-1].belief.exact_score == (2, 1)


def test_other_words_for_the_same_day_revise_a_prediction_and_a_date_moves_with_its_range(
    cli, journal
):
    general_series(journal)
    for due in ("Friday", "13 March"):
        cli("add", "70", "--series", "Personal", "--question", f"Parcel arrives by {due}")
    done = ("--series", "Personal", "--question", "Paper is done", "--unit", "date")
    cli("add", "12 to 20 March", *done, "--date", "2026-03-20")
    cli("add", "1 to 20 April", *done)
    held = journal.entries(journal.series_named("Personal"))
    assert [(str(e.question.day), len(e.forecasts)) for e in held] == [
        ("2026-03-13", 2),
        ("2026-04-20", 2),
    ]


def test_redirected_output_keeps_every_character_under_any_code_page(cli):
    cli("add", "45", "--series", "Łódź", "--kind", "rain")
    command = [
        sys.executable,
        "-m",
        "forecastdesk",
        "--journal",
        cli.path,
        "report",
        "--series",
        "Łódź",
    ]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łódź" in printed.decode()


def test_words_that_name_a_new_day_start_a_new_question(cli, clock):
    cli("add", 70, "--series", "P", "--kind", "general", "--question", "I run today")
    clock.advance(days=1)
    assert "11 Mar 2026" in cli("add", 60, "--series", "P", "--question", "I run today").output


def test_tomorrows_forecast_does_not_land_on_todays_question(cli, clock):
    cli("add", 70, "--series", "P", "--kind", "general", "--question", "I run tomorrow")
    clock.advance(days=1)
    assert "12 Mar 2026" in cli("add", 60, "--series", "P", "--question", "I run tomorrow").output


def test_a_results_word_goes_by_the_outcomes_names(cli):
    about = "--series", "P", "--question", "It comes today"
    cli("add", 30, 70, *about, "--kind", "general", "--outcomes", "No,Yes")
    assert ": Yes" in cli("resolve", "y", *about).output
    about = "--series", "L", "--question", "1860 München - Ulm"
    cli("add", 50, 30, *about, "--kind", "match", "--date", "2026-03-01")
    assert ": 1860 München" in cli("resolve", "1860 München", *about).output


def test_dry_is_no_answer_to_another_question_than_whether_it_rained(cli, journal):
    setting_up.save_series(
        journal, on_station(rain_series(journal).station, "Fine", Element.RAIN, 0.2, is_below=True)
    )
    assert "yes, no or void" in cli("resolve", "dry", "--series", "Fine", ok=False).output
