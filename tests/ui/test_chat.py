import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from forecastdesk.exchange.options import DateOrder
from forecastdesk.journal import forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.ui.dialogs.chat import ChatDialog
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.workflows.club import secretary
from tests.chats import LEAGUE, counted, take, telegram, whatsapp
from tests.club import Player
from tests.support import bring_in, say
from tests.ui.user import LEFT

HEAD, *MATCHES = LEAGUE.splitlines()


def copied():
    text = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    return text


@pytest.fixture
def sam(launch, tmp_path, clock):
    with Journal(tmp_path / "test.fdesk", clock) as journal:
        bring_in(journal, "\n".join([HEAD, *MATCHES[:3]]), "League")
        secretary.start_club(journal, journal.series_named("League"), "The Club", "Sam")
    return launch()


def saved(path, text):
    path.write_text(text, "utf-8")
    return path


def test_a_week_takes_at_most_twelve_clicks(sam, tmp_path):
    sam.later("2026-03-17 19:00")
    sam.drop(saved(tmp_path / "fixtures.csv", "\n".join([HEAD, *MATCHES[3:6]])))
    sam.click("Import")
    sam.page("Club")
    sam.click("Ballot")
    filled = copied().replace("Munich", "Munich 0:2").replace("- Köln", "- Köln X")

    sam.later("2026-03-23 19:00")
    chat = whatsapp(("03-18 08:00", "Anna", filled), ("03-20 20:00", "Ben", "1 1 1"))
    sam.drop(saved(tmp_path / "chat.txt", chat))
    assert [row[0::3] for row in sam.rows()] == [
        *(["Anna", "0–2"], ["Anna", "Draw"]),
        *(["Ben", "Mainz"], ["Ben", "Bochum"], ["Ben", "Stuttgart"]),
    ]
    sam.click("Take in")
    results = map(",".join, zip(MATCHES[3:6], ("0:2", "1:1", "1:0"), strict=True))
    sam.drop(saved(tmp_path / "results.csv", "\n".join([f"{HEAD},score", *results])))
    sam.click("Import")
    sam.page("Club")
    sam.click("Result")
    assert "1. Anna" in copied()
    assert [each.name for each in sam.journal.all_series()] == ["League"]
    assert sam.clicks <= 12


def test_an_unsure_line_counts_once_ticked_and_a_new_sender_is_named_once(sam, tmp_path):
    sam.later("2026-03-16 19:00")
    group = saved(tmp_path / "a.txt", whatsapp(("03-13 08:00", "+49 171", "Bayern 2:1 easily")))
    private = saved(tmp_path / "b.json", telegram(("03-13 09:00", "Ben", "Köln X")))
    sam.drop(group, private)
    assert "Bayern 2:1 easily" in sam.rows()[0][-1]
    sam.fill("Who is +49 171?", "Anna\t")
    sam.named("Tips and unsure lines").setFocus()
    sam.press("Space")
    sam.click("Take in")
    assert counted(sam.journal) == {"Anna": {"Bayern Munich 13": "2:1"}, "Ben": {"Köln 14": "X"}}
    sam.drop(group, private)
    assert "2 already in" in sam.text
    assert "is new here" not in sam.text


def test_stamped_text_pasted_into_the_grid_counts_from_its_stamps(sam):
    sam.later("2026-03-16 19:00")
    sam.page("Club")
    sam.click("Enter tips")
    sam.paste(
        whatsapp(("03-13 08:00", "Anna", "Bayern 1"), ("03-13 23:00", "Ben", "Bayern - Bochum 1"))
    )
    sam.click("Take in")
    assert counted(sam.journal) == {"Anna": {"Bayern Munich 13": "1"}}


