"""The words in which a series and a forecaster are spoken of."""

from dataclasses import dataclass

from forecastdesk.model.kinds import Kind
from forecastdesk.text import show


@dataclass(frozen=True)
class Subject:
    """What differs, in sentences, between the kinds of series."""

    events: str  # the first outcome, as things to count
    happened: str  # "It rained"
    happens: str  # "it rains"
    rate: str


SUBJECTS = {
    Kind.RAIN: Subject("wet days", "It rained", "it rains", "how often it rained"),
    Kind.MATCH: Subject("home wins", "It happened", "the home side wins", "how often it happened"),
    Kind.GENERAL: Subject("yeses", "It happened", "it happens", "how often it happened"),
}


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
