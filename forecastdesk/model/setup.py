"""How a series is set up: a schedule, an answer, perhaps a station that decides it, and a club."""

from collections.abc import Iterable
from datetime import date, datetime
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model.answers import Answer, ByChances, ByNumber
from forecastdesk.model.club import (
    Club,
)
from forecastdesk.model.elements import Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import Hours
from forecastdesk.model.moments import (
    zone_named,
)
from forecastdesk.model.names import checked_name, fold
from forecastdesk.model.records import PLAIN_NUMBER, RAIN_DRY, can_relabel, new_id, outcomes_for
from forecastdesk.model.schedules import AnySchedule, Daily, Setting
from forecastdesk.model.stations import Station, Tie, Window

_CALENDAR_DAY = Window()


class Which(StrEnum):
    """Which of a forecaster's forecasts on a question is scored."""

    LAST = "last"
    OPENING = "opening"


SCORED_IN_A_CLUB = Which.LAST


class Aids(Struct, frozen=True):
    """What helps one user with a series, decides no score, and is not itself sent to a club."""

    aliases: dict[str, str] = field(default_factory=dict)  # folded spelling -> team
    former_names: dict[str, str] = field(default_factory=dict)  # folded -> a forecaster's name
    currency: str = ""  # of its bets
    shares_bets: bool = False  # whether the club may see the records of its bettors
    target_tag: str = ""
    target_strength: float | None = None  # None: as much as the evidence bears


