"""The import's preview: how the file was understood, what it would change, and the say in both."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from forecastdesk.charts.text import label
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.model.errors import DeskError
from forecastdesk.model.progress import Progress
from forecastdesk.reconcile.plan import Decisions, Plan
from forecastdesk.text import describe, show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.chat import ChatDialog
from forecastdesk.ui.dialogs.club import JoinDialog
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.import_columns import ColumnRoles, Offered, roles_on_offer
from forecastdesk.ui.dialogs.import_controls import ReadingOptions
from forecastdesk.ui.dialogs.import_question import ImportQuestion
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import button, name_box, note
from forecastdesk.ui.widgets.layout import box, column, row, scrolled
from forecastdesk.ui.widgets.tables import TickList
from forecastdesk.workflows import import_summary, importing
from forecastdesk.workflows.club import chat, post
from forecastdesk.workflows.ways_in import Way, way_in

_PASTED = "Pasted cells"


_GUIDE = """
Your own table, as CSV, Excel or OpenDocument: a date, a chance or an estimate, and what happened.

Weather: a console's log, a WeeWX database, or a file from NOAA, DWD, KNMI or Environment Canada.

Sport: fixtures and results, a calendar, a bet log, an exported chat or form, or a club file.

Predictions: an export from Fatebook, Metaculus or PredictionBook.

