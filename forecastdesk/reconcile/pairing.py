"""Finds the questions of a batch among those that a series already holds."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from forecastdesk.model import club
from forecastdesk.model.beliefs import as_chances
from forecastdesk.model.choice import day_made
from forecastdesk.model.names import fold, roll_of
from forecastdesk.model.records import PLAIN_NUMBER, Entry, Forecast, Question
from forecastdesk.model.results import VOID, goals_in, is_decided
from forecastdesk.model.series import Series
from forecastdesk.model.together import is_recast
from forecastdesk.text.estimates import are_alike
from forecastdesk.text.sides import SideFinder
from forecastdesk.text.tips import pick_carried_over

EXPORT_PREFIX = "fd:"
_LOOK_ALIKE = 80
_HALF_A_DAY = timedelta(hours=12)


def pair_up(series: Series, incoming: Sequence[Entry], held: Sequence[Entry]) -> dict[int, Entry]:
    """The held entry for each position in `incoming` that has one, one to one."""
    if not held:
        return {}
    by_link = {link: entry for entry in held for link in links_to(entry.question)}
    pairs = {
        at: by_link[entry.question.link]
        for at, entry in enumerate(incoming)
        if entry.question.link in by_link
    }
    taken = {entry.question.id for entry in pairs.values()}
    free: dict[tuple[Hashable, date], list[Entry]] = defaultdict(list)
    for entry in held:
        if entry.question.id not in taken:
            free[likeness(series, entry.question), entry.question.day].append(entry)

    # A match in the usual outcomes has the first choice of one that is held so.
    in_turn = sorted(
        enumerate(incoming), key=lambda each: series.is_second_choice(each[1].question)
    )
    for shift in series.schedule.date_slack:
        for at, entry in in_turn:
            if at in pairs:
                continue
            key = likeness(series, entry.question), entry.question.day + timedelta(shift)
            if fitting := [e for e in free.get(key, ()) if _may_be_one(series, entry, e, shift)]:
                pairs[at] = _nearest(series, fitting, entry)
                free[key].remove(pairs[at])
    return pairs


def likeness(series: Series, question: Question) -> Hashable:
    """A unit has many spellings, which are compared one by one."""
    is_a_number = question.title and question.is_number
    return series.schedule.identity(
        replace(question, outcomes=PLAIN_NUMBER) if is_a_number else question
    )


def _units_agree(one: Question, other: Question) -> bool:
    return not (one.title and one.is_number) or are_alike(one.outcomes, other.outcomes)


def reads_otherwise(typed_for: Question, held: Question) -> bool:
    """Whether figures that were typed for it would now say something else."""
    is_alike = typed_for.is_number == held.is_number and _units_agree(typed_for, held)
    return is_recast(typed_for, held) or not is_alike


def decides_otherwise(typed_for: Question, held: Question) -> bool:
    """The same of a result, which is also for its day."""
    return typed_for.day != held.day or reads_otherwise(typed_for, held)


def variant(question: Question) -> Hashable:
    """A match with a draw and one without are two questions."""
    return question.outcomes if question.home else None


def asks_the_same(series: Series, one: Question, other: Question) -> bool:
    """Whatever their days."""
    is_alike = likeness(series, one) == likeness(series, other) and _units_agree(one, other)
    return is_alike and variant(one) == variant(other)


def is_typed_again(series: Series, typed: Question, held: Question) -> bool:
    """Of two on one day. Sides can meet twice, at two kick-offs or in two competitions."""
    return asks_the_same(series, typed, held) and not held.is_another_meeting(typed, is_typed=True)


def are_variants(series: Series, one: Question, other: Question) -> bool:
    """One match, held both with a draw and without."""
    but_for_that = replace(other, outcomes=one.outcomes)
    is_one_meeting = one.day == other.day and is_typed_again(series, but_for_that, one)
    return is_one_meeting and variant(one) != variant(other)


def holds_its_place(series: Series, held: Entry) -> bool:
    """A void prediction can be asked anew."""
    return bool(held.question.home) or series.outcome_of(held) != VOID


def _nearest(series: Series, held: Sequence[Entry], offered: Entry) -> Entry:
    """A match may be held both with a draw and without, and a prediction both void and anew."""

    def distance(entry: Entry) -> tuple[bool, timedelta, bool]:
        ours, theirs = entry.question, offered.question
        is_other = holds_its_place(series, entry) != holds_its_place(series, offered)
        return is_other, abs(ours.cutoff - theirs.cutoff), ours.outcomes != theirs.outcomes

    return min(held, key=distance) if held[1:] else held[0]


def in_outcomes_of(question: Question, entry: Entry) -> Entry:
    """With that question's outcomes, in their order, and without what does not fit them."""
    if question.outcomes == entry.question.outcomes:
        return entry
    asked = replace(entry.question, outcomes=question.outcomes)
    if question.is_number and entry.question.is_number:  # its unit, spelt in another way
        return replace(entry, question=asked)
    ours, theirs = (list(map(fold, q.outcomes)) for q in (question, entry.question))
    forecasts: tuple[Forecast, ...] = ()
    if set(ours) == set(theirs):
        order = [theirs.index(name) for name in ours]
        forecasts = tuple(
            replace(f, belief=as_chances(f.belief).reordered(order)) for f in entry.forecasts
        )
    elif question.home:
        picks = (
            (each, pick_carried_over(as_chances(each.belief), entry.question, question))
            for each in entry.forecasts
        )
        forecasts = tuple(replace(each, belief=pick) for each, pick in picks if pick)
    resolution = entry.resolution
    if resolution and (stated := resolution.result.outcome) is not None and is_decided(stated):
        if theirs[stated] in ours:
            result = replace(resolution.result, outcome=ours.index(theirs[stated]))
            resolution = replace(resolution, result=result)
        else:
            resolution = None
    return Entry(asked, forecasts, resolution, entry.reading)


