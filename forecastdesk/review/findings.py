"""Faults that are beyond chance, allowing for daily looks and for every group looked at."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, month_of
from forecastdesk.model.beliefs import NO_FAVOURITE
from forecastdesk.model.results import has_a_draw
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

    def part(self, where: str, inside: Bools) -> "_Group":
        return replace(self, where=where, members=self.members & inside)

    @property
    def error(self) -> float:
        return float((self.hit - self.chance)[self.members].sum())

    @property
    def mean_error(self) -> float:
        return self.error / int(self.members.sum())

    def excess(self, alpha: float, lead: int) -> float:
        """Above 1, the error is beyond chance."""
        variance = float((self.chance * (1 - self.chance))[self.members].sum())
        return abs(self.error) / float(evidence.chance_bound(variance, alpha, lead))


def _groups(card: Scorecard) -> Iterator[_Group]:
    """Yes/no questions keep their own groups beside those with more outcomes."""
    record, voice = card.record.judged, card.voice
    said, seen = record.probabilities, scores.happened(record.probabilities, record.outcome)
    two, more = record.is_two_way, ~record.is_two_way
    leading = record.leading_chance, (record.outcome == record.leading).astype(float)
    if two.any():
        every = _Group("", card.wording.happens, *leading, two)
        yield every
        yield every.part(f"When {voice.do('say')} under 50%", every.chance < 0.5)
        yield every.part(f"When {voice.do('say')} over 50%", every.chance > 0.5)
        yield from _slices(card, every)
    if more.any():
        has_one = record.leading != NO_FAVOURITE
        every = _Group("", f"{voice.your} favourite wins", *leading, more & has_one)
        yield every
        long_shots = (said <= _LONG_SHOT) & (np.arange(said.shape[1]) < record.sizes[:, None])
        together = (said * long_shots).sum(axis=1), (seen * long_shots).sum(axis=1)
        yield _Group("", "a long shot comes in", *together, more & long_shots.any(axis=1))
        for at, result in enumerate(card.subject.ranked_outcomes):
            yield _Group("", result, said[:, at], seen[:, at], has_a_draw(record.sizes))
        yield from _slices(card, every)


def _slices(card: Scorecard, every: _Group) -> Iterator[_Group]:
    record = card.record.judged
    for months in SEASONS if card.subject.has_seasons else ():
        yield every.part(f"From {season_name(months)}", np.isin(month_of(record.days), months))
    for tag, tagged in record.by_commonest_tags(_MOST_TAGS).items():
        if (tagged & every.members).any():
            yield every.part(f"Under the tag “{tag}”", tagged)


def findings(card: Scorecard) -> list[Finding]:
    """The broadest first. A part of a wider fault is named only where it is clearly worse."""
    groups = list(_groups(card))
    alpha = evidence.ALPHA / max(len(groups), 1)
    faulty = [group for group in groups if group.excess(alpha, card.lead) > 1]
    named: list[_Group] = []
    for group in sorted(
        faulty, key=lambda group: (bool(group.where), -group.excess(alpha, card.lead))
    ):
        if not any(_explains(wider, group) for wider in named):
            named.append(group)
    found = [_finding(card, group) for group in named[:MOST_FINDINGS]]
    if not found and (reading := commitment_fault(card)):
        found.append(
            Finding(
                f"Taken together, {card.voice.your} forecasts are {reading}.",
                card.record.judged.ids.tolist(),
            )
        )
    return found


def commitment_fault(card: Scorecard) -> str:
    """Empty while realised determination stays within chance of what was expected."""
    record = card.record.judged
    gap = float((record.realised - record.expected).sum())
    if not len(record) or abs(gap) <= record.reach_of_chance(card.lead)[-1]:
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
    return Finding(sentence, card.record.judged.ids[group.members].tolist())
