"""One verb per user action. Each is one transaction and one undo step."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from pathlib import Path

from msgspec.structs import asdict, replace

from forecastdesk.journal import schema
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model import choice, timing
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import (
    OPEN,
    VOID,
    Belief,
    Entry,
    Forecast,
    Origin,
    Question,
    Resolution,
    Role,
    checked_name,
    fold,
)
from forecastdesk.model.series import Series
from forecastdesk.reconcile import rounds
from forecastdesk.reconcile.plan import Plan
from forecastdesk.text import describe, show, typed

# A change to this many rows is preceded by a backup.
LARGE_CHANGE = 100
LONGEST_READING_DAYS = 31


class StillOpen(InputError):
    def __init__(self, series: Series, question: Question) -> None:
        super().__init__(
            f"Tips on {describe.dated_title(question)} are open until "
            f"{show.moment(question.cutoff, series.zone)}. "
            "A result now ends the tipping, and shows everyone's tips to the club."
        )


def save_series(journal: Journal, series: Series) -> None:
    """Add a series or change its settings. Cut-offs that have passed stay as they were."""
    with journal.action(f"setting up {series.name}") as writer:
        before = next((s for s in writer.all_series() if s.id == series.id), None)
        if before and before.has_referee and series.club:
            _keep_club_rules(before, series)
        writer.put_series(series)
        now = journal.now()
        ahead = [entry.question for entry in writer.entries(series, series.day_of(now))]
        writer.put_questions(
            series,
            (
                series.moved(question, question.day, None)
                for question in ahead
                if before
                and min(question.cutoff, series.cutoff_on(question.day)) > now
                and question.cutoff == before.cutoff_on(question.day)
                and not (question.timed or series.is_refereed(question.link))
            ),
        )


def _keep_club_rules(before: Series, after: Series) -> None:
    if (before.zone_name, before.rules.shared()) != (after.zone_name, after.rules.shared()):
        raise InputError("The club's secretary sets the rules and the time zone of this series.")


def delete_series(journal: Journal, series: Series) -> None:
    journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action(f"deleting {series.name}") as writer:
        writer.remove(schema.series, [series.id])


def _held(writer: Writer, series: Series, question: Question) -> Entry:
    """The question as the journal holds it, stored first if it is new."""
    found = writer.entries_with_ids([question.id])
    if not found and series.rules.is_daily:
        found = writer.entries(series, question.day, question.day)
    if found:
        return found[0]
    if all(held.id != series.id for held in writer.all_series()):
        writer.put_series(series)
    if series.rules.has_sides:
        season = [entry.question for entry in writer.entries(series, question.day - 365 * DAY)]
        [question] = rounds.inferred([question], season)
    writer.put_questions(series, [series.checked_question(question)])
    return Entry(question)


def _forecast(held: Entry, belief: Belief, forecaster: str, now: datetime) -> Forecast:
    if len(belief.probabilities) != len(held.question.outcomes):
        raise InputError(f"This question needs {len(held.question.outcomes)} chances.")
    checked = replace(belief, probabilities=typed.normalised(belief.probabilities))
    forecast = Forecast(forecaster=forecaster, entered_at=now, made_at=now, **asdict(checked))
    return timing.after_all_in(held, forecast)


def record_forecast(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief,
    forecaster: str | None = None,
    *,
    vouched: bool = False,
    role: Role = Role.PERSON,
) -> Entry:
    """Add a forecast, and its question (and series) if they are new."""
    with journal.action("forecast") as writer:
        held = _held(writer, series, question)
        question, name = held.question, forecaster or writer.settings().owner
        forecast = _forecast(held, belief, name, journal.now())
        if vouched:
            forecast = _backdated(writer, series, question, forecast)
        writer.put_forecasts([(question.id, forecast)], {name: role})
        return writer.entry(question.id)


def add_question(
    journal: Journal,
    series: Series,
    question: Question,
    belief: Belief | None,
    *,
    vouched: bool = False,
) -> None:
    """A question with its details, and the owner's forecast if there is one."""
    with journal.action(f"adding a {series.rules.noun}"):
        save_questions(journal, series, [question])
        if belief:
            record_forecast(journal, series, question, belief, vouched=vouched)


