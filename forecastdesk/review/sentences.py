"""A scorecard in plain words. They never praise or blame noise."""

from dataclasses import dataclass

import numpy as np

from forecastdesk.model.beliefs import Belief, Estimate
from forecastdesk.model.choice import in_force
from forecastdesk.model.records import Question
from forecastdesk.model.setup import Which
from forecastdesk.review import findings
from forecastdesk.review.record import Comparison, decided_rows, mean
from forecastdesk.review.scorecard import LEAST_HISTORY, Scorecard
from forecastdesk.review.usual import alike as kinds_alike
from forecastdesk.review.words import capital
from forecastdesk.scoring import scores
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.scoring.scores import direction
from forecastdesk.text import advice, describe, show

_BARELY = 0.3  # of the way to a verdict: an e-value of 3


def standing_word(verdict: Verdict, total: float) -> str:
    if verdict is not Verdict.UNDECIDED:
        return verdict.value
    return {1: "ahead", 0: "level", -1: "behind"}[int(direction(total))]


def standing_towards(word: str, rival: str) -> str:
    link = {"level": " with", "ahead": " of", "behind": ""}.get(word, " than")
    return f"{word}{link} {rival}"


def standing(comparison: Comparison) -> str:
    return standing_towards(
        standing_word(comparison.verdict, comparison.total), comparison.rival.name
    )


def with_caution(comparison: Comparison) -> str:
    if comparison.verdict is not Verdict.UNDECIDED:
        return f"{standing(comparison)}, beyond chance so far"
    return f"{standing(comparison)}, but it is too early to be sure"


def evidence_so_far(comparison: Comparison) -> str:
    if not len(comparison.own):
        return "nothing is scored"
    if comparison.total * comparison.judged.total < 0:
        return "only through early results, which are no evidence until they are due"
    if comparison.verdict is not Verdict.UNDECIDED:
        return "beyond chance so far"
    if comparison.progress < _BARELY:
        return "within chance so far"
    return "some evidence, but not yet enough"


def nothing_yet(card: Scorecard) -> str:
    if card.name not in card.data.names:
        return "No forecasts yet. Make one on Today, and it is scored once its outcome is known."
    if len(decided_rows(card.data, card.name, None, np.ones(len(card.data.questions), bool))):
        return "Nothing is scored under these filters."
    return "Nothing is scored yet. Scores appear once a forecast made in time has its outcome."


def verdict(card: Scorecard) -> str:
    if not len(card.record):
        return nothing_yet(card)
    first, second = card.uniform, card.climatology
    undecided = [found.verdict is Verdict.UNDECIDED for found in (first, second)]
    after = f"After {card.counted(len(card.record))}"
    if undecided[0] == undecided[1]:
        doubt = ", but it is too early to be sure" if undecided[0] else ""
        text = f"{after}: {standing(first)} and {standing(second)}{doubt}."
    else:
        sure, unsure = (second, first) if undecided[0] else (first, second)
        text = f"{after}: {standing(sure)}. {capital(with_caution(unsure))}."
    return " ".join(
        filter(None, (text, _waiting_remark(card), _lead_remark(card), _rival_remark(card)))
    )


def _waiting_remark(card: Scorecard) -> str:
    waiting = len(card.record) - len(card.record.judged)
    if not waiting:
        return ""
    return (
        f"Decided before the due date, and in no verdict until then: {card.counted(waiting)}. "
        "An early result is mostly a yes."
    )


def _lead_remark(card: Scorecard) -> str:
    early = int((card.record.leads > 1).sum())
    if not early or in_force(card.data.series, card.selection.choice) is Which.OPENING:
        return ""
    if isinstance(card.selection.choice, int):
        return f"These forecasts were made {show.lead(card.selection.choice)}."
    return f"Last made two or more days ahead: {show.count(early, 'forecast')}."


def _rival_remark(card: Scorecard) -> str:
    equal = " at equal lead" if card.data.series.schedule.leads_overlap else ""
    return " ".join(
        f"On the same {card.counted(len(shared.own))}{equal}: {with_caution(shared)}."
        for shared in card.head_to_heads
    )


def calibration(card: Scorecard) -> str:
    if found := findings.findings(card):
        return found[0].sentence
    record = card.record.judged
    if not len(record):
        return _waiting_remark(card)
    record = record.commonest_sort
    expected, came = record.leading_chance.sum(), (record.outcome == record.leading).sum()
    what = card.wording.events if record.is_two_way.any() else "favourites"
    return (
        f"No fault stands out from chance: {show.number(expected, int(expected < 20))} "
        f"{what} expected, {show.number(came)} came."
    )


