"""An open journal: one connection writes, each action is one transaction and one undo step."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from forecastdesk.journal import backup_names, copies, faults, schema, storage
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.backups import Backups
from forecastdesk.journal.open_file import OpenFile
from forecastdesk.journal.reader import Reader, among
from forecastdesk.journal.undo import Step, UndoLog
from forecastdesk.journal.writer import Writer
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.moments import Clock, system_clock

_LARGE_STEP_ROWS = 5000


class Journal(Reader):
    """Any thread may read. Writes take turns."""

    def __init__(self, path: Path, clock: Clock = system_clock, *, create: bool = True) -> None:
        self.path = path.resolve()
        self.clock = clock
        self.backups = Backups(self.path, clock)
        self.revision = 0  # moves with every change, here or elsewhere
        self._lock = threading.RLock()
        self._touched: dict[int, set[int]] = {}  # by revision, where that was a few questions
        self._writer: Writer | None = None
        self._arrays: dict[int, tuple[int, SeriesArrays]] = {}
        self._lost_entries: Path | None = None  # the backup that has them, until that is told
        with faults.explained(self.path):
            self._ensure_file(create)
        self._file = OpenFile(self.path, self.backups)

    def _ensure_file(self, create: bool) -> None:
        if self.path.is_dir():
            raise faults.NotAJournal(self.path)
        if not self.path.exists():
            if self.backups.all():
                raise faults.Lost(self.path)
            if not (create and self.path.parent.is_dir()):
                raise faults.Missing(self.path)
            self.path.touch(mode=0o600)
        elif self.path.stat().st_size == 0 and self.backups.all():
            raise faults.Damaged(self.path)

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def now(self) -> datetime:
        return self.clock()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._file.reading()

    @property
    def _undo(self) -> UndoLog:
        return self._file.undo

    def arrays(self, series_id: int) -> SeriesArrays:
        self.look_for_outside_changes()
        revision, cached = self.revision, self._arrays.get(series_id)
        if cached is None or cached[0] != revision:
            data = self._caught_up(*cached, revision) if cached else None
            cached = self._arrays[series_id] = revision, data or super().arrays(series_id)
        return cached[1]

    def _caught_up(self, since: int, data: SeriesArrays, revision: int) -> SeriesArrays | None:
        """After a few entries, only their questions are read again, however long the series."""
        changes = [self._touched.get(each) for each in range(since + 1, revision + 1)]
        if None in changes:
            return None
        ids = {question for touched in changes if touched for question in touched}
        return data.updated(self._arrays_where(data.series.id, among(schema.questions.c.id, ids)))

    def look_for_outside_changes(self) -> None:
        """Follow another program's write, or another copy of the file. Raises if there is none."""
        if self._lock.acquire(blocking=False):
            try:
                if self._writer is None:
                    self._follow_the_file()
            finally:
                self._lock.release()

    def _follow_the_file(self) -> None:
        """Starts afresh, and without the undo history, which could delete what others added."""
        if self._file.is_current():
            return
        self._file.rescue()
        with faults.explained(self.path):
            if self.path.stat().st_size == 0:
                raise faults.Damaged(self.path)
        outdated, self._file = self._file, OpenFile(self.path, self.backups)
        outdated.close()
        self.revision += 1

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with ExitStack() as begun:
            while True:
                self._follow_the_file()
                with suppress(faults.Outdated):  # another program wrote while this one waited
                    begun.enter_context(self._file.transaction())
                    break
            yield

    @contextmanager
    def action(
        self, label: str, *, based_on: int | None = None, undoable: bool = True
    ) -> Iterator[Writer]:
        """All or nothing. `based_on` is the revision that a plan was made against."""
        with self._lock:
            if self._writer:
                yield self._writer  # a verb within a verb is part of it
                return
            with self._transaction():
                if based_on not in (None, self.revision):
                    raise faults.Outdated
                start = self._undo.position()
                self._writer = writer = Writer(self._file.writing)
                try:
                    yield writer
                finally:
                    self._writer = None
                step = self._undo.step_since(start, label)
            if step:
                if writer.touched and len(writer.touched) < _LARGE_STEP_ROWS:
                    self._touched[self.revision + 1] = writer.touched
                self.revision += 1
                self._undo.undoable.append(step)
                self._undo.redoable.clear()
                if not undoable:
                    self._undo.forget()

    @property
    def undo_label(self) -> str | None:
        return next((step.label for step in self._undo.undoable[-1:]), None)

    @property
    def redo_label(self) -> str | None:
        return next((step.label for step in self._undo.redoable[-1:]), None)

    def undo(self) -> None:
        self._reverse(self._undo.undoable, self._undo.redoable)

    def redo(self) -> None:
        self._reverse(self._undo.redoable, self._undo.undoable)

    def _reverse(self, source: list[Step], target: list[Step]) -> None:
        with self._lock:
            if not source:
                return
            with self._transaction():
                if not source:
                    raise faults.Outdated
                start = self._undo.position()
                self._undo.revert(source[-1])
                opposite = self._undo.step_since(start, source[-1].label)
            source.pop()
            target += [opposite] if opposite else []
            self.revision += 1

    def is_large_step(self, *, undoing: bool) -> bool:
        steps = self._undo.undoable if undoing else self._undo.redoable
        return any(step.last - step.first > _LARGE_STEP_ROWS for step in steps[-1:])

    def restore(self, backup: Path) -> Path | None:
        """Returns where the state before is kept, if the file was there to keep."""
        with self._lock:
            self._file.rescue()
            self._file.close()  # a damaged file is moved aside, which Windows refuses while open
            try:
                return self.backups.restore(backup)
            finally:
                with suppress(faults.JournalError):  # the next look names it
                    self._follow_the_file()

    def save_copy(self, target: Path) -> None:
        """Of the file or, if that is gone or damaged, of its last backup."""
        copies.refuse_to_replace(target)
        source = self.path
        try:
            self.look_for_outside_changes()
        except (faults.Vanished, faults.Damaged):
            if not self.is_backed_up:
                raise
            source = self.backups.all()[0].path
        copies.copy_journal(source, target)

    @property
    def is_backed_up(self) -> bool:
        """Whether the newest backup holds the last state that was seen here."""
        return self.backups.newest_mark() == self._file.mark

    def back_up(self, occasion: Occasion) -> Path:
        self.look_for_outside_changes()
        if backup_names.is_backup(self.path):
            raise faults.IsABackup(self.path)
        if self.backups.all() and self.backups.newest_mark() not in self._file.marks:
            self._lost_entries = self.backups.keep_what_is_lost() or self._lost_entries
        with faults.explained(self.path), storage.connected(self.path) as source:
            return self.backups.take(occasion, source)

    def back_up_if_changed(self) -> str:
        """The day's backup. Says so if a change from outside has cost the journal entries."""
        self.look_for_outside_changes()
        has_something_to_lose = self.all_series() or self.backups.all()
        if has_something_to_lose and self._file.takes_entries and not self.is_backed_up:
            self.back_up(Occasion.DAILY)
        kept, self._lost_entries = self._lost_entries, None
        if kept is None:
            return ""
        return (
            f"“{self.path.name}” was replaced or changed from outside, and now lacks entries that "
            f"it had. They are kept in the backup {kept}."
        )
