"""A group chat or a form, as far as tips need it. None of its text is ever stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

# What a journal remembers of chats.
SENDERS, LINES, BALLOTS, SETTINGS = "sender", "line", "ballot", "setting"
# What the secretary's results and reminders start with, so that they are not read back as tips.
NOTICE_SIGN = "📣"
TIME_SIGN, HOW_SIGN, SEAL_SIGN = "⏰", "📝", "FD1."


def as_a_notice(text: str) -> str:
    return f"{NOTICE_SIGN} {text}"


class Message(Struct, frozen=True, gc=False):
    sender: str  # as the export shows them
    sent: datetime | None  # None for pasted text without stamps
    text: str
    sender_id: str = ""  # where a name can be changed at will
    edited: datetime | None = None  # by when, at the latest
    not_before: datetime | None = None  # the newest stamp above it, if that is later than its own
    is_deleted: bool = False
    is_signed: bool = True  # into a form, anyone can type any name


@dataclass(frozen=True)
class Transcript:
    app: str
    messages: Sequence[Message]
    shows_deletions: bool
    remark: str = ""
