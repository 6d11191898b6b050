"""Club files on their way: sent by hand, or through a folder that the members sync."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.club_files import CLUB_SUFFIX, MAX_BYTES, TIPS_SUFFIX, Envelope
from forecastdesk.exchange.source import Source
from forecastdesk.journal import faults
from forecastdesk.journal.journal import Journal
from forecastdesk.model.changes import Author
from forecastdesk.model.club import Member, Secretary
from forecastdesk.model.errors import DeskError, InputError
from forecastdesk.model.series import Series
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import member, secretary


class NeedsName(InputError):
    """A club file that this journal has not joined yet."""

    def __init__(self, club_name: str) -> None:
        super().__init__(f"To join “{club_name}”, give the name that you go by there (--me).")
        self.club_name = club_name


@dataclass(frozen=True)
class Side:
    """What a journal sends and takes, as a club's secretary or as a member."""

    file_name: str  # what its own file is called, in words
    sends: str
    takes: str
    takes_format: str
    others: str
    own_file: Callable[[Journal, int], tuple[bytes, object]]
    take_file: Callable[[Journal, int, Envelope, bytes], str]


_SIDES = {
    Secretary: Side(
        file_name="club file",
        sends=CLUB_SUFFIX,
        takes=TIPS_SUFFIX,
        takes_format="forecastdesk-tips",
        others="members",
        own_file=secretary.own_file,
        take_file=secretary.take_file,
    ),
    Member: Side(
        file_name="tips file",
        sends=TIPS_SUFFIX,
        takes=CLUB_SUFFIX,
        takes_format="forecastdesk-club",
        others="secretary",
        own_file=member.own_file,
        take_file=member.take_file,
    ),
}


def side_of(series: Series) -> Side:
    return _SIDES[type(series.in_club)]


def change_settings(journal: Journal, series_id: int, **changes: object) -> None:
    """The club's folder or, for its secretary, the confidence of a bare pick."""
    with journal.action("the club's settings", Author.CLUB) as writer:
        series = writer.series(series_id)
        if series.has_referee and changes.keys() != {"folder"}:
            raise InputError("The club's secretary sets its rules.")
        writer.put_club(series, replace(series.in_club, **changes))


def is_club_source(source: Source) -> bool:
    return source.name.endswith(tuple(MAX_BYTES)) or club_files.is_club_data(source.data)


def take_files(journal: Journal, paths: Sequence[Path]) -> str:
    """One that cannot be taken is named, and costs none of the others."""
    news = []
    for path in paths:
        try:
            news.append(take_file(journal, Source.from_path(path), "", None))
        except NeedsName:
            news.append(f"To join its club, import “{path.name}” alone.")
        except InputError as error:
            news.append(str(error))
    return " ".join(news)


def take_file(journal: Journal, source: Source, series_name: str, my_name: str | None) -> str:
    """Import a club file or a tips file that was sent by hand."""
    try:
        sealed = club_files.envelope(source.data)
        for series in journal.all_series():
            if series.club and series.club.secretary_key == sealed.club:
                return _take(journal, series, source.data) or "The file holds nothing new."
        if sealed.format != "forecastdesk-club":
            raise InputError("It holds tips for a club that this journal does not run.")
        if my_name is None:
            raise NeedsName(club_files.read_club(sealed).name)
        club = member.join(journal, sealed, series_name, my_name).in_club
    except NeedsName:
        raise
    except InputError as error:
        raise InputError(f"“{source.name}” was not read. {error}") from None
    return f"You have joined “{club.name}” as {club.my_name}. Send the secretary your tips file."


def _take(journal: Journal, series: Series, data: bytes) -> str:
    sealed, club = club_files.envelope(data), series.in_club
    if sealed.club != club.secretary_key:
        raise InputError("It is from another club.")
    side = side_of(series)
    if sealed.format != side.takes_format:
        raise InputError(f"It is meant for the {side.others}.")
    _check_size(len(data), side.takes)
    return side.take_file(journal, series.id, sealed, data)


