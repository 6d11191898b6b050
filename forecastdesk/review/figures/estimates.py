"""The panels for numbers: whether ranges held, and how the guesses compare."""

from dataclasses import replace
from itertools import chain, cycle

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.beliefs import RANGE_LEVELS
from forecastdesk.model.moments import from_day_number
from forecastdesk.model.records import unit_in
from forecastdesk.review import number_sentences, numbers
from forecastdesk.review.figure import (
    FURTHER_INKS,
    Axis,
    AxisScale,
    Band,
    Bars,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    named_axis,
)
from forecastdesk.review.figures.running import DAYS
from forecastdesk.review.figures.seasons import leads_used
from forecastdesk.review.numbers import Estimates
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import capital
from forecastdesk.text import show

_PLACES, _RIGHT = ("Below", "Inside", "Above"), np.diff([0, *RANGE_LEVELS, 1])
_RECENT = 45
_FURTHEST_DOUBLINGS = 3
_RIVALS_INKS = (Ink.CLIMATE, *FURTHER_INKS)


def ranges(card: Scorecard) -> Figure:
    own, title = numbers.estimates_of(card), "Ranges"
    sentence, x = number_sentences.ranges(card, own), np.arange(3.0)
    if not own.has_range.any():
        return Figure(title, sentence)
    places = own.below, own.inside, own.above
    counts = np.array([place.sum() for place in places], float)
    return Figure(
        title,
        sentence,
        named_axis(_PLACES, "Where the value came"),
        Axis("Share", AxisScale.PERCENT, (0, 1)),
        [
            Bars(x - 0.18, counts / counts.sum(), 0.34, Ink.OWN, card.voice.you),
            Bars(x + 0.18, _RIGHT, 0.34, Ink.NEUTRAL, "an honest range"),
        ],
        Spots(
            x,
            None,
            lambda at: f"{_PLACES[at]}: {show.count(counts[at], 'time')}",
            lambda at: own.ids[places[at]].tolist(),
        ),
    )


def _spots(own: Estimates, texts: list[str], y: Floats | None = None) -> Spots:
    days, ids = own.days, own.ids
    return Spots(
        days.astype(float),
        y,
        lambda at: f"{show.day(from_day_number(days[at]))}: {texts[at]}",
        lambda at: [int(ids[at])],
    )


def ratios(card: Scorecard) -> Figure:
    every, title = numbers.estimates_of(card), "What came, against the guess"
    own = every.where(~np.isnan(every.ratios))
    if not len(own):
        return Figure(
            title, "Do things take longer, or cost more, than you guess? This will show it."
        )
    x, y = (
        own.days.astype(float),
        np.log2(own.ratios).clip(-_FURTHEST_DOUBLINGS, _FURTHEST_DOUBLINGS),
    )
    steps = range(-_FURTHEST_DOUBLINGS, _FURTHEST_DOUBLINGS + 1)
    return Figure(
        title,
        number_sentences.lean(card, every),
        DAYS,
        Axis(
            "Times the guess",
            limits=(min(y.min(), -1), max(y.max(), 1)),
            ticks=[(step, show.plain(2.0**step, 3)) for step in steps],
        ),
        [
            Line(x[[0, -1]], np.zeros(2), Ink.NEUTRAL, "as guessed", dashed=True),
            Dots(x, y, Ink.OWN),
        ],
        _spots(own, [f"{ratio:.2g} times the guess" for ratio in own.ratios], y),
    )


def gained(card: Scorecard) -> Figure:
    own, title = numbers.estimates_of(card), f"How much closer {card.voice.you} came"
    if not (contests := numbers.contests(card, own)):
        return Figure(title, "Set against what is usual, and against the day before.")
    inks = cycle(_RIVALS_INKS)
    lines = [
        Line(c.own.days.astype(float), np.cumsum(c.gains), ink, f"over {c.rival.name}", bold=True)
        for c, ink in zip(contests, inks, strict=False)
    ]
    spots = _spots(own, [f"an error of {error:.3g}" for error in own.errors])
    sentence = (
        f"A line that rises means that {card.voice.your} guesses keep coming closer than theirs."
    )
    return Figure(title, sentence, DAYS, Axis("Total"), lines, spots)


