"""Applies the light or the dark theme, by default as the system is set."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from forecastdesk import RESOURCES
from forecastdesk.charts import theme
from forecastdesk.workflows import machine

CHOICES = ("System", "Light", "Dark")
_Role = QPalette.ColorRole


def preferences() -> QSettings:
    """What belongs to this computer, not to a journal."""
    return QSettings(str(machine.settings_file()), QSettings.Format.IniFormat)


def chosen() -> str:
    return str(preferences().value("theme", CHOICES[0]))


def choose(choice: str) -> None:
    preferences().setValue("theme", choice)
    apply()


def apply() -> None:
    application, choice = QApplication.instance(), chosen()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = (
        theme.DARK if choice == "Dark" or (choice == "System" and system_is_dark) else theme.LIGHT
    )
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    for colour, roles in (
        (colours.text, (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)),
        (colours.card, (_Role.Base, _Role.ToolTipBase)),
        (colours.window, (_Role.AlternateBase,)),
        (colours.accent, (_Role.Highlight, _Role.Accent)),
        (colours.neutral, (_Role.PlaceholderText,)),
        (colours.own, (_Role.Link,)),
        ("white", (_Role.HighlightedText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.neutral))
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(colours), resources=RESOURCES.as_posix())
    if sheet != application.styleSheet():
        if not application.styleSheet():
            application.setStyle("Fusion")
        application.setPalette(palette)
        application.setStyleSheet(sheet)
