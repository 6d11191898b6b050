"""The club's table, ranked by points: on average neither skipping nor bluffing beats honesty."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from forecastdesk.estimators.scorelines import pool_points
from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays
from forecastdesk.model.choice import Scored
from forecastdesk.model.moments import from_day_number
from forecastdesk.model.records import Role, fold
from forecastdesk.review import baselines, sentences, usual
from forecastdesk.review.record import Comparison, Record, mean, scored_rows
from forecastdesk.review.score_table import TableValue
from forecastdesk.review.selection import Selection
from forecastdesk.review.subjects import subject_of
from forecastdesk.scoring import evidence
from forecastdesk.text import show

BASELINE = "baseline"
_FORM = 5


@dataclass(frozen=True)
class Scope:
    selection: Selection = field(default_factory=Selection)
    since_joined: str = ""  # only from this member's first tip on
    answered_by: frozenset[str] = frozenset()  # only questions that all of these answered


@dataclass(frozen=True)
class Standing:
    name: str
    mark: str  # empty for a member
    record: Record
    form: str
    accepted_late: int = 0
    pool: float | None = None
    rank: int | None = None
    moved: int = 0

    @property
    def points(self) -> float:
        return round(float(self.record.points.sum()), 9)

    def cells(self) -> dict[str, str]:
        return {title: column.text(self) for title, column in COLUMNS.items()}

    def as_line(self) -> str:
        cells = self.cells()
        parts = [f"{cells['Points']} points", show.count(len(self.record), "tip")]
        if self.accepted_late:
            parts.append(f"{self.accepted_late} of them late")
        if self.pool is not None:
            parts.append(f"pool {cells['Pool']}")
        place = f"{self.rank}." if self.rank else "–"
        return f"{place} {cells['Name']}: {', '.join(parts)} {cells['Move']}".rstrip()


@dataclass(frozen=True)
class Column:
    explanation: str
    text: Callable[[Standing], str]
    value: Callable[[Standing], float | None] | None = None  # where the text is a figure


COLUMNS = {
    "#": Column(
        "Members are ranked by points. Bookmakers, sources and baselines stand unranked.",
        lambda s: str(s.rank or ""),
        lambda s: s.rank,
    ),
    "Move": Column(
        "Places gained or lost in the latest round.",
        lambda s: f"{'↑' if s.moved > 0 else '↓'}{abs(s.moved)}" if s.moved else "",
        lambda s: s.moved,
    ),
    "Name": Column("", lambda s: f"{s.name} ({s.mark})" if s.mark else s.name),
    "Points": Column(
        "The Brier score of 50-50 less one's own, added up. A skipped question earns 0.",
        lambda s: show.number(s.points, 2),
        lambda s: s.points,
    ),
    "Tips": Column(
        "Scored forecasts. In brackets: those accepted late, or entered after the result.",
        lambda s: (
            show.number(len(s.record)) + (f" ({s.accepted_late} late)" if s.accepted_late else "")
        ),
        lambda s: len(s.record),
    ),
    "Brier": Column(
        "The mean squared miss; lower is better.",
        lambda s: show.score(mean(s.record.brier)),
        lambda s: mean(s.record.brier),
    ),
    "RPS": Column(
        "The ranked probability score, which counts a draw as nearer a win than a loss is.",
        lambda s: show.score(mean(s.record.rps)),
        lambda s: mean(s.record.rps),
    ),
    "Expected": Column(
        "Expected determination: how far the tips commit.",
        lambda s: show.percent(mean(s.record.expected), 1),
        lambda s: mean(s.record.expected),
    ),
    "Realised": Column(
        "Realised determination: the chance given to what happened. It ranks nobody.",
        lambda s: show.percent(mean(s.record.realised), 1),
        lambda s: mean(s.record.realised),
    ),
    "Form": Column(
        "The last five rounds, oldest first: ▲ gained points, ▽ lost some, · none.",
        lambda s: s.form,
    ),
    "Pool": Column("Points for exact-score tips.", lambda s: show.number(s.pool), lambda s: s.pool),
}
EXPLANATIONS = {title: column.explanation for title, column in COLUMNS.items()}


def _ranks(points: dict[str, float]) -> dict[str, int]:
    ordered = sorted(points.values(), reverse=True)
    return {name: ordered.index(value) + 1 for name, value in points.items()}


class ClubTable:
    def __init__(self, data: SeriesArrays, scope: Scope | None = None) -> None:
        self.data, self.scope = data.as_refereed, scope or Scope()
        which: Scored | None = self.scope.selection.choice
        whole = {name: Record.of(self.data, name, which) for name in self.data.names}
        self.covered = self._covered(whole)
        self.records = {name: record.within(self.covered) for name, record in whole.items()}
        self.members = [name for name in whole if self.data.role_of(name) is Role.PERSON]
        # Baselines are scored on whatever a member tipped.
        tipped = [self.records[name].rows for name in self.members or whole]
        self.rows: Ints = np.unique(np.concatenate([np.zeros(0, np.int64), *tipped]))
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
    def rounds_ago(self) -> Ints:
        """For each question, how many rounds back it lies; without rounds, how many days."""
        questions, rows = self.data.questions, self.rows
        rounds = questions.rounds
        keys = [rounds[row] or questions.day[row] for row in rows]

        # A round is placed by its first match, so a postponed one does not make it the latest.
        order = {key: at for at, key in enumerate(reversed(dict.fromkeys(keys)))}
        ago = np.full(len(questions), len(order))
        ago[rows] = [order[key] for key in keys]
        return ago

    def _form(self, record: Record) -> str:
        rounds = min(_FORM, int(self.rounds_ago[self.rows].max()) + 1)
        gained = np.bincount(self.rounds_ago[record.rows], record.points, rounds)[:rounds].round(9)
        return "".join("▲" if points > 0 else "▽" if points < 0 else "·" for points in gained[::-1])

    def _pool(self, record: Record) -> float | None:
        tips = self.data.forecasts.beliefs["exact_score"][record.forecasts]
        if np.isnan(tips).all():
            return None
        goals = self.data.questions.goals[record.rows]
        return float(pool_points(tips, goals, self.data.series.answer.pool).sum())

    def baseline_records(self) -> list[Record]:
        keys = [baselines.CLIMATOLOGY, baselines.UNIFORM]
        chances: list[Floats] = [
            baselines.climatology_chances(self.data),
            usual.uniform(self.data),
        ]
        return [
            Record(
                self.data, baselines.BASELINES[key].name, self.rows, said[self.rows], self.rows[:0]
            )
            for key, said in zip(keys, chances, strict=True)
        ]

    def _standings(self) -> list[Standing]:
        members = {name: self.records[name] for name in self.members}
        now = _ranks({name: round(r.points.sum(), 9) for name, r in members.items()})
        earlier = {name: r.points[self.rounds_ago[r.rows] > 0] for name, r in members.items()}
        before = _ranks({name: round(points.sum(), 9) for name, points in earlier.items()})
        has_earlier = any(map(len, earlier.values()))
        tipped = np.isin(np.arange(len(self.covered)), self.rows)
        standings = [
            Standing(
                self.shown(name),
                "" if name in members else self.data.role_of(name).value,
                record := whole.within(tipped),
                self._form(record),
                int(self.data.forecasts.vouched[record.forecasts].sum()),
                self._pool(record),
                now.get(name),
                before[name] - now[name] if name in members and has_earlier else 0,
            )
            for name, whole in self.records.items()
            if name in members or len(whole)
        ]
        standings += [Standing(r.name, BASELINE, r, self._form(r)) for r in self.baseline_records()]
        return sorted(standings, key=lambda standing: (-standing.points, fold(standing.name)))

    @property
    def columns(self) -> list[str]:
        needless = set() if subject_of(self.data.series).ranked_outcomes else {"RPS"}
        if all(standing.pool is None for standing in self.standings):
            needless.add("Pool")
        return [column for column in COLUMNS if column not in needless]

    def cells(self) -> list[list[str]]:
        columns = self.columns
        return [[cells[c] for c in columns] for cells in map(Standing.cells, self.standings)]

    def exported(self) -> list[Sequence[TableValue]]:
        columns = [COLUMNS[title] for title in self.columns]
        rows = (
            [(each.value or each.text)(standing) for each in columns] for standing in self.standings
        )
        return [self.columns, *rows]

    def comparison(self, one: str, other: str) -> Comparison:
        threshold = evidence.club_threshold(len({*self.members, one, other}))
        found = Comparison.between(self.records[one], other, self.scope.selection.choice, threshold)
        own, rival = (replace(r, name=self.shown(r.name)) for r in (found.own, found.rival))
        return replace(found, own=own, rival=rival)

    @property
    def title(self) -> str:
        club = self.data.series.club
        return club.name if club else self.data.series.name

    def period(self) -> str:
        if not len(self.rows):
            return ""
        first, last = (
            show.day(from_day_number(self.data.questions.day[self.rows[at]])) for at in (0, -1)
        )
        return f"{show.count(len(self.rows), self.data.series.noun)}, {first} to {last}"

    def verdict(self) -> str:
        ranked = [standing for standing in self.standings if standing.rank]
        if len(ranked) < 2 and self.data.series.club:
            return "The table appears once two members' tips have their results."
        if len(ranked) < 2:
            return (
                "A table needs scored tips from two people. Enter friends' tips, import them, "
                "or share the club with members who have the app."
            )
        first, second = ranked[:2]
        if first.points == second.points:
            return f"{first.name} and {second.name} are level at the top."
        shared = self.comparison(first.record.name, second.record.name)
        lead = show.number(first.points - second.points, 2)
        text = f"In the lead: {first.name}, {lead} points ahead of {second.name}."
        if shared.verdict is evidence.Verdict.UNDECIDED:
            return f"{text} On the tips they share, the difference is within luck."
        return f"{text} On shared tips: {sentences.with_caution(shared)}."

    def as_text(self) -> str:
        """For a group chat, whose proportional type would scramble columns."""
        lines = [standing.as_line() for standing in self.standings]
        return "\n".join([self.title, self.period(), "", *lines, "", self.verdict()])
