"""The secretary's grid: a round's tips, typed or pasted, under one time of receipt."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, time
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QCheckBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from forecastdesk.charts.text import label, shortened, tooltip
from forecastdesk.exchange.source import Source
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Outlook, moment_at
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Origin, Question
from forecastdesk.model.series import Series
from forecastdesk.reconcile import pasted
from forecastdesk.reconcile.ballots import Ballot, to_take_tips_for
from forecastdesk.reconcile.tips import Arrival, replaces
from forecastdesk.text import advice, describe, show, tips
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.chat import ChatDialog
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets import icons
from forecastdesk.ui.widgets.controls import DropDown, button, line_edit, menu_button
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.when import DayEdit, MomentEdit
from forecastdesk.workflows.club import announcements, secretary, tip_sheet
from forecastdesk.workflows.club.members import members_of, with_member
from forecastdesk.workflows.exporting import TABLES
from forecastdesk.workflows.ways_in import fits_the_grid


def open_tips(desk: Desk, parent: QWidget, series: Series) -> None:
    now = desk.journal.now()

    def gather() -> tuple[list[Ballot], list[str]]:
        return desk.journal.rounds_to_tip(series, now), members_of(desk.journal, series)

    desk.jobs.view(parent, gather, lambda found: TipsDialog(desk, parent, series, *found).open())


class TipsDialog(Form):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        series: Series,
        ballots: list[Ballot],
        names: list[str],
    ) -> None:
        super().__init__(desk, parent, "Enter tips", "Save tips")
        self._series, self._names = series, names
        self._rounds = {ballot.name: ballot.all_entries for ballot in ballots}
        self._confidence = series.pick_confidence
        self._typed: dict[tuple[str, Question], str] = {}

        self.round = DropDown("Round", {name: name for name in self._rounds or [""]}, self._fill)
        if ballot := to_take_tips_for(ballots, desk.journal.now()):
            self.round.choose(ballot.name)
        now = desk.journal.now().astimezone(series.zone)
        self.earlier = QCheckBox("Received earlier:")
        self.day, self.clock = (
            DayEdit("Day received", now.date(), lambda: desk.today_in(series), Outlook.BACK),
            MomentEdit("Time received", time(now.hour, now.minute)),
        )
        for edit in (self.day, self.clock):
            edit.setEnabled(False)
            self.earlier.toggled.connect(edit.setEnabled)
        self.grid = QTableWidget()
        self.grid.setAccessibleName("Tips: a row for each question and a column for each member")

        self.grid.horizontalHeader().setMinimumSectionSize(5 * self.fontMetrics().height())
        self.grid.setTabKeyNavigation(False)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.itemDelegate().closeEditor.connect(self._after_editing)
        self.grid.itemChanged.connect(self._note_edit)
        paste = QShortcut(
            QKeySequence.StandardKey.Paste, self.grid, context=Qt.ShortcutContext.WidgetShortcut
        )
        paste.activated.connect(self._paste)
        self.newcomer = line_edit("New member", placeholder="New member's name")
        self.add_member, self.paste = (
            button("Add member", self._add_member),
            button("Paste", self._paste),
        )
        self.sheet = menu_button(
            "Tip sheet",
            {"Save one to fill in…": self._save_sheet, "Load a filled one…": self._load_sheet},
        )
        asked = [entry.question for ballot in ballots for entry in ballot.all_entries]
        guide = advice.how_to_fill_in(asked, self._confidence)
        self.lay_out(
            row(self.round, None, self.earlier, self.day, self.clock),
            label(guide if asked else "", "muted"),
            (self.grid, 1),
            row(
                (self.newcomer, 1),
                self.add_member,
                self.paste,
                button("Check this tip", self._check),
                self.sheet,
            ),
        )
        self.resize(900, 560)
        self._fill()
        (self.grid if self._names else self.newcomer).setFocus()

    @property
    def _entries(self) -> list[Entry]:
        return self._rounds.get(self.round.value, [])

    @property
    def _questions(self) -> list[Question]:
        return [entry.question for entry in self._entries]

    def _fill(self) -> None:
        self.grid.blockSignals(True)
        self.grid.setRowCount(len(self._entries))
        self.grid.setColumnCount(len(self._names))
        self.grid.setHorizontalHeaderLabels([shortened(name, 20) for name in self._names])
        about = (
            f"{show.near_day(q.day)}  {shortened(describe.title(q), 36)}" for q in self._questions
        )
        self.grid.setVerticalHeaderLabels(list(about))
        for y, entry in enumerate(self._entries):
            said = entry.by_each()
            for x, name in enumerate(self._names):
                own = said.get(fold(name))
                counting = choice.scored_on(self._series, own, name) if own else None
                item = QTableWidgetItem(
                    self._typed.get((name, entry.question))
                    or (self._held(own, name, counting) if own else "")
                )
                item.setToolTip(tooltip("A tip is in. Type to revise it." if own else ""))
                if counting:
                    item.setIcon(icons.named("tick"))
                self.grid.setItem(y, x, item)
        self.grid.blockSignals(False)
        self.grid.resizeColumnsToContents()
        if self.grid.currentRow() < 0:
            self.grid.setCurrentCell(0, 0)
        if not self._entries:
            self.hint.say("There is nothing to tip on yet. Add or import fixtures first.")

    def _held(self, entry: Entry, name: str, tip: Forecast | None) -> str:
        """`tip` is the one of theirs that counts."""
        if tip is None:
            last = choice.latest(self._series, entry, name)
            return choice.word_for_late(last) if last else ""
        owner, now = self.desk.settings.owner, self.desk.journal.now()
        is_hidden = self._series.keeps_from(owner, name, entry, now)
        return "hidden" if is_hidden else describe.belief(tip.belief, entry.question)

    def _check(self) -> None:
        if self.grid.currentRow() >= 0 and self.grid.currentColumn() >= 0:
            entry, name = (
                self._entries[self.grid.currentRow()],
                self._names[self.grid.currentColumn()],
            )
            tip = choice.scored_on(self._series, entry, name)
            said = "no tip that counts"
            if tip:
                when = describe.timing(self._series, tip)
                said = f"{describe.belief(tip.belief, entry.question)} ({when})"

            self.hint.say(f"{name}, {describe.dated_title(entry.question)}: {said}.")

    def _after_editing(self, editor: QWidget, how: QAbstractItemDelegate.EndEditHint) -> None:
        if how is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._move_down()

    def _move_down(self) -> None:
        below = min(self.grid.currentRow() + 1, self.grid.rowCount() - 1)
        self.grid.setCurrentCell(below, self.grid.currentColumn())

    def reject(self) -> None:
        warning = f"{show.count(len(self._typed), 'tip')} not saved yet. Cancel again to discard."
        if self._typed and self.hint.text() != warning:
            self.hint.fail(warning)
        else:
            super().reject()

    def _note_edit(self, item: QTableWidgetItem) -> None:
        name, question, text = (
            self._names[item.column()],
            self._questions[item.row()],
            item.text().strip(),
        )
        self._typed.pop((name, question), None)
        if text:
            self._typed[name, question] = text
            self.desk.attempt(
                lambda: self.hint.say(
                    f"{name}: {describe.belief(self._belief(name, question), question)}"
                ),
                self.hint,
            )

    def _belief(self, name: str, question: Question) -> Belief:
        try:
            return tips.read_tip(
                self._typed[name, question],
                question,
                self._confidence,
                aliases=self._series.aids.aliases,
            )
        except InputError as error:
            raise InputError(f"{name}, {describe.dated_title(question)}: {error}") from None

    def _readable(self, name: str, question: Question) -> Belief | None:
        with suppress(InputError):
            return self._belief(name, question) if (name, question) in self._typed else None
        return None

    def _member(self, name: str) -> str:
        return with_member(self.desk.journal, self._series, self._names, name)

    def _add_member(self) -> None:
        name = self.newcomer.text()
        check = partial(self.desk.journal.name_to_enter_under, self._series, name)
        if name.strip() and self.desk.attempt(check, self.hint):
            at = self._names.index(self._member(name))
            self.newcomer.clear()
            self._fill()
            self.grid.setCurrentCell(0, at)
            self.grid.setFocus()

    def _take(self, chat: pasted.GridTips) -> None:
        replaced = 0
        for (name, place), text in chat.tips.items():
            name, entry = self._member(name), self._entries[place]
            pending = self._readable(name, entry.question)
            self._typed[name, entry.question] = text
            if belief := self._readable(name, entry.question):
                arrival = Arrival(entry, name, belief, stamped=self._earlier)
                replaced += replaces(
                    self._series, arrival, Origin.TYPED, self.desk.journal.now(), pending
                )
        self._fill()
        counts = Counter(name for name, _ in chat.tips)
        read = f"Read: {show.listed([f'{name} ({n})' for name, n in counts.items()]) or 'no tips'}."
        if replaced:
            read += f" This replaces {show.count(replaced, 'earlier tip')}."
        (self.hint.fail if chat.unread else self.hint.say)("\n".join([read, *chat.unread[:5]]))

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        source = Source("Pasted text", text.encode())
        if not fits_the_grid(source):
            dialog = ChatDialog(self.desk, self, self._series, [source], self.round.value)
            dialog.accepted.connect(self._after_a_chat)
            dialog.open()
            return

        top, left = max(self.grid.currentRow(), 0), max(self.grid.currentColumn(), 0)
        series, entries = self._series, self._entries
        sent = announcements.sent_ballots(self.desk.journal, series, entries)
        self._take(pasted.for_a_grid(series, text, entries, self._names[left:], top, sent))

    def _after_a_chat(self) -> None:
        if not self._typed:
            self.accept()

    def _save_sheet(self) -> None:
        if path := files.to_save(
            self, "Save the tip sheet", self.round.value, dict(reversed(TABLES.items()))
        ):
            write = partial(tip_sheet.write, self.desk.journal, self._series, self._questions)
            if self.desk.attempt(lambda: write(self._names, path), self.hint):
                self.hint.say(f"Saved {path}.")

    def _load_sheet(self) -> None:
        if path := files.to_open(self, "Load a tip sheet"):
            read = partial(tip_sheet.read, self.desk.journal, self._series, self._questions)
            run_with_progress(
                self.desk, self, lambda _: read(Source.from_path(path)), self._take, self.hint.fail
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter finishes a name or a cell, not the whole grid."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or self.ok.hasFocus():
            super().keyPressEvent(event)
        elif self.newcomer.hasFocus():
            self._add_member()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.ok.click()
        else:
            self._move_down()

    @property
    def _earlier(self) -> datetime | None:
        is_stated = self.earlier.isChecked()
        return moment_at(self.day.day, self.clock.clock, self._series.zone) if is_stated else None

    def save(self) -> None:
        beliefs = [(name, question, self._belief(name, question)) for name, question in self._typed]
        if not beliefs:
            raise InputError("No tip has been entered.")
        received = secretary.enter_tips(self.desk.journal, self._series, beliefs, self._earlier)
        remark = f" Late, unless you accept them: {received.late}." if received.late else ""
        self.desk.announced.emit(f"Saved {show.count(len(received.tips), 'tip')}.{remark}")
