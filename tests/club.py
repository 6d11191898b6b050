"""A secretary and two members, each with a journal, and one synced folder."""

from contextlib import ExitStack

import pytest

from forecastdesk.exchange.source import Source
from forecastdesk.journal.journal import Journal
from forecastdesk.review.club.table import ClubTable
from forecastdesk.workflows.club import post, secretary
from tests.support import bring_in, match_series, say

FIXTURES = (
    "date,time,home,away,note\n2026-03-11,15:30,A,B,secret "
    "plan\n2026-03-11,15:30,C,D,\n2026-03-18,15:30,B,C,\n2026-03-18,15:30,D,A,"
)


class Player:
    def __init__(self, journal, folder):
        self.journal, self.folder, self._post = journal, folder, None

    @property
    def series(self):
        return self.journal.series_named("League")

    def match(self, home):
        return next(
            e.question for e in self.journal.entries(self.series) if e.question.home == home
        )

    def tip(self, home, *chances, **how):
        return say(self.journal, self.series, self.match(home), *chances, **how)

    def file(self):
        return Source("file", post.own_file(self.journal, self.series.id)[0])

    def take(self, source, name=None):
        return post.take_file(self.journal, source, "League", name)

    def sync(self):
        if self._post is None:
            post.change_settings(self.journal, self.series.id, folder=str(self.folder))
            self._post = post.Folder(self.journal, self.series.id)
        return self._post.sync()

    def table(self):
        return ClubTable(self.journal.arrays(self.series.id))

    def points(self):
        return {
            standing.name: round(standing.points, 4)
            for standing in self.table().standings
            if standing.rank
        }

    def admit_all(self):
        for applicant in self.series.club.seats:
            secretary.admit(self.journal, self.series.id, applicant.key)


@pytest.fixture
def player(tmp_path, clock):
    (tmp_path / "synced").mkdir()
    with ExitStack() as journals:
        yield lambda name, own_clock=clock: Player(
            journals.enter_context(Journal(tmp_path / name, own_clock)), tmp_path / "synced"
        )


@pytest.fixture
def club(player):
    sam, anna, ben = map(player, ("sam", "anna", "ben"))
    secretary.start_club(sam.journal, match_series(sam.journal), "The Club", "Sam")
    bring_in(sam.journal, FIXTURES, "League")
    for joiner, name in ((anna, "Anna"), (ben, "Ben")):
        joiner.take(sam.file(), name)
        sam.take(joiner.file())
    sam.admit_all()
    return sam, anna, ben


def exchange(club):
    sam, *members = club
    for each in (*members, sam, *members):
        each.sync()
