"""Which forecast is scored: the one rule behind every page and report."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta

import numpy as np
from msgspec.structs import replace

from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays, days_made, leads_of
from forecastdesk.model.deadlines import are_late, deadline_of, is_late
from forecastdesk.model.moments import (
    FIRST_DAY,
    MIDNIGHT,
    NO_DATE,
    day_number,
    from_day_number,
    moment_at,
    to_micros,
)
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Mark, Origin, Question
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.model.timing import TICK

CORRECTION = timedelta(hours=1)
_CORRECTION_MICROS = CORRECTION // timedelta(microseconds=1)

# The last forecast, the opening one, or the one made exactly so many days ahead.
Scored = Which | int


def late(data: SeriesArrays) -> Bools:
    forecasts, questions = data.forecasts, data.questions
    cutoff, known = questions.cutoff[forecasts.question], questions.known[forecasts.question]
    return are_late(forecasts.made, cutoff, known, forecasts.vouched)


def may_vouch(series: Series, question: Question) -> bool:
    """In a club, only the secretary accepts a late tip."""
    return not series.is_refereed(question)


def may_withdraw(series: Series, question: Question) -> bool:
    """The secretary may hold the tip already."""
    return not series.is_refereed(question)


def can_vouch(series: Series, entry: Entry, now: datetime) -> bool:
    """For a new forecast. Where the opening one is scored, a typo can need mending at any time."""
    may_mend = bool(entry.forecasts) and series.which is Which.OPENING
    return (series.is_closed(entry, now) or may_mend) and may_vouch(series, entry.question)


def _sequence(
    series: Series, days: Ints, leads: Floats, made: Floats, entered: Floats
) -> list[Floats]:
    """What puts forecasts in the order in which they were made, as keys for `lexsort`."""
    leads = leads_of(series, days, np.full(len(days), np.nan), leads, entered)
    return [entered, np.nan_to_num(made, nan=-np.inf), -leads]


def in_order(data: SeriesArrays, rows: Ints) -> Ints:
    """Forecast rows by forecaster and question, and within those from first made to last."""
    forecasts = data.forecasts.take(rows)
    days = data.questions.day[forecasts.question]
    sequence = _sequence(data.series, days, data.leads[rows], forecasts.made, forecasts.entered)
    return rows[np.lexsort((rows, *sequence, forecasts.question, forecasts.forecaster))]


def _as_columns(
    series: Series, question: Question, forecasts: Sequence[Forecast]
) -> tuple[Ints, Floats, Floats, Floats]:
    days = np.full(len(forecasts), day_number(question.day))
    made = np.array([each.made_at and to_micros(each.made_at) for each in forecasts], float)
    entered = np.array([to_micros(each.entered_at) for each in forecasts], float)
    stated = np.array([each.lead for each in forecasts], float)
    return days, leads_of(series, days, made, stated), made, entered


def as_made(series: Series, question: Question, forecasts: Sequence[Forecast]) -> list[Forecast]:
    """The same order, for some forecasts on one question."""
    sequence = _sequence(series, *_as_columns(series, question, forecasts))
    return [forecasts[at] for at in np.lexsort(sequence)]


def latest(series: Series, entry: Entry, forecaster: str) -> Forecast | None:
    said = entry.by(forecaster)
    return as_made(series, entry.question, said)[-1] if said[1:] else next(iter(said), None)


def not_news(
    series: Series, entry: Entry, held: Sequence[Forecast], origin: Origin
) -> list[Forecast]:
    """Of someone's forecasts, those that a new one only repeats: the last, and the last that came
    the same way, since a file says it all again and must not undo what came another way since."""
    if not held[1:] or (series.can_reopen(entry) and origin in (Origin.FILE, Origin.MODEL)):
        return list(held)  # an old table, read again
    in_order = as_made(series, entry.question, held)
    same_way = [each for each in in_order if each.origin is origin and origin is not Origin.TYPED]
    # One without a time stands first among its day's, though it may have come last.
    untimed = [f for f in same_way if f.made_at is None and f.entered_at >= same_way[-1].entered_at]
    return [*in_order[-1:], *same_way[-1:], *untimed[-1:]]


def repeats_what_counts(series: Series, entry: Entry, tip: Forecast) -> bool:
    """A late repeat of the tip that counts is no news."""
    counted = scored_on(series, entry, tip.forecaster) if is_late(entry, tip) else None
    return counted is not None and counted.belief.says_the_same(tip.belief)


def last_word(series: Series, entry: Entry, member: str) -> Forecast | None:
    last = latest(series, entry, member)
    return (
        scored_on(series, entry, member)
        if last and repeats_what_counts(series, entry, last)
        else last
    )


def awaiting_a_decision(series: Series, entry: Entry, member: str) -> Forecast | None:
    """A member's last word, if it is late and has not been refused."""
    last = last_word(series, entry, member)
    return last if last and is_late(entry, last) and last.mark is not Mark.REFUSED else None


