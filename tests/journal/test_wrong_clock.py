"""A wrong clock, ahead or behind, spoils nothing that cannot be mended."""

import pytest

from tests.support import bring_in

DAY = ("--series", "Rain", "--kind", "rain", "--date", "2026-03-10")
RESULT = ("--series", "Rain", "--date", "2026-03-10")


def score(cli):
    mine = cli.report("Rain")["forecasters"]["Me"]
    return mine["n"], mine["brier"]


@pytest.mark.parametrize("back", [{"minutes": 50}, {"days": 3}, {"days": 9000}])
def test_the_later_entry_counts_though_the_clock_went_back(cli, clock, back):
    assert cli("add", "70", *DAY).stderr == ""
    clock.advance(**{unit: -count for unit, count in back.items()})
    answer = cli("add", "10", *DAY)
    assert "Saved 10%" in answer.stdout
    assert "clock" in answer.stderr
    clock.set("2026-03-11 08:00")
    assert cli("resolve", "dry", *RESULT).stderr == ""
    assert score(cli) == (1, 0.01)


@pytest.mark.parametrize("result", ["rain", "4.2", "file"])
def test_a_result_under_a_slow_clock_makes_no_forecast_late(cli, journal, clock, result):
    cli("add", "70", *DAY)
    clock.advance(hours=-3)
    if result == "file":
        bring_in(journal, "date,rain (mm)\n2026-03-10,4.2", "Rain")
    else:
        cli("resolve", result, *RESULT)
    assert score(cli) == (1, 0.09)


def test_a_slow_clock_gives_no_hindsight(cli, clock):
    cli("add", "70", *DAY)
    clock.set("2026-03-11 08:00")
    cli("resolve", "rain", *RESULT)
    clock.set("2026-03-10 09:00")
    assert "It is late" in cli("add", "100", *DAY).stdout
    assert score(cli) == (1, 0.09)


def test_an_entry_from_the_future_makes_no_later_one_late(cli, clock):
    clock.set("2036-03-10 08:00")
    cli("add", "70", *DAY)
    clock.set("2026-03-10 08:00")
    answer = cli("add", "10", *DAY).stdout
    assert "Saved 10%" in answer
    assert "late" not in answer
    cli("resolve", "rain", *RESULT)
    assert score(cli) == (1, 0.81)


def test_entries_from_the_future_can_be_dated_now_and_keep_their_order(cli, clock):
    clock.set("2036-03-10 08:00")
    cli("add", "70", *DAY)
    cli("add", "60", *DAY)
    cli("resolve", "rain", *RESULT)
    cli("add", "100", *DAY)
    clock.set("2026-03-10 08:00")
    assert "redate" in cli("add", "5", "--series", "Rain", "--date", "2026-03-11").stderr
    assert "4 entries" in cli("redate").stdout
    assert score(cli) == (1, 0.16)
    assert cli("add", "6", "--series", "Rain", "--date", "2026-03-11").stderr == ""
