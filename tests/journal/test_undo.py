import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.structs import replace

from forecastdesk.journal import actions, faults, health, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.moments import DAY
from tests.support import TODAY, Clock, dump, rain_series, say, settle

days = st.integers(0, 3).map(lambda back: TODAY - back * DAY)
text = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12) | st.just(
    "'); DROP TABLE series;--"
)
BLANK = ((), None, "")


class JournalAgainstAModel(RuleBasedStateMachine):
    """The model is {day: (chances, amount, note)}, and undo is a list of such dictionaries."""

    def __init__(self):
        super().__init__()
        self.folder, self.clock = Path(tempfile.mkdtemp()), Clock()
        self.journal = Journal(self.folder / "j.fdesk", self.clock)
        self.series = rain_series(self.journal)
        self.days = {}
        self.reopen()

    def teardown(self):
        self.journal.close()
        problems = health.problems(self.journal.path)
        shutil.rmtree(self.folder)
        assert problems == []

    def become(self, new):
        if new != self.days:
            self.past, self.future, self.days = [*self.past, self.days], [], new

    @rule(day=days, chance=st.floats(0, 1))
    def forecast(self, day, chance):
        say(self.journal, self.series, day, chance)
        said, amount, note = self.days.get(day, BLANK)
        self.become(self.days | {day: ((*said, chance), amount, note)})

    @rule(day=days, amount=st.floats(0, 50))
    def resolve(self, day, amount):
        settle(self.journal, self.series, day, amount_mm=amount)
        said, _, note = self.days.get(day, BLANK)
        self.become(self.days | {day: (said, amount, note)})

    @rule(day=days, note=text)
    def annotate(self, day, note):
        question = self.journal.entry_on(self.series, day).question
        actions.save_questions(self.journal, self.series, [replace(question, note=note)])
        self.become(self.days | {day: (*self.days.get(day, BLANK)[:2], note)})

    @rule(day=days)
    def delete(self, day):
        actions.delete_questions(
            self.journal, self.series, [self.journal.entry_on(self.series, day).question.id]
        )
        self.become({key: value for key, value in self.days.items() if key != day})

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.journal.undo()
        self.future.append(self.days)
        self.days = self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.journal.redo()
        self.past.append(self.days)
        self.days = self.future.pop()

    @rule()
    def reopen(self):
        self.journal.close()
        self.journal, self.past, self.future = Journal(self.journal.path, self.clock), [], []

    @invariant()
    def agrees(self):
        held = {
            e.question.day: (
                tuple(f.belief.probabilities[0] for f in e.forecasts),
                e.reading and e.reading.amount.value,
                e.question.note,
            )
            for e in self.journal.entries(self.series)
        }
        assert held == self.days
        data = self.journal.arrays(self.series.id)
        assert data.questions.note.tolist() == [self.days[day][2] for day in sorted(self.days)]
        for row, day in enumerate(sorted(self.days)):
            said, amount, _ = self.days[day]
            assert data.forecasts.probabilities[data.forecasts.question == row, 0].tolist() == list(
                said
            )
            assert (data.questions.outcome[row] >= 0) == (amount is not None)
        assert (bool(self.journal.undo_label), bool(self.journal.redo_label)) == (
            bool(self.past),
            bool(self.future),
        )


TestJournalAgainstAModel = JournalAgainstAModel.TestCase
TestJournalAgainstAModel.settings = settings(max_examples=20, stateful_step_count=30)


def test_undoing_the_deletion_of_a_series_brings_back_all_of_it(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 1 / 3)
    settle(journal, series, TODAY, amount_mm=0.1 + 0.2)
    before = dump(journal)
    setting_up.delete_series(journal, series)
    for step, held in ((journal.undo, 1), (journal.redo, 0), (journal.undo, 1)):
        step()
        assert len(journal.all_series()) == held
    assert dump(journal) == before


def test_undo_never_reaches_past_another_process(journal, cli):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.3)
    cli("add", "60", "--series", "Rain", "--forecaster", "Anna")
    with pytest.raises(faults.Outdated):
        journal.undo()
    assert journal.undo_label is None
    assert len(journal.entry_on(series, TODAY).forecasts) == 2
