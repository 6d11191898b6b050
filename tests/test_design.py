"""Promises of docs/architecture.md that no import contract can state."""

import os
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


LAUNCH = """
import os, sys, threading
from pathlib import Path
from forecastdesk.charts.panel import Panel
from forecastdesk.ui.shell.application import run
from forecastdesk.workflows import machine

journal = Path(sys.argv[1])
machine.log_file = lambda: journal.with_name("errors.log")
machine.settings_file = lambda: journal.with_name("window.ini")
WITH_QT = ("PySide6", "pyqtgraph", "forecastdesk.ui", "forecastdesk.charts")
threads = set()

class Watch:
    def find_spec(self, name, *_):
        if name.startswith(WITH_QT):
            threads.add(threading.current_thread().name)

def present(*_):
    print(sorted(threads), "pyqtgraph" in sys.modules, flush=True)
    os._exit(0)

sys.meta_path.insert(0, Watch())
shown, Panel.present = Panel.present, lambda *given: (shown(*given), present())
run(journal)
"""


def test_only_the_windows_thread_defines_qt_classes(cli, tmp_path):
    (diary := tmp_path / "diary.csv").write_text("date,chance,rain (mm)\n2020-03-01,80,4.2")
    cli("import", diary, "--series", "Rain")
    command = [sys.executable, "-c", LAUNCH, cli.path]
    offscreen = {"QT_QPA_PLATFORM": "offscreen"}
    said = subprocess.check_output(command, cwd=ROOT, env=os.environ | offscreen, timeout=120)
    assert said.strip() == b"['MainThread'] True"
