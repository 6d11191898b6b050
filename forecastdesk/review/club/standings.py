"""One row of the club's table, and its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from forecastdesk.model.arrays import Floats
from forecastdesk.model.choice import word_for_vouched
from forecastdesk.model.names import fold
from forecastdesk.review.record import Record, mean
from forecastdesk.scoring.scores import summed
from forecastdesk.text import show
from forecastdesk.text.tones import as_gain

FORM_ROUNDS = 5


@dataclass(frozen=True)
class Standing:
    name: str
    mark: str  # empty for a member
    record: Record
    rounds: Sequence[int]  # of late: 1 for a gain, -1 for a loss, oldest first
    is_by_pool: bool
    total: float  # what the table is ranked by
    pool: float | None = None
    right: int | None = None
    exact: int | None = None
    accepted_late: int = 0
    after_result: int = 0
    rank: int | None = None
    moved: int = 0

    @property
    def form(self) -> str:
        return "".join({1: "▲", 0: "·", -1: "▽"}[each] for each in self.rounds)

    @property
    def points(self) -> float:
        return summed(self.record.points)

    @property
    def caveats(self) -> list[str]:
        counts = (
            (self.accepted_late, word_for_vouched(self.record.data.series)),
            (self.after_result, "read after the result"),
        )
        return [f"{count} {words}" for count, words in counts if count]

    def cells(self) -> dict[str, str]:
        return {title: column.text(self) for title, column in COLUMNS.items()}

    def as_line(self) -> str:
        cells = self.cells()
        parts = [f"{cells['Points']} points", show.count(len(self.record), "tip")]
        if self.is_by_pool:
            parts = [f"{cells['Pool']} pool points", parts[1]]
        parts += [caveat.replace(" ", " of them ", 1) for caveat in self.caveats]
        if self.pool is not None and not self.is_by_pool:
            parts.append(f"pool {cells['Pool']}")
        place = f"{self.rank}." if self.rank else "–"
        return f"{place} {cells['Name']}: {', '.join(parts)} {cells['Move']}".rstrip()


@dataclass(frozen=True)
class Column:
    explanation: str
    text: Callable[[Standing], str]
    value: Callable[[Standing], float | None] | None = None  # where the text is a figure
    is_statistic: bool = False
    lowest_first: bool = False


def _statistic(
    explanation: str,
    score: Callable[[Record], Floats],
    in_words: Callable[[float | None], str],
    *,
    lowest_first: bool = False,
) -> Column:
    def value(standing: Standing) -> float | None:
        return mean(score(standing.record))

    return Column(explanation, lambda s: in_words(value(s)), value, True, lowest_first)


def _share(value: float | None) -> str:
    return show.percent(value, 1)


COLUMNS = {
    "#": Column(
        "The members' places. Bookmakers and yardsticks stand among them without one.",
        lambda s: str(s.rank or ""),
        lambda s: s.rank,
        lowest_first=True,
    ),
    "Move": Column(
        "Places gained or lost since the round before ended.",
        lambda s: as_gain(f"{'↑' if s.moved > 0 else '↓'}{abs(s.moved)}") if s.moved else "",
        lambda s: s.moved,
    ),
    "Name": Column(
        "",
        lambda s: f"{s.name} ({s.mark})" if s.mark not in ("", fold(s.name)) else s.name,
        lowest_first=True,
    ),
    "Points": Column(
        "From chances: the surer of what came, the more. A wrong one costs, a skipped one earns 0.",
        lambda s: as_gain(show.number(s.points, 2)),
        lambda s: s.points,
    ),
    "Pool": Column(
        "For the exact score, the goal difference or the winner. Of chances, the favourite counts.",
        lambda s: show.number(s.pool),
        lambda s: s.pool,
    ),
    "Tips": Column(
        "Tips that count. In brackets: those accepted late, or first read after the result.",
        lambda s: show.number(len(s.record)) + (f" ({', '.join(s.caveats)})" if s.caveats else ""),
        lambda s: len(s.record),
    ),
    "Right": Column(
        "Tips whose pick or favourite came.", lambda s: show.number(s.right), lambda s: s.right
    ),
    "Exact": Column("Scores tipped exactly.", lambda s: show.number(s.exact), lambda s: s.exact),
    "Form": Column(
        f"The last {FORM_ROUNDS} rounds, oldest first: ▲ gained, ▽ lost, · nothing.",
        lambda s: s.form,
        lambda s: sum(s.rounds),
    ),
    "Brier": _statistic(
        "The mean squared miss; lower is better.", lambda r: r.brier, show.score, lowest_first=True
    ),
    "RPS": _statistic(
        "The ranked probability score, which counts a draw as nearer a win than a loss is.",
        lambda r: r.rps,
        show.score,
        lowest_first=True,
    ),
    "Expected": _statistic(
        "Expected determination: how far the tips commit.", lambda r: r.expected, _share
    ),
    "Realised": _statistic(
        "Realised determination: the chance given to what happened. It ranks nobody.",
        lambda r: r.realised,
        _share,
    ),
}
EXPLANATIONS = {title: column.explanation for title, column in COLUMNS.items()}


def in_order_of(standings: Sequence[Standing], title: str, *, is_reversed: bool) -> list[Standing]:
    """The best first, and empty cells last."""
    column = COLUMNS[title]
    if column.value is None:
        return sorted(standings, key=lambda s: fold(column.text(s)), reverse=is_reversed)
    values, sign = (
        list(map(column.value, standings)),
        1 if column.lowest_first != is_reversed else -1,
    )
    order = sorted(
        range(len(values)), key=lambda at: (values[at] is None, sign * (values[at] or 0))
    )
    return [standings[at] for at in order]
