"""What one line of a chat says. It is a tip if it holds sides and a tip, and nothing else."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from forecastdesk.model.beliefs import Belief, as_chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import single_spaced
from forecastdesk.model.records import Question
from forecastdesk.model.schedules import AT, BETWEEN_SIDES, names_the_away_side_first
from forecastdesk.text import (
    calendar_days,
    chat_doubts,
    due_dates,
    tips,
    typed,
    typed_names,
    typed_scores,
    typed_times,
)
from forecastdesk.text.outcome_words import OUTCOME_WORDS, SIGNS, TO_BEAT, backs_the_side
from forecastdesk.text.sides import Mention

LONGEST_LINE = 300
_ANY_PICK = "|".join(sorted(OUTCOME_WORDS, key=len, reverse=True))
_APART = ",;|"  # these part whole tips. Bare ones may also have a slash or a space between them.
BETWEEN_BARE = f"{_APART}/"
_GAP = f"[ {BETWEEN_BARE}]"
_PICKS_IN_A_ROW = re.compile(rf"(?:{_ANY_PICK})(?:{_GAP}+(?:{_ANY_PICK}))*")
_PICK_AND_SCORE = re.compile(rf"(?i:{_ANY_PICK}) \(?{typed_scores.SCORE}\)?")
_TIP_WITHIN = re.compile(rf"(?<![\w:.,+-])(?:{tips.TIP.pattern})(?![\w:]|[.,]\d)")
_GOES_ON = rf"[{typed.MINUS}\d:]|\. ?[^\W\d]{{2,3}}\b| \d"  # as a score, or as "1. FC Köln"
_HANDICAP = re.compile(rf"(?<![\d\s])\s*\(?{typed.SIGNED}\d(?:[.,]\d+)?\)?(?!{_GOES_ON})")
DAYS_ON = {word: on for word, on in calendar_days.DAYS_ON.items() if on >= 0}
DAYS_ON |= {"heute": DAYS_ON["today"], "morgen": DAYS_ON["tomorrow"]}
GERMAN_WEEKDAYS = ("montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag")
_DAYS = "|".join((*GERMAN_WEEKDAYS, *DAYS_ON, due_dates.ANY_WEEKDAY))
_SECOND_THOUGHTS = (
    r"(?:sorry,? )?i meant|make (?:that|it)|sorry|actually|"
    r"correction|change|edit|update|korrektur|doch"
)
_MY_TIPS = r"(?:(?:hier|here are) )?(?:my |meine )?(?:tipp?s?|picks|predictions)|mine"
_HEADING = re.compile(
    rf"(?i)(?:{_DAYS}|{_SECOND_THOUGHTS}|{_MY_TIPS}|"
    rf"(?:this|next) week(?:end)?|"
    rf"(?:{typed_names.ROUND}) ?\d*|\d+{typed_names.ROUND_BEHIND})\b[\d ./]*"
)
_LEAD_IN = re.compile(
    rf"(?i)^(?:\d\d?[.)] +(?=\S)|[-•*] +|"
    rf"(?:{_DAYS}|{_SECOND_THOUGHTS}|{_MY_TIPS})\b[.:,]? *)+"
)
_VERSUS = re.compile(rf"(?i)(?:{BETWEEN_SIDES}|/)?")  # elsewhere a slash joins two picks
_DECORATION = re.compile(rf"[^{typed.MINUS}\w\s:.,;%/()+—·|?'’&@]|[_!]")
_LEADING_POINT = re.compile(r"\.\d+(?![\d:-])")
_ZU = re.compile(r"(?<=\d) zu (?=\d)")
_BETWEEN_TIPS = re.compile(rf" ?[{_APART}] (?=[^\W\d]{{2}})")
# A pick in words needs both sides before it, since "away" also ends a sentence.
_A_TIPS_END = rf"(?:\d| {tips.DRAW_SIGN}|\S (?:{BETWEEN_SIDES}) [^{_APART}]+ (?i:{_ANY_PICK}))"
_SCORE_BETWEEN = re.compile(rf".*[^\W\d].* {typed_scores.SCORE} .*[^\W\d].*")
_A_LIST_WITHIN = re.compile(
    rf"(?<![\d:-])(?:\d{typed_scores.BETWEEN_GOALS}\d(?![\d:-]){_GAP}*){{3,}}"
)
_SPEAKER = re.compile(r"([^:]{1,60}?)(?!(?<= \d ):\s+\d\d?(?![\d:–-])):(?:\s+(?!\d{1,2}\W*$)|$)")


@dataclass(frozen=True)
class Said:
    sides: Sequence[Mention]
    tip: str  # empty where none can be made out
    doubt: str = ""
    is_for_the_side: bool = False  # "to win", whether at home or away
    is_named_second: bool = False  # after a side that is not known
    is_by_ground: bool = False  # "home" or "away", whichever is named first
    names_the_ground: bool = False  # with "at", beside a tip that is in no order


def cleaned(line: str) -> str:
    """Without emoji and bold marks."""
    line = single_spaced(_DECORATION.sub(" ", _ZU.sub(":", line))).replace(" %", "%")
    return line.rstrip(" .,") if _LEADING_POINT.match(line) else line.strip(" .,")


def _cut_behind_tips(line: str) -> list[str]:
    parts, start = [], 0
    for gap in _BETWEEN_TIPS.finditer(line):
        if re.search(f"{_A_TIPS_END}$", line[max(start, gap.start() - LONGEST_LINE) : gap.start()]):
            parts.append(line[start : gap.start()])
            start = gap.end()
    return [*parts, line[start:]]


def lines_of(text: str, as_meant: Callable[[str, list[str]], list[str]]) -> list[str]:
    """Several tips in a row count as a line each, as far as a line's parts are `as_meant`."""
    lines: list[str] = []
    for line in text.splitlines():
        parts = _cut_behind_tips(line)
        is_a_row = (
            len(parts) > 1
            and re.search(rf"{_A_TIPS_END}\W*$", parts[-1][-LONGEST_LINE:]) is not None
        )
        if not is_a_row and ", " in line and len(line) <= LONGEST_LINE:
            parts = line.split(", ")
            is_a_row = all(_SCORE_BETWEEN.fullmatch(part) for part in parts)
        lines += as_meant(line, parts) if is_a_row else [line]
    return lines


