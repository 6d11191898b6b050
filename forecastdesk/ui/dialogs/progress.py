"""Long work behind a bar that can cancel it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from forecastdesk.model.errors import Cancelled, DeskError
from forecastdesk.model.progress import Progress
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form

T = TypeVar("T")


class ProgressDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Working", None)
        self.cancel.setText("Cancel")
        self.bar = QProgressBar(maximum=0, textVisible=False)
        self.lay_out(self.bar)
        self.stop: Callable[[], None] = self.accept

    def watch(self, stage: str, share: float) -> None:
        self.hint.say(f"{stage}…")
        self.bar.setMaximum(100 if share else 0)
        self.bar.setValue(round(100 * share))

    def reject(self) -> None:
        """Stays up until the work has really stopped."""
        self.hint.say("Stopping…")
        self.stop()


def run_with_progress(
    desk: Desk,
    parent: QWidget,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    failed: Callable[[str], object] | None = None,
) -> None:
    dialog = ProgressDialog(desk, parent)

    def finish(result: T) -> None:
        dialog.accept()
        desk.tick()
        done(result)

    def fail(error: DeskError) -> None:
        dialog.accept()
        desk.tick()
        usual = desk.announced if isinstance(error, Cancelled) else desk.warned
        (failed or usual.emit)(str(error))

    job = desk.jobs.task(dialog, work, finish, fail, dialog.watch, crashed=dialog.accept)
    dialog.stop = job.stop.set
    dialog.open()


def save_slowly(form: Form, write: Callable[[], object]) -> None:
    """For a form whose change may rewrite many entries."""
    run_with_progress(form.desk, form, lambda _: write(), form.close_as_saved, form.hint.fail)
