"""An open journal: one connection writes, each action is one transaction and one undo step."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Self

import numpy as np
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from forecastdesk.journal import backup_names, copies, faults, schema, storage
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.backups import Backups, Restored
from forecastdesk.journal.consequences import follow_settings
from forecastdesk.journal.entry_reader import OpenQuestion
from forecastdesk.journal.open_file import OpenFile
from forecastdesk.journal.reader import Reader
from forecastdesk.journal.turns import Turns
from forecastdesk.journal.undo import Step, UndoLog
from forecastdesk.journal.writer import Writer
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.changes import EVERYTHING_CHANGED, Author, Changes
from forecastdesk.model.moments import Clock, day_number, system_clock
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.model.together import order_of, still_fits

_LARGE_STEP_ROWS = 5000
_REVISIONS_REMEMBERED = 200


class Journal(Reader):
    """Any thread may read. Writes take turns."""

    def __init__(self, path: Path, clock: Clock = system_clock, *, create: bool = True) -> None:
        self.path = path.resolve()
        self.clock = clock
        self.backups = Backups(self.path, clock)
        self.revision = 0  # moves with every change, here or elsewhere
        self.generation = 0  # moves when the file is another, or another program has written it
        self.turns = Turns()
        self._history: dict[int, Changes] = {}  # what led to each of the last revisions

        self._writer: Writer | None = None
        self._cache_lock = threading.Lock()
        self._arrays: dict[int, tuple[int, SeriesArrays]] = {}
        self._open: dict[int, tuple[int, Series, dict[int, OpenQuestion]]] = {}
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
        with self.turns.writing:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def now(self) -> datetime:
        return self.clock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.turns.reading(), self._file.reading() as connection:
            yield connection

    @property
    def _undo(self) -> UndoLog:
        return self._file.undo

    def changes_since(self, revision: int) -> Changes:
        later = range(revision + 1, self.revision + 1)
        return reduce(
            or_, (self._history.get(each, EVERYTHING_CHANGED) for each in later), Changes()
        )

    def _note(self, changes: Changes | None) -> None:
        if changes:
            self._history[self.revision + 1] = changes
            self.revision += 1
            self._history.pop(self.revision - _REVISIONS_REMEMBERED, None)

    @contextmanager
    def _catching_up(self) -> Iterator[None]:
        """One job at a time, so that none reads what another just has. It counts as a reader, or
        a write that has the file to itself could wait for a job that waits for the write."""
        with self.turns.reading(), self._cache_lock:
            yield

    def arrays(self, series_id: int) -> SeriesArrays:
        self.look_for_outside_changes()
        with self._catching_up():
            revision, cached = self.revision, self._arrays.get(series_id)
            data = (cached and self._caught_up(*cached)) or super().arrays(series_id)
            if data.today != (today := data.series.day_of(self.now())):
                data = replace(data, today=today)
            self._arrays[series_id] = revision, data
            return data

    def _open_with_ids(self, series: Series, ids: list[int]) -> list[OpenQuestion]:
        """The agenda asks after each write, so those of unchanged days are kept."""
        with self._catching_up():
            revision = self.revision
            since, as_of, held = self._open.get(series.id, (revision, series, {}))
            days = self.changes_since(since).days_in(series.id)
            if days is None or as_of != series:
                held = {}
            elif days:
                held = {i: each for i, each in held.items() if each.entry.question.day not in days}
            if missing := [each for each in ids if each not in held]:
                found = super()._open_with_ids(series, missing)
                held |= {each.entry.question.id: each for each in found}
            self._open[series.id] = revision, series, held
            return [held[each] for each in ids if each in held]

    def _caught_up(self, since: int, data: SeriesArrays) -> SeriesArrays | None:
        """After a few entries, only their days are read again, however long the series."""
        changes, series_id = self.changes_since(since), data.series.id
        if not changes.affects(series_id):
            return data
        days = changes.days_in(series_id)
        if days is None:
            return None
        fresh = self.arrays_on(series_id, days, data.forecasts.probabilities.shape[1])
        return data.updated(np.array([day_number(day) for day in days], np.int64), fresh)

    def look_for_outside_changes(self) -> None:
        """Follow another program's write, or another copy of the file. Raises if there is none."""
        if self.turns.writing.acquire(blocking=False):
            try:
                if self._writer is None:
                    self._follow_the_file()
            finally:
                self.turns.writing.release()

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
        self.generation += 1
        self._note(EVERYTHING_CHANGED)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with ExitStack() as begun:
            while True:
                self._follow_the_file()
                with suppress(faults.Outdated):  # another program wrote while this one waited
                    begun.enter_context(self._file.transaction())
                    break
            yield
            self.turns.let_readers_finish()

    @contextmanager
    def action(self, label: str, by: Author = Author.USER) -> Iterator[Writer]:
        """All or nothing. Only the user's own becomes an undo step."""
        with self.turns.writing:
            if self._writer:
                yield self._writer  # a verb within a verb is part of it
                return
            with self._transaction():
                start = self._undo.position()
                self._writer = Writer(self._file.writing, self.now)
                try:
                    yield self._writer
                    self._writer.close_shown()
                finally:
                    self._writer = None
                if by is not Author.USER:
                    self._undo.discard_since(start)
                step, changes = self._undo.step_since(start, label), self._file.changes.collect(by)
            self._note(changes)
            if step:
                self._undo.undoable.append(step)
                self._undo.redoable.clear()

    @property
    def last_step(self) -> Step | None:
        return next(iter(self._undo.undoable[-1:]), None)

    @property
    def undo_label(self) -> str | None:
        return step.label if (step := self.last_step) else None

    @property
    def redo_label(self) -> str | None:
        return next((step.label for step in self._undo.redoable[-1:]), None)

    def undo(self) -> str | None:
        """Takes back the user's last action, and names it."""
        return self._reverse(self._undo.undoable, self._undo.redoable)

    def redo(self) -> str | None:
        return self._reverse(self._undo.redoable, self._undo.undoable)

    def _reverse(self, source: list[Step], target: list[Step]) -> str | None:
        with self.turns.writing:
            if not source:
                return None
            label = source[-1].label
            try:
                with self._transaction():
                    if not source:
                        raise faults.Outdated
                    start = self._undo.position()
                    if not self._revert(source[-1]) and source is self._undo.redoable:
                        raise faults.BuiltUpon(label)  # half a deletion would take others' tips
                    opposite = self._undo.step_since(start, source[-1].label)
                    changes = self._file.changes.collect(Author.USER)
            except (IntegrityError, sqlite3.IntegrityError, faults.BuiltUpon):
                opposite = changes = None
            source.pop()
            self._note(changes)
            if opposite is None:
                raise faults.BuiltUpon(label)
            target.append(opposite)
            return label

    def _revert(self, step: Step) -> bool:
        """What others have written since a change of settings goes back with those."""
        writer, start = Writer(self._file.writing, self.now), self._undo.position()
        before = {series.id: series for series in writer.all_series()}
        edited = self._undo.updated_since(step.first - 1, schema.questions)
        clubs = [series for series in before.values() if series.club and edited]
        asked = [(series, writer.entries_with_ids(series, edited)) for series in clubs]
        is_whole = self._undo.revert(step)
        for series, entries in asked:
            if not _tips_still_fit(entries, writer.entries_with_ids(series, edited)):
                raise faults.BuiltUpon(step.label)
        for series in writer.all_series():
            if series != before.get(series.id, series):
                converted = self._undo.updated_since(start, schema.forecasts)
                follow_settings(writer, before[series.id], series, self.now(), converted)
        writer.close_shown()
        return is_whole

    def forget_undo(self) -> None:
        self._undo.forget()

    def is_large_step(self, *, undoing: bool) -> bool:
        steps = self._undo.undoable if undoing else self._undo.redoable
        return any(step.last - step.first > _LARGE_STEP_ROWS for step in steps[-1:])

    def restore(self, backup: Path) -> Restored:
        with self.turns.writing:
            if not self._file.is_current():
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
        with self.reading() as connection:
            self._lost_entries = self.backups.keep_what_is_lost(connection) or self._lost_entries
        with faults.explained(self.path), storage.connected(self.path) as source:
            taken = self.backups.take(occasion, source)
        self._file.backed_up_mark = self.backups.newest_mark()
        return taken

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
            f"it had. They are kept in the backup {kept.name}. File > Backups restores it, and "
            "shows whether your second folder is still set."
        )


def _tips_still_fit(before: Sequence[Entry], after: Sequence[Entry]) -> bool:
    """A tip that came in after an edit was given for the question as edited."""
    orders = {entry.question.id: order_of(entry.question) for entry in before}
    return all(
        still_fits(tip.belief.probabilities, orders[entry.question.id], entry.question)
        for entry in after
        for tip in entry.forecasts
        if entry.question.id in orders and isinstance(tip.belief, Chances)
    )
