"""Updates an open question on evidence, by Bayes' rule, one step or several."""

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label, shortened
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.review.evidence_chain import EvidenceChain
from forecastdesk.review.figures import aids
from forecastdesk.text import describe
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
        self._chain = EvidenceChain(entry.question, prior)
        self._draft = Draft(lambda: (entry.question, self._as_typed().belief), desk.journal.now)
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

    @property
    def _step(self) -> tuple[str, list[str]]:
        return self.evidence.text(), [field.text() for field in self.likelihoods]

    def _draw(self) -> None:
        self._draft.note()
        before = after = self._chain.belief.probabilities
        try:
            after = self._chain.after(*self._step).belief.probabilities
            self.hint.say("")
        except InputError as error:
            self.hint.say(str(error))
        self.panel.present(aids.prior_and_posterior(self._question, before, after))
        self._earlier.setText(self._chain.reasoning)
        self._earlier.setVisible(bool(self._chain.steps))

    def _next_step(self) -> None:
        self._chain = self._chain.after(*self._step)
        for field in (self.evidence, *self.likelihoods):
            field.clear()
        self.evidence.setFocus()
        self._draw()

    def _as_typed(self) -> EvidenceChain:
        return self._chain.ended_by(*self._step)

    def save(self) -> None:
        chain, owner, typed_at = self._as_typed(), self.desk.settings.owner, self._draft.typed_at
        self.desk.record_typed(
            self._series, self._question, chain.belief, owner, typed_at, reasoning=chain.reasoning
        )
