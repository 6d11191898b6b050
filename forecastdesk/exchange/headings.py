"""What a heading says: its concepts, its unit, and whose column it is."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from forecastdesk.exchange.vocabulary import concept_by_phrase, vocabulary
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.names import single_spaced
from forecastdesk.model.units import Unit
from forecastdesk.text import typed
from forecastdesk.text.unit_words import SPELLINGS, unit_named

_THRESHOLD = re.compile(
    r"(?i)(?:(?P<above>[>≥]=?|over|above|at least|more than)"
    r"|(?P<below>[<≤]=?|under|below|less than))?"
    rf" ?(?<![\d.,])(?P<figures>(?:(?<!\w){typed.SIGNED})?{typed.NUMBER}) ?"
    rf"(?P<unit>{'|'.join(SPELLINGS)}|in)(?!\w)"
)
_OF_A_CHANCE = ("chance", "pop", "percent", "confidence")
_NEGATIONS = ("no", "not", "kein", "keine", "geen")
_PER_HOUR = re.compile(r"(?i)(?:mm|cm|in) ?(?:/|per) ?h(?:r|our)?\b")
_PERCENT = re.compile(r"(?i)%|\b(?:percent(?:age)?|pct)\b")
_LEAD = re.compile(
    r"(?i)(\d+) ?(?:d|days?) (?:out|ahead|before|earlier)|^\+(\d)$"
    r"|\b(?:lead|d|day) ?\+ ?(\d+)|\blead ?(\d+)"
)
_UTC = re.compile(r"(?i)(?:\b|(?<=date)|(?<=time))(?:utc|gmt)\b")
_OUT_OF_TEN = re.compile(r"(?i)(?:\b[01] ?(?:[-–]|to) ?|out of |/ ?)10\b")
_ODD_SCALE = re.compile(r"(?i)\b[01] ?(?:[-–]|to) ?(?:5|10)\b|out of (?:5|10)\b|∑|ths of an inch")
_TRIMMINGS = re.compile(r"\(\d+\)$|\([^)]*\d ?[-–] ?\d[^)]*\)")  # a repeat's number; a range
_JOINT = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ][a-zß-ÿ])")
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_LONGEST_PHRASE = 3
# What a forecaster's column says about the forecast, and not about whose it is.
_NOT_A_NAME = {"chance", "pop", "confidence", "said", "tip", "odds", "win", "team"}
_NOT_A_NAME |= {"temperature", "high", "low", "gust", "snow", "snowfall", "frost"}
# "Max gust" is a gust, so the order counts.
_ELEMENTS = {
    Element.GUST: ("gust",),
    Element.SNOW: ("snow", "snowfall"),
    Element.RAIN: ("rain", "rained", "pop"),
    Element.LOW: ("low", "frost"),
    Element.HIGH: ("high",),
}
_SIDES = {"home", "draw", "away", "one", "two", "winner", "loser"}
_MAX = "max"
_OF_A_FORECAST = _SIDES | {"chance", "confidence", "percent", "prediction", "score", "tip", "win"}
_ONES_OWN = {"me", "prediction", "rain", "rained", "dry", "filler", "daily", "day"}


class Accrual(IntEnum):
    """What a column of rain is a total of, from the surest to the least sure."""

    ROW = auto()
    SO_FAR = auto()
    LONG_RUN = auto()  # since the week, the month or the year began
    EVENT = auto()
    HOUR = auto()
    ROLLING = auto()


_ACCRUALS = (
    (Accrual.ROLLING, ("rolling",)),
    (Accrual.HOUR, ("hourly", "hour", "rate")),
    (Accrual.LONG_RUN, ("longer", "month", "year")),
    (Accrual.SO_FAR, ("running",)),
    (Accrual.EVENT, ("question",)),
)


class Threshold(NamedTuple):
    figures: str
    unit: Unit
    is_below: bool | None  # None where no word says

    @classmethod
    def of(cls, found: re.Match[str]) -> "Threshold":
        is_below = bool(found["below"]) if found["above"] or found["below"] else None
        return cls(found["figures"], unit_named(found["unit"]) or Unit.INCH, is_below)

    @property
    def is_an_amount(self) -> bool:
        return self.unit in Element.RAIN.units


@dataclass(frozen=True)
class ParsedHeading:
    concepts: frozenset[str] = frozenset()
    has_unknown_words: bool = False
    author: str = ""  # empty for one's own
    unit: Unit | None = None
    thresholds: tuple[Threshold, ...] = ()  # of the event that a chance is for
    lead: int | None = None
    is_utc: bool = False
    is_vague: bool = False  # whatever it is taken for is a guess
    is_out_of_ten: bool = False

    @property
    def threshold_mm(self) -> float | None:
        amounts = (each for each in self.thresholds if each.is_an_amount)
        in_mm = (Measure(Element.RAIN, e.unit).stored(typed.value_of(e.figures)) for e in amounts)
        return next(in_mm, None)

    @property
    def is_of_a_chance(self) -> bool:
        return self.has(*_OF_A_CHANCE)

    @property
    def may_be_a_span(self) -> bool:
        """A bare "Days" can count other days too."""
        return self.concepts == {"days"}

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    @property
    def element(self) -> Element | None:
        return next((each for each, words in _ELEMENTS.items() if self.has(*words)), None)

    @property
    def days_on(self) -> int:
        """From its row's date to the day that it is about."""
        return 2 if self.has("in_two_days") else int(self.has("tomorrow"))

    @property
    def is_of_rain(self) -> bool:
        return self.has(*_ELEMENTS[Element.RAIN])

    @property
    def accrual(self) -> Accrual:
        return next((each for each, words in _ACCRUALS if self.has(*words)), Accrual.ROW)


