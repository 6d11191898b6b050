"""The series that a file goes into: one that the journal holds, or a new one as the options say."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from forecastdesk.exchange.format import Format
from forecastdesk.exchange.formats import bet_log
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.tables.readers import kind_from
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.journal.reader import Reader
from forecastdesk.model.amounts import Amount
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import Hours
from forecastdesk.model.kinds import (
    STATIONS_KIND,
    Kind,
    closing_like,
    kind_of,
    kind_on,
    require_kind,
    usual_schedule,
)
from forecastdesk.model.names import fold
from forecastdesk.model.records import new_id
from forecastdesk.model.series import (
    Series,
    require_a_place_beside,
)
from forecastdesk.model.stations import Station, Window
from forecastdesk.reconcile.fit import misfit, other_days
from forecastdesk.text import show
from forecastdesk.workflows.starting import started_here


def as_for(held: Series | None, options: Options) -> Options:
    """With the kind and the element that are settled before the columns are looked at."""
    if held is None:
        kind = options.kind or kind_on(options.element, options.stated_threshold)
        return dataclasses.replace(options, kind=kind)
    _check_unchanged(held, options)
    return dataclasses.replace(
        options, kind=kind_of(held), element=held.tie.element if held.tie else None
    )


def is_open_to(series: Series, source: Format | None) -> bool:
    """A member's series is the secretary's to fill, but for the member's own bets."""
    return not series.has_referee or source is bet_log.FORMAT


def target(
    journal: Reader,
    name: str,
    held: Series | None,
    source: Format,
    sheet: Sheet,
    uses: Uses,
    options: Options,
) -> Series:
    carried = source.series_in(sheet, name)
    stated = kind_of(carried) if carried else source.kind
    kind = (
        options.kind
        or stated
        or (STATIONS_KIND if source.is_a_stations else kind_from(sheet, uses, options))
    )
    if stated and stated is not kind:
        raise InputError(f"This file is for a {stated} series, not a {kind} one.")
    series = held or _new_series(journal, kind, name, options, carried).checked()
    if source.is_a_stations and series.tie is None:
        advice = (
            "Import it into a series on a station."
            if held
            else "Say what the series is for with --element."
        )
        raise InputError(
            f"This is a station's file, not one for a {kind} series of its own. {advice}"
        )
    if options.window and held and held.tie:
        series = series.with_station(window=Window(*options.window))
    if carried:
        theirs = _with_its_days(carried, series, options)
        if why := misfit(theirs, series, with_forecasts=_names_a_forecaster(sheet, uses)):
            raise InputError(f"{why} Import into a new series.")
    if not is_open_to(series, source):
        raise InputError("The club's secretary keeps this series. Import into another one.")
    return series


def _with_its_days(carried: Series, series: Series, options: Options) -> Series:
    """An export's zone and hours may have been corrected: on its station, or by the options."""
    if not (carried.tie and series.tie):
        return carried
    if carried.station.id == series.station.id:
        return carried.at(series.station)
    if options.window:
        carried = carried.with_station(window=Window(*options.window))
    return carried.with_zone(options.zone) if options.zone else carried


def _names_a_forecaster(sheet: Sheet, uses: Uses) -> bool:
    """An export has its columns for forecasts even where it holds none."""
    return any(any(sheet.column(at)) for at, use in uses.items() if use is Use.FORECASTER)


def _new_series(
    journal: Reader, kind: Kind, name: str, options: Options, carried: Series | None
) -> Series:
    element = carried.tie.element if carried and carried.tie else options.element
    threshold, is_below = options.event_on(element or Element.RAIN)
    series = carried or started_here(kind, name, options.element, threshold, is_below=is_below)
    if options.zone:
        series = series.with_zone(options.zone)
    if series.tie is None:
        if options.station:
            raise InputError(
                "Say which of the station's elements the series is for, with --element."
            )
        return series
    if threshold is not None:
        series = series.with_threshold(threshold)
    if options.window and (window := Window(*options.window)) != series.station.window:
        if window.start != series.station.window.start:
            series = closing_like(series, Hours.at_the_gauge(window.start).schedule)
        series = series.with_station(window=window)
    if station := journal.find_station(options.station or ""):
        first = next(each for each in journal.all_series() if each.tie and each.station == station)
        check_zone(first, options)
        _check_window(station, options)
        if carried and (why := other_days(series, first)):
            raise InputError(f"{why} Leave --station out.")
        require_a_place_beside(series, journal.beside(first))
        return closing_like(series.at(station), usual_schedule(journal.beside(first)))
    if options.station:
        series = series.with_station(id=new_id(), name=options.station)
    return _on_its_station(series, journal.beside(series)) if carried else series


def _on_its_station(series: Series, beside: Sequence[Series]) -> Series:
    """An export joins the station that it came from, if the journal has that and it still fits."""
    if not beside:
        return series
    with suppress(InputError):
        require_a_place_beside(series, beside)
        if not other_days(series, beside[0]):
            return series.at(beside[0].station)
    return series.with_station(id=new_id(), name=series.name)


def check_zone(held: Series, options: Options) -> None:
    if options.zone and options.zone != held.zone_name:
        raise InputError(f"“{held.name}” keeps its days in {held.zone_name}, not {options.zone}.")


def _check_window(station: Station, options: Options) -> None:
    if options.window and Window(*options.window) != station.window:
        raise InputError(f"The days of “{station.name}” run {show.window(station.window)}.")


def _check_unchanged(held: Series, options: Options) -> None:
    """An import must not quietly rescore what a series already holds."""
    require_kind(held, options.kind)
    check_zone(held, options)
    if options.element and options.element is not held.tied.element:
        raise InputError(f"“{held.name}” is for the {held.tied.element.noun}.")
    if options.station and fold(options.station) != fold(held.station.name):
        raise InputError(f"“{held.name}” belongs to the station “{held.station.name}”.")
    if held.tie and not held.tie.element.sets_the_window:
        _check_window(held.station, options)
    if options.stated_threshold is None:
        return
    threshold, is_below = options.event_on(held.tied.element)
    if not held.tied.asks_the_same(replace(held.tied, threshold=threshold, is_below=is_below)):
        ours = show.amount(Amount(held.threshold), Measure.as_stored(held.tied.element))
        raise InputError(
            f"“{held.name}” has a threshold of {ours}. "
            "Change it in the series' settings, or import into a new series."
        )
