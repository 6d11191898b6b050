"""The scoreline model's view of one match, before and after calibration to a target group."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from forecastdesk.estimators import scorelines
from forecastdesk.model.arrays import Floats, SeriesArrays
from forecastdesk.model.beliefs import Goals
from forecastdesk.model.records import match_outcomes, title_of
from forecastdesk.model.results import OPEN, FinalScore, has_a_draw
from forecastdesk.review import scoreline_model, sentences
from forecastdesk.review.figure import (
    FURTHER_INKS,
    Axis,
    AxisScale,
    Bars,
    Cells,
    Figure,
    Ink,
    Line,
    Spots,
    named_axis,
)
from forecastdesk.review.record import Comparison, Record, mean
from forecastdesk.text import show

COMMON_SCORES: tuple[Goals, ...] = ((1, 0), (0, 0), (1, 1), (0, 1), (2, 1), (2, 0))
_SHOWN_GOALS = 6
_GAPS = np.linspace(-500, 500, 101)


def too_little_history(data: SeriesArrays) -> str:
    known = show.count(scoreline_model.scores_known(data), "match")
    return (
        f"The scoreline model needs {scorelines.ENOUGH_HISTORY} matches with a score, and this "
        f"series has {known}. Import earlier seasons to give it a history."
    )


@dataclass(frozen=True)
class MatchView:
    data: SeriesArrays
    model: scoreline_model.Model
    home: str
    away: str
    neutral: bool
    has_draws: bool = True

    @cached_property
    def _gap(self) -> float:
        return self.model.ratings.gap(self.home, self.away, self.neutral)

    @cached_property
    def _played(self) -> scoreline_model.Target:
        aids = self.data.series.aids
        group = scoreline_model.target(self.data, self.model, aids.target_tag, aids.target_strength)
        known = ~np.isnan(self.model.goals[group.rows, 0])
        return scoreline_model.Target(group.rows[known], group.before[known], group.after[known])

    @cached_property
    def _surprises(self) -> Floats:
        return scorelines.surprises(self._played.before, self.model.goals[self._played.rows])

    @cached_property
    def shifts(self) -> scorelines.Shifts | None:
        enough = len(self._played.rows) >= scorelines.ENOUGH_TARGETS
        return scorelines.Shifts.of(self._surprises) if enough else None

    def _calibrated(self, grids: Floats) -> Floats:
        strength = self.data.series.aids.target_strength
        return self.shifts.applied(grids, strength) if self.shifts else grids

    @cached_property
    def before(self) -> Floats:
        return np.asarray(self.model.grids(np.array([self._gap]), self.neutral)[0])

    @cached_property
    def after(self) -> Floats:
        return self._calibrated(self.before)

    def advice(self) -> str:
        def best(grid: Floats) -> str:
            tip, points = scorelines.best_tip(
                grid, self.data.series.answer.pool, has_draws=self.has_draws
            )
            count = len(match_outcomes(has_draws=self.has_draws))
            aside = " beside your chances" if FinalScore(tip).outcome_among(count) == OPEN else ""
            return f"{show.goals(tip)}{aside}, worth {show.number(points, 2)} points on average"

        text = f"Best tip for {title_of('', self.home, self.away)}: {best(self.after)}."
        if self.shifts:
            text += f" Before calibration: {best(self.before)}."
        new = list(filter(self.model.ratings.is_newcomer, (self.home, self.away)))
        return text + (f" With no results, {show.listed(new)} counts as a newcomer." if new else "")

    def grid(self) -> Figure:
        home, away = np.indices((_SHOWN_GOALS, _SHOWN_GOALS)).reshape(2, -1)
        chance, before = self.after[home, away], self.before[home, away]
        pool = self.data.series.answer.pool
        worth = scorelines.expected_points(self.after, pool, self.has_draws)[home, away]
        goals, x, y = list(map(str, range(_SHOWN_GOALS))), away.astype(float), home.astype(float)
        sides = scorelines.home_draw_away(self.after)
        names = [self.home, "draw", self.away] if self.has_draws else [self.home, self.away]
        shares = zip(
            names, sides if self.has_draws else scorelines.going_through(sides), strict=True
        )

        def text(at: int) -> str:
            earlier = f" ({show.percent(before[at], 1)} before calibration)" if self.shifts else ""
            return (
                f"{show.goals((home[at], away[at]))}: {show.percent(chance[at], 1)}{earlier}\n"
                f"As a tip: {show.number(worth[at], 2)} points on average"
            )

        return Figure(
            "Chance of each scoreline",
            ", ".join(f"{name} {show.percent(share)}" for name, share in shares) + ".",
            named_axis(goals, f"Goals for {self.away}"),
            named_axis(goals, f"Goals for {self.home}", downwards=True),
            [
                Cells(
                    x,
                    y,
                    0.55 * chance / chance.max(),
                    Ink.OWN,
                    texts=[show.percent(p) for p in chance],
                )
            ],
            Spots(x, y, text),
        )

    def curves(self) -> Figure:
        before = self.model.grids(_GAPS, self.neutral)
        after, lines = self._calibrated(before), []
        for (home, away), ink in zip(COMMON_SCORES[:5], (Ink.OWN, *FURTHER_INKS), strict=False):
            lines.append(
                Line(_GAPS, after[:, home, away], ink, show.goals((home, away)), bold=True)
            )
            lines += [Line(_GAPS, before[:, home, away], ink, dashed=True)] if self.shifts else []
        top = max(line.y.max() for line in lines)
        here = Line(np.full(2, self._gap), np.array([0, top]), Ink.NEUTRAL, "this match")

        def text(at: int) -> str:
            values = (
                f"{line.label}: {show.percent(line.y[at], 1)}" for line in lines if line.label
            )
            return "\n".join([f"Difference {show.number(_GAPS[at], signed=True)}", *values])

        dashed = " Dashed curves are before calibration." if self.shifts else ""
        return Figure(
            "Scorelines by rating difference",
            f"The rating difference here is {show.number(self._gap, signed=True)}.{dashed}",
            Axis("Home rating less away rating"),
            Axis("Chance", AxisScale.PERCENT),
            [*lines, here],
            Spots(_GAPS, None, text),
        )

    def histogram(self, score: Goals) -> Figure:
        title, tag = f"Sampled shifts of {show.goals(score)}", self.data.series.aids.target_tag
        if self.shifts is None:
            found = f" “{tag}” has {len(self._played.rows)}." if tag else ""
            need = f"Choose a tag with {scorelines.ENOUGH_TARGETS} or more results to calibrate to."
            return Figure(title, need + found)
        samples = scorelines.sampled_shifts(self._surprises[:, score[0], score[1]]) * 100
        counts, edges = np.histogram(samples, 20)
        middles, shift = (edges[:-1] + edges[1:]) / 2, self.shifts.by_scoreline[score] * 100
        upright = np.array([0.0, counts.max()])
        return Figure(
            title,
            f"In {show.count(len(self._played.rows), 'match')} tagged “{tag}”, {show.goals(score)} "
            f"came {show.number(abs(shift), 1)} in 100 {'more' if shift > 0 else 'less'} often "
            "than predicted. Over all scorelines, "
            f"{show.percent(1 - self.shifts.usual_strength)} of "
            "the shifts is noise.",
            Axis("Seen less predicted, in samples of 100 matches"),
            Axis("Samples"),
            [
                Bars(middles, counts.astype(float), float(edges[1] - edges[0]) * 0.9, Ink.SKY),
                Line(np.zeros(2), upright, Ink.NEUTRAL, "no shift", dashed=True),
                Line(np.full(2, shift), upright, Ink.CLIMATE, "the shift", bold=True),
            ],
            Spots(
                middles,
                None,
                lambda at: f"About {show.number(middles[at], 1)}: {counts[at]} samples",
            ),
        )

    def effect(self) -> str:
        """What calibrating on earlier days alone did for the target group's later matches."""
        if self.shifts is None:
            return ""
        group, pool = self._played, self.data.series.answer.pool
        three_way = has_a_draw(self.data.questions.size[group.rows])
        rows = group.rows[three_way]

        def judged(name: str, grids: Floats) -> tuple[Record, str]:
            tips = scorelines.best_tips(grids, pool, three_way).astype(float)
            winner = self.data.questions.winner[group.rows]
            earned = scorelines.pool_points(tips, self.model.goals[group.rows], pool, winner)
            chances = scorelines.home_draw_away(grids[three_way])
            return Record(self.data, name, rows, chances, rows[:0]), show.score(mean(earned))

        (before, old), (after, new) = (
            judged("the plain model", group.before),
            judged("", group.after),
        )
        text = f"Out of sample, on {show.count(len(group.rows), 'match')}: best tips earned {new} "
        text += f"points a match with calibration and {old} without."
        if not len(rows):
            return text
        return (
            f"{text} RPS: {show.number(mean(after.rps), 4)} with and "
            f"{show.number(mean(before.rps), 4)} without; by Brier score it is "
            f"{sentences.with_caution(Comparison(after, before))}."
        )
