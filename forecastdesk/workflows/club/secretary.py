"""The referee's side: seats, taking tips in, and publishing the club file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import asdict, replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.club_files import (
    ClosedTip,
    ClubFile,
    Envelope,
    Fixture,
    PublishedResult,
    PublishedSeat,
    Tip,
)
from forecastdesk.exchange.portable import rules_of
from forecastdesk.journal import forecasting
from forecastdesk.journal.consequences import follow_settings
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model import choice
from forecastdesk.model.beliefs import Belief, as_chances
from forecastdesk.model.changes import Author
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.club import (
    Receipt,
    Seat,
    Secretary,
    checked_member_name,
    link_to,
    linked_id,
)
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import can_be_a_club
from forecastdesk.model.moments import EPOCH, FIRST_DAY
from forecastdesk.model.names import checked_name, fold
from forecastdesk.model.records import Entry, Forecast, Mark, Origin, Question, Role
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.model.setup import SCORED_IN_A_CLUB
from forecastdesk.reconcile.tips import Arrival, Received, receive
from forecastdesk.text import describe, show
from forecastdesk.workflows.club import bet_records
from forecastdesk.workflows.club.members import require_a_free_name

_FILES_KEPT_WAITING = 10


def start_club(
    journal: Journal, series: Series, name: str, my_name: str, *, by_pool: bool | None = None
) -> None:
    """Make a series a club, with this journal as its referee."""
    secret = club_files.new_secret()
    club = Secretary(
        name=checked_name(name, "club"),
        my_name=checked_member_name(my_name),
        secret=secret,
        secretary_key=club_files.public_key(secret),
        founded=journal.now(),
    )
    with journal.action("starting a club", Author.CLUB) as writer:
        before = writer.series(series.id)
        if before.club:
            raise InputError(f"“{before.name}” is in a club already.")
        as_a_club, held = replace(before, club=club), writer.questions(before, FIRST_DAY)
        if not (can_be_a_club(before) and all(map(as_a_club.can_answer, held))):
            raise InputError(
                "A club plays on a chance of rain, matches or predictions. A number series, a "
                "habit or another threshold cannot be a club yet."
            )
        require_a_free_name(writer, before, club)
        ranked = before if by_pool is None else before.with_answer(ranks_by_pool=by_pool)
        writer.put_series(replace(ranked, which=SCORED_IN_A_CLUB))
        writer.put_club(before, club)
        follow_settings(writer, before, writer.series(series.id), journal.now())
    journal.forget_undo()  # it could bring back settings or questions that no club can have


def _club(series: Series) -> Secretary:
    if series.secretary is None:
        raise InputError(f"This journal does not run the club of “{series.name}”.")
    return series.secretary


def _seat(club: Secretary, key: bytes) -> Seat | None:
    return next((seat for seat in club.seats if seat.key == key), None)


def seats(journal: Journal, series: Series) -> list[tuple[Seat, str]]:
    """Each seat, with its state in words."""
    held = _club(series).seats
    in_use = set(map(fold, journal.everyone_in(series)))

    def state(seat: Seat) -> str:
        if not seat.asks_to_join:
            return "Member" if seat.admitted else "Refused"
        if fold(seat.name) in in_use:
            return "Asks to join, under a name in use: check the code"
        return "Asks to join"

    return [(seat, state(seat)) for seat in held]


def admit(journal: Journal, series_id: int, key: bytes) -> None:
    """Tips that were waiting count from when they arrived. A name's earlier key is retired."""
    with journal.action("admitting a member", Author.CLUB) as writer:
        series = writer.series(series_id)
        club = _club(series)
        [seat] = (each for each in club.seats if each.key == key)
        owner = writer.settings().owner
        if not series.receives_from(series.name_in_journal(seat.name, owner), owner):
            raise InputError(f"The name “{seat.name}” is taken. Ask them to choose another.")
        for other in club.seats:
            if other.admitted and other.key != key and fold(other.name) == fold(seat.name):
                writer.put_seat(series, replace(other, admitted=False, refused=True))
        for arrived, data in seat.waiting:
            sent = club_files.read_tips(club.secret, club_files.envelope(data))
            _store(writer, series, seat, sent.tips, journal.now(), arrived)
        writer.put_seat(series, replace(seat, admitted=True, refused=False, waiting=()))


