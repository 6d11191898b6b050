"""A row of cards, each with one figure."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from forecastdesk.charts.text import label, tooltip
from forecastdesk.review import sentences
from forecastdesk.ui.widgets.controls import Card
from forecastdesk.ui.widgets.layout import column, row


class HeadlineCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.title.hide()
        self.aside.hide()
        self.name, self.detail = label(look="muted", scale=0.9), label(look="muted", scale=0.9)
        self.value = label(look="title", scale=1.55)
        self.body.addLayout(column(self.name, self.value, self.detail, None, spacing=0))
        self.body.setContentsMargins(14, 9, 10, 8)

    def present(self, headline: sentences.Headline) -> None:
        self.name.setText(headline.title)
        self.value.setText(headline.value)
        self.detail.setText(headline.detail)
        self.setToolTip(tooltip(headline.explanation))
        self.setAccessibleDescription(headline.explanation)


class Headlines(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards = [HeadlineCard() for _ in range(4)]
        self.setLayout(row(*((card, 1) for card in self.cards), spacing=10))

    def present(self, headlines: Sequence[sentences.Headline]) -> None:
        for card, headline in zip(self.cards, headlines, strict=True):
            card.present(headline)
