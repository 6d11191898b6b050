"""Neither undo nor a restore leaves a tip on another question than it was given for."""

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, betting, faults, forecasting, health, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.bets import Wager
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, Role
from forecastdesk.model.results import VOID
from forecastdesk.review.figures import aids
from forecastdesk.workflows.club import secretary
from tests.club import FIXTURES, exchange
from tests.support import TODAY, bring_in, general_series, match_series, settle


@pytest.fixture
def sam(player):
    sam = player("sam")
    secretary.start_club(sam.journal, match_series(sam.journal), "Club", "Sam")
    bring_in(sam.journal, FIXTURES, "League")
    return sam


@pytest.fixture
def anna(player):
    return player("anna")


@pytest.mark.parametrize("is_restored", [False, True])
def test_a_tip_for_a_match_without_a_draw_stays_one(sam, anna, clock, is_restored):
    anna.take(sam.file(), "Anna")
    sam.take(anna.file())
    sam.admit_all()
    backup = sam.journal.back_up(Occasion.MANUAL)
    actions.save_questions(sam.journal, sam.series, [replace(sam.match("A"), outcomes=HOME_AWAY)])
    anna.take(sam.file())
    anna.tip("A", 0.1, 0.9)
    sam.take(anna.file())
    if is_restored:
        sam.journal.restore(backup)
    else:
        with pytest.raises(faults.BuiltUpon):
            sam.journal.undo()
    clock.set("2026-03-11 20:00")
    settle(sam.journal, sam.series, sam.match("A"), goals=(0, 2))
    assert sam.points()["Anna"] == 0.24  # 0.25 - 0.1 squared
    assert not health.problems(sam.journal.path)


def test_a_restored_match_has_its_sides_as_they_were_tipped(sam):
    backup, match = sam.journal.back_up(Occasion.MANUAL), sam.match("A")
    actions.save_questions(sam.journal, sam.series, [replace(match, home="B", away="A")])
    turned = sam.journal.entry(sam.series, match).question
    secretary.enter_tips(sam.journal, sam.series, [("Anna", turned, Chances((0.8, 0.1, 0.1)))])
    assert sam.journal.restore(backup).tips == 1
    entry = sam.journal.entry(sam.series, match)
    assert (entry.question.home, entry.forecasts[0].belief.favourite) == ("B", 0)


def test_ones_own_deletion_is_no_loss_when_restoring(sam):
    entry = sam.tip("A", 0.5, 0.3, 0.2)
    backup = sam.journal.back_up(Occasion.DAILY)
    forecasting.delete_forecast(sam.journal, sam.series, entry.question, entry.forecasts[0])
    sam.journal.restore(backup)
    assert Occasion.LOSS not in [each.occasion for each in sam.journal.backups.all()]


def test_a_club_is_not_joined_under_a_friends_name(sam, anna):
    match_series(anna.journal)
    bring_in(anna.journal, FIXTURES, "League")
    anna.tip("A", 0.5, 0.3, 0.2, forecaster="Chris")
    with pytest.raises(InputError, match="Someone else"):
        anna.take(sam.file(), "Chris")


def test_a_member_who_was_renamed_is_still_found_after_a_restore(sam, anna):
    anna.take(sam.file(), "Anna")
    anna.tip("A", 0.5, 0.3, 0.2)
    sam.take(anna.file())
    sam.admit_all()
    sam.take(anna.file())
    backup = sam.journal.back_up(Occasion.MANUAL)
    setting_up.edit_forecaster(sam.journal, "Anna", "Annie", Role.PERSON)
    sam.journal.restore(backup)
    assert sam.journal.name_for(sam.series, "Anna") == "Annie"


def bet_on(sam, line):
    matches = sam.journal.matches_for_bets(sam.series, TODAY)
    betting.save(
        sam.journal, sam.series, *betting.understood(sam.series, matches, line, "", sam.journal)
    )


@pytest.mark.parametrize(
    ("before", "line", "change", "wager"),
    [
        (HOME_AWAY, "A - B over 2.5", {"outcomes": HOME_DRAW_AWAY}, Wager.OVER),
        (HOME_DRAW_AWAY, "A - B draw", {"outcomes": HOME_AWAY}, None),
        (HOME_DRAW_AWAY, "A to win", {"home": "B", "away": "A"}, Wager.AWAY),
    ],
)
def test_a_restored_bet_is_read_on_its_match_as_that_is_now(sam, before, line, change, wager):
    actions.save_questions(sam.journal, sam.series, [replace(sam.match("A"), outcomes=before)])
    bet_on(sam, f"{line} @ 2.0 10")
    backup, match = sam.journal.back_up(Occasion.MANUAL), sam.match("A")
    betting.delete(sam.journal, sam.journal.bets(sam.series))
    actions.save_questions(sam.journal, sam.series, [changed := replace(match, **change)])
    even = Chances((1 / len(changed.outcomes),) * len(changed.outcomes))
    secretary.enter_tips(sam.journal, sam.series, [("Anna", changed, even)])
    sam.journal.restore(backup)
    assert [(bet.match_id, bet.wager) for bet in sam.journal.bets(sam.series)] == [
        (match.id, wager)
    ]


def test_a_member_of_one_club_is_no_source_in_another(club):
    sam = club[0]
    secretary.start_club(sam.journal, general_series(sam.journal), "Other", "Sam")
    other = next(each for each in sam.journal.all_series() if each.title == "Other")
    assert other.receives_from("Anna", "Me", Role.SOURCE)


def test_a_tip_that_comes_back_from_the_club_is_no_revision(club, clock):
    anna = club[1]
    exchange(club)
    anna.tip("A", 0.6, 0.25, 0.15)
    exchange(club)
    clock.set("2026-03-11 16:00")
    exchange(club)
    entry = anna.journal.entry(anna.series, anna.match("A"))
    assert (len(entry.by("Me")), aids.history(anna.series, entry, "Me")) == (2, None)


def test_a_late_tip_on_a_match_that_has_not_closed_stays_hidden(sam, clock):
    match = sam.match("A")
    sam.tip("A", 0.6, 0.25, 0.15, forecaster="Anna")
    settle(sam.journal, sam.series, match, VOID)
    clock.advance(minutes=5)
    sam.tip("A", 0.7, 0.2, 0.1, forecaster="Anna")
    [late] = secretary.late_tips(sam.journal, sam.series)
    assert late.in_words(late.tip) == "hidden"
