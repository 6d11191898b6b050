"""A member's side: mirroring the club file, and writing one's own tips."""

from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.club_files import ClosedTip, ClubFile, Envelope, Fixture, Tip, Tips
from forecastdesk.journal import actions
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.batch import Batch
from forecastdesk.model.club import Club, checked_member_name
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry, Forecast, Origin, fold, new_id
from forecastdesk.model.series import Series
from forecastdesk.reconcile.mirror import mirror_plan
from forecastdesk.text import typed


def join(journal: Journal, sealed: Envelope, series_name: str, my_name: str) -> Series:
    """Matches that the series holds already are linked to the club's."""
    content, held = club_files.read_club(sealed), journal.find_series(series_name)
    if held and (held.club or held.kind is not content.rules.kind):
        raise InputError(
            f"“{held.name}” is in another club, or of another kind. Choose a new name."
        )
    if held and held.rules.is_daily and held.rules.shared() != content.rules:
        raise InputError(f"“{held.name}” defines a wet day in another way. Choose a new name.")
    if held and held.rules.is_daily and any(e.resolution for e in journal.entries(held)):
        raise InputError(
            f"The club's readings would replace those of “{held.name}”. Choose a new name."
        )
    if held:
        journal.back_up(Occasion.LARGE_CHANGE)
    club = Club(
        name=content.name,
        my_name=checked_member_name(my_name),
        secret=club_files.new_secret(),
        secretary_key=sealed.club,
        is_secretary=False,
    )
    series = held or Series(name=series_name, zone_name=content.zone, rules=content.rules)
    _mirror(journal, replace(series, club=club), content)
    return journal.series(series.id)


def leave(journal: Journal, series_id: int) -> None:
    """The series stays, as one's own. The key goes, so a backup keeps it."""
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("leaving the club") as writer:
        writer.put_series(replace(writer.series(series_id), club=None))


def update(journal: Journal, series_id: int, sealed: Envelope) -> str:
    """Take in a club file. Empty if it is no news."""
    content, series = club_files.read_club(sealed), journal.series(series_id)
    last = series.in_club.last_written
    if club_files.is_stale(content.written, last, journal.now()):
        raise InputError("It is stale: a newer club file has been read.")
    if content.written == last:
        return ""
    _mirror(journal, series, content)
    return f"“{content.name}” is up to date."


def _mirror(journal: Journal, series: Series, content: ClubFile) -> None:
    club, owner, now = series.in_club, journal.settings().owner, journal.now()
    club_files.check_date(content.written, now)
    seat = next((s for s in content.seats if s.key == club_files.public_key(club.secret)), None)
    club = replace(
        club,
        name=content.name,
        my_name=seat.name if seat else club.my_name,
        pick_confidence=content.pick_confidence,
        admitted=seat is not None,
        last_written=min(content.written, now),
        receipts=club_files.open_receipts(club.secret, club.secretary_key, seat.receipts)
        if seat
        else (),
    )
    series = replace(
        series, zone_name=content.zone, rules=series.rules.following(content.rules), club=club
    )

    def local_name(name: str) -> str:
        if fold(name) == fold(club.my_name):
            return owner
        return f"{name} (club)" if fold(name) == fold(owner) else name

    def forecast(tip: ClosedTip, size: int) -> Forecast:
        if len(tip.probabilities) != size or (tip.odds and len(tip.odds) != size):
            raise InputError("It holds a tip that does not fit its question.")
        return Forecast(
            forecaster=local_name(tip.name),
            probabilities=typed.normalised(tip.probabilities),
            entered_at=now,
            origin=Origin.CLUB,
            made_at=tip.received,
            lead=tip.lead,
            vouched=tip.accepted_late,
            odds=tip.odds,
            exact_score=tip.exact_score,
        )

    def entry(fixture: Fixture) -> Entry:
        question, result = replace(fixture.question.checked(), id=new_id()), fixture.result
        if not club.is_shared(question.link) or (
            result and (result.outcome or 0) >= len(question.outcomes)
        ):
            raise InputError("It holds a question that cannot be right.")
        if result and result.known_at is None:
            raise InputError("It holds a result without a time.")
        tips = tuple(forecast(tip, len(question.outcomes)) for tip in fixture.tips)
        return Entry(question, tips, result and replace(result, origin=Origin.CLUB))

    revision, held = journal.revision, journal.entries(series)
    batch = Batch(
        [entry(f) for f in content.fixtures],
        {local_name(name): role for name, role in content.roles.items()},
    )
    actions.apply_plan(
        journal, mirror_plan(series, batch, held), "club file", revision, undoable=False
    )


def _tips(journal: Journal, series: Series) -> list[tuple[Entry, Forecast]]:
    """The member's last word on each of the club's questions."""
    owner = journal.settings().owner
    return [
        (entry, tip)
        for entry in journal.entries(series)
        if series.rules.is_daily or series.is_refereed(entry.question.link)
        for tip in _last_word(entry, owner)
    ]


def _last_word(entry: Entry, owner: str) -> list[Forecast]:
    """What was typed last or, of imported forecasts, the one made nearest the day."""
    own = [tip for tip in entry.by(owner) if tip.origin is not Origin.CLUB]
    return sorted(own, key=lambda tip: (tip.origin is Origin.TYPED, -(tip.lead or 0)))[-1:]


def tips_file(journal: Journal, series_id: int) -> Tips:
    series = journal.series(series_id)
    tips = [
        Tip(entry.question.link, entry.question.day, tip.probabilities, tip.exact_score)
        for entry, tip in _tips(journal, series)
    ]
    return Tips(series.in_club.my_name, journal.now(), tips)


def delivery(journal: Journal, series: Series) -> list[tuple[Entry, Forecast, str]]:
    """Each of the member's tips, newest first, with what the secretary has of it."""
    receipts = {receipt.link: receipt for receipt in series.in_club.receipts}

    def state(entry: Entry, tip: Forecast) -> str:
        receipt = receipts.get(entry.question.link)
        counted = [f for f in entry.by(tip.forecaster) if f.origin is Origin.CLUB]
        sent = tip.probabilities, tip.exact_score
        if receipt and receipt.late and (receipt.probabilities, receipt.exact_score) == sent:
            return "Late: it counts only if accepted"
        if any(
            held and (held.probabilities, held.exact_score) == sent for held in (receipt, *counted)
        ):
            return "Received"
        return "The secretary has an earlier tip" if receipt or counted else "Not received yet"

    return [(entry, tip, state(entry, tip)) for entry, tip in reversed(_tips(journal, series))]
