"""Works out what the columns of someone's own table are for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, zip_longest

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.sheet import HEADER_WITHIN, Sheet, is_units_row
from forecastdesk.exchange.source import Grid
from forecastdesk.exchange.uses import REPEATABLE, Use, Uses
from forecastdesk.exchange.words import NO, UNDECIDED, VOIDED, YES
from forecastdesk.model.amounts import Unit

_RAIN = (
    r"(?:rain(?:fall)?|precip(?:itation)?|prcp|regen(?:menge)?|niederschlag|neerslag|pluie|lluvia)"
)
_CHANCE = (
    r"(?:chance|probability|prob|pop|likelihood|confidence"
    r"|\w*wahrscheinlichkeit|kans|probabilit[éà]|probabilidad)"
)
_SIDE = r"(?:p|prob|probability|chance|odds) ?"
_DUE = r"due|(?:due|resolution|target|valid|for) date|valid|deadline|resolve by|resolves"
_PATTERNS = {
    use: re.compile(pattern)
    for use, pattern in {
        Use.DATE: rf"date|datum|fecha|date ?time|timestamp|(?:match|forecast|obs\w*) date|{_DUE}",
        Use.YEAR: r"year|yr|yyyy|jahr",
        Use.MONTH: r"month|monat",
        Use.DAY: r"day",
        Use.TIME: r"time|kick ?off(?: time)?|ko|uhrzeit|zeit",
        Use.TITLE: r"title|question|prediction|statement|claim|event|what",
        Use.MATCH: r"match|fixture|game|spiel",
        Use.HOME: r"home|home ?team|team ?1|team a|player ?1|heim",
        Use.AWAY: r"away|away ?team|team ?2|team b|player ?2|visitors?|gast",
        Use.FORECASTER: r"forecaster|name|who|member|tipster|person|player|user|author",
        Use.P1: rf"(?:{_SIDE})?[1h]|{_SIDE}home|home (?:win|{_CHANCE}|odds)",
        Use.PX: rf"(?:{_SIDE})?(?:[xdn]|draw|tie)|draw (?:{_CHANCE}|odds)",
        Use.P2: rf"(?:{_SIDE})?[2a]|{_SIDE}away|away (?:win|{_CHANCE}|odds)",
        Use.OUTCOME: r"outcome|result|actual|observed|obs|resolution|(?:it )?rained|wet|did it .*"
        r"|(?:what )?happened|occurred|came true|winner|ergebnis|y n|yes no|rain y n",
        Use.AMOUNT: rf"(?:(?:actual|observed|measured|daily|total) )?(?:{_RAIN}|amount|gauge)"
        r"(?: (?:amount|total|sum|gauge|reading|measured|observed|today))?",
        Use.PROBABILITY: rf"p|me|mine|.* said|(?:my )?(?:forecast|guess|estimate)|prognose"
        rf"|(?:.* )?{_CHANCE}(?: .*)?|{_RAIN} ?(?:forecast|{_CHANCE})",
        Use.TIP: r"tipp?|pick",
        Use.SCORE: r"score|final score|full ?time|ft",
        Use.HOME_GOALS: r"home (?:goals|score)|goals home|score ?1|hg|fthg",
        Use.AWAY_GOALS: r"away (?:goals|score)|goals away|score ?2|ag|ftag",
        Use.TAGS: r"tags?|category|categories|topic",
        Use.NOTE: r"notes?|comments?|remarks?|notiz|bemerkung",
        Use.MADE: r"(?:made|issued|created|logged|received|predicted)(?: at| on)?|date made",
        Use.LEAD: r"lead(?: time| days)?|days (?:ahead|out)",
        Use.COMPETITION: r"competition|league|tournament|liga",
        Use.SEASON: r"season|saison",
        Use.ROUND: r"round|matchday|gameweek|spieltag",
        Use.NEUTRAL: r"neutral",
        Use.EXACT_SCORE: r"exact score|score tip",
        Use.REASONING: r"reasoning|reason|why",
        Use.OUTCOMES: r"outcomes|options",
        Use.CHANCES: r"chances",
        Use.CUTOFF: r"cut ?off",
        Use.KNOWN: r"known(?: at)?|resolved (?:at|on)",
        Use.VOUCHED: r"vouched",
    }.items()
}
_UNITS = {
    r"(?:0[.,]1|1/10|tenths(?: of)?(?: an?)?) ?mm|tenths(?=[\s)]*$)": Unit.TENTH_MM,
    r"mm|millimet(?:re|er)s?|l/m[2²]": Unit.MM,
    r"cm": Unit.CM,
    r"inch(?:es)?|in(?=[\s.)\]]*$)|\"": Unit.INCH,
}
_PERCENT = re.compile(r"%|\b(?:percent(?:age)?|pct)\b")
_LEAD = re.compile(r"(\d+) ?(?:d|days?) (?:out|ahead)|\b(?:lead|d|day) ?\+ ?(\d+)|\blead ?(\d+)")
_NAMED_SIDE = re.compile(r"(.+) (1|x|2)")
# A percentage under any other heading may be humidity, cloud or a hit rate, and is left alone.
_FORECASTER = re.compile(r"|yes|column \d+|.*\b(?:official|service|office|nws|bbc|app|model)\b.*")
_OTHER_EVENT = re.compile(r"\b(?:dry|no rain|not rain|snow|frost|sun|thunder|fog)")
_ODD_SCALE = re.compile(r"(?i)\b[01] ?(?:[-–]|to) ?(?:5|10)\b|out of (?:5|10)\b|ths of an inch")
_PICK = re.compile(r"(?i)yes|no|rain|dry|[12xhda]|home|draw|away|\d+ ?[-:] ?\d+")
_ASKED_IF_REPEATED = (Use.AMOUNT, Use.DATE, Use.OUTCOME, Use.SCORE, Use.TITLE)
_SAMPLE = 200


@dataclass(frozen=True)
class ParsedHeading:
    words: str
    unit: Unit | None
    percent: bool
    lead: int | None


@lru_cache(maxsize=4096)
def parse(heading: str) -> ParsedHeading:
    if _ODD_SCALE.search(heading):
        return ParsedHeading("", None, False, None)
    text, unit = heading.casefold().replace("_", " ").replace('"', ' " '), None
    for pattern, candidate in _UNITS.items():
        text, found = re.subn(rf"(?<!\w)(?:in )?(?:{pattern})(?!\w)", " ", text)
        unit = unit or (candidate if found else None)
    text, percent = _PERCENT.subn(" ", re.sub(r"\(\d+\)$|\([^)]*\d ?[-–] ?\d[^)]*\)", "", text))
    lead = _LEAD.search(text)
    words = " ".join(re.findall(r"[^\W_]+", _LEAD.sub(" ", text))).removesuffix(" in")
    return ParsedHeading(
        words, unit, bool(percent), int(lead[lead.lastindex or 0]) if lead else None
    )


def author_in(heading: str) -> str:
    """Whose column this is, where several stand side by side: the heading less its trimmings."""
    name = re.sub(_LEAD.pattern, " ", heading.replace("_", " "), flags=re.IGNORECASE)
    name = re.sub(
        rf"(?i)\b(?:{_CHANCE}(?: of {_RAIN})?|said|tipp?|pick)\b|[(\[]?%[)\]]?|[ _](?:1|x|2)$",
        " ",
        name,
    )
    name = " ".join(name.split()).strip(" :-()")
    own = re.fullmatch(rf"(?i)me|mine|my|(?:my )?(?:forecast|guess|estimate)|1|x|2|{_RAIN}", name)
    return "" if own else name


def _by_name(text: str) -> Use | None:
    heading = parse(text[:200])
    if heading.lead is not None:
        return None if heading.unit else Use.PROBABILITY
    use = next((u for u, pattern in _PATTERNS.items() if pattern.fullmatch(heading.words)), None)
    if use in (Use.PROBABILITY, Use.OUTCOME) and _OTHER_EVENT.search(heading.words):
        return None
    if heading.unit:
        return Use.AMOUNT if not heading.words or use in (Use.AMOUNT, Use.OUTCOME) else None
    if heading.percent and (use in (Use.AMOUNT, Use.TITLE) or _FORECASTER.fullmatch(heading.words)):
        return Use.PROBABILITY
    return use


def find_table(grid: Grid, mapped: list[str]) -> Sheet | None:
    """The sheet under the row that reads most like a header, or with made-up headings."""
    top = grid.rows[:HEADER_WITHIN]
    dated = [any(map(stamps.is_date, row[:30])) for row in top]
    wanted = {heading.casefold() for heading in mapped}

    def likeness(at: int) -> int:
        uses = {cell if cell.casefold() in wanted else _by_name(cell) for cell in top[at] if cell}
        return 0 if dated[at] else len(uses - {None})

    best = max(range(len(top)), key=likeness, default=None)
    if best is not None and likeness(best) >= 2:
        units = next(filter(is_units_row, top[best + 1 : best + 2]), [])
        named = zip_longest(
            _with_names_above(top[max(best - 1, 0)], top[best]), units, fillvalue=""
        )
        return Sheet.under(grid, best, [f"{name} {unit.strip('-')}" for name, unit in named])
    if True not in dated:
        return None
    first = dated.index(True)
    if first and sum(map(bool, top[first - 1])) >= 2:
        return Sheet.under(grid, first - 1)
    return Sheet.under(grid, first - 1, [""] * max(map(len, top)))


def _with_names_above(above: list[str], header: list[str]) -> list[str]:
    """Where 1, X and 2 repeat, each member's name stands in the row above the first of theirs."""
    if above is header or header.count("1") < 2:
        return header
    names: Iterator[str] = accumulate(
        [*above, *[""] * len(header)], lambda earlier, name: name or earlier
    )
    return [
        f"{name} {cell}" if cell.upper() in ("1", "X", "2") else cell
        for name, cell in zip(names, header, strict=False)
    ]


