"""A small league, and chats about it."""

import json

from forecastdesk.exchange.source import Source
from forecastdesk.model import choice
from forecastdesk.text import describe
from forecastdesk.workflows.club import chat
from tests.support import utc

# Three rounds, each of a Friday evening's match and two on Saturday.
LEAGUE = """date,time,home,away
2026-03-13,20:30,Bayern Munich,Bochum
2026-03-14,15:30,Schalke 04,Mainz
2026-03-14,15:30,Köln,Stuttgart
2026-03-20,20:30,Mainz,Bayern Munich
2026-03-21,15:30,Bochum,Köln
2026-03-21,15:30,Stuttgart,Schalke 04
2026-03-27,20:30,Köln,Mainz
2026-03-28,15:30,Bayern Munich,Stuttgart
2026-03-28,15:30,Schalke 04,Bochum
"""


def whatsapp(*messages):
    """Each is ("03-13 18:00", sender, text), in 2026."""
    return "".join(
        f"{utc(f'2026-{when}'):%d/%m/%Y, %H:%M} - {sender}: {text}\n"
        for when, sender, text in messages
    )


def telegram(*messages):
    def message(when, sender, text, more=None):
        seconds = str(int(utc(f"2026-{when}").timestamp()))
        said = {"type": "message", "date_unixtime": seconds, "from": sender, "text": text}
        return said | {"from_id": f"user{sender}"} | (more or {})

    return json.dumps({"name": "Club", "messages": [message(*each) for each in messages]})


def read(journal, *texts, **how):
    sources = [Source("chat", each if isinstance(each, bytes) else each.encode()) for each in texts]
    return chat.preview(
        journal, chat.ChatRequest(sources, journal.series_named("League").id, **how)
    )


def take(journal, *texts, **how):
    return chat.apply(journal, read(journal, *texts, **how))


def as_typed(belief, entry):
    return describe.as_tip(belief, entry.question).replace("%", "")


def rows(found, state):
    """Who, the home side, and the tip."""
    return [
        (
            row.member,
            row.tip.entry and row.tip.entry.question.home,
            row.tip.belief and as_typed(row.tip.belief, row.tip.entry),
        )
        for row in found.rows
        if row.state is state
    ]


def counted(journal):
    """Each member's tip that counts, by its home side and day of the month."""
    series, tips = journal.series_named("League"), {}
    for entry in journal.entries(series):
        for name in {each.forecaster for each in entry.forecasts}:
            if tip := choice.scored_on(series, entry, name):
                match = f"{entry.question.home} {entry.question.day.day}"
                tips.setdefault(name, {})[match] = as_typed(tip.belief, entry)
    return tips
