"""Finds the question or the bet that a few typed words mean."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from typing import TypeVar

from msgspec.structs import replace

from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Belief, as_chances
from forecastdesk.model.bets import Bet, Settlement
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.names import fold, has_words, wording
from forecastdesk.model.records import YES_NO, Entry, Question
from forecastdesk.model.results import OPEN, turned_round
from forecastdesk.model.schedules import names_the_away_side_first
from forecastdesk.model.series import Series
from forecastdesk.reconcile.pairing import (
    are_variants,
    asks_the_same,
    holds_its_place,
    is_typed_again,
)
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.twins import Twins, revised_by_name
from forecastdesk.text import bets, chat_doubts, describe, show, typed_scores
from forecastdesk.text.beliefs import require_its_outcomes, with_outcomes
from forecastdesk.text.one_line import read_title
from forecastdesk.text.outcome_words import reopens

_Thing = TypeVar("_Thing")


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
    meant: list[Question] = []
    with suppress(InputError):  # only a part of its name
        typed_as = _named(series, wanted.words, FIRST_DAY)
        meant = [typed_as, series.with_known_sides(typed_as)]

    entries, namings = journal.entries(series, wanted.day, wanted.day), {q.naming for q in meant}
    titles = [(fold(describe.title(entry.question)), entry) for entry in entries]
    to_the_letter = [entry for title, entry in titles if title == fold(wanted.words)]
    exact = to_the_letter or [entry for entry in entries if entry.question.naming in namings]
    if exact or whole:
        return exact
    # As one phrase, unlike in a search: a match's sides are in an order.
    parts = {wording(describe.title(each)) for each in meant} or {wording(wanted.words)}
    return [entry for title, entry in titles if any(words in title for words in parts)]


def _only(entries: list[Entry]) -> Question:
    if len(entries) > 1:
        names = show.listed([f"“{describe.dated_title(entry.question)}”" for entry in entries[:5]])
        raise InputError(f"That could be {names}. Give more words, the date or the time.")
    return entries[0].question


def _differ_by_a_draw(series: Series, entries: list[Entry]) -> bool:
    return len(entries) == 2 and are_variants(series, *(entry.question for entry in entries))


def _in_order(series: Series, held: list[Entry], named: tuple[str, ...]) -> list[Entry]:
    """Those that have the named outcomes. Chances go by place, so another order is refused."""
    same = [
        entry
        for entry in held
        if asks_the_same(series, with_outcomes(entry.question, named), entry.question)
    ]
    for entry in same:
        require_its_outcomes(entry.question, named)
    return same


def _at_its_time(series: Series, held: list[Entry], kickoff: time | None) -> list[Entry]:
    """Those that start then, or else those whose kick-off is not known."""
    if not (held and kickoff and series.schedule.has_sides):
        return held
    then = ((e, series.edited_to(e.question, e.question.day, kickoff)) for e in held)
    if same := [e for e, typed in then if is_typed_again(series, typed, e.question)]:
        return [entry for entry in same if entry.question.timed] or same
    other = held[0].question
    raise InputError(
        f"{describe.dated_title(other)} starts at {describe.kickoff(series, other)}. "
        "Leave --time out to mean it, or add a second meeting in the window."
    )


def _held(journal: Journal, series: Series, wanted: Wanted, named: tuple[str, ...]) -> list[Entry]:
    """Under exactly these words: those of the day that is given, or else the open ones."""
    held = [
        entry
        for entry in _matching(journal, series, wanted, whole=True)
        if (holds_its_place(series, entry) if wanted.day else series.outcome_of(entry) == OPEN)
    ]
    held = _in_order(series, held, named) if named else held
    if _differ_by_a_draw(series, held):
        raise InputError(
            "That match is held with a draw and without. "
            "Add --outcomes home,draw,away or --outcomes home,away."
        )
    return _at_its_time(series, held, wanted.kickoff) if wanted.day else held


def require_a_clear_order(wanted: Wanted, match: Question, said: Belief | str) -> None:
    """Of a forecast, or of a result as it was typed, for "Away @ Home"."""
    if not (match.home and names_the_away_side_first(wanted.words)):
        return
    is_unclear = False
    if isinstance(said, str):
        with suppress(InputError):  # a word names its side
            score = typed_scores.final_score(said, match)
            is_unclear = turned_round(score, len(match.outcomes)) != score
    else:
        is_unclear = bool(chat_doubts.of_its_order(as_chances(said), match))
    if is_unclear:
        raise InputError(
            f"{chat_doubts.unclear_order(match)} Write “{match.home} - {match.away}”, "
            "and the home side's figure first."
        )


def to_forecast(
    journal: Journal,
    series: Series,
    wanted: Wanted,
    *,
    named: tuple[str, ...] = (),
) -> Question:
    """The question that the journal holds under these words, or else a new one."""
    now = journal.now()
    if wanted.kickoff and not series.schedule.has_sides:
        raise InputError(f"Only a match has a kick-off. Leave --time out for a {series.noun}.")
    if series.is_daily:
        day = wanted.day or Agenda(journal, now).routine(series).open_day
        return require_its_outcomes(series.question_on(day), named)
    held = _held(journal, series, wanted, named)
    if held and (wanted.day or series.schedule.has_sides):
        return _only(held)
    line = read_title(wanted.words, now.astimezone(series.zone), wanted.day)
    if revised_by_name(held, line, series.day_of(now)):
        return _only(held)
    usual = held[0].question.outcomes if held else YES_NO
    line = replace(line, outcomes=named or usual)
    if twin := Twins.of(journal, series, now).revised_by(line, is_dated=bool(wanted.day)):
        return twin
    if line.due is None:
        raise InputError(f"A new {series.noun} needs its date. Give it with --date.")
    new = series.with_known_sides(_named(series, wanted.words, line.due, wanted.kickoff))
    return require_its_outcomes(with_outcomes(new, named), named)


def _to_change(fitting: Sequence[_Thing], would_change: Callable[[_Thing], bool]) -> list[_Thing]:
    """Words that fit several things mean those that the result is news for, if there are any."""
    return list(filter(would_change, fitting)) or list(fitting)


def bet_to_settle(
    journal: Journal, series: Series, wanted: Wanted, bettor: str, settlement: Settlement
) -> Bet:
    """Of bets that read alike on one day, any will do."""
    ledger = journal.ledger(series.id, journal.now()).of(journal.name_for(series, bettor))
    named = {bet.id: bets.in_words(bet, series.aids.currency) for bet in ledger.bets}
    is_open = dict(zip(named, ledger.is_open, strict=True))
    fitting: list[Bet] = [
        bet
        for bet in ledger.bets
        if wanted.day in (None, bet.day)
        if has_words(fold(named[bet.id]), fold(wanted.words).split())
    ]
    meant = _to_change(fitting, lambda bet: is_open[bet.id] != (settlement is Settlement.OPEN))
    if len({(fold(named[bet.id]), bet.day) for bet in meant}) != 1:
        listed = "".join(f"\n  {bet.day}  {named[bet.id]}" for bet in meant[-10:])
        raise InputError(f"That fits {show.count(len(meant), 'bet')}.{listed}")
    return meant[0]


def to_resolve(journal: Journal, series: Series, wanted: Wanted, result: str) -> Question:
    if series.is_daily and wanted.day:
        return journal.entry_on(series, wanted.day).question
    if series.is_daily:
        return Agenda(journal, journal.now()).routine(series).yesterday.question

    held = _at_its_time(series, _matching(journal, series, wanted, whole=False), wanted.kickoff)
    if not held:
        raise InputError(f"“{series.name}” has no {series.noun} like “{wanted.words}”.")

    def would_change(entry: Entry) -> bool:
        is_open = series.outcome_of(entry) == OPEN
        return series.can_reopen(entry) if reopens(result, entry.question) else is_open

    held = _to_change(held, would_change)
    if _differ_by_a_draw(series, held):
        held = [entry for entry in held if not series.is_second_choice(entry.question)]
    return _only(held)
