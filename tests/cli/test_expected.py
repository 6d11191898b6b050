"""Real files against answers that were computed without ForecastDesk."""

import json
import re

import pytest

from tests.support import SHARED, offered

LISTS = [
    SHARED / "expected.json",
    *(SHARED / "cases" / f"{n}.json" for n in ("readers", "daily", "stations", "chat", "bets")),
]
NO_DATA = [{"part": "no", "name": "data"}]
CASES = [
    case
    for path in LISTS
    for case in (json.loads(path.read_text("utf-8")) if path.exists() else NO_DATA)
]
# Where a case allows a question: the reply that is true of its file.
REPLIES = {
    "chance-of-dry": "no rain",
    "forecast-amount-beside-observed": "Obs",
    "tiny-percentages": "percent",
    "windows-1250": "Łukasz",
}


def value_at(report, path):
    for step in path.split("/"):
        report = report.get(step) if isinstance(report, dict) else report[step]
    return report


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['part']}-{case['name']}")
def test_case(case, shared, cli):
    cli.clock.set("2026-12-31 12:00")
    for file, *options in case["import"]:
        command = ("import", shared / file, "--series", "S", *options)
        result = cli(*command, ok=None if case.get("or_refused") else "refused" not in case)
        if case.get("or_refused") and result.exit_code:
            cli(*command, *offered(result, REPLIES[case["name"]]))
    if "refused" in case:
        assert re.search(case["refused"], result.stderr, re.IGNORECASE)
        return
    report = cli.report("S", *case.get("report", []))
    for path, expected in case["expect"].items():
        assert value_at(report, path) == pytest.approx(expected, abs=case.get("tolerance", 1e-5)), (
            path
        )
    for path, limit in case.get("at_most", {}).items():
        assert value_at(report, path) <= limit, path

    text = cli("report", "--series", "S").output if case.keys() & {"says", "never_says"} else ""
    assert re.search(case.get("says", ""), text)
    assert not re.search(case.get("never_says", "^(?!)"), text, re.IGNORECASE)
