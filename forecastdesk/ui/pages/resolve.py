"""The Resolve page: everything that is due, oldest first."""

from forecastdesk.charts.text import label, shortened
from forecastdesk.model.changes import Changes
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.result_bar import ResultBar
from forecastdesk.ui.widgets.controls import Card, Hint, PageTitle
from forecastdesk.ui.widgets.layout import column
from forecastdesk.ui.widgets.lesson import LessonField
from forecastdesk.ui.widgets.tables import LazyRows, TextTable

_HEADINGS = ("Date", "Series", "Question", "You said", "So far")


class ResolvePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._due: list[tuple[Series, Entry]] = []
        self._wanted: int | None = None  # the question to select, once it is listed
        self.summary, self.last = label(), Hint()
        self.table = TextTable("Questions that are due", several=True)
        self.bar = ResultBar(desk, self.last.say)
        self._said, self.lesson = label(look="muted"), LessonField(desk)
        self.card = Card("", self._said, self.bar)
        self.lay_out(
            column(
                PageTitle("Resolve"),
                self.summary,
                self.card,
                self.last,
                self.lesson,
                (self.table, 1000),
                None,
            )
        )
        self.setFocusProxy(self.table)
        self.bar.take_keys_from(self.table)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.bar.resolved.connect(self._offer_a_lesson)
        self.bar.resolved.connect(self._drop)
        self.bar.postponed.connect(self._drop)
        desk.minute_passed.connect(self.outdate)
        desk.taken_back.connect(self._forget_the_last_result)

    def _forget_the_last_result(self) -> None:
        self.last.say("")
        self.lesson.setVisible(self.lesson.isModified())

    def take_note(self, changes: Changes) -> None:
        self.outdate()

    def refresh(self) -> None:
        self.desk.jobs.view(self, self.desk.agenda.due, self._present)

    def _offer_a_lesson(self, ids: list[int]) -> None:
        for series, entry in self._due if len(ids) == 1 else ():
            if entry.question.id in ids:
                self.lesson.offer(series, entry.question)

    def _drop(self, ids: list[int]) -> None:
        """At once, so that the next key is for the next question."""
        self.table.setFocus()
        gone = set(ids)
        self._present([pair for pair in self._due if pair[1].question.id not in gone])

    def _present(self, due: list[tuple[Series, Entry]]) -> None:
        places = {entry.question.id: at for at, (_, entry) in enumerate(due)}
        if due != self._due:
            position = min(self.table.selected_rows(), default=0)
            if self._due:
                position = places.get(self._due[position][1].question.id, position)
            self._due = due
            self.table.present(_HEADINGS, LazyRows(due, lambda pair: self._texts(*pair)), wide=[2])
            self.table.select(position)
            self._show_chosen()
        if self._wanted in places:
            self.table.select(places[self._wanted])
        self._wanted = None

        self.summary.setText(
            f"{show.count(len(due), 'question')} to resolve, oldest first. "
            "Select several with Shift to resolve them at once."
            if due
            else (
                "Nothing is due here. A forecast shows up once its day, match or due date has come."
            )
        )
        self.card.setVisible(bool(due))
        was_empty = self.table.isHidden()
        self.table.setVisible(bool(due))
        if was_empty and self.isVisible():
            self.table.setFocus()

    def arrive(self, subject: object) -> None:
        self.setFocus()
        self._wanted = subject if isinstance(subject, int) else None
        self.refresh()

    def _texts(self, series: Series, entry: Entry) -> list[str]:
        question = entry.question
        said = describe.scored_and_last(series, entry, self.desk.settings.owner) or show.MISSING

        title = describe.title(question) or show.weekday(question.day)
        return [show.day(question.day), series.name, title, said, describe.result(series, entry)]

    def _show_chosen(self) -> None:
        chosen = [self._due[at] for at in self.table.selected_rows()]
        self.bar.present(chosen)

        said: list[str] = []
        if len(chosen) == 1:
            said = describe.what_was_said(*chosen[0], self.desk.settings.owner)
        self._said.setText(shortened(f"You {': '.join(said)}", 400))
        self._said.setVisible(bool(said))

        if len(chosen) == 1:
            series, entry = chosen[0]
            self.card.title.setText(
                describe.title(entry.question) or show.long_day(entry.question.day)
            )
            self.card.aside.setText(shortened(series.name, 30))
        else:
            self.card.title.setText(f"{show.count(len(chosen), 'question')} selected")
            self.card.aside.setText("")
