"""The three live panels: calibration, cumulative determination and the running lead."""

from functools import lru_cache
from itertools import cycle

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.records import HOME_DRAW_AWAY
from forecastdesk.review import sentences
from forecastdesk.review.baselines import climatology_basis
from forecastdesk.review.figure import (
    FURTHER_INKS,
    Axis,
    AxisScale,
    Band,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    chance_axis,
)
from forecastdesk.review.figures.running import DAYS, Running, one_decimal
from forecastdesk.review.record import Comparison, Record
from forecastdesk.review.scorecard import Events, Scorecard
from forecastdesk.review.words import capital
from forecastdesk.scoring.calibration import as_said, consistency_band, nearest_step
from forecastdesk.text import show

ENDS = np.array([0.0, 1.0])
DIAGONAL = Line(ENDS, ENDS, Ink.NEUTRAL, "perfect", dashed=True)
_MOST_DOTS = 21
_HOW_TO_READ = "Surer forecasts climb faster. If they are right, solid keeps up with dashed."


def inked_extras(card: Scorecard) -> list[tuple[Comparison, Ink]]:
    return list(zip(card.extras, cycle(FURTHER_INKS), strict=False))


def curve(events: Events, ink: Ink, label: str, *, bold: bool = False) -> Line:
    fit = events.calibration
    return Line(fit.said, fit.fitted, ink, label, bold=bold)


@lru_cache(maxsize=4)
def _band(said: bytes, counts: bytes) -> tuple[Floats, Floats, Floats]:
    """The band depends on what was said alone, so most changes can reuse it."""
    return consistency_band(np.frombuffer(said), np.frombuffer(counts, np.int64))


def calibration(card: Scorecard, *, by_outcome: bool = False) -> Figure:
    axes = chance_axis(f"{card.voice.opening} said"), chance_axis(card.wording.happened)
    if not len(card.record):
        sentence = "Of all the times that 30% is said, does it happen on 30%? This will show it."
        return Figure("Calibration", sentence, *axes, [DIAGONAL])
    events, fit = card.events, card.events.calibration
    dots, spots = _frequencies(events, card.voice.you)
    layers: list[Layer] = [
        Band(*_band(fit.said.tobytes(), fit.counts.tobytes()), Ink.OWN, "range of chance"),
        DIAGONAL,
        Line(ENDS, np.full(2, fit.rate), Ink.CLIMATE, card.wording.rate),
    ]
    if by_outcome and has_three_outcomes(card):
        layers = [
            DIAGONAL,
            *(
                curve(Events.of(card.record, at), ink, side)
                for at, (side, ink) in enumerate(zip(HOME_DRAW_AWAY, FURTHER_INKS, strict=False))
            ),
        ]
    else:
        layers += [curve(Events.of(c.rival), ink, c.rival.name) for c, ink in inked_extras(card)]
    layers = [dots, *layers, curve(events, Ink.OWN, "", bold=True)]
    return Figure("Calibration", sentences.calibration(card), *axes, layers, spots)


def has_three_outcomes(card: Scorecard) -> bool:
    return bool(card.subject.ranked_outcomes) and not card.record.is_yes_no


def _frequencies(events: Events, label: str) -> tuple[Dots, Spots]:
    """Every forecast is in exactly one dot: by value, or by tenths where there are many."""
    few = len(events.calibration.said) <= _MOST_DOTS
    keys = as_said(events.chance) if few else nearest_step(events.chance, 10)
    _, dot, counts = np.unique(keys, return_inverse=True, return_counts=True)
    said, hits = np.bincount(dot, events.chance) / counts, np.bincount(dot, events.hit)

    def text(at: int) -> str:
        return (
            f"Said {'' if few else 'about '}{show.chance(said[at])}, "
            f"{show.count(counts[at], 'time')}\n"
            f"It came {show.count(hits[at], 'time')}: {show.percent(hits[at] / counts[at])}"
        )

    spots = Spots(said, hits / counts, text, lambda at: np.unique(events.ids[dot == at]).tolist())
    return Dots(said, hits / counts, Ink.OWN, label, counts.astype(float)), spots


def commitment(record: Record, values: Floats, as_average: bool) -> Floats:
    """Totals count from 50-50, which makes that the zero line; averages stand as they are."""
    return values if as_average else values - 1 / record.sizes


def determination(card: Scorecard, *, as_average: bool = False) -> Figure:
    title = "Average determination" if as_average else "Cumulative determination"
    record = card.record
    if not len(record):
        return Figure(title, "How sure your forecasts are, and whether the results bear that out.")
    running, you, even = Running(record, as_average), card.voice.you, card.uniform.rival.name

    def pair(of: Record, ink: Ink, labels: tuple[str, str], bold: bool = False) -> list[Line]:
        along = running if of.rows is record.rows else Running(of, as_average)
        return [
            along.line(commitment(of, of.realised, as_average), ink, labels[0], bold=bold),
            along.line(commitment(of, of.expected, as_average), ink, labels[1], dashed=True),
        ]

    realised, expected = own = pair(record, Ink.OWN, (f"{you}, borne out", "how sure"), True)
    lines = [*own, *pair(card.climatology.rival, Ink.CLIMATE, (card.subject.usual_name, ""))]
    lines += [
        line for c, ink in inked_extras(card) for line in pair(c.rival, ink, (c.rival.name, ""))
    ]
    lines.append(running.line(commitment(record, 1 / record.sizes, as_average), Ink.NEUTRAL, even))
    reach = running.scaled(record.reach_of_chance(card.lead))
    low, high = expected.y - reach, expected.y + reach
    if as_average:
        low, high = low.clip(0, 1), high.clip(0, 1)
    is_judged = running.x <= max(record.judged.days[-1:], default=-np.inf)  # as its sentence is
    bands = [
        Band(running.x[is_judged], low[is_judged], high[is_judged], Ink.OWN, "range of chance"),
        Band(running.x, np.minimum(realised.y, expected.y), expected.y, Ink.PURPLE, "shortfall", 3),
    ]
    return Figure(
        title,
        sentences.determination(card),
        DAYS,
        Axis("Running average", AxisScale.PERCENT) if as_average else Axis(f"Above {even}"),
        [*lines, *bands],
        running.spots(lines, (lambda share: show.percent(share, 1)) if as_average else one_decimal),
        f"{_HOW_TO_READ} {climatology_basis(card.data)}",
    )


def lead(card: Scorecard) -> Figure:
    title = f"{capital(card.voice.your)} lead"
    if not len(card.record):
        over = f"{card.uniform.rival.name} and over {card.subject.usual_name}"
        return Figure(title, f"The points gained over {over}.")
    rivals = [(card.uniform, Ink.NEUTRAL), (card.climatology, Ink.CLIMATE), *inked_extras(card)]
    lines = [
        Running(c.own).line(c.gains, ink, f"over {c.rival.name}", bold=True) for c, ink in rivals
    ]
    spots = Running(card.record).spots(lines, one_decimal)
    return Figure(title, sentences.lead(card), DAYS, Axis("Points"), lines, spots)
