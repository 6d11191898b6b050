"""A round's questions as a spreadsheet for members to fill in, and their answers back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from forecastdesk.exchange.cells import joined
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.spreadsheet import Cell
from forecastdesk.exchange.tables.readers import reader_for
from forecastdesk.journal.journal import Journal
from forecastdesk.model import choice
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.reconcile import pairing
from forecastdesk.reconcile.merge import renamed
from forecastdesk.reconcile.pasted import GridTips
from forecastdesk.text import advice, describe, show
from forecastdesk.workflows import exporting, importing

_OUTCOMES = "Outcomes"
_NAMELESS = "?"


def _rows(
    series: Series, questions: Sequence[Question], names: Sequence[str]
) -> Iterator[Sequence[Cell]]:
    about = reader_for(series).tip_columns
    yield [f"Under Tip, give {advice.how_to_tip(questions)}."]
    yield ["Date", "Name", *about, "Tip"]
    for name in names or [""]:
        for question in questions:
            kickoff = describe.kickoff(series, question)
            cells = {"Kick-off": kickoff, "Home": question.home, "Away": question.away}
            cells |= {"Question": question.title, _OUTCOMES: joined(question.outcomes)}
            yield [question.day, name, *(cells[heading] for heading in about), ""]


def write(
    journal: Journal,
    series: Series,
    questions: Sequence[Question],
    names: Sequence[str],
    path: Path,
) -> None:
    """With rows for each of the others. The owner tips in the window."""
    others = [name for name in names if name != journal.settings().owner]
    exporting.write_table(path, _rows(series, questions, others))


def read(
    journal: Journal, series: Series, questions: Sequence[Question], source: Source
) -> GridTips:
    """The tips on a filled-in sheet, as they would be typed into the grid."""
    options = Options(forecaster=_NAMELESS, skip_bad_rows=True)
    request = importing.Request(source, series.name, options)
    found, chat = importing.preview(journal, request), GridTips()
    found.checked_plan()
    entries = renamed(found.batch.entries, series) if found.batch else []
    chat.unread += map(str, found.batch.bad_rows) if found.batch else []
    by_member: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for name, own in entry.by_each().items():
            by_member[name].append(own)
    for own_entries in by_member.values():  # members may word one match in two ways
        _take_tips(chat, series, own_entries, questions)
    return chat


def _take_tips(
    chat: GridTips, series: Series, entries: Sequence[Entry], questions: Sequence[Question]
) -> None:
    """Of one member."""
    held = [Entry(question) for question in questions]
    pairs = pairing.pair_up(series, entries, held)
    unclear = pairing.for_either_meeting(series, entries, held)
    for at, entry in enumerate(entries):
        paired = pairs.get(at)
        for tip in choice.as_made(series, entry.question, entry.forecasts):
            text = paired and _as_typed(series, Entry(entry.question, (tip,)), paired.question)
            faults = {
                "needs its kick-off": at in unclear,
                "is not for this round": not paired,
                "is over other outcomes than its question has": not text,
                "has no name": tip.forecaster == _NAMELESS,
            }
            if why := next((fault for fault, holds in faults.items() if holds), ""):
                chat.unread.append(f"A tip for {show.day(entry.question.day)} {why}.")
            elif paired and text:
                chat.tips[tip.forecaster, questions.index(paired.question)] = text


def _as_typed(series: Series, tipped: Entry, asked: Question) -> str:
    """Empty if it does not fit."""
    fitting = pairing.in_outcomes_of(asked, tipped).forecasts
    return describe.as_tip(fitting[0].belief, asked, series.pick_confidence) if fitting else ""
