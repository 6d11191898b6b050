"""Reads a tip as members write it: "60 25 15", "1" or "2:1"."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief, Chances, Goals, are_enough, as_chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.model.records import Question
from forecastdesk.model.results import OPEN, FinalScore, is_two_way
from forecastdesk.model.series import Series
from forecastdesk.text import describe, prices, typed, typed_scores, typed_times
from forecastdesk.text.beliefs import belief_for, belief_over, with_a_pair_parted
from forecastdesk.text.outcome_words import (
    DRAW_WORDS,
    OUTCOME_WORDS,
    SIGNS,
    TWO_WAY_PICKS,
    outcome_named,
    side_picked,
    word_in,
)
from forecastdesk.text.sides import SideFinder

APART = " /;·|,"  # between chances, as is a hyphen
_BETWEEN_CHANCES = f"[{APART}-]"
_CHANCES = rf"{typed.FIGURES}%?(?:{_BETWEEN_CHANCES}+{typed.FIGURES}%?){{1,2}}"
DRAW_SIGN = f"(?i:{SIGNS['draw']})"
SIGN = f"(?:{SIGNS['home']}|{DRAW_SIGN}|{SIGNS['away']})"
_PICK = rf"{SIGN}|(?i:{'|'.join(DRAW_WORDS)})"
# What `read_tip` is worth asking about, where a tip has to be found among other words.
TIP = re.compile(
    rf"(?:{_CHANCES}) +\(?{typed_scores.SCORE}\)?|{_CHANCES}|"
    rf"{typed_scores.SCORE}|{_PICK}|{typed.NUMBER}%"
)
_SCORE = re.compile(rf"(?<![\d:.,-])\(?({typed_scores.SCORE})\)?(?![\d:.,%-])")

_OF_A_SCORE = re.compile(
    r"(?i)\b(?:correct|exact|final|score|result|cs|[hf]t|(?:half|full)[ -]?time|at|ergebnis)\b"
)


MAY_BE_EITHER = "It may be a score, or two chances."


def is_in_an_order(text: str) -> bool:
    """A score or chances are. Where the ground is named, a lone 1 is the home side's."""
    is_one_chance = (
        re.fullmatch(rf"{typed.NUMBER} ?%?", text) and word_in(text) not in OUTCOME_WORDS
    )
    return bool(is_one_chance) or len(re.findall(typed.NUMBER, text)) > 1


def _is_against_its_score(pick: Chances) -> bool:
    """A level score is against no pick where someone must go through."""
    score, size = pick.exact_score, len(pick.probabilities)
    return score is not None and FinalScore(score).outcome_among(size) not in (pick.favourite, OPEN)


def home_first(text: str, tip: Chances) -> Chances:
    """Of a tip that was written with the away side first.

    A pick in words, or one against its score as written, names its side already.
    """
    turned = tip.turned_round()
    has_its_side = names_its_side(text) or _is_against_its_score(tip)
    if tip.is_pick and tip.exact_score and has_its_side:
        return replace(tip, exact_score=turned.exact_score)
    return turned


def names_its_side(pick: str) -> bool:
    """In words, and so whichever side is named first."""
    return any(map(str.isalpha, pick))


def as_a_score(text: str) -> str:
    """Of two single figures, such as 2 1 or 2,1, which nobody means as chances. Otherwise empty."""
    found = re.fullmatch(r"(\d)[ ,;|]+(\d)", text)
    return f"{found[1]}:{found[2]}" if found else ""


def score_alone(text: str) -> str:
    """If the text is a score and nothing else, perhaps in brackets. Otherwise empty."""
    bare = typed_scores.without_seconds(single_spaced(text.strip(" ()")))
    return bare if re.fullmatch(typed_scores.SCORE, bare) else as_a_score(bare)


def exact_score(text: str) -> Goals:
    """Where nothing else can stand."""
    return typed_scores.goals(score_alone(text) or text.replace("|", " "))


def looks_like_one(text: str) -> bool:
    """Also the odds of a match, where they are written as only odds are."""
    if TIP.fullmatch(text):
        return True
    parts, _ = _parts_and_score(text)
    return len(parts) in (2, 3) and all(map(prices.is_marked, parts))


def _parts_and_score(text: str) -> tuple[list[str], str]:
    parts = re.split(r"(?:[\s;·|]|,(?=\s))+", text)
    score = parts.pop() if len(parts) > 1 and _SCORE.fullmatch(parts[-1]) else ""
    return parts, score


def may_be_one_chance(tip: str, question: Question) -> bool:
    """And is no pick of an outcome that is called 1."""
    return question.takes_one_chance and outcome_named(fold(tip), question) is None


def behind_the_sides(words: str) -> str:
    """Without the mark that parts them from their match."""
    return re.sub(r"^(?:[:=]|[–-](?= ))\s*", "", words)


def can_only_be_a_tip(text: str) -> bool:
    """A pick, a score or three chances. One or two figures may be a plain chance."""
    if TIP.fullmatch(text) and len(re.findall(typed.NUMBER, text)) >= 3:
        return True
    is_a_pick = text != "0" and word_in(text) in OUTCOME_WORDS
    return is_a_pick or bool(re.fullmatch(rf"(?i){TWO_WAY_PICKS}|{typed_scores.SCORE}", text))


def refuse_an_unclear_score(text: str) -> None:
    """With no chances beside them, 2 1 and 60-25 may be chances themselves."""
    if meant := as_a_score(text):
        raise InputError(f"{MAY_BE_EITHER} Write a score as {meant}.")
    if (score := _SCORE.fullmatch(text.strip(" ,;"))) and not typed_scores.is_a_likely_score(
        score[1]
    ):
        raise InputError(f"“{text}” is no likely score. Put spaces between chances.")


