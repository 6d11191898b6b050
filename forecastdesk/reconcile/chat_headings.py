"""What the words above a chat's tips say of them: whose they are, and for which competition."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from forecastdesk.model.messages import Message
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series
from forecastdesk.text import chat_doubts

_NO_NAMES = (
    *("the", "my", "me", "dr", "mr", "mrs", "ms", "herr", "frau"),
    *("uncle", "aunt", "auntie", "big", "little"),
)


def _words_in(text: str, shortest: int = 2) -> list[str]:
    return re.findall(rf"[^\W\d_]{{{shortest},}}", fold(text))


def _of_a_competition(text: str) -> set[str]:
    """Without such words as "of" and "de"."""
    return set(_words_in(text, shortest=3))


def _first_name(name: str) -> str:
    """A later word may be anybody's, as in "Ben James" or "Kev (Tom mate)"."""
    return next((word for word in _words_in(name) if word not in _NO_NAMES), "")


class Headings:
    def __init__(
        self, series: Series, entries: Sequence[Entry], senders: Collection[str] = ()
    ) -> None:
        self._series, self._senders = series, set(map(fold, senders))
        self._competitions = {entry.question.competition for entry in entries}
        self._of_competitions = _of_a_competition(" ".join(self._competitions))
        self._competitions_of: dict[frozenset[str], set[str]] = defaultdict(set)
        for entry in entries:
            self._competitions_of[entry.question.sides].add(entry.question.competition)
        self._first_names = set(map(_first_name, senders))
        self._first_names -= set(_words_in(series.club.my_name if series.club else ""))

    def doubt_after(self, message: Message, speaker: str) -> str:
        """Of the lines from a name and a colon on."""
        is_own = fold(speaker) in self._own_names(message)
        return "" if is_own else f"It follows “{speaker}:”, who is not its sender."

    def doubt_below(self, message: Message, talk: str) -> str:
        return self._about_another(message, talk) or self._doubt_under(message, talk)

    def _doubt_under(self, message: Message, talk: str) -> str:
        """The sender's own name, the club's and a competition's raise no doubt."""
        whole = self._series.title, self._series.name, *self._competitions
        parts = *self._of_competitions, *self._own_names(message)
        return chat_doubts.under(talk, (*whole, *parts))

    def _own_names(self, message: Message) -> set[str]:
        """The sender's and, unless that may be another's, their first name."""
        whole, first = fold(message.sender), _first_name(message.sender)
        is_shared = first in map(_first_name, self._senders - {whole})
        is_of_several = re.search(r"[&+/]|'s\b| (?:and|und|of) ", whole)
        return {whole} if is_shared or is_of_several else {whole, first}

    def _about_another(self, message: Message, talk: str) -> str:
        """After "Tips for Anna", the lines may not be the sender's own."""
        words = _words_in(
            re.sub(rf"(?<!\w){re.escape(fold(message.sender))}(?!\w)", " ", fold(talk))
        )
        named = self._first_names.intersection(words) - self._own_names(message)
        return f"It follows words about {min(named).title()}." if named else ""

    def names_a_competition(self, talk: str) -> bool:
        is_named = not self._of_competitions.isdisjoint(_words_in(talk))
        return is_named and chat_doubts.may_be_a_heading(talk)

    def doubt_of_its_competition(self, heading: str, match: Question) -> str:
        """Under "Cup", where its sides meet in the cup too."""
        words = _of_a_competition(heading)

        def fit(competition: str) -> int:
            return len(words.intersection(_words_in(competition)))

        best = max(sorted(self._competitions_of[match.sides]), key=fit)
        return f"Its sides also meet in {best}." if fit(best) > fit(match.competition) else ""
