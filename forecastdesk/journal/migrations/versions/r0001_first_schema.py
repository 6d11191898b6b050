"""The first schema, with the journal's owner."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str = "id", *references: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, *references, primary_key=True, autoincrement=False)


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def _reference(name: str, table: str, ondelete: str | None = None) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
    return sa.Column(name, sa.Integer, target, nullable=False)


def upgrade() -> None:
    op.execute("PRAGMA application_id = 0x46444B31")
    forecasters = op.create_table(
        "forecasters", _key(), *_columns(sa.Text, "name", "role"), sa.UniqueConstraint("name")
    )
    settings = op.create_table(
        "settings",
        _key(),
        _reference("owner_id", "forecasters"),
        *_columns(sa.Boolean, "simulated"),
        *_columns(sa.Text, "backup_folder"),
    )
    op.create_table(
        "series",
        _key(),
        *_columns(sa.Text, "name", "zone", "rules"),
        *_columns(sa.Integer, "position"),
        *_columns(sa.Text, "club", nullable=True),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "questions",
        _key(),
        _reference("series_id", "series", "CASCADE"),
        *_columns(sa.Text, "day", "outcomes", "title", "home", "away"),
        *_columns(sa.Integer, "cutoff"),
        *_columns(sa.Boolean, "timed", "neutral"),
        *_columns(sa.Text, "competition", "season", "round", "tags", "note", "link"),
    )
    op.create_index("ix_questions_series_day", "questions", ["series_id", "day"])
    op.create_table(
        "forecasts",
        _key(),
        _reference("question_id", "questions", "CASCADE"),
        _reference("forecaster_id", "forecasters"),
        *_columns(sa.Text, "probabilities", "origin", "reasoning"),
        *_columns(sa.Integer, "entered_at"),
        *_columns(sa.Integer, "made_at", "lead", nullable=True),
        *_columns(sa.Boolean, "vouched"),
        *_columns(sa.Text, "odds", "range", "exact_score", nullable=True),
    )
    op.create_index("ix_forecasts_question", "forecasts", ["question_id"])
    op.create_table(
        "resolutions",
        _key("question_id", sa.ForeignKey("questions.id", ondelete="CASCADE")),
        *_columns(sa.Integer, "outcome", "home_goals", "away_goals", nullable=True),
        *_columns(sa.Float, "amount_mm", nullable=True),
        *_columns(sa.Integer, "span_days", "known_at"),
        *_columns(sa.Text, "origin"),
    )
    owner = secrets.randbits(62)
    op.bulk_insert(forecasters, [{"id": owner, "name": "Me", "role": "person"}])
    op.bulk_insert(settings, [{"id": 1, "owner_id": owner, "simulated": 0, "backup_folder": ""}])