@dataclass(frozen=True)
class _Word:
    concept: str | None
    start: int
    end: int


def parse_all(names: Sequence[str]) -> list[ParsedHeading]:
    """Max is a person who tips on matches, or who has the same column as somebody else."""
    parsed = [parse(name) for name in names]
    has_sides = any(each.has("away", "match", "opponent") for each in parsed)
    held = {
        each.concepts - {"me"}
        for each in parsed
        if each.author or each.has("me") or not each.has(*_SIDES)  # a bare "Home" is the team
    }

    def is_a_persons(heading: ParsedHeading) -> bool:
        rest = heading.concepts - {"high"}
        if not (heading.has("high") and rest and rest <= _OF_A_FORECAST) or rest | {"low"} in held:
            return False
        return rest in held or (has_sides and heading.has("tip", "prediction"))

    return [
        parse(name, _MAX) if is_a_persons(each) else each
        for name, each in zip(names, parsed, strict=True)
    ]


@lru_cache(maxsize=4096)
def parse(heading: str, person: str = "") -> ParsedHeading:
    """`person` is a word that is taken for a name, whatever else it may mean."""
    text = unicodedata.normalize("NFKC", heading[:200]).replace("_", " ")
    text = re.sub(r"(?i)^(?:the )?day before$", "1 day before", text)
    if _OUT_OF_TEN.search(text):
        rest = parse(_OUT_OF_TEN.sub(" ", text), person)
        if rest.has("chance", "confidence"):
            return replace(rest, is_out_of_ten=True)
    if _ODD_SCALE.search(text):
        return ParsedHeading(frozenset({"statistic"}))
    concepts = {"percent"} if _PERCENT.search(text) else set()
    if _PER_HOUR.search(text):
        concepts.add("rate")
    text, is_free_of = _free_of().subn(r"\1\2", text)
    lead, is_utc = _LEAD.search(text), bool(_UTC.search(text))
    for pattern in (_TRIMMINGS, _LEAD, _PERCENT, _UTC):
        text = pattern.sub(" ", text)
    is_chance = bool(concepts) or any(word.concept in _OF_A_CHANCE for word in _words(text))
    thresholds = tuple(map(Threshold.of, _THRESHOLD.finditer(text))) if is_chance else ()
    # An amount is forecast to be reached, so the chance of less is that of the opposite.
    is_below = any(each.is_below and each.is_an_amount for each in thresholds)
    text, unit = _without_unit(_THRESHOLD.sub(" ", text) if thresholds else text)
    words = [
        replace(word, concept=None) if text[word.start : word.end].casefold() == person else word
        for word in _words(text)
    ]
    concepts |= {word.concept for word in words if word.concept} - {"filler"}
    can_be_negated = is_chance or ParsedHeading(frozenset(concepts)).element
    if is_free_of or is_below or (can_be_negated and _is_negated(text, words)):
        concepts = concepts - {"number"} | {"not"}
    if lead and not unit:
        concepts.add("chance")
    # "Max wind" may also be the highest mean over ten minutes.
    is_peak_wind = {"wind", "high"} <= concepts and "gust" not in concepts
    return ParsedHeading(
        frozenset(concepts | {"gust"} if is_peak_wind else concepts),
        any(word.concept is None for word in words),
        _author(text, words),
        unit,
        thresholds,
        int(lead[lead.lastindex or 0]) if lead else None,
        is_utc,
        is_peak_wind,
    )


