"""A round's questions as a spreadsheet for members to fill in, and their answers back."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from forecastdesk.exchange.cells import joined, parts
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.spreadsheet import Cell
from forecastdesk.exchange.tables.readers import reader_for
from forecastdesk.exchange.uses import Use
from forecastdesk.journal.journal import Journal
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
    # In anyone's table of matches, a column of that name is more likely the results.
    sheets = filter(None, (Sheet.with_headings(grid, _OUTCOMES) for grid in source.grids))
    has_outcomes = any(parts(row.text(_OUTCOMES))[1:] for sheet in sheets for row in sheet)
    own_column = ((Use.OUTCOMES, _OUTCOMES),) if has_outcomes else ()
    options = Options(forecaster=_NAMELESS, skip_bad_rows=True, map=own_column)
    request = importing.Request(source, series.name, options)
    found, chat = importing.preview(journal, request), GridTips()
    found.checked_plan()
    entries = renamed(found.batch.entries, series) if found.batch else []
    chat.unread += map(str, found.batch.bad_rows) if found.batch else []
    pairs = pairing.pair_up(series, entries, [Entry(question) for question in questions])
    for at, entry in enumerate(entries):
        for tip in entry.forecasts:
            if at not in pairs or tip.forecaster == _NAMELESS:
                why = "has no name" if at in pairs else "is not for this round"
                chat.unread.append(f"A tip for {show.day(entry.question.day)} {why}.")
                continue
            place = questions.index(pairs[at].question)
            chat.tips[tip.forecaster, place] = describe.as_tip(tip.belief, entry.question)

    return chat
