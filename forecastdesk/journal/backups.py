"""Backups in a folder beside the journal: taken unasked, thinned by age, and restored."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import StrEnum
from pathlib import Path

from forecastdesk.journal import faults, health, migrate, storage
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import Clock

_STAMP = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})-([a-z-]+)(?:-(\d+))?")


class Occasion(StrEnum):
    DAILY = "daily"
    MANUAL = "manual"
    LARGE_CHANGE = "before-change"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    serial: int  # among those taken in one second
    occasion: Occasion
    path: Path


def expendable(backups: Iterable[Backup], today: date) -> list[Backup]:
    """Those that thinning removes.

    All of the last fortnight stay, but for a day's earlier daily ones; then the newest of each
    week up to three months, of each month up to two years, and of each year. Those that the
    user asked for stay for good.
    """
    seen, surplus = set(), []
    for backup in sorted(backups, reverse=True):
        day = backup.taken.date()
        age = (today - day).days
        if backup.occasion is Occasion.MANUAL:
            continue
        if age <= 14:
            period = str(day if backup.occasion is Occasion.DAILY else backup.path)
        else:
            period = day.strftime("%G-W%V" if age <= 92 else "%Y-%m" if age <= 731 else "%Y")
        if period in seen:
            surplus.append(backup)
        seen.add(period)
    return surplus


def copy_journal(source: Path, target: Path) -> None:
    """A whole copy, even while the source is in use. The target appears complete or not at all."""
    if target.exists() and target.samefile(source):
        raise DeskError("That is the journal itself. Choose another name for the copy.")
    with faults.explained(source), storage.connected(source) as connection:
        migrate.revision_of(connection, source)
        try:
            with faults.explained(target):
                handle, name = tempfile.mkstemp(".partial", dir=target.parent)
                try:
                    connection.exec_driver_sql("VACUUM INTO ?", (name,))
                    os.fsync(handle)
                    os.close(handle)
                    Path(name).replace(target)
                except BaseException:
                    with suppress(OSError):
                        os.close(handle)
                    Path(name).unlink(missing_ok=True)
                    raise
        except faults.Damaged:
            raise faults.Damaged(source) from None


def _listed(folder: Path) -> list[Backup]:
    found = []
    for path in folder.glob("*.fdesk"):
        if named := _NAME.fullmatch(path.stem):
            with suppress(ValueError):
                taken = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(taken, int(named[3] or 0), Occasion(named[2]), path))
    return sorted(found, reverse=True)


class Backups:
    """Needs no open journal, so that a damaged one can be restored."""

    def __init__(self, journal_path: Path, clock: Clock) -> None:
        self._journal = journal_path.resolve()
        self._clock = clock
        self.folder = self._journal.with_name(f"{self._journal.name}.backups")

    def all(self) -> list[Backup]:
        """Newest first."""
        return _listed(self.folder)

    def are_behind(self) -> bool:
        with faults.explained(self._journal):
            changed = self._journal.stat().st_mtime_ns
            return all(backup.path.stat().st_mtime_ns != changed for backup in self.all())

    def take(self, occasion: Occasion, second_folder: str = "") -> Path:
        now = self._clock()
        stamp = f"{now.astimezone(UTC):{_STAMP}}"
        twins = [backup.serial + 1 for backup in self.all() if backup.path.name.startswith(stamp)]
        serial = f"-{max(twins)}" if twins else ""
        target = self.folder / f"{stamp}-{occasion}{serial}.fdesk"
        with faults.explained(self.folder):
            self.folder.mkdir(exist_ok=True)
            state = self._journal.stat()
            copy_journal(self._journal, target)
            # The copy bears the journal's time of change, which is how `are_behind` knows it.
            os.utime(target, ns=(state.st_atime_ns, state.st_mtime_ns))
            self._thin(self.folder, now.date())
        if second_folder:
            self._mirror(target, Path(second_folder), now.date(), occasion)
        return target

    def _mirror(self, backup: Path, second_folder: Path, today: date, occasion: Occasion) -> None:
        mirror = second_folder / self.folder.name
        try:
            mirror.mkdir(exist_ok=True)
            copy_journal(backup, mirror / backup.name)
            self._thin(mirror, today)
        except (OSError, faults.JournalError) as error:
            # An unplugged drive must not stop the change that this backup guards.
            if occasion in (Occasion.DAILY, Occasion.MANUAL):
                raise DeskError(
                    f"The backup was made, but the second folder ({second_folder}) did not take "
                    "its copy. Connect the drive, or choose another folder."
                ) from error

    @staticmethod
    def _thin(folder: Path, today: date) -> None:
        for backup in expendable(_listed(folder), today):
            backup.path.unlink(missing_ok=True)

    def restore(self, backup: Path) -> Path | None:
        """Put a backup in the journal's place. Returns where the state before it is kept."""
        backup = backup.resolve()
        if health.problems(backup):
            raise faults.Damaged(backup)
        with tempfile.TemporaryDirectory() as scratch:
            # Taking the next backup thins the folder, perhaps of this very file.
            chosen = Path(shutil.copy(backup, scratch))
            if not self._journal.exists() or not self._is_sound():
                kept = self._set_aside()
                copy_journal(chosen, self._journal)
                return kept
            kept = self.take(Occasion.RESTORE)
            with (
                faults.explained(self._journal),
                storage.connected(chosen) as source,
                storage.connected(self._journal) as target,
            ):
                # Page by page into the live file: windows that have it open see one change.
                storage.driver(source).backup(storage.driver(target), progress=self._give_up)
        return kept

    def _give_up(self, status: int, remaining: int, total: int) -> None:
        if status == storage.BUSY:
            raise faults.Locked(self._journal)

    def _is_sound(self) -> bool:
        try:
            return not health.problems(self._journal)
        except (faults.NotAJournal, faults.TooNew):
            return False

    def _set_aside(self) -> Path | None:
        """A damaged file is moved, never overwritten: something may yet be rescued from it."""
        if not self._journal.exists():
            return None
        with faults.explained(self._journal):
            self.folder.mkdir(exist_ok=True)
            aside = Path(
                tempfile.mkdtemp(prefix=f"{self._clock():{_STAMP}}-damaged-", dir=self.folder)
            )
            leftover = self._journal.with_name(f"{self._journal.name}-journal")
            if leftover.exists():
                leftover.rename(aside / leftover.name)
            return self._journal.rename(aside / self._journal.name)
