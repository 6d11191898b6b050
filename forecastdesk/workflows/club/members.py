"""Who tips in a series, and whom a name in a chat or the grid stands for."""

from collections.abc import Collection

from msgspec.structs import replace

from forecastdesk.journal.reader import Reader
from forecastdesk.model.club import Club
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold, free_name
from forecastdesk.model.series import Series


def members_of(journal: Reader, series: Series) -> list[str]:
    """Everyone who is known here as a person, by their name in the journal."""
    seats = (seat.name for seat in series.admitted)
    known = *journal.names_in(series), *seats, journal.settings().owner
    named = journal.persons_among(series, known)
    return sorted({fold(name): name for name in named}.values(), key=fold)


def member_named(
    journal: Reader, series: Series, name: str, me: str = "", taken: Collection[str] = ()
) -> str:
    """As the journal has them. The name of a source, or one that is `taken`, gets a number."""
    members = {fold(each): each for each in members_of(journal, series)}
    name = journal.name_for(series, name, me)
    if journal.persons_among(series, [name]) and fold(name) not in taken:
        return members.get(fold(name), name)
    in_use = (each.name for each in journal.forecasters())
    return free_name(name, (*members, *in_use, *series.rivals, *taken))


def require_a_free_name(journal: Reader, series: Series, club: Club) -> None:
    """For the owner in that club: whatever is entered under it would become theirs."""
    as_a_club, owner = replace(series, club=club), journal.settings().owner
    if any(as_a_club.is_alias(name, owner) for name in journal.everyone_in(series)):
        raise InputError(
            f"Someone else in this series is called “{club.my_name}”. "
            "If that is you, first give them your name under Forecasters."
        )


def with_member(journal: Reader, series: Series, listed: list[str], name: str) -> str:
    """Whom that name stands for among the `listed` members, who gain a newcomer."""
    known = {fold(each): each for each in listed}
    member = known.get(fold(name)) or member_named(journal, series, name)
    if fold(member) not in known:
        listed.append(member)
    return known.get(fold(member), member)
