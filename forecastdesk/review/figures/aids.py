"""Figures and sentences that help someone forecast better."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from forecastdesk.estimators import corrected
from forecastdesk.estimators.bayes import Beta
from forecastdesk.estimators.fitting import ENOUGH_TO_FIT
from forecastdesk.model import choice
from forecastdesk.model.arrays import Ints
from forecastdesk.model.beliefs import NO_FAVOURITE, Chances, as_chances
from forecastdesk.model.choice import as_made
from forecastdesk.model.delivery import without_the_clubs_copies
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.results import OPEN, is_two_way
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.review import sentences, usual
from forecastdesk.review.baselines import CORRECTED, corrected_together
from forecastdesk.review.figure import (
    FURTHER_INKS,
    Axis,
    Band,
    Bars,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    chance_axis,
    named_axis,
)
from forecastdesk.review.figures.running import DAYS, Running, one_decimal
from forecastdesk.review.number_sentences import on_ranges
from forecastdesk.review.record import Comparison, Record, mean, overlap
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import capital
from forecastdesk.scoring import evidence, intervals
from forecastdesk.scoring.calibration import nearest_step
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.text import describe, show

_CHANCES = np.linspace(0.002, 0.998, 250)
_ENOUGH_FOR_REACTION = 100


def firmness(belief: Beta, title: str, opening: str) -> Figure:
    low, high = belief.likely_range()
    shape, likely = belief.shape(_CHANCES), (low <= _CHANCES) & (high >= _CHANCES)
    return Figure(
        title,
        f"{opening} It is as firm as {show.count(belief.weight, 'observation')} would make it.",
        chance_axis("The chance"),
        Axis(limits=(0, 1.05), ticks=[]),
        [
            Band(
                _CHANCES[likely],
                0 * shape[likely],
                shape[likely],
                Ink.OWN,
                f"{show.RANGE_PERCENT} sure: {show.percent(low)} to {show.percent(high)}",
            ),
            Line(_CHANCES, shape, Ink.OWN, bold=True),
        ],
    )


def range_shape(low: float, high: float) -> Figure:
    opening = (
        f"You are {show.RANGE_PERCENT} sure that your last forecast before the cut-off "
        "will lie in this range."
    )
    return firmness(Beta.from_range(low, high), "What the range says", opening)


def next_time(hits: int, trials: int) -> float:
    return Beta.from_count(hits, trials).mean


def base_rate(hits: int, trials: int) -> Figure:
    chance = show.chance(next_time(hits, trials))
    opening = f"{hits} out of {trials} gives {chance} for the next time."
    return firmness(Beta.from_count(hits, trials), "Base rate", opening)


def prior_of(series: Series, entry: Entry, name: str) -> Chances | None:
    """What evidence would update: someone's last chances on a question that is open."""
    latest = choice.latest(series, entry, name) if series.outcome_of(entry) == OPEN else None
    return latest.belief if latest and isinstance(latest.belief, Chances) else None


def prior_and_posterior(
    question: Question, prior: Sequence[float], after: Sequence[float]
) -> Figure:
    x, names = np.arange(len(prior), dtype=float), describe.choices(question)
    moved = int(np.abs(np.subtract(after, prior)).round(9).argmax())
    return Figure(
        "Before and after",
        f"{names[moved]}: {show.chance(prior[moved])} becomes {show.chance(after[moved])}.",
        named_axis([name if len(name) < 15 else name[:13] + "…" for name in names]),
        chance_axis("Chance"),
        [
            Bars(x - 0.18, np.array(prior), 0.34, Ink.NEUTRAL, "before"),
            Bars(x + 0.18, np.array(after), 0.34, Ink.OWN, "after"),
        ],
        Spots(
            x, None, lambda at: f"{names[at]}: {show.chance(prior[at])} → {show.chance(after[at])}"
        ),
    )


def history(series: Series, entry: Entry, name: str) -> Figure | None:
    """One forecaster's chances for one question, with their ranges, if they have revised them."""
    said = as_made(series, entry.question, without_the_clubs_copies(entry.by(name)))
    if len(said) < 2 or entry.question.is_number:
        return None
    beliefs = [as_chances(f.belief) for f in said]
    x, chances = np.arange(1.0, len(said) + 1), np.array([each.probabilities for each in beliefs])
    names = describe.choices(entry.question)
    layers: list[Layer] = [
        Band(
            at + np.array([-0.12, 0.12]),
            np.full(2, each.range[0]),
            np.full(2, each.range[1]),
            Ink.OWN,
            "range",
        )
        for at, each in zip(x, beliefs, strict=True)
        if each.range
    ]
    inks = (Ink.OWN, *FURTHER_INKS, Ink.NEUTRAL)
    for column in range(1 if is_two_way(len(names)) else min(len(names), len(inks))):
        layers += [
            Line(x, chances[:, column], inks[column], names[column]),
            Dots(x, chances[:, column], inks[column]),
        ]
    return Figure(
        "Revisions",
        "",
        Axis(limits=(0.5, len(said) + 0.5), ticks=[(at, show.number(at)) for at in x]),
        chance_axis(""),
        layers,
        Spots(
            x,
            None,
            lambda at: "\n".join(
                (describe.belief(beliefs[at], entry.question), describe.timing(series, said[at]))
            ),
        ),
    )


def _gain_figure(title: str, sentence: str, gain: Comparison, label: str) -> Figure:
    running = Running(gain.own)
    line = running.line(gain.gains, Ink.OWN, label, bold=True)
    return Figure(title, sentence, DAYS, Axis("Points"), [line], running.spots([line], one_decimal))


