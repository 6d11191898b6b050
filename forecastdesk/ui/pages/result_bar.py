"""Says what happened, to one question or several: a key per outcome, an amount or a score."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from forecastdesk.charts.text import caption, tooltip
from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import (
    HOME_AWAY,
    HOME_DRAW_AWAY,
    OPEN,
    RAIN_DRY,
    VOID,
    YES_NO,
    Entry,
    Resolution,
)
from forecastdesk.model.series import Series
from forecastdesk.review import sentences
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import ask
from forecastdesk.ui.dialogs.question import PostponeDialog
from forecastdesk.ui.widgets.controls import Hint, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import clear, column, row, tab_in_layout_order

KEYS: dict[tuple[str, ...], str] = {
    RAIN_DRY: "rd",
    YES_NO: "yn",
    HOME_DRAW_AWAY: "1x2",
    HOME_AWAY: "12",
}
_OTHER_KEYS = "123456789abc"


def announce_result(desk: Desk, series: Series, entry: Entry, say: Callable[[str], object]) -> None:
    """What an outcome earned, as soon as that is worked out."""
    opening = f"{describe.dated_title(entry.question)}: {describe.result(series, entry)}."
    say(opening)
    desk.view(
        desk,
        lambda data: sentences.earned(Scorecard(data, data.owner), entry.question.id),
        lambda earned: say(f"{opening} You earned {earned}." if earned else opening),
        series,
    )


class ResultBar(QWidget):
    resolved = Signal()

    def __init__(self, desk: Desk, say: Callable[[str], object]) -> None:
        super().__init__()
        self._desk, self._say = desk, say
        self._chosen: Sequence[tuple[Series, Entry]] = ()
        self.keys: dict[str, Callable[[], object]] = {}
        self._buttons = QGridLayout()
        self.measure, self._measure_name, self._unit = Field("Amount or score", 6), note(), note()
        self.measure.returnPressed.connect(self._take_measure)
        self._void = button("Void  (V)", partial(self._resolve, Resolution(outcome=VOID)))
        self._void.setToolTip(tooltip("It cannot be decided, and is in no score."))
        self._postpone = button("Postpone…  (P)", self._ask_new_date)
        self._reopen = button("Open again  (O)", partial(self._resolve, None))
        self.hint = Hint()
        others = (
            self._measure_name,
            self.measure,
            self._unit,
            None,
            self._void,
            self._postpone,
            self._reopen,
        )
        self.setLayout(column(row(self._buttons, None), row(*others), self.hint, spacing=8))

    def take_keys_from(self, widget: QWidget) -> None:
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.text().lower() if isinstance(event, QKeyEvent) else ""
        if event.type() == QEvent.Type.KeyPress and pressed in self.keys:
            self.keys[pressed]()
            return True
        return False

    def present(self, chosen: Sequence[tuple[Series, Entry]]) -> None:
        unchanged, self._chosen = chosen == self._chosen, chosen
        if unchanged or not chosen:
            self.keys = self.keys if chosen else {}
            return
        series, first = chosen[0]
        alike = all(entry.question.outcomes == first.question.outcomes for _, entry in chosen)
        self.keys = {"v": self._void.click, "p": self._postpone.click, "o": self._reopen.click}
        clear(self._buttons)
        names = describe.events(first.question)
        if len(chosen) > 1 and first.question.home:
            names = tuple(
                {"draw": "Draw"}.get(o, f"{o.title()} side won") for o in first.question.outcomes
            )
        keys = KEYS.get(first.question.outcomes, _OTHER_KEYS)
        for at, (name, key) in enumerate(zip(names if alike else (), keys, strict=False)):
            choice = button("", partial(self._resolve, Resolution(outcome=at)))
            choice.setText(f"{caption(name, 24)}  ({key.upper()})")
            self._buttons.addWidget(choice, *divmod(at, 3))
            self.keys[key] = choice.click
        self._offer_measure(series)
        if not alike:
            self.hint.say("These have different outcomes. Select ones of a kind to resolve them.")
        tab_in_layout_order(self)
        for widget, offered in (
            (self._postpone, all(not s.rules.is_daily for s, _ in chosen)),
            (self._reopen, any(entry.resolution for _, entry in chosen)),
        ):
            widget.setVisible(offered)
            widget.setEnabled(offered)

    def _offer_measure(self, series: Series) -> None:
        days = [entry.question.day for s, entry in self._chosen if s.id == series.id]
        in_a_row = len(days) == len(self._chosen) == (max(days) - min(days)).days + 1
        is_reading = series.rules.is_daily and in_a_row
        offered = is_reading or (series.rules.has_sides and len(self._chosen) == 1)
        self._measure_name.setText("or gauge  (G)" if is_reading else "or score  (S)")
        self._unit.setText(series.rain.unit if is_reading else "")
        self.measure.show_saved(self._chosen[0][1].question.id, "", "" if is_reading else "2-1")
        for widget in (self._measure_name, self.measure, self._unit):
            widget.setVisible(offered)
        self.hint.say(describe.reading_period(series, min(days), max(days)) if is_reading else "")
        if offered:
            self.keys["g" if is_reading else "s"] = self.measure.setFocus
        if is_reading:
            self.keys |= {key: partial(self._begin_amount, key) for key in "0123456789t"}

    def _begin_amount(self, key: str) -> None:
        self.measure.setFocus()
        self.measure.insert(key)

    def _take_measure(self) -> None:
        series, text = self._chosen[0][0], self.measure.text()
        days = [entry.question.day for _, entry in self._chosen]

        def save(close: bool) -> list[Entry]:
            if series.rules.has_sides:
                return self._results(Resolution(goals=typed.goals(text)), close)
            amount = typed.amount(text, series.rain.unit)
            return actions.record_reading(
                self._desk.journal, series, min(days), max(days), amount, close=close
            )

        self._carry_out(save)

    def _results(self, result: Resolution | None, close: bool) -> list[Entry]:
        if not self._chosen:
            raise InputError("Choose a question first.")
        return actions.resolve(
            self._desk.journal, [(s, e.question, result) for s, e in self._chosen], close=close
        )

    def _resolve(self, result: Resolution | None) -> None:
        self._carry_out(partial(self._results, result))

    def _carry_out(self, save: Callable[[bool], list[Entry]], *, close: bool = False) -> None:
        chosen, saved = self._chosen, list[Entry]()

        def attempt() -> None:
            try:
                saved.extend(save(close))
            except actions.StillOpen as warning:
                again = partial(self._carry_out, save, close=True)
                ask(self, str(warning), "Close the tipping", again)

        if self._desk.do(attempt, self.hint) and saved:
            self.measure.clear()
            self.measure.setModified(False)
            if len(chosen) == len(saved) == 1:
                announce_result(self._desk, chosen[0][0], saved[0], self._say)
            else:
                self._say(self._summary(chosen[0][0], saved))
            self.resolved.emit()

    @staticmethod
    def _summary(series: Series, saved: list[Entry]) -> str:
        if any(
            e.resolution and e.resolution.span_days > 1 and series.outcome_of(e) == OPEN
            for e in saved
        ):
            return (
                "It rained on at least one of those days, so each stays open until you say which."
            )
        return f"Saved for {show.count(len(saved), 'question')}."

    def _ask_new_date(self) -> None:
        dialog = PostponeDialog(
            self._desk, self, [(s, entry.question) for s, entry in self._chosen]
        )
        dialog.accepted.connect(self.resolved)
        dialog.open()
