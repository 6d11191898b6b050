"""Reads the forecasts in a table's row: whose they are, on which scale, and when made."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from forecastdesk.exchange import cells, headings
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    ChanceScale,
    mapping,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.rows import RowReader
from forecastdesk.exchange.uses import BELIEF_USES, Use
from forecastdesk.exchange.words import FLAGS, is_missing
from forecastdesk.model.beliefs import Belief, Chances, as_chances, checked_range
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import Forecast, Question, Role
from forecastdesk.text import chat_doubts, tips, typed
from forecastdesk.text.outcome_words import word_in

_LEAST_SURE = 1 / 3


class ForecastReader(RowReader):
    def authors_of(self, columns: Sequence[int]) -> list[tuple[int, str, int | None]]:
        """Each column of forecasts with its author, empty for the row's own, and its lead."""
        titles = {at: self.sheet.headings[at] for at in columns}
        authors = {at: self.heading(at).author for at in titles}
        leads = {at: self.heading(at).lead for at in titles}
        several = len(set(authors.values())) > 1 or len(set(leads.values())) < len(titles)
        if several and len({(authors[at], leads[at]) for at in titles}) < len(titles):
            authors = titles
        is_unclaimed = not (several or self.context.options.forecaster or Use.FORECASTER in self.at)
        for title in [titles[at] for at in titles if authors[at] and is_unclaimed][:1]:
            self.batch.notes.append(
                f"“{title}” is read as your own forecasts. If they are not, say whose they are."
            )
        return [(at, authors[at] if several else "", leads[at]) for at in titles]

    @cached_property
    def _single_authors(self) -> list[tuple[int, str, int | None]]:
        return self.authors_of(self.columns[Use.PROBABILITY] + self.columns[Use.AGAINST])

    @cached_property
    def _tip_authors(self) -> list[tuple[int, str, int | None]]:
        return self.authors_of(self.columns[Use.TIP])

    def single_forecasts(self, row: Row, question: Question) -> Iterator[Forecast]:
        """From the columns that hold the chance of the first of two outcomes, or all chances."""
        yield from self._tips(row, question)
        for at, author, lead in () if self.columns[Use.TIP] else self._single_authors:
            chance = row.read(at, self.single_chance)
            if chance is not None:
                chance = round(1 - chance, 12) if at in self.columns[Use.AGAINST] else chance
                yield self.forecast(
                    row, at, question, Chances(typed.both_sides(chance)), author, lead
                )
        at_all = self.at.get(Use.CHANCES)
        if chances := row.read(at_all, self._chances_in):
            yield self.forecast(row, at_all, question, Chances(chances))

    def _with_its_sign(self, figure: str) -> str:
        """A cell's chances show their scale by their sum, unless the user has stated it.

        Where there is a column for each outcome, that was said of those.
        """
        return cells.as_typed(figure, None if Use.P1 in self.at else self.context.options.scale)

    def _chances_in(self, text: str) -> tuple[float, ...]:
        parts = ("" if is_missing(part) else part for part in cells.parts(text))
        return typed.chance_set(list(map(self._with_its_sign, parts)))

    @cached_property
    def _confidence_at(self) -> int | None:
        """Beside a pick, a percentage may be how sure the pick is, and not the chance of a yes."""
        if Use.CONFIDENCE in self.at:
            return self.at[Use.CONFIDENCE]
        chances = self.columns[Use.PROBABILITY]
        if headings.say_how_sure([self.sheet.headings[at] for at in chances]):
            return chances[0]
        if chances:
            pick, chance = (self.sheet.headings[self.at[use]] for use in (Use.TIP, Use.PROBABILITY))
            replies = [
                mapping("That it happens", (None, pick)),
                mapping(f"That “{pick}” is right", (Use.CONFIDENCE, chance)),
            ]
            question = f"“{chance}” may be the chance that it happens, or that “{pick}” is right."
            raise Ambiguous(f"{question} Which is it?", "map", replies)

        return None

    @cached_property
    def _tip_texts(self) -> list[str]:
        texts = (text for at in self.columns[Use.TIP] for text in self.sheet.column(at))
        return [text for text in texts if self._is_a_tip(text)]

    def _is_a_tip(self, text: str) -> bool:
        return not cells.is_no_tip(text, of_a_match=self.series.schedule.has_sides)

    @cached_property
    def _are_flags(self) -> bool:
        """Beside a confidence, 1 and 0 are picks."""
        return set(map(word_in, self._tip_texts)) <= {"0", "1"} and self._confidence_at is not None

    @cached_property
    def _tip_scale(self) -> ChanceScale:
        stated = self.stated_scale(self.columns[Use.TIP])
        return stated or cells.scale_of_singles(self._tip_texts, headed_percent=False)

    def tip_in(self, text: str, question: Question, confidence: float) -> Belief:
        """A bare number for a yes or no is on the file's one scale, like any chance."""
        if tips.may_be_one_chance(text, question) and re.fullmatch(typed.NUMBER, text):
            if self._are_flags:
                text = FLAGS[word_in(text)]
            elif (chance := cells.chance(text, self._tip_scale)) is not None:
                return Chances(typed.both_sides(chance))
        return tips.read_tip(
            text,
            question,
            confidence,
            aliases=self.series.aids.aliases,
            marked=self._with_its_sign,
            may_be_turned=bool(self.context.options.away_first),
        )

    @cached_property
    def _how_sure_at(self) -> int | None:
        """A pool's confidence points, from 1 to 16, are a ranking and no percentages."""
        at = self._confidence_at
        name = "" if at is None else self.sheet.headings[at]
        if at is not None and self.chosen.get(at) is not Use.CONFIDENCE:
            with suppress(BadCell):
                sure = [each for row in self.sheet if (each := row.read(at, self.single_chance))]
                if sure and (max(sure) < _LEAST_SURE or self.heading(at).is_out_of_ten):
                    replies = [
                        mapping("Points or a rating: do not use it", (None, name)),
                        mapping("The chance that the pick is right", (Use.CONFIDENCE, name)),
                    ]
                    question = f"“{name}” may only rank the picks. What does it hold?"
                    raise Ambiguous(question, "map", replies)
        return at

    def _member_in(self, row: Row, at: int) -> Hashable:
        return at, fold(row.text(self.at.get(Use.FORECASTER)))

    @cached_property
    def _unclear_tips(self) -> dict[Hashable, dict[str, str]]:
        """By member, those that only other members' tips would put on another scale."""
        if self.stated_scale(self.columns[Use.TIP]) or self._are_flags:
            return {}
        beside_all = chat_doubts.of_their_scale(list(set(self._tip_texts)))
        by_member = defaultdict(list)
        for row in self.sheet if beside_all else ():
            for at in self.columns[Use.TIP]:
                by_member[self._member_in(row, at)].append(row.text(at))
        return {
            member: beside_all
            for member, own in by_member.items()
            if not chat_doubts.of_their_scale(own)
        }

    def _require_its_own_scale(self, row: Row, at: int, question: Question) -> None:
        if tips.may_be_one_chance(text := row.text(at), question):
            unclear = self._unclear_tips.get(self._member_in(row, at), {})
            if text in unclear:
                raise row.fault(at, unclear[text])

    def _tips(self, row: Row, question: Question) -> Iterator[Forecast]:
        for at, author, lead in self._tip_authors:
            sure = row.read(self._how_sure_at, self.single_chance)
            confidence = self.series.pick_confidence if sure is None else sure
            if self._is_a_tip(row.text(at)):
                self._require_its_own_scale(row, at, question)
                tip = row.need(at, partial(self.tip_in, question=question, confidence=confidence))
                yield self.forecast(row, at, question, tip, author, lead)

    def forecast(
        self,
        row: Row,
        at: int | None,
        question: Question,
        belief: Belief,
        author: str = "",
        lead: int | None = None,
    ) -> Forecast:
        self._require_a_fit(row, at, question, belief)
        column = self.at.get
        name = self.context.whose(author or self.words_in(row, column(Use.FORECASTER)))
        if row.text(column(Use.ROLE)) in (Role.SOURCE, Role.BOOKMAKER):
            self.batch.roles[name] = Role(row.text(column(Use.ROLE)))
        made_at, lead = self._timing(row, question, lead)
        entered = self.stamp(row, Use.ENTERED)
        if odds := row.read(column(Use.ODDS), cells.numbers):
            priced = replace(as_chances(belief), odds=odds)
            self._require_a_fit(row, column(Use.ODDS), question, priced)
        extras: dict[Use, Any] = {
            Use.ODDS: odds,
            Use.RANGE: row.read(column(Use.RANGE), partial(self._range_in, belief)),
            Use.EXACT_SCORE: row.read(column(Use.EXACT_SCORE), cells.goals),
            Use.PICK: row.read(column(Use.PICK), cells.flag),
        }
        return Forecast(
            forecaster=name,
            entered_at=entered.moment(self.zone) if entered else self.context.now,
            origin=self.layout.origin,
            made_at=made_at,
            lead=lead,
            vouched=bool(row.read(column(Use.VOUCHED), cells.flag)),
            belief=replace(
                belief, **{name: extras[use] for name, use in BELIEF_USES.items() if extras[use]}
            ),
            reasoning=row.text(column(Use.REASONING)),
        )

    def _require_a_fit(self, row: Row, at: int | None, question: Question, said: Belief) -> None:
        try:
            self.series.answer.checked_belief(said, question)
        except InputError as error:
            raise row.fault(at, error) from None

    @staticmethod
    def _range_in(belief: Belief, text: str) -> tuple[float, float]:
        ends = cells.numbers(text)
        if len(ends) != 2:
            raise InputError("There must be 2 numbers, such as 0.3|0.43.")
        return checked_range(as_chances(belief).probabilities[0], *ends)

    def _timing(
        self, row: Row, question: Question, lead: int | None
    ) -> tuple[datetime | None, int | None]:
        if lead is not None:
            return None, lead
        made = self.stamp(row, Use.MADE)
        if made is None:
            return None, row.read(self.at.get(Use.LEAD), cells.whole)
        return made.as_made(question.day, self.zone)
