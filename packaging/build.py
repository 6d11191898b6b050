"""Builds the standalone bundle into dist/ and, with --deb, a Debian package of it."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import metadata
from pathlib import Path

from forecastdesk.ui.system import FOR_DRAWING, FOR_X11

ROOT = Path(__file__).resolve().parents[1]
HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
APP_ID = "org.forecastdesk.ForecastDesk"


def bundle() -> None:
    places = ["--workpath", BUILD, "--distpath", DIST]
    recipe = HERE / "forecastdesk.spec"
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", *places, recipe], check=True
    )


def deb() -> None:
    tree, project = BUILD / "deb", metadata("forecastdesk")
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(DIST / "forecastdesk", tree / "opt/forecastdesk", symlinks=True)
    for source, target in (
        (HERE / f"{APP_ID}.desktop", f"applications/{APP_ID}.desktop"),
        (HERE / f"{APP_ID}.metainfo.xml", f"metainfo/{APP_ID}.metainfo.xml"),
        (ROOT / "resources/icon.svg", f"icons/hicolor/scalable/apps/{APP_ID}.svg"),
    ):
        (tree / "usr/share" / target).parent.mkdir(parents=True)
        shutil.copy(source, tree / "usr/share" / target)
    for folder in ("usr/bin", "DEBIAN"):
        (tree / folder).mkdir()
    (tree / "usr/bin/forecastdesk").symlink_to("/opt/forecastdesk/forecastdesk")

    libraries = " ".join((FOR_DRAWING | FOR_X11).values()).split()
    control = {
        "Package": "forecastdesk",
        "Version": project["Version"],
        "Architecture": subprocess.check_output(
            ["dpkg", "--print-architecture"], text=True
        ).strip(),
        "Maintainer": "The ForecastDesk project",
        "Section": "science",
        "Priority": "optional",
        "Installed-Size": sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *libraries]),
        "Description": project["Summary"],
    }
    (tree / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in control.items()))
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zzstd", "--build", tree, DIST], check=True)


if __name__ == "__main__":
    bundle()
    if "--deb" in sys.argv:
        deb()
