"""What tables of every kind share: how dates, forecasts and results are read from a row."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Any, ClassVar

from msgspec.structs import replace

from forecastdesk.exchange import cells, headings, stamps, words
from forecastdesk.exchange.doubts import ask_about_columns, only_one
from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    ChanceScale,
    Context,
    UnclearColumns,
    UnknownOutcome,
    mapping,
)
from forecastdesk.exchange.sheet import Row, Sheet, is_summary
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.uses import CHANCE_USES, NUMBER_USES, REPEATABLE, RESULT_USES, Use, Uses
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Belief, Chances, as_chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, checked_day, zone_named
from forecastdesk.model.progress import tracked
from forecastdesk.model.records import (
    YES_NO,
    Entry,
    Forecast,
    Question,
    Reading,
    Resolution,
    Role,
    fold,
)
from forecastdesk.model.results import OPEN, VOID, Result, goals_in, result_of
from forecastdesk.text import show, tips, typed

COMMON_USES = frozenset(
    {
        *(Use.DATE, Use.YEAR, Use.MONTH, Use.DAY, Use.CUTOFF, Use.TAGS, Use.NOTE),
        *(Use.FORECASTER, Use.PROBABILITY, Use.AGAINST, Use.CONFIDENCE, Use.TIP),
        *(Use.MADE, Use.LEAD, Use.REASONING, Use.VOUCHED, Use.OUTCOME, Use.KNOWN),
    }
)

_STAMPED = (Use.DATE, Use.MADE, Use.CUTOFF, Use.KNOWN, Use.ENTERED, Use.UNTIL, *NUMBER_USES)


_NAME_THE_QUESTION = {Use.DATE, Use.MATCH, Use.HOME, Use.AWAY}
_NUMBERS = {Use.PX, Use.P2, Use.AWAY_GOALS, Use.TIME, Use.SPAN, Use.LEAD, Use.MADE, Use.KNOWN}


def _is_among(values: set[str], at: int, row: list[str]) -> bool:
    return fold(row[at]) in values


def _unless_among(values: set[str], at: int, row: list[str]) -> str:
    return "" if _is_among(values, at, row) else row[at]


class TableReader(ABC):
    title: ClassVar[str]
    needs: ClassVar[str]  # the columns without which there is nothing to import, in words
    uses: ClassVar[frozenset[Use]]  # those that this kind of table can have
    exported: ClassVar[str]  # the uses of an export's first columns
    shifts_days: ClassVar[bool] = False  # whether it follows a heading's "tomorrow"
    # A sheet for members to fill in: its first line, and the columns that name each question.
    tip_guide: ClassVar[str]
    tip_columns: ClassVar[tuple[str, ...]]

    def __init__(self, sheet: Sheet, uses: Uses, layout: Layout, context: Context) -> None:
        self.batch = Batch(
            notes=list(layout.notes),
            infer_rounds=layout.infer_rounds,
            is_own_export=layout.is_own_export,
        )
        self.sheet = layout.prepare(sheet, self.batch)
        self.layout, self.context, self.series = layout, context, context.series
        self.zone = zone_named(layout.zone) if layout.zone else self.series.zone
        self.columns: dict[Use, list[int]] = defaultdict(list)
        for at, use in sorted(uses.items()):
            self.columns[use].append(at)
        self.at = {use: found[0] for use, found in self.columns.items()}
        self.contradictions = 0
        self._meanings = {fold(value): meaning for value, meaning in context.options.means}
        stamped = [self.at[use] for use in (Use.DATE, Use.TIME, Use.HOUR) if use in self.at]
        if any(self.heading(at).is_utc for at in stamped):
            self.zone = zone_named("UTC")
        self._rewrite_cells()

    def heading(self, at: int) -> ParsedHeading:
        return headings.parse(self.sheet.headings[at])

    def _rewrite_cells(self) -> None:
        if Use.DATE in self.at and (
            spell := stamps.spelled_out(self.sheet.column(self.at[Use.DATE]))
        ):
            self.sheet = self.sheet.rewritten(
                self.at[Use.DATE], lambda row: spell(row[self.at[Use.DATE]])
            )
        # Under the outcome, any value can be given a meaning. Elsewhere a word can mean "nothing".
        nothing = {value for value, meaning in self._meanings.items() if fold(meaning) == "open"}
        for use, columns in self.columns.items() if nothing else ():
            for at in columns:
                if use in _NAME_THE_QUESTION:
                    self._leave_out(partial(_is_among, nothing, at))
                elif use in CHANCE_USES | RESULT_USES | _NUMBERS:
                    self.sheet = self.sheet.rewritten(at, partial(_unless_among, nothing, at))

    def _leave_out(self, is_unknown: Callable[[list[str]], bool]) -> None:
        kept = self.sheet.where(lambda row: not is_unknown(row))
        count = len(self.sheet.rows) - len(kept.rows)
        self.batch.left_out["rows whose day or sides are not known"] += count
        self.sheet = kept

    @abstractmethod
    def is_complete(self) -> bool:
        """Whether the columns say enough for this kind of series."""

    @abstractmethod
    def entries_in(self, row: Row) -> Iterator[Entry]: ...

    def read(self) -> Batch:
        self._check_columns()
        self.order = self.context.options.dates or stamps.order_of(
            (row[at] for use in _STAMPED for at in self.columns[use] for row in self.sheet.rows),
            self.layout.dates,
        )
        rows = list(self.sheet)
        collector = QuestionCollector(
            self.series, self.at.get(Use.DATE, self.at.get(Use.DAY)), Use.ENTERED in self.at
        )
        for row in tracked(rows, "Reading rows", self.context.progress):
            if self._is_remark(row):
                self.batch.left_out["lines that hold only a remark or a total"] += 1
                continue
            try:
                self._check_width(row)
                for entry in list(self.entries_in(row)):
                    collector.add(entry, row)
            except BadCell as error:
                self.batch.bad_rows.append(error)
        ask_about_columns(rows, self.batch.bad_rows)
        self.batch.entries = collector.entries()
        return self.batch

    def _check_columns(self) -> None:
        for use, found in self.columns.items():
            if len(found) > 1 and use not in REPEATABLE:
                raise only_one(self.sheet, use, found)
        for at in (at for use in CHANCE_USES | RESULT_USES for at in self.columns[use]):
            if self.heading(at).has("tomorrow", "yesterday") and not self.shifts_days:
                raise UnclearColumns(
                    f"“{self.sheet.headings[at]}” is for another day than its row. Move its "
                    "values to that day's row, and take the word out of the heading."
                )
        if not self.is_complete():
            raise UnclearColumns(f"No column was recognised as {self.needs}.")
        if not (self._has_dates or self.context.options.date):
            question = "No column was recognised as the date. Which day are all of these for?"
            raise Ambiguous(question, "date", [])

    @property
    def _has_dates(self) -> bool:
        return Use.DATE in self.at or {Use.YEAR, Use.MONTH, Use.DAY} <= self.at.keys()

    def _is_remark(self, row: Row) -> bool:
        first = next(filter(None, row.cells), "")
        if first.startswith("#") and not stamps.is_date(row.text(self.at.get(Use.DATE))):
            return True
        if row.text(self.at.get(Use.DATE, self.at.get(Use.YEAR)))[:1].isdigit():
            return False
        alone = self._has_dates and sum(map(bool, row.cells)) == 1 and not stamps.is_date(first)
        return alone or is_summary(row.cells)

    def _check_width(self, row: Row) -> None:
        surplus = next(filter(None, row.cells[len(self.sheet.headings) :]), "")
        if surplus:
            reason = "The row has more cells than the header. Is a decimal comma unquoted?"
            raise BadCell(row.line, f"after {self.sheet.headings[-1]}", surplus, reason)

    def stamp(self, row: Row, use: Use) -> Stamp | None:
        at = self.at.get(use)
        return None if at is None else row.read(at, lambda text: stamps.stamp(text, self.order))

    def when(self, row: Row) -> Stamp:
        """The row's day, and its time if one is given."""
        if Use.DATE in self.at:
            found = row.need(self.at[Use.DATE], lambda text: stamps.stamp(text, self.order))
        elif self._has_dates or self.context.options.date is None:
            found = Stamp(self._day_from_parts(row))
        else:
            found = Stamp(self.context.options.date)
        at = self.at.get(Use.TIME, self.at.get(Use.HOUR))
        clock = row.read(at, stamps.time_of_day)
        if clock is None:
            return found
        day = found.day + DAY if stamps.is_end_of_day(row.text(at)) else found.day
        return Stamp(day, clock, found.zone)

    def _day_from_parts(self, row: Row) -> date:
        year, day = (row.need(self.at[use], cells.whole) for use in (Use.YEAR, Use.DAY))
        month = row.need(
            self.at[Use.MONTH],
            lambda text: stamps.month_numbers().get(fold(text)) or cells.whole(text),
        )
        try:
            return checked_day(date(year, month, day))
        except (ValueError, InputError):
            raise row.fault(self.at[Use.DAY], f"There is no day {year}-{month}-{day}.") from None

    def question(self, row: Row, day: date, **details: Any) -> Question:
        if cutoff := self.stamp(row, Use.CUTOFF):
            details["cutoff"] = self._end_of(cutoff)
        if Use.TAGS in self.at:
            details["tags"] = typed.tags(",".join(self._texts(row, Use.TAGS)))
        if Use.NOTE in self.at:
            details["note"] = "\n".join(self._texts(row, Use.NOTE))
        if names := row.read(self.at.get(Use.OUTCOMES), cells.parts):
            details["outcomes"] = tuple(names)
        question = self.series.question_on(day, link=row.text(self.at.get(Use.ID)), **details)
        try:
            return self.series.checked_question(question)
        except InputError as error:
            named = next((u for u in (Use.OUTCOMES, Use.HOME, Use.TITLE) if u in self.at), Use.DATE)
            raise row.fault(self.at.get(named), error) from None

    def _texts(self, row: Row, use: Use) -> list[str]:
        texts = (row.text(at) for at in self.columns[use])
        blanks = ("",) if self.layout.is_own_export else ("", "NA", "NaN")
        return [text for text in texts if text not in blanks]

    def _end_of(self, stamp: Stamp) -> datetime:
        return stamp._replace(clock=stamp.clock or time(23, 59, 59)).moment(self.zone)

    def stated(self, row: Row, question: Question) -> int | None:
        return row.read(self.at.get(Use.OUTCOME), partial(self._outcome, row, question))

    def _outcome(self, row: Row, question: Question, text: str) -> int | None:
        if fold(text) in self._meanings:
            return cells.outcome(self._meanings[fold(text)], question)
        word = cells.word_in(text)
        if self.layout.is_own_export or word in map(fold, question.outcomes):
            return cells.outcome(text, question)
        is_verdict = self.heading(self.at[Use.OUTCOME]).has("correct")
        if word in words.WON | words.RIGHT or (is_verdict and word in words.YES):
            return self.verdict(row, question, is_won=True)
        if word in words.LOST | (words.WRONG - words.NO) or (is_verdict and word in words.NO):
            return self.verdict(row, question, is_won=False)
        return self.plain_outcome(text, question)

    def plain_outcome(self, text: str, question: Question) -> int | None:
        return cells.outcome(text, question)

    def verdict(self, row: Row, question: Question, *, is_won: bool) -> int:
        """The outcome that "won" or "wrong" stands for: it is said of the pick, if there is one."""
        picks = self.columns[Use.TIP]
        if len(picks) > 1 or (len(question.outcomes) > 2 and picks):
            name = self.sheet.headings[self.at[Use.OUTCOME]]
            raise Ambiguous(
                f"“{name}” seems to say whether a tip was right, and not what happened.",
                "map",
                [mapping(f"Do not use “{name}”", (None, name))],
            )
        if picks:
            tip = tips.read_tip(row.text(picks[0]), question, self.series.pick_confidence)
            chances = as_chances(tip).probabilities
            backed = chances.index(max(chances))
        elif question.outcomes == YES_NO and not self._leans_against(row):
            backed = 0
        else:
            raise UnknownOutcome(question.outcomes, "It does not say what happened.")
        return backed if is_won else 1 - backed

    def _leans_against(self, row: Row) -> bool:
        """Of 30%, "right" may mean that it did not happen. "Won" is said of the thing itself."""
        if cells.word_in(row.text(self.at[Use.OUTCOME])) in words.WON | words.LOST:
            return False
        chance = row.read(
            self.at.get(Use.PROBABILITY), partial(cells.chance, scale=self._single_scale)
        )
        return chance is not None and chance < 0.5

    def ask_which_says_what_happened(self, measure: Use) -> None:
        chosen = {heading for _, heading in self.context.options.map}
        figure, outcome = (self.sheet.headings[self.at[use]] for use in (measure, Use.OUTCOME))
        if chosen.isdisjoint({figure, outcome}):
            rows = show.count(self.contradictions, "row")
            question = f"In {rows}, “{figure}” and “{outcome}” disagree. Which says what happened?"
            replies = [mapping(figure, (None, outcome)), mapping(outcome, (None, figure))]
            raise Ambiguous(question, "map", replies)

    def known_at(self, row: Row) -> datetime | None:
        known = self.stamp(row, Use.KNOWN)
        return known and min(self._end_of(known), self.context.now)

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
            if measured != OPEN:
                self.contradictions += measured != stated
                stated = None
        result = score if stated is None else result_of(stated, goals_in(score))
        return Resolution(result, self.layout.origin, self.known_at(row)) if result else None

    @cached_property
    def _single_scale(self) -> ChanceScale:
        columns = [
            at for use in (Use.PROBABILITY, Use.AGAINST, Use.CONFIDENCE) for at in self.columns[use]
        ]
        return (
            self.context.options.scale
            or self.layout.scale
            or cells.scale_of_singles(
                (row[at] for row in self.sheet.rows if not is_summary(row) for at in columns),
                all(self.heading(at).has("percent") for at in columns),
            )
        )

    @cached_property
    def _single_authors(self) -> list[tuple[int, str, int | None]]:
        """Each probability column with its author, empty for the row's own, and its lead."""
        titles = {
            at: self.sheet.headings[at]
            for at in self.columns[Use.PROBABILITY] + self.columns[Use.AGAINST]
        }
        authors = {at: self.heading(at).author for at in titles}
        leads = {at: headings.parse(title).lead for at, title in titles.items()}
        several = len(set(authors.values())) > 1 or len(set(leads.values())) < len(titles)
        if several and len({(authors[at], leads[at]) for at in titles}) < len(titles):
            authors = titles
        return [(at, authors[at] if several else "", leads[at]) for at in titles]

    def single_forecasts(self, row: Row, question: Question) -> Iterator[Forecast]:
        """From the columns that hold the chance of the first of two outcomes, or all chances."""
        yield from self._tips(row, question)
        for at, author, lead in () if self.columns[Use.TIP] else self._single_authors:
            chance = row.read(at, partial(cells.chance, scale=self._single_scale))
            if chance is not None:
                chance = round(1 - chance, 12) if at in self.columns[Use.AGAINST] else chance
                yield self.forecast(
                    row, at, question, Chances(typed.both_sides(chance)), author, lead
                )
        at_all = self.at.get(Use.CHANCES)
        if chances := row.read(at_all, lambda text: typed.chance_set(cells.parts(text))):
            yield self.forecast(row, at_all, question, Chances(chances))

    @cached_property
    def _confidence_at(self) -> int | None:
        """Beside a pick, a percentage may be how sure the pick is, and not the chance of a yes."""
        if Use.CONFIDENCE in self.at:
            return self.at[Use.CONFIDENCE]
        chances = self.columns[Use.PROBABILITY]
        if len(chances) == 1 and self.heading(chances[0]).has("confidence"):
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

    def _tips(self, row: Row, question: Question) -> Iterator[Forecast]:
        for at in self.columns[Use.TIP]:
            sure = None
            if self._confidence_at is not None:
                sure = row.read(
                    self._confidence_at, partial(cells.chance, scale=self._single_scale)
                )
            read = partial(
                tips.read_tip, question=question, confidence=sure or self.series.pick_confidence
            )
            if not cells.is_missing(row.text(at)):
                is_one_of_several = len(self.columns[Use.TIP]) > 1
                author = self.heading(at).author if is_one_of_several else ""
                yield self.forecast(row, at, question, row.need(at, read), author)

    def forecast(
        self,
        row: Row,
        at: int | None,
        question: Question,
        belief: Belief,
        author: str = "",
        lead: int | None = None,
    ) -> Forecast:
        if isinstance(belief, Chances) and len(belief.probabilities) != len(question.outcomes):
            raise row.fault(at, f"There must be {len(question.outcomes)} chances.")
        column = self.at.get
        name = self.context.whose(author or row.text(column(Use.FORECASTER)))
        if row.text(column(Use.ROLE)) in (Role.SOURCE, Role.BOOKMAKER):
            self.batch.roles[name] = Role(row.text(column(Use.ROLE)))
        made_at, lead = self._timing(row, question, lead)
        entered = self.stamp(row, Use.ENTERED)
        extras: dict[str, Any] = {
            "odds": self._numbers(row, Use.ODDS, len(question.outcomes)),
            "range": self._numbers(row, Use.RANGE, 2),
            "exact_score": row.read(column(Use.EXACT_SCORE), cells.goals),
        }
        return Forecast(
            forecaster=name,
            entered_at=entered.moment(self.zone) if entered else self.context.now,
            origin=self.layout.origin,
            made_at=made_at,
            lead=lead,
            vouched=bool(row.read(column(Use.VOUCHED), cells.flag)),
            belief=replace(belief, **{key: value for key, value in extras.items() if value}),
            reasoning=row.text(column(Use.REASONING)),
        )

    def _numbers(self, row: Row, use: Use, count: int) -> Sequence[float] | None:
        values = row.read(self.at.get(use), cells.numbers)
        if values and len(values) != count:
            raise row.fault(self.at[use], f"There must be {count} numbers.")
        return values

    def _timing(
        self, row: Row, question: Question, lead: int | None
    ) -> tuple[datetime | None, int | None]:
        if lead is not None:
            return None, lead
        made = self.stamp(row, Use.MADE)
        if made is None:
            return None, row.read(self.at.get(Use.LEAD), cells.whole)
        # A date alone gives a lead and no time, unless even its start is too late.
        has_time = made.clock is not None and (made.zone or made.clock != time(0))
        known = self.stamp(row, Use.KNOWN)
        deadline = min(question.cutoff, self._end_of(known)) if known else question.cutoff
        if has_time or made.moment(self.zone) > deadline:
            return made.moment(self.zone), None
        return None, (question.day - made.day).days
