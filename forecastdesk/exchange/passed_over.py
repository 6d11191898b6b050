"""Columns that nothing was made of, though the rest would then score differently."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from forecastdesk.exchange import headings, stamps
from forecastdesk.exchange.options import Ambiguous, Context, mapping
from forecastdesk.exchange.roles import awaits_outcomes, teams_in
from forecastdesk.exchange.shapes import Values
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import READING_USES, Use, Uses
from forecastdesk.exchange.vocabulary import vocabulary
from forecastdesk.exchange.words import YES
from forecastdesk.text import show
from forecastdesk.text.outcome_words import teams_backed, word_in
from forecastdesk.text.sides import SideFinder
from forecastdesk.text.tips import can_only_be_a_tip

_OF_A_FORECAST = {"tip", "me", "prediction", "chance", "percent", "high", "low", "win"}


def ask_about(sheet: Sheet, uses: Uses, unused: Sequence[int], context: Context) -> None:
    """`unused` are filled, and the user has not said that they are to be ignored."""
    table = _Table(sheet, uses, context)
    plain = [at for at in unused if table.heading(at).concepts <= _OF_A_FORECAST]
    if context.series.schedule.has_sides:
        table.ask_about_tipsters([at for at in plain if table.holds_tips(at)])
    flags = [at for at in unused if Values(sheet, at).look_like("flag")]
    if not (context.series.schedule.has_sides or table.columns(Use.TIP, Use.OUTCOME, Use.VALUE)):
        table.ask_what_happened([at for at in flags if not table.heading(at).element])
    for at in unused:
        values = Values(sheet, at)
        if at in flags:
            table.ask_about_flags(at)
        elif (
            at in plain
            and values.sample
            and values.look_like("number")
            and not table.heading(at).unit
        ):
            table.ask_about_figures(at)


@dataclass(frozen=True)
class _Table:
    sheet: Sheet
    uses: Uses
    context: Context

    def heading(self, at: int) -> headings.ParsedHeading:
        return self.sheet.parsed[at]

    def columns(self, *uses: Use) -> list[int]:
        return [at for at, use in self.uses.items() if use in uses]

    def holds_tips(self, at: int) -> bool:
        """Picks and scores, or the names of the sides."""
        if re.fullmatch(vocabulary().values["town"], self.sheet.headings[at]):
            return False
        values = Values(self.sheet, at)
        are_tips = (
            can_only_be_a_tip(text) or bool(teams_backed(text, self._finder))
            for text in values.sample
        )
        is_other = values.look_like("flag") or all(map(stamps.is_plainly_a_date, values.sample))
        return sum(are_tips) > len(values.sample) / 2 and not is_other

    @cached_property
    def _finder(self) -> SideFinder:
        return SideFinder.of(teams_in(self.sheet, self.columns), self.context.series.aids.aliases)

    def ask_about_tipsters(self, found: list[int]) -> None:
        """One such column alone is as likely the half-time score."""
        tips = self.columns(Use.TIP)
        if found and len(found + tips) > 1:
            names = [self.sheet.headings[at] for at in found]
            replies = [
                mapping("Yes", *((Use.TIP, self.sheet.headings[at]) for at in found + tips)),
                mapping("No, do not use them", *((None, name) for name in names)),
            ]
            listed = show.first_few([f"“{name}”" for name in names], 8)
            raise Ambiguous(f"Are there people's tips under {listed}?", "map", replies)

    def ask_about_flags(self, at: int) -> None:
        chances, results = self.columns(Use.PROBABILITY), self.columns(Use.OUTCOME)
        if self.context.series.schedule.has_sides or self.columns(Use.TIP) or not results:
            return
        if self.heading(results[0]).is_of_rain and not self.context.series.tie:
            other = self.sheet.headings[results[0]]
            raise _is_it(
                self.sheet,
                at,
                f"what happened, and not “{other}”",
                (Use.OUTCOME, at),
                (None, results[0]),
            )
        if headings.say_how_sure([self.sheet.headings[each] for each in chances]):
            what = f"what “{self.sheet.headings[chances[0]]}” is sure of"
            raise _is_it(self.sheet, at, what, (Use.TIP, at))

    def ask_what_happened(self, flags: list[int]) -> None:
        """A habit's sheet may note the day's rain, which alone would make it a rain series."""
        chances, options = self.columns(Use.PROBABILITY), self.context.options
        names, readings = self.sheet.headings, self.columns(*READING_USES)
        is_open = self.context.event_is_open and not options.kind
        is_of_rain = any(self.heading(at).is_of_rain for at in chances)
        is_unclear = not self.context.series.tie or (is_open and not is_of_rain)
        if awaits_outcomes(self.sheet) and not self.context.series.tie:
            # Where nothing has happened yet, all may be open.
            flags = [at for at in flags if YES & set(map(word_in, self.sheet.column(at)))]
        if not (flags and chances and is_unclear):
            return
        unread = [(None, names[at]) for at in readings]
        replies = [mapping(f"“{names[at]}”", (Use.OUTCOME, names[at]), *unread) for at in flags]
        rest = "The weather that was measured" if readings else "Something else"
        replies.append(mapping(rest, *((None, names[at]) for at in flags)))
        raise Ambiguous(f"What is “{names[chances[0]]}” the chance of?", "map", replies)

    def ask_about_figures(self, at: int) -> None:
        tips, others = self.columns(Use.TIP), self.columns(Use.PROBABILITY, Use.ESTIMATE)
        are_percent = Values(self.sheet, at).look_like("percent")
        if len(tips) == 1 and not (others or self.columns(Use.CONFIDENCE)):
            is_likely = are_percent or self.heading(at).has("chance")
            if is_likely or Values(self.sheet, tips[0]).look_like("flag"):
                raise _is_it(self.sheet, at, "how sure each pick is", (Use.CONFIDENCE, at))
        elif (
            others
            and not self.columns(Use.FORECASTER)
            and (are_percent or self._has_company(others))
        ):
            every = ((self.uses[others[0]], each) for each in (at, *others))
            what = f"a forecast, beside “{self.sheet.headings[others[0]]}”"
            raise _is_it(self.sheet, at, what, *every)

    def _has_company(self, forecasts: list[int]) -> bool:
        """A lone column that says whose it is has others beside it, and so may those mapped."""
        options, first = self.context.options, self.heading(forecasts[0])
        if forecasts[1:]:
            return sum(use is self.uses[forecasts[0]] for use, _ in options.map) > 1
        return bool(first.author or first.concepts == {"me"}) and not options.forecaster


def _is_it(sheet: Sheet, at: int, what: str, *if_so: tuple[Use | None, int]) -> Ambiguous:
    name = sheet.headings[at]
    replies = [
        mapping("Yes", *((use, sheet.headings[column]) for use, column in if_so)),
        mapping("No, do not use it", (None, name)),
    ]
    return Ambiguous(f"Is “{name}” {what}?", "map", replies)
