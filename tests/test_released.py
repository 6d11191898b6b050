"""What users stored with a released version opens whole."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from datetime import date
from pathlib import Path

import msgspec
import pytest

from forecastdesk.exchange.portable import rules_of
from forecastdesk.exchange.source import Source
from forecastdesk.journal import health
from forecastdesk.journal.journal import Journal
from forecastdesk.model.amounts import Amount
from forecastdesk.model.results import goals_in
from forecastdesk.review import summary
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.selection import Selection
from forecastdesk.workflows.club import post, secretary
from tests.support import ROOT, Cli, bring_in, dump

RELEASED = ROOT / "tests/released"
FACTS = json.loads(gzip.decompress((RELEASED / "facts.json.gz").read_bytes()))


@pytest.fixture
def opened(tmp_path, clock):
    clock.set("2026-03-06 08:00")
    with ExitStack() as journals:
        yield lambda name: journals.enter_context(
            Journal(Path(shutil.copy(RELEASED / f"{name}.fdesk", tmp_path)), clock)
        )


def plain(value):
    return json.loads(msgspec.json.encode(value))


def only(facts, names):
    return {name: facts.get(name) for name in names}


def settings_as_released(series):
    rules = plain(rules_of(series)) | plain(series.aids)
    if series.tie:
        rules |= only(plain(series.station), ("place", "online"))
        rules |= {"unit": series.station.units.rain, "rival": "".join(series.rivals)}
    club = plain(series.club)
    if club:
        club |= {"is_secretary": club["role"] == "secretary", "members": club.get("seats", [])}
        club = {"admitted": False, "receipts": []} | club
        for part in (*club["members"], *club["receipts"]):
            for added in ("id", "type", "odds", "range", "is_pick", "bet_record"):
                part.pop(added, None)
    return {
        "id": series.id,
        "name": series.name,
        "zone_name": series.zone_name,
        "rules": rules,
        "club": club,
    }


def as_released(report):
    for forecaster in report["forecasters"].values():
        del forecaster["baselines"]["persistence"]
    return report


def result_as_released(entry):
    fact = entry.resolution or entry.reading
    return fact and {
        "outcome": entry.result and entry.result.outcome,
        "goals": plain(goals_in(entry.result)),
        "origin": fact.origin,
        "known_at": plain(fact.known_at),
    }


@pytest.mark.parametrize("name", FACTS)
def test_every_stored_fact_is_still_there(opened, name):
    journal, before = opened(name), FACTS[name]
    assert health.problems(journal.path) == []
    assert plain(journal.settings()).items() >= before["settings"].items()
    assert plain(journal.forecasters()) == before["forecasters"]
    for series, old in zip(journal.all_series(), before["series"], strict=True):
        now, then = settings_as_released(series), old["series"]
        now["rules"] = only(now["rules"], then["rules"])
        now["club"] = now["club"] and only(now["club"], then["club"])
        assert now == then
        assert as_released(summary.as_data(journal.arrays(series.id), Selection())) == old["report"]

        entries = {entry.question.id: entry for entry in journal.entries(series)}
        for held in old["entries"]:
            then, entry = held["entry"], entries.pop(held["entry"]["question"]["id"])
            assert only(plain(entry.question), then["question"]) == then["question"]
            assert series.outcome_of(entry) == held["outcome"]
            for forecast, was in zip(entry.forecasts, then["forecasts"], strict=True):
                assert only(plain(forecast) | plain(forecast.belief), was) == was
            result, was = result_as_released(entry), then["resolution"]
            assert result == (was and only(was, result))
            if was and was["amount_mm"] is not None:
                assert entry.reading.amount == Amount(was["amount_mm"])
        assert entries == {}


def test_a_total_that_stood_on_each_of_its_days_becomes_one_reading(opened):
    journal = opened("secretary")
    readings = journal.holdings(
        journal.series_named("Rain"), date(2026, 2, 5), date(2026, 2, 24)
    ).readings
    assert sorted((r.first.day, r.last.day, r.amount.value) for r in readings) == [
        (5, 7, 0),
        (8, 10, 0),
        (11, 13, 12),
        (15, 17, 0.4),
        (18, 18, 0.1),  # the 19th had been opened again
        (20, 21, 0.1),
        (22, 24, 6),
        (23, 23, 3),
    ]


def test_the_club_goes_on(opened):
    sam, anna = opened("secretary"), opened("member")
    league = sam.series_named("League")
    assert (
        post.take_file(sam, Source.from_path(RELEASED / "unread.fdtips"), "", None)
        == "Anna: 1 new tip."
    )
    secretary.admit(sam, league.id, league.club.seats[1].key)
    for name in ("League", "Wet club"):
        held = sam.series_named(name)
        post.take_file(anna, Source("file", post.own_file(sam, held.id)[0]), "", None)
        ours, theirs = (ClubTable(j.arrays(j.series_named(name).id)) for j in (sam, anna))
        assert ours.cells() == theirs.cells()
    assert "Ben" in anna.arrays(anna.series_named("League").id).names


@pytest.mark.parametrize(("file", "name"), [("league", "League"), ("wet", "Wet club")])
def test_a_released_club_file_can_be_joined(journal, opened, file, name):
    sam = opened("secretary")
    post.take_file(journal, Source.from_path(RELEASED / f"{file}.fdclub"), name, "Dora")
    ours, theirs = (ClubTable(j.arrays(j.series_named(name).id)) for j in (sam, journal))
    assert ours.cells() == theirs.cells() != []


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", ["Rain", "League", "Personal"])
def test_a_released_export_gives_the_same_report_and_adds_nothing_at_home(
    journal, opened, name, suffix
):
    content = (RELEASED / f"{name}.{suffix}").read_bytes()
    [before] = (each for each in FACTS["secretary"]["series"] if each["series"]["name"] == name)
    series = bring_in(journal, content, name).series
    assert as_released(summary.as_data(journal.arrays(series.id), Selection())) == before["report"]
    again = bring_in(opened("secretary"), content, name)
    assert (again.size, again.clashes) == (0, [])


def test_a_released_backup_can_be_read_and_restored(opened):
    journal = opened("secretary")
    before, [backup] = dump(journal), journal.backups.all()
    assert backup.path.read_bytes()[100:] == (RELEASED / "secretary.fdesk").read_bytes()[100:]
    with Journal(backup.path) as read_only:
        assert dump(read_only)[1:] == before[1:]
    journal.restore(backup.path)
    assert dump(journal) == before


def test_every_released_example_runs(tmp_path):
    for line in (RELEASED / "examples.txt").read_text("utf-8").splitlines():
        command = [
            sys.executable,
            "-m",
            "forecastdesk",
            "--journal",
            "j.fdesk",
            *shlex.split(line)[1:],
        ]
        ran = subprocess.run(
            command, cwd=tmp_path, capture_output=True, env=os.environ | {"PYTHONUTF8": "1"}
        )
        assert (ran.returncode, ran.stderr) == (0, b""), line


def test_the_shared_released_journals(shared, tmp_path, clock):
    folder = shared / "released/0001"
    clock.set("2027-01-02")
    for name, reports in json.loads((folder / "reports.json").read_text("utf-8")).items():
        cli = Cli(shutil.copyfile(folder / name, tmp_path / name), clock)
        assert {series: as_released(cli.report(series)) for series in reports} == reports
    cli = Cli(tmp_path / "secretary.fdesk", clock)
    assert "new tip" in cli("import", folder / "unread.fdtips", "--series", "any").stdout
