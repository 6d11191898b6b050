"""Growing files and chats meet what has been corrected by hand since they were last read."""

from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, betting, rearranging, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.model.bets import Settlement
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Role
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.workflows.club import announcements, chat, secretary
from tests import chats
from tests.support import TODAY, bring_in, facts, preview

LOG = "Date,Name,Event,Selection,Odds,Stake,Status\n"
BEN = "2026-03-14,Ben,Köln - Stuttgart,Köln,3.4,10,{}\n"
ANNA = "2026-03-13,Anna,Bayern Munich - Bochum,Bochum,9,5,\n"


@pytest.fixture
def league(journal, clock):
    bring_in(journal, chats.LEAGUE, "League")
    secretary.start_club(journal, journal.series_named("League"), "Club", "Sam")
    clock.set("2026-03-13 12:00")
    return journal.series_named("League")


def match(journal, home):
    entries = journal.entries(journal.series_named("League"))
    return next(entry.question for entry in entries if entry.question.home == home)


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_bare_list_follows_its_ballot_though_a_match_was_deleted(
    journal, league, clock, comes_back
):
    announcements.NextRound(journal, league).ballot()
    clock.advance(hours=2)
    actions.delete_questions(journal, league, [match(journal, "Schalke 04").id])
    if comes_back:
        bring_in(journal, chats.LEAGUE, "League")
    chats.take(journal, chats.whatsapp(("03-13 13:00", "Ben", "1:0 2:1 1:1")))
    schalke = {"Schalke 04 14": "2:1"} if comes_back else {}
    assert chats.counted(journal) == {
        "Ben": {"Bayern Munich 13": "1:0", "Köln 14": "1:1"} | schalke
    }


def test_a_kick_off_that_was_corrected_is_a_clash(journal, league):
    schalke = match(journal, "Schalke 04")
    actions.save_questions(journal, league, [league.edited_to(schalke, schalke.day, time(18, 30))])
    assert bring_in(journal, chats.LEAGUE, "League").clash_count == 1
    assert match(journal, "Schalke 04").cutoff.hour == 18
    bring_in(journal, chats.LEAGUE, "League", Decisions(overwrite=True))
    assert match(journal, "Schalke 04").cutoff.hour == 15


def test_a_postponed_match_is_not_added_again_at_its_old_date(journal, league):
    moved = league.put_off(match(journal, "Schalke 04"), date(2026, 4, 8))
    actions.postpone(journal, [(league, moved)])
    both = chats.LEAGUE + "2026-04-08,15:30,Schalke 04,Mainz\n"
    assert bring_in(journal, both, "League").new["question"] == 0


def test_a_side_in_the_place_of_another_is_offered_as_the_same(journal, league):
    other = chats.LEAGUE.replace("Köln", "FC Cologne")
    assert bring_in(journal, other, "League").look_alikes == {"FC Cologne": "Köln"}
    with pytest.raises(InputError, match="Keep only one"):
        rearranging.rename_team(journal, league, "FC Cologne", "Köln")


def test_a_restore_leaves_no_tip_called_taken_that_is_gone(journal, league):
    backup = journal.back_up(Occasion.MANUAL)
    text = chats.whatsapp(("03-13 11:00", "Ben", "Bayern - Bochum 1:0\nKöln - Stuttgart 0:1"))
    chats.take(journal, text)
    actions.delete_questions(journal, league, [match(journal, "Köln").id])
    journal.restore(backup)
    assert chats.rows(chats.read(journal, text), chat.State.UNSURE) == [("Ben", "Köln", "0:1")]


def test_a_member_who_was_renamed_stays_one_after_a_restore(journal, league):
    chats.take(journal, chats.whatsapp(("03-13 10:00", "Ben", "Bayern - Bochum 1:0")))
    backup = journal.back_up(Occasion.MANUAL)
    setting_up.edit_forecaster(journal, "Ben", "Benjamin", Role.PERSON)
    journal.restore(backup)
    chats.take(journal, chats.whatsapp(("03-13 11:00", "Ben", "Köln - Stuttgart 0:1")))
    assert list(chats.counted(journal)) == ["Benjamin"]


def test_a_declined_line_stays_so_under_the_phones_new_name(journal, league):
    def export(name):
        lines = ("10:00", "Bayern - Bochum 1:0"), ("11:00", "Bayern - Bochum 0:5")
        return chats.whatsapp(*((f"03-13 {at}", name, line) for at, line in lines))

    first = chats.read(journal, export("Ben"))
    chat.apply(journal, first, {first.rows[0].tip.key})
    again = chats.read(journal, export("Benny B"), who={"benny b": "Ben"})
    assert [row.state for row in again.rows] == [chat.State.TAKEN, chat.State.DECLINED]


