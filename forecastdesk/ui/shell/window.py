"""The main window."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from forecastdesk.charts.text import label
from forecastdesk.exchange.open_meteo import Service
from forecastdesk.journal.journal import Journal
from forecastdesk.ui import files, style
from forecastdesk.ui.desk import WHAT_IS_NEXT, Desk
from forecastdesk.ui.dialogs.form import message, tell
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.today import TodayPage
from forecastdesk.ui.shell.chores import Chores
from forecastdesk.ui.shell.first_run import FirstRun
from forecastdesk.ui.shell.menus import Menus
from forecastdesk.ui.shell.notices import ClockNotice, FileNotice, TroublePage, trouble_in_words
from forecastdesk.ui.shell.sidebar import Sidebar
from forecastdesk.ui.shell.tray import Tray
from forecastdesk.ui.widgets.fields import leave_fields
from forecastdesk.ui.widgets.layout import box, column, row

_MESSAGE_MS = 20_000


# Pages other than Today are imported when first opened, so that the window starts sooner.
def _resolve(desk: Desk) -> Page:
    from forecastdesk.ui.pages.resolve import ResolvePage

    return ResolvePage(desk)


def _journal(desk: Desk) -> Page:
    from forecastdesk.ui.pages.journal.page import JournalPage

    return JournalPage(desk)


def _scores(desk: Desk) -> Page:
    from forecastdesk.ui.pages.scores.page import ScoresPage

    return ScoresPage(desk)


def _club(desk: Desk) -> Page:
    from forecastdesk.ui.pages.club.page import ClubPage

    return ClubPage(desk)


def _week(desk: Desk) -> Page:
    from forecastdesk.ui.pages.week.page import WeekPage

    return WeekPage(desk)


def _bets(desk: Desk) -> Page:
    from forecastdesk.ui.pages.bets.page import BetsPage

    return BetsPage(desk)


PAGES: dict[str, Callable[[Desk], Page]] = {
    "Today": TodayPage,
    "Resolve": _resolve,
    "Journal": _journal,
    "Scores": _scores,
    "Club": _club,
    "Week": _week,
    "Bets": _bets,
}


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self, journal: Journal, weather: Service | None = None) -> None:
        super().__init__()
        style.apply()
        self.desk = desk = Desk(journal, weather or Service(), self)
        self.page_names, self.page_name = list(PAGES), "Today"
        self._pages: dict[str, Page] = {}
        self._is_closed = self._is_painted = False
        self._is_quitting, self.tray = False, Tray(desk, self, self.come_forward, self.quit)
        self.menus = Menus(desk, self, self.page_names, self.tray, self.quit)
        self.chores = Chores(desk)
        self.sidebar = Sidebar(desk, self.page_names, self.menus.new_series)
        self.sidebar.pages.currentRowChanged.connect(lambda at: self._show(self.page_names[at]))
        self.sidebar.pages.itemClicked.connect(lambda: self.go_to(self.page_name))
        self.sidebar.series.itemClicked.connect(lambda: self.go_to(self.page_name))
        self.first_run = FirstRun(desk, self.menus.import_dialog, self.menus.open_demo)
        self._stack = QStackedWidget()
        self._trouble = TroublePage(desk, self.menus.save_copy)
        self._clock_notice = ClockNotice(desk)
        for page in (self.first_run, self._trouble):
            self._stack.addWidget(page)
        banner = label(
            "This demo is simulated: nothing in it happened, and changes are not kept.", "banner"
        )
        self.setCentralWidget(
            box(
                row(
                    self.sidebar,
                    (
                        column(
                            banner,
                            self._clock_notice,
                            FileNotice(desk),
                            (self._stack, 1),
                            spacing=0,
                        ),
                        1,
                    ),
                    spacing=0,
                )
            )
        )
        banner.setVisible(desk.settings.simulated)
        self.setWindowTitle(f"{journal.path.stem} – ForecastDesk")
        self.setAcceptDrops(True)
        self.statusBar().setSizeGripEnabled(False)
        self.resize(QSize(1280, 820).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        self._recall()
        desk.announced.connect(lambda text: self.statusBar().showMessage(text, _MESSAGE_MS))
        desk.warned.connect(lambda text: tell(self, text))
        desk.page_wanted.connect(self.go_to)
        desk.changed.connect(self._follow_emptiness)
        desk.trouble_changed.connect(self._follow_trouble)
        self._show(self.page_name)

    def _recall(self) -> None:
        remembered = style.preferences()
        if isinstance(geometry := remembered.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def start(self) -> None:
        self.show()
        self.go_to(self.page_name, WHAT_IS_NEXT)
        self.sidebar.count_due()
        self._clock_notice.look()

    def page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = PAGES[name](self.desk)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def _show(self, name: str) -> None:
        self.page_name = name
        self.sidebar.setVisible(self.desk.has_pages)
        self.sidebar.pages.setCurrentRow(self.page_names.index(name))
        instead = self._trouble if self.desk.trouble else self.first_run
        self._stack.setCurrentWidget(self.page(name) if self.desk.has_pages else instead)

    def go_to(self, name: str, subject: object = None) -> None:
        """Without a name, to the page that is showing."""
        name = name or self.page_name
        self._show(name)
        if self.desk.has_pages:
            self.page(name).arrive(subject)
        elif not self.desk.trouble:
            self.first_run.setFocus()

    def _follow_emptiness(self) -> None:
        has_flipped = (self._stack.currentWidget() is self.first_run) == bool(self.desk.all_series)
        if has_flipped or not self.desk.offers(self.page_name):
            self.go_to("Today")

    def _follow_trouble(self) -> None:
        self._trouble.refresh()
        self._show(self.page_name)
        if self.desk.has_pages and (field := self.page(self.page_name).focusWidget()):
            field.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_painted:  # the fields are ready first, and the sums follow
            self._is_painted = True
            QTimer.singleShot(0, self, self.first_painted.emit)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files.dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.menus.import_dialog(*files.dropped(event))

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def quit(self) -> None:
        self._is_quitting = True
        self.close()

    def _hide_and_save(self) -> None:
        self.hide()
        if not self.desk.trouble:
            fields = leave_fields(self)
            self.desk.closing.emit()
            self.desk.keep_unfinished(
                lambda: {f.key: f.text() for f in fields if f.standing.is_unsaved}
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        application = QApplication.instance()
        is_logging_out = isinstance(application, QApplication) and application.isSavingSession()
        if self.tray.is_on and not (self._is_quitting or is_logging_out):
            event.ignore()
            self._hide_and_save()
            return
        self._is_closed = True
        self.desk.tick()
        style.preferences().setValue("geometry", self.saveGeometry())
        self._hide_and_save()  # what is left to do keeps nobody waiting
        self.desk.close()
        remarks = self.chores.finish()
        for remark in [trouble_in_words(self.desk)] if self.desk.trouble else remarks:
            message(self, remark).exec()
        QTimer.singleShot(
            0, QApplication.quit
        )  # a window that was in the tray is not the last to close
