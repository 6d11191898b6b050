"""Reads a score, with any extra time and penalties."""

import re

from forecastdesk.model.beliefs import (
    MAX_GOALS,
    Goals,
    checked_goals,
)
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import single_spaced
from forecastdesk.model.records import Question
from forecastdesk.model.results import FinalScore, Result, Stated

_MOST_GOALS = 19
BETWEEN_GOALS = "[-–—:]"
_SIDE = rf"\d{{1,{len(str(MAX_GOALS))}}}"  # the goals of one
SCORE = rf"{_SIDE} ?{BETWEEN_GOALS} ?{_SIDE}"
_GOALS = re.compile(rf"({_SIDE})\s*(?:{BETWEEN_GOALS}|\s)\s*({_SIDE})")
_LEVEL = rf"(?P<home>{_SIDE}) ?{BETWEEN_GOALS} ?(?P<away>{_SIDE})"
_PENALTIES = rf"(?P<home_pens>{_SIDE}) ?{BETWEEN_GOALS} ?(?P<away_pens>{_SIDE})"
_PENS = r"(?:on |after )?(?:p|pens?|pso|penalties|so|[in]\. ?e|tab)\.?"
_EXTRA_TIME = r"(?:a\.?e\.?t|et|ot|n\. ?v|a\.p)\.?"
_SHOOT_OUTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_LEVEL}(?: \(?{_EXTRA_TIME}\)?)?[, ]+\(?{_PENALTIES} ?{_PENS}\)?",
        rf"{_LEVEL}(?: \(?{_EXTRA_TIME}\)?)?[, ]+\(?{_PENS}:? ?{_PENALTIES}\)?",
        rf"\((?P<home_pens>{_SIDE})\) ?{_LEVEL} ?\((?P<away_pens>{_SIDE})\)",
        rf"(?P<home>{_SIDE}) ?\((?P<home_pens>{_SIDE})\) ?{BETWEEN_GOALS} ?"
        rf"(?P<away>{_SIDE}) ?\((?P<away_pens>{_SIDE})\)",
    )
]
_WITH_PENALTIES = re.compile(rf"({SCORE}) ?\(?{_PENS}\)?(?: \(.*\))?", re.IGNORECASE)
# Extra time, the half-time score, and a footnote's star.
_AFTERTHOUGHTS = re.compile(
    rf" ?\(?{_EXTRA_TIME}\)?| ?\({SCORE}(?:, ?{SCORE})*\)| ?\(?\*\)?$", re.IGNORECASE
)


def without_seconds(text: str) -> str:
    """A spreadsheet takes 2:1 for a time."""
    return re.sub(r"^(\d+:\d+):00$", r"\1", text.strip())


def is_a_likely_score(text: str) -> bool:
    """And so no chances, as 60-25 may be."""
    return bool(re.fullmatch(SCORE, text)) and max(goals(text)) <= _MOST_GOALS


def begins_with_a_score(text: str) -> bool:
    """What `final_score` either reads or should name as a mistake."""
    pens = r"(?: ?\(\d+\) ?)?"
    shape = rf"{pens}{_SIDE}{pens}\s*{BETWEEN_GOALS}\s*{_SIDE}(?:\W*[(a-zA-Z].*|\*)?"
    return bool(re.fullmatch(shape, without_seconds(text)))


def says_how_it_ended(words: str) -> bool:
    """Whether they are about extra time or a shoot-out, and hold nothing else."""
    how = rf"(?<![a-z])(?:{_EXTRA_TIME}|{_PENS})(?![a-z])"
    rest, count = re.subn(how, "", re.sub(SCORE, "", words), flags=re.IGNORECASE)
    return count > 0 and not rest.strip(" ,:")


def goals(text: str) -> Goals:
    match = _GOALS.fullmatch(without_seconds(text))
    if not match:
        raise InputError(f"“{text.strip()}” is not a score. Try 2-1.")
    return checked_goals(int(match[1]), int(match[2]))


def final_score(text: str, question: Question) -> Result:
    """2-1, 2-1 aet, 1-1 (4-2 pens) or (3) 0–0 (5). A shoot-out is a draw, where there are draws."""
    text, last = single_spaced(text), len(question.outcomes) - 1
    went_on = bool(re.search(rf"(?i)(?<![a-z]){_EXTRA_TIME}(?![a-z])", text))
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _SHOOT_OUTS)), None):
        level = int(found["home"]), int(found["away"])
        ahead = int(found["home_pens"]) - int(found["away_pens"])
        if level[0] == level[1] and ahead:
            return FinalScore(level, 0 if ahead > 0 else last, went_on)
        raise InputError(f"In “{text}”, the goals must be level and the penalties not.")
    if found := _WITH_PENALTIES.fullmatch(text):
        home, away = goals(found[1])
        if home == away:
            return FinalScore((home, away))
        # The goals include the penalties, so all that is sure is how it ended.
        return Stated(FinalScore((0, 0), 0 if home > away else last).outcome_among(last + 1))
    return FinalScore(goals(_AFTERTHOUGHTS.sub("", text)), None, went_on)