You see what was understood before anything is saved, and Undo takes an import back.
"""


class ImportDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Import", "Import")
        self._request: importing.Request | None = None
        self._paths: Sequence[Path] = ()
        self._series_is_chosen = False
        self.found: importing.Preview | None = None
        self.name = label(
            "Choose a file, drop one on the window, or paste cells from a spreadsheet.", "title"
        )
        self.choose, self.paste = (
            button("Choose a file…", self.ask_for_file),
            button("Paste", self._paste),
        )
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self.series = name_box("Series to import into", [each.name for each in desk.all_series], "")
        self.series.currentTextChanged.connect(self._choose_series)
        self._series_note = note()
        self.forget = button("Forget my answers", self._forget)
        self.settings, self.columns = (
            ReadingOptions(self._set, self._answer),
            ColumnRoles(self._answer),
        )
        self.question = ImportQuestion(self._answer, desk.today_in)

        self.summary, self.offers = label(), TickList("Matches and teams that may be the same")
        self.offers.setMaximumHeight(6 * self.fontMetrics().height())
        self.offers.itemChanged.connect(self._decide)
        self.overwrite = QCheckBox("In a clash, take the file's value")
        self.overwrite.clicked.connect(self._decide)
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedHeight(4)
        verdict = scrolled(
            column(
                self.question,
                self.summary,
                self.overwrite,
                self.offers,
                None,
                spacing=6,
            )
        )
        self._body = box(
            column(
                row(note("Into the series"), self.series, self._series_note, None, self.forget),
                self.settings,
                (self.columns, 6),
                (verdict, 4),
            )
        )
        self._guide = label(_GUIDE, "muted")
        self.lay_out(
            row((self.name, 1), self.choose, self.paste),
            self._guide,
            (self._body, 1000),
            None,
            self._busy,
        )
        for widget in (self._body, self._busy):
            widget.hide()
        self.ok.setEnabled(False)
        self.choose.setFocus()
        self.resize(940, 640)

    def ask_for_file(self) -> None:
        if path := files.to_open(self, "Import a file"):
            self.load(path)

    def load(self, path: Path, *further: Path) -> None:
        """Chats and a club's files are read several at a time, and tables one by one."""
        self._paths = (path, *further)
        self.desk.attempt(lambda: self._start(Source.from_path(path)), self.hint)

    def _paste(self) -> None:
        self.load_text(QGuiApplication.clipboard().text())

    def load_text(self, text: str) -> None:
        self._paths = ()
        self.desk.attempt(lambda: self._start(Source(_PASTED, text.encode())), self.hint)

    def _start(self, source: Source) -> None:
        name = importing.series_name_for(source, self.desk.all_series)
        self._request, self._series_is_chosen = importing.Request(source, name), False
        self.settings.reset()
        self._suggest(name)
        self._tell_apart(self._request)

    def _tell_apart(self, request: importing.Request) -> None:
        way = partial(way_in, request.source, request.options)
        self.desk.jobs.task(self, lambda _: way(), partial(self._go_on, request), self._fail)

    def _go_on(self, request: importing.Request, way: Way) -> None:
        source = request.source
        if way is Way.CLUB_FILE:
            self._request = None
            self._take_club_file(source)
        elif way is Way.TABLE:
            self._look()
        elif series := chat.series_for(
            self.desk.all_series, self.desk.series if self.desk.all_series else None
        ):
            self.accept()
            dialog = ChatDialog(
                self.desk,
                self.parentWidget() or self,
                series,
                [source.in_encoding(request.options.encoding)],
            )
            dialog.open()
            if further := self._paths[1:]:
                dialog.add_files(further)
        else:
            self.hint.fail(
                "This is a chat. For its tips, import the fixtures or start a club first."
            )

    def _forget(self) -> None:
        self.settings.reset()
        self._change(importing.Request.without_answers)

    def _take_club_file(self, source: Source) -> None:
        def take(_: Progress) -> str | post.NeedsName:
            if self._paths[1:]:
                return post.take_files(self.desk.journal, self._paths)
            try:
                return post.take_file(self.desk.journal, source, "", None)
            except post.NeedsName as stranger:
                return stranger

        def tell(news: str | post.NeedsName) -> None:
            self.accept()
            if isinstance(news, str):
                self.desk.announced.emit(news)
            else:
                JoinDialog(self.desk, self.parentWidget() or self, source, news.club_name).open()

        run_with_progress(self.desk, self, take, tell, self.hint.fail)

    def _choose_series(self) -> None:
        self._series_is_chosen, name = True, self.series.currentText()
        is_held = self.desk.journal.find_series(name) is not None
        self._change(lambda request: request.for_another_series(name, is_held=is_held))

    def _set(self, **changes: Any) -> None:
        self._change(lambda request: replace(request, options=replace(request.options, **changes)))

    def _answer(self, option: str, value: Any) -> None:
        if self._request:
            options = self._request.options.answered(option, value)
            self._request = replace(self._request, options=options)
            if option == "encoding":  # only now can it be read
                self._tell_apart(self._request)
            else:
                self._look()

    def _decide(self) -> None:
        self._series_is_chosen, ticked = True, self.offers.ticked  # they are about this series
        decisions = Decisions(
            self.overwrite.isChecked(),
            frozenset(value for value in ticked if isinstance(value, int)),
            dict(value for value in ticked if isinstance(value, tuple)),
        )
        self._change(lambda request: replace(request, decisions=decisions))

    def _change(self, changed: Callable[[importing.Request], importing.Request]) -> None:
        self._request = self._request and changed(self._request)
        self._look()

    def _look(self) -> None:
        if self._request is None:
            return
        request = replace(self._request, series_name=self.series.currentText())
        look = partial(importing.preview, self.desk.journal, request)
        if not self._series_is_chosen and self.desk.all_series:
            look = partial(
                importing.preview_where_it_fits, self.desk.journal, request, self.desk.series
            )

        def work(progress: Progress) -> tuple[importing.Preview, Offered]:
            found = look(progress)
            return found, roles_on_offer(found)

        self.ok.setEnabled(False)
        self._busy.show()
        job = self.desk.jobs.task(
            self,
            work,
            lambda result: self._present(*result),
            self._fail,
            lambda stage, share: self.hint.say(f"{stage}… {show.percent(share) if share else ''}"),
        )
        self.rejected.connect(job.stop.set)

    def _fail(self, error: DeskError) -> None:
        self._busy.hide()
        self.hint.fail(error)

    def _present(self, found: importing.Preview, offered: Offered) -> None:
        if not self._series_is_chosen:
            self._suggest(found.request.series_name)

        self.found = found
        self._busy.hide()
        self._guide.hide()
        self._body.show()
        self.hint.say(
            "Only this file is read: tables come in one at a time." if self._paths[1:] else ""
        )
        self.name.setText(
            found.request.source.name + (f" · {found.format.name}" if found.format else "")
        )
        shared = found.audience
        self._series_note.setText(
            shared or ("a new series" if found.is_new_series else "or type a new name")
        )
        self.forget.setVisible(found.request.options != Options())
        self.settings.present(found)
        self.columns.present(found, offered)
        self.columns.setVisible(found.sheet is not None)
        self.question.present(found)
        if self.question.controls and not self.series.hasFocus() and not self._is_being_set:
            self.question.controls[0].setFocus()
        self._present_plan(found, found.plan)
        if self.settings.unread:
            self.ok.setEnabled(False)
            self.hint.fail(self.settings.unread)

    def _suggest(self, series_name: str) -> None:
        with QSignalBlocker(self.series):
            self.series.setCurrentText(series_name)

    @property
    def _is_being_set(self) -> bool:
        focused = self.focusWidget()
        return self.settings.isAncestorOf(focused) or self.columns.isAncestorOf(focused)

    def _present_plan(self, found: importing.Preview, plan: Plan | None) -> None:
        lines: list[str] = []
        offers: dict[object, str] = {}
        if plan:
            lines = import_summary.counts(plan) + import_summary.remarks(found)
            if plan.clash_count:
                lines += [
                    f"{show.count(plan.clash_count, 'clash')}:",
                    *import_summary.clashes(plan),
                ]
            for theirs, ours in plan.look_alikes.items():
                offers[theirs, ours] = f"“{theirs}” is the journal's “{ours}”"
            for old, new in found.maybe_postponed:
                offers[old.id] = f"{describe.dated_title(old)} was moved to {show.day(new.day)}"
            if offers:
                lines.append("Tick what is true:")
        self.summary.setText("\n".join(lines))
        self.overwrite.setVisible(bool(plan and plan.clash_count))
        decided = found.request.decisions
        self.overwrite.setChecked(decided.overwrite)
        self.offers.offer(offers, [*decided.postponed, *decided.same_teams.items()])
        self.offers.setVisible(bool(offers))
        self.ok.setEnabled(found.changes_something)

    def confirm(self) -> None:
        found, desk = self.found, self.desk
        if found is None or found.plan is None:
            return
        plan = found.plan

        def imported(_: None) -> None:
            desk.choose(plan.series.id)
            place = plan.series.station.name if plan.beside else plan.series.name
            desk.announced.emit(f"Imported into {place}. {import_summary.counts(plan)[0]}")
            self.accept()
            desk.page_wanted.emit(
                "Bets"
                if plan.bets
                else "Scores"
                if plan.forecasts and (plan.resolutions or plan.readings)
                else "Today",
                None,
            )

        def failed(reason: str) -> None:
            self.hint.fail(reason)
            if found.revision != desk.journal.revision:
                self._look()

        run_with_progress(
            desk, self, partial(importing.apply, desk.journal, found), imported, failed
        )
