"""Open predictions on Today: revised in place, or resolved before their date."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import captions, shortened
from forecastdesk.journal import outcomes
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.delivery import delivery_of
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.results import VOID, Stated, Value
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.model.together import subject_of
from forecastdesk.text import describe, show
from forecastdesk.text.beliefs import belief_for
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.dialogs.question import PredictionDialog
from forecastdesk.ui.pages.cards.base import AgendaCard, Row, Stop
from forecastdesk.ui.pages.result_bar import ResultDialog, announce_result
from forecastdesk.ui.widgets.controls import Hint, button, menu_button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.unentered import save_unentered

_FEW, _MANY = 3, 30


class OpenRow(Row):
    def __init__(self, desk: Desk, series: Series, entry: Entry, hint: Hint) -> None:
        super().__init__(series)
        self._desk, self.series, self._entry, self._hint = desk, series, entry, hint
        self.chance, self._percent = Field("", 5), note()
        self.chance.returnPressed.connect(self._revise)
        self.chance.left.connect(self._revise)
        self.chance.hold(Draft(self._as_typed, desk.journal.now))
        self.revise = button("Revise…", self._ask_anew)
        self.menu = menu_button("•••", {}, "Resolve or edit")
        self.menu.menu().aboutToShow.connect(self._fill_menu)
        controls = self.chance, self._percent, self.revise, self.menu
        self.setLayout(row((self.words, 1), *controls, spacing=4))

    def _as_typed(self) -> tuple[Question, Belief]:
        return self._entry.question, self._belief_in(self.chance.text())

    def present(self, series: Series, entry: Entry) -> None:
        self.series, self._entry, question = series, entry, entry.question
        latest = choice.latest(series, entry, self._desk.settings.owner)
        is_yes_no = question.takes_one_chance
        has_a_field = is_yes_no or (question.is_number and not question.is_a_date)
        self._percent.setText(describe.unit(question))
        self.chance.fit(5 if is_yes_no else 10)
        self.name.setText(shortened(question.title, 120))
        self.chance.setAccessibleName(f"Chance: {question.title}")
        saved = describe.as_typed(latest.belief, question) if latest else ""
        self.chance.show_saved(subject_of(series, question), saved)
        about = [f"due {show.near_day(question.day)}", *(f"#{tag}" for tag in question.tags)]
        if has_a_field and question.names_its_outcomes:
            about.insert(0, f"chance of {shortened(question.outcomes[0], 40)}")
        if series.club:
            delivery = delivery_of(series, entry, self._desk.settings.owner)
            about.append(delivery if delivery.is_amiss else describe.destination(series))
        if latest and not has_a_field:
            about.append(describe.belief(latest.belief, question))
        if untouched := self._desk.agenda.untouched_for(self.series, entry):
            about.append(f"untouched for {show.count(untouched.days // 7, 'week')}")
        self.about.setText(shortened(" · ".join(about), 120))
        self.chance.setVisible(has_a_field)
        self._percent.setVisible(has_a_field)
        self.revise.setVisible(not has_a_field)

    @property
    def control(self) -> QWidget:
        return self.revise if self.chance.isHidden() else self.chance

    @property
    def wants_a_tip(self) -> bool:
        return self._desk.agenda.wants_a_tip(self.series, self._entry, self._desk.settings.owner)

    def _fill_menu(self) -> None:
        menu, question = self.menu.menu(), self._entry.question
        menu.clear()
        takes = partial(outcomes.is_possible, self.series, question, now=self._desk.journal.now())
        for outcome, name in [*enumerate(captions(describe.events(question))), (VOID, "Void")]:
            if takes(Stated(outcome)):
                menu.addAction(name, partial(self._resolve, outcome))
        if question.is_number and takes(Value(0)):
            menu.addAction("What it came to…", self._ask_result)
        menu.addSeparator()
        menu.addAction("Revise with a reason…", self._ask_anew)
        menu.addAction("Edit…", self._edit)

    def _ask_anew(self) -> None:
        ForecastDialog(self._desk, self, self.series, self._entry).open()

    def _ask_result(self) -> None:
        ResultDialog(self._desk, self, self.series, self._entry).open()

    def _edit(self) -> None:
        PredictionDialog(self._desk, self, self.series, self._entry).open()

    def _belief_in(self, text: str) -> Belief:
        today = self._desk.today_in(self.series)
        return belief_for(self.series, self._entry.question, [text], today)

    def _writing(self, text: str) -> Callable[[], object]:
        said = self.series, self._entry.question, self._belief_in(text), self._desk.settings.owner
        return partial(self._desk.record_typed, *said, self.chance.typed_at)

    def save_unsaved(self) -> None:
        save_unentered(self._desk, [self.chance], partial(self._writing, self.chance.text()))

    def _revise(self) -> None:
        question, text = self._entry.question, self.chance.text()

        def save() -> None:
            belief = self._belief_in(text)
            self._writing(text)()
            self.chance.mark_saved(text)
            self.chance.selectAll()
            self._hint.say(f"Saved {describe.belief(belief, question)} for “{question.title}”.")

        if self.chance.standing.is_unsaved:
            self._hint.show()
            self._desk.do(save, self._hint)

    def _resolve(self, outcome: int) -> None:
        desk, series = self._desk, self.series
        desk.do(
            partial(
                outcomes.resolve, desk.journal, [(series, self._entry.question)], Stated(outcome)
            ),
            then=lambda saved: announce_result(desk, series, saved[0], desk.announced.emit),
        )


class OpenCard(AgendaCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Still open")
        self._desk, self._most = desk, _FEW
        self._open: Sequence[tuple[Series, Entry]] = []
        self.rows: dict[Hashable, OpenRow] = {}
        self._list, self.hint = column(spacing=0), Hint()
        self.more = button("", self._show_more, "link")
        self.header.addWidget(self.more)
        self.body.addLayout(self._list)
        self.body.addWidget(self.hint)
        self.hint.hide()
        self.hide()

    def present(self, still_open: Sequence[tuple[Series, Entry]]) -> None:
        self._open = still_open
        keys = (subject_of(series, entry.question) for series, entry in still_open)
        shown = {
            key: still_open[at]
            for at, key in enumerate(keys)
            if at < self._most or self._is_in_use(key)
        }
        for key in self.rows.keys() - shown.keys():
            self.rows.pop(key).drop()
        for at, (key, pair) in enumerate(shown.items()):
            if key not in self.rows:
                self.rows[key] = OpenRow(self._desk, *pair, self.hint)
            self._list.insertWidget(at, self.rows[key])
            self.rows[key].present(*pair)
        further = show.number(len(still_open) - len(shown))
        rest = f" ({further} more are in the Journal)" if len(still_open) > len(shown) else ""
        self.more.setText(f"{further} more" if rest and self._most == _FEW else f"Show fewer{rest}")
        self.more.setVisible(len(still_open) > _FEW)
        self.setVisible(bool(still_open))
        self.changed.emit()

    def _is_in_use(self, key: Hashable) -> bool:
        return key in self.rows and self.rows[key].chance.hasFocus()

    def _show_more(self) -> None:
        self._most = _MANY if self._most == _FEW else _FEW
        self.present(self._open)

    def stops(self) -> list[Stop]:
        found = [
            Stop(each.series.id, each, each.control, each.wants_a_tip)
            for each in self.rows.values()
        ]
        agenda, owner = self._desk.agenda, self._desk.settings.owner
        hidden = [
            series
            for series, entry in self._open
            if subject_of(series, entry.question) not in self.rows
            and agenda.wants_a_tip(series, entry, owner)
        ]
        return [*found, Stop(hidden[0].id, self.more, self.more, True)] if hidden else found
