"""football-data.co.uk and its tennis twin, FiveThirtyEight, and Mart Jürisoo's internationals."""

from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from forecastdesk.exchange import cells
from forecastdesk.exchange.format import Table
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import ChanceScale, Context, DateOrder
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.bets import CLOSING
from forecastdesk.model.kinds import Kind
from forecastdesk.model.records import Entry, Role
from forecastdesk.reconcile.rounds import season_of
from forecastdesk.text.outcome_words import is_void

_LEAGUES = {
    "B1": "Belgian Pro League",
    "D1": "Bundesliga",
    "D2": "2. Bundesliga",
    "E0": "Premier League",
    "E1": "Championship",
    "E2": "League One",
    "E3": "League Two",
    "F1": "Ligue 1",
    "F2": "Ligue 2",
    "I1": "Serie A",
    "I2": "Serie B",
    "N1": "Eredivisie",
    "P1": "Primeira Liga",
    "SC0": "Scottish Premiership",
    "SP1": "La Liga",
    "SP2": "Segunda División",
}
_LONGEST_SEASON_DAYS = 400


def _odds(*prefixes: str) -> tuple[str, str, str]:
    home, draw, away = ("|".join(prefix + side for prefix in prefixes) for side in "HDA")
    return home, draw, away


@dataclass(frozen=True, kw_only=True)
class FixtureTable(Table):
    kind: Kind | None = Kind.MATCH


@dataclass(frozen=True, kw_only=True)
class _FootballData(FixtureTable):
    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        batch = super().read(source, sheet, context)
        in_order = sorted(batch.entries, key=lambda e: (e.question.competition, e.question.day))
        batch.entries = [
            entry
            for _, league in groupby(in_order, key=lambda entry: entry.question.competition)
            for entry in _named(list(league))
        ]
        return batch


def _named(league: list[Entry]) -> list[Entry]:
    """A season's file is one season, even where it runs past June."""
    first, last = league[0].question, league[-1].question
    season = season_of(first) if (last.day - first.day).days < _LONGEST_SEASON_DAYS else ""
    name = _LEAGUES.get(first.competition.upper(), first.competition)
    return [
        replace(
            e, question=replace(e.question, competition=name, season=e.question.season or season)
        )
        for e in league
    ]


def _without_knockouts(sheet: Sheet, batch: Batch) -> Sheet:
    tie = sheet.index("probtie")
    kept = sheet.where(lambda row: not cells.equals(row[tie], 0))
    reason = "knockout matches, where the forecast is of who advances and not of 1-X-2"
    batch.left_out[reason] += len(sheet.rows) - len(kept.rows)
    return kept


def _without_walkovers(sheet: Sheet, batch: Batch) -> Sheet:
    at = sheet.find("Comment")
    kept = sheet.where(lambda row: at is None or not is_void(row[at]))
    batch.left_out["matches that were not played"] += len(sheet.rows) - len(kept.rows)
    return kept


FORMATS = (
    _FootballData(
        name="football-data.co.uk",
        needs=("Div|Country", "Date", "HomeTeam|Home|HT", "FTHG|HG|B365H|PSH|PH|AvgH|AvgCH"),
        columns={
            "Div|League": Use.COMPETITION,
            "Season": Use.SEASON,
            "Date": Use.DATE,
            "Time": Use.TIME,
            "HomeTeam|Home|HT": Use.HOME,
            "AwayTeam|Away|AT": Use.AWAY,
            "FTHG|HG": Use.HOME_GOALS,
            "FTAG|AG": Use.AWAY_GOALS,
            "FTR|Res": Use.OUTCOME,
        },
        layout=Layout(
            dates=DateOrder.DMY,
            zone="Europe/London",
            scale=ChanceScale.ODDS,
            tipsters={
                "Bet365": _odds("B365"),
                "Pinnacle": _odds("PS", "P"),
                f"Pinnacle {CLOSING}": _odds("PSC"),
                "Market average": _odds("Avg", "BbAv"),
                f"Bet365 {CLOSING}": _odds("B365C"),
                f"Market average {CLOSING}": _odds("AvgC"),
            },
            tipster_role=Role.BOOKMAKER,
            pick_one="Div|Country",
            can_take_all=True,
        ),
    ),
    FixtureTable(
        name="FiveThirtyEight",
        needs=("team1", "team2", "prob1", "prob2", "probtie"),
        columns={
            "date": Use.DATE,
            "season": Use.SEASON,
            "league": Use.COMPETITION,
            "team1": Use.HOME,
            "team2": Use.AWAY,
            "score1": Use.HOME_GOALS,
            "score2": Use.AWAY_GOALS,
            "prob1_outcome": Use.WON1,
            "probtie_outcome": Use.WONX,
            "prob2_outcome": Use.WON2,
        },
        layout=Layout(
            tipsters={"FiveThirtyEight": ("prob1", "probtie", "prob2")},
            pick_one="league",
            can_take_all=True,
            prepare=_without_knockouts,
        ),
    ),
    FixtureTable(
        name="International results",
        needs=("home_team", "away_team", "home_score", "tournament", "neutral"),
        columns={
            "date": Use.DATE,
            "home_team": Use.HOME,
            "away_team": Use.AWAY,
            "home_score": Use.HOME_GOALS,
            "away_score": Use.AWAY_GOALS,
            "tournament": Use.TAGS,
            "neutral": Use.NEUTRAL,
        },
        layout=Layout(
            infer_rounds=False,
            notes=("These scores include extra time, so some draws after 90 minutes are wins.",),
        ),
    ),
)


TENNIS = FixtureTable(
    name="tennis-data.co.uk",
    needs=("ATP|WTA|B365W", "Date", "Winner", "Loser"),
    columns={
        "Tournament": Use.COMPETITION,
        "Date": Use.DATE,
        "Round": Use.ROUND,
        "Winner": Use.HOME,
        "Loser": Use.LOSER,
    },
    layout=Layout(
        dates=DateOrder.DMY,
        scale=ChanceScale.ODDS,
        tipsters={
            "Bet365": ("B365W", "B365L"),
            "Pinnacle": ("PSW", "PSL"),
            "Market average": ("AvgW", "AvgL"),
        },
        tipster_role=Role.BOOKMAKER,
        prepare=_without_walkovers,
    ),
)
