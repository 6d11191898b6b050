"""Runs ForecastDesk from a checkout, installing what it needs into .venv first.

python3 packaging/start.py [ARGUMENTS]     the window, or any command
python3 packaging/start.py --test [ARGS]   the tests
python3 packaging/start.py --bundle        a standalone folder in dist/
python3 packaging/start.py --deb           that folder as a Debian package
python3 packaging/start.py --benchmarks    the figures of docs/performance.md
python3 packaging/start.py --screenshots   the pictures in docs/images/
"""

import hashlib
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"

# The extra that each task needs, and what Python then runs.
TASKS = {
    "--test": ("dev", ["-m", "pytest", "-n", "auto", "--maxprocesses", "4"]),
    "--bundle": ("bundle", ["packaging/build.py"]),
    "--deb": ("bundle", ["packaging/build.py", "--deb"]),
    "--benchmarks": ("dev", ["-m", "benchmarks"]),
    "--screenshots": ("", ["packaging/screenshots.py"]),
}


def install(extra: str) -> None:
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipt = ENVIRONMENT / f"installed-{extra or 'base'}"
    if receipt.exists() and receipt.read_text() == wanted:
        return
    print("Installing what ForecastDesk needs. This happens once.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    command = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--constraint",
        PINS,
        "--editable",
        project,
    ]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(
            f"The installation failed, for the reason that pip gives above. This is Python "
            f"{platform.python_version()} on {platform.platform()}; docs/installing.md lists the "
            "systems that Qt runs on."
        )
    receipt.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ForecastDesk needs Python 3.11 or later.")
    if arguments and arguments[0] in TASKS:
        extra, command = TASKS[arguments[0]]
        install(extra)
        return subprocess.call([PYTHON, *command, *arguments[1:]], cwd=ROOT)
    install("")
    if os.name == "nt" and not arguments:  # so that no console stays behind the window
        subprocess.Popen([PYTHON.with_name("pythonw.exe"), "-m", "forecastdesk"])
        return 0
    return subprocess.call([PYTHON, "-m", "forecastdesk", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
