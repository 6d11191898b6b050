"""What the reader of each kind of table builds on, and how a row says what happened."""

import re
from datetime import datetime
from functools import cached_property, partial
from typing import ClassVar

from forecastdesk.exchange import cells, words
from forecastdesk.exchange.doubts import is_many
from forecastdesk.exchange.options import (
    Ambiguous,
    Context,
    UnclearColumns,
    UnknownOutcome,
    mapping,
)
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.tables.forecasts import ForecastReader
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.exchange.vocabulary import vocabulary
from forecastdesk.model.beliefs import NO_FAVOURITE, as_chances
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question, Reading, Resolution
from forecastdesk.model.results import OPEN, VOID, Result, goals_in, had_extra_time, result_of
from forecastdesk.model.series import Series
from forecastdesk.text import show
from forecastdesk.text.outcome_words import LOST, WET_OR_DRY, WON, word_in

COMMON_USES = frozenset(
    {
        *(Use.DATE, Use.YEAR, Use.MONTH, Use.DAY, Use.CUTOFF, Use.TAGS, Use.NOTE),
        *(Use.FORECASTER, Use.PROBABILITY, Use.AGAINST, Use.CONFIDENCE, Use.TIP),
        *(Use.MADE, Use.LEAD, Use.REASONING, Use.VOUCHED, Use.OUTCOME, Use.KNOWN),
    }
)


