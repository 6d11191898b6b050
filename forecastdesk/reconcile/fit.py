"""Whether what another journal kept in a series can go into one that is held here.

Each gives the reason against it as a sentence, or nothing.
"""

from forecastdesk.model.kinds import kind_of
from forecastdesk.model.records import A_DATE, unit_in
from forecastdesk.model.series import Series
from forecastdesk.text import describe, estimates, show


def other_days(theirs: Series, ours: Series) -> str:
    """A reading of other hours would decide the wrong day."""
    if theirs.observes_like(ours):
        return ""
    file, own = (
        f"{show.window(each.station.window)} in {each.zone_name}" for each in (theirs, ours)
    )
    return f"The file's days run {file}, and those of the station “{ours.station.name}” {own}."


def other_kind(theirs: Series, ours: Series) -> str:
    is_alike = kind_of(theirs) is kind_of(ours)
    return "" if is_alike else f"This file is for a series of another kind than “{ours.name}”."


def misfit(theirs: Series, ours: Series, *, with_forecasts: bool) -> str:
    """Readings alone serve any threshold."""
    if why := other_kind(theirs, ours):
        return why
    if (theirs.tie and theirs.tie.element) != (ours.tie and ours.tie.element):
        return f"This file is for a series on something else than “{ours.name}”."
    if theirs.tie is None:
        return _other_unit(theirs, ours)
    if with_forecasts and not theirs.tie.asks_the_same(ours.tied):
        return (
            f"The file's forecasts are of {describe.event(theirs)}, and “{ours.name}” asks about "
            f"{describe.event(ours)}."
        )
    return "" if theirs.observed_hours == ours.observed_hours else other_days(theirs, ours)


def _other_unit(theirs: Series, ours: Series) -> str:
    units = theirs.answer.outcomes, ours.answer.outcomes
    if not theirs.asks_for_numbers or estimates.unit_fits(*units):
        return ""
    file, own = ("dates" if each == A_DATE else unit_in(each) or "numbers" for each in units)
    return f"This file is in {file}, and “{ours.name}” is in {own}."
