"""Questions, forecasts and results in a few words, the same on every page."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import Belief, Chances, Estimate, as_chances, is_centred
from forecastdesk.model.choice import (
    as_made,
    latest,
    scored_on,
    word_for_late,
)
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.elements import Element
from forecastdesk.model.moments import DAY, MIDNIGHT
from forecastdesk.model.records import (
    RAIN_DRY,
    YES_NO,
    Entry,
    Forecast,
    Question,
    match_outcomes,
    title_of,
    unit_in,
)
from forecastdesk.model.results import OPEN, VOID, FinalScore, has_a_draw, is_decided, is_two_way
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Tie
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.model.units import Unit
from forecastdesk.text import estimates, show
from forecastdesk.text.outcome_words import SIGNS

RANKINGS = {False: "Points from chances", True: "Pool points"}
_EVENTS: dict[tuple[str, ...], tuple[str, ...]] = {
    RAIN_DRY: ("It rained", "It stayed dry"),
    YES_NO: ("It happened", "It did not happen"),
}


def title(question: Question) -> str:
    return title_of(question.title, question.home, question.away)


def dated_title(question: Question) -> str:
    return ", ".join(filter(None, (title(question), show.day(question.day))))


def events(question: Question) -> tuple[str, ...]:
    """Each outcome as the event it is, for buttons."""
    if question.is_number:
        return ()
    if question.home:
        verb = "went through" if question.is_two_way else "won"
        named = {"home": f"{question.home} {verb}", "away": f"{question.away} {verb}"}
        return tuple(named.get(outcome, "Draw") for outcome in question.outcomes)
    return _EVENTS.get(question.outcomes, question.outcomes)


def choices(question: Question) -> tuple[str, ...]:
    """Each outcome as something to give a chance to."""
    if question.home:
        named = {"home": question.home, "away": question.away}
        return tuple(named.get(outcome, "Draw") for outcome in question.outcomes)
    return tuple(name[:1].upper() + name[1:] for name in question.outcomes)


def unit(question: Question) -> str:
    """What stands beside the question's one field."""
    if not question.is_number:
        return "%"
    return unit_in(question.outcomes)[:12]


def example(question: Question) -> str:
    if question.is_a_date:
        return "10 to 24 March"
    return "8, 6-10 or 8 ±2" if question.is_number else "45"


def threshold(tie: Tie) -> str:
    """Empty for a number."""
    if tie.threshold is None:
        return ""
    side = "below" if tie.is_below else "at least"
    return f"{side} {show.amount(Amount(tie.threshold), tie.measure)}"


def event(series: Series) -> str:
    """What a series that is tied to a station asks about."""
    tie, hours = series.tied, show.window(series.window)
    if tie.threshold is None:
        return f"the {tie.element.noun}, {hours}"
    if tie.element is Element.RAIN:
        return f"{threshold(tie)}, {hours}"
    return f"a {tie.element.noun} {'' if tie.is_below else 'of '}{threshold(tie)}, {hours}"


def asked_in(series: Series) -> str:
    """What a station's series takes, in a word or two."""
    tie = series.tied
    if tie.threshold is None:
        return tie.measure.unit.symbol
    return f"% {'<' if tie.is_below else '≥'} {show.amount(Amount(tie.threshold), tie.measure)}"


def instrument(series: Series) -> str:
    return "gauge" if series.tied.element is Element.RAIN else series.tied.element.noun


def reading_period(series: Series, first: date, last: date) -> str:
    """Which days a reading is for: "Read Tuesday 09:00, for Monday."."""
    window, element = series.window, series.tied.element
    days = show.weekday(last) if first == last else f"{show.weekday(first)} to {show.weekday(last)}"
    advice = "T is a trace." if element.adds_up else f"Type its {element.noun}."
    if window.is_whole_day and window.start != MIDNIGHT:
        return f"Read {show.weekday(last + DAY)} {show.clock(window.end)}, for {days}. {advice}"
    return f"For {days}, {show.window(window)}. {advice}"


