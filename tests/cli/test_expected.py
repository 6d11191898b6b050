"""Real files against answers that were computed without ForecastDesk."""

import json
import re

import pytest

from tests.support import SHARED

EXPECTED = SHARED / "expected.json"
CASES = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else [{"part": "no", "name": "data"}]


def value_at(report, path):
    for step in path.split("/"):
        report = report[step]
    return report


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['part']}-{case['name']}")
def test_case(case, shared, cli):
    cli.clock.set("2026-12-31 12:00")
    for file, *options in case["import"]:
        result = cli("import", shared / file, "--series", "S", *options, ok="refused" not in case)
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
