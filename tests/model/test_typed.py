from datetime import date, datetime, time

import pytest

from forecastdesk.estimators.bayes import Beta
from forecastdesk.model.amounts import Amount, tenths
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Question
from forecastdesk.model.units import Unit
from forecastdesk.text import estimates, show, typed, typed_times
from forecastdesk.text.one_line import read_line
from tests.support import TODAY, utc

NOW = datetime.combine(TODAY, time(8))  # a Tuesday


@pytest.mark.parametrize(
    ("text", "chance"),
    [("45", 0.45), ("45%", 0.45), (" 45 % ", 0.45), ("0.45", 0.45), ("0,45", 0.45), (".45", 0.45),
     ("1 in 4", 0.25), ("3 out of 10", 0.3), ("1", 0.01), ("0.5%", 0.005), ("0", 0), ("100", 1)],
)  # fmt: skip
def test_chances_as_people_type_them(text, chance):
    assert typed.yes_no_belief(text).probabilities == pytest.approx((chance, 1 - chance))


@pytest.mark.parametrize(
    "text", ["450", "450%", "-5", "soon", "nan", "1 in 0", "5 in 4", "43-30", "50 (30-43)", ""]
)
def test_what_is_no_chance_is_refused(text):
    with pytest.raises(InputError):
        typed.yes_no_belief(text)


@pytest.mark.parametrize(
    ("text", "point"),
    [("30-43", 0.365), ("30 to 43%", 0.365), ("0.30–0.43", 0.365), ("35 (30-43)", 0.35)],
)
def test_a_range_is_scored_at_its_midpoint_unless_a_point_is_given(text, point):
    belief = typed.yes_no_belief(text)
    assert (belief.probabilities[0], belief.range) == (pytest.approx(point), (0.3, 0.43))


def test_two_chances_fill_in_the_third():
    assert typed.chance_set(["60", "", "15"]) == pytest.approx((0.6, 0.25, 0.15))


def test_a_set_has_one_scale():
    assert typed.chance_set(["99", "0.5", "0.5"]) == pytest.approx((0.99, 0.005, 0.005))
    assert typed.chance_set(["0.5", "0.3", "0.2"]) == pytest.approx((0.5, 0.3, 0.2))


def test_rounding_is_normalised_and_more_is_refused():
    assert typed.chance_set(["33", "33", "33"]) == pytest.approx((1 / 3,) * 3)
    with pytest.raises(InputError, match="add up to 130%"):
        typed.chance_set(["60", "40", "30"])


@pytest.mark.parametrize(
    ("text", "unit", "mm"),
    [
        ("2,4", Unit.MM, 2.4),
        ("T", Unit.MM, 0),
        ("0.5", Unit.INCH, 12.7),
        ("3mm", Unit.INCH, 3),
        ('1"', Unit.MM, 25.4),
    ],
)
def test_amounts(text, unit, mm):
    assert typed.amount(text, Measure(Element.RAIN, unit)) == Amount(mm, is_trace=text == "T")


@pytest.mark.parametrize(
    ("mm", "rounded"), [(0.15, 2), (0.149, 1), (0.25, 3), (0.254, 3), (1.15, 12)]
)
def test_amounts_round_half_up(mm, rounded):
    assert tenths(mm) == rounded


def test_times():
    assert [typed_times.wall_time(t) for t in ("15:30", "3:30 pm", "12am")] == [
        time(15, 30),
        time(15, 30),
        time(0),
    ]
    with pytest.raises(InputError):
        typed_times.wall_time("25:00")


def test_one_line_holds_a_whole_prediction():
    line = read_line("The parcel arrives by Friday  70%  #home", NOW)
    assert (line.title, line.due, line.tags) == (
        "The parcel arrives by Friday",
        date(2026, 3, 13),
        ("home",),
    )
    assert line.belief.probabilities[0] == 0.7


@pytest.mark.parametrize(
    ("words", "due"),
    [("tomorrow", "2026-03-11"), ("in 3 weeks", "2026-03-31"), ("by 5 January", "2027-01-05"),
     ("by April 2", "2026-04-02"), ("on 2026-12-24", "2026-12-24"), ("on 1/4/2026", "2026-04-01"),
     ("by the end of the month", "2026-03-31"), ("next week", "2026-03-22"), ("in June", "2026-06-30"),
     ("before 2028", "2027-12-31"), ("next Tuesday", "2026-03-17")],
)  # fmt: skip
def test_due_dates(words, due):
    assert read_line(f"Prices rise 5% {words} 60%", NOW).due == date.fromisoformat(due)


def test_a_number_in_a_date_is_no_chance_and_a_verb_no_month():
    assert read_line("It snows by March 25", NOW).belief is None
    assert read_line("It may snow 40", NOW).due is None


