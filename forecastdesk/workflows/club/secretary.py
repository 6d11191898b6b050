"""The referee's side: taking tips in, and publishing the club file."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.club_files import ClosedTip, ClubFile, Envelope, Fixture, Seat, Tip
from forecastdesk.journal import actions
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model import choice, timing
from forecastdesk.model.club import Club, Member, Receipt, checked_member_name, link_to
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Which
from forecastdesk.model.records import (
    OPEN,
    Entry,
    Forecast,
    Origin,
    Question,
    Role,
    checked_name,
    fold,
)
from forecastdesk.model.series import Series
from forecastdesk.reconcile.plan import same_forecast
from forecastdesk.text import show, typed

_RAIN_DAYS_AROUND = timedelta(days=31)


def start_club(journal: Journal, series: Series, name: str, my_name: str) -> None:
    """Make a series a club, with this journal as its referee."""
    if series.club:
        raise InputError(f"“{series.name}” is in a club already.")
    secret = club_files.new_secret()
    club = Club(
        name=checked_name(name, "club"),
        my_name=checked_member_name(my_name),
        secret=secret,
        secretary_key=club_files.public_key(secret),
        is_secretary=True,
        founded=journal.now(),
    )
    if fold(club.my_name) in map(
        fold, set(journal.arrays(series.id).names) - {journal.settings().owner}
    ):
        raise InputError(f"Someone else in this series is called “{club.my_name}”.")
    # In a club the last tip before the cut-off counts, whatever the kind of series.
    actions.save_series(journal, replace(series.with_rules(which=Which.LAST), club=club))


def _with_member(series: Series, member: Member) -> Series:
    club = series.in_club
    others = (other for other in club.members if other.key != member.key)
    members = sorted((*others, member), key=lambda each: (each.name, each.key))
    return replace(series, club=replace(club, members=tuple(members)))


def admit(journal: Journal, series_id: int, key: bytes) -> None:
    """Tips that were waiting count from when they arrived. A name's earlier key is retired."""
    with journal.action("admitting a member") as writer:
        series = writer.series(series_id)
        club = series.in_club
        member = next(each for each in club.members if each.key == key)
        reserved = {f.name for f in writer.forecasters() if f.role is not Role.PERSON}
        if fold(member.name) in map(fold, {club.my_name, writer.settings().owner, *reserved}):
            raise InputError(f"The name “{member.name}” is taken. Ask them to choose another.")
        for other in club.members:
            if other.admitted and other.key != key and fold(other.name) == fold(member.name):
                series = _with_member(series, replace(other, admitted=False, refused=True))
        for received, sealed in member.waiting:
            _store(writer, series, member, _opened(club, sealed).tips, received)
        writer.put_series(
            _with_member(series, replace(member, admitted=True, refused=False, waiting=()))
        )


def refuse(journal: Journal, series_id: int, key: bytes) -> None:
    """Read no more files from this key. Tips that it has sent stay."""
    series = journal.series(series_id)
    member = next(each for each in series.in_club.members if each.key == key)
    refused = replace(member, admitted=False, refused=True)
    actions.save_series(journal, _with_member(series, refused))


def _opened(club: Club, data: bytes) -> club_files.Tips:
    return club_files.read_tips(club.secret, club_files.envelope(data))


def receive(journal: Journal, series_id: int, sealed: Envelope, data: bytes) -> str:
    """Take in a tips file. Its tips are dated now, whatever it says. Empty if it is no news."""
    with journal.action("tips file", undoable=False) as writer:
        series, now = writer.series(series_id), journal.now()
        club = series.in_club
        sent = club_files.read_tips(club.secret, sealed)
        club_files.check_date(sent.written, now)
        known = next((each for each in club.members if each.key == sealed.sender), None)
        member = known or Member(name=checked_member_name(sent.name), key=sealed.sender)
        if member.refused:
            raise InputError(f"Its sender, who goes by “{member.name}”, is not a member.")
        if sent.written == member.last_written:
            return ""
        if club_files.is_stale(sent.written, member.last_written, now):
            raise InputError(f"It is stale: a newer file from {member.name} has been read.")
        member = replace(member, last_written=min(sent.written, now))

        if member.admitted:
            added = _store(writer, series, member, sent.tips, now, is_fresh=True)
            news = f"{member.name}: {show.count(added, 'new tip')}." if added else ""
        else:
            name = checked_member_name(sent.name)
            member = replace(member, name=name, waiting=(*member.waiting[-9:], (now, data)))
            news = f"{name} asks to join, with the code {club_files.fingerprint(member.key)}."
        writer.put_series(_with_member(series, member))
        return news


