"""Why a line of a chat may be no tip of its sender's, or one that is not to be passed over.

Each gives the doubt as a sentence, or nothing.
"""

import re
from collections.abc import Iterable, Sequence

from forecastdesk.model.beliefs import Chances
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.model.schedules import BETWEEN_SIDES
from forecastdesk.text import typed, typed_scores, typed_times
from forecastdesk.text.outcome_words import NO_WORDS, TO_WIN

TALK = "It may be only talk."
_FEW_WORDS = 5
_WORD = re.compile(r"[^\W\d_]+(?:['’]s)?")
_GOALS, _NAME = rf"\d ?{typed_scores.BETWEEN_GOALS} ?\d", r"[A-ZÄÖÜ]\w+"
_VERSUS = rf"(?i: (?:{BETWEEN_SIDES}) | ?(?![\w:])(?:{BETWEEN_SIDES}) ?)"  # a dash needs no spaces
_UNKNOWN_SIDES = re.compile(
    rf"([^\W\d_]+)(?:(?:{_VERSUS}[^\W\d_]\w*)? {_GOALS}| {_GOALS} {_NAME}| \d {_NAME} \d)"
)
_LIKE_A_TIP = re.compile(
    rf"(?i:\b(?:{TO_WIN}|draw|to lose|nil|verliert|tippe)\b)"
    r"|(?<= )[HDAWL]$|\b\d (?:v )?(?:\w+ )?\d\b"
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)(?<!week)(?<!day)(?<!end)(?<!night)(?<!morrow)['’]s (?:predictions|tips|picks)"
    r"|\b(?:reckons|says|had|cup|pokal|hinspiel|last (?:week|year|season)(?:'s)?"
    r"|letzte[sn]? (?:woche|jahr|saison))\W*$"
)


def no_team(words: str) -> str:
    return f"“{words}” is no team of these matches."


def of_its_order(tip: Chances, match: Question) -> str:
    """On a line that names the away side first, unless it says the same both ways."""
    return "" if tip.turned_round() == tip else unclear_order(match)


def unclear_order(match: Question) -> str:
    return f"{match.away} play away, so the order is unclear."


def without_sides(line: str) -> str:
    found = _UNKNOWN_SIDES.fullmatch(line)
    return no_team(found[1]) if found else ""


def of_an_unread_line(line: str, beside_its_sides: str) -> str:
    is_meant = len(beside_its_sides.split()) <= _FEW_WORDS and _LIKE_A_TIP.search(line)
    return "It may be a tip, in a form that is not read." if is_meant else ""


def of_its_figures(tip: str, question: Question) -> str:
    """Such as 18:30 or 4-4-2."""
    if typed_times.looks_like_a_kickoff(tip):
        return f"“{tip}” may be a time of day."
    is_other = question.home and re.fullmatch(r"\d-\d-\d", tip)
    return f"“{tip}” may be a date or a formation." if is_other else ""


def of_a_lone_figure(tip: str) -> str:
    """In talk about days or predictions, such as 9.30 or 12/25."""
    is_unclear = re.fullmatch(r"(?:[12]?[1-9]|[123]0|31)[.:/]\d\d?", tip)
    return f"“{tip}” may be a time or a date." if is_unclear else ""


def of_a_slash(line: str) -> str:
    """In a row of chances that has been parted there, such as 1/4."""
    for found in re.finditer(r"(?<![\d./])(\d+)/(\d+)(?![\d./])", line):
        times, out_of = int(found[1]), int(found[2])
        if times <= out_of and (times < 10 or out_of in (10, 100)):
            return f"“{found[0]}” may be one chance, or two."
    return ""


def of_their_scale(tips: Sequence[str]) -> dict[str, str]:
    """By tip, for those of one person's chances that would mean something else alone."""
    return {
        tip: f"Beside the others, “{tip}” may be in percent or a fraction. It needs a %."
        for tip in typed.read_otherwise_alone(tips)
    }


def of_its_marks(written: str) -> str:
    if re.search(r"[❤♥💋💓-💟😍😘🥰]\W*x\s*$", written):
        return "An x behind a heart may be a kiss."
    if any(mark in written for mark in NO_WORDS if not mark.isalpha()):
        return "The cross may mean no."
    is_quoted = written.lstrip().startswith(">") or re.search(r"~\S[^~]*~", written)
    return "It is quoted or struck through." if is_quoted else ""


def may_be_a_heading(talk: str) -> bool:
    return len(_WORD.findall(talk)) <= _FEW_WORDS


def under(talk: str, own_names: Iterable[str]) -> str:
    """Of the lines under one such as "Last week" or "My brother reckons"."""
    rest = fold(talk)
    for name in sorted(filter(None, map(fold, own_names)), key=len, reverse=True):
        rest = re.sub(rf"(?<!\w){re.escape(name)}(?:'s)?(?!\w)", " ", rest)
    rest = " ".join(_WORD.findall(rest))
    is_ones_own_word = rest in ("says", "reckons")
    is_a_heading = may_be_a_heading(talk) and _OF_SOMETHING_ELSE.search(rest)
    return f"It follows “{talk}”." if is_a_heading and not is_ones_own_word else ""
