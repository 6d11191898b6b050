"""Asks for files and folders, and remembers where the user last was."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from forecastdesk.journal.copies import SUFFIX
from forecastdesk.ui.style import preferences
from forecastdesk.workflows import machine

JOURNALS = {SUFFIX: "ForecastDesk journal"}
ANY_JOURNAL = f"{JOURNALS[SUFFIX]} (*{SUFFIX})"


def _last_folder() -> Path:
    return Path(str(preferences().value("folder", Path.home())))


def _remembered(name: str) -> Path | None:
    if name:
        preferences().setValue("folder", str(Path(name).parent))
    return Path(name) if name else None


def to_open(parent: QWidget | None, title: str, kinds: str = "") -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, str(_last_folder()), kinds)[0])


def several_to_open(parent: QWidget, title: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(_last_folder()))[0]
    return list(filter(None, map(_remembered, names)))


def dropped(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, str(_last_folder())))


def to_save(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], *, may_replace: bool = True
) -> Path | None:
    """`kinds` names each allowed suffix. The suffix is added before any question of replacing."""
    filters = {f"{words} (*{suffix})": suffix for suffix, words in kinds.items()}
    dialog = QFileDialog(parent, title, str(_last_folder()), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(machine.safe_file_name(name))
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _remembered(chosen)
