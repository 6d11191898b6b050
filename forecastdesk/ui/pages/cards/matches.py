"""A match series on Today: the next matches, each with its fields for 1, X and 2."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from forecastdesk.charts import theme
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief, as_chances
from forecastdesk.model.delivery import Delivery, delivery_of, has_tipped
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.model.together import subject_of
from forecastdesk.review import sentences
from forecastdesk.review.figure import Ink
from forecastdesk.text import advice, belief_fields, describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.question import MatchDialog
from forecastdesk.ui.pages.cards.base import AgendaCard, Row, Stop
from forecastdesk.ui.widgets.controls import Hint, button, note
from forecastdesk.ui.widgets.fields import BeliefFields, Field
from forecastdesk.ui.widgets.layout import clear, column, row
from forecastdesk.ui.widgets.unentered import save_unentered

_BAR_WIDTH = 44


class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_BAR_WIDTH, 10)
        self._shares: tuple[float, ...] = ()

    def present(self, belief: Belief | None) -> None:
        self._shares = as_chances(belief).probabilities if belief else ()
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


class MatchRow(Row):
    done = Signal()

    def __init__(self, desk: Desk, series: Series, entry: Entry, hint: Hint) -> None:
        super().__init__(series)
        self._desk, self._series, self._entry, self._hint = desk, series, entry, hint

        self.delivery, self.is_tipped = Delivery.NO_TIP, False
        self._earlier: Belief | None = None
        self.chances, self._bar = BeliefFields(series, entry.question, labelled=False), ShareBar()
        self.chances.subject = subject_of(series, entry.question)
        self.score = Field("A score or a pick", 3)
        self._draft = Draft(lambda: (self._entry.question, self._as_typed()[0]), desk.journal.now)
        self.score.hold(self._draft)
        fields = [*self.chances.fields, self.score]
        for field in fields:
            field.beside = [each for each in fields if each is not field]
        for edited in (self.chances.edited, self.score.textEdited):
            edited.connect(self._understand)
        self.chances.entered.connect(self._enter)
        self.score.returnPressed.connect(self._enter)
        for part in (self.chances, self.score):
            part.left.connect(lambda: self._save())
        self.setLayout(row((self.words, 1), self.chances, self.score, self._bar, spacing=6))

    def present(self, series: Series, entry: Entry) -> None:
        self._series, self._entry, question = series, entry, entry.question
        self.chances.series = series
        self.name.setText(describe.title(question))
        when = show.near_day(question.day)
        if (kickoff := series.kickoff_of(question)) is not None:
            when += f" {show.clock(kickoff)}"
        owner = self._desk.settings.owner
        self.delivery = delivery_of(series, entry, owner)
        self.is_tipped = has_tipped(series, entry, owner)
        about = (
            when,
            "who goes through" if question.is_two_way else "",
            self.delivery if self.delivery.is_amiss else "",
        )
        self.about.setText(" · ".join(filter(None, about)))
        latest = choice.latest(series, entry, owner)
        said = self._earlier = latest.belief if latest else None
        chances, tip = belief_fields.chances_and_tip(said)
        self.chances.show_saved(chances)
        self.score.show_saved(self.chances.subject, tip, "2:1")
        self.score.setVisible(series.takes_a_pick_on(entry.question))
        self.setFocusProxy(self.score if series.wants_a_pick_first else self.chances)
        self._bar.present(self.chances.understood() or said)

    @property
    def wants_a_tip(self) -> bool:
        return self._desk.agenda.wants_a_tip(self._series, self._entry, self._desk.settings.owner)

    def _as_typed(self) -> tuple[Belief, bool]:
        return self.chances.with_tip(self.score, self._earlier)

    def _understand(self) -> None:
        self._draft.note()
        belief = self.chances.understood()
        self._bar.present(belief)
        if belief:
            self._hint.say(f"{sentences.understood(belief, self._entry.question)} Enter saves.")

    def _writing(self) -> Callable[[], Entry]:
        belief, keeps = self._as_typed()
        said = self._series, self._entry.question, belief, self._desk.settings.owner
        return partial(self._desk.record_typed, *said, self._draft.typed_at, keep_score=keeps)

    def save_unsaved(self) -> None:
        save_unentered(self._desk, [*self.chances.fields, self.score], self._writing)

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        question = self._entry.question

        def save() -> None:
            belief = self._writing()().forecasts[-1].belief
            self.score.setModified(False)
            self.chances.show_saved(belief_fields.chances_and_tip(belief)[0], force=True)
            remark = advice.certainty_remark(belief)
            said = describe.belief(belief, question)
            self._hint.say(f"Saved {said} for {describe.title(question)}. {remark}")

        def save_if_unsaved() -> None:
            if any(each.standing.is_changed for each in (*self.chances.fields, self.score)):
                save()

        self._desk.do(save_if_unsaved, self._hint, lambda _: then())

    def _enter(self) -> None:
        if field := self.chances.still_to_fill:
            field.setFocus()
        else:
            self._save(self.done.emit)


class MatchCard(AgendaCard):
    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__()
        self._desk, self._series = desk, series
        self.rows: dict[Hashable, MatchRow] = {}
        self._list, self._header, self.hint = column(spacing=0), row(spacing=6), Hint()
        self._columns: tuple[str, ...] = ()
        self._all = False
        self.add = button("Add a match…", self._add, "link")
        self.more = button("", self._show_all, "link")
        self._header.setContentsMargins(0, 0, _BAR_WIDTH + 6, 0)
        self.body.addLayout(row(None, self._header))
        self.body.addLayout(self._list)
        self.body.addWidget(self.hint)
        bet = button("Log a bet", partial(desk.start_bets, series.id), "link")
        self.seal = button("Copy my sealed line for the chat", self._seal, "link")
        self.body.addLayout(row(self.add, bet, self.more, None, self.seal))

    def present(self, series: Series) -> None:
        takes_others = series.takes_picks != self._series.takes_picks
        self._series, upcoming = series, self._desk.agenda.upcoming(series)
        shown = upcoming.ahead if self._all else upcoming.soon

        self.title.setText(f"{series.name}: next matches")
        self.more.setText("Show fewer" if self._all else "Show later matches")
        self.more.setVisible(self._all or len(shown) < len(upcoming.ahead))
        wanted = {subject_of(series, entry.question): entry for entry in shown}
        if list(wanted) != list(self.rows) or takes_others or not self.hint.text():
            self._arrange(wanted)
        columns = max((len(entry.question.outcomes) for entry in shown), default=0)
        for key, entry in wanted.items():
            self.rows[key].present(series, entry)
            self.rows[key].chances.leave_room_for_a_draw(columns == 3)
        tipped = sum(each.is_tipped for each in self.rows.values())
        self.aside.setText(f"{tipped} of {len(shown)} tipped" if shown else "")
        self._name_columns(columns)
        self.seal.setVisible(any(each.delivery.is_pending for each in self.rows.values()))

    def _seal(self) -> None:
        from forecastdesk.ui.dialogs.club import copy_sealed_line

        copy_sealed_line(self._desk, self._series, self.hint)

    def _arrange(self, wanted: dict[Hashable, Entry]) -> None:
        for key in self.rows.keys() - wanted.keys():
            self.rows.pop(key).drop()
        rows = {}
        for at, (key, entry) in enumerate(wanted.items()):
            rows[key] = self.rows.get(key) or MatchRow(self._desk, self._series, entry, self.hint)
            if key not in self.rows:
                rows[key].done.connect(partial(self._move_on, key))
            self._list.insertWidget(at, rows[key])
        self.rows = rows
        self.hint.say(
            advice.how_to_type_tips(self._series, [entry.question for entry in wanted.values()])
            if rows
            else "No match lies ahead. Add one, or import a file of fixtures (Ctrl+I)."
        )

    def _name_columns(self, size: int) -> None:
        names = {3: ("Home", "Draw", "Away"), 2: ("Home", "Away")}.get(size, ())
        if names and self._series.takes_picks:
            names += ("Tip",)
        if names != self._columns:
            self._columns = names
            clear(self._header)
            for name in names:
                heading = note(name)
                heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
                heading.setFixedWidth(Field("", 3 if name == "Tip" else 4).width())
                self._header.addWidget(heading)

    def _move_on(self, key: Hashable) -> None:
        keys = list(self.rows)
        later = keys[keys.index(key) + 1 :] if key in keys else []
        if later:
            self.rows[later[0]].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.done.emit(self.rows.get(key))

    def _add(self) -> None:
        MatchDialog(self._desk, self, self._series).open()

    def _show_all(self) -> None:
        self._all = not self._all
        self.present(self._series)

    def stops(self) -> list[Stop]:
        return [
            Stop(self._series.id, each, each, each.wants_a_tip, not each.is_tipped)
            for each in self.rows.values()
        ] or [Stop(self._series.id, self, self.add)]
