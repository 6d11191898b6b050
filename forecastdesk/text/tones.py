"""Words that carry what they mean, so that a table can colour them without reading them."""

from enum import Enum, auto
from typing import Self


class Tone(Enum):
    HAPPENED = auto()
    UNDECIDED = auto()
    GAIN = auto()
    LOSS = auto()


class Toned(str):
    tone: Tone | None

    def __new__(cls, text: str, tone: Tone | None) -> Self:
        toned = super().__new__(cls, text)
        toned.tone = tone
        return toned


def as_gain(figure: str) -> Toned:
    """By the sign that it shows, so that what is rounded to nothing is neither."""
    signs = {"+": Tone.GAIN, "↑": Tone.GAIN, "−": Tone.LOSS, "↓": Tone.LOSS}
    return Toned(figure, signs.get(figure[:1]))