def guess(sheet: Sheet) -> Uses:
    samples = [
        [row[at] for row in sheet.rows[:_SAMPLE] if not cells.is_missing(row[at])]
        for at in range(len(sheet.headings))
    ]
    guesses = [
        _by_content(_by_name(heading), parse(heading), sample)
        for heading, sample in zip(sheet.headings, samples, strict=True)
    ]
    _find_named_sides(sheet, guesses)
    if Use.HOME not in guesses and Use.P1 in guesses and Use.P2 not in guesses:
        guesses = [Use.P2 if use is Use.AWAY else use for use in guesses]
    chances = [
        parse(name).words
        for name, use in zip(sheet.headings, guesses, strict=True)
        if use is Use.PROBABILITY
    ]
    if any(re.search(rf"pop|{_RAIN}", words) for words in chances):
        guesses = [None if use is Use.TIP else use for use in guesses]  # the chance says it all
    if Use.HOME in guesses:
        guesses = [None if use is Use.TITLE else use for use in guesses]
    due = [at for at, name in enumerate(sheet.headings) if re.fullmatch(_DUE, parse(name).words)]
    for at, use in enumerate(guesses):
        if due and use is Use.DATE and at not in due:
            guesses[at] = Use.MADE
    if Use.DATE not in guesses and not {Use.YEAR, Use.MONTH, Use.DAY} <= set(guesses):
        undecided = (at for at, use in enumerate(guesses) if use in (None, Use.TIME, Use.DAY))
        dated = next((at for at in undecided if _mostly(samples[at], stamps.is_date)), None)
        if dated is not None:
            guesses[dated] = Use.DATE
    uses: Uses = {}
    for at, use in enumerate(guesses):
        needless = use in (Use.YEAR, Use.MONTH, Use.DAY) and Use.DATE in guesses
        # Of some a second is kept, so that the user is asked which one is meant.
        repeated = use in uses.values() and use not in (*REPEATABLE, *_ASKED_IF_REPEATED)
        if use and not (needless or repeated):
            uses[at] = use
    return uses


