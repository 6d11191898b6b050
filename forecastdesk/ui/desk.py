"""What the pages share: the open journal, the series in hand, and word of every change."""

from collections.abc import Callable
from itertools import chain, count
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from forecastdesk.exchange.open_meteo import Service
from forecastdesk.journal import faults
from forecastdesk.journal.journal import Journal
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.errors import DeskError
from forecastdesk.model.kinds import GeneralRules, Kind
from forecastdesk.model.records import fold
from forecastdesk.model.series import Series
from forecastdesk.ui.jobs import Jobs
from forecastdesk.ui.widgets.controls import Hint
from forecastdesk.workflows import machine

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
    trouble_changed = Signal()
    page_wanted = Signal(str, object)  # a page's name, and what it should show

    def __init__(self, journal: Journal, weather: Service, parent: QObject) -> None:
        super().__init__(parent)
        self.journal, self.weather = journal, weather
        self.jobs = Jobs(self)
        self.jobs.failed.connect(lambda error: self.announced.emit(str(error)))
        self.extra_baselines: tuple[str, ...] = ()
        self.post_problems: dict[int, list[str]] = {}  # by series: what its club folder skipped
        self.trouble: DeskError | None = None  # why the file cannot be used just now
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

    def series_for_predictions(self) -> list[Series]:
        """Where a new prediction can go. The first is the user's own, never a club's."""
        general = [s for s in self.all_series if s.kind is Kind.GENERAL and not s.has_referee]
        general.sort(key=lambda s: (s.club is not None, s.id != self.series.id))
        if general and general[0].club is None:
            return general
        name = self.free_name("Personal")
        return [Series(name=name, zone_name=machine.local_zone(), rules=GeneralRules()), *general]

    def free_name(self, wanted: str) -> str:
        """For a new series."""
        taken = {fold(series.name) for series in self.all_series}
        names = chain([wanted], (f"{wanted} {number}" for number in count(2)))
        return next(name for name in names if fold(name) not in taken)

    def choose(self, series_id: int) -> None:
        before = self.series.id if self.all_series else None
        self._series_id = series_id
        if self.all_series and self.series.id != before:
            self.series_chosen.emit()

    def tick(self) -> None:
        """Follow other processes and the clock, also after the computer has slept."""
        before = self.trouble
        try:
            self.journal.look_for_outside_changes()
            self.trouble = None
            self.notice_changes()
        except faults.Locked:
            return
        except DeskError as error:
            self.trouble = error
        if str(self.trouble) != str(before):
            self.trouble_changed.emit()
        if not self.trouble and self._minute != (minute := self._this_minute()):
            self._minute = minute
            self.minute_passed.emit()

    @property
    def has_pages(self) -> bool:
        """Whether there is a series to show, and a file to read it from."""
        return bool(self.all_series) and self.trouble is None

    def notice_changes(self) -> None:
        if self.trouble:
            return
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
