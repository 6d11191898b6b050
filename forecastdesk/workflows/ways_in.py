"""Which reader a file or a paste goes to."""

from enum import Enum, auto

from forecastdesk.exchange import chats
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.workflows.club import post

_MOST_FOR_THE_GRID = 20_000  # bytes


class Way(Enum):
    CLUB_FILE = auto()
    CHAT = auto()
    TABLE = auto()


def way_in(source: Source, options: Options) -> Way:
    if post.is_club_source(source):
        return Way.CLUB_FILE
    return Way.CHAT if chats.is_one(source, options) else Way.TABLE


def fits_the_grid(source: Source) -> bool:
    """Stamps need a chat's preview, and so does more than can be read at once."""
    return len(source.data) <= _MOST_FOR_THE_GRID and way_in(source, Options()) is not Way.CHAT
