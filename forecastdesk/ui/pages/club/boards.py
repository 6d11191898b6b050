"""The tabs of the Club page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QGuiApplication

from forecastdesk.charts.text import label
from forecastdesk.journal import betting
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.records import Forecaster
from forecastdesk.review.bets import words
from forecastdesk.review.club import market, race
from forecastdesk.review.club.standings import EXPLANATIONS, Standing, in_order_of
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.figure import Figure
from forecastdesk.ui.widgets.controls import DropDown, button, check_box, note
from forecastdesk.ui.widgets.layout import column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View
from forecastdesk.ui.widgets.tables import TextTable, TickList
from forecastdesk.workflows.club import bet_records


class Standings(Board[ClubTable]):
    def build(self) -> None:
        self.table, self.period = (
            TextTable("The table", "It fills in as tips get their results."),
            label(look="muted", scale=0.95),
        )
        self.table.texts.explanations = EXPLANATIONS
        self._shown: ClubTable | None = None
        self._order: tuple[str, bool] | None = None  # a column, and whether the worst come first
        self._standings: list[Standing] = []
        self._cells: dict[int, dict[str, str]] = {}
        self.statistics = check_box("Statistics", False)
        self.statistics.toggled.connect(self._list)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.activated.connect(self._open_record)
        self.setLayout(column((self.table, 1), row((self.period, 1), self.statistics), spacing=6))

    def views(self) -> Sequence[View[ClubTable]]:
        return [(lambda table: (table, [each.cells() for each in table.standings]), self._present)]

    def _present(self, found: tuple[ClubTable, list[dict[str, str]]]) -> None:
        self._shown, cells = found
        self._cells = dict(zip(map(id, self._shown.standings), cells, strict=True))
        self._list()

    def _sort(self, at: int) -> None:
        title = self.table.texts.headings[at]
        self._order = title, self._order == (title, False)
        self._list()

    def _list(self) -> None:
        if (table := self._shown) is None:
            return
        columns = table.columns if self.statistics.isChecked() else table.plain_columns
        title, is_reversed = self._order or ("", False)
        self._standings = (
            in_order_of(table.standings, title, is_reversed=is_reversed)
            if title in columns
            else table.standings
        )
        name = columns.index("Name")
        self.table.texts.quiet_rows = {
            at for at, each in enumerate(self._standings) if not each.rank
        }
        rows = [[self._cells[id(each)][column] for column in columns] for each in self._standings]
        self.table.present(columns, rows, wide=[name], numeric=set(range(len(columns))) - {name})
        guide = "Click a heading to sort, and double-click a name for their record."
        self.period.setText(f"{table.period()}. {guide}" if rows else "")

    def _open_record(self, index: QModelIndex) -> None:
        name = self._standings[index.row()].record.name
        if self._shown and name in self._shown.records:
            self.desk.page_wanted.emit("Scores", Forecaster(name=name))


class Race(Board[ClubTable]):
    def build(self) -> None:
        self._chosen: list[str] | None = None
        self.members = TickList("Forecasters to draw")
        self.members.setFixedWidth(10 * self.fontMetrics().height())
        self.members.itemChanged.connect(self._choose)
        self.panels = [DeskPanel(self.desk, plot_height=160) for _ in range(3)]
        points, determination, calibration = self.panels
        charts = column((points, 1), (row((determination, 1), (calibration, 1), spacing=10), 1))
        self.setLayout(row((scrolled(charts), 1), self.members, spacing=10))

    def _choose(self) -> None:
        self._chosen = self.members.ticked
        self.refresh()

    def views(self) -> Sequence[View[ClubTable]]:
        wanted = self._chosen

        def work(table: ClubTable) -> tuple[dict[str, str], list[str], list[Figure]]:
            chosen = race.to_draw(table, wanted)
            figures = [
                draw(table, chosen) for draw in (race.points, race.determination, race.calibration)
            ]
            return {name: table.shown(name) for name in table.records}, chosen, figures

        return [(work, self._present)]

    def _present(self, found: tuple[dict[str, str], list[str], list[Figure]]) -> None:
        names, chosen, figures = found
        self.members.offer(names, chosen)
        for panel, figure in zip(self.panels, figures, strict=True):
            panel.present(figure)


@dataclass(frozen=True)
class _Duel:
    figure: Figure
    options: Sequence[dict[str, str]] = ({}, {})
    names: Sequence[str] = ("", "")
    rows: list[list[str]] = field(default_factory=list)


class _TwoSides(Board[ClubTable]):
    """Two forecasters, a chart, and the questions that set them apart."""

    list_title = last_heading = ""

    def build(self) -> None:
        self.sides = [
            DropDown[str](name, on_choice=self.refresh) for name in ("Forecaster", "Opponent")
        ]
        self.panel, self.table = DeskPanel(self.desk, plot_height=120), TextTable(self.list_title)
        chooser = row(self.sides[0], note("against"), self.sides[1], None)
        self.setLayout(
            column(
                chooser,
                (self.panel, 1),
                label(self.list_title, "title"),
                (self.table, 1),
                spacing=6,
            )
        )

    def candidates(self, table: ClubTable) -> tuple[list[str], list[str]]:
        raise NotImplementedError

    def duel(self, table: ClubTable, one: str, other: str) -> tuple[Figure, list[list[str]]]:
        raise NotImplementedError

    def lacking(self) -> Figure:
        raise NotImplementedError

    def views(self) -> Sequence[View[ClubTable]]:
        wanted = [side.value if side.count() else "" for side in self.sides]

        def work(table: ClubTable) -> _Duel:
            firsts, seconds = self.candidates(table)
            if not (pair := race.opponents(firsts, seconds, wanted)):
                return _Duel(self.lacking())
            one, other, seconds = pair
            options = [{name: table.shown(name) for name in names} for names in (firsts, seconds)]
            figure, rows = self.duel(table, one, other)
            return _Duel(figure, options, (one, other), rows)

        return [(work, self._present)]

    def _present(self, duel: _Duel) -> None:
        for side, options, name in zip(self.sides, duel.options, duel.names, strict=True):
            side.offer(options)
            side.choose(name)
            side.setEnabled(bool(options))
        self.panel.present(duel.figure)
        headings = (
            "Question",
            "Result",
            *(side.currentText() for side in self.sides),
            self.last_heading,
        )
        self.table.present(headings, duel.rows, wide=[0], numeric=range(1, 5))


class HeadToHead(_TwoSides):
    list_title, last_heading = "Where the difference was made", "Lead gained"

    def candidates(self, table: ClubTable) -> tuple[list[str], list[str]]:
        return table.names_in_order, table.names_in_order

    def duel(self, table: ClubTable, one: str, other: str) -> tuple[Figure, list[list[str]]]:
        return race.head_to_head(table, one, other), race.decisive(table, one, other)

    def lacking(self) -> Figure:
        return Figure("Head to head", "This needs two forecasters with scored tips.")


class MarketBoard(_TwoSides):
    list_title, last_heading = "The widest disagreements", "Paper profit"

    def candidates(self, table: ClubTable) -> tuple[list[str], list[str]]:
        return market.challengers(table), market.with_odds(table)

    def duel(self, table: ClubTable, one: str, other: str) -> tuple[Figure, list[list[str]]]:
        against = market.Market(table, one, other)
        return against.figure(), against.disagreements()

    def lacking(self) -> Figure:
        sentence = (
            "This needs a member's tips and a bookmaker's odds. "
            "Import a football-data.co.uk season, or mark a forecaster with odds as a bookmaker."
        )
        return Figure("Paper profit", sentence)


class BetRecords(Board[ClubTable]):
    def build(self) -> None:
        self.table = TextTable("Bet records", "No bet is settled yet.")
        self.share = check_box(
            "Share this journal's records, without bets or stakes, in club files and the report",
            False,
        )
        self.share.clicked.connect(self._share)
        self.copy = button("Copy as text", self._copy)
        self._records: list[BetRecord] = []
        remark = label(
            f"{words.SELF_REPORTED} Level stakes is the profit at one unit on each bet.",
            "muted",
            0.95,
        )
        self.setLayout(column((self.table, 1), remark, row(self.share, None, self.copy), spacing=6))

    def views(self) -> Sequence[View[ClubTable]]:
        journal = self.desk.journal

        return [
            (lambda table: bet_records.for_the_owner(journal, table.data.series), self._present),
            (lambda table: bet_records.for_others(journal, table.data.series), self._offer_copy),
        ]

    def _present(self, records: list[BetRecord]) -> None:
        rows = list(map(words.record_cells, records))
        self.table.present(words.RECORD_HEADINGS, rows, wide=[0], numeric=range(1, 5))
        self.share.setChecked(self.desk.series.aids.shares_bets)

    def _offer_copy(self, records: list[BetRecord]) -> None:
        self._records = records
        self.copy.setEnabled(bool(records))

    def _share(self, is_shared: bool) -> None:
        self.desk.do(
            partial(betting.share_records, self.desk.journal, self.desk.series.id, is_shared)
        )

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(words.records_for_a_chat(self._records))
        self.desk.announced.emit("The records are on the clipboard.")
