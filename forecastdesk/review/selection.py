"""The filters that drive every figure. They narrow what is scored, never a baseline's history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from forecastdesk.model.arrays import Bools, Ints, Objects, Questions, with_tag
from forecastdesk.model.choice import Scored
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import day_number
from forecastdesk.reconcile.rounds import COMPARED_BY


@dataclass(frozen=True)
class Selection:
    since: date | None = None
    until: date | None = None
    tag: str = ""
    choice: Scored | None = None  # None: as the series is set
    competitions: frozenset[str] = frozenset()
    season: str = ""
    round: str = ""

    def checked(self) -> "Selection":
        if self.since and self.until and self.since > self.until:
            raise InputError("The first day lies after the last.")
        return self

    def among(self, competitions: Iterable[str]) -> "Selection":
        """A round keeps its own."""
        return replace(self, competitions=self.competitions or frozenset(competitions))

    def includes(self, days: Ints, tags: Objects) -> Bools:
        first, last = (day_number(day) for day in (self.since or date.min, self.until or date.max))
        inside = (days >= first) & (days <= last)
        return np.asarray(inside & with_tag(tags, self.tag) if self.tag else inside)

    def covers(self, questions: Questions) -> Bools:
        inside = self.includes(questions.day, questions.tags)

        for wanted, part in (
            (self.competitions, "competition"),
            ({self.season} - {""}, "season"),
            ({self.round} - {""}, "round"),
        ):
            key, column = COMPARED_BY[part], getattr(questions, part)
            if keys := set(map(key, wanted)):
                names = {name for name in set(column) if key(name) in keys}
                inside &= np.array([name in names for name in column], bool)
        return np.asarray(inside)
