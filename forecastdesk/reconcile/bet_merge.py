"""Finds which of a file's bets the journal already has, and what the file would change."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from forecastdesk.model.batch import Batch
from forecastdesk.model.bets import Bet, Settlement, are_the_same_odds
from forecastdesk.model.names import fold
from forecastdesk.model.series import Series
from forecastdesk.reconcile.bets import Matches
from forecastdesk.reconcile.plan import Plan
from forecastdesk.text import bets, show

_RESULT, _EXTRAS = ("stated", "payout", "yields_to_the_score"), ("closing", "chance")


def _features(bet: Bet) -> tuple[str, ...]:
    words = map(fold, (bet.bettor, bet.event, bet.market, bet.selection, bet.bookmaker))
    return *words, str(bet.day), f"{bet.odds:.2f}", str(bet.stake)


def _digest(features: Iterable[str]) -> str:
    return hashlib.sha256("|".join(features).encode()).hexdigest()[:16]


def _identity(bet: Bet) -> str:
    return _digest(_features(bet))


def _came_from_nearly(row: Bet, edited: Bet) -> bool:
    """Whether the row differs in one cell from that which an edited bet was imported from."""
    theirs, ours = _features(row), _features(edited)
    mixed = ((*theirs[:at], ours[at], *theirs[at + 1 :]) for at in range(1, len(ours)))
    return edited.link in map(_digest, mixed)


def _substance(bet: Bet) -> tuple[object, ...]:
    """Of one that is linked, however it is worded."""
    return fold(bet.bettor), bet.match_id or bet.day, bets.thing_backed(bet), bet.stake


def _but_for_its_odds(bet: Bet) -> tuple[str, ...]:
    return _features(replace(bet, odds=0))


def _but_for_one_cell(bet: Bet) -> list[tuple[object, ...]]:
    known = _features(bet)
    return [(at, *known[:at], *known[at + 1 :]) for at in range(1, len(known))]


def _corrected(
    offered: Sequence[Bet], pairs: Sequence[Bet | None], held: Sequence[Bet]
) -> dict[int, Bet]:
    """In a log that was imported before: bets that it now lacks, by the row that is nearly each."""
    taken, found = {bet.id for bet in pairs if bet}, {}
    first = min(bet.day for bet in offered)
    gone = [bet for bet in held if taken and bet.link and bet.id not in taken and bet.day >= first]
    edited = [bet for bet in gone if bet.link != _identity(bet)]
    near = {key: bet for bet in gone for key in _but_for_one_cell(bet)}
    for at, bet in enumerate(offered if near else ()):
        if pairs[at]:
            continue
        twins = [near[key] for key in _but_for_one_cell(bet) if key in near]
        twins += [each for each in edited if each.day == bet.day and _came_from_nearly(bet, each)]
        if twin := next((each for each in twins if each.id not in taken), None):
            found[at] = twin
            taken.add(twin.id)
    return found


def _pairs(offered: Sequence[Bet], held: Sequence[Bet]) -> list[Bet | None]:
    """One to one, and among identical bets first those that agree on the result."""
    free: dict[str, list[Bet]] = defaultdict(list)
    for bet in held:
        for key in {bet.link, _identity(bet)}:
            free[key].append(bet)
    pairs: list[Bet | None] = [None] * len(offered)
    taken = set()
    for must_agree in (True, False):
        for at, bet in enumerate(offered):
            for ours in () if pairs[at] else free.get(bet.link, ()):
                if ours.id not in taken and (ours.stated is bet.stated or not must_agree):
                    pairs[at] = ours
                    taken.add(ours.id)
                    break
    return pairs


def _pair_alike(
    offered: Sequence[Bet],
    pairs: list[Bet | None],
    held: Iterable[Bet],
    key: Callable[[Bet], Hashable],
    as_held: Callable[[Bet], Bet] = lambda bet: bet,
) -> None:
    """A log rounds odds in its own way, and may name the bookmaker that the user left out."""
    taken, free = {bet.id for bet in pairs if bet}, defaultdict(list)
    for bet in held:
        if bet.id not in taken:
            free[key(bet)].append(bet)
    for at, theirs in enumerate(offered if free else ()):
        alike = [] if pairs[at] else free[key(as_held(theirs))]
        for ours in alike:
            bookmakers = {fold(ours.bookmaker), fold(theirs.bookmaker)} - {""}
            if len(bookmakers) < 2 and are_the_same_odds(ours.odds, theirs.odds):
                pairs[at] = ours
                alike.remove(ours)
                break


def plan_bets(
    series: Series,
    batch: Batch,
    held: Mapping[Bet, Settlement],
    matches: Matches,
    *,
    overwrite: bool,
    corrects: bool,
) -> Plan:
    """A file fills in what the journal lacks, and overrules it only with `overwrite`.

    `held` has each of its bets as it stands settled.
    """
    plan = Plan(series.with_aids(currency=batch.currency), left_out=batch.left_out.copy())
    offered = [replace(bet, link=_identity(bet)) for bet in batch.bets]
    pairs = _pairs(offered, list(held))
    _pair_alike(offered, pairs, (bet for bet in held if bet.link), _but_for_its_odds)
    _pair_alike(offered, pairs, (bet for bet in held if not bet.link), _substance, matches.linked)
    corrected = _corrected(offered, pairs, list(held))
    plan.corrected_bets = list(corrected.values())
    for at, (theirs, ours) in enumerate(zip(offered, pairs, strict=True)):
        before = ours
        if corrects and at in corrected:
            before = corrected[at]
            kept = {name: getattr(before, name) for name in ("id", *_RESULT)}
            kept |= {name: getattr(theirs, name) or getattr(before, name) for name in _EXTRAS}
            ours = matches.linked(replace(theirs, **kept))

        if ours is None:
            plan.bets.append(matches.linked(theirs))
            plan.new["bet"] += 1
            continue
        merged = replace(
            ours, **{name: getattr(ours, name) or getattr(theirs, name) for name in _EXTRAS}
        )
        says_more = theirs.stated is not Settlement.OPEN and not (
            theirs.yields_to_the_score
            and matches.will_settle(ours)
            and ours.stated is Settlement.OPEN
        )
        if says_more and (theirs.stated, theirs.payout) != (ours.stated, ours.payout):
            standing = held.get(ours, ours.stated)
            is_opposite = {standing, theirs.stated} == {Settlement.WON, Settlement.LOST}
            if is_clash := is_opposite or not ours.follows_the_score:
                plan.clashes_in_words.append(
                    f"{bets.title(ours)}, {show.day(ours.day)}: "
                    f"the journal has it {standing}, the file {theirs.stated}."
                )
            if overwrite or not is_clash:
                merged = replace(merged, **{name: getattr(theirs, name) for name in _RESULT})
        if merged == before:
            plan.known["bet"] += 1
        else:
            plan.updated["bet"] += 1
            plan.bets.append(merged)
    plan.bets_left_to_scores = sum(map(matches.will_settle, plan.bets))
    return plan
