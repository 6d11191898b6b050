"""Reads what a journal is set up with: its settings, forecasters, stations and series."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from sqlalchemy import Connection, select

from forecastdesk.journal import rows, schema
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold, free_name
from forecastdesk.model.records import Forecaster, Role
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Station
from forecastdesk.text import show

_FORECASTERS = select(schema.forecasters).order_by(schema.forecasters.c.name)
_SERIES = (
    select(schema.series, schema.clubs.c.club, schema.stations)
    .select_from(schema.series.outerjoin(schema.clubs).outerjoin(schema.stations))
    .order_by(schema.series.c.position)
)
_SEATS = select(schema.seats).order_by(schema.seats.c.name, schema.seats.c.id)
_SETTINGS = select(
    schema.forecasters.c.name,
    *(schema.settings.c[name] for name in ("simulated", "backup_folder", "unfinished")),
).join_from(schema.settings, schema.forecasters)


@dataclass(frozen=True)
class Settings:
    owner: str
    simulated: bool
    backup_folder: str
    unfinished: dict[str, str]  # by field: what could not be saved when the window closed


def read_forecasters(connection: Connection) -> list[Forecaster]:
    found = connection.execute(_FORECASTERS)
    return [Forecaster(id=id_, name=name, role=Role(role)) for id_, name, role in found]


def read_settings(connection: Connection) -> Settings:
    return Settings(*connection.execute(_SETTINGS).one())


def read_series(connection: Connection) -> list[Series]:
    found, split = connection.execute(_SERIES).all(), len(schema.series.c)
    has_clubs = any(row[split] for row in found)
    seat_rows = connection.execute(_SEATS).all() if has_clubs else []
    seats = [(row.series_id, rows.seat_from(row)) for row in seat_rows]
    roles = (
        {fold(each.name): each.role for each in read_forecasters(connection)} if has_clubs else {}
    )
    roles |= {fold(seat.name): Role.PERSON for _, seat in seats if seat.admitted}  # in any club
    all_series = []
    for row in found:
        club, station = row[split], row[split + 1 :]
        own_seats = [seat for series_id, seat in seats if series_id == row[0]]
        all_series.append(
            rows.series_from(
                row[:split],
                None if station[0] is None else rows.station_from(station),
                rows.club_from(club, own_seats, roles) if club else None,
            )
        )
    return all_series


def series_with_id(candidates: list[Series], series_id: int) -> Series:
    for series in candidates:
        if series.id == series_id:
            return series
    raise InputError("That series is no longer in the journal.")


class SeriesReader(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A connection that sees one state of the journal."""

    def settings(self) -> Settings:
        with self.reading() as connection:
            return read_settings(connection)

    def forecasters(self) -> list[Forecaster]:
        with self.reading() as connection:
            return read_forecasters(connection)

    def all_series(self) -> list[Series]:
        with self.reading() as connection:
            return read_series(connection)

    def series(self, series_id: int) -> Series:
        return series_with_id(self.all_series(), series_id)

    def find_series(self, name: str) -> Series | None:
        return next((s for s in self.all_series() if fold(s.name) == fold(name)), None)

    def series_named(self, name: str) -> Series:
        if series := self.find_series(name):
            return series
        held = show.listed([f"“{series.name}”" for series in self.all_series()]) or "none"
        raise InputError(f"There is no series “{name}”. The journal has {held}.")

    def beside(self, series: Series) -> list[Series]:
        """All the series of its station, as they are stored."""
        return [each for each in self.all_series() if each.shares_a_station(series)]

    def find_station(self, name: str) -> Station | None:
        stations = (series.station for series in self.all_series() if series.tie)
        return next((each for each in stations if fold(each.name) == fold(name)), None)

    def free_name_for(self, station: Station) -> str:
        """Its own, unless another station has that."""
        stations = (series.station for series in self.all_series() if series.tie)
        return free_name(station.name, (each.name for each in stations if each.id != station.id))

    def decided_with(self, series: Series) -> list[Series]:
        """All the series that its readings decide."""
        return list(filter(series.shares_readings, self.all_series()))

    def people(self) -> list[str]:
        """The forecasters who are no source and no bookmaker."""
        return [each.name for each in self.forecasters() if each.role is Role.PERSON]

    def persons_among(
        self, series: Series, names: Iterable[str], stated: Mapping[str, Role] | None = None
    ) -> list[str]:
        """As the journal has them, or else as a file has `stated`."""
        roles = {fold(name): role for name, role in (stated or {}).items()}
        roles |= {fold(each.name): each.role for each in self.forecasters()}
        return [n for n in names if self.role_for(series, n, roles.get(fold(n))) is Role.PERSON]

    def role_for(self, series: Series, name: str, stated: Role | None) -> Role:
        """As in that series, unless they must be a person elsewhere."""
        role = series.role_of(name, stated)
        return Role.PERSON if role is Role.PERSON or self.why_a_person(name) else role

    def why_a_person(self, name: str) -> str:
        """If they must stay one: only a person is ranked, and has their open tips kept hidden."""
        if fold(name) == fold(self.settings().owner):
            return f"“{name}” is you, and so stays a person."
        for series in self.all_series():
            if series.is_seated(name):
                return f"“{name}” is a member of “{series.title}”, and so stays a person."
        return ""

    def former_names(self, series: Series) -> dict[str, str]:
        """But for those that someone else has taken since."""
        in_use = set(map(fold, (*(each.name for each in self.forecasters()), *series.named_in_it)))
        return {old: new for old, new in series.aids.former_names.items() if old not in in_use}

    def present_name(self, series: Series, name: str) -> str:
        """Of someone who may have been renamed."""
        is_former = fold(name) in series.aids.former_names
        return self.former_names(series).get(fold(name), name) if is_former else name

    def name_for(self, series: Series, name: str, me: str = "") -> str:
        """Whom a name stands for."""
        return self.present_name(series, series.name_in_journal(name, self.settings().owner, me))

    def name_to_enter_under(self, series: Series, typed: str) -> str:
        """Files go on using a former name. Typed anew, it may as well be a newcomer's."""
        if (present := self.present_name(series, typed)) != typed:
            raise InputError(
                f"“{typed}” is now called “{present}”. Use that, or give a newcomer another name."
            )
        return self.name_for(series, typed)

    def has_series(self, series: Series) -> bool:
        return any(each.id == series.id for each in self.all_series())
