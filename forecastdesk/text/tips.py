"""Reads tips as members write them: "60 25 15", "1", "2:1", or "Bayern 60 25 15" in a chat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question, fold
from forecastdesk.text import describe, prices, show, typed
from forecastdesk.text.beliefs import belief_over, with_score

_SCORE = re.compile(r"(?<![\d:.,-])\(?(\d{1,2}\s*[:–-]\s*\d{1,2})\)?(?![\d:.,%-])")
_MOST_GOALS = 19
_PICKS = {"1": "home", "x": "draw", "2": "away", "h": "home", "d": "draw", "a": "away"}
_TIME_STAMP = re.compile(
    r"^\s*(?:\[[^\]]*\d:\d\d[^\]]*\]|[\d/.]+,? \d+:\d\d(?: ?[AP]M)? -)\s*", re.I
)
_SPEAKER = re.compile(r"(.{1,60}?):(?:\s+(?!\d{1,2}\s*$)|$)|([^:\d]{1,60}):\s+")
_TIP_AT_END = re.compile(r"(?i)(?<!\S)(?:[(+-]?\d[\d\s.,:;%/·()+–-]*|x|draw|yes|no|rain|dry)[.!]?$")
_WORD = re.compile(r"[^\W\d_]{3,}")


def read_tip(text: str, question: Question, confidence: float) -> Belief:
    """A bare pick or score counts at the club's confidence, with the rest shared evenly."""
    text = re.sub(r"^(\d+:\d+):00$", r"\1", text.strip())  # a spreadsheet takes 2:1 for a time
    if question.home and (odds := _odds_in(text, question)):
        return odds
    size, score = len(question.outcomes), _SCORE.search(text) if question.home else None
    exact = typed.goals(score[1]) if score else None
    rest = (text.replace(score[0], " ") if score else text).strip(" ,;")
    pick = _pick(fold(rest), question)
    if exact and not rest:
        if max(exact) > _MOST_GOALS:
            raise InputError(f"“{text.strip()}” is no likely score. Put spaces between chances.")
        if exact[0] == exact[1] and size == 2:
            raise InputError("A level score does not say who goes through.")
        pick = 0 if exact[0] > exact[1] else size - 1 if exact[0] < exact[1] else 1
    if pick is not None:
        chances = [(1 - confidence) / (size - 1)] * size
        chances[pick] = confidence
        return Chances(tuple(chances), exact_score=exact)
    if size == 2 and len(rest.split()) != 2:
        return replace(typed.yes_no_belief(rest), exact_score=exact)
    parts = re.split(r"(?:[\s/;·|-]|,(?=\s))+", re.sub(r"\s+%", "%", rest))
    parts = parts[0].split(",") if len(parts) == 1 else parts
    if not size - 1 <= len(parts) <= size:
        raise InputError(f"“{text.strip()}” is no tip. Give {size} chances, a pick or a score.")
    return replace(belief_over(question, parts), exact_score=exact)


def _odds_in(text: str, question: Question) -> Belief | None:
    """Fractional or American odds, perhaps with a score behind. 60/40 is two chances."""
    parts = re.split(r"(?:[\s;·|]|,(?=\s))+", text)
    score = parts.pop() if len(parts) > 1 and _SCORE.fullmatch(parts[-1]) else ""
    if not any(map(prices.is_marked, parts)):
        return None
    if len(parts) == 1 and re.fullmatch(r"\d\d/\d\d", parts[0]):
        first, second = map(int, parts[0].split("/"))
        if len(question.outcomes) == 3 or first + second == 100:
            return with_score(belief_over(question, [str(first), str(second)]), score)
    return with_score(belief_over(question, parts), score)


def _pick(word: str, question: Question) -> int | None:
    word = _PICKS.get(word, word) if question.home else word
    for names in (question.outcomes, describe.choices(question)):
        if word in (folded := list(map(fold, names))):
            return folded.index(word)
    return None


@dataclass
class Chat:
    tips: dict[tuple[str, int], str] = field(default_factory=dict)  # by member and question's place
    unread: list[str] = field(default_factory=list)


def read_pasted(text: str, questions: Sequence[Question], names: Sequence[str], top: int) -> Chat:
    """Cells go into the grid from row `top` and the first of `names`; words are read as a chat."""
    if _WORD.search(text):
        return read_chat(text, questions, names[0] if names else "")
    chat = Chat()
    for place, line in enumerate(text.splitlines(), top):
        cells = line.split("\t")
        if place >= len(questions) or len(cells) > len(names):
            chat.unread.append(f"“{line[:60]}” does not fit in the grid.")
        else:
            chat.tips |= {
                (n, place): cell.strip()
                for n, cell in zip(names, cells, strict=False)
                if cell.strip()
            }
    return chat


def read_chat(text: str, questions: Sequence[Question], speaker: str) -> Chat:
    """A line "Anna:" changes the speaker. Other lines name a question and give a tip on it."""
    chat = Chat()
    for written in text.splitlines():
        line = _TIME_STAMP.sub("", written).strip()
        if (named := _SPEAKER.match(line)) and not _mentioned(
            named[1] or named[2], questions, whole=True
        ):
            speaker, line = (named[1] or named[2]).strip(), line[named.end() :]
        if not line:
            continue
        try:
            if not speaker:
                raise InputError("Whose tip is this? Put a line like “Anna:” above it.")
            place, tip = _placed(line, questions)
            chat.tips[speaker, place] = tip
        except InputError as error:
            chat.unread.append(f"{speaker}, “{line[:60]}”: {error}".lstrip(", "))
    return chat


def _names(question: Question) -> str:
    return describe.title(question) or f"{show.weekday(question.day)} {question.day:%A}"


def _hits(words: Sequence[str], name: str) -> int:
    own = _WORD.findall(fold(name))
    return sum(any(part.startswith(word) for part in own) for word in words)


def _mentioned(text: str, questions: Sequence[Question], *, whole: bool = False) -> list[int]:
    words = _WORD.findall(fold(text))
    hits = [_hits(words, _names(question)) for question in questions]
    best = max(hits, default=0)
    if not best or (whole and best < len(words)):
        return []
    return [place for place, count in enumerate(hits) if count == best]


def _placed(line: str, questions: Sequence[Question]) -> tuple[int, str]:
    places = _mentioned(line, questions)
    if len(places) != 1:
        raise InputError(
            "It fits several of these questions." if places else "It names no question here."
        )
    question, words = questions[places[0]], _WORD.findall(fold(line))
    if any(_mentioned(word, questions) and not _hits([word], _names(question)) for word in words):
        raise InputError("It names sides from two of these matches.")
    # Numbers that belong to a name, as in Schalke 04, are no part of the tip.
    for number in re.findall(r"\d+", _names(question)):
        line = re.sub(
            rf"(?<=[^\W\d] ){number}\b(?=\s+\S)|\b{number}\.(?= [^\W\d])", "", line, count=1
        )
    # A word that both sides share, as "Man" does in a derby, says nothing.
    is_home = [
        _hits([w], question.home)
        for w in words
        if _hits([w], question.home) != _hits([w], question.away)
    ]
    tip = _TIP_AT_END.search(line) or (_SCORE.search(line) if question.home else None)
    if tip is None:
        if len(set(is_home)) != 1:
            raise InputError("It holds no tip.")
        return places[0], "1" if is_home[0] else "2"
    text = tip[0].strip(" .!")
    read_tip(text, question, 0.5)
    if is_home and not is_home[0] and fold(text) not in ("x", "draw"):
        raise InputError(
            f"{question.away} play away, so the order is unclear. Name {question.home} first."
        )
    return places[0], text
