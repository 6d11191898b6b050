"""How to type a forecast, and what will come or has come of saving it."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.choice import (
    CORRECTION,
    can_vouch,
    latest,
    may_vouch,
    scored_on,
    word_for_vouched,
)
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.records import (
    Entry,
    Question,
)
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.text import show


def how_to_tip(questions: Sequence[Question]) -> str:
    if any(each.home and each.has_a_draw for each in questions):
        return "a score (2:1), a pick (1, X or 2) or three chances (60 25 15)"
    if any(each.home for each in questions):
        return "a score (2:1), a pick (1 or 2) or two chances (60 40)"
    if all(each.takes_one_chance for each in questions):
        return "a chance in percent"
    return "the chance of each outcome in percent"


def how_to_type_tips(series: Series, matches: Sequence[Question]) -> str:
    """Where each outcome has a field."""
    if any(each.has_a_draw for each in matches):
        rest, picks = "Two chances fill in the third.", "1, X or 2"
    else:
        rest, picks = "One chance fills in the other.", "1 or 2"
    return f"{rest} Odds work too." + (
        f" Or just 2:1, {picks} under Tip." if series.takes_picks else ""
    )


def how_to_fill_in(questions: Sequence[Question], confidence: float) -> str:
    """For the secretary, who enters other people's tips."""
    how, counts_at = how_to_tip(questions), show.percent(confidence)
    if any(each.home for each in questions):
        return (
            f"Type {how}; picks and scores count at {counts_at}. "
            "Paste takes cells, or chat lines like “Anna: Bayern 2:1”."
        )
    return (
        f"Type {how}, or an outcome's name, which counts at {counts_at}. "
        "Paste takes cells or chat lines."
    )


def on_revising(series: Series) -> str:
    if series.which is not Which.OPENING:
        return ""
    minutes = show.count(CORRECTION / timedelta(minutes=1), "minute")
    return f"Revisions are kept, but after {minutes} the opening forecast stays scored."


def of_a_revision(series: Series, entry: Entry, forecaster: str) -> str:
    """Empty while what they said last is what counts."""
    counts = scored_on(series, entry, forecaster) is latest(series, entry, forecaster)
    return "" if counts else on_revising(series)


def why_unscored(series: Series, entry: Entry, way_on: str) -> str:
    """Of the forecast that has just been saved. Empty if it counts."""
    saved = entry.forecasts[-1]
    if is_late(entry, saved):
        return _came_late(series, entry.question, way_on)
    return "" if scored_on(series, entry, saved.forecaster) is saved else on_revising(series)


def before_saving(
    series: Series, held: Entry, typed_at: datetime | None, now: datetime, *, vouched: bool
) -> str:
    """Of a forecast that is being typed. Empty if it is simply in time."""
    if vouched and can_vouch(series, held, now):
        return f"It will count, and show as {word_for_vouched(series)}."
    if not series.comes_late(held, typed_at, now):
        return ""
    if may_vouch(series, held.question):
        return "It has closed. A forecast counts only if you wrote it down in time."
    return "It has closed. A tip counts only if the secretary accepts it."


def has_passed(question: Question) -> str:
    return f"{show.day(question.day)} has passed. Backfill it on the Journal page."


def of_a_later_due_date(question: Question, due: date) -> str:
    return "" if due == question.day else f"It falls due on {show.day(due)}, as its range ends."


def before_editing(series: Series, entry: Entry) -> str:
    if entry.is_shown:
        return before_postponing(is_shown=True)
    if series.secretary and entry.question.title:
        return "Members' tips stay. For another meaning, void this and ask anew."
    return ""


def before_postponing(*, is_shown: bool) -> str:
    if is_shown:
        return "Tips that the club has seen stay closed, whatever the new date."
    return "The forecasts stay, and can be revised until the new cut-off."


def _came_late(series: Series, question: Question, way_on: str) -> str:
    """`way_on` says how to vouch for it, for someone who may."""
    advice = way_on if may_vouch(series, question) else "Only the secretary can accept it."
    return f"It is late, so it is kept but not scored. {advice}"


def certainty_remark(said: Belief) -> str:
    is_certain = isinstance(said, Chances) and min(said.probabilities) == 0
    return "Nothing is quite certain, but it is your call." if is_certain else ""
