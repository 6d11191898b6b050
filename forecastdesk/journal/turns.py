"""Whose turn it is at the file, among this program's threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_READ_SECONDS = 2


class Turns:
    """Writers take turns. A commit must also wait for readers, which is known here beforehand."""

    def __init__(self) -> None:
        self.writing = threading.RLock()
        self._state = threading.Condition()
        self._readers = 0
        self._sole_user: int | None = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._state:
            self._state.wait_for(lambda: self._sole_user in (None, threading.get_ident()))
            self._readers += 1
        try:
            yield
        finally:
            with self._state:
                self._readers -= 1
                self._state.notify_all()

    def let_readers_finish(self, seconds: float = _LONGEST_READ_SECONDS) -> bool:
        """SQLite would wait for them too, but lock every new reader out meanwhile."""
        with self._state:
            return self._state.wait_for(lambda: not self._readers, seconds)

    @contextmanager
    def alone(self, patience: float) -> Iterator[bool]:
        """Whether the file came free within `patience` seconds. If so, no write inside waits."""
        if not self.writing.acquire(timeout=patience):
            yield False
            return
        before, self._sole_user = self._sole_user, threading.get_ident()
        try:
            yield self.let_readers_finish(patience)
        finally:
            with self._state:
                self._sole_user = before
                self._state.notify_all()
            self.writing.release()
