"""Starting or joining a club, admitting members, accepting late tips, and sending files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import label
from forecastdesk.exchange import club_files
from forecastdesk.exchange.source import Source
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.club import CONFIDENCE_LIMITS, Seat, usual_member_name
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form, ask
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import DropDown, Hint, button, line_edit, note, spin_box
from forecastdesk.ui.widgets.layout import Part, row
from forecastdesk.ui.widgets.tables import TextTable
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import member, post, secretary


def open_club(desk: Desk, parent: QWidget, series: Series) -> None:
    if series.club is None:
        StartClubDialog(desk, parent, series).open()
    else:
        (SecretaryDialog if series.secretary else MemberDialog)(desk, parent, series).open()


def copy_sealed_line(desk: Desk, series: Series, hint: Hint) -> None:
    def copy(line: str) -> None:
        QGuiApplication.clipboard().setText(line)
        hint.say("Copied. Post it in the chat before the cut-off: only the secretary can read it.")

    desk.jobs.task(hint, lambda _: member.sealed_line(desk.journal, series.id), copy, hint.fail)


class StartClubDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, "Start a club", "Start the club")
        self._series = series
        self.name, self.my_name = (
            line_edit("Club", series.name),
            line_edit("Your name", usual_member_name(desk.settings.owner)),
        )
        self.add("Club", self.name)
        self.add("Your name", self.my_name)
        self.ranking = DropDown("The table is ranked by", describe.RANKINGS)
        self.ranking.choose(series.answer.ranks_by_pool)
        if series.schedule.has_sides:
            self.add("Table ranked by", row(self.ranking, None))
        text = (
            "You become the secretary: your journal holds the fixtures, results and tips that make "
            "the one table. Members tip in your group chat or, with the app, by opening your club "
            "file. They trust you, since you can see their open tips. To join someone else's club, "
            "import their file."
            f"\n\nMembers will see every question in “{series.name}”, earlier ones too, with its "
            "result and your forecast once it has closed. Notes and tags stay with you."
        )
        self.lay_out(label(text), self.fields)
        self.my_name.setFocus()

    def save(self) -> None:
        secretary.start_club(
            self.desk.journal,
            self._series,
            self.name.text(),
            self.my_name.text(),
            by_pool=self.ranking.value,
        )

    def saved(self) -> None:
        self.desk.announced.emit(
            "Started. Copy the ballot into your chat, or send the club file from Members."
        )


class JoinDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, source: Source, club_name: str) -> None:
        super().__init__(desk, parent, "Join a club", "Join")
        self._source = source
        self.my_name = line_edit("Your name", usual_member_name(desk.settings.owner))
        fresh, *free = member.homes_for(club_name, desk.all_series)
        self.series = DropDown("Series", {fresh: "A new series"} | {name: name for name in free})
        self.add("Your name there", self.my_name)
        self.add("Keep it in", self.series)
        text = (
            "Matches that the series holds already are linked to the club's. "
            "Only your tips go to the secretary, never your notes."
        )
        self.lay_out(label(f"Join “{club_name}”", "title", 1.1), label(text), self.fields)
        self.my_name.setFocus()

    def confirm(self) -> None:
        name, my_name = self.series.value, self.my_name.text()
        join = partial(post.take_file, self.desk.journal, self._source, name, my_name)
        run_with_progress(self.desk, self, lambda _: join(), self._welcome, self.hint.fail)

    def _welcome(self, news: str) -> None:
        series = self.desk.journal.series_named(self.series.value)
        self.accept()
        self.desk.announced.emit(news)
        self.desk.choose(series.id)
        self.desk.page_wanted.emit("Club", None)
        MemberDialog(self.desk, self.parentWidget() or self, series).open()


class _ClubDialog(Form):
    """What the secretary and the members share: the folder, and sending one's file by hand."""

    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, series.in_club.name, None)
        self._series_id = series.id
        self._folder_name = label(look="muted")
        self.choose_folder = button("Choose a synced folder…", self._choose_folder)
        self.drop_folder = button("Stop", lambda: self._set(folder=""))
        kind = post.side_of(series).file_name
        self.save_file = button(f"Save the {kind} to send…", self._save_file)
        self.resize(880, 600)

    def finish(self, *parts: Part) -> None:
        self.lay_out(
            *parts,
            self._folder_name,
            row(self.choose_folder, self.drop_folder, None, self.save_file),
        )
        self.desk.changed.connect(self._refresh)
        self._refresh()
        self.save_file.setFocus()

    @property
    def series(self) -> Series:
        return self.desk.journal.series(self._series_id)

    def _refresh(self) -> None:
        if not any(s.id == self._series_id and s.club for s in self.desk.journal.all_series()):
            self.reject()
            return
        folder = self.series.in_club.folder
        self._folder_name.setText(
            f"Files come and go through {folder} while ForecastDesk is open."
            if folder
            else (
                "Send files by hand and import those you get, or use a folder that all of you sync."
            )
        )
        self.drop_folder.setVisible(bool(folder))
        self.present()

    def present(self) -> None:
        raise NotImplementedError

    def _set(self, **changes: object) -> None:
        self.desk.do(
            partial(post.change_settings, self.desk.journal, self._series_id, **changes), self.hint
        )

    def _choose_folder(self) -> None:
        if folder := files.folder(self, "The club's synced folder"):
            self._set(folder=str(folder))

    def _save_file(self) -> None:
        name = Path(post.own_file_name(self.series))
        if path := files.to_save(
            self, "Save the file to send", name.stem, {name.suffix: "ForecastDesk club"}
        ):
            journal, series_id = self.desk.journal, self._series_id
            run_with_progress(
                self.desk,
                self,
                lambda _: machine.write_file(path, post.own_file(journal, series_id)[0]),
                lambda _: self.hint.say(f"Saved {path}."),
                self.hint.fail,
            )


