"""Imports pyqtgraph, which takes a quarter of a launch, in steps between the window's events.

Not on a worker: before Python 3.12, PySide keeps its classes in a map that it reads without the
GIL, and a class that another thread adds meanwhile can crash the program.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

Step = Callable[[], object]


def _make_classes(module: ModuleType) -> None:
    """PySide makes each when it is first named, and pyqtgraph names them all."""
    for name in dir(module):
        getattr(module, name)


def _take_turns(owner: QtCore.QObject, steps: list[Step]) -> None:
    steps[0]()
    if rest := steps[1:]:
        QtCore.QTimer.singleShot(1, owner, partial(_take_turns, owner, rest))


def load_plots(owner: QtCore.QObject, then: Step) -> None:
    classes: list[Step] = [partial(_make_classes, each) for each in (QtCore, QtGui, QtWidgets)]
    _take_turns(owner, [*classes, partial(import_module, "forecastdesk.charts.plot"), then])
