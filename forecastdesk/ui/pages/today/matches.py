"""A match series on Today: the next matches, each with its fields for 1, X and 2."""

from datetime import timedelta
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from forecastdesk.charts import theme
from forecastdesk.charts.text import label
from forecastdesk.journal import actions
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Belief, Entry
from forecastdesk.model.series import Series
from forecastdesk.review import sentences
from forecastdesk.review.figure import Ink
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.question import QuestionDialog
from forecastdesk.ui.widgets.controls import Card, Hint, button, note
from forecastdesk.ui.widgets.fields import BeliefFields, Field
from forecastdesk.ui.widgets.layout import clear, column, row

_MOST_ROWS = 12
_ONE_ROUND = timedelta(days=6)
_BAR_WIDTH = 56


class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_BAR_WIDTH, 10)
        self._shares: tuple[float, ...] = ()

    def present(self, belief: Belief | None) -> None:
        self._shares = belief.probabilities if belief else ()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks = (Ink.OWN, Ink.NEUTRAL, Ink.GREEN) if len(self._shares) == 3 else (Ink.OWN, Ink.GREEN)
        with QPainter(self) as painter:
            left = 0.0
            for share, ink in zip(self._shares, inks, strict=False):
                width = share * self.width()
                painter.fillRect(
                    QRectF(left, 0, max(width - 1, 0), 10), theme.current().colour(ink)
                )
                left += width


class MatchRow(QWidget):
    done = Signal()

    def __init__(self, desk: Desk, series: Series, entry: Entry, hint: Hint) -> None:
        super().__init__()
        self._desk, self._series, self._entry, self._hint = desk, series, entry, hint
        self._name, self._when = label(), label(look="muted", scale=0.9)
        self.chances, self._bar = BeliefFields(entry.question, labelled=False), ShareBar()
        self.score = Field("Exact-score tip", 3)
        self.chances.edited.connect(self._understand)
        self.chances.entered.connect(self._enter)
        self.score.returnPressed.connect(self._enter)
        for part in (self.chances, self.score):
            part.left.connect(self._save)
        about = column(self._name, self._when, spacing=0)
        self.setLayout(row((about, 1), self.chances, self.score, self._bar, spacing=6))
        self.setFocusProxy(self.chances)

    def present(self, series: Series, entry: Entry) -> None:
        self._series, self._entry, question = series, entry, entry.question
        self._name.setText(describe.title(question))
        kickoff = f" {show.clock(question.cutoff.astimezone(series.zone).time())}" * question.timed
        two_way = " · who goes through" * (len(question.outcomes) == 2)
        self._when.setText(show.near_day(question.day) + kickoff + two_way)
        latest = next(reversed(entry.by(self._desk.settings.owner)), None)
        self.chances.show_saved(latest)
        tip = latest and latest.exact_score
        self.score.show_saved(question.id, ":".join(map(str, tip or ())), "2:1")
        self.score.setVisible(series.match.exact_scores)
        self._bar.present(self.chances.understood())

    def _understand(self) -> None:
        belief = self.chances.understood()
        self._bar.present(belief)
        if belief:
            self._hint.say(f"{sentences.understood(belief)} Enter saves.")

    def _save(self) -> bool:
        def save() -> None:
            belief, score = self.chances.belief(), self.score.text().strip()
            belief = replace(belief, exact_score=typed.goals(score) if score else None)
            entry = actions.record_forecast(
                self._desk.journal, self._series, self._entry.question, belief
            )
            self.score.setModified(False)
            self.chances.show_saved(entry.forecasts[-1], force=True)
            remark = describe.certainty_remark(belief.probabilities)
            self._hint.say(
                f"Saved {describe.belief(entry.forecasts[-1])} for "
                f"{describe.title(entry.question)}. {remark}"
            )

        unsaved = self.chances.is_modified or self.score.isModified()
        return not unsaved or self._desk.do(save, self._hint)

    def _enter(self) -> None:
        empty = [field for field in self.chances.fields if not field.text().strip()]
        if len(empty) > 1 and not self.chances.is_blank:
            empty[0].setFocus()
        elif self._save():
            self.done.emit()


class MatchCard(Card):
    done = Signal()

    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__()
        self._desk, self._series = desk, series
        self.rows: dict[tuple[int, int], MatchRow] = {}
        self._list, self._header, self.hint = column(spacing=4), row(spacing=6), Hint()
        self._columns: tuple[str, ...] = ()
        self._all = False
        self.add = button("Add a match…", self._add, "link")
        self.more = button("", self._show_all, "link")
        self._header.setContentsMargins(0, 0, _BAR_WIDTH + 6, 0)
        self.body.addLayout(row(None, self._header))
        self.body.addLayout(self._list)
        self.body.addWidget(self.hint)
        self.body.addLayout(row(self.add, self.more, None))

    def present(self, series: Series) -> None:
        journal, now = self._desk.journal, self._desk.journal.now()
        self._series = series
        ahead = journal.open_entries(series, since=series.day_of(now) - DAY)
        ahead = [entry for entry in ahead if entry.question.cutoff > now]
        soon = [e for e in ahead if e.question.day - ahead[0].question.day <= _ONE_ROUND]
        shown = ahead[: 5 * _MOST_ROWS] if self._all else soon[:_MOST_ROWS]
        tipped = sum(bool(entry.by(self._desk.settings.owner)) for entry in shown)
        self.title.setText(f"{series.name}: next matches")
        self.aside.setText(f"{tipped} of {len(shown)} done" if shown else "")
        self.more.setText("Show fewer" if self._all else "Show later matches")
        self.more.setVisible(self._all or len(shown) < len(ahead))
        self.add.setVisible(not series.has_referee)
        wanted = {(entry.question.id, len(entry.question.outcomes)): entry for entry in shown}
        if list(wanted) != list(self.rows) or not self.hint.text():
            self._arrange(wanted)
        columns = max((size for _, size in wanted), default=0)
        for key, entry in wanted.items():
            self.rows[key].present(series, entry)
            self.rows[key].chances.leave_room_for_a_draw(columns == 3)
        self._name_columns(columns)

    def _arrange(self, wanted: dict[tuple[int, int], Entry]) -> None:
        for key in self.rows.keys() - wanted.keys():
            self.rows[key].hide()
            self.rows.pop(key).deleteLater()
        rows = {}
        for at, (key, entry) in enumerate(wanted.items()):
            rows[key] = self.rows.get(key) or MatchRow(self._desk, self._series, entry, self.hint)
            if key not in self.rows:
                rows[key].done.connect(partial(self._move_on, key))
            self._list.insertWidget(at, rows[key])
        self.rows = rows
        self.hint.say(
            "Two chances fill in the third. Three decimal odds work too."
            if rows
            else "No match lies ahead. Add one, or import a file of fixtures (Ctrl+I)."
        )

    def _name_columns(self, size: int) -> None:
        names = {3: ("1", "X", "2"), 2: ("1", "2")}.get(size, ())
        names += ("Score",) * bool(names and self._series.match.exact_scores)
        if names != self._columns:
            self._columns = names
            clear(self._header)
            for name in names:
                heading = note(name)
                heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
                heading.setFixedWidth(Field("", 3 if name == "Score" else 4).width())
                self._header.addWidget(heading)

    def _move_on(self, key: tuple[int, int]) -> None:
        keys = list(self.rows)
        later = keys[keys.index(key) + 1 :] if key in keys else []
        if later:
            self.rows[later[0]].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.done.emit()

    def _add(self) -> None:
        QuestionDialog(self._desk, self, self._series).open()

    def _show_all(self) -> None:
        self._all = not self._all
        self.present(self._series)
