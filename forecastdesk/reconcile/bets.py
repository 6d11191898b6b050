"""Finds the match that a bet is on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from forecastdesk.model.bets import Bet, Settlement, Wager
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Question, Resolution
from forecastdesk.model.results import VOID, Result, Stated, had_extra_time
from forecastdesk.model.schedules import AT, BETWEEN_SIDES, sides_in
from forecastdesk.model.series import Series
from forecastdesk.text import bets, chat_doubts, due_dates, tips, typed, typed_scores
from forecastdesk.text.outcome_words import SIGNS, TO_BEAT, backs_the_side, side_picked
from forecastdesk.text.sides import SideFinder, side_among

# A log's date is that of the match, or of the bet some days before.
_DAYS_BEFORE, DAYS_AFTER = timedelta(days=14), timedelta(days=1)
_AGAINST = re.compile(rf"(?i){BETWEEN_SIDES}|{AT}")
# After a side's name, these are about its next match, and not about its season.
_TERMS = re.compile(
    rf"(?i) ?(?:{typed.SIGNED}\d.*|\d{typed_scores.BETWEEN_GOALS}\d"
    r"|or draw|dnb|draw no bet|to nil|(?:and|&) .+)$"
)
_A_HANDICAP = re.compile(rf" ?[–-] {typed.NUMBER}(?: .*)?")  # or a dash, and then 1 or 2


def _event_of(match: Question) -> str:
    return bets.event_of(match.home, match.away)


def _is_beyond_ninety_minutes(match: Question) -> bool:
    """Of a match that is held with a draw and without, bookmakers settle on the first."""
    return not match.has_a_draw


def renamed(bet: Bet, match: Question) -> Bet:
    """With the names that its match's sides have now."""
    sides = {Wager.HOME: match.home, Wager.AWAY: match.away, None: bet.selection}
    return replace(bet, event=_event_of(match), selection=sides.get(bet.wager, bet.selection))


def begun(words: str, bettor: str, now: datetime, day: date | None = None) -> Bet:
    """A new bet, yet without its odds and stake. `now` is in the series' zone."""
    return Bet(bettor=bettor, placed=now, day=day or now.date(), event=words, odds=0, stake=0)


def _require_its_own_ground(wager: Wager | None, side: str, match: Question) -> None:
    """ "Northby away win" must not back their guests.

    In a chat one side names its match, as on a pools coupon. In a bet it is what is backed.
    """
    if side and wager in (Wager.HOME, Wager.AWAY) and wager != side:
        raise InputError(
            f"Their next match is {_event_of(match)}, so that would back the other side. "
            "Name only the side you back, or both sides."
        )


