"""What can be said of several questions at once."""

from collections.abc import Hashable, Sequence, Sized
from datetime import date, time

from forecastdesk.model.moments import days_from
from forecastdesk.model.names import change_places
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series

Chosen = Sequence[tuple[Series, Question]]


def share_outcomes(chosen: Chosen) -> bool:
    """Only then does one result mean the same for all."""
    return len({question.outcomes for _, question in chosen}) == 1


def period_of(chosen: Chosen) -> tuple[date, date] | None:
    """The days that one reading for all of these would cover, if there can be one."""
    series, days = chosen[0][0], sorted(question.day for _, question in chosen)
    is_one_station = series.tie is not None and all(each.id == series.id for each, _ in chosen)
    is_one_period = days == days_from(days[0], days[-1]) if series.takes_totals else len(days) == 1
    return (days[0], days[-1]) if is_one_station and is_one_period else None


def takes_a_figure(chosen: Chosen) -> bool:
    """A reading may be for several days. A number or a score is for one question."""
    question = chosen[0][1]
    is_one = len(chosen) == 1 and (question.is_number or question.has_a_score)
    return is_one or period_of(chosen) is not None


def subject_of(series: Series, question: Question) -> Hashable:
    """What a forecast or a figure that is typed for it is about."""
    return question.id, series.figures_in, question.outcomes, question.home, question.away


def order_of(question: Question) -> tuple[str, ...]:
    """The names in whose order its chances are given."""
    return (question.home, question.away) if question.home else question.outcomes


def is_reordered(before: tuple[str, ...], after: Question) -> bool:
    """Since it had that order."""
    return len(before) == len(order_of(after)) and change_places(before, order_of(after))


def still_fits(chances: Sized, given_for: tuple[str, ...], question: Question) -> bool:
    """Of a tip that has travelled, with the order that its sender saw."""
    return question.fits(chances) and not is_reordered(given_for, question)


def is_recast(before: Question, after: Question) -> bool:
    """Whether chances that were given for the one would be misread on the other."""
    return not still_fits(before.outcomes, order_of(before), after)


def keeps_its_figure(typed_for: Chosen, chosen: Chosen) -> bool:
    """Whether it is still meant. A reading may get more days or fewer once it is typed."""
    then, now = ({subject_of(*pair) for pair in each} for each in (typed_for, chosen))
    is_a_period = bool(chosen) and period_of(chosen) is not None
    return then == now or (is_a_period and (then < now or now < then))


def share_a_kickoff(chosen: Chosen) -> bool:
    return len({series.kickoff_of(question) for series, question in chosen}) == 1


def postponed(chosen: Chosen, day: date, kickoff: time | None) -> Chosen:
    """Without a kick-off, those that had different ones each keep their own."""
    if kickoff is None and not share_a_kickoff(chosen):
        return [(series, series.put_off(question, day)) for series, question in chosen]
    return [(series, series.edited_to(question, day, kickoff)) for series, question in chosen]
