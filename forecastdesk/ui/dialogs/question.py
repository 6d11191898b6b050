"""Adds a question with its first forecast, edits one, or postpones some."""

from collections.abc import Sequence
from datetime import time, timedelta
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QCompleter, QPlainTextEdit, QWidget

from forecastdesk.charts.text import label
from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import (
    HOME_AWAY,
    HOME_DRAW_AWAY,
    MAX_OUTCOMES,
    YES_NO,
    Entry,
    Question,
)
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.forecast import VOUCH_IN_TIME
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.controls import DayEdit, check_box, line_edit, note
from forecastdesk.ui.widgets.fields import BeliefFields
from forecastdesk.ui.widgets.layout import box, clear, column, row, tab_in_layout_order
from forecastdesk.ui.widgets.series_choice import SeriesChoice

_STAYS_CLOSED = "Tips that the club has seen stay closed, whatever the new date."


def _kickoff_text(series: Series, question: Question) -> str:
    return f"{question.cutoff.astimezone(series.zone):%H:%M}" if question.timed else ""


def _kickoff(text: str) -> time | None:
    return typed.wall_time(text) if text.strip() else None


class QuestionDialog(Form):
    def __init__(
        self, desk: Desk, parent: QWidget, series: Series, entry: Entry | None = None
    ) -> None:
        title = f"{'Edit' if entry else 'Add a'} {series.rules.noun}"
        super().__init__(desk, parent, title, "OK" if entry else "Add")
        self._series, self._entry = series, entry
        today = series.day_of(desk.journal.now())
        usual_day = {Kind.RAIN: today - DAY, Kind.MATCH: today, Kind.GENERAL: today + 7 * DAY}
        self._before = question = (
            entry.question if entry else series.question_on(usual_day[series.kind])
        )
        self.day = DayEdit("Date", question.day)
        self.kickoff = line_edit("Kick-off", _kickoff_text(series, question), "15:30, if known")
        self.texts = {
            name: line_edit(name.capitalize(), getattr(question, name))
            for name in ("title", "home", "away", "competition", "season", "round")
        }
        named = "" if question.outcomes == YES_NO else ", ".join(question.outcomes)
        self.outcomes = line_edit("Outcomes", named, "Empty for yes or no; or Anna, Ben, Neither")
        self.two_way = check_box(
            "No draw: who wins or goes through", question.outcomes == HOME_AWAY
        )
        self.neutral = check_box("Neutral ground", question.neutral)
        self.tags = line_edit("Tags", ", ".join(question.tags), "home, work")
        self.note = QPlainTextEdit(question.note, tabChangesFocus=True)
        self.note.setAccessibleName("Note")
        self.note.setFixedHeight(4 * self.fontMetrics().height())
        self.vouch, self._slot = QCheckBox(VOUCH_IN_TIME), column()
        self.chances, self._who_sees = BeliefFields(question), label(look="muted")

        {Kind.RAIN: self._add_day, Kind.MATCH: self._add_match, Kind.GENERAL: self._add_general}[
            series.kind
        ]()
        if entry is None:
            self.add("Your chance", box(self._slot))
            self.add("", self.vouch)
            self._rebuild_chances()
            for signal in (self.outcomes.textEdited, self.two_way.toggled):
                signal.connect(self._rebuild_chances)
            for signal in (self.day.dateChanged, self.kickoff.textEdited):
                signal.connect(self._offer_vouching)
            self._offer_vouching()
        elif series.has_shown_tips(entry, desk.journal.now()):
            self.hint.say(_STAYS_CLOSED)
        self.add("Tags", self.tags)
        self.add("Note", self.note)
        self.lay_out(self.fields)
        first = {Kind.MATCH: self.texts["home"], Kind.GENERAL: self.texts["title"]}.get(series.kind)
        (first or (self.tags if entry else self.day)).setFocus()

    def _add_day(self) -> None:
        self.day.setEnabled(self._entry is None)
        self.add("Day", row(self.day, None))

    def _add_match(self) -> None:
        teams = QCompleter(self.desk.journal.teams(self._series), self)
        teams.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        for side in ("home", "away"):
            self.texts[side].setCompleter(teams)
            self.add(side.capitalize(), self.texts[side])
        self.add("Date", row(self.day, note("Kick-off"), (self.kickoff, 1)))
        self.add("Competition", self.texts["competition"])
        self.add("Season", row(self.texts["season"], note("Round"), self.texts["round"]))
        self.add("", row(self.two_way, self.neutral, None))

    def _add_general(self) -> None:
        self.add("Prediction", self.texts["title"])
        self.add("Outcomes", self.outcomes)
        self.add("Due", row(self.day, None))
        self.into = SeriesChoice(self.desk)
        if self._entry is None and self.into.count() > 1:
            self.into.choose(self._series.name)
            self.into.activated.connect(self._choose_series)
            self.fields.insertRow(0, "Series", row(self.into, (self._who_sees, 1)))
            self._choose_series()

    def _choose_series(self) -> None:
        self._series = self.into.series
        self._before = self._series.question_on(self._before.day)
        self._who_sees.setText(describe.who_sees(self._series))

    def _outcome_names(self) -> tuple[str, ...]:
        if self._series.kind is Kind.MATCH:
            return HOME_AWAY if self.two_way.isChecked() else HOME_DRAW_AWAY
        if self._series.kind is Kind.RAIN or (self._entry and not self.outcomes.isModified()):
            return self._before.outcomes
        return tuple(filter(None, map(str.strip, self.outcomes.text().split(",")))) or YES_NO

    def _rebuild_chances(self) -> None:
        names = self._outcome_names()[:MAX_OUTCOMES]
        sides = {"home": "Home", "away": "Away"} if self._series.kind is Kind.MATCH else {}
        clear(self._slot)
        self.chances = BeliefFields(replace(self._before, outcomes=names, **sides))
        self._slot.addWidget(self.chances)
        if self.layout():
            self.chances.show()
            tab_in_layout_order(self)

    def _question(self) -> Question:
        details: dict[str, Any] = {
            name: " ".join(edit.text().split()) for name, edit in self.texts.items()
        }
        details |= {"outcomes": self._outcome_names(), "neutral": self.neutral.isChecked()}
        details |= {"tags": typed.tags(self.tags.text()), "note": self.note.toPlainText().strip()}
        question = replace(self._before, **details)
        if (self.day.day, self.kickoff.text()) == (
            question.day,
            _kickoff_text(self._series, question),
        ):
            return question
        return self._series.moved(question, self.day.day, _kickoff(self.kickoff.text()))

    def _offer_vouching(self) -> None:
        try:
            is_late = self._question().cutoff < self.desk.journal.now()
        except InputError:
            return
        self.fields.setRowVisible(self.vouch, is_late)
        self.hint.say(
            "Its cut-off has passed. A forecast counts only if you vouch for it." * is_late
        )

    def save(self) -> None:
        journal, question = self.desk.journal, self._series.checked_question(self._question())
        if self._entry:
            actions.save_questions(journal, self._series, [question])
            return
        if self._series.kind is Kind.RAIN and journal.entries(
            self._series, question.day, question.day
        ):
            held = journal.entry_on(self._series, question.day).question
            question = replace(
                held, tags=question.tags or held.tags, note=question.note or held.note
            )
        belief = None if self.chances.is_blank else self.chances.belief()
        vouched = self.vouch.isVisible() and self.vouch.isChecked()
        actions.add_question(journal, self._series, question, belief, vouched=vouched)
        self.desk.announced.emit(f"Added to {self._series.name}: {describe.dated_title(question)}.")


