"""The colours. Those of the inks are Okabe and Ito's, which colour-blind people can tell apart."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette

from forecastdesk.review.figure import Ink


@dataclass(frozen=True)
class Theme:
    window: str
    sidebar: str
    card: str
    border: str
    outline: str
    text: str
    muted: str
    error: str
    tint: str
    accent: str
    own: str
    climate: str
    neutral: str
    green: str
    purple: str
    gold: str
    sky: str
    gain: str

    def colour(self, ink: Ink, opacity: float = 1.0) -> QColor:
        colour = QColor(self.text if ink is Ink.STRONG else getattr(self, ink.name.lower()))
        colour.setAlphaF(opacity)
        return colour


LIGHT = Theme(
    *("#f4f5f7", "#e8ebf0", "#ffffff", "#dfe3e8", "#c3cad4"),
    *("#1d232b", "#566170", "#b3261e", "#e1eff8", "#0072b2"),
    *("#0072b2", "#d55e00", "#8792a0", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#00704f"),
)
DARK = Theme(
    *("#16191e", "#1c2027", "#22272f", "#323944", "#48515f"),
    *("#e8ebef", "#a4aebb", "#ff9d94", "#24405a", "#1273ad"),
    *("#56b4e9", "#f0853a", "#8792a0", "#2cc598", "#e094bf", "#f0d442", "#8f9dff", "#5fd6ae"),
)


def current() -> Theme:
    is_dark = QGuiApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128
    return DARK if is_dark else LIGHT


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    """The system's font, in another size."""
    scaled = QGuiApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return scaled