class Setup(Struct, frozen=True, kw_only=True):
    id: int = field(default_factory=new_id)
    name: str
    schedule: AnySchedule
    answer: Answer = ByChances()
    which: Which = Which.LAST
    tie: Tie | None = None
    own_zone: str = ""  # without a station
    aids: Aids = field(default_factory=Aids)
    club: Club | None = None

    @property
    def noun(self) -> str:
        return self.schedule.noun

    @property
    def asks_for_numbers(self) -> bool:
        return isinstance(self.answer, ByNumber)

    @property
    def is_rain(self) -> bool:
        return self.answer.outcomes == RAIN_DRY

    @property
    def has_a_threshold(self) -> bool:
        return self.tie is not None and self.tie.threshold is not None

    @property
    def zone_name(self) -> str:
        return self.tie.station.zone_name if self.tie else self.own_zone

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.zone_name)

    @property
    def window(self) -> Window:
        return self.tie.station.window_for(self.tie.element) if self.tie else _CALENDAR_DAY

    @property
    def setting(self) -> Setting:
        return Setting(self.zone, self.window, self.club is not None)

    @property
    def tied(self) -> Tie:
        if self.tie is None:
            raise InputError(f"“{self.name}” takes no readings from a station.")
        return self.tie

    @property
    def station(self) -> Station:
        return self.tied.station

    @property
    def measure(self) -> Measure:
        return self.tied.measure

    @property
    def typed_climatology(self) -> tuple[float, ...] | None:
        """Only the weather has a usual chance for each month."""
        return self.answer.monthly if self.tie else None

    @property
    def figures_in(self) -> tuple[str, ...]:
        """The unit of what is typed for it. A figure that was typed in another keeps that."""
        return (self.measure.unit.symbol,) if self.tie else self.answer.outcomes

    @property
    def threshold(self) -> float:
        if self.tied.threshold is None:
            raise InputError(f"“{self.name}” asks for a number, and has no threshold.")
        return self.tied.threshold

    @property
    def rivals(self) -> tuple[str, ...]:
        return self.tie.station.rivals if self.tie else ()

    def is_rival(self, name: str) -> bool:
        return fold(name) in map(fold, self.rivals)

    @property
    def takes_totals(self) -> bool:
        """Whether one reading can be typed for several days."""
        return self.tie is not None and self.tie.element.adds_up and self.window.is_whole_day

    def named(self, name: str) -> Self:
        """A new series. A station of its own goes by the same name."""
        series = replace(self, name=name)
        return series.with_station(name=name) if self.tie else series

    def shares_a_station(self, other: "Setup") -> bool:
        return bool(self.tie and other.tie and self.station.id == other.station.id)

    def shares_readings(self, other: "Setup") -> bool:
        return self.shares_a_station(other) and self.tied.element is other.tied.element

    @property
    def hours(self) -> Hours:
        if not isinstance(self.schedule, Daily):
            raise InputError(f"“{self.name}” is not a daily series.")
        return Hours(self.window, self.schedule)

    def with_answer(self, **changes: object) -> Self:
        return replace(self, answer=replace(self.answer, **changes))

    @property
    def can_rename_its_unit(self) -> bool:
        """A station's unit is converted."""
        return (
            self.asks_for_numbers
            and not self.tie
            and can_relabel(self.answer.outcomes, PLAIN_NUMBER)
        )

    def counted_in(self, unit: str) -> Self:
        """A series of chances stays as it is."""
        return self.with_answer(outcomes=outcomes_for(unit)) if self.asks_for_numbers else self

    def with_aids(self, **changes: object) -> Self:
        return replace(self, aids=replace(self.aids, **changes))

    def with_new_name(self, old: str, new: str, *, is_in_its_files: bool) -> Self:
        """Files may go on using a forecaster's old name."""
        held = {key: new if name == old else name for key, name in self.aids.former_names.items()}
        if is_in_its_files:
            held[fold(old)] = new
        names = {key: name for key, name in held.items() if key != fold(new)}
        return self.with_aids(former_names=names)

    def with_alias(self, spelling: str, team: str) -> Self:
        """Whatever stood for that spelling now stands for the team too."""
        held = self.aids.aliases.items()
        aliases = {key: team if fold(name) == fold(spelling) else name for key, name in held}
        aliases[fold(spelling)] = team
        aliases.pop(fold(team), None)
        return self.with_aids(aliases=aliases)

    def with_nickname(self, nickname: str, team: str, teams: Iterable[str]) -> Self:
        """None of the series' `teams` can be one, or its matches would be found no more."""
        key = fold(checked_name(nickname, "team"))
        stands_for = self.aids.aliases.get(key, nickname)
        if fold(stands_for) != fold(team) and key in map(fold, teams):
            raise InputError(
                f"“{nickname}” is a team's own name. If it is “{team}”, edit one of its matches "
                "and rename it in all of them."
            )
        return self.with_alias(nickname, team)

    def with_station(self, **changes: object) -> Self:
        return self.at(replace(self.station, **changes))

    def at(self, station: Station) -> Self:
        """A number is asked for in the unit that its station shows."""
        series = replace(self, tie=replace(self.tied, station=station))
        return series.counted_in(series.measure.unit.symbol)

    def with_threshold(self, threshold: float) -> Self:
        return replace(self, tie=replace(self.tied, threshold=threshold))

    def with_hours(self, hours: Hours) -> Self:
        series = replace(self, schedule=hours.schedule)
        return (
            series.with_station(window=hours.window)
            if self.tied.element.sets_the_window
            else series
        )

    def with_zone(self, name: str) -> Self:
        return self.with_station(zone_name=name) if self.tie else replace(self, own_zone=name)

    @property
    def observed_hours(self) -> tuple[str, Window]:
        """Of its own element. Readings of other hours say nothing about its days."""
        return self.zone_name, self.window

    def observes_like(self, other: "Setup") -> bool:
        """Whether their stations' days are the same hours."""
        return (self.zone_name, self.station.window) == (other.zone_name, other.station.window)

    def following(self, referee: "Setup") -> Self:
        """With the other's rules: all that decides a score, and nothing that is private."""
        series = replace(
            self, schedule=referee.schedule, answer=referee.answer, which=referee.which
        )
        if referee.tie:
            station = replace(self.station, window=referee.station.window)
            series = replace(series, tie=referee.tie).at(station)
        return series.with_zone(referee.zone_name)

    def checked(self) -> Self:
        zone_named(self.zone_name)
        self.answer.check()
        self.schedule.check_settings()

        series = replace(self, name=checked_name(self.name, "series"))
        if self.tie is None:
            return series
        self.tie.check()
        return series.with_station(name=checked_name(self.station.name, "station"))

    @property
    def is_daily(self) -> bool:
        """Whether each day has a question without anyone adding it."""
        return isinstance(self.schedule, Daily)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()
