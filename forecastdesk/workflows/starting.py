"""A series that a command or an import starts on this computer."""

from collections.abc import Sequence

from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind, in_units, new_series, shown_in, started, usual_name
from forecastdesk.model.series import Series
from forecastdesk.text import show
from forecastdesk.workflows import machine


def offered_here(kind: Kind, held: Sequence[Series]) -> Series:
    """What its form opens with. Unlike a file's, its threshold is round in the usual unit."""
    return in_units(
        new_series(kind, usual_name(kind, held), machine.local_zone()), show.usual_units()
    )


def started_here(
    kind: Kind,
    name: str,
    element: Element | None = None,
    threshold: float | None = None,
    *,
    is_below: bool = False,
) -> Series:
    series = started(kind, name, machine.local_zone(), element, threshold, is_below=is_below)
    return shown_in(series, show.usual_units())
