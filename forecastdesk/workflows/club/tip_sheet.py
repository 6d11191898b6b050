"""A round's questions as a spreadsheet for members to fill in, and their answers back."""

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
from forecastdesk.text import describe, show
from forecastdesk.workflows import exporting, importing

_OUTCOMES = "Outcomes"
_NAMELESS = "?"


def _rows(
    series: Series, questions: Sequence[Question], names: Sequence[str]
) -> Iterator[Sequence[Cell]]:
    table = reader_for(series)
    about = table.tip_columns
    yield [table.tip_guide]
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
    held = [Entry(question) for question in questions]
    pairs = pairing.pair_up(series, entries, held)
    unclear = pairing.for_either_meeting(series, entries, held)
    for at, entry in enumerate(entries):
        why = "" if at in pairs else "is not for this round"
        if at in unclear:
            why = "needs its kick-off"
        asked = entry.question if why else pairs[at].question
        fitting = pairing.in_outcomes_of(asked, entry).forecasts
        if len(fitting) < len(entry.forecasts):
            why = "is over other outcomes than its question has"
        for tip in choice.as_made(series, asked, entry.forecasts if why else fitting):
            if why or tip.forecaster == _NAMELESS:
                chat.unread.append(f"A tip for {show.day(asked.day)} {why or 'has no name'}.")
            else:
                text = describe.as_tip(tip.belief, asked, series.pick_confidence)
                chat.tips[tip.forecaster, questions.index(asked)] = text
    return chat
