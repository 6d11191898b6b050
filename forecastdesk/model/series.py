"""A series: a schedule, an answer, perhaps a station that decides it, and perhaps a club."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from forecastdesk.model.answers import Answer, ByChances, ByNumber
from forecastdesk.model.beliefs import Belief, Estimate
from forecastdesk.model.club import (
    LINK_PREFIX,
    TIPPED_WITHIN,
    USUAL_CONFIDENCE,
    Club,
    Member,
    Seat,
    Secretary,
)
from forecastdesk.model.deadlines import has_closed
from forecastdesk.model.elements import Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import Hours
from forecastdesk.model.moments import (
    DAY,
    MIDNIGHT,
    NO_DATE,
    days_from,
    has_come,
    moment_at,
    zone_named,
)
from forecastdesk.model.records import (
    A_DATE,
    RAIN_DRY,
    Entry,
    Forecast,
    Question,
    Reading,
    Role,
    checked_name,
    fold,
    new_id,
)
from forecastdesk.model.results import OPEN, VOID
from forecastdesk.model.schedules import AnySchedule, Daily, Setting
from forecastdesk.model.stations import Station, Tie, Window
from forecastdesk.model.units import BY_SYMBOL

_RESULT_WITHIN = 7 * DAY
_CALENDAR_DAY = Window()


class Which(StrEnum):
    """Which of a forecaster's forecasts on a question is scored."""

    LAST = "last"
    OPENING = "opening"


SCORED_IN_A_CLUB = Which.LAST


class Aids(Struct, frozen=True):
    """What helps one user with a series, decides no score, and is not itself sent to a club."""

    aliases: dict[str, str] = field(default_factory=dict)  # folded spelling -> team
    currency: str = ""  # of its bets
    shares_bets: bool = False  # whether the club may see the records of its bettors
    target_tag: str = ""
    target_strength: float | None = None  # None: as much as the evidence bears


