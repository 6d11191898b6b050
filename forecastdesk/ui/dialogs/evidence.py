"""Updates an open question on evidence, by Bayes' rule, one step or several."""

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label, shortened
from forecastdesk.estimators.bayes import posterior
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.review.figures import aids
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.controls import button, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import row


class EvidenceDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series, entry: Entry) -> None:
        super().__init__(desk, parent, "Update on evidence", "Save as a revision")
        self._series, self._question = series, entry.question
        prior = aids.prior_of(series, entry, desk.settings.owner)
        assert prior
        self._latest = prior

        self._prior = self._latest.probabilities
        self._steps: list[str] = []
        self._draft = Draft(lambda: (entry.question, self._as_typed()[0]), desk.journal.now)
        self._names = describe.choices(entry.question)
        self.evidence = line_edit("What happened", placeholder="The tracking page shows it in town")
        self.likelihoods = [Field(f"Chance of this evidence if: {name}") for name in self._names]
        self.panel, self._earlier = Panel(plot_height=130), label(look="muted")
        self.add("What happened", self.evidence)
        self.fields.addRow(label("How likely was that to happen, if the outcome is…", "muted"))
        for name, field in zip(self._names, self.likelihoods, strict=True):
            self.add("", row(field, note("%"), (label(shortened(name, 60)), 1)))
            field.textEdited.connect(self._draw)
        self.chain = button(
            "Add further evidence", lambda: desk.attempt(self._next_step, self.hint)
        )
        title = label(describe.dated_title(entry.question), "title", 1.1)
        self.lay_out(
            title, self._earlier, self.fields, (self.panel, 1), beside_buttons=row(self.chain, None)
        )
        self.evidence.setFocus()
        self._draw()

    def _step(self) -> tuple[tuple[float, ...], str]:
        if not all(field.text().strip() for field in self.likelihoods):
            raise InputError("Give the chance of the evidence under each outcome.")
        chances = typed.chances([field.text() for field in self.likelihoods])
        after = posterior(self._prior, chances)
        under = ", ".join(
            f"{show.chance(p)} if {name}" for p, name in zip(chances, self._names, strict=True)
        )
        what = self.evidence.text().strip() or "Evidence"
        return after, f"{what} ({under}): {show.chances(self._prior)} → {show.chances(after)}."

    def _draw(self) -> None:
        self._draft.note()
        try:
            after = self._step()[0]
            self.hint.say("")
        except InputError as error:
            after = self._prior
            self.hint.say(str(error))
        self.panel.present(aids.prior_and_posterior(self._question, self._prior, after))
        self._earlier.setText("\n".join(self._steps))
        self._earlier.setVisible(bool(self._steps))

    def _next_step(self) -> None:
        self._prior, words = self._step()
        self._steps.append(words)
        for field in (self.evidence, *self.likelihoods):
            field.clear()
        self.evidence.setFocus()
        self._draw()

    def _as_typed(self) -> tuple[Belief, str]:
        """With its reasoning."""
        after, steps = self._prior, self._steps
        if not steps or any(field.text().strip() for field in self.likelihoods):
            after, words = self._step()
            steps = [*steps, words]
        return self._latest.revised_to(after), "\n".join(steps)

    def save(self) -> None:
        belief, reasoning = self._as_typed()
        owner = self.desk.settings.owner
        self.desk.record_typed(
            self._series, self._question, belief, owner, self._draft.typed_at, reasoning=reasoning
        )
