"""The latest round's results and the table, as text for the group chat."""

from collections import Counter

import numpy as np

from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.choice import word_for_vouched
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import as_a_notice
from forecastdesk.model.moments import from_day_number
from forecastdesk.reconcile.ballots import headline
from forecastdesk.review.club import race
from forecastdesk.review.club.standings import Standing
from forecastdesk.review.club.table import ClubTable, ranks_of
from forecastdesk.scoring.scores import direction, summed
from forecastdesk.text import show


def as_text(data: SeriesArrays) -> str:
    table = ClubTable(data)
    if not table.standings:
        raise InputError("No tip has its result yet.")
    questions, is_new = table.data.questions, ~table.before_the_latest_round
    rows = np.flatnonzero(
        is_new
        & table.covered
        & questions.has_outcome
        & ~questions.is_number
        & (questions.cutoff <= np.nanmax(questions.cutoff[table.rows]))
    )
    rounds, ago = questions.rounds, table.rounds_ago[rows]
    latest = rows[ago == ago.min()]  # and no rearranged match of an earlier one
    [(named, _)] = Counter(rounds[row] for row in latest).most_common(1)
    decimals = 0 if table.is_by_pool else 2
    members = [standing for standing in table.standings if standing.rank]
    gained = {each.name: summed(table.earned(each.record.within(is_new))) for each in members}

    def result(row: int) -> str:
        word = race.result_of(table, row, between_its_sides=True)
        if questions.home[row] and not np.isnan(questions.goals[row, 0]):
            return word
        name = questions.label(row) or show.near_day(from_day_number(questions.day[row]))
        return f"{name}: {word}"

    def line(each: Standing) -> str:
        total, gain = (
            show.number(each.total, decimals),
            show.number(gained[each.name], decimals, signed=True),
        )
        star = "†" if each.after_result else ""
        return f"{each.rank}. {each.name}{star} {total} ({gain}) {each.cells()['Move']}".rstrip()

    best = [n for n, rank in ranks_of(gained).items() if rank == 1 and direction(gained[n]) > 0]
    vouched = word_for_vouched(table.data.series)
    caveats = [
        f"{each.name}: {show.count(each.accepted_late, 'tip')} {vouched}."
        for each in members
        if each.accepted_late
    ]
    if any(each.after_result for each in members):
        caveats.append("† With tips by Telegram or form, which were first read after the result.")
    parts = (
        [as_a_notice(headline(table.title, named.title if named else "results"))],
        list(map(result, rows.tolist())),
        [f"Best this time: {show.listed(best)}"] if best else [],
        ["The table", *map(line, members)],
        caveats,
    )
    return "\n\n".join("\n".join(part) for part in parts if part)
