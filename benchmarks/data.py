"""Simulated journals and files of any size."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np

from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.journal.journal import Journal
from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind
from forecastdesk.workflows import importing


def _days(count: int, a_day: int = 1) -> list[date]:
    last = date.today() - timedelta(2)  # noqa: DTZ011
    return [last - timedelta((count - 1 - at) // a_day) for at in range(count)]


def diary(count: int) -> str:
    rng = np.random.default_rng(0)
    chances = (rng.beta(0.9, 1.6, count) * 20).round() * 5
    amounts = (rng.random(count) * 100 < chances) * 3.0
    rows = map("{},{:.0f},{}".format, _days(count), chances, amounts)
    return "\n".join(["date,chance,rain_mm", *rows])


def six_daily_series(path: Path, days: int) -> Path:
    """Rain, a high, a low, two habits and a number."""
    journal_of(path, diary(days))
    rng, dates = np.random.default_rng(1), _days(days)
    with Journal(path) as journal:
        for name, heading, options in (
            ("High", "high (°C)", Options(kind=Kind.NUMBER, element=Element.HIGH, station="S")),
            ("Low", "low (°C)", Options(kind=Kind.NUMBER, element=Element.LOW, station="S")),
            ("Sleep", "value", Options(kind=Kind.NUMBER)),
        ):
            rows = map("{},{:.1f},{:.1f}".format, dates, *rng.normal(8, 2, (2, days)))
            bring_in(
                journal, "\n".join([f"date,estimate,{heading}", *rows]).encode(), name, options
            )
        for name in ("Run", "Read"):
            rows = map(
                "{},{},{}".format, dates, rng.integers(2, 99, days), rng.integers(0, 2, days)
            )
            table = "\n".join(["date,chance,outcome", *rows])
            bring_in(journal, table.encode(), name, Options(kind=Kind.DAILY))
        journal.back_up_if_changed()
    return path


def matches(count: int, members: int = 0) -> str:
    """In the layout of the international results or, with members, of a tips table."""
    rng = np.random.default_rng(0)
    games = [
        f"{day},Team {at % 97},Club {at % 89},{home},{away}"
        for at, (day, (home, away)) in enumerate(
            zip(_days(count, 3), rng.poisson(1.4, (count, 2)), strict=True)
        )
    ]
    head = "date,home_team,away_team,home_score,away_score"
    if not members:
        return "\n".join([f"{head},tournament,neutral", *(f"{game},Cup,FALSE" for game in games)])
    tips = iter(rng.multinomial(100, [0.45, 0.25, 0.3], count * members).tolist())
    rows = (
        "{},Member {},{},{},{}".format(game, name, *next(tips))
        for game in games
        for name in range(members)
    )
    return "\n".join([f"{head},name,1,X,2", *rows])


def predictions(count: int) -> str:
    rng = np.random.default_rng(0)
    rows = (
        f"Prediction number {at} comes true,{day},{chance},{int(luck < chance)},tag{at % 9}"
        for at, (day, (chance, luck)) in enumerate(
            zip(_days(count, 10), rng.integers(1, 100, (count, 2)), strict=True)
        )
    )
    return "\n".join(["question,due,chance,outcome,tags", *rows])


def bring_in(
    journal: Journal, content: bytes, name: str = "S", options: Options | None = None
) -> None:
    request = importing.Request(Source("benchmark", content), name, options or Options())
    importing.apply(journal, importing.preview(journal, request))


def journal_of(path: Path, *tables: str) -> Path:
    with Journal(path) as journal:
        for table in tables:
            bring_in(journal, table.encode())
        journal.back_up_if_changed()
    return path


def bet_log(count: int) -> str:
    rng = np.random.default_rng(0)
    rows = ["Date,Match,Market,Selection,Odds,Stake,Bookmaker,Closing odds,Result"]
    for at, (day, odds) in enumerate(zip(_days(count, 6), rng.uniform(1.3, 5, count), strict=True)):
        result = "won" if rng.random() < 1 / odds else "lost"
        rows.append(
            f"{day},Team {at % 97} - Team {at % 89},Market {at % 7},Home,{odds:.2f},{5 + at % 20},"
            f"Bookmaker {at % 5},{odds * rng.uniform(0.9, 1.1):.2f},{result}"
        )

    return "\n".join(rows)
