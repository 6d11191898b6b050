"""How a ballot that went out is noted, and its questions are known again."""

import hashlib
from collections import defaultdict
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
    by_print = defaultdict(list)
    for question in sorted(questions, key=lambda each: each.cutoff):
        by_print[_print_of(question)].append(question.id)

    def as_held(note: str) -> list[int]:
        places = [place.partition(":") for place in note.split()]
        ids = [int(id_) for id_, _, _ in places]
        for at, (_, _, print_) in enumerate(places):
            if ids[at] not in held:  # its sides may meet twice that day
                ids[at] = next((each for each in by_print[print_] if each not in ids), ids[at])
        return ids

    return list(map(as_held, notes))
