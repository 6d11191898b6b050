"""The tables, as docs/journal-file.md describes them. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

APPLICATION_ID = 0x46444B31  # "FDK1", in the file's header

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True, autoincrement=False)


def _required(name: str, *kind: Any) -> Column[Any]:
    return Column(name, *kind, nullable=False)


def _owned_by(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


forecasters = Table(
    "forecasters",
    metadata,
    _id(),
    Column("name", Text, nullable=False, unique=True),
    _required("role", Text),
)

settings = Table(
    "settings",
    metadata,
    _id(),
    _required("owner_id", Integer, ForeignKey("forecasters.id")),
    _required("simulated", Boolean),
    _required("backup_folder", Text),
)

series = Table(
    "series",
    metadata,
    _id(),
    Column("name", Text, nullable=False, unique=True),
    _required("position", Integer),
    _required("zone", Text),
    _required("rules", Text),
    Column("club", Text),
)

questions = Table(
    "questions",
    metadata,
    _id(),
    _required("series_id", Integer, _owned_by("series")),
    _required("day", Text),
    _required("cutoff", Integer),
    _required("outcomes", Text),
    _required("title", Text),
    _required("home", Text),
    _required("away", Text),
    _required("timed", Boolean),
    _required("neutral", Boolean),
    _required("competition", Text),
    _required("season", Text),
    _required("round", Text),
    _required("tags", Text),
    _required("note", Text),
    _required("link", Text),
    Index("ix_questions_series_day", "series_id", "day"),
)

forecasts = Table(
    "forecasts",
    metadata,
    _id(),
    _required("question_id", Integer, _owned_by("questions")),
    _required("forecaster_id", Integer, ForeignKey("forecasters.id")),
    _required("probabilities", Text),
    _required("entered_at", Integer),
    _required("origin", Text),
    Column("made_at", Integer),
    Column("lead", Integer),
    _required("vouched", Boolean),
    Column("odds", Text),
    Column("range", Text),
    Column("exact_score", Text),
    _required("reasoning", Text),
    Index("ix_forecasts_question", "question_id"),
)

resolutions = Table(
    "resolutions",
    metadata,
    Column("question_id", Integer, _owned_by("questions"), primary_key=True, autoincrement=False),
    Column("outcome", Integer),
    Column("amount_mm", Float),
    _required("span_days", Integer),
    Column("home_goals", Integer),
    Column("away_goals", Integer),
    _required("origin", Text),
    _required("known_at", Integer),
)


# The tables that hold what users enter.
ENTRIES = (questions.name, forecasts.name, resolutions.name)


# The columns that are read off this computer's clock.
CLOCK_STAMPS = (forecasts.c.entered_at, resolutions.c.known_at)