def test_a_member_tips_a_bare_score_and_copies_a_sealed_line(player, launch, tmp_path, clock):
    clock.set("2026-03-13 08:00")
    boss = player("sam")
    bring_in(boss.journal, LEAGUE, "League")
    secretary.start_club(boss.journal, boss.series, "The Club", "Sam")
    with Journal(tmp_path / "test.fdesk", clock) as journal:
        fay = Player(journal, tmp_path)
        fay.take(boss.file(), "Fay")
        boss.take(fay.file())
        boss.admit_all()
        fay.take(boss.file())
    user = launch()
    user.fill("A score or a pick", "2:1\n")

    assert "Not with the secretary yet" in user.text
    user.click("Copy")
    take(boss.journal, whatsapp(("03-13 08:00", "Fay", copied())))
    assert counted(boss.journal) == {"Fay": {"Bayern Munich 13": "2:1"}}


def test_the_journal_page_does_not_show_the_secretary_an_open_tip_unasked(sam):
    take(sam.journal, whatsapp(("03-09 08:00", "Anna", "Bayern 61 24 15")), dates=DateOrder("dmy"))
    sam.later(minutes=1)
    sam.page("Journal")
    assert "61" not in f"{sam.rows()}"
    series = sam.journal.series_named("League")
    say(sam.journal, series, sam.journal.entries(series)[0].question, 0.4, 0.35, 0.25)
    sam.later(minutes=1)
    sam.page("Journal")
    sam.fill("Search", "Bochum")
    assert "home 40%, draw 35%, away 25%" in " ".join(sam.text.split())
    assert "61" not in sam.text


def test_a_nickname_is_taught_and_a_senders_lines_are_ticked_together(sam, tmp_path):
    sam.later("2026-03-16 19:00")
    said = ("03-13 08:00", "Anna", "Bayern 2:1\nGeissbock 1:0"), ("03-13 08:01", "Anna", "null")
    sam.drop(saved(tmp_path / "a.txt", whatsapp(*said)))
    sam.click("Teach")
    sam.fill("The name in the chat", "Geissbock")
    sam.choose("The team", "Köln")
    sam.click("OK")
    sam.click("Tick all")
    sam.click("Take in")
    assert counted(sam.journal) == {"Anna": {"Bayern Munich 13": "2:1", "Köln 14": "1:0"}}


def test_the_table_sorts_opens_a_record_and_its_arrows_follow_the_last_round(journal, launch):
    said = (
        "01-10,A,B,Anna,1,2:0",
        "01-10,A,B,Ben,2,2:0",
        "01-17,B,A,Ben,3:0,3:0",
        "01-17,B,A,Anna,2,3:0",
    )
    series = bring_in(
        journal, "\n".join(["date,home,away,name,tip,score", *(f"2026-{r}" for r in said)])
    ).series
    setting_up.save_series(journal, journal.series(series.id).with_answer(ranks_by_pool=True))
    user = launch()
    user.page("Club")
    assert [row[:4] for row in user.rows()] == [["1", "↑1", "Ben", "4"], ["2", "↓1", "Anna", "2"]]
    header = user.named("The table").horizontalHeader()
    for column, first in ((3, "Ben"), (3, "Anna"), (2, "Anna")):
        spot = QPoint(header.sectionViewportPosition(column) + 12, 8)
        QTest.mouseClick(header.viewport(), LEFT, pos=spot)
        assert user.rows()[0][2] == first
    user.named("The table").setFocus()
    user.press("Down", "Down", "Return")
    assert user.window.page_name == "Scores"
    assert user.named("Forecaster").currentText() == "Ben"


def test_the_grid_shows_an_open_tip_only_when_it_is_checked(sam):
    take(sam.journal, whatsapp(("03-09 08:00", "Anna", "Bayern 61 24 15")), dates=DateOrder("dmy"))
    sam.page("Club")
    sam.click("Enter tips")
    assert sam.rows()[0] == ["hidden", ""]
    sam.click("Check this tip")
    assert "61 · 24 · 15" in sam.text


