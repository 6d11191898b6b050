"""Finds the tips in a chat: whose they are, for which match, from when, and which are unsure."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from forecastdesk.model.beliefs import as_chances
from forecastdesk.model.deadlines import misses, would_be_late
from forecastdesk.model.messages import (
    HOW_SIGN,
    NOTICE_SIGN,
    SEAL_SIGN,
    TIME_SIGN,
    Message,
    Transcript,
)
from forecastdesk.model.moments import EPOCH
from forecastdesk.model.records import Entry
from forecastdesk.model.schedules import sides_in
from forecastdesk.model.series import Series
from forecastdesk.reconcile.ballots import (
    Ballot,
    ballots_of,
    for_a_message,
    headline,
)
from forecastdesk.reconcile.chat_headings import Headings
from forecastdesk.reconcile.chat_questions import Questions
from forecastdesk.reconcile.fixtures import FAR_AHEAD, Fixtures
from forecastdesk.reconcile.found_tips import FoundTip, Unsealed
from forecastdesk.text import chat_doubts, chat_lines, show, typed_scores
from forecastdesk.text.chat_lines import LONGEST_LINE
from forecastdesk.text.outcome_words import SIGNS, side_picked

_SEAL = re.compile(rf"{re.escape(SEAL_SIGN)}[\w+/=-]+")
_BETWEEN_ITEMS = re.compile(rf"[\n{chat_lines.BETWEEN_BARE}][\s{chat_lines.BETWEEN_BARE}]*")
_WHOSE = "Whose tip is this? Put a line like “Anna:” above it."


class _BareLine(NamedTuple):
    line: str
    tip: str  # without a number or a weekday in front
    doubt: str


def _weekdays(tips: list[FoundTip]) -> list[int]:
    return [tip.entry.question.day.weekday() for tip in tips if tip.entry]


def _with_twins_unsure(tips: list[FoundTip]) -> list[FoundTip]:
    """Of one message. Two tips on one match mean that a line was misunderstood."""
    if len(tips) < 2:
        return tips
    ids = Counter(tip.entry.question.id for tip in tips if tip.entry and tip.belief)
    return [
        replace(tip, doubt=tip.doubt or "The message tips this match twice.")
        if tip.entry and ids[tip.entry.question.id] > 1
        else tip
        for tip in tips
    ]


class TipFinder:
    def __init__(
        self,
        series: Series,
        entries: Sequence[Entry],
        sent_ballots: Mapping[datetime, Sequence[int]] | None = None,
        unseal: Callable[[str], Unsealed | None] = lambda _: None,
    ) -> None:
        self._series, self._entries, self._unseal = series, entries, unseal
        self._fixtures, self._ballots = Fixtures(series, entries), ballots_of(entries)
        self._questions = Questions(series, entries, self._ballots)
        self._sent_ballots = sent_ballots or {}
        self._ballot_of = {e.question.id: each for each in self._ballots for e in each.all_entries}
        self._ballots_headings = TIME_SIGN, HOW_SIGN, headline(series.title, "")
        self._headings = Headings(series, entries)
        self._has_matches = any(entry.question.home for entry in entries)

    def speaker_in(self, line: str) -> tuple[str, str]:
        """Who the line says is speaking, if anyone, and the rest of it."""
        speaker, rest = chat_lines.speaker_in(line) or ("", line)
        return (speaker, rest) if speaker and not self._names_a_question(speaker) else ("", line)

    def _names_a_question(self, words: str) -> bool:
        """Whether these words, before a colon, are a match or a question and no person."""
        if not self._has_matches:
            return self._questions.is_a_label(words)
        line = chat_lines.without_lead_in(chat_lines.cleaned(words))
        named = self._fixtures.sides.mentions(line)
        return (
            bool(named)
            and (named[0].start, named[-1].end) == (0, len(line))
            and (len(named) > 1 or len(line) > 4)
        )

    def is_of_the_ballot(self, line: str) -> bool:
        """Whether it is one of the lines around a ballot's questions."""
        return line.startswith(self._ballots_headings)

    def in_transcripts(self, transcripts: Sequence[Transcript]) -> list[FoundTip]:
        """In the order of their stamps, each once."""
        first = min((entry.question.first_cutoff for entry in self._entries), default=EPOCH)
        found: dict[str, FoundTip] = {}
        senders = {message.sender for each in transcripts for message in each.messages}
        self._headings = Headings(self._series, self._entries, senders)
        for transcript in transcripts:
            seen = Counter[str]()
            for message in transcript.messages:
                if message.sent is None or message.sent > first - FAR_AHEAD:
                    is_unwitnessed = not transcript.shows_deletions and message.sent is not None
                    for tip in self.in_message(message):
                        counted = replace(tip, repeat=seen[tip.key], is_unwitnessed=is_unwitnessed)
                        found[counted.key] = counted
                        seen[tip.key] += 1

        deleted = defaultdict(list)
        for tip in found.values():
            if tip.message.is_deleted and tip.message.sent:
                deleted[tip.sender].append(tip.message.sent)
        judged = [
            replace(tip, doubt=tip.doubt or self._about_its_time(tip, deleted[tip.sender]))
            for tip in found.values()
        ]
        return sorted(judged, key=lambda tip: tip.message.sent or EPOCH)

    def _about_its_time(self, tip: FoundTip, deleted: Sequence[datetime]) -> str:
        entry, message = tip.entry, tip.message
        if entry is None or would_be_late(entry, message.sent):
            return ""
        if message.sent == entry.question.cutoff:
            return "It was sent in the very minute of the cut-off."
        if tip.is_late_by_its_edit:
            return "It was edited, perhaps after the cut-off."
        if message.not_before and would_be_late(entry, message.not_before):
            return "Its stamp is out of order: a later message stands above it."
        ballot, cutoff = self._ballot_of[entry.question.id], entry.question.cutoff
        sent = message.sent or cutoff
        if any(
            ballot.covers(each) or (sent <= each and not misses(each, cutoff)) for each in deleted
        ):
            return "Its sender deleted a message during this round."
        return ""

    def in_message(self, message: Message) -> list[FoundTip]:
        return self.tips_and_talk(message)[0]

    def tips_and_talk(self, message: Message) -> tuple[list[FoundTip], list[str]]:
        read = list(self._line_by_line(message))
        tips = [each for each in read if isinstance(each, FoundTip)]
        unclear = chat_doubts.of_their_scale([tip.one_chance for tip in tips])
        tips = [
            replace(tip, doubt=unclear[tip.one_chance])
            if tip.one_chance in unclear and not tip.doubt
            else tip
            for tip in tips
        ]
        if not (message.sender or message.sender_id):
            tips = [replace(tip, doubt=_WHOSE) for tip in tips]
        return _with_twins_unsure(tips), [each for each in read if isinstance(each, str)]

    def _line_by_line(self, message: Message) -> Iterator[FoundTip | str]:
        """A line of talk comes as it is written."""
        if message.is_deleted:
            yield FoundTip(message, "", doubt="A message was deleted.")
        if message.text.startswith(NOTICE_SIGN):
            yield from message.text.splitlines()
            return
        if picks := self._by_winners(message):
            yield from self._listed(message, picks, "")
            return
        bare, doubt, heading = [], "", ""
        for written in chat_lines.lines_of(message.text, partial(self._as_meant, message)):
            if self.is_of_the_ballot(written):
                continue
            if seal := _SEAL.search(written):
                yield from self._sealed(message, seal[0])
                continue
            speaker, rest = self.speaker_in(written[:LONGEST_LINE])
            if speaker:
                doubt = self._headings.doubt_after(message, speaker)
            line = chat_lines.cleaned(rest)
            short = chat_lines.without_lead_in(line)
            if chat_lines.is_bare(
                short := chat_lines.in_signs(short) if self._has_matches else short
            ):
                bare.append(_BareLine(line, short, doubt or chat_doubts.of_its_marks(written)))
            elif tip := self._named(message, line):
                why = doubt or chat_doubts.of_its_marks(written) or tip.doubt
                if heading and tip.entry:
                    why = why or self._headings.doubt_of_its_competition(
                        heading, tip.entry.question
                    )
                yield replace(tip, line=written.strip()[:LONGEST_LINE], doubt=why)
            elif self._has_matches and not bare and (within := chat_lines.list_within(line)):
                bare.append(_BareLine(line, within, doubt or "It says more than its tips."))
            else:
                yield written
                if "\n" in message.text:
                    doubt = doubt or self._headings.doubt_below(message, line)
                    heading = line if self._headings.names_a_competition(line) else heading
        listed = self._in_order_or_by_day(message, bare) if bare else []
        yield from listed
        if not listed:
            yield from (each.line for each in bare)

    def _as_meant(self, message: Message, line: str, parts: list[str]) -> list[str]:
        """ "Northby 2, Eastwick 1" may be one score, and "2:1, no wait 0:1" is no two tips."""
        sides = self._fixtures.sides.mentions(words := chat_lines.cleaned(line))
        is_a_pair = chat_lines.figures_behind(words, sides) is not None
        if is_a_pair and self._fixtures.meet_soon(sides[0], sides[1], message.sent):
            return [line]
        lines = parts[:1]
        for part in parts[1:]:
            lines.append(
                part if not sides or self._is_on_a_match(part) else f"{lines.pop()}, {part}"
            )
        return lines

    def _is_on_a_match(self, part: str) -> bool:
        """Even on one that is not known."""
        words = chat_lines.without_lead_in(chat_lines.cleaned(part))
        is_a_name = words[:1].isupper() and chat_doubts.without_sides(words)
        return bool(self._fixtures.sides.mentions(words) or is_a_name or sides_in(words))

    def _in_order_or_by_day(self, message: Message, bare: list[_BareLine]) -> list[FoundTip]:
        """A weekday in front of a number says which day it is for, whatever the ballot's order."""
        doubt = max(each.doubt for each in bare)
        listed = list(self._listed(message, [each.tip for each in bare], doubt))
        found = (
            self._questions.tip_in(message, each.line) for each in bare if not self._has_matches
        )
        named = [replace(tip, doubt=doubt or tip.doubt) for tip in found if tip and tip.entry]
        if len(named) < len(bare):
            is_by_day = any(chat_lines.names_a_day(each.line) for each in bare)
            unclear = (
                "It names a day that is not open." if is_by_day and not self._has_matches else ""
            )
            return [replace(tip, doubt=tip.doubt or unclear) for tip in listed]
        is_the_ballot = _weekdays(named) == _weekdays(listed) and not listed[0].is_overdue
        if is_the_ballot or [tip.entry for tip in named] == [tip.entry for tip in listed]:
            return listed
        # Several days, each with a number, are no talk.
        return [
            replace(tip, doubt="") if named[1:] and tip.doubt == chat_doubts.TALK else tip
            for tip in named
        ]

    def _by_winners(self, message: Message) -> list[str]:
        """ "Northby, draw, Eastwick" as picks, if each side stands in its match's place."""
        items = _BETWEEN_ITEMS.split(message.text.strip(" \n,;"))
        if len(items) < 3 or not self._has_matches:
            return []
        ballot = for_a_message(self._ballots, message.sent)
        for order in self._orders(ballot, message.sent) if ballot else ():
            picks = list(map(self._winner, items, filter(None, order)))
            if len(order) == len(items) == len(picks) and all(picks):
                return picks
        return []

    def _winner(self, written: str, entry: Entry) -> str:
        if chat_doubts.of_its_marks(written):
            return ""
        item = chat_lines.without_lead_in(chat_lines.cleaned(written))
        return SIGNS.get(side_picked(item, entry.question, self._fixtures.sides), "")

    def _named(self, message: Message, line: str) -> FoundTip | None:
        confidence = self._series.pick_confidence
        if not self._has_matches:
            return self._questions.tip_in(message, line)
        sides = self._fixtures.sides.mentions(line)
        if sides and sides[0].start:
            line = chat_lines.without_lead_in(line)
            sides = self._fixtures.sides.mentions(line)
        if not sides:
            doubt = chat_doubts.without_sides(line)
            return FoundTip(message, line, doubt=doubt) if doubt else None
        said = chat_lines.said_in(line, sides)
        if said is None:
            return None
        if len(sides := list(said.sides)) > 2:
            return FoundTip(
                message, line, doubt="It names more than two sides. One match goes to a line."
            )
        meant = self._fixtures.meant(sides, message.sent)
        if meant.entry is None:
            return FoundTip(message, line, doubt=meant.doubt)
        belief, doubt = chat_lines.belief_in(
            said, meant.entry.question, confidence, is_away_first=meant.is_away_first
        )
        score = as_chances(belief).exact_score if belief else None
        recent = self._fixtures.recent_scores(sides[0], message.sent) if len(sides) == 1 else []
        is_a_cheer = said.is_for_the_side and recent and self._is_one_shout(message)
        if is_a_cheer or (score and sorted(score) in recent):
            doubt = f"That was this side's last result. {doubt}".strip()
        figures = chat_lines.figures_behind(line, sides)
        may_be_picks = figures and set(figures) <= {"1", "2"}
        if may_be_picks and meant.entry != self._fixtures.meant(sides[:1], message.sent).entry:
            doubt = f"It may be one score, or two picks. {doubt}".strip()
        # Pasted into a round's grid, a side alone is its pick.
        is_plain_pick = message.sent is None and said.is_for_the_side
        return FoundTip(
            message, line, meant.entry, belief, ("" if is_plain_pick else doubt) or meant.doubt
        )

    def _is_one_shout(self, message: Message) -> bool:
        mentions, lines = self._fixtures.sides.mentions, message.text.splitlines()
        on_sides = [line for line in lines if mentions(chat_lines.cleaned(line))]
        return len(on_sides) == 1 and "!" in on_sides[0]

    def _orders(self, ballot: Ballot, sent: datetime | None) -> Iterator[Sequence[Entry | None]]:
        """The round's ballots that went out, newest first, and then the round as it stands.

        A question that has been deleted since leaves a gap.
        """
        held = {entry.question.id: entry for entry in ballot.entries}
        for moment in sorted(self._sent_ballots, reverse=True):
            ids = self._sent_ballots[moment]
            left = self._ballot_of.keys() & set(ids)
            was_out = sent is None or moment <= sent + timedelta(minutes=1)
            if was_out and left and left <= held.keys():
                yield list(map(held.get, ids))
        yield ballot.entries
        yield ballot.in_place

    def _listed(self, message: Message, lines: list[str], doubt: str) -> Iterator[FoundTip]:
        texts, line = chat_lines.bare_list(lines, are_matches=self._has_matches), " / ".join(lines)
        ballot = for_a_message(self._ballots, message.sent)

        if not texts or ballot is None:
            return
        order = next(
            (each for each in self._orders(ballot, message.sent) if len(each) == len(texts)), None
        )
        still_open = [entry for entry in ballot.in_place if not would_be_late(entry, message.sent)]
        if order is None and len(still_open) == len(texts) > 1:
            order, doubt = still_open, doubt or "It fits only the matches that were still open."
        if order is None:
            is_among_lines = self._has_matches and "\n" in message.text
            if (
                len(texts) > 1
                or is_among_lines
                or re.fullmatch(rf"\d{typed_scores.BETWEEN_GOALS}\d", texts[0])
            ):
                given, due = show.count(len(texts), "tip"), len(ballot.in_place)
                why = f"It has {given}, and the ballot of {ballot.name} has {due}."

                yield FoundTip(message, line, doubt=why)
            return
        if len(texts) == 1 or (message.sent and ballot.closes - message.sent > FAR_AHEAD):
            doubt = doubt or chat_doubts.TALK
        if not (self._has_matches or lines[1:]):
            doubt = doubt or chat_doubts.of_a_slash(line)
        places = {place: entry for place, entry in enumerate(order) if entry}
        is_overdue = sum(would_be_late(e, message.sent) for e in places.values()) > len(places) / 2
        for place, entry in places.items():
            belief, why = chat_lines.bare_belief(
                texts[place], entry.question, self._series.pick_confidence
            )
            if message.sent and not self._has_matches:
                why = why or chat_doubts.of_a_lone_figure(texts[place])
            yield FoundTip(
                message, line, entry, belief, doubt or why, place, texts[place], is_overdue
            )

    def _sealed(self, message: Message, line: str) -> Iterator[FoundTip]:
        seal = self._unseal(line)
        if seal is None:
            yield FoundTip(
                message,
                line,
                doubt="A sealed line that was altered, or is from no member of this club.",
            )
        for place, (entry, belief) in enumerate(seal.tips if seal else ()):
            yield FoundTip(message, line, entry, belief, place=place, seal=seal)
