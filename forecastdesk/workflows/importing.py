"""The one import path: recognise, read, preview, apply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from forecastdesk.exchange import roles
from forecastdesk.exchange.format import Format
from forecastdesk.exchange.formats import bet_log, own_export, recognise
from forecastdesk.exchange.formats.other_journal import NOBODY
from forecastdesk.exchange.options import Ambiguous, Context, Options, Reply
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.tables.readers import reader_for
from forecastdesk.exchange.uses import Use, Uses, has_forecasts
from forecastdesk.journal import actions, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import after_editing, free_series_name, with_questioned_hours
from forecastdesk.model.names import fold
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.reconcile import pairing
from forecastdesk.reconcile.bet_merge import plan_bets
from forecastdesk.reconcile.fit import misfit, other_kind
from forecastdesk.reconcile.merge import plan_with_other_elements
from forecastdesk.reconcile.plan import Decisions, Plan
from forecastdesk.text import bets, describe, show
from forecastdesk.workflows import following, import_target, machine, remembered
from forecastdesk.workflows.import_target import is_open_to
from forecastdesk.workflows.remembered import Memory


@dataclass(frozen=True)
class Request:
    source: Source
    series_name: str
    options: Options = field(default_factory=Options)
    decisions: Decisions = field(default_factory=Decisions)
    recalls: bool = True  # what the user said about the last such file

    def for_another_series(self, name: str, *, is_held: bool) -> "Request":
        """Without the answers that were about the series before."""
        options = self.options.for_another_series(is_held=is_held)
        return replace(self, series_name=name, options=options, decisions=Decisions())

    def without_answers(self) -> "Request":
        return Request(self.source, self.series_name, recalls=False)


@dataclass
class Preview:
    """As far as the file could be understood. Without a plan, `problem` says what is in the way."""

    request: Request
    revision: int
    format: Format | None = None
    sheet: Sheet | None = None
    uses: Uses | None = None
    guessed: set[int] = field(default_factory=set)
    encoding: str | None = None
    sheet_names: list[str] = field(default_factory=list)
    series: Series | None = None
    is_new_series: bool = False
    batch: Batch | None = None
    people: list[str] = field(default_factory=list)  # among its forecasters and bettors
    plan: Plan | None = None
    problem: InputError | None = None

    @property
    def optional_question(self) -> Ambiguous | None:
        """One that stops nothing, but whose answer brings in more."""
        reasons = self.batch.unasked if self.batch else ()
        return next((each for each in reasons if isinstance(each, Ambiguous)), None)

    @property
    def audience(self) -> str:
        """Bets are never shared."""
        are_bets = self.format is bet_log.FORMAT
        return describe.who_sees(self.series) if self.series and not are_bets else ""

    @property
    def changes_something(self) -> bool:
        return bool(self.plan and (self.plan.size or self.request.options.follow))

    @property
    def maybe_postponed(self) -> list[tuple[Question, Question]]:
        """Those that the user has not settled with one answer for all."""
        settled = self.plan.played_elsewhen if self.plan and self.request.options.postponed else []
        return [pair for pair in (self.plan.postponed if self.plan else ()) if pair not in settled]

    def checked_plan(self) -> Plan:
        if self.plan is None:
            raise self.problem or InputError("There is nothing to import.")
        return self.plan


def preview(journal: Journal, request: Request, progress: Progress = silent) -> Preview:
    """Questions that the user has answered for such a file before are not asked again."""
    journal.look_for_outside_changes()
    held = journal.find_series(request.series_name)
    memories = remembered.memories(journal) if request.recalls else []
    known = [memory for memory in memories if held and memory.series_id == held.id]
    recalled: list[str] = []
    while True:
        found = _preview(journal, request, known, progress)
        question = found.problem if isinstance(found.problem, Ambiguous) else None
        fitting = [
            m for m in known if found.sheet is None or m.header == remembered.header_of(found.sheet)
        ]
        replies = (memory.reply_to(question) for memory in fitting) if question else iter(())
        reply = next(filter(None, replies), None)
        if (
            question is None
            or reply is None
            or request.options.answered(question.option, reply.value) == request.options
        ):
            break
        recalled.append(reply.label)
        request = replace(request, options=request.options.answered(question.option, reply.value))
    if recalled and found.batch:
        found.batch.notes.append(f"As you said for the last such file: {'; '.join(recalled)}.")
    return found


def _preview(
    journal: Journal, request: Request, known: list[Memory], progress: Progress
) -> Preview:
    found, options = Preview(request, journal.revision), request.options
    held = journal.find_series(request.series_name)
    found.is_new_series = held is None
    try:
        progress("Opening the file", 0)
        source = request.source.in_encoding(options.encoding)
        found.format, found.sheet = recognise(source, options)
        found.encoding = source.encoding
        found.sheet_names = [grid.name for grid in source.grids if grid.rows]
        for memory in known:
            if memory.header == remembered.header_of(found.sheet):
                options = memory.under(options)
                found.request = replace(request, options=options)
        options = import_target.as_for(held, options)
        found.uses = found.format.uses(found.sheet, options)
        found.guessed = found.format.guessed(found.sheet, options)
        found.series = series = import_target.target(
            journal, request.series_name, held, found.format, found.sheet, found.uses or {}, options
        )

        owner = journal.settings().owner
        context = Context(series, options, owner, journal.now(), progress, found.is_new_series)
        found.batch = batch = found.format.read(source, found.sheet, context)
        batch.rename(partial(journal.present_name, series))
        batch.roles = {n: role for n, role in batch.roles.items() if not journal.why_a_person(n)}
        found.people = journal.persons_among(series, sorted(batch.names()), batch.roles)
        _check_batch(batch, context)
        if batch.is_own_export and not found.is_new_series:
            _leave_out_moved(journal, series, batch)
        _name_unread_sheets(found, found.sheet, batch)
        beside = journal.beside(series)
        # A station that a file starts has the usual hours, which nobody has chosen.
        if series.tie and (options.window or beside):
            deep = with_questioned_hours(after_editing(series, beside), beside)
            way_on = "Its settings can move the cut-off."
            batch.notes += [f"{describe.deep_cutoff(deep)} {way_on}"] if deep else []

        if options.follow:
            series = following.begun(series, source, found.sheet, found.uses or {}, options, batch)
            batch.notes.append(
                f"“{series.station.name}” follows this file: the window reads it as it changes."
            )
        plan = partial(
            plan_with_other_elements,
            series,
            batch,
            journal.holdings,
            context.now,
            progress=progress,
            owner=owner,
        )
        if batch.bets:
            found.plan = _plan_for_bets(
                journal, series, batch, request.decisions, options.corrected
            )

        else:
            found.plan = _with_rearranged_matches(plan, request.decisions, options.postponed)

    except InputError as problem:
        found.problem = problem
    return found


def _leave_out_moved(journal: Journal, series: Series, batch: Batch) -> None:
    """Back in the series that it came from, an export does not copy what has moved to another."""
    ids = [pairing.exported_id(entry.question) for entry in batch.entries]
    homes = journal.homes_of(list(filter(None, ids)))
    moved = {id_ for id_, home in homes.items() if home != series.id}
    if 0 < len(moved) <= len(homes) / 2:
        batch.entries = [e for e, id_ in zip(batch.entries, ids, strict=True) if id_ not in moved]
        batch.left_out["questions that you have moved to another series"] += len(moved)


def _plan_for_bets(
    journal: Journal, series: Series, batch: Batch, decisions: Decisions, corrects: bool | None
) -> Plan:
    matches = journal.matches_for_bets(series, min(bet.day for bet in batch.bets))
    if batch.has_inferred_results:
        now = journal.now()
        batch.bets = [matches.without_an_early_result(bet, now) for bet in batch.bets]
    has_bets, overwrite = series.id in journal.series_with_bets(), decisions.overwrite
    ledger = journal.ledger(series.id, journal.now()) if has_bets else None
    held = dict(zip(ledger.bets, ledger.settlement, strict=True)) if ledger else {}

    plan = plan_bets(series, batch, held, matches, overwrite=overwrite, corrects=bool(corrects))
    if plan.corrected_bets and corrects is None:
        named = show.first_few(
            [bets.in_words(bet, batch.currency) for bet in plan.corrected_bets], 3
        )
        replies = [
            Reply("Corrections", "--corrected", True),
            Reply("Further bets", "--no-corrected", False),
        ]
        question = f"The file lacks {named}, but has rows that differ in one cell. What are those?"
        raise Ambiguous(question, "corrected", replies)
    return plan


def _with_rearranged_matches(
    plan: Callable[[Decisions], Plan], decisions: Decisions, are_the_same: bool | None
) -> Plan:
    """A result on another date than its match's decides which tips were in time, so it is asked."""
    first = plan(decisions)
    open_ones = {ours.id for ours, _ in first.played_elsewhen}
    if not open_ones or are_the_same is False:
        return first
    if are_the_same:
        return plan(replace(decisions, postponed=decisions.postponed | open_ones))
    if open_ones <= decisions.postponed:
        return first
    named = [
        f"{describe.dated_title(ours)} (on {show.day(theirs.day)})"
        for ours, theirs in first.played_elsewhen
    ]
    replies = [
        Reply("The same, rearranged", "--postponed", True),
        Reply("Other meetings", "--no-postponed", False),
    ]
    raise Ambiguous(
        f"The file has results on other dates for {show.first_few(named, 5)}. "
        "Are these the same matches?",
        "postponed",
        replies,
    )


