"""Skill through the year and by lead, and the climatology behind it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import cycle

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays, calendar, month_of
from forecastdesk.model.moments import day_number, from_day_number
from forecastdesk.review import baselines, findings, sentences, usual
from forecastdesk.review.figure import (
    FURTHER_INKS,
    SKILL,
    Axis,
    AxisScale,
    Bars,
    Cells,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    named_axis,
)
from forecastdesk.review.figures import progress
from forecastdesk.review.record import Comparison
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import wording_of
from forecastdesk.scoring.scores import direction
from forecastdesk.text import show

_LEAP_YEAR = day_number(date(2024, 1, 1))
_MOST_LEADS = 31


def _month_names() -> list[str]:
    return [show.month(index, short=True) for index in range(12)]


def _skill_bars(card: Scorecard, title: str, names: Sequence[str], of_month: Ints) -> Figure:
    """`of_month` is each month's place among the `names`."""
    usual = card.climatology.judged
    record = usual.own
    group = of_month[month_of(record.days)]
    skill = np.array([usual.skill_on(group == at) for at in range(len(names))], float)
    x, filled = np.arange(len(names), dtype=float), ~np.isnan(skill)
    if waiting := progress.without_groups(card, title, has_any=bool(filled.any())):
        return waiting

    def text(at: int) -> str:
        value = show.percent(skill[at], signed=True) if filled[at] else "too few"
        return f"{names[at]} ({value} on {card.counted(np.sum(group == at))})"

    if filled.sum() > 1 and np.nanmax(skill) == np.nanmin(skill):
        sentence = "All are the same so far."
    elif filled.sum() > 1:
        best, worst = int(np.nanargmax(skill)), int(np.nanargmin(skill))
        sentence = (
            f"Highest so far in {text(best)}, lowest in "
            f"{text(worst)}. Luck moves small groups a lot."
        )
    else:
        sentence = "There is only one so far. More bars appear as the year goes on."
    return Figure(
        title,
        sentence,
        named_axis(names),
        SKILL,
        [Bars(x[filled], skill[filled], 0.7, Ink.OWN)],
        Spots(
            x,
            None,
            text,
            lambda at: record.ids[group == at].tolist(),
        ),
    )


def by_month(card: Scorecard) -> Figure:
    return _skill_bars(card, "Skill by month", _month_names(), np.arange(12))


def by_season(card: Scorecard) -> Figure:
    names = [findings.season_name(months, short=True) for months in findings.SEASONS]
    season_of_month = np.argsort(np.ravel(findings.SEASONS)) // 3
    return _skill_bars(card, "Skill by season", names, season_of_month)


def leads_used(data: SeriesArrays, name: str) -> list[int]:
    leads = data.leads[data.forecasts.forecaster == data.index_of(name)]
    return [int(lead) for lead in np.unique(leads[~np.isnan(leads)])[:_MOST_LEADS]]


def by_lead(card: Scorecard) -> Figure:
    title = "Skill by lead"
    if len(leads_used(card.data, card.name)) < 2:
        return Figure(
            title, "Forecast the next days too, and this shows how far ahead skill lasts."
        )
    own = _at_each_lead(card, card.name)
    if waiting := progress.without_groups(card, title, has_any=len(own) > 1):
        return waiting
    layers: list[Layer] = []
    lines = [
        (name, _rivals_skill(card, name, own), ink)
        for name, ink in zip(card.others, cycle(FURTHER_INKS), strict=False)
    ]
    for name, found, ink in (
        *lines,
        (card.voice.you, {lead: c.skill for lead, c in own.items()}, Ink.OWN),
    ):
        points = np.array(list(found), float), np.array(list(found.values()), float)
        layers += [Line(*points, ink, name, bold=True), Dots(*points, ink)] if found else []
    leads = list(own)

    def text(at: int) -> str:
        found = own[leads[at]]
        return (
            f"{show.lead(leads[at])}: {show.percent(found.skill, signed=True)} on "
            f"{card.counted(len(found.own))},\n{sentences.evidence_so_far(found)}"
        )

    first, last = (
        f"{show.percent(own[lead].skill, signed=True)} ({show.lead(lead).lower()}, "
        f"on {card.counted(len(own[lead].own))})"
        for lead in (leads[0], leads[-1])
    )
    return Figure(
        title,
        f"Skill over {card.subject.usual_name} goes from {first} to {last}. "
        "Only forecasts with a known lead count, and a rival's only on the days shared.",
        Axis("Days ahead", ticks=[(lead, show.number(lead)) for lead in leads]),
        SKILL,
        [
            Line(
                np.array([leads[0], leads[-1]], float),
                np.zeros(2),
                Ink.CLIMATE,
                card.subject.usual_name,
            ),
            *layers,
        ],
        Spots(np.array(leads, float), None, text, lambda at: own[leads[at]].own.ids.tolist()),
    )


def _rivals_skill(
    card: Scorecard, name: str, own: dict[int, Comparison]
) -> dict[int, float | None]:
    usual = baselines.climatology_chances(card.data)
    theirs = {lead: Comparison.between(each.own, name, lead).rival for lead, each in own.items()}
    skills = {
        lead: Comparison(each, each.as_said_by("", usual)).skill for lead, each in theirs.items()
    }
    return {lead: skill for lead, skill in skills.items() if skill is not None}


