"""The words in which a series and a forecaster are spoken of."""

from dataclasses import dataclass

from msgspec.structs import replace

from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, RAIN_DRY
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show


@dataclass(frozen=True)
class Wording:
    """How sentences speak of a series' first outcome."""

    events: str = "yeses"  # as things to count
    happened: str = "It happened"
    happens: str = "it happens"
    rate: str = "how often it happened"


OF_NAMED_PAIRS = Wording(
    "yeses or first outcomes", happens="it happens, or the first outcome comes"
)
_OF_MATCHES = Wording("home wins", happens="the home side wins")
_BY_OUTCOMES: dict[tuple[str, ...], Wording] = {
    RAIN_DRY: Wording("wet days", "It rained", "it rains", "how often it rained"),
    HOME_DRAW_AWAY: _OF_MATCHES,
    HOME_AWAY: _OF_MATCHES,
}


def wording_of(series: Series) -> Wording:
    return _BY_OUTCOMES.get(
        series.answer.outcomes, Wording("such days") if series.tie else Wording()
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Voice:
    """The owner is "you"; anyone else goes by name."""

    name: str
    is_owner: bool

    @property
    def you(self) -> str:
        return "you" if self.is_owner else self.name

    @property
    def opening(self) -> str:
        return "You" if self.is_owner else self.name

    @property
    def your(self) -> str:
        return "your" if self.is_owner else f"{self.name}’s"

    def do(self, verb: str) -> str:
        """The forecaster with a verb in the present tense."""
        return f"{self.you} {verb if self.is_owner else show.plural(verb)}"


def named_by_its_event(series: Series) -> Series:
    """Such as "Rain at least 10 mm"."""
    return replace(series, name=f"{capital(series.tied.element)} {describe.threshold(series.tied)}")


def place_in(value: float, low: float, high: float) -> str:
    return "above" if value > high else "below" if value < low else "inside"
