"""Fatebook's CSV export: one row per revision, person and option."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from forecastdesk.exchange import cells
from forecastdesk.exchange.formats.other_journal import (
    ExportFile,
    OtherJournal,
    are_one_question,
    winner_of,
)
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.names import single_spaced
from forecastdesk.model.records import YES_NO, Entry, Forecast, Question
from forecastdesk.text import typed, typed_names

_TITLE, _OPTION, _CHANCE = "Question title", "Multiple choice option", "Forecast (scale = 0-1)"
_WHO, _MADE = "Forecast created by", "Forecast created at"
_CREATED, _DUE, _KNOWN = "Question created at", "Question resolve by", "Resolved at"

# Who said what, and when, about which option.
_Said = tuple[str, Stamp, str, float]


@dataclass(frozen=True, kw_only=True)
class _Fatebook(OtherJournal):
    def people(self, source: Source, sheet: Sheet) -> Iterable[str]:
        return (_name(row) for row in sheet if row.text(_MADE))

    def question_key(self, row: Row) -> str:
        return "|".join(
            single_spaced(row.text(each)) for each in (_TITLE, "Question created by", _CREATED)
        )

    def entries(self, rows: list[Row], export: ExportFile) -> Iterator[Entry]:
        said = sorted(
            _said(rows, export), key=lambda one: (one[0], export.instant(one[1]), one[2:])
        )
        by_option = defaultdict(list)
        for row in rows:
            by_option[row.text(_OPTION)].append(row)
        options = [option for option in by_option if option]
        verdicts = [_outcome(by_option[option][0], export) for option in options]
        sets = list(_sets(said, options)) if options else []
        opening = min(sets, key=lambda found: export.instant(found[2]), default=None)
        if opening and are_one_question(opening[1], verdicts):
            question = _question(rows[0], export, "", options)
            forecasts = tuple(export.forecast(question, *found) for found in sets)
            result = export.resolution(winner_of(verdicts), export.moment(rows[0], _KNOWN))
            yield Entry(question, forecasts, result)
            return

        for option in options or [""]:
            row = by_option[option][0]
            result = export.resolution(_outcome(row, export), export.moment(row, _KNOWN))
            question = _question(row, export, option, YES_NO)
            yield Entry(question, _yes_no(question, said, option, export), result)


def _name(row: Row) -> str:
    return row.text(_WHO) or "Someone without a name"


def _said(rows: list[Row], export: ExportFile) -> Iterator[_Said]:
    for row in rows:
        chance = export.chance(row, _CHANCE)
        if chance is None:
            export.batch.left_out["hidden forecasts"] += bool(row.text(_MADE))
        else:
            yield _name(row), export.stamp(row, _MADE), row.text(_OPTION), chance


def _sets(said: list[_Said], options: list[str]) -> Iterator[tuple[str, list[float], Stamp]]:
    """Options are revised one at a time, so each revision carries the others forward."""
    latest: dict[str, dict[str, float]] = defaultdict(dict)
    for (who, made), together in groupby(said, key=lambda one: one[:2]):
        latest[who] |= {option: chance for _, _, option, chance in together}
        if latest[who].keys() >= set(options) and any(latest[who].values()):
            yield who, [latest[who][option] for option in options], made


def _yes_no(
    question: Question, said: list[_Said], option: str, export: ExportFile
) -> tuple[Forecast, ...]:
    return tuple(
        export.forecast(question, who, typed.both_sides(chance), made)
        for who, made, about, chance in said
        if about == option
    )


def _outcome(row: Row, export: ExportFile) -> int | None:
    """Of its own option, as a yes or a no."""
    asked = export.context.series.question_on(FIRST_DAY, outcomes=YES_NO)
    return row.read("Resolution", lambda text: cells.outcome(text, asked))


def _question(row: Row, export: ExportFile, option: str, outcomes: Sequence[str]) -> Question:
    title = " – ".join(filter(None, (row.text(_TITLE), option)))
    created = export.instant(export.stamp(row, _CREATED))
    return export.question(
        export.day(row, _DUE),
        title=title,
        outcomes=tuple(outcomes),
        tags=typed_names.tags(row.text("Question tags")),
        note="\n".join(filter(None, (row.text("Question notes"), row.text("Question comments")))),
        link=f"fatebook:{row.text('Question created by')}:{created.isoformat()}:{title}",
    )


FORMAT = _Fatebook(
    name="Fatebook",
    needs=(_TITLE, _WHO, _CHANCE, _DUE),
    times=(_MADE, _CREATED, _DUE, _KNOWN),
    notes=("Fatebook's Brier scores are twice those shown here.",),
)
