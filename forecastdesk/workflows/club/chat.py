"""Takes a club's tips in from chats and forms: preview, the secretary's decisions, apply."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto

from msgspec.structs import replace

from forecastdesk.exchange import chats, club_files, sealed_lines
from forecastdesk.exchange.options import DateOrder
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, faults, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.club import MAX_NAME
from forecastdesk.model.deadlines import would_be_late
from forecastdesk.model.messages import LINES, SEAL_SIGN, SENDERS, SETTINGS, Transcript
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.names import fold, single_spaced
from forecastdesk.model.records import Entry, Mark, Origin
from forecastdesk.model.series import Series
from forecastdesk.model.timing import TICK, lies_ahead
from forecastdesk.reconcile import pasted
from forecastdesk.reconcile.ballots import to_take_tips_for
from forecastdesk.reconcile.chat import TipFinder
from forecastdesk.reconcile.found_tips import BY_ID, ON_A_FORM, FoundTip, Unsealed
from forecastdesk.reconcile.tips import Arrival, Received, counts_from, receive, replaces
from forecastdesk.text import describe, show
from forecastdesk.workflows.club import announcements
from forecastdesk.workflows.club.members import member_named, members_of

NOT_A_MEMBER = ""
_TAKEN = "taken "  # before the id of its question
_WAS_DELETED = "It was taken in before, and has been deleted since."
_LOOK_BACK = timedelta(days=60)


class State(Enum):
    SURE = auto()
    UNSURE = auto()  # it counts only if ticked
    UNUSABLE = auto()
    DECLINED = auto()  # on an earlier reading
    TAKEN = auto()


@dataclass(frozen=True)
class ChatRow:
    tip: FoundTip
    member: str
    state: State
    remark: str
    is_revision: bool

    @property
    def can_count(self) -> bool:
        return self.tip.belief is not None

    @property
    def counts_unasked(self) -> bool:
        return self.state is State.SURE

    @property
    def decision_key(self) -> tuple[str, str]:
        """What a tick, or its removal, holds for."""
        return self.tip.key, _subject(self.tip)


@dataclass(frozen=True)
class ChatRequest:
    sources: Sequence[Source]
    series_id: int
    dates: DateOrder | None = None
    encoding: str | None = None  # of the files that do not show theirs
    who: Mapping[str, str] = field(default_factory=dict)  # each new sender's name in the journal
    me: str = ""
    ballot: str = ""  # the round that text without stamps is for, if the user has chosen one


@dataclass(frozen=True)
class ChatPreview:
    request: ChatRequest
    revision: int
    series: Series
    rows: list[ChatRow]
    members: list[str]
    new_senders: dict[str, tuple[str, str]]  # by key: as shown, and who they are taken for
    senders: dict[str, str]
    remarks: list[str]
    no_members: dict[str, str]  # as was said on an earlier reading: by key, as shown

    def offers(self, owner: str) -> dict[str, str]:
        """Whom a sender can be, each with the words that offer them."""
        members = {name: f"{name} (you)" if name == owner else name for name in self.members}
        return members | {NOT_A_MEMBER: "Not a member"}

    def meant_by(self, words: str, owner: str) -> str:
        """One who is on offer, or else a newcomer."""
        offered = {fold(text): name for name, text in self.offers(owner).items()}
        return offered.get(fold(words), single_spaced(words))

    def counted(self, state: State) -> int:
        return sum(row.state is state for row in self.rows)

    @property
    def in_doubt(self) -> list[ChatRow]:
        return [row for row in self.rows if row.state in (State.UNSURE, State.UNUSABLE)]


def series_for(held: Sequence[Series], in_hand: Series | None) -> Series | None:
    """The one that a dropped chat is most likely for: a club of this journal's, or else matches."""
    fitting = [s for s in held if s.takes_tips and (s.secretary or s.schedule.has_sides)]
    return min(fitting, key=lambda each: (each != in_hand, each.secretary is None), default=None)


def _unsealer(series: Series, entries: Sequence[Entry]) -> Callable[[str], Unsealed | None]:
    by_code = {sealed_lines.code_of(series, e.question): e for e in entries}

    def unseal(line: str) -> Unsealed | None:
        for seat in series.admitted:
            if found := sealed_lines.unseal(series.in_club.secret, seat.key, line):
                known = ((by_code[tip.code], tip) for tip in found.tips if tip.code in by_code)
                fitting = [(e, tip.said) for e, tip in known if tip.is_for(e.question)]
                return Unsealed(seat.name, found.written, fitting)
        return None

    return unseal


