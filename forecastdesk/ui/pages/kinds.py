"""All that differs between the kinds of series in the window. The rest asks here."""

from dataclasses import dataclass, replace

from PySide6.QtWidgets import QWidget

from forecastdesk.model.kinds import Kind, kind_of
from forecastdesk.model.series import Series
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.question import (
    DayDialog,
    MatchDialog,
    PredictionDialog,
    QuestionDialog,
)
from forecastdesk.ui.dialogs.series import (
    HabitDialog,
    MatchSeriesDialog,
    NumberDialog,
    SeriesDialog,
)
from forecastdesk.ui.dialogs.station_series import StationSeriesDialog
from forecastdesk.ui.pages.cards.matches import MatchCard
from forecastdesk.workflows.starting import offered_here


@dataclass(frozen=True, kw_only=True)
class KindView:
    kind: Kind
    menu_text: str
    invitation: tuple[str, str, str] | None = None  # an empty journal's title, sentence and button
    settings: type[SeriesDialog]
    question: type[QuestionDialog]
    own_card: type[MatchCard] | None = None  # on Today
    has_titles: bool = True  # without, the Journal page has room for the notes

    def start(self, desk: Desk, parent: QWidget) -> None:
        self.settings(desk, parent, offered_here(self.kind, desk.all_series)).open()


KIND_VIEWS = (
    KindView(
        kind=Kind.RAIN,
        menu_text="Rain…",
        invitation=("Rain", "Give the chance of rain each day, in ten seconds.", "Forecast rain"),
        settings=StationSeriesDialog,
        question=DayDialog,
        has_titles=False,
    ),
    KindView(
        kind=Kind.MATCH,
        menu_text="Matches…",
        invitation=("Matches", "Tip home, draw or away, alone or against friends.", "Tip matches"),
        settings=MatchSeriesDialog,
        question=MatchDialog,
        own_card=MatchCard,
    ),
    KindView(
        kind=Kind.DAILY,
        menu_text="Habit or daily question…",
        invitation=("A habit", "Will you go for a run? Ask yourself each day.", "Track a habit"),
        settings=HabitDialog,
        question=DayDialog,
        has_titles=False,
    ),
    KindView(
        kind=Kind.NUMBER,
        menu_text="Daily number…",
        settings=NumberDialog,
        question=DayDialog,
        has_titles=False,
    ),
    KindView(
        kind=Kind.GENERAL,
        menu_text="General predictions…",
        invitation=(
            "Anything else",
            "Will the parcel come by Friday? Say how sure you are.",
            "Make predictions",
        ),
        settings=SeriesDialog,
        question=PredictionDialog,
    ),
)


def view_of(series: Series) -> KindView:
    view = next(view for view in KIND_VIEWS if view.kind is kind_of(series))
    return replace(view, settings=StationSeriesDialog) if series.tie else view
