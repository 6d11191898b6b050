"""What a table's columns have been taken for so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import Use


@dataclass(frozen=True)
class Finding:
    use: Use
    is_guess: bool = False


@dataclass(frozen=True)
class Findings:
    sheet: Sheet
    found: dict[int, Finding]

    @property
    def parsed(self) -> list[ParsedHeading]:
        return self.sheet.parsed

    def columns(self, *uses: Use) -> list[int]:
        return [at for at in sorted(self.found) if self.found[at].use in uses]

    def drop(self, columns: Iterable[int]) -> None:
        for at in list(columns):
            del self.found[at]
