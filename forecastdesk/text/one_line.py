"""Reads a whole prediction from one line: "The parcel arrives by Friday 70% #home"."""

import re
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from forecastdesk.model.beliefs import Belief
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import single_spaced
from forecastdesk.model.records import A_DATE, YES_NO
from forecastdesk.text import due_dates, estimates, typed, typed_names
from forecastdesk.text.typed import NUMBER

# Fewer forms than a field takes: "8 out of 10" is more likely what is predicted.
_CHANCE = re.compile(rf"(?<!\S)(?:(?:{NUMBER}\s*(?:{typed.TO})\s*)?{NUMBER}\s*%|\d+\s+in\s+\d+$)")
# After these words, a percentage is what the prediction is about.
_COMPARING = re.compile(
    r"(?i)(?:\b(?:over|above|under|below|than|least|most|by|to|of|is|are|be|and|"
    r"hits?|reach(?:es)?|gets?|exceeds?)|[<>≤≥])\s$"
)
_SMALL_RANGE = re.compile(
    rf"\d(?:[.,]\d+)?\s*(?:{typed.TO})\s*\d(?:[.,]\d+)?\s*%"
)  # as of inflation
_SMALL_CHANGE = re.compile(
    r"(?i)\b(?:rises?|falls?|drops?|grows?|shrinks?|gains?|go(?:es)? (?:up|down))"
    r" 1?\d(?:[.,]\d+)?\s*%$"
)
_A_CHANCE = "(?i:chance|likely|sure)"
_WRAPPED_CHANCE = re.compile(rf"(?<!\S)[(~]?({NUMBER}\s*%)(?: {_A_CHANCE})?\)?[.!]?$")
_LIST_OF_CHANCES = re.compile(r"\d\s*%[,;/] *[^%]+\d\s*%$")
NEEDS_A_CHANCE = "End it with a chance, such as 70%, or a range, such as 6-10 hours."


class Prediction(Struct, frozen=True):
    title: str
    belief: Belief | None
    due: date | None
    tags: tuple[str, ...]
    outcomes: tuple[str, ...] = YES_NO  # or a number's unit
    may_be_today: bool = False  # by its words, though `due` is later

    def required_belief(self) -> Belief:
        if self.belief is None:
            raise InputError(NEEDS_A_CHANCE)
        return self.belief


def read_line(text: str, now: datetime) -> Prediction:
    """`now` is in the series' zone. A number without a percent sign is never the chance."""
    text, tags = typed_names.split_tags(text.removesuffix(" #"))  # a tag that is only begun
    is_called_a_chance = re.search(rf"% {_A_CHANCE}\W*$", text)
    text = re.sub(r"(?i)^I(?:['’]m| am) (?=\d+ ?% sure)", "", _WRAPPED_CHANCE.sub(r"\1", text))
    if _LIST_OF_CHANCES.search(text):
        raise InputError("That looks like chances for several outcomes. Choose Several outcomes.")
    at_an_end = [
        found
        for found in _CHANCE.finditer(text)
        if found.start() == 0
        or (found.end() == len(text) and (is_called_a_chance or not _is_predicted(found)))
    ]
    said = next(reversed(at_an_end), None)
    if said is None and (estimated := _estimated(text, now, tags)):
        return estimated
    belief = typed.yes_no_belief(said[0]) if said else None
    title = single_spaced(text[: said.start()] + text[said.end() :] if said else text)
    if said and not said.start():
        title = re.sub(rf"(?i)^{_A_CHANCE}(?: that| of)? ", "", title)
    return _dated(Prediction(title.strip(" ,:;"), belief, None, tags), now)


def read_title(title: str, now: datetime, stated: date | None = None) -> Prediction:
    """Where the forecast is given apart, so that no figure in the words is taken for it.

    A day that is `stated` outright beats the one in its words.
    """
    line = Prediction(title, None, stated, ())
    return line if stated else _dated(line, now)


def as_far_as_read(text: str, now: datetime) -> Prediction:
    """For a form, in which the user finishes what a line cannot say."""
    try:
        return read_line(text, now)
    except InputError:
        words, tags = typed_names.split_tags(text)
        return Prediction(words, None, None, tags)


def _is_predicted(percentage: re.Match[str]) -> bool:
    """As in "inflation is above 3%", where it is no chance."""
    text = percentage.string
    return bool(
        _SMALL_RANGE.fullmatch(percentage[0])
        or _SMALL_CHANGE.search(text)
        or _COMPARING.search(text[: percentage.start()])
    )


def _dated(line: Prediction, now: datetime) -> Prediction:
    found = due_dates.find(line.title)
    may_be_today = bool(found and due_dates.may_be_today(found, now.date()))
    return replace(line, due=due_dates.due_in(line.title, now), may_be_today=may_be_today)


def _estimated(text: str, now: datetime, tags: tuple[str, ...]) -> Prediction | None:
    """The estimate ends the sentence, or stands before the due date that does."""
    found = estimates.ending(text, now.date())
    due = due_dates.find(text) or due_dates.at_the_end(text)
    if found and found[2] == A_DATE:
        return Prediction(found[0].strip(" ,:;"), found[1], found[1].last_day, tags, A_DATE)
    behind = ""
    if due and due.end() == len(text):
        found, behind = estimates.ending(text[: due.start()].strip(), now.date()), due[0]
    if found is None:
        return None
    title = f"{found[0].strip(' ,:;')} {behind}".strip()
    return _dated(Prediction(title, found[1], None, tags, found[2]), now)


def without_its_date(title: str) -> str:
    due = due_dates.find(title)
    return single_spaced(title[: due.start()] + title[due.end() :] if due else title)
