"""A journal of simulated forecasts, to look around in. Nothing in it happened."""

from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from forecastdesk.estimators import scorelines
from forecastdesk.journal.journal import Journal
from forecastdesk.model import odds
from forecastdesk.model.amounts import Amount
from forecastdesk.model.arrays import Floats
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Chances, Estimate, as_chances
from forecastdesk.model.bets import Bet
from forecastdesk.model.changes import Author
from forecastdesk.model.elements import Element
from forecastdesk.model.hours import Hours
from forecastdesk.model.kinds import Kind, new_series, on_station
from forecastdesk.model.moments import DAY, moment_at
from forecastdesk.model.records import Entry, Forecast, Origin, Question, Reading, Resolution, Role
from forecastdesk.model.results import FinalScore, Stated, Value
from forecastdesk.model.series import Series
from forecastdesk.reconcile.merge import make_plan
from forecastdesk.reconcile.plan import Holdings
from forecastdesk.text import typed
from forecastdesk.workflows import machine

_OFFICIAL, _BOOKMAKER = "Official forecast", "Bookmaker"
_TEAMS = (
    *("Northby", "Eastwick", "Southmere", "Westholm", "Highfield", "Lowbridge"),
    *("Oakport", "Ashford Vale", "Millbrook", "Stonegate", "Fairhaven", "Redcliff"),
)
# How much noise is in each tipster's view, and how much each exaggerates it.
_TIPSTERS = {"Steady": (0.15, 1.0), "Bold": (0.25, 2.2), "Cautious": (0.2, 0.4)}
_PREDICTIONS = (
    ("The parcel arrives on time", "home"),
    ("The report is finished by its deadline", "work"),
    ("I run three times this week", "health"),
    ("The train is under ten minutes late", "travel"),
    ("The meeting ends early", "work"),
    ("The tomatoes survive the week", "home"),
)


def fill(journal: Journal) -> None:
    now, zone, owner = journal.now(), machine.local_zone(), journal.settings().owner
    rain = new_series(Kind.RAIN, "Garden rain", zone).with_hours(Hours.at_the_gauge())
    rain = rain.with_station(name="Garden", place="Exampleton", rivals=(_OFFICIAL,), uses_week=True)
    on_the_garden = partial(on_station, rain.station, schedule=rain.hours.schedule)
    with journal.action("demo", Author.JOB) as writer:
        writer.change_settings(simulated=True)
        for series, simulate in (
            (rain, _rain_year),
            (on_the_garden("High", Element.HIGH), _highs),
            (new_series(Kind.DAILY, "I go for a run", zone), _habit),
            (new_series(Kind.NUMBER, "Sleep", zone).with_answer(outcomes=("hours",)), _sleep),
            (new_series(Kind.MATCH, "Example League", zone), _league),
            (new_series(Kind.GENERAL, "Personal", zone), _predictions),
        ):
            entries = simulate(series, owner, series.day_of(now), np.random.default_rng(7))
            batch = Batch(entries, {_OFFICIAL: Role.SOURCE, _BOOKMAKER: Role.BOOKMAKER})
            writer.carry_out(make_plan(series, batch, Holdings(), now))
            if series.schedule.has_sides:
                writer.put_series(series.with_aids(currency="€"))
                writer.put_bets(series, _bets(entries, owner, np.random.default_rng(3)))
                writer.link_bets(series)


def _said(name: str, probabilities: tuple[float, ...], made: datetime, **more: Any) -> Forecast:
    return Forecast(
        forecaster=name, belief=Chances(probabilities, **more), made_at=made, entered_at=made
    )


def _to_nearest_five(log_odds: float) -> tuple[float, float]:
    return typed.both_sides(float(np.clip(round(20 / (1 + np.exp(-log_odds))), 1, 19)) / 20)


