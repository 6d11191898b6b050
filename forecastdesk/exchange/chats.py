"""WhatsApp's and Telegram's exports, and a form's responses, as messages."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, partial
from zoneinfo import ZoneInfo

import msgspec

from forecastdesk.exchange import roles, stamps
from forecastdesk.exchange.options import DateOrder, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import names_both_sides
from forecastdesk.exchange.vocabulary import vocabulary
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import Message, Transcript
from forecastdesk.model.moments import EPOCH, Outlook, moment_at
from forecastdesk.model.schedules import sides_in
from forecastdesk.model.timing import lies_ahead
from forecastdesk.text import typed_times
from forecastdesk.text.calendar_days import year_meant

# For so long WhatsApp lets a message be edited, and its export does not say when.
_EDITING = timedelta(minutes=15)
_DAY = r"\d{1,4}[./-] ?\d\d?(?:[./-] ?\d{1,4}\.?)?"
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?(?:[AaPp]\.? ?[Mm]\.?|vorm\.|nachm\.))?"
_STAMP = re.compile(
    rf"(?m)^(?:\[(?P<day>{_DAY}),? (?P<clock>{_CLOCK})\] "
    rf"|\[(?P<web_clock>{_CLOCK}), (?P<web_day>{_DAY})\] "
    rf"|(?P<android_day>{_DAY}),? (?:(?:à|às|um|klo|kl\.) )?(?P<android_clock>{_CLOCK}) [-–] )"
)
_INVISIBLE = re.compile("[\u200e\u200f\u202a\u202c\u2068\u2069\ufeff]")

_EDITED = re.compile(r"(?<=\S)\s*<[^<>\n]{5,60}>$")
_DELETED = frozenset(
    (
        *("this message was deleted", "you deleted this message", "null"),
        *("diese nachricht wurde gelöscht", "du hast diese nachricht gelöscht"),
        *("se eliminó este mensaje", "eliminaste este mensaje"),
        *("ce message a été supprimé", "vous avez supprimé ce message"),
        *(
            "dit bericht is verwijderd",
            "je hebt dit bericht verwijderd",
            "u hebt dit bericht verwijderd",
        ),
        *("questo messaggio è stato eliminato", "hai eliminato questo messaggio"),
        *("mensagem apagada", "esta mensagem foi apagada", "você apagou esta mensagem"),
    )
)
_SENT = vocabulary().values["sent"]
_A_LEAP_YEAR = 2000  # in which any day can be read
_ON_A_FORM = "Anyone can type any name into a form, and only its owner can see what was changed."


def _as_seen(text: str) -> str:
    return (
        "\n".join(_INVISIBLE.sub("", text).splitlines()).replace("\u202f", " ").replace("\xa0", " ")
    )


def app_of(source: Source) -> str:
    """Empty for what is no chat or form."""
    start = _as_seen(source.text[:4000]).lstrip()
    if _STAMP.match(start) and re.search(r"[\]–-] [^:\n]{1,80}: ", start):
        return "WhatsApp"
    if start.startswith("{") and '"messages"' in start:
        return "Telegram"
    return "Form" if source.text and _form_in(source) else ""


def is_one(source: Source, options: Options) -> bool:
    """A file that cannot be opened is left to the reader of tables, which says why."""
    try:
        is_a_table = options.map or options.bets
        return not is_a_table and bool(app_of(source.in_encoding(options.encoding)))
    except InputError:
        return False


# Of day and month: the one that the user chose, and the one that is remembered.
Orders = tuple[DateOrder | None, DateOrder | None]


def read(source: Source, zone: ZoneInfo, now: datetime, orders: Orders) -> Transcript:
    """Stamps without a zone are in this one."""
    app = app_of(source)
    if app == "Telegram":
        return Transcript(app, _telegram(source, zone), shows_deletions=False)
    if sheet := app == "Form" and _form_in(source):
        return Transcript(app, _responses(sheet, zone, orders), False, _ON_A_FORM)
    return Transcript(app, _whatsapp(_as_seen(source.text), zone, now, orders), True)


def _whatsapp(text: str, zone: ZoneInfo, now: datetime, orders: Orders) -> list[Message]:
    heads, today = list(_STAMP.finditer(text)), now.astimezone(zone).date()
    days = [head["day"] or head["web_day"] or head["android_day"] for head in heads]

    def in_year(written: str, year: int) -> str:
        return written if len(re.findall(r"\d+", written)) == 3 else f"{written}/{year}"

    order = stamps.order_of((in_year(each, today.year) for each in set(days)), *orders)

    @cache
    def day_of(written: str) -> date | None:
        with suppress(InputError, ValueError):
            if found := stamps.stamp(in_full := in_year(written, _A_LEAP_YEAR), order):
                day = found.day
                if in_full == written:
                    return day
                return day.replace(year=year_meant(day.month, day.day, today, Outlook.BACK))
        return None

    messages: list[Message] = []
    newest = EPOCH
    for head, written, following in zip(heads, days, [*heads[1:], None], strict=True):
        sender, has_sender, said = text[head.end() : following and following.start()].partition(
            ": "
        )
        day, clock = (
            day_of(written),
            _clock(head["clock"] or head["web_clock"] or head["android_clock"]),
        )
        if not (has_sender and day and clock is not None) or "\n" in sender:
            continue
        sent, said = moment_at(day, clock, zone), said.strip()
        said, is_edited = _EDITED.subn("", said) if said.endswith(">") else (said, 0)
        is_deleted = len(said) < 50 and said.casefold().strip(" .🚫") in _DELETED
        messages.append(
            Message(
                sender.removeprefix("~").strip(),
                sent,
                "" if is_deleted else said,
                edited=sent + _EDITING if is_edited else None,
                not_before=newest if newest > sent else None,
                is_deleted=is_deleted,
            )
        )
        newest = newest if lies_ahead(sent, now) else max(newest, sent)
    return messages


@cache
def _clock(written: str) -> time | None:
    plain = re.sub(r"(?<=\d)\.(?=\d)", ":", written).replace("vorm", "am").replace("nachm", "pm")
    plain = re.sub(r"^24", "00", plain)  # some phones begin a day at 24
    with suppress(InputError):
        return typed_times.exact_time(re.sub(r"[. ]", "", plain))
    return None


class _Piece(msgspec.Struct):
    text: str = ""


class _TelegramMessage(msgspec.Struct, rename={"sender": "from"}):
    type: str = ""
    date: str = ""
    date_unixtime: int | None = None
    edited_unixtime: int | None = None
    edited: str | None = None  # in older exports, 1970 for one that never was
    sender: str | None = None
    from_id: str | int = ""
    forwarded_from: str | None = None
    text: str | list[str | _Piece] = ""


class _TelegramChat(msgspec.Struct):
    messages: list[_TelegramMessage]


def _telegram(source: Source, zone: ZoneInfo) -> list[Message]:
    def moment(seconds: int | None) -> datetime | None:
        return None if seconds is None else datetime.fromtimestamp(seconds, UTC)

    def text(message: _TelegramMessage) -> str:
        pieces = [message.text] if isinstance(message.text, str) else message.text
        said = "".join(each if isinstance(each, str) else each.text for each in pieces)
        is_anothers = message.forwarded_from not in (None, message.sender)
        return f"{message.forwarded_from}:\n{said}" if is_anothers else said

    def on_the_clock(text: str) -> datetime:
        """Older exports have no Unix times."""
        return datetime.fromisoformat(text).replace(tzinfo=zone)

    def edited_on_the_clock(message: _TelegramMessage) -> datetime | None:
        edited = message.edited or ""
        return on_the_clock(edited) if edited > message.date else None

    try:
        return [
            Message(
                each.sender or "Deleted account",
                moment(each.date_unixtime) or on_the_clock(each.date),
                text(each),
                str(each.from_id),
                moment(each.edited_unixtime) or edited_on_the_clock(each),
            )
            for each in msgspec.json.decode(source.text, type=_TelegramChat, strict=False).messages
            if each.type == "message"
        ]
    except (msgspec.DecodeError, ValueError, OverflowError, OSError):
        raise InputError(
            f"“{source.name}” is cut off, or is not the JSON export of one Telegram chat."
        ) from None


def _form_in(source: Source) -> Sheet | None:
    """A time, a name, and tips: in one column, or in one for each match."""
    if not re.search(rf"(?i){_SENT}|^\W*time\b", source.text[:2000]):
        return None
    sheet = Sheet.with_headings(source.grids[0], f"{_SENT}|time")
    if sheet is None:
        return None

    name, tips = _columns_of(sheet)
    if name is None or not tips:
        return None
    has_grounds = any(each.has("away") for each in sheet.parsed)
    if not has_grounds and any(sides_in(sheet.headings[at]) for at in tips):
        return sheet  # each match has its column, and any other teams answer a bonus question
    found = roles.recognised(sheet, as_numbers=False, element=None)
    return None if names_both_sides({found[at].use for at in found if at not in tips}) else sheet


def _columns_of(form: Sheet) -> tuple[int | None, list[int]]:
    """That of the name, and those of the tips."""
    tips = [
        at
        for at, heading in enumerate(form.headings)
        if sides_in(heading)
        or form.parsed[at].has("tip")
        or re.search(vocabulary().values["tips"], heading)
    ]
    return next(
        (at for at, each in enumerate(form.parsed) if each.has("name") and at not in tips), None
    ), tips


def _responses(form: Sheet, zone: ZoneInfo, orders: Orders) -> list[Message]:
    (name, tips), stamp = _columns_of(form), form.index(f"{_SENT}|time")
    order = stamps.order_of(form.column(stamp), *orders)
    messages = []
    for row in form:
        sent = row.need(stamp, partial(stamps.stamp, order=order))
        if not sent.among(partial(form.has_times, stamp, order)).is_timed:
            raise row.fault(stamp, "A response needs its time of day.")
        lines = (
            f"{form.headings[at]} {row.text(at)}" if sides_in(form.headings[at]) else row.text(at)
            for at in tips
            if row.text(at)
        )
        sender = unicodedata.normalize("NFKC", row.text(name)).strip(" .")
        messages.append(Message(sender, sent.moment(zone), "\n".join(lines), is_signed=False))
    return messages
