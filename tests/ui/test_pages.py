"""Every page and dialog, on the demo and on real data."""

import xml.etree.ElementTree as ET

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QTableView,
    QTextBrowser,
)

from forecastdesk.charts import theme
from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.faults import Damaged
from forecastdesk.ui.dialogs.help import PAGES
from forecastdesk.ui.shell.application import OneWindow, show_unexpected
from forecastdesk.ui.shell.recovery import RecoveryDialog
from forecastdesk.workflows import demo, machine
from tests.support import (
    TODAY,
    bring_in,
    facts,
    general_series,
    match_series,
    rain_entries,
    rain_series,
    say,
    settle,
    store,
    tampere_table,
)
from tests.ui.user import LEFT


def tour(user):
    """Visits every page and tab of every series."""
    for _ in user.window.desk.all_series:
        for page in range(1, 6):
            user.press(f"Ctrl+{page}")
            yield
            for bar in user.visible(QTabBar):
                for at in filter(bar.isTabVisible, reversed(range(bar.count()))):
                    user.tab(bar.tabText(at))
                    yield
        user.press("Ctrl+Down")


def empty_series(journal):
    for make in (rain_series, match_series, general_series):
        make(journal)


def one_certain_day(journal):
    series = rain_series(journal)
    store(journal, series, rain_entries(series, [0.0], [1]))


@pytest.mark.parametrize("fill", [demo.fill, empty_series, one_certain_day])
def test_every_page_fits_a_small_window_and_names_its_fields(journal, launch, fill):
    fill(journal)
    user = launch()
    user.window.resize(1100, 700)
    for _ in tour(user):
        assert user.window.grab().size().toTuple() == (1100, 700)
        fields = [w for kind in (QLineEdit, QComboBox) for w in user.visible(kind)]
        assert all(w.accessibleName() or w.parent().accessibleName() for w in fields)
        assert "nan" not in user.text.lower().split()
    assert ("simulated" in user.text) == (fill is demo.fill)


def test_tampere(journal, shared, launch):
    bring_in(journal, (shared / "rain/tampere_2003.csv").read_bytes(), threshold=0.3)
    user = launch()
    user.press("Ctrl+4")
    assert {"346", "0.144", "70.9%", "the results bore out 71.0%"} <= set(user.text.splitlines())
    user.tab("Expert views")
    for figure in ("is 0.179", "removes 0.060", "adds 0.025", "rate: 0.194", "area is 0.857"):
        assert figure in user.text


def test_the_real_club(journal, shared, launch):
    for name in ("D1_2324.csv", "club_tips_2324.csv"):
        bring_in(journal, (shared / "football" / name).read_bytes())
    user = launch()
    user.press("Ctrl+5")
    assert [row[2] for row in user.rows() if row[0]] == [
        "Steady",
        "Picker",
        "Latecomer",
        "Bold",
        "Shrug",
        "Bluffer",
    ]


def test_calibrating_to_the_world_cup(journal, shared, launch, clock):
    clock.set("2026-12-31")
    bring_in(journal, (shared / "football/international_results_2010on.csv").read_bytes())
    user = launch()
    user.press("Ctrl+4")
    user.tab("Scoreline model")
    user.named("Target group").setFocus()
    user.choose("Target group", "FIFA World Cup")
    assert "Before calibration" in user.text
    assert "Out of sample, on 360 matches" in user.text


@pytest.fixture
def scores(journal, launch):
    series = rain_series(journal)
    store(journal, series, rain_entries(series, *tampere_table()))
    user = launch()
    user.press("Ctrl+4")
    return user


def test_a_dot_shows_its_values_and_leads_to_its_days(scores):
    plot = scores.panel("Calibration").plot
    QTest.mouseMove(plot.viewport(), plot.place_of(7))
    assert plot.readout.text() == "Said 70%, 34 times\nIt came 16 times: 47%"
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.place_of(7))
    scores.wait()
    assert [row[2] for row in scores.rows()] == ["70%"] * 34


def test_filters_and_rivals_drive_the_panels(scores, tmp_path):
    scores.choose("Dates", "Last 30 days")
    assert "After 28 days" in scores.text
    assert len(scores.panel("Your lead").figure.spots.x) == 28
    scores.menu("Defensive", scores.button("Rivals"))
    assert "over defensive forecaster" in [
        line.label for line in scores.panel("Your lead").figure.layers
    ]
    assert "Calibration alone is cheap" in scores.text
    scores.click("Averages")
    assert scores.panel("Average determination").figure.layers[0].y.max() <= 1
    scores.picks = tmp_path / "selection.csv"
    scores.click("Export")
    assert len(scores.picks.read_text("utf-8").splitlines()) == 29


