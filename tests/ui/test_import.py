"""The import's preview, by keys and clicks."""

from tests.stations import garden, values
from tests.support import bring_in, facts, settle


def preview_of(launch, tmp_path, content, name="log.csv"):
    user = launch()
    user.bring_in(tmp_path / name, content)
    return user


def menu_of(user, heading):
    menu = user.named(f"What “{heading}” holds")
    return [menu.itemText(at) for at in range(menu.count())]


def test_a_guess_is_marked_menus_fit_and_headings_are_whole(launch, tmp_path):
    long = "Rain that I measured in the garden at nine (mm)"
    user = preview_of(launch, tmp_path, f"Date,Me,Rain (mm),{long}\n2026-01-13,30,0,wet")
    assert "Chance (a guess)" in menu_of(user, "Me")
    assert not {"Home side", "Chance or odds of 1", "Reasoning"} & set(menu_of(user, "Me"))
    assert "Chance" not in menu_of(user, long)
    table = user.named("The file's columns")
    assert table.horizontalHeaderItem(3).text() == long
    assert table.columnWidth(3) > table.fontMetrics().horizontalAdvance(long)


def test_one_bad_cell_is_mended_in_the_preview(launch, tmp_path):
    user = preview_of(launch, tmp_path, "Date,PoP,Rain (mm)\n2026-01-13,30,0\n2026-01-14,450,2")
    user.type("45\n")
    user.click("Import")
    assert [row[2] for row in facts(user.journal, "log")] == [[("Me", 0.3)], [("Me", 0.45)]]


def test_the_alphabet_and_a_result_are_asked_once(launch, tmp_path):
    header = "Date,Home,Away,Result\n"
    content = header + "2026-01-13,Śląsk Wrocław,Łęczna,R\n2026-01-14,Legia,Wisła Płock,R"
    user = preview_of(launch, tmp_path, content.encode("cp1250"))
    user.choose(user.front.question.text.text(), "Śląsk, Wrocław, Łęczna (Central European)")
    user.click("Use this")

    assert "Leave these rows out" not in user.text
    user.click("Draw")
    assert user.named("Encoding").currentText() == "Text: Central European"
    user.click("Import")
    content = header + "2026-01-20,Łęczna,Śląsk Wrocław,R"
    user.bring_in(tmp_path / "week 2.csv", content.encode("cp1250"))

    user.click("Import")
    assert facts(user.journal, "log")[-1][1:] == ("Łęczna v Śląsk Wrocław", [], "draw")


def test_an_answer_can_be_taken_back(launch, tmp_path):
    header = "Date,Chance of dry,Rain (mm)\n"
    user = preview_of(launch, tmp_path, header + "2026-01-13,70,0")
    user.click("The chance of rain")
    user.click("Import")
    user.bring_in(tmp_path / "log.csv", header + "2026-01-14,70,0")
    user.click("Forget my answers")
    user.click("The chance of no rain")
    user.click("Import")
    assert [row[2] for row in facts(user.journal, "log")] == [[("Me", 0.7)], [("Me", 0.3)]]


def test_a_list_without_dates_is_given_one(launch, tmp_path, clock):
    user = preview_of(launch, tmp_path, "Prediction,Probability\nIt comes,70")
    user.click("Use this day")
    user.click("Import")
    assert facts(user.journal, "log")[0][:3] == (str(clock().date()), "It comes", [("Me", 0.7)])


def test_the_unit_of_a_stations_other_readings_is_asked_for(launch, tmp_path):
    user = launch()
    user.click("Set up a station")
    user.type("Garden\n")
    user.bring_in(tmp_path / "log.csv", "Date,Rain (mm),High,Low\n2026-03-01,2,11.5,3")
    user.click("Degrees Celsius")
    user.click("Import")
    assert "Imported into Garden" in user.text
    [day] = user.journal.entries(user.journal.series_named("High"))
    assert day.reading.amount.value == 11.5


def test_choosing_the_degrees_leaves_the_units_of_rain_and_snow(journal, launch, tmp_path):
    garden(journal, ("Rain", "Rain amount", "Snow", "High"))
    user = launch()
    user.bring_in(tmp_path / "Rain.csv", "Date,Rain,Snowfall,Max temp\n2026-03-01,4,2,50\n")
    for reply in ("Millimetres", "Degrees Celsius", "Centimetres"):
        user.click(reply)
    user.choose("Temperature", "Temperature in degrees Fahrenheit")
    user.click("Import")
    found = [values(user.journal, name) for name in ("Rain amount", "Snow", "High")]
    assert found == [{1: 4}, {1: 2}, {1: 10}]


def test_several_tips_files_are_dropped_at_once(club, launch, tmp_path):
    sam, *members = club
    paths = [tmp_path / f"{name}.fdtips" for name in ("one", "cut", "other")]
    for member, path in zip(members, paths[::2], strict=True):
        member.tip("A", 0.5, 0.3, 0.2)
        path.write_bytes(member.file().data)
    paths[1].write_bytes(paths[0].read_bytes()[:40])
    user = launch(sam.journal.path)
    user.drop(*paths)
    assert len(user.journal.entry(sam.series, sam.match("A")).forecasts) == 2
    assert "“cut.fdtips” was not read" in user.text


def test_leave_to_overwrite_one_series_is_none_for_another(journal, launch, tmp_path):
    table = "Date,Question,Probability,Outcome\n2026-01-13,It comes,30%,{}"
    for name in ("North", "South"):
        series = bring_in(journal, table.format(""), name).series
        settle(journal, series, journal.entries(series)[0].question, 1)
    user = preview_of(launch, tmp_path, table.format("yes"))
    user.fill("Series to import into", "North")
    user.click("In a clash")
    assert user.button("Import").isEnabled()
    user.choose("Series to import into", "South")
    assert not user.button("In a clash").isChecked()
    assert not user.button("Import").isEnabled()
