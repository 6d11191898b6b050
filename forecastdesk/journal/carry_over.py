"""What a restore keeps of the present: the chosen folders, and the tips in clubs.

Members' files would be read again, but their tips would then count from that later receipt. And a
member's own older tip would go out as their last word.
"""

from pathlib import Path

from sqlalchemy import Connection

from forecastdesk.journal import storage
from forecastdesk.journal.reader import read_series
from forecastdesk.journal.writer import Writer
from forecastdesk.model.moments import to_micros
from forecastdesk.model.paths import uri_of

_CLUBS = """
    SELECT series_id FROM main.clubs AS old JOIN present.clubs AS new USING (series_id)
    WHERE json_extract(old.club, '$.role') = 'secretary'
      AND json_extract(old.club, '$.secret') = json_extract(new.club, '$.secret')"""
_JOINED = "SELECT series_id FROM main.clubs WHERE json_extract(club, '$.role') = 'member'"
_STEPS = (
    "INSERT OR REPLACE INTO main.shown SELECT * FROM present.shown",
    "UPDATE main.settings SET backup_folder = (SELECT backup_folder FROM present.settings)",
    """UPDATE main.clubs SET club = json_set(club, '$.folder', coalesce((
           SELECT json_extract(new.club, '$.folder') FROM present.clubs AS new
           WHERE new.series_id = clubs.series_id), json_extract(club, '$.folder')))""",
    f"""INSERT OR REPLACE INTO main.chat_memory
        SELECT * FROM present.chat_memory WHERE series_id IN ({_CLUBS})""",
    f"DELETE FROM main.seats WHERE series_id IN ({_CLUBS})",
    f"INSERT INTO main.seats SELECT * FROM present.seats WHERE series_id IN ({_CLUBS})",
    f"""UPDATE OR IGNORE main.forecasters SET name = new.name FROM present.forecasters AS new
        WHERE new.id = forecasters.id
          AND new.name IN (SELECT name FROM present.seats WHERE series_id IN ({_CLUBS}))""",
    f"""CREATE TEMP TABLE tips AS SELECT tip.* FROM present.forecasts AS tip
        JOIN present.questions AS question ON question.id = question_id
        WHERE tip.id NOT IN (SELECT id FROM main.forecasts) AND CASE origin
            WHEN 'club' THEN series_id IN ({_CLUBS})
            WHEN 'chat' THEN series_id IN ({_CLUBS})
            ELSE series_id IN ({_JOINED}) OR (
                series_id IN ({_CLUBS}) AND EXISTS (
                    SELECT 1 FROM members
                    WHERE members.series_id = question.series_id AND member = tip.forecaster_id
                      AND (tip.origin = 'typed' OR question.cutoff > founded))) END""",
    # A tip on a postponed match is in time only with the new cut-off.
    """INSERT INTO main.questions
       SELECT * FROM present.questions WHERE id IN (SELECT question_id FROM tips)
       ON CONFLICT (id) DO UPDATE
       SET day = excluded.day, cutoff = excluded.cutoff, timed = excluded.timed,
           planned = excluded.planned""",
    """INSERT OR IGNORE INTO main.forecasters
       SELECT * FROM present.forecasters WHERE id IN (SELECT forecaster_id FROM tips)""",
    # The backup may know the same name under another id, or the same id under another name.
    """UPDATE tips SET forecaster_id = coalesce((
           SELECT old.id FROM main.forecasters AS old JOIN present.forecasters AS new USING (name)
           WHERE new.id = tips.forecaster_id), forecaster_id)""",
    "INSERT INTO main.forecasts SELECT * FROM tips",
)


def _note_members(restored: Connection) -> None:
    """A tip from the grid or a table is told only by whose it is, and from history by its date."""
    named = restored.exec_driver_sql(
        "SELECT forecasters.id, name, forecasters.id = owner_id "
        "FROM present.forecasters, present.settings"
    ).all()
    owner = next(name for _, name, is_owner in named if is_owner)
    restored.exec_driver_sql("CREATE TEMP TABLE members (series_id, member, founded)")
    for series in read_series(restored):
        founded = series.secretary and to_micros(series.secretary.history_until)
        for id_, name, _ in named:
            if series.receives_from(name, owner):
                restored.exec_driver_sql(
                    "INSERT INTO members VALUES (?, ?, ?)", (series.id, id_, founded)
                )


def carry_over(restored: Connection, present: Path) -> int:
    """Both are at the current schema. Returns the number of tips."""
    restored.exec_driver_sql("ATTACH ? AS present", (uri_of(present),))
    with storage.transaction(restored, writing=True):
        _note_members(restored)
        for step in _STEPS:
            restored.exec_driver_sql(step)
        Writer(restored).close_shown()
        storage.draw_mark(restored)
        return int(restored.exec_driver_sql("SELECT count(*) FROM tips").scalar_one())
