"""A member's side: mirroring the club file, and writing one's own tips."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict, replace

from forecastdesk.exchange import club_files, sealed_lines
from forecastdesk.exchange.club_files import ClosedTip, ClubFile, Envelope, Fixture, Tip, Tips
from forecastdesk.exchange.portable import series_under
from forecastdesk.journal import actions, schema
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.consequences import follow_settings
from forecastdesk.journal.journal import Journal
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Belief, as_chances, belief_within
from forecastdesk.model.changes import Author
from forecastdesk.model.club import Member, checked_member_name, is_published
from forecastdesk.model.delivery import delivery_of, own_word, receipt_for
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import free_series_name
from forecastdesk.model.records import Entry, Forecast, Origin, Question
from forecastdesk.model.series import Series, shares_a_clubs_station
from forecastdesk.model.together import order_of
from forecastdesk.reconcile.fit import misfit, other_kind
from forecastdesk.reconcile.mirror import mirror_plan
from forecastdesk.workflows.club import bet_records
from forecastdesk.workflows.club.members import require_a_free_name


def _club(series: Series) -> Member:
    if not isinstance(series.club, Member):
        raise InputError(f"“{series.name}” is no club that this journal is a member of.")
    return series.club


def join(journal: Journal, sealed: Envelope, series_name: str, my_name: str) -> Series:
    """Matches that the series holds already are linked to the club's."""
    content, held = club_files.read_club(sealed), journal.find_series(series_name)
    series = series_under(content.rules, series_name, content.zone)
    club = Member(
        name=content.name,
        my_name=checked_member_name(my_name),
        secret=club_files.new_secret(),
        secretary_key=sealed.club,
    )
    if held:
        _check_fit(journal, held, replace(series, club=club))
        require_a_free_name(journal, held, club)
        journal.back_up(Occasion.LARGE_CHANGE)
    _mirror(journal, replace(held or series, club=club), content, journal.revision)
    if held:
        journal.forget_undo()  # it would take back results that are now the club's
    return journal.series((held or series).id)


def homes_for(club_name: str, held: Sequence[Series]) -> list[str]:
    """The names of the series that could keep a club: a new one, and those in no club."""
    return [free_series_name(club_name, held), *(each.name for each in held if each.is_private)]


def _check_fit(journal: Journal, held: Series, clubs: Series) -> None:
    if not held.is_private:
        raise InputError(f"“{held.name}” is in another club. Choose a new name.")
    if shares_a_clubs_station(replace(held, club=clubs.club), journal.beside(held)):
        raise InputError(f"“{held.name}” shares its station with other series. Choose a new name.")
    if why := misfit(clubs, held, with_forecasts=True):
        raise InputError(f"{why} Choose a new name.")
    facts = (fact for e in journal.entries(held) for fact in (e.resolution, e.reading) if fact)
    if held.tie and any(fact.origin is not Origin.CLUB for fact in facts):
        raise InputError(
            f"The club's readings would replace those of “{held.name}”. Choose a new name."
        )


def leave(journal: Journal, series_id: int) -> None:
    """The series stays, as one's own. The key goes, so a backup keeps it."""
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("leaving the club", Author.CLUB) as writer:
        _club(writer.series(series_id))
        writer.remove(schema.clubs, [series_id])


def take_file(journal: Journal, series_id: int, sealed: Envelope, data: bytes) -> str:
    """Take in a club file. Empty if it is no news."""
    revision = journal.revision
    content, series = club_files.read_club(sealed), journal.series(series_id)
    last = _club(series).last_written
    if club_files.is_stale(content.written, last, journal.now()):
        raise InputError("It is stale: a newer club file has been read.")
    referee = series_under(content.rules, series.name, content.zone)
    if content.written == last and series.following(referee) == series:
        return ""
    _mirror(journal, series, content, revision)
    return f"“{content.name}” is up to date."


