"""Seasons and rounds for matches that come without them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from forecastdesk.model.records import Question, fold


def season_of(day: date) -> str:
    """The season, July to June, that a day falls in."""
    first_year = day.year - (day.month < 7)
    return f"{first_year}/{(first_year + 1) % 100:02}"


def inferred(new: Sequence[Question], held: Sequence[Question]) -> list[Question]:
    """A match's round is one more than its busier side has played in that season."""
    played: Counter[tuple[str, str, str]] = Counter()
    completed = {}
    for match in sorted([*held, *new], key=lambda match: match.cutoff):
        season = match.season or season_of(match.day)
        sides = [(match.competition, season, fold(side)) for side in (match.home, match.away)]
        number = int(match.round) if match.round.isdecimal() else 0
        for side in sides:
            played[side] = max(played[side] + 1, number)
        round_ = match.round or str(max(played[side] for side in sides))
        completed[match.id] = replace(match, season=season, round=round_)
    return [completed[match.id] for match in new]
