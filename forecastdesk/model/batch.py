"""What every source becomes before a journal takes it in."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from forecastdesk.model.bets import Bet
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry, Role
from forecastdesk.model.series import Series


@dataclass
class Batch:
    entries: list[Entry] = field(default_factory=list)
    roles: dict[str, Role] = field(default_factory=dict)  # forecasters who are not people
    left_out: Counter[str] = field(default_factory=Counter)  # reason -> how many
    bad_rows: list[InputError] = field(
        default_factory=list
    )  # each names its line, column and value
    unasked: list[InputError] = field(default_factory=list)  # answers would bring in more
    notes: list[str] = field(default_factory=list)  # what the user should know of the source
    gap_days: list[date] = field(default_factory=list)  # whose readings are incomplete
    has_mornings: bool = False  # readings that count for the day before their date
    is_counter: bool | None = None  # whether amounts were a running total; None without amounts
    date_order: str | None = None  # in which its dates were read
    # Its readings of the station's other elements, each as if for a series on that element.
    beside: list[tuple[Series, "Batch"]] = field(default_factory=list)
    bets: list[Bet] = field(default_factory=list)
    currency: str = ""
    has_inferred_results: bool = False  # its bets' results follow from their profits
    infer_rounds: bool = True
    is_own_export: bool = False  # its results may be the weather model's, and confirm nothing

    @property
    def has_rows(self) -> bool:
        return bool(self.entries or self.bets or any(part.entries for _, part in self.beside))

    def names(self) -> set[str]:
        """Of its forecasters and bettors."""
        forecasters = {each.forecaster for entry in self.entries for each in entry.forecasts}
        return forecasters | {bet.bettor for bet in self.bets}

    def rename(self, present_name: Callable[[str], str]) -> None:
        """Its forecasters and bettors."""
        new = {old: name for old in self.names() if (name := present_name(old)) != old}
        if not new:
            return

        def renamed(entry: Entry) -> Entry:
            said = (
                replace(f, forecaster=new.get(f.forecaster, f.forecaster)) for f in entry.forecasts
            )
            return replace(entry, forecasts=tuple(said))

        self.entries = list(map(renamed, self.entries))
        self.bets = [replace(bet, bettor=new.get(bet.bettor, bet.bettor)) for bet in self.bets]
        self.notes += [
            f"“{old}” is read as “{new[old]}”, as you renamed them." for old in sorted(new)
        ]
