"""Each kind of question is entered, revised, resolved, corrected and deleted by keys alone."""

import pytest

from forecastdesk.model.moments import DAY
from tests.support import TODAY, facts, general_series, match_series, rain_series, say


@pytest.mark.parametrize(
    ("make", "enter", "revise", "resolve", "correct", "said", "outcomes"),
    [
        (rain_series, "30\n", "40\n", "2.5\n", "d", [("Me", 0.3), ("Me", 0.4)], ("rain", "dry")),
        (
            match_series,
            "A\tB" + "\t" * 8 + "50\t30\n",
            "60\t25\n",
            "s1-1\n",
            "2",
            [("Me", 0.5, 0.3), ("Me", 0.6, 0.25)],
            ("draw", "away"),
        ),
        (
            general_series,
            "Who wins\tAnn, Ben, Cy" + "\t" * 2 + "50\t30\n",
            "60\t25\n",
            "3",
            "v",
            [("Me", 0.5, 0.3), ("Me", 0.6, 0.25)],
            ("Cy", "void"),
        ),
    ],
    ids=["rain", "match", "general"],
)
def test_a_questions_whole_life(
    journal, launch, make, enter, revise, resolve, correct, said, outcomes
):
    name, user = make(journal).name, launch()
    if make is not rain_series:
        user.press("Ctrl+N")
    user.type(enter)
    user.press("Ctrl+3", "F")
    user.type(revise)
    user.later(days=8)
    user.press("Ctrl+2")
    user.type(resolve)
    assert "Nothing is due" in user.text
    assert [row[2:] for row in facts(user.journal, name)] == [(said, outcomes[0])]
    user.press("Ctrl+3", "R")
    user.type(correct)
    assert facts(user.journal, name)[0][3] == outcomes[1]
    user.press("Del")
    assert user.rows() == []
    user.press("Ctrl+Z")
    assert len(user.rows()) == 1


def test_searching_sorting_and_editing(journal, launch, qtmodeltester):
    series = general_series(journal)
    for ahead, (title, chance) in enumerate(
        (("Bus is late", 0.5), ("Cake rises", 0.9), ("Aunt calls", 0.1))
    ):
        say(journal, series, series.question_on(TODAY + ahead * DAY, title=title), chance)
    user = launch()
    user.press("Ctrl+3")
    qtmodeltester.check(user.named("Questions").model())
    user.choose("Sort by", "Forecast ↓")
    assert [row[1][0] for row in user.rows()] == ["C", "B", "A"]
    user.press("Ctrl+F")
    user.type("BUS\n\n")
    user.fill("Tags", "travel\tIt is Monday")
    user.click("OK")
    user.fill("Search", "#travel monday")
    assert [row[1] for row in user.rows()] == ["Bus is late"]


def test_updating_on_evidence_in_two_steps_and_from_a_base_rate(journal, launch):
    series = general_series(journal)
    question = say(
        journal, series, series.question_on(TODAY + 9 * DAY, title="It comes"), 0.15
    ).question
    user = launch()
    user.press("Ctrl+3", "U")
    user.type("A rumour\t58\t45")
    assert "15% becomes 18.5%" in user.text
    user.click("Add further evidence")
    user.type("A denial\t45\t58\n")
    user.press("F")
    user.click("Start from a base rate")
    user.click("Use it")
    user.press("Return")
    _, updated, counted = user.journal.entry(series, question).forecasts
    assert (updated.belief.probabilities[0], counted.belief.probabilities[0]) == pytest.approx(
        (0.15, 0.5833)
    )
    assert updated.reasoning.splitlines()[0] == "A rumour (58% if Yes, 45% if No): 15% → 18.5%."
