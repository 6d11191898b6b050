"""A figure: what a chart shows and says, without a word on how it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from forecastdesk.model.arrays import Floats


class Ink(Enum):
    OWN = auto()
    CLIMATE = auto()
    NEUTRAL = auto()
    GREEN = auto()
    PURPLE = auto()
    GOLD = auto()
    SKY = auto()
    STRONG = auto()


FURTHER_INKS = (Ink.GREEN, Ink.PURPLE, Ink.GOLD, Ink.SKY, Ink.STRONG, Ink.CLIMATE)


@dataclass(frozen=True)
class Line:
    x: Floats
    y: Floats
    ink: Ink
    label: str = ""
    dashed: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Band:
    x: Floats
    low: Floats
    high: Floats
    ink: Ink
    label: str = ""
    emphasis: float = 1.0


@dataclass(frozen=True)
class Dots:
    x: Floats
    y: Floats
    ink: Ink
    label: str = ""
    weights: Floats | None = None  # their areas follow these


@dataclass(frozen=True)
class Bars:
    x: Floats
    y: Floats
    width: float
    ink: Ink
    label: str = ""


@dataclass(frozen=True)
class Cells:
    """Unit squares. A strength from 0 to 1 fades each into the background."""

    x: Floats
    y: Floats
    strength: Floats
    ink: Ink
    label: str = ""
    texts: Sequence[str] = ()


Layer = Line | Band | Dots | Bars | Cells


class AxisScale(Enum):
    NUMBER = auto()
    COUNT = auto()
    PERCENT = auto()  # values are shares
    DAYS = auto()  # values are day numbers


@dataclass(frozen=True)
class Axis:
    title: str = ""
    scale: AxisScale = AxisScale.NUMBER
    limits: tuple[float, float] | None = None
    ticks: Sequence[tuple[float, str]] | None = None
    downwards: bool = False


SKILL = Axis("Skill", AxisScale.PERCENT)


def chance_axis(title: str) -> Axis:
    return Axis(title, AxisScale.PERCENT, (0, 1))


def named_axis(names: Sequence[str], title: str = "", *, downwards: bool = False) -> Axis:
    return Axis(
        title, limits=(-0.5, len(names) - 0.5), ticks=list(enumerate(names)), downwards=downwards
    )


@dataclass(frozen=True)
class Spots:
    """Places that can be pointed at. Without `y`, the nearest in `x` is meant."""

    x: Floats
    y: Floats | None
    text: Callable[[int], str]
    ids: Callable[[int], list[int]] | None = None  # the questions behind one


@dataclass(frozen=True)
class Figure:
    title: str
    sentence: str
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    layers: Sequence[Layer] = ()
    spots: Spots | None = None
    footnote: str = ""

    @property
    def as_drawn(self) -> "Figure":
        """With a single day, a chart over time would show a trend that nobody has seen."""
        if self.x.scale is AxisScale.DAYS and self.spots is not None and len(self.spots.x) == 1:
            return Figure(
                self.title, self.sentence, footnote="The chart begins with the second day."
            )
        return self
