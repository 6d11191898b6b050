"""Reads the names that people type: of rounds, outcomes, people and tags."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache

from forecastdesk.model.names import each_once, fold, single_spaced
from forecastdesk.model.records import outcomes_among

_TAG = re.compile(r"(?<!\S)#([^\W\d][\w-]*)")
ROUND_WORDS = ("round", "matchday", "matchweek", "gameweek", "gw", "wk", "spieltag", "runde")
# Before a number, where a few more words are clear.
ROUND = "|".join((*ROUND_WORDS, "(?:match |game )?week", "match day", "md"))
ROUND_BEHIND = r"\. ?spieltag"  # after its number


@lru_cache(maxsize=1024)
def round_name(text: str) -> str:
    """Of a numbered one, its bare number."""
    return re.sub(rf"(?i)^(?:{ROUND})? ?(\d+)(?:\.0|{ROUND_BEHIND})?$", r"\1", text)


def round_key(text: str) -> str:
    """Alike for "Round 1" and "1"."""
    return fold(round_name(text))


def listed(text: str, between: str = ",") -> tuple[str, ...]:
    return tuple(name for part in re.split(between, text) if (name := single_spaced(part)))


def outcomes(text: str) -> tuple[str, ...]:
    """Between commas. A name that has one itself stands in quotation marks."""
    if text.count('"') < 2:  # a lone one belongs to its name
        return outcomes_among(listed(text))
    [parts] = csv.reader([single_spaced(text)], skipinitialspace=True)
    return tuple(filter(None, map(str.strip, parts)))


def outcomes_as_typed(named: Iterable[str]) -> str:
    quoted = (
        '"{}"'.format(each.replace('"', '""')) if re.search('^"|,', each) else each
        for each in named
    )
    return ", ".join(quoted)


def names_as_typed(named: Iterable[str]) -> str:
    return ", ".join(named)


def names(text: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    """While it lists those that are `held` they stay whole, though one may have a comma."""
    return held if text == names_as_typed(held) else each_once(listed(text))


def tags(text: str) -> tuple[str, ...]:
    return each_once(listed(text, r"[,;]|(?:^|\s)#"))


def split_tags(line: str) -> tuple[str, tuple[str, ...]]:
    """The line without its #tags, and those. "#7" is a number."""
    return _TAG.sub("", line).strip(), each_once(_TAG.findall(line))


def tag_completion(line: str, known: Iterable[str]) -> tuple[str, str]:
    """The line up to the # of a tag that is begun at its end, and a known tag that completes it."""
    begun = re.search(r"(?<!\S)#(\S*)$", line)
    longer = (
        tag
        for tag in known
        if begun and len(tag) > len(begun[1]) and fold(tag).startswith(fold(begun[1]))
        if _TAG.fullmatch(f"#{tag}")
    )
    return line[: begun.start(1)] if begun else line, next(longer, "")
