"""PredictionBook's CSV export: one row per prediction, some of them in groups."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from forecastdesk.exchange import cells
from forecastdesk.exchange.formats.other_journal import (
    ExportFile,
    OtherJournal,
    are_one_question,
    winner_of,
)
from forecastdesk.exchange.options import ChanceScale, Context
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.model.batch import Batch
from forecastdesk.model.records import YES_NO, Entry
from forecastdesk.model.results import VOID
from forecastdesk.text import typed

_WHO, _MADE, _DUE, _JUDGED = "creator_label", "created_at", "deadline", "last_judgement_at"
_CHANCE, _TITLE, _GROUP = "mean_confidence", "description_with_group", "prediction_group_id"


_PAGE = 100


@dataclass(frozen=True, kw_only=True)
class _PredictionBook(OtherJournal):
    def people(self, source: Source, sheet: Sheet) -> Iterable[str]:
        return (row.text(_WHO) for row in sheet)

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        batch = super().read(source, sheet, context)
        if len(sheet.rows) == _PAGE:
            batch.notes.append(
                f"PredictionBook exports only the newest {_PAGE}. "
                "For more, add ?page_size=1000 to the export's address."
            )
        return batch

    def question_key(self, row: Row) -> str:
        return f"group {row.text(_GROUP)}" if row.text(_GROUP) else row.text("id")

    def entries(self, rows: list[Row], export: ExportFile) -> Iterator[Entry]:
        rows = sorted(rows, key=lambda row: row.need("id", cells.number))
        chances = [export.chance(row, _CHANCE, ChanceScale.PERCENT) for row in rows]
        verdicts = [_outcome(row) for row in rows]
        shares = [chance or 0.0 for chance in chances]
        if are_one_question(shares, verdicts):
            group = re.match(r"\[(.*)\] ", rows[0].text(_TITLE))
            title = group[1] if group else rows[0].text(_TITLE)
            outcomes = tuple(row.text("description") for row in rows)
            yield _entry(rows[-1], export, title, outcomes, shares, winner_of(verdicts))
            return
        for row, chance, verdict in zip(rows, chances, verdicts, strict=True):
            said = [] if chance is None else list(typed.both_sides(chance))
            yield _entry(row, export, row.text(_TITLE), YES_NO, said, verdict)


def _outcome(row: Row) -> int | None:
    came_true = row.read("outcome", cells.flag)
    if came_true is not None:
        return int(not came_true)
    return VOID if row.read("withdrawn", cells.flag) else None  # judged "unknown" is still open


def _entry(
    row: Row,
    export: ExportFile,
    title: str,
    outcomes: tuple[str, ...],
    chances: list[float],
    outcome: int | None,
) -> Entry:
    made, link = export.stamp(row, _MADE), f"predictionbook:{row.text('id')}"
    question = export.question(export.day(row, _DUE), title=title, outcomes=outcomes, link=link)
    return Entry(
        question,
        (export.forecast(question, row.text(_WHO), chances, made),) if chances else (),
        export.resolution(outcome, export.moment(row, _JUDGED)),
    )


FORMAT = _PredictionBook(
    name="PredictionBook",
    needs=(_CHANCE, _TITLE, _DUE, "id"),
    times=(_MADE, _DUE, _JUDGED),
    notes=(
        "PredictionBook exports the mean of everyone's estimates on each prediction. "
        "It is taken as the author's own.",
    ),
)
