"""A station's week ahead: its series by seven days, for the user and each rival."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import date

from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, days_from
from forecastdesk.model.names import each_once, fold
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.review.routine import DayCell, Routine
from forecastdesk.text import chat_doubts, show
from forecastdesk.text.beliefs import each_in

DAYS = 7
# A forecast that is yet to be saved: its series, question, belief and forecaster.
Said = tuple[Series, Question, Belief, str]


@dataclass(frozen=True)
class WeekRow:
    series_id: int
    forecaster: str
    is_typed: bool = True  # the user's and their rivals'. Any other is only shown.


@dataclass(frozen=True)
class Week:
    routines: Mapping[int, Routine]  # by series
    owner: str

    @property
    def days(self) -> list[date]:
        today = next(iter(self.routines.values())).today
        return days_from(today, today + (DAYS - 1) * DAY)

    @property
    def rows(self) -> list[WeekRow]:
        rows = []
        for key, routine in self.routines.items():
            typed_by = each_once((self.owner, *routine.series.rivals))
            others = {each.forecaster for day in self.days for each in routine.on(day).forecasts}
            rows += [WeekRow(key, name) for name in typed_by]
            known = set(map(fold, typed_by))
            rows += [
                WeekRow(key, name, is_typed=False)
                for name in sorted(others)
                if fold(name) not in known
            ]
        return rows

    def cell(self, row: WeekRow, day: date) -> DayCell:
        routine = self.routines[row.series_id]
        return routine.cell(day, row.forecaster, self.owner, is_exact=row.is_typed)

    def subject_of(self, row: WeekRow, place: int) -> Hashable:
        """What a forecast that is typed there is about."""
        return self.routines[row.series_id].subject_on(self.days[place])

    def takes(self, row: WeekRow, day: date, *, is_begun: bool = False) -> bool:
        """Nothing for a closed day, but what was begun while it was open."""
        return is_begun or not self.cell(row, day).is_closed

    def read(self, row: WeekRow, day: date, text: str) -> Said:
        routine = self.routines[row.series_id]
        return routine.series, routine.on(day).question, routine.read(day, text), row.forecaster

    def pasted(self, row: WeekRow, first_day: date, text: str) -> tuple[list[Said], int]:
        """A block goes down the same forecaster's rows. Says too how many fell on closed days."""
        rows = [each for each in self.rows if each.forecaster == row.forecaster]
        rows, days = rows[rows.index(row) :], self.days[self.days.index(first_day) :]
        lines = [each_in(line) for line in text.strip("\r\n").splitlines()]
        width = max((at + 1 for line in lines for at, cell in enumerate(line) if cell), default=0)
        if len(lines) > len(rows) or width > len(days):
            raise InputError(
                f"That is {show.count(len(lines), 'row')} of {show.count(width, 'value')}, and "
                f"from here there is room for {len(rows)} of {len(days)}. Nothing was saved."
            )
        said, closed = [], 0
        for each, line in zip(rows, lines, strict=False):
            are_chances = not self.routines[each.series_id].series.asks_for_numbers
            for doubt in chat_doubts.of_their_scale(line).values() if are_chances else ():
                raise InputError(f"{doubt} Nothing was saved.")
            for day, cell in zip(days, line, strict=False):
                if cell and not self.takes(each, day):
                    closed += 1
                elif cell:
                    said.append(self._read_pasted(each, day, cell))
        return said, closed

    def _read_pasted(self, row: WeekRow, day: date, text: str) -> Said:
        try:
            return self.read(row, day, text)
        except InputError as error:
            name = self.routines[row.series_id].series.name
            raise InputError(f"{name}, {show.weekday(day)}: {error} Nothing was saved.") from None
