"""Questions a cut-off that lies deep inside its day, wherever one is set."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from forecastdesk.model.hours import CUTOFF_DAYS
from forecastdesk.model.kinds import CutoffDays, closing_earlier, with_questioned_hours
from forecastdesk.model.series import Series
from forecastdesk.text import describe
from forecastdesk.ui.dialogs.form import ask

DAY_WORDS = dict(
    zip(
        CUTOFF_DAYS,
        ("two days before", "the day before", "on the day", "the day after"),
        strict=True,
    )
)


def question_cutoffs(
    parent: QWidget,
    after: Sequence[Series],
    held: Sequence[Series],
    then: Callable[[CutoffDays], object],
) -> None:
    """Of a station's series as they would stand. With none in question, it goes straight on."""
    deep = with_questioned_hours(after, held)
    if not deep:
        then({})
        return
    replies = {"Keep this cut-off": partial(then, {})}
    if earlier := closing_earlier(deep):
        day, *others = set(earlier.values())
        when = "a day earlier" if others else DAY_WORDS[day]
        replies = {f"Close {when}": partial(then, earlier)} | replies
    ask(parent, describe.deep_cutoff(deep), replies)