def belief_in_a_row(
    series: Series, question: Question, words: Sequence[str], today: date
) -> Belief:
    """Of words that follow one another, where no field says which outcome each is for."""
    text = " ".join(words)
    if question.home and (question.has_a_draw or as_a_score(text)):  # of two, 30-40 is a range
        refuse_an_unclear_score(text)
    if question.home and re.fullmatch(SIGN, text) and text.isdecimal():
        raise InputError(f"“{text}” may be a pick. Give a chance with its sign, such as {text}%.")
    return belief_for(series, question, words, today)


def read_tip(
    text: str,
    question: Question,
    confidence: float,
    *,
    aliases: Mapping[str, str] | None = None,
    marked: Callable[[str], str] = str,
    may_be_turned: bool = False,
) -> Belief:
    """A bare pick or score counts at the club's confidence, with the rest shared evenly.

    `marked` gives each chance the sign of its scale, where that is known.
    A score that `may_be_turned` afterwards need not agree with a team's name yet.
    """
    is_as_shown = ", tip " in text
    text = single_spaced(typed_scores.without_seconds(text).replace(", tip ", " "))
    if question.home:
        refuse_an_unclear_score(text)
    if question.home and (odds := _odds_in(text, question)):
        return odds
    size, score = len(question.outcomes), _SCORE.search(text) if question.home else None
    exact = typed_scores.goals(score[1]) if score else None
    rest = (text.replace(score[0], " ") if score else text).strip(" ,;")
    pick = _pick(word_in(rest) if question.home else fold(rest), question)
    if pick is None and not exact and question.home and names_its_side(rest):
        side = side_picked(rest, question, SideFinder.for_matches([question], aliases or {}))
        pick = outcome_named(side, question)
    if pick is None and question.home and word_in(rest) in OUTCOME_WORDS:
        raise InputError(f"“{rest}” is a draw, and this match has none.")
    if exact and not rest:
        return pick_of(exact, question, confidence)
    if pick is not None:
        said = _at_confidence(pick, size, confidence, exact)
        is_plain = is_as_shown or may_be_turned or word_in(rest) in OUTCOME_WORDS
        if said.is_pick and _is_against_its_score(said) and not is_plain:
            raise InputError(
                f"“{rest}” may be the pick, or only name the match. "
                "Write the score alone, or put 1, X or 2 before it."
            )
        return said
    parts = [rest] if is_two_way(size) and typed.is_one_chance(rest) else _each_chance(rest)
    parts = list(with_a_pair_parted(question, parts))
    if len(parts) > size or not are_enough(len(parts), size):
        raise InputError(f"“{text.strip()}” is no tip. Give {size} chances, a pick or a score.")
    return replace(belief_over(question, list(map(marked, parts))), exact_score=exact)


def pick_of(score: Goals, question: Question, confidence: float) -> Belief:
    size = len(question.outcomes)
    pick = FinalScore(score).outcome_among(size)
    if pick == OPEN:
        raise InputError("A level score does not say who goes through.")
    return _at_confidence(pick, size, confidence, score)


def pick_carried_over(said: Chances, given_for: Question, match: Question) -> Chances | None:
    """A side's pick holds whether or not its match can be drawn."""
    picked = given_for.outcomes[said.favourite]
    if not (match.home and said.is_pick and picked in match.outcomes):
        return None
    at, size = match.outcomes.index(picked), len(match.outcomes)
    carried = _at_confidence(at, size, max(said.probabilities), said.exact_score)
    return carried if carried.is_pick else None


def _at_confidence(pick: int, size: int, confidence: float, score: Goals | None) -> Chances:
    chances = [(1 - confidence) / (size - 1)] * size
    chances[pick] = confidence
    said = Chances(tuple(chances), exact_score=score)
    return replace(said, is_pick=said.favourite == pick)  # a pick is known by its chance


def _each_chance(text: str) -> list[str]:
    if all(re.fullmatch(r"\d+/\d+", part) for part in text.split()):
        return text.split()
    parts = re.split(rf"(?:(?!,\S){_BETWEEN_CHANCES})+", text.replace(" %", "%"))
    return parts[0].split(",") if len(parts) == 1 else parts


def pick_or_score_in(words: str, match: Question, confidence: float) -> Chances | None:
    """A pick that stands alone, or a score among words that say no more than that it is one."""
    rest = _OF_A_SCORE.sub(" ", words).strip(" :")
    if re.search(r"(?i)\b(?:correct|exact|cs)\b", words):
        rest = as_a_score(rest) or rest
    is_a_score = _SCORE.fullmatch(rest) and not typed_times.looks_like_a_kickoff(rest)
    is_a_pick = re.fullmatch(SIGN, rest) and "score" not in fold(words)  # as in "to score 2"
    if not (is_a_score or is_a_pick):
        return None
    return as_chances(read_tip(rest, match, confidence))


def _odds_in(text: str, question: Question) -> Belief | None:
    """Fractional or American odds, perhaps with a score behind."""
    parts, score = _parts_and_score(text)
    if not any(map(prices.is_marked, parts)):
        return None
    return beside_chances(belief_over(question, parts), score)


def _pick(word: str, question: Question) -> int | None:
    shown = list(map(fold, describe.choices(question)))
    found = outcome_named(word, question)
    return shown.index(word) if found is None and word in shown else found


def beside_chances(chances: Belief, text: str) -> Belief:
    """With what is typed into a match's field for a tip, which can then only be a score."""
    if not text.strip():
        return chances
    try:
        return replace(chances, exact_score=exact_score(text))
    except InputError:
        raise InputError(
            "Give chances or a pick, and not both. A score can stand beside either."
        ) from None
