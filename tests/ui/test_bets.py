from PySide6.QtWidgets import QApplication

from tests.support import bring_in, match_series
from tests.workflows.test_bets import HEAD, MATCHES


def test_from_the_first_bet_to_its_result(journal, launch):
    bring_in(journal, MATCHES, "League")
    user = launch()
    assert not user.window.desk.offers("Bets")
    user.click("Log a bet")
    user.type("Northby @ 6/4 £10")
    assert "Northby - Eastwick: Northby, £10.00 at 2.50. The result of Saturday" in user.text
    user.type("\nThree home wins @ 0.9 4\n")
    assert "above 1" in user.text
    user.fill("A bet, its odds and its stake", "Three home wins @ 7.5 4\n")
    assert [row[5] for row in user.rows("Bets")] == ["Open", "Open"]

    user.later("2026-03-11 08:00")
    user.page("Today")
    assert "Three home wins, £4.00 at 7.50" in user.text
    user.click("Lost")
    assert "Bets to settle" not in user.text
    user.page("Bets")
    assert "−£4.00 after 1 bet" in user.text

    user.named("Bets").setFocus()
    user.press("Down", "Down", "W")
    assert user.rows("Bets")[1][5:] == ["Won", "+£26.00"]
    user.menu("Cashed out", user.button("Other result"))
    user.type("6\n")
    assert user.rows("Bets")[1][5:] == ["Cashed out", "+£2.00"]
    user.click("Delete")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.rows("Bets")[1][5] == "Won"


def test_the_form_takes_what_a_line_does_not(journal, launch):
    bring_in(journal, MATCHES, "League")
    user = launch()
    user.click("Log a bet")
    user.click("Form")
    for name, text in {
        "Event": "The cup",
        "Odds": "+150",
        "Closing odds": "2",
        "Stake": "-5",
    }.items():
        user.fill(name, text)
    user.click("Save")
    assert "more than nothing" in user.text
    user.fill("Stake", "5\n")
    assert user.rows("Bets")[0][1:5] == ["The cup", "2.50", "5.00", "2.00"]


def test_another_currency_in_the_form_needs_consent(journal, launch):
    bring_in(journal, "Date,Match,Selection,Odds,Stake\n2026-03-01,A - B,A,2,£5", "League")
    user = launch()
    user.page("Bets")
    user.click("Form")
    for name, text in {
        "Event": "Cup",
        "Odds": "2",
        "Stake": "5",
        "The series' currency": "EUR",
    }.items():
        user.fill(name, text)
    user.click("Save")
    assert journal.series_named("League").aids.currency == "£"
    user.click("Change it for all")
    assert [row[3] for row in user.rows("Bets")] == ["€5.00", "€5.00"]


def test_a_clubs_log_is_imported_compared_and_shared_only_when_ticked(journal, launch, tmp_path):
    bring_in(journal, MATCHES, "League")
    user = launch()
    user.bring_in(
        tmp_path / "log.csv",
        f"{HEAD},Name\n2026-01-13,A,1X2,a,3,10,won,<b>Anna\n2026-01-14,B,1X2,b,2,30,lost,<b>Anna",
    )
    assert "New: 2 bets" in user.text
    user.click("Import")
    assert "−25.0%" in user.text
    user.tab("Charts")
    assert "1 of 2 bets won, where the prices implied 0.8" in user.panel("Wins").figure.sentence
    user.tab("Slices")
    assert user.rows()[0][:3] == ["Market", "1X2", "2"]
    user.picks = tmp_path / "out.csv"
    user.click("Export")
    assert len(user.picks.read_text("utf-8").splitlines()) == 3

    user.page("Club")
    user.tab("Bets")
    assert user.rows("Bet records") == [["<b>Anna", "2", "−25.0%", "+1.0", "–", "no edge shown"]]
    assert not user.button("Copy as text").isEnabled()
    user.click("Share this journal")
    user.click("Copy as text")
    assert "Self-reported" in QApplication.clipboard().text()
    QApplication.clipboard().clear()


def test_cashing_out_overrules_a_result_that_was_worked_out_from_a_profit(journal, launch):
    bring_in(journal, "date,home,away,score\n2026-03-07,Northby,Eastwick,2-0", "League")
    log = "Date,Match,Selection,Odds,Stake,Profit\n2026-03-07,Northby - Eastwick,Northby,2.5,10,15"
    bring_in(journal, log, "League")
    user = launch()
    user.page("Bets")
    user.named("Bets").setFocus()
    user.press("Down")
    user.menu("Cashed out", user.button("Other result"))
    user.type("12\n")

    assert user.rows("Bets")[0][5:] == ["Cashed out", "+2.00"]


def test_the_form_keeps_the_currency_that_was_typed_on_the_line(journal, launch):
    match_series(journal)
    user = launch()
    user.click("Log a bet")
    user.type("Northby @ 2.5 10 CHF")
    user.click("Form…")
    user.click("Save")
    assert user.journal.series_named("League").aids.currency == "CHF"


def test_every_due_bet_counts_as_something_to_do(journal, launch):
    rows = [f"2026-03-0{day},Race {day},Dobbin,2,1" for day in range(1, 6)]
    bring_in(journal, "\n".join(["Date,Match,Selection,Odds,Stake", *rows]))
    assert "5 to do" in launch().text


def test_a_bet_is_ones_own_though_only_a_friends_are_on_show(journal, launch):
    bring_in(
        journal, "Date,Name,Event,Selection,Odds,Stake\n2026-03-01,Ben,A - B,A,2,10", "Friends"
    )
    user = launch()
    user.page("Bets")
    user.type("Cup winner @ 3.0 5\n")
    assert [bet.bettor for bet in journal.bets(journal.series_named("Friends"))] == ["Ben", "Me"]


def test_a_bettor_is_chosen_for_one_series(journal, launch):
    for series, name in (("A", "Anna"), ("B", "Ben")):
        bring_in(journal, f"Date,Name,Selection,Odds,Stake\n2026-03-01,{name},Dobbin,2,1", series)
    user = launch()
    user.page("Bets")
    user.choose("Bettor", "Anna")
    user.press("Ctrl+Down")
    user.fill("A bet, its odds and its stake", "West @ 3 5\n")
    ledger = user.journal.ledger(user.journal.series_named("B").id, journal.now())
    assert list(ledger.bettor) == ["Ben", "Me"]


def test_another_currency_in_the_form_is_asked_about(journal, launch):
    bring_in(journal, "Date,Selection,Odds,Stake\n2026-03-01,Dobbin,2,£10")
    user = launch()
    user.page("Bets")
    user.fill("A bet, its odds and its stake", "West @ 3 5")
    user.click("Form…")
    user.fill("The series' currency", "CHF\n")
    assert user.journal.series_named("S").aids.currency == "£"
    user.click("Change it for all")
    assert user.journal.series_named("S").aids.currency == "CHF"
