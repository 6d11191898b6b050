"""Which match a line of a chat is about, by its sides and its stamp."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from forecastdesk.model.deadlines import has_closed, misses, was_known_by
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.results import goals_in
from forecastdesk.model.series import Series
from forecastdesk.text.sides import Mention, SideFinder

FAR_AHEAD = timedelta(days=45)  # nobody tips earlier than this
_JUST_PLAYED, _LONG_AGO = timedelta(hours=24), timedelta(days=21)
_TALKED_OF = timedelta(days=4)


@dataclass(frozen=True)
class Meant:
    entry: Entry | None
    is_away_first: bool = False
    doubt: str = ""


class Fixtures:
    def __init__(self, series: Series, entries: Sequence[Entry]) -> None:
        self._series = series
        self._by_team: dict[str, list[Entry]] = defaultdict(list)
        for entry in (each for each in entries if each.question.home):
            for side in (entry.question.home, entry.question.away):
                self._by_team[fold(side)].append(entry)
        self.sides = SideFinder.of(self._by_team, series.aids.aliases)

    def meant(self, sides: Sequence[Mention], sent: datetime | None) -> Meant:
        """Without a stamp, the fixtures are one round's."""
        first = sides[0].teams
        found = list({e.question.id: e for team in first for e in self._by_team[team]}.values())
        if len(sides) > 1:
            found = [e for e in found if self._pairs(e.question, first, sides[1].teams)]
        if not found:
            return Meant(None, doubt="These sides do not meet in the fixtures.")
        if sent is None:
            near = found
        else:
            near = self._nearest(found, sent) if len(sides) > 1 else self._next(found, first, sent)
        if len(near) != 1:
            return Meant(
                None, doubt="It fits several matches." if near else "No such match lies near."
            )
        question = near[0].question
        is_home, is_away = (fold(side) in first for side in (question.home, question.away))
        if is_home and is_away and len(sides) == 1:
            return Meant(None, doubt="It fits both sides of their match.")
        is_away_first = not is_home or (
            len(sides) > 1 and fold(question.away) not in sides[1].teams
        )
        return Meant(near[0], is_away_first, self._doubt(question, sides, sent) if sent else "")

    def meet_soon(self, one: Mention, other: Mention, sent: datetime | None) -> bool:
        """In their next match, or within a week."""
        meeting = self.meant([one, other], sent).entry
        if meeting is None or sent is None:
            return meeting is not None
        is_next = meeting == self.meant([one], sent).entry
        is_soon = meeting.question.cutoff <= sent + timedelta(weeks=1)
        return is_next or (is_soon and not has_closed(meeting.question, sent))

    def recent_scores(self, side: Mention, sent: datetime | None) -> list[list[int]]:
        """Those of the last days, each with its lower number first."""
        return [
            sorted(goals)
            for team in side.teams
            for entry in self._by_team[team]
            if sent
            and sent - _TALKED_OF < entry.question.cutoff
            and has_closed(entry.question, sent)
            if (goals := goals_in(entry.result))
        ]

    @staticmethod
    def _pairs(question: Question, first: frozenset[str], second: frozenset[str]) -> bool:
        home, away = fold(question.home), fold(question.away)
        return (home in first and away in second) or (away in first and home in second)

    def _nearest(self, found: list[Entry], sent: datetime) -> list[Entry]:
        def distance(entry: Entry) -> timedelta:
            return min(abs(time - sent) for time in entry.question.cutoffs)

        best = min(
            found,
            key=lambda entry: (distance(entry), self._series.is_second_choice(entry.question)),
        )
        is_undated = best.question.day == NO_DATE
        if not is_undated and all(
            not -FAR_AHEAD * 4 < sent - time < _LONG_AGO for time in best.question.cutoffs
        ):
            return []
        # "Man - Real" can be two matches of one week.
        others = (e for e in found if e.question.sides != best.question.sides)
        return [best, *(e for e in others if distance(e) < distance(best) + timedelta(days=3))]

    def _next(self, found: list[Entry], teams: frozenset[str], sent: datetime) -> list[Entry]:
        """The next match of each team that the words fit."""
        nexts = {}
        for team in teams:
            ahead = [
                (time, self._series.is_second_choice(entry.question), entry.question.id, entry)
                for entry in found
                if team in (fold(entry.question.home), fold(entry.question.away))
                if not was_known_by(entry, sent)
                for time in entry.question.cutoffs
                if time < sent + FAR_AHEAD and not misses(sent, time)
            ]
            if ahead:
                *_, key, entry = min(ahead)
                nexts[key] = entry
        return list(nexts.values())

    def _doubt(self, question: Question, sides: Sequence[Mention], sent: datetime) -> str:
        if min(question.cutoffs) - sent > FAR_AHEAD:
            return "That match was months away."
        if len(sides) > 1:
            return ""
        played = (e.question.cutoff for team in sides[0].teams for e in self._by_team[team])
        if any(sent - _JUST_PLAYED <= cutoff and misses(sent, cutoff) for cutoff in played):
            return "That side had only just played."
        planned = question.first_cutoff
        if planned < question.cutoff - timedelta(days=3) and not misses(sent, planned):
            return "That match was postponed, so it may mean the next."
        return ""
