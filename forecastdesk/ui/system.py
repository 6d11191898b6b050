"""Checks for what Qt needs from a Linux system, since Qt itself would abort without a word."""

import ctypes
import os
import shutil
import sys

from forecastdesk.model.errors import DeskError

# Each library with its package on Debian and Ubuntu.
FOR_DRAWING = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install_line(missing: dict[str, str]) -> str:
    if shutil.which("apt-get"):
        return f"sudo apt-get install {' '.join(missing.values())}"
    if shutil.which("dnf"):
        return "sudo dnf install " + " ".join(f"'{name}()(64bit)'" for name in missing)
    return f"(with your package manager) {' '.join(missing)}"


def require_libraries(*, window: bool = True) -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb") if window else "offscreen"
    needs_x11 = platform == "xcb" and (
        "QT_QPA_PLATFORM" in os.environ or not os.environ.get("WAYLAND_DISPLAY")
    )
    needed = FOR_DRAWING | (FOR_X11 if needs_x11 else {})
    if missing := {name: package for name, package in needed.items() if not _loads(name)}:
        raise DeskError(
            "Qt needs system libraries that are missing. Install "
            f"them with:\n\n  {_install_line(missing)}"
        )
    if needs_x11 and not os.environ.get("DISPLAY"):
        raise DeskError("There is no screen to open the window on. See --help for the commands.")
