"""Adds a question with its first forecast, edits one, or postpones some."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QPlainTextEdit, QWidget

from forecastdesk.charts.text import caption, label
from forecastdesk.journal import actions, forecasting, rearranging
from forecastdesk.model.beliefs import MAX_OUTCOMES
from forecastdesk.model.choice import can_vouch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.records import YES_NO, Entry, Question, match_outcomes
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.model.together import postponed, share_a_kickoff
from forecastdesk.reconcile.pairing import reads_otherwise
from forecastdesk.review.twins import due_for, open_like
from forecastdesk.text import advice, describe, show, typed_names, typed_times
from forecastdesk.text.beliefs import with_outcomes
from forecastdesk.text.one_line import Prediction
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.forecast import VOUCH_IN_TIME
from forecastdesk.ui.dialogs.form import Form, ask
from forecastdesk.ui.widgets.controls import check_box, line_edit, note
from forecastdesk.ui.widgets.fields import BeliefFields
from forecastdesk.ui.widgets.layout import box, clear, column, row, tab_in_layout_order
from forecastdesk.ui.widgets.series_choice import SeriesChoice
from forecastdesk.ui.widgets.when import DayEdit


class QuestionDialog(Form):
    """What every schedule's questions have. Each adds its own fields."""

    def __init__(
        self, desk: Desk, parent: QWidget, series: Series, entry: Entry | None = None
    ) -> None:
        title = f"{'Edit' if entry else 'Add a'} {series.noun}"
        super().__init__(desk, parent, title, "OK" if entry else "Add")
        self.series, self.entry = series, entry
        usual_day = series.usual_day(desk.journal.now())
        self.before = question = entry.question if entry else series.question_on(usual_day)
        self.day = DayEdit(
            "Date", question.day, lambda: desk.today_in(self.series), series.schedule.outlook
        )
        self.tags = line_edit("Tags", ", ".join(question.tags), "home, work")
        self.note = QPlainTextEdit(question.note, tabChangesFocus=True)
        self.note.setAccessibleName("Note")
        self.note.setFixedHeight(4 * self.fontMetrics().height())
        self.vouch, self._slot = QCheckBox(VOUCH_IN_TIME), column()
        self.chances: BeliefFields
        self._begun: tuple[Question, list[str]] = question, []
        self._draft = Draft(lambda: (self.as_typed(), self.chances.belief()), desk.journal.now)
        first = self.add_fields()
        if entry is None:
            self.add("Your forecast", box(self._slot))
            self.add("", self.vouch)
            self.rebuild_chances()
            self.day.changed.connect(lambda: self.chances.fall_due(self.day.day))
            self.day.changed.connect(self.say_what_follows)
            self.vouch.toggled.connect(self.say_what_follows)
            self.say_what_follows()
        else:
            self.hint.say(advice.before_editing(series, entry))
        self.add("Tags", self.tags)
        self.add("Note", self.note)
        self.lay_out(self.fields)
        self._note_edits(self)
        first.setFocus()

    def add_fields(self) -> QWidget:
        """Returns the one that gets the keyboard."""
        raise NotImplementedError

    def as_typed(self) -> Question:
        """The question, as those fields have it."""
        raise NotImplementedError

    def for_chances(self) -> Question:
        """Enough of it to name the fields of its forecast."""
        return self.before

    def rebuild_chances(self) -> None:
        if self.entry is None:
            clear(self._slot)
            asked, today = self.for_chances(), self.desk.today_in(self.series)
            self.chances = BeliefFields(self.series, asked, today)
            self.chances.fall_due(self.day.day)
            self._slot.addWidget(self.chances)
            typed_for, begun = self._begun
            if begun and not reads_otherwise(typed_for, asked):
                for field, text in zip(self.chances.fields, begun, strict=True):
                    field.type_in(text)
            self.chances.edited.connect(partial(self._keep_figures, asked))
            self.chances.edited.connect(self.say_what_follows)
            if self.layout():
                self._note_edits(self.chances)
                self.chances.show()
                tab_in_layout_order(self)

    def _keep_figures(self, typed_for: Question) -> None:
        """They come back when outcomes that are being retyped fit them again."""
        self._begun = typed_for, [field.text() for field in self.chances.fields]

    def say_what_follows(self) -> None:
        with suppress(InputError):  # a time that is half typed
            if self.entry is None:
                held = self.desk.journal.entry(self.series, self.as_typed())
                now = self.desk.journal.now()
                self.fields.setRowVisible(self.vouch, can_vouch(self.series, held, now))
                typed_at, vouched = self._draft.typed_at, self.vouch.isChecked()
                late = advice.before_saving(self.series, held, typed_at, now, vouched=vouched)
                said = self.series, held.question, self.chances.understood()
                due = forecasting.as_due_after(self.desk.journal, *said).day
                self.hint.say(late or advice.of_a_later_due_date(held.question, due))

    def save_changes(self, question: Question) -> None:
        actions.save_questions(self.desk.journal, self.series, [question], close=self.has_consent)

    def save(self) -> None:
        remarks = {
            "tags": typed_names.tags(self.tags.text()),
            "note": self.note.toPlainText().strip(),
        }
        journal = self.desk.journal
        question = self.series.checked_question(replace(self.as_typed(), **remarks))
        if self.entry:
            self.save_changes(question)
            return
        belief = None if self.chances.is_blank else self.chances.belief()
        vouched = self.vouch.isChecked()
        entry = forecasting.add_question(
            journal, self.series, question, belief, vouched=vouched, typed_at=self._draft.typed_at
        )
        added = describe.dated_title(entry.question)
        self.desk.announced.emit(f"Added to {self.series.name}: {added}.")
        if belief:
            self.desk.tell_if_amiss(self.series, entry)

    def _note_edits(self, within: QWidget) -> None:
        for field in within.findChildren(QLineEdit) if self.entry is None else ():
            field.textChanged.connect(lambda: self._draft.note())


