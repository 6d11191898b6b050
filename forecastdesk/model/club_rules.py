"""What follows for a series from the club that it plays in, if any."""

from datetime import date, datetime

from forecastdesk.model.club import (
    TIPPED_WITHIN,
    USUAL_CONFIDENCE,
    Club,
    Member,
    Seat,
    Secretary,
    is_published,
)
from forecastdesk.model.deadlines import has_closed
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import (
    days_from,
)
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.model.records import Origin, Question, Role, can_be_tipped
from forecastdesk.model.setup import Setup


class ClubRules(Setup, frozen=True, kw_only=True):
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

    def takes_a_pick_on(self, question: Question) -> bool:
        return self.takes_picks and question.has_a_score

    @property
    def takes_picks(self) -> bool:
        """Whether a match has a field for a score or a pick beside its chances."""
        return self.answer.takes_scores or self.answer.ranks_by_pool or self.club is not None

    @property
    def wants_a_pick_first(self) -> bool:
        """Before chances, since picks and scores rank its table."""
        return self.answer.ranks_by_pool

    @property
    def pick_confidence(self) -> float:
        return self.club.pick_confidence if self.club else USUAL_CONFIDENCE

    @property
    def can_fetch_weather(self) -> bool:
        """A member's results come from the secretary."""
        return self.tie is not None and not self.has_referee

    @property
    def fetches_weather(self) -> bool:
        return self.can_fetch_weather and bool(self.station.online)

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
        return can_be_tipped(self.answer.outcomes) and not self.has_referee

    def require_tips(self) -> None:
        if not self.takes_tips:
            raise InputError(
                f"“{self.name}” takes no tips of others. A club's secretary does that."
            )

    def name_in_journal(self, name: str, owner: str, me: str = "") -> str:
        """The owner goes by another name in their club, and by `me` or by none in a file."""
        own = "", owner, me, self.club.my_name if self.club else ""
        return owner if fold(name) in map(fold, own) else single_spaced(name)

    def is_alias(self, name: str, owner: str) -> bool:
        """Whether it stands for the owner here, and so can be nobody else's."""
        return fold(name) not in ("", fold(owner)) and self.name_in_journal(name, owner) == owner

    def name_in_club(self, name: str, owner: str) -> str:
        return self.club.my_name if self.club and name == owner else name

    def name_from_club(self, name: str, owner: str) -> str:
        """Another member may go by the name that the owner has in this journal."""
        is_namesake = fold(name) == fold(owner) != fold(self.in_club.my_name)
        return f"{name} (club)" if is_namesake else self.name_in_journal(name, owner)

    def is_refereed(self, question: Question) -> bool:
        """Whether another journal owns the question, and says what happened."""
        return self.is_mirrored(question.link) or (self.has_referee and self.is_daily)

    def is_mirrored(self, link: str) -> bool:
        """Whether the question with this link came from the secretary's file."""
        return self.has_referee and is_published(link)

    def tip_key(self, day: date, secretarys_id: int | None) -> int:
        """By which a tip names its question, alike in all of a club's journals."""
        return day.toordinal() if self.is_daily else secretarys_id or 0

    def days_to_tip_on(self, now: datetime) -> list[date]:
        """Those on which a member can tip though nobody has stored them."""
        today = self.day_of(now)
        return days_from(today - TIPPED_WITHIN, today + TIPPED_WITHIN) if self.is_daily else []

    def awaits_its_cutoff(self, question: Question, now: datetime) -> bool:
        """In a club. Until then, a result would show everyone's tips."""
        return self.club is not None and not has_closed(question, now)

    @property
    def named_in_it(self) -> list[str]:
        """Members and rivals, who have their names before their first forecast."""
        return [*(seat.name for seat in self.admitted), *self.rivals]

    def is_seated(self, forecaster: str) -> bool:
        return any(fold(seat.name) == fold(forecaster) for seat in self.admitted)

    def role_of(self, forecaster: str, stated: Role | None = None) -> Role:
        """As the journal or a file has `stated` it. Of newcomers, only a rival is no person."""
        if self.is_seated(forecaster):
            return Role.PERSON
        known = self.secretary.roles.get(fold(forecaster)) if self.secretary else None
        return known or stated or (Role.SOURCE if self.is_rival(forecaster) else Role.PERSON)

    def receives_from(self, forecaster: str, owner: str, stated: Role | None = None) -> bool:
        """Whether their forecasts are a member's tips to this journal, as the club's secretary."""
        is_another = self.secretary is not None and fold(forecaster) != fold(owner)
        return is_another and self.role_of(forecaster, stated) is Role.PERSON

    def receives(
        self, question: Question, origin: Origin, name: str, owner: str, stated: Role | None = None
    ) -> bool:
        """Whether a forecast that comes this way is a member's tip, and counts from its receipt.

        In a file, what closed before there was a club is history, and keeps its times.
        """
        founded = self.secretary.founded if self.secretary else None
        is_history = origin is not Origin.TYPED and founded and has_closed(question, founded)
        return not is_history and self.receives_from(name, owner, stated)