def _mostly(sample: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in sample) > len(sample) / 2


def _is_number(cell: str) -> object:
    return re.fullmatch(r"-?[\d.,]+\s*%?", cell)


def _by_content(use: Use | None, heading: ParsedHeading, sample: list[str]) -> Use | None:
    """Headings such as "Rain", "Result" and "Home" mean different things over different cells."""
    numeric = _mostly(sample, _is_number)
    if use is None and heading.words and _FORECASTER.fullmatch(heading.words):
        return Use.PROBABILITY if _mostly(sample, lambda cell: cell.endswith("%")) else None
    is_prediction = heading.words.endswith(("prediction", "forecast", "guess"))
    if is_prediction and not heading.percent and _mostly(sample, _PICK.fullmatch):
        return Use.TIP
    if use in (Use.HOME, Use.AWAY) and (numeric or heading.percent):
        return Use.P1 if use is Use.HOME else Use.P2
    if use is Use.TITLE and numeric:
        return Use.PROBABILITY
    if use is Use.MATCH and numeric:
        return None
    if use is Use.SCORE and numeric:
        return None
    if use is Use.PROBABILITY and sample and not any(map(_is_number, sample)):
        return None
    if use in (Use.AMOUNT, Use.OUTCOME) and sample and not heading.unit:
        if _mostly(sample, lambda cell: re.fullmatch(r"\d+\s*[-–:]\s*\d+(:00| ?\(.*\))?", cell)):
            return Use.SCORE
        if _mostly(sample, lambda cell: cell.endswith("%")):
            return Use.PROBABILITY
        words = YES | NO | VOIDED | UNDECIDED
        if use is Use.AMOUNT and all(cell.casefold() in words - {"t"} for cell in sample):
            return Use.OUTCOME
        if numeric and any(re.search(r"[.,]\d*[1-9]|^[3-9]|^[1-9]\d", cell) for cell in sample):
            return Use.AMOUNT
    return use


def _find_named_sides(sheet: Sheet, guesses: list[Use | None]) -> None:
    """Columns such as "Anna 1", "Anna X" and "Anna 2"."""
    named = [_NAMED_SIDE.fullmatch(parse(heading).words) for heading in sheet.headings]
    with_draw = {match[1] for match in named if match and match[2] == "x"}
    for at, match in enumerate(named):
        if match and match[1] in with_draw:
            guesses[at] = {"1": Use.P1, "x": Use.PX, "2": Use.P2}[match[2]]
