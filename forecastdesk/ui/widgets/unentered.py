"""What was typed and never entered is saved for what it was about, before its field moves on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer

from forecastdesk.model.errors import InputError
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.fields import Field


@dataclass(frozen=True)
class _Unfinished:
    desk: Desk
    what: str

    def fail(self, error: object) -> None:
        self.desk.announced.emit(f"Left unfinished, and not saved: {self.what}.")


def save_unentered(
    desk: Desk, fields: Sequence[Field], writing: Callable[[], Callable[[], object]]
) -> None:
    """`writing` is asked now. What it gives runs later, when the fields may be gone."""
    typed = [field for field in fields if field.standing.is_unsaved]
    if not typed:
        return
    texts = " ".join(field.text() for field in typed)
    failure = _Unfinished(desk, f"“{texts}” ({typed[0].accessibleName()})")
    try:
        if any(field.standing.saves_itself for field in typed):
            QTimer.singleShot(0, desk, partial(desk.do, writing(), failure))
        else:
            failure.fail(None)
    except InputError as error:
        failure.fail(error)
    for field in typed:
        field.clear()
        field.setModified(False)
