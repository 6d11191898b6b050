"""After a result: a field for what it has taught."""

from functools import partial

from forecastdesk.journal import rearranging
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.fields import Field


class LessonField(Field):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Lesson", None)
        self._desk = desk
        self._about: tuple[Series, Question] | None = None
        self.setPlaceholderText("A lesson from that? It goes into the question's note.")
        self.returnPressed.connect(self._save)
        self.left.connect(self._save)
        self.hide()

    def offer(self, series: Series, question: Question) -> None:
        self._save()
        self._about = series, question
        self.show()

    def _save(self) -> None:
        about, text = self._about, self.text()

        def saved(_: None) -> None:
            self._desk.announced.emit("The lesson is in the question's note.")
            if self.text() == text:
                self.clear()

        if about and self.standing.is_unsaved:
            self.setModified(False)
            self._desk.do(
                partial(rearranging.add_lesson, self._desk.journal, *about, text), then=saved
            )
