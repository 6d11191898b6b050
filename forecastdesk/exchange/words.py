"""The words that people put in cells, in lower case."""

import re

from forecastdesk.text.outcome_words import (
    AT_HOME_WORDS,
    AWAY_WORDS,
    DID_NOT,
    HAPPENED,
    LOST,
    WON,
    is_undecided,
    word_in,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


MISSING = _words(",na,n/a,n.a.,#n/a,nan,null,none,-,--,---,–,—,?,.,m,missing,\\n")
# Only a table's cells have these. As a tip, 1 is 1%.
FLAGS = {"t": "yes", "1": "yes", "f": "no", "0": "no"}
YES = HAPPENED | {flag for flag, word in FLAGS.items() if word == "yes"}
NO = DID_NOT | (FLAGS.keys() - YES)
SUMMARIES = _words("total,totals,sum,average,avg,mean,count,grand total,summe,gesamt")


RIGHT = _words("right,correct,hit,richtig")
WRONG = _words("wrong,incorrect,miss,falsch")
# These judge a tip, and do not say what happened.
CAME_OFF, FAILED = WON | RIGHT, LOST | (WRONG - NO)
_VENUES = {
    **dict.fromkeys((*AT_HOME_WORDS, "heimspiel"), "home"),
    **dict.fromkeys((*AWAY_WORDS, "auswärtsspiel", "@"), "away"),
    **dict.fromkeys(("n", "neutral"), "neutral"),
}
NOTHING_FELL = _words("dry,nil")
A_TRACE = _words("traces,spur,spuren")  # beside those that can be typed


def venue_in(text: str) -> str:
    """Home, away or neutral, if it says one of those."""
    return _VENUES.get(word_in(re.sub(r"(?<=\w) ?\(.*\)$", "", text)).strip("()*"), "")


def is_missing(text: str) -> bool:
    return text.casefold() in MISSING


def is_not_known(text: str) -> bool:
    """Of a result or a time, which may be yet to come."""
    return is_missing(text) or is_missing(word_in(text)) or is_undecided(text)
