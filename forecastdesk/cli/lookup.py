"""Finds the question that a few typed words mean."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time

from msgspec.structs import replace

from forecastdesk.exchange import cells
from forecastdesk.exchange.options import UnknownOutcome
from forecastdesk.journal import outcomes
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.records import (
    HOME_AWAY,
    HOME_DRAW_AWAY,
    YES_NO,
    Entry,
    Question,
    fold,
    match_outcomes,
)
from forecastdesk.model.results import OPEN, Stated, has_a_draw
from forecastdesk.model.series import Series
from forecastdesk.model.together import takes_a_figure
from forecastdesk.reconcile.pairing import asks_the_same
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.twins import Twins, revised_by_name
from forecastdesk.text import describe, show, typed
from forecastdesk.text.estimates import are_alike
from forecastdesk.text.one_line import read_line


@dataclass(frozen=True)
class Wanted:
    words: str = ""
    day: date | None = None
    kickoff: time | None = None


def _named(series: Series, words: str, day: date, kickoff: time | None = None) -> Question:
    details = series.schedule.details_from(words)
    return series.question_on(day, kickoff, **details)


def _matching(journal: Journal, series: Series, wanted: Wanted, whole: bool) -> list[Entry]:
    if not wanted.words.strip():
        raise InputError(f"Say which {series.noun} with --question.")
    spellings = {fold(wanted.words)}
    with suppress(InputError):  # only a part of its name
        typed_as = _named(series, wanted.words, FIRST_DAY)
        spellings = {fold(describe.title(q)) for q in (typed_as, series.with_known_sides(typed_as))}
    entries = journal.entries(series, wanted.day, wanted.day)
    titles = [(fold(describe.title(entry.question)), entry) for entry in entries]
    exact = [entry for title, entry in titles if title in spellings]
    if exact or whole:
        return exact
    return [entry for title, entry in titles if any(words in title for words in spellings)]


def _only(entries: list[Entry]) -> Question:
    if len(entries) > 1:
        names = show.listed([f"“{describe.dated_title(entry.question)}”" for entry in entries[:5]])
        raise InputError(f"That could be {names}. Give more words, or the date.")
    return entries[0].question


def _with_outcomes(series: Series, held: list[Entry], named: tuple[str, ...]) -> list[Entry]:
    if series.schedule.has_sides:
        named = match_outcomes(has_draws=has_a_draw(len(named)))
    same = [
        e for e in held if asks_the_same(series, replace(e.question, outcomes=named), e.question)
    ]
    for entry in same if named[1:] else ():
        if list(map(fold, entry.question.outcomes)) != list(map(fold, named)):
            raise InputError(f"Its outcomes are in the order {', '.join(entry.question.outcomes)}.")
    return same


def _differ_by_a_draw(entries: list[Entry]) -> bool:
    """One match, held both with a draw and without."""
    meetings = {(describe.dated_title(e.question), e.question.cutoff) for e in entries}
    return len(meetings) == 1 and {e.question.outcomes for e in entries} == {
        HOME_AWAY,
        HOME_DRAW_AWAY,
    }


def to_forecast(
    journal: Journal,
    series: Series,
    wanted: Wanted,
    *,
    named: tuple[str, ...] = (),
    tags: tuple[str, ...] = (),
) -> Question:
    """The question that the journal holds under exactly these words, or else a new one."""
    now = journal.now()
    if series.is_daily:
        if len(named) == 1 and not are_alike(named, series.answer.outcomes):
            raise InputError(f"“{series.name}” is not in {named[0]}. Leave --unit out.")
        day = wanted.day or Agenda(journal, now).routine(series).open_day
        return series.question_on(day, tags=tags)
    held = _matching(journal, series, wanted, whole=True)
    held = [entry for entry in held if wanted.day or series.outcome_of(entry) == OPEN]
    if _differ_by_a_draw(held) and not named:
        raise InputError(
            "That match is held with a draw and without. "
            "Add --outcomes home,draw,away or --outcomes home,away."
        )
    if named and (_differ_by_a_draw(held) or not series.schedule.has_sides):
        held = _with_outcomes(series, held, named)
    if wanted.day and wanted.kickoff:
        then = series.question_on(wanted.day, wanted.kickoff)
        same = [e for e in held if not e.question.is_another_meeting(then, is_typed=True)]
        if held and not same and series.schedule.has_sides:
            other = held[0].question
            raise InputError(
                f"{describe.dated_title(other)} starts at {describe.kickoff(series, other)}. "
                "Leave --time out to forecast it, or add a second meeting in the window."
            )
        held = same or held
    if held and (wanted.day or series.schedule.has_sides):
        return _only(held)
    line, today = read_line(wanted.words, now.astimezone(series.zone)), series.day_of(now)
    due, usual = wanted.day or line.due, held[0].question.outcomes if held else YES_NO
    if revised_by_name(held, line, today):
        return _only(held)
    line = replace(line, title=wanted.words, due=due, outcomes=named or usual)
    if twin := Twins.of(journal, series, now).revised_by(line, is_dated=bool(wanted.day)):
        return twin

    if due is None:
        raise InputError(f"A new {series.noun} needs its date. Give it with --date.")
    new = replace(
        series.with_known_sides(_named(series, wanted.words, due, wanted.kickoff)), tags=tags
    )
    return replace(new, outcomes=named) if named and not new.home else new


def to_resolve(journal: Journal, series: Series, wanted: Wanted) -> Question:
    if series.is_daily and wanted.day:
        return journal.entry_on(series, wanted.day).question
    if series.is_daily:
        return Agenda(journal, journal.now()).routine(series).yesterday.question

    held = _matching(journal, series, wanted, whole=False)
    if not held:
        raise InputError(f"“{series.name}” has no {series.noun} like “{wanted.words}”.")
    held = [entry for entry in held if series.outcome_of(entry) == OPEN] or held
    if _differ_by_a_draw(held):  # the ninety minutes come first
        held = [entry for entry in held if entry.question.has_a_draw]
    return _only(held)


def record(journal: Journal, series: Series, question: Question, text: str, close: bool) -> Entry:
    """An amount, a score, an outcome, void or open."""
    chosen = [(series, question)]
    try:
        outcome = cells.outcome(text, question)
    except UnknownOutcome:
        if not takes_a_figure(chosen) or not (question.is_number or _has_figures(text)):
            raise
        return outcomes.record_figure(journal, chosen, text, close=close)[0]
    if series.tie and typed.is_amount(text):  # 1 and 0 are amounts here, and no yes and no
        return outcomes.record_figure(journal, chosen, text, close=close)[0]
    if outcome is not None:
        return outcomes.resolve(journal, chosen, Stated(outcome), close=close)[0]
    if fold(text) != "open":
        raise InputError(f"“{text}” is no result. To take one back, say open.")
    return outcomes.reopen(journal, chosen)[0]


def _has_figures(text: str) -> bool:
    return typed.is_amount(text) or any(map(str.isdigit, text))
