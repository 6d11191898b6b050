"""One verb per user action on series, questions and forecasts: one transaction, one undo step."""

from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from forecastdesk.journal import faults, schema
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model import choice, timing
from forecastdesk.model.beliefs import Belief, Chances, as_chances
from forecastdesk.model.changes import Author
from forecastdesk.model.choice import ForecastStatus
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import free_name
from forecastdesk.model.messages import SENDERS
from forecastdesk.model.moments import DAY, NO_DATE
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import (
    YES_NO,
    Entry,
    Forecast,
    Mark,
    Origin,
    Question,
    Role,
    checked_name,
    fold,
)
from forecastdesk.model.series import Series, Which
from forecastdesk.model.stations import Station
from forecastdesk.reconcile import rounds
from forecastdesk.reconcile.plan import Plan
from forecastdesk.reconcile.tips import Arrival, receive
from forecastdesk.text import describe, show

# A change to this many rows is preceded by a backup.
LARGE_CHANGE = 100


class StillOpen(InputError):
    def __init__(self, series: Series, question: Question) -> None:
        super().__init__(
            f"Tips on {describe.dated_title(question)} are open until "
            f"{show.moment(question.cutoff, series.zone)}. "
            "This ends the tipping now, and shows everyone's tips to the club."
        )


def save_series(journal: Journal, series: Series) -> None:
    """Add a series or change its settings. Cut-offs that have passed stay as they were."""
    with journal.action(f"setting up {series.name}") as writer:
        before = next((s for s in writer.all_series() if s.id == series.id), None)
        if before and before.has_referee and series.following(before) != series:
            raise InputError(
                "The club's secretary sets the rules and the time zone of this series."
            )
        if before and before.secretary and series.which not in (before.which, Which.LAST):
            raise InputError("In a club, the last tip before the cut-off counts.")
        affected = writer.beside(series) or ([before] if before else [])
        writer.put_series(series)
        for each in affected:
            after = _in_stations_unit(writer, writer.series(each.id), each)
            move_cutoffs(writer, each, after, journal.now())


def save_station(journal: Journal, station: Station, new: Sequence[Series] = ()) -> None:
    """Its settings, and series to start on it."""
    with journal.action(f"setting up {station.name}") as writer:
        held = [each for each in writer.all_series() if each.tie and each.station.id == station.id]
        if not (held or new):
            raise InputError("Tick at least one thing to forecast.")
        namesake = writer.find_station(station.name)
        is_renamed = not held or held[0].station.name != station.name
        if is_renamed and namesake and namesake.id != station.id:
            raise InputError(f"There is a station called “{namesake.name}” already.")
        for series in held[:1]:
            save_series(journal, series.at(station))
        for series in new:
            name = series.name
            if writer.find_series(name):
                name = free_name(f"{station.name}: {name}", writer.all_series())
            save_series(journal, replace(series.at(station), name=name))


def _in_stations_unit(writer: Writer, series: Series, before: Series) -> Series:
    """A number's estimates follow a change of unit."""
    if not (series.tie and series.asks_for_numbers) or series.measure == before.measure:
        return series
    series = series.at(series.station)
    writer.put_series(series)
    entries = [
        series.in_own_unit(e)
        for e in writer.entries(series)
        if e.question.outcomes != series.answer.outcomes
    ]
    writer.put_questions(series, (entry.question for entry in entries))
    writer.put_forecasts([(e.question.id, each) for e in entries for each in e.forecasts])
    return series


def move_cutoffs(writer: Writer, before: Series, after: Series, now: datetime) -> None:
    """Open questions that close when their series says follow its new settings."""
    following = [
        question
        for question in writer.questions(after, after.day_of(now) - DAY)
        if min(question.cutoff, after.cutoff_on(question.day)) > now
        and question.cutoff == before.cutoff_on(question.day)
        and not (question.timed or after.is_refereed(question))
    ]
    writer.put_questions(after, (after.moved(each, each.day, None) for each in following))


