"""All that the scoreline model says of one match: by default, the next."""

from dataclasses import dataclass

from msgspec.structs import replace

from forecastdesk.model.beliefs import Goals
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold, roll_of
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.review import scoreline_model
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import scoreline
from forecastdesk.review.scorecard import Scorecard


@dataclass(frozen=True)
class Advice:
    teams: list[str]
    tags: list[str]
    match: Question
    texts: tuple[str, str]
    strength: float | None  # None without a calibration
    figures: tuple[Figure, ...]


def between(series: Series, shown: Question, home: str, away: str, *, neutral: bool) -> Question:
    """Other sides do not take over that a cup tie has no draw."""
    is_the_same = (home, away) == (shown.home, shown.away)
    outcomes = shown.outcomes if is_the_same else series.answer.outcomes
    return replace(shown, home=home, away=away, neutral=neutral, outcomes=outcomes)


def advice_on(
    card: Scorecard, agenda: Agenda, match: Question | None, score: Goals
) -> Advice | str:
    data, matches = card.data, card.data.questions
    model = scoreline_model.fitted(data)
    if model is None:
        return scoreline.too_little_history(data)
    teams = roll_of({*matches.home, *matches.away})
    if not (match and set(match.naming) <= set(map(fold, teams))):
        last = data.series.question_on(
            data.series.day_of(agenda.now), home=matches.home[-1], away=matches.away[-1]
        )
        match = next((entry.question for entry in agenda.upcoming(data.series).ahead), last)
    try:
        data.series.checked_question(match)
    except InputError as error:  # for a moment, while the sides are changed over
        blank = (Figure("", str(error)),) * 3
        return Advice(teams, matches.all_tags(), match, (str(error), ""), None, blank)
    has_draws = match.has_a_draw
    view = scoreline.MatchView(data, model, match.home, match.away, match.neutral, has_draws)
    return Advice(
        teams,
        matches.all_tags(),
        match,
        (view.advice(), view.effect()),
        view.shifts.strength(data.series.aids.target_strength) if view.shifts else None,
        (view.grid(), view.curves(), view.histogram(score)),
    )
