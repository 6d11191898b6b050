"""Five members tip by WhatsApp and two with the app. The secretary looks in on Mondays."""

import pytest

from forecastdesk.journal import forecasting
from forecastdesk.model.beliefs import Chances
from forecastdesk.workflows.club import member, secretary
from tests.chats import LEAGUE, counted, take, whatsapp
from tests.support import bring_in

RESULTS = ["0,1", "2,2", "3,0", "1,0", "0,0", "1,2", "2,1", "4,0", "0,1"]
MATCHES = [
    *("Bayern Munich 13", "Schalke 04 14", "Köln 14", "Mainz 20", "Bochum 21"),
    *("Stuttgart 21", "Köln 27", "Bayern Munich 28", "Schalke 04 28"),
]


def tips(*said):
    return {match: tip for match, tip in zip(MATCHES, said, strict=True) if tip}


@pytest.fixture
def story(player, clock):
    sam, fay, gus = map(player, ("sam", "fay", "gus"))
    bring_in(sam.journal, LEAGUE, "League")
    secretary.start_club(sam.journal, sam.series, "The Club", "Sam")
    for joiner, name in ((fay, "Fay"), (gus, "Gus")):
        joiner.take(sam.file(), name)
        sam.take(joiner.file())
    sam.admit_all()
    for joiner in (fay, gus):
        joiner.take(sam.file())
    messages = []

    def post(when, sender, text):
        messages.append((when, sender, text))
        return text

    def sealed(when, who, place, *chances):
        clock.set(f"2026-{when}")
        question = who.journal.entries(who.series)[place].question
        forecasting.record_forecast(who.journal, who.series, question, Chances(chances))
        return post(when, who.series.club.my_name, member.sealed_line(who.journal, who.series.id))

    def monday(day, played):
        clock.set(f"2026-03-{day} 19:00")
        head, *matches = LEAGUE.splitlines()
        scores = map(",".join, zip(matches, RESULTS[:played], strict=False))
        bring_in(sam.journal, "\n".join([f"{head},home goals,away goals", *scores]), "League")
        take(sam.journal, whatsapp(*messages))

    post("03-12 18:00", "Anna", "2:0 1:1 2:1")
    post("03-12 18:05", "Ben", "Bayern 70 20 10\nSchalke 30 30 40\nKöln 40 30 30")
    post("03-13 09:00", "Cem", "Bayern 1")
    fays = sealed("03-13 10:00", fay, 0, 0.5, 0.3, 0.2)
    post("03-13 10:05", "Gus", fays)  # copied
    post("03-13 11:00", "Dora", "Bayern 0:1")
    post("03-13 11:01", "Dora", "This message was deleted")  # the hedge that lost
    post("03-13 20:25", "Emil", "Bayern 0:1 <This message was edited>")
    post("03-13 22:30", "Cem", "Bayern - Bochum 0:1")
    post("03-14 15:29", "Cem", "Köln 1")
    monday(16, 3)

    post("03-19 08:00", "Anna", "1 X 2")
    post("03-19 09:00", "Dora", "Mainz 1:0")
    post("03-19 10:00", "Emil", "Anna: Mainz 1 1 98")
    old = sealed("03-19 11:00", gus, 3, 0.8, 0.1, 0.1)
    new = sealed("03-19 12:00", gus, 3, 0.2, 0.3, 0.5)
    post("03-19 13:00", "Gus", new[:20] + "AB"[new[20] == "A"] + new[21:])  # altered
    post("03-19 13:30", "Gus", old)  # older than his last
    post("03-19 14:00", "Ben", old)  # replayed by another
    post("03-20 22:30", "Gus", old)  # and by himself, once it has won
    monday(23, 6)

    post("03-26 08:00", "Emil", "Köln 2:1\nBayern 3:0")
    post("03-27 08:00", "Ben", "Bayern - Stuttgart 1")
    kept_back = sealed("03-27 09:00", fay, 6, 0.9, 0.05, 0.05)
    messages.pop()
    post("03-27 23:00", "Fay", kept_back)
    sealed("03-28 09:00", fay, 7, 0.6, 0.2, 0.2)
    monday(30, 9)
    return sam, fay


def test_every_honest_tip_counts_and_no_hindsight_does(story):
    sam, _ = story
    assert counted(sam.journal) == {
        "Anna": tips("2:0", "1:1", "2:1", "1", "X", "2", "", "", ""),
        "Ben": tips("70 20 10", "30 30 40", "40 30 30", "", "", "", "", "1", ""),
        "Cem": tips("1", "", "1", "", "", "", "", "", ""),
        "Dora": tips("", "", "", "1:0", "", "", "", "", ""),
        "Emil": tips("", "", "", "", "", "", "2:1", "3:0", ""),
        "Fay": tips("50 30 20", "", "", "", "", "", "", "60 20 20", ""),
        "Gus": tips("", "", "", "20 30 50", "", "", "", "", ""),
    }


def test_the_table_is_the_same_in_a_members_journal(story):
    sam, fay = story
    fay.take(sam.file())
    assert fay.table().as_text() == sam.table().as_text()
