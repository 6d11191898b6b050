"""Layouts of people's own tables that are put into the usual one before they are read."""

import re
from calendar import monthrange
from dataclasses import replace
from itertools import pairwise

from forecastdesk.exchange import headings
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.words import is_missing
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.text.days import month_named
from forecastdesk.text.outcome_words import word_in

_MONTHS_OF_A_YEAR, _YEAR = 3, r"\b(?:19|20)\d\d\b"
_OF_A_TIP = {"tip", "prediction", "me", "score"}


def with_blocks_stacked(sheet: Sheet) -> Sheet:
    """Months that stand side by side, each with dates of its own, go one under another."""
    named = [at for at, name in enumerate(sheet.headings) if name != f"Column {at + 1}"]
    names = [re.sub(r" \(\d+\)$", "", sheet.headings[at]) for at in named]
    width = len(set(names))
    if not 1 < width < len(names) or names != names[:width] * (len(names) // width):
        return sheet
    blocks = [named[start : start + width] for start in range(0, len(named), width)]
    dated = [at for at in range(width) if Values(sheet, blocks[0][at]).look_like("date")]
    if not dated or sheet.column(blocks[0][dated[0]]) == sheet.column(blocks[1][dated[0]]):
        return sheet
    found = [
        (part, line)
        for block in blocks
        for row, line in zip(sheet.rows, sheet.lines, strict=True)
        if any(part := [row[at] for at in block])
    ]
    rows, lines = [part for part, _ in found], [line for _, line in found]
    return replace(sheet, headings=names[:width], rows=rows, lines=lines)


def with_months_unfolded(sheet: Sheet) -> Sheet:
    """An observer's year, with its days down and its months across, becomes a row for each day."""
    months = {at: n for at, name in enumerate(sheet.headings) if (n := month_named(name))}
    days = {int(row[0]): at for at, row in enumerate(sheet.rows) if re.fullmatch(r"\d\d?", row[0])}
    if len(set(months.values())) < _MONTHS_OF_A_YEAR or 0 in months or not days:
        return sheet
    if any(heading.has("date") for heading in sheet.parsed[1:]):
        return sheet  # Jan, Juli and Mai are members
    title = " ".join(text for row in sheet.above for text in row if text)
    years = set(re.findall(_YEAR, f"{title} {sheet.headings[0]}") or re.findall(_YEAR, sheet.name))
    is_in_order = list(months.values()) == sorted(months.values())
    if len(years) != 1 or not is_in_order or sum(row[0] == "1" for row in sheet.rows) > 1:
        raise InputError(
            "The sheet has its months across. It can hold one year, which a line above must name."
        )
    year, named = int(years.pop()), headings.parse(re.sub(rf"(?:\bin )?{_YEAR}", "", title))
    if (
        named.is_of_a_chance
        or named.has("prediction")
        or (named.has("other") and not named.element)
    ):
        raise InputError(
            f"“{title}” has its months across. That is read only for a station's readings."
        )
    unit = named.unit.symbol if named.unit else ""
    is_rain = named.unit in Element.RAIN.units if unit else not named.has("temperature", "wind")
    if not (named.element or is_rain):
        raise InputError(
            f"“{title}” does not say which readings these are. "
            "Name them in that line: highs, lows or gusts."
        )
    heading = f"{named.element or Element.RAIN} {unit}".strip()
    found = [
        ([f"{year}-{month:02}-{day:02}", sheet.rows[row][at]], sheet.lines[row])
        for at, month in months.items()
        for day, row in days.items()
        if 1 <= day <= monthrange(year, month)[1]
    ]
    rows, lines = [part for part, _ in found], [line for _, line in found]
    return replace(sheet, headings=["Date", heading], rows=rows, lines=lines)


def with_tips_joined(sheet: Sheet) -> Sheet:
    """A tip's goals in two columns, such as Tipp Heim and Tipp Gast, become one score."""
    firsts = [at for at, _ in pairwise(range(len(sheet.headings))) if _begins_a_tip(sheet, at)]
    for at in reversed(firsts):
        name = f"{sheet.parsed[at].author} tip".strip()
        sheet = replace(
            sheet,
            headings=[*sheet.headings[:at], name, *sheet.headings[at + 2 :]],
            rows=[[*row[:at], _score(row[at : at + 2]), *row[at + 2 :]] for row in sheet.rows],
        )
    return sheet


def _score(goals: list[str]) -> str:
    return ":".join(goals) if not all(map(is_missing, goals)) else ""


def _begins_a_tip(sheet: Sheet, at: int) -> bool:
    home, away = sheet.parsed[at : at + 2]
    sides = [*home.concepts - _OF_A_TIP, *away.concepts - _OF_A_TIP]
    if sides != ["home", "away"] or not home.has("tip", "prediction"):
        return False
    goals = set(map(word_in, (*Values(sheet, at).sample, *Values(sheet, at + 1).sample)))
    are_goals = all(re.fullmatch(r"\d", each) for each in goals) and not goals <= {"0", "1"}
    return are_goals and home.author == away.author
