"""Chances for two thresholds on one element must not contradict each other."""

from datetime import date, datetime

from forecastdesk.journal.reader import Reader
from forecastdesk.model import choice
from forecastdesk.model.beliefs import as_chances
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.text import advice, describe, show


def after_saving(journal: Reader, series: Series, entry: Entry, now: datetime, way_on: str) -> str:
    """What is amiss with the newest forecast, if anything. `way_on` is for one that is late."""
    unscored, forecaster = (
        advice.why_unscored(series, entry, way_on),
        entry.forecasts[-1].forecaster,
    )
    return unscored or remark(journal, series, entry.question.day, forecaster, now)


def remark(journal: Reader, series: Series, day: date, forecaster: str, now: datetime) -> str:
    """Empty unless the harder of two events has been given the higher chance."""

    def chance(each: Series) -> float | None:
        entry = journal.entry_on(each, day)
        latest = choice.latest(each, entry, forecaster)
        is_kept = each.keeps_from(journal.settings().owner, forecaster, entry, now)
        return as_chances(latest.belief).probabilities[0] if latest and not is_kept else None

    for other in journal.beside(series):
        for harder, easier in ((series, other), (other, series)):
            if harder.tied.implies(easier.tied):
                more, less = chance(harder), chance(easier)
                if more is not None and less is not None and more > less + 1e-9:
                    first, second = (describe.threshold(each.tied) for each in (harder, easier))
                    return (
                        f"For {show.weekday(day)}, {show.chance(more)} for {first} is more than "
                        f"the {show.chance(less)} for {second}, which includes it."
                    )

    return ""
