"""Work off the window's thread. The work never touches a widget; its callbacks may."""

import sys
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
# Each call from Qt into Python waits this long for a busy worker. Python's default is 5 ms.
_TURN_SECONDS = 0.0005
_LONGEST_HOLD_SECONDS = 1.0


@dataclass
class Job:
    owner: QObject | None  # a newer job of the same owner supersedes this one
    done: Callable[[Any], object]
    failed: Callable[[DeskError], object] | None = None
    watch: Progress | None = None
    crashed: Callable[[], object] | None = None
    is_a_view: bool = False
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
        self._asides, self._views_shown = ThreadPoolExecutor(1), threading.Event()
        self._views_shown.set()
        self._pending: dict[int, Job] = {}
        self._numbers = count()
        self._closed = False
        self._may_run = threading.Event()
        self.release()
        sys.setswitchinterval(_TURN_SECONDS)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._progressed.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._pending

    def hold(self) -> None:
        """Until `release`, so that the window's thread has Python to itself."""
        self._may_run.clear()

    def release(self) -> None:
        self._may_run.set()

    def view(self, owner: QObject, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work out what `owner` shows. Only its newest request is answered."""
        if not self._closed:
            self._views_shown.clear()
            self._start(self._views, Job(owner, done, is_a_view=True), lambda _: work())

    def aside(self, owner: QObject, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Like `view`, for what nobody waits to see. It lets the views go first."""

        def after_the_views(_: Progress) -> T:
            self._views_shown.wait(_LONGEST_HOLD_SECONDS)
            return work()

        self._start(self._asides, Job(owner, done), after_the_views)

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
            self._may_run.wait(_LONGEST_HOLD_SECONDS)
            self.release()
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
        try:
            self._hand_over(self._pending.pop(number), result, error)
        finally:
            if not any(job.is_a_view for job in self._pending.values()):
                self._views_shown.set()

    def _hand_over(self, job: Job, result: object, error: BaseException | None) -> None:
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
        self.release()
        self._views_shown.set()
        for pool in (self._views, self._asides, self._tasks):
            pool.shutdown()
