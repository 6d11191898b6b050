"""Where a file can be read in two ways that score differently, the question to ask."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence

from forecastdesk.exchange import cells, headings
from forecastdesk.exchange.heading_events import (
    has_the_threshold,
    is_of_another_element,
    is_the_opposite,
)
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    Context,
    Reply,
    UnclearColumns,
    mapping,
)
from forecastdesk.exchange.sheet import Row, Sheet, is_a_record
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show
from forecastdesk.text.outcome_words import OPEN_WORD

EVERYTHING = "*"
_MANY, _LARGE_SHARE = 3, 0.2
# Among this many results, one odd word is a slip of the pen.
_ENOUGH_FOR_A_SLIP = 20
_MOST_WORDS = 5  # that are asked about one by one
_MOST_VALUES = 50


_TELL_ROWS_APART = {
    *(Use.DATE, Use.YEAR, Use.MONTH, Use.DAY, Use.TIME, Use.HOUR),
    *(Use.FORECASTER, Use.MADE, Use.LEAD),
}
_WAY_ON = "Import into a new series, or say that it is the chance all the same."


def _named(sheet: Sheet, columns: Sequence[int]) -> list[str]:
    return [sheet.headings[at] for at in columns]


def is_many(count: int, among: int, least: int = _MANY) -> bool:
    """Too many rows to be slips."""
    return count >= least and count > _LARGE_SHARE * among


def only_one(sheet: Sheet, use: Use, columns: Sequence[int]) -> Ambiguous:
    names = _named(sheet, columns)
    question = (
        f"{show.listed([f'“{name}”' for name in names])} could each be the {use.label.lower()}."
    )
    return Ambiguous(
        f"{question} Which is it?", "map", [mapping(name, (use, name)) for name in names]
    )


def ask_about_opposites(sheet: Sheet, columns: Sequence[int], series: Series) -> None:
    """Clear sky is not quite "no rain", and a heading may be older than its numbers."""
    for name in _named(sheet, columns):
        against, chance = "The chance of no rain", "The chance of rain"
        if not headings.parse(name).has("dry") or (series.tie and series.tie.is_below):
            against, chance = "That the series' event does not happen", "That it happens"
        replies = [
            mapping(against, (Use.AGAINST, name)),
            mapping(chance, (Use.PROBABILITY, name)),
            mapping("Something else", (None, name)),
        ]
        raise Ambiguous(f"What does “{name}” give the chance of?", "map", replies)


def ask_about_elements(sheet: Sheet, estimates: Sequence[int], context: Context) -> None:
    """A forecast high and a forecast low are two series, and not two forecasters."""
    named = {at: each.element for at, each in enumerate(sheet.parsed) if each.element}
    elements = sorted({named[at] for at in estimates if at in named})
    has_readings = bool(named.keys() - set(estimates))
    if elements[1:] and has_readings and context.is_new_series and not context.series.tie:
        labels = {element: f"The {element.noun}" for element in elements}
        question = "The file forecasts several things. Which is this series for?"
        raise Ambiguous.between(question, "element", labels)


def ask_about_estimates(
    sheet: Sheet, uses: Uses, estimates: Sequence[int], guessed_chances: Sequence[int]
) -> None:
    """40 under "Estimate" may be a chance or a count, and a second column another quantity."""
    if len(names := _named(sheet, estimates)) > 1:
        question = only_one(sheet, Use.ESTIMATE, estimates)
        everyone = mapping("Each is a forecaster's", *((Use.ESTIMATE, name) for name in names))
        raise Ambiguous(str(question), "map", [*question.replies, everyone])
    results = (text for at in uses if uses[at] is Use.OUTCOME for text in sheet.column(at))
    if any(text.isalpha() and not cells.decides_nothing(text) for text in results):
        return  # yes and no, or outcomes' names
    for at, name in zip(guessed_chances, _named(sheet, guessed_chances), strict=True):
        is_open = headings.parse(name).has("prediction")
        if is_open and not any(text.endswith("%") for text in sheet.column(at)):
            replies = [
                mapping("Chances", (Use.PROBABILITY, name)),
                mapping("Estimates of numbers", (Use.ESTIMATE, name)),
            ]
            raise Ambiguous(f"What are the values under “{name}”?", "map", replies)


def refuse_opposite_outcomes(sheet: Sheet, columns: Sequence[int], series: Series) -> None:
    """A yes under "Rained" is a no for a dry day."""
    for name in _named(sheet, columns):
        if series.tie and not series.asks_for_numbers and is_the_opposite(name, series.tie):
            raise UnclearColumns(
                f"“{name}” does not say whether there was {describe.event(series)}. "
                "Import into a new series, or say that it is the outcome all the same."
            )


def for_threshold(sheet: Sheet, columns: Sequence[int], context: Context) -> list[int]:
    """Those of the columns of chances that are for the series' event."""
    series, tie = context.series, context.series.tie
    if tie is None or series.asks_for_numbers:
        return list(columns)
    is_settled = not context.event_is_open
    opposite = [
        at
        for at, name in zip(columns, _named(sheet, columns), strict=True)
        if is_of_another_element(name, tie) or (is_settled and is_the_opposite(name, tie))
    ]
    fits = {
        at: has_the_threshold(sheet.headings[at], tie, series.name)
        for at in columns
        if at not in opposite
    }
    named, fitting = [at for at in fits if fits[at] is not None], [at for at in fits if fits[at]]
    unnamed = [at for at in fits if at not in named]
    # A rival's column must not pass for one's own because that was left out.
    own = {at for at in columns if not sheet.parsed[at].author}
    keeps_its_own = not own or not own.isdisjoint(fitting + unnamed)
    if (fitting == named and not opposite) or (fitting and is_settled and keeps_its_own):
        return sorted(fitting + unnamed)
    if own.intersection(unnamed) or (unnamed and series.is_rain):  # those are for the series' event
        return unnamed
    if opposite:
        name = sheet.headings[opposite[0]]
        raise UnclearColumns(f"“{name}” is not the chance of {describe.event(series)}. {_WAY_ON}")
    amiss = [at for at in named if not (is_settled and fits[at])]
    listed = show.listed([f"“{name}”" for name in _named(sheet, amiss)])
    if is_settled:
        event = describe.threshold(tie)
        raise UnclearColumns(f"{listed} is not for {event}, as “{series.name}” is. {_WAY_ON}")
    amounts = sorted({sheet.parsed[at].threshold_mm or 0 for at in named})
    replies = [Reply(f"{show.plain(mm)} mm", f"{mm:g}", mm) for mm in amounts]
    raise Ambiguous(f"The file has {listed}. From how much is a day wet?", "threshold", replies)