def test_the_formatter_follows_the_locale():
    show.use_locale("de_DE")
    assert (show.number(1234.5, 1), show.day(TODAY), show.usual_units().rain) == (
        "1.234,5",
        "10.03.2026",
        Unit.MM,
    )
    show.use_locale("en_US")
    assert (show.day(TODAY), show.usual_units().rain) == ("Mar 10, 2026", Unit.INCH)
    assert read_line("Done on 1/4/2027 60%", NOW).due == date(2027, 1, 4)


@pytest.mark.parametrize("chance", [0, 0.005, 0.01, 0.455, 1])
def test_a_shown_chance_reads_back_the_same(chance):
    show.use_locale("de_DE")
    assert typed.chance(show.chance_digits(chance)) == pytest.approx(chance)


def test_a_percentage_inside_the_sentence_is_no_chance():
    line = read_line("Inflation is above 3% by 1.3.2027", NOW)
    assert (line.title, line.belief) == ("Inflation is above 3% by 1.3.2027", None)


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("Top 10 may change by Friday", "03-13"),
        ("Top 10 may change", None),
        ("It is done by 10 may at last", "05-10"),
        ("Tomorrow's order arrives by Friday", "03-13"),
        ("Tomorrow’s order arrives", "03-11"),
        ("Monday's parcel arrives tomorrow", "03-11"),
        ("The bill of 3 March is paid by Friday", "03-13"),
        ("Done by Friday 20 March", "03-20"),
        ("Done by Tuesday", "03-17"),
        ("Done this Tuesday", "03-10"),
        ("We hike this weekend", "03-15"),
        ("We hike next weekend", "03-22"),
        ("We hike on Sat", "03-14"),
        ("The sun comes out", None),
        ("Done by 5pm", "03-10"),
        ("Done by 7am", "03-11"),
        ("Done by 5pm tomorrow", "03-11"),
        ("Done by 17:30 on Thu", "03-12"),
        ("Done by 3/4", "04-03"),
        ("Done the day after tomorrow", "03-12"),
        ("Done by Friday next week", "03-20"),
        ("Done in two weeks", "03-24"),
        ("Done by the 5th", "04-05"),
        ("Done by Friday 20th", "03-20"),
        ("Done a week from Friday", "03-20"),
        ("Done by March", "03-31"),
        ("Half or 3/4 of it is done", None),
    ],
)
def test_the_deadline_is_told_from_other_dates(words, due):
    assert read_line(f"{words} 60%", NOW).due == (due and date.fromisoformat(f"2026-{due}"))


@pytest.mark.parametrize(
    "words",
    [
        "Steps over 80",
        "High tomorrow 12",
        "Inflation is above 3%",
        "Rent rises by 5%",
        "Growth is 2-3%",
        "Inflation in April 2-3%",
        "I get home 5-6pm today",
    ],
)
def test_a_number_of_the_sentence_is_no_chance(words):
    assert (read_line(words, NOW).belief, read_line(words, NOW).title) == (None, words)
    assert read_line(f"{words} 40%", NOW).belief.probabilities[0] == 0.4


@pytest.mark.parametrize("text", ["1 to 3", "3 to 1", "3:1", "20 to 1"])
def test_what_may_be_odds_is_asked_about(text):
    with pytest.raises(InputError, match="odds for, odds against"):
        typed.yes_no_belief(text)
    assert typed.yes_no_belief("30 to 40").probabilities[0] == 0.35


@pytest.mark.parametrize("chance", ["70%.", "(70%)", "~70%"])
def test_a_chance_may_be_wrapped(chance):
    assert read_line(f"It comes {chance}", NOW) == read_line("It comes 70%", NOW)


@pytest.mark.parametrize(
    ("text", "why"),
    [("Who wins: Anna 50%, Ben 30%", "several outcomes"), ("Paid by 9 March 90%", "add the year")],
)
def test_a_line_that_would_be_misread_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        read_line(text, NOW)


def test_a_range_may_begin_at_nought():
    assert typed.yes_no_belief("0-10").probabilities == (0.05, 0.95)
    assert Beta.from_range(0, 0.1).mean == pytest.approx(0.05, abs=0.01)


def test_hours_and_minutes():
    question = Question(day=date(2026, 3, 10), cutoff=utc("2026-03-10"), outcomes=("hours",))
    assert estimates.read("7:30", question).middle == 7.5
    assert estimates.read("6h45-8", question).limits == (6.75, 8)


def test_a_chance_in_front_takes_its_word_along():
    assert read_line("70% chance that it snows", utc("2026-03-10")).title == "it snows"
