"""What stands in the fields of one forecast, and what that says."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances, are_enough
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.text import describe, show, tips
from forecastdesk.text.beliefs import belief_for


def texts_of(belief: Belief | None, question: Question, count: int) -> list[str]:
    """A saved forecast, as it fills that many fields."""
    if belief is None:
        return [""] * count
    if count == 1 or not isinstance(belief, Chances):
        return [describe.as_typed(belief, question)]
    if belief.odds:
        return [show.plain(price, 3) for price in belief.odds]
    return [show.chance_digits(p) for p in belief.probabilities]


def chances_and_tip(belief: Belief | None) -> tuple[Belief | None, str]:
    """A match's saved forecast, parted between its fields. A pick leaves the chances blank."""
    if not isinstance(belief, Chances):
        return None, ""
    return None if belief.is_pick else belief, describe.pick_or_score(belief)


@dataclass(frozen=True)
class Filled:
    series: Series
    question: Question
    texts: Sequence[str]
    are_retyped: Sequence[bool]
    saved: Belief | None = None  # which those that are not retyped show
    today: date | None = None

    @property
    def _keeps_odds(self) -> bool:
        """While one of the saved odds stands, what is retyped beside it is odds too."""
        has_odds = isinstance(self.saved, Chances) and self.saved.odds is not None
        return has_odds and not all(self.are_retyped)

    @property
    def takes_the_rest(self) -> int | None:
        """Of saved chances, the only one that is not retyped. Odds have no rest."""
        kept = [at for at, is_retyped in enumerate(self.are_retyped) if not is_retyped]
        return kept[0] if len(kept) == 1 < len(self.texts) and not self._keeps_odds else None

    @property
    def still_to_fill(self) -> int | None:
        """The first empty field of a forecast that is begun, and not yet whole."""
        given = sum(map(bool, self.texts))
        return self.texts.index("") if given and not are_enough(given, len(self.texts)) else None

    def belief(self) -> Belief:
        if not any(self.texts):
            raise InputError(f"Type your forecast, such as {describe.example(self.question)}.")
        if isinstance(self.saved, Chances) and not any(self.are_retyped):  # it has more digits
            return replace(self.saved, exact_score=None)
        texts = [f"@{t.lstrip('@')}" if t and self._keeps_odds else t for t in self.texts]
        texts = texts if texts[-1] else texts[:-1]
        return belief_for(self.series, self.question, texts, self.today)

    def with_tip(
        self, tip: str, earlier: Belief | None, *, is_retyped: bool
    ) -> tuple[Belief, bool]:
        """With a match's score or pick. Says too whether an earlier score stands beside it.

        Where `earlier` chances were not on show to be cleared, a new score leaves them standing.
        """
        confidence, aliases = self.series.pick_confidence, self.series.aids.aliases
        has_a_tip = tip.strip() and (is_retyped or any(self.are_retyped))
        if any(self.texts) or not has_a_tip:
            text = tip if is_retyped else ""
            return tips.beside_chances(self.belief(), text), not is_retyped
        unseen = None if self.saved else chances_and_tip(earlier)[0]
        if unseen and tips.score_alone(tip):
            tips.refuse_an_unclear_score(tip.strip())
            return tips.beside_chances(unseen, tip), False
        return tips.read_tip(tip, self.question, confidence, aliases=aliases), False
