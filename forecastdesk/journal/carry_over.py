"""What a restore keeps of the present: the chosen folders, and the tips in clubs.

Members' files would be read again, but their tips would then count from that later receipt. And a
member's own older tip would go out as their last word.
"""

import json
from pathlib import Path

from sqlalchemy import Connection

from forecastdesk.journal import rows, schema, storage
from forecastdesk.journal.series_reader import read_series
from forecastdesk.journal.writer import Writer
from forecastdesk.model.delivery import is_own_tip
from forecastdesk.model.messages import SENDERS
from forecastdesk.model.names import fold
from forecastdesk.model.paths import uri_of
from forecastdesk.model.records import TIMING, Forecaster, Origin, Question, Role
from forecastdesk.model.series import Series
from forecastdesk.model.together import is_recast

_CLUBS = """
    SELECT series_id FROM main.clubs AS old JOIN present.clubs AS new USING (series_id)
    WHERE json_extract(old.club, '$.role') = 'secretary'
      AND json_extract(old.club, '$.secret') = json_extract(new.club, '$.secret')"""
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
    f"""UPDATE main.forecasters SET name = new.name FROM present.forecasters AS new
        WHERE new.id = forecasters.id
          AND fold(new.name) NOT IN (
              SELECT fold(name) FROM main.forecasters AS other WHERE other.id != new.id)
          AND new.name IN (
              SELECT name FROM present.seats WHERE series_id IN ({_CLUBS}) UNION
              SELECT value FROM present.chat_memory
              WHERE topic = '{SENDERS}' AND series_id IN ({_CLUBS}))""",
    f"""UPDATE main.series SET aids = json_patch(series.aids, json_object(
           'former_names', json(coalesce(json_extract(new.aids, '$.former_names'), '{{}}'))))
       FROM present.series AS new WHERE new.id = series.id AND new.id IN ({_CLUBS})""",
    # Where a tip would be misread on the backup's question, that is as it is now, with all its own.
    "DELETE FROM main.forecasts WHERE question_id IN recast",
    "DELETE FROM main.resolutions WHERE question_id IN recast",
    "INSERT INTO main.resolutions SELECT * FROM present.resolutions WHERE question_id IN recast",
    """UPDATE main.questions SET (home, away, outcomes) = (new.home, new.away, new.outcomes)
       FROM present.questions AS new WHERE new.id = questions.id AND new.id IN recast""",
    # A tip on a postponed match is in time only with the new cut-off.
    f"""INSERT INTO main.questions
       SELECT * FROM present.questions WHERE id IN (SELECT question_id FROM tips)
       ON CONFLICT (id) DO UPDATE
       SET {", ".join(f"{name} = excluded.{name}" for name in TIMING)}""",
    """INSERT OR IGNORE INTO main.forecasters
       SELECT * FROM present.forecasters WHERE id IN (SELECT forecaster_id FROM tips)
       AND fold(name) NOT IN (SELECT fold(name) FROM main.forecasters)""",
    # The backup may know the same name under another id, or the same id under another name.
    """UPDATE tips SET forecaster_id = coalesce((
           SELECT old.id FROM main.forecasters AS old JOIN present.forecasters AS new
           ON fold(old.name) = fold(new.name) WHERE new.id = tips.forecaster_id), forecaster_id)""",
    "INSERT INTO main.forecasts SELECT * FROM tips",
)


_OF_A_QUESTION = ", ".join(f'question."{each.name}"' for each in schema.questions.c)
_SINCE_THE_BACKUP = f"""
    SELECT tip.id, origin, name, role, {_OF_A_QUESTION} FROM present.forecasts AS tip
    JOIN present.questions AS question ON question.id = question_id
    JOIN present.forecasters AS who ON who.id = forecaster_id
    WHERE tip.id NOT IN (SELECT id FROM main.forecasts) AND series_id = ?"""
_LISTED = "SELECT value FROM json_each(?)"
_OWNER = "SELECT name FROM present.forecasters, present.settings WHERE forecasters.id = owner_id"


def _is_a_tip(
    series: Series, question: Question, origin: Origin, who: Forecaster, owner: str
) -> bool:
    """For a member, their own. For a secretary, one that was received."""
    if series.has_referee:
        return is_own_tip(series, question, who.name, origin, owner)
    has_come = origin in (Origin.CLUB, Origin.CHAT)
    return has_come or series.receives(question, origin, who.name, owner, who.role)


def _tips_since(restored: Connection) -> list[int]:
    owner = restored.exec_driver_sql(_OWNER).scalar_one()
    still_run = set(restored.exec_driver_sql(_CLUBS).scalars())
    shown = set(restored.exec_driver_sql("SELECT id FROM present.shown").scalars())
    return [
        id_
        for series in read_series(restored)
        if series.has_referee or series.id in still_run
        for id_, origin, name, role, *question in restored.exec_driver_sql(
            _SINCE_THE_BACKUP, (series.id,)
        )
        # The secretary's own stay once the club has seen them.
        if (name == owner and question[0] in shown)
        or _is_a_tip(
            series,
            rows.question_from(question),
            Origin(origin),
            Forecaster(name=name, role=Role(role)),
            owner,
        )
    ]


def _recast(restored: Connection, tips: list[int]) -> dict[int, Question]:
    """Those tips' questions that have had their outcomes or sides changed, as they were."""

    def questions_in(database: str) -> dict[int, Question]:
        found = restored.exec_driver_sql(
            f"""SELECT {_OF_A_QUESTION} FROM {database}.questions AS question WHERE id IN (
                SELECT question_id FROM present.forecasts WHERE id IN ({_LISTED}))""",
            (json.dumps(tips),),
        )
        return {row[0]: rows.question_from(row) for row in found}

    now = questions_in("present")
    return {id_: then for id_, then in questions_in("main").items() if is_recast(then, now[id_])}


def _let_bets_follow(writer: Writer, recast: dict[int, Question]) -> None:
    for series in writer.all_series():
        now = (entry.question for entry in writer.entries_with_ids(series, recast))
        writer.let_bets_follow(series, [(recast[each.id], each) for each in now])


def carry_over(restored: Connection, present: Path) -> int:
    """Both are at the current schema. Returns the number of tips."""
    restored.exec_driver_sql("ATTACH ? AS present", (uri_of(present),))
    restored.connection.create_function("fold", 1, fold)
    with storage.transaction(restored, writing=True):
        tips = _tips_since(restored)
        recast = _recast(restored, tips)
        restored.exec_driver_sql(f"CREATE TEMP TABLE recast AS {_LISTED}", (json.dumps([*recast]),))
        restored.exec_driver_sql(
            "CREATE TEMP TABLE tips AS SELECT * FROM present.forecasts "
            f"WHERE id IN ({_LISTED}) OR question_id IN recast",
            (json.dumps(tips),),
        )
        for step in _STEPS:
            restored.exec_driver_sql(step)
        writer = Writer(restored)
        _let_bets_follow(writer, recast)
        writer.close_shown()
        storage.draw_mark(restored)
        return len(tips)
