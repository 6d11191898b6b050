"""The words that people put in cells, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


MISSING = _words(",na,n/a,n.a.,#n/a,nan,null,none,-,--,---,–,—,?,.,m,missing,\\n")
YES = _words("yes,y,true,t,1,wet,rain,rained,it rained,happened,✓,✔,✅,ja,wahr,oui,vrai,sí,si,waar")
NO = _words("no,n,false,f,0,dry,no rain,✗,✘,❌,nein,falsch,non,faux,nee,onwaar")
SUMMARIES = _words("total,totals,sum,average,avg,mean,count,grand total,summe,gesamt")


RIGHT = _words("right,correct,hit,richtig")
WRONG = _words("wrong,incorrect,miss,falsch")
AT_HOME = _words("h,home,heim")
AWAY = _words("a,away,@,auswärts")
VENUES = AT_HOME | AWAY | _words("n,neutral")
