"""ForecastDesk: a journal for people who forecast."""

import sys
from pathlib import Path

VERSION = "0.1.0"
_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = next(p for p in (_PACKAGE / "_resources", _PACKAGE.parent / "resources") if p.is_dir())
DOCS = next(p for p in (RESOURCES / "docs", _PACKAGE.parent / "docs") if p.is_dir())


# Starts this program again, from a bundle or from Python.
COMMAND = [sys.executable] if hasattr(sys, "frozen") else [sys.executable, "-m", "forecastdesk"]
