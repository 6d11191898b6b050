"""Questions change their place or their shape, and keep what was said about them."""

from collections.abc import Sequence

from msgspec.structs import replace

from forecastdesk.journal import actions, schema
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import habit_like
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series


def _require_private(series: Series) -> None:
    if not series.is_private:
        raise InputError(f"A question of the club “{series.title}” stays in its series.")


def move(
    journal: Journal, source: Series, edited: Question, target: Series, *, close: bool = False
) -> None:
    """With what has been changed about it."""
    _require_private(source)
    with journal.action(f"moving to {target.name}") as writer:
        writer.start_series(target)
        actions.require_no_twin(writer, target, edited)
        writer.put_questions(
            target, [target.checked_question(writer.entry(source, edited).question)]
        )
        actions.save_questions(journal, target, [edited], close=close)


def make_recurring(
    journal: Journal, source: Series, questions: Sequence[Question], words: str
) -> Series:
    """Start a daily series, with these questions as its first days."""
    _require_private(source)
    with journal.action(f"asking “{words}” daily") as writer:
        entries = writer.entries_with_ids(source, [each.id for each in questions])
        if not entries:
            raise InputError("Its predictions are no longer there.")
        now = journal.now().astimezone(source.zone)
        habit = habit_like(source, entries, words, writer.all_series(), now)
        writer.put_series(habit)
        for held in {each.question.day: each for each in entries}.values():
            question = held.question
            day = habit.question_on(question.day, tags=question.tags, note=question.note)
            if actions.made_late_by(held, day):
                day = replace(day, cutoff=question.cutoff)
            writer.put_questions(habit, [day])
            writer.put_forecasts(habit, [(day.id, forecast) for forecast in held.forecasts])
            writer.put_resolutions([(day.id, held.resolution)] if held.resolution else [])
            writer.remove(schema.questions, [question.id])
        return habit


def add_lesson(journal: Journal, series: Series, question: Question, lesson: str) -> None:
    """It goes into the question's note, where it is found, shown and exported."""
    with journal.action("lesson") as writer:
        series = writer.present_home(series, question)
        held = actions.stored(writer, series, question).question
        writer.put_questions(series, [held.with_remarks(note=f"Lesson: {lesson.strip()}")])


def rename_team(journal: Journal, series: Series, old: str, new: str) -> None:
    """In all its matches and their bets. Files and chats may go on using the old name."""

    def named(side: str) -> str:
        return new if fold(side) == fold(old) else side

    with journal.action(f"renaming {old}") as writer:
        series = writer.series(series.id)
        edits = [
            (
                each,
                series.checked_question(
                    replace(each, home=named(each.home), away=named(each.away))
                ),
            )
            for each in writer.questions(series, FIRST_DAY)
            if fold(old) in (fold(each.home), fold(each.away))
        ]
        for before, match in edits:
            actions.require_own(series, before)
            if fold(old) != fold(new):
                actions.require_no_twin(writer, series, match)
        writer.put_series(series.with_alias(old, new))
        writer.put_questions(series, (match for _, match in edits))
        writer.let_bets_follow(series, edits)
        writer.follow_fixtures(series, (match for _, match in edits))


def edit_match(
    journal: Journal,
    series: Series,
    before: Question,
    match: Question,
    *,
    everywhere: Sequence[str],
    close: bool = False,
) -> None:
    """The sides in `everywhere`, home or away, take their new names in all their matches."""
    known = series.with_known_sides(match)
    retyped = (s for s in ("home", "away") if fold(getattr(match, s)) != fold(getattr(before, s)))
    match = replace(match, **{s: getattr(known, s) for s in retyped if s not in everywhere})
    with journal.action("edit"):
        actions.save_questions(journal, series, [match], close=close)
        for old, new in ((getattr(before, side), getattr(match, side)) for side in everywhere):
            if old != new:
                rename_team(journal, series, old, new)
