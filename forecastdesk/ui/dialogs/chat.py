"""The preview of a chat: every tip with its sender, time and match, and the secretary's say."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QWidget

from forecastdesk.charts.text import label, shortened
from forecastdesk.exchange.options import Ambiguous
from forecastdesk.exchange.source import Source
from forecastdesk.model.errors import DeskError
from forecastdesk.model.series import Series
from forecastdesk.reconcile.tips import Received
from forecastdesk.text import show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.import_question import reply_controls
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import DropDown, button, check_box, line_edit, name_box
from forecastdesk.ui.widgets.layout import box, clear, column, row, scrolled
from forecastdesk.ui.widgets.tables import LazyRows, TextTable
from forecastdesk.workflows.club import chat
from forecastdesk.workflows.club.chat import ChatPreview, ChatRequest, ChatRow, State

_HEADINGS = ("From", "Sent", "Match", "Tip", "Remark")
_FIRST = {State.UNSURE: 0, State.UNUSABLE: 1, State.SURE: 2, State.DECLINED: 3}


class NicknameDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, "Another name for a team")
        self._series, self.nickname = series, line_edit("The name in the chat")
        self.team = DropDown(
            "The team", {name: name for name in desk.journal.teams(series) or [""]}
        )
        self.add("In the chat", self.nickname)
        self.add("Means", self.team)
        self.lay_out(self.fields)

    def save(self) -> None:
        chat.teach(self.desk.journal, self._series.id, self.nickname.text(), self.team.value)


class ChatDialog(Form):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        series: Series,
        sources: Sequence[Source] = (),
        ballot: str = "",
    ) -> None:
        super().__init__(desk, parent, f"Tips for {shortened(series.name, 40)}", "Take in")
        self._series, self._request = series, ChatRequest(sources, series.id, ballot=ballot)
        self._found: ChatPreview | None = None
        self._awaits_reading = False  # to take the tips in
        self._rows: list[ChatRow] = []
        self._own_ticks: dict[tuple[str, str], bool] = {}
        self.summary = label(
            "Choose or drop a WhatsApp or Telegram export, or a form's responses. Or paste.",
            "title",
        )
        self.table = TextTable("Tips and unsure lines")
        self.table.texts.on_tick = self._tick
        self.table.selectionModel().selectionChanged.connect(self._show_whole_line)
        self.whole_line, self._senders, self._replies = label(), column(spacing=4), row()
        self.earlier = check_box("Show what was left out before", False)
        self.earlier.toggled.connect(self._list)
        self.choose, paste = (
            button("Choose files…", self._ask_for_files),
            button("Paste", self._paste),
        )
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self._sender_area = scrolled(column(self._senders, None))
        self.lay_out(
            row((self.summary, 1), self.choose, paste),
            row(self._replies, None),
            self._sender_area,
            (self.table, 1),
            row(
                (self.whole_line, 1),
                button("Tick all of this sender's", self._tick_senders),
                button("Teach a team's name…", self._teach),
            ),
            beside_buttons=self.earlier,
        )
        for part in (self._sender_area, self.earlier):
            part.hide()
        self.setAcceptDrops(True)
        self.resize(1080, 660)
        self._look()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(files.dropped(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files(files.dropped(event))

    def _ask_for_files(self) -> None:
        self.add_files(files.several_to_open(self, "Read chats"))

    def add_files(self, paths: Sequence[Path]) -> None:
        self.desk.attempt(
            lambda: self._change(sources=[*self._request.sources, *map(Source.from_path, paths)]),
            self.hint,
        )

    def _paste(self) -> None:
        pasted = Source("Pasted text", QGuiApplication.clipboard().text().encode())
        self._change(sources=[*self._request.sources, pasted])

    def _change(self, **changes: Any) -> None:
        self._request = replace(self._request, **changes)
        self._look()

    def _look(self) -> None:
        self.ok.setEnabled(False)
        clear(self._replies)
        if self._request.sources:
            self.hint.say("Reading…")
            journal, request = self.desk.journal, self._request

            def look(_: object) -> tuple[ChatPreview, Received]:
                found = chat.preview(journal, request)
                return found, chat.would_receive(found, journal.now())

            self.desk.jobs.task(self, look, lambda read: self._present(*read), self._fail)

    def _fail(self, error: DeskError) -> None:
        self.hint.fail(error)
        self._awaits_reading = False
        if isinstance(error, Ambiguous) and error.option in ("dates", "encoding"):
            for control in reply_controls(error, lambda said: self._change(**{error.option: said})):
                self._replies.addWidget(control)
        else:  # the next file is read without the one that failed
            self._request = replace(
                self._request, sources=self._found.request.sources if self._found else ()
            )

    def _present(self, found: ChatPreview, coming: Received) -> None:
        self._found = found
        counts = (
            show.count(len(coming.tips), "new tip"),
            f"{show.number(len(found.in_doubt))} unsure",
            f"{show.number(found.counted(State.TAKEN) + coming.repeated)} already in",
        )
        self.summary.setText(", ".join(counts))
        ticks = ["An unsure line counts only if you tick it."] * bool(found.counted(State.UNSURE))
        self.hint.say(" ".join(ticks + found.remarks))
        self.earlier.setVisible(bool(found.counted(State.DECLINED) or found.no_members))
        self._list()
        self.ok.setEnabled(True)
        self.ok.setFocus()
        if self._awaits_reading:
            self.confirm()

    def _ask_who(self, found: ChatPreview) -> None:
        clear(self._senders)
        offers = found.offers(self.desk.settings.owner)
        senders = dict(found.new_senders)
        if self.earlier.isChecked():
            senders |= {key: (shown, chat.NOT_A_MEMBER) for key, shown in found.no_members.items()}
        for key, (shown, name) in senders.items():
            who = name_box(f"Who is {shown}?", list(offers.values()), offers.get(name, name))
            who.activated.connect(partial(self._name, key, who))
            if field := who.lineEdit():
                field.editingFinished.connect(partial(self._name, key, who))
            asked = label(f"“{shortened(shown, 40)}” in the chat is", wrap=False)
            self._senders.addWidget(box(row(asked, who, None)))

        self._sender_area.setFixedHeight(min(len(senders), 4) * (self.ok.sizeHint().height() + 8))
        self._sender_area.setVisible(bool(senders))

    def _name(self, key: str, who: QComboBox, *_: object) -> None:
        if not (self._found and who.currentText().strip()):
            return
        name = self._found.meant_by(who.currentText(), self.desk.settings.owner)
        if name != self._request.who.get(key, self._found.senders[key]):
            self._change(who={**self._request.who, key: name})
            self.ok.setEnabled(not who.hasFocus())  # the click that left the field may be on it

    def _is_ticked(self, each: ChatRow) -> bool | None:
        is_ticked = self._own_ticks.get(each.decision_key, each.counts_unasked)
        return is_ticked if each.can_count else None

    def _tick(self, at: int, is_ticked: bool) -> None:
        self._own_ticks[self._rows[at].decision_key] = is_ticked

    def _tick_senders(self) -> None:
        for chosen in self.table.selected_rows():
            for at, each in enumerate(self._rows):
                if each.member == self._rows[chosen].member:
                    self._tick(at, True)
        self.table.viewport().update()

    def _teach(self) -> None:
        dialog = NicknameDialog(self.desk, self, self._series)
        dialog.accepted.connect(self._look)
        dialog.open()

    def _list(self) -> None:
        if found := self._found:
            self._ask_who(found)
            hidden = {State.TAKEN} if self.earlier.isChecked() else {State.TAKEN, State.DECLINED}
            self._rows = sorted(
                (r for r in found.rows if r.state not in hidden),
                key=lambda r: (_FIRST[r.state], not r.is_revision),
            )
            self.table.texts.ticks = lambda at: self._is_ticked(self._rows[at])
            self.table.present(
                _HEADINGS,
                LazyRows(self._rows, partial(chat.cells_of, series=found.series)),
                wide=[2, 4],
            )
            self.table.wrap_rows()
            self.table.select(0)
            self._show_whole_line()

    def _show_whole_line(self) -> None:
        chosen = (self.table.texts.rows[at] for at in self.table.selected_rows())
        self.whole_line.setText(" · ".join(filter(None, next(chosen, ()))))

    def confirm(self) -> None:
        self._awaits_reading = self._found is not None and self._found.request != self._request
        if (found := self._found) and not self._awaits_reading:
            ticked = {each.tip.key for each in found.rows if self._is_ticked(each)}

            def tell(received: Received) -> None:
                self.accept()
                self.desk.choose(found.series.id)
                self.desk.announced.emit(chat.in_words(received))

            def failed(reason: str) -> None:
                self._look()
                self.desk.announced.emit(reason)

            run_with_progress(
                self.desk,
                self,
                lambda _: chat.apply(self.desk.journal, found, ticked),
                tell,
                failed,
            )
