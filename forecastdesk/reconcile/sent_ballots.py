"""How a ballot that went out is noted, and its questions are known again."""

import hashlib
from collections.abc import Iterable, Sequence

from forecastdesk.model.records import Question


def _print_of(question: Question) -> str:
    """It outlasts the id of a question that is deleted and added anew."""
    said = f"{question.day} {'|'.join(question.naming)}"
    return hashlib.sha256(said.encode()).hexdigest()[:8]


def noted(questions: Sequence[Question]) -> str:
    return " ".join(f"{each.id}:{_print_of(each)}" for each in questions)


def ids_in(notes: Iterable[str], questions: Sequence[Question]) -> list[list[int]]:
    """Those on each ballot, as these questions have them."""
    held = {each.id for each in questions}
    by_print = {_print_of(each): each.id for each in questions}

    def as_held(place: str) -> int:
        id_, _, print_ = place.partition(":")
        return int(id_) if int(id_) in held else by_print.get(print_, int(id_))

    return [list(map(as_held, note.split())) for note in notes]
