"""Which result and reading stand: typed beats file, file beats model, and a newer its equal."""

from datetime import datetime

from msgspec.structs import replace

from forecastdesk.model import timing
from forecastdesk.model.records import Entry, Origin, Reading, Resolution
from forecastdesk.model.results import OPEN, adds_nothing, figures_in
from forecastdesk.model.series import Series
from forecastdesk.model.stations import kept_for_its_period
from forecastdesk.reconcile.plan import Clash, Holdings, Plan

_OUTRANKED = "results that the journal has from a better source"


def _counts(offered: Reading | None, held: Entry) -> bool:
    """Whether it is the day's reading now, or says the same as that."""
    return bool(offered and held.reading and offered.says_the_same(held.reading))


class ResultMerger:
    def __init__(self, plan: Plan, held: Holdings, now: datetime, overwrite: bool) -> None:
        self._plan, self._series, self._now, self._overwrite = plan, plan.series, now, overwrite
        self._readings = {reading.period: reading for reading in held.readings}
        self._beside = held.beside
        self._days = {entry.question.day: entry for entry in held.entries}

    def take(self, entry: Entry, held: Entry) -> None:
        if not (entry.reading or entry.resolution):
            return
        clash, after = Clash(held.question, held, entry), held
        remarks = len(self._plan.clashes), self._plan.left_out[_OUTRANKED]
        if entry.reading:
            after = self._with_reading(entry.reading, after, clash)
        counting = entry.reading if _counts(entry.reading, after) else None
        if entry.resolution:
            after = self._with_resolution(entry.resolution, after, held.deciding_fact, clash)
        elif counting and self._ends_the_mark(self._series, after, counting, clash):
            after = replace(after, resolution=None)

        before, is_clash = self._series.outcome_of(held), len(self._plan.clashes) > remarks[0]
        if after != held:
            is_news = before == OPEN and not held.deciding_fact
            (self._plan.new if is_news else self._plan.updated)["result"] += 1
            if not is_clash and before not in (OPEN, self._series.outcome_of(after)):
                self._plan.overturned.append(clash)
        elif not is_clash and self._plan.left_out[_OUTRANKED] == remarks[1]:
            self._plan.known["result"] += 1
        if counting:
            self._end_other_marks(counting, held)

    def _covered(self, reading: Reading, held: Entry) -> list[Entry]:
        """The row's day, and then the rest of a total. An export has a row for each of those."""
        if reading.span == 1 or self._plan.is_own_export:
            return [held]
        rest = (day for day in reading.days if day != held.question.day)
        return [held, *(self._days.get(d) or Entry(self._series.question_on(d)) for d in rest)]

    def _decided_with(self, covered: list[Entry]) -> list[tuple[Series, Entry]]:
        return [
            (series, days[held.question.day])
            for held in covered
            for series, days in self._beside
            if held.question.day in days
        ]

    def _end_other_marks(self, reading: Reading, held: Entry) -> None:
        """On the other days of a total, and in the station's other series."""
        if not reading.origin.is_first_hand:
            return
        covered = self._covered(reading, held)
        own = [(self._series, each) for each in covered[1:]]
        for series, marked in own + self._decided_with(covered):
            offered = Entry(marked.question, reading=reading)
            clash = Clash(marked.question, marked, offered, series)
            if self._ends_the_mark(series, marked, reading, clash):
                self._plan.updated["result"] += 1

    def _prevails(self, offered: Origin, ours: Origin, clash: Clash) -> bool:
        if not ours.outranks(offered):
            return True
        if not offered.is_first_hand:
            self._plan.left_out[_OUTRANKED] += 1
            return False
        if clash not in self._plan.clashes[-1:]:
            self._plan.clashes.append(clash)
        return self._overwrite

    def _confirms_the_model(
        self, offered: Reading | Resolution, ours: Reading | Resolution
    ) -> bool:
        """It must be stored though it says the same, since the model may yet say otherwise."""
        is_measured = offered.origin.is_first_hand and not self._plan.is_own_export
        return is_measured and not ours.origin.is_first_hand

    def _was_known_sooner(self, offered: Reading, ours: Reading) -> bool:
        """Only an export's unmarked days say when their reading came."""
        known = offered.known_at if self._plan.is_own_export else None
        return bool(known and ours.known_at and known < ours.known_at)

    def _with_reading(self, offered: Reading, held: Entry, clash: Clash) -> Entry:
        ours = self._readings.get(offered.period)
        if ours and ours.amount.is_lower_limit != offered.amount.is_lower_limit:
            if kept_for_its_period(ours, offered) is ours:
                return held
        elif ours and ours.amount.is_as_much_as(offered.amount):
            names_a_trace = offered.amount.is_trace and not ours.amount.is_trace
            is_better = names_a_trace or self._confirms_the_model(offered, ours)
            is_better |= self._was_known_sooner(offered, ours)
            if not is_better or ours.origin.outranks(offered.origin):
                return held if held.reading else replace(held, reading=ours)
        elif ours and not self._prevails(offered.origin, ours.origin, clash):
            return held
        elif (
            not offered.origin.is_first_hand and self._series.counting(offered, held) is not offered
        ):
            self._plan.left_out[_OUTRANKED] += 1
            return held

        covered = self._covered(offered, held)
        beside = [each for _, each in self._decided_with(covered)]
        known = offered.known_at or timing.reading_known_from(covered, beside, self._now)
        reading = replace(offered, known_at=known)
        self._readings[reading.period] = reading
        self._plan.readings.append(reading)
        return replace(held, reading=self._series.counting(reading, held))

    def _ends_the_mark(self, series: Series, held: Entry, reading: Reading, clash: Clash) -> bool:
        """Unless the mark outranks it, which is a clash only where the two disagree."""
        stated = held.resolution
        if not (stated and series.ends_the_mark(reading, held, given_under=self._series)):
            return False
        if series.measured_outcome(replace(held, reading=reading)) in (
            OPEN,
            series.outcome_of(held),
        ):
            ends = not stated.origin.outranks(reading.origin)
        else:
            ends = self._prevails(reading.origin, stated.origin, clash)
        if ends:
            self._plan.reopened.append(held.question.id)
        return ends

    def _with_resolution(
        self, offered: Resolution, held: Entry, ours: Resolution | Reading | None, clash: Clash
    ) -> Entry:
        outcome = self._series.outcome_of(held)
        if ours is not None:
            count = len(held.question.outcomes)
            # Figures from a lesser source are not worth a clash with an outcome that they bear out.
            is_lesser = ours.origin.outranks(offered.origin) and figures_in(held.result) is None
            known = offered.result if is_lesser else held.result
            confirms = offered.result.outcome_among(count) != OPEN and self._confirms_the_model(
                offered, ours
            )
            if adds_nothing(offered.result, known, outcome, count) and not confirms:
                return held
            if outcome != OPEN and not self._prevails(offered.origin, ours.origin, clash):
                return held
        known_at = offered.known_at or timing.known_from(held, self._now)
        resolution = replace(offered, known_at=known_at)
        self._plan.add_resolution(held.question, resolution)
        return replace(held, resolution=resolution)