def fits_two_meetings(match: Question, that_day: Iterable[Question], *, is_typed: bool) -> bool:
    """Whether it lacks the kick-off that would say which meeting of its sides it is."""
    timed = [] if match.timed or not match.home else [each for each in that_day if each.timed]
    return any(timed[0].is_another_meeting(each, is_typed=is_typed) for each in timed[1:])


def for_either_meeting(
    series: Series, incoming: Sequence[Entry], held: Sequence[Entry]
) -> set[int]:
    """The positions of matches without a kick-off, whose sides the journal has twice that day."""

    def meeting(match: Question) -> Hashable:
        return match.day, series.schedule.identity(match)

    ours = defaultdict(list)
    for entry in (each for each in held if each.question.timed):
        ours[meeting(entry.question)].append(entry.question)
    return {
        at
        for at, entry in enumerate(incoming if ours else ())
        if fits_two_meetings(entry.question, ours.get(meeting(entry.question), ()), is_typed=True)
    }


def links_to(question: Question) -> list[str]:
    own = [f"{EXPORT_PREFIX}{question.id}", club.link_to(question.id)]
    return [*own, question.link] if question.link else own


def exported_id(question: Question) -> int | None:
    """The id that it had in the journal that it was exported from."""
    return club.linked_id(question.link, EXPORT_PREFIX)


def _may_be_one(series: Series, entry: Entry, held: Entry, shift: int) -> bool:
    # Members' tips go to the secretary in the order of the club's own outcomes.
    if series.is_refereed(entry.question) and entry.question.outcomes != held.question.outcomes:
        return False
    if not _units_agree(entry.question, held.question) or _asks_otherwise(series, entry, held):
        return False
    if entry.question.is_another_meeting(held.question, is_typed=False):
        return False
    return not (shift and _goals_differ(entry, held))


def _asks_otherwise(series: Series, entry: Entry, held: Entry) -> bool:
    """Whether both have forecasts, and the row's show that it is not in the usual outcomes."""
    if not (entry.forecasts and held.forecasts and series.is_second_choice(entry.question)):
        return False
    return not asks_the_same(series, entry.question, held.question)


def _goals_differ(one: Entry, other: Entry) -> bool:
    return len({goals_in(entry.result) for entry in (one, other)} - {None}) > 1


def _is_another_time(series: Series, theirs: Entry, ours: Entry) -> bool:
    """One day on is a difference of zones only if the cut-offs are hours apart."""
    if theirs.question.timed and ours.question.timed:
        later = theirs.question.cutoff - ours.question.cutoff
        is_played = theirs.resolution is not None and bool(ours.forecasts)
        return (
            abs(later) > _HALF_A_DAY
            if is_played
            else later > _HALF_A_DAY and not theirs.question.link
        )
    # Played earlier than the journal has it, tips may have come after its start.
    is_earlier = theirs.question.day < ours.question.day and theirs.resolution is not None
    return is_earlier and any(
        day_made(series, ours.question, each) >= theirs.question.day
        for each in ours.forecasts
        if each.made_at or each.lead is not None
    )


