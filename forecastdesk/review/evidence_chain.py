"""Evidence on an open question, step by step: each posterior is the next prior."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from forecastdesk.estimators.bayes import posterior
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.text import describe, show, typed


@dataclass(frozen=True)
class EvidenceChain:
    question: Question
    belief: Chances
    steps: tuple[str, ...] = ()

    @property
    def reasoning(self) -> str:
        return "\n".join(self.steps)

    def after(self, what: str, likelihoods: Sequence[str]) -> "EvidenceChain":
        """From the chance of the evidence under each outcome, as it is typed."""
        if not all(text.strip() for text in likelihoods):
            raise InputError("Give the chance of the evidence under each outcome.")
        prior, chances = self.belief.probabilities, typed.chances(likelihoods)
        updated, names = posterior(prior, chances), describe.choices(self.question)
        under = ", ".join(
            f"{show.chance(p)} if {name}" for p, name in zip(chances, names, strict=True)
        )
        change = f"{show.chances(prior)} → {show.chances(updated)}"
        step = f"{what.strip() or 'Evidence'} ({under}): {change}."
        return replace(self, belief=self.belief.revised_to(updated), steps=(*self.steps, step))

    def ended_by(self, what: str, likelihoods: Sequence[str]) -> "EvidenceChain":
        """A last step that is left blank adds nothing."""
        is_blank = not any(text.strip() for text in likelihoods)
        return self if self.steps and is_blank else self.after(what, likelihoods)
