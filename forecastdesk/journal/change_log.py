"""Notes, by temporary triggers, which days of which series each write touches."""

from collections import defaultdict
from datetime import date

from sqlalchemy import Connection

from forecastdesk.model.changes import Author, Changes
from forecastdesk.model.moments import days_from

# Past this many days, reading a series afresh is as quick as patching it.
_MANY_DAYS = 2000

_OF_QUESTION = "SELECT series_id, day, day FROM questions WHERE id = {row}.question_id"
# What a changed row stands for: a series, and a first and last day. No day is none of its
# questions, * is all of them, and no series is the whole journal.
_REACH = {
    "questions": "VALUES ({row}.series_id, {row}.day, {row}.day)",
    "forecasts": _OF_QUESTION,
    "resolutions": _OF_QUESTION,
    "readings": (
        "SELECT id, {row}.first_day, {row}.last_day FROM series "
        "WHERE station_id = {row}.station_id AND element = {row}.element"
    ),
    "series": "VALUES ({row}.id, '*', '*')",
    "stations": "SELECT id, '*', '*' FROM series WHERE station_id = {row}.id",
    "clubs": "VALUES ({row}.series_id, NULL, NULL)",
    "layouts": "VALUES ({row}.series_id, NULL, NULL)",
    "chat_memory": "VALUES ({row}.series_id, NULL, NULL)",
    "bets": "VALUES ({row}.series_id, NULL, NULL)",
    "seats": "VALUES ({row}.series_id, NULL, NULL)",
    "forecasters": "VALUES (NULL, NULL, NULL)",
    "settings": "VALUES (NULL, NULL, NULL)",
}
_ROWS = {"INSERT": ("new",), "DELETE": ("old",), "UPDATE": ("old", "new")}


class ChangeLog:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        connection.exec_driver_sql("CREATE TEMP TABLE touched (series_id, first_day, last_day)")
        for table, reach in _REACH.items():
            for event, rows in _ROWS.items():
                if (table, event) == ("forecasters", "INSERT"):
                    continue  # a newcomer changes nothing but through their forecasts
                notes = "".join(f"INSERT INTO touched {reach.format(row=row)};" for row in rows)
                connection.exec_driver_sql(
                    f"CREATE TEMP TRIGGER touched_{table}_{event} AFTER {event} ON {table} "
                    f"BEGIN {notes} END"
                )

    def collect(self, author: Author) -> Changes | None:
        """All since it was last called. Call inside the transaction."""
        found = self._connection.exec_driver_sql("SELECT DISTINCT * FROM touched").all()
        if not found:
            return None
        self._connection.exec_driver_sql("DELETE FROM touched")
        days: dict[int, set[date]] = defaultdict(set)
        whole = {series_id for series_id, first, _ in found if first == "*"}
        for series_id, first, last in found:
            touched = days[series_id]
            if first and series_id not in whole:
                touched.update(days_from(date.fromisoformat(first), date.fromisoformat(last)))
                if len(touched) > _MANY_DAYS:
                    whole.add(series_id)
        by_series = {id_: None if id_ in whole else frozenset(days[id_]) for id_ in days if id_}
        return Changes(frozenset({author}), by_series, everything=None in days)