def refuse(journal: Journal, series_id: int, key: bytes) -> None:
    """Read no more files from this key. Tips that it has sent stay."""
    with journal.action("refusing a member", Author.CLUB) as writer:
        series = writer.series(series_id)
        [seat] = (each for each in _club(series).seats if each.key == key)
        writer.put_seat(series, replace(seat, admitted=False, refused=True))


def take_file(journal: Journal, series_id: int, sealed: Envelope, data: bytes) -> str:
    """Take in a tips file. Empty if it is no news."""
    club = _club(journal.series(series_id))
    sent = club_files.read_tips(club.secret, sealed)
    with journal.action("tips file", Author.CLUB) as writer:
        series, now = writer.series(series_id), journal.now()
        club_files.check_date(sent.written, now)
        seat = _seat(_club(series), sealed.sender) or Seat(name=sent.name, key=sealed.sender)
        if seat.refused:
            raise InputError(f"Its sender, who goes by “{seat.name}”, is not a member.")
        if sent.written == seat.last_written:
            return ""
        if club_files.is_stale(sent.written, seat.last_written, now):
            raise InputError(f"It is stale: a newer file from {seat.name} has been read.")
        seat = replace(seat, last_written=club_files.as_last_read(sent.written, now))
        if seat.admitted:
            seat = replace(seat, bet_record=sent.bet_record)
            added = _store(writer, series, seat, sent.tips, now)
            news = f"{seat.name}: {show.count(added, 'new tip')}." if added else ""
        else:
            waiting = (*seat.waiting, (now, data))[-_FILES_KEPT_WAITING:]
            seat = replace(seat, name=checked_member_name(sent.name), waiting=waiting)
            news = f"{seat.name} asks to join, with the code {club_files.fingerprint(seat.key)}."
        writer.put_seat(series, seat)
        return news


def _store(
    writer: Writer,
    series: Series,
    seat: Seat,
    tips: list[Tip],
    now: datetime,
    arrived: datetime | None = None,
) -> int:
    ids = {linked_id(tip.link) for tip in tips}
    ids |= {series.schedule.standing_id(series.id, tip.day) for tip in tips}
    held = {
        series.tip_key(entry.question.day, entry.question.id): entry
        for entry in writer.entries_with_ids(series, set(filter(None, ids)))
    }
    arrivals: list[Arrival] = []
    near = set(series.days_to_tip_on(arrived or now))
    for tip in tips:
        blank = Entry(series.question_on(tip.day)) if tip.day in near else None
        found = held.get(series.tip_key(tip.day, linked_id(tip.link)), blank)
        if found and tip.is_for(found.question):
            arrivals.append(Arrival(found, seat.name, tip.as_tip()))
    taken = receive(series, arrivals, Origin.CLUB, now, arrived, is_witnessed=True).tips

    writer.put_tips(series, taken)
    return len(taken)


def enter_tips(
    journal: Journal,
    series: Series,
    tips: Sequence[tuple[str, Question, Belief]],
    earlier: datetime | None = None,
) -> Received:
    """Several people's tips, as the secretary types them in. They came now, or `earlier`."""
    series.require_tips()
    with journal.action("tips") as writer:
        questions = {question.id: question for _, question, _ in tips}
        held = {id_: writer.entry(series, question) for id_, question in questions.items()}
        arrivals = [
            Arrival(held[question.id], writer.name_to_enter_under(series, name), belief)
            for name, question, belief in tips
        ]
        received = receive(series, arrivals, Origin.TYPED, journal.now(), earlier)
        writer.put_tips(series, received.tips)
        return received


@dataclass(frozen=True)
class LateTip:
    question: Question
    tip: Forecast
    would_replace: Forecast | None
    is_hidden: bool  # as on a match that was voided before its cut-off

    def in_words(self, tip: Forecast) -> str:
        return "hidden" if self.is_hidden else describe.belief(tip.belief, self.question)