def deep_cutoff(questioned: Sequence[Series]) -> str:
    names = show.listed([each.name for each in questioned])
    depths = {each.hours.depth / timedelta(hours=1) for each in questioned}
    depth = ("up to " if len(depths) > 1 else "") + show.count(max(depths), "hour")
    return (
        f"Forecasts of {names} would close {depth} into the day that they are for, "
        "when what counts may have happened already."
    )


def score(
    goals: Sequence[float],
    after_extra_time: bool,
    outcome: int,
    count: int,
    sides: Sequence[str],
    *,
    between_its_sides: bool = False,
) -> str:
    """With the side that won all the same, where the goals decide none of `count` outcomes."""
    text = f"{show.goals(goals)} aet" if after_extra_time else show.goals(goals)
    text = f"{sides[0]} {text} {sides[1]}" if between_its_sides else text
    is_open_by_goals = FinalScore((int(goals[0]), int(goals[1]))).outcome_among(count) == OPEN
    return f"{text}, {sides[outcome]} won" if is_open_by_goals and is_decided(outcome) else text


def outcome_word(outcome: int, names: Sequence[str]) -> str:
    return {OPEN: "open", VOID: "void"}.get(outcome) or names[outcome]


def result(series: Series, entry: Entry) -> str:
    if isinstance(entry.result, FinalScore):
        match, came = entry.question, entry.result
        sides, count = (match.home, match.away), len(match.outcomes)
        return score(came.goals, came.after_extra_time, series.outcome_of(entry), count, sides)
    if (value := series.value_of(entry)) is not None:
        is_trace = entry.reading is not None and entry.reading.amount.is_trace
        return "A trace" if is_trace else belief(Estimate(value), entry.question)
    outcome, reading = series.outcome_of(entry), entry.telling_reading
    word = outcome_word(outcome, choices(entry.question))
    word = word.capitalize() if outcome in (OPEN, VOID) else word
    if reading is None:
        return word
    amount = show.amount(reading.amount, series.measure)
    if reading.span > 1:
        amount = f"{amount} over {reading.span} days"
    if series.is_contradicted(entry):
        return f"{word} as marked, though the reading is {amount}"
    return f"{word}, {amount}"


def belief(said: Belief, question: Question) -> str:
    if isinstance(said, Estimate):
        return estimates.in_words(said, question.outcomes)
    return tip(said, choices(question))


def tip(said: Chances, outcomes: Sequence[str]) -> str:
    if said.is_pick:
        pick = outcomes[said.favourite]
        if said.exact_score is None:
            return pick
        score = show.goals(said.exact_score)
        return score if score_gives_the_pick(said) else f"{pick}, tip {score}"
    text = show.chances(said.probabilities)
    if said.range:
        text += f" ({show.chance_digits(said.range[0])}–{show.chance(said.range[1])})"
    if said.exact_score:
        text += f", tip {show.goals(said.exact_score)}"
    return text


def with_its_outcome(said: Belief, question: Question) -> str:
    """One chance does not show which of two named outcomes it is for."""
    is_unclear = (
        question.is_two_way and question.names_its_outcomes and not as_chances(said).is_pick
    )
    words = belief(said, question)
    return f"{question.outcomes[0]} {words}" if is_unclear else words


def labelled(said: Belief, question: Question) -> str:
    """Where there is room: several chances, each with its outcome."""
    if isinstance(said, Estimate) or said.is_pick or is_two_way(len(said.probabilities)):
        return with_its_outcome(said, question)
    chances = map(show.chance, said.probabilities)
    parts = [
        f"{name}\N{NO-BREAK SPACE}{chance}"
        for name, chance in zip(question.outcomes, chances, strict=True)
    ]
    return ", ".join([*parts, f"tip {show.goals(said.exact_score)}"] if said.exact_score else parts)


def reasoning(forecast: Forecast) -> str:
    return f"“{' '.join(forecast.reasoning.split())}”" if forecast.reasoning.strip() else ""