def record_tips(
    journal: Journal,
    series: Series,
    tips: Sequence[tuple[str, Question, Belief]],
    received: datetime | None = None,
) -> None:
    """Several people's forecasts, as the secretary received them now or at an earlier time."""
    now = journal.now()
    if received and received > now:
        raise InputError("The tips cannot have been received in the future.")
    with journal.action("tips") as writer:
        forecasts = []
        for name, question, belief in tips:
            held = _held(writer, series, question)
            forecast = _forecast(held, belief, name, now)
            if received:
                # One that is dated back once the result is known counts, but the table says so.
                is_decided = held.resolution is not None
                in_hindsight = is_decided and received <= held.question.cutoff < now
                forecast = replace(forecast, made_at=received, vouched=in_hindsight)
            forecasts.append((held.question.id, forecast))
        writer.put_forecasts(forecasts)


def _backdated(writer: Writer, series: Series, question: Question, forecast: Forecast) -> Forecast:
    """The forecast in the place and time of the one that it mends, or with no time at all."""
    _require_own(series, question, "In a club, only the secretary can accept a late tip.")
    status = choice.ForecastStatus(writer.arrays(series.id))
    for held in writer.entry(question.id).by(forecast.forecaster):
        if status.counts(held):
            return replace(forecast, vouched=True, made_at=held.made_at, lead=held.lead)
    return replace(forecast, vouched=True, made_at=None, lead=None)


def vouch(journal: Journal, series: Series, question: Question, forecast: Forecast) -> None:
    """Let a forecast count: it was written down in time, or it mends a typo."""
    with journal.action("vouching") as writer:
        writer.put_forecasts([(question.id, _backdated(writer, series, question, forecast))])


def accept_late_tips(
    journal: Journal, series: Series, tips: Sequence[tuple[int, Forecast]]
) -> None:
    """The secretary's decision. Each tip keeps the time at which it was received."""
    with journal.action("accepting late tips") as writer:
        for question_id, _ in tips:
            _require_own(series, writer.entry(question_id).question)
        writer.put_forecasts([(q, replace(forecast, vouched=True)) for q, forecast in tips])


def delete_forecast(
    journal: Journal, series: Series, question: Question, forecast: Forecast
) -> None:
    _require_own(series, question, "A tip in a club cannot be withdrawn, only revised in time.")
    with journal.action("deleting a forecast") as writer:
        writer.remove(schema.forecasts, [forecast.id])


def _require_own(series: Series, question: Question, sentence: str = "") -> None:
    if not series.decides(question):
        raise InputError(sentence or "The club's secretary keeps this question and its result.")


def resolve(
    journal: Journal,
    results: Sequence[tuple[Series, Question, Resolution | None]],
    *,
    close: bool = False,
) -> list[Entry]:
    """Say what happened, or correct it. None opens a question again.

    In a club, a result before the cut-off shows everyone's tips, and needs `close`.
    """
    now = journal.now()
    with journal.action("outcome") as writer:
        ids = []
        for series, question, result in results:
            held = _held(writer, series, question)
            _require_own(series, held.question)
            ids.append(held.question.id)
            if result is None:
                writer.remove(schema.resolutions, [held.question.id])
                continue
            _check_result(series, held.question, result, now)
            if result.outcome != VOID and series.is_open_to_tips(held.question, now):
                if not close:
                    raise StillOpen(series, held.question)
                closed = replace(held.question, cutoff=timing.known_from(held, now))
                writer.put_questions(series, [closed])
            # A correction does not change when the outcome became known.
            known = held.resolution.known_at if held.resolution else timing.known_from(held, now)
            typed_result = replace(
                _with_total(series, held, result), origin=Origin.TYPED, known_at=known
            )
            writer.put_resolutions([(held.question.id, typed_result)])
        return writer.entries_with_ids(ids)


def _with_total(series: Series, held: Entry, result: Resolution) -> Resolution:
    """Saying on which days a wet total fell does not throw that total away."""
    total = held.resolution
    if total is None or total.span_days == 1 or result.amount_mm is not None:
        return result
    is_wet = series.outcome_of(replace(held, resolution=replace(total, outcome=None))) == OPEN
    return replace(total, outcome=result.outcome) if is_wet else result


def _check_result(series: Series, question: Question, result: Resolution, now: datetime) -> None:
    if result.outcome == VOID:
        return
    if result.outcome is not None and not 0 <= result.outcome < len(question.outcomes):
        raise InputError("This question has no such outcome.")
    if now < series.rules.knowable_from(question, 0, series.zone):
        raise InputError(f"It is too early to know that for {show.day(question.day)}.")
    if result.goals and series.outcome_of(Entry(question, (), result)) == OPEN:
        raise InputError("A level score does not say who went through. Choose the winner.")


