"""Faults that are beyond chance, allowing for daily looks and for every group looked at."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, month_of
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import capital
from forecastdesk.scoring import evidence, scores
from forecastdesk.text import show

MOST_FINDINGS = 3
# Named by their months, which hold in both hemispheres.
SEASONS = ((11, 0, 1), (2, 3, 4), (5, 6, 7), (8, 9, 10))
_MOST_TAGS = 20
_LONG_SHOT = 0.2


def season_name(months: tuple[int, ...], *, short: bool = False) -> str:
    first, last = (show.month(months[at], short=short) for at in (0, -1))
    return f"{first}–{last}" if short else f"{first} to {last}"


@dataclass(frozen=True)
class Finding:
    sentence: str
    ids: list[int]


@dataclass(frozen=True)
class _Group:
    """One event on each of some questions."""

    where: str  # empty for all questions
    event: str  # "it rains"
    chance: Floats
    hit: Floats
    members: Bools

    @property
    def error(self) -> float:
        return float((self.hit - self.chance)[self.members].sum())

    @property
    def mean_error(self) -> float:
        return self.error / int(self.members.sum())

    def excess(self, alpha: float) -> float:
        """Above 1, the error is beyond chance."""
        variance = float((self.chance * (1 - self.chance))[self.members].sum())
        return abs(self.error) / float(evidence.chance_bound(variance, alpha))


def _groups(card: Scorecard) -> Iterator[_Group]:
    record, voice = card.record, card.voice
    said, seen = record.probabilities, scores.happened(record.probabilities, record.outcome)
    everything, each = np.ones(len(record), bool), np.arange(len(record))
    if record.is_yes_no:
        event, chance, hit = card.wording.happens, said[:, 0], seen[:, 0]
        yield _Group("", event, chance, hit, everything)
        yield _Group(f"When {voice.do('say')} under 50%", event, chance, hit, chance < 0.5)
        yield _Group(f"When {voice.do('say')} over 50%", event, chance, hit, chance > 0.5)
    else:
        # One event that stands for each question, for the seasons and tags below.
        event = f"{voice.your} favourite wins"
        chance, hit = said.max(axis=1), seen[each, said.argmax(axis=1)]
        yield _Group("", event, chance, hit, everything)
        long_shots = said <= _LONG_SHOT
        together = (said * long_shots).sum(axis=1), (seen * long_shots).sum(axis=1)
        yield _Group("", "a long shot comes in", *together, everything)
        for at, result in enumerate(card.subject.ranked_outcomes if said.shape[1] > 2 else ()):
            yield _Group("", result, said[:, at], seen[:, at], record.sizes == 3)
    if card.subject.has_seasons:
        for months in SEASONS:
            inside = np.isin(month_of(record.days), months)
            yield _Group(f"From {season_name(months)}", event, chance, hit, inside)
    questions = card.data.questions
    tagged = {tag: questions.tagged(tag)[record.rows] for tag in questions.all_tags()[:200]}
    for tag in sorted(tagged, key=lambda tag: -tagged[tag].sum())[:_MOST_TAGS]:
        yield _Group(f"Under the tag “{tag}”", event, chance, hit, tagged[tag])


def findings(card: Scorecard) -> list[Finding]:
    """The broadest first. A part of a wider fault is named only where it is clearly worse."""
    groups = list(_groups(card)) if len(card.record) else []
    alpha = evidence.ALPHA / max(len(groups), 1)
    faulty = [group for group in groups if group.excess(alpha) > 1]
    named: list[_Group] = []
    for group in sorted(faulty, key=lambda group: (bool(group.where), -group.excess(alpha))):
        if not any(_explains(wider, group) for wider in named):
            named.append(group)
    found = [_finding(card, group) for group in named[:MOST_FINDINGS]]
    if not found and (reading := commitment_fault(card)):
        found.append(
            Finding(
                f"Taken together, {card.voice.your} forecasts are {reading}.",
                card.record.ids.tolist(),
            )
        )
    return found


def commitment_fault(card: Scorecard) -> str:
    """Empty while realised determination stays within chance of what was expected."""
    record = card.record
    gap = float((record.realised - record.expected).sum())
    variance = float(scores.determination_variance(record.probabilities).sum())
    if abs(gap) <= evidence.chance_bound(variance):
        return ""
    return "overconfident so far" if gap < 0 else "more timid than needed so far"


def _explains(wider: _Group, group: _Group) -> bool:
    return (
        wider.event == group.event
        and bool(wider.members[group.members].all())
        and 0 < group.mean_error / wider.mean_error < 1.5
    )


def _finding(card: Scorecard, group: _Group) -> Finding:
    expected, came = group.chance[group.members].sum(), group.hit[group.members].sum()
    counted = f" {card.wording.events}" if group.event == card.wording.happens else ""
    counts = show.number(expected) + counted
    claim = (
        f"{group.event} {'more' if group.error > 0 else 'less'} often than {card.voice.do('say')}"
    )
    opening = f"{group.where}, {claim}" if group.where else capital(claim)
    sentence = f"{opening}: {counts} expected, {show.number(came)} came."
    return Finding(sentence, card.record.ids[group.members].tolist())
