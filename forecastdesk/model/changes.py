"""What a write changed, and who made it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto


class Author(Enum):
    USER = auto()  # the only one whose writes can be undone
    CLUB = auto()  # seats, keys and what other journals sent
    JOB = auto()  # work in the background, such as fetching the weather
    OUTSIDE = auto()  # another program, or another copy of the file


@dataclass(frozen=True)
class Changes:
    authors: frozenset[Author] = frozenset()
    # By series, the days of the questions that changed. None: any of them may have.
    days: Mapping[int, frozenset[date] | None] = field(default_factory=dict)
    everything: bool = False

    def affects(self, series_id: int) -> bool:
        return self.everything or series_id in self.days

    def days_in(self, series_id: int) -> frozenset[date] | None:
        return None if self.everything else self.days.get(series_id, frozenset())

    def __or__(self, other: "Changes") -> "Changes":
        days = {}
        for series_id in self.days.keys() | other.days.keys():
            ours, theirs = self.days_in(series_id), other.days_in(series_id)
            days[series_id] = None if ours is None or theirs is None else ours | theirs
        return Changes(self.authors | other.authors, days, self.everything or other.everything)


EVERYTHING_CHANGED = Changes(frozenset({Author.OUTSIDE}), everything=True)
