import io
import math
from datetime import date, time

import numpy as np
import pytest
import xlsxwriter
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.options import Ambiguous, DateOrder
from forecastdesk.journal import actions, betting, outcomes, setting_up
from forecastdesk.model.bets import Settlement, Wager
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE, day_number
from forecastdesk.model.records import Role
from forecastdesk.model.results import VOID
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.bets import figures, words
from forecastdesk.scoring.bets import Account, log_growth
from forecastdesk.text import bets
from forecastdesk.workflows import exporting
from forecastdesk.workflows.club import bet_records, secretary
from tests.club import exchange
from tests.support import TODAY, answer, bring_in, match_series, preview, settle

MATCHES = (
    "date,time,home,away\n2026-03-14,15:30,Northby,Eastwick\n2026-03-21,15:30,Redcliff,Northby"
)
HEAD = "Date,Match,Market,Selection,Odds,Stake,Result"


@pytest.fixture
def league(journal):
    return bring_in(journal, MATCHES).series


def place(journal, line, name="S"):
    series = journal.series_named(name)
    matches = journal.matches_for_bets(series, journal.now().date())
    return betting.save(journal, series, *betting.understood(series, matches, line, "", journal))


def ledger(journal, name="S"):
    return journal.ledger(journal.series_named(name).id, journal.now())


def log(journal, *rows, head=HEAD, **options):
    return bring_in(journal, "\n".join([head, *rows]), **options)


def score(journal, league, goals=None, outcome=None):
    settle(journal, league, journal.entries(league)[0].question, outcome, goals)


def test_the_worked_value(journal):
    log(
        journal,
        "2026-01-01,A,,a,1.8,10,won",
        "2026-01-02,B,,b,2.1,5,lost",
        "2026-01-03,C,,c,3.4,1,won",
    )
    account = Account(ledger(journal))
    assert math.exp(account.log_e_value) == pytest.approx(1.14446, abs=1e-5)
    assert (account.staked, account.profit, account.deepest_loss) == (16, 5.4, 5)
    assert account.reach_of_luck == pytest.approx(1.645 * (80 + 27.5 + 2.4) ** 0.5)


def test_the_same_winner_backed_a_hundred_times_is_one_piece_of_evidence(journal):
    log(journal, *["2026-01-01,A - B,,A,2,1,won"] * 100)
    assert math.exp(Account(ledger(journal)).log_e_value) == pytest.approx(1.1875)


@pytest.mark.parametrize(
    ("one", "other"), [("Corners,Over 9.5", ",Corners over 9.5"), ("Winner,C", ",C")]
)
def test_stakes_add_up_however_their_words_are_divided(journal, one, other):
    log(journal, *(f"2026-01-01,A - B,{words},2,10,won" for words in (one, other)))
    assert Account(ledger(journal)).reach_of_luck == pytest.approx(1.645 * 20)


def test_a_slice_needs_more_evidence_than_the_whole(journal):
    log(journal, *(f"2026-01-01,Event {n},,A,2,1,won" for n in range(16)))  # E is 60
    assert Account(ledger(journal)).is_beyond_luck
    assert [part.is_beyond_luck for *_, part in words.slices(ledger(journal))] == [False] * 3


def test_few_fair_bettors_are_ever_told_of_an_edge():
    rng, told = np.random.default_rng(1), 0
    for _ in range(2000):
        odds = rng.uniform(1.3, 5, 2000)
        growth = log_growth(odds, odds * (rng.random(2000) < 1 / odds) - 1, np.arange(2000))
        ways = (
            rng.integers(3, size=2000),
            rng.integers(2, size=2000),
            np.digitize(odds, [1.5, 2, 3]),
        )
        parts = [
            (growth, 40),
            *((growth[:, way == n], 40 * 9) for way in ways for n in range(way.max() + 1)),
        ]
        told += any(np.exp(part.cumsum(axis=1)).mean(axis=0).max() >= bar for part, bar in parts)
    assert told <= 100


