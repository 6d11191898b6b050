"""How lines and bands look, in a plot and in its key."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from forecastdesk.charts import theme
from forecastdesk.review.figure import Line

BAND_OPACITY = 0.16


def pen(line: Line, colours: theme.Theme) -> QPen:
    stroke = QPen(colours.colour(line.ink), 2.2 if line.bold else 1.3)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if line.dashed:
        stroke.setDashPattern([4, 3.5])
        stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    else:
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
    return stroke
