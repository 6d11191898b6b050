"""A club's rounds as they are tipped on: each one's matches in order, and when it runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from forecastdesk.model.arrays import Bools, Floats
from forecastdesk.model.moments import DAY, EPOCH, from_micros, to_micros
from forecastdesk.model.records import Entry, Round
from forecastdesk.text import show

_APART_MICROS = 4 * 86400 * 10**6


def on_time(times: Floats) -> Bools:
    """Of one round's first cut-offs: the largest cluster. The rest were rearranged."""
    ordered = np.sort(times)
    cluster = np.cumsum(np.diff(ordered, prepend=ordered[0]) >= _APART_MICROS)
    kept = ordered[cluster == np.bincount(cluster).argmax()]
    return np.asarray((times >= kept[0]) & (times <= kept[-1]))


def tipped_with(named: Round | None, day: date) -> Round | date:
    """A question's round. Those without one are tipped on by the week, from its Monday."""
    return named or day - day.weekday() * DAY


def round_end(planned: Floats, cutoffs: Floats, *, is_a_week: bool) -> float:
    """A match that was only moved by a day or two is still part of its round."""
    if is_a_week:
        return float(planned.max())
    kept = on_time(planned)
    last = planned[kept].max()
    return float(np.r_[last, cutoffs[kept & (cutoffs <= last + _APART_MICROS / 2)]].max())


@dataclass(frozen=True)
class Ballot:
    name: str
    entries: Sequence[Entry]  # as first planned, without those that were always elsewhere
    rearranged: Sequence[Entry]
    opens: datetime  # the last cut-off of the round before
    closes: datetime

    @property
    def in_place(self) -> list[Entry]:
        """Those that are still played within the round."""
        return [
            entry for entry in self.entries if self.opens < entry.question.cutoff <= self.closes
        ]

    @property
    def all_entries(self) -> list[Entry]:
        return [*self.entries, *self.rearranged]


def _by_round(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Questions by the name of their round, or else of their week."""
    rounds: dict[str, list[Entry]] = {}
    named: dict[str, Round] = {}
    for entry in sorted(entries, key=lambda each: (each.question.first_cutoff, each.question.id)):
        question = entry.question
        found = tipped_with(question.in_round, question.day)
        if isinstance(found, Round):
            is_first = named.setdefault(found.title, found) == found
            name = found.title if is_first else f"{found.title} {found.season}"
        else:
            name = f"Week of {show.day(found)}"
        rounds.setdefault(name, []).append(entry)
    return rounds


def ballots_of(entries: Iterable[Entry]) -> list[Ballot]:
    """In the order in which they close. A rearranged match moves no round."""
    found = []
    for name, members in _by_round(entries).items():
        is_week = members[0].question.in_round is None
        planned, cutoffs = np.array(
            [(to_micros(e.question.first_cutoff), to_micros(e.question.cutoff)) for e in members],
            float,
        ).T
        core = [
            e for e, is_kept in zip(members, on_time(planned) | is_week, strict=True) if is_kept
        ]
        closes = from_micros(int(round_end(planned, cutoffs, is_a_week=is_week)))
        found.append((closes, name, core, [entry for entry in members if entry not in core]))

    ballots: list[Ballot] = []
    for closes, name, core, rest in sorted(found, key=lambda each: each[0]):
        first = min(entry.question.first_cutoff for entry in core)
        before = (each.closes for each in reversed(ballots) if each.closes < first)
        ballots.append(Ballot(name, core, rest, next(before, EPOCH), closes))
    return ballots


def under_way_or_next(ballots: Sequence[Ballot], moment: datetime) -> Ballot | None:
    """A round whose matches have all been put off is neither."""
    return next((each for each in ballots if each.closes >= moment and each.in_place), None)


def for_a_message(ballots: Sequence[Ballot], sent: datetime | None) -> Ballot | None:
    """Without a stamp, there is only the round that it is pasted into."""
    return under_way_or_next(ballots, sent) if sent else next(iter(ballots), None)


def to_take_tips_for(ballots: Sequence[Ballot], moment: datetime) -> Ballot | None:
    """For tips without a stamp. When no round is left, they are late ones for the last."""
    return under_way_or_next(ballots, moment) or next(reversed(ballots), None)


def headline(club: str, round_name: str) -> str:
    """Without a colon, which in a member's copy would put the tips under a name."""
    return f"{club} · {round_name.removesuffix(f' {club}')}".replace(":", "")
