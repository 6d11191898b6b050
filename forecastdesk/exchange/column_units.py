"""Which unit a column of readings is in, by its heading, its publisher and what the user says."""

from collections.abc import Sequence

from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Ambiguous, Options, Reply
from forecastdesk.model.elements import Element
from forecastdesk.model.units import Unit


def chosen(
    element: Element, in_heading: Unit | None, layout: Layout, options: Options
) -> Unit | None:
    """For rain the user has the last word. One unit can fit several of the other elements."""
    given = _given(element, options.unit, options.element)
    stated = in_heading or layout.units.get(element)
    if element is Element.RAIN and given:
        return given
    for units in layout.unit_sets if options.element is not Element.SNOW else ():
        if any(units[each] in options.unit for each in Element if each is not Element.SNOW):
            return stated or (given if element is options.element else None) or units[element]
    return stated or given


def _given(element: Element, units: Sequence[Unit], of_the_series: Element | None) -> Unit | None:
    """Centimetres are meant for snow and millimetres for rain, unless the series differs."""
    fitting = [unit for unit in units if unit in element.units]
    if element is Element.SNOW and of_the_series is not Element.SNOW:
        fitting = [unit for unit in fitting if unit is not Unit.MM]
    if element is Element.RAIN and (of_the_series is Element.SNOW or len(fitting) > 1):
        fitting = [unit for unit in fitting if unit is not Unit.CM]
    return next(iter(fitting), None)


def question(element: Element, heading: str) -> Ambiguous:
    replies = [Reply(unit.label, unit.value, (unit,)) for unit in element.units]
    return Ambiguous(
        f"The file does not say which unit “{heading}” is in. Which is it?", "unit", replies
    )
