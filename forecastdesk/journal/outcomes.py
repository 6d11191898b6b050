"""The user says what happened: a result, a reading, or that it is open again."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime

from msgspec.structs import replace

from forecastdesk.journal import actions, schema
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model import timing
from forecastdesk.model.amounts import Amount
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE, days_from
from forecastdesk.model.records import Entry, Origin, Question, Reading, Resolution
from forecastdesk.model.results import OPEN, VOID, Result, Stated
from forecastdesk.model.series import Series
from forecastdesk.model.stations import checked_span
from forecastdesk.model.together import period_of, share_outcomes, takes_a_figure
from forecastdesk.reconcile.pairing import decides_otherwise, reads_otherwise
from forecastdesk.text import show, typed
from forecastdesk.text.beliefs import result_in

_STEP = "outcome"


def _entries(writer: Writer, chosen: Sequence[tuple[Series, Question]]) -> dict[int, Entry]:
    """By id, with one query for each series."""
    return {
        entry.question.id: entry
        for series in {series.id: series for series, _ in chosen}.values()
        for entry in writer.entries_with_ids(series, [q.id for s, q in chosen if s.id == series.id])
    }


def resolve(
    journal: Journal,
    chosen: Sequence[tuple[Series, Question]],
    result: Result,
    *,
    close: bool = False,
    typed_at: datetime | None = None,
) -> list[Entry]:
    """Say what happened, or correct it. A reading stays beside it.

    In a club, a result before the cut-off shows everyone's tips, and needs `close`.
    """
    if chosen and result != Stated(VOID) and not share_outcomes(chosen):
        raise InputError("These have different outcomes. Say what happened to each.")
    now = timing.told_at(typed_at, journal.now(), chosen[0][0].zone) if chosen else journal.now()
    with journal.action(_STEP) as writer:
        before, resolutions = _entries(writer, chosen), []
        for series, question in chosen:
            held = before.get(question.id)
            if not (held and (held.forecasts or held.resolution)):  # it may not be stored yet
                held = actions.stored(writer, series, question)
            if reads_otherwise(question, held.question):
                raise InputError(
                    "Its outcomes or its unit have changed meanwhile. Look at it again."
                )
            check(series, held.question, result, now, close=close)
            if result != Stated(VOID):
                actions.require_its_place(writer, series, held)
            outcome = result.outcome_among(len(held.question.outcomes))
            if Resolution(result).says_how_it_went:
                _end_tipping(writer, series, held, now)
            if series.needs_no_mark(held, outcome):
                writer.remove(schema.resolutions, [held.question.id])
            else:
                resolution = Resolution(result, Origin.TYPED, timing.known_from(held, now))
                resolutions.append((held.question.id, resolution))
        writer.put_resolutions(resolutions)
        after = _entries(writer, chosen)
        return [
            after.get(question.id) or writer.entry(series, question) for series, question in chosen
        ]


def check(
    series: Series, question: Question, result: Result, now: datetime, *, close: bool = False
) -> None:
    """Raises whatever stands in the way of this result."""
    actions.require_own(series, question)
    series.answer.check_result(result, question)
    if result.outcome_among(len(question.outcomes)) == OPEN:
        raise InputError("A level score does not say who went through. Choose the winner.")
    if Resolution(result).says_how_it_went:
        _check_time(series, question, now, close)


def is_possible(series: Series, question: Question, result: Result, now: datetime) -> bool:
    try:
        check(series, question, result, now)
    except InputError:
        return False
    return True


def _check_time(series: Series, question: Question, now: datetime, close: bool) -> None:
    if question.day == NO_DATE:
        raise InputError(
            "It is postponed without a date. Give it the day on which it was played first."
        )
    # Unlike a file, the user may say at dusk that a day has stayed dry.
    if not series.has_begun(question, now):
        raise InputError(f"It is too early to know that for {show.day(question.day)}.")
    if series.awaits_its_cutoff(question, now) and not close:
        raise actions.StillOpen(series, question)


def _end_tipping(writer: Writer, series: Series, held: Entry, now: datetime) -> None:
    if series.awaits_its_cutoff(held.question, now):
        writer.put_questions(series, [held.question.closed_at(timing.known_from(held, now))])


def figure_in(series: Series, question: Question, text: str, told_at: datetime) -> Amount | Result:
    if series.tie:
        return typed.amount(text, series.measure)
    return result_in(text, question, series.day_of(told_at))


def record_figure(
    journal: Journal,
    chosen: Sequence[tuple[Series, Question]],
    text: str,
    *,
    correcting: Reading | None = None,
    close: bool = False,
    typed_at: datetime | None = None,
) -> list[Entry]:
    """What is typed in figures: a reading over these days, a number, a date or a score."""
    series, question = chosen[0]
    if not takes_a_figure(chosen):
        raise InputError(f"“{text.strip()}” cannot be the result here.")
    if correcting and not text.strip():
        return remove_readings(journal, chosen)
    figure = figure_in(series, question, text, timing.told_at(typed_at, journal.now(), series.zone))
    if not isinstance(figure, Amount):
        return resolve(journal, chosen, figure, close=close, typed_at=typed_at)
    said = *_span_of(chosen), figure
    return record_reading(
        journal, series, *said, correcting=correcting, close=close, typed_at=typed_at
    )


def change_period(
    journal: Journal, chosen: Sequence[tuple[Series, Question]], reading: Reading
) -> list[Entry]:
    """The same amount, to its last digit, over these days."""
    said = *_span_of(chosen), reading.amount
    return record_reading(journal, chosen[0][0], *said, correcting=reading)


def _span_of(chosen: Sequence[tuple[Series, Question]]) -> tuple[date, date]:
    if period := period_of(chosen):
        return period
    raise InputError("One reading cannot be for these days.")


def record_left_over(
    journal: Journal,
    chosen: Sequence[tuple[Series, Question]],
    text: str,
    *,
    stood: Entry,
    typed_at: datetime | None,
    correcting: Reading | None = None,
) -> list[Entry]:
    """A figure that was never entered corrects only what `stood` when it was typed.

    A station's reading that has come unasked since is no obstacle.
    """
    held = journal.entry(journal.present_home(chosen[0][0], stood.question), stood.question)
    is_read_anew = (
        held.reading != stood.reading and held.reading and held.reading.origin is Origin.TYPED
    )
    is_edited = decides_otherwise(stood.question, held.question)
    if is_edited or is_read_anew or held.resolution not in (None, stood.resolution):
        raise InputError("It has changed since you typed that. Enter saves it all the same.")
    return record_figure(journal, chosen, text, correcting=correcting, typed_at=typed_at)


def remove_readings(journal: Journal, chosen: Sequence[tuple[Series, Question]]) -> list[Entry]:
    """Those that count for these days, whichever other days and series they decide."""
    with journal.action(_STEP) as writer:
        held = _entries(writer, chosen)
        for each in chosen:
            actions.require_own(*each)
        for series in {series.id: series for series, _ in chosen}.values():
            days = (held.get(question.id) for each, question in chosen if each.id == series.id)
            writer.remove_readings(series, [day.reading for day in days if day and day.reading])
        return [writer.entry(*each) for each in chosen]


def record_reading(
    journal: Journal,
    series: Series,
    first: date,
    last: date,
    amount: Amount,
    *,
    correcting: Reading | None = None,
    close: bool = False,
    typed_at: datetime | None = None,
) -> list[Entry]:
    """A reading over one day or several. It replaces one for the same days, and `correcting`.

    Other readings stay, and so do the outcomes marked within a longer one.
    """
    checked_span((last - first).days + 1)

    now = timing.told_at(typed_at, journal.now(), series.zone)
    with journal.action(_STEP) as writer:
        covered = [writer.entry_on(series, day) for day in days_from(first, last)]
        siblings = writer.decided_with(series)
        decided = [
            (each, writer.entry_on(each, held.question.day))
            for held in covered
            for each in siblings
        ]
        known = timing.reading_known_from(covered, [day for _, day in decided], now)
        reading = Reading(first, last, amount, Origin.TYPED, known, series.tied.element)
        for held in covered:
            actions.require_own(series, held.question)
        for each, day in decided:
            _check_time(each, day.question, now, close)
            _end_tipping(writer, each, day, now)
            stays = replace(day, reading=None) if correcting and day.reading == correcting else day
            if each.ends_the_mark(reading, stays, given_under=series):
                writer.remove(schema.resolutions, [day.question.id])
        writer.put_readings(series, [reading])
        if correcting and correcting.period != (first, last):
            writer.remove_readings(series, [correcting])
        return [writer.entry(series, held.question) for held in covered]


def reopen(journal: Journal, chosen: Sequence[tuple[Series, Question]]) -> list[Entry]:
    """Take back results, and the readings that nothing else needs."""
    with journal.action(_STEP) as writer:
        days: dict[int, set[date]] = defaultdict(set)
        for series, question in chosen:
            held = writer.entry(series, question)
            actions.require_own(series, held.question)
            actions.require_its_place(writer, series, held)
            writer.remove(schema.resolutions, [held.question.id])
            days[series.id].add(question.day)
        for series in {series.id: series for series, _ in chosen}.values():
            writer.remove_readings(series, writer.readings_only_for(series, days[series.id]))
        for series, question in chosen:
            if series.outcome_of(writer.entry(series, question)) != OPEN:  # by a reading that stays
                held = actions.stored(writer, series, question)
                kept_open = Resolution(Stated(OPEN), Origin.TYPED, journal.now())
                writer.put_resolutions([(held.question.id, kept_open)])
        return [writer.entry(series, question) for series, question in chosen]


def taking_back(journal: Journal) -> Callable[[], None]:
    """Before an outcome is tried: what undoes it, and does nothing if it was refused."""
    before = journal.last_step

    def take_back() -> None:
        if journal.last_step is not before and journal.undo_label == _STEP:
            journal.undo()

    return take_back