def test_a_panel_as_png_svg_and_on_the_clipboard(scores, tmp_path):
    menu = scores.panel("Calibration").menu
    for name in ("chart.png", "chart.svg"):
        scores.picks = tmp_path / name
        scores.menu("Save as", menu)
    scores.menu("Copy", menu)
    picture = QImage(str(tmp_path / "chart.png"))
    assert QApplication.clipboard().image().size() == picture.size()
    assert theme.LIGHT.own in {
        picture.pixelColor(x, picture.height() // 2).name() for x in range(picture.width())
    }
    assert "Calibration" in "".join(ET.parse(tmp_path / "chart.svg").getroot().itertext())
    QApplication.clipboard().clear()


def test_the_panels_follow_the_theme(scores):
    for name, colours in (("Dark", theme.DARK), ("Light", theme.LIGHT)):
        scores.menu(f"{name} theme")
        assert (
            scores.panel("Calibration").plot.grab().toImage().pixelColor(1, 1).name()
            == colours.card
        )


def test_an_import_asks_lets_a_column_be_changed_and_is_undone_at_once(launch):
    user = launch()
    user.click("Import a file")
    user.paste("My log\nwhen\thunch\tfell\n01/02/2026\t30\t0.1\n02/02/2026\t450\t0")
    user.click("Rain")
    user.choose("What “hunch” holds", "Chance")
    user.choose("What “fell” holds", "Amount of rain")
    for answer in ("Day first", "Inches"):
        user.click(answer)
    assert "Line 4, column “hunch”, value “450”" in user.text
    user.click("Leave these rows out")
    user.click("Import")
    assert facts(user.journal, "Pasted cells") == [("2026-02-01", "", [("Me", 0.3)], "rain")]
    user.press("Ctrl+Z")
    assert "What do you forecast?" in user.text


def test_a_dropped_file_is_previewed_and_cancelling_changes_nothing(launch, tmp_path):
    (tmp_path / "log.csv").write_text("date,chance,rain_mm\n2026-01-01,30,0", "utf-8")
    user, dragged = launch(), QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "log.csv")])
    how = Qt.DropAction.CopyAction, dragged, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 99), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 99), *how))
    user.wait()
    assert "New: 1 day, 1 forecast and 1 result." in user.text
    user.press("Esc")
    assert user.journal.all_series() == []


def test_online_weather_waits_to_be_turned_on(journal, launch, open_meteo):
    rain_series(journal, "Europe/Berlin", RainRules())
    open_meteo.rain = {"2026-03-09T12:00": 3.0}
    user = launch(weather=open_meteo.service)
    user.window.chores.look()
    user.menu("Online weather")
    assert not user.button("Search").isEnabled()
    user.click("Use Open-Meteo")
    assert open_meteo.requests == []
    user.type("Exampleton\n")
    user.fill("Years of history", "1")
    open_meteo.script = [(503, "")]
    user.click("Fetch history")
    assert "overloaded" in user.text
    user.click("Fetch history")
    assert "432 days filled in" in user.text
    user.press("Esc")
    assert "Rain, 3 mm" in user.text
    assert "Weather data by Open-Meteo.com" in user.text
    user.later(days=1)
    user.window.chores.look()
    user.wait()
    assert facts(user.journal, "Rain")[-1][0] == "2026-03-10"


def test_backing_up_and_restoring_in_the_window(journal, launch):
    rain_series(journal)
    user = launch()
    user.menu("Backups")
    user.click("Back up now")
    user.press("Esc")
    user.type("45\n")
    user.menu("Backups")
    assert "It holds 0 forecasts" in user.text
    user.click("Restore this one")
    assert [row[1] for row in user.rows()] == ["Before restoring", "By hand"]
    user.click("Check the journal")
    assert "The journal is sound" in user.text
    assert facts(user.journal, "Rain") == []


def test_a_journal_that_will_not_open_offers_its_backups(journal, qtbot):
    say(journal, rain_series(journal), TODAY, 0.4)
    journal.back_up(Occasion.DAILY)
    journal.close()
    journal.path.write_bytes(b"")
    qtbot.addWidget(dialog := RecoveryDialog(journal.path, Damaged(journal.path)))
    dialog.open()
    assert "1 forecast" in " ".join(label.text() for label in dialog.findChildren(QLabel))
    qtbot.mouseClick(dialog.restore, LEFT)
    assert dialog.result() == dialog.DialogCode.Accepted
    assert journal.path.stat().st_size > 0