def last_lead(series: Series, entry: Entry, forecaster: str) -> int | None:
    """Of their latest forecast, if it has one."""
    said = latest(series, entry, forecaster)
    lead = lead_of(series, entry.question, said) if said else np.nan
    return None if np.isnan(lead) else int(lead)


def day_made(series: Series, question: Question, forecast: Forecast) -> date:
    days, _, made, entered = _as_columns(series, question, [forecast])
    [day] = days_made(series, days, made, np.array([forecast.lead], float), entered)
    return from_day_number(max(day, day_number(FIRST_DAY)))


def moment_made(series: Series, question: Question, forecast: Forecast) -> datetime:
    """Of one with only a lead, the start of that day."""
    if forecast.made_at or forecast.lead is None:
        return forecast.made_at or forecast.entered_at
    return moment_at(day_made(series, question, forecast), MIDNIGHT, series.zone)


def with_a_time(
    series: Series, question: Question, forecast: Forecast, deadline: datetime
) -> Forecast:
    """Of one with only a lead. A deadline at midnight is still in time, and its day is not."""
    start = moment_made(series, question, forecast)
    return replace(forecast, made_at=start + TICK if start == deadline else start, lead=None)


def timed_for_a_move(series: Series, held: Entry, moved: Question) -> list[Forecast]:
    """Those with only a lead, which would otherwise go along to an earlier day and be in time."""
    return [
        with_a_time(series, held.question, each, deadline_of(replace(held, question=moved)))
        for each in held.forecasts
        if moved.day < held.question.day != NO_DATE and each.lead is not None and not each.made_at
    ]


def is_from_today(series: Series, question: Question, forecast: Forecast, now: datetime) -> bool:
    """One from an earlier day is of another lead, and may be made anew."""
    return day_made(series, question, forecast) >= series.day_of(now)


def lead_of(series: Series, question: Question, forecast: Forecast) -> float:
    return float(_as_columns(series, question, [forecast])[1][0])


def same_occasion(series: Series, question: Question, held: Forecast, offered: Forecast) -> bool:
    """Whether a file's forecast could be the held one, by what it says of its time."""
    if fold(held.forecaster) != fold(offered.forecaster):
        return False
    if offered.made_at is not None:
        return held.made_at == offered.made_at
    if offered.lead is None:
        return True
    if held.made_at is None:
        return held.lead == offered.lead
    return lead_of(series, question, held) == offered.lead


def in_force(series: Series, choice: Scored | None) -> Scored:
    return series.which if choice is None else choice


def scored(data: SeriesArrays, choice: Scored | None = None) -> Ints:
    """The row of each forecaster's scored forecast on each question they forecast in time."""
    choice = in_force(data.series, choice)
    eligible = ~late(data)
    if isinstance(choice, int):
        eligible &= data.leads == choice
    rows = in_order(data, np.flatnonzero(eligible))
    rows = rows[_in_the_running(choice, len(rows), lambda: _rows_in_opening(data, rows))]
    return rows[last_of_each(data, rows)]


def standing(data: SeriesArrays, forecaster: str, counted: Ints) -> Ints:
    """By question: the row of their `counted` forecast, or else of their last, or else -1."""
    is_theirs = data.forecasts.forecaster == data.index_of(forecaster)
    theirs, rows = in_order(data, np.flatnonzero(is_theirs)), np.full(len(data.questions), -1)
    for chosen in (theirs[last_of_each(data, theirs)], counted[is_theirs[counted]]):
        rows[data.forecasts.question[chosen]] = chosen
    return rows


