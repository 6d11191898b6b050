"""Tables of scores, which are shown in words and exported in figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from forecastdesk.model.moments import from_day_number
from forecastdesk.review import number_sentences, numbers, sentences
from forecastdesk.review.figure import Axis, AxisScale, Band, Figure
from forecastdesk.review.numbers import Contest, Estimates
from forecastdesk.review.record import Comparison, Record, mean
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.words import capital
from forecastdesk.text import show
from forecastdesk.text.tones import as_gain

TableValue = str | float | int | date | None


@dataclass(frozen=True)
class ScoreColumn:
    heading: str
    explanation: str = ""
    in_words: Callable[[float], str] = show.number


@dataclass(frozen=True)
class ScoreTable:
    columns: Sequence[ScoreColumn]
    rows: Sequence[Sequence[TableValue]]
    remark: str = ""

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def texts(self) -> list[list[str]]:
        def text(column: ScoreColumn, value: TableValue) -> str:
            return (
                column.in_words(value)
                if isinstance(value, int | float)
                else str(value or show.MISSING)
            )

        return [list(map(text, self.columns, row)) for row in self.rows]

    def exported(self) -> list[Sequence[TableValue]]:
        return [self.headings, *self.rows]


def _shared_columns(
    card: Scorecard, score: str, in_words: Callable[[float], str]
) -> list[ScoreColumn]:
    your = capital(card.voice.your)
    return [
        ScoreColumn("Shared days", f"Those that they share with {card.voice.you}, at equal lead."),
        ScoreColumn("Their score", f"Their {score} on those days; lower is better.", in_words),
        ScoreColumn(f"{your} score", f"{your} {score} on those days.", in_words),
        ScoreColumn(
            "You are" if card.voice.is_owner else f"{card.name} is",
            "Only “better” and “worse” are beyond chance.",
        ),
    ]


def _remark(card: Scorecard) -> str:
    choice = card.selection.choice
    lead = (
        f"{show.lead(choice)}."
        if isinstance(choice, int)
        else "Choose a lead above to compare at that lead."
    )
    return f"{lead} Compare two forecasters by the days that they share, on the right."


def of_chances(card: Scorecard) -> ScoreTable:
    def row(
        name: str, own: Record, skill: float | None, shared: Comparison | None
    ) -> list[TableValue]:
        figures: list[TableValue] = [
            name,
            len(own),
            mean(own.brier),
            skill if card.has_a_month else None,
        ]
        if shared is None:
            return figures + [None] * 4
        standing = (
            sentences.standing_word(shared.verdict, shared.total) if len(shared.own) else None
        )
        return [
            *figures,
            len(shared.own),
            mean(shared.rival.brier),
            mean(shared.own.brier),
            standing,
        ]

    rows = []
    for name in card.data.names:
        theirs = Scorecard(card.data, name, card.selection)
        shared = None if name == card.name else card.beside(name)
        rows.append(row(name, theirs.record, theirs.climatology.skill, shared))
    for found in filter(None, map(card.against, ("climatology", "persistence", "uniform"))):
        skill = Comparison(found.rival, card.climatology.rival).skill
        rows.append(row(capital(found.rival.name), found.rival, skill, found))
    columns = [
        ScoreColumn("Forecaster"),
        ScoreColumn("Days", "Those with a forecast made in time and a known outcome."),
        ScoreColumn("Brier", "The squared miss of the chances; lower is better.", show.score),
        ScoreColumn(
            "Skill",
            f"Over {card.subject.usual_name}.",
            lambda skill: as_gain(show.percent(skill, signed=True)),
        ),
        *_shared_columns(card, "Brier score", show.score),
    ]
    return ScoreTable(columns, rows, _remark(card))


def of_numbers(card: Scorecard) -> ScoreTable:
    def row(own: Estimates, shared: Contest | None) -> list[TableValue]:

        figures: list[TableValue] = [
            own.name,
            len(own),
            own.average_miss,
            mean(own.misses),
            own.share_held,
        ]
        if shared is None:
            return figures + [None] * 5
        errors = mean(shared.rival_errors), mean(shared.own_errors)
        by = "miss" if shared.by_middles.all() else "ranges"
        return [*figures, len(shared.own), *errors, number_sentences.standing_word(shared), by]

    own = numbers.estimates_of(card)
    in_figures = partial(show.number, decimals=numbers.decimals_for(card.data))
    rows = [
        row(
            numbers.estimates_of(card, name),
            None if name == card.name else numbers.against(card, own, name),
        )
        for name in card.data.names
    ]
    for found in filter(None, numbers.baselines(card, own).values()):
        rows.append([capital(found.rival.name), *row(found.rival, found)[1:]])
    columns = [
        ScoreColumn("Forecaster"),
        ScoreColumn("Days", "Those with a forecast made in time and a known value."),
        ScoreColumn("Miss", "The mean absolute error of the middle.", in_figures),
        ScoreColumn("Lean", "The bias: said less came.", partial(in_figures, signed=True)),
        ScoreColumn("Ranges held", f"{show.RANGE_PERCENT} is right.", show.percent),
        *_shared_columns(card, "interval score (the miss, where either gave no range)", in_figures),
        ScoreColumn("Scored by", "Ranges where both gave one, and otherwise the miss."),
    ]
    return ScoreTable(columns, rows, _remark(card))


def _on_axis(axis: Axis, value: float) -> TableValue:
    if axis.scale is AxisScale.DAYS:
        return from_day_number(value)
    return dict(axis.ticks or ()).get(round(value), value) if _is_named(axis) else value


def _is_named(axis: Axis) -> bool:
    places = [place for place, _ in axis.ticks or ()]
    return bool(axis.limits and places) and places == list(range(len(places)))


def values_of(figure: Figure) -> list[Sequence[TableValue]]:
    """A chart's points. Where its scale is not one of plain numbers, what it says of each."""
    if figure.y.ticks is not None and figure.spots:
        return [[figure.title], *([figure.spots.text(at)] for at in range(len(figure.spots.x)))]
    across = figure.x.title or ("Date" if figure.x.scale is AxisScale.DAYS else "Place")
    rows: list[Sequence[TableValue]] = [["Part", across, figure.y.title or "Value", "Up to"]]
    labels = {layer.ink: layer.label for layer in reversed(figure.layers) if layer.label}
    for layer in figure.layers:
        if _is_named(figure.x) and tuple(layer.x.tolist()) == figure.x.limits:
            continue  # a line across all the bars, which has no values of its own
        kind = "expected" if getattr(layer, "dashed", False) else type(layer).__name__.lower()
        name = layer.label or f"{labels.get(layer.ink, figure.title)} ({kind})"
        ys = (layer.low, layer.high) if isinstance(layer, Band) else (layer.y,)
        rows += [
            [name, _on_axis(figure.x, x), *rest]
            for x, *rest in zip(*(each.tolist() for each in (layer.x, *ys)), strict=True)
        ]
    return rows
