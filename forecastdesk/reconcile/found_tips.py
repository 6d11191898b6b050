"""What a line of a chat has been taken for."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from forecastdesk.model.beliefs import Belief
from forecastdesk.model.deadlines import would_be_late
from forecastdesk.model.messages import Message
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry
from forecastdesk.text.tips import may_be_one_chance

ON_A_FORM, BY_ID = "form:", "id:"  # before a sender's key


@dataclass(frozen=True)
class Unsealed:
    member: str
    written: datetime
    tips: Sequence[tuple[Entry, Belief]]


class FoundTip(Struct, frozen=True, dict=True):
    """Without a belief, it is a line that cannot count, or a deleted message."""

    message: Message
    line: str
    entry: Entry | None = None
    belief: Belief | None = None
    doubt: str = ""
    place: int = 0  # in a list, or in a sealed line
    figure: str = ""  # the tip as it is written
    is_overdue: bool = False  # in a list for a round that had mostly closed
    repeat: int = 0  # how often its sender had written the same within that minute
    seal: Unsealed | None = None
    is_unwitnessed: bool = False  # a deleted message would have left no trace

    @property
    def one_chance(self) -> str:
        is_one = self.entry and may_be_one_chance(self.figure, self.entry.question)
        return self.figure if is_one else ""

    @property
    def sender(self) -> str:
        return sender_key(self.message)

    @property
    def is_sure(self) -> bool:
        """Whether it counts without anyone being asked."""
        return self.belief is not None and not self.doubt

    @cached_property
    def key(self) -> str:
        """The same in each export of the chat, and no way back to its words."""
        return self.key_under(self.sender)

    def key_under(self, sender: str) -> str:
        minute = self.message.sent and int(self.message.sent.timestamp() // 60)
        return hashlib.sha256(
            f"{sender}|{minute}|{self.line}|{self.place}|{self.repeat}".encode()
        ).hexdigest()[:24]

    @property
    def is_late_by_its_edit(self) -> bool:
        """Then it is unsure, and in time if it is ticked."""
        sent, edited, entry = self.message.sent, self.message.edited, self.entry
        return bool(
            entry and edited and would_be_late(entry, edited) and not would_be_late(entry, sent)
        )

    @property
    def counts_from(self) -> datetime | None:
        sent, edited = self.message.sent, self.message.edited
        return edited if edited and not self.is_late_by_its_edit else sent


def sender_key(message: Message) -> str:
    if not message.is_signed:
        return f"{ON_A_FORM}{fold(message.sender)}"
    return f"{BY_ID}{message.sender_id}" if message.sender_id else fold(message.sender)
