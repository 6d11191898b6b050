"""The words that people put in cells, in lower case."""

from forecastdesk.text.outcome_words import AT_HOME_WORDS, AWAY_WORDS, NO_WORDS, YES_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


MISSING = _words(",na,n/a,n.a.,#n/a,nan,null,none,-,--,---,–,—,?,.,m,missing,\\n")
YES = YES_WORDS | _words("t,1,wet,rain,rained,it rained,happened")
NO = NO_WORDS | _words("f,0,dry,no rain")
OF_RAIN = _words("wet,rain,rained,it rained,dry,no rain")
SUMMARIES = _words("total,totals,sum,average,avg,mean,count,grand total,summe,gesamt")


RIGHT = _words("right,correct,hit,richtig")
WRONG = _words("wrong,incorrect,miss,falsch")
AT_HOME, AWAY = frozenset(AT_HOME_WORDS), frozenset((*AWAY_WORDS, "@"))
NEUTRAL = _words("n,neutral")
VENUES = AT_HOME | AWAY | NEUTRAL
NOTHING_FELL = _words("dry,nil")
