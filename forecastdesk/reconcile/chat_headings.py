"""What the words above a chat's tips say of them: whose they are, and for which competition."""

import re
from collections.abc import Collection, Sequence

from forecastdesk.model.messages import Message
from forecastdesk.model.records import Entry, fold
from forecastdesk.model.series import Series
from forecastdesk.text import chat_doubts


def _names_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{3,}", text.casefold())


def _first_name(name: str) -> str:
    return next(iter(re.findall(r"[^\W\d_]{2,}", name)), name)


class Headings:
    def __init__(
        self, series: Series, entries: Sequence[Entry], senders: Collection[str] = ()
    ) -> None:
        self._series, self._senders = series, set(map(fold, senders))
        self._competitions = {entry.question.competition for entry in entries}
        self._first_names = {name for each in senders for name in _names_in(each)[:1]}
        self._first_names -= set(_names_in(series.club.my_name if series.club else ""))

    def doubt_after(self, message: Message, speaker: str) -> str:
        """Of the lines from a name and a colon on."""
        is_own = fold(speaker) in self._own_names(message)
        return "" if is_own else f"It follows “{speaker}:”, who is not its sender."

    def doubt_below(self, message: Message, talk: str) -> str:
        return self._about_another(message, talk) or self._doubt_under(message, talk)

    def _doubt_under(self, message: Message, talk: str) -> str:
        """The sender's own name, the club's and a competition's raise no doubt."""
        whole = self._series.title, self._series.name, *self._competitions
        parts = *_names_in(" ".join(self._competitions)), *self._own_names(message)
        return chat_doubts.under(talk, (*whole, *parts))

    def _own_names(self, message: Message) -> set[str]:
        """The sender's and, unless that may be another's, their first name."""
        whole = fold(message.sender)
        first = _first_name(whole)
        is_shared = any(_first_name(each) == first for each in self._senders - {whole})
        is_of_several = re.search(r"&|\+|'s\b| (?:and|und) ", whole)
        return {whole} if is_shared or is_of_several else {whole, first}

    def _about_another(self, message: Message, talk: str) -> str:
        """After "Tips for Anna", the lines may not be the sender's own."""
        words = _names_in(fold(talk).replace(fold(message.sender), ""))
        named = self._first_names.intersection(words) - self._own_names(message)
        return f"It follows words about {min(named).title()}." if named else ""

    def competitions_in(self, talk: str) -> set[str]:
        """Those that a heading fits best."""
        words = set(_names_in(talk)) if chat_doubts.may_be_a_heading(talk) else set()
        shared = {name: len(words.intersection(_names_in(name))) for name in self._competitions}
        return {name for name, count in shared.items() if 0 < count == max(shared.values())}
