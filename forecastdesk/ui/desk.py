"""What the pages share: the open journal, the series in hand, and word of every change."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from typing import Any, Protocol, TypeVar

import shiboken6
from PySide6.QtCore import QObject, QTimer, Signal

from forecastdesk.exchange.open_meteo import Service
from forecastdesk.journal import faults, forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.changes import Changes
from forecastdesk.model.errors import DeskError
from forecastdesk.model.kinds import home_for_a_question, homes_for_predictions
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.review import coherence
from forecastdesk.review.agenda import Agenda
from forecastdesk.ui.jobs import Jobs
from forecastdesk.workflows import machine

T = TypeVar("T")

THE_LINE = "the line"  # what Today is to show, for a new prediction
WHAT_IS_NEXT = "what is next"
_TICK_MS = 1000
_PATIENCE_SECONDS = 0.03
_RETRY_MS = 15


class ShowsFailure(Protocol):
    def fail(self, error: object) -> None: ...


class Desk(QObject):
    changed = Signal(object)  # Changes: to the journal, here or elsewhere, or of the day
    rivals_chosen = Signal()
    minute_passed = Signal()
    day_began = Signal()
    closing = Signal()
    series_chosen = Signal()
    announced = Signal(str)
    warned = Signal(str)
    post_arrived = Signal()
    trouble_changed = Signal()
    file_problems_changed = Signal()
    taken_back = Signal(object)  # the Changes of an undo or a redo
    page_wanted = Signal(str, object)  # a page's name, if another, and what it should show

    def __init__(self, journal: Journal, weather: Service, parent: QObject) -> None:
        super().__init__(parent)
        self.journal, self.weather = journal, weather
        self.jobs = Jobs(self)
        self.jobs.failed.connect(lambda error: self.announced.emit(str(error)))
        self.extra_baselines: tuple[str, ...] = ()
        self.post_problems: dict[int, list[str]] = {}  # by series: what its club folder skipped
        self.file_problems: dict[int, str] = {}  # by station: why its followed file was not read
        self.trouble: DeskError | None = None  # why the file cannot be used just now
        self._series_id: int | None = None
        self._wants_bets = False
        self._minute = self._this_minute()
        self._read()
        self.unfinished = dict(self.settings.unfinished)  # until their fields have taken them
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._timer.start()
        self._queued: deque[Callable[[], None]] = deque()
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(partial(self._take_turn, 0))

    def _read(self) -> None:
        revision = self.journal.revision
        self.all_series, self.settings = self.journal.all_series(), self.journal.settings()
        self.with_bets = self.journal.series_with_bets()
        self._revision, self._days = revision, self._todays()

    def _this_minute(self) -> float:
        return self.journal.now().timestamp() // 60

    def _todays(self) -> list[object]:
        return [series.day_of(self.journal.now()) for series in self.all_series]

    @property
    def series(self) -> Series:
        """The series in hand. Pages that ask for it are shown only while there is one."""
        chosen = [series for series in self.all_series if series.id == self._series_id]
        return (chosen or self.daily_series or self.all_series)[0]

    @property
    def daily_series(self) -> list[Series]:
        """Those of the morning routine."""
        return Agenda.with_a_routine(self.all_series)

    @property
    def week_series(self) -> Series | None:
        """The one in hand if its station is forecast a week ahead, or else the first such."""
        candidates = [self.series, *self.all_series] if self.all_series else []
        return next((each for each in candidates if each.has_a_week_page), None)

    @property
    def bets_series(self) -> Series | None:
        """The one in hand if it can have bets, or else the first that has some."""
        with_bets = [each for each in self.all_series if each.id in self.with_bets]
        candidates = [self.series, *with_bets, *self.all_series] if self.all_series else []
        return next((each for each in candidates if each.takes_bets), None)

    def start_bets(self, series_id: int) -> None:
        self._wants_bets = True
        self.choose(series_id)
        self.changed.emit(Changes())
        self.page_wanted.emit("Bets", None)

    def offers(self, page_name: str) -> bool:
        if page_name == "Bets":
            self._wants_bets |= bool(self.with_bets)  # undoing the first does not take it away
            return self._wants_bets and self.bets_series is not None
        return page_name != "Week" or self.week_series is not None

    @property
    def agenda(self) -> Agenda:
        return Agenda(self.journal, self.journal.now())

    @property
    def is_idle(self) -> bool:
        return self.jobs.idle and not self._queued

    def series_for_predictions(self) -> list[Series]:
        return homes_for_predictions(self.all_series, self.series, machine.local_zone())

    def series_for_a_question(self) -> Series:
        return home_for_a_question(self.all_series, self.series, machine.local_zone())

    def note_file_problem(self, station_id: int, problem: str) -> None:
        if self.file_problems.get(station_id, "") != problem:
            self.file_problems[station_id] = problem
            self.file_problems_changed.emit()

    def today_in(self, series: Series) -> date:
        return series.day_of(self.journal.now())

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
            since, in_hand = self._revision, self.series.id if self.all_series else None
            self._read()
            changes = self.journal.changes_since(since)
            has_gone = bool(self.all_series) and self.series.id != in_hand
            self.changed.emit(changes | Changes(everything=is_new_day or has_gone))
        if is_new_day:
            self.day_began.emit()

    def attempt(self, step: Callable[[], object], hint: ShowsFailure | None = None) -> bool:
        """Something that writes nothing to the journal. A failure is shown in `hint`."""
        try:
            step()
        except DeskError as error:
            (hint.fail if hint else self.warned.emit)(str(error))
            return False
        return True

    def do(
        self,
        write: Callable[[], T],
        hint: ShowsFailure | None = None,
        then: Callable[[T], object] | None = None,
    ) -> None:
        """Carry out a user's action, and `then` show it. A failure leaves their input alone.

        It happens at once or, if a job is at the file, in its order as soon as that is free.
        """

        def carry_out() -> None:
            results: list[T] = []
            if hint is not None and not shiboken6.isValid(hint):
                return  # its dialog was cancelled meanwhile
            if self.attempt(lambda: results.append(write()), hint):
                self.notice_changes()
                if then:
                    then(results[0])

        self._queued.append(carry_out)
        if len(self._queued) == 1:
            self._take_turn(_PATIENCE_SECONDS)

    def _take_turn(self, patience: float) -> None:
        try:
            with self.journal.turns.alone(patience) as is_free:
                while is_free and self._queued:
                    self._queued.popleft()()
        finally:
            if self._queued:
                self._retry.start()

    def record_typed(
        self,
        series: Series,
        question: Question,
        belief: Belief,
        who: str,
        typed_at: datetime | None,
        **how: Any,
    ) -> Entry:
        """Within `do`: what stood in a field. It tells if anything is amiss."""
        entry = forecasting.record_forecast(
            self.journal, series, question, belief, who, typed_at=typed_at, **how
        )
        self.tell_if_amiss(series, entry)
        return entry

    def amiss(self, series: Series, entry: Entry) -> str:
        """With its newest forecast, if anything."""
        way_on = "The Journal page can mark it in time."
        return coherence.after_saving(self.journal, series, entry, self.journal.now(), way_on)

    def tell_if_amiss(self, series: Series, entry: Entry) -> None:
        if why := self.amiss(series, entry):
            self.announced.emit(why)

    def keep_unfinished(self, texts: Callable[[], dict[str, str]]) -> None:
        """What could not be saved at closing waits in its field for the next launch."""

        def keep() -> None:
            with suppress(DeskError):  # a journal that takes no entries has said so before
                setting_up.keep_unfinished(self.journal, texts())

        self.do(keep)

    @property
    def has_queued_writes(self) -> bool:
        return bool(self._queued)

    def view(
        self,
        owner: QObject,
        work: Callable[[SeriesArrays], T],
        done: Callable[[T], object],
        series: Series | None = None,
        *,
        can_wait: bool = False,
    ) -> None:
        """Work something out from a series, off the window's thread."""
        journal, series_id = self.journal, (series or self.series).id
        start = self.jobs.aside if can_wait else self.jobs.view
        start(owner, lambda: work(journal.arrays(series_id)), done)

    def close(self) -> None:
        self._timer.stop()
        self._retry.stop()
        self.jobs.close()
        while self._queued:
            self._queued.popleft()()
