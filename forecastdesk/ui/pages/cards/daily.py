"""A daily series on Today: yesterday above today, under one set of keys."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from forecastdesk.model.records import RAIN_DRY
from forecastdesk.model.series import Series
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.pages.cards.base import SeriesCards
from forecastdesk.ui.pages.cards.chance import ChanceCard
from forecastdesk.ui.pages.cards.yesterday import YesterdayCard
from forecastdesk.ui.pages.result_bar import KEYS
from forecastdesk.ui.widgets.layout import column


class DailyCards(SeriesCards):
    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__()
        self._desk, routine = desk, desk.agenda.routine(series)
        self.yesterday, self.today = YesterdayCard(desk, routine), ChanceCard(desk, routine)
        self.today.chance.shortcuts = {
            **{key: partial(self.yesterday.press, at) for at, key in enumerate(KEYS[RAIN_DRY])},
            "g": self.yesterday.amount.setFocus,
        }
        self.yesterday.read.connect(
            partial(self.today.chance.setFocus, Qt.FocusReason.TabFocusReason)
        )
        self.today.done.connect(self.done)
        self.setLayout(column(self.yesterday, self.today))

    def present(self, series: Series) -> None:
        routine = self._desk.agenda.routine(series, self.today.typing_for)
        self.yesterday.present(routine)
        self.today.present(routine)

    def first_field(self) -> QWidget:
        return self.today.chance
