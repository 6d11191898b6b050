"""Who tips in a series, and whom a name in a chat or the grid stands for."""

from collections.abc import Collection

from forecastdesk.journal.reader import Reader
from forecastdesk.model.names import fold, free_name
from forecastdesk.model.records import Role
from forecastdesk.model.series import Series


def members_of(journal: Reader, series: Series) -> list[str]:
    """Everyone who is known here as a person, by their name in the journal."""
    people = set(journal.people())
    seats = (seat.name for seat in series.admitted)
    named = (*people.intersection(journal.names_in(series)), *seats, journal.settings().owner)
    return sorted({fold(name): name for name in named}.values(), key=fold)


def member_named(
    journal: Reader, series: Series, name: str, me: str = "", taken: Collection[str] = ()
) -> str:
    """As the journal has them. The name of a source, or one that is `taken`, gets a number."""
    members = {fold(each): each for each in members_of(journal, series)}
    roles = {fold(each.name): each.role for each in journal.forecasters()}
    name = journal.name_for(series, name, me)
    if series.role_of(name, roles.get(fold(name))) is Role.PERSON and fold(name) not in taken:
        return members.get(fold(name), name)
    return free_name(name, (*members, *roles, *series.rivals, *taken))


def with_member(journal: Reader, series: Series, listed: list[str], name: str) -> str:
    """Whom that name stands for among the `listed` members, who gain a newcomer."""
    known = {fold(each): each for each in listed}
    member = known.get(fold(name)) or member_named(journal, series, name)
    if fold(member) not in known:
        listed.append(member)
    return known.get(fold(member), member)
