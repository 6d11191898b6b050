from datetime import timedelta
from itertools import permutations

import numpy as np
import pytest
from msgspec.structs import replace

from forecastdesk.model import choice
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Resolution
from forecastdesk.model.results import Stated, Value
from forecastdesk.model.setup import Which
from forecastdesk.review import findings, sentences
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.figure import Dots, Line
from forecastdesk.review.figures import aids, live
from forecastdesk.review.record import Record
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.scoring import evidence
from tests.support import (
    TODAY,
    bring_in,
    general_series,
    imported,
    match_series,
    rain_entries,
    rain_series,
    say,
    store,
    tampere_table,
)


def card_of(journal, chances, wet):
    series = rain_series(journal)
    return Scorecard(store(journal, series, rain_entries(series, chances, wet)), "Me")


@pytest.fixture
def tampere_like(journal):
    order = np.random.default_rng(0).permutation(346)
    return card_of(journal, *(column[order] for column in tampere_table()))


@pytest.fixture
def tampere(journal, shared):
    plan = bring_in(journal, (shared / "rain/tampere_2003.csv").read_bytes(), threshold=0.3)
    return Scorecard(journal.arrays(plan.series.id), "Me")


def test_the_bias_towards_rain_is_found_though_the_gap_misses_it(tampere_like):
    first = findings.findings(tampere_like)[0]
    assert first.sentence == "It rains less often than you say: 127 wet days expected, 81 came."
    assert len(first.ids) == 346
    assert (
        "70.9% sure on average, and the results bore out 71.0%: a gap within chance"
        in sentences.determination(tampere_like)
    )


def test_every_forecast_is_in_exactly_one_dot(tampere_like):
    figure = live.calibration(tampere_like)
    [dots] = [layer for layer in figure.layers if isinstance(layer, Dots)]
    assert dots.weights.tolist() == [46, 55, 59, 41, 19, 22, 22, 34, 24, 11, 13]
    assert sorted(i for at in range(11) for i in figure.spots.ids(at)) == sorted(
        tampere_like.record.ids.tolist()
    )


def test_tampere_passes_fifty_fifty_on_its_49th_forecast(tampere):
    gains = tampere.uniform.gains
    assert next(n for n in range(1, 346) if evidence.verdict(gains[:n]) == "better") == 49
    assert tampere.uniform.interval == pytest.approx((0.066790, 0.142703), abs=1e-6)
    assert "when you say" in aids.correction(tampere).sentence.lower()


def test_saying_zero_every_day_in_tampere_is_overconfident_and_behind_climatology(journal, shared):
    rows = [
        line.split(",")
        for line in (shared / "rain/tampere_2003.csv").read_text("utf-8").splitlines()
    ]
    content = "\n".join(
        f"{day},{chance if not chance.isdigit() else 0},{mm}" for day, chance, mm in rows
    )
    card = Scorecard(journal.arrays(bring_in(journal, content, threshold=0.3).series.id), "Me")
    figure = live.determination(card)
    assert "overconfident" in figure.sentence
    assert figure.sentence.endswith(("behind climatology.", "worse than climatology."))
    assert next(layer for layer in figure.layers if isinstance(layer, Line)).y[-1] == 92


def test_calibrated_forecasters_who_look_daily_are_rarely_told_of_a_fault(journal):
    year = card_of(journal, np.full(365, 0.5), np.zeros(365)).data
    rng, blamed, month = np.random.default_rng(0), 0, np.arange(365)
    for _ in range(200):
        chance = (rng.beta(0.9, 1.6, 365) * 20).round() / 20
        outcome = (rng.random(365) >= chance).astype(np.int64)
        year.questions.outcome[:] = outcome
        year.forecasts.probabilities[:] = np.column_stack([chance, 1 - chance])
        data = SeriesArrays(year.series, "Me", year.forecasters, year.questions, year.forecasts)
        blamed += any(is_blamed(data, day) for day in month[could_be_blamed(Record.of(data, "Me"))])
    assert blamed <= 20


