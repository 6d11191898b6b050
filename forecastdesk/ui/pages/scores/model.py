"""The scoreline model's tab: a match, a target group, and the best tip."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox

from forecastdesk.charts.text import label
from forecastdesk.journal import setting_up
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.review.figures import scoreline
from forecastdesk.review.match_advice import Advice, advice_on, between
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import show
from forecastdesk.ui.widgets.controls import Card, DropDown, note, spin_box
from forecastdesk.ui.widgets.layout import box, column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View


class ModelBoard(Board[Scorecard]):
    def build(self) -> None:
        self._asked: Question | None = None
        self._shown: Question | None = None
        self.home, self.away = (
            DropDown[str](name, on_choice=self._choose_sides) for name in ("Home side", "Away side")
        )
        self.neutral, self.automatic = (
            QCheckBox("Neutral ground"),
            QCheckBox("As the evidence bears"),
        )
        self.target = DropDown[str]("Target group", on_choice=self._save_target)
        self.strength = spin_box("Strength of the calibration", 0, 100, 0, "%")
        self.strength.setSingleStep(10)
        self.strength.setKeyboardTracking(False)
        self.strength.valueChanged.connect(self._save_strength)
        self.automatic.clicked.connect(self._save_strength)
        self.neutral.clicked.connect(self._choose_sides)
        scores = {score: show.goals(score) for score in scoreline.COMMON_SCORES}
        self.score = DropDown("Scoreline", scores, self.refresh)
        self.advice, self.effect, self.lacking = (
            label(look="title", scale=1.1),
            label(look="muted"),
            label(),
        )
        self.panels = [
            DeskPanel(self.desk, *controls, plot_height=190) for controls in ([], [], [self.score])
        ]
        controls_card = Card(
            "A match to come",
            row(self.home, note("against"), self.away, self.neutral, None),
            row(
                note("Calibrate to"),
                self.target,
                note("Strength"),
                self.strength,
                self.automatic,
                None,
            ),
            self.advice,
            self.effect,
        )
        grid, curves, histogram = self.panels
        self._content = box(
            column(controls_card, row((grid, 1), (curves, 1), spacing=10), histogram)
        )
        self._content.hide()
        self.setLayout(column(scrolled(column(self.lacking, self._content, None))))

    def ask_about(self, question: Question) -> None:
        self._asked = question
        self.refresh()

    def _choose_sides(self) -> None:
        if self._shown:
            sides, neutral = (self.home.value, self.away.value), self.neutral.isChecked()
            self.ask_about(between(self.desk.series, self._shown, *sides, neutral=neutral))

    def _save_target(self) -> None:
        self._save(target_tag=self.target.value)

    def _save_strength(self) -> None:
        is_automatic = self.automatic.isChecked()
        self._save(target_strength=None if is_automatic else self.strength.value() / 100)

    def _save(self, **aids: object) -> None:
        def change(series: Series) -> Series:
            return series.with_aids(**aids)

        self.desk.do(
            partial(setting_up.change_series, self.desk.journal, self.desk.series.id, change)
        )

    def views(self) -> Sequence[View[Scorecard]]:
        asked = self._asked, self.score.value
        agenda = self.desk.agenda
        return [(lambda card: advice_on(card, agenda, *asked), self._present)]

    def _present(self, answer: Advice | str) -> None:
        self._content.setVisible(isinstance(answer, Advice))
        self.lacking.setVisible(isinstance(answer, str))
        if isinstance(answer, str):
            self.lacking.setText(answer)
            return
        aids, self._shown = self.desk.series.aids, answer.match
        self.neutral.setChecked(answer.match.neutral)
        for choice, side in ((self.home, answer.match.home), (self.away, answer.match.away)):
            choice.offer({team: team for team in answer.teams})
            choice.choose(side)
        self.target.offer({"": "No target group"} | {tag: tag for tag in answer.tags})
        self.target.choose(aids.target_tag)
        is_automatic, is_calibrated = (aids.target_strength is None, answer.strength is not None)
        self.automatic.setChecked(is_automatic)
        self.automatic.setEnabled(is_calibrated)
        self.strength.setEnabled(is_calibrated and not is_automatic)
        self.strength.blockSignals(True)
        self.strength.setValue(round(100 * (answer.strength or 0)))
        self.strength.blockSignals(False)
        self.advice.setText(answer.texts[0])
        self.effect.setText(answer.texts[1])
        self.effect.setVisible(is_calibrated)
        for panel, figure in zip(self.panels, answer.figures, strict=True):
            panel.present(figure)
