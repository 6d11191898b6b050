"""Whether the event that a heading of chances names is that of its series."""

import re

from forecastdesk.exchange.headings import ABOVE, BELOW, OTHER_THRESHOLD, parse
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.stations import Tie
from forecastdesk.text import typed
from forecastdesk.text.unit_words import SPELLINGS, unit_named


def _figures(heading: str, element: Element) -> list[re.Match[str]]:
    units = "|".join(each for each, unit in SPELLINGS.items() if unit in element.units)
    return list(
        re.finditer(rf"(?i)(?<![\w.,-])({typed.SIGN}{typed.NUMBER}) ?({units})(?!\w)", heading)
    )


def has_the_threshold(heading: str, tie: Tie) -> bool | None:
    """None if it names none. One in another unit may be rounded, as 90 °F is for 32 °C."""
    if tie.element is Element.RAIN:
        amount = parse(heading).threshold_mm
        return None if amount is None else tie.has_threshold(amount)

    def fits(figure: re.Match[str]) -> bool:
        measure = Measure(tie.element, unit_named(figure[2]) or tie.element.stored_in)
        value = typed.value_of(figure[1])
        if measure.unit is tie.measure.unit:
            return tie.has_threshold(measure.stored(value))
        decimals = len(re.sub(r"^[^.,]*[.,]?", "", figure[1]))
        return round(measure.shown(tie.threshold or 0), decimals) == value

    figures = _figures(heading, tie.element)
    return any(map(fits, figures)) if figures else None


def is_of_another_element(heading: str, tie: Tie) -> bool:
    found = OTHER_THRESHOLD.search(heading)
    return found is not None and unit_named(found[1]) not in tie.element.units


def is_the_opposite(heading: str, tie: Tie) -> bool:
    """By its words. Without any, an amount is one to be reached, and frost a low that is not."""
    for figure in _figures(heading, tie.element)[:1]:
        before = heading[: figure.start()]
        if BELOW.search(before) or ABOVE.search(before):
            return bool(BELOW.search(before)) != tie.is_below
    parsed = parse(heading)
    if tie.is_below:
        return parsed.threshold_mm is not None
    return parsed.has("frost") and not parsed.has("not")
