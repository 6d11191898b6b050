"""ForecastDesk: a journal for people who forecast."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = next(p for p in (_PACKAGE / "_resources", _PACKAGE.parent / "resources") if p.is_dir())
DOCS = next(p for p in (RESOURCES / "docs", _PACKAGE.parent / "docs") if p.is_dir())
