"""Seasons and rounds for matches that come without them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from msgspec.structs import replace

from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.text import typed_names

_LONGEST_PAUSE, _LONGEST_ROUND = timedelta(days=2, hours=12), timedelta(days=7)


# What a spelling is compared by. A series stores one spelling of each, and groups by that.
COMPARED_BY: dict[str, Callable[[str], str]] = {
    "competition": fold,
    "season": fold,
    "round": typed_names.round_key,
}


def season_of(match: Question) -> str:
    """Unless it is stated, the one from July to June that its day falls in."""
    first_year = match.day.year - (match.day.month < 7)
    return match.season or f"{first_year}/{(first_year + 1) % 100:02}"


def round_key(match: Question) -> Hashable:
    return _key(match.competition, season_of(match), match.round)


def _key(*names: str) -> Hashable:
    return tuple(key(name) for key, name in zip(COMPARED_BY.values(), names, strict=True))


class Spellings:
    """Of the competitions, seasons and rounds that a series holds. It learns those that are new."""

    def __init__(self, held: Iterable[tuple[str, str, str]]) -> None:
        self._rounds: dict[Hashable, set[str]] = defaultdict(set)
        self._names: dict[tuple[str, str], str] = {}
        for competition, season, name in held:
            self._spelt("competition", competition)
            self._spelt("season", season)
            self._rounds[_key(competition, season, name)].add(name)

    def _spelt(self, part: str, name: str) -> str:
        return self._names.setdefault((part, COMPARED_BY[part](name)), name)

    def applied_to(self, match: Question) -> Question:
        known = self._rounds[round_key(match)]
        if not known:
            known.add(match.round)
        return replace(
            match,
            competition=self._spelt("competition", match.competition),
            season=self._spelt("season", match.season),
            round=match.round if match.round in known else min(known),
        )


def with_season(match: Question) -> Question:
    """Its round, unless that is stated, is left to `renumbered`."""
    if not match.home:
        return match
    return replace(match, season=season_of(match), round_is_inferred=not match.round)


@dataclass
class _Group:
    matches: list[Question]
    name: str = ""
    sides: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.sides = {side for match in self.matches for side in match.sides}
        self.middle = self.matches[len(self.matches) // 2].first_cutoff

    def add(self, match: Question) -> None:
        self.matches.append(match)
        self.sides |= match.sides


def _close_in_time(matches: Sequence[Question]) -> list[_Group]:
    """Cut into runs in which no side plays twice, such that the runs are as full as can be."""
    best, starts = [0], [0]
    sides, times = [match.sides for match in matches], [match.first_cutoff for match in matches]
    for end in range(1, len(matches) + 1):
        options, seen = [], set[str]()
        for start in range(end - 1, -1, -1):
            has_paused = start < end - 1 and times[start + 1] - times[start] > _LONGEST_PAUSE
            if has_paused or times[end - 1] - times[start] > _LONGEST_ROUND or seen & sides[start]:
                break
            seen |= sides[start]
            options.append((best[start] + (end - start) ** 2, start))
        worth, start = max(options)
        best.append(worth)
        starts.append(start)
    groups, end = [], len(matches)
    while end:
        groups.append(_Group(list(matches[starts[end] : end])))
        end = starts[end]
    return groups[::-1]


def _place(loose: list[Question], rounds: list[_Group]) -> list[Question]:
    """Each into the nearest round that lacks both its sides; the one with fewest choices first."""
    while True:
        homes = {m.id: [each for each in rounds if each.sides.isdisjoint(m.sides)] for m in loose}
        match = min((m for m in loose if homes[m.id]), key=lambda m: len(homes[m.id]), default=None)
        if match is None:
            return loose
        when = match.first_cutoff
        min(homes[match.id], key=lambda each: (-len(each.matches), abs(each.middle - when))).add(
            match
        )
        loose = [each for each in loose if each is not match]


def _rounds_of(season: Sequence[Question]) -> list[_Group]:
    stated = defaultdict(list)
    for match in season:
        if not match.round_is_inferred:
            stated[match.round].append(match)
    groups = _close_in_time([match for match in season if match.round_is_inferred])
    rounds = [_Group(matches, name) for name, matches in stated.items() if name]
    # Only a round that most sides have played in can be said to lack a match.
    half = len({side for match in season for side in match.sides}) / 4
    rounds += [group for group in groups if len(group.matches) > half]
    loose = [match for group in groups if len(group.matches) <= half for match in group.matches]
    loose = _place(loose, [each for each in rounds if len(each.matches) > half])
    rest = sorted(_close_in_time(loose), key=lambda group: -len(group.matches))
    is_league = bool(rounds)
    while rest:
        rounds.append(largest := rest.pop(0))
        if is_league and len(largest.matches) > 1:  # a round that was put off piece by piece
            later = [m for group in rest for m in group.matches if m.first_cutoff > largest.middle]
            earlier = [m for group in rest for m in group.matches if m not in later]
            loose = sorted(earlier + _place(later, [largest]), key=lambda m: m.first_cutoff)
            rest = sorted(_close_in_time(loose), key=lambda group: -len(group.matches))
    return sorted(rounds, key=lambda group: group.middle)


def renumbered(matches: Iterable[Question]) -> list[Question]:
    """Those of whole seasons' matches whose inferred round is now another."""
    seasons = defaultdict(list)
    for match in sorted(matches, key=lambda each: (each.first_cutoff, each.id)):
        seasons[match.competition, match.season].append(match)
    changed = []
    for season in (each for each in seasons.values() if any(m.round_is_inferred for m in each)):
        groups, number = _rounds_of(season), 0
        taken = {typed_names.round_name(group.name) for group in groups}
        for group in groups:
            if (bare := typed_names.round_name(group.name)).isdecimal():
                number = int(bare)
            while not group.name:
                number += 1
                group.name = "" if str(number) in taken else str(number)
            changed += [
                replace(m, round=group.name) for m in group.matches if m.round != group.name
            ]
    return changed
