"""What a publisher's table does in its own way. Someone's own table has the defaults."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from forecastdesk.exchange.options import ChanceScale, DateOrder
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element
from forecastdesk.model.records import Origin, Role
from forecastdesk.model.stations import Window
from forecastdesk.model.units import Unit


def as_it_is(sheet: Sheet, batch: Batch) -> Sheet:
    return sheet


@dataclass(frozen=True)
class Layout:
    dates: DateOrder | None = None  # unless the dates show otherwise
    scale: ChanceScale | None = None
    units: Mapping[Element, Unit] = field(default_factory=dict)
    # Where it publishes in several sets of units, so that one unit gives away the rest.
    unit_sets: tuple[Mapping[Element, Unit], ...] = ()
    zone: str | None = None  # of times that name none; otherwise the series' own
    # Whether a row's reading is dated the morning after its rain. None: the file does not say.
    morning: Callable[[Row, Window], bool | None] | None = None
    period: str = ""  # from when to when a daily total runs
    origin: Origin = Origin.FILE
    # Each forecaster's 1, X and 2 headings; "a|b" takes whichever the file has.
    tipsters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    tipster_role: Role = Role.SOURCE
    infer_rounds: bool = True
    pick_one: str = ""  # the heading under which a file may mix stations or leagues
    can_take_all: bool = False  # of those
    is_own_export: bool = False  # every cell means just what it says
    notes: tuple[str, ...] = ()
    # Rewrites cells that only this publisher's reader could understand.
    prepare: Callable[[Sheet, Batch], Sheet] = as_it_is


OWN_LAYOUT = Layout()
