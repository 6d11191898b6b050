"""The user sets up series, stations, forecasters and the journal itself."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from forecastdesk.journal import schema
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.consequences import changes_its_unit, follow_settings
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.reader import Reader
from forecastdesk.journal.writer import Writer
from forecastdesk.model.changes import Author
from forecastdesk.model.club import checked_member_name
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import CutoffDays, after_editing, closing_on, free_series_name
from forecastdesk.model.messages import SENDERS
from forecastdesk.model.names import checked_name, each_once, fold
from forecastdesk.model.records import Role
from forecastdesk.model.series import Series, require_a_new_event
from forecastdesk.model.setup import SCORED_IN_A_CLUB
from forecastdesk.model.stations import Station


def save_series(journal: Journal, series: Series, cutoff_days: CutoffDays | None = None) -> None:
    """Add a series or change its settings. Cut-offs that have passed stay as they were."""
    with journal.action(f"setting up {series.name}") as writer:
        before = next((s for s in writer.all_series() if s.id == series.id), None)
        if before and before.has_referee and series.following(before) != series:
            raise InputError(
                "The club's secretary sets the rules and the time zone of this series."
            )
        if before and before.secretary and series.which not in (before.which, SCORED_IN_A_CLUB):
            raise InputError("In a club, the last tip before the cut-off counts.")
        if not all(_can_be_a_rival(writer, series, name) for name in series.rivals):
            raise InputError("You cannot be your own rival. Give the rival another name.")
        if series.tie and not (before and before.tied.asks_the_same(series.tie)):
            require_a_new_event(series, writer.beside(series))
        affected = writer.beside(series) or ([before] if before else [])
        writer.put_series(series)
        held = {each.id: each for each in affected}
        for after in after_editing(writer.series(series.id), affected):
            after = closing_on(after, cutoff_days or {})
            writer.put_series(after)
            if after.id in held:
                follow_settings(writer, held[after.id], after, journal.now())


def rewrites_entries(journal: Reader, series: Series) -> bool:
    """Whether saving it would, for it or for another of its station."""
    held = {each.id: each for each in journal.all_series()}
    after = after_editing(series, journal.beside(series))
    return any(changes_its_unit(held[each.id], each) for each in after if each.id in held)


def change_series(journal: Journal, series_id: int, change: Callable[[Series], Series]) -> None:
    """As it stands now: a job or a command may have changed it since a form showed it."""
    with journal.action(f"setting up {journal.series(series_id).name}") as writer:
        save_series(journal, change(writer.series(series_id)))


def _can_be_a_rival(journal: Reader, series: Series, name: str) -> bool:
    owner = journal.settings().owner
    return series.name_in_journal(name, owner) != owner


def present_station(journal: Reader, station: Station) -> Station:
    """As it stands now, if the journal has it."""
    return next((each.station for each in _series_on(journal, station)), station)


def _series_on(journal: Reader, station: Station) -> list[Series]:
    return [each for each in journal.all_series() if each.tie and each.station.id == station.id]


def save_station(journal: Journal, station: Station, new: Sequence[Series] = ()) -> None:
    """Its settings, and series to start on it."""
    with journal.action(f"setting up {station.name}") as writer:
        held = _series_on(writer, station)
        if not (held or new):
            raise InputError("Tick at least one thing to forecast.")
        if writer.free_name_for(station) != station.name:
            raise InputError(f"There is a station called “{station.name}” already.")
        for series in held[:1]:
            save_series(journal, series.at(station))
        for series in new:
            name = series.name
            if writer.find_series(name):
                name = free_series_name(f"{station.name}: {name}", writer.all_series())
            save_series(journal, replace(series.at(station), name=name))


def delete_series(journal: Journal, series: Series) -> None:
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action(f"deleting {series.name}") as writer:
        writer.remove_series(series)


def would_merge(journal: Reader, old_name: str, name: str) -> bool:
    return fold(name) in {fold(each.name) for each in journal.forecasters()} - {fold(old_name)}


def edit_forecaster(journal: Journal, old_name: str, name: str, role: Role) -> None:
    """Give a forecaster a new name and role. Taking another's name merges the two."""

    def is_old(other: str) -> bool:
        return fold(other) == fold(old_name)

    if would_merge(journal, old_name, name):
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("editing a forecaster") as writer:
        held = {fold(f.name): f for f in writer.forecasters()}
        forecaster = held[fold(old_name)]
        was_a_person = forecaster.role is Role.PERSON
        _require_one_seat(writer, old_name, name)
        # In a file, the owner's usual name may be anyone's.
        known_in = writer.series_of(forecaster) if old_name != writer.settings().owner else set()
        if would_merge(writer, old_name, name):
            namesake, is_owner = held[fold(name)], old_name == writer.settings().owner
            kept, merged = (forecaster, namesake) if is_owner else (namesake, forecaster)
            writer.hand_over_forecasts(merged.id, kept.id)
            writer.remove(schema.forecasters, [merged.id])
            forecaster, role = kept, kept.role
        name = checked_name(name, "forecaster")
        reason = (was_a_person and writer.why_a_person(old_name)) or writer.why_a_person(name)
        if reason and role is not Role.PERSON:
            raise InputError(reason)
        writer.put_forecaster(replace(forecaster, name=name, role=role))
        for series in writer.all_series():
            renamed = each_once(name if is_old(each) else each for each in series.rivals)
            rivals = tuple(each for each in renamed if _can_be_a_rival(writer, series, each))
            after = series.with_station(rivals=rivals) if series.tie else series
            after = after.with_new_name(old_name, name, is_in_its_files=series.id in known_in)
            if after != series:
                writer.put_series(after)
            senders = writer.remembered_of_chats(series, SENDERS)
            writer.remember_of_chats(
                series, SENDERS, {key: name for key in senders if is_old(senders[key])}
            )
            for seat in series.seats:
                if is_old(seat.name):
                    writer.put_seat(series, replace(seat, name=checked_member_name(name)))


def _require_one_seat(writer: Writer, old_name: str, name: str) -> None:
    """Two members under one name would be sent each other's open tips."""
    owner = writer.settings().owner
    for series in writer.all_series():
        seated = {owner, *(seat.name for seat in series.admitted)}
        is_there = series.club and fold(old_name) in map(fold, writer.everyone_in(series) - {owner})
        if is_there and series.is_alias(name, owner):
            raise InputError(f"“{name}” is your own name in “{series.title}”.")
        if len({fold(old_name), fold(name)} & set(map(fold, seated))) == 2:
            raise InputError(
                f"“{old_name}” and “{name}” both tip in “{series.title}”. "
                "If they are one person, first remove one of them under Members."
            )


def choose_backup_folder(journal: Journal, folder: str) -> None:
    if folder:
        journal.backups.check_second_folder(Path(folder))
    with journal.action("backup folder") as writer:
        writer.change_settings(backup_folder=folder)


def keep_unfinished(journal: Journal, texts: dict[str, str]) -> None:
    if texts != journal.settings().unfinished:
        with journal.action("unfinished entries", Author.JOB) as writer:
            writer.change_settings(unfinished=texts)


def redate_future_entries(journal: Journal) -> int:
    """Date now, in their order, the entries that a fast clock dated ahead. Says how many."""
    if not journal.entries_ahead(journal.now()):
        return 0
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("dating entries anew") as writer:
        return writer.redate_after(journal.now())
