"""What stored questions and forecasts do when their series' settings change, or change back."""

from collections.abc import Container
from datetime import datetime

from msgspec.structs import replace

from forecastdesk.journal.writer import Writer
from forecastdesk.model.deadlines import has_closed
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import OPEN_AFTERWARDS
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series


def changes_its_unit(before: Series, after: Series) -> bool:
    """That rewrites all of its entries."""
    return after.asks_for_numbers and after.answer.outcomes != before.answer.outcomes


def follow_settings(
    writer: Writer, before: Series, after: Series, now: datetime, converted: Container[int] = ()
) -> None:
    """`converted` has the ids of the forecasts that are in the new unit already."""
    if changes_its_unit(before, after):
        if after.tie:
            _convert_estimates(writer, before, after, converted)
        else:
            _rename_unit(writer, before, after)
    _move_cutoffs(writer, before, after, now)


def _convert_estimates(
    writer: Writer, before: Series, after: Series, converted: Container[int]
) -> None:
    entries = [
        after.in_own_unit(
            Entry(
                replace(entry.question, outcomes=before.answer.outcomes),
                tuple(each for each in entry.forecasts if each.id not in converted),
            )
        )
        for entry in writer.entries(after)
        if entry.forecasts or entry.question.outcomes != after.answer.outcomes
    ]
    writer.put_questions(after, (entry.question for entry in entries))
    writer.put_forecasts(after, [(e.question.id, each) for e in entries for each in e.forecasts])


def _rename_unit(writer: Writer, before: Series, after: Series) -> None:
    """Without a station, a unit is only a name."""
    if not (before.can_rename_its_unit and after.can_rename_its_unit):
        raise InputError("Numbers cannot become dates, nor dates numbers. Start a new series.")
    held = writer.questions(after, FIRST_DAY)
    writer.put_questions(after, (replace(each, outcomes=after.answer.outcomes) for each in held))


def _move_cutoffs(writer: Writer, before: Series, after: Series, now: datetime) -> None:
    """Open questions that close when their series says follow its new settings."""
    following = [
        question
        for question in writer.questions(after, after.day_of(now) - OPEN_AFTERWARDS)
        if not (has_closed(question, now) or has_closed(after.question_on(question.day), now))
        and question.cutoff == before.cutoff_on(question.day)
        and not (question.timed or after.is_mirrored(question.link))
    ]
    writer.put_questions(after, (after.moved(each, each.day, None) for each in following))
