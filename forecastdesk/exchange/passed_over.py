"""Columns that nothing was made of, though the rest would then score differently."""

from collections.abc import Sequence

from forecastdesk.exchange import headings
from forecastdesk.exchange.options import Ambiguous, Context, mapping
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import Use, Uses

_ONE_FIGURE_EACH = (Use.PROBABILITY, Use.ESTIMATE)
_OF_A_FORECAST = {"tip", "me", "prediction", "chance", "percent", "high", "low"}


def ask_about(sheet: Sheet, uses: Uses, unused: Sequence[int], context: Context) -> None:
    """`unused` are filled, and the user has not said that they are to be ignored."""
    forecasts = [at for at, use in uses.items() if use in (*_ONE_FIGURE_EACH, Use.TIP)]
    if len(forecasts) != 1 or Use.CONFIDENCE in uses.values() or context.series.takes_bets:
        return
    [own] = forecasts
    heading = headings.parse(sheet.headings[own])
    for at in unused:
        values, other = Values(sheet, at), headings.parse(sheet.headings[at])
        is_a_flag = values.look_like("flag")
        is_a_figure = not is_a_flag and values.sample and values.look_like("number")
        may_be_a_forecast = is_a_figure and not other.unit and other.concepts <= _OF_A_FORECAST
        if is_a_flag and heading.has("confidence") and Use.OUTCOME in uses.values():
            raise _is_it(sheet, at, f"what “{sheet.headings[own]}” is sure of", (Use.TIP, at))
        if may_be_a_forecast and uses[own] is Use.TIP and Values(sheet, own).look_like("flag"):
            raise _is_it(sheet, at, "how sure each pick is", (Use.CONFIDENCE, at))
        is_named = heading.author and not context.options.forecaster and uses[own] is not Use.TIP
        if may_be_a_forecast and is_named and Use.FORECASTER not in uses.values():
            both = (uses[own], at), (uses[own], own)
            raise _is_it(sheet, at, f"a forecast, beside “{sheet.headings[own]}”", *both)


def _is_it(sheet: Sheet, at: int, what: str, *if_so: tuple[Use, int]) -> Ambiguous:
    name = sheet.headings[at]
    replies = [
        mapping("Yes", *((use, sheet.headings[column]) for use, column in if_so)),
        mapping("No, do not use it", (None, name)),
    ]
    return Ambiguous(f"Is “{name}” {what}?", "map", replies)
