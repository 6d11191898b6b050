"""Schedules and answers apart, stations that own readings, and tagged beliefs and results."""

import json
import math
import secrets
from collections import Counter
from datetime import date, time
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import context, op

revision = "0002"
down_revision = "0001"

_DRY = 1
_AMERICAN = {"rain": "in", "temperature": "F", "gust": "mph", "snow": "in"}
_RANKS = ("model", "file", "typed", "club")
_SCHEDULES = {"rain": "daily", "match": "matches", "general": "one-off"}
_AIDS = ("aliases", "target_tag", "target_strength")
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
    op.execute("UPDATE forecasters SET role = 'person' WHERE id IN (SELECT owner_id FROM settings)")
    for row in _rows("SELECT * FROM series"):
        rules = json.loads(row.rules)
        _copy_series(row, rules)
        if rules["kind"] == "rain":
            _move_readings(row.id, rules["threshold_mm"])
        if rules["kind"] == "match":
            _mark_inferred_rounds(row.id)
            _mark_picks(row.id, json.loads(row.club)["pick_confidence"] if row.club else 0.55)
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
        *_columns(sa.Text, "name", "settings"),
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
        *_columns(sa.Boolean, "is_below"),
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
    op.add_column("settings", sa.Column("unfinished", sa.JSON, nullable=False, server_default="{}"))
    op.add_column(
        "questions", sa.Column("round_is_inferred", sa.Boolean, nullable=False, server_default="0")
    )
    op.add_column("questions", sa.Column("planned", sa.Integer))
    op.add_column(
        "questions", sa.Column("is_retimed_by_hand", sa.Boolean, nullable=False, server_default="0")
    )
    op.create_table(
        "chat_memory",
        _key(),
        _reference("series_id", "series.id"),
        *_columns(sa.Text, "topic", "subject", "value"),
        sa.UniqueConstraint("series_id", "topic", "subject"),
    )
    op.create_table(
        "bets",
        _key(),
        _reference("series_id", "series.id"),
        _reference("bettor_id", "forecasters.id", None),
        *_columns(sa.Text, "bet"),
    )
    op.create_index("ix_bets_series", "bets", ["series_id"])
    op.create_table(
        "seen",
        _key(),
        *_columns(sa.Integer, "station_id"),
        *_columns(sa.Text, "element", "source", "amounts"),
        sa.UniqueConstraint("station_id", "element", "source"),
    )
    op.create_table("marks", _key(), *_columns(sa.Integer, "mark"))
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
        *_columns(sa.Text, "reasoning", "mark"),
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
               entered_at, origin, made_at, lead, vouched, reasoning, ''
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
        station = {
            "zone_name": row.zone,
            "window": {"start": rules["start"], "end": rules["end"]},
            "units": _AMERICAN if rules["unit"] == "in" else {"rain": rules["unit"]},
            "place": rules["place"],
            "rivals": [rules["rival"]] if rules["rival"] else [],
            "online": rules["online"],
        }
        _insert("stations", [(row.id, row.name, json.dumps(station))])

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
    _insert("new_series", [(row.id, row.name, row.position, *parts, *zone_and_tie, False)])