def delete_series(journal: Journal, series: Series) -> None:
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action(f"deleting {series.name}") as writer:
        writer.remove_series(series)


def stored(writer: Writer, series: Series, question: Question) -> Entry:
    """The question as the journal holds it, stored first if it is new."""
    found = writer.entries_with_ids(series, [question.id])
    if not found:
        if all(held.id != series.id for held in writer.all_series()):
            writer.put_series(series)
        question = series.checked_question(question)
        writer.put_questions(series, [rounds.with_season(question) if question.home else question])
        writer.follow_fixtures(series, [rounds.with_season(question)])
        return writer.entry(series, question)
    writer.put_questions(series, [found[0].question])
    return found[0]


def require_own(series: Series, question: Question, sentence: str = "") -> None:
    if series.is_refereed(question):
        raise InputError(sentence or "The club's secretary keeps this question and its result.")


def record_forecast(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief,
    forecaster: str | None = None,
    *,
    reasoning: str = "",
    vouched: bool = False,
    keep_score: bool = False,
    typed_at: datetime | None = None,
) -> Entry:
    """Add a forecast, and its question (and series) if they are new. It is the entry's last.

    With `keep_score`, for a caller that cannot give one, an earlier exact-score tip stands.
    One that has stood in its field while the cut-off passed counts from when it was `typed_at`.
    """
    with journal.action("forecast") as writer:
        held, now, owner = stored(writer, series, question), journal.now(), writer.settings().owner
        name = series.name_in_journal(forecaster or owner, owner)
        before = choice.latest(series, held, name) if keep_score else None
        if before and isinstance(before.belief, Chances):
            belief = replace(belief, exact_score=before.belief.exact_score)
        if series.receives_from(name, owner) and not vouched:
            arrival = Arrival(held, name, belief, reasoning)
            writer.put_tips(series, receive(series, [arrival], Origin.TYPED, now).tips)
            return writer.entry(series, held.question).by_each()[fold(name)]
        if typed_at and typed_at <= held.question.cutoff < now and not series.club:
            now = typed_at
        forecast = Forecast(
            forecaster=name,
            belief=series.checked_belief(belief, held.question),
            entered_at=now,
            made_at=now,
            reasoning=reasoning,
        )

        forecast = timing.after_all_in(held, forecast)
        if vouched:
            forecast = _backdated(writer, series, held.question, forecast)
        elif forecast.forecaster == owner and not choice.is_late(held, forecast):
            writer.put_questions(series, [series.due_after(held.question, belief)])
        is_rival = fold(forecast.forecaster) in map(fold, series.rivals)
        role = Role.SOURCE if is_rival else Role.PERSON
        writer.put_forecasts([(held.question.id, forecast)], {forecast.forecaster: role})
        return writer.entry(series, held.question)


def record_forecasts(
    journal: Journal, said: Sequence[tuple[Series, Question, Belief, str]]
) -> None:
    """Several at once, each with its forecaster."""
    with journal.action(show.count(len(said), "forecast")):
        for each in said:
            record_forecast(journal, *each)


def record_prediction(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief,
    tags: tuple[str, ...],
    typed_at: datetime | None = None,
) -> Question:
    """The owner's forecast on a new or an open question, which gains these tags."""
    if question.day < series.day_of(typed_at or journal.now()):
        raise InputError(f"{show.day(question.day)} has passed. Backfill it on the Journal page.")
    with journal.action("forecast") as writer:
        held = record_forecast(journal, series, question, belief, typed_at=typed_at).question

        writer.put_questions(series, [replace(held, tags=tuple(dict.fromkeys(held.tags + tags)))])
        return held


def add_question(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief | None,
    *,
    vouched: bool = False,
) -> None:
    """A question with its details, and the owner's forecast if there is one."""
    with journal.action(f"adding a {series.noun}") as writer:
        for held in writer.entries_with_ids(series, [question.id]):  # a day that has entries
            ours = held.question
            question = replace(
                ours, tags=question.tags or ours.tags, note=question.note or ours.note
            )
        save_questions(journal, series, [question])
        if belief:
            record_forecast(journal, series, question, belief, vouched=vouched)


