"""Which key gives which result, and whether it rather begins a prediction or a score."""

import re
import time
from collections.abc import Callable, Container
from enum import Enum, auto
from math import inf
from string import ascii_lowercase, digits

from forecastdesk.model.bets import Settlement
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, RAIN_DRY, YES_NO, Question
from forecastdesk.model.series import Series
from forecastdesk.text import typed_scores
from forecastdesk.text.beliefs import first_keys_of_a_result
from forecastdesk.text.outcome_words import SIGNS

# A capital is more likely the start of a sentence, so its second letter may take longer.
_AFTER_A_KEY_SECONDS, _AFTER_A_CAPITAL_SECONDS = 0.8, 3.0
_WITHIN_A_NUMBER_SECONDS, BEFORE_A_DASH_SECONDS = 1, 2
VOID_KEY, POSTPONE_KEY, REOPEN_KEY, FIGURE_KEY = "v", "p", "o", "g"
SCORE_KEY = "s"
BET_KEYS = {"w": Settlement.WON, "l": Settlement.LOST, VOID_KEY: Settlement.VOID}
_USUAL_KEYS: dict[tuple[str, ...], str] = {RAIN_DRY: "rd", YES_NO: "yn"} | {
    sides: "".join(SIGNS[side] for side in sides).lower() for sides in (HOME_DRAW_AWAY, HOME_AWAY)
}


def usual_keys(question: Question) -> str:
    """One for each outcome, unless those have names of their own."""
    return _USUAL_KEYS.get(question.outcomes, "")


def result_keys(question: Question) -> str:
    """One for each outcome. Where one is called 1, that key gives no other."""
    names = [name.lower() for name in question.outcomes]

    def fit(keys: str) -> bool:
        are_free = len(set(keys) - {VOID_KEY, POSTPONE_KEY, REOPEN_KEY}) == len(names)
        own = (key == name for key, name in zip(keys, names, strict=False) if name in set(digits))
        return are_free and all(own)

    by_place, initials = digits[1:] + ascii_lowercase, "".join(name[0] for name in names)
    choices = usual_keys(question), by_place[: len(names)], initials
    return next(filter(fit, choices), ascii_lowercase[: len(names)])


def later_key(series: Series, question: Question) -> str:
    """What puts it off. An L may begin its result, as in "last Friday"."""
    return "Enter" if "l" in first_keys_of_a_result(series, question) else "L"


def may_begin_a_score(key: str, question: Question) -> bool:
    return key.isdecimal() and question.has_a_score


class Meaning(Enum):
    KEY = auto()
    WORD = auto()  # of a prediction
    TEXT = auto()  # for its field


class LastKeys:
    """Letters that acted as keys just now, and may yet prove to be the start of a word."""

    def __init__(self) -> None:
        self._letters, self._at = "", 0.0
        self._ways_back: list[Callable[[], object]] = []

    def note(self, letter: str) -> None:
        if not self._goes_on(letter):
            self.forget()
        self._letters, self._at = self._letters + letter, time.monotonic()

    def undo_with(self, way_back: Callable[[], object]) -> None:
        """What takes the last key back."""
        self._ways_back.append(way_back)

    def forget(self) -> None:
        self._letters, self._ways_back = "", []

    @property
    def are_pending(self) -> bool:
        return bool(self._letters)

    def _goes_on(self, letter: str) -> bool:
        within = _AFTER_A_CAPITAL_SECONDS if self._letters.istitle() else _AFTER_A_KEY_SECONDS
        return self._letters.isalpha() and letter.islower() and time.monotonic() - self._at < within

    def meaning_of(
        self,
        letter: str,
        keys: Container[str],
        own_letters: str = "",
        *,
        behind: str = "",
        move_on: bool = False,
    ) -> Meaning:
        """`own_letters` can begin a result in figures.

        `behind` anything typed in its field a letter is text, as in "3 out of 10".

        Where keys `move_on` to the next question, several in a row are each a key. A
        capital is none, since the rest of its word might not come back here, and the next
        question's own letters do not cut a word short.
        """
        if behind:
            return Meaning.TEXT
        if letter and letter.lower() in own_letters and not (move_on and self._goes_on(letter)):
            return Meaning.TEXT
        if move_on:
            is_a_key = letter in keys
        else:
            is_a_key = letter.lower() in keys and not (letter.isalpha() and self._goes_on(letter))
        if is_a_key:
            return Meaning.KEY
        return Meaning.WORD if letter.isalpha() else Meaning.TEXT

    def word_with(self, letter: str) -> str:
        """If the last keys began this word, they are taken back and put in front."""
        before, ways_back = (self._letters, self._ways_back) if self._goes_on(letter) else ("", [])
        self.forget()
        for way_back in reversed(ways_back):
            way_back()
        return before + letter


class GoalKeys:
    """Figures pressed on matches just now. 2 is an away win, unless it proves to begin 2-1."""

    def __init__(self) -> None:
        self._figures, self._at = "", 0.0
        self._ways_back: list[Callable[[], object]] = []
        self._acted: list[bool] = []
        self._is_waiting, self._since = False, ""
        self.takes_a_further_figure = False

    def note(self, figure: str, way_back: Callable[[], object], *, acts: bool) -> None:
        self._figures, self._at = self._figures + figure, time.monotonic()
        self._ways_back.append(way_back)
        self._acted.append(acts)
        self._is_waiting, self._since, self.takes_a_further_figure = True, "", False

    def goes_on_as_a_score(self, key: str) -> str:
        """Of each key that follows, wherever it is typed: what has followed, if a score may."""
        waited = time.monotonic() - self._at if self._is_waiting else inf
        self._since += key
        self._is_waiting &= key == " "
        self.takes_a_further_figure = self._since.isdecimal() and waited < _WITHIN_A_NUMBER_SECONDS
        parts_them = re.fullmatch(rf" *{typed_scores.BETWEEN_GOALS}| +\d", self._since)
        return self._since if parts_them and waited < BEFORE_A_DASH_SECONDS else ""

    def as_a_score(self, dash: str, next_keys: Container[str]) -> str:
        """Takes them back, and gives the score's start if that is clear.

        21-14 may be an away win and then 1-14, and 1-3 a home win and then a number below 0, by
        the `next_keys` of the question that has the keyboard now.
        """
        for way_back in reversed(self._ways_back):
            way_back()
        is_unclear = any(self._acted[:-1]) or (self._acted[-1] and "-" in next_keys)
        return "" if is_unclear else self._figures + dash
