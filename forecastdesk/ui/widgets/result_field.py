"""The field for a result in figures: a reading, a number, a date or a score."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from forecastdesk.journal import outcomes
from forecastdesk.model.records import Entry, Reading
from forecastdesk.model.timing import Draft
from forecastdesk.model.together import Chosen
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.unentered import save_unentered


class About(NamedTuple):
    """What the figure is for."""

    chosen: Chosen
    entry: Entry  # one of those, as it is shown
    correcting: Reading | None = None


class ResultField(Field):
    def __init__(self, desk: Desk, name: str, characters: int, about: Callable[[], About]) -> None:
        super().__init__(name, characters)
        self._desk, self._about = desk, about
        self._stood: Entry | None = None  # when its text last changed
        self.hold(Draft(self.text, desk.journal.now))
        self.textChanged.connect(self._note_what_stands)

    def _note_what_stands(self) -> None:
        self._stood = self._about().entry if self.text() else None

    def entering(self) -> Callable[..., list[Entry]]:
        """The write for Enter."""
        return self._writing(outcomes.record_figure)

    def leaving(self) -> Callable[[], list[Entry]]:
        """The write for what is left without it."""
        stood = self._stood or self._about().entry
        return self._writing(partial(outcomes.record_left_over, stood=stood))

    def _writing(self, record: Callable[..., list[Entry]]) -> Callable[..., list[Entry]]:
        chosen, _, correcting = self._about()
        said = self._desk.journal, chosen, self.text()
        return partial(record, *said, correcting=correcting, typed_at=self.typed_at)

    def save_unsaved(self) -> None:
        """Before it goes, or comes to be about something else."""
        save_unentered(self._desk, [self], self.leaving)
