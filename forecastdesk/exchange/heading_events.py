"""Whether the event that a heading of chances names is that of its series."""

import math
import re

from forecastdesk.exchange.headings import Threshold, parse
from forecastdesk.model.elements import FROST, Measure
from forecastdesk.model.names import fold
from forecastdesk.model.stations import Tie
from forecastdesk.text import typed

_NEAR_FROST = 1.0  # in °C, as for "below 33 °F"
_ROUNDED_WITHIN = 0.02  # of an amount


def has_the_threshold(heading: str, tie: Tie, series_name: str) -> bool | None:
    """None if it names none. One in another unit may be rounded, as 90 °F is for 32 °C.

    Frost names 0 °C, but to a series that is called after it, as ground frost may be.
    """

    def fits(named: Threshold) -> bool:
        measure, value = Measure(tie.element, named.unit), typed.value_of(named.figures)
        if tie.has_threshold(measure.stored(value)):
            return True
        own, decimals = (
            measure.shown(tie.threshold or 0),
            len(re.sub(r"^[^.,]*.?", "", named.figures)),
        )
        is_near = tie.element.is_temperature or math.isclose(own, value, rel_tol=_ROUNDED_WITHIN)
        return named.unit is not tie.measure.unit and is_near and round(own, decimals) == value

    parsed = parse(heading)
    if named := [each for each in parsed.thresholds if each.unit in tie.element.units]:
        return any(map(fits, named))
    is_at_freezing = tie.element is FROST[0] and abs((tie.threshold or 0) - FROST[1]) <= _NEAR_FROST
    is_other = parsed.has("frost") and not is_at_freezing and "ground" not in fold(heading)
    return False if is_other and "frost" not in fold(series_name) else None


def is_of_another_element(heading: str, tie: Tie) -> bool:
    return any(each.unit not in tie.element.units for each in parse(heading).thresholds)


def is_the_opposite(heading: str, tie: Tie) -> bool:
    """By its words. Without any, an amount is one to be reached, and frost a low that is not."""
    parsed = parse(heading)
    for named in parsed.thresholds[:1]:
        if named.is_below is not None or tie.element.adds_up:
            return bool(named.is_below) != tie.is_below
    is_of_more = tie.element.adds_up and parsed.element is tie.element and not parsed.has("dry")
    return not parsed.has("not") and (is_of_more if tie.is_below else parsed.has("frost"))
