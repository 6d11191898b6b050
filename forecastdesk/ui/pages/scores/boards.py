"""The tabs of the Scores page that every kind of series has."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from forecastdesk.charts.text import label
from forecastdesk.review import baselines, findings, habit, sentences
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import aids, expert, live, seasons
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.widgets.controls import Card, DropDown, button, spin_box
from forecastdesk.ui.widgets.headlines import Headlines
from forecastdesk.ui.widgets.layout import box, clear, column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View


class Overview(Board[Scorecard]):
    def build(self) -> None:
        self.headlines = Headlines()
        self.averages, self.by_outcome = QCheckBox("Averages"), QCheckBox("By outcome")
        for switch in (self.averages, self.by_outcome):
            switch.toggled.connect(self.refresh)
        self.calibration = DeskPanel(self.desk, self.by_outcome, plot_height=150)
        self.determination = DeskPanel(self.desk, self.averages, plot_height=150)
        self.lead, self.lessons = DeskPanel(self.desk, plot_height=80), label(look="muted")
        content = column(
            self.headlines,
            (row((self.calibration, 1), (self.determination, 1), spacing=10), 5),
            (self.lead, 2),
            self.lessons,
        )
        self.setLayout(column(scrolled(content)))

    def views(self) -> Sequence[View[Scorecard]]:
        return [
            (sentences.headlines, self.headlines.present),
            (live.has_three_outcomes, self.by_outcome.setVisible),
            (
                partial(live.calibration, by_outcome=self.by_outcome.isChecked()),
                self.calibration.present,
            ),
            (
                partial(live.determination, as_average=self.averages.isChecked()),
                self.determination.present,
            ),
            (live.lead, self.lead.present),
            (_lessons, self._present_lessons),
        ]

    def _present_lessons(self, text: str) -> None:
        self.lessons.setText(text)
        self.lessons.setVisible(bool(text))


def _lessons(card: Scorecard) -> str:
    return " ".join(baselines.BASELINES[key].lesson for key in card.extra_keys)


class Improve(Board[Scorecard]):
    def build(self) -> None:
        self._findings = column(spacing=4)
        self.findings = Card("What to work on", self._findings)
        self.correction, self.updating = DeskPanel(self.desk), DeskPanel(self.desk)
        self.habit = DeskPanel(self.desk, plot_height=130)
        self.ranges, self.reaction = label(look="muted"), label(look="muted")
        content = column(
            self.findings,
            (row((self.correction, 1), (self.updating, 1), spacing=10), 1),
            row(
                (self.habit, 1),
                (Card("Ranges and reactions", self.ranges, self.reaction, None), 1),
                spacing=10,
            ),
        )
        self.setLayout(column(scrolled(content)))

    def views(self) -> Sequence[View[Scorecard]]:
        today = self.desk.series.day_of(self.desk.journal.now())
        return [
            (findings.findings, self._present_findings),
            (aids.correction, self.correction.present),
            (aids.updating, self.updating.present),
            (aids.ranges_held, self.ranges.setText),
            (aids.reaction, self.reaction.setText),
            (lambda card: habit.logged_calendar(card.data, today), self.habit.present),
        ]

    def _present_findings(self, found: list[findings.Finding]) -> None:
        clear(self._findings)
        for finding in found:
            show_them = partial(self.desk.page_wanted.emit, "Journal", frozenset(finding.ids))
            self._findings.addWidget(
                box(row((label(finding.sentence), 1), button("Show them", show_them, "link")))
            )
        if not found:
            text = (
                "Nothing stands out from chance. A bias, overconfidence "
                "or a weak season or tag would be named here."
            )
            self._findings.addWidget(label(text, "muted"))


class Expert(Board[Scorecard]):
    def build(self) -> None:
        self.threshold = spin_box("Chance taken as a yes", 1, 100, expert.USUAL_YES_PERCENT, "%")
        self.threshold.setSingleStep(5)
        self.threshold.valueChanged.connect(self.refresh)
        self.year = DropDown[int]("Year", on_choice=self.refresh)
        controls: dict[str, list[QWidget]] = {
            "contingency": [self.threshold],
            "calendar": [self.year],
        }
        names = (
            "parts",
            "sharpness",
            "roc",
            "murphy",
            "month",
            "season",
            "lead",
            "contingency",
            "calendar",
            "climatology",
        )
        self.panels = {
            name: DeskPanel(self.desk, *controls.get(name, ()), plot_height=190) for name in names
        }
        self._empty, grid = label(look="muted"), QGridLayout()
        grid.setSpacing(10)
        for at, name in enumerate(names[:8]):
            grid.addWidget(self.panels[name], *divmod(at, 2))
            grid.setColumnStretch(at % 2, 1)
        self.setLayout(
            column(scrolled(column(self._empty, grid, *(self.panels[n] for n in names[8:]), None)))
        )

    def views(self) -> Sequence[View[Scorecard]]:
        wanted = self.year.value if self.year.count() else None
        drawings: dict[str, Callable[[Scorecard], Figure]] = {
            "parts": expert.brier_parts,
            "sharpness": expert.sharpness,
            "roc": expert.roc,
            "murphy": expert.murphy,
            "month": seasons.by_month,
            "season": seasons.by_season,
            "lead": seasons.by_lead,
            "contingency": partial(expert.contingency, threshold=self.threshold.value() / 100),
            "calendar": partial(seasons.year_calendar, year=wanted),
        }
        return [
            (seasons.years_of, self._offer_years),
            *(
                (partial(_if_scored, draw), partial(self._present, name))
                for name, draw in drawings.items()
            ),
            (_climatology, partial(self._present, "climatology")),
        ]

    def _offer_years(self, years: list[int]) -> None:
        self.year.offer({year: str(year) for year in reversed(years)})
        self._empty.setText("The expert views appear once a forecast has been scored.")
        self._empty.setVisible(not years)

    def _present(self, name: str, figure: Figure | None) -> None:
        self.panels[name].setVisible(figure is not None)
        if figure:
            self.panels[name].present(figure)


def _if_scored(draw: Callable[[Scorecard], Figure], card: Scorecard) -> Figure | None:
    return draw(card) if len(card.record) else None


def _climatology(card: Scorecard) -> Figure | None:
    return seasons.through_the_year(card.data) if card.subject.has_seasons else None
