"""Starts Qt, and opens one window a journal."""

import gc
import hashlib
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLocale, QLockFile
from PySide6.QtGui import QIcon
from PySide6.QtNetwork import QLocalServer, QLocalSocket
from PySide6.QtWidgets import QApplication, QMessageBox

from forecastdesk import RESOURCES
from forecastdesk.charts.loading import load_plots
from forecastdesk.model.errors import DeskError
from forecastdesk.text import show
from forecastdesk.ui import style
from forecastdesk.ui.dialogs.form import tell
from forecastdesk.ui.shell.recovery import open_or_recover
from forecastdesk.ui.shell.window import MainWindow
from forecastdesk.workflows import error_log, machine


class OneWindow:
    """Held by the first window on a journal. The command line takes no notice of it."""

    def __init__(self, journal_path: Path) -> None:
        self._name = (
            "forecastdesk-" + hashlib.sha256(bytes(journal_path.resolve())).hexdigest()[:20]
        )
        self._lock = QLockFile(str(machine.log_file().with_name(f"{self._name}.lock")))
        self._lock.setStaleLockTime(0)  # a lock is stale only once its process has died
        self._server = QLocalServer()

    def claim(self) -> bool:
        """False if another window has the journal; that one is then asked to come forward."""
        if (
            not self._lock.tryLock(100)
            and self._lock.error() == QLockFile.LockError.LockFailedError
        ):
            socket = QLocalSocket()
            socket.connectToServer(self._name)
            socket.waitForConnected(2000)
            return False
        QLocalServer.removeServer(self._name)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.listen(self._name)
        return True

    def serve(self, window: MainWindow) -> None:
        def come_forward() -> None:
            self._server.nextPendingConnection().deleteLater()
            window.come_forward()

        self._server.newConnection.connect(come_forward)

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()


def show_unexpected(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    text = str(error) if isinstance(error, DeskError) else error_log.record(error)
    window = next((w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow)), None)
    # An error in a timer or a paint repeats; one message is enough.
    if window and not window.findChild(QMessageBox):
        tell(window, text)


def _collect_garbage_here(held: ExitStack) -> None:
    """Collecting on a worker thread would destroy closed plots there, and crash."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    gc.freeze()  # what exists by now lives to the end, and need never be swept
    collector = GarbageCollector(interval=5)
    held.callback(lambda: collector.timer.stop())


def run(path: Path) -> None:
    application = QApplication(["forecastdesk"])
    application.setApplicationName(machine.APP_NAME)
    application.setDesktopFileName("org.forecastdesk.ForecastDesk")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    application.styleHints().colorSchemeChanged.connect(style.apply)
    if QLocale.system().name() == "C":
        QLocale.setDefault(QLocale("en_GB"))
    show.use_locale(QLocale().name())
    style.apply()

    signal.signal(signal.SIGINT, lambda *_: application.closeAllWindows())
    with ExitStack() as held:
        while True:
            guard = OneWindow(path)
            if not guard.claim():
                return
            held.callback(guard.release)
            opened = open_or_recover(path)
            if not isinstance(opened, Path):
                break
            guard.release()
            path = opened
        if opened is None:
            return
        window = MainWindow(held.enter_context(opened))
        guard.serve(window)
        window.desk.jobs.hold()
        sys.excepthook = show_unexpected
        signal.signal(signal.SIGINT, lambda *_: window.quit())

        def begin_work() -> None:
            _collect_garbage_here(held)
            window.desk.jobs.release()

        window.first_painted.connect(lambda: load_plots(window, begin_work))
        window.start()
        application.exec()