class DayDialog(QuestionDialog):
    def add_fields(self) -> QWidget:
        self.day.setEnabled(self.entry is None)
        self.add("Day", row(self.day, None))
        return self.tags if self.entry else self.day

    def as_typed(self) -> Question:
        return self.before if self.entry else self.series.question_on(self.day.day)


class MatchDialog(QuestionDialog):
    def add_fields(self) -> QWidget:
        question = self.before
        self.texts = {
            name: line_edit(name.capitalize(), getattr(question, name))
            for name in ("home", "away", "competition", "season", "round")
        }
        self.kickoff = line_edit(
            "Kick-off", describe.kickoff(self.series, question), "15:30, if known"
        )
        self.two_way = check_box("No draw: who wins or goes through", question.is_two_way)
        self.neutral = check_box("Neutral ground", question.neutral)
        self.kickoff.textEdited.connect(self.say_what_follows)
        self.two_way.toggled.connect(self.rebuild_chances)
        self._everywhere: dict[str, QCheckBox] = {}
        for side in ("home", "away"):
            self.add(side.capitalize(), self.texts[side])
            if self.entry:
                self._offer_to_rename(side)
        self.add("Date", row(self.day, note("Kick-off"), (self.kickoff, 1)))
        self.add("Competition", self.texts["competition"])
        self.add("Season", row(self.texts["season"], note("Round"), self.texts["round"]))
        self.add("", row(self.two_way, self.neutral, None))
        self.desk.jobs.view(
            self, partial(self.desk.journal.teams, self.series), self._complete_with
        )
        return self.texts["home"]

    def _offer_to_rename(self, side: str) -> None:
        old = getattr(self.before, side)
        text = caption(f"Rename “{old}” in all its matches", 70)
        self._everywhere[side] = tick = check_box(text, False)
        self.add("", tick)
        self.fields.setRowVisible(tick, False)
        self.texts[side].textEdited.connect(lambda new: self.fields.setRowVisible(tick, new != old))

    def save_changes(self, question: Question) -> None:
        sides = [side for side, tick in self._everywhere.items() if tick.isChecked()]
        rearranging.edit_match(
            self.desk.journal,
            self.series,
            self.before,
            question,
            everywhere=sides,
            close=self.has_consent,
        )

    def _complete_with(self, names: list[str]) -> None:
        teams = QCompleter(names, self)
        teams.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        for side in ("home", "away"):
            self.texts[side].setCompleter(teams)

    def for_chances(self) -> Question:
        outcomes = match_outcomes(has_draws=not self.two_way.isChecked())
        return replace(self.before, outcomes=outcomes, home="Home", away="Away")

    def as_typed(self) -> Question:
        details = {name: edit.text() for name, edit in self.texts.items()}
        question = replace(self.for_chances(), neutral=self.neutral.isChecked(), **details)
        return self.series.edited_to(
            question, self.day.day, typed_times.kickoff(self.kickoff.text())
        )


