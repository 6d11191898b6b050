"""Questions, forecasts and results in a few words, the same on every page."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from forecastdesk.model.kinds import RainRules
from forecastdesk.model.moments import DAY, MIDNIGHT
from forecastdesk.model.records import (
    HOME_AWAY,
    OPEN,
    RAIN_DRY,
    VOID,
    YES_NO,
    Entry,
    Forecast,
    Question,
)
from forecastdesk.model.series import Series
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.text import show

_EVENTS: dict[tuple[str, ...], tuple[str, ...]] = {
    RAIN_DRY: ("It rained", "It stayed dry"),
    YES_NO: ("It happened", "It did not happen"),
}


def sides(home: str, away: str) -> str:
    return f"{home} – {away}"


def title(question: Question) -> str:
    return sides(question.home, question.away) if question.home else question.title


def dated_title(question: Question) -> str:
    return ", ".join(filter(None, (title(question), show.day(question.day))))


def events(question: Question) -> tuple[str, ...]:
    """Each outcome as the event it is, for buttons."""
    if question.home:
        verb = "went through" if question.outcomes == HOME_AWAY else "won"
        named = {"home": f"{question.home} {verb}", "away": f"{question.away} {verb}"}
        return tuple(named.get(outcome, "Draw") for outcome in question.outcomes)
    return _EVENTS.get(question.outcomes, question.outcomes)


def choices(question: Question) -> tuple[str, ...]:
    """Each outcome as something to give a chance to."""
    if question.home:
        named = {"home": question.home, "away": question.away}
        return tuple(named.get(outcome, "Draw") for outcome in question.outcomes)
    return tuple(name[:1].upper() + name[1:] for name in question.outcomes)


def rain_event(rules: RainRules) -> str:
    threshold = show.amount(rules.threshold_mm, rules.unit)
    return f"at least {threshold}, {show.window(rules.start, rules.end)}"


def reading_period(series: Series, first: date, last: date) -> str:
    """Which rain a gauge reading is for: "Read Tuesday 09:00, for Monday."."""
    rules = series.rain
    days = show.weekday(last) if first == last else f"{show.weekday(first)} to {show.weekday(last)}"
    if rules.whole_day and rules.start != MIDNIGHT:
        return f"Read {show.weekday(last + DAY)} {show.clock(rules.end)}, for {days}. T is a trace."
    return f"For {days}, {show.window(rules.start, rules.end)}. T is a trace."


def result(series: Series, entry: Entry) -> str:
    outcome, facts = series.outcome_of(entry), entry.resolution
    word = {OPEN: "Open", VOID: "Void"}.get(outcome) or choices(entry.question)[outcome]
    if facts and facts.amount_mm is not None:
        over = f" over {facts.span_days} days" if facts.span_days > 1 else ""
        return f"{word}, {show.amount(facts.amount_mm, series.rain.unit)}{over}"
    return show.goals(facts.goals) if facts and facts.goals else word


def belief(forecast: Forecast) -> str:
    text = show.chances(forecast.probabilities)
    if forecast.range:
        text += f" ({show.chance_digits(forecast.range[0])}–{show.chance(forecast.range[1])})"
    if forecast.exact_score:
        text += f", tip {show.goals(forecast.exact_score)}"
    return text


def timing(series: Series, forecast: Forecast) -> str:
    if forecast.made_at:
        return show.moment(forecast.made_at, series.zone)
    return "No time known" if forecast.lead is None else show.lead(forecast.lead)


def certainty_remark(probabilities: Sequence[float]) -> str:
    return "Nothing is quite certain, but it is your call." if min(probabilities) == 0 else ""


def as_typed(forecast: Forecast) -> str:
    """A yes/no forecast as it would stand in its field."""
    point = show.chance_digits(forecast.probabilities[0])
    if not forecast.range:
        return point
    spread = "-".join(map(show.chance_digits, forecast.range))
    is_midpoint = abs(sum(forecast.range) / 2 - forecast.probabilities[0]) < 1e-9
    return spread if is_midpoint else f"{point} ({spread})"


def destination(series: Series) -> str:
    """A series as a place for a new question."""
    return f"{series.name} (club)" if series.club else series.name


def who_sees(series: Series) -> str:
    return f"Everyone in the club “{series.club.name}” will see it." if series.club else ""


def clock_behind(ahead: EntriesAhead, now: datetime, zone: ZoneInfo) -> str:
    return (
        f"This computer's clock says {show.moment(now, zone)}, but the journal's newest entry "
        f"is from {show.moment(ahead.newest, zone)}. If the clock is wrong, set it."
    )
