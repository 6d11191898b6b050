"""Entries as a table that imports again to the same scores: one row per forecast."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec.structs import asdict

from forecastdesk.exchange import cells
from forecastdesk.exchange.portable import Rules, rules_of, series_under
from forecastdesk.exchange.spreadsheet import Cell
from forecastdesk.exchange.tables.readers import reader_for
from forecastdesk.exchange.uses import BELIEF_USES, NUMBER_USES, USE_FOR, Use
from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import Chances, Estimate
from forecastdesk.model.elements import Units
from forecastdesk.model.moments import from_day_number
from forecastdesk.model.progress import Progress, silent, tracked
from forecastdesk.model.records import Entry, Forecast, Question, Role
from forecastdesk.model.results import OPEN, VOID, goals_in, had_extra_time, value_in
from forecastdesk.model.series import Series
from forecastdesk.reconcile.pairing import EXPORT_PREFIX
from forecastdesk.text import describe

SETTINGS = "settings"
_UNITS = {use: f" ({each.stored_in.symbol})" for each, use in USE_FOR.items()}
_UNITS |= dict.fromkeys((Use.PROBABILITY, Use.P1, Use.PX, Use.P2), " (%)")
HEADINGS = {use: use.value + _UNITS.get(use, "") for use in Use}

_TRAILING = "tags note reasoning made lead vouched cutoff known entered role id"


class ExportedStation(msgspec.Struct):
    """By which the exports of a station's series find each other again. Its place stays private."""

    id: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
    name: str
    units: Units
    rivals: tuple[str, ...]
    uses_week: bool


class SeriesSettings(msgspec.Struct, omit_defaults=True):
    zone: str
    rules: Rules
    station: ExportedStation | None = None

    @classmethod
    def of(cls, series: Series) -> "SeriesSettings":
        station = series.tie.station if series.tie else None
        exported = msgspec.convert(station, ExportedStation | None, from_attributes=True)
        return cls(series.zone_name, rules_of(series), exported)

    def series(self, name: str) -> Series:
        series = series_under(self.rules, name, self.zone)
        return series.with_station(**asdict(self.station)) if self.station else series


def as_table(
    series: Series, entries: Sequence[Entry], roles: Mapping[str, Role], progress: Progress = silent
) -> Iterator[list[Cell]]:
    uses = [Use(name) for name in f"{reader_for(series).exported_for(series)} {_TRAILING}".split()]
    if not (series.asks_for_numbers or any(entry.question.is_number for entry in entries)):
        uses = [use for use in uses if use not in NUMBER_USES]
    if any(had_extra_time(entry.result) for entry in entries):
        uses.append(Use.EXTRA_TIME)
    yield [*(HEADINGS[use] for use in uses), SETTINGS]
    # The threshold and the time zone decide scores too; the first row carries them.
    settings = msgspec.json.encode(SeriesSettings.of(series)).decode()
    for entry in tracked(entries, "Writing rows", progress):
        shared = _about(series, entry)
        for forecast in entry.forecasts or (None,):
            row = shared | (_said(series, entry.question, forecast, roles) if forecast else {})
            yield [None if cell == "" else cell for cell in (*map(row.get, uses), settings)]
            settings = ""


def _moment(moment: datetime | None, series: Series) -> str | None:
    if moment is None:
        return None
    local = moment.astimezone(series.zone)
    offset = local.utcoffset()
    # Before standard time, zones were seconds off the minute, which few readers accept.
    return (moment if offset and offset.seconds % 60 else local).isoformat()


def _amount(amount: Amount) -> Cell:
    if amount.is_lower_limit:
        return f"≥{amount.value}"
    return "T" if amount.is_trace else amount.value


def _about(series: Series, entry: Entry) -> dict[Use, Cell]:
    question, outcome = entry.question, series.outcome_of(entry)
    names = {OPEN: "", VOID: "(void)"} | dict(enumerate(question.outcomes))
    row: dict[Use, Cell] = {
        Use.DATE: question.day,
        Use.TIME: describe.kickoff(series, question),
        Use.TITLE: question.title,
        Use.HOME: question.home,
        Use.AWAY: question.away,
        Use.COMPETITION: question.competition,
        Use.SEASON: question.season,
        Use.ROUND: question.round,
        Use.NEUTRAL: "yes" if question.neutral else None,
        Use.OUTCOMES: cells.joined(question.outcomes),
        Use.OUTCOME: "" if question.is_number and outcome != VOID else names[outcome],
        Use.TAGS: ", ".join(question.tags),
        Use.NOTE: question.note,
        Use.CUTOFF: _moment(question.cutoff, series),
        Use.ID: f"{EXPORT_PREFIX}{question.id}",
    }
    row[Use.EXTRA_TIME] = "yes" if had_extra_time(entry.result) else None
    row[Use.KNOWN] = _moment(entry.known_at, series)
    row[Use.HOME_GOALS], row[Use.AWAY_GOALS] = goals_in(entry.result) or (None, None)
    if (value := value_in(entry.result)) is not None:
        row[Use.VALUE] = _number(value, question)
    if reading := entry.reading:
        row[USE_FOR[reading.element]] = _amount(reading.amount)
        if reading.span > 1:
            row[Use.SPAN], row[Use.UNTIL] = reading.span, reading.last
        row[Use.MARKED] = "yes" if entry.resolution else None
    return row


def _number(value: float, question: Question) -> Cell:

    return from_day_number(int(value)) if question.is_a_date else value


def _estimated(said: Estimate, question: Question) -> dict[Use, Cell]:
    values = dict(zip((Use.LOWER, Use.UPPER), said.limits or (), strict=False))
    # The middle of two dates can be half a day, which follows again from the two.
    if not question.is_a_date or said.middle % 1 == 0:
        values[Use.ESTIMATE] = said.middle
    return {use: _number(value, question) for use, value in values.items()}


def _said(
    series: Series, question: Question, forecast: Forecast, roles: Mapping[str, Role]
) -> dict[Use, Cell]:
    belief = forecast.belief
    figures = _estimated(belief, question) if isinstance(belief, Estimate) else _chances(belief)
    return figures | {
        Use.FORECASTER: forecast.forecaster,
        Use.ROLE: roles[forecast.forecaster].value,
        Use.MADE: _moment(forecast.made_at, series),
        Use.LEAD: forecast.lead,
        Use.VOUCHED: "yes" if forecast.vouched else None,
        Use.ENTERED: _moment(forecast.entered_at, series),
        Use.REASONING: forecast.reasoning,
    }


def _chances(belief: Chances) -> dict[Use, Cell]:

    percent = [round(p * 100, 11) for p in belief.probabilities]
    row: dict[Use, Cell] = {Use.P1: percent[0], Use.P2: percent[-1]}
    for name, use in BELIEF_USES.items():
        value = getattr(belief, name)
        row[use] = "yes" if value is True else cells.joined(value or ())
    if len(percent) == 2:
        row[Use.PROBABILITY] = percent[0]
    else:
        row[Use.PX] = percent[1]
        row[Use.CHANCES] = cells.joined(f"{p:.11f}".rstrip("0").rstrip(".") + "%" for p in percent)
    return row