def _at_each_lead(card: Scorecard, name: str) -> dict[int, Comparison]:
    cards = {
        lead: Scorecard(card.data, name, replace(card.selection, choice=lead))
        for lead in leads_used(card.data, name)
    }
    usual = {lead: each.climatology.judged for lead, each in cards.items()}
    return {lead: each for lead, each in usual.items() if each.skill is not None}


def years_of(card: Scorecard) -> list[int]:
    return [1970 + int(year) for year in np.unique(calendar(card.record.days, "Y"))]


def calendar_grid(first: int, last: int) -> tuple[Ints, Floats, Floats, Axis, Axis]:
    """The days from first to last, each with its week and weekday, and the axes for them."""
    days = np.arange(first, last + 1)
    since_monday = days - first + from_day_number(first).weekday()
    week, weekday = (since_monday // 7).astype(float), (since_monday % 7).astype(float)
    months = [
        (week[at], show.month(day.month - 1, short=True))
        for at, day in enumerate(map(from_day_number, days.tolist()))
        if day.day == 15
    ]
    weekdays = [(at, show.weekday(date(2024, 1, 1 + at), short=True)) for at in range(0, 7, 2)]
    x = Axis(limits=(-0.5, week[-1] + 0.5), ticks=months)
    return days, week, weekday, x, Axis(limits=(-0.5, 6.5), ticks=weekdays, downwards=True)


def year_calendar(card: Scorecard, year: int | None = None) -> Figure:
    """Of the last year with a score, unless the one that is wanted has any."""
    years = years_of(card)
    year = year if year and year in years else years[-1]
    first, last = (day_number(date(year, *day)) for day in ((1, 1), (12, 31)))
    days, week, weekday, x, y = calendar_grid(first, last)
    record = card.record
    inside = (record.days >= first) & (record.days <= last)
    slot = record.days[inside] - first
    gain = np.bincount(slot, card.climatology.gains[inside], len(days)).astype(float)
    scored = np.bincount(slot, minlength=len(days)) > 0
    strength = 0.15 + 0.85 * np.sqrt(np.abs(gain) / max(np.abs(gain).max(), 1e-9))

    def cells(where: Bools, ink: Ink, label: str) -> Cells:
        return Cells(week[where], weekday[where], strength[where], ink, label)

    def named(at: int) -> str:
        worth = show.number(gain[at], 2, signed=True) if scored[at] else "not scored"
        return f"{show.day(from_day_number(days[at]))} ({worth})"

    masked = np.where(scored, gain, np.nan)
    return Figure(
        f"Calendar of {year}",
        f"Points against {card.subject.usual_name}. "
        f"The best day was {named(int(np.nanargmax(masked)))} and the "
        f"worst {named(int(np.nanargmin(masked)))}. Single days are mostly luck.",
        x,
        y,
        [
            cells(scored & (direction(gain) >= 0), Ink.OWN, "gained or level"),
            cells(scored & (direction(gain) < 0), Ink.CLIMATE, "lost"),
            cells(~scored, Ink.NEUTRAL, "not scored"),
        ],
        Spots(week, weekday, named, lambda at: record.ids[record.days == days[at]].tolist()),
    )


def through_the_year(data: SeriesArrays) -> Figure:
    is_rain = data.series.is_rain
    title = "Chance of rain through the year" if is_rain else "The chance through the year"
    known_days, wet = usual.event_history(data)
    monthly, slots = data.series.typed_climatology, np.arange(366)
    if not (monthly or len(wet)):
        sentence = (
            "Climatology starts at 50% and learns from every outcome. Import a station's history, "
            "or type twelve monthly values in the series' settings, to give it a head start."
        )
        return Figure(title, sentence)
    chance = usual.seasonal_chances(data, _LEAP_YEAR + slots, in_hindsight=True)
    month = month_of(known_days)
    counts = np.bincount(month, minlength=12)
    seen, middles = counts > 0, 15 + 30.5 * np.arange(12)
    shares = np.bincount(month, wet, 12)[seen] / counts[seen]

    def named(at: int) -> str:
        return f"{show.day_of_year(from_day_number(_LEAP_YEAR + at))} ({show.percent(chance[at])})"

    most, least = named(int(chance.argmax())), named(int(chance.argmin()))
    extremes = f"Likeliest around {most}, and least likely around {least}."
    return Figure(
        title,
        f"{baselines.climatology_basis(data)} {extremes if monthly or seen.all() else ''}".strip(),
        Axis(limits=(0, 365), ticks=list(zip(middles, _month_names(), strict=True))),
        Axis(
            "Chance of a wet day" if is_rain else "Chance",
            AxisScale.PERCENT,
            (0, min(1, 1.1 * max(chance.max(), *shares, 0.1))),
        ),
        [
            Line(slots.astype(float), chance, Ink.CLIMATE, "climatology", bold=True),
            Dots(
                middles[seen],
                shares,
                Ink.OWN,
                f"share of {wording_of(data.series).events} in the month",
                counts[seen].astype(float),
            ),
        ],
        Spots(slots.astype(float), None, named),
    )