def _found(
    journal: Journal, series: Series, request: ChatRequest
) -> tuple[list[FoundTip], list[str]]:
    now, usual = journal.now(), journal.remembered_of_chats(series, SETTINGS).get("dates")
    orders = (request.dates, DateOrder(usual) if usual else None)
    sources = [each.if_unclear_in(request.encoding) for each in request.sources]
    stamped = [chats.read(each, series.zone, now, orders) for each in sources if chats.app_of(each)]
    first = min((m.sent for each in stamped for m in each.messages if m.sent), default=now)
    entries = journal.tippable(series, max(first.date(), FIRST_DAY + _LOOK_BACK) - _LOOK_BACK, now)
    sent, unseal = announcements.sent_ballots(journal, series, entries), _unsealer(series, entries)
    found = TipFinder(series, entries, sent, unseal).in_transcripts(stamped)
    if unstamped := [each for each in sources if not chats.app_of(each)]:
        ballots = journal.rounds_to_tip(series, now)
        chosen = (each for each in ballots if each.name == request.ballot)
        ballot = next(chosen, None) or to_take_tips_for(ballots, now)
        finder = TipFinder(series, ballot.all_entries if ballot else [], sent, unseal)
        messages = [m for each in unstamped for m in pasted.messages_in(each.text, finder, "")]
        found += finder.in_transcripts([Transcript("", messages, shows_deletions=True)])
    return found, list(dict.fromkeys(each.remark for each in stamped if each.remark))


def _senders(
    journal: Journal, series: Series, request: ChatRequest, found: Sequence[FoundTip]
) -> tuple[dict[str, str], dict[str, tuple[str, str]]]:
    """Who each sender is, and those of them about whom the secretary has not been asked."""
    known = journal.remembered_of_chats(series, SENDERS)
    members = {fold(name): name for name in members_of(journal, series)}
    # Someone who was said to be no member is looked at anew once they are given a name.
    known = {key: name for key, name in known.items() if name or key not in request.who}
    new, former = {}, journal.former_names(series)
    for tip in (each for each in found if each.belief and each.sender not in known):
        shown = single_spaced(tip.message.sender)[:MAX_NAME]
        # On Telegram anyone can take a member's name, but not their id.
        with_ids = {fold(held) for key, held in known.items() if key.startswith(BY_ID)}
        taken = with_ids if tip.message.sender_id else ()
        name = member_named(journal, series, shown or "Nameless", request.me, taken)
        if (given := request.who.get(tip.sender, name)) not in (name, NOT_A_MEMBER):
            given = member_named(journal, series, journal.name_to_enter_under(series, given))
        known[tip.sender] = members.get(fold(given), given)
        if fold(name) not in members or fold(shown) in former or tip.sender in request.who:
            new[tip.sender] = shown, known[tip.sender]
    return known, new


def _from_forms(
    series: Series, found: Sequence[FoundTip], senders: Mapping[str, str], owner: str
) -> list[FoundTip]:
    """Under the name of someone who can sign their tips, a form's may be anyone's."""
    seats = (seat.name for seat in series.seats)
    signing = (name for key, name in senders.items() if not key.startswith(ON_A_FORM))
    known = set(map(fold, (owner, *seats, *signing)))
    doubt = "Anyone could have typed this name, and that member also tips in the chat."
    return [
        replace(tip, doubt=tip.doubt or doubt)
        if not tip.message.is_signed and fold(senders.get(tip.sender, "")) in known
        else tip
        for tip in found
    ]


def _refusal(tip: FoundTip, member: str, newest_seal: dict[str, datetime], now: datetime) -> str:
    if tip.message.sent and lies_ahead(tip.message.sent, now):
        return "Its stamp lies in the future. Is the time zone right?"
    if tip.seal is None:
        return ""
    if fold(tip.seal.member) != fold(member):
        return f"A sealed line of {tip.seal.member}'s, from someone else."
    written, sent = tip.seal.written, tip.message.sent or now
    if club_files.is_stale(written, newest_seal.get(member), now):
        return "A sealed line that a newer one had replaced."
    newest_seal[member] = club_files.as_last_read(written, sent)
    return ""