def test_revising_a_hidden_tips_chances_keeps_its_score(sam):
    series = sam.journal.series_named("League")
    question, tip = sam.journal.entries(series)[0].question, Chances((0.6, 0.25, 0.15))
    forecasting.record_forecast(
        sam.journal, series, question, replace(tip, exact_score=(2, 1)), "Anna"
    )
    ForecastDialog(sam.window.desk, sam.window, series, sam.journal.entry(series, question)).open()
    sam.wait()
    sam.type("50\t30")
    sam.fill("Forecaster", "Anna")
    sam.click("Add forecast")
    revised = sam.journal.entry(series, question).forecasts[-1].belief
    assert (revised.probabilities, revised.exact_score) == ((0.5, 0.3, 0.2), (2, 1))


def test_the_grid_has_a_column_for_a_member_who_is_yet_to_tip(club, launch):
    user = launch(club[0].journal.path)
    user.page("Club")
    user.click("Enter tips")
    model = user.visible(QTableView)[0].model()
    names = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    assert {"Anna", "Ben"} <= set(names)


@pytest.mark.parametrize(("words", "names"), [("not a member", []), ("me (YOU)", ["Me"])])
def test_what_is_on_offer_for_a_sender_may_be_typed_in_any_case(sam, tmp_path, words, names):
    sam.later("2026-03-13 12:00")
    sam.drop(saved(tmp_path / "chat.txt", whatsapp(("03-13 08:00", "Zed", "Bayern - Bochum 1:0"))))
    sam.fill("Who is Zed?", f"{words}\t")
    sam.click("Take in")
    assert sam.journal.names_in(sam.journal.series_named("League")) == names


def test_someone_who_was_said_to_be_no_member_can_be_taken_after_all(sam, tmp_path):
    sam.later("2026-03-13 12:00")
    text = whatsapp(("03-13 08:00", "Ben", "Bayern - Bochum 1:0"))
    take(sam.journal, text, who={"ben": ""})
    sam.drop(saved(tmp_path / "chat.txt", text))
    sam.click("Show what was left out")
    sam.fill("Who is Ben?", "Ben\t")
    sam.click("Take in")
    assert counted(sam.journal) == {"Ben": {"Bayern Munich 13": "1:0"}}


def test_a_score_for_a_member_leaves_their_hidden_chances_standing(sam):
    series = sam.journal.series_named("League")
    question = sam.journal.entries(series)[0].question
    entry = say(sam.journal, series, question, 0.2, 0.3, 0.5, forecaster="Ben")
    ForecastDialog(sam.window.desk, sam.window, series, entry).open()
    sam.wait()
    sam.fill("Forecaster", "Ben")
    sam.fill("Exact-score tip", "2:1\n")
    last = sam.journal.entry(series, question).by("Ben")[-1].belief
    assert (last.probabilities, last.exact_score) == ((0.2, 0.3, 0.5), (2, 1))


@pytest.mark.parametrize("padding", ["", "\n" * 25_000])
def test_a_paste_of_any_length_is_for_the_round_that_was_chosen(sam, padding):
    bring_in(sam.journal, LEAGUE, "League")
    sam.later(minutes=1)
    sam.page("Club")
    sam.click("Enter tips")
    sam.choose("Round", "Round 2")
    sam.paste(f"Anna: Bochum - Köln 60 25 15{padding}")
    sam.click("Take in" if padding else "Save tips")
    assert counted(sam.journal) == {"Anna": {"Bochum 21": "60 25 15"}}


def test_one_of_three_saved_odds_can_be_changed(journal, launch):
    series = bring_in(journal, "date,time,home,away\n2026-03-11,20:00,Northby,Eastwick").series
    user = launch()
    for side, price in (("Northby", "@2.2"), ("Draw", "3.6"), ("Eastwick", "4.2\n")):
        user.fill(f"Chance: {side}", price)
    user.fill("Chance: Northby", "2.25\n")
    assert user.journal.entries(series)[0].forecasts[-1].belief.odds == (2.25, 3.6, 4.2)


