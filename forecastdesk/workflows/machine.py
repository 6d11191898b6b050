"""What this computer is set to, and writing files on it."""

import re
import warnings
from pathlib import Path

import platformdirs

from forecastdesk.model.errors import DeskError

APP_NAME = "ForecastDesk"


def default_journal() -> Path:
    return platformdirs.user_data_path(APP_NAME, False, ensure_exists=True) / "journal.fdesk"


def settings_file() -> Path:
    return platformdirs.user_config_path(APP_NAME, False) / "window.ini"


def log_file() -> Path:
    return platformdirs.user_log_path(APP_NAME, False, ensure_exists=True) / "errors.log"


def local_zone() -> str:
    import tzlocal

    with warnings.catch_warnings(action="ignore"):
        try:
            return tzlocal.get_localzone_name() or "UTC"
        except (LookupError, ValueError):
            return "UTC"


def safe_file_name(text: str) -> str:
    return re.sub(r"[^\w\- ]+", "_", text).strip(" _")[:80] or "untitled"


def write_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, so that a synced folder never carries half of it."""
    from forecastdesk.journal import copies, drafts

    if path.suffix.lower() == copies.SUFFIX:
        raise DeskError("A name that ends in .fdesk is for journals. Choose another.")
    try:
        copies.refuse_to_replace(path)
        with drafts.drafted(path) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise DeskError(f"“{path.name}” could not be written: {error.strerror}.") from None
