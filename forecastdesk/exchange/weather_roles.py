"""Settles which of a table's columns are a station's readings."""

from forecastdesk.exchange import cells
from forecastdesk.exchange.findings import Finding, Findings
from forecastdesk.exchange.headings import Accrual
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.uses import READING_USES, Use
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError


def settle_elements(table: Findings, own: Element | None) -> None:
    """`own` is the element of the series that the table is for."""
    _take_as_range(table)
    for use in (each for each in READING_USES if each is not Use.AMOUNT):
        columns = table.columns(use)
        is_own = own is not None and READING_USES[use].units == own.units
        # Nobody looks at a guess about an element that they are not importing.
        worth = {
            at: (
                not table.found[at].is_guess,
                table.parsed[at].has("outdoor", "lead"),
                not table.parsed[at].has("daily"),
            )
            for at in columns
            if is_own or not table.found[at].is_guess
        }
        table.drop(at for at in columns if at not in worth or worth[at] < max(worth.values()))
    if own not in (None, Element.RAIN):
        _settle_for_other_than_rain(table, own)


def _take_as_range(table: Findings) -> None:
    """In "Low, Forecast, High", the two are the ends of its range."""
    for at in table.columns(Use.ESTIMATE):
        sides = [table.found.get(at + step) for step in (-1, 1)]
        is_between = [each and each.use for each in sides] == [Use.LOW, Use.HIGH]
        if (
            is_between
            and table.parsed[at].element is None
            and table.parsed[at + 1].concepts == {"high"}
        ):
            table.found[at - 1] = Finding(Use.LOWER, is_guess=True)
            table.found[at + 1] = Finding(Use.UPPER, is_guess=True)


def _settle_for_other_than_rain(table: Findings, own: Element | None) -> None:
    of_rain = table.columns(Use.PROBABILITY, Use.OUTCOME, Use.AGAINST)
    table.drop(at for at in of_rain if table.parsed[at].is_of_rain or table.parsed[at].has("dry"))
    for at, heading in enumerate(table.parsed):
        values = Values(table.sheet, at)
        is_unnamed = heading.element is None and heading.has("observed", "outcome")
        if heading.element is own and heading.is_of_a_chance and values.look_like("number"):
            use = Use.AGAINST if heading.has("not") else Use.PROBABILITY
            table.found[at] = Finding(use, is_guess=not heading.has("chance"))
        elif heading.element is own and at not in table.found and values.look_like("flag"):
            if not heading.has("not"):  # a yes under "No frost" is no frost
                table.found[at] = Finding(Use.OUTCOME, is_guess=True)
        elif (
            is_unnamed
            and not heading.has("other")
            and not values.look_like("flag")
            and values.sample
            and values.look_like("number")
        ):
            table.found[at] = Finding(Use.VALUE, is_guess=True)


def settle_amounts(table: Findings) -> None:
    """A console logs one rain in several ways. The one over the shortest time is the surest."""
    amounts = table.columns(Use.AMOUNT)
    if any(table.parsed[at].has("rain") for at in amounts):
        table.drop(
            at
            for at in amounts
            if table.found[at].is_guess and not table.parsed[at].has("rain", "observed")
        )
        amounts = table.columns(Use.AMOUNT)
    if any(table.parsed[at].has("daily") for at in amounts):
        table.drop(at for at in amounts if table.parsed[at].concepts == {"total", "rain"})
        amounts = table.columns(Use.AMOUNT)
    surest = min((table.parsed[at].accrual for at in amounts), default=Accrual.ROW)
    table.drop(at for at in amounts if table.parsed[at].accrual > surest)
    for at, heading in enumerate(table.parsed if table.columns(Use.AMOUNT) else ()):
        if heading.may_be_a_span and at not in table.found and _may_be_spans(table, at):
            table.found[at] = Finding(Use.SPAN, is_guess=True)


def _may_be_spans(table: Findings, at: int) -> bool:
    """The reader sees whether they fit between the other days, and asks if that is in doubt."""
    try:
        counts = {cells.whole(text) for text in set(table.sheet.column(at))} - {None, 1}
    except InputError:
        return False
    return bool(counts) and counts <= set(range(2, 100))
