"""The user makes, vouches for and deletes forecasts."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from forecastdesk.journal import schema
from forecastdesk.journal.actions import save_questions, stored, twin_of
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.reader import Reader
from forecastdesk.journal.writer import Writer
from forecastdesk.model import choice, timing
from forecastdesk.model.beliefs import Belief, Chances, Estimate, as_chances
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Mark, Origin, Question
from forecastdesk.model.series import Series
from forecastdesk.model.timing import TICK
from forecastdesk.reconcile.pairing import reads_otherwise
from forecastdesk.reconcile.tips import Arrival, receive
from forecastdesk.text import advice, show


def record_forecast(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief,
    forecaster: str | None = None,
    *,
    reasoning: str = "",
    tags: tuple[str, ...] = (),
    vouched: bool = False,
    keep_score: bool = False,
    typed_at: datetime | None = None,
) -> Entry:
    """Add a forecast, and its question (and series) if they are new. It is the entry's last.

    The question gains the `tags`.
    With `keep_score`, where none was typed, an earlier exact-score tip stands.
    One that has stood in its field while the cut-off passed counts from when it was `typed_at`.
    """
    with journal.action("forecast") as writer:
        series, question, belief = _in_the_present_unit(writer, series, question, belief)
        held, now, owner = stored(writer, series, question), journal.now(), writer.settings().owner
        if reads_otherwise(question, held.question):
            raise InputError("Its sides, outcomes or unit have changed since you typed that.")
        if tags:
            held = replace(held, question=held.question.with_remarks(tags))
            writer.put_questions(series, [held.question])
        name = writer.name_to_enter_under(series, forecaster or "")
        if vouched and choice.may_vouch(series, held.question):  # or it is refused below
            vouched = choice.can_vouch(series, held, now)
        before = choice.latest(series, held, name) if keep_score else None
        if before and isinstance(before.belief, Chances):
            belief = as_chances(belief).with_tip_of(before.belief)
        if series.receives(held.question, Origin.TYPED, name, owner) and not vouched:
            arrival = Arrival(held, name, belief, reasoning)
            return _receive(writer, series, arrival, now)
        taken = series.taken_at(held.question, typed_at, now)
        forecast = Forecast(
            forecaster=name,
            belief=series.checked_belief(belief, held.question),
            entered_at=taken,
            made_at=timing.made_at(held, name, taken),
            reasoning=reasoning,
        )

        forecast = timing.after_all_in(held, forecast)
        if vouched:
            forecast = _backdated(writer, series, held.question, forecast)
        elif forecast.forecaster == owner and not is_late(held, forecast):
            writer.put_questions(series, [as_due_after(writer, series, held.question, belief)])
        writer.put_forecasts(series, [(held.question.id, forecast)])
        return writer.entry(series, held.question)


def _in_the_present_unit(
    writer: Writer, series: Series, question: Question, belief: Belief
) -> tuple[Series, Question, Belief]:
    """The station's unit may have changed since the estimate was typed."""
    if not (series.tie and isinstance(belief, Estimate) and writer.has_series(series)):
        return series, question, belief
    present = writer.series(series.id)
    asked = replace(question, outcomes=present.answer.outcomes)
    return present, asked, belief.mapped(present.conversion_from(question.outcomes))


def as_due_after(
    reader: Reader, series: Series, question: Question, belief: Belief | None
) -> Question:
    """Once the owner has said that. It stays where the same is asked for that day already."""
    moved = series.due_after(question, belief)
    return question if moved is not question and twin_of(reader, series, moved) else moved


def _receive(writer: Writer, series: Series, arrival: Arrival, now: datetime) -> Entry:
    """The entry ends with this tip, or with the one that it only repeats."""
    received = receive(series, [arrival], Origin.TYPED, now)
    writer.put_tips(series, received.tips)
    own = writer.entry(series, arrival.entry.question).by_each()[fold(arrival.sender)]
    if received.repeated:
        same = [each for each in own.forecasts if each.belief.says_the_same(arrival.belief)]
        return replace(own, forecasts=tuple(same) or own.forecasts)
    return own


def record_forecasts(
    journal: Journal, said: Sequence[tuple[Series, Question, Belief, str]]
) -> list[tuple[Series, Entry]]:
    """Several at once, each with its forecaster."""
    with journal.action(show.count(len(said), "forecast")):
        return [(each[0], record_forecast(journal, *each)) for each in said]


def record_prediction(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief,
    tags: tuple[str, ...],
    typed_at: datetime | None = None,
) -> Entry:
    """The owner's forecast on a new or an open question, which gains these tags."""
    if series.has_passed(question, series.taken_at(question, typed_at, journal.now())):
        raise InputError(advice.has_passed(question))
    return record_forecast(journal, series, question, belief, tags=tags, typed_at=typed_at)


def add_question(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief | None,
    *,
    vouched: bool = False,
    typed_at: datetime | None = None,
) -> Entry:
    """A question with its details, and the owner's forecast if there is one."""
    with journal.action(f"adding a {series.noun}") as writer:
        question = replace(question, planned=None)  # it had no date before this one
        question = series.with_known_sides(question)
        for held in writer.entries_with_ids(series, [question.id]):  # a day that has entries
            question = held.question.with_remarks(question.tags, question.note)
        save_questions(journal, series, [question])
        if belief:
            record_forecast(journal, series, question, belief, vouched=vouched, typed_at=typed_at)
        return writer.entry(series, question)


def _backdated(writer: Writer, series: Series, question: Question, forecast: Forecast) -> Forecast:
    """The forecast in the place and time of the one that it mends, or with no time at all."""
    if not choice.may_vouch(series, question):
        raise InputError("In a club, only the secretary can accept a late tip.")
    if series.receives_from(forecast.forecaster, writer.settings().owner):
        return replace(forecast, vouched=True)  # a tip keeps the time at which it was received
    if held := choice.scored_on(series, writer.entry(series, question), forecast.forecaster):
        in_its_place = replace(forecast, vouched=True, made_at=held.made_at, lead=held.lead)
        return replace(in_its_place, entered_at=max(forecast.entered_at, held.entered_at + TICK))

    return replace(forecast, vouched=True, made_at=None, lead=None)


def vouch(journal: Journal, series: Series, question: Question, forecast: Forecast) -> None:
    """Let a forecast count: it was written down in time, or it mends a typo."""
    with journal.action("vouching") as writer:
        counted = _backdated(writer, series, question, replace(forecast, mark=Mark.NONE))
        writer.put_forecasts(series, [(question.id, counted)])


def delete_forecast(
    journal: Journal, series: Series, question: Question, forecast: Forecast
) -> None:
    if not choice.may_withdraw(series, question):
        raise InputError("A tip in a club cannot be withdrawn, only revised in time.")
    with journal.action("deleting a forecast") as writer:
        writer.remove(schema.forecasts, [forecast.id])
