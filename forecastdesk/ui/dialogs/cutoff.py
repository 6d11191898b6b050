"""Questions a cut-off that lies deep inside its day, wherever one is set."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from forecastdesk.model.hours import CUTOFF_DAYS, Hours
from forecastdesk.text import describe
from forecastdesk.ui.dialogs.form import ask

DAY_WORDS = dict(
    zip(
        CUTOFF_DAYS,
        ("two days before", "the day before", "on the day", "the day after"),
        strict=True,
    )
)


def question_cutoff(
    parent: QWidget, hours: Hours, close_on: Callable[[int], object], names: Sequence[str] = ()
) -> None:
    """`close_on` is given the day that the user chooses for it."""
    replies = {"Keep this cut-off": partial(close_on, hours.schedule.cutoff_day)}
    if (day := hours.earlier_cutoff_day) is not None:
        replies = {f"Close {DAY_WORDS[day]}": partial(close_on, day)} | replies
    ask(parent, describe.deep_cutoff(hours, names), replies)