def could_be_blamed(record):
    """The days on which some running error nears its loosest bound; on others no sentence can."""
    chance, months = (
        record.probabilities[:, 0],
        record.days.astype("datetime64[D]").astype("datetime64[M]").astype(int),
    )
    error, variance = (record.outcome == 0) - chance, chance * (1 - chance)
    weights = [
        1,
        2 * chance - 1,
        chance < 0.5,
        chance > 0.5,
        *((months + 1) % 12 // 3 == season for season in range(4)),
    ]
    return np.any(
        [
            np.abs(np.cumsum(w * error)) > 0.95 * evidence.chance_bound(np.cumsum(w * w * variance))
            for w in weights
        ],
        axis=0,
    )


def is_blamed(data, day):
    card = Scorecard(data, "Me", Selection(until=TODAY - (366 - int(day)) * DAY))
    return bool(findings.findings(card)) or "within chance" not in sentences.determination(card)


def test_a_lucky_start_is_not_praised(journal):
    card = card_of(journal, [0.9, 0.1, 0.9], [1, 0, 1])
    assert (
        sentences.verdict(card)
        == "After 3 days: ahead of 50-50 and ahead of climatology, but it is too early to be sure."
    )
    assert "provisional" in live.determination(card).footnote


def test_overconfidence_on_favourites_and_a_weak_tag_are_named(journal):
    league, personal = match_series(journal), general_series(journal)
    bluffs = [
        Entry(
            league.question_on(TODAY - n * DAY, home="A", away="B"),
            (imported("Me", np.roll([0.9, 0.05, 0.05], n).tolist()),),
            Resolution(Stated(n // 3 % 3)),
        )
        for n in range(1, 61)
    ]
    named = [f.sentence for f in findings.findings(Scorecard(store(journal, league, bluffs), "Me"))]
    assert any(
        sentence.startswith("Your favourite wins less often than you say: 54 expected")
        for sentence in named
    )
    hopes = [
        Entry(
            personal.question_on(TODAY - n * DAY, title="x", tags=("work",) * (n <= 30)),
            (imported("Me", (0.5, 0.5)),),
            Resolution(Stated(int(n <= 30 or n % 5 < 2))),
        )
        for n in range(1, 181)
    ]
    [finding] = findings.findings(Scorecard(store(journal, personal, hopes), "Me"))
    assert (
        finding.sentence
        == "Under the tag “work”, it happens less often than you say: 15 yeses expected, 0 came."
    )


def test_rivals_meet_at_equal_lead(journal):
    series = rain_series(journal)
    said = (
        imported("Me", (0.6, 0.4), lead=2),
        imported("Service", (0.5, 0.5), lead=2),
        imported("Service", (1, 0), lead=0),
    )
    unmatched = (imported("Me", (0.6, 0.4), lead=2), imported("Service", (1, 0), lead=0))
    days = [
        Entry(series.question_on(TODAY - n * DAY), f, Resolution(Stated(0)))
        for n, f in ((2, said), (1, unmatched))
    ]
    card = Scorecard(store(journal, series, days), "Me", opponents=("Service",))
    assert card.head_to_heads[0].gains.tolist() == pytest.approx([0.25 - 0.16])
    assert "days ahead: 2 forecasts" in sentences.verdict(card)


def test_ranges_reactions_and_updating(journal):
    series = general_series(journal)
    jumpy = [
        Entry(
            series.question_on(TODAY - n * DAY, title="x"),
            (
                imported("Me", (0.5, 0.5), lead=3, range=(0.4, 0.6)),
                imported("Me", (0.95, 0.05), lead=1),
            ),
            Resolution(Stated(n % 2)),
        )
        for n in range(1, 121)
    ]
    card = Scorecard(store(journal, series, jumpy), "Me")
    assert "inside 0 of 120 ranges" in aids.ranges_held(card)
    assert aids.ranges_held(card).endswith("come out above them.")
    assert aids.reaction(card).endswith("over-reaction.")
    assert aids.updating(card).layers[0].y[-1] == pytest.approx(120 * (0.25 - 0.4525))


def test_the_streak_survives_until_the_day_is_over(journal, clock):
    series = rain_series(journal)
    personal, streaks = general_series(journal), []
    for ahead in range(7):
        if ahead in (0, 2, 4):
            say(journal, series, TODAY + ahead * DAY, 0.5)
        elif ahead == 1:
            say(journal, personal, personal.question_on(TODAY + 9 * DAY, title="It comes"), 0.5)
        streaks.append(Agenda(journal, clock()).streak(series.zone))
        clock.advance(days=1)

    assert streaks == [1, 2, 3, 3, 1, 1, 0]


def test_a_chain_of_quick_changes_is_a_revision_once_the_first_hour_is_over(journal, clock):
    series = general_series(journal)
    question = series.question_on(TODAY + DAY, title="It comes")
    for chance in (0.3, 0.4, 0.9):
        say(journal, series, question, chance)
        clock.advance(minutes=50)
    data = journal.arrays(series.id)
    kept = choice.without_typos(data, np.arange(3))
    assert data.forecasts.probabilities[kept, 0].tolist() == [0.4, 0.9]


def test_three_outcomes_are_set_against_equal_chances(journal):
    bring_in(journal, "date,home,away,1,X,2,score\n2026-03-01,A,B,60,25,15,1-0")
    card = Scorecard(journal.arrays(journal.series_named("S").id), "Me")
    assert "ahead of equal chances" in sentences.verdict(card)


def test_numbers_are_no_history_for_the_base_rate(journal):
    series = general_series(journal)
    hours = [
        Entry(
            series.question_on(TODAY - n * DAY, title="x", outcomes=("hours",)),
            (),
            Resolution(Value(2)),
        )
        for n in range(1, 40)
    ]
    assert not Scorecard(store(journal, series, hours), "Me").has_a_month


def test_level_chances_have_no_favourite(journal):
    rows = "2026-03-01,A,B,40,20,40,1-0\n2026-03-02,C,D,60,20,20,1-0"
    series = bring_in(journal, f"date,home,away,1,X,2,score\n{rows}").series
    assert "0.6 favourites expected, 1 came" in sentences.calibration(
        Scorecard(journal.arrays(series.id), "Me")
    )


@pytest.mark.parametrize(
    ("which", "gain"), [(Which.LAST, 0.25 - 0.16), (Which.OPENING, 0.04 - 0.01)]
)
def test_two_forecasters_meet_on_the_same_forecasts_from_either_side(journal, which, gain):
    series = replace(rain_series(journal), which=which)
    chances = {"Me": {5: 0.5, 4: 0.9, 2: 0.6}, "Service": {4: 0.8, 2: 0.5, 0: 1}}
    said = [imported(who, (p, 1 - p), lead=n) for who in chances for n, p in chances[who].items()]
    day = Entry(series.question_on(TODAY - DAY), tuple(said), Resolution(Stated(0)))
    data = store(journal, series, [day])
    gains = [Scorecard(data, one).beside(other).gains[0] for one, other in permutations(chances)]
    assert gains == pytest.approx([gain, -gain])


def test_a_loss_through_early_results_is_not_called_beyond_chance(journal):
    series = general_series(journal)
    due = [(TODAY - timedelta(back), 0.9) for back in range(1, 26)]
    early = [(TODAY + timedelta(100 + ahead), 0.05) for ahead in range(10)]
    entries = [
        Entry(
            series.question_on(day, title=f"On {day}"),
            (imported("Me", (chance, 1 - chance)),),
            Resolution(Stated(0)),
        )
        for day, chance in due + early
    ]
    found = Scorecard(store(journal, series, entries), "Me").uniform
    # 25 × (0.25 − 0.01) + 10 × (0.25 − 0.9025)
    assert (found.total, found.verdict.value) == (pytest.approx(-0.525), "better")
    assert sentences.evidence_so_far(found).startswith("only through early results")
