"""The options in the import's preview that change how a file is read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from forecastdesk.exchange import column_units
from forecastdesk.exchange.decoding import ENCODINGS
from forecastdesk.exchange.options import ChanceScale, DateOrder, Options, threshold_in
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import WITH_OWN_UNIT, Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.units import Unit
from forecastdesk.text import show
from forecastdesk.ui.widgets.controls import DropDown, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import box, column, row
from forecastdesk.workflows import import_choices
from forecastdesk.workflows.importing import Preview


class ReadingOptions(QWidget):
    """Only what bears on this file is shown."""

    def __init__(self, change: Callable[..., None], answer: Callable[[str, Any], None]) -> None:
        super().__init__()
        self._change, self._answer, self._options = change, answer, Options()
        self.unread: InputError | None = None  # what is wrong with the typed threshold
        dates = {None: "Dates as found", DateOrder.DMY: "Day first", DateOrder.MDY: "Month first"}
        scales = {
            None: "Scale as found",
            ChanceScale.PERCENT: "Percent",
            ChanceScale.FRACTION: "Fractions",
            ChanceScale.TENTHS: "Out of ten",
            ChanceScale.ODDS: "Odds",
        }
        offered: dict[str, dict[Any, str]] = {
            "sheet": {},
            "dates": dates,
            "scale": scales,
            "encoding": {},
            "me": {},
        }
        self.choices = {
            name: DropDown[Any](name.capitalize(), options, partial(self._choose, name))
            for name, options in offered.items()
        }
        self.units = {
            element: DropDown[Unit | None](
                name,
                {None: f"{name} as found"}
                | {
                    unit: f"{name} in {unit.label[:1].lower()}{unit.label[1:]}"
                    for unit in element.units
                },
                partial(self._choose_unit, element),
                longest=50,
            )
            for element in WITH_OWN_UNIT
            for name in [element.quantity.capitalize()]
        }
        self.follow = QCheckBox("Follow this file")
        self.follow.setToolTip("It is read again at launch and when it changes.")
        self.follow.clicked.connect(lambda ticked: change(follow=ticked))
        self.morning = QCheckBox("Readings are for the day before")
        self.morning.clicked.connect(lambda ticked: change(morning=ticked))
        self.counter = QCheckBox("Amounts are a running total")
        self.counter.clicked.connect(lambda ticked: change(counter=ticked))
        self.take_gaps = QCheckBox("Take days with gaps as whole")
        self.take_gaps.clicked.connect(lambda ticked: change(take_gaps=ticked))
        self.threshold = Field("Threshold in millimetres", 4)
        self.threshold.textEdited.connect(self._read_threshold)
        self._threshold = box(row(note("Wet from"), self.threshold, note("mm")))
        self.forecaster = line_edit("Whose forecasts", placeholder="Mine")
        self.forecaster.textEdited.connect(lambda name: change(forecaster=name))
        self._whose = box(row(note("Forecasts by"), self.forecaster))
        self.setLayout(
            column(
                row(*self.choices.values(), None),
                row(*self.units.values(), None),
                row(
                    self._whose,
                    self._threshold,
                    self.morning,
                    self.counter,
                    self.take_gaps,
                    self.follow,
                    None,
                ),
                spacing=6,
            )
        )

    def reset(self) -> None:
        self.forecaster.clear()
        self.threshold.setModified(False)
        self.unread = None
        self.choices["me"].offer({})

    def _choose(self, name: str) -> None:
        self._answer(name, self.choices[name].value)

    def _choose_unit(self, element: Element) -> None:
        self._change(unit=column_units.with_unit(self._options, element, self.units[element].value))

    def _read_threshold(self, text: str) -> None:
        try:
            changes = {"threshold": threshold_in(text)}
            self.unread = None
        except InputError as error:
            changes, self.unread = {}, error
        self._change(**changes)

    def present(self, found: Preview) -> None:
        options, series, sheets = found.request.options, found.series, found.sheet_names
        self._options = options
        self.choices["sheet"].offer({name: f"Sheet: {name}" for name in sheets})
        if options.me is None:
            self.choices["me"].offer(
                {None: "Which of them are you?"} | {name: f"I am {name}" for name in found.people}
            )
        encodings = {found.encoding or "": found.encoding} | ENCODINGS
        self.choices["encoding"].offer({key: f"Text: {name}" for key, name in encodings.items()})
        as_found = {"sheet": found.sheet and found.sheet.name, "encoding": found.encoding}
        for name, choice in self.choices.items():
            choice.choose(as_found.get(name, getattr(options, name)))
        for element, choice in self.units.items():
            choice.choose(column_units.given(element, options))
            choice.setVisible(import_choices.has_a_unit(found, element))
        self.follow.setChecked(options.follow)
        batch = found.batch or Batch()
        self.morning.setChecked(batch.has_mornings)
        self.counter.setChecked(bool(batch.is_counter))
        self.take_gaps.setChecked(options.take_gaps)
        if series and series.is_rain:
            self.threshold.show_saved(None, show.plain(series.threshold))
        controls: dict[str, QWidget] = {
            **self.choices,
            "follow": self.follow,
            "counter": self.counter,
            "take_gaps": self.take_gaps,
            "morning": self.morning,
            "threshold": self._threshold,
            "forecaster": self._whose,
        }
        wanted = import_choices.options_for(found)
        self.unread = self.unread if "threshold" in wanted else None
        for name, control in controls.items():
            control.setVisible(name in wanted)
