"""Schedules and answers apart, stations that own readings, and tagged beliefs and results."""

import json
import secrets
from datetime import date, time, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import context, op

from forecastdesk.model.amounts import Amount, tenths
from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.records import Origin, Reading
from forecastdesk.reconcile.totals import regrouped

revision = "0002"
down_revision = "0001"

_DRY = 1
_SCHEDULES = {"rain": "daily", "match": "matches", "general": "one-off"}
_AIDS = ("rival", "aliases", "target_tag", "target_strength")
_OF_ANY_CLUB = ("name", "my_name", "secret", "secretary_key", "folder", "pick_confidence")
_OF_A_MEMBER = ("admitted", "last_written", "receipts")


def _key(name: str = "id", *references: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, *references, primary_key=True, autoincrement=False)


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def _reference(name: str, target: str, ondelete: str | None = "CASCADE") -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(target, ondelete=ondelete), nullable=False)


def _rows(query: str, *values: object) -> list[Any]:
    return list(op.get_bind().exec_driver_sql(query, values))


def _insert(table: str, rows: list[tuple[object, ...]]) -> None:
    if rows:
        places = ",".join("?" * len(rows[0]))
        op.get_bind().exec_driver_sql(f"INSERT INTO {table} VALUES ({places})", rows)


def upgrade() -> None:
    _create_tables()
    _copy_forecasts_and_results()
    for row in _rows("SELECT * FROM series"):
        rules = json.loads(row.rules)
        _copy_series(row, rules)
        if rules["kind"] == "rain":
            _move_readings(row.id, rules["threshold_mm"])
        if row.club:
            _copy_club(row.id, json.loads(row.club))
    [(moved,)] = _rows(
        "SELECT count(*) FROM resolutions WHERE amount_mm IS NOT NULL "
        "AND question_id NOT IN (SELECT question_id FROM new_resolutions)"
    )
    context.config.attributes["moved"]["resolutions"] += moved
    for table in ("forecasts", "resolutions", "series"):
        op.drop_table(table)
        op.rename_table(f"new_{table}", table)
    op.create_index("ix_forecasts_question", "forecasts", ["question_id"])


def _create_tables() -> None:
    op.create_table(
        "stations",
        _key(),
        *_columns(sa.Text, "name", "zone_name", "window", "unit", "place"),
        *_columns(sa.Text, "online", nullable=True),
    )
    op.create_table(
        "readings",
        _key(),
        _reference("station_id", "stations.id"),
        *_columns(sa.Text, "element", "first_day", "last_day"),
        *_columns(sa.Float, "value"),
        *_columns(sa.Boolean, "is_trace", "is_lower_limit"),
        *_columns(sa.Text, "origin"),
        *_columns(sa.Integer, "known_at"),
        sa.UniqueConstraint("station_id", "element", "last_day", "first_day"),
    )
    op.create_table(
        "new_series",
        _key(),
        *_columns(sa.Text, "name"),
        *_columns(sa.Integer, "position"),
        *_columns(sa.Text, "schedule", "answer", "which", "aids", "own_zone"),
        sa.Column("station_id", sa.Integer, sa.ForeignKey("stations.id")),
        *_columns(sa.Text, "element", nullable=True),
        *_columns(sa.Float, "threshold", nullable=True),
        sa.UniqueConstraint("name", name="uq_series_name"),
    )
    op.create_table(
        "clubs",
        _key("series_id", sa.ForeignKey("series.id", ondelete="CASCADE")),
        *_columns(sa.Text, "club"),
    )
    op.create_table(
        "seats",
        _key(),
        _reference("series_id", "clubs.series_id"),
        *_columns(sa.Text, "name", "seat"),
    )
    op.create_table(
        "layouts",
        _key(),
        _reference("series_id", "series.id"),
        *_columns(sa.Text, "header", "answers"),
    )
    op.create_table("shown", _key(), *_columns(sa.Integer, "since"))
    op.create_table(
        "new_forecasts",
        _key(),
        _reference("question_id", "questions.id"),
        _reference("forecaster_id", "forecasters.id", None),
        *_columns(sa.Text, "belief"),
        *_columns(sa.Integer, "entered_at"),
        *_columns(sa.Text, "origin"),
        *_columns(sa.Integer, "made_at", "lead", nullable=True),
        *_columns(sa.Boolean, "vouched"),
        *_columns(sa.Text, "reasoning"),
    )
    op.create_table(
        "new_resolutions",
        _key("question_id", sa.ForeignKey("questions.id", ondelete="CASCADE")),
        *_columns(sa.Text, "result", "origin"),
        *_columns(sa.Integer, "known_at"),
    )