def test_one_click_takes_in_the_tips_of_a_sender_who_was_just_named(sam, tmp_path):
    sam.later("2026-03-13 09:00")
    said = whatsapp(("03-13 08:00", "+49 171", "Bayern - Bochum 2:1"))
    sam.drop(saved(tmp_path / "chat.txt", said))
    sam.fill("Who is +49 171?", "Carl")
    sam.click("Take in")
    assert counted(sam.journal) == {"Carl": {"Bayern Munich 13": "2:1"}}


def test_an_unfinished_tip_comes_back_only_to_its_own_match(sam, launch, clock):
    def tips(user):
        return [each.text() for each in user.visible(Field) if "a pick" in each.accessibleName()]

    sam.fill("Chance: Köln", "80")
    [each for each in sam.visible(Field) if "a pick" in each.accessibleName()][1].setFocus()
    sam.type("2:")
    sam.quit()
    user = launch()
    assert (tips(user), user.named("Chance: Köln").text()) == (["", "2:", ""], "80")
    bring_in(user.journal, LEAGUE, "League")
    user.quit()
    clock.set("2026-03-16 08:00")
    user = launch()
    assert user.named("Chance: Köln").text() == ""
    assert "“80” (Chance: Köln)" in user.text


def teach(user, nickname, team):
    user.click("Teach a team")
    user.fill("The name in the chat", nickname)
    user.choose("The team", team)
    user.click("OK")


def test_a_tick_does_not_pass_to_what_a_line_comes_to_mean(sam, tmp_path):
    sam.later("2026-03-16 19:00")
    lines = ("03-13 08:00", "Anna", "Bayern 2:1 easily"), ("03-13 08:02", "Anna", "Schwaben 1:0")
    sam.drop(saved(tmp_path / "chat.txt", whatsapp(*lines)))
    sam.click("Tick all")
    teach(sam, "Schwaben", "Stuttgart")
    sam.click("Take in")
    entries = sam.journal.entries(sam.journal.series_named("League"))
    assert [each.question.home for each in entries if each.forecasts] == ["Bayern Munich"]


def test_a_forms_alphabet_can_be_named(sam, tmp_path):
    form = "Timestamp,Name,Schalke 04 - Mainz\n2026-03-09 10:00:00,Łukasz Żółć,1\n"
    (path := tmp_path / "form.csv").write_bytes(
        (form + "2026-03-09 11:00:00,Šťastný,2").encode("cp1250")
    )
    ChatDialog(sam.window.desk, sam.window, sam.journal.series_named("League")).open()
    sam.wait()
    sam.front.add_files([path])
    sam.wait()
    sam.choose(sam.front.hint.text(), "Łukasz, Żółć, Šťastný (Central European)")
    sam.click("Use this")
    sam.click("Take in")
    assert {"Łukasz Żółć", "Šťastný"} <= set(sam.journal.people())


def test_the_preview_counts_the_tips_that_will_be_taken(sam, tmp_path):
    sam.later("2026-03-13 12:00")
    said = ("03-13 08:00", "Anna", "Bayern 2:1"), ("03-13 08:00", "Anna", "Bayern 3:1")
    sam.drop(saved(tmp_path / "chat.txt", whatsapp(*said)))
    assert "1 new tip," in sam.text


def test_a_newcomers_name_is_not_completed_to_a_members(sam, tmp_path):
    sam.later("2026-03-13 12:00")
    take(sam.journal, whatsapp(("03-13 07:00", "Anna", "Bayern 0:1")))
    sam.drop(saved(tmp_path / "chat.txt", whatsapp(("03-13 08:00", "+49 171", "Bayern 2:1"))))
    sam.fill("Who is +49 171?", "Ann\t")
    sam.click("Take in")
    assert set(counted(sam.journal)) == {"Ann", "Anna"}
