"""What the user can say about a file, and the question that is asked when they must."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from enum import StrEnum
from typing import Any

from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import Unit
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import fold
from forecastdesk.model.series import Series


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class ChanceScale(StrEnum):
    PERCENT = "percent"
    FRACTION = "fraction"
    ODDS = "odds"


@dataclass(frozen=True)
class Options:
    """Each field is named like the command line's option for it."""

    kind: Kind | None = None
    forecaster: str | None = None
    me: str | None = None
    threshold: float | None = None
    window: tuple[time, time] | None = None
    zone: str | None = None
    unit: Unit | None = None
    morning: bool | None = None
    dates: DateOrder | None = None
    scale: ChanceScale | None = None
    sheet: str | None = None
    map: tuple[tuple[Use | None, str], ...] = ()  # a use, or None to ignore, and a heading
    only: tuple[str, str] | None = None
    skip_bad_rows: bool = False


@dataclass(frozen=True)
class Reply:
    label: str
    spelling: str  # on the command line
    value: Any = field(default=None)


class Ambiguous(InputError):
    """The file leaves something open. One of the answers, as `option`, settles it."""

    def __init__(self, question: str, option: str, answers: Sequence[Reply]) -> None:
        super().__init__(question)
        self.option = option
        self.answers = answers

    @classmethod
    def between(cls, question: str, option: str, labels: dict[Any, str]) -> "Ambiguous":
        return cls(question, option, [Reply(text, str(v), v) for v, text in labels.items()])


class UnclearColumns(InputError):
    """The user must say what the columns are for."""


class BadRows(InputError):
    def __init__(self, rows: Sequence[str]) -> None:
        more = f"\n…and {len(rows) - 5} more." if len(rows) > 5 else ""
        super().__init__("\n".join(rows[:5]) + more)


@dataclass(frozen=True)
class Context:
    """All that a reader needs beside the file."""

    series: Series
    options: Options
    owner: str
    now: datetime
    progress: Progress = silent

    def whose(self, name: str) -> str:
        """The journal's name for one in the file; an empty one is the file's unnamed author."""
        name = " ".join(name.split()) or (self.options.forecaster or "").strip() or self.owner
        is_me = fold(name) == fold(self.options.me or "")
        return self.owner if is_me else self.series.name_in_journal(name, self.owner)
