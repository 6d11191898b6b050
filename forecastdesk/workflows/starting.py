"""A series that a command or an import starts on this computer."""

from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind, shown_in, started
from forecastdesk.model.series import Series
from forecastdesk.text import show
from forecastdesk.workflows import machine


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