def what_was_said(series: Series, entry: Entry, forecaster: str) -> list[str]:
    """The forecast that is scored, any last one after it, and the last reasoning."""
    own = as_made(series, entry.question, entry.by(forecaster))
    reasons = [text for forecast in own if (text := reasoning(forecast))]
    return [f"said {scored_and_last(series, entry, forecaster)}", *reasons[-1:]] if own else []


def scored_and_last(series: Series, entry: Entry, forecaster: str) -> str:
    both = scored_on(series, entry, forecaster), latest(series, entry, forecaster)
    return ", then ".join(
        labelled(each.belief, entry.question)
        + (f" ({word_for_late(each)})" if is_late(entry, each) else "")
        for each in {each.id: each for each in both if each}.values()
    )


def timing(series: Series, forecast: Forecast) -> str:
    if forecast.made_at:
        return show.moment(forecast.made_at, series.zone)
    return "No time known" if forecast.lead is None else show.lead(forecast.lead)


def as_typed(said: Belief, question: Question, *, with_sign: bool = False) -> str:
    """A yes/no belief or an estimate, as it would stand in its field.

    With its sign, a chance is not taken for an estimate should the question get a unit.
    """
    if isinstance(said, Estimate):
        return estimates.in_words(said, question.outcomes, as_typed=True)
    text = show.chance_digits(said.probabilities[0])

    def signed(figures: str) -> str:
        return f"{figures.rstrip('%')}%" if with_sign else figures

    if not said.range:
        return signed(text)
    spread = signed("-".join(map(show.chance_digits, said.range)))
    return spread if is_centred(said.probabilities[0], said.range) else f"{signed(text)} ({spread})"


def in_a_cell(said: Belief, question: Question, *, is_exact: bool) -> str:
    """As short as it can be typed. What cannot be edited is rounded."""
    if isinstance(said, Chances):
        return as_typed(said, question) if is_exact else show.number(100 * said.probabilities[0])
    decimals = 3 if is_exact else 2 if question.outcomes == (Unit.INCH.symbol,) else 1
    said = said.mapped(partial(round, ndigits=decimals))
    if said.limits and is_centred(said.middle, said.limits):
        figures = said.middle, said.limits[1] - said.middle
        return " ±".join(show.plain(each, decimals) for each in figures)

    return as_typed(said, question)


def _score_as_typed(said: Belief) -> str:
    return ":".join(map(str, as_chances(said).exact_score or ()))


def _is_a_plain_pick(said: Belief, confidence: float | None) -> bool:
    """One with a confidence of its own needs its chances written out."""
    chances = as_chances(said)
    return chances.is_pick and confidence in (None, max(chances.probabilities))


def as_tip(said: Belief, question: Question, confidence: float | None = None) -> str:
    """A belief as it would be typed into a club's grid, where a pick has that `confidence`."""
    chances = as_chances(said)
    if chances.range and not question.home:
        return as_typed(said, question, with_sign=True)
    if _is_a_plain_pick(said, confidence):
        return pick_or_score(chances) if question.home else question.outcomes[chances.favourite]
    percents = (f"{show.plain(100 * p, 4)}%" for p in chances.probabilities)
    return " ".join([*percents, _score_as_typed(said)]).strip()


def pick_or_score(said: Chances) -> str:
    """Of a match. Empty for chances alone."""
    outcomes = match_outcomes(has_draws=has_a_draw(len(said.probabilities)))
    pick = SIGNS[outcomes[said.favourite]] if said.is_pick else ""
    score = _score_as_typed(said)
    return score if score_gives_the_pick(said) else f"{pick} {score}".strip()


def score_gives_the_pick(said: Chances) -> bool:
    score, count = said.exact_score, len(said.probabilities)
    return score is not None and FinalScore(score).outcome_among(count) == said.favourite


def kickoff(series: Series, question: Question) -> str:
    """As it is typed."""
    return f"{clock:%H:%M}" if (clock := series.kickoff_of(question)) is not None else ""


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


def subtitle(parts: Sequence[str], is_simulated: bool) -> str:
    """Of a table or a chart. Whatever leaves the demo says so."""
    return ", ".join([*parts, "simulated data"] if is_simulated else parts)
