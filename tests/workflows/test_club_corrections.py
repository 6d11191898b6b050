"""A season's corrections: matches that are deleted, doubled or renamed, and members who go."""

from datetime import date, time

import pytest

from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, betting, forecasting, rearranging, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.model.bets import Settlement
from forecastdesk.model.delivery import Delivery, delivery_of
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Role
from forecastdesk.review.agenda import Agenda
from forecastdesk.workflows import importing
from forecastdesk.workflows.club import announcements, bet_records, chat, member, secretary
from tests import chats
from tests.club import exchange
from tests.support import TODAY, bring_in, facts


def bet(player, line):
    matches = player.journal.matches_for_bets(player.series, TODAY)
    said = betting.understood(player.series, matches, line, "Me", player.journal)
    return betting.save(player.journal, player.series, *said)


def states(player):
    return {title: state for _, title, _, state in facts(player.journal, "League")}


def test_a_deleted_match_goes_from_members_unless_they_have_a_stake_in_it(club):
    sam, anna, ben = club
    anna.tip("A", 0.6, 0.25, 0.15)
    bet(anna, "C @ 2 10")
    exchange(club)
    said = actions.delete_questions(sam.journal, sam.series, [sam.match(h).id for h in "AC"])
    assert said == "Deleted 2 matches, with tips by Anna. This can be undone."
    exchange(club)
    assert states(ben) == {"B v C": "open", "D v A": "open"}
    assert states(anna) == states(ben) | {"A v B": "void", "C v D": "open"}
    own = anna.journal.entry(anna.series, anna.match("C"))
    assert delivery_of(anna.series, own, "Me") is Delivery.NOT_THE_CLUBS
    sam.journal.undo()
    exchange(club)
    assert states(anna) == states(ben) == states(sam)


def test_a_match_is_not_added_twice_but_sides_can_meet_twice_in_a_day(club):
    sam = club[0]

    def add(kickoff):
        match = sam.series.question_on(date(2026, 3, 11), kickoff, home="a", away="B")
        forecasting.add_question(sam.journal, sam.series, match, None)

    for kickoff in (time(15, 30), None):
        with pytest.raises(InputError, match="already"):
            add(kickoff)
    add(time(19))
    assert len(sam.journal.entries(sam.series)) == 5


def test_a_chats_tips_are_offered_again_once_their_match_is_deleted_and_added_anew(journal, clock):
    bring_in(journal, chats.LEAGUE, "League")
    text = chats.whatsapp(("02-28 07:00", "Carl", "Bayern - Bochum 2:0\nSchalke - Mainz 1:1"))
    chats.take(journal, text)
    series = journal.series_named("League")
    actions.delete_questions(journal, series, [journal.entries(series)[0].question.id])
    bring_in(journal, chats.LEAGUE, "League")
    found = chats.read(journal, text)
    assert chats.rows(found, chat.State.UNSURE) == [("Carl", "Bayern Munich", "2:0")]
    chat.apply(journal, found, {row.tip.key for row in found.in_doubt})
    assert chats.counted(journal) == {"Carl": {"Bayern Munich 13": "2:0", "Schalke 04 14": "1:1"}}
    assert chats.read(journal, text).counted(chat.State.TAKEN) == 2


def test_a_restore_keeps_the_secretarys_tips_that_the_club_has_seen(club, clock):
    sam = club[0]
    backup = sam.journal.back_up(Occasion.MANUAL)
    for home in "AB":
        sam.tip(home, 0.6, 0.25, 0.15)
    clock.advance(hours=36)
    exchange(club)
    sam.journal.restore(backup)
    assert [title for _, title, tips, _ in facts(sam.journal, "League") if tips] == ["A v B"]


def test_a_renamed_team_keeps_its_matches_its_bets_and_its_old_name(club, clock):
    sam, anna, _ = club
    bet(anna, "A - B 1 @ 2 10")
    rearranging.rename_team(sam.journal, sam.series, "A", "Athletic")
    clock.advance(hours=36)
    results = "date,home,away,score\n2026-03-11,A,B,2-0\n"
    assert bring_in(sam.journal, results, "League").new["question"] == 0
    exchange(club)
    assert list(states(anna)) == ["Athletic v B", "C v D", "B v C", "D v Athletic"]
    [held] = anna.journal.bets(anna.series)
    assert betting.save(anna.journal, anna.series, held, "") == held
    assert (held.event, held.match_id) == ("Athletic - B", anna.match("Athletic").id)
    with pytest.raises(InputError, match="secretary"):
        rearranging.rename_team(anna.journal, anna.series, "B", "Borough")
    with pytest.raises(InputError, match="cannot play itself"):
        rearranging.rename_team(sam.journal, sam.series, "B", "C")


def test_fixtures_in_a_file_named_like_the_clubs_series_go_there(club):
    sam = club[0]
    source = Source("League.csv", b"date,home,away\n2026-03-25,A,C\n")
    found = importing.preview_where_it_fits(
        sam.journal, importing.Request(source, "League"), sam.series
    )
    assert found.series.id == sam.series.id


def test_a_tip_that_was_sent_and_then_undone_is_still_listed(club):
    anna = club[1]
    anna.tip("A", 0.6, 0.25, 0.15)
    exchange(club)
    anna.journal.undo()
    exchange(club)
    [(_, tip, state)] = member.delivery(anna.journal, anna.series)
    assert (tip.probabilities, state) == ((0.6, 0.25, 0.15), Delivery.KEPT)


def test_a_renamed_members_bet_record_takes_the_new_name(club):
    sam, anna, _ = club
    betting.settle(anna.journal, anna.series, [bet(anna, "A - B 1 @ 2 10")], Settlement.WON)
    anna.tip("A", 0.6, 0.25, 0.15)
    betting.share_records(anna.journal, anna.series.id, True)
    exchange(club)
    setting_up.edit_forecaster(sam.journal, "Anna", "Annie", Role.PERSON)
    exchange(club)
    for each in club:
        assert [record.name for record in bet_records.for_the_owner(each.journal, each.series)] == [
            "Annie"
        ]


def test_a_removed_member_is_not_reminded(club):
    sam, _, ben = club
    ben.tip("B", 0.6, 0.25, 0.15)
    exchange(club)
    [seat] = (each for each in sam.series.seats if each.name == "Ben")
    secretary.refuse(sam.journal, sam.series.id, seat.key)
    assert "Still to tip: Anna." in announcements.NextRound(sam.journal, sam.series).reminder()


def test_a_tip_that_the_secretary_has_entered_is_not_asked_for(club, clock):
    sam, anna, _ = club
    sam.tip("A", 0.6, 0.25, 0.15, forecaster="Anna")
    exchange(club)
    waiting = Agenda(anna.journal, anna.journal.now()).outstanding()
    assert waiting.progress([], "Me", ()).in_words() == "1 to do"