class Series(Struct, frozen=True, kw_only=True):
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
    def threshold(self) -> float:
        if self.tied.threshold is None:
            raise InputError(f"“{self.name}” asks for a number, and has no threshold.")
        return self.tied.threshold

    @property
    def rivals(self) -> tuple[str, ...]:
        return self.tie.station.rivals if self.tie else ()

    def shares_a_station(self, other: "Series") -> bool:
        return bool(self.tie and other.tie and self.station.id == other.station.id)

    def shares_readings(self, other: "Series") -> bool:
        return self.shares_a_station(other) and self.tied.element is other.tied.element

    @property
    def hours(self) -> Hours:
        if not isinstance(self.schedule, Daily):
            raise InputError(f"“{self.name}” is not a daily series.")
        return Hours(self.window, self.schedule)

    def with_answer(self, **changes: object) -> "Series":
        return replace(self, answer=replace(self.answer, **changes))

    def counted_in(self, unit: str) -> "Series":
        """A series of chances stays as it is."""
        unit = " ".join(unit.split())
        return self.with_answer(outcomes=(unit,)) if unit and self.asks_for_numbers else self

    def with_aids(self, **changes: object) -> "Series":
        return replace(self, aids=replace(self.aids, **changes))

    def with_station(self, **changes: object) -> "Series":
        return self.at(replace(self.station, **changes))

    def at(self, station: Station) -> "Series":
        """A number is asked for in the unit that its station shows."""
        series = replace(self, tie=replace(self.tied, station=station))
        return series.counted_in(series.measure.unit.symbol)

    def with_threshold(self, threshold: float) -> "Series":
        return replace(self, tie=replace(self.tied, threshold=threshold))

    def with_hours(self, hours: Hours) -> "Series":
        series = replace(self, schedule=hours.schedule)
        return (
            series.with_station(window=hours.window)
            if self.tied.element.sets_the_window
            else series
        )

    def with_zone(self, name: str) -> "Series":
        return self.with_station(zone_name=name) if self.tie else replace(self, own_zone=name)

    def following(self, referee: "Series") -> "Series":
        """With the other's rules: all that decides a score, and nothing that is private."""
        series = replace(
            self, schedule=referee.schedule, answer=referee.answer, which=referee.which
        )
        if referee.tie:
            station = replace(self.station, window=referee.station.window)
            series = replace(series, tie=referee.tie).at(station)
        return series.with_zone(referee.zone_name)

    def checked(self) -> "Series":
        zone_named(self.zone_name)
        self.answer.check()
        self.schedule.check_settings()

        if self.tie:
            self.tie.check()
            checked_name(self.station.name, "station")
        return replace(self, name=checked_name(self.name, "series"))

    # Days and questions

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def cutoff_on(self, day: date) -> datetime:
        return self.schedule.cutoff_on(day, self.setting)

    def day_asked_before(self, day: date) -> date:
        return next(filter(self.schedule.asks_on, (day - back * DAY for back in range(1, 8))))

    def last_ended_day(self, now: datetime) -> date:
        return self.window.last_ended(now, self.zone)

    @property
    def is_daily(self) -> bool:
        """Whether each day has a question without anyone adding it."""
        return isinstance(self.schedule, Daily)

    def id_for(self, day: date) -> int:
        return self.schedule.standing_id(self.id, day) or new_id()

    def question_on(self, day: date, kickoff: time | None = None, **details: Any) -> Question:
        cutoff = self.cutoff_on(day) if kickoff is None else moment_at(day, kickoff, self.zone)
        usual: dict[str, Any] = {
            "cutoff": cutoff,
            "timed": kickoff is not None,
            "outcomes": self.answer.outcomes,
        }
        return Question(id=self.id_for(day), day=day, **(usual | details))

    def moved(self, question: Question, day: date, kickoff: time | None) -> Question:
        return question.rearranged(self.question_on(day, kickoff))

    def kickoff_of(self, question: Question) -> time | None:
        return (
            question.cutoff.astimezone(self.zone).time().replace(second=0, microsecond=0)
            if question.timed
            else None
        )

    def edited_to(self, question: Question, day: date, kickoff: time | None) -> Question:
        """Unless it moves, it keeps its cut-off, which may be one of its own."""
        stays = (day, kickoff) == (question.day, self.kickoff_of(question))
        return question if stays else self.moved(question, day, kickoff)

    def put_off(self, question: Question, day: date) -> Question:
        """At the time of day that it has."""
        return self.edited_to(question, day, None if day == NO_DATE else self.kickoff_of(question))

    def dates_of(self, question: Question) -> set[date]:
        return {question.day, *map(self.day_of, question.cutoffs[1:])}

    def usual_day(self, now: datetime) -> date:
        return self.day_of(now) + self.schedule.usually_ahead

    def is_from_today(self, forecast: Forecast, now: datetime) -> bool:
        """One from an earlier day is of another lead, and may be made anew."""
        return self.day_of(forecast.entered_at) >= self.day_of(now)

    def due_after(self, question: Question, belief: Belief) -> Question:
        """A date is not due before the end of the range that is given for it."""
        if (
            self.schedule.can_postpone
            and question.outcomes == A_DATE
            and isinstance(belief, Estimate)
        ):
            last = belief.last_day
            return self.moved(question, last, None) if last > question.day else question
        return question

    def can_answer(self, question: Question) -> bool:
        takes_only_chances = self.secretary or question.home or self.has_a_threshold
        return not (question.is_number and takes_only_chances)

    def checked_question(self, question: Question) -> Question:
        self.schedule.check(question)
        if not self.can_answer(question):
            raise InputError(f"“{self.name}” takes chances, and no numbers.")
        return question.checked()

    def require_sides(self) -> None:
        if not self.schedule.has_sides:
            raise InputError(f"Bets belong to a series of matches, and “{self.name}” is none.")

    def in_own_unit(self, entry: Entry) -> Entry:
        """With estimates that came in another of the element's units."""
        if (
            not (self.tie and self.asks_for_numbers)
            or entry.question.outcomes == self.answer.outcomes
        ):
            return entry
        theirs = BY_SYMBOL.get(entry.question.outcomes[0])
        if theirs is None or theirs not in self.tie.element.units:
            raise InputError(f"“{entry.question.outcomes[0]}” is no unit for “{self.name}”.")

        def converted(value: float) -> float:
            return self.measure.shown(Measure(self.tied.element, theirs).stored(value))

        return replace(
            entry,
            question=replace(entry.question, outcomes=self.answer.outcomes),
            forecasts=tuple(
                replace(each, belief=each.belief.mapped(converted))
                for each in entry.forecasts
                if isinstance(each.belief, Estimate)
            ),
        )

    def checked_belief(self, belief: Belief, question: Question) -> Belief:
        if self.tie and isinstance(belief, Estimate) and question.is_number:
            self.measure.checked(belief.middle)
            if not self.tie.element.is_temperature:  # 1 ±2 mm cannot reach below nothing
                belief = belief.mapped(lambda value: max(value, 0))
        return self.answer.checked_belief(belief, question)

    # Outcomes

    def outcome_of(self, entry: Entry) -> int:
        count = len(entry.question.outcomes)
        return self.answer.outcome(entry.result, entry.reading, self.tie, count)

    def measured_outcome(self, entry: Entry) -> int:
        """What the reading alone says."""
        return self.answer.outcome(None, entry.reading, self.tie, len(entry.question.outcomes))

    def value_of(self, entry: Entry) -> float | None:
        return self.answer.value(entry.result, entry.reading, self.tie)

    def is_contradicted(self, entry: Entry) -> bool:
        """Whether the outcome that counts was stated against the day's reading."""
        outcome, measured = self.outcome_of(entry), self.measured_outcome(entry)
        return bool(entry.telling_reading) and min(outcome, measured) >= 0 and outcome != measured

    def ends_the_mark(self, reading: Reading, held: Entry, *, given_under: "Series") -> bool:
        """A total over several days ends only a mark that keeps its day open.

        One that is given under another of the station's series leaves a void day void.
        """
        outcome = self.outcome_of(held)
        is_spared = self.is_refereed(held.question) or (
            outcome == VOID and given_under.id != self.id
        )
        return bool(held.resolution) and not is_spared and (reading.span == 1 or outcome == OPEN)

    def is_knowable(self, question: Question, outcome: int, now: datetime) -> bool:
        """A yes can be known as soon as it has happened. A no, a number or a "below" cannot."""
        is_early = outcome == 0 and not (question.is_number or (self.tie and self.tie.is_below))
        return self.schedule.knowable_from(question, is_early, self.setting) <= now

    def has_begun(self, question: Question, now: datetime) -> bool:
        return self.schedule.knowable_from(question, True, self.setting) <= now

    def is_over(self, question: Question, now: datetime) -> bool:
        return self.schedule.due_at(question, self.setting) <= now

    def due_from(self, entry: Entry) -> datetime | None:
        """One that is typed on its due date has the rest of that day to happen."""
        question = entry.question
        if self.outcome_of(entry) != OPEN or self.is_refereed(question):
            return None
        first, due = entry.first_entered, self.schedule.due_at(question, self.setting)
        if self.club:  # a result would end the tipping
            due = max(due, question.cutoff)
        if first and self.schedule.resolves_early and self.day_of(first) == question.day:
            return max(due, moment_at(question.day + DAY, MIDNIGHT, self.zone))
        return due

    def awaited_from(self, entry: Entry) -> datetime | None:
        """When its result is asked for. Days and matches that nobody forecast can wait."""
        return self.due_from(entry) if entry.forecasts or entry.question.title else None

    def is_due(self, entry: Entry, now: datetime) -> bool:
        return has_come(self.due_from(entry), now)

    def awaits_result(self, entry: Entry, now: datetime) -> bool:
        return has_come(self.awaited_from(entry), now)

    # The club

    @property
    def is_private(self) -> bool:
        """Whether its questions are the user's alone, and so can be taken elsewhere."""
        return self.club is None

    @property
    def in_club(self) -> Club:
        if self.club is None:
            raise InputError(f"“{self.name}” is in no club.")
        return self.club

    @property
    def secretary(self) -> Secretary | None:
        """The club, if this journal runs it."""
        return self.club if isinstance(self.club, Secretary) else None

    @property
    def has_referee(self) -> bool:
        """Whether another journal, a club secretary's, keeps the rules and results."""
        return isinstance(self.club, Member)

    @property
    def takes_picks(self) -> bool:
        """Whether a match has a field for a score or a pick beside its chances."""
        return self.answer.takes_scores or self.answer.ranks_by_pool or self.club is not None

    @property
    def pick_confidence(self) -> float:
        return self.club.pick_confidence if self.club else USUAL_CONFIDENCE

    @property
    def fetches_weather(self) -> bool:
        return self.tie is not None and bool(self.station.online) and not self.has_referee

    @property
    def title(self) -> str:
        """As a club's members know it."""
        return self.club.name if self.club else self.name

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.secretary.seats if self.secretary else ()

    @property
    def admitted(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.admitted]

    @property
    def has_a_folder(self) -> bool:
        return self.club is not None and bool(self.club.folder)

    @property
    def takes_tips(self) -> bool:
        """Whether other people's can be entered here, from a chat or in the grid."""
        return not (self.has_referee or self.asks_for_numbers)

    def name_in_journal(self, name: str, owner: str, me: str = "") -> str:
        """The owner goes by another name in their club, and by `me` or by none in a file."""
        own = "", owner, me, self.club.my_name if self.club else ""
        return owner if fold(name) in map(fold, own) else " ".join(name.split())

    def is_alias(self, name: str, owner: str) -> bool:
        """Whether it stands for the owner here, and so can be nobody else's."""
        return fold(name) not in ("", fold(owner)) and self.name_in_journal(name, owner) == owner

    def name_in_club(self, name: str, owner: str) -> str:
        return self.club.my_name if self.club and name == owner else name

    def is_refereed(self, question: Question) -> bool:
        """Whether another journal owns the question, and says what happened."""
        is_the_clubs = question.link.startswith(LINK_PREFIX) or self.is_daily
        return self.has_referee and is_the_clubs

    def days_to_tip_on(self, now: datetime) -> list[date]:
        """Those on which a member can tip though nobody has stored them."""
        today = self.day_of(now)
        return days_from(today - TIPPED_WITHIN, today + TIPPED_WITHIN) if self.is_daily else []

    def is_open_to_tips(self, question: Question, now: datetime) -> bool:
        return self.club is not None and not has_closed(question, now)

    def role_of(self, forecaster: str, stated: Role | None = None) -> Role:
        """As the journal or a file has `stated` it. Of newcomers, only a rival is no person."""
        known = self.secretary.roles.get(fold(forecaster)) if self.secretary else None
        is_rival = fold(forecaster) in map(fold, self.rivals)
        return known or stated or (Role.SOURCE if is_rival else Role.PERSON)

    def receives_from(self, forecaster: str, owner: str, stated: Role | None = None) -> bool:
        """Whether their forecasts are a member's tips to this journal, as the club's secretary."""
        is_another = self.secretary is not None and fold(forecaster) != fold(owner)
        return is_another and self.role_of(forecaster, stated) is Role.PERSON

    def counts_from_receipt(self, question: Question) -> bool:
        """Of members' tips. What closed before there was a club is history, and keeps its times."""
        club = self.secretary
        return club is not None and (club.founded is None or not has_closed(question, club.founded))

    def keeps_from(self, owner: str, forecaster: str, entry: Entry, now: datetime) -> bool:
        """A secretary tips too, and sees another's open tip only by asking for it."""
        return self.receives_from(forecaster, owner) and not self.shows_tips(entry, now)

    def shows_tips(self, entry: Entry, now: datetime) -> bool:
        """Whether the club may see the tips on a question."""
        cutoff, outcome = entry.question.cutoff, self.outcome_of(entry)
        is_closed = has_closed(entry.question, now)
        if outcome == OPEN:
            # Long closed and still without a result, it is more likely the clock that is wrong.
            return is_closed and now < cutoff + _RESULT_WITHIN
        # One that was decided early, before there was a club, has nothing left to hide.
        is_decided = outcome >= 0 and (entry.known_at or now) <= now
        return is_closed or (is_decided and self.schedule.resolves_early)


def asking_the_same(series: Series, beside: Sequence[Series]) -> Series | None:
    """A station needs one series for each event."""
    return next((each for each in beside if each.tied.asks_the_same(series.tied)), None)


def by_station(all_series: Sequence[Series]) -> dict[str, list[Series]]:
    """Under its name, those of each station that has several. The rest come last, under ""."""
    counts = Counter(each.station.id for each in all_series if each.tie)
    groups: dict[str, list[Series]] = {}
    for each in all_series:
        name = each.station.name if each.tie and counts[each.station.id] > 1 else ""
        groups.setdefault(name, []).append(each)
    return dict(sorted(groups.items(), key=lambda group: not group[0]))
