"""How names and words are compared, tidied and kept apart."""

import itertools
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from forecastdesk.model.errors import InputError

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name as it is compared: without case, padding or differences of encoding."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_TYPOGRAPHY).casefold().split())


def wording(title: str) -> str:
    """A question's words as they are compared, whichever mark ends them."""
    return fold(title).strip("?!. ") or fold(title)


def each_once(names: Iterable[str]) -> tuple[str, ...]:
    """In its first spelling."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return tuple(first.values())


def roll_of(names: Iterable[str]) -> list[str]:
    """Each once, in order. Of two spellings, the one that sorts first stands for both."""
    return list(each_once(sorted(names)))


def change_places(before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    """Chances and results go by place, so a name can change but not move."""
    places = {fold(name): at for at, name in enumerate(before) if name}
    return any(places.get(fold(name), at) != at for at, name in enumerate(after))


def free_name(wanted: str, held: Iterable[str]) -> str:
    """With the first number behind it that makes it none of those."""
    taken = set(map(fold, held))
    names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
    return next(name for name in names if fold(name) not in taken)


def owner_first(names: Iterable[str], owner: str) -> list[str]:
    return sorted(names, key=lambda name: (name != owner, fold(name)))


def single_spaced(words: str) -> str:
    return " ".join(words.split())


def checked_name(name: str, what: str) -> str:
    name = single_spaced(name)
    if not name:
        raise InputError(f"Give the {what} a name.")
    return name


def has_words(folded: str, words: Iterable[str]) -> bool:
    """Of a search: each of them, in any order."""
    return all(word in folded for word in words)