def _store(
    writer: Writer,
    series: Series,
    member: Member,
    tips: list[Tip],
    received: datetime,
    *,
    is_fresh: bool = False,
) -> int:
    held = {_key(series, entry.question): entry for entry in writer.entries(series)}
    forecasts = []
    for key, tip in {tip.day if series.rules.is_daily else tip.link: tip for tip in tips}.items():
        if (
            key not in held
            and series.rules.is_daily
            and abs(tip.day - received.date()) <= _RAIN_DAYS_AROUND
        ):
            held[key] = Entry(series.question_on(tip.day))
            writer.put_questions(series, [held[key].question])
        entry = held.get(key)
        if entry is None or len(tip.probabilities) != len(entry.question.outcomes):
            continue
        forecast = Forecast(
            forecaster=member.name,
            probabilities=typed.normalised(tip.probabilities),
            exact_score=tip.exact_score if series.rules.has_sides else None,
            made_at=received,
            entered_at=received,
            origin=Origin.CLUB,
        )
        # A file repeats every earlier tip; only one that differs from the last sent is news.
        sent = [f for f in entry.by(member.name) if f.origin is Origin.CLUB]
        if not (sent and same_forecast(sent[-1], forecast)):
            forecasts.append(
                (entry.question.id, timing.after_all_in(entry, forecast) if is_fresh else forecast)
            )
    writer.put_forecasts(forecasts)
    return len(forecasts)


def _key(series: Series, question: Question) -> object:
    return question.day if series.rules.is_daily else link_to(question.id)


def late_tips(journal: Journal, series: Series) -> list[tuple[Entry, Forecast]]:
    """Each member's latest tip on a question, where it came too late to count."""
    data = journal.arrays(series.id)
    status, rows = choice.ForecastStatus(data), data.forecasts.question[choice.late(data)]
    return [
        (entry, forecast)
        for entry in journal.entries_with_ids(set(data.questions.id[rows].tolist()))
        for forecast in {f.forecaster: f for f in entry.forecasts}.values()
        if status.is_late(forecast)
    ]


def club_file(journal: Journal, series_id: int) -> ClubFile:
    """Rules, fixtures, results and closed tips. Never notes, tags, reasoning or open tips."""
    data, now = journal.arrays(series_id), journal.now()
    series, club = data.series, data.series.in_club
    status = choice.ForecastStatus(data)
    entries = journal.entries(series)

    def closed(entry: Entry) -> Iterator[ClosedTip]:
        is_closed = series.shows_tips(entry, now)
        for f in entry.forecasts:
            if status.counts(f) and is_closed:
                name = club.my_name if f.forecaster == data.owner else f.forecaster
                yield ClosedTip(
                    name, f.probabilities, f.made_at, f.lead, f.vouched, f.odds, f.exact_score
                )

    def public(question: Question) -> Question:
        return replace(question, note="", tags=(), link=link_to(question.id))

    def receipts(member: Member) -> list[Receipt]:
        return [
            Receipt(
                link_to(entry.question.id),
                last.probabilities,
                last.exact_score,
                status.is_late(last),
            )
            for entry in entries
            for last in entry.by(member.name)[-1:]
            if status.is_late(last) or series.outcome_of(entry) == OPEN
        ]

    return ClubFile(
        club.name,
        now,
        series.zone_name,
        series.rules.shared(),
        club.pick_confidence,
        {name: data.role_of(name) for name in data.names if name != data.owner},
        [
            Seat(
                member.name,
                member.key,
                club_files.seal_receipts(club.secret, member.key, receipts(member)),
            )
            for member in club.members
            if member.admitted
        ],
        [Fixture(public(e.question), e.resolution, list(closed(e))) for e in entries],
    )
