"""Am I getting better? Skill over time, by period and by tag."""

from collections.abc import Mapping

import numpy as np

from forecastdesk.model.arrays import Bools, calendar, month_of
from forecastdesk.model.moments import from_day_number
from forecastdesk.review import sentences
from forecastdesk.review.figure import (
    SKILL,
    Band,
    Dots,
    Figure,
    Ink,
    Layer,
    Line,
    Spots,
    named_axis,
)
from forecastdesk.review.figures.running import DAYS
from forecastdesk.review.record import Comparison
from forecastdesk.review.scorecard import LEAST_HISTORY, Scorecard
from forecastdesk.scoring import change, scores
from forecastdesk.text import show

_SHORTEST_WINDOW, _LONGEST_WINDOW = 20, 200
_MOST_POINTS, _MOST_GROUPS = 200, 8
_MONTHS_OF_A_YEAR = 10  # with forecasts in them
_YOUNG_DAYS = 2 * 365


def year_on_year(card: Scorecard) -> str:
    """Only a completed year is tested, and never a quarter: the seasons alone would pass."""
    record, last = card.record.judged, card.data.today.year - 1
    years = calendar(record.days, "Y") + 1970
    before, after = (record.points[years == year] for year in (last - 1, last))
    months = (len(set(month_of(record.days[years == year]))) for year in (last - 1, last))
    lacks_a_season = card.subject.has_seasons and min(months) < _MONTHS_OF_A_YEAR
    if lacks_a_season or not change.can_be_compared(before, after):
        return "Whether that is a change is tested only over the last two whole calendar years."
    word = {1: "better than", -1: "worse than", 0: "within chance of those"}
    return (
        f"In {last}, {card.voice.your} points per {card.noun} were "
        f"{word[change.direction(before, after)]} in {last - 1}."
    )


def over_time(card: Scorecard) -> Figure:
    usual, title = card.climatology.judged, "Skill over time"
    count, own, rival = len(usual.own), usual.own.brier, usual.rival.brier
    window = int(np.clip(count // 4, _SHORTEST_WINDOW, _LONGEST_WINDOW))
    spread = np.linspace(window, count, _MOST_POINTS).astype(int) if count > window else ()
    ends = {usual.own.days[end - 1]: end for end in spread}.values()  # one point a day
    spans = [slice(end - window, end) for end in ends if rival[end - window : end].any()]
    if not (spans and card.has_a_month):
        return Figure(
            title,
            f"This appears after {card.counted(max(window + 1, LEAST_HISTORY))} with an outcome.",
        )
    x = np.array([usual.own.days[span.stop - 1] for span in spans], float)
    skill = np.array([scores.skill(own[span].sum(), rival[span].sum()) for span in spans], float)
    low, high = np.array([change.skill_interval(own[span], rival[span]) for span in spans]).T
    at_first = scores.skill(own[:window].sum(), rival[:window].sum())
    first, last = (show.percent(each, signed=True) for each in (at_first, skill[-1]))
    return Figure(
        title,
        f"Skill over {usual.rival.name} was {first} on the first {card.counted(window)}, and is "
        f"{last} on the last. {year_on_year(card)}",
        DAYS,
        SKILL,
        [
            Band(x, low, high, Ink.OWN, f"{show.BAND_PERCENT} interval"),
            Line(x[[0, -1]], np.zeros(2), Ink.CLIMATE, usual.rival.name),
            Line(x, skill, Ink.OWN, f"last {card.counted(window)}", bold=True),
        ],
        Spots(
            x,
            None,
            lambda at: (
                f"Up to {show.day(from_day_number(int(x[at])))}: "
                f"{show.percent(skill[at], signed=True)}"
            ),
            lambda at: usual.own.ids[spans[at]].tolist(),
        ),
    )


def by_period(card: Scorecard) -> Figure:
    usual = card.climatology.judged
    days = usual.own.days
    if len(days) and np.ptp(days) >= _YOUNG_DAYS:
        years = calendar(days, "Y") + 1970
        named = {str(year): years == year for year in np.unique(years)[-_MOST_GROUPS:]}
        return _by_group(card, usual, "Skill by year", named)
    quarters = calendar(days, "M") // 3
    named = {
        f"Q{each % 4 + 1} {(1970 + each // 4) % 100:02}": quarters == each
        for each in np.unique(quarters)[-_MOST_GROUPS:]
    }
    return _by_group(card, usual, "Skill by quarter", named)


def by_tag(card: Scorecard) -> Figure | None:
    usual = card.climatology.judged
    named = {f"#{tag}": at for tag, at in usual.own.by_commonest_tags(_MOST_GROUPS).items()}

    return _by_group(card, usual, "Skill by tag", named) if named else None


def without_groups(card: Scorecard, title: str, *, has_any: bool) -> Figure | None:
    """What stands in the place of a chart of skill that has nothing to show yet."""
    if not card.has_a_month:
        return Figure(title, f"This is {sentences.awaits_history(card)}.")
    needs = f"Each needs {card.counted(change.LEAST_QUESTIONS)} with an outcome."
    return None if has_any else Figure(title, needs)


def _by_group(card: Scorecard, usual: Comparison, title: str, named: Mapping[str, Bools]) -> Figure:
    own, rival = usual.own.brier, usual.rival.brier
    intervals = {name: change.skill_interval(own[at], rival[at]) for name, at in named.items()}
    shown = [(name, named[name], interval) for name, interval in intervals.items() if interval]
    if waiting := without_groups(card, title, has_any=bool(shown)):
        return waiting
    x = np.arange(len(shown), dtype=float)
    skill = np.array([usual.skill_on(at) for _, at, _ in shown], float)
    layers: list[Layer] = [Line(x[[0, -1]] + [-0.5, 0.5], np.zeros(2), Ink.CLIMATE)]
    layers += [Line(x[[at, at]], np.array(each[2]), Ink.OWN) for at, each in enumerate(shown)]

    def text(at: int) -> str:
        name, members, interval = shown[at]
        value, low, high = (show.percent(each, signed=True) for each in (skill[at], *interval))
        spread = f"{show.BAND_PERCENT} interval: {low} to {high}"
        return f"{name}: {value} on {card.counted(members.sum())}\n{spread}"

    return Figure(
        title,
        f"Skill over {usual.rival.name}, with {show.BAND_PERCENT} intervals. "
        "Where they overlap, luck may be all.",
        named_axis([name for name, *_ in shown]),
        SKILL,
        [*layers, Dots(x, skill, Ink.OWN)],
        Spots(x, None, text, lambda at: usual.own.ids[shown[at][1]].tolist()),
    )
