"""One bettor's record in a series of matches: entry, the list, and what it means."""

from collections.abc import Callable

from forecastdesk.charts.text import label
from forecastdesk.model.changes import Changes
from forecastdesk.model.series import Series
from forecastdesk.review.bets import words
from forecastdesk.scoring.bets import Account
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.bets.boards import BetList, Book, Charts, Slices
from forecastdesk.ui.pages.bets.line import BetEntry
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.widgets.controls import DropDown, PageTitle, button
from forecastdesk.ui.widgets.headlines import Headlines
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.panels import Boards, View, worked_out
from forecastdesk.workflows import exporting


class BetsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title, self.verdict, self.headlines = PageTitle(), label(scale=1.05), Headlines()
        self.bettor = DropDown[str]("Bettor", on_choice=self._choose_bettor)
        self._chosen: dict[int, str] = {}  # the bettor, by series
        self._has_bets = False
        self.export = button("Export…", self._export)
        self.entry = BetEntry(desk, self._series, self._bettor)
        self.tabs = Boards[Book](
            desk, self.refresh, {"List": BetList, "Charts": Charts, "Slices": Slices}
        )
        header = row((self.title, 1), self.bettor, self.export)
        self.lay_out(
            column(header, self.entry, self.headlines, self.verdict, (self.tabs, 1), spacing=6)
        )
        self.setFocusProxy(self.entry)

    @property
    def _series(self) -> Series:
        return self.desk.bets_series or self.desk.series

    def _bettor(self) -> str:
        """Empty unless one was chosen."""
        return self._chosen.get(self._series.id, "")

    def _choose_bettor(self) -> None:
        self._chosen[self._series.id] = self.bettor.value
        self.refresh()

    def take_note(self, changes: Changes) -> None:
        if not self.desk.has_pages or changes.affects(self._series.id):
            self.outdate()

    def arrive(self, subject: object) -> None:
        self.desk.choose(self._series.id)
        super().arrive(subject)

    def refresh(self) -> None:
        journal, series, owner = self.desk.journal, self._series, self.desk.settings.owner
        wanted = self._bettor()
        self.title.setText(f"Bets: {series.name}")
        views: list[View[Book]] = [
            (lambda book: words.headlines(book.account, book.currency), self.headlines.present),
            (lambda book: words.verdict(book.account, book.currency), self.verdict.setText),
            *self.tabs.board.views(),
        ]

        def work() -> Callable[[], None]:
            ledger = journal.ledger(series.id, journal.now())
            bettors = ledger.bettors(owner)
            chosen = ledger.to_show(wanted, owner)
            show_views = worked_out(views, Book(series, Account(ledger.of(chosen))))
            matches = journal.matches_for_bets(series, series.day_of(journal.now()))

            def present() -> None:
                self.bettor.offer({name: name for name in (owner, *bettors)})
                self.bettor.choose(chosen)
                if chosen != wanted == self._chosen.get(series.id):  # renamed, or without bets now
                    del self._chosen[series.id]
                self.bettor.setVisible(self.bettor.count() > 1)
                self._has_bets = bool(bettors)
                for part in (self.export, self.headlines, self.verdict):
                    part.setVisible(self._has_bets)
                self.entry.present(series, matches, names_the_bettor=self.bettor.count() > 1)
                self.restore_unfinished()
                show_views()

            return present

        self.desk.jobs.view(self, work, lambda present: present())

    def _export(self) -> None:
        desk, series = self.desk, self._series
        if path := files.to_save(self, "Export the bets", f"{series.name} bets", exporting.TABLES):
            desk.jobs.task(
                None,
                lambda _: exporting.export_bets(
                    series, desk.journal.ledger(series.id, desk.journal.now()), path
                ),
                lambda _: desk.announced.emit(f"Exported to {path}."),
                lambda error: desk.warned.emit(str(error)),
            )
