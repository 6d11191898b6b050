# PyInstaller's recipe. Run it through packaging/start.py --bundle.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
migrations = root / "forecastdesk" / "journal" / "migrations"

analysis = Analysis(
    [str(root / "forecastdesk" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "forecastdesk/_resources"),
        (str(root / "docs"), "forecastdesk/_resources/docs"),
        # Alembic reads these as files.
        (str(migrations / "env.py"), "forecastdesk/journal/migrations"),
        (str(migrations / "versions" / "*.py"), "forecastdesk/journal/migrations/versions"),
        *copy_metadata("forecastdesk"),
        *collect_data_files("chardet"),
    ],
    hiddenimports=["_cffi_backend", "alembic.op", "alembic.context", "forecastdesk.reconcile.totals", *collect_submodules("chardet")],
    excludes=["readline", "tkinter", "matplotlib", "pandas", "sklearn", "pytest", "mypy", "IPython"],
)
archive = PYZ(analysis.pure)
programs = [EXE(archive, analysis.scripts, exclude_binaries=True, name="forecastdesk")]
if sys.platform != "linux":
    # There, a program is either for the terminal or without one.
    programs.insert(0, EXE(archive, analysis.scripts, exclude_binaries=True, name="ForecastDesk Window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="forecastdesk")
if sys.platform == "darwin":
    BUNDLE(folder, name="ForecastDesk.app", bundle_identifier="org.forecastdesk.ForecastDesk")