def _mirror(journal: Journal, series: Series, content: ClubFile, revision: int) -> None:
    club, owner, now = _club(series), journal.settings().owner, journal.now()
    club_files.check_date(content.written, now)
    seat = next((s for s in content.seats if s.key == club_files.public_key(club.secret)), None)
    club = replace(
        club,
        name=content.name,
        my_name=seat.name if seat else club.my_name,
        pick_confidence=content.pick_confidence,
        admitted=seat is not None,
        bet_records=content.bet_records,
        last_written=club_files.as_last_read(content.written, now),
        receipts=club_files.open_receipts(club.secret, club.secretary_key, seat.receipts)
        if seat
        else (),
    )
    referee = series_under(content.rules, series.name, content.zone)
    if why := other_kind(referee, series):
        raise InputError(why)
    before, series = series, series.following(referee)
    local_name = partial(replace(series, club=club).name_from_club, owner=owner)

    def forecast(tip: ClosedTip, question: Question) -> Forecast:
        return Forecast(
            forecaster=local_name(tip.name),
            belief=series.checked_belief(belief_within(tip), question),
            entered_at=now,
            origin=Origin.CLUB,
            made_at=tip.received,
            lead=tip.lead,
            vouched=tip.accepted_late,
            mark=tip.mark,
        )

    def entry(fixture: Fixture) -> Entry:
        question = replace(fixture.question.checked(), id=series.id_for(fixture.question.day))
        if not is_published(question.link):
            raise InputError("It holds a question that cannot be right.")
        decided = fixture.result.entry(series, question) if fixture.result else Entry(question)
        return replace(decided, forecasts=tuple(forecast(tip, question) for tip in fixture.tips))

    batch = Batch(
        [entry(fixture) for fixture in content.fixtures],
        {local_name(name): role for name, role in content.roles.items()},
    )
    held, with_bets = journal.holdings(series), {bet.match_id for bet in journal.bets(series)}
    plan = mirror_plan(series, batch, held, with_bets, now)
    edits = [(e.question, plan.questions.get(e.question.id, e.question)) for e in held.entries]
    with journal.action("club file", Author.CLUB) as writer:
        actions.apply_plan(journal, plan, "club file", revision)
        writer.let_bets_follow(series, edits)
        follow_settings(writer, before, series, now)
        writer.put_club(series, club)


def _tips(journal: Journal, series: Series) -> list[tuple[Entry, Forecast]]:
    """The member's last word on each of the club's questions."""
    owner = journal.settings().owner
    return [
        (entry, tip) for entry in journal.entries(series) if (tip := own_word(series, entry, owner))
    ]


def sealed_line(journal: Journal, series_id: int) -> str:
    """The tips that can still count, for the group chat."""
    series, now = journal.series(series_id), journal.now()
    club = _club(series)
    if not club.admitted:
        raise InputError("Send the secretary your tips file first, to be admitted.")
    tips = [
        sealed_lines.SealedTip.on(series, entry.question, as_chances(tip.belief))
        for entry, tip in _tips(journal, series)
        if not series.is_closed(entry, now)
    ]
    if not tips:
        raise InputError("You have no tip on anything that is still open.")
    return sealed_lines.seal(club.secret, club.secretary_key, sealed_lines.SealedTips(now, tips))


def tips_file(journal: Journal, series_id: int) -> Tips:
    series = journal.series(series_id)
    tips = [
        Tip(
            link=entry.question.link,
            day=entry.question.day,
            order=order_of(entry.question),
            **asdict(as_chances(tip.belief).as_tip()),
        )
        for entry, tip in _tips(journal, series)
    ]
    return Tips(_club(series).my_name, journal.now(), tips, bet_records.own_record(journal, series))


def own_file(journal: Journal, series_id: int) -> tuple[bytes, object]:
    """The file to send, and its news: what must differ for it to be sent again."""
    club, tips = _club(journal.series(series_id)), tips_file(journal, series_id)
    return club_files.write_tips(club.secret, club.secretary_key, tips), (
        tips.name,
        tips.tips,
        tips.bet_record,
    )


def standing(series: Series) -> str:
    club = _club(series)
    if club.admitted:
        return f"You are a member, as {club.my_name}."
    code = club_files.fingerprint(club_files.public_key(club.secret))
    return (
        "You are not admitted. Send the secretary your tips file, or ask them if they have it. "
        f"Your code is {code}."
    )


def delivery(journal: Journal, series: Series) -> list[tuple[Entry, Belief, str]]:
    """Each of the member's tips, newest first, with what the secretary has of it."""
    owner = journal.settings().owner
    return [
        (entry, said, delivery_of(series, entry, owner))
        for entry in reversed(journal.entries(series))
        if series.is_refereed(entry.question)
        for tip in [own_word(series, entry, owner)]
        if (said := tip.belief if tip else receipt_for(series, entry))
    ]