def _backdated(writer: Writer, series: Series, question: Question, forecast: Forecast) -> Forecast:
    """The forecast in the place and time of the one that it mends, or with no time at all."""
    require_own(series, question, "In a club, only the secretary can accept a late tip.")
    if series.secretary and forecast.forecaster != writer.settings().owner:
        return replace(forecast, vouched=True)  # a tip keeps the time at which it was received
    status = ForecastStatus(writer.arrays_on(series.id, [question.day]))
    for held in writer.entry(series, question).by(forecast.forecaster):
        if status.counts(held):
            return replace(forecast, vouched=True, made_at=held.made_at, lead=held.lead)
    return replace(forecast, vouched=True, made_at=None, lead=None)


def vouch(journal: Journal, series: Series, question: Question, forecast: Forecast) -> None:
    """Let a forecast count: it was written down in time, or it mends a typo."""
    with journal.action("vouching") as writer:
        counted = _backdated(writer, series, question, replace(forecast, mark=Mark.NONE))
        writer.put_forecasts([(question.id, counted)])


def delete_forecast(
    journal: Journal, series: Series, question: Question, forecast: Forecast
) -> None:
    require_own(series, question, "A tip in a club cannot be withdrawn, only revised in time.")
    with journal.action("deleting a forecast") as writer:
        writer.remove(schema.forecasts, [forecast.id])


def save_questions(
    journal: Journal, series: Series, questions: Sequence[Question], *, close: bool = False
) -> None:
    """Add questions, or change their wording, dates, tags and notes.

    In a club, a cut-off that moves into the past shows everyone's tips, and needs `close`.
    """
    with journal.action("edit") as writer:
        for question in questions:
            held = stored(writer, series, question)
            ours = held.question
            question = replace(
                question,
                id=ours.id,
                season=question.season or ours.season,
                round=question.round or ours.round,
                round_is_inferred=ours.round_is_inferred and question.round in ("", ours.round),
                planned=ours.rearranged(question).planned,
            )
            if replace(question, tags=ours.tags, note=ours.note) != ours:
                require_own(series, ours)
            if len(question.outcomes) != len(ours.outcomes) and (held.forecasts or held.resolution):
                _add_outcomes(writer, series, held, question.outcomes)
            if question.day != ours.day:
                _require_movable(series)
            _require_still_open(series, ours, question, journal.now(), close)
            writer.put_questions(series, [series.checked_question(question)])
            writer.follow_fixtures(series, [ours, question])


def _add_outcomes(writer: Writer, series: Series, held: Entry, outcomes: tuple[str, ...]) -> None:
    """Earlier forecasts gave the new ones no chance, and say so from now on."""
    before = held.question.outcomes
    is_named = bool(held.question.title) and before != YES_NO and not held.question.is_number
    if series.club or not is_named or outcomes[: len(before)] != before:
        raise InputError(
            "Once there are forecasts, outcomes can only be added: after the named ones of a "
            "prediction that is in no club."
        )
    zeros = (0.0,) * (len(outcomes) - len(before))
    for forecast in held.forecasts:
        said = as_chances(forecast.belief)
        widened = replace(forecast, belief=said.revised_to(said.probabilities + zeros))
        writer.put_forecasts([(held.question.id, widened)])


def _require_still_open(
    series: Series, ours: Question, moved: Question, now: datetime, close: bool = False
) -> None:
    was_open, is_open = (series.is_open_to_tips(each, now) for each in (ours, moved))
    if was_open and not (is_open or close or ours.day == NO_DATE):
        raise StillOpen(series, ours)


def _require_movable(series: Series) -> None:
    if not series.schedule.can_postpone:
        raise InputError(f"A {series.noun} cannot be moved. Enter its forecast on the other one.")


