"""Random records, saved in random ways: an import gives the true scores or asks."""

import csv
import io
import random
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from forecastdesk.exchange.options import Ambiguous, UnclearColumns
from forecastdesk.workflows import importing
from tests.support import facts, preview, workbook

SEEDS = 80
TEAMS = {
    "cp1252": ["Köln", "Málaga", "Saint-Étienne", "Leeds", "Brøndby", "São Paulo"],
    "cp1250": ["Śląsk Wrocław", "Łęczna", "Plzeň", "Győr", "Legia", "Žilina"],
    "cp1251": ["Спартак", "Динамо", "Зенит", "Локомотив", "Рубин", "Шахтар"],
}
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%Y%m%d", "%B %d, %Y"]
NOISE = {
    "Humidity (%)": lambda pick: pick.randint(30, 99),
    "Temp": lambda pick: pick.randint(-5, 30),
    "Chance of snow": lambda pick: pick.randint(0, 9) * 10,
    "Forecast rain (mm)": lambda pick: pick.randint(0, 9),
    "Stake": lambda pick: pick.randint(1, 50),
    "Attendance": lambda pick: pick.randint(900, 9000),
    "Notes": lambda pick: pick.choice(["", "windy; cold", 'a "quote"', "x, y"]),
}


@dataclass
class Record:
    truth: list  # as `facts` gives it, without the days
    columns: dict
    code_page: str = "cp1252"


def written(pick, chances):
    write = pick.choice([lambda p: round(p * 100), lambda p: p, lambda p: f"{p:.0%}"])
    return [write(p) for p in chances]


def rain(pick, count):
    chances = [pick.randint(1, 19) / 20 for _ in range(count)]
    fell = [pick.choice([0, 0, 0.1, 0.5, 2.5, 12.7]) for _ in range(count)]
    for_rain = ["Chance of rain", "PoP", "rain_prob", "RainChance", "Regenwahrscheinlichkeit", "Me"]
    for_dry = ["Chance of dry", "P(dry)", "No rain %"]
    heading = pick.choice(for_rain + for_dry)
    said = [round(1 - p, 2) if heading in for_dry else p for p in chances]
    results = {
        "Rain (mm)": fell,
        "Niederschlag [mm]": fell,
        "Observed (cm)": [round(mm / 10, 2) for mm in fell],
        "PrecipIn": [round(mm / 25.4, 3) for mm in fell],
        "Rain (0.1 mm)": [round(mm * 10) for mm in fell],
        "Rain": [round(mm / 25.4, 3) for mm in fell],
        "Did it rain?": ["yes" if mm >= 0.2 else "no" for mm in fell],
        "Dry?": ["no" if mm >= 0.2 else "yes" for mm in fell],
    }
    truth = [
        ("", [("Me", p)], "rain" if mm >= 0.2 else "dry")
        for p, mm in zip(chances, fell, strict=True)
    ]
    return Record(truth, dict([(heading, written(pick, said)), pick.choice([*results.items()])]))


def matches(pick, count):
    code_page = pick.choice(list(TEAMS))
    sides = [pick.sample(TEAMS[code_page], 2) for _ in range(count)]
    sets = [pick.sample(pick.choice([(0.5, 0.25, 0.25), (0.4, 0.4, 0.2)]), 3) for _ in sides]
    goals = [(pick.randint(0, 3), pick.randint(0, 3)) for _ in sides]
    came = [1 - (home > away) + (home < away) for home, away in goals]
    names = pick.choice([("Home", "Away"), ("HomeTeam", "AwayTeam"), ("Heim", "Gast"), ("Match",)])
    columns = dict(zip(names, zip(*sides, strict=True), strict=False))
    if len(names) == 1:
        columns = {"Match": [" v ".join(pair) for pair in sides]}
    write = pick.choice(
        [
            *(lambda p: round(p * 100), lambda p: p, lambda p: f"{p:.0%}", lambda p: 1 / p),
            *(lambda p: f"{round(2 / p) - 2}/2", lambda p: f"+{round(100 / p) - 100}"),
        ]
    )
    headings = pick.choice(["1 X 2", "p_home p_draw p_away", "HomeOdds DrawOdds AwayOdds"]).split()
    columns |= {name: [write(each[at]) for each in sets] for at, name in enumerate(headings)}
    columns |= pick.choice(
        [
            {"Score": [f"{home}:{away}" for home, away in goals]},
            {"Home goals": [g[0] for g in goals], "Away goals": [g[1] for g in goals]},
            *({"Result": [codes[at] for at in came]} for codes in ("HDA", "1X2", "WDL", "102")),
            {"Home result": ["WDL"[at] for at in came]},
        ]
    )
    truth = [
        (" v ".join(pair), [("Me", *each[:2])], ("home", "draw", "away")[at])
        for pair, each, at in zip(sides, sets, came, strict=True)
    ]
    return Record(truth, columns, code_page)


def predictions(pick, count):
    titles = [f"Parcel {number} arrives" for number in range(count)]
    chances = [pick.randint(1, 19) / 20 for _ in titles]
    came = [pick.random() < 0.5 for _ in titles]
    no, yes = pick.choice([("no", "yes"), (0, 1), ("FALSE", "TRUE"), ("lost", "won"), "NY"])
    columns = {
        pick.choice(["Question", "Prediction", "Claim"]): titles,
        pick.choice(["Probability", "Credence", "my_p", "Confidence"]): written(pick, chances),
        pick.choice(["Outcome", "Result", "Came true?"]): [yes if each else no for each in came],
    }
    truth = [
        (title, [("Me", p)], "yes" if each else "no")
        for title, p, each in zip(titles, chances, came, strict=True)
    ]
    return Record(truth, columns)


def saved(pick, record, days):
    form = pick.choice(DATES)
    columns = record.columns | {
        pick.choice(["Date", "Datum", "Day"]): [f"{d:{form}}" for d in days]
    }
    for heading in pick.sample(list(NOISE), pick.randint(0, 2)):
        columns[heading] = [NOISE[heading](pick) for _ in days]
    order = pick.sample(list(columns), len(columns))
    rows = [list(row) for row in zip(*(columns[heading] for heading in order), strict=True)]
    rows = [*pick.choice([[], [["My records"], []]]), order, *pick.choice([rows, rows[::-1]])]
    if pick.random() < 0.05:
        return workbook({"Log": rows})
    separator, text = pick.choice(",;\t"), io.StringIO()
    if separator == ";":
        rows = [[str(c).replace(".", ",") if isinstance(c, float) else c for c in r] for r in rows]
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(pick.choice(["utf-8", "utf-8-sig", "utf-16", record.code_page]))


@pytest.mark.parametrize("make", [rain, matches, predictions])
def test_an_import_gives_the_truth_or_a_question(journal, make):
    read = 0
    for seed in range(SEEDS):
        pick = random.Random(seed)
        start = date(2025, 1, 1) + timedelta(pick.randrange(200))
        days = [start + timedelta(3 * number) for number in range(pick.randint(4, 25))]
        record = make(pick, len(days))
        content = saved(pick, record, days)
        found = preview(journal, content, f"S{seed}")
        if not isinstance(found.problem, Ambiguous | UnclearColumns):
            importing.apply(journal, found)
            truth = [(str(day), *row) for day, row in zip(days, record.truth, strict=True)]
            assert facts(journal, f"S{seed}") == truth, (seed, content)
            read += 1
    assert read > SEEDS / 4  # asking always would be no merit
