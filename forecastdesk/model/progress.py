"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Called with a stage and its finished share. It stops the work by raising Cancelled.
Progress = Callable[[str, float], None]

_STEP = 2_000


def silent(stage: str, share: float) -> None:
    """Progress that nobody watches."""


def in_chunks(items: Sequence[T], stage: str, progress: Progress) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), _STEP):
        progress(stage, start / len(items))
        yield items[start : start + _STEP]


def tracked(items: Sequence[T], stage: str, progress: Progress) -> Iterator[T]:
    for chunk in in_chunks(items, stage, progress):
        yield from chunk
