"""A file appears whole, and on the disk, or not at all."""

import glob
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SUFFIX = ".partial"


@contextmanager
def drafted(target: Path, *, private: bool = False) -> Iterator[Path]:
    """Fill and close the draft, and it takes the target's place.

    It lies beside the target, since on Windows it would keep a temporary folder's access rights.
    """
    for leftover in target.parent.glob(f".{glob.escape(target.name)}.*{SUFFIX}"):
        leftover.unlink(missing_ok=True)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}{SUFFIX}")
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some shares cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # as in SQLite: not every file system has it
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)
