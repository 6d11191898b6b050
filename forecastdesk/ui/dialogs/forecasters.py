"""Renames a forecaster, the owner included, or merges two."""

from PySide6.QtWidgets import QWidget

from forecastdesk.journal import setting_up
from forecastdesk.model.records import Role
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import DropDown, line_edit

_MERGING = (
    "That name is in use: the two become one forecaster. Where both have forecast a question, "
    "the later forecast is then a revision of the earlier, and only one of them is scored."
)
_ROLES = {
    Role.PERSON: "A person, ranked in the club",
    Role.SOURCE: "A source, such as a service",
    Role.BOOKMAKER: "A bookmaker",
}


class ForecastersDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Forecasters")
        self._roles = {
            forecaster.name: forecaster.role for forecaster in desk.journal.forecasters()
        }
        self.who = DropDown("Forecaster", {name: name for name in self._roles}, self._show_chosen)
        self.who.choose(desk.settings.owner)
        self.name, self.role = line_edit("Name"), DropDown("Role", _ROLES)
        self.name.textEdited.connect(self._warn_of_merging)
        self.add("Forecaster", self.who)
        self.add("Name", self.name)
        self.add("Is", self.role)
        self.lay_out(self.fields)
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.name.setText(self.who.value)
        self.role.choose(self._roles[self.who.value])
        self._warn_of_merging()

    def _warn_of_merging(self) -> None:
        merges = setting_up.would_merge(self.desk.journal, self.who.value, self.name.text())
        self.hint.say(_MERGING if merges else "")

    def confirm(self) -> None:
        change = self.desk.journal, self.who.value, self.name.text(), self.role.value
        run_with_progress(
            self.desk,
            self,
            lambda _: setting_up.edit_forecaster(*change),
            lambda _: self.accept(),
            self.hint.fail,
        )