def _state(tip: FoundTip, before: str | None) -> State:
    if before and before.startswith(_TAKEN):
        return State.TAKEN
    if before == _subject(tip):
        return State.DECLINED
    if tip.belief is None:
        return State.UNUSABLE
    return State.SURE if tip.is_sure else State.UNSURE


def _rows(
    series: Series,
    found: Sequence[FoundTip],
    senders: Mapping[str, str],
    decided: Mapping[str, str],
    now: datetime,
) -> list[ChatRow]:
    rows, newest_seal, standing = [], dict[str, datetime](), dict[tuple[str, int], Belief]()
    for tip in found:
        member = senders.get(tip.sender, tip.message.sender)
        if member == NOT_A_MEMBER or (tip.message.is_deleted and tip.sender not in senders):
            continue
        if why := _refusal(tip, member, newest_seal, now):
            if tip.seal and tip.place:
                continue
            tip = replace(tip, belief=None, doubt=why)
        state, remark, is_revision = _state(tip, decided.get(tip.key)), tip.doubt, False
        stamped = _stamp_of(tip, now)
        if tip.entry and would_be_late(tip.entry, counts_from(tip.entry, stamped, now)):
            remark = remark or "Late."
        elif tip.entry and tip.belief and state in (State.SURE, State.UNSURE):
            key = member, tip.entry.question.id
            arrival = Arrival(tip.entry, member, tip.belief, stamped=stamped)
            if is_revision := replaces(series, arrival, Origin.CHAT, now, standing.get(key)):
                remark = f"{remark} It replaces an earlier tip.".strip()
                if not (tip.message.is_signed or tip.doubt):
                    remark += " Anyone could have typed this name."
                if tip.is_overdue:
                    state, remark = State.UNSURE, f"{remark} The list may be for the next round."
            if state is State.SURE:
                standing[key] = tip.belief
        rows.append(ChatRow(tip, member, state, remark, is_revision))
    return rows


def _subject(tip: FoundTip) -> str:
    """A line that was left out is looked at anew once it can mean something else."""
    return f"{tip.entry.question.id if tip.entry and tip.belief else ''}"


def _decided(
    journal: Journal, series: Series, found: Sequence[FoundTip], senders: Mapping[str, str]
) -> dict[str, str]:
    """What became of each line before, also while its member's phone had another name."""
    held = journal.remembered_of_chats(series, LINES)
    keys_of: dict[str | None, list[str]] = defaultdict(list)
    for key, member in senders.items():
        if not key.startswith(ON_A_FORM):
            keys_of[member].append(key)
    for tip in found:
        others = keys_of[senders.get(tip.sender)] if tip.message.is_signed else []
        for key in map(tip.key_under, others if others[1:] and tip.key not in held else ()):
            if key in held:
                held[tip.key] = held[key]
    return held


def _lost(
    journal: Journal,
    series: Series,
    found: Sequence[FoundTip],
    senders: Mapping[str, str],
    decided: Mapping[str, str],
) -> set[str]:
    """The keys of lines that were taken in, and whose tips have gone since."""
    taken = [
        (tip, int(how.removeprefix(_TAKEN)))
        for tip in found
        if tip.belief and (how := decided.get(tip.key, "")).startswith(_TAKEN)
    ]
    held = {tip.entry.question.id: tip.entry for tip, _ in taken if tip.entry}
    others = journal.entries_with_ids(series, {id_ for _, id_ in taken} - held.keys())
    tipped = {
        (entry.question.id, fold(each.forecaster))
        for entry in (*held.values(), *others)
        for each in entry.forecasts
    }
    return {tip.key for tip, id_ in taken if (id_, fold(senders[tip.sender])) not in tipped}


