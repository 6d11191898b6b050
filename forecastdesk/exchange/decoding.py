"""Bytes to text. A code page other than the Western one is only a guess, so the user is asked."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

from forecastdesk.exchange.options import Ambiguous
from forecastdesk.model.errors import InputError

_WESTERN = "cp1252"
_CODE_PAGES = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    _WESTERN: "Western",
    "cp1253": "Greek",
    "cp1254": "Turkish",
}
ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16"} | _CODE_PAGES
_CANDIDATES = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", *ENCODINGS)
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,20}")
_WORDS_SHOWN = 3


class Decoded(NamedTuple):
    encoding: str
    text: str


def decode(data: bytes, chosen: str | None) -> Decoded | None:
    """None for what is not text."""
    import chardet

    found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1)["encoding"]
    if found is None:
        return None
    try:
        encoding = codecs.lookup(chosen or found).name
        if not chosen and encoding in _CODE_PAGES and encoding != _WESTERN:
            _ask_unless_alike(data, encoding)
            encoding = _WESTERN
        encoding = {"ascii": "utf-8", "utf-8-sig": "utf-8"}.get(encoding, encoding)
        return Decoded(encoding, data.decode("utf-8-sig" if encoding == "utf-8" else encoding))
    except LookupError:
        raise InputError(f"“{chosen}” is no encoding. Try utf-8 or cp1250.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _which(
            data, f"Line {line} cannot be read as {chosen or found}.", list(_CODE_PAGES)
        ) from None


def _ask_unless_alike(data: bytes, guess: str) -> None:
    if data.decode(guess, "replace") != data.decode(_WESTERN, "replace"):
        order = list(dict.fromkeys([guess, _WESTERN, *_CODE_PAGES]))
        raise _which(data, "The file does not say which alphabet it is in.", order)


def _which(data: bytes, finding: str, encodings: list[str]) -> Ambiguous:
    words = dict.fromkeys(match[0] for match in islice(_WORD_BEYOND_ASCII.finditer(data), 2000))
    telling = [w for w in words if len({w.decode(e, "replace") for e in encodings[:2]}) > 1]
    shown = b", ".join((telling or list(words))[:_WORDS_SHOWN])
    labels = {each: f"{shown.decode(each, 'replace')} ({_CODE_PAGES[each]})" for each in encodings}
    return Ambiguous.between(f"{finding} Which of these is right?", "encoding", labels)
