"""The race over the season, and two forecasters head to head."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.moments import from_day_number
from forecastdesk.review import sentences
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.figure import FURTHER_INKS, Axis, Figure, Ink, Line, Spots, chance_axis
from forecastdesk.review.figures import live
from forecastdesk.review.figures.running import DAYS, Running, one_decimal
from forecastdesk.review.record import Comparison, Record
from forecastdesk.review.scorecard import Events
from forecastdesk.review.words import capital
from forecastdesk.scoring.evidence import Verdict
from forecastdesk.text import describe, show
from forecastdesk.text.tones import as_gain

MOST_CHOSEN = 1 + len(FURTHER_INKS)
_DECISIVE = 8


def leaders(table: ClubTable) -> list[str]:
    ranked = [s.record.name for s in table.standings if s.rank and len(s.record)]
    return ranked[:MOST_CHOSEN]


def to_draw(table: ClubTable, wanted: Sequence[str] | None) -> list[str]:
    """The leaders, unless others are wanted and all of those are in the table."""
    return (
        list(wanted)
        if wanted is not None and set(wanted) <= table.records.keys()
        else leaders(table)
    )


def opponents(
    firsts: Sequence[str], seconds: Sequence[str], wanted: Sequence[str]
) -> tuple[str, str, list[str]] | None:
    """One of each, as wanted or else the first who can meet, and all that the first can meet."""
    one = wanted[0] if wanted[0] in firsts else next(iter(firsts), "")
    others = [name for name in seconds if name != one]
    if not (one and others):
        return None
    return one, wanted[1] if wanted[1] in others else others[0], others


def _inked(table: ClubTable, chosen: Sequence[str]) -> list[tuple[str, Record, Ink]]:
    present = [name for name in chosen if len(table.records.get(name, ()))]
    return [
        (table.shown(name), table.records[name], ink)
        for name, ink in zip(present, cycle((Ink.OWN, *FURTHER_INKS)), strict=False)
    ]


def _over_time(table: ClubTable, title: str, sentence: str, axis: str, lines: list[Line]) -> Figure:
    if not lines:
        return Figure(title, "Choose members with scored tips to draw them here.")
    everyone = Running(table.baseline_records()[0])
    # Whoever has stopped tipping keeps their total to the end.
    lines = [
        replace(line, x=np.r_[line.x, everyone.x[-1:]], y=np.r_[line.y, line.y[-1]])
        for line in lines
    ]
    spots = everyone.spots(lines, one_decimal)
    return Figure(title, sentence, DAYS, Axis(axis), lines, spots)


def points(table: ClubTable, chosen: Sequence[str]) -> Figure:
    others = [table.records[name] for name in table.members if name not in chosen]
    lines = [Running(r).line(table.earned(r), Ink.NEUTRAL) for r in others if len(r)]
    lines += [
        Running(r).line(table.earned(r), ink, name, bold=True)
        for name, r, ink in _inked(table, chosen)
    ]
    what = (
        "Running pool points."
        if table.is_by_pool
        else f"Running points, above {table.uniform_name}."
    )
    grey = " Grey lines are the other members." if others else ""
    return _over_time(table, "The race", f"{what}{grey}", "Points", lines)


def determination(table: ClubTable, chosen: Sequence[str]) -> Figure:
    lines = [
        Running(r).line(
            live.commitment(r, values, False), ink, "" if dashed else name, dashed=dashed
        )
        for name, r, ink in _inked(table, chosen)
        for values, dashed in ((r.realised, False), (r.expected, True))
    ]
    sentence = "Dashed is how sure, and solid what the results bore out. A wide gap is a bluff."
    return _over_time(
        table, "Cumulative determination", sentence, f"Above {table.uniform_name}", lines
    )


def calibration(table: ClubTable, chosen: Sequence[str]) -> Figure:
    curves = [live.curve(Events.of(r), ink, name) for name, r, ink in _inked(table, chosen)]
    x = np.linspace(0, 1, 21)

    def text(at: int) -> str:
        values = (f"{c.label}: {show.percent(float(np.interp(x[at], c.x, c.y)))}" for c in curves)
        return "\n".join([f"Having said {show.percent(x[at])}, it happened for", *values])

    return Figure(
        "Calibration",
        "Near the diagonal, a member's chances mean what they say. A flatter curve is too bold.",
        chance_axis("They said"),
        chance_axis("It happened"),
        [live.DIAGONAL, *curves],
        Spots(x, None, text),
    )


def head_to_head(table: ClubTable, one: str, other: str) -> Figure:
    shared = table.comparison(one, other)
    first, second = shared.own.name, shared.rival.name
    title, noun = f"{first} against {second}", table.data.series.noun
    if one == other or not len(shared.own):
        return Figure(
            title, f"Choose two forecasters who have tipped the same {show.plural(noun)}."
        )
    sentence = (
        f"On {show.count(len(shared.own), f'shared {noun}')}, "
        f"{first} is {sentences.standing(shared)}"
    )
    if max(map(abs, shared.interval)) < 1:
        gains = shared.judged.gains
        lead, low, high = (
            show.number(100 * v, 1, signed=True) for v in (gains.mean(), *shared.interval)
        )
        basis = f" on the {len(gains)} that have fallen due" * (len(gains) < len(shared.own))
        sentence += f": {lead} points per 100{basis}, and luck allows anything from {low} to {high}"
    sentence += ". "
    if shared.verdict is Verdict.UNDECIDED:
        sentence += f"That is within luck. Close tipsters need thousands of {show.plural(noun)}."
    else:
        sentence += "That is beyond luck so far."
    running = Running(shared.own)
    line = running.line(shared.gains, Ink.OWN, f"{first}’s lead", bold=True)
    return Figure(title, sentence, DAYS, Axis("Points"), [line], running.spots([line], one_decimal))


def result_of(table: ClubTable, row: int, *, between_its_sides: bool = False) -> str:
    questions = table.data.questions
    goals, outcome = questions.goals[row].tolist(), int(questions.outcome[row])
    if np.isnan(goals[0]):
        return describe.outcome_word(outcome, questions.outcomes[row])
    sides, count = (questions.home[row], questions.away[row]), len(questions.outcomes[row])
    is_aet = questions.after_extra_time[row]
    return describe.score(goals, is_aet, outcome, count, sides, between_its_sides=between_its_sides)


def about(table: ClubTable, row: int) -> tuple[str, str]:
    """A question's name with its date, and its result."""
    questions = table.data.questions
    parts = questions.label(row), show.day(from_day_number(questions.day[row]))
    return ", ".join(filter(None, parts)), result_of(table, row)


