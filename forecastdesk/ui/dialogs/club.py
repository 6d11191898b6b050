"""Starting or joining a club, admitting members, accepting late tips, and sending files."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import label
from forecastdesk.exchange import club_files
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.club import Member
from forecastdesk.model.records import DEFAULT_OWNER, fold
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form, ask
from forecastdesk.ui.widgets.controls import DropDown, button, line_edit, note, spin_box
from forecastdesk.ui.widgets.layout import Part, row
from forecastdesk.ui.widgets.tables import TextTable
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import member, post, secretary


def _usual_name(desk: Desk) -> str:
    return "" if desk.settings.owner == DEFAULT_OWNER else desk.settings.owner


def open_club(desk: Desk, parent: QWidget, series: Series) -> None:
    if series.club is None:
        StartClubDialog(desk, parent, series).open()
    else:
        (SecretaryDialog if series.club.is_secretary else MemberDialog)(desk, parent, series).open()


class StartClubDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, "Start a club", "Start the club")
        self._series = series
        self.name, self.my_name = (
            line_edit("Club", series.name),
            line_edit("Your name", _usual_name(desk)),
        )
        self.add("Club", self.name)
        self.add("Your name", self.my_name)
        text = (
            "You become the secretary: your journal holds the fixtures, results and tips that make "
            "the one table. Members with the app join by opening your club file. They trust you, "
            "since you can see their open tips. To join someone else's club, import their file."
            f"\n\nMembers will see every question in “{series.name}”, earlier ones too, with its "
            "result and your forecast once it has closed. Notes and tags stay with you."
        )
        self.lay_out(label(text), self.fields)
        self.my_name.setFocus()

    def save(self) -> None:
        secretary.start_club(self.desk.journal, self._series, self.name.text(), self.my_name.text())
        SecretaryDialog(
            self.desk, self.parentWidget() or self, self.desk.journal.series(self._series.id)
        ).open()


class JoinDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, source: Source, club_name: str) -> None:
        super().__init__(desk, parent, "Join a club", "Join")
        self._source = source
        self.my_name = line_edit("Your name", _usual_name(desk))
        free = {series.name: series.name for series in desk.all_series if not series.club}
        fresh = f"{club_name} (club)" if desk.journal.find_series(club_name) else club_name
        self.series = DropDown("Series", {fresh: "A new series"} | free)
        self.add("Your name there", self.my_name)
        self.add("Keep it in", self.series)
        text = (
            "Matches that the series holds already are linked to the club's. "
            "Only your tips go to the secretary, never your notes."
        )
        self.lay_out(label(f"Join “{club_name}”", "title", 1.1), label(text), self.fields)
        self.my_name.setFocus()

    def save(self) -> None:
        journal = self.desk.journal
        self.desk.announced.emit(
            post.take_file(journal, self._source, self.series.value, self.my_name.text() or " ")
        )
        series = journal.series_named(self.series.value)
        self.desk.notice_changes()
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
        kind = "club file" if series.in_club.is_secretary else "tips file"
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
        series = replace(self.series, club=replace(self.series.in_club, **changes))
        self.desk.do(lambda: actions.save_series(self.desk.journal, series), self.hint)

    def _choose_folder(self) -> None:
        if folder := files.folder(self, "The club's synced folder"):
            self._set(folder=str(folder))

    def _save_file(self) -> None:
        name = Path(post.own_file_name(self.series))
        if path := files.to_save(
            self, "Save the file to send", name.stem, {name.suffix: "ForecastDesk club"}
        ):
            journal, series_id = self.desk.journal, self._series_id
            if self.desk.do(
                lambda: machine.write_file(path, post.own_file(journal, series_id)[0]), self.hint
            ):
                self.hint.say(f"Saved {path}.")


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
        self.admit = button("Admit", self._admit)
        self.refuse = button("Refuse…", self._ask_to_refuse)
        self.members.selectionModel().selectionChanged.connect(self._offer_decisions)
        self.accept_late = button("Accept selected", self._accept_late)
        percent = round(100 * series.in_club.pick_confidence)
        self.confidence = spin_box("Confidence of a bare pick", 51, 99, percent, "%")
        self.confidence.setKeyboardTracking(False)
        self.confidence.valueChanged.connect(lambda value: self._set(pick_confidence=value / 100))
        self.finish(
            row((label("Members with the app", "title"), 1), self.admit, self.refuse),
            (self.members, 1),
            row((label("Late tips", "title"), 1), self.accept_late),
            (self.late, 1),
            row(note("A bare pick or score counts at"), self.confidence, None),
        )

    def present(self) -> None:
        series = self.series
        self._members = series.in_club.members
        taken = {fold(name) for name in self.desk.journal.arrays(series.id).names}
        taken |= {fold(each.name) for each in self._members if each.admitted}

        def state(each: Member) -> str:
            if each.admitted or each.refused:
                return "Member" if each.admitted else "Refused"
            return (
                "Asks to join, under a name in use: check the code"
                if fold(each.name) in taken
                else "Asks to join"
            )

        rows = [
            (each.name, club_files.fingerprint(each.key), state(each)) for each in self._members
        ]
        self.members.present(("Name", "Code", "State"), rows, wide=[2])
        for at in [at for at, m in enumerate(self._members) if not (m.admitted or m.refused)][:1]:
            self.members.select(at)
        self._offer_decisions()
        self._late = secretary.late_tips(self.desk.journal, series)
        status = ForecastStatus(self.desk.journal.arrays(series.id))
        late_rows = [
            (
                tip.forecaster,
                describe.dated_title(entry.question),
                describe.belief(tip),
                describe.timing(series, tip),
                next(map(describe.belief, filter(status.counts, entry.by(tip.forecaster))), ""),
            )
            for entry, tip in self._late
        ]
        self.late.present(
            ("Name", "Question", "Tip", "Received", "Would replace"), late_rows, wide=[1]
        )
        self.late.select(0)
        self.accept_late.setEnabled(bool(late_rows))

    @property
    def _chosen(self) -> Member | None:
        return next((self._members[at] for at in self.members.selected_rows()), None)

    def _offer_decisions(self) -> None:
        chosen = self._chosen
        self.admit.setEnabled(chosen is not None and not chosen.admitted)
        self.refuse.setEnabled(chosen is not None and not chosen.refused)
        self.refuse.setText("Remove from the club…" if chosen and chosen.admitted else "Refuse…")

    def _admit(self) -> None:
        if chosen := self._chosen:
            admit = partial(secretary.admit, self.desk.journal, self._series_id, chosen.key)
            self.desk.do(admit, self.hint)

    def _ask_to_refuse(self) -> None:
        if chosen := self._chosen:
            refuse = partial(secretary.refuse, self.desk.journal, self._series_id, chosen.key)
            text = (
                f"No more files from {chosen.name} will be read, so their further tips will not "
                "count. Tips that are in stay, and you can admit them again."
            )
            verb = f"Remove {chosen.name}" if chosen.admitted else f"Refuse {chosen.name}"
            ask(self, text, verb, lambda: self.desk.do(refuse, self.hint))

    def _accept_late(self) -> None:
        chosen = [
            (self._late[at][0].question.id, self._late[at][1]) for at in self.late.selected_rows()
        ]
        if self.desk.do(
            lambda: actions.accept_late_tips(self.desk.journal, self.series, chosen), self.hint
        ):
            self.hint.say(f"{show.count(len(chosen), 'late tip')} accepted. The table says so.")


class MemberDialog(_ClubDialog):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, series)
        self.state, self.tips = (
            label(),
            TextTable("Your tips", "Tip on Today, and each tip shows up here."),
        )
        self.leave = button("Leave the club…", self._ask_to_leave)
        self.finish(row((self.state, 1), self.leave), (self.tips, 1))

    def present(self) -> None:
        series = self.series
        club = series.in_club
        code = club_files.fingerprint(club_files.public_key(club.secret))
        self.state.setText(
            f"You are a member, as {club.my_name}."
            if club.admitted
            else f"Send the secretary your tips file to be admitted. Your code is {code}."
        )
        rows = [
            (describe.dated_title(entry.question), describe.belief(tip), state)
            for entry, tip, state in member.delivery(self.desk.journal, series)
        ]
        self.tips.present(("Question", "Your tip", "With the secretary"), rows, wide=[0])

    def _ask_to_leave(self) -> None:
        text = (
            f"Leave “{self.series.in_club.name}”? The series stays in your journal, but no more "
            "tips go out and no results come in. To return, you must be admitted anew."
        )
        ask(self, text, "Leave", self._leave)

    def _leave(self) -> None:
        if self.desk.do(lambda: member.leave(self.desk.journal, self._series_id), self.hint):
            self.accept()