class SecretaryDialog(_ClubDialog):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, series)
        self.members, self.late = (
            TextTable(
                "Members with the app",
                "Send round the club file. Whoever answers with a tips file shows up here.",
            ),
            TextTable("Late tips", "No tip is waiting.", several=True),
        )
        self._seats: Sequence[Seat] = ()
        self._late: list[secretary.LateTip] = []
        self.admit = button("Admit", self._admit)
        self.refuse = button("Refuse…", self._ask_to_refuse)
        self.members.selectionModel().selectionChanged.connect(self._offer_decisions)
        self.accept_late = button("Accept selected", self._accept_late)
        self.refuse_late = button("Refuse selected", self._refuse_late)
        percent = round(100 * series.in_club.pick_confidence)
        least, most = (round(100 * limit) for limit in CONFIDENCE_LIMITS)
        self.confidence = spin_box("Confidence of a bare pick", least, most, percent, "%")
        self.confidence.setKeyboardTracking(False)
        self.confidence.valueChanged.connect(lambda value: self._set(pick_confidence=value / 100))
        self.finish(
            row((label("Members with the app", "title"), 1), self.admit, self.refuse),
            (self.members, 1),
            row((label("Late tips", "title"), 1), self.accept_late, self.refuse_late),
            (self.late, 1),
            row(note("A bare pick or score counts at"), self.confidence, None),
        )

    def present(self) -> None:
        journal, series = self.desk.journal, self.series
        self.desk.jobs.view(
            self.members, partial(secretary.seats, journal, series), self._list_seats
        )
        self.desk.jobs.view(
            self.late, partial(secretary.late_tips, journal, series), self._list_late
        )

    def _list_seats(self, seats: list[tuple[Seat, str]]) -> None:
        kept, self._seats = self._chosen, [seat for seat, _ in seats]
        rows = [(seat.name, club_files.fingerprint(seat.key), state) for seat, state in seats]
        self.members.present(("Name", "Code", "State"), rows, wide=[2])
        # News from the folder must not move the selection from under the user's hand.
        staying = [at for at, seat in enumerate(self._seats) if seat == kept]
        asking = [at for at, seat in enumerate(self._seats) if seat.asks_to_join]
        for at in (staying or asking)[:1]:
            self.members.select(at)
        self._offer_decisions()

    def _list_late(self, late: list[secretary.LateTip]) -> None:
        if late != self._late or not late:
            self._late, series = late, self.series
            rows = [
                (
                    each.tip.forecaster,
                    describe.dated_title(each.question),
                    each.in_words(each.tip),
                    describe.timing(series, each.tip),
                    each.in_words(each.would_replace) if each.would_replace else "",
                )
                for each in late
            ]
            self.late.present(
                ("Name", "Question", "Tip", "Received", "Would replace"), rows, wide=[1]
            )
            self.late.select(0)
        for decision in (self.accept_late, self.refuse_late):
            decision.setEnabled(bool(late))

    @property
    def _chosen(self) -> Seat | None:
        return next((self._seats[at] for at in self.members.selected_rows()), None)

    def _offer_decisions(self) -> None:
        chosen = self._chosen
        self.admit.setEnabled(chosen is not None and not chosen.admitted)
        self.refuse.setEnabled(chosen is not None and not chosen.refused)
        self.refuse.setText("Remove from the club…" if chosen and chosen.admitted else "Refuse…")

    def _admit(self) -> None:
        if chosen := self._chosen:
            admit = partial(secretary.admit, self.desk.journal, self._series_id, chosen.key)
            run_with_progress(self.desk, self, lambda _: admit(), lambda _: None, self.hint.fail)

    def _ask_to_refuse(self) -> None:
        if chosen := self._chosen:
            refuse = partial(secretary.refuse, self.desk.journal, self._series_id, chosen.key)
            text = (
                f"No more files from {chosen.name} will be read, so their further tips will not "
                "count. Tips that are in stay, and you can admit them again."
            )
            verb = f"Remove {chosen.name}" if chosen.admitted else f"Refuse {chosen.name}"
            ask(self, text, {verb: lambda: self.desk.do(refuse, self.hint)})

    def _refuse_late(self) -> None:
        chosen = [self._late[at] for at in self.late.selected_rows()]
        refuse = partial(secretary.refuse_late_tips, self.desk.journal, self.series, chosen)
        self.desk.do(
            refuse,
            self.hint,
            lambda _: self.hint.say(f"{show.count(len(chosen), 'late tip')} refused."),
        )

    def _accept_late(self) -> None:
        chosen = [self._late[at] for at in self.late.selected_rows()]
        done = f"{show.count(len(chosen), 'late tip')} accepted. The table says so."
        accept = partial(secretary.accept_late_tips, self.desk.journal, self.series, chosen)
        self.desk.do(accept, self.hint, lambda _: self.hint.say(done))