@pytest.mark.parametrize(
    ("line", "settled", "profit"),
    [
        ("Northby @ 6/4 10", "won", 15),
        ("eastwick to win @ +200 10", "lost", -10),
        ("Northby - Eastwick: draw @3.4 5", "lost", -5),
        ("Northby v Eastwick 1 @ evens £2,50", "won", 2.5),
        ("Northby over 2.5 @ -200 10 at Bookmaker A 60% #goals", "won", 5),
        ("Northby under 3 @ 2 10", "void", 0),
        ("Northby over 2.75 @ 2 10", "half won", 5),
        ("Northby under 2.75 @ 2 10", "half lost", -5),
        ("Northby btts @ 2 10", "won", 10),
        ("Northby - Eastwick both teams to score no @ 2 10", "lost", -10),
        ("£10 on Northby at 1/2", "won", 5),
        ("Eastwick to beat Northby @ 3 10 euro", "lost", -10),
        ("Eastwick v Northby Northby @ 2 10", "won", 10),
        ("Northby dnb @ 3 10", "open", 0),
        ("Northby -1.5 @ 3 10", "open", 0),
        ("Northby - Eastwick over 9.5 corners @ 2 10", "open", 0),
        ("Northby to win the league @ 9/1 10", "open", 0),
    ],
)
def test_a_line_settles_by_a_score_of_2_1_or_falls_due(
    journal, clock, league, line, settled, profit
):
    place(journal, line)
    clock.set("2026-03-15 08:00")
    score(journal, league, (2, 1))
    assert (*ledger(journal).settlement, *ledger(journal).profit) == (settled, profit)
    assert len(Agenda(journal, clock.now).due_bets()) == (settled == "open")


@pytest.mark.parametrize(
    ("match", "market", "selection"),
    [
        ("Northby - Eastwick", "First half result", "Northby"),
        ("Northby - Eastwick", "Draw no bet", "Northby"),
        ("Northby - Eastwick", "Corners", "Over 2.5"),
        ("Northby - Eastwick", "Over/Under", "Over 9.5"),
        ("Northby - Eastwick", "1X2", "Northby and over 2.5"),
        ("Northby Women - Eastwick Women", "1X2", "1"),
        ("Eastwick - Northby", "1X2", "1"),
    ],
)
def test_a_score_settles_nothing_that_it_does_not_decide(
    journal, clock, league, match, market, selection
):
    clock.set("2026-03-15 08:00")
    score(journal, league, (2, 1))
    log(journal, f"2026-03-14,{match},{market},{selection},2,10,")
    assert list(ledger(journal).settlement) == ["open"]


def test_a_stated_result_wins_and_a_corrected_score_settles_again(journal, clock, league):
    first, _ = (place(journal, "Northby @ 2 10") for _ in range(2))
    clock.set("2026-03-15 08:00")
    score(journal, league, (2, 1))
    betting.settle(journal, league, [first], Settlement.CASHED_OUT, 1250)
    assert list(ledger(journal).profit) == [2.5, 10]
    score(journal, league, (1, 1))
    assert list(ledger(journal).profit) == [2.5, -10]
    score(journal, league, outcome=VOID)
    assert list(ledger(journal).settlement) == ["cashed out", "void"]


