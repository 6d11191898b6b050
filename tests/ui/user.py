"""Drives the window by keys and clicks, and reads what it shows."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QLabel,
    QMenu,
    QRadioButton,
    QTabBar,
    QTableView,
    QWidget,
)

from forecastdesk.charts.panel import Panel
from forecastdesk.journal.journal import Journal
from forecastdesk.ui.shell.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, path, clock, weather=None):
        self.clock, self.picks, self.presses, self.clicks = clock, None, 0, 0
        self.journal = Journal(path, clock)
        self.window = MainWindow(self.journal, weather)
        self.window.resize(1280, 820)
        self.window.start()
        self._is_open = True
        self.wait()

    def quit(self):
        if self._is_open:
            self._is_open = False
            while dialog := QApplication.activeModalWidget():
                dialog.done(0)
            self.window.close()
            self.window.deleteLater()
            self.journal.close()

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    def wait(self):
        """Until all work has been shown, and the window in front has the keyboard."""
        calm, deadline = 0, time.monotonic() + 60
        while calm < 3:
            assert time.monotonic() < deadline, "the window never came to rest"
            if QApplication.activeWindow() is not self.front:
                self.front.activateWindow()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            calm = calm + 1 if self.window.desk.is_idle else 0
            time.sleep(0 if calm else 0.002)

    def later(self, moment=None, **step):
        self.clock.set(moment) if moment else self.clock.advance(**step)
        self.window.desk.tick()
        self.wait()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.front,
                combination.key(),
                combination.keyboardModifiers(),
            )
            self.presses += 1
            self.wait()

    def type(self, text):
        """A tab is Tab, and a new line Enter."""
        for character in text:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                QTest.keyClicks(QApplication.focusWidget() or self.front, character)
                self.presses += 1
        self.wait()

    def visible(self, kind):
        return [widget for widget in self.front.findChildren(kind) if widget.isVisible()]

    def named(self, name):
        return next(widget for widget in self.visible(QWidget) if widget.accessibleName() == name)

    def fill(self, name, text):
        self.named(name).setFocus(Qt.FocusReason.MouseFocusReason)
        self.press("Ctrl+A")
        self.type(text)

    def button(self, text):
        found = [b for b in self.visible(QAbstractButton) if b.text().startswith(text)]
        assert found, (
            f"no button {text!r} among {[b.text() for b in self.visible(QAbstractButton)]}"
        )
        return found[0]

    def click(self, text):
        target = self.button(text)
        assert target.isEnabled(), f"{text!r} is disabled beside: {self.text}"
        spot = target.rect().center()
        if isinstance(target, QCheckBox | QRadioButton):
            spot.setX(8)
        QTest.mouseClick(target, LEFT, pos=spot)
        self.clicks += 1
        self.wait()

    def menu(self, text, within=None):
        menus = [within.menu()] if within else self.window.menuBar().findChildren(QMenu)
        action = next(
            a
            for menu in menus
            for a in menu.actions()
            if a.text().replace("&", "").startswith(text)
        )
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def choose(self, name, text):
        """By arrow keys, in a drop-down."""
        box = self.named(name)
        target = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert target >= 0, [box.itemText(at) for at in range(box.count())]
        box.setFocus()
        for _ in range(abs(target - box.currentIndex())):
            QTest.keyClick(box, Qt.Key.Key_Down if target > box.currentIndex() else Qt.Key.Key_Up)
        self.wait()

    def tab(self, text):
        [bar] = self.visible(QTabBar)
        at = [bar.tabText(at) for at in range(bar.count())].index(text)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(at).center())
        self.wait()

    def page(self, name):
        pages = self.named("Pages")
        (item,) = pages.findItems(name, Qt.MatchFlag.MatchStartsWith)
        QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(item).center())
        self.clicks += 1
        self.wait()

    def bring_in(self, path, content=None):
        """Up to the preview."""
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.picks = path
        self.press("Ctrl+I")
        self.click("Choose a file")

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        for event in (QDragEnterEvent(QPointF(9, 9), *how), QDropEvent(QPointF(9, 9), *how)):
            QApplication.sendEvent(self.front, event)
        self.clicks += 1
        self.wait()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.click("Paste")

    @property
    def text(self):
        return "\n".join(
            [
                *(label.text() for label in self.visible(QLabel)),
                self.window.statusBar().currentMessage(),
            ]
        )

    def panel(self, title):
        return next(panel for panel in self.visible(Panel) if panel.figure.title.startswith(title))

    def rows(self, name=None):
        model = (self.named(name) if name else self.visible(QTableView)[0]).model()
        return [
            [model.index(y, x).data() for x in range(model.columnCount())]
            for y in range(model.rowCount())
        ]
