"""What the window does unasked: the day's backup, the clubs' folders, and weather that is on."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from forecastdesk.model import show
from forecastdesk.model.series import Series
from forecastdesk.ui.desk import Desk
from forecastdesk.workflows import weather

if TYPE_CHECKING:
    from forecastdesk.workflows.club.post import Folder

_BACKUP_AFTER_MS = 30_000
# Synced and network folders do not always announce their changes, so they are looked at.
_LOOK_EVERY_MS = 3000


class Chores(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._folders: dict[int, Folder] = {}
        self._running: set[int] = set()
        self._fetched: dict[int, date] = {}
        self._backup = QTimer(self, singleShot=True, interval=_BACKUP_AFTER_MS)
        self._backup.timeout.connect(self.back_up)
        self._backup.start()
        desk.changed.connect(self._backup.start)
        self._rounds = QTimer(self, interval=_LOOK_EVERY_MS)
        self._rounds.timeout.connect(self.look)
        self._rounds.start()

    def back_up(self) -> None:
        journal = self._desk.journal
        self._desk.jobs.task(self._backup, lambda _: journal.back_up_if_changed(), lambda _: None)

    def look(self) -> None:
        for series in self._desk.all_series:
            if series.club and series.club.folder and series.id not in self._running:
                self._sync(series)
            if series.fetches_weather:
                self._fetch(series)

    def _sync(self, series: Series) -> None:
        from forecastdesk.workflows.club.post import Folder

        folder = self._folders.setdefault(series.id, Folder(self._desk.journal, series.id))
        owner = QObject(self)
        ended = partial(self._synced, series.id, owner)
        self._running.add(series.id)
        self._desk.jobs.task(
            owner,
            lambda _: folder.sync(),
            lambda haul: ended(haul.news, haul.problems),
            lambda error: ended([], [str(error)]),
        )

    def _synced(self, series_id: int, owner: QObject, news: list[str], problems: list[str]) -> None:
        owner.deleteLater()
        self._running.discard(series_id)
        self._desk.notice_changes()
        news += [
            line for line in problems if line not in self._desk.post_problems.get(series_id, ())
        ]
        self._desk.post_problems[series_id] = problems
        self._desk.post_arrived.emit()
        if news:
            self._desk.announced.emit(" ".join(news))

    def _fetch(self, series: Series) -> None:
        """Once for each day whose window has ended."""
        desk, ended = self._desk, series.last_ended_day(self._desk.journal.now())
        if self._fetched.get(series.id) == ended or QApplication.activeModalWidget():
            return
        self._fetched[series.id] = ended

        def tell(days: int) -> None:
            desk.notice_changes()
            if days:
                desk.announced.emit(
                    f"{series.name}: {show.count(days, 'day')} filled in from Open-Meteo."
                )

        desk.jobs.task(
            QObject(self), lambda _: weather.fetch_recent(desk.journal, series, desk.weather), tell
        )

    def stop(self) -> None:
        """The last tips must not stay behind because the window closed a moment too soon."""
        self._backup.stop()
        self._rounds.stop()
        for series in self._desk.all_series:
            if series.id in self._folders and series.club and series.club.folder:
                self._folders[series.id].sync()