def test_a_renamed_forecaster_or_bettor_is_found_under_the_old_name(journal, league):
    rain = "Date,Forecaster,Chance of rain,Rain (mm)\n2026-03-01,Office,30,0\n"
    bring_in(journal, rain)
    bring_in(journal, LOG + BEN.format(""), "League")
    setting_up.edit_forecaster(journal, "Ben", "Benjamin", Role.PERSON)
    setting_up.edit_forecaster(journal, "Office", "Met", Role.SOURCE)
    bring_in(journal, rain + "2026-03-02,Office,40,0\n")
    bring_in(journal, LOG + BEN.format("") + ANNA.replace("Anna", "Ben"), "League")
    assert [said for _, _, said, _ in facts(journal)] == [[("Met", 0.3)], [("Met", 0.4)]]
    assert [bet.bettor for bet in journal.bets(league)] == ["Benjamin"] * 2


@pytest.mark.parametrize(("stake", "bets"), [(10, 1), (20, 2)])
def test_a_typed_bet_is_found_in_a_log(journal, league, stake, bets):
    matches = journal.matches_for_bets(league, TODAY)
    typed = betting.understood(league, matches, f"Köln @ 3.4 {stake}", "Ben", journal)
    betting.save(journal, league, *typed)
    found = preview(journal, LOG + BEN.format(""), "League")
    assert (1 + found.plan.new["bet"], found.audience) == (bets, "")


def test_a_changed_row_is_asked_about_though_its_bet_was_edited(journal, league):
    bring_in(journal, LOG + ANNA + BEN.format(""), "League")
    betting.save(journal, league, replace(journal.bets(league)[1], stake=2000), "")
    changed = LOG + ANNA + BEN.format("").replace("3.4", "3.6")
    assert "differ in one cell" in str(preview(journal, changed, "League").problem)


def test_a_log_that_says_lost_where_the_score_says_won_is_a_clash(journal, league, clock):
    clock.set("2026-03-15 12:00")
    bring_in(journal, "date,home,away,score\n2026-03-14,Köln,Stuttgart,1-0", "League")
    bring_in(journal, LOG + BEN.format("lost"), "League")
    betting.settle(journal, league, journal.bets(league), Settlement.OPEN)
    plan = preview(journal, LOG + BEN.format("lost"), "League").plan
    assert (plan.clash_count, plan.bets) == (1, [])


def test_a_former_name_follows_the_owners_new_one(journal):
    rain = "Date,Forecaster,Chance of rain,Rain (mm)\n2026-03-01,Nick,30,0\n"
    bring_in(journal, rain)
    setting_up.edit_forecaster(journal, "Nick", "Me", Role.PERSON)
    setting_up.edit_forecaster(journal, "Me", "Nicholas", Role.PERSON)
    assert preview(journal, rain).plan.size == 0


def test_postponing_several_takes_no_result_and_makes_no_twin(journal, league, clock):
    clock.set("2026-03-14 12:00")
    bring_in(journal, "date,home,away,score\n2026-03-13,Bayern Munich,Bochum,2-0", "League")
    played = [match(journal, home) for home in ("Köln", "Bayern Munich")]
    with pytest.raises(InputError, match="has its result"):
        actions.postpone(
            journal, [(league, league.put_off(each, date(2026, 4, 1))) for each in played]
        )
    again = league.question_on(date(2026, 4, 1), home="Köln", away="Stuttgart")
    actions.save_questions(journal, league, [again])
    with pytest.raises(InputError, match="already"):
        actions.postpone(journal, [(league, league.put_off(played[0], again.day))])


def test_the_same_bet_at_another_bookmaker_is_another(journal, league):
    matches = journal.matches_for_bets(league, TODAY)
    typed = betting.understood(league, matches, "Köln @ 3.4 10 at Alpha", "Ben", journal)
    betting.save(journal, league, *typed)
    log = LOG.replace("Status", "Bookmaker") + BEN.format("Beta")
    assert preview(journal, log, "League").plan.new["bet"] == 1


def test_a_log_settles_a_bet_on_goals_that_extra_time_has_left_open(journal, league, clock):
    log = "Date,Event,Selection,Odds,Stake,Profit\n2026-03-14,Köln - Stuttgart,Over 2.5,2,10,"
    bring_in(journal, log, "League")
    clock.set("2026-03-15 12:00")
    bring_in(journal, "date,home,away,score\n2026-03-14,Köln,Stuttgart,2-1 aet", "League")
    bring_in(journal, log + "-10", "League")
    assert journal.ledger(league.id, journal.now()).profit.tolist() == [-10]


def test_a_former_name_that_someone_else_has_taken_is_theirs(journal, league):
    bring_in(journal, LOG + BEN.format(""), "League")
    setting_up.edit_forecaster(journal, "Ben", "Benjamin", Role.PERSON)
    betting.save(journal, league, replace(journal.bets(league)[0], id=1, bettor="Bo", link=""), "")
    setting_up.edit_forecaster(journal, "Bo", "Ben", Role.PERSON)
    assert preview(journal, LOG + ANNA.replace("Anna", "Ben"), "League").people == ["Ben"]