class PostponeDialog(Form):
    def __init__(
        self, desk: Desk, parent: QWidget, chosen: Sequence[tuple[Series, Question]]
    ) -> None:
        super().__init__(desk, parent, "Postpone", "Postpone")
        self._chosen = chosen
        series, first = chosen[0]
        self.day = DayEdit(
            "New date", max(first.day, series.day_of(desk.journal.now())) + timedelta(7)
        )
        self.kickoff = line_edit("Kick-off", _kickoff_text(series, first), "15:30, if known")
        self.add("New date", row(self.day, None))
        if all(series.kind is Kind.MATCH for series, _ in chosen):
            self.add("Kick-off", self.kickoff)
        what = describe.title(first) if len(chosen) == 1 else show.count(len(chosen), "question")
        stays_closed = any(
            series.has_shown_tips(desk.journal.entry(question.id), desk.journal.now())
            for series, question in chosen
            if series.club
        )
        self.hint.say(
            _STAYS_CLOSED
            if stays_closed
            else "The forecasts stay, and can be revised until the new cut-off."
        )

        self.lay_out(label(what, "title"), self.fields)
        self.day.setFocus()

    def save(self) -> None:
        kickoff = _kickoff(self.kickoff.text()) if self.kickoff.isVisible() else None
        moves = [(series, series.moved(q, self.day.day, kickoff)) for series, q in self._chosen]
        actions.postpone(self.desk.journal, moves)
        self.desk.announced.emit(f"Postponed to {show.long_day(self.day.day)}.")
