"""What can go wrong with the file, each with its own sentence and a way on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from forecastdesk.model.errors import DeskError


class JournalError(DeskError):
    sentence = ""
    needs_a_backup = False

    def __init__(self, path: Path) -> None:
        super().__init__(self.sentence.format(file=f"“{path.name}”", folder=path.parent))


class DiskFull(JournalError):
    sentence = (
        "The disk that holds {file} is full, so this was not saved. "
        "Free some space and try again; everything saved before is safe."
    )


class ReadOnly(JournalError):
    sentence = (
        "{file} or its folder ({folder}) is read-only, so nothing can be saved there. "
        "Allow writing, or work on a copy in another folder."
    )


class Missing(JournalError):
    sentence = "There is no journal {file} in {folder}. Check the name, or connect the drive."


class Lost(JournalError):
    needs_a_backup = True
    sentence = (
        "{file} is no longer in {folder}, but its backups are. Put the file back or restore a "
        "backup. To start afresh under this name, give the backups' folder another name."
    )


class Vanished(JournalError):
    sentence = (
        "{file} is no longer where it was opened ({folder}), and takes no entry until it is "
        "back. Put it back, connect the drive, or restore a backup."
    )


class IsABackup(JournalError):
    sentence = (
        "{file} is a backup, which must stay as it is. "
        "Restore it, or copy it to another folder and work on the copy."
    )


class InTheWay(JournalError):
    sentence = (
        "{file} would replace a journal, or lie among its backups. "
        "Nothing was written: choose another name or folder."
    )


class Locked(JournalError):
    sentence = "Another program is holding {file}. Let it finish or close it, then try again."


class Damaged(JournalError):
    needs_a_backup = True
    sentence = "{file} is damaged, and has been left as it is. Restore a backup to carry on."


class NotAJournal(JournalError):
    sentence = (
        "{file} is not a ForecastDesk journal, and has been left as it is. "
        "To bring in a table, import it."
    )


class TooNew(JournalError):
    sentence = "{file} was written by a newer ForecastDesk. Update ForecastDesk to open it."


class DiskFault(JournalError):
    sentence = (
        "The disk failed to read or write {file}, so nothing was changed. "
        "Check that the drive is connected and has room, then try again."
    )


class MigrationFailed(JournalError):
    sentence = (
        "{file} could not be brought up to date, and is as it was. "
        "The ForecastDesk that wrote it can still open it."
    )


class BuiltUpon(DeskError):
    def __init__(self, label: str) -> None:
        super().__init__(f"This step stays, since what came in later rests on it: {label}.")


class Outdated(DeskError):
    def __init__(self) -> None:
        super().__init__("The journal was changed elsewhere in the meantime. Please try again.")


_BY_SQLITE_CODE: dict[int, type[JournalError]] = {
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_READONLY: ReadOnly,
    sqlite3.SQLITE_READONLY_DBMOVED: Vanished,
    sqlite3.SQLITE_CANTOPEN: ReadOnly,
    sqlite3.SQLITE_PERM: ReadOnly,
    sqlite3.SQLITE_BUSY: Locked,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: NotAJournal,
    sqlite3.SQLITE_IOERR: DiskFault,
}
_BY_ERRNO: dict[int | None, type[JournalError]] = {
    errno.ENOSPC: DiskFull,
    errno.EDQUOT: DiskFull,
    errno.EACCES: ReadOnly,
    errno.EPERM: ReadOnly,
    errno.EROFS: ReadOnly,
    errno.ENOENT: Vanished,
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn failures of the file into their sentences. Bugs pass through."""
    try:
        yield
    except OSError as error:
        raise _BY_ERRNO.get(error.errno, DiskFault)(path) from error
    except (DBAPIError, sqlite3.Error) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)
        fault = _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF)
        if fault is None:
            raise
        cannot_open = code & 0xFF == sqlite3.SQLITE_CANTOPEN
        if not path.parent.exists() or (cannot_open and not path.exists()):
            fault = Vanished
        raise fault(path) from error
