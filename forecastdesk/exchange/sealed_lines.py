"""A member's tips as one line for the chat, which only the secretary's journal can read."""

import base64
import binascii
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, Self

import msgspec
from nacl.exceptions import CryptoError

from forecastdesk.exchange import club_files
from forecastdesk.model.beliefs import Chances, completed
from forecastdesk.model.club import linked_id
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import SEAL_SIGN
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.model.together import order_of, still_fits

_HEAD = struct.Struct("!I")  # when it was written, in seconds
_TIP = struct.Struct("!IBB")  # the question's code; its outcomes, and two flags; its names
_SCORE = struct.Struct("!HH")
_IS_PICK, _HAS_SCORE = 0x80, 0x40


def code_of(series: Series, question: Question) -> int:
    secretarys_id = linked_id(question.link) if series.has_referee else question.id
    return series.tip_key(question.day, secretarys_id) % 2**32


def _print_of(name: str) -> int:
    return binascii.crc_hqx(fold(name).encode(), 0)


class SealedTip(NamedTuple):
    code: int  # the question's
    order: tuple[int, ...]  # a print of each side or outcome, as the member had them
    said: Chances

    @classmethod
    def on(cls, series: Series, question: Question, said: Chances) -> Self:
        return cls(code_of(series, question), tuple(map(_print_of, order_of(question))), said)

    def is_for(self, question: Question) -> bool:
        names = {_print_of(name): name for name in order_of(question)}
        given_for = tuple(names.get(each, "") for each in self.order)
        return still_fits(self.said.probabilities, given_for, question)


@dataclass(frozen=True)
class SealedTips:
    written: datetime
    tips: Sequence[SealedTip]


def seal(secret: bytes, secretary: bytes, content: SealedTips) -> str:
    data = _HEAD.pack(int(content.written.timestamp()))
    for code, order, tip in content.tips:
        size = len(tip.probabilities)
        flags = size | _IS_PICK * tip.is_pick | _HAS_SCORE * bool(tip.exact_score)
        data += _TIP.pack(code, flags, len(order))
        data += struct.pack(f"!{len(order)}H{size - 1}f", *order, *tip.probabilities[:-1])
        data += _SCORE.pack(*tip.exact_score) if tip.exact_score else b""
    # Without _ and -, which chats take for formatting or break a line at.
    return (
        SEAL_SIGN + base64.b64encode(club_files.between(secret, secretary).encrypt(data)).decode()
    )


def unseal(secret: bytes, member: bytes, line: str) -> SealedTips | None:
    """None unless this member wrote it, and it is whole."""
    try:
        data = club_files.between(secret, member).decrypt(
            base64.b64decode(line.removeprefix(SEAL_SIGN), validate=True)
        )
        at, tips = _HEAD.size, []
        while at < len(data):
            code, flags, names = _TIP.unpack_from(data, at)
            given = struct.Struct(f"!{names}H{(flags & 0x3F) - 1}f")
            at += _TIP.size
            values = given.unpack_from(data, at)
            chances = [round(each, 7) for each in values[names:]]
            at += given.size

            score = _SCORE.unpack_from(data, at) if flags & _HAS_SCORE else None
            at += _SCORE.size if score else 0
            said = {
                "probabilities": completed([*chances, None]),
                "exact_score": score,
                "is_pick": bool(flags & _IS_PICK),
            }
            tips.append(SealedTip(code, values[:names], msgspec.convert(said, Chances)))
        return SealedTips(datetime.fromtimestamp(_HEAD.unpack_from(data)[0], UTC), tips)
    except (CryptoError, binascii.Error, struct.error, ValueError, InputError):
        return None