def _rain_year(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    entries = []
    for back in range(3 * 365, 0, -1):
        day = today - timedelta(back)
        usual = -0.8 + 0.6 * np.cos(2 * np.pi * (day.timetuple().tm_yday - 330) / 365)
        signal = rng.normal(0, 1.9)
        wet = rng.random() < 1 / (1 + np.exp(-usual - signal))
        forecasts = []
        for lead in (3, 2, 1, 0) if back <= 365 else ():
            made = moment_at(day - timedelta(lead), time(8, 15), series.zone)
            seen = usual + (signal + rng.normal(0, 0.6 * lead)) / (1 + 0.12 * lead**2)
            # The owner leans wet, so that the demo has a fault to find.
            forecasts.append(_said(owner, _to_nearest_five(seen + 0.6 + rng.normal(0, 0.4)), made))
            forecasts.append(_said(_OFFICIAL, _to_nearest_five(seen + rng.normal(0, 0.5)), made))
        amount = round(0.2 + rng.exponential(4), 1) if wet else 0.0
        known = moment_at(day + DAY, time(9, 5), series.zone)
        reading = Reading(day, day, Amount(amount), Origin.FILE, known) if back > 1 else None
        entries.append(Entry(series.question_on(day), tuple(forecasts), reading=reading))
    return entries


def _highs(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    entries, anomaly = [], 0.0
    for back in range(3 * 365, -6, -1):
        day, anomaly = today - timedelta(back), 0.7 * anomaly + rng.normal(0, 2.3)
        usual = 14 - 9 * np.cos(2 * np.pi * (day.timetuple().tm_yday - 20) / 365)
        forecasts = []
        for lead in range(6, max(-1, -back), -1) if back <= 120 else ():
            made = moment_at(day - timedelta(lead), time(8, 15), series.zone)
            seen, reach = usual + anomaly * 0.9**lead, 2 + lead // 2
            own, official = (
                round(seen + lean + rng.normal(0, 1 + 0.2 * lead)) for lean in (0.6, 0)
            )
            for name, said in (
                (owner, Estimate.of(own - reach, own, own + reach)),
                (_OFFICIAL, Estimate(official)),
            ):
                forecasts.append(
                    Forecast(forecaster=name, belief=said, made_at=made, entered_at=made)
                )
        known, came = (
            moment_at(day + DAY, time(9, 5), series.zone),
            Amount(round(float(usual + anomaly), 1)),
        )
        reading = Reading(day, day, came, Origin.FILE, known, Element.HIGH) if back > 1 else None
        entries.append(Entry(series.question_on(day), tuple(forecasts), reading=reading))
    return entries


def _habit(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    entries = []
    for back in range(150, 0, -1):
        question, mood = series.question_on(today - timedelta(back)), rng.normal(0, 1.3)
        made = moment_at(question.day, time(8, 20), series.zone)
        said = _said(owner, _to_nearest_five(mood + 0.5 + rng.normal(0, 0.5)), made)
        outcome = Stated(int(rng.random() > 1 / (1 + np.exp(-mood))))
        entries.append(
            Entry(question, (said,), Resolution(outcome, known_at=made + DAY) if back > 1 else None)
        )
    return entries


def _estimated(question: Question, owner: str, said: Estimate, value: float, today: date) -> Entry:
    made = min(question.cutoff, datetime.combine(today, time(0), UTC)) - DAY / 2
    forecast = Forecast(forecaster=owner, belief=said, made_at=made, entered_at=made)
    came = Resolution(Value(round(value, 1)), known_at=question.cutoff + DAY / 2)
    return Entry(question, (forecast,), came if question.day < today - DAY else None)


def _sleep(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    entries = []
    for back in range(120, 0, -1):
        question, guess = (
            series.question_on(today - timedelta(back)),
            round(rng.normal(7.2, 0.6), 1),
        )
        said = Estimate.of(round(guess - 0.5, 1), guess, round(guess + 0.5, 1))
        entries.append(_estimated(question, owner, said, rng.normal(guess, 0.55), today))
    return entries


def _rounds() -> list[list[tuple[int, int]]]:
    """A double round robin, by the circle method."""
    others, half = list(range(1, len(_TEAMS))), len(_TEAMS) // 2
    first_leg = []
    for turn in range(len(others)):
        order = [0, *others[turn:], *others[:turn]]
        pairs = zip(order[:half], reversed(order[half:]), strict=True)
        first_leg.append([(a, b) if turn % 2 else (b, a) for a, b in pairs])
    return first_leg + [[(away, home) for home, away in matches] for matches in first_leg]


def _tip(
    truth: Floats, noise: float, boldness: float, rng: np.random.Generator
) -> tuple[float, ...]:
    weights = np.exp(boldness * (np.log(truth) + rng.normal(0, noise, 3)))
    home, draw, _ = np.floor(100 * weights / weights.sum()).tolist()
    return home / 100, draw / 100, (100 - home - draw) / 100


def _league(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    strength, rounds, entries = rng.normal(0, 0.3, len(_TEAMS)), _rounds(), []
    for number, matches in enumerate(rounds, 1):
        # The last round lies ahead, and one match of the round before it awaits its result.
        day = today + timedelta(weeks=number - len(rounds), days=3)
        for at, (home, away) in enumerate(matches):
            edge = strength[home] - strength[away]
            goals = np.exp([0.42 + edge, 0.15 - edge])
            truth = scorelines.home_draw_away(scorelines.grids(goals[None]))[0]
            question = series.question_on(
                day,
                time(15, 30),
                home=_TEAMS[home],
                away=_TEAMS[away],
                competition=series.name,
                season="Demo season",
            )
            made = moment_at(min(day, today) - DAY, time(19), series.zone)
            prices = tuple(np.maximum(0.95 / truth, 1.01).round(2).tolist())
            tips = [_said(_BOOKMAKER, odds.shin(prices), made, odds=prices)]
            styles = _TIPSTERS | ({owner: (0.3, 1.1)} if day < today or at < 2 else {})
            tips += [_said(name, _tip(truth, *style, rng), made) for name, style in styles.items()]
            scored = rng.poisson(goals).tolist()
            is_open = number == len(rounds) or (number, at) == (len(rounds) - 1, 0)
            result = Resolution(
                FinalScore((scored[0], scored[1])), known_at=question.cutoff + DAY / 8
            )
            entries.append(Entry(question, tuple(tips), None if is_open else result))
    return entries


def _bets(entries: list[Entry], owner: str, rng: np.random.Generator) -> list[Bet]:
    """Without an edge: the prices lie round the bookmaker's last ones."""
    bets = []
    for entry, bettor in product(entries, (owner, "Bold", "Steady")):
        match, market, side = entry.question, entry.forecasts[0], int(rng.integers(4))
        closing = (*(as_chances(market.belief).odds or ()), 1.6)[side]
        if rng.random() < 0.6:
            bets.append(
                Bet(
                    bettor=bettor,
                    placed=market.entered_at,
                    day=match.day,
                    event=f"{match.home} - {match.away}",
                    market="1X2" if side < 3 else "Over/Under",
                    selection=(match.home, "Draw", match.away, "Over 2.5")[side],
                    odds=max(round(closing * rng.normal(1.01, 0.04), 2), 1.05),
                    stake=int(rng.choice([500, 1000, 2000])),
                    bookmaker=f"Bookmaker {rng.choice(['A', 'B'])}",
                )
            )
    return bets


def _predictions(series: Series, owner: str, today: date, rng: np.random.Generator) -> list[Entry]:
    entries = []
    for step in range(-40, 3):
        title, tag = _PREDICTIONS[step % len(_PREDICTIONS)]
        question = series.question_on(today + timedelta(days=4 * step), title=title, tags=(tag,))
        truth = rng.normal(0.4, 1.3)
        made = moment_at(min(question.day, today) - timedelta(6), time(20), series.zone)
        opening = _said(owner, _to_nearest_five(1.3 * truth + rng.normal(0, 0.9)), made)
        forecasts = [opening]
        if step % 3 == 0:
            chance = as_chances(opening.belief).probabilities[0]
            spread = round(max(chance - 0.15, 0.01), 2), round(min(chance + 0.15, 0.99), 2)
            forecasts = [
                _said(owner, as_chances(opening.belief).probabilities, made, range=spread),
                _said(owner, _to_nearest_five(truth), made + 3 * DAY),
            ]
        outcome = int(rng.random() > 1 / (1 + np.exp(-truth)))
        result = Resolution(Stated(outcome), known_at=question.cutoff) if step < 0 else None
        entries.append(Entry(question, tuple(forecasts), result))
        task = series.question_on(
            question.day + 2 * DAY, title="The next task takes", outcomes=("hours",)
        )
        hours = float(rng.choice([2, 4, 8]))
        said = Estimate.of(0.75 * hours, hours, 1.5 * hours)
        entries.append(_estimated(task, owner, said, hours * rng.lognormal(0.4, 0.35), today))
    return entries