def maybe_postponed(
    series: Series, incoming: Sequence[Entry], held: Sequence[Entry], pairs: dict[int, Entry]
) -> dict[int, Entry]:
    """Open matches that the batch lacks on their old date, by the position of the new one."""
    longest = series.schedule.longest_postponement
    if longest is None:
        return {}
    taken = {entry.question.id for entry in pairs.values()}
    waiting = {
        series.schedule.identity(entry.question): entry
        for entry in held
        if entry.question.id not in taken and not series.can_reopen(entry)
    }
    offers = {
        at: entry
        for at, entry in pairs.items()
        if not series.can_reopen(entry) and _is_another_time(series, incoming[at], entry)
    }

    for at, entry in enumerate(incoming if waiting else ()):
        identity = series.schedule.identity(entry.question)
        if (
            at not in pairs
            and identity in waiting
            and not _asks_otherwise(series, entry, waiting[identity])
        ):
            days = series.dates_of(waiting[identity].question)
            if min(abs(entry.question.day - day) for day in days) <= longest:
                offers[at] = waiting.pop(identity)
    return offers


def at_former_dates(series: Series, incoming: Sequence[Entry], pairs: dict[int, Entry]) -> set[int]:
    """The positions of unplayed matches that the batch has again, where they were moved to."""
    identity = series.schedule.identity
    former = {
        (identity(ours.question), day)
        for at, ours in pairs.items()
        if ours.question.home
        for day in series.dates_of(ours.question) - {incoming[at].question.day}
    }
    return {
        at
        for at, entry in enumerate(incoming if former else ())
        if at not in pairs and not (entry.resolution or entry.forecasts)
        if (identity(entry.question), entry.question.day) in former
    }


def teams_in(entries: Sequence[Entry]) -> dict[str, str]:
    names = {side for entry in entries for side in (entry.question.home, entry.question.away)}
    return {fold(name): name for name in roll_of(names) if name}


def look_alikes(incoming: Sequence[Entry], held: Sequence[Entry]) -> dict[str, str]:
    """New team names, each with the held name that it may be another spelling of."""
    theirs = teams_in(incoming)
    ours = teams_in(held) if theirs else {}
    # A source that uses both names means two teams.
    candidates = [name for key, name in ours.items() if key not in theirs]
    if not candidates:
        return {}
    from rapidfuzz import fuzz, process, utils

    def resemblance(one: str, other: str, **_: object) -> float:
        short, long = sorted((one.split(), other.split()), key=lambda words: len("".join(words)))
        abbreviates = short and all(any(word.startswith(part) for word in long) for part in short)
        return 100.0 if abbreviates else fuzz.token_set_ratio(one, other)

    matches = {
        name: process.extractOne(
            name,
            candidates,
            scorer=resemblance,
            processor=utils.default_process,
            score_cutoff=_LOOK_ALIKE,
        )
        for key, name in theirs.items()
        if key not in ours
    }
    spelt_alike = {name: match[0] for name, match in matches.items() if match}
    finder = SideFinder.of(map(fold, candidates), {})
    for name in matches:
        if len(teams := finder.whole(name)) == 1:  # as a chat would read it
            spelt_alike[name] = ours[min(teams)]
    by_fixture = _in_the_same_place(incoming, held) if matches else {}
    return spelt_alike | {
        name: by_fixture[name] for name in matches if by_fixture.get(name) in candidates
    }


def _in_the_same_place(incoming: Sequence[Entry], held: Sequence[Entry]) -> dict[str, str]:
    """Each side with the held one that meets the same opponent on the same day."""

    def by_place(entries: Sequence[Entry]) -> dict[tuple[date, str, str], str]:
        matches = [entry.question for entry in entries]
        homes = {(each.day, "", fold(each.away)): each.home for each in matches}
        return homes | {(each.day, fold(each.home), ""): each.away for each in matches}

    ours = by_place(held)
    return {name: ours[place] for place, name in by_place(incoming).items() if place in ours}
