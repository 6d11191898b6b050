"""The views that a weather service would ask for, on the forecasts themselves."""

import numpy as np

from forecastdesk.review import sentences
from forecastdesk.review.figure import (
    Axis,
    AxisScale,
    Bars,
    Cells,
    Dots,
    Figure,
    Ink,
    Line,
    Spots,
    chance_axis,
    named_axis,
)
from forecastdesk.review.figures.live import ENDS, inked_extras
from forecastdesk.review.record import Record, mean
from forecastdesk.review.scorecard import Events, Scorecard
from forecastdesk.scoring import calibration, discrimination, scores
from forecastdesk.text import show

_THRESHOLDS = np.linspace(0.0025, 0.9975, 200)

USUAL_YES_PERCENT = 50  # from which a chance is taken as a yes


def _pooled_note(card: Scorecard) -> str:
    return "" if card.record.is_yes_no else "Each outcome counts as an event of its own."


def brier_parts(card: Scorecard) -> Figure:
    fit = card.events.calibration
    is_pooled = not card.record.is_two_way.all()  # the headline's score is by question
    names = ("Uncertainty", "Resolution", "Reliability", "Per outcome" if is_pooled else "Brier")
    values = np.array([fit.unc, fit.dsc, fit.mcb, fit.unc - fit.dsc + fit.mcb])
    inks, x = (Ink.NEUTRAL, Ink.GREEN, Ink.CLIMATE, Ink.OWN), np.arange(4.0)
    sentence = (
        f"The subject's uncertainty is {show.score(fit.unc)}. Telling cases apart (resolution) "
        f"removes {show.score(fit.dsc)}, and miscalibration (reliability) adds "
        f"{show.score(fit.mcb)}, which leaves {show.score(values[3])}"
        f"{' for each outcome' if is_pooled else ''}. Skill over the overall "
        f"rate: {show.score(scores.skill(values[3], fit.unc))}."
    )
    return Figure(
        "The Brier score's three parts",
        sentence,
        named_axis(names),
        Axis("Brier score per outcome" if is_pooled else "Brier score"),
        [Bars(x[at : at + 1], values[at : at + 1], 0.6, ink) for at, ink in enumerate(inks)],
        Spots(x, None, lambda at: f"{names[at]}: {show.score(values[at])}"),
        _pooled_note(card) or sentences.log_score(card),
    )


def sharpness(card: Scorecard) -> Figure:
    events = card.events
    step = calibration.nearest_step(events.chance, 20)
    # The bars at either end hold only what was called certain.
    step = np.where((events.chance > 0) & (events.chance < 1), step.clip(1, 19), step)
    counts, x = np.bincount(step, minlength=21).astype(float), np.linspace(0, 1, 21)
    firm = np.mean(np.abs(events.chance - 0.5) >= 0.3 - 1e-9)
    return Figure(
        "Sharpness",
        f"{show.percent(float(firm))} of {card.voice.your} chances are firm: 20% or less, or "
        "80% or more. Sharp forecasts are the useful ones, as long as they stay calibrated.",
        Axis(f"{card.voice.opening} said", AxisScale.PERCENT, (-0.05, 1.05)),
        Axis("Forecasts", AxisScale.COUNT),
        [Bars(x, counts, 0.04, Ink.OWN)],
        Spots(
            x,
            None,
            lambda at: f"About {show.percent(x[at])}: {show.count(counts[at], 'forecast')}",
            lambda at: np.unique(events.ids[step == at]).tolist(),
        ),
        _pooled_note(card),
    )


