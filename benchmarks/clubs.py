"""A long group chat."""

import random
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path

from benchmarks.measure import duration, report, seconds
from forecastdesk.exchange.source import Source
from forecastdesk.journal.journal import Journal
from forecastdesk.workflows import importing
from forecastdesk.workflows.club import chat

_TEAMS = [
    "Northby",
    "Eastwick",
    "Southam",
    "Westerly",
    "Lakeside",
    "Hillcrest",
    "Oakfield",
    "Riverton",
]
_TALK = (
    *("who is coming on Saturday?", "<Media omitted>", "haha 😂", "see you at 19:30"),
    *("Northby were awful again, and that after 3 new signings", "ok"),
)
_START = datetime(2025, 8, 2, 15, tzinfo=UTC)


def long_chat(folder: Path) -> None:
    """One message in twenty is a tip."""
    rng, pairs = random.Random(0), list(permutations(_TEAMS, 2))
    matches = [(_START + timedelta(days=5 * at), *pair) for at, pair in enumerate(pairs)]
    fixtures = "\n".join(f"{when:%F,%R},{home},{away}" for when, home, away in matches)
    lines = []
    for at in range(100_000):
        when, home, away = matches[at * len(matches) // 100_000]
        tip = f"{home} - {away} {rng.randrange(4)}:{rng.randrange(4)}"
        text = tip if at % 20 == 0 else f"{rng.choice(_TALK)} {''.join(rng.sample('abcdefg', 5))}"
        sent = when - timedelta(minutes=1800 - at % 1785)
        lines.append(f"{sent:%d/%m/%Y, %R} - Member {'ABCDEFGH'[at % 7]}: {text}")
    with Journal(folder / "chat.fdesk") as journal:
        source = Source("fixtures", f"date,time,home,away\n{fixtures}".encode())
        importing.apply(journal, importing.preview(journal, importing.Request(source, "S")))
        data, series = "\n".join(lines).encode(), journal.series_named("S")
        spent = seconds(
            lambda: chat.preview(journal, chat.ChatRequest([Source("chat", data)], series.id)), 3
        )
    report("Preview a chat of 100,000 messages", duration(spent), "3 s")