class MemberDialog(_ClubDialog):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, series)
        self.state, self.tips = (
            label(),
            TextTable("Your tips", "Tip on Today, and each tip shows up here."),
        )
        self.leave = button("Leave the club…", self._ask_to_leave)
        seal = button("Copy my sealed line", partial(copy_sealed_line, desk, series, self.hint))
        self.finish(row((self.state, 1), seal, self.leave), (self.tips, 1))

    def present(self) -> None:
        self.state.setText(member.standing(self.series))
        delivery = partial(member.delivery, self.desk.journal, self.series)
        self.desk.jobs.view(self.tips, delivery, self._list_tips)

    def _list_tips(self, delivery: list[tuple[Entry, Belief, str]]) -> None:
        rows = [
            (
                describe.dated_title(entry.question),
                describe.belief(tip, entry.question),
                state,
            )
            for entry, tip, state in delivery
        ]

        self.tips.present(("Question", "Your tip", "With the secretary"), rows, wide=[0])

    def _ask_to_leave(self) -> None:
        text = (
            f"Leave “{self.series.in_club.name}”? The series stays in your journal, but no more "
            "tips go out and no results come in. To return, you must be admitted anew."
        )
        ask(self, text, {"Leave": self._leave})

    def _leave(self) -> None:
        leave, desk = partial(member.leave, self.desk.journal, self._series_id), self.desk
        left = f"You have left “{self.series.in_club.name}”."
        run_with_progress(
            desk, self, lambda _: leave(), lambda _: desk.announced.emit(left), self.hint.fail
        )
