"""Which unit a column of readings is in, by its heading, its publisher and what the user says."""

from dataclasses import replace

from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Ambiguous, Options, Reply
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.units import Unit


def chosen(
    element: Element, in_heading: Unit | None, layout: Layout, options: Options
) -> Unit | None:
    """For rain the user has the last word."""
    said, stated = given(element, options), in_heading or layout.units.get(element)
    if element is Element.RAIN and said:
        return said
    if said and (element is options.element or _named(element, options)):
        return stated or said
    for units in layout.unit_sets if options.element is not Element.SNOW else ():
        if any(units[each] is given(each, options) for each in Element if each is not Element.SNOW):
            return stated or units[element]
    return stated or said


def given(element: Element, options: Options) -> Unit | None:
    """What the user has said. Of bare units that fit both, snow has the first choice."""
    fitting = [unit for unit in element.units if unit in options.unit]
    is_of_snow = options.element is Element.SNOW
    if element is Element.SNOW and not is_of_snow:
        fitting = [unit for unit in fitting if unit is not Unit.MM]
    if element is Element.RAIN and is_of_snow:
        fitting = [unit for unit in fitting if unit is not Unit.CM]
    if element is Element.RAIN and len(fitting) > 1:
        fitting = [unit for unit in fitting if unit is not given(Element.SNOW, options)]
    return _named(element, options) or next(iter(fitting), None)


def _named(element: Element, options: Options) -> Unit | None:
    measures = (each for each in options.unit if isinstance(each, Measure))
    return next((each.unit for each in measures if each.element.quantity == element.quantity), None)


def measures(options: Options) -> tuple[Measure, ...]:
    return tuple(Measure(each, unit) for each in Element if (unit := given(each, options)))


def with_unit(options: Options, element: Element, unit: Unit | None) -> tuple[Measure, ...]:
    """All that the user has said, with another unit for one element, or none."""
    others = tuple(each for each in measures(options) if each.element.quantity != element.quantity)
    return (Measure(element, unit), *others) if unit else others


def for_the_snow(options: Options) -> Options:
    """Where the rain's heading has a unit and the snow's has none, a bare one is the snow's."""
    unit = given(Element.SNOW, options)
    said = (Measure(Element.SNOW, unit) if each is unit and unit else each for each in options.unit)
    return replace(options, unit=tuple(said))


def question(element: Element, heading: str) -> Ambiguous:
    prefix = f"{element}=" if element is Element.SNOW else ""
    replies = [
        Reply(unit.label, prefix + unit.value, (Measure(element, unit),)) for unit in element.units
    ]
    return Ambiguous(
        f"The file does not say which unit “{heading}” is in. Which is it?", "unit", replies
    )
