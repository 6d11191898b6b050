import pytest
from msgspec.structs import replace

from forecastdesk.exchange import cells
from forecastdesk.exchange.portable import MatchRules, series_under
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry
from forecastdesk.reconcile import pasted
from forecastdesk.text import describe, tips
from forecastdesk.text.tips import read_tip
from tests.support import TODAY, match_series

SERIES = series_under(MatchRules(), "League", "UTC")
ROUND = [
    SERIES.question_on(TODAY, home=home, away=away)
    for home, away in (
        ("Bayern Munich", "Bochum"),
        ("Schalke 04", "Mainz"),
        ("Real Madrid", "Real Betis"),
    )
]


@pytest.mark.parametrize(
    ("text", "chances", "score"),
    [("60 25 15", (0.6, 0.25, 0.15), None), ("60/25/15", (0.6, 0.25, 0.15), None),
     ("60-25-15", (0.6, 0.25, 0.15), None), ("60,25,15", (0.6, 0.25, 0.15), None),
     ("60 25", (0.6, 0.25, 0.15), None), ("1", (0.55, 0.225, 0.225), None),
     ("x", (0.225, 0.55, 0.225), None), ("Bochum", (0.225, 0.225, 0.55), None),
     ("0:2", (0.225, 0.225, 0.55), (0, 2)), ("60 25 15 2-1", (0.6, 0.25, 0.15), (2, 1))],
)  # fmt: skip
def test_a_tip(text, chances, score):
    belief = tips.read_tip(text, ROUND[0], 0.55)
    assert (belief.probabilities, belief.exact_score) == (pytest.approx(chances), score)


@pytest.mark.parametrize("text", ["60", "60 40 30", "maybe", "60-25"])
def test_what_is_no_tip(text):
    with pytest.raises(InputError):
        tips.read_tip(text, ROUND[0], 0.55)


def pasted_into(questions, text, names=(), top=0):
    entries = [Entry(replace(each, id=at)) for at, each in enumerate(questions, 1)]
    return pasted.for_a_grid(SERIES, text, entries, names, top)


def test_a_chat():
    chat = pasted_into(
        ROUND, "Anna:\nBayern 60 25 15\nSchalke 04 - Mainz 2:1\nBen: bayern x\nMainz\nReal Madrid 1"
    )

    assert chat.unread == []
    assert chat.tips == {
        ("Anna", 0): "60% 25% 15%",
        ("Anna", 1): "2:1",
        ("Ben", 0): "X",
        ("Ben", 1): "2",
        ("Ben", 2): "1",
    }


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bochum 60 25 15", "order is unclear"),
        ("see you Friday", "no tip"),
        ("Bayern 60 40 30", "130%"),
    ],
)
def test_a_doubtful_line_is_named_and_not_guessed(line, why):
    chat = pasted_into(ROUND, line, ["Anna"])
    assert not chat.tips
    assert why in chat.unread[0]


def test_pasted_cells_fill_the_grid_from_the_cursor():
    assert pasted_into(ROUND, "1\t2:1\n\tX", ["Anna", "Ben"], 1).tips == {
        ("Anna", 1): "1",
        ("Ben", 1): "2:1",
        ("Ben", 2): "X",
    }


DERBY = [
    SERIES.question_on(TODAY, home=h, away=a)
    for h, a in (("Man United", "Man City"), ("Arsenal", "Chelsea"))
]


def test_names_with_digits_are_speakers_and_a_score_may_stand_between_the_sides():
    chat = pasted_into(
        DERBY, "Anna: Arsenal 2-0 Chelsea\nTom99: Arsenal 0:3\n<b>=1+1</b>: Man City to win"
    )
    assert chat.tips == {("Anna", 1): "2:0", ("Tom99", 1): "0:3", ("<b>=1+1</b>", 0): "2"}


@pytest.mark.parametrize(
    "line", ["Man City 2:0", "Man City - Man United 3:0", "Man City - Arsenal 2:2"]
)
def test_a_derby_or_another_rounds_match_is_not_misread(line):
    assert pasted_into(DERBY, line, ["Anna"]).tips == {}


@pytest.mark.parametrize("word", ["X", "Remis", "tie", "Unentschieden", "0"])
def test_a_draw_has_the_same_words_in_a_tip_and_in_a_result(journal, word):
    match = match_series(journal).question_on(TODAY, home="Northby", away="Eastwick")
    assert read_tip(word, match, 0.6).probabilities == (0.2, 0.6, 0.2)
    assert cells.outcome(word, match) == 1


def test_a_pick_that_is_not_the_favourite_stands_as_its_chances(journal):
    match = match_series(journal).question_on(TODAY, home="Northby", away="Eastwick")
    assert describe.belief(read_tip("2", match, 0.3), match) == "35 · 35 · 30"
