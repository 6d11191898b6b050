"""Tables of matches: fixtures, tips, odds and results."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any

from msgspec.structs import replace

from forecastdesk.exchange import cells, words
from forecastdesk.exchange.headings import say_how_sure
from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import (
    Ambiguous,
    ChanceScale,
    Conflict,
    UnclearColumns,
    UnknownOutcome,
    mapping,
)
from forecastdesk.exchange.roles import teams_in
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES, TableReader
from forecastdesk.exchange.tables.side_order import SideOrder
from forecastdesk.exchange.uses import Use, names_both_sides
from forecastdesk.exchange.vocabulary import vocabulary
from forecastdesk.exchange.words import is_missing
from forecastdesk.model import odds, results
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import (
    Belief,
    Chances,
    as_chances,
    checked_goals,
    completed,
)
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import (
    HOME_AWAY,
    HOME_DRAW_AWAY,
    Entry,
    Forecast,
    Question,
)
from forecastdesk.model.results import VOID, FinalScore, Result, Stated
from forecastdesk.model.schedules import names_the_away_side_first
from forecastdesk.text import prices, show, tips, typed_names, typed_times
from forecastdesk.text.beliefs import require_its_outcomes, with_outcomes
from forecastdesk.text.outcome_words import LOST, is_void, side_named, speaks_of_the_ground, word_in

_DETAILS = (Use.COMPETITION, Use.SEASON, Use.ROUND)


@cache
def _placeholder() -> re.Pattern[str]:
    return re.compile(vocabulary().values["placeholders"])


def _turned_round(entry: Entry) -> Entry:
    """With its second side first."""
    question, resolution = entry.question, entry.resolution
    if resolution:
        result = results.turned_round(resolution.result, len(question.outcomes))
        resolution = replace(resolution, result=result)
    forecasts = tuple(
        replace(each, belief=as_chances(each.belief).turned_round()) for each in entry.forecasts
    )
    return Entry(replace(question, home=question.away, away=question.home), forecasts, resolution)


class MatchTable(TableReader):
    title = "Matches"
    needs = "the home and the away side"
    uses = COMMON_USES | {
        *(Use.TIME, Use.MATCH, Use.HOME, Use.AWAY, Use.LOSER, Use.VENUE, Use.NEUTRAL, *_DETAILS),
        *(Use.P1, Use.PX, Use.P2, Use.EXACT_SCORE, Use.EXTRA_TIME, Use.OUTCOMES),
        *(Use.WON1, Use.WONX, Use.WON2, Use.SCORE, Use.HOME_GOALS, Use.AWAY_GOALS),
    }

    exported = (
        "date time home away forecaster p1 px p2 outcome home_goals away_goals "
        "competition season round neutral outcomes odds exact_score range pick"
    )
    tip_columns = ("Kick-off", "Home", "Away", "Outcomes")

    def is_complete(self) -> bool:
        return names_both_sides(self.at.keys())

    @cached_property
    def _order(self) -> SideOrder:
        return SideOrder(self, self._plays_away)

    @property
    def _second_side(self) -> int | None:
        return self.at.get(Use.AWAY, self.at.get(Use.LOSER))

    @cached_property
    def _tipsters(self) -> list[tuple[tuple[int, ...], str, int | None]]:
        """Each set of 1, X and 2 columns with its author and lead."""
        sides = [self.columns[use] for use in (Use.P1, Use.PX, Use.P2) if self.columns[use]]
        lacks_a_side = not (self.columns[Use.P1] and self.columns[Use.P2])
        if sides and (lacks_a_side or len(set(map(len, sides))) > 1):
            raise UnclearColumns("Each forecaster needs one column each for 1, X and 2.")
        published = {
            tuple(self.sheet.find(heading) for heading in titles): name
            for name, titles in self.layout.tipsters.items()
        }
        self.batch.roles |= dict.fromkeys(published.values(), self.layout.tipster_role)
        known = [
            (name, found) for found, name in published.items() if found[0] in self.columns[Use.P1]
        ]
        if known:
            return [
                (tuple(at for at in found if at is not None), name, None) for name, found in known
            ]
        sets = list(zip(*sides, strict=True))
        if any(len({fold(self.heading(at).author) for at in found}) > 1 for found in sets[1:]):
            by_author = (
                sorted(side, key=lambda at: fold(self.heading(at).author)) for side in sides
            )
            sets = list(zip(*by_author, strict=True))
        authors = self.authors_of([found[0] for found in sets])
        return [(found, name, lead) for found, (_, name, lead) in zip(sets, authors, strict=True)]

    @cached_property
    def _scale(self) -> ChanceScale:
        texts = (
            [row[at] for at in found] for row in self.sheet.rows for found, _, _ in self._tipsters
        )
        columns = [at for found, _, _ in self._tipsters for at in found]
        return self.stated_scale(columns) or cells.scale_of_sets(texts)

    @cached_property
    def _outcomes(self) -> tuple[str, ...]:
        if Use.PX in self.at:
            return HOME_DRAW_AWAY
        has_one_chance = {Use.PROBABILITY, Use.AGAINST} & self.at.keys() and Use.TIP not in self.at
        is_two_way = Use.P1 in self.at or Use.LOSER in self.at or has_one_chance
        return HOME_AWAY if is_two_way else self.series.answer.outcomes

    def entries_in(self, row: Row) -> Iterator[Entry]:
        sides = self._sides(row)
        if any(map(_placeholder().fullmatch, sides)) and not self.has_a_result(row):
            self.batch.left_out["matches whose sides are not known yet"] += 1
            return
        question = self._match(row, sides)
        forecasts = self._forecasts(row, question)
        entry = Entry(
            question, forecasts, self.resolution(row, question, self._result(row, question))
        )
        yield _turned_round(entry) if self._is_reversed(row, sides) else entry

    def awaits_a_result(self, text: str) -> bool:
        return super().awaits_a_result(text) or self._is_kickoff(text)

    def _forecasts(self, row: Row, question: Question) -> tuple[Forecast, ...]:
        """A score beside someone's chances belongs to them, and one alone is a tip."""
        sets, singles = list(self._sets(row, question)), list(self.single_forecasts(row, question))
        at = self.at.get(Use.TIP if singles else Use.EXACT_SCORE)
        is_beside = len(sets) == len(singles) == 1 and sets[0].forecaster == singles[0].forecaster
        is_alone = not (sets or singles) and row.read(at, cells.goals) is not None
        if at is None or not (is_beside or is_alone):
            return (*sets, *singles)
        if not sets:
            pick = partial(tips.pick_of, question=question, confidence=self.series.pick_confidence)
            belief = row.need(at, lambda text: pick(tips.exact_score(text)))
            return (self.forecast(row, at, question, belief),)
        belief = row.need(at, partial(tips.beside_chances, sets[0].belief))
        return (replace(sets[0], belief=self._order.exact_score(row, at, belief)),)

    def forecast(
        self,
        row: Row,
        at: int | None,
        question: Question,
        belief: Belief,
        author: str = "",
        lead: int | None = None,
    ) -> Forecast:
        said = super().forecast(row, at, question, self._order.tip(row, at, belief), author, lead)
        in_order = self._order.exact_score(row, self.at.get(Use.EXACT_SCORE), said.belief)
        return said if in_order is said.belief else replace(said, belief=in_order)

    def _sides(self, row: Row) -> list[str]:
        if Use.HOME in self.at and self._second_side is not None:
            return [row.need(at, str) for at in (self.at[Use.HOME], self._second_side)]
        return list(row.need(self.at[Use.MATCH], self.series.schedule.details_from).values())

    def _with_its_outcomes(self, row: Row, match: Question) -> Question:
        def listed(text: str) -> Question:
            named = tuple(cells.parts(text))
            return require_its_outcomes(with_outcomes(match, named), named)

        return row.read(self.at.get(Use.OUTCOMES), listed) or match

    def _venue(self, row: Row) -> str:
        """Some logs leave it empty at home."""
        text = row.text(at := self.at.get(Use.VENUE))
        is_needed = Use.LOSER not in self.at and not words.is_not_known(text)
        if text and is_needed and not words.venue_in(text):
            raise row.fault(at, "Say home, away or neutral.")
        return text and words.venue_in(text)

    def _plays_away(self, row: Row) -> bool:
        """Of its first side. "Away @ Home" has been put in order already."""
        is_in_order = names_the_away_side_first(row.text(self.at.get(Use.MATCH)))
        return Use.LOSER not in self.at and self._venue(row) == "away" and not is_in_order

    def _is_reversed(self, row: Row, sides: list[str]) -> bool:
        """Winners stand in alphabetical order, or a baseline would learn that the first wins."""
        if Use.LOSER in self.at:
            return fold(sides[0]) > fold(sides[1])
        is_away = self._plays_away(row)
        if is_away and (at := self._by_the_ground(row)) is not None:
            raise UnclearColumns(
                f"In line {row.line} the first side plays away, so home and away under "
                f"“{self.sheet.headings[at]}” may mean the sides or the columns. "
                "Give the file columns for the home and the away side."
            )
        return is_away

    def _by_the_ground(self, row: Row) -> int | None:
        """The column in which it speaks of home or away, if any."""
        for at in self.columns[Use.HOME_GOALS] + self.columns[Use.P1]:
            if row.text(at) and self.heading(at).has("home"):
                return at
        for at in self.columns[Use.TIP] + self.columns[Use.OUTCOME]:
            if speaks_of_the_ground(row.text(at)):
                return at
        return None

    def stated(self, row: Row, question: Question) -> int | None:
        if Use.LOSER in self.at:
            return 0
        first = self.at.get(Use.WON1, self.at.get(Use.OUTCOME))
        if not {Use.WONX, Use.WON2} <= self.at.keys():
            return super().stated(row, question)
        flags = [row.read(at, cells.flag) for at in (first, self.at[Use.WONX], self.at[Use.WON2])]
        if flags.count(True) > 1:
            raise row.fault(
                first, Conflict("More than one outcome is marked as the one that came.")
            )
        return cells.outcome(HOME_DRAW_AWAY[flags.index(True)], question) if True in flags else None

    @cached_property
    def _spoken_of(self) -> int | None:
        """The side whose win or loss the outcome's column gives: 0, -1, or None if unsaid."""
        heading = self.heading(self.at[Use.OUTCOME])
        if heading.has("away", "two"):
            return -1
        is_a_teams_log = self._second_side is not None and self.heading(self._second_side).has(
            "opponent"
        )
        return (
            0 if heading.has("home", "one") or (is_a_teams_log and Use.TIP not in self.at) else None
        )

    def verdict(self, row: Row, question: Question, *, is_won: bool) -> int:
        if self._spoken_of is None:
            return super().verdict(row, question, is_won=is_won)
        has_lost = word_in(row.text(self.at[Use.OUTCOME])) in LOST
        return self._after(question, self._spoken_of, has_won=is_won, has_lost=has_lost)

    @staticmethod
    def _after(
        question: Question, side: int | None, *, has_won: bool, has_lost: bool = False
    ) -> int:
        """A side that has not won may have drawn."""
        if side is None or not (has_won or has_lost or question.is_two_way):
            raise UnknownOutcome(question.outcomes, "It does not say which way the match went.")
        return 0 if has_won == (side == 0) else len(question.outcomes) - 1

    @cached_property
    def _is_flagged(self) -> bool:
        """Whether the outcome's column is all yes and no, or 1 and 0: no codes for 1, X and 2."""
        values = Values(self.sheet, self.at[Use.OUTCOME])
        return values.look_like("flag") and not set(values.sample) <= {"1"}

    @cached_property
    def _names_winners(self) -> bool:
        at = self.at[Use.OUTCOME]
        teams = teams_in(self.sheet, self.columns.__getitem__)
        has_codes = "h" in set(map(fold, self.sheet.column(at))) - teams
        return self.heading(at).has("winner") and not has_codes

    def plain_outcome(self, text: str, question: Question) -> int | None:
        word = word_in(text)
        if not (self._is_flagged and word in words.YES | words.NO):
            if self._names_winners:
                text = side_named(fold(text), question, is_a_name=True) or text
            return cells.outcome(text, question)
        side = self._spoken_of if self._spoken_of is not None or Use.TIP in self.at else 0
        return self._after(question, side, has_won=word in words.YES)

    def _match(self, row: Row, sides: list[str]) -> Question:
        details: dict[str, Any] = {
            use.value: self.words_in(row, self.at.get(use)) for use in _DETAILS
        }
        details["home"], details["away"] = sides
        if not self.layout.is_own_export:
            details["round"] = typed_names.round_name(details["round"])
        is_neutral = self._venue(row) == "neutral"
        details["neutral"] = is_neutral or bool(row.read(self.at.get(Use.NEUTRAL), cells.flag))
        when = self.when(row)
        if start := self.start_of(when):
            details |= {"cutoff": start, "timed": True}
        day = when.day if Use.CUTOFF in self.at else self.match_day(when)
        match = self.question(row, day, outcomes=self._outcomes, **details)
        return self._with_its_outcomes(row, match)

    def _may_be_a_kickoff(self, text: str) -> bool:
        """In a sheet, 0:10 is more likely a score, and 03:00 what has been made of 3:0."""
        is_a_sheets_score = self.layout == OWN_LAYOUT and re.fullmatch(r"0?\d:(?:0\d|10)", text)
        return typed_times.looks_like_a_kickoff(text) and not is_a_sheets_score

    def _is_kickoff(self, text: str) -> bool:
        is_likely = self._lists_kickoffs and self._may_be_a_kickoff(text)
        return is_likely or typed_times.is_surely_a_kickoff(text)

    @cached_property
    def _lists_kickoffs(self) -> bool:
        """Whether 20:45 under the scores is when a match begins, as fixture lists have it."""
        texts = filter(None, self.sheet.column(self.at[Use.SCORE])) if Use.SCORE in self.at else ()
        others = [text for text in texts if not self._may_be_a_kickoff(text)]
        return Use.SCORE in self.at and not any(re.match(r"[1-9]\d+ ?: ?\d\d", t) for t in others)

    def _result(self, row: Row, question: Question) -> Result | None:
        score = self._score(row, question)
        if isinstance(score, FinalScore) and row.read(self.at.get(Use.EXTRA_TIME), cells.flag):
            return replace(score, after_extra_time=True)
        return score

    def _score(self, row: Row, question: Question) -> Result | None:
        columns = [self.at.get(use) for use in (Use.HOME_GOALS, Use.AWAY_GOALS)]
        if any(is_void(row.text(at)) for at in columns):
            return Stated(VOID)
        home, away = (
            None if words.is_not_known(row.text(at)) else row.read(at, cells.whole)
            for at in columns
        )
        if home is None and away is None:
            if self._is_kickoff(row.text(self.at.get(Use.SCORE))):
                self.batch.left_out["times of day among the scores"] += 1
                return None
            at = self.at.get(Use.SCORE)
            score = row.read(at, partial(cells.final_score, question=question))
            return score and self._order.result(row, at, score, question)
        at = self.at.get(Use.HOME_GOALS, self.at.get(Use.AWAY_GOALS))
        if home is None or away is None:
            raise row.fault(at, "A score needs the goals of both sides.")
        return row.read(at, lambda _: FinalScore(checked_goals(home, away)))

    def _sets(self, row: Row, question: Question) -> Iterator[Forecast]:
        for found, author, lead in self._tipsters:
            columns = (found[0], found[-1]) if question.is_two_way else found
            belief = (
                self._odds(row, columns)
                if self._scale is ChanceScale.ODDS
                else self._set(row, columns)
            )
            if belief:
                yield self.forecast(row, columns[0], question, belief, author, lead)

    def _odds(self, row: Row, columns: tuple[int, ...]) -> Belief | None:
        texts = [text for at in columns if not is_missing(text := row.text(at))]
        if not texts:
            return None
        reason: object = "These are not the odds of one match."
        try:
            if len(texts) == len(columns):
                return odds.from_odds(prices.read(texts))
        except InputError as error:
            reason = error
        if not self.layout.tipsters:
            raise row.fault(columns[0], Conflict(str(reason)))

        self.batch.left_out["incomplete or impossible odds"] += 1
        return None

    def _set(self, row: Row, columns: tuple[int, ...]) -> Belief | None:
        chances = [row.read(at, lambda text: cells.chance(text, self._scale)) for at in columns]
        if all(chance is None for chance in chances):
            return None
        try:
            return Chances(completed(chances))
        except InputError as error:
            raise row.fault(columns[0], Conflict(str(error))) from None

    def _ask_what_one_is_sure_of(self) -> None:
        chances = [at for at in self.columns[Use.PROBABILITY] if at not in self.chosen]
        names = [self.sheet.headings[at] for at in chances]
        if Use.EXACT_SCORE in self.at and Use.TIP not in self.at and say_how_sure(names):
            score, sure = self.sheet.headings[self.at[Use.EXACT_SCORE]], names[0]
            replies = [
                mapping(
                    "That the score's winner is right", (Use.TIP, score), (Use.CONFIDENCE, sure)
                ),
                mapping("That the home side wins", (Use.PROBABILITY, sure)),
                mapping("Something else", (None, sure)),
            ]
            raise Ambiguous(f"What is “{sure}” the chance of, beside “{score}”?", "map", replies)

    def read(self) -> Batch:
        self._ask_what_one_is_sure_of()
        self._order.ask_if_unclear()
        batch = super().read()
        # Scores may be written with the home side first, or the winner.
        is_misread = Use.VENUE in self.at or self.is_often_contradicted
        if self.contradictions and is_misread and {Use.SCORE, Use.OUTCOME} <= self.at.keys():
            self.ask_which_says_what_happened(Use.SCORE)
        if self.contradictions:
            rows = show.count(self.contradictions, "row")
            batch.notes.append(f"In {rows} the result contradicts the goals. The goals count.")
        return batch