def revisions(data: SeriesArrays) -> Ints:
    """The rows of last forecasts that are more than a correction of the opening one."""
    return np.setdiff1d(scored(data, Which.LAST), scored(data, Which.OPENING))


def without_typos(data: SeriesArrays, rows: Ints) -> Ints:
    """Of ordered rows: the opening forecast as corrected, and later ones that stood for an hour."""
    is_opening, is_last = _rows_in_opening(data, rows), last_of_each(data, rows)
    is_soon_changed = np.diff(data.forecasts.made[rows], append=np.inf) <= _CORRECTION_MICROS
    return rows[is_last | ~np.where(is_opening, np.roll(is_opening, -1), is_soon_changed)]


def _rows_in_opening(data: SeriesArrays, rows: Ints) -> Bools:
    forecasts = data.forecasts
    columns = forecasts.made[rows], forecasts.stated_lead[rows], forecasts.vouched[rows]
    return _in_opening(first_of_each(data, rows), *columns)


def first_of_each(data: SeriesArrays, rows: Ints) -> Bools:
    """Where, in ordered rows, a new pair of forecaster and question begins."""
    pair = data.forecasts.forecaster[rows] * len(data.questions) + data.forecasts.question[rows]
    return np.asarray(np.diff(pair, prepend=-1) != 0)


def last_of_each(data: SeriesArrays, rows: Ints) -> Bools:
    return np.roll(first_of_each(data, rows), -1)


def _in_opening(starts: Bools, made: Floats, stated_lead: Floats, vouched: Bools) -> Bools:
    """The first forecast, and what corrects it: revisions in its first hour, or vouched for."""
    first = np.flatnonzero(starts)[np.cumsum(starts) - 1]
    in_first_hour = made - made[first] <= _CORRECTION_MICROS
    lead = np.nan_to_num(stated_lead, nan=-1)
    return np.asarray(starts | in_first_hour | (vouched & np.isnan(made) & (lead == lead[first])))


def scored_on(series: Series, entry: Entry, forecaster: str) -> Forecast | None:
    """The same choice, on one question."""
    in_time = [each for each in entry.by(forecaster) if not is_late(entry, each)]
    said = as_made(series, entry.question, in_time) if in_time[1:] else in_time
    if not said[1:]:
        return next(iter(said), None)

    def in_opening() -> Bools:
        _, _, made, _ = _as_columns(series, entry.question, said)
        leads, vouched = np.array([(each.lead, each.vouched) for each in said], float).T
        return _in_opening(np.arange(len(said)) == 0, made, leads, vouched > 0)

    return said[int(np.flatnonzero(_in_the_running(series.which, len(said), in_opening))[-1])]


def _in_the_running(choice: Scored, count: int, in_opening: Callable[[], Bools]) -> Bools:
    """Of forecasts in time and in order, those of which the last is scored."""
    return in_opening() if choice is Which.OPENING else np.ones(count, bool)


def word_for_late(forecast: Forecast) -> str:
    return "refused" if forecast.mark is Mark.REFUSED else "late"


def word_for_vouched(series: Series) -> str:
    """A club's table says so of everyone's, the secretary's own too."""
    return "accepted late" if series.club else "backdated"


class ForecastStatus:
    """Which forecasts of a series count, and which are late."""

    def __init__(self, data: SeriesArrays) -> None:
        self._series = data.series
        self._scored = np.sort(data.forecasts.id[scored(data)])
        self._late = np.sort(data.forecasts.id[late(data)])

    @staticmethod
    def _holds(ids: Ints, forecast: Forecast) -> bool:
        at = np.searchsorted(ids, forecast.id)
        return bool(at < len(ids) and ids[at] == forecast.id)

    def counts(self, forecast: Forecast) -> bool:
        return self._holds(self._scored, forecast)

    def is_late(self, forecast: Forecast) -> bool:
        return self._holds(self._late, forecast)

    def mark(self, forecast: Forecast) -> str:
        if self.is_late(forecast):
            return word_for_late(forecast)
        if forecast.mark is Mark.AFTER_RESULT:
            return "read after the result"
        if forecast.vouched:
            return word_for_vouched(self._series)
        return "imported" if forecast.origin is Origin.FILE else ""
