"""How backups are named, ordered and thinned. Their numbers give the order, never the clock."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from forecastdesk.journal.copies import SUFFIX, is_for_backups

_STAMP = "%Y-%m-%d_%H%M%S"
# The first release's backups have no number in front, and a count behind where two shared a second.
_NAME = re.compile(r"(?:(\d+)_)?(\d{4}-\d\d-\d\d_\d{6})-([a-z-]+?)(?:-(\d+))?")
_DAYS_KEPT = 15
# Beyond those days: how many weeks, months and years keep their last backup.
_PERIODS_KEPT = (("%G-%V", 12), ("%Y-%m", 22), ("%Y", 10_000))


class Occasion(StrEnum):
    DAILY = "daily"
    MANUAL = "manual"
    LARGE_CHANGE = "before-change"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    LOSS = "before-loss"  # it holds what a change from outside took from the journal

    @property
    def is_thinned(self) -> bool:
        return self not in (Occasion.MANUAL, Occasion.LOSS)


@dataclass(frozen=True)
class Backup:
    number: int
    taken: datetime
    occasion: Occasion
    path: Path


def stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):{_STAMP}}"


def file_name(number: int, taken: datetime, occasion: Occasion) -> str:
    return f"{number:06}_{stamp(taken)}-{occasion}{SUFFIX}"


def is_backup(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.stem)) and is_for_backups(path.parent)


def listed(folder: Path, now: datetime) -> list[Backup]:
    """Newest first. Those without a number have only their date, which cannot lie ahead."""
    found = {}
    for path in folder.glob(f"*{SUFFIX}"):
        if named := _NAME.fullmatch(path.stem):
            with suppress(ValueError):
                number, twin = int(named[1] or 0), int(named[4] or 0)
                taken = datetime.strptime(named[2], _STAMP).replace(tzinfo=UTC)
                backup = Backup(number, taken, Occasion(named[3]), path)
                found[backup] = number, taken <= now, taken, twin
    return sorted(found, key=found.__getitem__, reverse=True)


def expendable(newest_first: Sequence[Backup]) -> list[Backup]:
    """Those that thinning removes.

    It counts the days, weeks and months that have a backup, and not the time that has passed.
    So a wrong date costs one place, and a long break costs none.
    """
    thinned = [b for b in newest_first if b.occasion.is_thinned]
    days = _runs(thinned, "%Y-%m-%d")
    surplus = []
    for day in days[:_DAYS_KEPT]:
        surplus += [backup for backup in day if backup.occasion is Occasion.DAILY][1:]
    older = [backup for day in days[_DAYS_KEPT:] for backup in day]
    for pattern, count in _PERIODS_KEPT:
        periods = _runs(older, pattern)
        surplus += [backup for period in periods[:count] for backup in period[1:]]
        older = [backup for period in periods[count:] for backup in period]
    return surplus


def _runs(backups: Sequence[Backup], pattern: str) -> list[list[Backup]]:
    return [list(run) for _, run in groupby(backups, lambda backup: backup.taken.strftime(pattern))]
