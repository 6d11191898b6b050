"""Every question of the series in hand, in a table that can be searched and sorted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox

from forecastdesk.charts.text import shortened
from forecastdesk.journal import actions
from forecastdesk.journal.journal import Journal
from forecastdesk.model.records import HOME_DRAW_AWAY, Entry
from forecastdesk.model.series import Series
from forecastdesk.review import listing
from forecastdesk.review.listing import COLUMNS, Listing, Query
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.exporting import export_questions
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.pages.journal.detail import Detail
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.widgets.controls import DropDown, Hint, PageTitle, button
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import clear, column, row
from forecastdesk.ui.widgets.tables import LazyRows, TextTable

_BLOCK = 60
_ROOMY = 700
_MOST_ELSEWHERE = 4


def _rows(journal: Journal, listed: Listing) -> LazyRows:
    """Their entries are read a block at a time."""

    @lru_cache(maxsize=16)
    def block(number: int) -> dict[int, Entry]:
        ids = listed.ids[number * _BLOCK : (number + 1) * _BLOCK].tolist()
        return {e.question.id: e for e in journal.entries_with_ids(listed.data.series, ids)}

    def texts(at: int) -> Sequence[str]:
        entry = block(at // _BLOCK).get(int(listed.ids[at]))
        return listed.texts(at, entry) if entry else [""] * len(COLUMNS)

    return LazyRows(range(len(listed)), texts)


class JournalPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.listing: Listing | None = None
        self._query = self._shown_query = Query()
        self.title, self.count = PageTitle(), Hint()
        self.search = Field("Search", None)
        self.search.setPlaceholderText("Search words, #tags, 2026-03 or open")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda text: self._ask(search=text))
        self._elsewhere = row()
        self.unforecast = QCheckBox("Also those without a forecast")
        self.unforecast.toggled.connect(lambda ticked: self._ask(unforecast=ticked))
        orders = {
            (at, down): f"{name} {'↓' if down else '↑'}"
            for at, name in enumerate(COLUMNS)
            for down in (True, False)
        }
        self.order = DropDown("Sort by", orders, lambda: self._sort(*self.order.value))
        self.show_all = button("Show all", lambda: self._ask(only=None), "link")
        self.add, self.export = button("Add…", self._add), button("Export…", self._export)
        self.table = TextTable("Questions", several=True)
        self.table.horizontalHeader().setSectionsClickable(True)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by_heading)
        self.table.selectionModel().selectionChanged.connect(self._show_chosen)
        self.detail = Detail(desk, self._delete)
        self.table.doubleClicked.connect(self.detail.edit.click)
        self.search.returnPressed.connect(self.table.setFocus)
        listed = column(
            row((self.search, 1), self.order),
            row(self._elsewhere, None),
            (self.table, 1),
            row((self.count, 1), self.show_all, self.unforecast),
            spacing=8,
        )
        self.lay_out(
            column(
                row((self.title, 1), self.add, self.export),
                (row((listed, 1), self.detail, spacing=12), 1),
            )
        )
        self.setFocusProxy(self.table)
        self._bind_keys()
        desk.series_chosen.connect(lambda: self._ask(only=None))

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {"Return": self.detail.edit.click, "A": self._add}
        keys |= {"Del": self._delete, "Backspace": self._delete, "F": self.detail.forecast.click}
        keys |= {"R": self.detail.result.click, "U": self.detail.update_on.click}
        for key, action in keys.items():
            shortcut = QShortcut(
                QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut
            )
            shortcut.activated.connect(action)
        find = QShortcut(QKeySequence.StandardKey.Find, self)
        find.activated.connect(self.search.setFocus)

    def arrive(self, subject: object) -> None:
        if isinstance(subject, frozenset):
            self.search.clear()
            self._ask(only=subject)
        self.table.setFocus()

    def _ask(self, **changes: Any) -> None:
        self._query = replace(self._query, **changes)
        self.outdate()

    def _sort(self, by: int, descending: bool) -> None:
        self.order.choose((by, descending))
        self._ask(sort_by=by, descending=descending)

    def _sort_by_heading(self, by: int) -> None:
        self._sort(
            by, not self._query.descending if by == self._query.sort_by else by == listing.DATE
        )

    def refresh(self) -> None:
        query = self._query
        self.title.setText(self.desk.series.name)
        now = self.desk.journal.now()
        self.desk.view(self, lambda data: (Listing(data, query, now), query), self._present)
        journal = self.desk.journal
        others = [each for each in self.desk.all_series if each.id != self.desk.series.id]

        def count_elsewhere() -> list[tuple[Series, int]]:
            return [
                (
                    each,
                    int(listing.wanted(journal.arrays(each.id), replace(query, only=None)).sum()),
                )
                for each in others
                if query.words
            ]

        self.desk.jobs.view(self._elsewhere, count_elsewhere, self._offer_elsewhere)

    def _offer_elsewhere(self, counts: list[tuple[Series, int]]) -> None:
        clear(self._elsewhere)
        for series, count in sorted(counts, key=lambda pair: -pair[1])[:_MOST_ELSEWHERE]:
            if count:
                text = f"{show.number(count)} in {shortened(series.name, 18)}"
                self._elsewhere.addWidget(
                    button(text, partial(self.desk.choose, series.id), "link")
                )

    def _present(self, found: tuple[Listing, Query]) -> None:
        listed, query = found
        is_same_view = (
            self.listing is not None
            and self.listing.data.series.id == listed.data.series.id
            and query == self._shown_query
        )
        kept, position = self._chosen_ids()[:1], min(self.table.selected_rows(), default=0)
        scrolled_to = self.table.verticalScrollBar().value()
        self.table.clearSelection()
        self.listing, self._shown_query = listed, query
        has_titles = view_of(listed.data.series).has_titles
        headings = [*COLUMNS]
        headings[listing.QUESTION] = listed.data.series.noun.capitalize()
        if listed.data.series.answer.outcomes == HOME_DRAW_AWAY:
            headings[listing.FORECAST] = "Home · Draw · Away"
        wide = [listing.QUESTION] if has_titles else [listing.NOTE]
        self.table.present(
            headings, _rows(self.desk.journal, listed), wide=wide, numeric=[listing.POINTS]
        )
        # Tags and notes stand in full beside the table, so they show here only if there is room.
        self.table.setColumnHidden(listing.NOTE, has_titles)
        self.table.setColumnHidden(listing.TAGS, has_titles and self.table.width() < _ROOMY)
        if is_same_view:
            self.table.verticalScrollBar().setValue(scrolled_to)
            position = int(next(iter(np.flatnonzero(np.isin(listed.ids, kept))), position))
        self.table.select(position if is_same_view else 0)
        self._show_chosen()
        empty = "No forecasts yet. Make one on Today, or choose Add."
        if listed.hidden:
            results = show.count(listed.hidden, "result")
            empty += f" To see the {results} that you have, tick the box below."
        self.table.when_empty = "Nothing matches." if query.words else empty

        self.detail.setVisible(bool(len(listed)))
        self.show_all.setVisible(query.only is not None)
        self.unforecast.setVisible(bool(listed.hidden) or query.unforecast)
        self.export.setEnabled(bool(len(listed)))
        self.count.say(self._count_text(listed, query))

    @staticmethod
    def _count_text(listed: Listing, query: Query) -> str:
        counted = show.count(len(listed), listed.data.series.noun)
        if query.only is not None:
            return f"{counted} behind what you chose."
        if not len(listed):
            return ""
        return counted + (
            f", with forecasts by {listed.name}" if listed.name != listed.data.owner else ""
        )

    def _chosen_ids(self) -> list[int]:
        return (
            self.listing.ids[self.table.selected_rows()].tolist()
            if self.listing is not None
            else []
        )

    def _show_chosen(self) -> None:
        ids = self._chosen_ids()
        if self.listing is not None:
            series = self.listing.data.series
            entries = self.desk.journal.entries_with_ids(series, ids) if len(ids) == 1 else []
            self.detail.present(self.listing, next(iter(entries), None), ids)

    def _add(self) -> None:
        series = self.desk.series_for_a_question()
        view_of(series).question(self.desk, self, series).open()

    def _delete(self) -> None:
        ids, series = self._chosen_ids(), self.desk.series
        if self.listing is None or self.listing.data.series.id != series.id:
            return  # the list is still that of the series before
        delete = partial(actions.delete_questions, self.desk.journal, series, ids)
        if len(ids) >= actions.LARGE_CHANGE:
            run_with_progress(self.desk, self, lambda _: delete(), self.desk.announced.emit)
        elif ids:
            self.desk.do(delete, then=self.desk.announced.emit)

    def _export(self) -> None:
        if self.listing is not None:
            ids = self.listing.to_export(self.table.selected_rows())
            export_questions(self.desk, self, lambda _: ids)
