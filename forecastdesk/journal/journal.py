"""An open journal: one connection writes, each action is one transaction and one undo step."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from forecastdesk.journal import faults, migrate, schema, storage
from forecastdesk.journal.backups import Backups, Occasion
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
        try:
            self._connect(create)
        except faults.NotAJournal:
            if self.backups.all():  # so it was one once
                raise faults.Damaged(self.path) from None
            raise

    def _connect(self, create: bool) -> None:
        with faults.explained(self.path), ExitStack() as opened:
            self._ensure_file(create)
            self._engine = storage.open_engine(self.path)
            opened.callback(self._engine.dispose)
            self._writing = opened.enter_context(self._engine.connect())
            self._bring_up_to_date()
            self._undo = UndoLog(self._writing, schema.metadata)
            self._data_version = storage.pragma(self._writing, "data_version")
            self._resources = opened.pop_all()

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

    def _bring_up_to_date(self) -> None:
        found = migrate.revision_of(self._writing, self.path)
        if found != migrate.REVISIONS[-1]:
            if found is not None:
                self.backups.take(Occasion.UPGRADE)
            migrate.upgrade(self._writing, self.path)

    def close(self) -> None:
        with self._lock:
            self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def now(self) -> datetime:
        return self.clock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with (
            faults.explained(self.path),
            self._engine.connect() as connection,
            storage.transaction(connection, writing=False),
        ):
            yield connection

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
        """Move `revision` if another process has written. Never waits."""
        if not self._lock.acquire(blocking=False):
            return
        try:
            with suppress(faults.Locked), faults.explained(self.path):
                storage.pragma(self._writing, "busy_timeout=0")
                try:
                    self._note_data_version()
                finally:
                    storage.pragma(self._writing, f"busy_timeout={storage.WAIT_MS}")
        finally:
            self._lock.release()

    def _note_data_version(self) -> None:
        version = storage.pragma(self._writing, "data_version")
        if version != self._data_version:
            # Undoing past another's write could delete what they added.
            self._undo.forget()
            self._data_version = version
            self.revision += 1

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if not self.path.exists():
            raise faults.Vanished(self.path)
        with faults.explained(self.path), storage.transaction(self._writing, writing=True):
            self._note_data_version()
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
                self._writer = writer = Writer(self._writing)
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

    def restore(self, backup: Path) -> None:
        """Reconnects, since a damaged file is moved aside and an older schema needs migrating."""
        with self._lock:
            self._resources.close()
            try:
                self.backups.restore(backup)
            finally:
                self._connect(create=False)
                self.revision += 1

    def back_up(self, occasion: Occasion) -> Path:
        return self.backups.take(occasion, self.settings().backup_folder)

    def back_up_if_changed(self) -> None:
        """The day's backup. A journal without a series has nothing to lose."""
        if self.all_series() and self.backups.are_behind():
            self.back_up(Occasion.DAILY)
