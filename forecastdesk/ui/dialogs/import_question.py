"""What is in the way of an import, with the means to settle it."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import label
from forecastdesk.exchange.options import Ambiguous, BadCell, BadRows, UnclearColumns, WhichDay
from forecastdesk.model.errors import InputError
from forecastdesk.model.series import Series
from forecastdesk.ui.widgets.controls import DropDown, button, line_edit, note
from forecastdesk.ui.widgets.layout import clear, column, row
from forecastdesk.ui.widgets.when import DayEdit
from forecastdesk.workflows.importing import Preview

_LETTERS_IN_A_ROW = 90  # of buttons


def reply_controls(question: Ambiguous, answer: Callable[[Any], None]) -> Iterator[QWidget]:
    """A button for each reply, or a list where those would not fit in a row."""
    if sum(len(reply.label) + 5 for reply in question.replies) > _LETTERS_IN_A_ROW:
        choice = DropDown(str(question), {r.value: r.label for r in question.replies}, longest=70)
        yield choice
        yield button("Use this", lambda: answer(choice.value))
    else:
        for reply in question.replies:
            yield button(reply.label, partial(answer, reply.value))


class ImportQuestion(QWidget):
    def __init__(
        self, answer: Callable[[str, Any], None], today_in: Callable[[Series], date]
    ) -> None:
        super().__init__()
        self._answer, self._today_in = answer, today_in
        self.text, self._row = label(look="title"), row()
        self.controls: list[QWidget] = []
        self.setLayout(column(self.text, row(self._row, None), spacing=6))

    def present(self, found: Preview) -> None:
        clear(self._row)
        problem = found.problem or found.optional_question
        self.text.setText(str(problem or ""))
        self.controls = list(self._controls(found, problem))
        for control in self.controls:
            self._row.addWidget(control)
        self.setVisible(problem is not None)

    def _controls(self, found: Preview, problem: InputError | None) -> Iterator[QWidget]:
        if isinstance(problem, Ambiguous):
            yield from self._replies(problem, found)
        elif isinstance(problem, BadRows):
            headings = found.sheet.headings if found.sheet else []
            if cell := next((each for each in problem.cells if each.heading in headings), None):
                yield from self._mender(cell)
            if problem.can_skip:
                yield button("Leave these rows out", partial(self._answer, "skip_bad_rows", True))
        elif isinstance(problem, UnclearColumns):
            yield note("Say above each column what it holds.")

    def _replies(self, question: Ambiguous, found: Preview) -> Iterator[QWidget]:
        answer = partial(self._answer, question.option)
        if isinstance(question, WhichDay) and found.series:
            today = partial(self._today_in, found.series)
            day = DayEdit(str(question), today(), today, question.outlook)
            yield day
            use = button("Use this day", lambda: answer(day.day))
            day.textChanged.connect(lambda: use.setEnabled(day.is_readable))
            day.returnPressed.connect(use.click)
            yield use
        else:
            yield from reply_controls(question, answer)

    def _mender(self, cell: BadCell) -> Iterator[QWidget]:
        field = line_edit(f"Line {cell.line}, {cell.heading}")
        field.setText(cell.value)
        field.selectAll()

        def mend() -> None:
            self._answer("mends", ((cell.line, cell.heading, field.text().strip()),))

        field.returnPressed.connect(mend)
        yield field
        yield button(f"Put this in line {cell.line}", mend)