def which_rows(sheet: Sheet, at: int, *, can_take_all: bool = False) -> None:
    """Ask, if the column mixes stations or leagues."""
    filled = (row[at] for row in sheet.rows if is_a_record(row))
    values, heading = sorted({fold(v): v for v in filled if v}.values()), sheet.headings[at]
    if len(values) < 2:
        return
    labels = {value: value for value in values} | (
        {EVERYTHING: "All of them"} if can_take_all else {}
    )
    replies = [
        Reply(label, shlex.quote(f"{heading}={v}"), (heading, v)) for v, label in labels.items()
    ]
    question = f"The file mixes {len(values)} values of “{heading}”. Which do you want?"
    raise Ambiguous(question, "only", replies)


def ask_about_places(sheet: Sheet, uses: Uses) -> None:
    """Rain is for one place. Where stamps repeat, a column that tells them apart names several."""
    for at in (at for at, use in uses.items() if use is Use.STATION):
        which_rows(sheet, at)
    columns = [at for at, use in uses.items() if use in _TELL_ROWS_APART]

    keys = [tuple(row[at] for at in columns) for row in sheet.rows]
    if len(set(keys)) > (1 - _LARGE_SHARE) * len(keys):
        return
    for at in (at for at in range(len(sheet.headings)) if at not in uses):
        values = sheet.column(at)
        is_few = len(set(values)) <= min(_MOST_VALUES, len(values) / 2)
        if is_few and len(set(zip(keys, values, strict=True))) == len(keys):
            which_rows(sheet, at)


def ask_about_columns(rows: Sequence[Row], faults: Sequence[InputError]) -> None:
    """A misunderstood column is not a bad row: leaving its rows out would bend every score."""
    by_column: dict[str, list[BadCell]] = defaultdict(list)
    for fault in faults:
        if isinstance(fault, BadCell):
            by_column[fault.heading].append(fault)
    for heading, failed in by_column.items():
        _ask_about_column(
            failed, Counter(filter(None, (row.text(heading) for row in rows))), len(rows)
        )


def _ask_about_column(failed: Sequence[BadCell], filled: Counter[str], row_count: int) -> None:
    first, by_value = failed[0], Counter(cell.value for cell in failed)
    is_slip = len(failed) == 1 and filled.total() >= _ENOUGH_FOR_A_SLIP
    if first.outcomes and len(by_value) <= _MOST_WORDS and not is_slip:
        raise _what_it_means(first, by_value[first.value], [*first.outcomes, "void"])
    if len(failed) > 1 and len(failed) == filled.total():
        raise _what_it_holds(failed, filled)
    for cell in failed if len(by_value) <= _MANY else ():
        always_fails = by_value[cell.value] == filled[cell.value]
        if always_fails and by_value[cell.value] >= _MANY and not cell.is_conflict:
            raise _what_it_means(cell, by_value[cell.value], [])
    if is_many(len(failed), filled.total() or row_count):
        raise _what_it_holds(failed, filled)


def _what_it_means(cell: BadCell, count: int, outcomes: Sequence[str]) -> Ambiguous:
    labels = {name: name[:1].upper() + name[1:] for name in outcomes} | {
        OPEN_WORD: "Nothing is known"
    }
    replies = [
        Reply(label, shlex.quote(f"{cell.value}={name}"), ((cell.value, name),))
        for name, label in labels.items()
    ]
    times = "once" if count == 1 else show.count(count, "time")
    question = f"“{cell.value}” stands {times} under “{cell.heading}”, first in line {cell.line}."
    return Ambiguous(f"{question} {cell.reason} What does it mean?", "means", replies)


def _what_it_holds(failed: Sequence[BadCell], filled: Counter[str]) -> InputError:
    heading = failed[0].heading
    rows = show.count(len(failed), "row")
    finding = f"{rows} fail in the same way, so the file seems misunderstood. {failed[0]}"
    if not filled or failed[0].is_conflict:
        return UnclearColumns(finding)
    reply = mapping(f"Do not use “{heading}”", (None, heading))
    return Ambiguous(f"{finding} What does “{heading}” hold?", "map", [reply])
