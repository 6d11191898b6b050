"""Makes or revises one forecast, with the aids that can inform it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.choice import can_vouch
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.review import sentences
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import aids
from forecastdesk.text import advice, describe, show, typed
from forecastdesk.text.belief_fields import chances_and_tip
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.controls import button, line_edit, name_box, note, spin_box
from forecastdesk.ui.widgets.fields import BeliefFields, Field
from forecastdesk.ui.widgets.layout import box, row

VOUCH_IN_TIME = "I wrote it down in time"


class ForecastDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series, entry: Entry) -> None:
        super().__init__(desk, parent, "Forecast", "Add forecast")
        self._series, self._entry = series, entry
        question, now = entry.question, desk.journal.now()
        self._takes_a_score = series.takes_a_pick_on(question)
        self.chances = BeliefFields(series, question, series.day_of(now))
        self.chances.edited.connect(self._understand)
        self.who = name_box(
            "Forecaster", [f.name for f in desk.journal.forecasters()], desk.settings.owner
        )
        self.reasoning = line_edit("Reasoning", placeholder="Optional")
        self.score = Field("Exact-score tip", None)
        self.score.setPlaceholderText("2:1")
        self._draft = Draft(lambda: (question, self._as_typed()[0]), desk.journal.now)
        for edited in (self.chances.edited, self.score.textEdited):
            edited.connect(lambda: self._draft.note())
        self.who.currentTextChanged.connect(self._show_score)
        self.who.currentTextChanged.connect(self._understand)
        self._show_score()
        self.vouch = QCheckBox(f"{VOUCH_IN_TIME}, or it mends a typo")
        self.hits, self.trials = (
            spin_box("Times it happened", 0, 10**6, 6),
            spin_box("Similar cases", 0, 10**6, 10),
        )
        use = button("Use it", lambda: desk.attempt(self._use_base_rate, self.hint))
        self._counts = box(
            row(note("It happened"), self.hits, note("times out of"), self.trials, use, None)
        )
        self.base_rate = button("Start from a base rate", self._show_base_rate, "link")
        self.shape = Panel(plot_height=110)
        for spin in (self.hits, self.trials):
            spin.valueChanged.connect(self._show_base_rate)

        self.add("Estimate" if question.is_number else "Chance", self.chances)
        if self._takes_a_score:
            self.add("Score or pick", self.score)
        self.add("Reasoning", self.reasoning)
        self.add("Forecaster", self.who)
        self.add("", self.vouch)
        self.vouch.toggled.connect(self._understand)
        title = label(describe.dated_title(question), "title", 1.1)
        self.lay_out(title, self.fields, self._counts, self.shape, beside_buttons=self.base_rate)
        self._counts.hide()
        self.shape.hide()
        self.base_rate.setVisible(question.is_two_way)
        self.chances.setFocus()
        self._understand()

    def start_from(self, text: str) -> None:
        self.chances.fields[0].insert(text)
        self.chances.fields[0].selectAll()

    def _name(self) -> str:
        return self.desk.journal.name_for(self._series, self.who.currentText())

    def _show_score(self) -> None:
        owner, now = self.desk.settings.owner, self.desk.journal.now()
        name = self._name()
        latest = choice.latest(self._series, self._entry, name)
        is_secret = self._series.keeps_from(owner, name, self._entry, now)
        self._earlier = latest.belief if latest else None
        if self._takes_a_score and not self.score.isModified():
            self.score.setText("" if is_secret else chances_and_tip(self._earlier)[1])

    def _understand(self) -> None:
        belief, now = self.chances.understood(), self.desk.journal.now()
        self.fields.setRowVisible(self.vouch, can_vouch(self._series, self._entry, now))
        parts = [sentences.understood(belief, self._entry.question)] if belief else []
        typed_at, vouched = self._draft.typed_at, self.vouch.isChecked()
        if said := advice.before_saving(self._series, self._entry, typed_at, now, vouched=vouched):
            parts.append(said)
        elif self._earlier:
            so_far = f"So far you say {describe.belief(self._earlier, self._entry.question)}."
            parts += [so_far] if self._name() == self.desk.settings.owner else []
            parts.append(advice.on_revising(self._series))

        self.hint.say(" ".join(parts))
        if isinstance(belief, Chances) and belief.range:
            self._draw(partial(aids.range_shape, *belief.range))

    def _draw(self, figure: Callable[[], Figure]) -> None:
        self.shape.show()
        self.desk.jobs.view(self.shape, figure, self.shape.present)
        self.resize(self.width(), max(self.height(), self.sizeHint().height() + 60))

    def _show_base_rate(self) -> None:
        self._counts.show()
        counts = self.hits.value(), self.trials.value()
        if self.desk.attempt(partial(aids.next_time, *counts), self.hint):
            self._understand()
            self._draw(partial(aids.base_rate, *counts))

    def _use_base_rate(self) -> None:
        hits, trials = self.hits.value(), self.trials.value()
        self.chances.type_in(typed.both_sides(aids.next_time(hits, trials)))
        self.reasoning.setText(
            self.reasoning.text() or f"Base rate: {hits} out of {show.number(trials)}."
        )
        self.chances.setFocus()

    def _as_typed(self) -> tuple[Belief, bool]:
        return self.chances.with_tip(self.score, self._earlier)

    def save(self) -> None:
        belief, keeps = self._as_typed()
        self.desk.record_typed(
            self._series,
            self._entry.question,
            belief,
            self.who.currentText().strip(),
            self._draft.typed_at,
            reasoning=self.reasoning.text().strip(),
            vouched=self.vouch.isChecked(),
            keep_score=keeps,
        )
