"""What the window does unasked: the day's backup, the clubs' folders, and the stations' sources."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from forecastdesk.model.errors import DeskError
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Station
from forecastdesk.ui.desk import Desk
from forecastdesk.workflows.tending import tend

if TYPE_CHECKING:
    from forecastdesk.workflows.club.post import Folder
    from forecastdesk.workflows.daily_fetch import DailyFetch
    from forecastdesk.workflows.following import Follower

_BACKUP_AFTER_MS = 1000
# Synced and network folders do not always announce their changes, so they are looked at.
_LOOK_EVERY_MS = 3000


class Chores(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._folders: dict[int, Folder] = {}
        # Apart, since an upgraded series and its station have one id.
        self._syncing: set[int] = set()
        self._tending: set[int] = set()
        self._fetches: dict[int, DailyFetch] = {}
        self._followers: dict[int, Follower] = {}
        self._backup = QTimer(self, singleShot=True, interval=_BACKUP_AFTER_MS)
        self._backup.timeout.connect(self.back_up)
        self._backup.start()
        desk.changed.connect(lambda: self._backup.start())
        self._rounds = QTimer(self, interval=_LOOK_EVERY_MS)
        self._rounds.timeout.connect(self.look)
        self._rounds.start()

    def back_up(self) -> None:
        journal = self._desk.journal
        if not self._desk.trouble:
            self._desk.jobs.task(None, lambda _: journal.back_up_if_changed(), self._tell_of_loss)

    def _tell_of_loss(self, loss: str) -> None:
        if loss:
            self._desk.warned.emit(loss)

    def look(self) -> None:
        for series in self._desk.all_series if self._desk.has_pages else ():
            if series.has_a_folder and series.id not in self._syncing:
                self._sync(series)
        if self._desk.has_pages and not QApplication.activeModalWidget():
            for series in {
                each.station.id: each for each in self._desk.all_series if each.tie
            }.values():
                self._tend(series)

    def _folder(self, series: Series) -> "Folder":
        from forecastdesk.workflows.club.post import Folder

        return self._folders.setdefault(series.id, Folder(self._desk.journal, series.id))

    def _sync(self, series: Series) -> None:
        folder = self._folder(series)
        ended = partial(self._synced, series.id)
        self._syncing.add(series.id)
        self._desk.jobs.task(
            None,
            lambda _: folder.sync(),
            lambda report: ended(report.news, report.problems),
            lambda error: ended([], [str(error)]),
        )

    def _synced(self, series_id: int, news: list[str], problems: list[str]) -> None:
        self._syncing.discard(series_id)
        self._desk.notice_changes()
        news += [
            line for line in problems if line not in self._desk.post_problems.get(series_id, ())
        ]
        self._desk.post_problems[series_id] = problems
        self._desk.post_arrived.emit()
        if news:
            self._desk.announced.emit(" ".join(news))

    def _tend(self, series: Series) -> None:
        desk, station = self._desk, series.station
        follower = self._follower(station) if station.followed else None
        fetch = self._fetch(station) if series.fetches_weather else None
        fetch = fetch if fetch and fetch.is_due(series) else None
        if follower is None:
            desk.note_file_problem(station.id, "")
        if station.id in self._tending or not (follower or fetch):
            return

        def tell(news: list[str]) -> None:
            self._tending.discard(station.id)
            desk.notice_changes()
            desk.note_file_problem(station.id, follower.problem if follower else "")
            if news:
                desk.announced.emit(" ".join(news))

        self._tending.add(station.id)
        desk.jobs.task(
            None, lambda _: tend(series, follower, fetch), tell, lambda error: tell([str(error)])
        )

    def _follower(self, station: Station) -> "Follower":
        from forecastdesk.workflows.following import Follower

        return self._followers.setdefault(station.id, Follower(self._desk.journal))

    def _fetch(self, station: Station) -> "DailyFetch":
        from forecastdesk.workflows.daily_fetch import DailyFetch

        return self._fetches.setdefault(
            station.id, DailyFetch(self._desk.journal, self._desk.weather)
        )

    def finish(self) -> list[str]:
        """The last tips and the last backup, however soon the window closes. Says what failed."""
        self._backup.stop()
        self._rounds.stop()
        if self._desk.trouble:
            return []
        remarks = []
        for series in self._desk.all_series:
            try:
                if series.has_a_folder:
                    self._folder(series).sync()
            except DeskError as error:
                remarks.append(f"Your entries are saved, but not sent to the club. {error}")
        try:
            remarks.append(self._desk.journal.back_up_if_changed())
        except DeskError as error:
            remarks.append(f"Your entries are saved. {error}")
        return [remark for remark in remarks if remark]
