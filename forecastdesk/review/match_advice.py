"""All that the scoreline model says of one match: by default, the next."""

from dataclasses import dataclass

from forecastdesk.model.beliefs import Goals
from forecastdesk.review import scoreline_model
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import scoreline
from forecastdesk.review.scorecard import Scorecard


@dataclass(frozen=True)
class Advice:
    teams: list[str]
    tags: list[str]
    sides: tuple[str, str]
    texts: tuple[str, str]
    usual_strength: float | None
    figures: tuple[Figure, ...]


def advice_on(
    card: Scorecard, agenda: Agenda, sides: tuple[str, ...], neutral: bool, score: Goals
) -> Advice | str:
    data, matches = card.data, card.data.questions
    model = scoreline_model.fitted(data)
    if model is None:
        return scoreline.too_little_history(data)
    teams = sorted({*matches.home, *matches.away})
    if not (sides and set(sides) <= set(teams)):
        coming = (entry.question for entry in agenda.upcoming(data.series).ahead)
        sides = next(((q.home, q.away) for q in coming), (matches.home[-1], matches.away[-1]))
    view = scoreline.MatchView(data, model, sides[0], sides[1], neutral)
    return Advice(
        teams,
        matches.all_tags(),
        (sides[0], sides[1]),
        (view.advice(), view.effect()),
        view.shifts.usual_strength if view.shifts else None,
        (view.grid(), view.curves(), view.histogram(score)),
    )
