"""Text without stamps, as it is pasted: cells for a grid, or lines under names."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from forecastdesk.model.club import USUAL_CONFIDENCE
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import Message
from forecastdesk.model.names import fold
from forecastdesk.model.records import HOME_AWAY, Entry
from forecastdesk.model.series import Series
from forecastdesk.reconcile.chat import TipFinder
from forecastdesk.text import chat_doubts, chat_lines, describe, tips
from forecastdesk.text.outcome_words import teams_backed
from forecastdesk.text.sides import SideFinder, side_among

_A_WORD_OR_NAME = re.compile(r"[^\W\d_]{3,}|[^\W\d_]{2}:")
_ROWS_TO_TELL = 3  # so often in a row, two members hardly pick home and then away


@dataclass
class GridTips:
    tips: dict[tuple[str, int], str] = field(default_factory=dict)  # by member and question's place
    unread: list[str] = field(default_factory=list)


def messages_in(text: str, finder: TipFinder, speaker: str) -> list[Message]:
    """A line "Anna:" changes the speaker."""
    said: list[tuple[str, list[str]]] = [(speaker, [])]
    for line in text.splitlines():
        name, rest = ("", line) if finder.is_of_the_ballot(line) else finder.speaker_in(line)
        if name:
            said.append((name, [rest]))
        else:
            said[-1][1].append(line)
    return [Message(name, None, "\n".join(lines)) for name, lines in said if any(lines)]


def for_a_grid(
    series: Series,
    text: str,
    entries: Sequence[Entry],
    names: Sequence[str],
    top: int,
    sent_ballots: Mapping[datetime, Sequence[int]] | None = None,
) -> GridTips:
    """Cells go in from row `top` and the first of `names`; words are read as a chat."""
    grid = GridTips()
    rows = [list(map(fold, line.split("\t"))) for line in text.splitlines()]
    sides = SideFinder.for_matches((each.question for each in entries), series.aids.aliases)
    are_cells = _are_cells(text, entries, sides, _sides_as_picks(rows, sides))
    is_by_match = bool(rows) and all(_begins_with_a_match(row, entries, sides) for row in rows)
    if are_cells and is_by_match and len(rows) < _ROWS_TO_TELL and len(rows[0]) <= len(names):
        grid.unread.append(
            "The first two columns may be members' picks, or name each match. "
            "Write the picks as 1, X and 2, and leave out any columns of teams."
        )
        return grid
    if is_by_match or not are_cells:
        finder = TipFinder(series, entries, sent_ballots)
        lines = _without_rows_of_cells(grid, text, finder, entries)
        _take_lines(grid, finder, lines, entries, next(iter(names), ""))
        return grid
    for place, line in enumerate(text.splitlines(), top):
        cells = line.split("\t")
        if place >= len(entries) or len(cells) > len(names):
            grid.unread.append(f"“{line[:60]}” does not fit in the grid.")
        else:
            grid.tips |= {
                (name, place): cell.strip()
                for name, cell in zip(names, cells, strict=False)
                if cell.strip()
            }
    for name in names:
        _hold_back_unclear_scales(grid, name, entries)
    return grid


def _hold_back_unclear_scales(grid: GridTips, name: str, entries: Sequence[Entry]) -> None:
    own = {
        place: tip
        for place, entry in enumerate(entries)
        if (tip := grid.tips.get((name, place))) and tips.may_be_one_chance(tip, entry.question)
    }
    unclear = chat_doubts.of_their_scale(list(own.values()))
    grid.unread += [f"{name}: {doubt}" for doubt in unclear.values()]
    for place, tip in own.items():
        if tip in unclear:
            del grid.tips[name, place]


def _are_cells(text: str, entries: Sequence[Entry], finder: SideFinder, sides: set[str]) -> bool:
    """Without words or, between tabs, with none but tips."""
    worded = [cell for cell in re.split(r"[\t\n]", text) if _A_WORD_OR_NAME.search(cell)]
    names = sides | {fold(name) for each in entries for name in each.question.outcomes}
    are_tips = (fold(cell) in names or _is_a_tip(cell, entries, finder) for cell in set(worded))
    return not worded or ("\t" in text and all(are_tips))


def _is_a_tip(cell: str, entries: Sequence[Entry], finder: SideFinder) -> bool:
    """Without a side's name."""
    is_read = not finder.mentions(cell) and _reads_as_a_tip(cell, entries)
    return is_read or tips.can_only_be_a_tip(cell.strip())


def _reads_as_a_tip(text: str, entries: Sequence[Entry]) -> bool:
    """On any of these."""
    for entry in entries:
        with suppress(InputError):
            return bool(tips.read_tip(text, entry.question, USUAL_CONFIDENCE))
    return False


def _sides_as_picks(rows: Sequence[list[str]], finder: SideFinder) -> set[str]:
    """Beside a tip, a side says which match that is for. Only a full row of sides is picks."""
    sides = {cell for row in rows for cell in row if teams_backed(cell, finder)}
    width = max(map(len, rows), default=0)
    return sides if any(len(row) == width and sides.issuperset(row) for row in rows) else set()


def _begins_with_a_match(row: Sequence[str], entries: Sequence[Entry], finder: SideFinder) -> bool:
    named = [finder.whole(cell) for cell in row[:2]]
    return any(
        tuple(side_among(teams, entry.question) for teams in named) == HOME_AWAY
        for entry in entries
    )


def _without_rows_of_cells(
    grid: GridTips, text: str, finder: TipFinder, entries: Sequence[Entry]
) -> str:
    """Under nobody's name, bare cells may be several members' tips, and no one's list."""
    lines = text.splitlines()
    unnamed = list(takewhile(lambda line: not finder.speaker_in(line)[0], lines))
    rows = [line for line in unnamed if "\t" in line.strip()]
    bare = [row for row in rows if _is_bare(row) and not _is_one_tip(row, entries)]
    grid.unread += [f"“{row[:60]}” is a row of cells, among other lines." for row in bare]
    return "\n".join([*(line for line in unnamed if line not in bare), *lines[len(unnamed) :]])


def _is_one_tip(row: str, entries: Sequence[Entry]) -> bool:
    """Behind its number in a list, or as three chances or odds that belong together."""
    is_a_set = len(row.split()) > 2 and _reads_as_a_tip(row, entries)
    return is_a_set or bool(re.match(r"\d\d?[.)]\t", row))


def _is_bare(line: str) -> bool:
    return chat_lines.is_bare(chat_lines.in_signs(chat_lines.cleaned(line)))


def _take_lines(
    grid: GridTips, finder: TipFinder, text: str, entries: Sequence[Entry], speaker: str
) -> None:
    for message in messages_in(text, finder, speaker):
        found, talk = finder.tips_and_talk(message)
        for tip in found:
            if tip.is_sure and tip.entry and tip.belief:
                grid.tips[message.sender, entries.index(tip.entry)] = describe.as_tip(
                    tip.belief, tip.entry.question
                )
            else:
                grid.unread.append(f"{message.sender}, “{tip.line[:60]}”: {tip.doubt}".lstrip(", "))
        for line in map(str.strip, talk):
            if not chat_lines.is_heading(line.rstrip(":")):
                grid.unread.append(
                    f"{message.sender}, “{line[:60]}”: It is no tip on these questions.".lstrip(
                        ", "
                    )
                )