class TableReader(ForecastReader):
    title: ClassVar[str]
    uses: ClassVar[frozenset[Use]]  # those that this kind of table can have
    exported: ClassVar[str]  # the uses of an export's first columns
    # A sheet for members to fill in: the columns that name each question.
    tip_columns: ClassVar[tuple[str, ...]]

    @classmethod
    def exported_for(cls, series: Series) -> str:
        return cls.exported

    @classmethod
    def check_fit(cls, sheet: Sheet, uses: Uses, context: Context) -> None:
        """Refuses, before any question, a table that has nothing for the series."""

    def ask_about_ticks(self) -> None:
        """Of a daily series whose table marks only the days on which it happened."""
        at, entries = self.at.get(Use.OUTCOME), self.batch.entries
        if at is None or (blank := self.blank_in(at)) is None:
            return
        is_lacking = any(self.batch.left_out.values()) or any(
            self.series.is_due(entry, self.context.now) for entry in entries
        )
        if is_lacking and set(map(self.series.outcome_of, entries)) <= {0, OPEN}:
            finding = f"“{self.sheet.headings[at]}” never says no."
            self.ask_about_blanks(finding, "It did not happen", "no", blank)

    def stated(self, row: Row, question: Question) -> int | None:
        return row.read(self.at.get(Use.OUTCOME), partial(self._outcome, row, question))

    @cached_property
    def _outcome_heading(self) -> tuple[str, bool, bool]:
        """Its words, whether they speak of being right, and whether they ask for the answer."""
        at = self.at[Use.OUTCOME]
        name = self.sheet.headings[at]
        is_the_answer = bool(re.search(vocabulary().values["answer"], name))
        return name, self.heading(at).has("correct"), is_the_answer

    def _outcome(self, row: Row, question: Question, text: str) -> int | None:
        word = word_in(text)
        is_plain = self.layout.is_own_export or text in self._meanings.values()
        name, is_verdict, is_the_answer = self._outcome_heading
        is_of_a_pick = is_verdict and not is_the_answer and row.text(self.at.get(Use.TIP))
        is_named = word in map(fold, question.outcomes)
        if is_the_answer and question.is_yes_no and word in words.YES | words.NO:
            may_judge = word.isdigit() or (name.endswith("?") and word.isalnum())
            if is_verdict and may_judge and not is_plain and self.columns[Use.TIP]:
                raise UnclearColumns(
                    f"“{name}” may say what happened, or whether the pick was right. "
                    "Head it “Outcome” for the first, or “Correct” for the second."
                )
            is_named |= word.isalnum()  # a tick judges the pick
        if is_plain or word in WET_OR_DRY or (is_named and not is_of_a_pick):
            return cells.outcome(text, question)
        if word in words.CAME_OFF or (is_verdict and word in words.YES):
            return self.verdict(row, question, is_won=True)
        if word in words.FAILED or (is_verdict and word in words.NO):
            return self.verdict(row, question, is_won=False)
        return self.plain_outcome(text, question)

    def plain_outcome(self, text: str, question: Question) -> int | None:
        return cells.outcome(text, question)

    def verdict(self, row: Row, question: Question, *, is_won: bool) -> int:
        """The outcome that "won" or "wrong" stands for: it is said of the pick, if there is one."""
        picks = self.columns[Use.TIP]
        if len(picks) > 1 or (len(question.outcomes) > 2 and picks):
            raise self._is_no_result()
        backed = NO_FAVOURITE
        if picks:  # read as a pick, however little it is trusted
            backed = as_chances(self.tip_in(row.text(picks[0]), question, 1)).favourite
        elif question.is_yes_no and not self._leans_against(row, question):
            backed = 0
        _, is_verdict, _ = self._outcome_heading
        if backed == NO_FAVOURITE and not picks and is_verdict:
            raise self._is_no_result()
        if backed == NO_FAVOURITE:
            raise UnknownOutcome(question.outcomes, "It does not say what happened.")
        return backed if is_won else 1 - backed

    def _is_no_result(self) -> Ambiguous:
        name = self.sheet.headings[self.at[Use.OUTCOME]]
        return Ambiguous(
            f"“{name}” seems to say whether a tip was right, and not what happened.",
            "map",
            [mapping(f"Do not use “{name}”", (None, name))],
        )

    def _leans_against(self, row: Row, question: Question) -> bool:
        """Of 30%, "right" may mean that it did not happen. "Won" is said of the thing itself."""
        if word_in(row.text(self.at[Use.OUTCOME])) in WON | LOST:
            return False
        said = (as_chances(each.belief) for each in self.single_forecasts(row, question))
        return any(each.favourite == 1 for each in said)

    @property
    def is_often_contradicted(self) -> bool:
        """Then a column is more likely misread than its rows mistyped."""
        return is_many(self.contradictions, len(self.batch.entries), least=2)

    def ask_which_says_what_happened(self, measure: Use) -> None:
        figure, outcome = (self.sheet.headings[self.at[use]] for use in (measure, Use.OUTCOME))
        if self.chosen.keys().isdisjoint({self.at[measure], self.at[Use.OUTCOME]}):
            rows = show.count(self.contradictions, "row")
            question = f"In {rows}, “{figure}” and “{outcome}” disagree. Which says what happened?"
            replies = [mapping(figure, (None, outcome)), mapping(outcome, (None, figure))]
            raise Ambiguous(question, "map", replies)

    def known_at(self, row: Row) -> datetime | None:
        known = self.stamp(row, Use.KNOWN)
        return known and known.known_by(self.zone, self.series.zone, self.context.now)

    def resolution(
        self,
        row: Row,
        question: Question,
        score: Result | None = None,
        reading: Reading | None = None,
    ) -> Resolution | None:
        """What the row says happened. What it has measured outranks that, unless it is void."""
        stated = self.stated(row, question)
        if row.read(self.at.get(Use.MARKED), cells.flag):
            stated = OPEN if stated is None else stated
        elif stated is not None and stated != VOID:
            count = len(question.outcomes)
            measured = self.series.answer.outcome(score, reading, self.series.tie, count)
            can_overrule = reading.can_overrule(stated, measured) if reading else measured != OPEN
            if measured == stated or can_overrule:
                self.contradictions += measured != stated
                stated = None
            elif reading and Use.MARKED in self.at and Use.UNTIL in self.at:
                stated = None  # it followed from the reading, under another threshold
        result = (
            score if stated is None else result_of(stated, goals_in(score), had_extra_time(score))
        )
        return Resolution(result, self.layout.origin, self.known_at(row)) if result else None