def correction(card: Scorecard) -> Figure:
    title, found = f"{card.voice.opening}, corrected", card.against(CORRECTED)
    if found is None or not np.any(found.gains):
        wait = f"From {ENOUGH_TO_FIT} outcomes on, this shows what knowing the bias would gain."
        is_to_come = usual.alike(card.data) or not len(card.record)
        return Figure(title, wait if is_to_come else "Named outcomes have no bias in common.")
    gain = replace(found, own=found.rival, rival=found.own)
    scores = (
        f"Corrected by the bias seen on earlier days, the Brier score would be "
        f"{show.score(mean(gain.own.brier))} instead of {show.score(mean(gain.rival.brier))}"
    )
    if gain.verdict is Verdict.BETTER:
        sentence = f"{scores}. {_bias_in_words(card)}".strip()
    else:
        sentence = f"{scores}: no gain beyond luck."
    figure = _gain_figure(title, sentence, gain, "gained by correcting")
    return replace(figure, footnote="What was typed is what stays scored.")


def _bias_in_words(card: Scorecard) -> str:
    record, size = max(corrected_together(card.record), key=lambda group: len(group[0]))
    said = record.probabilities[:, :size]
    bias = corrected.fit(said, record.outcome)
    column = record.leading
    each = np.flatnonzero(column != NO_FAVOURITE)
    if not len(each):
        return ""
    stated, meant = (
        chances[each, column[each]] for chances in (said, corrected.correct(said, bias))
    )
    tenth = nearest_step(stated, 10)
    # Name the chance at which the correction matters most in all.
    worst = tenth == np.bincount(tenth, (stated - meant) ** 2).argmax()
    event = card.wording.happens if is_two_way(said.shape[1]) else "the favourite wins"
    return (
        f"When {card.voice.do('say')} {show.percent(stated[worst].mean())}, {event} about "
        f"{show.percent(meant[worst].mean())} of the time."
    )


def updating(card: Scorecard) -> Figure:
    title = "What updating gained"
    last, opening = (
        Record.of(card.data, card.name, which).within(card.covered)
        for which in (Which.LAST, Which.OPENING)
    )
    revised = np.isin(last.forecasts, choice.revisions(card.data))
    if not revised.any():
        return Figure(title, "Revise a forecast as news comes in, and this shows what that gained.")
    opening = replace(opening.where(revised), name="the opening ones")
    gain = Comparison(last.where(revised), opening, overlap(card.data, opening.forecasts))
    sentence = (
        f"On {card.counted(len(gain.own))} with a revision, the last forecasts are "
        f"{sentences.with_caution(gain)}."
    )
    return _gain_figure(title, sentence, gain, "over the opening forecasts")


def _revisions(card: Scorecard) -> Ints:
    """The forecaster's forecasts in time on judged yes/no questions, by question and in order."""
    data = card.data
    forecasts, questions = data.forecasts, data.questions
    judged = card.covered & data.is_judged & questions.has_outcome & questions.is_two_way
    wanted = judged[forecasts.question] & ~choice.late(data)
    rows = choice.in_order(
        data, np.flatnonzero(wanted & (forecasts.forecaster == data.index_of(card.name)))
    )
    return choice.without_typos(data, rows)


def ranges_held(card: Scorecard) -> str:
    forecasts, rows = card.data.forecasts, _revisions(card)
    starts = choice.first_of_each(card.data, rows)
    last = rows[choice.last_of_each(card.data, rows)][np.cumsum(starts) - 1]
    candidates = np.flatnonzero(~np.isnan(forecasts.beliefs["range"][rows, 0]) & (rows != last))
    # One range a question, its first: later ones would count the same evidence again.
    checked = candidates[np.unique(forecasts.question[rows[candidates]], return_index=True)[1]]
    if not len(checked):
        return (
            "Type a range such as 30-43 to say how far you expect to move. Once you have revised "
            "such forecasts, this says how often the range held."
        )
    (low, high), final = (
        forecasts.beliefs["range"][rows[checked]].T,
        forecasts.probabilities[last[checked], 0],
    )
    ranges = np.c_[low, final, high]
    is_outside = intervals.below(ranges, final) | intervals.above(ranges, final)
    held, count = int((~is_outside).sum()), len(checked)
    reading = (
        on_ranges(intervals.faults(ranges, final, np.ones(count, bool)))
        or f"That is within chance of the {show.RANGE_PERCENT} that a range promises."
    )
    ranges = f"{show.number(held)} of {show.count(count, 'range')}"
    return f"The last forecast fell inside {ranges} that were later revised. {reading}"


def reaction(card: Scorecard) -> str:
    """By Σ Δp (1 − 2 p_before), with the outcome as the last step (Augenblick and Rabin 2021)."""
    forecasts, rows = card.data.forecasts, _revisions(card)
    starts = choice.first_of_each(card.data, rows)
    before, question = forecasts.probabilities[rows, 0], np.cumsum(starts) - 1
    happened = card.data.questions.outcome[forecasts.question[rows]] == 0
    after = np.where(choice.last_of_each(card.data, rows), happened, np.roll(before, -1))
    excess = np.bincount(question, (after - before) * (1 - 2 * before))[np.bincount(question) > 1]
    if len(excess) < _ENOUGH_FOR_REACTION:
        return (
            f"Telling over- from under-reaction takes about {_ENOUGH_FOR_REACTION} revised yes/no "
            f"forecasts with an outcome. So far it has {len(excess)}."
        )
    total, on = float(excess.sum()), f"On {card.counted(len(excess))} with a revision"
    if abs(total) <= evidence.chance_bound(float((excess**2).sum())):
        return f"{on}, {card.voice.do('move')} as far as the news warrants, within chance."
    if total > 0:
        return f"{on}, {card.voice.do('jump')} further than the news warrants: over-reaction."
    return capital(f"{on}, {card.voice.do('move')} less than the news warrants: under-reaction.")
