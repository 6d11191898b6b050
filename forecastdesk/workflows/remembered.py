"""What the user said about a file, kept for the next with the same header in the same series."""

import hashlib
from dataclasses import dataclass, replace

import msgspec

from forecastdesk.exchange import column_units
from forecastdesk.exchange.options import Ambiguous, Options, Reply
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.journal.journal import Journal
from forecastdesk.model.elements import Element
from forecastdesk.model.names import fold

# These are about one file, or about a series when it is started.
_NOT_KEPT = (
    *("forecaster", "threshold", "window", "zone", "sheet"),
    *("element", "at_least", "below", "station", "follow", "postponed", "corrected"),
    *("skip_bad_rows", "bets"),
)


def header_of(sheet: Sheet) -> str:
    return hashlib.sha256("\n".join(map(fold, sheet.headings)).encode()).hexdigest()


def as_text(options: Options) -> str:
    kept = options.for_its_next_version().without(*_NOT_KEPT)
    return msgspec.json.encode(kept).decode()


@dataclass(frozen=True)
class Memory:
    series_id: int
    header: str
    answers: Options

    def under(self, options: Options) -> Options:
        """With what holds for every such file: its columns' roles, and what its words mean."""
        ours, roles = self.answers, {use for use, _ in options.map} - {None}
        roles_before = tuple(each for each in ours.map if each[0] not in roles)
        standing = replace(options, map=roles_before, means=ours.means)
        standing = standing.answered("map", options.map).answered("means", options.means)
        # These overrule what was recognised, and so are never asked again.
        # No question is asked about the station's other elements.
        others = column_units.with_unit(ours, Element.RAIN, None)
        unsaid = (each for each in others if not column_units.given(each.element, options))
        standing = replace(standing, unit=(*options.unit, *unsaid))
        for name in ("morning", "counter"):
            if getattr(options, name) is None:
                standing = standing.answered(name, getattr(ours, name))
        return standing

    def reply_to(self, question: Ambiguous) -> Reply | None:
        """The rest count only when the same question comes up: a file may show otherwise."""
        if question.option in _NOT_KEPT:
            return None
        if question.option == "unit":
            said = column_units.measures(self.answers)
            return next((reply for reply in question.replies if reply.value[0] in said), None)
        given = getattr(self.answers, question.option)
        return next((reply for reply in question.replies if reply.value == given), None)


def memories(journal: Journal) -> list[Memory]:
    return [
        Memory(series_id, header, msgspec.json.decode(answers, type=Options))
        for series_id, header, answers in journal.layouts()
    ]
