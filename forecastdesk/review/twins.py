"""A prediction that is typed again: a revision of an open one, or a habit in the making."""

from dataclasses import dataclass
from datetime import date, timedelta

from forecastdesk.journal.reader import Reader
from forecastdesk.model.records import A_DATE, Entry, Question, fold
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.text.one_line import Prediction, without_its_date

_LOOK_BACK = timedelta(days=14)
_DAYS_FOR_A_HABIT = 3


@dataclass(frozen=True)
class Twins:
    """A series' recent and coming questions of the sorts that the line makes."""

    series: Series
    today: date
    entries: list[Entry]

    @classmethod
    def of(cls, journal: Reader, series: Series, today: date) -> "Twins":
        held = journal.entries(series, today - _LOOK_BACK)
        return cls(series, today, [entry for entry in held if len(entry.question.outcomes) <= 2])

    def _like(self, line: Prediction) -> list[Entry]:
        words = fold(without_its_date(line.title))
        first = words.partition(" ")[0]  # spares most titles the search for their date
        return [
            entry
            for entry in self.entries
            if entry.question.outcomes == line.outcomes
            and first in fold(entry.question.title)
            and fold(without_its_date(entry.question.title)) == words
        ]

    def revised_by(self, line: Prediction) -> Question | None:
        for entry in self._like(line):
            day = entry.question.day
            if self.series.outcome_of(entry) == OPEN and self.today <= day == (line.due or day):
                return entry.question
        return None

    def habit_in(self, line: Prediction) -> list[Question]:
        """Its twins, once they have been typed on three days, each for that day or the next."""
        typed_on = {
            entry.question: self.series.day_of(entry.forecasts[0].entered_at)
            for entry in self._like(line)
            if entry.forecasts
        }
        daily = {q: day for q, day in typed_on.items() if 0 <= (q.day - day).days <= 1}
        is_habit = (
            len(set(daily.values())) >= _DAYS_FOR_A_HABIT
            and self.series.club is None
            and line.outcomes != A_DATE
        )
        return list(daily) if is_habit else []