class Matches:
    def __init__(
        self,
        series: Series,
        matches: Iterable[Question] = (),
        results: Mapping[int, Result] | None = None,
    ) -> None:
        self._series, self._results = series, results or {}
        self._by_sides: dict[tuple[str, str], list[Question]] = defaultdict(list)
        for match in matches:
            self._by_sides[fold(match.home), fold(match.away)].append(match)

    @cached_property
    def _by_event(self) -> dict[str, tuple[str, str]]:
        return {fold(_event_of(each[0])): pair for pair, each in self._by_sides.items()}

    @cached_property
    def _finder(self) -> SideFinder:
        sides = [side for pair in self._by_sides for side in pair]
        return SideFinder.of(sides, self._series.aids.aliases)

    def _sides_of(self, event: str) -> tuple[frozenset[str], frozenset[str]]:
        """Who it may put at home and away. Between known teams, a dash needs no spaces."""
        sides = sides_in(event)
        if sides is None and len(named := self._finder.mentions(event)) == 2:
            between = event[named[0].end : named[1].start].strip()
            sides = sides_in(f"{event[: named[0].end]} {between} {event[named[1].start :]}")
        home, away = map(self._teams, sides or ("", ""))
        return home, away

    def _teams(self, words: str) -> frozenset[str]:
        return self._finder.whole(words.strip(" ."))

    def _match_of(self, bet: Bet) -> Question | None:
        """With its sides the other way round, only on its day: any other may be the return leg."""
        home, away = self._sides_of(bet.event)
        exact = self._by_event.get(fold(bet.event))  # a side's name may hold a dash itself
        pairs = [exact] if exact else list(product(home, away))
        if match := self._nearest(bet, pairs, DAYS_AFTER, _DAYS_BEFORE):
            return match
        turned = [(second, first) for first, second in pairs]
        match = self._nearest(bet, turned, timedelta(0), timedelta(0))
        is_clear = match and self._on(bet, match).wager and not self._goes_by_order(bet, match)
        return match if is_clear else None

    def _nearest(
        self, bet: Bet, pairs: Iterable[tuple[str, str]], back: timedelta, ahead: timedelta
    ) -> Question | None:
        """Of two meetings on one day, it stays on the one that it is on."""
        near = [
            (
                (abs(day - bet.day), match.id != bet.match_id, _is_beyond_ninety_minutes(match)),
                match,
            )
            for pair in pairs
            for match in self._by_sides.get(pair, ())
            for day in self._series.dates_of(match)
            if -back <= day - bet.day <= ahead
        ]
        if len({self._series.schedule.identity(match) for _, match in near}) != 1:
            return None
        return min(near, key=lambda pair: pair[0])[1]

    def _goes_by_order(self, bet: Bet, match: Question) -> bool:
        """As 1 and "home" do: with the sides changed over, it would back the other team."""
        turned = replace(match, home=match.away, away=match.home)
        wager = self._on(bet, match).wager
        return wager in (Wager.HOME, Wager.AWAY) and wager is self._on(bet, turned).wager

    def linked(self, bet: Bet) -> Bet:
        return self._on(bet, self._match_of(bet))

    def _on(self, bet: Bet, match: Question | None) -> Bet:
        said = bets.backed(bet.market, bet.selection) if match else None
        if not (match and said) or (said.needs_a_draw and not match.has_a_draw):
            return replace(bet, match_id=match and match.id, wager=None, line=0)
        side = side_picked(said.side, match, self._finder, is_a_name=True)
        wager = Wager(side) if side else said.wager
        wager = None if wager is Wager.DRAW and wager not in match.outcomes else wager
        return replace(bet, match_id=match.id, wager=wager, line=said.line)

    def will_settle(self, bet: Bet) -> bool:
        result = None if bet.match_id is None else self._results.get(bet.match_id)
        return bet.is_left_to_its_match(had_extra_time(result), is_void=result == Stated(VOID))

    def without_an_early_result(self, bet: Bet, now: datetime) -> Bet:
        if not bet.yields_to_the_score:  # spares most the search for their match
            return bet
        match = self._match_of(bet)
        is_over = None if match is None else not self._is_ahead(match, now)
        if bet.has_an_early_result(is_over, self._series.day_of(now)):
            return replace(bet, stated=Settlement.OPEN, payout=None, yields_to_the_score=False)
        return bet

    def not_over(self, now: datetime) -> set[int]:
        matches = (match for meetings in self._by_sides.values() for match in meetings)
        return {match.id for match in matches if self._is_ahead(match, now)}

    def _is_ahead(self, match: Question, now: datetime) -> bool:
        result = self._results.get(match.id)
        is_dealt_with = result and self._series.can_reopen(Entry(match, (), Resolution(result)))
        return not (is_dealt_with or self._series.is_over(match, now))

    def _next(
        self, teams: Sequence[frozenset[str]], now: datetime, day: date | None, home: frozenset[str]
    ) -> Question | None:
        """Of these one or two sides, unless the words fit several matches.

        Of two legs that lie near, it is the one at the side that the words put at `home`.
        """
        ahead = [
            match
            for pair, meetings in self._by_sides.items()
            if all(not each.isdisjoint(pair) for each in teams)
            for match in meetings
            if (match.day >= day - DAYS_AFTER if day else self._is_ahead(match, now))
        ]
        if day:  # as in a log, the match of the day before is meant only by both sides in order
            later = [match for match in ahead if match.day >= day]
            before = [match for match in ahead if match.day < day and fold(match.home) in home]
            is_near = any(match.day - day <= _DAYS_BEFORE for match in later)
            ahead = later if is_near else before or later
        playing = {team for m in ahead for team in map(fold, (m.home, m.away)) if team in teams[0]}
        if len(playing) != 1:
            return None
        ahead.sort(key=lambda match: (match.cutoff, _is_beyond_ninety_minutes(match)))
        if ahead[0].day == day:
            return ahead[0]
        legs = (match for match in ahead if match.day - ahead[0].day <= _DAYS_BEFORE)
        return next((match for match in legs if fold(match.home) in home), ahead[0])

    def _require_a_clear_order(self, bet: Bet, match: Question, *, is_turned: bool) -> None:
        """Of what follows an away side that is named first, and if `is_turned` as the home side."""
        tip = None
        with suppress(InputError):
            tip = tips.pick_or_score_in(bet.selection, match, self._series.pick_confidence)
        is_unclear = tip is not None and chat_doubts.of_its_order(tip, match)
        if is_unclear or (is_turned and self._goes_by_order(bet, match)):
            doubt = chat_doubts.unclear_order(match)
            raise InputError(f"{doubt} Put {match.home} first, or name only the side you back.")

    def typed(self, line: bets.BetLine, bettor: str, now: datetime, day: date | None) -> Bet:
        """`now` is in the series' zone. With a `day`, it is on the first match from about then."""
        bet = replace(
            begun(line.what, bettor, now, day),
            odds=line.odds,
            stake=line.stake,
            bookmaker=line.bookmaker,
            chance=line.chance,
            tags=line.tags,
        )
        named = self._finder.mentions(line.what)[:2]
        between = line.what[named[0].end : named[-1].start].strip() if named else ""
        if len(named) == 2 and re.fullmatch(typed_scores.SCORE, between):  # Northby 2-1 Eastwick
            first, rest = line.what[: named[0].end], line.what[named[1].start :]
            return self.typed(line._replace(what=f"{first} - {rest} {between}"), bettor, now, day)
        is_to_beat = bool(TO_BEAT.fullmatch(between))
        if len(named) == 2 and between and not (is_to_beat or _AGAINST.fullmatch(between)):
            named = named[:1]

        home, _ = self._sides_of(line.what[named[0].start : named[-1].end] if named[1:] else "")
        match = self._next([each.teams for each in named], now, day, home) if named else None
        lead, rest = (
            (line.what[: named[0].start], line.what[named[-1].end :]) if named else ("", "")
        )
        if not _A_HANDICAP.fullmatch(rest):
            rest = tips.behind_the_sides(rest.strip())
        beside = lead.strip(), _TERMS.sub("", rest.strip(" :,"))
        is_backed = len(named) == 1 and backs_the_side(*beside)
        if match and (is_backed or not (lead and (rest or is_to_beat or len(named) == 1))):
            rest = (rest or lead).strip(" :,")  # a market may stand before its match
            is_side = is_backed or is_to_beat
            is_turned = len(named) == 2 and fold(match.home) not in home
            is_by_ground = len(named) == 2 and not (is_turned or tips.is_in_an_order(rest))
            if fold(match.home) not in named[0].teams and not (is_side or is_by_ground):
                self._require_a_clear_order(
                    replace(bet, selection=rest), match, is_turned=is_turned
                )
            if len(named) == 2:
                rest = {SIGNS["home"]: match.home, SIGNS["away"]: match.away}.get(rest, rest)
            whole = line.what[: named[0].end] if is_to_beat and not rest else line.what

            on_it = replace(
                bet,
                day=match.day,
                event=_event_of(match),
                selection=whole if is_side else rest,
            )
            on_it = self._on(on_it, match)
            if len(named) == 1 and not self._finder.mentions(rest):
                _require_its_own_ground(on_it.wager, side_among(named[0].teams, match), match)
            if on_it.wager or is_side or len(named) == 2:
                return replace(
                    on_it, market=bets.market_of(on_it.wager) if match.has_a_draw else ""
                )
        due = None if day else due_dates.due_in(line.what, now)
        return replace(bet, day=due) if due else bet