def record_reading(
    journal: Journal,
    series: Series,
    first: date,
    last: date,
    amount_mm: float,
    *,
    close: bool = False,
) -> list[Entry]:
    """A reading over one day or several. Earlier days with an outcome of their own keep it."""
    span = (last - first).days + 1
    if not 1 <= span <= LONGEST_READING_DAYS:
        raise InputError(f"A reading covers 1 to {LONGEST_READING_DAYS} days.")
    reading, before = (
        Resolution(amount_mm=amount_mm, span_days=span),
        journal.entry_on(series, last).resolution,
    )
    results: list[tuple[Series, Question, Resolution | None]] = []
    for back in range(max(span, before.span_days if before else 1)):
        entry = journal.entry_on(series, last - back * DAY)
        held = entry.resolution
        if back == 0 or held is None or held.origin is Origin.MODEL or held.span_days > 1:
            # Days that this reading covered until it was shortened are unknown again.
            results.append((series, entry.question, reading if back < span else None))
    return resolve(journal, results, close=close)


def save_questions(journal: Journal, series: Series, questions: Sequence[Question]) -> None:
    """Add questions, or change their wording, dates, tags and notes."""
    with journal.action("edit") as writer:
        for question in questions:
            held = _held(writer, series, question)
            inferred = {
                name: getattr(question, name) or getattr(held.question, name)
                for name in ("season", "round")
            }
            question = replace(question, id=held.question.id, **inferred)
            if replace(question, tags=held.question.tags, note=held.question.note) != held.question:
                _require_own(series, held.question)
            resized = len(question.outcomes) != len(held.question.outcomes)
            if resized and (held.forecasts or held.resolution):
                raise InputError("Outcomes cannot be added or removed once there are forecasts.")
            if series.rules.is_daily and question.day != held.question.day:
                raise InputError("A day cannot be moved. Enter its forecast on the other day.")
            question = series.rescheduled(held, question, journal.now())
            writer.put_questions(series, [series.checked_question(question)])


def postpone(journal: Journal, moves: Sequence[tuple[Series, Question]]) -> None:
    """Store questions on their new dates. They keep their forecasts and are open again."""
    with journal.action("postponing") as writer:
        for series, question in moves:
            _require_own(series, question)
            if series.rules.is_daily:
                raise InputError("A day cannot be postponed.")
            moved = series.rescheduled(writer.entry(question.id), question, journal.now())
            writer.put_questions(series, [moved.checked()])
            writer.remove(schema.resolutions, [question.id])


def delete_questions(journal: Journal, series: Series, ids: Collection[int]) -> None:
    if len(ids) >= LARGE_CHANGE:
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action(f"deleting {show.count(len(ids), series.rules.noun)}") as writer:
        for entry in writer.entries_with_ids(ids) if series.club else ():
            _require_own(series, entry.question)
        writer.remove(schema.questions, ids)


def edit_forecaster(journal: Journal, old_name: str, name: str, role: Role) -> None:
    """Give a forecaster a new name and role. Taking another's name merges the two."""
    if fold(name) != fold(old_name) and fold(name) in (fold(f.name) for f in journal.forecasters()):
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("editing a forecaster") as writer:
        held = {fold(f.name): f for f in writer.forecasters()}
        forecaster, namesake = held[fold(old_name)], held.get(fold(name))
        if namesake and namesake.id != forecaster.id:
            is_owner = old_name == writer.settings().owner
            kept, merged = (forecaster, namesake) if is_owner else (namesake, forecaster)
            writer.hand_over_forecasts(merged.id, kept.id)
            writer.remove(schema.forecasters, [merged.id])
            forecaster, role = kept, kept.role
        name = checked_name(name, "forecaster")
        writer.put_forecaster(replace(forecaster, name=name, role=role))
        for series in writer.all_series():
            writer.put_series(series.with_forecaster_renamed(old_name, name))


def choose_backup_folder(journal: Journal, folder: str) -> None:
    if folder:
        journal.backups.check_second_folder(Path(folder))
    with journal.action("backup folder") as writer:
        writer.change_settings(backup_folder=folder)


def redate_future_entries(journal: Journal) -> int:
    """Date now, in their order, the entries that a fast clock dated ahead. Says how many."""
    if journal.entries_ahead(journal.now()):
        journal.back_up(Occasion.LARGE_CHANGE)
    with journal.action("dating entries anew") as writer:
        return writer.redate_after(journal.now())


def apply_plan(
    journal: Journal,
    plan: Plan,
    label: str,
    based_on: int,
    progress: Progress = silent,
    *,
    undoable: bool = True,
) -> None:
    with journal.action(label, based_on=based_on, undoable=undoable) as writer:
        writer.carry_out(plan, progress)
