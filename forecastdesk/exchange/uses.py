"""What a column can be used for."""

from enum import StrEnum


class Use(StrEnum):
    DATE = "date"
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    TIME = "time"
    TITLE = "title"
    MATCH = "match"
    HOME = "home"
    AWAY = "away"
    FORECASTER = "forecaster"
    PROBABILITY = "probability"
    P1 = "p1"
    PX = "px"
    P2 = "p2"
    TIP = "tip"
    OUTCOME = "outcome"
    AMOUNT = "amount"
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
    ID = "id"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.value.replace("_", " ").capitalize()


_LABELS = {
    Use.TITLE: "Question",
    Use.MATCH: "Both sides (A – B)",
    Use.HOME: "Home side",
    Use.AWAY: "Away side",
    Use.PROBABILITY: "Chance",
    Use.P1: "Chance of 1",
    Use.PX: "Chance of X",
    Use.P2: "Chance of 2",
    Use.TIP: "Tip (1, 2:1, 60 25 15)",
    Use.AMOUNT: "Amount of rain",
    Use.MADE: "When forecast",
    Use.LEAD: "Days ahead",
    Use.NEUTRAL: "Neutral ground",
    Use.EXACT_SCORE: "Exact-score tip",
    Use.OUTCOMES: "Outcome names",
    Use.CHANCES: "Chance of each outcome",
    Use.CUTOFF: "Cut-off",
    Use.KNOWN: "When known",
    Use.SPAN: "Days of the reading",
    Use.UNTIL: "Last day of the reading",
    Use.MARKED: "The outcome counts, not the amount",
}

# Several columns may have one of these uses; any other is for one column only.
REPEATABLE = frozenset({Use.PROBABILITY, Use.TIP, Use.P1, Use.PX, Use.P2, Use.TAGS, Use.NOTE})
Uses = dict[int, Use]  # by column
