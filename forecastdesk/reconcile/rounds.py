"""Seasons and rounds for matches that come without them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime

from msgspec.structs import replace

from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Question, Round, fold
from forecastdesk.text import show


def season_of(day: date) -> str:
    """The season, July to June, that a day falls in."""
    first_year = day.year if day.month >= 7 else day.year - 1
    return f"{first_year}/{(first_year + 1) % 100:02}"


def inferred(new: Sequence[Question], held: Iterable[Question]) -> list[Question]:
    """A match's round is one more than its busier side has played in that season."""
    if not any(question.home for question in new):
        return list(new)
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


def by_round(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Questions by the name of their round, or else of their week."""
    rounds: dict[str, list[Entry]] = {}
    named: dict[str, Round] = {}
    for entry in entries:
        question = entry.question
        if found := question.in_round:
            is_first = named.setdefault(found.title, found) == found
            name = found.title if is_first else f"{found.title} {found.season}"
        else:
            name = f"Week of {show.day(question.day - question.day.weekday() * DAY)}"
        rounds.setdefault(name, []).append(entry)
    return rounds


def next_to_close(rounds: Mapping[str, Sequence[Entry]], now: datetime) -> str:
    """The round with the next cut-off, or else the last one."""
    closing = [
        (entry.question.cutoff, name)
        for name, entries in rounds.items()
        for entry in entries
        if entry.question.cutoff > now
    ]
    return min(closing)[1] if closing else next(reversed(list(rounds)), "")