def postpone(journal: Journal, moves: Sequence[tuple[Series, Question]]) -> None:
    """Store questions on their new dates. They keep their forecasts and lose their results."""
    with journal.action("postponing") as writer:
        for series, question in moves:
            require_own(series, question)
            _require_movable(series)
            _require_still_open(
                series, writer.entry(series, question).question, question, journal.now()
            )
            writer.put_questions(series, [question.checked()])
            writer.follow_fixtures(series, [question])
            writer.remove(schema.resolutions, [question.id])


def delete_questions(journal: Journal, series: Series, ids: Collection[int]) -> None:
    """With the readings that nothing else needs."""
    if len(ids) >= LARGE_CHANGE:
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action(f"deleting {show.count(len(ids), series.noun)}") as writer:
        questions = [entry.question for entry in writer.entries_with_ids(series, ids)]
        for question in questions:
            require_own(series, question)
        writer.remove(schema.questions, [question.id for question in questions])
        writer.follow_fixtures(series, questions)
        writer.remove_readings(series, writer.readings_only_for(series, {q.day for q in questions}))


def edit_forecaster(journal: Journal, old_name: str, name: str, role: Role) -> None:
    """Give a forecaster a new name and role. Taking another's name merges the two."""
    if fold(name) != fold(old_name) and fold(name) in (fold(f.name) for f in journal.forecasters()):
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("editing a forecaster") as writer:
        held = {fold(f.name): f for f in writer.forecasters()}
        forecaster, namesake = held[fold(old_name)], held.get(fold(name))
        _require_one_seat(writer, old_name, name)
        if namesake and namesake.id != forecaster.id:
            is_owner = old_name == writer.settings().owner
            kept, merged = (forecaster, namesake) if is_owner else (namesake, forecaster)
            writer.hand_over_forecasts(merged.id, kept.id)
            writer.remove(schema.forecasters, [merged.id])
            forecaster, role = kept, kept.role
        name = checked_name(name, "forecaster")
        writer.put_forecaster(replace(forecaster, name=name, role=role))
        for series in writer.all_series():
            if old_name in series.rivals:
                rivals = dict.fromkeys(name if each == old_name else each for each in series.rivals)
                writer.put_series(series.with_station(rivals=tuple(rivals)))
            senders = writer.remembered_of_chats(series, SENDERS)
            writer.remember_of_chats(
                series, SENDERS, {key: name for key in senders if senders[key] == old_name}
            )
            for seat in series.secretary.seats if series.secretary else ():
                if seat.name == old_name:
                    writer.put_seat(series, replace(seat, name=name))


def _require_one_seat(writer: Writer, old_name: str, name: str) -> None:
    """Two members under one name would be sent each other's open tips."""
    for club in filter(None, (series.secretary for series in writer.all_series())):
        seated = {writer.settings().owner, *(seat.name for seat in club.seats if seat.admitted)}
        if len({fold(old_name), fold(name)} & set(map(fold, seated))) == 2:
            raise InputError(
                f"“{old_name}” and “{name}” both tip in “{club.name}”. "
                "If they are one person, first remove one of them under Members."
            )


def choose_backup_folder(journal: Journal, folder: str) -> None:
    if folder:
        journal.backups.check_second_folder(Path(folder))
    with journal.action("backup folder") as writer:
        writer.change_settings(backup_folder=folder)


def keep_unfinished(journal: Journal, texts: dict[str, str]) -> None:
    if texts != journal.settings().unfinished:
        with journal.action("unfinished entries", Author.JOB) as writer:
            writer.change_settings(unfinished=texts)


def redate_future_entries(journal: Journal) -> int:
    """Date now, in their order, the entries that a fast clock dated ahead. Says how many."""
    if journal.entries_ahead(journal.now()):
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("dating entries anew") as writer:
        return writer.redate_after(journal.now())


def apply_plan(
    journal: Journal, plan: Plan, label: str, based_on: int, progress: Progress = silent
) -> None:
    """`based_on` is the revision that the plan was made against."""
    with journal.action(label) as writer:
        if journal.changes_since(based_on).affects(plan.series.id):
            raise faults.Outdated
        writer.carry_out(plan, progress)
