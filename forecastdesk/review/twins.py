"""A prediction that is typed again: a revision of an open one, or a habit in the making."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from forecastdesk.journal.actions import twin_of
from forecastdesk.journal.forecasting import as_due_after
from forecastdesk.journal.reader import Reader
from forecastdesk.model.hours import OPEN_AFTERWARDS
from forecastdesk.model.kinds import homes_for_predictions
from forecastdesk.model.moments import DAY
from forecastdesk.model.names import fold, wording
from forecastdesk.model.records import A_DATE, Entry, Question
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.text import advice, days, show
from forecastdesk.text.estimates import are_alike
from forecastdesk.text.one_line import Prediction, read_title, without_its_date

_LOOK_BACK = timedelta(days=14)
_DAYS_FOR_A_HABIT = 3
_MOST_OUTCOMES = 2  # of a question that a line can make


def habit_name(line: Prediction) -> str:
    return without_its_date(line.title)


def _is_as_for_a_habit(day: date, typed_on: date) -> bool:
    return day - typed_on <= DAY


def _gist(title: str) -> str:
    return wording(without_its_date(title))


@dataclass(frozen=True)
class Twins:
    """A series' recent and coming questions of the sorts that the line makes."""

    series: Series
    now: datetime
    entries: list[Entry]

    @classmethod
    def of(cls, journal: Reader, series: Series, now: datetime) -> "Twins":
        held = journal.entries(
            series, series.day_of(now) - (OPEN_AFTERWARDS if series.is_daily else _LOOK_BACK)
        )
        return cls(
            series, now, [entry for entry in held if len(entry.question.outcomes) <= _MOST_OUTCOMES]
        )

    @property
    def today(self) -> date:
        return self.series.day_of(self.now)

    def _day_of_the_habit(self, line: Prediction) -> Question | None:
        """A line that says what the series asks, for today or tomorrow, while that is open."""
        series = self.series
        if (
            line.due is None
            or not _is_as_for_a_habit(line.due, self.today)
            or _gist(series.name) != _gist(line.title)
        ):
            return None
        held = (each for each in self.entries if each.question.day == line.due)
        entry = next(held, Entry(series.question_on(line.due)))
        fits = are_alike(entry.question.outcomes, line.outcomes)
        return entry.question if fits and not series.is_closed(entry, self.now) else None

    def _like(self, line: Prediction) -> list[Entry]:
        words = _gist(line.title)
        first = words.partition(" ")[0]  # spares most titles the search for their date
        return [
            entry
            for entry in self.entries
            if are_alike(entry.question.outcomes, line.outcomes)
            and first in fold(entry.question.title)
            and _gist(entry.question.title) == words
        ]

    def revised_by(self, line: Prediction, *, is_dated: bool = False) -> Question | None:
        """If it `is_dated`, its day was stated outright, and not read from its words."""
        if self.series.is_daily:
            return self._day_of_the_habit(line)
        for entry in self._like(line):
            day = entry.question.day
            # "In two weeks" and a range of dates move on, and are still the same question.
            has_moved_on = day > self.today and wording(entry.question.title) == wording(line.title)
            fits_its_words = has_moved_on or (line.may_be_today and day == self.today)
            is_same_day = (
                day == (line.due or day)
                or line.outcomes == A_DATE
                or (fits_its_words and not is_dated)
            )
            is_ahead = not self.series.has_passed(entry.question, self.now)
            if self.series.outcome_of(entry) == OPEN and is_ahead and is_same_day:
                return entry.question
        return None

    def habit_in(self, line: Prediction) -> list[Question]:
        """Its twins, once they have been typed on three days, each for that day or the next."""
        typed_on = {
            entry.question: self.series.day_of(entry.first_entered)
            for entry in self._like(line)
            if entry.first_entered and not self.series.is_daily
        }
        daily = {
            q: day for q, day in typed_on.items() if day <= q.day and _is_as_for_a_habit(q.day, day)
        }
        is_habit = (
            len(set(daily.values())) >= _DAYS_FOR_A_HABIT
            and self.series.is_private
            and line.outcomes != A_DATE
        )
        return list(daily) if is_habit else []