def _copy_forecasts_and_results() -> None:
    # A patch leaves out the keys whose value is null.
    op.execute("""
        INSERT INTO new_forecasts
        SELECT id, question_id, forecaster_id,
               json_patch(json_object('type', 'chances'), json_object(
                   'probabilities', json(probabilities), 'odds', json(odds),
                   'range', json("range"), 'exact_score', json(exact_score))),
               entered_at, origin, made_at, lead, vouched, reasoning
        FROM forecasts""")
    op.execute("""
        INSERT INTO new_resolutions
        SELECT question_id,
               CASE WHEN home_goals IS NULL
               THEN json_object('type', 'stated', 'outcome', coalesce(outcome, -1))
               ELSE json_patch(json_object('type', 'score'), json_object(
                   'goals', json_array(home_goals, away_goals), 'outcome', outcome)) END,
               origin, known_at
        FROM resolutions WHERE outcome IS NOT NULL OR amount_mm IS NULL""")


def _copy_series(row: Any, rules: dict[str, Any]) -> None:
    schedule: dict[str, object] = {"type": _SCHEDULES[rules["kind"]]}
    answer: dict[str, object] = {"type": "chances", "outcomes": ["yes", "no"]}
    zone_and_tie: tuple[object, ...] = (row.zone, None, None, None)
    if rules["kind"] == "rain":
        start, cutoff = (time.fromisoformat(rules[name]) for name in ("start", "cutoff"))
        closes_after_midnight = start.hour - cutoff.hour >= 18
        schedule |= {"cutoff": rules["cutoff"], "cutoff_day": int(closes_after_midnight)}
        answer |= {"outcomes": ["rain", "dry"], "monthly": rules["monthly"]}
        window = json.dumps({"start": rules["start"], "end": rules["end"]})
        online = rules["online"] and json.dumps(rules["online"])
        _insert(
            "stations",
            [(row.id, row.name, row.zone, window, rules["unit"], rules["place"], online)],
        )
        zone_and_tie = "", row.id, "rain", rules["threshold_mm"]
    elif rules["kind"] == "match":
        outcomes = ["home", "away"] if rules["two_way"] else ["home", "draw", "away"]
        answer |= {
            "outcomes": outcomes,
            "takes_scores": rules["exact_scores"],
            "pool": rules["pool"],
        }
    aids = {name: rules[name] for name in _AIDS if name in rules}
    parts = json.dumps(schedule), json.dumps(answer), rules["which"], json.dumps(aids)
    _insert("new_series", [(row.id, row.name, row.position, *parts, *zone_and_tie)])


def _move_readings(series_id: int, threshold: float) -> None:
    """The series' station has the series' id."""

    def is_dry(reading: Reading) -> bool:
        return tenths(reading.amount.value) < tenths(threshold)

    by_day, decided = {}, set()
    for row in _rows(
        "SELECT day, resolutions.* FROM resolutions JOIN questions ON id = question_id "
        "WHERE series_id = ?",
        series_id,
    ):
        day = date.fromisoformat(row.day)
        if row.amount_mm is None or row.span_days == 1:
            decided.add(day)
        if row.amount_mm is None:
            continue
        first, known = day - timedelta(row.span_days - 1), from_micros(row.known_at)
        by_day[day] = Reading(first, day, Amount(row.amount_mm), Origin(row.origin), known)
        # An amount that decided its day overruled a stated outcome, which now would count.
        measured = _DRY if is_dry(by_day[day]) else 0 if row.span_days == 1 else row.outcome
        if row.outcome not in (None, measured):
            op.execute(f"DELETE FROM new_resolutions WHERE question_id = {row.question_id}")
    readings = {each.period: each for each in regrouped(by_day, decided, is_dry)}
    first_id = secrets.randbits(62)
    _insert(
        "readings",
        [
            (
                *(first_id + at, series_id, "rain", str(each.first), str(each.last)),
                *(
                    each.amount.value,
                    False,
                    False,
                    each.origin.value,
                    each.known_at and to_micros(each.known_at),
                ),
            )
            for at, each in enumerate(readings.values())
        ],
    )


def _copy_club(series_id: int, old: dict[str, Any]) -> None:
    club = {name: old[name] for name in _OF_ANY_CLUB}
    if old["is_secretary"]:
        club |= {"role": "secretary", "founded": old.get("founded")}
    else:
        club |= {"role": "member"} | {name: old[name] for name in _OF_A_MEMBER}
    _insert("clubs", [(series_id, json.dumps(club))])
    seats = [
        (secrets.randbits(62), series_id, m.pop("name"), json.dumps(m)) for m in old["members"]
    ]
    _insert("seats", list(seats))
