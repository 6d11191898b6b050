"""What the pages share: the open journal, the series in hand, and word of every change."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from forecastdesk.exchange.open_meteo import Service
from forecastdesk.journal.journal import Journal
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.errors import DeskError
from forecastdesk.model.series import Series
from forecastdesk.ui.jobs import Jobs
from forecastdesk.ui.widgets import Hint

T = TypeVar("T")

_TICK_MS = 1000


class Desk(QObject):
    changed = Signal()  # the journal, here or elsewhere, or the day
    minute_passed = Signal()
    day_began = Signal()
    series_chosen = Signal()
    announced = Signal(str)
    warned = Signal(str)
    post_arrived = Signal()
    page_wanted = Signal(str, object)  # a page's name, and what it should show

    def __init__(self, journal: Journal, weather: Service, parent: QObject) -> None:
        super().__init__(parent)
        self.journal, self.weather = journal, weather
        self.jobs = Jobs(self)
        self.jobs.failed.connect(lambda error: self.announced.emit(str(error)))
        self.extra_baselines: tuple[str, ...] = ()
        self.post_problems: dict[int, list[str]] = {}  # by series: what its club folder skipped
        self._series_id: int | None = None
        self._minute = self._this_minute()
        self._read()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._timer.start()

    def _read(self) -> None:
        revision = self.journal.revision
        self.all_series, self.settings = self.journal.all_series(), self.journal.settings()
        self._revision, self._days = revision, self._todays()

    def _this_minute(self) -> float:
        return self.journal.now().timestamp() // 60

    def _todays(self) -> list[object]:
        return [series.day_of(self.journal.now()) for series in self.all_series]

    @property
    def series(self) -> Series:
        """The series in hand. Pages that ask for it are shown only while there is one."""
        # Until one is chosen it is the first rain series, for the morning routine.
        return min(self.all_series, key=lambda s: (s.id != self._series_id, not s.rules.is_daily))

    def choose(self, series_id: int) -> None:
        before = self.series.id if self.all_series else None
        self._series_id = series_id
        if self.all_series and self.series.id != before:
            self.series_chosen.emit()

    def tick(self) -> None:
        """Follow other processes and the clock, also after the computer has slept."""
        try:
            self.journal.look_for_outside_changes()
            self.notice_changes()
            if self._minute != (minute := self._this_minute()):
                self._minute = minute
                self.minute_passed.emit()
        except DeskError as error:
            self.announced.emit(str(error))

    def notice_changes(self) -> None:
        is_new_day = self._days != self._todays()
        if is_new_day or self._revision != self.journal.revision:
            self._read()
            self.changed.emit()
        if is_new_day:
            self.day_began.emit()

    def do(self, action: Callable[[], object], hint: Hint | None = None) -> bool:
        """Carry out a user's action. A failure is shown in `hint`, and leaves their input alone."""
        try:
            action()
        except DeskError as error:
            (hint.fail if hint else self.warned.emit)(str(error))
            return False
        self.notice_changes()
        return True

    def view(
        self,
        owner: QObject,
        work: Callable[[SeriesArrays], T],
        done: Callable[[T], object],
        series: Series | None = None,
    ) -> None:
        """Work something out from a series, off the window's thread."""
        journal, series_id = self.journal, (series or self.series).id
        self.jobs.view(owner, lambda: work(journal.arrays(series_id)), done)

    def close(self) -> None:
        self._timer.stop()
        self.jobs.close()
