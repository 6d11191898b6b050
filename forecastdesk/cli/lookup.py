"""Finds the question that a few typed words mean, and reads a typed result."""

from dataclasses import dataclass
from datetime import date, time

from forecastdesk.exchange import cells
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import OPEN, Entry, Question, Resolution, fold
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show, typed
from forecastdesk.text.one_line import read_line


@dataclass(frozen=True)
class Wanted:
    words: str = ""
    day: date | None = None
    kickoff: time | None = None


def _matching(journal: Journal, series: Series, wanted: Wanted, whole: bool) -> list[Entry]:
    if not wanted.words.strip():
        raise InputError(f"Say which {series.rules.noun} with --question.")
    sides = typed.sides(wanted.words) if series.kind is Kind.MATCH else None
    words = fold(describe.sides(*sides) if sides else wanted.words)
    entries = journal.entries(series, wanted.day, wanted.day)
    titles = [(fold(describe.title(entry.question)), entry) for entry in entries]
    exact = [entry for title, entry in titles if title == words]
    return exact if exact or whole else [entry for title, entry in titles if words in title]


def _only(entries: list[Entry]) -> Question:
    if len(entries) > 1:
        names = show.listed([f"“{describe.dated_title(entry.question)}”" for entry in entries[:5]])
        raise InputError(f"That could be {names}. Give more words, or the date.")
    return entries[0].question


def to_forecast(
    journal: Journal,
    series: Series,
    wanted: Wanted,
    *,
    outcomes: tuple[str, ...] = (),
    tags: tuple[str, ...] = (),
) -> Question:
    """The question that the journal holds under exactly these words, or else a new one."""
    if series.kind is Kind.RAIN:
        return series.question_on(wanted.day or series.next_open_day(journal.now()), tags=tags)
    held = _matching(journal, series, wanted, whole=True)
    if held := [entry for entry in held if wanted.day or series.outcome_of(entry) == OPEN]:
        return _only(held)
    day = wanted.day or read_line(wanted.words, series.day_of(journal.now())).due
    if day is None:
        raise InputError(f"A new {series.rules.noun} needs its date. Give it with --date.")
    if series.kind is Kind.GENERAL:
        named = outcomes or series.rules.outcomes
        return series.question_on(day, title=wanted.words.strip(), outcomes=named, tags=tags)
    sides = typed.sides(wanted.words)
    if sides is None:
        raise InputError("Write a match as “Home - Away”.")
    return series.question_on(day, wanted.kickoff, home=sides[0], away=sides[1], tags=tags)


def to_resolve(journal: Journal, series: Series, wanted: Wanted) -> Question:
    if series.kind is Kind.RAIN:
        return journal.entry_on(series, wanted.day or series.day_of(journal.now()) - DAY).question
    held = _matching(journal, series, wanted, whole=False)
    if not held:
        raise InputError(f"“{series.name}” has no {series.rules.noun} like “{wanted.words}”.")
    return _only([entry for entry in held if series.outcome_of(entry) == OPEN] or held)


def result_from(text: str, series: Series, question: Question) -> Resolution | None:
    """An amount of rain, a score, an outcome or void. "open" gives None."""
    if series.kind is Kind.RAIN and typed.is_amount(text):
        return Resolution(amount_mm=typed.amount(text, series.rain.unit))
    if series.kind is Kind.MATCH and sum(map(str.isdigit, text)) > 1 and text[:1].isdigit():
        return Resolution(goals=typed.goals(text))
    outcome = cells.outcome(text, question)
    if outcome is None and fold(text) != "open":
        raise InputError(f"“{text}” is no result. To take one back, say open.")
    return None if outcome is None else Resolution(outcome=outcome)
