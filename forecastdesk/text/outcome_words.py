"""What people write for an outcome, in a tip, a bet or a table of results. All in lower case."""

import re
from functools import lru_cache

from forecastdesk.model.names import fold
from forecastdesk.model.records import HOME_AWAY, Question
from forecastdesk.model.results import is_two_way
from forecastdesk.model.schedules import AGAINST, AT
from forecastdesk.text.sides import SideFinder, side_among

# For a question that cannot be decided, and so for a bet on it.
VOIDED = frozenset(
    (
        *(
            "void",
            "(void)",
            "voided",
            "annulled",
            "ambiguous",
            "cancelled",
            "canceled",
            "abandoned",
        ),
        *("walkover", "w/o", "push", "storniert", "ungültig", "annulliert"),
    )
)
UNDECIDED = frozenset(
    ("open", "pending", "tbd", "tba", "tbc", "unresolved", "unknown", "postponed", "p-p", "pp")
)
WON = frozenset(("w", "win", "won", "gewonnen", "sieg"))
LOST = frozenset(("l", "loss", "lose", "lost", "verloren", "niederlage"))
YES_WORDS = frozenset(
    ("yes", "y", "true", "✓", "✔", "✅", "ja", "wahr", "oui", "vrai", "sí", "si", "waar")
)
NO_WORDS = frozenset(
    ("no", "n", "false", "✗", "✘", "❌", "nein", "falsch", "non", "faux", "nee", "onwaar")
)
TO_WIN = r"to win|wins?|sieg|gewinnt|ml|money ?line"  # a pattern, for beside a side's name
TO_BEAT = re.compile(rf"(?i)(?:to |will )?beats?|schlägt|(?:{TO_WIN}) (?:{AGAINST}|{AT}|against)")
# These head a column too.
NOUNS = {
    "home": ("home", "heim"),
    "draw": ("x", "draw", "tie", "unentschieden", "remis"),
    "away": ("away", "auswärts"),
}
DRAW_WORDS = (*NOUNS["draw"], "the draw", "drew")
AT_HOME_WORDS, AWAY_WORDS = ("h", *NOUNS["home"]), ("a", *NOUNS["away"])
OUTCOME_WORDS = {
    word: outcome
    for outcome, words in {
        "home": ("1", *AT_HOME_WORDS, "home win", "heimsieg"),
        "draw": ("0", "d", *DRAW_WORDS),
        "away": ("2", *AWAY_WORDS, "away win", "auswärtssieg"),
    }.items()
    for word in words
}


OPEN_WORD = "open"
SIGNS = {"home": "1", "draw": "X", "away": "2"}


_WET, _DRY = ("wet", "rain", "rained", "it rained"), ("dry", "no rain")
HAPPENED, DID_NOT = YES_WORDS | {"happened", *_WET}, NO_WORDS | {*_DRY}
WET_OR_DRY = frozenset((*_WET, *_DRY))
TWO_WAY_PICKS = "|".join(sorted(HAPPENED | DID_NOT))  # a pattern


@lru_cache(maxsize=1024)
def word_in(text: str) -> str:
    """Folded, and without what a spreadsheet or a sentence adds: 1.0 is 1."""
    return re.sub(r"^(\d)[.,]0+$", r"\1", fold(text)).rstrip(".!\N{VARIATION SELECTOR-16}")


def is_void(text: str) -> bool:
    return word_in(text) in VOIDED


def is_undecided(text: str) -> bool:
    return word_in(text) in UNDECIDED


def side_named(word: str, match: Question, *, is_a_name: bool = False) -> str:
    """Home, draw or away. A is the away side, but one called A where a name is expected."""
    by_sign, by_name = OUTCOME_WORDS.get(word, ""), side_among({word}, match)
    return by_name if by_name and (is_a_name or not by_sign) else by_sign


def speaks_of_the_ground(text: str) -> bool:
    """As "Home win" and "away 1:2" do. Beside a venue, a bare 1 or 2 counts the columns."""
    words = " ".join(re.findall(r"[^\W\d_]+", fold(text)))
    return OUTCOME_WORDS.get(words) in HOME_AWAY


def outcome_named(word: str, question: Question) -> int | None:
    """By a folded word, whether it is a tip or says what happened."""
    names = list(map(fold, question.outcomes))
    if word in names:
        return names.index(word)
    if question.home:
        side = side_named(word, question)
        return names.index(side) if side in names else None
    if not is_two_way(len(names)) or not (word in HAPPENED or word in DID_NOT):
        return None
    if word in WET_OR_DRY:
        # "Dry" does not say whether a day had frost, or whether "it stays dry" came true.
        alike = _WET if word in _WET else _DRY
        return next((at for at, name in enumerate(names) if name in alike), None)
    begins_with_no = names[0] in NO_WORDS or names[1] in YES_WORDS
    found = int((word in DID_NOT) != begins_with_no)
    return None if is_anothers_initial(word, question, found) else found


def is_anothers_initial(word: str, question: Question, outcome: int) -> bool:
    """T is true, but not beside Heads and Tails."""
    fitting = [at for at, name in enumerate(question.outcomes) if fold(name)[:1] == word]
    return word.isalpha() and bool(fitting) and outcome not in fitting


def reopens(text: str, question: Question) -> bool:
    """Whether it takes a result back, and names none of this question's outcomes."""
    return fold(text) == OPEN_WORD and outcome_named(OPEN_WORD, question) is None


def side_backed(words: str) -> str:
    """Its name, in "Northby to win" or "Sieg Northby"."""
    if found := re.fullmatch(rf"(?i)(.+?) (?:{TO_WIN})|(?:{TO_WIN}) (.+)", words):
        return found[1] or found[2]
    return words


def backs_the_side(before: str, after: str) -> bool:
    """Of the words on both sides of its name."""
    return side_backed(f"{before} name {after}".strip()) == "name"


def teams_backed(words: str, finder: SideFinder) -> frozenset[str]:
    """By a short or another name too. A result needs the full one: "Live" is no Liverpool."""
    return finder.whole(side_backed(words).strip(" ."))


def side_picked(words: str, match: Question, finder: SideFinder, *, is_a_name: bool = False) -> str:
    """By a tip or a bet: home, draw or away. Otherwise empty."""
    named = side_named(word_in(side_backed(words)), match, is_a_name=is_a_name)
    return named or side_among(teams_backed(words, finder), match)
