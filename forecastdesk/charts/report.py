"""The club's report: one HTML file that needs nothing else."""

import base64

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from forecastdesk import RESOURCES
from forecastdesk.charts import pictures
from forecastdesk.review.club import race
from forecastdesk.review.club.table import EXPLANATIONS, ClubTable

_PICTURE = QSize(860, 400)


def start_without_a_screen() -> None:
    """Charts need Qt, even for the command line."""
    if QApplication.instance() is None:
        QApplication(["forecastdesk", "-platform", "offscreen"])


def club_report(table: ClubTable, simulated: bool) -> str:
    from jinja2 import Environment

    chosen = race.leaders(table)
    figures = [
        draw(table, chosen)
        for draw in (race.points, race.determination, race.calibration)
        if chosen
    ]
    questions, tips = race.closed_tips(table)
    template = (RESOURCES / "report.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True)
        .from_string(template)
        .render(
            table=table,
            columns=table.columns,
            explanations=EXPLANATIONS,
            simulated=simulated,
            questions=questions,
            tips=tips,
            pictures=[
                (
                    figure,
                    "data:image/svg+xml;base64,"
                    + base64.b64encode(pictures.svg(figure, _PICTURE)).decode(),
                )
                for figure in figures
            ],
        )
    )
