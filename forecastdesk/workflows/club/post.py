"""Club files on their way: sent by hand, or through a folder that the members sync."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.club_files import CLUB_SUFFIX, MAX_BYTES, TIPS_SUFFIX
from forecastdesk.exchange.source import Source
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError, InputError
from forecastdesk.model.moments import EPOCH, to_micros
from forecastdesk.model.series import Series
from forecastdesk.workflows import machine
from forecastdesk.workflows.club import member, secretary


class NeedsName(InputError):
    """A club file that this journal has not joined yet."""

    def __init__(self, club_name: str) -> None:
        super().__init__(f"To join “{club_name}”, give the name that you go by there (--me).")
        self.club_name = club_name


def is_club_source(source: Source) -> bool:
    return source.name.endswith(tuple(MAX_BYTES)) or club_files.is_club_data(source.data)


def take_file(journal: Journal, source: Source, series_name: str, my_name: str | None) -> str:
    """Import a club file or a tips file that was sent by hand."""
    try:
        sealed = club_files.envelope(source.data)
        for series in journal.all_series():
            if series.club and series.club.secretary_key == sealed.club:
                return _take(journal, series, source.data) or "The file holds nothing new."
        if sealed.format != "forecastdesk-club":
            raise InputError("It holds tips for a club that this journal does not run.")
        if not my_name:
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
    if club.is_secretary != (sealed.format == "forecastdesk-tips"):
        raise InputError(f"It is meant for the {'members' if club.is_secretary else 'secretary'}.")
    if club.is_secretary:
        _check_size(len(data), TIPS_SUFFIX)
        return secretary.receive(journal, series.id, sealed, data)
    return member.update(journal, series.id, sealed)


def _check_size(size: int, suffix: str) -> None:
    if size > MAX_BYTES[suffix]:
        raise InputError(f"It is past the limit of {MAX_BYTES[suffix] // 10**6} MB.")


def own_file_name(series: Series) -> str:
    """The key in the name means that no two computers ever write one file."""
    club = series.in_club
    name, suffix = (club.name, CLUB_SUFFIX) if club.is_secretary else (club.my_name, TIPS_SUFFIX)
    code = club_files.fingerprint(club_files.public_key(club.secret))
    return f"{machine.safe_file_name(name)} {code}{suffix}"


def own_file(journal: Journal, series_id: int) -> tuple[bytes, bytes]:
    """The file to send, and a digest that moves only when its news does."""
    club = journal.series(series_id).in_club
    if club.is_secretary:
        content = secretary.club_file(journal, series_id)
        # Sealed receipts differ each time; any new tip moves the count of forecasts instead.
        news: object = (
            replace(content, written=EPOCH, seats=[]),
            [(seat.name, seat.key) for seat in content.seats],
            len(journal.arrays(series_id).forecasts),
        )
        data = club_files.write_club(club.secret, content)
    else:
        tips = member.tips_file(journal, series_id)
        news, data = (
            (tips.name, tips.tips),
            club_files.write_tips(club.secret, club.secretary_key, tips),
        )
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
        self._sent: tuple[Path, bytes] | None = None
        self._state: tuple[int, int] | None = None

    def sync(self) -> SyncReport:
        series, result = self._journal.series(self._series_id), SyncReport()
        club, folder = series.in_club, Path(series.in_club.folder)
        if not club.folder or not folder.is_dir():
            raise DeskError(
                f"The club's folder ({club.folder or 'none is chosen'}) cannot be found."
            )
        for path in sorted(folder.glob(f"*{TIPS_SUFFIX if club.is_secretary else CLUB_SUFFIX}")):
            try:
                self._read(path, result)
            except OSError as error:
                result.skipped[path.name] = f"It cannot be read: {error.strerror}."
        self._publish(folder / own_file_name(series))
        return result

    def _publish(self, target: Path) -> None:
        cutoffs = self._journal.arrays(self._series_id).questions.cutoff
        state = self._journal.revision, int((cutoffs < to_micros(self._journal.now())).sum())
        if state == self._state and target.exists():
            return
        data, digest = own_file(self._journal, self._series_id)
        if self._sent != (target, digest) or not target.exists():
            machine.write_file(target, data)
        self._sent, self._state = (target, digest), state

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
            except InputError as error:
                problem = str(error)
            self._seen[path] = signature, problem
        if problem := self._seen[path][1]:
            result.skipped[path.name] = problem