@cache
def _free_of() -> re.Pattern[str]:
    """Such as "frost-free" and "without any rain", with the event's word as a group."""
    events = {concept for concepts in _ELEMENTS.values() for concept in concepts} - {"high", "low"}
    event = "|".join(each for each, concept in concept_by_phrase().items() if concept in events)
    return re.compile(
        rf"(?i)\b(?:({event})s?[- ]?(?:free|less|frei\w*|vrij\w*)"
        rf"|(?:without|ohne|zonder|sans|sin|senza)(?: any)? ({event}))\b"
    )


def _is_negated(text: str, words: list[_Word]) -> bool:
    """As "Chance of no frost" and "No frost %" are, and "Yr.no chance" is not."""
    places = [at for at, w in enumerate(words) if text[w.start : w.end].casefold() in _NEGATIONS]
    return any(at == 0 or any(word.concept == "chance" for word in words[:at]) for at in places)


def _without_unit(text: str) -> tuple[str, Unit | None]:
    # As consoles join them: PrecipitationIn, dailyrainin, rainmm.
    text = re.sub(r"(?<=[a-z])(In|MM|Mm|mm)$|(?<=rain)(in)$", r" \g<0>", text).replace('"', ' " ')
    text = re.sub(r"(?i)(temp|temperature|high|low|max|min) ?([CF])$", r"\1 °\2", text)
    text = re.sub(r"(?i)(?:mph|kmh|kph)$", r" \g<0>", text)
    unit = None
    for pattern, candidate in SPELLINGS.items():
        text, found = re.subn(rf"(?i)(?<!\w)(?:in )?(?:{pattern})(?!\w)", " ", text)
        unit = unit or (candidate if found else None)
    return text, unit


def _words(text: str) -> Iterator[_Word]:
    known = concept_by_phrase()
    tokens = [span for found in _TOKEN.finditer(text) for span in _unjoined(found)]
    spelt, at = [text[start:end].casefold() for start, end in tokens], 0
    while at < len(tokens):
        lengths = range(min(_LONGEST_PHRASE, len(tokens) - at), 0, -1)
        length = next((n for n in lengths if " ".join(spelt[at : at + n]) in known), 1)
        phrase = " ".join(spelt[at : at + length])
        concept = known.get(phrase) or vocabulary().letters.get(phrase)
        for part in [concept] if concept else _compound(phrase) or [None]:
            yield _Word(part, tokens[at][0], tokens[at + length - 1][1])
        at += length


def _unjoined(token: re.Match[str]) -> Iterator[tuple[int, int]]:
    """HomeOdds is two words, and PoP one."""
    cuts = [token.start() + joint.start() for joint in _JOINT.finditer(token[0])]
    return pairwise([token.start(), *cuts, token.end()])


def _compound(word: str) -> list[str | None]:
    """The concepts of a word such as "hometeam" or "niederschlagsmenge", if all of it is known."""
    known = concept_by_phrase()
    for cut in range(len(word) - 3, 2, -1):
        if first := known.get(word[:cut]):
            for rest in (word[cut:], word[cut:].removeprefix("s")):
                if others := [known[rest]] if rest in known else _compound(rest):
                    return [first, *others]
    return []


def _author(text: str, words: list[_Word]) -> str:
    """The heading less what it says about the forecast: "Met Office chance of rain"."""
    if text.strip().casefold() == _MAX:
        return text.strip()
    kept: list[_Word] = []
    is_after_chance = False
    last_side = next((word for word in reversed(words) if word.concept in _SIDES), None)
    for word in words:
        is_after_chance &= word.concept in ("filler", "rain", "dry")
        is_after_chance |= word.concept in ("chance", "pop")
        # Of "B365H", only the last letter is a side.
        is_side = word.concept in _SIDES and (word is last_side or word.end - word.start > 1)
        if not (is_after_chance or is_side or word.concept in _NOT_A_NAME):
            kept.append(word)
    if all(word.concept in _ONES_OWN for word in kept):
        return ""
    dropped = {at for word in words if word not in kept for at in range(word.start, word.end)}
    name = "".join(" " if at in dropped else letter for at, letter in enumerate(text))
    return single_spaced(re.sub(r"[(\[]\s*[)\]]", " ", name)).strip(" :-()")


def name_in(heading: str) -> set[str]:
    """The words of its author, less those for a part of an estimate: "Bob lower" is Bob's."""
    author = parse(heading).author
    own = (word for word in _words(author) if word.concept not in ("prediction", "lower", "upper"))
    return {each for word in own for each in words_of(author[word.start : word.end])}


def words_of(heading: str) -> list[str]:
    return [
        heading[a:b].casefold() for found in _TOKEN.finditer(heading) for a, b in _unjoined(found)
    ]


def say_how_sure(of_chances: Sequence[str]) -> bool:
    """A lone column of confidence is about a pick, and is not the chance of a yes."""
    return len(of_chances) == 1 and parse(of_chances[0]).has("confidence")