def test_a_second_launch_raises_the_first_window(launch, qtbot):
    user = launch()
    first = OneWindow(user.journal.path)
    assert first.claim()
    first.serve(user.window)
    user.window.showMinimized()
    assert not OneWindow(user.journal.path).claim()
    qtbot.waitUntil(lambda: not user.window.isMinimized())
    first.release()


def test_an_unexpected_error_is_logged_and_shown(launch):
    user = launch()
    show_unexpected(KeyError, KeyError("Anna gets the job"), None)
    user.wait()
    assert "ForecastDesk hit a bug (KeyError)" in user.text
    assert "Anna" not in machine.log_file().read_text("utf-8")


def test_the_manual_opens_offline(launch):
    user = launch()
    user.press("F1")
    for title in PAGES:
        assert user.visible(QTextBrowser)[0].toPlainText().startswith(title)
        user.press("Down")


def test_renaming_oneself_and_deleting_a_series(journal, launch):
    say(journal, rain_series(journal), TODAY, 0.4)
    user = launch()
    user.menu("Forecasters")
    user.fill("Name", "Anna\n")
    assert facts(user.journal, "Rain")[0][2] == [("Anna", 0.4)]
    user.menu("Delete this series")
    assert "What do you forecast?" in user.text
    user.press("Ctrl+Z")
    assert "Saved for Tuesday: 40%" in user.text


def test_no_line_over_time_is_drawn_from_one_day(journal, launch):
    rain = rain_series(journal)
    store(journal, rain, rain_entries(rain, [0.7], [True]))
    user = launch()
    assert not user.panel("Cumulative").plot.isVisible()
    store(user.journal, rain, rain_entries(rain, [0.2, 0.7], [False, True]))
    user.later(minutes=1)
    assert user.panel("Cumulative").figure.layers


def test_the_last_page_pushes_no_other_out_of_the_sidebar(journal, launch):
    demo.fill(journal)
    user = launch()
    user.press("Ctrl+7")
    assert user.named("Pages").verticalScrollBar().maximum() == 0


def test_a_narrow_journal_still_shows_which_match_a_row_is(journal, launch):
    bring_in(journal, "Date,Home,Away,1,X,2,Score\n2026-03-01,Northby,Eastwick,50,30,20,2:1")
    user = launch()
    user.page("Journal")
    table = user.named("Questions")
    for width, scrolls in ((860, True), (1400, False)):
        user.window.resize(width, 700)
        user.wait()
        assert table.columnWidth(1) > table.fontMetrics().horizontalAdvance("Northby – East")
        assert table.horizontalScrollBar().isVisible() == scrolls


def test_a_result_is_coloured_by_what_it_is_and_not_by_its_words(journal, launch):
    series = general_series(journal)
    for title, outcome in (("The shop", 0), ("The pool", None)):
        question = series.question_on(TODAY, title=title, outcomes=("open", "shut", "gone"))
        say(journal, series, question, 0.5, 0.3, 0.2)
        if outcome is not None:
            settle(journal, series, question, outcome)
    user = launch()
    user.page("Journal")
    model = user.visible(QTableView)[0].model()
    colours = {
        (row[1], row[3]): model.index(at, 3).data(Qt.ItemDataRole.ForegroundRole)
        for at, row in enumerate(user.rows())
    }
    grey = QColor(theme.current().neutral)
    assert colours == {("The shop", "Open"): None, ("The pool", "Open"): grey}


def test_points_are_coloured_as_a_gain_or_a_loss(launch, journal):
    series = general_series(journal)
    for title, chance in (("Right", 0.9), ("Wrong", 0.1), ("Level", 0.5)):
        question = series.question_on(TODAY, title=title)
        say(journal, series, question, chance)
        settle(journal, series, question, 0)
    user = launch()
    user.page("Journal")
    model = user.visible(QTableView)[0].model()
    colours = {
        row[1]: model.index(at, 4).data(Qt.ItemDataRole.ForegroundRole)
        for at, row in enumerate(user.rows())
    }
    gain, loss = QColor(theme.current().gain), QColor(theme.current().error)
    assert colours == {"Right": gain, "Wrong": loss, "Level": None}
