"""A league's or a team's fixtures as an iCalendar file."""

import re
from dataclasses import dataclass

from forecastdesk.exchange.formats.football import FixtureTable
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import single_spaced
from forecastdesk.model.schedules import AGAINST, sides_in
from forecastdesk.text import typed_scores, typed_times
from forecastdesk.text.outcome_words import is_void

_HEADINGS = ["Start", "Match", "Score", "Id"]
_OTHER_EVENT = "events that are no match, or were cancelled"
# Symbols and a competition's name in front, and a channel or a ground behind.
_TRIMMINGS = re.compile(r"^[^\w(]+|^[^:]{2,40}: (?=\D)|\s*\[[^\]]*\]|\s+\|.*$")
_NOTE = re.compile(rf"\s+\((?!{typed_scores.SCORE}\))([^()]*)\)$")
_SCORE_BEHIND = re.compile(rf"(.+?)\s+(?:\(({typed_scores.SCORE})\)|({typed_scores.SCORE}.*))")
_SCORE_BETWEEN = re.compile(rf"(.+?)\s+\(?({typed_scores.SCORE})\)?\s+(\D.*)")
_VERSUS = re.compile(rf"(?i)(.+?)\s+(?:{AGAINST})\s+(.+?)(?:\s+[-–]\s.*)?")


def _match_and_score(summary: str) -> tuple[str, str]:
    """A note in brackets goes with the score, if it says how the match ended or names a zone."""
    whole = _TRIMMINGS.sub("", single_spaced(summary))
    text, note, *_ = *_NOTE.split(whole), ""
    if f"({note})" in text:  # of both sides, such as (W)
        return _parted(whole)
    match, score = _parted(text)
    if is_void(note):
        return match, note
    with_it = f"{score} ({note})" if score else note
    is_a_result = typed_scores.begins_with_a_score(with_it) and typed_scores.says_how_it_ended(note)
    return match, with_it if is_a_result or typed_times.looks_like_a_kickoff(with_it) else score


def _parted(text: str) -> tuple[str, str]:
    score = ""
    if (found := _SCORE_BEHIND.fullmatch(text)) and sides_in(found[1]):
        text, score = found[1], found[2] or found[3]  # read like any table's
    elif found := _SCORE_BETWEEN.fullmatch(text):
        # Between the sides, 2:10 is a rout, though behind them it is when a game begins.
        return f"{found[1]} v {found[3]}", re.sub(r"^(\d):10$", r"\1-10", found[2])
    if found := _VERSUS.fullmatch(text):
        text = f"{found[1]} v {found[2]}"
    return text, score


def _only_matches(sheet: Sheet, batch: Batch) -> Sheet:
    kept = sheet.where(lambda row: sides_in(row[1]) is not None)
    batch.left_out[_OTHER_EVENT] += len(sheet.rows) - len(kept.rows)
    return kept


@dataclass(frozen=True, kw_only=True)
class _Calendar(FixtureTable):
    def sheets(self, source: Source, options: Options) -> list[Sheet]:
        if not source.text.lstrip()[:15].upper().startswith("BEGIN:VCALENDAR"):
            return []
        from icalendar import Calendar

        rows = []
        try:
            # Spaces at a line's end count only where the next line continues it.
            text = re.sub(r" +\n(?![ \t])", "\n", "\n".join([*source.text.splitlines(), ""]))
            for event in Calendar.from_ical(text.encode()).events:
                is_off = str(event.get("STATUS", "")).upper() == "CANCELLED"
                match, score = _match_and_score("" if is_off else str(event.get("SUMMARY", "")))
                link = f"calendar:{event['UID']}" if "UID" in event else ""
                rows.append([event.start.isoformat(), match, score, link])
        except ValueError as error:
            raise InputError(f"“{source.name}” cannot be read as a calendar ({error}).") from None
        return [Sheet(source.name, _HEADINGS, rows, list(range(1, len(rows) + 1)))]


FORMAT = _Calendar(
    name="Fixture calendar",
    columns=dict(zip(_HEADINGS, (Use.DATE, Use.MATCH, Use.SCORE, Use.ID), strict=True)),
    layout=Layout(prepare=_only_matches),
)