def open_like(
    journal: Reader, series: Series, question: Question, now: datetime
) -> Question | None:
    """The one that a line would revise, where a form could add this question beside it."""
    held = journal.all_series()
    places = places_for(series, homes_for_predictions(held, series, series.zone_name), held)
    line = Prediction(question.title, None, question.day, (), question.outcomes)
    home, twin = destination(series, [Twins.of(journal, each, now) for each in places], line)
    is_refused = home.id == series.id and twin_of(journal, series, question)
    return None if is_refused else twin


def revised_by_name(named: Sequence[Entry], line: Prediction, today: date) -> bool:
    """Whether open questions that are asked for by their very title are meant, even if overdue."""
    is_the_lines_own = bool(named) and len(named[0].question.outcomes) <= _MOST_OUTCOMES
    names_another_day = is_the_lines_own and line.due is not None and line.due >= today
    return bool(named) and not names_another_day


def places_for(chosen: Series, homes: Sequence[Series], held: Sequence[Series]) -> list[Series]:
    """Where a line may revise a question: a club's series only if that is the chosen one."""
    others = (*homes, *(each for each in held if each.is_daily and not each.tie))
    return [chosen, *(each for each in others if each.is_private and chosen.is_private)]


def destination(
    chosen: Series, held: Sequence[Twins], line: Prediction
) -> tuple[Series, Question | None]:
    """The open question that the line revises. Without one, it is new in the chosen series."""
    found = ((each.series, each.revised_by(line)) for each in held)
    return next(((series, question) for series, question in found if question), (chosen, None))


def still_chosen(chosen: Series, homes: Sequence[Series]) -> Series:
    """One that has become a club since was not chosen as that. The first home is the user's own."""
    same = (s for s in homes if (s.name, s.is_private) == (chosen.name, chosen.is_private))
    return next(same, homes[0])


def may_save_unconfirmed(chosen: Series) -> bool:
    """A line that is left at closing never goes to a club, where it could not be taken back."""
    return chosen.is_private


def for_a_form(
    chosen: Series, held: Sequence[Twins], line: Prediction
) -> tuple[Series, Question | None]:
    """The same, where the line is opened as a form. A habit has none."""
    home, twin = destination(chosen, held, line)
    return chosen if home.is_daily else home, twin


def offered_as_due(series: Series, now: datetime) -> str:
    """For a line that names no day."""
    return show.day(series.usual_day(now))


def usually_due(series: Series, line: Prediction, now: datetime) -> date:
    return line.due or series.usual_day(now)


def when_it_falls_due(journal: Reader, series: Series, line: Prediction, now: datetime) -> str:
    """Of a new question, as it would be saved."""
    if line.due is None:
        return "No due date yet."
    asked = series.question_on(line.due, title=line.title, outcomes=line.outcomes)
    if series.has_passed(asked, now):
        return advice.has_passed(asked)
    return f"Due {show.long_day(as_due_after(journal, series, asked, line.belief).day)}."


def due_for(series: Series, title: str, stated: date | None, now: datetime) -> date:
    """Of a form: the day in its field if that is the user's, or else as on the line."""
    now = now.astimezone(series.zone)
    return usually_due(series, read_title(title, now, stated), now)


def new_question(
    series: Series, line: Prediction, due: str | None, now: datetime, *, can_ask: bool
) -> Question | None:
    """Due when the line says, or else on the day that was offered or typed beside it.

    None where that day is yet to be asked for. If nobody can be asked, it is the usual one.
    """
    if line.due is None and due is None and can_ask:
        return None
    day = usually_due(series, line, now)
    if line.due is None and due is not None and due != offered_as_due(series, now):
        day = days.read(due, None, series.day_of(now), series.schedule.outlook)
    return series.question_on(day, title=line.title, outcomes=line.outcomes)
