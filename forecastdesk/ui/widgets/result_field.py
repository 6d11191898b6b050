"""The field for a result in figures: a reading, a number, a date or a score."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from forecastdesk.journal import outcomes
from forecastdesk.model.records import Entry, Question, Reading
from forecastdesk.model.timing import Draft
from forecastdesk.model.together import Chosen, keeps_its_figure
from forecastdesk.text.beliefs import first_keys_of_a_result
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
        self._typed_for: About | None = None  # as it stood when the text last changed
        self._now_for: Chosen = ()  # where it has been kept for others since
        self.textChanged.connect(self._note_what_stands)
        self._figure = Draft(self._as_typed, desk.journal.now)
        self.hold(self._figure)

    @property
    def first_keys(self) -> str:
        return first_keys_of_a_result(*self._about().chosen[0])

    def _as_typed(self) -> tuple[Question, object] | None:
        if self._typed_for is None:
            return None
        series, question = self._typed_for.chosen[0]
        then = self._figure.as_last_noted
        return question, outcomes.figure_in(series, question, self.text(), then)

    def _note_what_stands(self) -> None:
        self._typed_for, self._now_for = self._about() if self.text() else None, ()

    def entering(self) -> Callable[..., list[Entry]]:
        """The write for Enter."""
        return self._writing(outcomes.record_figure, self._about())

    def leaving(self) -> Callable[[], list[Entry]]:
        """The write for what is left without it."""
        about = self._typed_for or self._about()
        record = partial(outcomes.record_left_over, stood=about.entry)
        return self._writing(record, about._replace(chosen=self._now_for or about.chosen))

    def _writing(
        self, record: Callable[..., list[Entry]], about: About
    ) -> Callable[..., list[Entry]]:
        said = self._desk.journal, about.chosen, self.text()
        return partial(record, *said, correcting=about.correcting, typed_at=self.typed_at)

    def move_on_to(self, chosen: Chosen) -> None:
        """Before it comes to be about these, or goes."""
        if self._typed_for and keeps_its_figure(self._typed_for.chosen, chosen):
            self._now_for = chosen
        else:
            save_unentered(self._desk, [self], self.leaving)
