"""All that can be asked of a journal. Here: what it remembers of chats, files and its own use."""

from datetime import date, datetime

import msgspec
from sqlalchemy import func, select, tuple_, union

from forecastdesk.journal import schema
from forecastdesk.journal.bet_reader import BetReader
from forecastdesk.model import timing
from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.records import Origin
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Station
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.reconcile.news import Seen

_f, _r, _m = schema.forecasts.c, schema.resolutions.c, schema.readings.c


class Reader(BetReader):
    def shown(self) -> set[int]:
        with self.reading() as connection:
            return set(connection.scalars(select(schema.shown.c.id)))

    def remembered_of_chats(self, series: Series, topic: str) -> dict[str, str]:
        held = schema.chat_memory.c
        query = select(held.subject, held.value).where(
            held.series_id == series.id, held.topic == topic
        )
        with self.reading() as connection:
            return dict(connection.execute(query).all())

    def seen(self, series: Series, source: str) -> Seen:
        held = schema.seen.c
        key = held.station_id, held.element, held.source
        wanted = series.station.id, series.tied.element.value, source
        with self.reading() as connection:
            text = connection.scalar(select(held.amounts).where(tuple_(*key) == wanted))
        return msgspec.json.decode(text, type=Seen) if text else Seen()

    def layouts(self) -> list[tuple[int, str, str]]:
        """Each remembered header with its series' id and its answers."""
        columns = schema.layouts.c
        with self.reading() as connection:
            query = select(columns.series_id, columns.header, columns.answers)
            return list(map(tuple, connection.execute(query)))

    def logging_times(self) -> list[int]:
        """The quarter hours, in microseconds, in which the user typed a forecast or result."""
        quarter, typed = 15 * 60 * 10**6, Origin.TYPED.value
        queries = (
            select(_f.entered_at // quarter).where(_f.origin == typed),
            select(_r.known_at // quarter).where(_r.origin == typed),
            select(_m.known_at // quarter).where(_m.origin == typed),
        )
        with self.reading() as connection:
            return [each * quarter for each in connection.scalars(union(*queries)) if each]

    def results_typed(self, series: Series, since: datetime) -> int:
        where = _r.origin == Origin.TYPED.value, _r.known_at >= to_micros(since)
        query = select(func.count()).select_from(schema.resolutions.join(schema.questions))
        with self.reading() as connection:
            return (
                connection.scalar(query.where(*where, schema.questions.c.series_id == series.id))
                or 0
            )

    def entries_ahead(self, now: datetime) -> EntriesAhead | None:
        """Entries dated after now: either the clock is behind, or it was ahead for those."""
        limit, count, newest = to_micros(now), 0, 0
        with self.reading() as connection:
            for stamp in schema.CLOCK_STAMPS:
                found = connection.execute(
                    select(func.count(), func.max(stamp)).where(stamp > limit)
                )
                how_many, last = found.one()
                count, newest = count + how_many, max(newest, last or 0)
        is_ahead = timing.lies_ahead(from_micros(newest), now)
        return EntriesAhead(count, from_micros(newest)) if is_ahead else None

    def last_day_from_a_file(self, station: Station) -> date | None:
        where = _m.station_id == station.id, _m.origin == Origin.FILE.value
        with self.reading() as connection:
            last = connection.scalar(select(func.max(_m.last_day)).where(*where))
        return date.fromisoformat(last) if last else None
