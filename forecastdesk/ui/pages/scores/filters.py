"""The filters above the Scores page."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from forecastdesk.model.choice import Scored
from forecastdesk.model.moments import Outlook
from forecastdesk.review import baselines
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.review.wishes import Offers, Wishes, chosen_period
from forecastdesk.review.words import capital
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.series import WHICH_NAMES
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.widgets.controls import DropDown, add_tick, menu_button, note
from forecastdesk.ui.widgets.layout import box, column, row
from forecastdesk.ui.widgets.when import DayEdit

_BY_THE_FIELDS = "Choose dates…"


class Filters(QWidget):
    def __init__(self, desk: Desk, refresh: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._refresh = desk, refresh
        self._series_id: int | None = None
        self.wanted_name = ""  # until it has been shown
        self._periods: dict[str, tuple[date | None, date | None]] = {}
        self._opponents: tuple[str, ...] | None = None
        today = desk.today_in(desk.series)
        self.name = DropDown[str]("Forecaster", on_choice=refresh)
        self.period = DropDown[str]("Dates", on_choice=refresh)
        self.tag = DropDown[str]("Tag", on_choice=refresh)
        self.which = DropDown[Scored]("Which forecast", on_choice=refresh)
        self.rivals = menu_button("Rivals", {})
        self.since, self.until = (
            DayEdit(name, day, lambda: desk.today_in(desk.series), Outlook.BACK)
            for name, day in (("From", today.replace(day=1)), ("To", today))
        )
        for edit in (self.since, self.until):
            edit.changed.connect(refresh)
        self._dates = box(row(note("From"), self.since, note("to"), self.until, None))
        self._dates.hide()
        for choice in (self.name, self.period, self.tag, self.which):
            choice.setMinimumWidth(70)
        for choice in (self.name, self.tag):
            choice.keep_narrow()
        self.setLayout(
            column(
                row(self.name, self.period, self.tag, self.which, self.rivals, None),
                self._dates,
                spacing=6,
            )
        )

    def wishes(self) -> Wishes:
        extras = self._desk.extra_baselines
        if self._series_id != self._desk.series.id:
            return Wishes(self.wanted_name, extra_baselines=extras)
        since, until = self._periods.get(
            self.period.value, chosen_period(self.since.day, self.until.day)
        )
        which = self.which.value if self.which.currentIndex() else None  # the series' own is first
        return Wishes(
            self.wanted_name or self.name.value,
            self._opponents,
            Selection(since, until, self.tag.value, which),
            extras,
        )

    def present(self, offers: Offers) -> None:
        card, series = offers.card, offers.card.data.series
        self.name.offer({name: name for name in card.data.names or [card.name]})
        self._periods = offers.periods
        self.period.offer({name: name for name in (*self._periods, _BY_THE_FIELDS)})
        self.tag.offer({"": "All tags"} | {tag: f"#{tag}" for tag in offers.tags})
        whiches: dict[Scored, str] = {series.which: WHICH_NAMES[series.which]}
        whiches.update(WHICH_NAMES.items())
        whiches.update((lead, show.lead(lead)) for lead in offers.leads)
        follows_the_series = not self.which.currentIndex()
        self.which.offer(whiches)
        if follows_the_series:
            self.which.setCurrentIndex(0)
        if self._series_id != series.id:
            self._series_id, self._opponents = series.id, None
            for choice in (self.period, self.tag, self.which):
                choice.setCurrentIndex(0)
        self.name.choose(card.name)
        self.wanted_name = ""
        self._dates.setVisible(self.period.value == _BY_THE_FIELDS)
        self._offer_rivals(card)
        if card.selection != self.wishes().selection:
            self._refresh()  # a filter has lost its footing, such as a tag that was removed

    def _offer_rivals(self, card: Scorecard) -> None:
        menu = self.rivals.menu()
        menu.clear()
        series = card.data.series
        for key in card.subject.rivals:
            name = capital(baselines.BASELINES[key].name)
            add_tick(menu, name, key in card.extra_baselines, partial(self._switch, key))
        if series.tie and not series.rivals:
            settings = view_of(series).settings
            menu.addAction(
                "Name a rival to log beside yours…",
                lambda: settings(self._desk, self, series).open(),
            )

        menu.addSeparator()
        for name in card.data.names:
            if name != card.name:
                others = tuple(
                    each for each in card.data.names if (each in card.opponents) != (each == name)
                )
                add_tick(menu, name, name in card.opponents, partial(self._oppose, others))

    def _switch(self, key: str) -> None:
        chosen = set(self._desk.extra_baselines) ^ {key}
        self._desk.extra_baselines = tuple(each for each in baselines.OPTIONAL if each in chosen)
        self._desk.rivals_chosen.emit()

    def _oppose(self, names: tuple[str, ...]) -> None:
        self._opponents = names
        self._refresh()
