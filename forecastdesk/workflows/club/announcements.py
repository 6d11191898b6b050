"""What the secretary sends round before a round: plain text for a phone, without any open tip."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby

from forecastdesk.journal.journal import Journal
from forecastdesk.journal.reader import Reader
from forecastdesk.model.changes import Author
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import (
    BALLOTS,
    HOW_SIGN,
    SENDERS,
    TIME_SIGN,
    as_a_notice,
)
from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry
from forecastdesk.model.series import Series
from forecastdesk.reconcile.ballots import ballots_of, headline, under_way_or_next
from forecastdesk.reconcile.sent_ballots import ids_in, noted
from forecastdesk.text import advice, show
from forecastdesk.text.ballot_lines import on_the_ballot
from forecastdesk.workflows.club.members import members_of

# Someone who has not tipped for so long is no longer reminded.
_ACTIVE = timedelta(days=100)


def sent_ballots(
    journal: Reader, series: Series, entries: Sequence[Entry]
) -> dict[datetime, list[int]]:
    """The ids on each, as these entries have them."""
    sent = journal.remembered_of_chats(series, BALLOTS)
    orders = ids_in(sent.values(), [entry.question for entry in entries])
    return dict(zip((from_micros(int(moment)) for moment in sent), orders, strict=True))


class NextRound:
    def __init__(self, journal: Journal, series: Series) -> None:
        series.require_tips()
        self._journal, self._series, self._now = journal, series, journal.now()
        today = series.day_of(self._now)
        self._recent = journal.tippable(series, today - _ACTIVE, journal.now())
        ballots = ballots_of(self._recent)
        ballot = under_way_or_next(ballots, self._now)
        self._name = ballot.name if ballot else "Rearranged"
        self._listed = [
            entry for entry in (ballot.in_place if ballot else ()) if self._is_open(entry)
        ]
        closes = ballot.closes if ballot else self._now + timedelta(days=14)
        self._others = [
            entry
            for entry in self._recent
            if entry not in self._listed
            and self._is_open(entry)
            and entry.question.cutoff <= closes
        ]
        if not (self._listed or self._others):
            raise InputError(
                f"Nothing is open to tips. Add or import the next {show.plural(series.noun)} first."
            )

    def _is_open(self, entry: Entry) -> bool:
        return not self._series.is_closed(entry, self._now)

    @property
    def _title(self) -> str:
        return headline(self._series.title, self._name)

    def _closes(self, entry: Entry) -> str:
        cutoff = entry.question.cutoff.astimezone(self._series.zone)
        return f"{show.near_day(cutoff.date())}, {show.clock(cutoff.time())}"

    def _by_time(self, entries: Sequence[Entry]) -> list[str]:
        lines = []
        for closes, together in groupby(entries, self._closes):
            lines += [
                "",
                f"{TIME_SIGN} {closes}",
                *(on_the_ballot(entry.question) for entry in together),
            ]
        return lines

    def ballot(self) -> str:
        """It is remembered, since a bare list of tips follows its order."""
        ids = noted([each.question for each in self._listed])
        with self._journal.action("the ballot", Author.CLUB) as writer:
            writer.remember_of_chats(
                self._series, BALLOTS, {str(to_micros(self._now)): ids} if ids else {}
            )
        lines = [self._title, *self._by_time(self._listed)]
        if self._others:
            lines += ["", "Also open; name these in your answer", *self._by_time(self._others)[1:]]
        how = advice.how_to_tip([each.question for each in (*self._listed, *self._others)])
        if any(entry.question.names_its_outcomes for entry in (*self._listed, *self._others)):
            how += " (for names in brackets, one chance each, or just a name)"
        return "\n".join(
            [
                *lines,
                "",
                f"{HOW_SIGN} Copy this and put {how} behind each line, "
                "or send only the tips, in this order.",
            ]
        )

    def _tips_in(self) -> dict[str, int]:
        """For each active member, on how many of the open questions they have a tip."""
        series, owner = self._series, self._journal.settings().owner
        active = {fold(each.forecaster) for entry in self._recent for each in entry.forecasts}
        chatting = self._journal.remembered_of_chats(series, SENDERS).values()
        active -= {fold(seat.name) for seat in series.seats if seat.refused} - {
            *map(fold, chatting)
        }
        active |= {fold(seat.name) for seat in series.admitted}
        return {
            series.name_in_club(name, owner): sum(
                bool(e.by(name)) for e in (*self._listed, *self._others)
            )
            for name in members_of(self._journal, series)
            if fold(name) in active
        }

    def reminder(self) -> str:
        every = [*self._listed, *self._others]
        missing = [
            f"{name} ({len(every) - tips} to go)" if tips else name
            for name, tips in self._tips_in().items()
            if tips < len(every)
        ]
        first = min(every, key=lambda entry: entry.question.cutoff)
        state = f"Still to tip: {show.listed(missing)}."
        if not missing:  # a newcomer whose line was not understood is known to nobody here
            done = show.listed(list(self._tips_in())) or "nobody yet"
            state = f"All tips are in from {done}. If you are not named, send yours."
        return as_a_notice(f"{self._title}\n{state}\nThe next closes {self._closes(first)}.")

    def receipt(self) -> str:
        total = len(self._listed) + len(self._others)
        lines = [
            f"{'✅' if tips == total else '⏳'} {name}: {tips} of {total}"
            for name, tips in self._tips_in().items()
            if tips
        ]
        return "\n".join(
            [
                as_a_notice(self._title),
                "Tips that are in" if lines else "No tip is in yet.",
                *lines,
            ]
        )
