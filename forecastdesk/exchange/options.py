"""What the user can say about a file, and the question that is asked when they must."""

import dataclasses
import datetime
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from forecastdesk.exchange.uses import NO_USE, Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import Outlook
from forecastdesk.model.names import fold
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.series import Series
from forecastdesk.model.units import Unit
from forecastdesk.text import typed


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class ChanceScale(StrEnum):
    PERCENT = "percent"
    FRACTION = "fraction"
    TENTHS = "tenths"
    ODDS = "odds"


@dataclass(frozen=True)
class Options:
    """Each field is named like the command line's option for it."""

    kind: Kind | None = None
    forecaster: str | None = None
    me: str | None = None
    threshold: float | str | None = None  # text is read once the series' element is known
    window: tuple[datetime.time, datetime.time] | None = None
    zone: str | None = None
    element: Element | None = None
    at_least: float | str | None = None
    below: float | str | None = None
    station: str | None = None
    unit: tuple[Unit | Measure, ...] = ()  # bare, or for one element
    morning: bool | None = None
    dates: DateOrder | None = None
    scale: ChanceScale | None = None
    sheet: str | None = None
    map: tuple[tuple[Use | None, str], ...] = ()  # a use, or None to ignore, and a heading
    only: tuple[str, str] | None = None
    means: tuple[tuple[str, str], ...] = ()  # a value, and the outcome that it stands for
    date: datetime.date | None = None
    encoding: str | None = None
    counter: bool | None = None
    thousands: bool | None = None
    fill_dates: bool | None = None  # whether a row without a date has that of the row above
    away_first: bool | None = None  # whether scores give the away side's goals first
    take_gaps: bool = False
    skip_bad_rows: bool = False
    follow: bool = False
    bets: bool | None = None
    corrected: bool | None = None  # whether rows that are nearly a held bet replace it
    fractions: bool | None = None  # whether a workbook's odds of 2.75 are 11/4
    american: bool | None = None  # whether a bet log's odds of 150 are +150
    postponed: bool | None = None  # whether results on other dates are those of open matches
    mends: tuple[tuple[int, str, str], ...] = ()  # from the preview: a line, a heading and a value

    @property
    def names_the_event(self) -> bool:
        """Whether the user has said what a new series is about."""
        return self.stated_threshold is not None or self.element is not None

    @property
    def stated_threshold(self) -> float | str | None:
        given = [each for each in (self.threshold, self.at_least, self.below) if each is not None]
        if len(given) > 1:
            raise InputError("Give one of --threshold, --at-least and --below.")
        return next(iter(given), None)

    def event_on(self, element: Element) -> tuple[float | None, bool]:
        """The threshold, and whether the event is to stay below it."""
        stated = self.stated_threshold
        threshold = threshold_in(stated, element) if isinstance(stated, str) else stated
        return threshold, self.below is not None

    @cached_property
    def meanings(self) -> dict[str, str]:
        """By folded value."""
        return {fold(value): meaning for value, meaning in self.means}

    def for_another_series(self, *, is_held: bool) -> "Options":
        """Without the answers that were about the series before."""
        options = dataclasses.replace(self, kind=None, window=None)
        if not is_held:
            return options
        return dataclasses.replace(options, threshold=None, at_least=None, below=None, element=None)

    def without(self, *names: str) -> "Options":
        return dataclasses.replace(self, **{name: getattr(Options(), name) for name in names})

    def for_its_next_version(self) -> "Options":
        """Without the answers that were about a file's rows as they then stood."""
        return self.without("date", "take_gaps", "mends")

    def require_usable(self, batch: Batch) -> None:
        """Bad rows stop a file, unless the user skips them and there are others."""
        if batch.bad_rows and not (self.skip_bad_rows and batch.has_rows):
            raise BadRows(batch.bad_rows, can_skip=batch.has_rows)

    def answered(self, option: str, value: Any) -> "Options":
        """`map`, `means` and `unit` gather their answers; a later one for the same thing wins."""
        if option == "below":  # with its element
            return dataclasses.replace(self, kind=None, element=value[0], below=value[1])
        if option == "element":  # a threshold was rain's
            return dataclasses.replace(self, element=value, threshold=None)
        if option == "sheet":  # which has other columns
            return dataclasses.replace(self, sheet=value, map=())
        if option == "unit":
            value = tuple(dict.fromkeys((*value, *self.unit)))
        elif option == "map":
            value = (*(old for old in self.map if old[1] not in {h for _, h in value}), *value)
        elif option in ("means", "mends"):
            value = (*getattr(self, option), *value)
        return dataclasses.replace(self, **{option: value})


