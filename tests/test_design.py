"""Promises of docs/architecture.md that no import contract can state."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT

NAMES_A_KIND = re.compile(
    r"\bKind\.[A-Z]|isinstance\([^)]*\b(Daily|Matches|OneOff)\b|\b(Daily|Matches|OneOff): |"
    r"class (Daily|Matches|OneOff)\(|\[\"kind\"\] =="
)


def test_few_files_know_which_kinds_exist_and_the_manual_names_them():
    package = ROOT / "forecastdesk"
    knowing = [
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if NAMES_A_KIND.search(path.read_text("utf-8"))
    ]
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    assert 0 < len(knowing) <= 12, knowing
    assert [name for name in knowing if name.rpartition("/")[0] not in manual] == []


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    missing = [
        n for n in named if not any((base / n).exists() for base in (ROOT, ROOT / "forecastdesk"))
    ]
    assert (bool(named), missing) == (True, [])


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("cli.main", "sqlalchemy"),
        ("ui.shell.application", "pyqtgraph"),
        ("ui.shell.application", "scipy"),
    ],
)
def test_what_is_slow_to_import_waits_until_it_is_needed(module, heavy):
    script = f"import sys, forecastdesk.{module}; print({heavy!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"
