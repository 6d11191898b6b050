"""Of a source that is read again unasked, only what it has changed is news.

What the user has since removed, replaced or measured over other hours then stays as it is.
"""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct, field

from forecastdesk.model.amounts import Amount
from forecastdesk.model.batch import Batch
from forecastdesk.model.records import Entry, Origin
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Window


class Seen(Struct, frozen=True):
    """What a source gave for one element when it was last read, on the days that were over."""

    zone: str = ""
    window: Window = Window()
    amounts: dict[date, Amount] = field(default_factory=dict)

    @classmethod
    def of(cls, series: Series, batch: Batch, held: Sequence[Entry], now: datetime) -> "Seen":
        """Under a typed reading it stays news, for when that one is taken back."""
        last = series.last_ended_day(now)
        typed = {
            e.question.day for e in held if e.reading and e.reading.origin.outranks(Origin.FILE)
        }
        gave = _amounts_in(batch).items()
        amounts = {day: amount for day, amount in gave if day <= last and day not in typed}
        return cls(*series.observed_hours, amounts)

    def _is_by_the_hours_of(self, series: Series) -> bool:
        return (self.zone, self.window) == series.observed_hours

    def news(self, series: Series, batch: Batch) -> list[Entry]:
        """A day that is over keeps the hours for which it was forecast."""
        is_comparable = self._is_by_the_hours_of(series)
        return [
            entry
            for entry in batch.entries
            if entry.reading
            for before in [self.amounts.get(entry.question.day)]
            if before is None or (is_comparable and not before.says_the_same(entry.reading.amount))
        ]

    def withdrawn(self, series: Series, batch: Batch) -> dict[date, Amount]:
        """Whole days that have lost records. At its ends a file may just have been cut."""
        amounts = _amounts_in(batch)
        days = [*amounts, *batch.gap_days]
        if not (days and self._is_by_the_hours_of(series)):
            return {}
        first, last = min(days), max(days)
        return {
            day: before
            for day, before in self.amounts.items()
            if first < day < last and not before.is_lower_limit
            if day not in amounts or amounts[day].is_lower_limit
        }


def _amounts_in(batch: Batch) -> Mapping[date, Amount]:
    return {entry.question.day: entry.reading.amount for entry in batch.entries if entry.reading}
