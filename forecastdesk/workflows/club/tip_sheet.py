"""A round's questions as a spreadsheet for members to fill in, and their answers back."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.spreadsheet import Cell
from forecastdesk.journal.journal import Journal
from forecastdesk.model import pairing, show
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Kind, Series
from forecastdesk.model.tips import Chat
from forecastdesk.workflows import exporting, importing

_NAMELESS = "?"


def _rows(
    series: Series, questions: Sequence[Question], names: Sequence[str]
) -> Iterator[Sequence[Cell]]:
    yield {
        Kind.RAIN: ["Date", "Name", "Chance of rain (%)"],
        Kind.MATCH: [
            "Date",
            "Name",
            "Home",
            "Away",
            "Outcomes",
            "1 (%)",
            "X (%)",
            "2 (%)",
            "Exact score",
        ],
        Kind.GENERAL: ["Date", "Name", "Question", "Outcomes", "Chances"],
    }[series.kind]
    for name in names or [""]:
        for question in questions:
            about = [text for text in (question.title, question.home, question.away) if text]
            yield [question.day, name, *about, *([" | ".join(question.outcomes)] if about else [])]


def write(path: Path, series: Series, questions: Sequence[Question], names: Sequence[str]) -> None:
    exporting.write_table(path, _rows(series, questions, names))


def read(journal: Journal, series: Series, questions: Sequence[Question], source: Source) -> Chat:
    """The tips on a filled-in sheet, as they would be typed into the grid."""
    request = importing.Request(source, series.name, Options(forecaster=_NAMELESS))
    found, chat = importing.preview(journal, request), Chat()
    found.checked_plan()
    entries = found.batch.entries if found.batch else []
    pairs = pairing.pair_up(series, entries, [Entry(question) for question in questions])
    for at, entry in enumerate(entries):
        for tip in entry.forecasts:
            if at not in pairs or tip.forecaster == _NAMELESS:
                why = "has no name" if at in pairs else "is not for this round"
                chat.unread.append(f"A tip for {show.day(entry.question.day)} {why}.")
                continue
            chances = [f"{show.plain(100 * p, 4)}%" for p in tip.probabilities]
            score = [":".join(map(str, tip.exact_score))] if tip.exact_score else []
            chat.tips[tip.forecaster, questions.index(pairs[at].question)] = " ".join(
                chances + score
            )
    return chat
