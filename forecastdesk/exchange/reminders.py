"""Reminders as an iCalendar file."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from dateutil.rrule import YEARLY, rrule, weekday

from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.text import describe

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


def calendar_file(
    open_days: Sequence[tuple[Series, date]],
    open_questions: Sequence[tuple[Series, Question, datetime]],
    now: datetime,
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
            "sequence": int(now.timestamp()) // 60,  # a calendar takes only a higher one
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

    for series, day in open_days:
        if daily := series.schedule.daily_reminder(day, series.setting):
            rule: dict[str, object] = {"freq": "daily"}
            if len(daily.weekdays) < len(_WEEKDAYS):
                rule["byday"] = [_WEEKDAYS[each] for each in daily.weekdays]
            remind(series.id, f"{daily.what}: {series.name}", daily.moment, rrule=rule)
    for series, question, due in open_questions:
        if once := series.schedule.reminder_for(due, series.setting):
            remind(
                question.id, f"{once.what}: {describe.title(question)}", once.moment.astimezone(UTC)
            )

    year = now.date().replace(month=1, day=1)
    calendar.add_missing_timezones(first_date=year, last_date=year.replace(year=year.year + 10))
    for zone in calendar.timezones:
        for part in zone.subcomponents:
            _as_a_rule(part)
    return bytes(calendar.to_ical())


def _as_a_rule(part: Any) -> None:
    """Outlook misreads changes of the clocks that are listed one by one."""
    if "RDATE" not in part:
        return
    listed = [each.dt for each in part["RDATE"].dts]
    first = part["DTSTART"].dt
    day = listed[0]
    for nth in ((day.day + 6) // 7, -1):
        rule = rrule(YEARLY, day, bymonth=day.month, byweekday=weekday(day.weekday(), nth))
        if list(rule[: len(listed)]) == listed:
            del part["RDATE"]
            # From the year before, so that it covers the months before the first change too.
            part.pop("DTSTART")
            part.add("dtstart", rule.replace(dtstart=day.replace(year=first.year - 1, day=1))[0])
            byday = f"{nth}{_WEEKDAYS[day.weekday()]}"
            part.add("rrule", {"freq": "yearly", "bymonth": day.month, "byday": byday})
            return
