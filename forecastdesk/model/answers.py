"""An answer says what a forecast and a result are, and which outcome follows from the facts."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from forecastdesk.model.beliefs import Belief, Estimate, as_chances, checked_chance, normalised
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import PLAIN_NUMBER, YES_NO, Question, Reading, deciding
from forecastdesk.model.results import OPEN, VOID, FinalScore, Result, Stated, Value, value_in
from forecastdesk.model.stations import Tie

POOL_POINTS = range(100)


class Pool(Struct, frozen=True):
    """Points for an exact-score tip."""

    exact: int = 4
    difference: int = 3
    tendency: int = 2


class ByChances(Struct, frozen=True, tag="chances"):
    outcomes: tuple[str, ...] = YES_NO  # of a new question
    monthly: tuple[float, ...] | None = None  # the usual chance in each month, if it was typed
    takes_scores: bool = False  # an exact-score tip beside the chances
    pool: Pool = Pool()
    ranks_by_pool: bool = False  # a club's table, and otherwise by the points from chances

    def check(self) -> None:
        if self.monthly is not None and len(self.monthly) != 12:
            raise InputError("Climatology needs a chance for each of the twelve months.")
        for chance in self.monthly or ():
            checked_chance(chance)
        if not all(points in POOL_POINTS for points in astuple(self.pool)):
            raise InputError(f"Pool points lie between {POOL_POINTS[0]} and {POOL_POINTS[-1]}.")

    def checked_belief(self, belief: Belief, question: Question) -> Belief:
        """A series of one-off questions can hold numbers too, so the question decides."""
        if question.is_number:
            if not isinstance(belief, Estimate):
                raise InputError("This question asks for a number, such as 8 or 6-10.")
            return belief.checked()
        belief = as_chances(belief)
        question.require_a_fit(belief.probabilities)
        question.require_a_fit(belief.odds or belief.probabilities)
        return replace(belief, probabilities=normalised(belief.probabilities))

    def check_result(self, result: Result, question: Question) -> None:
        if result != Stated(VOID) and question.is_number != isinstance(result, Value):
            raise InputError(
                f"This question asks for {'a' if question.is_number else 'no'} number."
            )
        if isinstance(result, FinalScore) and not question.has_a_score:
            raise InputError("Only a match has a score.")
        if not VOID <= (result.outcome or 0) < len(question.outcomes):
            raise InputError("This question has no such outcome.")

    def outcome(
        self, result: Result | None, reading: Reading | None, tie: Tie | None, count: int
    ) -> int:
        """The outcome's index, OPEN or VOID."""
        fact = deciding(result, reading)
        if isinstance(fact, Reading):
            return tie.outcome(fact) if tie else OPEN
        return OPEN if fact is None else fact.outcome_among(count)

    def value(
        self, result: Result | None, reading: Reading | None, tie: Tie | None
    ) -> float | None:
        """What a number came to."""
        fact = deciding(result, reading)
        if isinstance(fact, Reading):
            return tie.value(fact) if tie else None
        return value_in(fact)


class ByNumber(ByChances, frozen=True, tag="number"):
    """Each of its questions asks for a number."""

    outcomes: tuple[str, ...] = PLAIN_NUMBER


Answer = ByChances | ByNumber