def _check_size(size: int, suffix: str) -> None:
    if size > MAX_BYTES[suffix]:
        raise InputError(f"It is past the limit of {MAX_BYTES[suffix] // 10**6} MB.")


def own_file_name(series: Series) -> str:
    """The key in the name means that no two computers ever write one file."""
    club = series.in_club
    name, suffix = club.name if series.secretary else club.my_name, side_of(series).sends
    code = club_files.fingerprint(club_files.public_key(club.secret))
    return f"{machine.safe_file_name(name)} {code}{suffix}"


def own_file(journal: Journal, series_id: int) -> tuple[bytes, bytes]:
    """The file to send, and a digest that moves only when its news does."""
    data, news = side_of(journal.series(series_id)).own_file(journal, series_id)

    return data, hashlib.sha256(msgspec.json.encode(news)).digest()


@dataclass
class SyncReport:
    """What one look at the folder brought."""

    news: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # file name -> why

    @property
    def problems(self) -> list[str]:
        return [f"Skipped “{name}”. {why}" for name, why in self.skipped.items()]


class Folder:
    """Remembers what it has seen, so that looking again is cheap and writes nothing."""

    def __init__(self, journal: Journal, series_id: int) -> None:
        self._journal, self._series_id = journal, series_id
        self._seen: dict[Path, tuple[tuple[int, int], str]] = {}
        self._sent: tuple[Path, bytes, date] | None = None
        self._generation, self._revision = journal.generation, journal.revision
        self._closed: tuple[int, int] | None = None

    def sync(self) -> SyncReport:
        self._journal.look_for_outside_changes()
        if self._generation != self._journal.generation:  # such as after a restore
            self._generation, self._seen = self._journal.generation, {}
        series, result = self._journal.series(self._series_id), SyncReport()
        club, folder = series.in_club, Path(series.in_club.folder)
        if not club.folder or not folder.is_dir():
            raise DeskError(
                f"The club's folder ({club.folder or 'none is chosen'}) cannot be found."
            )
        for path in sorted(folder.glob(f"*{side_of(series).takes}")):
            try:
                self._read(path, result)
            except OSError as error:
                result.skipped[path.name] = f"It cannot be read: {error.strerror}."
        self._publish(folder / own_file_name(series))
        return result

    def _publish(self, target: Path) -> None:
        journal, now = self._journal, self._journal.now()
        revision, questions = journal.revision, journal.arrays(self._series_id).questions
        closed = now.toordinal(), int(questions.shown_by(now).sum())
        is_changed = journal.changes_since(self._revision).affects(self._series_id)
        if is_changed or closed != self._closed or not target.exists():
            data, digest = own_file(journal, self._series_id)
            # With the day, so that a file which a wrong clock has dated does not stay.
            if self._sent != (target, digest, now.date()) or not target.exists():
                machine.write_file(target, data)
                code_and_suffix = target.name.rpartition(" ")[2]
                for under_old_name in set(target.parent.glob(f"* {code_and_suffix}")) - {target}:
                    with suppress(OSError):
                        under_old_name.unlink()
            self._sent = target, digest, now.date()
        self._revision, self._closed = revision, closed

    def _read(self, path: Path, result: SyncReport) -> None:
        state = path.stat()
        signature = state.st_mtime_ns, state.st_size
        if path not in self._seen or self._seen[path][0] != signature:
            problem = ""
            try:
                _check_size(state.st_size, path.suffix)
                if not path.is_file():
                    raise InputError("It is not a file.")
                if news := _take(
                    self._journal, self._journal.series(self._series_id), path.read_bytes()
                ):
                    result.news.append(news)
            except club_files.FromTheFuture as error:
                result.skipped[path.name] = str(error)
                return  # read again at the next look: the wrong clock may be this one
            except InputError as error:
                problem = str(error)
            except faults.Outdated:
                return  # the user was quicker; the next look reads it again
            self._seen[path] = signature, problem
        if problem := self._seen[path][1]:
            result.skipped[path.name] = problem
