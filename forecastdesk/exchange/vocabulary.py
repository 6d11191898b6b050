"""The words and rules by which columns are recognised, as resources/vocabulary.toml has them."""

from functools import cache

import msgspec

from forecastdesk import RESOURCES
from forecastdesk.exchange.uses import Use
from forecastdesk.exchange.words import RIGHT
from forecastdesk.text.outcome_words import NOUNS
from forecastdesk.text.typed_names import ROUND_WORDS


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    role: Use
    needs: str
    may: str = ""
    values: str = ""
    unit: bool = False
    named: bool = False
    guess: bool = False

    def fits(self, concepts: frozenset[str]) -> bool:
        wanted, allowed = _as_sets(self.needs, self.may)
        return all(concepts & either for either in wanted) and concepts <= allowed


@cache
def _as_sets(needs: str, may: str) -> tuple[list[set[str]], set[str]]:
    wanted = [set(either.split("|")) for either in needs.split()]
    # A percent sign beside a chance, or a side, says nothing new.
    extra = {"percent"} if "odds" in may else set()
    return wanted, set(may.split()).union(extra, *wanted)


class Vocabulary(msgspec.Struct, frozen=True):
    words: dict[str, str]
    letters: dict[str, str]
    bets: dict[Use, str]
    values: dict[str, str]
    rules: list[Rule]


@cache
def vocabulary() -> Vocabulary:
    return msgspec.toml.decode((RESOURCES / "vocabulary.toml").read_bytes(), type=Vocabulary)


@cache
def concept_by_phrase() -> dict[str, str]:
    listed = {
        phrase.casefold(): concept
        for concept, phrases in vocabulary().words.items()
        for phrase in phrases.split(", ")
    }
    # Chats and cells have these too.
    shared = {**NOUNS, "round": ROUND_WORDS, "correct": RIGHT}
    return listed | {word: concept for concept, words in shared.items() for word in words}
