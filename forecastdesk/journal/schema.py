"""The tables, as docs/journal-file.md describes them. A change here needs a migration."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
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
    Column("unfinished", JSON, nullable=False, server_default="{}"),
)

stations = Table(
    "stations",
    metadata,
    _id(),
    _required("name", Text),
    _required("settings", Text),
)

_READING_KEY = ("station_id", "element", "last_day", "first_day")
readings = Table(
    "readings",
    metadata,
    _id(),
    _required("station_id", Integer, _owned_by("stations")),
    _required("element", Text),
    _required("first_day", Text),
    _required("last_day", Text),
    _required("value", Float),
    _required("is_trace", Boolean),
    _required("is_lower_limit", Boolean),
    _required("origin", Text),
    _required("known_at", Integer),
    UniqueConstraint(*_READING_KEY),
    info={"key": _READING_KEY},
)

series = Table(
    "series",
    metadata,
    _id(),
    Column("name", Text, nullable=False, unique=True),
    _required("position", Integer),
    _required("schedule", Text),
    _required("answer", Text),
    _required("which", Text),
    _required("aids", Text),
    _required("own_zone", Text),
    Column("station_id", Integer, ForeignKey("stations.id")),
    Column("element", Text),
    Column("threshold", Float),
    _required("is_below", Boolean),
)

# Apart from the series, so that no undo of its settings can reach a club's state.
clubs = Table(
    "clubs",
    metadata,
    Column("series_id", Integer, _owned_by("series"), primary_key=True, autoincrement=False),
    _required("club", Text),
)

seats = Table(
    "seats",
    metadata,
    _id(),
    _required("series_id", Integer, ForeignKey("clubs.series_id", ondelete="CASCADE")),
    _required("name", Text),
    _required("seat", Text),
)

# What the user has said about files with one header, so that the next needs no answers.
layouts = Table(
    "layouts",
    metadata,
    _id(),
    _required("series_id", Integer, _owned_by("series")),
    _required("header", Text),
    _required("answers", Text),
)

# Who a chat's senders are, what became of its lines, and the ballots that went out. No chat text.
_CHAT_KEY = ("series_id", "topic", "subject")
chat_memory = Table(
    "chat_memory",
    metadata,
    _id(),
    _required("series_id", Integer, _owned_by("series")),
    _required("topic", Text),
    _required("subject", Text),
    _required("value", Text),
    UniqueConstraint(*_CHAT_KEY),
    info={"key": _CHAT_KEY},
)

# What a followed file or the weather service last gave. It holds no station back from undo.
_SEEN_KEY = ("station_id", "element", "source")
seen = Table(
    "seen",
    metadata,
    _id(),
    _required("station_id", Integer),
    _required("element", Text),
    _required("source", Text),
    _required("amounts", Text),
    UniqueConstraint(*_SEEN_KEY),
    info={"key": _SEEN_KEY},
)

# The questions whose tips have gone out in a club file. It outlasts undo and restore.
shown = Table("shown", metadata, _id(), _required("since", Integer))

# The last states that the file has been in, by which it knows a backup for its own past.
marks = Table("marks", metadata, _id(), _required("mark", Integer))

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
    Column("round_is_inferred", Boolean, nullable=False, server_default="0"),
    Column("planned", Integer),
    Column("is_retimed_by_hand", Boolean, nullable=False, server_default="0"),
    Index("ix_questions_series_day", "series_id", "day"),
)

forecasts = Table(
    "forecasts",
    metadata,
    _id(),
    _required("question_id", Integer, _owned_by("questions")),
    _required("forecaster_id", Integer, ForeignKey("forecasters.id")),
    _required("belief", Text),
    _required("entered_at", Integer),
    _required("origin", Text),
    Column("made_at", Integer),
    Column("lead", Integer),
    _required("vouched", Boolean),
    _required("reasoning", Text),
    _required("mark", Text),
    Index("ix_forecasts_question", "question_id"),
)

resolutions = Table(
    "resolutions",
    metadata,
    Column("question_id", Integer, _owned_by("questions"), primary_key=True, autoincrement=False),
    _required("result", Text),
    _required("origin", Text),
    _required("known_at", Integer),
)


bets = Table(
    "bets",
    metadata,
    _id(),
    _required("series_id", Integer, _owned_by("series")),
    _required("bettor_id", Integer, ForeignKey("forecasters.id")),
    _required("bet", Text),
    Index("ix_bets_series", "series_id"),
)

# The tables that hold what users enter.
ENTRIES = (bets.name, questions.name, forecasts.name, resolutions.name, readings.name)


# The columns that are read off this computer's clock.
CLOCK_STAMPS = (forecasts.c.entered_at, resolutions.c.known_at, readings.c.known_at)


def key_of(table: Table) -> Sequence[str]:
    """The columns by which two rows are one."""
    return tuple(table.info.get("key", [table.columns[0].name]))
