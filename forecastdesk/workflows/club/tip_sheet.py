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
    unclear = pairing.for_either_meeting(series, entries, held)
    pairs = pairing.pair_up(series, entries, held)
    tipped = {(f.forecaster, pairs[at].question.id) for at in pairs for f in entries[at].forecasts}
    for at, entry in enumerate(entries):
        # Members may word one match in two ways. One member's two rows are two matches.
        paired = pairs.get(at) or pairing.pair_up(series, [entry], held).get(0)
        for tip in choice.as_made(series, entry.question, entry.forecasts):
            is_taken = paired and (tip.forecaster, paired.question.id) in tipped
            text = paired and _as_typed(series, Entry(entry.question, (tip,)), paired.question)
            faults = {
                "needs its kick-off": at in unclear,
                "is not for this round": not paired or (is_taken and at not in pairs),
                "is over other outcomes than its question has": not text,
                "has no name": tip.forecaster == _NAMELESS,
            }
            if why := next((fault for fault, holds in faults.items() if holds), ""):
                chat.unread.append(f"A tip for {show.day(entry.question.day)} {why}.")
            elif paired and text:
                chat.tips[tip.forecaster, questions.index(paired.question)] = text
    return chat


def _as_typed(series: Series, tipped: Entry, asked: Question) -> str:
    """Empty if it does not fit. A pick is written alike, whether or not its match can be drawn."""
    confidence = series.pick_confidence
    if fitting := pairing.in_outcomes_of(asked, tipped).forecasts:
        return describe.as_tip(fitting[0].belief, asked, confidence)
    said = tipped.forecasts[0].belief
    is_a_pick = describe.is_a_plain_pick(said, confidence)
    return describe.as_tip(said, tipped.question, confidence) if is_a_pick else ""