def series_name_for(source: Source, held: Sequence[Series]) -> str:
    """That of the series which would be saved under this file's name, or else a new one."""
    stem = Path(source.name).stem
    alike = (each.name for each in held if fold(machine.safe_file_name(each.name)) == fold(stem))
    return next(alike, stem.replace("_", " "))


def preview_where_it_fits(
    journal: Journal, request: Request, in_hand: Series, progress: Progress = silent
) -> Preview:
    """While the user has chosen no series: the one named like the file, the one that such a
    file went to before, the one in hand, or a new one.

    A club's series gets new questions, other than its league's fixtures, only when it is chosen.
    """
    found = preview(journal, request, progress)
    header = found.sheet and remembered.header_of(found.sheet)
    went_to = {m.series_id for m in remembered.memories(journal) if header in (None, m.header)}
    if len(went_to) == 1 and in_hand.id not in went_to:
        in_hand = journal.series(*went_to)
    is_as_before = in_hand.id in went_to and (found.series is None or found.batch is None)
    if found.is_new_series and (is_as_before or _belongs_in(journal, in_hand, found)):
        options = replace(request.options, kind=None)
        there = replace(request, series_name=in_hand.name, options=options)
        in_there = preview(journal, there, progress)
        is_refused = in_there.series is None and found.plan is not None
        return found if is_refused or _adds_to_a_club(in_there) else in_there
    if _adds_to_a_club(found):
        name = free_series_name(request.series_name, journal.all_series())
        return preview(journal, replace(request, series_name=name), progress)
    return found


