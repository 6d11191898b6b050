"""What is worth a notification: a cut-off that is near, and what has just fallen due."""

from collections.abc import Hashable, Iterator
from datetime import timedelta

from forecastdesk.model.schedules import when_awake
from forecastdesk.review.agenda import Agenda, is_reminded_of
from forecastdesk.text import describe, show

_BEFORE_A_KICKOFF = timedelta(hours=1)


def reminders(agenda: Agenda) -> dict[Hashable, str]:
    """Each under a key that stays the same for as long as it is the same reminder."""
    return dict(_closing(agenda)) | dict(_due(agenda))


def _closing(agenda: Agenda) -> Iterator[tuple[Hashable, str]]:
    now, owner = agenda.now, agenda.journal.settings().owner
    for series in agenda.journal.all_series():
        if series.is_daily:
            routine = agenda.routine(series)
            daily = series.schedule.daily_reminder(routine.open_day, series.setting)
            is_wanted = routine.wants_forecast(owner) and daily and daily.moment <= now
            entries = [routine.on(routine.open_day)] if is_wanted else []
        else:
            soon = agenda.untipped(series)
            entries = [e for e in soon if e.question.cutoff - now <= _BEFORE_A_KICKOFF]
        for entry in entries:
            closes = show.clock(entry.question.cutoff.astimezone(series.zone).time())
            name = describe.title(entry.question) or series.name
            yield ("closing", entry.question.id), f"{name} closes at {closes}."


def _due(agenda: Agenda) -> Iterator[tuple[Hashable, str]]:
    owner = agenda.journal.settings().owner
    due = agenda.due(agenda.without_a_routine(agenda.journal.all_series()))
    for series, entry in (pair for pair in due if is_reminded_of(*pair, owner)):
        question, now = entry.question, agenda.now
        reminder = series.schedule.reminder_for(series.due_from(entry) or now, series.setting)
        if reminder and reminder.moment <= now == when_awake(now, series.zone):
            yield ("due", question.id, question.day), f"What happened? {describe.title(question)}"