def test_bets_find_matches_that_come_later_and_their_closing_odds(journal):
    log(
        journal,
        "2026-02-13,Northby - Eastwick,1X2,Northby,2.2,10,",
        "2026-02-13,Northby - Eastwick,1X2,X,4,10,",
    )
    bring_in(
        journal,
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR,B365H,B365D,B365A,PSCH,PSCD,PSCA\n"
        "D1,14/02/26,Northby,Eastwick,1,0,H,3,3,2.5,2,4,4",
    )
    account = Account(ledger(journal))
    assert (account.profit, account.closing_value) == (2, pytest.approx(0.05))
    assert account.fair_value == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("0.9,10,won,", "above 1"),
        ("2,-10,lost,", "more than nothing"),
        ("2,10,won,-10", "contradicts"),
        ("2,10,lost,10", "contradicts"),
        ("2,10,cashed out,", "payout"),
        ("06-Apr,10,won,", "into a date"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(journal, league, row, why):
    found = preview(journal, f"{HEAD},Profit\n2026-01-01,A,,a,2,10,won,10\n2026-01-02,B,,b,{row}")
    assert found.plan is None
    assert why in str(found.problem)
    assert "Line 3" in str(found.problem)


@pytest.mark.parametrize(
    "line",
    [
        "Northby @ 0.9 10",
        "Northby @ 2 -10",
        "Northby 2 10",
        "Northby @ 2 10 won",
        "Northby @ 2 10 dnb",
        "Lay Northby @ 2 10",
        "Northby @ 2 10 e/w",
        "X @ 2 0.125",
    ],
)
def test_a_bad_line(line):
    with pytest.raises(InputError):
        bets.read_line(line)


@pytest.mark.parametrize(
    ("text", "cents"),
    [("10", 1000), ("£1,000", 100000), ("1.234,50 €", 123450), ("0,1", 10), ("5,-", 500), ("-£3.20", -320), ("(4.00)", -400), ("2u", 200)],
)  # fmt: skip
def test_money(text, cents):
    assert bets.money(text)[0] == cents


def test_a_german_log_with_only_its_profits(journal):
    log(
        journal,
        *(
            "13.01.2026;Anna;A - B;1;1,33;30,00 €;10,00 €",
            "14.01.2026;Anna;C - D;X;3,5;0,10 €;-0,10 €",
        ),
        *("15.01.2026;Anna;E - F;2;4;0,20 €;0,30 €", "Summe;;;;;30,30 €;10,20 €"),
        head="Datum;Name;Spiel;Tipp;Quote;Einsatz;Gewinn",
    )
    assert list(ledger(journal).settlement) == ["won", "lost", "half won"]
    assert (Account(ledger(journal)).staked, journal.series_named("S").aids.currency) == (30.3, "€")
    assert "not £" in str(preview(journal, f"{HEAD}\n2026-01-01,A,,a,2,£10,won").problem)


def test_an_unknown_result_is_asked_about(journal):
    text = f"{HEAD}\n2026-01-01,A,,a,2,10,yay\n2026-01-02,B,,b,2,10,yay"
    assert isinstance(preview(journal, text).problem, Ambiguous)
    answer(journal, text, "Won")
    assert Account(ledger(journal)).profit == 20


def test_twins_are_two_bets_and_a_later_log_fills_in_results(journal):
    twin = "2026-01-01,A - B,,A,2,10,"
    log(journal, twin, twin)
    assert log(journal, twin, twin).size == 0
    edited = replace(ledger(journal).bets[0], stake=2000)
    betting.save(journal, journal.series_named("S"), edited, "")
    log(journal, f"{twin}won", f"{twin}won")
    log(journal, twin, f"{twin}won", f"{twin}won")
    assert list(ledger(journal).profit) == [20, 10, 0]
    assert log(journal, f"{twin}lost", f"{twin}won", twin).clash_count == 1
    log(journal, f"{twin}lost", f"{twin}won", twin, decisions=Decisions(overwrite=True))
    assert sorted(ledger(journal).settlement) == ["lost", "open", "won"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_bets_survive_export_import_and_undo(journal, clock, league, tmp_path, suffix):
    for line in ("Northby @ 1/3 £10 at =Book 70% #a", "Northby -1 @ 3 1000.10", "=1+1 @ 2 5"):
        last = place(journal, line)
    betting.settle(journal, league, [last], Settlement.CASHED_OUT, 0)
    clock.set("2026-03-15 08:00")
    score(journal, league, (2, 1))
    path, before = tmp_path / f"bets{suffix}", ledger(journal)
    exporting.export_bets(journal.series(league.id), before, path)
    assert preview(journal, path.read_bytes()).plan.size == 0
    bring_in(journal, path.read_bytes(), "Again")

    def said(held):
        names = ("placed", "event", "selection", "stake", "bookmaker", "chance", "tags", "payout")
        return [[getattr(bet, name) for name in names] for bet in held.bets], list(held.profit)

    assert said(ledger(journal, "Again")) == said(before)
    setting_up.delete_series(journal, league)
    journal.undo()
    assert list(ledger(journal).bets) == list(before.bets)


def test_merging_two_names_keeps_their_bets(journal):
    log(
        journal,
        "2026-01-01,A,,a,2,10,won,Ana",
        "2026-01-02,B,,b,2,10,won,Anna",
        head=f"{HEAD},Name",
    )
    setting_up.edit_forecaster(journal, "Ana", "Anna", Role.PERSON)
    assert list(ledger(journal).bettor) == ["Anna", "Anna"]


def test_a_club_learns_only_the_records_that_their_owners_share(club):
    sam, anna, ben = club
    for each in club:
        log(each.journal, "2026-01-01,Zebra race,,a,2.5,4321,won", series="League")

    def known():
        exchange(club)
        published = club_files.envelope(sam.file().data).payload
        assert b"Zebra" not in published
        assert b"4321," not in published
        return [(r.name, r.yield_) for r in bet_records.received(ben.series)]

    assert known() == []
    betting.share_records(anna.journal, anna.series.id, True)
    assert known() == [("Anna", 1.5)]
    betting.share_records(anna.journal, anna.series.id, False)
    betting.share_records(sam.journal, sam.series.id, True)
    assert known() == [("Sam", 1.5)]


def test_on_the_command_line(cli, tmp_path, clock):
    (tmp_path / "m.csv").write_text(MATCHES, "utf-8")
    cli("import", tmp_path / "m.csv", "--series", "S")
    assert "settles it" in cli("bet", "Northby @ 6/4 10", "--series", "S").output
    cli("bet", "Three home wins @ 7.5 4", "--series", "S")
    assert "above 1" in cli("bet", "Northby @ 0.9 4", "--series", "S", ok=False).stderr
    clock.set("2026-03-15 08:00")
    assert "fits 2 bets" in cli("settle", "lost", "--series", "S", ok=False).stderr
    cli("resolve", "1-0", "--series", "S", "--question", "Eastwick")
    assert "Three home wins" in cli("resolve").output
    cli("settle", "half-lost", "--series", "S", "--bet", "three")
    assert cli.report("S")["bets"]["Me"]["profit"] == 13
    assert cli.report("S", "--since", "2026-03-12")["bets"]["Me"]["profit"] == 15
    assert "+13.00 after 2 bets" in cli("report", "--series", "S", "--bets").output
    cli("table", "--series", "S", "--html", tmp_path / "r.html")
    assert "level stakes" not in (tmp_path / "r.html").read_text("utf-8")
    cli("export", tmp_path / "b.csv", "--series", "S", "--bets")
    assert "Three home wins" in (tmp_path / "b.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "stakes"), [("Corrections", [10, 15]), ("Further", [10, 10, 15])]
)
def test_a_changed_row_is_asked_about(journal, words, stakes):
    log(journal, "2026-01-01,A,,a,2,10,won", "2026-01-02,B,,b,2,10,won")
    answer(journal, f"{HEAD}\n2026-01-01,A,,a,2,10,won\n2026-01-02,B,,b,2,15,won", words)
    assert list(ledger(journal).stake) == stakes


def test_odds_that_a_workbook_shows_as_fractions(journal):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEAD.split(","))
        sheet.write_row(1, 0, ["2026-01-01", "A", "", "a", "", 100 / 3.5, "won"])
        sheet.write(1, 4, 2.75, book.add_format({"num_format": "# ?/?"}))
    answer(journal, data.getvalue(), "Fractions")
    assert (*ledger(journal).odds, *ledger(journal).stake) == (3.75, 28.57)


def test_further_columns_that_change_a_bet(journal, clock, league):
    clock.set("2026-03-15 08:00")
    score(journal, league, (2, 1))
    row, head = "2026-03-14,Northby - Eastwick,", "Date,Match,Pick,Odds,Stake,"
    log(journal, f"{row}Northby,2,10,-1.5", f"{row}Over,2,10,2.5", head=f"{head}Spread")
    log(journal, f"{row}Northby,3,10,0", head=f"{head}Returns")
    assert list(ledger(journal).settlement) == ["open", "won", "won"]
    for column, cell, why in (
        ("Back/Lay", "Lay", "liability"),
        ("EW", "Y", "as two"),
        ("Payout", "20", "What is it"),
    ):
        assert why in str(preview(journal, f"{head}{column}\n{row}Northby,2,10,{cell}").problem)


def test_a_german_gewinn_may_be_the_payout(journal):
    rows = "13.01.2026;A;1,35;10,00 €;gewonnen;13,50 €", "14.01.2026;B;2;10,00 €;verloren;0,00 €"
    log(journal, *rows, head="Datum;Spiel;Quote;Einsatz;Ergebnis;Gewinn")
    assert list(ledger(journal).profit) == [3.5, -10]


def test_a_bet_follows_its_match_to_another_day_and_skips_one_that_is_over(journal, clock, league):
    place(journal, "Northby @ 2 10")
    match = journal.entries(league)[0].question
    actions.save_questions(journal, league, [league.moved(match, date(2026, 3, 10), time(9))])
    clock.set("2026-03-10 10:00")
    score(journal, league, (2, 1))
    (held,) = ledger(journal).bets
    assert held.day == date(2026, 3, 10)
    betting.save(journal, league, replace(journal.bets(league)[0], bookmaker="B"), "")
    assert place(journal, "Northby @ 3 10").event == "Redcliff - Northby"
    assert list(ledger(journal).settlement) == ["won", "open"]


def test_without_a_draw_only_the_winner_settles(journal, clock):
    clock.set("2026-03-15 08:00")
    bring_in(journal, "date,home,away,1,2,score\n2026-03-14,Northby,Eastwick,60,40,2:1")
    markets = ("Winner,Northby", "1X2,Northby", "Totals,Over 2.5")
    log(journal, *(f"2026-03-14,Northby - Eastwick,{each},2,10," for each in markets))
    assert list(ledger(journal).settlement) == ["won", "open", "open"]


def test_a_bet_is_not_due_while_its_match_is_on(journal, clock):
    bring_in(journal, "date,time,home,away\n2026-03-14,23:30,Northby,Eastwick")
    place(journal, "Northby @ 2 10")
    for moment, is_due in (("00:05", False), ("02:00", True)):
        clock.set(f"2026-03-15 {moment}")
        assert list(ledger(journal).is_due) == [is_due]


def test_evening_matches_on_two_days_in_america(journal, clock):
    rows = "date,time,home,away\n2026-03-11,20:30,Yankees,Boston\n2026-03-12,20:30,Yankees,Boston"
    series = bring_in(journal, rows, zone="America/New_York").series
    clock.set("2026-03-12 16:00")
    score(journal, series, (0, 3))
    place(journal, "Yankees @ 2 10")
    assert list(ledger(journal).settlement) == ["open"]


@pytest.mark.parametrize(("reply", "odds"), [("American", [2.5, 3.2]), ("Decimal", [150, 220])])
def test_odds_that_are_all_over_a_hundred_are_asked_about(journal, reply, odds):
    answer(journal, f"{HEAD}\n2026-01-01,A,,a,150,10,won\n2026-01-02,B,,b,220,10,lost", reply)
    assert [bet.odds for bet in ledger(journal).bets] == odds


def test_a_possible_win_is_no_result_while_the_day_lasts_where_the_bet_is(journal, clock):
    clock.set("2026-03-11 01:00")
    head = "Date,Match,Selection,Odds,Stake,Profit"
    log(journal, "2026-03-10,A - B,A,2,10,10", head=head, zone="America/Los_Angeles")
    assert [bet.stated for bet in ledger(journal).bets] == [Settlement.OPEN]


def test_a_chosen_order_of_dates_holds_for_a_bet_log_too(journal):
    rows = f"{HEAD}\n03/04/2025,A,,a,2,10,won\n13/04/2025,B,,b,2,10,won"
    assert "13/04/2025" in str(preview(journal, rows, dates=DateOrder.MDY).problem)


def test_a_line_keeps_a_runners_number_and_knows_every_word_between_sides(journal, league):
    assert bets.read_line("Ascot horse #7 @ 5 10 #races")[::6] == ("Ascot horse #7", ("races",))
    assert place(journal, "Northby gegen Eastwick 1 @ 2 10").day == date(2026, 3, 14)
    assert bets.settlement("Abandoned") is Settlement.VOID


@pytest.mark.parametrize("flag", ["1", "✓", "WAHR", "x"])
def test_a_lay_is_refused_however_it_is_ticked(journal, flag):
    found = preview(journal, f"{HEAD},Lay\n2026-01-01,A,,a,5,10,won,{flag}")
    assert "lay" in str(found.problem).casefold()


@pytest.mark.parametrize("words", ["Northby Sieg", "Northby ML", "Northby gewinnt"])
def test_every_way_to_say_that_a_side_wins(journal, league, words):
    assert place(journal, f"{words} @ 2 10").wager is Wager.HOME


@pytest.mark.parametrize(
    "what",
    [
        "Eastwick v Northby 2-1",
        "Eastwick v Northby (2–1) correct score",
        "Eastwick 1",
        "Eastwick v Northby correct score 2 1",
        "Eastwick v Northby FT 1",
    ],
)
def test_a_pick_or_a_score_after_the_away_side_is_asked_about(journal, league, what):
    with pytest.raises(InputError, match="Eastwick play away"):
        place(journal, f"{what} @ 9 10")


@pytest.mark.parametrize("what", ["Eastwick 4-6 corners", "Eastwick to win by 1-2 goals"])
def test_other_figures_after_the_away_side_are_no_score(journal, league, what):
    assert what[9:] in bets.title(place(journal, f"{what} @ 9 10"))


@pytest.mark.parametrize("what", ["Eastwick v Northby 1-1", "Northby v Eastwick 2-1"])
def test_a_score_whose_order_is_clear_stays_as_it_was_typed(journal, league, what):
    bet = place(journal, f"{what} @ 9 10")
    assert (bet.event, bet.selection) == ("Northby - Eastwick", what[-3:])


def test_a_correction_does_not_overrule_what_was_settled_by_hand(journal):
    other = "2026-01-02,B,,b,3,5,lost"
    series = log(journal, "2026-01-01,A,,a,2,10,", other).series
    betting.settle(journal, series, journal.bets(series)[:1], Settlement.VOID)
    plan = log(journal, "2026-01-01,A,,a,2,12,won", other, corrected=True)
    corrected, _ = ledger(journal).bets
    assert (corrected.stake, corrected.stated) == (1200, Settlement.VOID)
    assert plan.clash_count == 1


def test_bets_are_on_the_ninety_minutes(journal, league, clock):
    for line in ("Northby v Eastwick draw @ 3 10", "Northby @ 2 10", "Northby over 2.5 @ 2 10"):
        place(journal, line)
    clock.set("2026-03-14 20:00")
    chosen = [(league, journal.entries(league)[0].question)]
    [entry] = outcomes.record_figure(journal, chosen, "2-1 aet")
    assert league.outcome_of(entry) == 0
    assert sorted(ledger(journal).profit) == [-10, 0, 20]
    assert sorted(ledger(journal).is_by_goals) == [False, True, True]


@pytest.mark.parametrize("result", ["2-1 aet", "2-2 aet (4-2 pens)"])
def test_extra_time_survives_an_export(journal, cli, tmp_path, result):
    bring_in(journal, f"date,home,away,score\n2026-03-01,Northby,Eastwick,{result}")
    cli("export", tmp_path / "league.csv", "--series", "S")
    cli("import", tmp_path / "league.csv", "--series", "Copy")
    said = cli("bet", "Northby over 1.5 @ 2 10", "--series", "Copy", "--date", "2026-03-01")
    assert "falls due" in said.output
    assert list(ledger(journal, "Copy").settlement) == ["open"]


def test_a_bet_stays_on_the_second_of_two_meetings_in_a_day(journal, clock):
    series = match_series(journal)
    sides = {"home": "Rapid - Wien", "away": "Eastwick"}
    early, late = (series.question_on(TODAY, time(hour), **sides) for hour in (5, 19))
    actions.save_questions(journal, series, [early, late])
    settle(journal, series, early, goals=(0, 3))
    assert place(journal, "Eastwick @ 2.5 10", "League").match_id == late.id


def test_a_typed_stake_and_a_payout_are_read_strictly():
    with pytest.raises(InputError, match="more than two decimals"):
        bets.read_line("Northby @ 2.5 1.125u")
    with pytest.raises(InputError, match="keeps its bets in £"):
        bets.payout("€5", "£")


def test_bets_follow_a_sides_new_name_and_forbid_a_swap(journal, league, clock):
    place(journal, "Northby @ 6/4 10")
    match = journal.entries(league)[0].question
    with pytest.raises(InputError, match="for the other side"):
        actions.save_questions(journal, league, [replace(match, home="Eastwick", away="Northby")])
    actions.save_questions(journal, league, [replace(match, home="Norby Utd")])
    clock.set("2026-03-14 20:00")
    score(journal, league, (2, 0))
    betting.save(journal, league, journal.bets(league)[0], "")
    assert (ledger(journal).bets[0].selection, ledger(journal).profit[0]) == ("Norby Utd", 15)


def test_a_bet_follows_a_score_that_turns_out_to_have_had_no_extra_time(journal):
    bring_in(journal, "date,home,away,score\n2026-03-01,Northby,Eastwick,2-1 aet")
    series = log(journal, "2026-03-01,Northby - Eastwick,Over/Under,Over 2.5,2,10,").series
    outcomes.record_figure(journal, [(series, journal.entries(series)[0].question)], "2-1")
    assert list(ledger(journal).settlement) == ["won"]


def test_a_bet_on_the_result_is_left_alone_once_its_match_has_no_draw(journal, league, clock):
    place(journal, "Northby @ 2 10")
    match = replace(journal.entries(league)[0].question, outcomes=("home", "away"))
    actions.save_questions(journal, league, [match])
    clock.set("2026-03-14 20:00")
    outcomes.record_figure(journal, [(league, match)], "1-1 (4-2 pens)")
    assert list(ledger(journal).settlement) == ["open"]


def test_a_void_match_voids_a_bet_that_no_score_would_settle(journal, league):
    place(journal, "Northby v Eastwick Smith to score @ 4 10")
    score(journal, league, outcome=VOID)
    assert ledger(journal).settlement.tolist() == [Settlement.VOID]


def test_a_log_that_rounds_its_odds_doubles_no_bet(journal, league):
    for odds in ("13/8", "2.63"):
        log(journal, f"2026-03-14,Northby - Eastwick,1X2,Northby,{odds},10,")
    assert len(journal.bets(league)) == 1


def test_a_teams_name_marks_no_lay_in_a_column_of_its_own(journal, league):
    log(
        journal,
        "2026-03-01,Lay FC,Eastwick,2,2.5,10,won",
        head="Date,Home,Away,Pick,Odds,Stake,Result",
    )
    assert len(journal.bets(league)) == 1


def test_a_logged_bet_finds_its_match_whichever_side_it_names_first(journal, league):
    place(journal, "Eastwick v Northby Northby @ 2.5 10")
    log(journal, "2026-03-14,Eastwick v Northby,1X2,Northby,2.5,10,")
    assert [bet.wager for bet in journal.bets(league)] == [Wager.HOME]


@pytest.mark.parametrize(
    ("day", "pick"), [(14, "1"), (14, "1X"), (14, "Home"), (13, "Northby"), (15, "Northby")]
)
def test_a_turned_match_settles_no_bet_by_ground_or_on_another_leg(journal, league, day, pick):
    log(journal, f"2026-03-{day:02},Eastwick v Northby,1X2,{pick},2.5,10,")
    assert [bet.match_id for bet in journal.bets(league)] == [None]


def test_home_is_unclear_behind_sides_that_are_turned_round(journal, league):
    with pytest.raises(InputError, match="order is unclear"):
        place(journal, "Eastwick v Northby home @ 2.5 10")
    place(journal, "Eastwick at Northby home @ 2.5 10")
    assert [bet.wager for bet in journal.bets(league)] == [Wager.HOME]


def test_where_the_ground_is_named_a_typed_1_is_the_home_sides_as_in_a_log(journal, league):
    place(journal, "Eastwick at Northby 1 @ 2.5 10")
    assert [bet.wager for bet in journal.bets(league)] == [Wager.HOME]


def test_a_cash_out_may_pay_what_a_win_at_rounded_odds_does(journal, league):
    log(journal, "2026-03-01,A - B,1X2,A,1.33,100,cashed out,33.33", head=f"{HEAD},Profit")
    assert [bet.payout for bet in journal.bets(league)] == [13333]


@pytest.mark.parametrize("day", ["2026-03-09", "2026-03-14"])
@pytest.mark.parametrize("profit", ["-10", "15"])
def test_a_formulas_profit_before_the_match_never_settles_a_bet(
    journal, league, clock, day, profit
):
    row = f"{day},Northby - Eastwick,Northby -1.5,2.5,10,{profit}"
    log(journal, row, head="Date,Match,Selection,Odds,Stake,Profit")
    clock.advance(days=6)
    assert (list(ledger(journal).settlement), list(ledger(journal).is_due)) == (["open"], [True])


def test_nor_does_it_where_the_match_comes_after_the_log(journal, clock):
    row = "2026-03-09,Northby - Eastwick,Northby -1.5,2.5,10,-10"
    log(journal, row, head="Date,Match,Selection,Odds,Stake,Profit")
    bring_in(journal, MATCHES)
    assert "Open" in words.list_cells(ledger(journal), "", 0)
    clock.advance(days=6)
    assert list(ledger(journal).settlement) == ["open"]


def test_a_price_does_not_beat_its_own_rounding(journal, league):
    log(journal, "2026-03-01,A - B,1X2,A,13/8,10,won,2.62", head=f"{HEAD},Closing odds")
    assert "on 0 of 1 bet" in figures.closing_value(Account(ledger(journal))).sentence


def test_a_currencys_capitals_do_not_matter(journal, league):
    for currency in ("kr", "Kr"):
        place(journal, f"Northby @ 2 10 {currency}")
    assert (len(journal.bets(league)), journal.series(league.id).aids.currency) == (2, "kr")


def test_a_profit_that_no_formula_gives_was_cashed_out_before_the_match(journal, league):
    row = "2026-03-08,Northby - Eastwick,Northby,3,10,4.5"
    log(journal, row, head="Date,Match,Selection,Odds,Stake,Profit")
    assert list(ledger(journal).profit) == [4.5]


@pytest.mark.parametrize("day", ["2026-03-13", "2026-03-14"])
def test_once_the_match_is_over_its_profit_counts(journal, league, clock, day):
    clock.set("2026-03-14 20:00")
    row = f"{day},Northby - Eastwick,Northby -1.5,2.5,10,15"
    log(journal, row, head="Date,Match,Selection,Odds,Stake,Profit")
    assert list(ledger(journal).settlement) == ["won"]


def test_a_club_is_not_started_under_a_bettors_name(journal, league):
    log(journal, "2026-03-01,A - B,1X2,A,2,10,won,Anna", head=f"{HEAD},Name")
    with pytest.raises(InputError, match="Someone else"):
        secretary.start_club(journal, league, "Pub", "Anna")


@pytest.mark.parametrize("event", ["Northby - Eastwick", "Northby-Eastwick"])
def test_a_dash_needs_no_spaces_to_find_the_leg(journal, league, event):
    bring_in(journal, "date,home,away\n2026-03-11,Eastwick,Northby")
    place(journal, f"{event} over 2.5 @ 2 10")
    log(journal, f"2026-03-14,{event},,over 2.5,2,10,")
    assert [bet.day for bet in journal.bets(league)] == [date(2026, 3, 14)]


def test_a_tag_marks_a_free_bet_on_a_line_as_in_a_log(journal, league):
    with pytest.raises(InputError, match="free bet"):
        place(journal, "Northby @ 2.5 10 #freebet")
    row = "2026-03-01,A - B,1X2,A,40001,10,lost,{}"
    with pytest.raises(InputError, match="free bet"):
        log(journal, row.format("freebet"), head=f"{HEAD},Tags", american=False)
    place(journal, "Northby @ 2.5 10 #freebet-qualifier")
    log(journal, row.format("freebet-qualifier"), head=f"{HEAD},Tags", american=False)
    assert len(journal.bets(league)) == 2


def test_a_days_number_is_no_odds_and_a_curly_apostrophe_parts_thousands(journal, league):
    rows = "2026-03-01,A - B,1X2,A,46118,10,won\n2026-03-02,C - D,1X2,C,2.5,10,lost"
    problem = preview(journal, f"{HEAD}\n{rows}").problem
    assert "into a date" in str(problem)
    assert bets.amount("1’000.00", "")[0] == 100000


def test_a_typed_bet_with_a_date_is_on_the_match_that_a_logs_row_would_be(journal):
    series = bring_in(journal, "Date,Home,Away\n2026-03-01,A,B\n2026-06-10,B,A").series
    day = date(2026, 3, 2)
    matches = journal.matches_for_bets(series, day)
    bet, _ = betting.understood(series, matches, "A - B over 2.5 @ 2 10", "", journal, day)
    assert bet.day == date(2026, 3, 1)


def test_a_settled_bet_stays_in_its_period_when_its_match_loses_its_date(journal, league):
    bet = place(journal, "Northby @ 2 10")
    betting.settle(journal, league, [bet], Settlement.CASHED_OUT, 1500)
    match = journal.entries(league)[0].question
    actions.postpone(journal, [(league, league.moved(match, NO_DATE, None))])
    assert ledger(journal).day.tolist() == [day_number(match.day)]


@pytest.mark.parametrize("line", ["A - B over 2.5", "A"])
def test_a_dated_bet_is_not_on_the_other_leg_of_the_day_before(journal, line):
    series = bring_in(journal, "Date,Home,Away\n2026-03-09,B,A\n2026-03-30,A,B").series
    matches = journal.matches_for_bets(series, TODAY)
    bet, _ = betting.understood(series, matches, f"{line} @ 2 10", "", journal, TODAY)
    assert bet.day == date(2026, 3, 30)
