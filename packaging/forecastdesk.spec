# PyInstaller's recipe. Run it through packaging/start.py --bundle.
import sys
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
python_licences = [Path(each, "LICENSE.txt") for each in (sysconfig.get_path("stdlib"), sys.base_prefix)]
migrations = root / "forecastdesk" / "journal" / "migrations"

analysis = Analysis(
    [str(root / "forecastdesk" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "forecastdesk/_resources"),
        (str(root / "docs"), "forecastdesk/_resources/docs"),
        (str(root / "packaging" / "licences"), "licences"),
        *((str(path), "licences/python") for path in python_licences if path.exists()),
        # Alembic reads these as files.
        (str(migrations / "env.py"), "forecastdesk/journal/migrations"),
        (str(migrations / "versions" / "*.py"), "forecastdesk/journal/migrations/versions"),
        *copy_metadata("forecastdesk", recursive=True),  # with each library's licence
        *collect_data_files("chardet"),
    ],
    hiddenimports=["_cffi_backend", "alembic.op", "alembic.context", *collect_submodules("chardet")],
    excludes=["readline", "tkinter", "matplotlib", "pandas", "sklearn", "pytest", "mypy", "IPython"],
)
archive = PYZ(analysis.pure)
programs = [EXE(archive, analysis.scripts, exclude_binaries=True, name="forecastdesk")]
if sys.platform != "linux":
    # There, a program is either for the terminal or without one.
    programs.append(EXE(archive, analysis.scripts, exclude_binaries=True, name="ForecastDesk Window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="forecastdesk")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ForecastDesk.app",
        bundle_identifier="org.forecastdesk.ForecastDesk",
        info_plist={"CFBundleExecutable": "ForecastDesk Window", "LSBackgroundOnly": False},
    )
