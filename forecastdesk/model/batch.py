"""What every source becomes before a journal takes it in."""

from collections import Counter
from dataclasses import dataclass, field

from forecastdesk.model.records import Entry, Role


@dataclass
class Batch:
    entries: list[Entry] = field(default_factory=list)
    roles: dict[str, Role] = field(default_factory=dict)  # forecasters who are not people
    left_out: Counter[str] = field(default_factory=Counter)  # reason -> how many
    bad_rows: list[str] = field(default_factory=list)  # each names its line, column and value
    notes: list[str] = field(default_factory=list)  # what the user should know of the source
    infer_rounds: bool = True
