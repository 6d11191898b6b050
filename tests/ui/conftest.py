import gc

import pytest
from PySide6.QtCore import QEvent, QLocale
from PySide6.QtWidgets import QApplication

from forecastdesk.ui import files
from tests.ui.user import User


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
        return user

    yield start
    for user in users:
        user.quit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
