"""Questions change their place or their shape, and keep what was said about them."""

from collections.abc import Sequence

from forecastdesk.journal import actions, schema
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series


def _require_private(series: Series) -> None:
    if not series.is_private:
        raise InputError(f"A question of the club “{series.title}” stays in its series.")


def move(journal: Journal, source: Series, edited: Question, target: Series) -> None:
    """With what has been changed about it."""
    _require_private(source)
    with journal.action(f"moving to {target.name}") as writer:
        writer.start_series(target)
        writer.put_questions(
            target, [target.checked_question(writer.entry(source, edited).question)]
        )
        actions.save_questions(journal, target, [edited])


def make_recurring(
    journal: Journal, source: Series, questions: Sequence[Question], habit: Series
) -> None:
    """Start the daily series, with these questions as its first days."""
    _require_private(source)
    with journal.action(f"asking “{habit.name}” daily") as writer:
        writer.put_series(habit)
        for question in {each.day: each for each in questions}.values():
            held = writer.entry(source, question)
            kept = {name: getattr(held.question, name) for name in ("cutoff", "tags", "note")}
            day = habit.question_on(question.day, **kept)
            writer.put_questions(habit, [day])
            writer.put_forecasts(habit, [(day.id, forecast) for forecast in held.forecasts])
            writer.put_resolutions([(day.id, held.resolution)] if held.resolution else [])
            writer.remove(schema.questions, [question.id])


def add_lesson(journal: Journal, series: Series, question: Question, lesson: str) -> None:
    """It goes into the question's note, where it is found, shown and exported."""
    with journal.action("lesson") as writer:
        held = actions.stored(writer, series, question).question
        writer.put_questions(series, [held.with_remarks(note=f"Lesson: {lesson.strip()}")])