@dataclass(frozen=True)
class Reply:
    label: str
    spelling: str  # on the command line
    value: Any = field(default=None)


class Ambiguous(InputError):
    """The file leaves something open. One of the replies, as `option`, settles it."""

    def __init__(self, question: str, option: str, replies: Sequence[Reply]) -> None:
        super().__init__(question)
        self.option = option
        self.replies = replies

    @classmethod
    def between(cls, question: str, option: str, labels: dict[Any, str]) -> "Ambiguous":
        return cls(
            question, option, [Reply(text, shlex.quote(str(v)), v) for v, text in labels.items()]
        )


class WhichDay(Ambiguous):
    """For a file without dates. Any day is a reply."""

    def __init__(self, question: str, outlook: Outlook) -> None:
        super().__init__(question, "date", [])
        self.outlook = outlook


def threshold_in(text: str, element: Element = Element.RAIN) -> float:
    return typed.threshold(text, Measure.as_stored(element))


def mapping(label: str, *roles: tuple[Use | None, str]) -> Reply:
    spelling = " --map ".join(shlex.quote(f"{use or NO_USE}={heading}") for use, heading in roles)
    return Reply(label, spelling, roles)


class UnclearColumns(InputError):
    """The user must say what the columns are for."""


class Conflict(InputError):
    """The cell can be read, but not beside another row or cell."""


class UnknownOutcome(InputError):
    def __init__(self, outcomes: tuple[str, ...], sentence: str = "") -> None:
        super().__init__(sentence or f"The outcome must be {', '.join(outcomes)} or void.")
        self.outcomes = outcomes


class BadCell(InputError):
    """A row that cannot be right, named so that the user can find it."""

    def __init__(self, line: int, heading: str, value: str, reason: object) -> None:
        self.line, self.heading, self.value, self.reason = line, heading, value, str(reason)
        self.is_conflict = isinstance(reason, Conflict)
        self.outcomes = reason.outcomes if isinstance(reason, UnknownOutcome) else ()
        shown = value if len(value) <= 60 else value[:60] + "…"
        where = f"Line {line}, column “{heading}”, value “{shown}”" if heading else f"Line {line}"
        super().__init__(f"{where}: {reason}")


class BadRows(InputError):
    def __init__(self, rows: Sequence[InputError], *, can_skip: bool) -> None:
        self.can_skip = can_skip
        self.cells = [row for row in rows if isinstance(row, BadCell)]
        more = f"\n…and {len(rows) - 5} more." if len(rows) > 5 else ""
        super().__init__("\n".join(map(str, rows[:5])) + more)


@dataclass(frozen=True)
class Context:
    """All that a reader needs beside the file."""

    series: Series
    options: Options
    owner: str
    now: datetime.datetime
    progress: Progress = silent
    is_new_series: bool = False
    since: datetime.date | None = None  # a reader may pass over what is older

    @property
    def event_is_open(self) -> bool:
        """Whether the file may yet say what its series is about."""
        return self.is_new_series and not self.options.names_the_event

    def whose(self, name: str) -> str:
        """The journal's name for one in the file; an empty one is the file's unnamed author."""
        name = name.strip() or self.options.forecaster or ""
        return self.series.name_in_journal(name, self.owner, self.options.me or "")