class PredictionDialog(QuestionDialog):
    def add_fields(self) -> QWidget:
        question, self.into, self._who_sees = (
            self.before,
            SeriesChoice(self.desk),
            label(look="muted"),
        )
        named = "" if question.is_yes_no else typed_names.outcomes_as_typed(question.outcomes)
        self.title = line_edit("Title", question.title)
        self.outcomes = line_edit(
            "Outcomes", named, "Empty for yes or no; Anna, Ben, Neither; or a unit"
        )
        self.outcomes.textEdited.connect(self.rebuild_chances)
        self.title.textEdited.connect(self._read_due_date)
        self._source = self.series
        if self.into.has_others_beside(self.series) and (
            self.entry is None or self.series.is_private
        ):
            self.into.choose(self.series.name)
            self.into.activated.connect(self._choose_series)
            self.add("Series", row(self.into, (self._who_sees, 1)))
            self._choose_series()
        self.add("Prediction", self.title)
        self.add("Outcomes", self.outcomes)
        self.add("Due", row(self.day, None))
        return self.title

    def _choose_series(self) -> None:
        self.series = self.into.series
        if self.entry is None:
            self.before = self.series.question_on(self.before.day)
        self._who_sees.setText(describe.who_sees(self.series))

    def start_from(self, line: Prediction) -> None:
        self.title.setText(line.title)
        self.tags.setText(", ".join(line.tags))
        self._read_due_date()
        if line.outcomes != YES_NO:
            self.outcomes.setText(typed_names.outcomes_as_typed(line.outcomes))
            self.rebuild_chances()
        if line.belief:
            text = describe.as_typed(line.belief, self.for_chances(), with_sign=True)
            self.chances.fields[0].type_in(text)
        (self.outcomes if line.title else self.title).setFocus(Qt.FocusReason.TabFocusReason)

    def make_due(self, day: date) -> None:
        """A day that its words do not give is as good as typed here."""
        if day != self.day.day:
            self.day.choose(day)

    def _due(self) -> date:
        stated = self.day.day if self.entry or self.day.is_chosen else None
        return due_for(self.series, self.title.text(), stated, self.desk.journal.now())

    def _read_due_date(self) -> None:
        with suppress(InputError):  # it may be half typed
            if (due := self._due()) != self.day.day:
                self.day.show_value(due)

    def save(self) -> None:
        self._due()  # a day that the words get wrong must not pass for the usual one
        super().save()

    def confirm(self) -> None:
        journal, twin = self.desk.journal, None
        if self.entry is None:
            with suppress(InputError):  # saving says what is wrong
                twin = open_like(journal, self.series, self.as_typed(), journal.now())
        if twin:
            question = (
                f"“{describe.dated_title(twin)}” is open already."
                if twin.title
                else f"“{self.title.text().strip()}” has its row under Every day."
            )
            ask(self, question, {"Add it all the same": super().confirm})
        else:
            super().confirm()

    def save_changes(self, question: Question) -> None:
        if self.series.id == self._source.id:
            super().save_changes(question)
        else:
            rearranging.move(
                self.desk.journal, self._source, question, self.series, close=self.has_consent
            )

    def _outcome_names(self) -> tuple[str, ...]:
        if self.entry and not self.outcomes.isModified():
            return self.before.outcomes
        usual = self.series.question_on(self.before.day)
        return with_outcomes(usual, typed_names.outcomes(self.outcomes.text())).outcomes

    def for_chances(self) -> Question:
        return replace(self.before, outcomes=self._outcome_names()[:MAX_OUTCOMES])

    def as_typed(self) -> Question:
        question = replace(self.before, title=self.title.text(), outcomes=self._outcome_names())
        return self.series.put_off(question, self.day.day)


class PostponeDialog(Form):
    def __init__(
        self, desk: Desk, parent: QWidget, chosen: Sequence[tuple[Series, Question]]
    ) -> None:
        super().__init__(desk, parent, "Postpone", "Postpone")
        self._chosen = chosen
        self.moved: list[Entry] = []
        series, first = chosen[0]
        today = partial(desk.today_in, series)
        offered = series.schedule.usually_put_off_to(first.day, today())
        self.day = DayEdit("New date", offered, today, series.schedule.outlook)
        self.undated = check_box("No date yet", False)
        text, hint = "", "Each as before"
        if share_a_kickoff(chosen):
            text, hint = describe.kickoff(series, first), "15:30, if known"
        self.kickoff = line_edit("Kick-off", text, hint)
        self.add("New date", row(self.day, None))
        if all(question.home for _, question in chosen):
            self.add("Kick-off", self.kickoff)
        if all(each.schedule.can_go_undated for each, _ in chosen):
            self.add("", self.undated)
        for field in (self.day, self.kickoff):
            self.undated.toggled.connect(field.setDisabled)
        what = describe.title(first) if len(chosen) == 1 else show.count(len(chosen), "question")
        is_shown = not desk.journal.shown().isdisjoint(question.id for _, question in chosen)
        self.hint.say(advice.before_postponing(is_shown=is_shown))
        self.lay_out(label(what, "title"), self.fields)
        self.day.setFocus()

    def save(self) -> None:
        if self.undated.isChecked():
            moved = postponed(self._chosen, NO_DATE, None)
        else:
            moved = postponed(self._chosen, self.day.day, typed_times.kickoff(self.kickoff.text()))
        self.moved = actions.postpone(self.desk.journal, moved)
