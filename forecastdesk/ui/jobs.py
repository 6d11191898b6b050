"""Work off the window's thread. The work never touches a widget; its callbacks may."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from forecastdesk.model.errors import Cancelled, DeskError
from forecastdesk.model.progress import Progress

T = TypeVar("T")


@dataclass
class Job:
    owner: QObject | None  # a newer job of the same owner supersedes this one
    done: Callable[[Any], object]
    failed: Callable[[DeskError], object] | None
    watch: Progress | None
    crashed: Callable[[], object] | None = None
    superseded: bool = False
    stop: threading.Event = field(default_factory=threading.Event)

    @property
    def is_wanted(self) -> bool:
        return not self.superseded and (self.owner is None or shiboken6.isValid(self.owner))


class Jobs(QObject):
    failed = Signal(object)  # a DeskError that nobody else waits for
    _ended = Signal(int, object, object)
    _progressed = Signal(int, str, float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Views have a thread of their own, so that a long task never holds a panel back.
        self._views, self._tasks = ThreadPoolExecutor(1), ThreadPoolExecutor(3)
        self._pending: dict[int, Job] = {}
        self._numbers = count()
        self._closed = False
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._progressed.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._pending

    def view(self, owner: QObject, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work out what `owner` shows. Only its newest request is answered."""
        self._start(self._views, Job(owner, done, None, None), lambda progress: work())

    def task(
        self,
        owner: QObject | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[DeskError], object] | None = None,
        watch: Progress | None = None,
        crashed: Callable[[], object] | None = None,
    ) -> Job:
        """Long work. Setting the job's `stop` cancels it at its next report of progress."""
        return self._start(self._tasks, Job(owner, done, failed, watch, crashed), work)

    def _start(self, pool: ThreadPoolExecutor, job: Job, work: Callable[[Progress], object]) -> Job:
        if self._closed:
            return job
        for earlier in self._pending.values():
            if job.owner and earlier.owner is job.owner:
                earlier.superseded = True
                earlier.stop.set()
        number, stop = next(self._numbers), job.stop
        self._pending[number] = job

        def progress(stage: str, share: float) -> None:
            if stop.is_set():
                raise Cancelled
            self._progressed.emit(number, stage, share)

        def run() -> None:
            try:
                if stop.is_set():
                    raise Cancelled
                self._ended.emit(number, work(progress), None)
            except BaseException as error:
                self._ended.emit(number, None, error)

        pool.submit(run)
        return job

    def _report(self, number: int, stage: str, share: float) -> None:
        job = self._pending.get(number)
        if job and job.watch and job.is_wanted:
            job.watch(stage, share)

    def _finish(self, number: int, result: object, error: BaseException | None) -> None:
        job = self._pending.pop(number)
        if self._closed or not job.is_wanted:
            return
        if error is None:
            job.done(result)
        elif isinstance(error, DeskError):
            (job.failed or self.failed.emit)(error)
        else:
            if job.crashed:
                job.crashed()
            raise error

    def close(self) -> None:
        self._closed = True
        for job in self._pending.values():
            job.stop.set()
        self._views.shutdown()
        self._tasks.shutdown()