def preview(journal: Journal, request: ChatRequest) -> ChatPreview:
    journal.look_for_outside_changes()
    revision, series = journal.revision, journal.series(request.series_id)
    series.require_tips()
    found, remarks = _found(journal, series, request)
    senders, new = _senders(journal, series, request, found)
    found = _from_forms(series, found, senders, journal.settings().owner)
    decided = _decided(journal, series, found, senders)
    lost = _lost(journal, series, found, senders, decided)
    found = [replace(tip, doubt=_WAS_DELETED) if tip.key in lost else tip for tip in found]
    decided = {key: how for key, how in decided.items() if key not in lost}
    rows = _rows(series, found, senders, decided, journal.now())
    members = members_of(journal, series)
    no_members = {
        tip.sender: tip.message.sender
        for tip in found
        if tip.belief and senders[tip.sender] == NOT_A_MEMBER and tip.sender not in new
    }
    return ChatPreview(request, revision, series, rows, members, new, senders, remarks, no_members)


def _stamp_of(tip: FoundTip, now: datetime) -> datetime | None:
    """A phone's clock may be a little ahead, but no tip is made after it was read."""
    return tip.counts_from and min(tip.counts_from, now - TICK)


def _arrival(row: ChatRow, series: Series, now: datetime) -> Arrival | None:
    tip = row.tip
    if not (tip.entry and tip.belief):
        return None
    is_over = series.result_is_out(tip.entry, now)
    mark = Mark.AFTER_RESULT if tip.is_unwitnessed and is_over else Mark.NONE
    return Arrival(tip.entry, row.member, tip.belief, stamped=_stamp_of(tip, now), mark=mark)


def _taken(found: ChatPreview, ticked: Set[str] | None) -> list[ChatRow]:
    new = (row for row in found.rows if row.state is not State.TAKEN and row.can_count)
    return [row for row in new if (row.counts_unasked if ticked is None else row.tip.key in ticked)]


def _received(series: Series, taken: Sequence[ChatRow], now: datetime) -> Received:
    in_order = sorted(taken, key=lambda row: row.tip.counts_from or now)
    arrivals = [arrival for row in in_order if (arrival := _arrival(row, series, now))]
    return receive(series, arrivals, Origin.CHAT, now)


def would_receive(found: ChatPreview, now: datetime) -> Received:
    return _received(found.series, _taken(found, None), now)


def apply(
    journal: Journal, found: ChatPreview, ticked: Set[str] | None = None, *, has_undo: bool = True
) -> Received:
    """Without `ticked`, nobody has looked at the unsure lines, and they stay undecided."""
    series, taken = found.series, _taken(found, ticked)
    new = [row for row in found.rows if row.state is not State.TAKEN]
    decided = {} if ticked is None else dict(row.decision_key for row in new)
    decided |= {row.tip.key: _TAKEN + _subject(row.tip) for row in taken}
    unstamped = {row.tip.key for row in found.rows if row.tip.message.sent is None}
    actions.back_up_before(journal, len(taken), has_undo=has_undo)
    with journal.action("tips from a chat") as writer:
        if journal.changes_since(found.revision).affects(series.id):
            raise faults.Outdated
        received = _received(series, taken, journal.now())
        writer.put_tips(series, received.tips)
        writer.remember_of_chats(series, SENDERS, found.senders)
        writer.remember_of_chats(
            series, LINES, {key: value for key, value in decided.items() if key not in unstamped}
        )
        if found.request.dates:
            writer.remember_of_chats(series, SETTINGS, {"dates": found.request.dates})
    return received


def teach(journal: Journal, series_id: int, nickname: str, team: str) -> None:
    """Another name for a team, in chats and in files."""
    setting_up.change_series(
        journal, series_id, lambda held: held.with_nickname(nickname, team, journal.teams(held))
    )


def cells_of(row: ChatRow, series: Series) -> list[str]:
    """Who, when, which match, the tip, and the line behind any doubt."""
    tip, sent = row.tip, row.tip.counts_from
    question = tip.entry.question if tip.entry else None
    said = describe.belief(tip.belief, question) if tip.belief and question else ""
    if tip.seal and question and tip.belief:
        said = "sealed"
    written = (
        f"“{tip.line}” "
        if (tip.doubt or row.is_revision) and tip.line and not tip.line.startswith(SEAL_SIGN)
        else ""
    )
    when = show.moment(sent, series.zone) if sent else "now"
    return [
        row.member,
        when,
        describe.dated_title(question) if question else "",
        said,
        f"{written}{row.remark}",
    ]


def in_words(received: Received) -> str:
    late = f" Late, and not counted: {received.late}." if received.late else ""
    return f"Took in {show.count(len(received.tips), 'tip')}.{late}"
