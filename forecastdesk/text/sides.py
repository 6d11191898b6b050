"""Finds the teams that a line names, however shortly: "Bayern", "Schalke 04" or "koln"."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from forecastdesk import RESOURCES
from forecastdesk.model.names import fold
from forecastdesk.model.records import HOME_AWAY, Question
from forecastdesk.text.due_dates import ANY_WEEKDAY

_TOKEN = re.compile(r"[^\W\d_]+|(?<![\d:.,+-])(?<!\b\d[–—])(?<!\b\d [-–—:] )\d+(?![\d:%]|[.,-]\d)")
_SHORTEST = 3
# These begin names, and in a chat mean something else.
_COMMON = re.compile(rf"the|and|der|die|und|for|win|not|was|all|new|{ANY_WEEKDAY}")


@lru_cache(maxsize=65536)
def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode()
    return "united" if letters == "utd" else re.sub(r"(?<=[aou])e", "", letters) or word.casefold()


def _words(name: str) -> list[str]:
    return [_plain(word) for word in re.findall(r"[^\W\d_]+|\d+", name)]


@cache
def _nicknames() -> list[tuple[str, list[str]]]:
    known = tomllib.loads((RESOURCES / "nicknames.toml").read_text("utf-8"))
    return [(_plain(word), nicknames) for word, nicknames in known.items()]


def _nicknames_of(spellings: Mapping[str, str]) -> dict[str, str]:
    names = [(_words(name), team) for name, team in spellings.items()]
    found: dict[str, str] = {}
    for word, nicknames in _nicknames():
        teams = {team for words, team in names if word in words}
        found |= dict.fromkeys(nicknames, teams.pop()) if len(teams) == 1 else {}
    return found


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    teams: frozenset[str]  # folded; several where the words fit more than one


class SideFinder:
    def __init__(self, spellings: Mapping[str, str]) -> None:
        """`spellings` gives the folded team for each of its names."""
        self._by_start: dict[str, set[str]] = defaultdict(set)
        self._by_whole: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[tuple[str, ...], str] = {}
        for name, team in (_nicknames_of(spellings) | dict(spellings)).items():
            words = _words(name)
            self._by_name[tuple(words)] = team
            for word in words:
                self._by_whole[word].add(team)
                is_name = word.isalpha() and (len(word) >= _SHORTEST or len(words) == 1)
                for length in range(min(_SHORTEST, len(word)), len(word) + 1) if is_name else ():
                    if length != len(word) - 1:  # Bayer is not short for Bayern
                        self._by_start[word[:length]].add(team)
                if len(word) > 7:  # Gladbach, of Mönchengladbach
                    self._by_start[word[-8:]].add(team)
        for word in filter(_COMMON.fullmatch, self._by_start.keys() - self._by_whole.keys()):
            del self._by_start[word]
        self._wholes: dict[str, frozenset[str]] = {}

    @classmethod
    def of(cls, teams: Iterable[str], aliases: Mapping[str, str]) -> "SideFinder":
        """The teams are folded."""
        own = {team: team for team in teams}
        # One may itself stand here under a nickname.
        here = {fold(aliases[team]): team for team in own if team in aliases} | own
        nicknames = {name: here[fold(team)] for name, team in aliases.items() if fold(team) in here}
        return cls(here | nicknames)

    @classmethod
    def for_matches(cls, matches: Iterable[Question], aliases: Mapping[str, str]) -> "SideFinder":
        sides = {side for match in matches for side in (match.home, match.away) if side}
        return cls.of(map(fold, sides), aliases)

    def mentions(self, line: str) -> list[Mention]:
        if self._by_start.keys().isdisjoint(map(_plain, _TOKEN.findall(line))):
            return []
        tokens = [(found.start(), found.end(), _plain(found[0])) for found in _TOKEN.finditer(line)]
        found: list[Mention] = []
        at = taken = 0
        while at < len(tokens):
            teams = self._by_start.get(tokens[at][2])
            if not teams:
                at += 1
                continue
            first = last = at
            while (
                last + 1 < len(tokens)
                and (more := teams & self._beside(line, tokens, last + 1, last))
                and not self._is_named_again(tuple(word for *_, word in tokens[at : last + 2]))
            ):
                teams, last = more, last + 1
            while first > taken and (more := teams & self._beside(line, tokens, first - 1, first)):
                teams, first = more, first - 1
            whole = self._by_name.get(tuple(word for *_, word in tokens[first : last + 1]))
            found.append(
                Mention(tokens[first][0], tokens[last][1], frozenset([whole] if whole else teams))
            )
            at = taken = last + 1
        return found

    def _is_named_again(self, words: tuple[str, ...]) -> bool:
        """By the last of them, unless a name goes so, as San Martín de San Juan does."""
        is_repeated = words[-1] in (words[0], words[-2])
        return is_repeated and not any(name[: len(words)] == words for name in self._by_name)

    def whole(self, words: str) -> frozenset[str]:
        """The teams, only if all the words name them: "Arsenal Women" is not Arsenal."""
        if words not in self._wholes:
            found = self.mentions(words)
            is_whole = found and (found[0].start, found[0].end) == (0, len(words))
            self._wholes[words] = found[0].teams if is_whole else frozenset()
        return self._wholes[words]

    def _beside(
        self, line: str, tokens: list[tuple[int, int, str]], at: int, within: int
    ) -> set[str]:
        """The teams whose name the next word could go on with. A lone digit after it is a pick."""
        left, right = sorted((at, within))
        between, word = line[tokens[left][1] : tokens[right][0]], tokens[at][2]
        if not re.fullmatch(r"\.? ?|['’-]| & ", between) or (
            len(word) == 1 and at > within and between == " "
        ):
            return set()
        return self._by_whole.get(word, set()) | self._by_start.get(word, set())


def side_among(teams: Container[str], match: Question) -> str:
    """ "home" or "away", if just one of its sides is among these folded teams. Otherwise empty."""
    sides = zip(HOME_AWAY, (match.home, match.away), strict=True)
    fitting = [side for side, team in sides if fold(team) in teams]
    return fitting[0] if len(fitting) == 1 else ""
