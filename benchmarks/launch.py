"""One launch, in a process of its own. Prints when the window was ready, then the peak memory.

python benchmarks/launch.py [JOURNAL]      without a journal, the bare window
"""

import os
import resource
import sys
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def finish() -> None:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, flush=True)
    os._exit(0)


def bare() -> None:
    import pyqtgraph
    import sqlalchemy  # noqa: F401
    from PySide6.QtWidgets import QApplication

    application = QApplication([])
    plot = pyqtgraph.PlotWidget()
    plot.plot([0, 1, 0])
    plot.show()
    application.processEvents()
    print(time.time())
    finish()


def real(journal: str) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from forecastdesk.cli.main import main

    event_loop = QApplication.exec

    def ready() -> None:
        assert QApplication.focusWidget().accessibleName().startswith("Me: ")
        print(time.time())
        QTimer.singleShot(3000, finish)  # memory is read once the panels are drawn too

    def observed(application: QApplication) -> int:
        application.processEvents()
        ready()
        return event_loop()

    QApplication.exec = observed
    sys.argv = ["forecastdesk", "--journal", journal]
    main()


if __name__ == "__main__":
    real(sys.argv[1]) if len(sys.argv) > 1 else bare()
