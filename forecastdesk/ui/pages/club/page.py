"""The table, the race, head to head and the market, under one set of filters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from forecastdesk.charts import pictures, report
from forecastdesk.charts.text import label
from forecastdesk.journal.journal import Journal
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.kinds import can_be_a_club
from forecastdesk.review.club.offers import TableOffers
from forecastdesk.review.club.table import ClubTable, Scope
from forecastdesk.review.selection import Selection
from forecastdesk.text import show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.club import open_club
from forecastdesk.ui.dialogs.tips import open_tips
from forecastdesk.ui.pages.club.boards import BetRecords, HeadToHead, MarketBoard, Race, Standings
from forecastdesk.ui.pages.club.chat_bar import ChatBar
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.widgets.controls import (
    DropDown,
    Hint,
    PageTitle,
    add_tick,
    button,
    menu_button,
)
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.panels import Boards, View, export_table, worked_out
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import bet_records, secretary


def _waiting_tips(journal: Journal, table: ClubTable) -> int:
    return len(secretary.late_tips(journal, table.data.series))


def _shared_records(journal: Journal, table: ClubTable) -> list[BetRecord]:
    return bet_records.for_others(journal, table.data.series)


class ClubPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table: ClubTable | None = None
        self._late_tips = 0
        self._records: list[BetRecord] = []
        self._competitions: set[str] = set()
        self._answered_by: set[str] = set()
        self.title, self.verdict, self.post = PageTitle(), label(scale=1.1), Hint()
        self.period = DropDown[Selection]("Period", {Selection(): "All time"}, self.refresh)
        self.since_joined = DropDown[str](
            "Since a member joined", {"": "From the start"}, self.refresh
        )
        self.competitions, self.answered = (
            menu_button("Competitions", {}),
            menu_button("Answered by", {}),
        )
        self.enter_tips = button(
            "Enter tips…", lambda: open_tips(desk, self.enter_tips, desk.series)
        )
        self.members = button("", lambda: open_club(desk, self, desk.series))
        self.share = menu_button(
            "Share",
            {
                "Copy the table as text": self._copy_text,
                "Copy the table as a picture": self._copy_picture,
                "Save the report…": self._save_report,
                "Export the table…": self._export,
            },
        )
        kinds = {
            "Table": Standings,
            "The race": Race,
            "Head to head": HeadToHead,
            "Against the market": MarketBoard,
            "Bets": BetRecords,
        }
        self.chat_bar = ChatBar(desk)
        self.tabs = Boards[ClubTable](desk, self.refresh, kinds)
        self.lay_out(
            column(
                row((self.title, 1), self.enter_tips, self.members, self.share),
                self.chat_bar,
                self.verdict,
                self.post,
                row(self.period, self.since_joined, self.competitions, self.answered, None),
                (self.tabs, 1),
                spacing=6,
            )
        )
        self.setFocusProxy(self.tabs)
        desk.series_chosen.connect(self._reset)
        desk.post_arrived.connect(self._show_post)

    def _reset(self) -> None:
        self._competitions.clear()
        self._answered_by.clear()
        for choice in (self.period, self.since_joined):
            choice.setCurrentIndex(0)
        self.outdate()

    def refresh(self) -> None:
        club = self.desk.series.club
        self.title.setText(self.desk.series.title)
        self.enter_tips.setVisible(self.desk.series.takes_tips)
        self.chat_bar.setVisible(self.desk.series.takes_tips)
        self.members.setVisible(can_be_a_club(self.desk.series))
        self.members.setText(
            "Start a club…"
            if not club
            else "Members…"
            if self.desk.series.secretary
            else "My tips…"
        )
        series = self.desk.series
        self.tabs.offer(
            "Bets", series.id in self.desk.with_bets or bool(bet_records.received(series))
        )
        scope = self._scope()
        views: list[View[ClubTable]] = [
            (TableOffers.of, self._present),
            (partial(_waiting_tips, self.desk.journal), self._note_late_tips),
            (partial(_shared_records, self.desk.journal), self._note_records),
            (ClubTable.verdict, self.verdict.setText),
            *self.tabs.board.views(),
        ]

        def work(data: SeriesArrays) -> Callable[[], None]:
            return worked_out(views, ClubTable(data, scope))

        self.desk.view(self, work, lambda show_all: show_all())

    def _scope(self) -> Scope:
        selection = self.period.value.among(self._competitions)
        return Scope(selection, self.since_joined.value, frozenset(self._answered_by))

    def _note_records(self, records: list[BetRecord]) -> None:
        self._records = records

    def _note_late_tips(self, count: int) -> None:
        self._late_tips = count
        self._show_post()

    def _show_post(self) -> None:
        if not self.desk.has_pages:
            return
        lines = []
        if waiting := [seat.name for seat in self.desk.series.seats if seat.asks_to_join]:
            lines.append(f"Waiting to be admitted, under Members: {show.listed(waiting)}.")
        if self._late_tips:
            late = show.count(self._late_tips, "tip")
            lines.append(f"Late, and waiting for you under Members: {late}.")

        lines += self.desk.post_problems.get(self.desk.series.id, [])[:4]
        self.post.say("\n".join(lines))
        self.post.setVisible(bool(lines))

    def _present(self, offers: TableOffers) -> None:
        table = self.table = offers.table
        self.period.offer(offers.periods)
        self.since_joined.offer(
            {"": "From the start"} | {n: f"Since joining: {table.shown(n)}" for n in table.members}
        )
        self._offer_ticks(
            self.competitions,
            "Competitions",
            {n: n for n in offers.competitions},
            self._competitions,
        )
        self._offer_ticks(
            self.answered,
            "Answered by",
            {n: table.shown(n) for n in table.members},
            self._answered_by,
        )
        self.share.setEnabled(bool(table.standings))
        if table.scope != self._scope():
            self.refresh()  # what was chosen is no longer on offer

    def _offer_ticks(
        self, widget: QPushButton, name: str, options: dict[str, str], ticked: set[str]
    ) -> None:
        def switch(value: str) -> None:
            ticked.symmetric_difference_update({value})
            self.refresh()

        ticked.intersection_update(options)
        widget.menu().clear()
        for value, text in options.items():
            add_tick(widget.menu(), text, value in ticked, partial(switch, value))
        widget.setText(f"{name} ({len(ticked)})" if ticked else name)
        widget.setVisible(len(options) > 1 or bool(ticked))

    def _copy_text(self) -> None:
        if self.table:
            QGuiApplication.clipboard().setText(self.table.for_a_chat())
            self.desk.announced.emit("The table is on the clipboard.")

    def _copy_picture(self) -> None:
        if table := self.table:
            rows = [table.plain_columns, *table.cells(table.plain_columns)]
            picture = pictures.table_image(
                table.title, table.period(), rows, table.plain_columns.index("Name")
            )
            QGuiApplication.clipboard().setImage(picture)
            self.desk.announced.emit("A picture of the table is on the clipboard.")

    def _export(self) -> None:
        if self.table:
            export_table(self.desk, self, self.table.title, self.table.exported())

    def _save_report(self) -> None:
        if self.table and (
            path := files.to_save(self, "Save the report", self.table.title, {".html": "Web page"})
        ):
            page = report.club_report(self.table, self._records)
            if self.desk.attempt(lambda: machine.write_file(path, page.encode())):
                self.desk.announced.emit(f"Saved {path}.")
