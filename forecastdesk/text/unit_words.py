"""How units are spelt, in headings, after typed numbers and by services."""

import re
from functools import lru_cache

from forecastdesk.model.units import Unit

_DEGREES = r"(?:[°˚o]|deg(?:rees?)?\.?|(?<=[(\[])(?=[CF][)\]])) ?"
# Patterns, without regard to case.
SPELLINGS = {
    rf"0[.,]1 ?(?:{_DEGREES})?C": Unit.TENTH_CELSIUS,
    rf"{_DEGREES}C|celsius": Unit.CELSIUS,
    rf"(?!of){_DEGREES}F|fahrenheit": Unit.FAHRENHEIT,
    r"km ?/ ?hr?|kmh|kph": Unit.KMH,
    r"mp/?h": Unit.MPH,
    r"knots?|kn|kts?": Unit.KNOTS,
    r"0[.,]1 ?m/s(?:ec)?": Unit.TENTH_MS,
    r"m/s(?:ec)?": Unit.MS,
    r"(?:0[.,]1|1/10|tenths(?: of)?(?: an?)?) ?mm|tenths(?=[\s)]*$)": Unit.TENTH_MM,
    r"mm|millimet(?:re|er)s?|l/m2": Unit.MM,
    r"cm": Unit.CM,
    r"inch(?:es)?|in(?=[\s.)\]]*$)|\"": Unit.INCH,
}


@lru_cache(maxsize=256)
def unit_named(text: str) -> Unit | None:
    """Where nothing else is meant, a degree needs no sign."""
    fitting = (
        unit
        for pattern, unit in SPELLINGS.items()
        if any(re.fullmatch(pattern, each, re.IGNORECASE) for each in (text, f"°{text}"))
    )
    return next(fitting, None)


# A pattern, for any case, of the words that multiply a number.
MAGNITUDE = r"thousands?|tausend|\w+illi(?:on|ard)\w*|k|(?-i:[MB])|[bm]n|mi[lo]|mrd"
