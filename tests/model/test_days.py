from datetime import date

import pytest

from forecastdesk.model.errors import InputError
from forecastdesk.text import days, show

NEAR = date(2026, 12, 20)


@pytest.mark.parametrize(
    ("locale", "text", "day"),
    [
        ("en_GB", "3/1", "2027-01-03"),
        ("en_US", "3/1", "2027-03-01"),
        ("en_US", "14 April 2026", "2026-04-14"),
        ("en_GB", "April 14, 2026", "2026-04-14"),
        ("de_DE", "14.4.98", "1998-04-14"),
        ("en_GB", "7", "2026-12-07"),
    ],
)
def test_a_typed_day(monkeypatch, locale, text, day):
    monkeypatch.setattr(show, "_locale_name", locale)
    assert str(days.read(text, NEAR)) == day


@pytest.mark.parametrize("text", ["", "32", "29/2/2027", "1/13", "3 weeks", "1/2/3/4", "1/1/202"])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(InputError):
        days.read(text, NEAR)


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "sv_SE", "ko_KR", "bg_BG", "hu_HU", "ja_JP"])
def test_a_day_is_read_as_it_is_shown(monkeypatch, locale):
    monkeypatch.setattr(show, "_locale_name", locale)
    assert days.read(show.day_in_figures(date(2025, 2, 3)), NEAR) == date(2025, 2, 3)