def determination(card: Scorecard) -> str:
    record = card.record
    is_whole = len(record.judged) == len(record)
    reading = findings.commitment_fault(card) or (
        "a gap within chance" if is_whole else "no fault so far among those whose date has come"
    )
    return (
        f"{card.voice.opening} {'were' if card.voice.is_owner else 'was'} "
        f"{show.percent(mean(record.expected), 1)} sure on average, and the results bore out "
        f"{show.percent(mean(record.realised), 1)}: {reading}. "
        f"By Brier score, {standing(card.climatology)}."
    )


def awaits_history(card: Scorecard) -> str:
    kinds, learning = set(card.data.questions.outcomes), kinds_alike(card.data).keys()
    if kinds and not learning:
        return "not shown: of named outcomes, the base rate is only equal chances"
    alike = " of a kind" if len(kinds) > 1 else ""
    alike = alike if kinds <= learning else " of yes or no"
    return f"shown once {card.counted(LEAST_HISTORY)}{alike} have their outcome"


def lead(card: Scorecard) -> str:
    return " ".join(
        f"{show.number(found.total, 1, signed=True)} points against {found.rival.name}: "
        f"{evidence_so_far(found)}."
        for found in (card.uniform, card.climatology, *card.extras)
    )


def log_score(card: Scorecard) -> str:
    values = scores.log_score(card.record.probabilities, card.record.outcome)
    if failed := int(np.isinf(values).sum()):
        return f"The log score is infinite: {show.count(failed, 'time')}, 0% came true."
    return f"The log score is {show.score(mean(values))}."


@dataclass(frozen=True)
class Headline:
    title: str
    value: str
    detail: str
    explanation: str


def headlines(card: Scorecard) -> list[Headline]:
    record, usual = card.record, card.climatology
    rivals = (f"{c.rival.name} {show.score(mean(c.rival.brier))}" for c in (usual, card.uniform))
    borne_out = f"the results bore out {show.percent(mean(record.realised), 1)}"
    return [
        Headline(
            "Scored",
            show.number(len(record)),
            _outcome_counts(card),
            f"{capital(show.plural(card.noun))} with a forecast made in time and a known outcome. "
            "Open and void ones are in no score.",
        ),
        Headline(
            "Brier score (lower is better)",
            show.score(mean(record.brier)),
            " · ".join(rivals) if len(record) else "",
            "The squared miss of the chances given, from 0 (perfect) to 1. Honest forecasts score "
            "best. Football papers often print twice this number.",
        ),
        Headline(
            f"Skill over {usual.rival.name}",
            show.percent(usual.skill if card.has_a_month else None, signed=True),
            evidence_so_far(usual) if card.has_a_month else awaits_history(card),
            f"How much of {usual.rival.name}'s Brier score the forecasts remove. 0% is no better "
            "than saying what is usual, and 100% is perfect.",
        ),
        Headline(
            "Determination (how sure)",
            show.percent(mean(record.expected), 1),
            borne_out if len(record) else "",
            "How sure the forecasts were, from 50% for a coin toss to 100% for certainty. If they "
            "were rightly so sure, the chance that they gave to what happened is the same.",
        ),
    ]


def _outcome_counts(card: Scorecard) -> str:
    record, questions = card.record, card.data.questions
    names = [
        outcomes[at]
        for outcomes, at in zip(questions.outcomes[record.rows], record.outcome, strict=True)
    ]
    usual = card.data.series.answer.outcomes
    counts = {"wet" if name == "rain" else name: names.count(name) for name in usual}
    if other := len(names) - sum(counts.values()):
        counts["other"] = other
    return ", ".join(f"{show.number(n)} {name}" for name, n in counts.items())


def understood(belief: Belief, question: Question) -> str:
    """What a field made of what was typed."""
    if isinstance(belief, Estimate):
        meaning = f"which should hold {show.RANGE_TIMES}" if belief.limits else "without a range"
        return f"{describe.belief(belief, question)}, {meaning}."
    chances = show.chances(belief.probabilities)
    if belief.odds:
        chances = f"Read as odds: {chances}"
    elif belief.range:
        chances += f", from {show.chance(belief.range[0])} to {show.chance(belief.range[1])}"
    remark = advice.certainty_remark(belief)
    return f"{chances}. {remark}".strip()


def _gain_in_words(gain: float, rival: str) -> str:
    if not direction(gain):
        return f"kept level with {rival}"
    verb, preposition = ("gained", "on") if gain > 0 else ("lost", "to")
    return f"{verb} {show.number(abs(gain), 2)} points {preposition} {rival}"


def earned(card: Scorecard, question_id: int) -> str:
    """What one outcome brought against both baselines; empty if it is not scored."""
    found = np.flatnonzero(card.record.ids == question_id)
    return " and ".join(
        _gain_in_words(float(comparison.gains[at]), comparison.rival.name)
        for at in found
        for comparison in (card.uniform, card.climatology)
    )