def _unit_axis(card: Scorecard) -> Axis:
    return Axis(unit_in(card.data.series.answer.outcomes))


def recent(card: Scorecard) -> Figure:
    every, title = numbers.estimates_of(card), "What was said and what came"
    own = every.where(np.arange(len(every)) >= len(every) - _RECENT)
    if not len(own):
        return Figure(title, "Each day's value, beside what was guessed.")
    x, (low, middle, high) = own.days.astype(float), own.quantiles.T
    texts = [
        f"{show.plain(v)}, guessed {show.plain(m)}" for v, m in zip(own.values, middle, strict=True)
    ]
    outside, has_ranges = own.below | own.above, bool(own.has_range.any())
    layers: list[Layer] = [
        Line(x, middle, Ink.OWN, "said"),
        Dots(x[~outside], own.values[~outside], Ink.STRONG, "came"),
    ]
    if has_ranges:
        layers.insert(0, Band(x, low, high, Ink.OWN, "range"))
        layers.append(Dots(x[outside], own.values[outside], Ink.CLIMATE, "came outside"))
    sentence = (
        number_sentences.ranges(card, every) if has_ranges else number_sentences.lean(card, every)
    )
    return Figure(title, sentence, DAYS, _unit_axis(card), layers, _spots(own, texts))


def misses_at(card: Scorecard, lead: int) -> tuple[dict[str, float], Estimates]:
    """Everyone's average miss, on the days on which all of them have a forecast at this lead."""
    there = replace(card, selection=replace(card.selection, choice=lead))
    own, contests = numbers.estimates_of(there), []
    for contest in numbers.contests(there, own):
        if (shared := np.isin(own.rows, contest.own.rows)).any():
            own = own.where(shared)
            contests.append(contest)
    sides = {card.voice.you: own} | {
        each.rival.name: each.rival.where(np.isin(each.own.rows, own.rows)) for each in contests
    }
    return {name: side.average_miss or 0 for name, side in sides.items() if len(side)}, own


def by_lead(card: Scorecard) -> Figure | None:
    title = "Miss by lead"
    found = {lead: misses_at(card, lead) for lead in leads_used(card.data, card.name)}
    leads = [lead for lead, (misses, _) in found.items() if misses]
    if len(leads) < 2:
        invitation = Figure(title, "Forecast the next days too, and this shows how the miss grows.")
        return invitation if card.data.series.has_a_week_page else None
    layers: list[Layer] = []
    names = dict.fromkeys(name for lead in leads for name in found[lead][0])
    for name, ink in zip(names, chain([Ink.OWN], cycle(_RIVALS_INKS)), strict=False):
        x = [lead for lead in leads if name in found[lead][0]]
        points = np.array(x, float), np.array([found[lead][0][name] for lead in x])
        layers += [Line(*points, ink, name, bold=ink is Ink.OWN), Dots(*points, ink)]

    def text(at: int) -> str:
        misses, own = found[leads[at]]
        lines = (
            f"{name}: {number_sentences.in_figures(card, miss)}" for name, miss in misses.items()
        )
        return "\n".join([f"{show.lead(leads[at])}, on {card.counted(len(own))}", *lines])

    own = {lead: number_sentences.sized(card, found[lead][0][card.voice.you]) for lead in leads}
    first, last = (f"{own[lead]} ({show.lead(lead).lower()})" for lead in (leads[0], leads[-1]))
    return Figure(
        title,
        f"{capital(card.voice.your)} average miss goes from {first} to {last}.",
        Axis("Days ahead", ticks=[(lead, show.number(lead)) for lead in leads]),
        _unit_axis(card),
        layers,
        Spots(np.array(leads, float), None, text, lambda at: found[leads[at]][1].ids.tolist()),
        "At each lead, on the days that everyone shown has forecast.",
    )
