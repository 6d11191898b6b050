import gc
import threading
import traceback
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QLocale
from PySide6.QtWidgets import QApplication

from forecastdesk.journal.reader import Reader
from forecastdesk.ui import files
from tests.ui.user import User


@pytest.fixture(autouse=True)
def light_work_only(monkeypatch):
    """No test of the window may see its thread load a whole series."""
    offenders = []

    def watch(name, is_whole):
        method = getattr(Reader, name)

        def watched(reader, *arguments):
            if is_whole(*arguments) and threading.current_thread() is threading.main_thread():
                callers = [frame.f_code for frame, _ in traceback.walk_stack(None)]
                if "closeEvent" not in (code.co_name for code in callers):  # the window is gone
                    offenders.extend(
                        c.co_name
                        for c in callers
                        if "forecastdesk/ui" in Path(c.co_filename).as_posix()
                    )
            return method(reader, *arguments)

        monkeypatch.setattr(Reader, name, watched)

    watch("_held", lambda series, since, until: since is None)
    watch("arrays_on", lambda series_id, days, *rest: days is None)
    yield
    assert offenders == []


@pytest.fixture
def launch(qtbot, tmp_path, clock, monkeypatch):
    """Opens the window on the test's journal, as a user at its keyboard."""
    QLocale.setDefault(QLocale("en_GB"))
    gc.disable()  # as in the application: Qt objects must be collected on this thread
    users = []

    def start(path=tmp_path / "test.fdesk", **options):
        users.append(user := User(qtbot, path, clock, **options))
        # The file pickers belong to the system; the user's answer to them is given beforehand.
        for picker in ("to_open", "to_save", "folder"):
            monkeypatch.setattr(files, picker, lambda *_, **__: user.picks)
        monkeypatch.setattr(files, "several_to_open", lambda *_: [user.picks] if user.picks else [])
        return user

    yield start
    for user in users:
        user.quit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
