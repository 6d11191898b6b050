"""What a column can be used for."""

from collections.abc import Iterable, Mapping, Set
from enum import StrEnum

from forecastdesk.model.elements import Element


class Use(StrEnum):
    DATE = "date"
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    TIME = "time"
    HOUR = "hour"
    STATION = "station"
    TITLE = "title"
    MATCH = "match"
    HOME = "home"
    AWAY = "away"
    LOSER = "loser"
    VENUE = "venue"
    FORECASTER = "forecaster"
    PROBABILITY = "probability"
    AGAINST = "against"
    CONFIDENCE = "confidence"
    ESTIMATE = "estimate"
    LOWER = "lower"
    UPPER = "upper"
    VALUE = "value"
    P1 = "p1"
    PX = "px"
    P2 = "p2"
    TIP = "tip"
    OUTCOME = "outcome"
    WON1 = "won1"
    WONX = "wonx"
    WON2 = "won2"
    AMOUNT = "amount"
    HIGH = "high"
    LOW = "low"
    TEMPERATURE = "temperature"
    GUST = "gust"
    SNOW = "snow"
    SCORE = "score"
    HOME_GOALS = "home_goals"
    AWAY_GOALS = "away_goals"
    TAGS = "tags"
    NOTE = "note"
    MADE = "made"
    LEAD = "lead"
    COMPETITION = "competition"
    SEASON = "season"
    ROUND = "round"
    NEUTRAL = "neutral"
    EXTRA_TIME = "extra_time"
    EXACT_SCORE = "exact_score"
    REASONING = "reasoning"
    OUTCOMES = "outcomes"
    CHANCES = "chances"
    CUTOFF = "cutoff"
    KNOWN = "known"
    VOUCHED = "vouched"
    ENTERED = "entered"
    ODDS = "odds"
    RANGE = "range"
    SPAN = "span"
    UNTIL = "until"
    MARKED = "marked"
    ROLE = "role"
    PICK = "pick"
    ID = "id"
    MARKET = "market"
    SELECTION = "selection"
    HANDICAP = "handicap"
    STAKE = "stake"
    BOOKMAKER = "bookmaker"
    CLOSING = "closing"
    PROFIT = "profit"
    PAYOUT = "payout"
    CURRENCY = "currency"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.value.replace("_", " ").capitalize()


_LABELS = {
    Use.TITLE: "Question",
    Use.MATCH: "Both sides (A – B)",
    Use.HOME: "Home side",
    Use.AWAY: "Away side",
    Use.PROBABILITY: "Chance",
    Use.AGAINST: "Chance that it does not",
    Use.P1: "Chance or odds of 1",
    Use.PX: "Chance or odds of X",
    Use.P2: "Chance or odds of 2",
    Use.CONFIDENCE: "How sure the pick is",
    Use.LOWER: "Lower end of the range",
    Use.UPPER: "Upper end of the range",
    Use.VALUE: "Number that came",
    Use.HOUR: "Hour of the day",
    Use.LOSER: "Loser, beside the winner",
    Use.VENUE: "At home or away",
    Use.WON1: "Whether 1 won",
    Use.WONX: "Whether it was drawn",
    Use.WON2: "Whether 2 won",
    Use.TIP: "Tip (1, 2:1, 60 25 15)",
    Use.AMOUNT: "Amount of rain",
    Use.HIGH: "High that came",
    Use.LOW: "Low that came",
    Use.TEMPERATURE: "Temperature at that time",
    Use.SNOW: "Snowfall",
    Use.MADE: "When forecast",
    Use.LEAD: "Days ahead",
    Use.NEUTRAL: "Neutral ground",
    Use.EXTRA_TIME: "After extra time",
    Use.EXACT_SCORE: "Exact-score tip",
    Use.OUTCOMES: "Outcome names",
    Use.CHANCES: "Chance of each outcome",
    Use.CUTOFF: "Cut-off",
    Use.CLOSING: "Closing odds",
    Use.KNOWN: "When known",
    Use.SPAN: "Days of the reading",
    Use.UNTIL: "Last day of the reading",
    Use.MARKED: "The outcome counts, not the amount",
}

# Several columns may have one of these uses; any other is for one column only.
REPEATABLE = frozenset(
    {Use.PROBABILITY, Use.AGAINST, Use.STATION, Use.TIP, Use.P1, Use.PX, Use.P2, Use.TAGS, Use.NOTE}
    | {Use.ESTIMATE}
)
Uses = dict[int, Use]  # by column
NO_USE = "ignore"  # for --map


CHANCE_USES = frozenset(
    {Use.PROBABILITY, Use.AGAINST, Use.TIP, Use.P1, Use.CHANCES, Use.ESTIMATE, Use.LOWER}
)
SINGLE_CHANCE_USES = (Use.PROBABILITY, Use.AGAINST, Use.CONFIDENCE)  # on one scale
SCALED_USES = frozenset({*SINGLE_CHANCE_USES, Use.P1, Use.CHANCES, Use.TIP})  # by --scale
_SAYING_USES = CHANCE_USES | {Use.OUTCOME}
USE_FOR = {each: Use.AMOUNT if each is Element.RAIN else Use(each.value) for each in Element}
# Each column of readings, with an element whose units it is in.
READING_USES = {use: each for each, use in USE_FOR.items()} | {Use.TEMPERATURE: Element.HIGH}
RESULT_USES = frozenset(
    {Use.OUTCOME, Use.SCORE, Use.HOME_GOALS, Use.WON1, Use.VALUE, *READING_USES}
)
NUMBER_USES = frozenset({Use.ESTIMATE, Use.LOWER, Use.UPPER, Use.VALUE})


def names_both_sides(uses: Set[Use]) -> bool:
    return Use.MATCH in uses or (Use.HOME in uses and bool(uses & {Use.AWAY, Use.LOSER}))


def to_map(chosen: str, shown: Mapping[str, Use | None]) -> tuple[tuple[Use | None, str], ...]:
    """The answer that gives one column its role. Where several can have it, the others keep it."""
    use = shown[chosen]
    alike = [heading for heading, each in shown.items() if each is use]
    return tuple((use, heading) for heading in (alike if use in REPEATABLE else [chosen]))


def has_forecasts(uses: Iterable[Use]) -> bool:
    """Without them, a table's readings are a station's own record, whatever else it notes."""
    return not CHANCE_USES.isdisjoint(uses)


def says_anything(uses: Iterable[Use]) -> bool:
    """Whether it has a forecast or an outcome, and so something for a series without readings."""
    return not _SAYING_USES.isdisjoint(uses)


# The column of an export for each field that chances have beside their probabilities.
BELIEF_USES = {
    "odds": Use.ODDS,
    "range": Use.RANGE,
    "exact_score": Use.EXACT_SCORE,
    "is_pick": Use.PICK,
}