def without_lead_in(line: str) -> str:
    """Without its number in a list, or a weekday in front."""
    return _LEAD_IN.sub("", line)


def names_a_day(line: str) -> bool:
    return bool(re.match(rf"(?i)(?:{_DAYS})\b", line))


def is_heading(words: str) -> bool:
    return not words.strip() or bool(_HEADING.fullmatch(words.strip()))


def speaker_in(line: str) -> tuple[str, str] | None:
    """The name before a colon, and the rest. "Saturday:" is nobody."""
    found = _SPEAKER.match(line.strip())
    is_name = (
        found and re.search(r"[^\W\d]", found[1]) and not is_heading(_DECORATION.sub("", found[1]))
    )
    return (found[1].strip(), line.strip()[found.end() :]) if found and is_name else None


def figures_behind(line: str, sides: Sequence[Mention]) -> tuple[str, str] | None:
    """Of "Northby 2, Eastwick 1", which is one score or two picks."""
    if len(sides) != 2:
        return None
    first = re.fullmatch(r"\D* (\d), \D*", line[sides[0].end : sides[1].start])
    second = re.fullmatch(r"\D* (\d)", line[sides[1].end :])
    return (first[1], second[1]) if first and second else None


def said_in(line: str, sides: Sequence[Mention]) -> Said | None:
    """None for talk. `line` is cleaned, and names the `sides`."""
    edges = [0, *(edge for side in sides for edge in (side.start, side.end)), len(line)]
    before, *between, after = (
        line[a:b].strip(" ,") for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
    after = tips.behind_the_sides(after)
    is_worded = len(sides) == 2 and tips.names_its_side(after) and after.casefold() in OUTCOME_WORDS
    if is_worded:
        after = SIGNS[OUTCOME_WORDS[after.casefold()]]
        if not before and _VERSUS.fullmatch(between[0]):
            return Said(sides, after, is_by_ground=True)
    if len(sides) == 1 and backs_the_side(before, after):
        doubt = "" if before or after else "It names a side, and no tip."
        return Said(sides, "1", doubt, is_for_the_side=True)
    if len(sides) == 2 and not (before or after) and TO_BEAT.fullmatch(between[0]):
        return Said(sides, "1", "" if between[0].startswith("to ") else chat_doubts.TALK, True)
    if len(sides) == 3 and not before and re.fullmatch(f"{_VERSUS.pattern}|{AT}", between[0]):
        backed = [at for at in (0, 1) if sides[at].teams & sides[2].teams]
        rest = f"{between[1]} {after}".strip(" :=–-")
        if len(backed) == 1 and backs_the_side("", rest):
            return Said([sides[backed[0]], sides[1 - backed[0]]], "1", is_for_the_side=True)
    if _HANDICAP.search(line):
        return Said(sides, "", "It looks like a handicap.")
    middle = between[0] if len(sides) == 2 else ""
    if len(sides) <= 2 and not before:
        if _VERSUS.fullmatch(middle) and tips.looks_like_one(
            after.strip("()") if after[:1] == "(" else after
        ):
            return _checked(Said(sides, after))
        if (
            _VERSUS.fullmatch(middle)
            and _PICK_AND_SCORE.fullmatch(after)
            and not typed_times.looks_like_a_kickoff(after.split()[-1])
        ):
            return Said(sides, after, "It gives both a pick and a score.")
        if re.fullmatch(rf"{typed_scores.SCORE}|{tips.DRAW_SIGN}", middle) and not after:
            return Said(sides, middle)
        if (goals := re.fullmatch(r"(\d\d?)(?: ?[–-])?", middle)) and re.fullmatch(r"\d\d?", after):
            return Said(sides, f"{goals[1]}:{after}")
    found = [tip for part in (after, *between, before) for tip in _TIP_WITHIN.findall(part)]
    likely = [
        tip for tip in found if len(tip) > 1 and not typed_times.looks_like_a_kickoff(tip)
    ] or [t for t in found if after.endswith(t)]
    if not likely:
        is_slip = len(sides) == 2 and not before and re.fullmatch(typed.NUMBER, after)
        if is_slip and after in OUTCOME_WORDS:
            return Said(
                sides, after, f"“{after}” may be a {OUTCOME_WORDS[after]}, or half a score."
            )
        if is_slip:
            return Said(sides, "", f"“{after}” is no tip.")
        doubt = chat_doubts.of_an_unread_line(line, " ".join((before, *between, after)))
        return Said(sides, "", doubt) if doubt else None
    if len(sides) == 1 and (unknown := re.fullmatch(rf"(.+?) ?(?!:)(?:{BETWEEN_SIDES})", before)):
        return Said(sides, likely[0], chat_doubts.no_team(unknown[1]), is_named_second=True)
    names_the_ground = names_the_away_side_first(line[: sides[-1].end]) and not tips.is_in_an_order(
        likely[0]
    )
    return Said(
        sides,
        likely[0] if len(sides) <= 2 else "",
        "It says more than a tip.",
        is_by_ground=is_worded and likely[0] == after,
        names_the_ground=len(sides) == 2 and names_the_ground,
    )


def _checked(said: Said) -> Said:
    if score := tips.as_a_score(said.tip):
        return Said(said.sides, score, tips.MAY_BE_EITHER)
    return said


def belief_in(
    said: Said, question: Question, confidence: float, *, is_away_first: bool
) -> tuple[Belief | None, str]:
    """The tip as it counts, and any doubt about it. It is read from the first side's view."""
    if not said.tip:
        return None, said.doubt
    said = replace(said, doubt=chat_doubts.of_its_figures(said.tip, question) or said.doubt)
    try:
        belief = as_chances(tips.read_tip(said.tip, question, confidence))
    except InputError as error:
        return None, str(error)
    if is_away_first == said.is_named_second or said.names_the_ground:
        return belief, said.doubt
    unclear = "" if said.is_for_the_side else chat_doubts.of_its_order(belief, question)
    meant = belief if said.is_by_ground else tips.home_first(said.tip, belief)
    return meant, f"{said.doubt} {unclear}".strip()


def bare_belief(tip: str, question: Question, confidence: float) -> tuple[Belief | None, str]:
    """Of a tip that names no side."""
    return belief_in(Said((), tip), question, confidence, is_away_first=False)


def bare_list(lines: Sequence[str], *, are_matches: bool) -> list[str]:
    """Tips without sides: one to a line, or scores and picks in a row. Empty for anything else."""
    if not are_matches:
        return list(lines) if len(lines) > 1 else re.split(rf"(?:(?!,\S){_GAP})+", lines[0])
    if len(lines) > 1 and all(map(tips.looks_like_one, lines)):
        return list(lines)
    text = re.sub(rf"(?<=\d) ?({typed_scores.BETWEEN_GOALS}) ?(?=\d)", r"\1", " ".join(lines))
    parts = list(text) if re.fullmatch(rf"{tips.SIGN}{{3,}}", text) else re.split(f"{_GAP}+", text)
    is_one_row = len(set(re.findall(f"{_GAP}+", text))) == 1  # and not "2 1, 1 0"
    are_picks = (
        len(parts) > 2 and is_one_row and all(part.casefold() in OUTCOME_WORDS for part in parts)
    )
    if are_picks or all(re.fullmatch(rf"{typed_scores.SCORE}|{tips.SIGN}", part) for part in parts):
        return parts
    groups = [group.strip() for group in re.split(rf"(?!,\S)[{_APART}]", text)]
    return groups if all(map(tips.looks_like_one, groups)) else []


def list_within(line: str) -> str:
    """Three scores or more in a row, among other words."""
    found = _A_LIST_WITHIN.search(line)
    return found[0].strip(f" {BETWEEN_BARE}") if found else ""


def in_signs(line: str) -> str:
    """ "H D A" or "home, draw" as "1 X 2". Any other line stays as it is."""
    line = " ".join(line) if re.fullmatch("[HDA]{4,}", line) and "D" in line else line
    if not _PICKS_IN_A_ROW.fullmatch(folded := line.casefold()) or not re.search("[a-z]", folded):
        return line
    return " ".join(SIGNS[OUTCOME_WORDS[word]] for word in re.findall(_ANY_PICK, folded))


def is_bare(line: str) -> bool:
    """One tip without sides, or what may be a row of them."""
    if re.fullmatch(rf"(?:\.?\d|{tips.DRAW_SIGN})(?:[\d:–—.%·-]|{tips.DRAW_SIGN}|{_GAP})*", line):
        return True
    return not line[:1].isalpha() and tips.looks_like_one(line)
