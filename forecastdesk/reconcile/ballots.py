"""A club's rounds as they are tipped on: each one's matches in order, and when it runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

import numpy as np

from forecastdesk.model.arrays import Bools, Floats, Ints
from forecastdesk.model.deadlines import misses, was_known_by
from forecastdesk.model.moments import DAY, EPOCH, from_micros, to_micros
from forecastdesk.model.records import Entry, Round
from forecastdesk.text import show

_APART_MICROS = 4 * 86400 * 10**6


def _on_time(times: Floats) -> Bools:
    """Of one round's first cut-offs: the largest cluster. The rest were rearranged."""
    ordered = np.sort(times)
    cluster = np.cumsum(np.diff(ordered, prepend=ordered[0]) >= _APART_MICROS)
    kept = ordered[cluster == np.bincount(cluster).argmax()]
    return np.asarray((times >= kept[0]) & (times <= kept[-1]))


class Tipped(NamedTuple):
    """The questions of one round, by their places."""

    rows: Ints
    is_on_time: Bools  # of each of those
    end: float


def by_round(
    named: Sequence[Round | None], days: Sequence[date], planned: Floats, cutoffs: Floats
) -> dict[Round | date, Tipped]:
    """Questions without a round are tipped on by the week, from its Monday.

    A match that was only moved by a day or two is still part of its round.
    """
    places: dict[Round | date, list[int]] = defaultdict(list)
    for row, (stated, day) in enumerate(zip(named, days, strict=True)):
        places[stated or day - day.weekday() * DAY].append(row)
    rounds = {}
    for key, rows in places.items():
        is_a_week = isinstance(key, date)
        kept = _on_time(planned[rows]) | is_a_week
        last, moved_to = planned[rows][kept].max(), cutoffs[rows][kept]
        later = () if is_a_week else moved_to[moved_to <= last + _APART_MICROS / 2]
        rounds[key] = Tipped(np.array(rows), kept, float(max([last, *later])))
    return rounds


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
        return [entry for entry in self.entries if self.covers(entry.question.cutoff)]

    def has_more_to_come(self, moment: datetime) -> bool:
        return not all(was_known_by(entry, moment) for entry in self.in_place)

    def covers(self, moment: datetime) -> bool:
        return misses(moment, self.opens) and not misses(moment, self.closes)

    @property
    def all_entries(self) -> list[Entry]:
        return [*self.entries, *self.rearranged]


def _names(rounds: Iterable[Round | date]) -> Iterator[str]:
    """A title that comes again gains its season."""
    titles = set()
    for each in rounds:
        if isinstance(each, date):
            yield f"Week of {show.day(each)}"
        else:
            yield f"{each.title} {each.season}" if each.title in titles else each.title
            titles.add(each.title)


def ballots_of(entries: Iterable[Entry]) -> list[Ballot]:
    """In the order in which they close. A rearranged match moves no round."""
    ordered = sorted(entries, key=lambda each: (each.question.first_cutoff, each.question.id))
    questions = [entry.question for entry in ordered]
    rounds = by_round(
        [each.in_round for each in questions],
        [each.day for each in questions],
        np.array([to_micros(each.first_cutoff) for each in questions], float),
        np.array([to_micros(each.cutoff) for each in questions], float),
    )
    named = zip(_names(rounds), rounds.values(), strict=True)
    ballots: list[Ballot] = []
    for name, (rows, is_on_time, end) in sorted(named, key=lambda pair: pair[1].end):
        core, rest = ([ordered[at] for at in rows[part]] for part in (is_on_time, ~is_on_time))
        first = core[0].question.first_cutoff
        before = (each.closes for each in reversed(ballots) if each.closes < first)
        ballots.append(Ballot(name, core, rest, next(before, EPOCH), from_micros(int(end))))
    return ballots


def under_way_or_next(ballots: Sequence[Ballot], moment: datetime) -> Ballot | None:
    """A round whose matches have all been put off or called off is neither."""
    still_open = (each for each in ballots if not misses(moment, each.closes))
    return next((each for each in still_open if each.has_more_to_come(moment)), None)


def for_a_message(ballots: Sequence[Ballot], sent: datetime | None) -> Ballot | None:
    """Without a stamp, there is only the round that it is pasted into."""
    return under_way_or_next(ballots, sent) if sent else next(iter(ballots), None)


def to_take_tips_for(ballots: Sequence[Ballot], moment: datetime) -> Ballot | None:
    """For tips without a stamp. When no round is left, they are late ones for the last."""
    return under_way_or_next(ballots, moment) or next(reversed(ballots), None)


def headline(club: str, round_name: str) -> str:
    """Without a colon, which in a member's copy would put the tips under a name."""
    return f"{club} · {round_name.removesuffix(f' {club}')}".replace(":", "")