class _Reading(NamedTuple):
    """Its days are ordinals."""

    first: int
    last: int
    millimetres: float
    origin: str
    known_at: int

    @property
    def days(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def likeness(self) -> tuple[float, int, str]:
        return self.millimetres, len(self.days), self.origin

    def is_dry(self, threshold: float) -> bool:
        return math.floor(self.millimetres * 10 + 0.5 + 1e-9) < math.floor(
            threshold * 10 + 0.5 + 1e-9
        )


def _move_readings(series_id: int, threshold: float) -> None:
    """The series' station has the series' id."""
    by_day, decided = {}, set()
    for row in _rows(
        "SELECT day, resolutions.* FROM resolutions JOIN questions ON id = question_id "
        "WHERE series_id = ?",
        series_id,
    ):
        day = date.fromisoformat(row.day).toordinal()
        if row.amount_mm is None or row.span_days == 1:
            decided.add(day)
        if row.amount_mm is None:
            continue
        by_day[day] = _Reading(
            day - row.span_days + 1, day, row.amount_mm, row.origin, row.known_at
        )
        # An amount that decided its day overruled a stated outcome, which now would count.
        measured = (
            _DRY if by_day[day].is_dry(threshold) else 0 if row.span_days == 1 else row.outcome
        )
        if row.outcome not in (None, measured):
            op.execute(f"DELETE FROM new_resolutions WHERE question_id = {row.question_id}")
    totals = _each_once(by_day, decided, threshold)
    readings = {each[:2]: each for each in [*totals, *_kept_dry(by_day, totals, threshold)]}
    first_id = secrets.randbits(62)
    _insert(
        "readings",
        [
            (
                *(first_id + at, series_id, "rain", *(str(date.fromordinal(d)) for d in period)),
                *(each.millimetres, False, False, each.origin, each.known_at),
            )
            for at, (period, each) in enumerate(readings.items())
        ],
    )


def _each_once(by_day: dict[int, _Reading], decided: set[int], threshold: float) -> list[_Reading]:
    """A total stood on each of its days that had no result of its own, without its last day."""
    left, readings = dict(by_day), []
    for day in sorted(by_day, reverse=True):
        if day not in left:
            continue
        total = left[day]
        alike = [
            each for each in total.days if each in left and left[each].likeness == total.likeness
        ]
        for each in alike:
            del left[each]
        span = len(total.days)
        places = [
            total._replace(first=last - span + 1, last=last) for last in range(day, alike[0] + span)
        ]
        fitting = [p for p in places if all(d in alike or d in decided for d in p.days)]
        if fitting or not total.is_dry(threshold):
            readings.append((fitting or places)[0])
        else:  # it must not come to cover an open day, which it would make dry
            for _, numbered in groupby(enumerate(alike), lambda pair: pair[1] - pair[0]):
                run = [each for _, each in numbered]
                readings.append(total._replace(first=run[0], last=run[-1]))
    return readings


def _kept_dry(
    by_day: dict[int, _Reading], totals: list[_Reading], threshold: float
) -> list[_Reading]:
    """Of overlapping totals, a shorter wet one must not open a day that was dry."""

    def worth(total: _Reading) -> tuple[bool, int, int, int]:
        return total.origin != "model", -len(total.days), _RANKS.index(total.origin), total.last

    best = {day: total for total in sorted(totals, key=worth) for day in total.days}
    return [
        total._replace(first=day, last=day)
        for day, total in by_day.items()
        if total.is_dry(threshold) and not best[day].is_dry(threshold)
    ]


def _mark_inferred_rounds(series_id: int) -> None:
    """Those of a season whose every round is one more than the busier side had played."""
    played: Counter[tuple[str, str, str]] = Counter()
    seasons, stated = set[tuple[str, str]](), set[tuple[str, str]]()
    for row in _rows("SELECT * FROM questions WHERE series_id = ? ORDER BY cutoff", series_id):
        sides = [(row.competition, row.season, side.casefold()) for side in (row.home, row.away)]
        played.update(sides)
        is_counted = row.round == str(max(played[side] for side in sides))
        (seasons if is_counted else stated).add((row.competition, row.season))
    for season in seasons - stated:
        op.get_bind().exec_driver_sql(
            "UPDATE questions SET round_is_inferred = 1 "
            "WHERE series_id = ? AND competition = ? AND season = ?",
            (series_id, *season),
        )


def _mark_picks(series_id: int, confidence: float) -> None:
    """A pick was stored as the club's confidence, with the rest shared evenly."""
    op.get_bind().exec_driver_sql(
        """UPDATE new_forecasts SET belief = json_set(belief, '$.is_pick', json('true'))
           WHERE question_id IN (SELECT id FROM questions WHERE series_id = :series)
             AND json_array_length(belief, '$.probabilities') = 3
             AND (SELECT abs(max(value) - :sure) + abs(min(value) - (1 - :sure) / 2)
                  FROM json_each(belief, '$.probabilities')) < 1e-9""",
        {"series": series_id, "sure": confidence},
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
