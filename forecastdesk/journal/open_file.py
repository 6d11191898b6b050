"""The connections to a journal's file, good until someone else writes or replaces it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from forecastdesk.journal import backup_names, copies, faults, migrate, schema, storage
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.backups import Backups
from forecastdesk.journal.change_log import ChangeLog
from forecastdesk.journal.undo import UndoLog
from forecastdesk.model.errors import DeskError

# Up to this size, copying the journal costs a write a few milliseconds.
_LARGEST_IN_MEMORY = 16 * 10**6


class OpenFile:
    def __init__(self, path: Path, backups: Backups) -> None:
        self._path, self._backups = path, backups
        self._refusal: type[faults.JournalError] | None = None
        if backup_names.is_backup(path):
            self._refusal = faults.IsABackup
        self._is_closed = False
        self._last_written: bytes | None = None  # the whole file
        self.backed_up_mark: int | None = None
        try:
            with faults.explained(path), ExitStack() as opened:
                self._identity = path.stat()
                self._connect(path, opened)
                self._bring_up_to_date(opened)
                self.undo = UndoLog(self.writing, schema.metadata)
                self.changes = ChangeLog(self.writing)
                self._state = self._read_state()
                self._resources = opened.pop_all()
        except faults.NotAJournal:
            if backups.all():  # so it was one once
                raise faults.Damaged(path) from None
            raise

    def _connect(self, path: Path, opened: ExitStack) -> None:
        self._engine = storage.open_engine(path)
        opened.callback(self._engine.dispose)
        self.writing = opened.enter_context(self._engine.connect())

    def _bring_up_to_date(self, opened: ExitStack) -> None:
        found = migrate.revision_of(self.writing, self._path)
        if found == migrate.REVISIONS[-1]:
            return
        if self._refusal is None:
            with suppress(faults.ReadOnly):
                if found is not None:
                    self._backups.take(Occasion.UPGRADE, self.writing)
                migrate.upgrade(self.writing, self._path)
                return
        # An older file that cannot be changed can still be read, through a copy.
        self._refusal = self._refusal or faults.ReadOnly
        copy = Path(opened.enter_context(tempfile.TemporaryDirectory()), self._path.name)
        copies.copy_journal(self._path, copy)
        self._connect(copy, opened)
        migrate.upgrade(self.writing, copy)

    def close(self) -> None:
        self._is_closed = True
        self.undo.forget()
        self._resources.close()

    @property
    def mark(self) -> int:
        return self._state[0]

    @property
    def takes_entries(self) -> bool:
        return self._refusal is None

    def _read_state(self) -> tuple[int, int]:
        # The mark shows another copy of the file, and the version any other program's write.
        return storage.mark_of(self.writing), storage.pragma(self.writing, "data_version")

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(self._identity, self._path.stat())
        except OSError:
            return False

    def is_current(self) -> bool:
        """Whether the file is just as these connections left it. Never waits."""
        if self._is_closed or not self._is_in_place():
            return False
        storage.pragma(self.writing, "busy_timeout=0")
        try:
            with faults.explained(self._path):
                storage.forget_pages(self.writing)
                return self._read_state() == self._state
        except faults.JournalError as fault:
            return isinstance(fault, faults.Locked)
        finally:
            storage.pragma(self.writing, f"busy_timeout={storage.WAIT_MS}")

    def rescue(self) -> None:
        """Back up what was last seen here, though the file has been deleted or overwritten."""
        if self._is_closed or not self.takes_entries or self._backups.newest_mark() == self.mark:
            return
        with suppress(DeskError), self._last_state() as source:  # its whole drive may be gone
            if source:
                self._backups.take(Occasion.DAILY, source)

    @contextmanager
    def _last_state(self) -> Iterator[Connection | None]:
        # SQLite would take another file's half-done write for this one's, and roll it back.
        is_being_written = self._path.with_name(f"{self._path.name}-journal").exists()
        if self._last_written and self.backed_up_mark != self.mark:
            with storage.in_memory(self._last_written) as connection:
                yield connection
        else:  # a file that was deleted, or replaced by a rename, can be read while it is held open
            yield None if self._is_in_place() or is_being_written else self.writing

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with faults.explained(self._path), self._engine.connect() as connection:
            try:
                with storage.transaction(connection, writing=False):
                    yield connection
            finally:
                if self._is_closed:
                    connection.invalidate()  # or it would go back into a pool that is gone

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._refusal:
            raise self._refusal(self._path)
        raw, state, written = storage.driver(self.writing), self._state, self._last_written
        with faults.explained(self._path), storage.transaction(self.writing, writing=True):
            if self._read_state() != state:
                raise faults.Outdated
            changes = raw.total_changes
            yield
            if raw.total_changes != changes:
                state = storage.draw_mark(self.writing), state[1]
                written = (
                    raw.serialize() if storage.size(self.writing) <= _LARGEST_IN_MEMORY else None
                )
        self._state, self._last_written = state, written