def _are_fixtures(found: Preview) -> bool:
    """Matches without anybody's tips hold nothing private."""
    entries = found.batch.entries if found.batch else []
    return bool(entries) and not found.people and all(entry.question.home for entry in entries)


def _adds_to_a_club(found: Preview) -> bool:
    adds = found.plan and found.plan.series.club and found.plan.new["question"]
    return bool(adds) and not _are_fixtures(found)


def _belongs_in(journal: Journal, series: Series, found: Preview) -> bool:
    if found.format is bet_log.FORMAT:
        return series.takes_bets
    if not is_open_to(series, found.format) or found.request.options.names_the_event:
        return False
    if found.series is None:
        # A table of bare dates and chances is most likely about rain.
        asks_kind = isinstance(found.problem, Ambiguous) and found.problem.option == "kind"
        return asks_kind and series.tie is not None
    if series.tie and found.series.tie and not has_forecasts((found.uses or {}).values()):
        return True  # readings alone serve all of a station's series
    if other_kind(found.series, series):
        return False
    if found.format is own_export.FORMAT and series.tie and found.series.tie:
        return not misfit(found.series, series, with_forecasts=True)
    # Another league's file more likely starts a series than joins this one.
    teams = set(map(fold, journal.teams(series))) - {""}
    named = pairing.teams_in(found.batch.entries) if found.batch else teams
    return not teams or any(fold(series.team_for(name)) in teams for name in named)


def apply(
    journal: Journal, found: Preview, progress: Progress = silent, *, has_undo: bool = True
) -> None:
    """One transaction and one undo step."""
    plan = found.checked_plan()
    actions.back_up_before(journal, plan.size, has_undo=has_undo)
    label = f"import of {found.request.source.name}"
    with journal.action(label) as writer:
        if found.request.options.window and not found.is_new_series:
            setting_up.save_series(journal, plan.series)  # the station's other series follow
        actions.apply_plan(journal, plan, label, found.revision, progress)
        if found.sheet:
            answers = remembered.as_text(found.request.options)
            writer.put_layout(plan.series, remembered.header_of(found.sheet), answers)


def _check_batch(batch: Batch, context: Context) -> None:
    context.options.require_usable(batch)
    if not batch.has_rows:
        if batch.gap_days:
            reply = Reply("Take them all the same", "--take-gaps", True)
            raise Ambiguous(
                "Every day in the file has a gap in its readings.", "take_gaps", [reply]
            )
        reasons = show.listed(list(+batch.left_out))
        raise InputError(
            f"The file holds only {reasons}."
            if reasons
            else "The file has a header, but no rows to import."
        )
    batch.left_out["rows that cannot be right"] += len(batch.bad_rows)
    me = context.options.me
    names = batch.names()

    if me and me != NOBODY and fold(context.owner) not in map(fold, names):
        held = show.listed(sorted(names)[:12]) or "no forecasts"
        raise InputError(f"Nobody in the file is called “{me}”. It has {held}.")


def _name_unread_sheets(found: Preview, sheet: Sheet, batch: Batch) -> None:
    if found.uses is None or sheet.name == found.request.source.name:
        return
    if others := [f"“{name}”" for name in found.sheet_names if name != sheet.name]:
        batch.notes.append(f"Only the sheet “{sheet.name}” is read, not {show.listed(others[:8])}.")


def roles_on_offer(found: Preview, columns: list[int]) -> dict[int, list[Use]]:
    """For each column, the roles that its values and the kind of series allow."""
    if found.sheet is None or found.uses is None:
        return {}
    if found.format and (own := [use for use in Use if use in found.format.own_uses]):
        return dict.fromkeys(columns, own)
    possible = reader_for(found.series).uses if found.series else set(Use)
    offered = {at: roles.fitting(found.sheet, at) & possible for at in columns}
    return {
        at: [use for use in Use if use in offered[at] or use is found.uses.get(at)]
        for at in columns
    }