def side_by_side(
    table: ClubTable, shared: Comparison, weight: Floats, gains: Floats
) -> list[list[str]]:
    """The questions of the greatest weight: name, result, both tips, and the gain."""
    return [
        [
            *about(table, shared.own.rows[at]),
            *(
                show.chances(r.probabilities[at, : r.sizes[at]].tolist())
                for r in (shared.own, shared.rival)
            ),
            as_gain(show.number(gains[at], 2, signed=True)),
        ]
        for at in np.argsort(-weight, kind="stable")[:_DECISIVE].tolist()
    ]


def decisive(table: ClubTable, one: str, other: str) -> list[list[str]]:
    shared = table.comparison(one, other)
    gains = shared.gains
    return side_by_side(table, shared, np.abs(gains), gains)


def closed_tips(table: ClubTable) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """The latest scored questions, each with its result and the members' tips on it."""
    data, beliefs = table.data, table.data.forecasts.beliefs
    rows = (
        table.rows[~table.before_the_latest_round[table.rows]][-20:].tolist()
        if len(table.rows)
        else []
    )

    def tip(record: Record, at: int) -> str:
        score, row = beliefs["exact_score"][record.forecasts[at]], record.rows[at]
        said = Chances(
            tuple(record.probabilities[at, : record.sizes[at]].tolist()),
            exact_score=None if np.isnan(score[0]) else (int(score[0]), int(score[1])),
            is_pick=beliefs["is_pick"][record.forecasts[at], 0] == 1,
        )
        return describe.tip(said, [capital(name) for name in data.questions.outcomes[row]])

    return [
        (
            *about(table, row),
            [
                (table.shown(name), tip(table.records[name], at))
                for name in sorted(table.members, key=table.shown)
                for at in np.flatnonzero(table.records[name].rows == row).tolist()
            ],
        )
        for row in rows
    ]
