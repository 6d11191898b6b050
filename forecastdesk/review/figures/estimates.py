"""The panels for numbers: whether ranges held, and how the guesses compare."""

from itertools import cycle

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.moments import from_day_number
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
    Line,
    Spots,
    named_axis,
)
from forecastdesk.review.figures.running import DAYS
from forecastdesk.review.numbers import Estimates
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import show

_PLACES, _RIGHT = ("Below", "Inside", "Above"), np.array([0.1, 0.8, 0.1])
_RECENT = 90
_FURTHEST_DOUBLINGS = 3


def ranges(card: Scorecard) -> Figure:
    own, title = numbers.estimates_of(card), "Ranges"
    sentence, x = number_sentences.ranges(card, own), np.arange(3.0)
    if not own.has_range.any():
        return Figure(title, sentence)
    places = own.below, own.has_range & ~own.below & ~own.above, own.above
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
        Axis("Times the guess", ticks=[(step, show.plain(2.0**step, 3)) for step in steps]),
        [
            Line(x[[0, -1]], np.zeros(2), Ink.NEUTRAL, "as guessed", dashed=True),
            Dots(x, y, Ink.OWN),
        ],
        _spots(own, [f"{ratio:.2g} times the guess" for ratio in own.ratios], y),
    )


def gained(card: Scorecard) -> Figure:
    own, title = numbers.estimates_of(card), "Error saved"
    if not (contests := numbers.contests(card, own)):
        return Figure(title, "How much closer you come than what is usual, and the day before.")
    inks = cycle((Ink.CLIMATE, *FURTHER_INKS))
    lines = [
        Line(c.own.days.astype(float), np.cumsum(c.gains), ink, f"over {c.rival.name}", bold=True)
        for c, ink in zip(contests, inks, strict=False)
    ]
    spots = _spots(own, [f"an error of {error:.3g}" for error in own.errors])
    return Figure(title, number_sentences.verdict(card, own), DAYS, Axis("Total"), lines, spots)


def recent(card: Scorecard) -> Figure:
    every, title = numbers.estimates_of(card), "Guessed and came"
    own = every.where(np.arange(len(every)) >= len(every) - _RECENT)
    if not len(own):
        return Figure(title, "Each day's value, beside what was guessed.")
    x, (low, middle, high) = own.days.astype(float), own.quantiles.T
    texts = [
        f"{show.plain(v)}, guessed {show.plain(m)}" for v, m in zip(own.values, middle, strict=True)
    ]
    return Figure(
        title,
        number_sentences.lean(card, every),
        DAYS,
        Axis(card.data.series.answer.outcomes[0].capitalize()),
        [
            Band(x, low, high, Ink.OWN, "range"),
            Line(x, middle, Ink.OWN, "guess"),
            Dots(x, own.values, Ink.CLIMATE, "came"),
        ],
        _spots(own, texts),
    )
