"""Reminders as an iCalendar file."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.text import describe

_NOTICE = timedelta(minutes=30)
_EVENING, _MORNING = time(20), time(9)


def calendar_file(
    all_series: Sequence[Series], open_questions: Sequence[tuple[Series, Question]], now: datetime
) -> bytes:
    """Ids stay the same, so that importing a newer file updates the events and adds no twins."""
    from icalendar import Alarm, Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//ForecastDesk//Reminders//EN")
    calendar.add("version", "2.0")

    def remind(key: int, summary: str, start: datetime, **more: object) -> None:
        event, alarm = Event(), Alarm()
        details = {
            "uid": f"{key}@forecastdesk",
            "dtstamp": now,
            "summary": summary,
            "dtstart": start,
        }
        for name, value in (details | {"duration": timedelta(minutes=5)} | more).items():
            event.add(name, value)
        for name, value in {
            "action": "DISPLAY",
            "description": summary,
            "trigger": timedelta(0),
        }.items():
            alarm.add(name, value)
        event.add_component(alarm)
        calendar.add_component(event)

    for series in all_series:
        if series.kind is Kind.RAIN:
            start = _daily_time(series, now)
            remind(series.id, f"Forecast: {series.name}", start, rrule={"freq": "daily"})
    for series, question in open_questions:
        title = describe.title(question)
        if series.kind is Kind.GENERAL:
            remind(
                question.id, f"Due: {title}", datetime.combine(question.day, _MORNING, series.zone)
            )
        elif series.kind is Kind.MATCH:
            remind(question.id, f"Result due: {title}", series.rules.due_at(question, series.zone))
    year = now.date().replace(month=1, day=1)
    calendar.add_missing_timezones(first_date=year, last_date=year.replace(year=year.year + 10))
    return bytes(calendar.to_ical())


def _daily_time(series: Series, now: datetime) -> datetime:
    """Half an hour before the cut-off, or the evening before where that falls in the night."""
    day = series.next_open_day(now)
    start = series.cutoff_on(day).astimezone(series.zone) - _NOTICE
    if time(5) <= start.time() <= time(22):
        return start
    return datetime.combine(day - DAY, _EVENING, series.zone)
