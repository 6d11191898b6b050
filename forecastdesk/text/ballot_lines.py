"""How a question stands on a ballot, and how a line of a chat names a day or a prediction."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from forecastdesk.model.moments import DAY
from forecastdesk.model.names import fold, wording
from forecastdesk.model.records import Question
from forecastdesk.text import show, tips, typed
from forecastdesk.text.chat_lines import DAYS_ON, GERMAN_WEEKDAYS, cleaned
from forecastdesk.text.due_dates import ANY_WEEKDAY
from forecastdesk.text.outcome_words import DID_NOT, HAPPENED, TWO_WAY_PICKS, outcome_named

_FIGURES = rf"\.?\d(?:[\d.%(){tips.APART}]|(?:{typed.JOINING})(?= ?\d))*"
_YES, _NO = ("|".join(sorted(words, key=len, reverse=True)) for words in (HAPPENED, DID_NOT))
# A "no" beside the figures belongs to the tip, which is then refused and not read backwards.
_AT_THE_END = re.compile(
    rf"(?i)(?<!\S)(?:(?:(?:{_NO})[ ,]+)?{_FIGURES}(?:{TWO_WAY_PICKS})?"
    rf"|(?<!not |n['’]t )(?:{TWO_WAY_PICKS}))$"
)
_AFTER_A_LABEL = re.compile(r"(?:[\s:]+|$)(?:[–-] )?")
_A_YES_BESIDE = re.compile(rf"(?i)^({_YES})[ ,]+(?=\d)|(?<=[\d%]) +({_YES})$")


class Named(NamedTuple):
    questions: list[Question]
    tip: str
    is_exact: bool  # the line holds the question's own words and a tip, and nothing else


def on_the_ballot(question: Question) -> str:
    if question.home:
        return f"{question.home} - {question.away}"
    outcomes = f" ({' / '.join(question.outcomes)})" if question.names_its_outcomes else ""
    return f"{question.title or show.weekday(question.day)}{outcomes}"


@lru_cache(maxsize=4096)
def labels_of(question: Question, today: date | None = None) -> list[str]:
    """Folded, and the longest first."""
    labels = [on_the_ballot(question), question.title, wording(question.title)]
    if not question.title:
        labels += [f"{question.day:%A}", GERMAN_WEEKDAYS[question.day.weekday()]]
        labels += [word for word, on in DAYS_ON.items() if question.day - on * DAY == today]
    return [fold(cleaned(label)) for label in labels if label]


def named_in(line: str, questions: Sequence[Question], today: date | None) -> Named:
    """The questions whose label begins the line or, failing that, whose words it has most of."""
    folded, rests = fold(line), {}
    for question in questions:
        for label in labels_of(question, today)[::-1]:
            if folded.startswith(label) and (found := _AFTER_A_LABEL.match(folded, len(label))):
                rests[question] = folded[found.end() :]
    if rests:
        rest = min(rests.values(), key=len)
        fitting = [q for q in rests if rests[q] == rest]
        return Named(fitting, _without_its_yes(rest, fitting), True)
    return loosely_named_in(line, questions)


def _without_its_yes(tip: str, questions: Sequence[Question]) -> str:
    """One chance is for the first outcome, so only a word for that one says nothing more."""
    found = _A_YES_BESIDE.search(tip)
    if found and all(outcome_named(fold(found[1] or found[2]), q) == 0 for q in questions):
        return tip[: found.start()] + tip[found.end() :]
    return tip


def loosely_named_in(line: str, questions: Sequence[Question]) -> Named:
    tip = _AT_THE_END.search(line)
    words = re.findall(r"[^\W\d_]{3,}", fold(line[: tip.start()])) if tip else []

    if not (tip and words):
        return Named([], "", False)

    def hits(question: Question) -> int:
        own = " ".join(labels_of(question)).split()
        # Sam and Don begin German weekdays, and are people.
        short = [w for w in words if question.title or w in own or re.fullmatch(ANY_WEEKDAY, w)]
        return sum(any(part.startswith(word) for part in own) for word in short)

    best = max(map(hits, questions), default=0)
    fitting = [each for each in questions if best and hits(each) == best]
    beside = fold(line[: tip.start()]).split()[-1]
    if any(each.takes_one_chance and outcome_named(beside, each) == 1 for each in fitting):
        return Named(fitting, f"{beside} {tip[0]}", False)
    return Named(fitting, _without_its_yes(tip[0], fitting), False)
