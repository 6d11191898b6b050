"""Backups in a folder beside the journal, and in a second one: taking and restoring them."""

import hashlib
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from forecastdesk.journal import (
    backup_names,
    copies,
    drafts,
    faults,
    health,
    migrate,
    schema,
    storage,
)
from forecastdesk.journal.backup_names import Backup, Occasion
from forecastdesk.journal.carry_over import carry_over
from forecastdesk.model.errors import DeskError, InputError
from forecastdesk.model.moments import Clock

_LOCK_SECONDS = 60


@dataclass(frozen=True)
class Restored:
    kept: Path | None  # the state before, if the file was there to keep
    tips: int  # given in a club since the backup, and carried over

    @property
    def remarks(self) -> list[str]:
        remarks = [f"The state before is kept as {self.kept}."] if self.kept else []
        if self.tips:
            remarks.append(f"Club tips that came in since the backup stay: {self.tips}.")
        return remarks


class Backups:
    """Needs no open journal, so that a damaged one can be restored."""

    def __init__(self, journal_path: Path, clock: Clock) -> None:
        self._journal = journal_path.resolve()
        self._clock = clock
        self.folder = copies.backups_folder(self._journal)

    def all(self) -> list[Backup]:
        """Newest first."""
        return backup_names.listed(self.folder, self._clock())

    def newest_sound(self) -> Backup | None:
        return next((each for each in self.all() if health.is_sound(each.path)), None)

    def newest_mark(self) -> int | None:
        """Which state of the journal the newest backup holds."""
        for backup in self.all()[:1]:
            with (
                suppress(faults.JournalError),
                faults.explained(backup.path),
                storage.connected(backup.path) as connection,
            ):
                return storage.mark_of(connection)
        return None

    @contextmanager
    def _tending(self) -> Iterator[None]:
        """One program at a time, so that any draft found here was left by one that died."""
        from filelock import FileLock, Timeout

        with faults.explained(self.folder):
            self.folder.mkdir(exist_ok=True)
            try:
                with FileLock(self.folder / ".lock", timeout=_LOCK_SECONDS):
                    yield
            except Timeout:
                raise faults.Locked(self.folder) from None

    def _tidy(self, folder: Path) -> None:
        surplus = backup_names.expendable(backup_names.listed(folder, self._clock()))
        for path in (*(backup.path for backup in surplus), *folder.glob(f"*{drafts.SUFFIX}*")):
            path.unlink(missing_ok=True)

    def take(self, occasion: Occasion, source: Connection) -> Path:
        with self._tending():
            number = 1 + max((backup.number for backup in self.all()), default=0)
            target = self.folder / backup_names.file_name(number, self._clock(), occasion)
            with copies.sound_copy(source, self._journal, target) as copy:
                second_folder = copy.scalar(select(schema.settings.c.backup_folder))
            self._tidy(self.folder)
            try:
                if second_folder:
                    self._mirror(target, Path(second_folder))
            except OSError as error:
                # An unplugged drive must not stop the change that this backup guards.
                if occasion in (Occasion.DAILY, Occasion.MANUAL):
                    raise DeskError(
                        f"The backup was made, but the second folder ({second_folder}) did not "
                        "take its copy. Connect the drive, or choose another folder."
                    ) from error
        return target

    def _mirror(self, backup: Path, second_folder: Path) -> None:
        mirror = self._folder_within(second_folder)
        with drafts.drafted(mirror / backup.name, private=True) as draft:
            shutil.copyfile(backup, draft)
        self._tidy(mirror)

    def _folder_within(self, second_folder: Path) -> Path:
        """One that no other journal uses: not a namesake, and not a copy with its backups."""
        token = self.folder / ".token"
        if not token.exists():
            token.write_bytes(secrets.token_bytes(16))
        code = hashlib.sha256(token.read_bytes() + bytes(self._journal)).hexdigest()[:8]
        mirror = second_folder / f"{code}-{self.folder.name}"
        mirror.mkdir(exist_ok=True)
        return mirror

    def check_second_folder(self, folder: Path) -> None:
        folder = folder.resolve()
        if folder == self._journal.parent or folder.is_relative_to(self.folder):
            raise InputError(
                "The backups are in that folder already. Choose another, best on another disk."
            )
        with self._tending():
            try:
                tempfile.TemporaryFile(dir=self._folder_within(folder)).close()
            except OSError as error:
                raise InputError(f"{folder} cannot take backups: {error.strerror}.") from None

    def keep_what_is_lost(self, present: Connection) -> Path | None:
        """If a change from outside has removed entries of the last backup, keep that for good."""
        if not self.all() or storage.grew_from(present, self.newest_mark()):
            return None
        with self._tending():
            # An upgrade's backup is of the file as it was found, which may be the older copy.
            last = next((b for b in self.all() if b.occasion is not Occasion.UPGRADE), None)
            # The other kinds come before a change that the user asked for.
            if last is None or last.occasion not in (Occasion.DAILY, Occasion.MANUAL):
                return None
            if not health.holds_more(last.path, self._journal):
                return None
            name = backup_names.file_name(last.number, last.taken, Occasion.LOSS)
            return last.path.rename(self.folder / name) if last.occasion.is_thinned else last.path

    def restore(self, backup: Path) -> Restored:
        """Put a backup in the journal's place."""
        backup = backup.resolve()
        if health.problems(backup, by_the_rules=False):  # one odd row must not lock up the rest
            raise InputError(f"“{backup.name}” is no sound backup. Choose another.")
        with faults.explained(self._journal):
            self._journal.parent.mkdir(exist_ok=True)
        latest = self._journal
        if not health.is_sound(latest):
            latest = sound.path if (sound := self.newest_sound()) else backup
        with tempfile.TemporaryDirectory() as scratch:
            # Taking the next backup thins the folder, perhaps of this very file.
            chosen, present = Path(scratch, "chosen"), Path(scratch, "present")
            for origin, copy in ((backup, chosen), (latest, present)):
                copies.copy_journal(origin, copy)
                with storage.connected(copy) as connection:
                    migrate.upgrade(connection, origin)
            with faults.explained(self._journal), storage.connected(chosen) as source:
                tips = carry_over(source, present)
                if latest != self._journal:
                    kept = self._set_aside()
                    copies.copy_journal(chosen, self._journal)
                    return Restored(kept, tips)
                with storage.connected(self._journal) as target:
                    with storage.connected(present) as upgraded:
                        self.keep_what_is_lost(upgraded)
                    kept = self.take(Occasion.RESTORE, target)
                    copies.copy_pages(source, target, self._journal)
                return Restored(kept, tips)

    def _set_aside(self) -> Path | None:
        """A damaged file is moved, never overwritten: something may yet be rescued from it."""
        # Left in place, SQLite would roll the old file's half-done write into the new one.
        rollback = self._journal.with_name(f"{self._journal.name}-journal")
        remains = [path for path in (rollback, self._journal) if path.exists()]
        if not remains:
            return None
        aside = self.folder / f"{backup_names.stamp(self._clock())}-damaged-{secrets.token_hex(4)}"
        aside.mkdir(parents=True)
        return [path.rename(aside / path.name) for path in remains][-1]
