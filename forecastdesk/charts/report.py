"""The club's report: one HTML file that needs nothing else."""

import base64
import os
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from forecastdesk import RESOURCES
from forecastdesk.charts import pictures
from forecastdesk.model.bets import BetRecord
from forecastdesk.review.bets import words
from forecastdesk.review.club import race
from forecastdesk.review.club.standings import EXPLANATIONS
from forecastdesk.review.club.table import ClubTable

_PICTURE = QSize(560, 400)
# So that no table is wider than a phone.
_IN_THE_SECOND_TABLE = ("Tips", "Right", "Exact", "Form")


def start_without_a_screen() -> None:
    """Charts need Qt, even for the command line."""
    if QApplication.instance() is None:
        if windows := os.environ.get("WINDIR"):  # where Qt finds no font by itself
            os.environ.setdefault("QT_QPA_FONTDIR", f"{windows}/Fonts")
        QApplication(["forecastdesk", "-platform", "offscreen"])


def club_report(table: ClubTable, records: Sequence[BetRecord] = ()) -> str:
    from jinja2 import Environment

    chosen = race.leaders(table)
    figures = [
        draw(table, chosen)
        for draw in (race.points, race.determination, race.calibration)
        if chosen
    ]
    leading = [title for title in table.plain_columns if title not in _IN_THE_SECOND_TABLE]
    plain = ["Name", *(title for title in table.plain_columns if title in _IN_THE_SECOND_TABLE)]
    statistics = ["Name", *(title for title in table.columns if title not in table.plain_columns)]
    template = (RESOURCES / "report.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True)
        .from_string(template)
        .render(
            table=table,
            explanations=EXPLANATIONS,
            parts={"": leading, "Hits and form": plain, "For statisticians": statistics},
            bets=words.records_as_text(records).splitlines() if records else [],
            tips=race.closed_tips(table),
            pictures=[
                (
                    figure,
                    "data:image/svg+xml;base64,"
                    + base64.b64encode(pictures.svg(figure, _PICTURE)).decode(),
                )
                for figure in figures
                if figure.as_drawn is figure
            ],
        )
    )
