"""The club's table, ranked by the points from chances or by pool points."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np

from forecastdesk.estimators.scorelines import is_exact, pool_points
from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays
from forecastdesk.model.choice import Scored
from forecastdesk.model.messages import as_a_notice
from forecastdesk.model.moments import day_number, from_day_number
from forecastdesk.model.names import fold
from forecastdesk.model.records import Mark, Role
from forecastdesk.reconcile.ballots import by_round
from forecastdesk.review import baselines, sentences, usual
from forecastdesk.review.club.standings import COLUMNS, FORM_ROUNDS, Standing
from forecastdesk.review.record import Comparison, Record, members_of, scored_rows
from forecastdesk.review.score_table import TableValue
from forecastdesk.review.selection import Selection
from forecastdesk.review.subjects import subject_of
from forecastdesk.review.words import capital
from forecastdesk.scoring import evidence
from forecastdesk.scoring.scores import direction, summed
from forecastdesk.text import describe, show

BASELINE = "yardstick"
_DAY_MICROS = 86400e6


@dataclass(frozen=True)
class Scope:
    selection: Selection = field(default_factory=Selection)
    since_joined: str = ""  # only from this member's first tip on
    answered_by: frozenset[str] = frozenset()  # only questions that all of these answered


def ranks_of(points: dict[str, float]) -> dict[str, int]:
    ordered = sorted(points.values(), reverse=True)
    return {name: ordered.index(value) + 1 for name, value in points.items()}


class ClubTable:
    def __init__(self, data: SeriesArrays, scope: Scope | None = None) -> None:
        self.data, self.scope = data.as_refereed, scope or Scope()
        which: Scored | None = self.scope.selection.choice
        whole = {name: Record.of(self.data, name, which) for name in self.data.names}
        self.covered = self._covered(whole)
        self.members = members_of(self.data, which)
        self.is_by_pool = self.data.series.answer.ranks_by_pool
        # Baselines are scored on whatever a member tipped.
        tipped = [whole[name].rows for name in self.members or whole]
        self.ever_tipped: Ints = np.unique(np.concatenate([np.zeros(0, np.int64), *tipped]))
        self.rows: Ints = self.ever_tipped[self.covered[self.ever_tipped]]
        is_tipped = np.isin(np.arange(len(self.covered)), self.rows)
        self.records = {name: record.within(is_tipped) for name, record in whole.items()}
        self.standings = self._standings() if len(self.rows) else []

    def shown(self, name: str) -> str:
        return self.data.series.name_in_club(name, self.data.owner)

    def _covered(self, records: dict[str, Record]) -> Bools:
        questions, forecasts = self.data.questions, self.data.forecasts
        covered = self.scope.selection.covers(questions)
        picked = scored_rows(self.data, self.scope.selection.choice)
        joiner = forecasts.forecaster[picked] == self.data.index_of(self.scope.since_joined)
        if joiner.any():
            covered &= questions.day >= questions.day[forecasts.question[picked[joiner]]].min()
        for name in self.scope.answered_by & records.keys():
            covered &= np.isin(np.arange(len(questions)), records[name].rows)
        return covered

    @cached_property
    def _round_ends(self) -> Floats:
        """For each question, when its round ends."""
        questions = self.data.questions
        days = list(map(from_day_number, questions.day.tolist()))
        ends = np.zeros(len(questions))
        for key, (rows, _, end) in by_round(
            questions.rounds, days, questions.first_cutoff, questions.cutoff
        ).items():
            # A question that was put off after its tips were shown keeps its old cut-off.
            ends[rows] = max(end, day_number(key) * _DAY_MICROS) if isinstance(key, date) else end
        return ends

    @cached_property
    def rounds_ago(self) -> Ints:
        """For each question, how many rounds back it lies."""
        ends, place = np.unique(self._round_ends[self.rows], return_inverse=True)
        ago = np.full(len(self.data.questions), len(ends))
        ago[self.rows] = len(ends) - 1 - place
        return ago

    @cached_property
    def before_the_latest_round(self) -> Bools:
        """What had been played when the last table went round: at the end of the round before."""
        cutoffs, ends = self.data.questions.cutoff, self._round_ends
        last = np.nanmax(np.r_[-np.inf, cutoffs[self.rows]])
        # A rearranged match from over a week ago was in last week's table.
        was_announced = (ends < last) & (cutoffs < last - 7 * _DAY_MICROS) & (cutoffs > ends)
        tipped = ends[self.rows]
        is_before = was_announced | (cutoffs <= tipped[tipped < last].max(initial=-np.inf))
        # Another competition's round may have ended in the middle of the latest.
        running = tipped[(cutoffs[self.rows] == last) & (tipped >= last)]
        return np.asarray(is_before & ~np.isin(ends, running))

    def earned(self, record: Record) -> Floats:
        """On each question, in the points that rank the table."""
        return self._pool(record) if self.is_by_pool else record.points

    def _total(self, record: Record) -> float:
        return summed(self.earned(record))

    def _form(self, record: Record) -> list[int]:
        rounds = min(FORM_ROUNDS, int(self.rounds_ago[self.rows].max()) + 1)
        earned = np.bincount(self.rounds_ago[record.rows], self.earned(record), rounds)
        return list(direction(earned[:rounds].astype(float))[::-1].tolist())

    def _scores(self, record: Record) -> tuple[Floats, Floats]:
        """Those tipped, and those that came."""
        return self.data.forecasts.beliefs["exact_score"][
            record.forecasts
        ], self.data.questions.goals[record.rows]

    def _pool(self, record: Record) -> Floats:
        (tips, goals), pool = self._scores(record), self.data.series.answer.pool
        winner = self.data.questions.winner[record.rows]
        return pool_points(tips, goals, pool, winner, picked_right=record.is_right)

    @cached_property
    def _has_a_pool(self) -> bool:
        beliefs, counted = self.data.forecasts.beliefs, [r.forecasts for r in self.records.values()]
        rows = np.concatenate([np.zeros(0, np.int64), *counted])
        has_tips = (beliefs["is_pick"][rows] == 1).any() or not np.isnan(
            beliefs["exact_score"][rows]
        ).all()
        return self.data.series.schedule.has_sides and (self.is_by_pool or bool(has_tips))

    @property
    def uniform_name(self) -> str:
        return baselines.uniform_name(self.data.questions.size[self.rows])

    def baseline_records(self) -> list[Record]:
        names = [
            capital(subject_of(self.data.series).usual_name),
            capital(self.uniform_name),
        ]
        chances: list[Floats] = [
            baselines.climatology_chances(self.data),
            usual.uniform(self.data),
        ]
        return [
            Record(self.data, name, self.rows, said[self.rows], self.rows[:0])
            for name, said in zip(names, chances, strict=True)
        ]

    def _standing(self, name: str, record: Record, rank: int | None, moved: int) -> Standing:
        forecasts, (tips, goals) = self.data.forecasts, self._scores(record)
        return Standing(
            self.shown(name),
            "" if name in self.members else self.data.role_of(name).value,
            record,
            self._form(record),
            self.is_by_pool,
            self._total(record),
            pool=float(self._pool(record).sum()) if self._has_a_pool else None,
            right=int(record.is_right.sum()),
            exact=None if np.isnan(tips).all() else int(is_exact(tips, goals).sum()),
            accepted_late=int(forecasts.vouched[record.forecasts].sum()),
            after_result=int((forecasts.mark[record.forecasts] == Mark.AFTER_RESULT.value).sum()),
            rank=rank,
            moved=moved,
        )

    def _standings(self) -> list[Standing]:
        members = {name: self.records[name] for name in self.members}
        now = ranks_of({name: self._total(r) for name, r in members.items()})
        earlier = {name: r.within(self.before_the_latest_round) for name, r in members.items()}
        before = ranks_of({name: self._total(r) for name, r in earlier.items() if len(r)})
        standings = [
            self._standing(
                name, record, now.get(name), before[name] - now[name] if name in before else 0
            )
            for name, record in self.records.items()
            if len(record) or name in members
        ]
        if not self.is_by_pool:
            standings += [
                Standing(r.name, BASELINE, r, self._form(r), False, self._total(r))
                for r in self.baseline_records()
            ]
        return sorted(standings, key=lambda standing: (-standing.total, fold(standing.name)))

    @property
    def names_in_order(self) -> list[str]:
        """The members as they are ranked, and then the other forecasters."""
        ranked = sorted(self.standings, key=lambda standing: not standing.rank)
        return [each.record.name for each in ranked if each.record.name in self.records]

    @property
    def columns(self) -> list[str]:
        needless = set() if subject_of(self.data.series).ranked_outcomes else {"RPS"}
        needless |= {
            t
            for t in ("Pool", "Exact")
            if all(COLUMNS[t].text(s) == show.MISSING for s in self.standings)
        }
        titles = [column for column in COLUMNS if column not in needless]
        if self.is_by_pool and "Pool" in titles:
            titles.insert(titles.index("Points"), titles.pop(titles.index("Pool")))
        return titles

    @property
    def plain_columns(self) -> list[str]:
        return [title for title in self.columns if not COLUMNS[title].is_statistic]

    def cells(self, columns: Sequence[str] | None = None) -> list[list[str]]:
        return [
            [cells[c] for c in columns or self.columns]
            for cells in map(Standing.cells, self.standings)
        ]

    def exported(self) -> list[Sequence[TableValue]]:
        columns = [COLUMNS[title] for title in self.columns]
        rows = (
            [(each.value or each.text)(standing) for each in columns] for standing in self.standings
        )
        return [self.columns, *rows]

    def comparison(self, one: str, other: str) -> Comparison:
        found = Comparison.between(self.records[one], other, self.scope.selection.choice)
        own, rival = (replace(r, name=self.shown(r.name)) for r in (found.own, found.rival))
        return replace(found, own=own, rival=rival)

    @property
    def title(self) -> str:
        return self.data.series.title

    def period(self) -> str:
        if not len(self.rows):
            return ""
        first, last = (
            show.day(from_day_number(self.data.questions.day[self.rows[at]])) for at in (0, -1)
        )
        counted = show.count(len(self.rows), self.data.series.noun)
        return describe.subtitle([counted, f"{first} to {last}"], self.data.is_simulated)

    def verdict(self) -> str:
        ranked = [standing for standing in self.standings if standing.rank]
        if len(ranked) < 2 and self.data.series.club:
            people = [self.shown(n) for n in self.data.names if self.data.role_of(n) is Role.PERSON]
            so_far = f" So far there are tips from {show.first_few(people, 8)}." if people else ""
            return f"The table appears once two members' tips have their results.{so_far}"
        if len(ranked) < 2:
            return (
                "A table needs scored tips from two people. Enter friends' tips, import them, "
                "or share the club with members who have the app."
            )
        first, second = ranked[:2]
        if first.rank == second.rank:
            return f"{first.name} and {second.name} are level at the top."
        if self.is_by_pool:
            lead = show.count(first.total - second.total, "point")
            return f"In the lead: {first.name}, {lead} ahead of {second.name}."
        shared = self.comparison(first.record.name, second.record.name)
        gap = first.points - second.points
        lead = show.number(gap, 2) if direction(gap) else f"less than {show.number(0.01, 2)}"
        text = f"In the lead: {first.name}, {lead} points ahead of {second.name}."
        if not len(shared.own):
            return f"{text} They share no tip."
        if shared.verdict is evidence.Verdict.UNDECIDED:
            return f"{text} On the tips they share, the difference is within luck."
        return f"{text} On shared tips: {sentences.with_caution(shared)}."

    def as_text(self) -> str:
        """For a group chat, whose proportional type would scramble columns."""
        lines = [standing.as_line() for standing in self.standings]
        return "\n".join([self.title, self.period(), "", *lines, "", self.verdict()])

    def for_a_chat(self) -> str:
        return as_a_notice(self.as_text())
