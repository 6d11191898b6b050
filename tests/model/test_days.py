from datetime import UTC, date, datetime

import pytest

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import NO_DATE, Outlook
from forecastdesk.text import days, show
from forecastdesk.text.due_dates import due_in

NEAR = date(2026, 12, 20)


@pytest.mark.parametrize(
    ("locale", "text", "day"),
    [
        ("en_GB", "3/1", "2027-01-03"),
        ("en_US", "3/1", "2027-03-01"),
        ("en_US", "14 April 2026", "2026-04-14"),
        ("en_GB", "April 14, 2026", "2026-04-14"),
        ("de_DE", "14.4.98", "1998-04-14"),
        ("de_DE", "14. Okt.", "2027-10-14"),
        ("en_GB", "1 December", "2026-12-01"),
        ("en_GB", "tomorrow", "2026-12-21"),
        ("en_GB", "14th", "2026-12-14"),
        ("en_GB", "7", "2026-12-07"),
    ],
)
def test_a_typed_day(monkeypatch, locale, text, day):
    monkeypatch.setattr(show, "_locale_name", locale)
    assert str(days.read(text, NEAR, NEAR, Outlook.FAR_AHEAD)) == day


@pytest.mark.parametrize(
    "text", ["", "32", "29/2/2027", "1/13", "3 weeks", "14 March 3pm", "1/2/3/4", "1/1/202"]
)
def test_what_is_no_day_is_refused(text):
    with pytest.raises(InputError):
        days.read(text, NEAR, NEAR, Outlook.FAR_AHEAD)


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "sv_SE", "ko_KR", "bg_BG", "hu_HU", "ja_JP"])
def test_a_day_is_read_as_it_is_shown(monkeypatch, locale):
    monkeypatch.setattr(show, "_locale_name", locale)
    assert days.read(show.day_in_figures(date(2025, 2, 3)), NEAR, NEAR, Outlook.FAR_AHEAD) == date(
        2025, 2, 3
    )


def test_a_field_that_looks_back_takes_the_year_before():
    assert days.read("1/8", NEAR, date(2027, 3, 1), Outlook.BACK) == date(2026, 8, 1)


def test_a_match_without_a_date_gets_one_near_today():
    assert days.read("14", NO_DATE, NEAR, Outlook.FAR_AHEAD) == date(2026, 12, 14)


def test_the_leap_day_is_found_from_the_december_before():
    assert due_in("by 29 February", datetime(2027, 12, 1, tzinfo=UTC)) == date(2028, 2, 29)
