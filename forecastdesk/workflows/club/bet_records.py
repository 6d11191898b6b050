"""The bettors' records that a journal knows, and those of them that it may pass on."""

from msgspec.structs import replace

from forecastdesk.journal.journal import Journal
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.club import Member
from forecastdesk.model.names import fold
from forecastdesk.model.series import Series
from forecastdesk.scoring.bets import Account


def received(series: Series) -> list[BetRecord]:
    """Each member's own, sent because they ticked that."""
    if isinstance(series.club, Member):
        return list(series.club.bet_records)
    return [replace(seat.bet_record, name=seat.name) for seat in series.admitted if seat.bet_record]


def _logged(journal: Journal, series: Series, *, to_pass_on: bool) -> list[BetRecord]:
    if to_pass_on and not series.aids.shares_bets:
        return []
    ledger, owner = journal.ledger(series.id, journal.now()), journal.settings().owner
    accounts = {
        series.name_in_club(name, owner): Account(ledger.of(name)) for name in ledger.bettors(owner)
    }
    return [account.record(name) for name, account in accounts.items() if account.count]


def _with_received(series: Series, logged: list[BetRecord]) -> list[BetRecord]:
    """By name, since a ranking would praise luck."""
    by_name = {fold(each.name): each for each in (*received(series), *logged)}
    return [by_name[name] for name in sorted(by_name)]


def for_the_owner(journal: Journal, series: Series) -> list[BetRecord]:
    """With those that are not shared."""
    return _with_received(series, _logged(journal, series, to_pass_on=False))


def for_others(journal: Journal, series: Series) -> list[BetRecord]:
    """For whatever leaves this journal: a report, a message or the club file."""
    return _with_received(series, _logged(journal, series, to_pass_on=True))


def own_record(journal: Journal, series: Series) -> BetRecord | None:
    logged = _logged(journal, series, to_pass_on=True)
    return next((each for each in logged if each.name == series.in_club.my_name), None)
