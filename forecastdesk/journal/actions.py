"""The user adds, changes, moves and deletes questions."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from itertools import product

from msgspec.structs import replace

from forecastdesk.journal import faults, schema
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.reader import Reader
from forecastdesk.journal.writer import Writer
from forecastdesk.model.beliefs import as_chances
from forecastdesk.model.choice import timed_for_a_move
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError, NeedsConsent
from forecastdesk.model.messages import BALLOTS
from forecastdesk.model.moments import FIRST_DAY, NO_DATE
from forecastdesk.model.names import change_places
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import YES_NO, Entry, Question, can_relabel
from forecastdesk.model.series import Series
from forecastdesk.model.together import is_reordered, order_of
from forecastdesk.reconcile import rounds
from forecastdesk.reconcile.pairing import holds_its_place, is_typed_again
from forecastdesk.reconcile.plan import Plan
from forecastdesk.reconcile.sent_ballots import ids_in
from forecastdesk.text import describe, show

# A change to this many rows is preceded by a backup.
LARGE_CHANGE = 100


class MakesLate(NeedsConsent):
    reply = "Move it all the same"

    def __init__(self, series: Series, moved: Question, count: int) -> None:
        super().__init__(
            f"It would close on {show.moment(moved.cutoff, series.zone)}, which leaves "
            f"{show.count(count, 'forecast')} late and unscored."
        )


class StillOpen(NeedsConsent):
    reply = "Close the tipping"

    def __init__(self, series: Series, question: Question, besides: str = "") -> None:
        super().__init__(
            f"Tips on {describe.dated_title(question)} are open until "
            f"{show.moment(question.cutoff, series.zone)}. "
            f"This ends the tipping now, and shows everyone's tips to the club. {besides}".strip()
        )


def back_up_before(journal: Journal, size: int, *, has_undo: bool = True) -> None:
    """A large change is worth it, and without undo any change is."""
    if size >= (LARGE_CHANGE if has_undo else 1) and journal.all_series():
        journal.back_up(Occasion.LARGE_CHANGE)


def stored(writer: Writer, series: Series, question: Question) -> Entry:
    """The question as the journal holds it, stored first if it is new."""
    found = writer.entries_with_ids(series, [question.id])
    if not found:
        if (home := writer.homes_of([question.id]).get(question.id)) is not None:
            raise InputError(f"It has moved to “{writer.series(home).name}” meanwhile.")
        writer.start_series(series)
        question = rounds.with_season(series.checked_question(question))
        require_no_twin(writer, series, question)
        writer.put_questions(series, [question])
        writer.follow_fixtures(series, [question])
        return writer.entry(series, question)
    writer.put_questions(series, [found[0].question])
    return found[0]


def require_own(series: Series, question: Question) -> None:
    if series.is_refereed(question):
        raise InputError("The club's secretary keeps this question and its result.")


def save_questions(
    journal: Journal, series: Series, questions: Sequence[Question], *, close: bool = False
) -> None:
    """Add questions, or change their wording, dates, tags and notes.

    A cut-off that moves before forecasts, or ends a club's tipping, needs `close`.
    """
    with journal.action("edit") as writer:
        changed: list[Question] = []
        if series.schedule.has_sides:
            questions = _with_one_spelling(writer, series, questions)
        for question in questions:
            held = stored(writer, series, question)
            require_no_twin(writer, series, question)
            ours, edited = held.question, _as_edited(writer, series, held, question)
            _check_edit(writer, series, held, edited, journal.now())
            held = _timed_for_the_move(writer, series, held, edited)
            _check_the_move(series, held, edited, journal.now(), close=close)
            if len(edited.outcomes) != len(ours.outcomes) and _is_spoken_of(held):
                _add_outcomes(writer, series, held, edited.outcomes)
            writer.put_questions(series, [series.checked_question(edited)])
            writer.let_bets_follow(series, [(ours, edited)])
            changed += [ours, edited]
        writer.follow_fixtures(series, changed)


def _with_one_spelling(
    writer: Writer, series: Series, questions: Sequence[Question]
) -> list[Question]:
    """Matches join what the series holds in its spelling. One that is in it respells the rest."""
    entries = writer.entries_with_ids(series, [each.id for each in questions])
    held = {entry.question.id: entry.question for entry in entries}
    matches = [
        replace(each, season=each.season or rounds.season_of(held.get(each.id, each)))
        for each in questions
    ]
    edits = [(held[match.id], match) for match in matches if match.id in held]
    for before, match in edits:  # first, while a round's competition and season are as held
        _respell_round(writer, series, before, match)
    for (before, match), part in product(edits, ("competition", "season")):
        _respell(writer, series, before, match, part)
    known = rounds.Spellings(writer.rounds(series, besides=questions))
    return list(map(known.applied_to, matches))


def _respell_round(writer: Writer, series: Series, before: Question, match: Question) -> None:
    is_the_same = rounds.round_key(before) == rounds.round_key(match)
    if is_the_same and before.round != match.round and not before.round_is_inferred:
        require_own(series, before)
        others = (q for q in writer.questions(series, FIRST_DAY) if q.in_round == before.in_round)
        writer.put_questions(series, [replace(each, round=match.round) for each in others])


def _respell(writer: Writer, series: Series, before: Question, match: Question, part: str) -> None:
    """Capitals that are corrected in one match are corrected in all."""
    old, new, key = getattr(before, part), getattr(match, part), rounds.COMPARED_BY[part]
    if old != new and key(old) == key(new):
        require_own(series, before)
        held = (each.question for each in writer.entries(series))
        others = [replace(each, **{part: new}) for each in held if getattr(each, part) == old]
        writer.put_questions(series, others)


def _as_edited(writer: Writer, series: Series, held: Entry, question: Question) -> Question:
    """With what the user does not type: its id, its round and the date that it first had."""
    ours = held.question
    is_rearranged = question.day != ours.day and _has_gone_out(writer, series, held)
    return replace(
        question.as_corrected(ours),
        id=ours.id,
        round=question.round or ours.round,
        round_is_inferred=ours.round_is_inferred and question.round in ("", ours.round),
        planned=ours.rearranged(question).planned if is_rearranged else ours.planned,
    )


def twin_of(
    reader: Reader, series: Series, question: Question, *, comes_back: bool = False
) -> Question | None:
    """Forecasts would be split between the two. One that is stored so already may stay, unless
    it `comes_back` from being void."""
    if series.is_daily or question.day == NO_DATE:
        return None
    alike = [
        each
        for each in reader.questions(series, question.day, question.day)
        if is_typed_again(series, question, each)
    ]
    if question.id in (each.id for each in alike) and not comes_back:
        return None
    return next((e for e in alike if holds_its_place(series, reader.entry(series, e))), None)


def require_no_twin(
    writer: Writer, series: Series, question: Question, *, comes_back: bool = False
) -> None:
    if twin := twin_of(writer, series, question, comes_back=comes_back):
        advice = (
            "Keep only one or, if they meet twice that day, give each its kick-off."
            if question.home
            else "Revise that, or change the words."
        )
        named = describe.dated_title(twin)
        raise InputError(f"“{named}” is in “{series.name}” already. {advice}")


def require_its_place(writer: Writer, series: Series, held: Entry) -> None:
    """Before a question stops being void: it may have been asked anew."""
    if not holds_its_place(series, held):
        require_no_twin(writer, series, held.question, comes_back=True)


def _is_spoken_of(held: Entry) -> bool:
    return bool(held.forecasts or held.resolution)


def _check_edit(
    writer: Writer, series: Series, held: Entry, edited: Question, now: datetime
) -> None:
    ours = held.question
    if edited.with_private_of(ours) != ours:
        require_own(series, ours)
    if edited.day != ours.day:
        _require_movable(series, edited.day)
        if series.has_its_result(held) and not series.has_begun(edited, now):
            raise InputError(
                "It has its result, so it cannot be still to come. Postpone it instead."
            )
    if _is_spoken_of(held) and not can_relabel(ours.outcomes, edited.outcomes):
        raise InputError(
            "Once there are forecasts, a date stays a date, and nothing else becomes one."
        )
    may_be_tipped = _is_spoken_of(held) or _has_gone_out(writer, series, held)
    if is_reordered(order_of(ours), edited) and may_be_tipped:
        raise InputError(
            "Its tips and bets would be for the other side. Delete the match, and add it anew."
            if ours.home
            else "Once there can be forecasts, outcomes can be renamed but not reordered."
        )


def _has_gone_out(writer: Writer, series: Series, held: Entry) -> bool:
    """Until others know of a match, a new date mends a slip and rearranges nothing."""
    owner, ballots = writer.settings().owner, writer.remembered_of_chats(series, BALLOTS)
    is_on_a_ballot = any(
        held.question.id in ids for ids in ids_in(ballots.values(), [held.question])
    )
    is_tipped = len(held.by(owner)) < len(held.forecasts)
    is_bet_on = writer.bets_on(series, [held.question.id])
    return bool(series.admitted or is_on_a_ballot or is_tipped or is_bet_on)


def _add_outcomes(writer: Writer, series: Series, held: Entry, outcomes: tuple[str, ...]) -> None:
    """Earlier forecasts gave the new ones no chance, and say so from now on."""
    before = held.question.outcomes
    is_named = bool(held.question.title) and before != YES_NO and not held.question.is_number
    is_appended = len(outcomes) > len(before) and not change_places(before, outcomes)
    if series.club or not (is_named and is_appended):
        raise InputError(
            "Once there are forecasts, outcomes can only be added: after the named ones of a "
            "prediction that is in no club."
        )
    zeros = (0.0,) * (len(outcomes) - len(before))
    for forecast in held.forecasts:
        said = as_chances(forecast.belief)
        widened = replace(forecast, belief=said.revised_to(said.probabilities + zeros))
        writer.put_forecasts(series, [(held.question.id, widened)])


def _timed_for_the_move(writer: Writer, series: Series, held: Entry, moved: Question) -> Entry:
    if timed := timed_for_a_move(series, held, moved):
        writer.put_forecasts(series, [(held.question.id, each) for each in timed])
    return writer.entry(series, held.question) if timed else held


def made_late_by(held: Entry, moved: Question) -> int:
    """How many of its forecasts are in time, and would not be."""
    after = replace(held, question=moved)
    return sum(is_late(after, each) and not is_late(held, each) for each in held.forecasts)


def _check_the_move(
    series: Series, held: Entry, moved: Question, now: datetime, *, close: bool
) -> None:
    if close or held.question.day == NO_DATE:
        return
    was_open, is_open = (series.awaits_its_cutoff(each, now) for each in (held.question, moved))
    makes_late = MakesLate(series, moved, count) if (count := made_late_by(held, moved)) else None
    if was_open and not is_open:  # one consent covers both, so one warning names both
        raise StillOpen(series, held.question, str(makes_late or ""))
    if makes_late:
        raise makes_late


def _require_movable(series: Series, to: date) -> None:
    if not series.schedule.can_postpone:
        raise InputError(f"A {series.noun} cannot be moved. Enter its forecast on the other one.")
    if to == NO_DATE and not series.schedule.can_go_undated:
        raise InputError(f"A {series.noun} needs a date.")


def postpone(journal: Journal, moves: Sequence[tuple[Series, Question]]) -> list[Entry]:
    """Store questions on their new dates. They keep their forecasts and lose their results."""
    with journal.action("postponing") as writer:
        for series, question in moves:
            require_own(series, question)
            _require_movable(series, question.day)
            require_no_twin(writer, series, question)
            held = writer.entry(series, question)
            require_its_place(writer, series, replace(held, question=question))
            if moves[1:] and series.has_its_result(held):
                raise InputError(
                    f"{describe.title(question)} has its result, which it would lose. "
                    "Leave it out, or postpone it alone."
                )
            held = _timed_for_the_move(writer, series, held, question)
            try:
                _check_the_move(series, held, question, journal.now(), close=False)
            except NeedsConsent as warning:
                raise InputError(f"{warning} If that is right, edit its date instead.") from None
            writer.put_questions(series, [question.as_corrected(held.question).checked()])
            writer.follow_fixtures(series, [question])
            writer.remove(schema.resolutions, [question.id])
        return [writer.entry(*each) for each in moves]


def delete_questions(journal: Journal, series: Series, ids: Collection[int]) -> str:
    """With the readings that nothing else needs. Says what went, and what stayed."""
    back_up_before(journal, len(ids))
    with journal.action(f"deleting {show.count(len(ids), series.noun)}") as writer:
        entries = writer.entries_with_ids(series, ids)
        questions = [entry.question for entry in entries]
        for question in questions:
            require_own(series, question)
        writer.remove(schema.questions, [question.id for question in questions])
        writer.follow_fixtures(series, questions)
        writer.remove_readings(series, writer.readings_only_for(series, {q.day for q in questions}))
        return _deleted(
            series, entries, writer.entries_with_ids(series, ids), writer.settings().owner
        )


def _deleted(series: Series, before: list[Entry], after: list[Entry], owner: str) -> str:
    names = {each.forecaster for entry in before for each in entry.forecasts}
    members = sorted(name for name in names if series.receives_from(name, owner))
    tips = f", with tips by {show.first_few(members, 5)}" if members else ""
    gone = f"Deleted {show.count(len(before), series.noun)}{tips}. This can be undone."
    if not after:
        return gone
    stays = "A reading stays, since it decides other days or series. Result… can remove it."
    return stays if after == before else f"{gone} {stays}"


def apply_plan(
    journal: Journal, plan: Plan, label: str, based_on: int, progress: Progress = silent
) -> None:
    """`based_on` is the revision that the plan was made against."""
    with journal.action(label) as writer:
        if journal.changes_since(based_on).affects(plan.series.id):
            raise faults.Outdated
        writer.carry_out(plan, progress)