def late_tips(journal: Journal, series: Series) -> list[LateTip]:
    """Each member's latest tip on a question, where it came too late to count."""
    if series.secretary is None:
        return []
    data = journal.arrays(series.id)
    rows = data.forecasts.question[choice.late(data)]
    return [
        LateTip(
            entry.question,
            tip,
            choice.scored_on(series, entry, name),
            series.keeps_from(data.owner, name, entry, journal.now()),
        )
        for entry in journal.entries_with_ids(series, set(data.questions.id[rows].tolist()))
        for name in dict.fromkeys(each.forecaster for each in entry.forecasts)
        if data.series.role_of(name) is Role.PERSON
        and (tip := choice.awaiting_a_decision(series, entry, name))
    ]


def refuse_late_tips(journal: Journal, series: Series, tips: Sequence[LateTip]) -> None:
    """They stay in the journal, so that the same file or chat does not bring them again."""
    with journal.action("refusing late tips") as writer:
        writer.put_forecasts(
            series, [(each.question.id, replace(each.tip, mark=Mark.REFUSED)) for each in tips]
        )


def accept_late_tips(journal: Journal, series: Series, tips: Sequence[LateTip]) -> None:
    with journal.action("accepting late tips"):
        for each in tips:
            forecasting.vouch(journal, series, each.question, each.tip)


def club_file(journal: Journal, series_id: int) -> ClubFile:
    """Rules, fixtures, results and closed tips. Never notes, tags, reasoning or open tips."""
    data, now = journal.arrays(series_id), journal.now()
    series, club = data.series, _club(data.series)
    status, entries = ForecastStatus(data), journal.entries(series)

    def closed(tip: Forecast) -> ClosedTip:
        return ClosedTip(
            name=series.name_in_club(tip.forecaster, data.owner),
            received=tip.made_at,
            lead=tip.lead,
            accepted_late=tip.vouched,
            mark=tip.mark,
            **asdict(as_chances(tip.belief).as_published()),
        )

    def fixture(entry: Entry) -> Fixture:
        question = replace(entry.question.with_private_of(None), link=link_to(entry.question.id))
        shown = entry.forecasts if series.shows_tips(entry, now) else ()
        tips = [closed(tip) for tip in shown if status.counts(tip)]
        return Fixture(question, PublishedResult.of(series, entry), tips)

    def published(seat: Seat) -> PublishedSeat:
        receipts = [
            Receipt(
                link=link_to(entry.question.id),
                late=is_late,
                **asdict(as_chances(last.belief).as_tip()),
            )
            for entry in entries
            if (last := choice.last_word(series, entry, seat.name))
            and ((is_late := status.is_late(last)) or series.outcome_of(entry) == OPEN)
        ]
        sealed = club_files.seal_receipts(club.secret, seat.key, receipts)
        return PublishedSeat(seat.name, seat.key, sealed)

    return ClubFile(
        club.name,
        now,
        series.zone_name,
        rules_of(series),
        club.pick_confidence,
        {name: data.role_of(name) for name in data.names if name != data.owner},
        [published(seat) for seat in series.admitted],
        [fixture(entry) for entry in entries],
        tuple(bet_records.for_others(journal, series)),
    )


def own_file(journal: Journal, series_id: int) -> tuple[bytes, object]:
    """The file to send, and its news: what must differ for it to be sent again."""
    content, data = club_file(journal, series_id), journal.arrays(series_id)
    showing = {fixture.question.id for fixture in content.fixtures if fixture.tips}
    if newly := showing - journal.shown():
        with journal.action("showing tips", Author.CLUB) as writer:
            writer.note_shown(newly, content.written)
    # Sealed receipts differ each time; any new tip shows among the forecasts' ids instead.
    seats = [(seat.name, seat.key) for seat in content.seats]
    news = replace(content, written=EPOCH, seats=[]), seats, data.forecasts.id.tolist()
    return club_files.write_club(data.series.in_club.secret, content), news