def roc(card: Scorecard) -> Figure:
    fit, title = card.events.calibration, "ROC: telling events from non-events"
    if not 0 < fit.rate < 1:
        return Figure(title, "This needs at least one case with the event and one without.")
    alarms, caught, area = discrimination.roc(fit.counts, fit.hits)
    layers: list[Line | Dots] = [Line(ENDS, ENDS, Ink.NEUTRAL, "no skill", dashed=True)]
    for comparison, ink in inked_extras(card):
        _, counts, hits = _pooled(comparison.rival)
        if 0 < hits.sum() < counts.sum():
            layers.append(Line(*discrimination.roc(counts, hits)[:2], ink, comparison.rival.name))
    layers.append(Line(alarms, caught, Ink.OWN, card.voice.you, bold=True))

    def text(at: int) -> str:
        return (
            f"Acting from {show.chance(fit.said[-1 - at])} up\n"
            f"catches {show.percent(caught[at + 1])} of the events,\n"
            f"with a false alarm on {show.percent(alarms[at + 1])} of the rest"
        )

    return Figure(
        title,
        f"The area is {show.score(area)}: the chance that a case with the event got a higher "
        f"forecast than one without. Guessing gives {show.number(0.5, 1)}, and perfection 1.",
        chance_axis("False alarm rate"),
        chance_axis("Hit rate"),
        layers,
        Spots(alarms[1:], caught[1:], text),
        _pooled_note(card),
    )


def _pooled(record: Record) -> calibration.Pooled:
    events = Events.of(record)
    return calibration.pooled(events.chance, events.hit)


def murphy(card: Scorecard) -> Figure:
    def losses(record: Record, ink: Ink, label: str, bold: bool = False) -> Line:
        values = discrimination.murphy(*_pooled(record), _THRESHOLDS)
        return Line(_THRESHOLDS, values, ink, label, bold=bold)

    own = losses(card.record, Ink.OWN, card.voice.you, bold=True)
    usual = losses(card.climatology.rival, Ink.CLIMATE, card.subject.usual_name)
    lines = [own, usual, *(losses(c.rival, ink, c.rival.name) for c, ink in inked_extras(card))]

    def text(at: int) -> str:
        values = (f"{line.label}: {show.score(line.y[at])}" for line in lines)
        return "\n".join([f"Acting from {show.percent(_THRESHOLDS[at])} up", *values])

    return Figure(
        "Murphy diagram",
        f"The loss of someone who acts on the forecast from a given chance up; lower is better. "
        f"So far {card.voice.your} forecasts lose less than {usual.label} at "
        f"{show.percent(mean((own.y < usual.y - 1e-12).astype(float)))} of the thresholds.",
        chance_axis("Threshold for acting"),
        Axis("Mean loss"),
        lines,
        Spots(_THRESHOLDS, None, text),
        _pooled_note(card) or "The area under a curve is its Brier score.",
    )


def contingency(card: Scorecard, threshold: float) -> Figure:
    events = card.events
    table = discrimination.Contingency.at(threshold, events.chance, events.hit)
    counts = np.array([table.hits, table.false_alarms, table.misses, table.correct_negatives])
    names = ("Hits", "False alarms", "Misses", "Correct noes")
    texts = [f"{name}: {show.number(n)}" for name, n in zip(names, counts, strict=True)]
    x, y = np.array([0.0, 1, 0, 1]), np.array([0.0, 0, 1, 1])
    cell = discrimination.cell_at(threshold, events.chance, events.hit)
    limit = show.percent(threshold)
    caught = f"catches {show.percent(table.detection)} of the events (POD)"
    false = f"{show.percent(table.false_alarm_ratio)} of the alarms are false (FAR)"
    return Figure(
        "Contingency table",
        f"Taking {limit} or more as a yes "
        f"{caught if table.hits + table.misses else 'had no event to catch'}, and "
        f"{false if table.hits + table.false_alarms else 'raised no alarm'}. "
        f"Critical success index {show.number(table.critical_success, 2)}, equitable threat score "
        f"{show.number(table.equitable_threat, 2)}, Heidke score {show.number(table.heidke, 2)}, "
        f"frequency bias {show.number(table.frequency_bias, 2)}.",
        named_axis((card.wording.happened, "It did not")),
        named_axis((f"≥ {limit}", f"< {limit}"), f"{card.voice.opening} said", downwards=True),
        [Cells(x, y, 0.1 + 0.4 * counts / counts.max(), Ink.OWN, texts=texts)],
        Spots(x, y, texts.__getitem__, lambda at: np.unique(events.ids[cell == at]).tolist()),
        _pooled_note(card),
    )
