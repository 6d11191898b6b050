"""Whole copies of a journal, and keeping other files from taking a journal's place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from forecastdesk.journal import drafts, faults, migrate, schema, storage
from forecastdesk.model.paths import uri_of

SUFFIX, BACKUPS_SUFFIX = ".fdesk", ".backups"


def copy_pages(source: Connection, target: Connection, locked: Path) -> None:
    """One state of the source, even while it is in use. The target's readers see one change."""

    def give_up(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise faults.Locked(locked)

    storage.forget_pages(source)
    storage.driver(source).backup(storage.driver(target), progress=give_up)


@contextmanager
def sound_copy(source: Connection, origin: Path, target: Path) -> Iterator[Connection]:
    """The copy, checked and still a draft. It gets its name when the block ends."""
    with faults.explained(origin):
        if migrate.revision_of(source, origin) is None:
            raise faults.Damaged(origin)
    try:
        with (
            faults.explained(target),
            drafts.drafted(target, private=True) as draft,
            storage.connected(draft) as copy,
        ):
            for pragma in ("journal_mode=OFF", "synchronous=OFF"):  # the draft is synced whole
                copy.exec_driver_sql(f"PRAGMA {pragma}").close()
            copy_pages(source, copy, origin)
            if copy.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise faults.Damaged(origin)
            yield copy
    except faults.Damaged:
        raise faults.Damaged(origin) from None


def copy_journal(origin: Path, target: Path) -> None:
    with (
        faults.explained(origin),
        storage.connected(origin) as source,
        sound_copy(source, origin, target) as copy,
    ):
        copy.exec_driver_sql("VACUUM")  # or it would carry along what was deleted


def backups_folder(journal: Path) -> Path:
    return journal.with_name(journal.name + BACKUPS_SUFFIX)


def refuse_to_replace(path: Path) -> None:
    """Raise if writing there would cost a journal or a backup, under whatever name."""
    path = path.resolve()
    if is_for_backups(path.parent) or _is_journal(path):
        raise faults.InTheWay(path)


def is_for_backups(folder: Path) -> bool:
    """Of a journal by any name, or of one that is gone."""
    if folder.suffix != BACKUPS_SUFFIX:
        return False
    return folder.stem.endswith(SUFFIX) or folder.with_suffix("").is_file()


def _is_journal(path: Path) -> bool:
    if not path.is_file():
        return False
    if path.suffix.lower() == SUFFIX or backups_folder(path).is_dir():
        return True  # even if it is too damaged to say so itself
    # Through SQLite, since closing a plain handle would drop this program's locks on the file.
    try:
        with closing(sqlite3.connect(f"{uri_of(path)}?immutable=1", uri=True)) as file:
            return bool(
                file.execute("PRAGMA application_id").fetchone() == (schema.APPLICATION_ID,)
            )
    except sqlite3.Error:
        return False
